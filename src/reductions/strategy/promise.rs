//! How promising each move looks, with no search. It makes a winner finish and a loser resist.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::game::{Move, Player, Position, Setup, Vertex};

const FAR: u32 = u32::MAX / 4;

/// A way for Blue: the move that it needs, its ends, and whether that move is still to be made.
type Step = (Move, [Vertex; 2], u32);

/// The fewest moves that Blue needs to get from `from` to each vertex, following the steps from end `tail`.
fn distances(steps: &[Step], vertices: usize, from: Vertex, tail: usize) -> Vec<u32> {
    let mut leaving = vec![Vec::new(); vertices];
    steps
        .iter()
        .for_each(|&(_, ends, cost)| leaving[ends[tail] as usize].push((ends[1 - tail], cost)));
    let (mut distances, mut queue) = (vec![FAR; vertices], VecDeque::from([(from, 0)]));
    while let Some((vertex, distance)) = queue.pop_front() {
        if distance < distances[vertex as usize] {
            distances[vertex as usize] = distance;
            for &(next, cost) in &leaving[vertex as usize] {
                if cost == 0 {
                    queue.push_front((next, distance))
                } else {
                    queue.push_back((next, distance + 1))
                }
            }
        }
    }
    distances
}

/// The legal moves, best first. In Hex those lie on Blue's shortest paths, where they are narrowest.
pub(crate) fn ranked_moves(position: &Position) -> Vec<Move> {
    let (game, mut moves) = (position.game(), position.moves());
    let Setup::Hex(hex) = game.setup() else {
        // Parallel edges leave the same number of replies.
        let mut replies_at = FxHashMap::default();
        moves.sort_by_cached_key(|&made| {
            let count = |&to: &Vertex| {
                position
                    .moves_from(to)
                    .into_iter()
                    .filter(|&reply| reply != made)
                    .count()
            };
            *replies_at
                .entry(position.destination(made))
                .or_insert_with_key(count)
        });
        return moves;
    };
    let vertices = game.num_vertices();
    let all = (0..vertices as Vertex)
        .flat_map(|from| game.steps(from).map(move |(made, to)| (made, [from, to])));
    let open = all.filter(|&(made, _)| position.owner(made) != Some(Player::RED));
    let steps: Vec<Step> = open
        .map(|(made, ends)| (made, ends, u32::from(position.is_free(made))))
        .collect();
    let (before, after) = (
        distances(&steps, vertices, hex.source, 0),
        distances(&steps, vertices, hex.target, 1),
    );
    // For each move: the length of the shortest path through it, and its place on that path.
    let mut places = vec![(FAR, FAR); game.move_limit()];
    for &(made, [from, to], cost) in &steps {
        let place = (
            before[from as usize] + cost + after[to as usize],
            before[from as usize],
        );
        places[made as usize] = places[made as usize].min(place);
    }
    let mut rivals = FxHashMap::<_, u32>::default();
    moves
        .iter()
        .for_each(|&made| *rivals.entry(places[made as usize]).or_default() += 1);
    moves.sort_by_key(|&made| {
        (
            places[made as usize].0,
            rivals[&places[made as usize]],
            places[made as usize].1,
        )
    });
    moves
}
