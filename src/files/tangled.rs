//! A board for Tangled, from a graph in any format that is read.

use std::path::Path;

use itertools::Itertools;

use super::{Contents, Parsed, ReadSettings, parse};
use crate::base::error::{Error, Result};
use crate::game::{LabelledGame, Vertex};
use crate::games::Kind;
use crate::games::tangled::Board;

impl Board {
    /// Reads a board from the text of any graph's file, and returns also what was odd about the text.
    ///
    /// `name` names the board and goes into errors, and its extension may tell the format. Of the settings,
    /// the limits, the format and the header count.
    pub fn parse(text: &str, name: &str, settings: &ReadSettings) -> Result<(Self, Vec<Error>)> {
        let path = Path::new(name);
        let mut as_graph = settings.clone();
        as_graph.game = Some(Kind::UndirectedGeography);
        as_graph.starts_anywhere = true;
        as_graph.numbers_are_names = true;
        let is_formula = || {
            let parsed = parse(text, path, settings);
            parsed.is_ok_and(|parsed| matches!(parsed.contents, Contents::Formula(_)))
        };
        let read = match parse(text, path, &as_graph) {
            Ok(Parsed {
                contents: Contents::Game(graph),
                warnings,
            }) => board_of(&graph, name).map(|board| (board, warnings)),
            Err(error) if !is_formula() => Err(error),
            _ => Err(Error::new("this is a formula, and a board is a graph")),
        };
        read.map_err(|error| error.in_file(name))
    }
}

fn board_of(graph: &LabelledGame, name: &str) -> Result<Board> {
    let vertices = graph.game.num_vertices();
    Board::admit(vertices)?;
    let name_of = |vertex: usize| graph.vertex_name(vertex as Vertex);
    // Vertices that are called by numbers keep that order, whichever the file mentions first.
    let number_of = |vertex| name_of(vertex).parse::<i64>().ok();
    let mut order = (0..vertices).collect_vec();
    if order.iter().all(|&vertex| number_of(vertex).is_some()) {
        order.sort_by_key(|&vertex| number_of(vertex));
    }
    let mut places = vec![0; vertices];
    for (place, &vertex) in order.iter().enumerate() {
        places[vertex] = place;
    }
    let labels = order.into_iter().map(name_of).collect();
    let edges = graph.game.edges();
    Board::new(
        name,
        labels,
        edges.map(|edge| edge.map(|end| places[end as usize])),
    )
}
