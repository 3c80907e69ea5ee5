//! Shannon's way of judging a move: the current through it, in a network of the player's links.

use super::links::Links;
use super::position::Mask;

/// Adds to `scores` the share of the whole current between the terminals that flows through each free cell.
pub(super) fn add_currents<const N: usize>(links: &Links<N>, free: Mask<N>, scores: &mut [f32]) {
    // Every cell leaks a little to ground, so that one that is cut off still has a voltage.
    const LEAK: f32 = 1e-3;
    let cells: Vec<u32> = free.iter().collect();
    let size = cells.len();
    // The conductance between each cell and each terminal: 1 if they are linked, and otherwise 0.
    let [near, far] = links.terminals().map(|terminal| -> Vec<f32> {
        cells
            .iter()
            .map(|&cell| f32::from(links.are_linked([terminal, cell])))
            .collect()
    });
    let mut places = vec![0; scores.len()];
    let mut wires = Vec::with_capacity(8 * size);
    let mut earlier = Mask::empty();
    for (a, &cell) in cells.iter().enumerate() {
        places[cell as usize] = a;
        let linked = links.hops.touching[cell as usize] | links.hops.bridged[cell as usize];
        wires.extend(
            (linked & earlier)
                .each()
                .map(|other| (a, places[other as usize])),
        );
        earlier.insert(cell);
    }

    // Kirchhoff's law at each cell, with the near terminal at 1 volt and the far one at 0.
    let mut matrix = vec![0.0; size * size];
    for a in 0..size {
        matrix[a * size + a] = LEAK + near[a] + far[a];
    }
    for &(a, b) in &wires {
        matrix[b * size + a] -= 1.0;
        matrix[a * size + a] += 1.0;
        matrix[b * size + b] += 1.0;
    }
    let voltages = solve_symmetric(matrix, near.clone());

    let total: f32 = far.iter().zip(&voltages).map(|(far, at)| far * at).sum();
    let scale = 1.0 / total.max(LEAK);
    for (a, &cell) in cells.iter().enumerate() {
        scores[cell as usize] += scale * (near[a] * (1.0 - voltages[a]) + far[a] * voltages[a]);
    }
    for (a, b) in wires {
        let current = scale * (voltages[a] - voltages[b]).abs();
        scores[cells[a] as usize] += current;
        scores[cells[b] as usize] += current;
    }
}

/// Gaussian elimination on the upper triangle of a positive definite matrix.
fn solve_symmetric(mut matrix: Vec<f32>, mut values: Vec<f32>) -> Vec<f32> {
    let size = values.len();
    for pivot in 0..size {
        let (above, below) = matrix.split_at_mut((pivot + 1) * size);
        let pivot_row = &above[pivot * size..];
        for (index, row) in (pivot + 1..).zip(below.chunks_exact_mut(size)) {
            let factor = pivot_row[index] / pivot_row[pivot];
            if factor != 0.0 {
                for (entry, above) in row[index..].iter_mut().zip(&pivot_row[index..]) {
                    *entry -= factor * above;
                }
                values[index] -= factor * values[pivot];
            }
        }
    }
    for index in (0..size).rev() {
        let row = &matrix[index * size..][..size];
        let known: f32 = row[index + 1..]
            .iter()
            .zip(&values[index + 1..])
            .map(|(entry, value)| entry * value)
            .sum();
        values[index] = (values[index] - known) / row[index];
    }
    values
}
