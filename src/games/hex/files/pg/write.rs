//! Writes a position so that Q-sage reads it: in the grid form, with one stone to a line.

use std::io::{self, Write};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{NO_CELL, SIDES};
use crate::base::input::reader::is_garbled;
use crate::game::{Game, LabelledGame, Player, Vertex};
use crate::games::hex::Connection;

/// A label serves as its cell's name if it is one word that no earlier cell has.
fn names(labelled: &LabelledGame) -> Vec<String> {
    let is_word = |name: &String| {
        let is_special = |c: char| c.is_whitespace() || c.is_control() || "#%".contains(c);
        !name.is_empty() && name != NO_CELL && !name.contains(is_special) && !is_garbled(name)
    };
    let mut taken = FxHashSet::default();
    let label = |vertex| {
        labelled
            .labels
            .as_ref()
            .map(|labels| labels.of(vertex))
            .filter(is_word)
    };
    let vertices = 0..labelled.game.num_vertices() as Vertex;
    let labels = vertices
        .map(|vertex| label(vertex).filter(|name| taken.insert(name.clone())))
        .collect_vec();
    let made_up = |vertex| {
        let mut name = format!("v{vertex}");
        while taken.contains(&name) {
            name.push('x');
        }
        name
    };
    labels
        .into_iter()
        .enumerate()
        .map(|(vertex, label)| label.unwrap_or_else(|| made_up(vertex)))
        .collect()
}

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
    let (game, names, terminals) = (&labelled.game, names(labelled), [hex.source, hex.target]);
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
    // The terminals are no moves, but one turn at least must say who is to move.
    let turns = (names.len() - 2 - hex.blue.len() - hex.red.len()).max(1);
    let times = |first: usize, step| {
        (first..=turns)
            .step_by(step)
            .map(|time| format!("t{time}"))
            .join(" ")
    };
    let first_black = 1 + usize::from(hex.to_move == Player::RED);
    writeln!(out, "#times\n{}", times(1, 1))?;
    writeln!(out, "#blackturns\n{}", times(first_black, 2))?;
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
