//! McKay's graph6. petgraph's decoder panics on a short line, and takes a word for each pair of vertices.

use super::reader::{Reader, lines};
use super::sketch::Sketch;
use crate::error::Result;

const HEADER: &str = ">>graph6<<";

/// The number of vertices, and the six-bit digits of the upper triangle.
fn split(line: &str) -> Result<(u64, Vec<u8>), String> {
    let digit = |byte: u8| byte.checked_sub(63).filter(|&digit| digit < 64);
    let digits: Option<Vec<u8>> = line.trim_start_matches(HEADER).bytes().map(digit).collect();
    let digits = digits.ok_or("graph6 uses only the characters from `?` to `~`; sparse6 and digraph6 are not read")?;
    let (size, rest) = match &digits[..] {
        [63, 63, rest @ ..] => rest.split_at_checked(6),
        [63, rest @ ..] => rest.split_at_checked(3),
        all => all.split_at_checked(1),
    }
    .ok_or("the number of vertices is cut short")?;
    let vertices = size.iter().fold(0, |size, &digit| size << 6 | u64::from(digit));
    match (u128::from(vertices) * u128::from(vertices.saturating_sub(1)) / 2).div_ceil(6) {
        needed if needed == rest.len() as u128 => Ok((vertices, rest.to_vec())),
        needed => Err(format!("{vertices} vertices take {needed} more characters, but there are {}", rest.len())),
    }
}

pub(super) fn has_header(text: &str) -> bool {
    text.starts_with(HEADER)
}

pub(super) fn is_valid(text: &str) -> bool {
    lines(text).all(|line| split(line).is_ok())
}

pub(super) fn read(reader: &Reader) -> Result<Sketch> {
    let mut lines = lines(reader.text);
    let line = lines.next().unwrap_or(reader.end());
    let (vertices, digits) = split(line).map_err(|cause| reader.error(line, cause))?;
    if let Some(second) = lines.next() {
        return Err(reader.error(second, "the file holds more than one graph; pass one line at a time"));
    }
    let mut sketch = Sketch::numbered(vertices as usize, 0);
    let pairs = (0..vertices as u32).flat_map(|high| (0..high).map(move |low| [low, high]));
    sketch
        .edges
        .extend(pairs.enumerate().filter(|(bit, _)| digits[bit / 6] >> (5 - bit % 6) & 1 == 1).map(|(_, pair)| pair));
    sketch.is_directed = Some(false);
    Ok(sketch)
}
