//! Reads a formula off a geography game by playing it out symbolically.
//!
//! Each stage must be one player's free choice between two lines that meet again. After the last,
//! the value of all remaining play, as a function of those choices, must be the matrix.

pub(crate) mod one_way;
pub(crate) mod term;
use term::{Term, Terms, Value};

use crate::base::budget::{Meter, Stop};
use crate::base::refusal::{Refusal, require};
use crate::formula::{Cnf, Lit, Quantifier, Var};
use crate::game::{Game, Move, Vertex};
use crate::games::geography::proof_data::GeographyStage;

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Free,
    Spent,
    SpentWhen(Lit),
}

/// Where a stage's play stops, and the only two lines that may get there.
struct Exit<'a> {
    vertex: Vertex,
    lines: [(&'a [Move], Lit); 2],
}

struct Frame<Steps> {
    untried: Steps,
    /// Whether the first player wins, given the moves tried so far.
    value: Value,
    /// The move being tried, its status before, and the literal that was assumed to make it.
    trying: Option<(Move, Status, Option<Lit>)>,
}

struct Reader<'a> {
    game: &'a Game,
    statuses: Vec<Status>,
    /// What the line being played out has assumed, by literal.
    is_assumed: Vec<bool>,
    token: Vertex,
    first_to_move: bool,
    terms: Terms,
    meter: &'a mut Meter,
}

impl Reader<'_> {
    fn status(&self, made: Move) -> Status {
        match self.statuses[made as usize] {
            Status::SpentWhen(lit) if self.is_assumed[lit.index()] => Status::Spent,
            Status::SpentWhen(lit) if self.is_assumed[(!lit).index()] => Status::Free,
            status => status,
        }
    }

    fn count_moves(&mut self, moves: usize) -> Result<(), Stop> {
        self.meter.work(100 * moves)
    }

    /// Whether a free move leaves the opponent stuck, so that the other moves need not be followed.
    fn wins_at_once(&mut self, vertex: Vertex, exit: Option<&Exit>) -> Result<bool, Refusal> {
        let mut looked_at = 1;
        let wins = self.game.steps(vertex).any(|(made, to)| {
            let mut replies = self.game.steps(to).inspect(|_| looked_at += 1);
            self.status(made) == Status::Free
                && exit.is_none_or(|exit| exit.vertex != to)
                && replies.all(|(reply, _)| self.status(reply) == Status::Spent)
        });
        self.count_moves(looked_at)?;
        Ok(wins)
    }

    /// When the first player wins, following every line from the token until it ends or reaches the exit.
    fn play_out(&mut self, exit: Option<&Exit>) -> Result<Term, Refusal> {
        let game = self.game;
        let frame = |reader: &mut Self, vertex, is_first| -> Result<_, Refusal> {
            let value = Value::constant(reader.wins_at_once(vertex, exit)? == is_first);
            Ok(Frame {
                untried: game.steps(vertex),
                value,
                trying: None,
            })
        };
        let mut frames = vec![frame(self, self.token, self.first_to_move)?];
        let mut returned = None;
        loop {
            self.count_moves(1)?;
            let is_first = self.first_to_move == (frames.len() % 2 == 1);
            let Some(top) = frames.last_mut() else {
                return Ok(self.terms.close(returned.expect("the root returned")));
            };
            if let (Some(mut value), Some((made, before, assumed))) =
                (returned.take(), top.trying.take())
            {
                self.statuses[made as usize] = before;
                if let Some(lit) = assumed {
                    // Unless the literal holds, the move is not there to be made.
                    self.is_assumed[lit.index()] = false;
                    value = self.terms.join(
                        !is_first,
                        Value::literal(lit.negated_if(!is_first)),
                        value,
                    );
                }
                top.value = self.terms.join(
                    is_first,
                    std::mem::replace(&mut top.value, Value::constant(false)),
                    value,
                );
            }
            let Some((made, to)) = top.untried.next().filter(|_| !top.value.is(is_first)) else {
                returned = frames.pop().map(|frame| frame.value);
                continue;
            };
            let assumed = match self.status(made) {
                Status::Spent => continue,
                Status::Free => None,
                Status::SpentWhen(lit) => {
                    let about_move = |refusal: Refusal| refusal.within(format!("move {made}"));
                    require(exit.is_none(), "it depends on an earlier choice")
                        .map_err(about_move)?;
                    Some(!lit)
                }
            };
            assumed
                .into_iter()
                .for_each(|lit| self.is_assumed[lit.index()] = true);
            top.trying = Some((
                made,
                std::mem::replace(&mut self.statuses[made as usize], Status::Spent),
                assumed,
            ));
            match exit.filter(|exit| exit.vertex == to) {
                Some(exit) => {
                    let line = || {
                        frames
                            .iter()
                            .filter_map(|frame| frame.trying)
                            .map(|(made, ..)| made)
                    };
                    let hinted = exit
                        .lines
                        .iter()
                        .find(|(hinted, _)| line().eq(hinted.iter().copied()));
                    require(hinted.is_some(), "a third line of play reaches its exit")?;
                    self.count_moves(frames.len())?;
                    returned = Some(Value::literal(hinted.unwrap_or(&exit.lines[0]).1));
                }
                None => frames.push(frame(self, to, !is_first)?),
            }
        }
    }

    fn stage(
        &mut self,
        var: Var,
        quantifier: Quantifier,
        stage: &GeographyStage,
    ) -> Result<(), Refusal> {
        let lines = [
            (&stage.when_true[..], var.is(true)),
            (&stage.when_false[..], var.is(false)),
        ];
        let follow = |at, &made: &Move| {
            self.game
                .steps(at)
                .find(|&(step, _)| step == made)
                .map(|(_, to)| to)
        };
        let vertex = stage
            .when_true
            .iter()
            .try_fold(self.token, follow)
            .ok_or("its true line cannot be played")?;
        require(
            stage.when_true.len() % 2 == stage.when_false.len() % 2,
            "its lines leave different players to move",
        )?;
        let found = self.play_out(Some(&Exit { vertex, lines }))?;
        let choice = self.terms.join(
            quantifier.is_exists(),
            Value::literal(var.is(true)),
            Value::literal(var.is(false)),
        );
        require(
            found == self.terms.close(choice),
            "it is not a free choice for the variable's owner",
        )?;
        for (line, lit) in lines {
            for &made in line {
                let status = &mut self.statuses[made as usize];
                *status = if *status == Status::Free {
                    Status::SpentWhen(lit)
                } else {
                    Status::Spent
                };
            }
        }
        self.token = vertex;
        self.first_to_move ^= stage.when_true.len() % 2 == 1;
        Ok(())
    }

    fn matrix(&mut self, cnf: &Cnf) -> Result<(), Refusal> {
        let found = self.play_out(None)?;
        let matrix = cnf
            .clauses()
            .iter()
            .fold(Value::constant(true), |matrix, clause| {
                let clause = self.terms.clause(clause);
                self.terms.join(false, matrix, clause)
            });
        require(
            found == self.terms.close(matrix),
            "the play after the last variable does not test the formula's clauses",
        )
    }
}

pub(crate) fn check(
    cnf: &Cnf,
    game: &Game,
    start: Vertex,
    stages: &[GeographyStage],
    meter: &mut Meter,
) -> Result<(), Refusal> {
    let mut reader = Reader {
        game,
        statuses: vec![Status::Free; game.move_limit()],
        is_assumed: vec![false; 2 * cnf.num_variables()],
        token: start,
        first_to_move: true,
        terms: Terms::default(),
        meter,
    };
    if !game.moves_are_edges() {
        reader.statuses[start as usize] = Status::Spent;
    }
    for (index, ((var, quantifier), stage)) in cnf.variables().zip(stages).enumerate() {
        reader
            .stage(var, quantifier, stage)
            .map_err(|refusal| refusal.at(index))?;
    }
    let (variables, stages) = (cnf.num_variables(), stages.len());
    let at_end = |refusal: Refusal| refusal.at(stages.min(variables));
    require(
        variables == stages,
        "the proof does not have one step for each variable of the formula",
    )
    .map_err(at_end)?;
    reader.matrix(cnf).map_err(at_end)
}
