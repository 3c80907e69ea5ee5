//! Cuts a game of geography into choices, and reads the clauses off the play that remains.
//!
//! A choice ends at a vertex that two lines of play reach. Such vertices are tried nearest first, and
//! the first is taken at which one player decides freely between just those two lines.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Reading, matched, named_moves};
use crate::base::budget::{Meter, Stop};
use crate::base::error::counted;
use crate::base::refusal::Refusal;
use crate::formula::{Cnf, Lit, Quantifier, Var};
use crate::game::proof::Hints;
use crate::game::{Game, LabelledGame, Move, Vertex};
use crate::games::geography::proof_data::{GeographyHints, GeographyStage};

/// The search for one choice gives up after looking at this many moves.
const MOST_MOVES_FOR_A_CHOICE: usize = 1 << 20;
const SHORT_TRIAL: usize = 1 << 8;
/// Among the clauses, two lines may meet by chance. So this many of the last choices may be taken back.
const MOST_TAKEN_BACK: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Free,
    Spent,
    SpentWhen(Lit),
}

/// When the first player wins: a list of clauses, or `None` for a condition of any other form.
type Condition = Option<Vec<Vec<Lit>>>;

fn constant(truth: bool) -> Condition {
    Some(if truth { Vec::new() } else { vec![Vec::new()] })
}

fn is_constant(condition: &Condition, truth: bool) -> bool {
    match condition.as_deref() {
        Some([]) => truth,
        Some([clause]) => !truth && clause.is_empty(),
        _ => false,
    }
}

fn appended<T>(a: Vec<T>, b: Vec<T>) -> Vec<T> {
    let [mut longer, shorter] = if a.len() < b.len() { [b, a] } else { [a, b] };
    longer.extend(shorter);
    longer
}

fn only_clause(mut clauses: Vec<Vec<Lit>>) -> Option<Vec<Lit>> {
    if clauses.len() > 1 {
        clauses.iter_mut().for_each(|clause| clause.sort_unstable());
        clauses.dedup();
    }
    clauses.pop().filter(|_| clauses.is_empty())
}

fn join(is_or: bool, a: Condition, b: Condition) -> Condition {
    if is_constant(&a, is_or) || is_constant(&b, !is_or) {
        a
    } else if is_constant(&b, is_or) || is_constant(&a, !is_or) {
        b
    } else if is_or {
        Some(vec![appended(only_clause(a?)?, only_clause(b?)?)])
    } else {
        Some(appended(a?, b?))
    }
}

/// A position on the line that is being played out.
struct Frame<Steps> {
    untried: Steps,
    condition: Condition,
}

/// Where a choice might end, and the lines that have reached that vertex.
struct Trial {
    exit: Vertex,
    lines: Vec<Vec<Move>>,
    /// The count of moves looked at, past which it is given up.
    limit: usize,
}

/// The state of play after some choices, whichever way they went.
struct Walk<'a> {
    game: &'a Game,
    statuses: Vec<Status>,
    token: Vertex,
    first_to_move: bool,
    /// The literals that the line being played out needs, so that its moves are free.
    assumed: FxHashSet<Lit>,
    looked_at: usize,
    meter: &'a mut Meter,
}

impl<'a> Walk<'a> {
    fn after(
        game: &'a Game,
        stages: &[(Quantifier, GeographyStage)],
        meter: &'a mut Meter,
    ) -> Self {
        let mut walk = Self {
            game,
            statuses: vec![Status::Free; game.move_limit()],
            token: game.setup().marks[0],
            first_to_move: true,
            assumed: FxHashSet::default(),
            looked_at: 0,
            meter,
        };
        if !game.moves_are_edges() {
            walk.statuses[walk.token as usize] = Status::Spent;
        }
        for (index, (_, stage)) in stages.iter().enumerate() {
            walk.pass(Var::new(index), stage);
        }
        walk
    }

    fn pass(&mut self, var: Var, stage: &GeographyStage) {
        for (line, value) in [(&stage.when_true, true), (&stage.when_false, false)] {
            for &made in line {
                let status = &mut self.statuses[made as usize];
                *status = match status {
                    Status::Free => Status::SpentWhen(var.is(value)),
                    _ => Status::Spent,
                };
                self.token = if self.game.moves_are_edges() {
                    self.game.edge(made)[1]
                } else {
                    made
                };
            }
        }
        self.first_to_move ^= stage.when_true.len() % 2 == 1;
    }

    fn status(&self, made: Move) -> Status {
        match self.statuses[made as usize] {
            Status::SpentWhen(lit) if self.assumed.contains(&lit) => Status::Spent,
            Status::SpentWhen(lit) if self.assumed.contains(&!lit) => Status::Free,
            status => status,
        }
    }

    fn frame(
        &mut self,
        at: Vertex,
        is_first: bool,
        exit: Option<Vertex>,
    ) -> Result<Frame<impl Iterator<Item = (Move, Vertex)> + use<'a>>, Stop> {
        let (game, mut looked_at) = (self.game, 1);
        let wins_at_once = game.steps(at).any(|(made, to)| {
            let mut replies = game.steps(to).inspect(|_| looked_at += 1);
            self.status(made) == Status::Free
                && exit != Some(to)
                && replies.all(|(reply, _)| self.status(reply) == Status::Spent)
        });
        self.looked_at += looked_at;
        self.meter.work(100 * looked_at)?;
        Ok(Frame {
            untried: game.steps(at),
            condition: constant(wins_at_once == is_first),
        })
    }

    fn make(&mut self, made: Move) -> (Move, Status, Option<Lit>) {
        let needed = match self.status(made) {
            Status::SpentWhen(lit) => Some(!lit),
            _ => None,
        };
        self.assumed.extend(needed);
        (
            made,
            std::mem::replace(&mut self.statuses[made as usize], Status::Spent),
            needed,
        )
    }

    /// Returns the literal that the move needed, if any.
    fn take_back(&mut self, (made, status, needed): (Move, Status, Option<Lit>)) -> Option<Lit> {
        self.statuses[made as usize] = status;
        needed.inspect(|lit| _ = self.assumed.remove(lit))
    }

    /// Follows every line from the token to its end. In a trial, the lines to the exit stand for the
    /// literals of one variable, and the result is `None` as soon as the trial is seen to fail.
    fn play_out(&mut self, mut trial: Option<&mut Trial>) -> Result<Condition, Stop> {
        let exit = trial.as_ref().map(|trial| trial.exit);
        let mut frames = vec![self.frame(self.token, self.first_to_move, exit)?];
        let (mut line, mut returned) = (Vec::new(), None);
        loop {
            let is_first = self.first_to_move == (frames.len() % 2 == 1);
            let Some(top) = frames.last_mut() else {
                return Ok(returned.flatten());
            };
            if let Some(mut after) = returned.take() {
                if let Some(lit) = line.pop().and_then(|made| self.take_back(made)) {
                    after = join(
                        !is_first,
                        Some(vec![vec![lit.negated_if(!is_first)]]),
                        after,
                    );
                }
                top.condition = join(is_first, top.condition.take(), after);
            }
            let is_open = !is_constant(&top.condition, is_first);
            let is_legal = |&(made, _): &(Move, Vertex)| self.status(made) != Status::Spent;
            let Some((made, to)) = is_open.then(|| top.untried.find(is_legal)).flatten() else {
                returned = frames.pop().map(|frame| frame.condition);
                continue;
            };
            let is_free = self.status(made) == Status::Free;
            line.push(self.make(made));
            match &mut trial {
                Some(trial) if is_free && to == trial.exit && trial.lines.len() < 2 => {
                    returned = Some(Some(vec![vec![Var::new(0).is(trial.lines.is_empty())]]));
                    trial
                        .lines
                        .push(line.iter().map(|&(made, ..)| made).collect());
                }
                Some(trial) if !is_free || to == trial.exit || self.looked_at > trial.limit => {
                    line.into_iter()
                        .rev()
                        .for_each(|made| _ = self.take_back(made));
                    return Ok(None);
                }
                _ => frames.push(self.frame(to, !is_first, exit)?),
            }
        }
    }

    fn choice_ending_at(
        &mut self,
        exit: Vertex,
        allowance: usize,
    ) -> Result<Option<(Quantifier, GeographyStage)>, Stop> {
        let (lines, limit) = (Vec::new(), self.looked_at + allowance);
        let mut trial = Trial { exit, lines, limit };
        let clauses = self.play_out(Some(&mut trial))?.unwrap_or_default();
        let Ok([when_true, when_false]) = <[_; 2]>::try_from(trial.lines) else {
            return Ok(None);
        };
        let is_choice =
            clauses.iter().flatten().count() == 2 && when_true.len() % 2 == when_false.len() % 2;
        let stage = GeographyStage {
            when_true,
            when_false,
        };
        Ok(is_choice.then_some((Quantifier::wanting(clauses.len() == 1), stage)))
    }

    /// A trial of the wrong vertex may wander through all later choices, so at first each is kept short.
    fn next_choice(&mut self) -> Result<Option<(Quantifier, GeographyStage)>, Stop> {
        match self.nearest_choice(SHORT_TRIAL)? {
            None => self.nearest_choice(MOST_MOVES_FOR_A_CHOICE / 16),
            found => Ok(found),
        }
    }

    /// Grows the lines of play breadth first, and tries each vertex when a second line reaches it.
    fn nearest_choice(
        &mut self,
        allowance: usize,
    ) -> Result<Option<(Quantifier, GeographyStage)>, Stop> {
        let game = self.game;
        // Where each line ends, and the shorter line and the move that it is made of.
        let mut lines: Vec<(Vertex, Option<(usize, Move)>)> = vec![(self.token, None)];
        let (mut arrivals, mut seen) =
            (FxHashMap::<Vertex, usize>::default(), FxHashSet::default());
        self.looked_at = 0;
        let mut done = 0;
        while let Some(&(at, last)) = lines.get(done) {
            for (made, to) in game.steps(at) {
                self.looked_at += 1;
                self.meter.work(50)?;
                if self.looked_at > MOST_MOVES_FOR_A_CHOICE {
                    return Ok(None);
                } else if self.status(made) != Status::Free {
                    continue;
                }
                let earlier = std::iter::successors(last, |&(line, _)| lines[line].1);
                let mut earlier = earlier.inspect(|_| self.looked_at += 1);
                if !seen.insert(made) && earlier.any(|(_, other)| other == made) {
                    continue;
                }
                lines.push((to, Some((done, made))));
                let count = arrivals.entry(to).or_default();
                *count += 1;
                if *count == 2
                    && let Some(choice) = self.choice_ending_at(to, allowance + 32 * lines.len())?
                {
                    return Ok(Some(choice));
                }
            }
            done += 1;
        }
        Ok(None)
    }

    /// The moves from the token for as long as there is only one.
    fn forced_line(&mut self) -> Vec<Move> {
        let (mut line, mut at) = (Vec::new(), self.token);
        loop {
            let mut open = self
                .game
                .steps(at)
                .filter(|&(made, _)| self.status(made) != Status::Spent);
            let (Some((made, to)), None) = (open.next(), open.next()) else {
                return line;
            };
            drop(open);
            self.make(made);
            line.push(made);
            at = to;
        }
    }
}

fn proof_with(
    stages: &[(Quantifier, GeographyStage)],
    cnf: &Cnf,
    labelled: &LabelledGame,
    meter: &mut Meter,
) -> Result<Box<dyn Hints>, Refusal> {
    let mut walk = Walk::after(&labelled.game, stages, meter);
    let clauses = walk.play_out(None)?;
    let mut place = format!(
        "after {}, with the token on {}",
        counted(stages.len(), "choice"),
        labelled.vertex_name(walk.token)
    );
    let forced = walk.forced_line();
    if !forced.is_empty() {
        place += &format!(
            " and then the forced moves {}",
            named_moves(labelled, &forced)
        );
    }
    let Some(clauses) = clauses else {
        return Err(
            Refusal::new("play is neither another choice nor a test of clauses").within(place),
        );
    };
    let prefix = stages.iter().map(|&(quantifier, _)| quantifier).collect();
    let hints = |is_exchanged: &[bool]| {
        let stage = |((_, stage), &is_exchanged): (&(_, GeographyStage), _)| {
            let mut stage = stage.clone();
            if is_exchanged {
                std::mem::swap(&mut stage.when_true, &mut stage.when_false);
            }
            stage
        };
        GeographyHints::Stages(stages.iter().zip(is_exchanged).map(stage).collect())
    };
    matched(&Reading { prefix, clauses }, cnf, meter, hints)
        .map_err(|refusal| refusal.within(place))
}

pub(super) fn find(
    cnf: &Cnf,
    labelled: &LabelledGame,
    meter: &mut Meter,
) -> Result<Box<dyn Hints>, Refusal> {
    let mut stages = Vec::new();
    let mut walk = Walk::after(&labelled.game, &[], meter);
    while let Some((quantifier, stage)) = walk.next_choice()? {
        walk.pass(Var::new(stages.len()), &stage);
        stages.push((quantifier, stage));
    }
    let is_mismatch = |refusal: &Refusal| refusal.stopped().is_none();
    let found = proof_with(&stages, cnf, labelled, meter);
    let fewer = (0..stages.len()).rev().take(MOST_TAKEN_BACK);
    for kept in fewer.filter(|_| found.as_ref().is_err_and(is_mismatch)) {
        let other = proof_with(&stages[..kept], cnf, labelled, meter);
        if !other.as_ref().is_err_and(is_mismatch) {
            return other;
        }
    }
    found
}
