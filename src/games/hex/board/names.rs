//! What players call a cell: a column's letters and a row's number, from `a1` at the top left.

use crate::game::Point;

const LETTERS: u32 = 26;

/// After `z` the columns are `aa`, `ab` and so on.
pub(super) fn name(Point { x, y }: Point) -> String {
    let columns = std::iter::successors(Some(x), |column| (column / LETTERS).checked_sub(1));
    let mut letters: Vec<u8> = columns.map(|column| (column % LETTERS) as u8).collect();
    letters.reverse();
    let letters = letters.into_iter().map(|letter| char::from(b'a' + letter));
    format!("{}{}", String::from_iter(letters), y + 1)
}

/// Reads a name in any letter case, or coordinates of the form `x,y`.
pub(super) fn point(name: &str) -> Option<Point> {
    if let Some((x, y)) = name.split_once(',') {
        return Some([number(x.trim())?, number(y.trim())?].into());
    }
    let name = name.trim().to_ascii_lowercase();
    let (letters, digits) = name.split_at(name.find(|c: char| !c.is_ascii_lowercase())?);
    let column = letters.bytes().try_fold(0u32, |column, letter| {
        let value = u32::from(letter - b'a') + 1;
        column.checked_mul(LETTERS)?.checked_add(value)
    })?;
    Some([column.checked_sub(1)?, number(digits)?.checked_sub(1)?].into())
}

fn number(digits: &str) -> Option<u32> {
    digits.parse().ok().filter(|_| !digits.starts_with('+'))
}
