//! Names the vertex or the line of play that breaks a lemma. It only explains, and no verdict depends on it.

use itertools::Itertools;

use super::assembly::{Assembly, GadgetCopy};
use crate::base::budget::{Meter, Stop};
use crate::finder;
use crate::formula::{Cnf, Var};
use crate::game::search::{BestLine, MoveChooser};
use crate::game::{Move, Player, Position, Vertex};
use crate::games::hex::equivalence::MOST_CELLS;
use crate::games::hex::proof_data::HexStage;
use crate::reductions::Instance;

pub(super) struct Explainer<'a> {
    pub cnf: &'a Cnf,
    pub assembly: &'a Assembly,
    pub meter: &'a mut Meter,
}

impl Explainer<'_> {
    fn names(&self, vertices: impl IntoIterator<Item = Vertex>) -> String {
        let name = |vertex| self.assembly.label(self.cnf, vertex);
        vertices.into_iter().map(name).join(", ")
    }

    fn player(&self, player: Player) -> String {
        self.assembly.game.about().player_in_prose(player)
    }

    /// The last of `stages` is the one that was refused.
    pub fn in_hex(&mut self, stages: &[HexStage]) -> Result<Option<String>, Stop> {
        let Some(last) = stages.last() else {
            return Ok(None);
        };
        let is_small = last.own.len() + last.ahead.len() <= MOST_CELLS;
        let breach = is_small.then(|| finder::hex::breach(&self.assembly.game, stages, self.meter));
        Ok(Some(match breach.transpose()?.flatten() {
            Some(breach) if !breach.line.is_empty() => {
                let turn = |&(player, cell): &(Player, Move)| {
                    format!("{} {}", self.player(player), self.names([cell]))
                };
                let line = breach.line.iter().map(turn).join(", ");
                format!("{} gains in the line {line}", self.player(breach.gainer))
            }
            _ => {
                let lines = last
                    .blue
                    .iter()
                    .map(|blue| self.names(blue.iter().copied()))
                    .join(" or ");
                let blue = if lines.is_empty() { "none" } else { &lines };
                format!(
                    "of the vertices {}, the blue ones are to be {blue}",
                    self.names(last.own.iter().copied())
                )
            }
        }))
    }

    /// The winner, and the vertices of best play from here on.
    pub fn best_play(&mut self, mut position: Position) -> Result<(Player, Vec<Vertex>), Stop> {
        let known = position.history().len();
        let winner = BestLine::new(position.game()).finish(&mut position, self.meter)?;
        Ok((winner, position.visited().skip(known).collect()))
    }

    /// A line that goes on from the position and reaches the exit, or else a vertex that earlier play may have used.
    fn stray(
        &mut self,
        position: &mut Position,
        own: std::ops::Range<Vertex>,
    ) -> Result<bool, Stop> {
        self.meter.work(100)?;
        if !own.contains(&position.token()) {
            return Ok(true);
        }
        for made in position.moves() {
            position.play(made);
            if self.stray(position, own.clone())? {
                return Ok(true);
            }
            position.undo();
        }
        Ok(false)
    }

    /// How a player gains by leaving both lines of a variable's gadget, if one does.
    fn deviation(
        &mut self,
        before: &[Move],
        lines: &[Vec<Move>; 2],
        own: std::ops::Range<Vertex>,
    ) -> Result<Option<String>, Stop> {
        let game = &self.assembly.game;
        for (line, length) in lines
            .iter()
            .flat_map(|line| (0..line.len()).map(move |length| (line, length)))
        {
            let Ok(position) = Position::after(game, &[before, &line[..length]].concat()) else {
                continue;
            };
            let is_intended = |made: &Move| {
                lines
                    .iter()
                    .any(|other| other.starts_with(&[&line[..length], &[*made]].concat()))
            };
            for made in position
                .moves()
                .into_iter()
                .filter(|made| !is_intended(made))
            {
                let mut after = position.clone();
                after.play(made);
                if self.stray(&mut after, own.clone())? {
                    let walk = self.names(after.visited().skip(before.len()));
                    return Ok(Some(format!(
                        "play can leave the gadget by the line {walk}"
                    )));
                }
                let (winner, rest) = self.best_play(after)?;
                if winner == position.to_move() {
                    let walk = self.names(position.visited().skip(before.len()).chain(rest));
                    return Ok(Some(format!(
                        "{} leaves both lines and wins by {walk}",
                        self.player(winner)
                    )));
                }
            }
        }
        Ok(None)
    }

    fn in_variable(
        &mut self,
        var: usize,
        stretch: (&[GadgetCopy], &GadgetCopy),
    ) -> Result<Option<String>, Stop> {
        let assembly = self.assembly;
        let [Some(when_true), Some(when_false)] =
            [true, false].map(|value| assembly.walk(stretch, value))
        else {
            let entry = self.names([stretch.0[0].first]);
            return Ok(Some(format!(
                "the lines from {entry} do not reach the next gadget"
            )));
        };
        let Some((_, before)) = assembly.after_choosing(&vec![true; var]) else {
            return Ok(None);
        };
        let lines = [when_true, when_false];
        if let Some(deviation) =
            self.deviation(&before, &lines, stretch.0[0].first..stretch.1.first)?
        {
            return Ok(Some(deviation));
        }
        let shared = lines[0]
            .iter()
            .zip(&lines[1])
            .take_while(|(a, b)| a == b)
            .count();
        let fork = Position::after(&assembly.game, &[&before, &lines[0][..shared]].concat());
        Ok(fork.ok().map(|fork| {
            let [when_true, when_false] = lines.each_ref().map(|line| line.len() - shared);
            format!(
                "the lines of {} part at {}, where {} moves, and go on for {when_true} and {when_false} moves",
                self.cnf.show_bound(Var::new(var)),
                self.names([fork.token()]),
                self.player(fork.to_move())
            )
        }))
    }

    /// Values under which the play after the last variable has the wrong winner, and that play.
    fn in_matrix(&mut self) -> Result<Option<String>, Stop> {
        let variables = self.cnf.num_variables();
        for bits in 0..1usize << variables {
            let values: Vec<bool> = (0..variables).map(|var| bits >> var & 1 == 0).collect();
            let Some((game, moves)) = self.assembly.after_choosing(&values) else {
                continue;
            };
            let position = Position::after(&game, &moves).expect("the lines can be played");
            let (winner, line) = self.best_play(position)?;
            if winner.is_first() != self.cnf.first_false_clause(&values).is_none() {
                let value = |(var, &value): (usize, &bool)| {
                    format!("with {}, ", self.cnf.show_value(Var::new(var).is(value)))
                };
                let given: String = values.iter().enumerate().map(value).collect();
                return Ok(Some(format!(
                    "{given}{} wrongly wins by the line {}",
                    self.player(winner),
                    self.names(line)
                )));
            }
        }
        Ok(None)
    }

    /// `step` is the one that was refused: a variable's, or the one after those.
    pub fn in_geography(&mut self, step: usize) -> Result<Option<String>, Stop> {
        match self.assembly.stretches().nth(step) {
            Some(stretch) => self.in_variable(step, stretch),
            None => self.in_matrix(),
        }
    }
}
