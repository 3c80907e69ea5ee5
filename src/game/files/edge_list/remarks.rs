//! What the comments and titles of an edge list say of the whole graph.

use super::heading::{self, words};
use crate::base::error::{Error, Result, Setting};
use crate::base::input::rows::{Row, is_comment, numbered_lines};

const NEGATIONS: [&str; 3] = ["not", "non", "un"];

/// Words that leave the meaning alone, as in `this is a simple undirected graph` or `edge type: directed`.
const FILLERS: &str = "a all an and are connected default direction edge edgedefault edgelist edges \
    format graph is kind links list mode network note simple the this type unweighted weighted";

/// Refuses a file whose first comments show that its rows mean something else.
pub(super) fn refuse_other_formats(text: &str) -> Result<()> {
    let filled = numbered_lines(text).filter(|(_, line)| !line.trim().is_empty());
    for (number, line) in filled.take_while(|(_, line)| is_comment(line.trim())) {
        let error = match line.split_whitespace().take(2).collect::<Vec<_>>()[..] {
            ["%", "bip"] => {
                Error::new("a bipartite list numbers its two sides apart, which is not read")
            }
            ["%%MatrixMarket", ..] => Error::new("this is no edge list")
                .advise("use {} matrix-market", [Setting::InputFormat]),
            _ => continue,
        };
        return Err(error.on_line(number));
    }
    Ok(())
}

fn direction_of(word: &str) -> Option<bool> {
    match word {
        "directed" | "digraph" => Some(true),
        "undirected" | "nondirected" | "bidirectional" => Some(false),
        _ => None,
    }
}

/// Whether a clause such as `not directed`, `directed: false` or `undirected graph of roads` means directed.
fn clause_direction(clause: &str) -> Option<bool> {
    let words = words(clause);
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let is_meant = |word: &&str| !FILLERS.split(' ').any(|filler| filler == *word);
    let at = words.iter().position(|word| direction_of(word).is_some())?;
    let before: Vec<&str> = words[..at].iter().copied().filter(is_meant).collect();
    let after: Vec<&str> = words[at + 1..].iter().copied().filter(is_meant).collect();
    let is_negated = match before[..] {
        [] => false,
        [word] if NEGATIONS.contains(&word) => true,
        _ => return None,
    };
    let describes_graph = matches!(words.get(at + 1), Some(&("graph" | "network")))
        && after.iter().all(|word| direction_of(word).is_none());
    let is_denied = match after[..] {
        [] | ["true" | "yes" | "1"] => false,
        ["false" | "no" | "0"] => true,
        _ if describes_graph => false,
        _ => return None,
    };
    Some(direction_of(words[at])? ^ is_negated ^ is_denied)
}

/// Each plain statement in a line of whether the graph is directed.
fn statements(line: &str) -> Vec<bool> {
    let clauses = Row {
        line: 0,
        fields: (line.split([',', ';', '(', ')']))
            .flat_map(|clause| clause.split(". "))
            .map(str::to_owned)
            .collect(),
    };
    let said: Vec<bool> = (clauses.fields.iter())
        .filter_map(|clause| clause_direction(clause))
        .collect();
    // In `# from,to,directed`, the word names a column.
    if !said.is_empty() && heading::columns(&clauses).is_none() {
        return said;
    }
    // KONECT and SNAP have fixed openings, whatever follows them.
    match line.split_whitespace().take(3).collect::<Vec<_>>()[..] {
        ["%", "sym", ..] | ["#", "Undirected", "graph" | "graph:"] => vec![false],
        ["%", "asym", ..] | ["#", "Directed", "graph" | "graph:"] => vec![true],
        _ => Vec::new(),
    }
}

#[derive(Default)]
pub(super) struct Remarks {
    pub is_directed: Option<bool>,
    /// A warning about the first line that speaks of direction and is not obeyed.
    pub doubt: Option<Error>,
}

impl Remarks {
    /// Titles stand above the line `table_begins`. Only what stands above the line `edges_begin`
    /// is sure to be about every edge.
    pub fn read(text: &str, table_begins: usize, edges_begin: usize) -> Result<Self> {
        let mut remarks = Self::default();
        let is_remark =
            |(number, line): &(usize, &str)| *number < table_begins || is_comment(line.trim());
        for (number, line) in numbered_lines(text).filter(is_remark) {
            for said in statements(line) {
                if remarks.is_directed == Some(!said) {
                    let cause = "the comments call the graph both directed and undirected; keep one, or give each edge a `direction` column";
                    return Err(Error::new(cause).on_line(number));
                } else if number < edges_begin {
                    remarks.is_directed = Some(said);
                }
            }
            let speaks_of_direction = || words(line).iter().any(|w| direction_of(w).is_some());
            if remarks.doubt.is_none() && speaks_of_direction() {
                let cause = "this line speaks of direction, but is not obeyed; to settle it, begin the file with `# directed` or `# undirected`";
                remarks.doubt = Some(Error::new(cause).on_line(number));
            }
        }
        remarks.doubt.take_if(|_| remarks.is_directed.is_some());
        Ok(remarks)
    }
}
