//! Moves as people write them: by name, as a picture labels them, or by number.

use std::collections::HashMap;

use itertools::Itertools;

use super::Subject;
use crate::base::error::{Error, Result, Setting};
use crate::game::picture::Diagram;
use crate::game::{Move, Position};

/// What counts first where a vertex is called by a number, as in a graph that counts from 1.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Precedence {
    Names,
    Numbers,
}

/// A keyboard has no `¬`, and nobody remembers where a label has spaces.
fn as_typed(name: &str) -> String {
    let plain = name.replace("->", "→").replace("--", "–");
    plain.replace(['!', '~'], "¬").split_whitespace().collect()
}

/// What the picture calls a move. Several gadgets may use the same label.
fn label(diagram: &Diagram, made: Move) -> Option<String> {
    let game = &diagram.labelled.game;
    let of = |vertex: Move| Some(&diagram.layout.nodes.get(vertex as usize)?.label);
    if !game.moves_are_edges() {
        return of(made).cloned();
    }
    let [from, to] = game.edge(made).map(of);
    let link = if game.is_directed() { '→' } else { '–' };
    Some(format!("{}{link}{}", from?, to?))
}

/// Each way to name a move, from the surest to the loosest.
struct Names<'a> {
    diagram: &'a Diagram,
    tables: [HashMap<String, Vec<Move>>; 2],
}

impl<'a> Names<'a> {
    fn of(diagram: &'a Diagram) -> Self {
        let all = 0..diagram.labelled.game.move_limit() as Move;
        let exact = all
            .clone()
            .map(|made| (diagram.labelled.move_name(made), made));
        let labels = all.filter_map(|made| Some((label(diagram, made)?, made)));
        let loose = exact.clone().chain(labels);
        let loose = loose.map(|(name, made)| (as_typed(&name), made)).unique();
        let tables = [exact.into_group_map(), loose.into_group_map()];
        Self { diagram, tables }
    }

    fn point(&self, name: &str) -> Option<Move> {
        let game = &self.diagram.labelled.game;
        let (rules, board) = game.definition().board_game().zip(game.board())?;
        rules.move_at(game, rules.point_named(board.size(), name)?)
    }

    /// The moves that the name could mean.
    fn meanings(&self, name: &str, precedence: Precedence) -> Vec<Move> {
        let number = name.parse().ok();
        let exact = || self.tables[0].get(name)?.first().copied();
        let sure = match precedence {
            Precedence::Names => exact().or(number),
            Precedence::Numbers => number.or_else(exact),
        };
        match sure.or_else(|| self.point(name)) {
            Some(made) => vec![made],
            None => (self.tables[1].get(&as_typed(name)).cloned()).unwrap_or_default(),
        }
    }
}

pub(super) fn position_after<'a>(
    diagram: &'a Diagram,
    moves: &[String],
    precedence: Precedence,
) -> Result<Position<'a>> {
    let labelled = &diagram.labelled;
    let mut position = Position::new(&labelled.game);
    if moves.is_empty() {
        return Ok(position);
    }
    labelled.game.definition().admit_play(&labelled.game)?;
    let names = Names::of(diagram);
    for (number, name) in (1..).zip(moves) {
        let mut meant = names.meanings(name.trim(), precedence);
        meant.retain(|&made| position.is_legal(made));
        let full_names = meant.iter().map(|&made| labelled.move_name(made));
        let fault = match full_names.unique().take(4).collect_vec()[..] {
            [] => format!("`{name}` is not legal as move number {number}"),
            [_] => {
                position.play(meant[0]);
                continue;
            }
            ref several => format!("`{name}` could be `{}`", several.join("` or `")),
        };
        return Err(Error::about("{}: ", [Setting::After]).followed_by(fault));
    }
    Ok(position)
}

impl Subject {
    /// The numbers of some moves from the start, each given by its number, its name, or its label in a picture.
    ///
    /// Fails if one that is given by name is not legal.
    pub fn moves_named(&self, names: &[String]) -> Result<Vec<u32>> {
        // Numbers need no picture, and so serve a game of any size.
        if let Ok(numbers) = names.iter().map(|name| name.trim().parse()).collect() {
            return Ok(numbers);
        }
        self.admit(Diagram::MOST, "name its moves")?;
        let diagram = self.diagram();
        let position = position_after(&diagram, names, Precedence::Numbers)?;
        Ok(position.history().collect())
    }
}
