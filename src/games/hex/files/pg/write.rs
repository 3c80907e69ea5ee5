//! Writes a position so that Q-sage reads it: in the grid form, with one stone to a line.

use std::io::{self, Write};

use itertools::Itertools;

use super::SIDES;
use crate::game::files::pg::{cell_names, write_turns};
use crate::game::{Game, LabelledGame, Vertex};
use crate::games::hex::Connection;

fn neighbours(game: &Game, vertex: Vertex) -> impl Iterator<Item = Vertex> {
    game.exits(vertex)
        .map(|(_, other)| other)
        .filter(move |&other| other != vertex)
        .sorted_unstable()
        .dedup()
}

/// Whether the terminals' neighbours can be the borders. Q-sage fails on an empty border.
fn has_borders(game: &Game, [source, target]: [Vertex; 2]) -> bool {
    [source, target]
        .iter()
        .all(|&terminal| neighbours(game, terminal).next().is_some())
        && neighbours(game, source).all(|neighbour| neighbour != target)
}

/// Whether the terminals can be left out, and still come back with their numbers and labels.
fn is_board(LabelledGame { game, labels, .. }: &LabelledGame, terminals: [Vertex; 2]) -> bool {
    let cells = game.num_vertices() as Vertex - 2;
    terminals == [cells, cells + 1]
        && has_borders(game, terminals)
        && labels
            .as_ref()
            .is_none_or(|labels| terminals.map(|terminal| labels.of(terminal)) == SIDES)
}

/// Unless the game is a board, the terminals stay among the cells: cut off, or as black stones if they must be the
/// borders themselves. The graph form then follows, which Q-sage passes over, and which gives us the very same graph.
pub(crate) fn write(labelled: &LabelledGame, out: &mut dyn Write) -> io::Result<()> {
    let hex = &Connection::of(&labelled.game);
    let (game, names, terminals) = (
        &labelled.game,
        cell_names(labelled),
        [hex.source, hex.target],
    );
    let (is_board, has_borders) = (is_board(labelled, terminals), has_borders(game, terminals));
    let is_cut_off = |vertex: &Vertex| has_borders && terminals.contains(vertex);
    let cells = 0..names.len() as Vertex - if is_board { 2 } else { 0 };
    let list = |vertices: &mut dyn Iterator<Item = Vertex>| {
        vertices.map(|vertex| &names[vertex as usize]).join(" ")
    };

    let black = hex
        .blue
        .iter()
        .chain(terminals.iter().filter(|_| !has_borders))
        .collect_vec();
    for (section, stones) in [
        ("#blackinitials", black),
        ("#whiteinitials", hex.red.iter().collect()),
    ] {
        writeln!(out, "{section}")?;
        for &stone in stones {
            writeln!(out, "{}", names[stone as usize])?;
        }
    }
    // The terminals are no moves.
    let free_cells = names.len() - 2 - hex.blue.len() - hex.red.len();
    write_turns(free_cells, hex.to_move, out)?;
    writeln!(out, "#positions\n{}", list(&mut cells.clone()))?;
    writeln!(out, "#blackwins\n#neighbours")?;
    for cell in cells.clone() {
        let mut around = neighbours(game, cell)
            .filter(|other| !is_cut_off(&cell) && !is_cut_off(other))
            .peekable();
        // Q-sage's encoders fail on a cell without neighbours, and a loop changes nothing in Hex.
        let lone = around.peek().is_none().then_some(cell);
        let mut row = [cell].into_iter().chain(lone).chain(around);
        writeln!(out, "{}", list(&mut row))?;
    }
    let [source, target] = terminals.map(|terminal| match has_borders {
        true => list(&mut neighbours(game, terminal)),
        false => names[terminal as usize].clone(),
    });
    writeln!(out, "#startboarder\n{source}\n#endboarder\n{target}")?;
    if !is_board {
        let [source, target] = terminals.map(|terminal| &names[terminal as usize]);
        writeln!(out, "#source\n{source}\n#target\n{target}\n#edges")?;
        for ends in game.edges() {
            writeln!(out, "{}", list(&mut ends.into_iter()))?;
        }
    }
    Ok(())
}
