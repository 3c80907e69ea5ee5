//! A schedule from a table, as spreadsheets and scripts save it.

use super::units::{OTHER_UNITS, Remark, frequency};
use crate::base::error::{Error, Result};
use crate::base::input::rows::{Row, commented_rows, is_comment, numbered_lines, rows, separator};

const NAMES: [&str; 3] = ["s", "A", "B"];

#[derive(Clone, Copy)]
struct Column {
    index: usize,
    per_gigahertz: Option<f64>,
}

/// A spreadsheet may write a decimal comma.
fn number(field: &str) -> Option<f64> {
    field
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

fn count_numbers(row: &Row) -> usize {
    row.fields.iter().filter_map(|field| number(field)).count()
}

fn words(field: &str) -> Vec<String> {
    field
        .split(|letter: char| !letter.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

fn unread_unit(text: &str) -> String {
    format!("the unit in `{text}` is not read; give A and B in GHz")
}

fn unit(row: &Row, field: &str) -> Result<Option<f64>> {
    let words = words(field);
    if words
        .iter()
        .any(|word| OTHER_UNITS.contains(&word.as_str()))
    {
        return Err(row.error(unread_unit(field)));
    }
    Ok(words.iter().find_map(|word| frequency(word)))
}

/// Where blanks part the fields, a unit in brackets has come away from its name.
fn rejoin_units(row: &mut Row) {
    let mut fields: Vec<String> = Vec::new();
    for field in row.fields.drain(..) {
        match fields.last_mut().filter(|_| field.starts_with(['(', '['])) {
            Some(name) => name.push_str(&field),
            None => fields.push(field),
        }
    }
    row.fields = fields;
}

/// The column of this name. `A (GHz)` goes before `A error`.
fn column_named(heading: &Row, name: &str) -> Option<usize> {
    let is_remark =
        |word: &&String| !["s", "h", "in"].contains(&word.as_str()) && frequency(word).is_none();
    let remarks = |(index, field): (usize, &String)| {
        let words = words(field);
        let (first, rest) = words.split_first()?;
        first
            .eq_ignore_ascii_case(name)
            .then(|| (rest.iter().filter(is_remark).count(), index))
    };
    heading
        .fields
        .iter()
        .enumerate()
        .filter_map(remarks)
        .min()
        .map(|(_, index)| index)
}

fn is_heading(row: &Row) -> bool {
    NAMES.iter().all(|name| column_named(row, name).is_some())
}

/// The columns of s, A and B, under a heading such as `s, A(s) (GHz), B(s) (GHz)`.
fn columns(heading: &Row) -> Result<Vec<Column>> {
    let column = |name: &str| {
        let missing = || {
            heading.error(format!(
                "the heading has no column {name}; a schedule has s, A and B"
            ))
        };
        let index = column_named(heading, name).ok_or_else(missing)?;
        Ok(Column {
            index,
            per_gigahertz: unit(heading, &heading.fields[index])?,
        })
    };
    NAMES.into_iter().map(column).collect()
}

/// Takes in the row below the heading, if it gives the units of A and B.
fn take_units(row: &Row, columns: &mut [Column]) -> Result<bool> {
    let field = |column: &Column| row.fields.get(column.index).map_or("", String::as_str);
    // A row of units may have lost its empty first field among blanks, and then the order tells.
    let fields = match &row.fields[..] {
        [a, b] if columns[0].index == 0 && !a.is_empty() && columns[1].index < columns[2].index => {
            [a.as_str(), b]
        }
        _ => [field(&columns[1]), field(&columns[2])],
    };
    let units = [unit(row, fields[0])?, unit(row, fields[1])?];
    let is_unit = |(field, unit): (&&str, Option<f64>)| {
        unit.is_some() || field.trim_matches(['[', ']', '(', ')']) == "-"
    };
    if count_numbers(row) > 0
        || fields.iter().any(|field| field.contains(char::is_numeric))
        || !fields.iter().zip(units).all(is_unit)
    {
        return Ok(false);
    }
    for (column, unit) in columns[1..].iter_mut().zip(units) {
        let Some(unit) = unit else { continue };
        if column
            .per_gigahertz
            .replace(unit)
            .is_some_and(|other| other != unit)
        {
            return Err(row.error("these units differ from those in the heading"));
        }
    }
    Ok(true)
}

/// Takes in what the comments and titles, given with their lines' numbers, say of the unit of A and B.
fn take_remarks<'a>(
    remarks: impl Iterator<Item = (usize, &'a str)>,
    numbers_begin: usize,
    strengths: &mut [Column],
) -> Result<()> {
    let heading_lacks_unit = strengths
        .iter()
        .any(|column| column.per_gigahertz.is_none());
    let mut first_unclear = None;
    for (line, text) in remarks {
        let refuse = |cause: &str| Err(Error::new(cause).on_line(line));
        match Remark::of(text) {
            Remark::Nothing => {}
            Remark::Unclear => _ = first_unclear.get_or_insert(line),
            Remark::Unit(name) => {
                let Some(unit) = frequency(&name) else {
                    return refuse(&unread_unit(text.trim()));
                };
                for column in strengths.iter_mut() {
                    // Further down, it may be meant for only some of the rows.
                    if line > numbers_begin && column.per_gigahertz.unwrap_or(1.0) != unit {
                        return refuse("a unit holds for every row, so give it once, above them");
                    } else if *column.per_gigahertz.get_or_insert(unit) != unit {
                        return refuse("this unit differs from another that the file gives");
                    }
                }
            }
        }
    }
    match first_unclear.filter(|_| heading_lacks_unit) {
        Some(line) => {
            let cause = "this line may give the unit of A or B; settle it with a heading such as `s, A (GHz), B (GHz)`";
            Err(Error::new(cause).on_line(line))
        }
        None => Ok(()),
    }
}

/// Takes the titles and the heading off the front, and returns the heading.
fn take_heading(text: &str, rows: &mut Vec<Row>, has_separator: bool) -> Option<Row> {
    let rejoined = |mut row: Row| {
        if !has_separator {
            rejoin_units(&mut row);
        }
        row
    };
    // No row of data is passed over on the way to a heading.
    let top = rows.iter().take_while(|row| count_numbers(row) < 3).count();
    let heading = rows[..top].iter().rposition(is_heading).or_else(|| {
        let wordy = rows
            .iter()
            .take_while(|row| count_numbers(row) == 0 && !row.fields[0].starts_with('#'))
            .count();
        rows[..wordy].iter().position(|row| row.fields.len() > 1)
    });
    if let Some(heading) = heading {
        return rows.drain(..=heading).next_back().map(rejoined);
    }
    let is_title = |row: &&Row| row.fields.len() == 1 && count_numbers(row) == 0;
    let titles = rows.iter().take_while(is_title).count();
    rows.drain(..titles);
    let width = rows.first()?.fields.len();
    commented_rows(text)
        .map(rejoined)
        .find(|row| is_heading(row) && row.fields.len() == width)
}

/// The value in one column of a row. All the numbers of a table must have the same decimal mark.
fn value(row: &Row, name: &str, column: Column, decimal_mark: &mut Option<char>) -> Result<f64> {
    let field = row.fields.get(column.index).map_or("", String::as_str);
    let wrong = |so: &str| Err(row.error(format!("{name} is `{field}`, {so}")));
    let Some(number) = number(field).filter(|&number| number >= 0.0) else {
        return wrong("and must be a number from 0 up");
    };
    if let Some(mark) = field.chars().find(|c| ['.', ','].contains(c))
        && *decimal_mark.get_or_insert(mark) != mark
    {
        return wrong("but an earlier number has another decimal mark");
    }
    let per_gigahertz = column.per_gigahertz.filter(|_| name != "s");
    Ok(number / per_gigahertz.unwrap_or(1.0))
}

/// Rows of s, A and B, in GHz.
pub(super) fn table(text: &str) -> Result<Vec<[f64; 3]>> {
    let separator = separator(text);
    let mut rows = rows(text, separator)?;
    let heading = take_heading(text, &mut rows, separator.is_some());
    let in_order = |index| Column {
        index,
        per_gigahertz: None,
    };
    let mut columns = match &heading {
        Some(heading) => columns(heading)?,
        None => (0..3).map(in_order).collect(),
    };
    let heading_line = heading.as_ref().map(|heading| heading.line);
    let titles_end = rows.first().map_or(0, |row| row.line);
    if heading.is_some() && !rows.is_empty() && take_units(&rows[0], &mut columns)? {
        rows.remove(0);
    }
    let remarks = numbered_lines(text).filter(|&(line, content)| {
        Some(line) != heading_line && (line < titles_end || is_comment(content.trim()))
    });
    let numbers_begin = rows.first().map_or(usize::MAX, |row| row.line);
    take_remarks(remarks, numbers_begin, &mut columns[1..])?;
    let widths = heading.map_or(3..=3, |heading| 0..=heading.fields.len());
    let mut table: Vec<[f64; 3]> = Vec::new();
    let mut decimal_mark = None;
    for row in &rows {
        let width = row.fields.len();
        if !widths.contains(&width) {
            let cause = format!("this row has {width} fields; a schedule has s, A and B");
            return Err(row.error(cause));
        }
        let mut value = |which: usize| value(row, NAMES[which], columns[which], &mut decimal_mark);
        let s = value(0)?;
        match table.last() {
            None if s != 0.0 => return Err(row.error(format!("s must begin at 0, not {s}"))),
            Some(last) if s <= last[0] => {
                return Err(row.error(format!("s must rise, but {s} follows {}", last[0])));
            }
            _ => table.push([s, value(1)?, value(2)?]),
        }
    }
    match rows.last().zip(table.last()) {
        None => Err(Error::new(
            "a schedule has rows of s, A and B, and this file has none",
        )),
        Some((row, &[s, ..])) if s != 1.0 => Err(row.error(format!("s must end at 1, not {s}"))),
        Some(_) => Ok(table),
    }
}
