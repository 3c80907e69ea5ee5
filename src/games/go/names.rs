//! The names of points, and their numbers as moves.

use crate::game::{Move, Point};

/// The longest side on which every point has a number.
pub(super) const LARGEST_IN_PLAY: u32 = u16::MAX as u32;

/// Go players leave out the I. After Z come AA, AB and so on.
const COLUMNS: &[u8] = b"ABCDEFGHJKLMNOPQRSTUVWXYZ";
const BASE: u32 = COLUMNS.len() as u32;

pub(super) fn move_at(size: u32, Point { x, y }: Point) -> Option<Move> {
    (size <= LARGEST_IN_PLAY && x < size && y < size).then(|| y * size + x)
}

pub(super) fn point_of(size: u32, made: Move) -> Option<Point> {
    let point = || Point::from([made % size, made / size]);
    (size <= LARGEST_IN_PLAY && made < size * size).then(point)
}

/// Rows count from 1 at the bottom.
pub(super) fn name(size: u32, point: Point) -> String {
    let (mut letters, mut rest) = (String::new(), point.x + 1);
    while rest > 0 {
        letters.insert(0, COLUMNS[((rest - 1) % BASE) as usize].into());
        rest = (rest - 1) / BASE;
    }
    format!("{letters}{}", size - point.y)
}

pub(super) fn named(size: u32, name: &str) -> Option<Point> {
    let [x, y] = match name.split_once(',') {
        Some((x, y)) => [x.trim().parse().ok()?, y.trim().parse().ok()?],
        None => {
            let name = name.trim();
            let (letters, row) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
            [column(letters)?, size.checked_sub(row.parse().ok()?)?]
        }
    };
    (x < size && y < size).then_some(Point { x, y })
}

fn column(letters: &str) -> Option<u32> {
    let append = |number: u32, letter: u8| {
        let letter = letter.to_ascii_uppercase();
        let digit = COLUMNS.iter().position(|&known| known == letter)?;
        number.checked_mul(BASE)?.checked_add(digit as u32 + 1)
    };
    letters.bytes().try_fold(0, append)?.checked_sub(1)
}
