//! Lists of edges, one to a row.

mod attributes;
mod heading;
mod matrix;
mod remarks;

use rustc_hash::{FxHashMap, FxHashSet};

use self::attributes::{Dictionaries, Meaning};
use self::remarks::Remarks;
use super::raw_graph::{GameDetails, RawGraph};
use crate::base::error::{Error, Result, Setting};
use crate::base::input::reader::{Reader, folded, garbled, is_garbled, lines};
use crate::base::input::rows::{Row, commented_rows, is_comment, is_failed_cell, rows, separator};

/// The most fields in one row, and whether nearly all rows have two or more.
pub(crate) fn shape(text: &str) -> (usize, bool) {
    let (table, dictionaries) = attributes::take_dictionaries(text);
    match rows(&table, separator(&table)) {
        Ok(rows) if dictionaries.is_empty() => {
            let pairs = rows.iter().filter(|row| row.fields.len() > 1).count();
            let widest = rows.iter().map(|row| row.fields.len()).max().unwrap_or(0);
            (widest, pairs > 0 && 4 * pairs >= 3 * rows.len())
        }
        // Reading it as edges will say what is wrong with it, if anything.
        _ => (2, true),
    }
}

fn is_number(field: &str) -> bool {
    !field.is_empty() && field.bytes().all(|byte| byte.is_ascii_digit())
}

/// How many fields stand before any comment, but at least two.
fn width(row: &Row) -> usize {
    let further = row.fields.iter().skip(2);
    2 + further.take_while(|field| !field.starts_with('#')).count()
}

/// The rows of an edge list, and what its columns mean.
struct Table<'a> {
    rows: Vec<Row>,
    /// The line of the heading, or else of the first row.
    first_line: usize,
    /// The columns of the tail and the head.
    ends: [usize; 2],
    /// The names of the columns, if there is a heading.
    names: Vec<String>,
    first_width: usize,
    dictionaries: Dictionaries<'a>,
    /// The separator, if it is a sign such as `->` or `--`.
    arrow: Option<&'static str>,
}

impl<'a> Table<'a> {
    fn of(text: &'a str, header: Option<bool>) -> Result<Self> {
        let (table, dictionaries) = attributes::take_dictionaries(text);
        let separator = separator(&table);
        let mut rows = rows(&table, separator)?;
        rows.drain(..title_rows(&rows));
        let (first, rest) = rows
            .split_first()
            .ok_or_else(|| Error::new("there are no edges").on_line(1))?;
        matrix::refuse(&rows, heading::columns(first).is_some())?;
        let has_heading = match header {
            Some(has_heading) => has_heading,
            None => !dictionaries.contains_key(&first.line) && heading::is_present(first, rest)?,
        };
        let first_line = first.line;
        let mut ends = [0, 1];
        let mut names = Vec::new();
        if has_heading {
            let heading = rows.remove(0);
            ends = end_columns(&heading)?;
            refuse_row_names(&heading, &rows)?;
            names = heading.fields;
        } else if header.is_none() {
            refuse_commented_heading(text, first)?;
        }
        let first_width = rows.first().map_or(0, width);
        Ok(Self {
            rows,
            first_line,
            ends,
            names,
            first_width,
            dictionaries,
            arrow: separator.filter(|separator| separator.len() > 1),
        })
    }

    /// Whether a row has weights in columns without a name. Anything else there may be part of a name.
    fn has_weights(&self, row: &Row) -> Result<bool> {
        if row.fields.len() <= self.names.len() || width(row) == 2 {
            return Ok(false);
        }
        let is_weight = row.fields[2].starts_with('{')
            || row.fields[2].replace(',', ".").parse::<f64>().is_ok();
        let may_have_weights = self.arrow.is_none() && !self.dictionaries.contains_key(&row.line);
        if !(may_have_weights && is_weight && width(row) == self.first_width) {
            let cause = "an edge has two ends, but this row has more; put quotes round a name with a separator in it";
            return Err(row.error(cause));
        }
        match row.fields[2..width(row)]
            .iter()
            .find(|field| matches!(Meaning::Type.direction(field), Ok(Some(_))))
        {
            Some(word) => Err(row.error(format!(
                "`{word}` stands in a column with no name; call it `type` in a heading"
            ))),
            None => Ok(true),
        }
    }

    /// What each named column tells about an edge.
    fn meanings(&self) -> Vec<Option<Meaning>> {
        let meaning = |(column, name): (usize, &String)| {
            let cells = self.rows.iter().filter_map(|row| row.fields.get(column));
            Meaning::of_column(name, cells.map(String::as_str))
        };
        self.names.iter().enumerate().map(meaning).collect()
    }

    /// A row's tail and head, or its only vertex.
    fn entry<'r>(&self, row: &'r Row) -> Result<Entry<'r>> {
        let [tail, head] = self.ends.map(|end| {
            row.fields
                .get(end)
                .map(String::as_str)
                .filter(|name| !name.is_empty())
        });
        for name in [tail, head].into_iter().flatten() {
            if is_garbled(name) {
                return Err(row.error(garbled(name)));
            } else if is_failed_cell(name) {
                return Err(row.error(format!("`{name}` is a spreadsheet's error, and no vertex")));
            }
        }
        match tail {
            Some(tail) if head.is_some() || row.fields.len() == 1 => Ok(Entry { row, tail, head }),
            _ => Err(row.error("this row lacks one end of its edge")),
        }
    }
}

/// How many rows are a title: rows of one field each, above a heading among the first five.
fn title_rows(rows: &[Row]) -> usize {
    let is_title = |row: &Row| row.fields.iter().filter(|field| !field.is_empty()).count() == 1;
    let is_heading = |row: &Row| heading::columns(row).is_some();
    match rows.iter().take(5).position(is_heading) {
        Some(above) if rows[..above].iter().all(is_title) => above,
        _ => 0,
    }
}

/// The columns of the tail and the head, for a row that is known to be a heading.
fn end_columns(heading: &Row) -> Result<[usize; 2]> {
    let has_counts = heading.fields.iter().all(|field| is_number(field));
    match heading::columns(heading) {
        Some(ends) => Ok(ends),
        None if heading.fields.len() <= 2 || has_counts => Ok([0, 1]),
        None => Err(heading.error(
            "it is not clear which columns are the ends of an edge; name them `from` and `to`",
        )),
    }
}

/// R gives each row a name, and that column none.
fn refuse_row_names(heading: &Row, rows: &[Row]) -> Result<()> {
    let is_counted = |(number, row): (usize, &Row)| {
        row.fields.len() == heading.fields.len() + 1 && row.fields[0].parse() == Ok(number)
    };
    if !rows.is_empty() && (1..).zip(rows).all(is_counted) {
        return Err(
            heading.error("the first column may be a count of the rows; give every column a name")
        );
    }
    Ok(())
}

/// A heading in a comment is harmless only while it agrees with the usual order.
fn refuse_commented_heading(text: &str, first: &Row) -> Result<()> {
    let disagrees = |row: &Row| {
        row.fields.len() == first.fields.len()
            && heading::columns(row).is_some_and(|ends| ends != [0, 1])
    };
    commented_rows(text).find(disagrees).map_or(Ok(()), |row| {
        let error = Error::bad_settings("this comment may be a heading")
            .advise("remove its comment sign", [])
            .advise("say {} no", [Setting::Header]);
        Err(row.error(error))
    })
}

struct Entry<'a> {
    row: &'a Row,
    tail: &'a str,
    head: Option<&'a str>,
}

impl<'a> Entry<'a> {
    fn names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        [Some(self.tail), self.head].into_iter().flatten()
    }
}

/// A row of one field is a vertex, unless it looks like an edge with another separator.
fn check_lone_rows(reader: &mut Reader, entries: &[Entry]) -> Result<()> {
    let mut ends = FxHashSet::default();
    for Entry { row, tail, .. } in entries.iter().filter(|entry| entry.head.is_none()) {
        if ends.is_empty() {
            // They are gathered only when needed. The empty name records that they have been.
            let edges = entries.iter().filter(|entry| entry.head.is_some());
            ends.extend(edges.flat_map(Entry::names).chain([""]));
        }
        let mut pieces = ["->", "--", "<-", "→", "|", ",", ";", "\t", " "]
            .into_iter()
            .flat_map(|sign| tail.split(sign))
            .map(str::trim);
        if !ends.contains(tail) && pieces.any(|piece| !piece.is_empty() && ends.contains(piece)) {
            return Err(row.error(format!(
                "`{tail}` looks like an edge, but the other rows have another separator"
            )));
        }
        reader.warn_with(|| {
            row.error(format!(
                "`{tail}` stands alone, and is taken as a vertex with no edge"
            ))
        });
    }
    Ok(())
}

/// The significant digits of a name such as `7`, `007` or `7.0`.
fn whole_number(name: &str) -> Option<&str> {
    let digits = match name.split_once('.') {
        Some((digits, zeros)) if zeros.bytes().all(|byte| byte == b'0') => digits,
        _ => name,
    };
    is_number(digits).then(|| digits.trim_start_matches('0'))
}

/// Names that may not mean what the user thinks.
fn check_names(reader: &mut Reader, entries: &[Entry]) -> Result<()> {
    // The first name for each word, whatever its case, and for each number.
    let mut spellings = FxHashMap::default();
    let mut numbers = FxHashMap::default();
    let mut seen = FxHashSet::default();
    let mut comments: Vec<&str> = lines(reader.text).filter(|line| is_comment(line)).collect();
    comments.sort_unstable();
    let mut has_warned = false;
    let mentions = entries
        .iter()
        .flat_map(|entry| entry.names().map(|name| (entry.row, name)));
    for (row, name) in mentions {
        if !seen.insert(name) {
            continue;
        }
        if let Some(digits) = whole_number(name) {
            if let Some(other) = numbers.insert(digits, name) {
                return Err(row.error(format!(
                    "`{other}` and `{name}` may be one vertex or two; spell them alike"
                )));
            }
            continue;
        }
        let next_comment = comments.get(comments.partition_point(|line| *line < name));
        if let Some(line) = next_comment.filter(|line| is_comment(name) && line.starts_with(name)) {
            let cause = format!(
                "this line may be a comment or an edge from `{name}`; put quotes round the name"
            );
            return Err(reader.error(line, cause));
        }
        let first = *spellings.entry(folded(name)).or_insert(name);
        if first != name && !std::mem::replace(&mut has_warned, true) {
            reader.warnings.push(Error::new(format!(
                "`{first}` and `{name}` are taken as two different vertices"
            )));
        }
    }
    Ok(())
}

/// Vertices that are all numbers keep them, unless that would leave most numbers unused.
fn graph(reader: &mut Reader, entries: &[Entry], numbers_are_names: bool) -> RawGraph {
    let number = |name: &str| {
        name.parse::<u32>()
            .ok()
            .filter(|_| is_number(name) && !numbers_are_names)
    };
    let mut names = entries.iter().flat_map(Entry::names);
    let largest = names.try_fold(0, |largest, name| Some(number(name)?.max(largest)));
    let kept = largest.filter(|&largest| largest as usize <= 1000 + 4 * entries.len());
    if kept != largest {
        let cause =
            "the vertices' numbers are sparse, so results count them from 0 in order of appearance";
        reader.warnings.push(Error::new(cause));
    }
    let mut raw = kept.map_or_else(RawGraph::default, |largest| {
        RawGraph::numbered(largest as usize + 1, 0)
    });
    for entry in entries {
        let mut vertex = |name: &str| {
            kept.and_then(|_| number(name))
                .unwrap_or_else(|| raw.vertex(name))
        };
        let tail = vertex(entry.tail);
        if let Some(head) = entry.head.map(vertex) {
            raw.edges.push([tail, head]);
        }
    }
    raw
}

/// Takes in the named columns and the dictionaries.
fn apply_attributes(
    reader: &mut Reader,
    table: &Table,
    entries: &[Entry],
    raw: &mut RawGraph,
) -> Result<()> {
    let columns = table.meanings();
    let mut directions = Vec::new();
    let mut weightless = None;
    let mut ignored_type = None;
    let edges = entries.iter().filter(|entry| entry.head.is_some());
    for (edge, Entry { row, .. }) in edges.enumerate() {
        let cells = columns
            .iter()
            .zip(&row.fields)
            .filter_map(|(meaning, cell)| Some(((*meaning)?, cell.as_str())));
        let dictionary = table.dictionaries.get(&row.line).into_iter().flatten();
        let mut direction = None;
        let mut other_type = None;
        for (meaning, value) in cells.chain(dictionary.copied()) {
            match meaning {
                Meaning::Field(field) => raw
                    .set_on_edge(edge, field, value)
                    .map_err(|cause| row.error(cause))?,
                Meaning::Weight if value.parse() == Ok(0.0) => _ = weightless.get_or_insert(row),
                _ => {
                    let said = meaning.direction(value).map_err(|cause| row.error(cause))?;
                    direction = said.or(direction);
                    if meaning == Meaning::Type && !value.is_empty() {
                        other_type = Some((row, value));
                    }
                }
            }
        }
        if direction.or(raw.is_directed).is_none() {
            ignored_type = ignored_type.or(other_type);
        }
        directions.push(direction);
    }
    if let Some((row, value)) = ignored_type {
        let cause =
            format!("the type `{value}` is neither directed nor undirected, and is ignored");
        reader.warnings.push(row.error(cause));
    }
    if let Some(row) = weightless {
        let cause = "weights are ignored, so a row of weight 0 is an edge too";
        reader.warnings.push(row.error(cause));
    }
    if directions.iter().any(Option::is_some) {
        let usual = raw.is_directed.unwrap_or(true);
        raw.direct_each(directions.iter().map(|own| own.unwrap_or(usual)));
    }
    Ok(())
}

pub(crate) fn read(reader: &mut Reader, given: &GameDetails) -> Result<RawGraph> {
    remarks::refuse_other_formats(reader.text)?;
    let table = Table::of(reader.text, given.header)?;
    let edges_begin = table.rows.first().map_or(usize::MAX, |row| row.line);
    let remarks = Remarks::read(reader.text, table.first_line, edges_begin)?;
    let mut entries = Vec::new();
    let mut has_weights = false;
    for row in &table.rows {
        has_weights |= table.has_weights(row)?;
        entries.push(table.entry(row)?);
    }
    check_lone_rows(reader, &entries)?;
    if has_weights {
        reader.warnings.push(
            table.rows[0].error("the columns after the second are taken as weights, and ignored"),
        );
    }
    check_names(reader, &entries)?;
    let mut raw = graph(reader, &entries, given.numbers_are_names);
    raw.is_directed = table
        .arrow
        .map(|arrow| arrow != "--")
        .or(remarks.is_directed);
    apply_attributes(reader, &table, &entries, &mut raw)?;
    if raw.is_directed.is_none() {
        reader.warnings.extend(remarks.doubt);
    }
    Ok(raw)
}
