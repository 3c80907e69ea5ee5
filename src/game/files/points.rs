//! The parts of JSON that all board games have: a `size`, and lists of points as `[x, y]`.

use std::io::{self, Write};

use super::json::write_list;
use crate::base::error::{Error, Result};
use crate::base::input::json::Object;
use crate::base::input::reader::Reader;
use crate::game::board::{Content, Misplaced};
use crate::game::{Board, Point};

/// A field that lists points, and what those points hold.
pub(crate) type PointList = (&'static str, Content);

/// Reads the field `size`.
pub(crate) fn board_size(object: &Object) -> Result<u32> {
    match object.required::<u64>("size")? {
        0 => Err(object.error("size", "`size`: a board has at least one point")),
        size => Board::admit_side(size).map_err(|cause| object.error("size", cause)),
    }
}

/// Reads `size` and these lists. A list that is missing is empty.
pub(crate) fn read_board(
    reader: &Reader,
    object: &Object,
    background: Content,
    lists: &[PointList],
) -> Result<Board> {
    let size = board_size(object)?;
    let (mut points, mut starts) = (Vec::new(), Vec::new());
    for &(field, content) in lists {
        starts.push(points.len());
        let listed = read_points(object, field)?;
        let admitted = (reader.limits).admit((points.len() + listed.len()) as u64, "points");
        admitted.map_err(|cause| object.error(field, cause))?;
        points.extend(listed.into_iter().map(|point| (point, content)));
    }
    let field_and_entry = |index: usize| {
        let list = starts.partition_point(|&start| start <= index) - 1;
        (lists[list].0, index - starts[list])
    };
    Board::new(size, background, &points).map_err(|misplaced| {
        let (index, fault) = match misplaced {
            Misplaced::Outside(index) => (index, off_the_board(size)),
            Misplaced::Twice(first, second) => {
                let (earlier, _) = field_and_entry(first);
                (second, format!("is in `{earlier}` already"))
            }
        };
        let ((field, entry), Point { x, y }) = (field_and_entry(index), points[index].0);
        object.entry_error(field, Some(entry), &format!("[{x},{y}] {fault}"))
    })
}

/// What is wrong with a point, to follow its name.
pub(crate) fn off_the_board(size: u32) -> String {
    let last = size - 1;
    format!("is off the board, whose coordinates run from 0 to {last}")
}

fn reworded(field: &str, error: Error) -> Error {
    let shapes = ["trailing characters", "expected an array of length 2"];
    match shapes.iter().any(|words| error.cause().contains(words)) {
        true => error.with_cause(format!("`{field}`: a point is a pair, [x, y]")),
        false => error,
    }
}

/// Reads a field that holds one point, which may be off the board.
pub(crate) fn read_point(object: &Object, field: &str) -> Result<Point> {
    object
        .required(field)
        .map_err(|error| reworded(field, error))
}

/// Reads one list, which is empty if it is missing.
pub(crate) fn read_points(object: &Object, field: &str) -> Result<Vec<Point>> {
    let points = object
        .optional(field)
        .map_err(|error| reworded(field, error))?;
    Ok(points.unwrap_or_default())
}

/// Writes the field with a comma before it, even if it is empty. Its points must not be the background.
pub(crate) fn write_points(
    board: &Board,
    (field, content): PointList,
    out: &mut dyn Write,
) -> io::Result<()> {
    debug_assert_ne!(content, board.background());
    let holding = board.listed().iter().filter(|&&(_, held)| held == content);
    write_list(out, field, holding, |out, (Point { x, y }, _)| {
        write!(out, "[{x},{y}]")
    })
}
