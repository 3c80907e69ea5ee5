//! Tells a text's format from its content, and reads it.

use std::path::Path;

use super::{Contents, Parsed, ReadSettings, pred};
use crate::base::error::{Error, Result, Setting};
use crate::base::input::json::Object;
use crate::base::input::reader::{Reader, lines};
use crate::base::input::rows::is_comment;
use crate::base::input::source::{inner_extension, read_file};
use crate::formula::Formula;
use crate::formula::files::{qcir, qdimacs, readable};
use crate::game::files::{
    dimacs_graph, dot, edge_list, foreign, graph6, graphml, json, matrix_market, pg, sgf,
};
use crate::game::{Game, LabelledGame};
use crate::games::DEFINITIONS;
use crate::games::geography::words;
use crate::games::{hex, maker_breaker};

/// A format that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Syntax {
    /// Formula: QDIMACS or plain DIMACS
    Qdimacs,
    /// Formula: QCIR-G14, prenex or not
    Qcir,
    /// Formula: the readable syntax
    Formula,
    /// Game in our JSON, or Hex or a formula in problem-reductions JSON
    Json,
    /// Hex or Maker–Breaker in the .pg format
    Pg,
    /// Graph or game: Graphviz DOT
    Dot,
    /// Graph or game: GraphML
    Graphml,
    /// Graph: DIMACS `p edge`
    DimacsGraph,
    /// Graph: graph6, sparse6 or digraph6
    Graph6,
    /// Graph: a sparse matrix in the Matrix Market format
    MatrixMarket,
    /// Graph: one edge to a row
    Edges,
    /// Geography graph: a list of words
    Words,
    /// Go or Hex on a board: a record in SGF
    Sgf,
}

fn by_content(text: &str) -> Option<Syntax> {
    match text.trim_start() {
        text if graph6::recognises(text) => Some(Syntax::Graph6),
        text if sgf::recognises(text) => Some(Syntax::Sgf),
        text if text.starts_with('{') => Some(Syntax::Json),
        text if ["<?xml", "<graphml", "<!", "<gexf"]
            .iter()
            .any(|mark| text.starts_with(mark)) =>
        {
            Some(Syntax::Graphml)
        }
        text if matrix_market::recognises(text) => Some(Syntax::MatrixMarket),
        text if qdimacs::has_header(text) => Some(Syntax::Qdimacs),
        text if dimacs_graph::recognises(text) => Some(Syntax::DimacsGraph),
        text if dot::recognises(text) => Some(Syntax::Dot),
        text if pg::recognises(text) => Some(Syntax::Pg),
        text if qcir::recognises(text) => Some(Syntax::Qcir),
        _ => None,
    }
}

/// For a file with no mark of its own, or too damaged to show it.
fn by_extension(path: &Path) -> Option<Syntax> {
    Some(match inner_extension(path).as_str() {
        "qdimacs" | "dimacs" | "cnf" => Syntax::Qdimacs,
        "qcir" => Syntax::Qcir,
        "qbf" => Syntax::Formula,
        "json" => Syntax::Json,
        "pg" => Syntax::Pg,
        "dot" | "gv" => Syntax::Dot,
        "graphml" => Syntax::Graphml,
        "col" | "clq" => Syntax::DimacsGraph,
        "g6" | "s6" | "d6" => Syntax::Graph6,
        "mtx" => Syntax::MatrixMarket,
        "edges" | "edgelist" | "el" => Syntax::Edges,
        "words" => Syntax::Words,
        "sgf" => Syntax::Sgf,
        _ => return None,
    })
}

/// Plain text that is meant as a graph.
fn plain_graph(text: &str) -> Result<Syntax> {
    // Any list of one-letter words would be valid graph6 too.
    if graph6::is_valid(text) && lines(text).all(|line| line.len() > 1 || line == "@") {
        return Ok(Syntax::Graph6);
    }
    let is_one_line = lines(text)
        .filter(|line| !is_comment(line))
        .nth(1)
        .is_none();
    match edge_list::shape(text) {
        (0..=1, _) => Ok(Syntax::Words),
        (3.., _) if is_one_line && !text.contains(|c: char| c.is_ascii_digit() || c == '>') => {
            Ok(Syntax::Words)
        }
        (_, true) => Ok(Syntax::Edges),
        (_, false) => {
            let cause = "some rows have one word and some have more, so this may be a list of words or of edges";
            Err(Error::bad_settings(cause).advise(
                "say which with {} words or {} edges",
                [Setting::InputFormat; 2],
            ))
        }
    }
}

/// Whether a file in a folder counts as a formula.
pub(crate) fn holds_formula(path: &Path, reading: &ReadSettings) -> bool {
    let is_formula = |syntax| {
        matches!(
            syntax,
            Some(Syntax::Qdimacs | Syntax::Qcir | Syntax::Formula)
        )
    };
    let is_prose = matches!(inner_extension(path).as_str(), "md" | "rs" | "html");
    let has_formula = |text: String| {
        is_formula(by_content(&text)) || (text.starts_with('{') && text.contains(pred::QBF))
    };
    is_formula(by_extension(path))
        || (!is_prose && read_file(path, &reading.limits).is_ok_and(has_formula))
}

fn contents(reader: &mut Reader, syntax: Syntax, reading: &ReadSettings) -> Result<Contents> {
    if reading.header == Some(true) && syntax != Syntax::Edges {
        return Err(
            Error::bad_settings("only an edge list has a heading, and this is not one")
                .advise("leave out {}", [Setting::Header]),
        );
    }
    if reading.after_move.is_some() && syntax != Syntax::Sgf {
        return Err(
            Error::bad_settings("only an SGF record has moves, and this is not one")
                .advise("leave out {}", [Setting::AfterMove]),
        );
    }
    let circuit =
        |circuit| Formula::from_circuit(circuit, reading.limits.vertices).map(Contents::Formula);
    let raw = match syntax {
        Syntax::Qdimacs => return qdimacs::read(reader).map(Contents::Formula),
        Syntax::Qcir => return circuit(qcir::read(reader)?),
        Syntax::Formula => return circuit(readable::read(reader)?),
        Syntax::Json => {
            let object = Object::parse(reader.text)?;
            let is_pred = object.has("type") && object.has("data");
            return if is_pred {
                pred::read(reader, &object, &reading.details())
            } else {
                json::read(reader, &object, &reading.details(), DEFINITIONS).map(Contents::Game)
            };
        }
        Syntax::Sgf => {
            let game = sgf::read(reader, &reading.details(), DEFINITIONS)?;
            return Ok(Contents::Game(LabelledGame::bare(game)));
        }
        Syntax::Pg if maker_breaker::pg::has_only_sets(reader.text) => {
            maker_breaker::pg::read(reader)
        }
        Syntax::Pg => hex::files::pg::read(reader),
        Syntax::Dot => dot::read(reader, DEFINITIONS),
        Syntax::Graphml => graphml::read(reader, DEFINITIONS),
        Syntax::DimacsGraph => dimacs_graph::read(reader),
        Syntax::Graph6 => graph6::read(reader),
        Syntax::MatrixMarket => matrix_market::read(reader),
        Syntax::Edges => edge_list::read(reader, &reading.details()),
        Syntax::Words => words::read(reader),
    };
    let mut raw = raw?;
    raw.games = DEFINITIONS;
    raw.finish(&reading.details(), reader).map(Contents::Game)
}

fn read(reader: &mut Reader, name: &Path, reading: &ReadSettings) -> Result<Contents> {
    let text = reader.text;
    if text.trim().is_empty() {
        return Err(Error::new("the input is empty").on_line(1));
    }
    let is_graph = reading.details().describes_a_game()
        || matches!(inner_extension(name).as_str(), "csv" | "tsv");
    let marked = reading.syntax.or_else(|| by_content(text));
    if marked.is_none() && matches!(by_extension(name), None | Some(Syntax::Edges)) {
        foreign::refuse(text, &inner_extension(name), is_graph)?;
    }
    let contents = match marked.or_else(|| by_extension(name)) {
        Some(syntax) => contents(reader, syntax, reading),
        None if is_graph => contents(reader, plain_graph(text)?, reading),
        None if qdimacs::lacks_only_header(text) => contents(reader, Syntax::Qdimacs, reading),
        None => {
            contents(reader, Syntax::Formula, reading).map_err(|error| match lines(text).nth(2) {
                Some(_) if !text.contains(['(', ':', '∀', '∃']) => error.aside(
                    "if this is a graph or a list of words, give {} or {}",
                    [Setting::Game, Setting::Start],
                ),
                _ => error,
            })
        }
    }?;
    let has_prey = |game: &Game| game.board().is_some_and(|board| board.mark.is_some());
    if reading.prey.is_some() && !matches!(&contents, Contents::Game(it) if has_prey(&it.game)) {
        return Err(
            Error::bad_settings("only a ladder has a prey, and this is not one")
                .advise("leave out {}", [Setting::Prey]),
        );
    }
    match contents {
        Contents::Formula(_) if reading.details().describes_a_game() => Err(Error::about(
            "this is a formula, so {}, {}, {} and {} do not apply",
            [
                Setting::Game,
                Setting::Source,
                Setting::Target,
                Setting::Start,
            ],
        )),
        contents => Ok(contents),
    }
}

/// `name` goes into errors and warnings.
pub(crate) fn parse(text: &str, name: &Path, reading: &ReadSettings) -> Result<Parsed> {
    let named = |error: Error| {
        if name.as_os_str().is_empty() {
            error
        } else {
            error.in_file(name.display())
        }
    };
    let mut reader = Reader {
        text,
        limits: reading.limits,
        warnings: Vec::new(),
    };
    let contents = read(&mut reader, name, reading).map_err(named)?;
    Ok(Parsed {
        contents,
        warnings: reader.warnings.into_iter().map(named).collect(),
    })
}
