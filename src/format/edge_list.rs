//! Lists of edges, one to a row.

use super::reader::Reader;
use super::rows::{Row, is_comment, rows, separator};
use super::sketch::{Sketch, Supplement};
use crate::error::{Error, Result};

const TAILS: &[&str] = &["source", "from", "src", "tail", "start", "u", "origin", "parent"];
const HEADS: &[&str] = &["target", "to", "dst", "dest", "destination", "head", "end", "v", "child"];

/// The most fields in one row, and whether nearly all rows have two or more.
pub(super) fn shape(text: &str) -> (usize, bool) {
    // Reading it as edges will say what is wrong with it.
    let Ok(rows) = rows(text, separator(text)) else { return (2, true) };
    let pairs = rows.iter().filter(|row| row.fields.len() > 1).count();
    (rows.iter().map(|row| row.fields.len()).max().unwrap_or(0), pairs > 0 && 4 * pairs >= 3 * rows.len())
}

fn is_number(field: &str) -> bool {
    !field.is_empty() && field.bytes().all(|byte| byte.is_ascii_digit())
}

/// The columns of a heading such as `source,target`, `id,to_city,from_city` or `node1,node2`.
fn heading_columns(row: &Row) -> Option<[usize; 2]> {
    let names: Vec<String> = row.fields.iter().map(|field| field.to_lowercase()).collect();
    let has_word =
        |name: &String, words: &[&str]| name.split(|c: char| !c.is_alphanumeric()).any(|word| words.contains(&word));
    let [tail, head] = [TAILS, HEADS].map(|words| names.iter().position(|name| has_word(name, words)));
    let numbered = || {
        let (stem, same) = (names.first()?.strip_suffix('1')?, names.get(1)?.strip_suffix('2')?);
        (stem == same && stem.chars().filter(|c| c.is_alphabetic()).count() > 1).then_some([0, 1])
    };
    tail.zip(head).filter(|(tail, head)| tail != head).map(<[usize; 2]>::from).or_else(numbered)
}

/// Whether the first row is a heading, or an error if it could as well be an edge.
fn has_heading(first: &Row, rest: &[Row]) -> Result<bool> {
    let ambiguous = |what: &str| {
        Err(first.error(format!("this row may be {what} or an edge; say which with --header yes or --header no")))
    };
    let ends = || rest.iter().flat_map(|row| row.fields.iter().take(2));
    if let Some(columns) = heading_columns(first) {
        let recurs = columns.iter().any(|&column| ends().any(|name| *name == first.fields[column]));
        return if recurs { ambiguous("a heading") } else { Ok(true) };
    }
    let numbers: Option<Vec<usize>> = first.fields.iter().map(|field| field.parse().ok()).collect();
    if let Some(&[vertices, edges]) = numbers.as_deref()
        && edges == rest.len()
        && ends().all(|name| name.parse().is_ok_and(|number: usize| number <= vertices))
        && ends().any(|name| name.parse().is_ok_and(|number: usize| number + 1 >= vertices))
    {
        return ambiguous("the numbers of vertices and edges");
    }
    Ok(!rest.is_empty()
        && ends().all(|name| is_number(name))
        && !first.fields.iter().take(2).any(|name| is_number(name)))
}

/// Names that may not mean what the user thinks.
fn question_names<'a>(reader: &mut Reader, names: impl Iterator<Item = &'a str>) -> Result<()> {
    let mut spellings = rustc_hash::FxHashMap::default();
    let mut has_warned = false;
    for name in names.filter(|name| !is_number(name)) {
        if is_comment(name)
            && let Some(line) = super::reader::lines(reader.text).find(|line| line.starts_with(name))
        {
            return Err(reader.error(
                line,
                format!("this line may be a comment or an edge from `{name}`; put quotes round the name"),
            ));
        }
        let first = *spellings.entry(super::words::folded(name)).or_insert(name);
        if first != name && !std::mem::replace(&mut has_warned, true) {
            reader.warnings.push(Error::new(format!("`{first}` and `{name}` are taken as two different vertices")));
        }
    }
    Ok(())
}

pub(super) fn read(reader: &mut Reader, given: &Supplement) -> Result<Sketch> {
    let separator = separator(reader.text);
    let mut rows = rows(reader.text, separator)?;
    // Whatever stands above a heading is a title.
    let titles = rows
        .iter()
        .take(5)
        .position(|row| heading_columns(row).is_some())
        .filter(|&titles| rows[..titles].iter().all(|row| row.fields.len() == 1));
    rows.drain(..titles.unwrap_or(0));
    let has_heading = match rows.split_first() {
        Some((first, rest)) => given.header.map_or_else(|| has_heading(first, rest), Ok)?,
        None => return Err(Error::new("there are no edges").on_line(1)),
    };
    let heading = has_heading.then(|| rows.remove(0));
    let columns = heading.as_ref().and_then(heading_columns);
    if let Some(unclear) = heading.as_ref().filter(|heading| columns.is_none() && heading.fields.len() > 2) {
        return Err(unclear.error("it is not clear which columns are the ends of an edge; name them `from` and `to`"));
    }
    let columns = columns.unwrap_or([0, 1]);

    let (mut pairs, mut has_more_columns) = (Vec::new(), false);
    for row in &rows {
        let is_data = |field: &String| field.starts_with(['{', '#']) || field.replace(',', ".").parse::<f64>().is_ok();
        let is_named = heading.as_ref().is_some_and(|heading| row.fields.len() <= heading.fields.len());
        if row.fields.len() > 2 && !is_named && !(is_data(&row.fields[2]) && row.fields.len() == rows[0].fields.len()) {
            return Err(row
                .error("an edge has two ends, but this row has more; put quotes round a name with a separator in it"));
        }
        has_more_columns |= row.fields.len() > 2 && !is_named;
        let [tail, head] =
            columns.map(|column| row.fields.get(column).map(String::as_str).filter(|name| !name.is_empty()));
        match (tail, head) {
            _ if row.fields.iter().any(|field| field.contains('\u{fffd}')) => {
                return Err(row.error("this row is not UTF-8 or UTF-16"));
            }
            (Some(tail), _) if separator == Some("->") && tail.ends_with('<') => {
                return Err(row.error("`<->` is not read; write two arcs, or `--` throughout"));
            }
            (Some(tail), Some(head)) => pairs.push((tail, Some(head))),
            (Some(alone), None) if row.fields.len() == 1 => {
                reader
                    .warnings
                    .push(row.error(format!("`{alone}` stands alone, and is taken as a vertex with no edge")));
                pairs.push((alone, None));
            }
            _ => return Err(row.error("this row lacks one end of its edge")),
        }
    }
    if has_more_columns {
        reader.warnings.push(rows[0].error("the columns after the second are taken as weights, and ignored"));
    }

    question_names(reader, pairs.iter().flat_map(|&(tail, head)| [Some(tail), head]).flatten())?;

    // Vertices that are all numbers keep them, unless that would leave most numbers unused.
    let numbers = || {
        pairs
            .iter()
            .flat_map(|&(tail, head)| [Some(tail), head])
            .flatten()
            .map(|name| name.parse::<u32>().ok().filter(|_| is_number(name)))
    };
    let largest = numbers()
        .try_fold(0, |largest, number| Some(number?.max(largest)))
        .filter(|&largest| !given.numbers_are_names && largest as usize <= 1000 + 4 * pairs.len());
    if largest.is_none() && !given.numbers_are_names && numbers().all(|number| number.is_some()) {
        reader
            .warnings
            .push(Error::new("the vertices' numbers are sparse, so results count them from 0 in order of appearance"));
    }
    let mut sketch = largest.map_or_else(Sketch::default, |largest| Sketch::numbered(largest as usize + 1, 0));
    for (tail, head) in pairs {
        let mut vertex =
            |name: &str| name.parse().ok().filter(|_| largest.is_some()).unwrap_or_else(|| sketch.vertex(name));
        let (tail, head) = (vertex(tail), head.map(vertex));
        sketch.edges.extend(head.map(|head| [tail, head]));
    }
    sketch.is_directed = separator.filter(|separator| separator.len() > 1).map(|arrow| arrow != "--");
    Ok(sketch)
}
