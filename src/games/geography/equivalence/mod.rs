//! Checks that a game of geography plays a formula.
//!
//! The idea: play the game out symbolically, one stage for each variable. A stage must be a free choice,
//! by the variable's owner, between two lines of play that meet again. After the last stage, the winner
//! of all remaining play, as a function of those choices, must be the matrix.
//!
//! The invariant: whichever lines were chosen so far, the token is on `token`, the same player is to
//! move, and `statuses` says exactly which moves are spent.
//!
//! The source: the argument is our own, and `docs/proofs.md` gives it.

pub(crate) mod one_way;

use crate::base::budget::{Meter, Stop};
use crate::base::refusal::{Refusal, require};
use crate::formula::{Cnf, Lit, Quantifier, Var};
use crate::game::proof::term::{Term, Terms, Value};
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

impl Exit<'_> {
    /// The literal of the line that the frames have played to get here.
    fn literal_of<Steps>(&self, frames: &[Frame<Steps>]) -> Result<Lit, Refusal> {
        let is_played = |line: &[Move]| {
            let attempts = frames.iter().filter_map(|frame| frame.trying);
            attempts
                .map(|attempt| attempt.made)
                .eq(line.iter().copied())
        };
        let played = self.lines.iter().find(|(line, _)| is_played(line));
        require(played.is_some(), "a third line of play reaches its exit")?;
        let (_, lit) = played.unwrap_or(&self.lines[0]);
        Ok(*lit)
    }
}

/// A move that is being tried, with what it takes to undo it.
#[derive(Clone, Copy)]
struct Attempt {
    made: Move,
    status_before: Status,
    /// The literal that must be true for the move to be free, if there is one.
    assumed: Option<Lit>,
}

/// One position on the line that is being played out.
struct Frame<Steps> {
    untried: Steps,
    /// Whether the first player wins, given the moves tried so far.
    value: Value,
    trying: Option<Attempt>,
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

    /// Makes a move, unless it is spent. Only after the last stage may it depend on a choice.
    fn try_move(&mut self, made: Move, exit: Option<&Exit>) -> Result<Option<Attempt>, Refusal> {
        let assumed = match self.status(made) {
            Status::Spent => return Ok(None),
            Status::Free => None,
            Status::SpentWhen(lit) => {
                let about_move = |refusal: Refusal| refusal.within(format!("move {made}"));
                require(exit.is_none(), "it depends on an earlier choice").map_err(about_move)?;
                Some(!lit)
            }
        };
        if let Some(lit) = assumed {
            self.is_assumed[lit.index()] = true;
        }
        let status_before = std::mem::replace(&mut self.statuses[made as usize], Status::Spent);
        Ok(Some(Attempt {
            made,
            status_before,
            assumed,
        }))
    }

    /// Takes a move back. From the value of the play after it, returns the value of choosing it.
    fn undo(&mut self, attempt: Attempt, value_after: Value, is_first: bool) -> Value {
        self.statuses[attempt.made as usize] = attempt.status_before;
        let Some(lit) = attempt.assumed else {
            return value_after;
        };
        self.is_assumed[lit.index()] = false;
        // Unless the literal holds, the move is not there to be made.
        let condition = Value::literal(lit.negated_if(!is_first));
        self.terms.join(!is_first, condition, value_after)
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
            if let (Some(value_after), Some(attempt)) = (returned.take(), top.trying.take()) {
                let of_move = self.undo(attempt, value_after, is_first);
                let of_earlier_moves = std::mem::replace(&mut top.value, Value::constant(false));
                top.value = self.terms.join(is_first, of_earlier_moves, of_move);
            }
            let mover_has_won = top.value.is(is_first);
            let Some((made, to)) = top.untried.next().filter(|_| !mover_has_won) else {
                returned = frames.pop().map(|frame| frame.value);
                continue;
            };
            let Some(attempt) = self.try_move(made, exit)? else {
                continue;
            };
            top.trying = Some(attempt);
            match exit {
                Some(exit) if exit.vertex == to => {
                    let lit = exit.literal_of(&frames)?;
                    self.count_moves(frames.len())?;
                    returned = Some(Value::literal(lit));
                }
                _ => frames.push(frame(self, to, !is_first)?),
            }
        }
    }

    /// Where the token ends up after these moves, if each leads on from the one before.
    fn end_of(&self, line: &[Move]) -> Option<Vertex> {
        let mut at = self.token;
        for &made in line {
            let (_, to) = self.game.steps(at).find(|&(step, _)| step == made)?;
            at = to;
        }
        Some(at)
    }

    fn check_stage(
        &mut self,
        var: Var,
        quantifier: Quantifier,
        stage: &GeographyStage,
    ) -> Result<(), Refusal> {
        let lines = [
            (&stage.when_true[..], var.is(true)),
            (&stage.when_false[..], var.is(false)),
        ];
        let vertex = self
            .end_of(&stage.when_true)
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

    fn check_matrix(&mut self, cnf: &Cnf) -> Result<(), Refusal> {
        let found = self.play_out(None)?;
        require(
            found == self.terms.matrix(cnf),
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
            .check_stage(var, quantifier, stage)
            .map_err(|refusal| refusal.at(index))?;
    }
    let (variables, stages) = (cnf.num_variables(), stages.len());
    let at_end = |refusal: Refusal| refusal.at(stages.min(variables));
    require(
        variables == stages,
        "the proof does not have one step for each variable of the formula",
    )
    .map_err(at_end)?;
    reader.check_matrix(cnf).map_err(at_end)
}
