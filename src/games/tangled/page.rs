//! Tangled as a page plays it: its words, its live picture, and an opponent.
//!
//! A page knows a move by a number, and a position by the moves that led to it.

use std::cmp::Ordering;
use std::sync::Mutex;

use kurbo::{Point, Vec2};

use super::solve::solve_with;
use super::verdict::rounded;
use super::{
    Board, Colour, Judge, Move, Position, Score, ScoreSettings, State, Symmetry, Value, Variant,
    Winner, picture, score,
};
use crate::base::budget::{Budget, SearchLimits};
use crate::base::error::{Error, Result, capitalised};
use crate::game::Move as MoveNumber;
use crate::game::picture::shapes::colour::{LINE, PAPER, YELLOW};
use crate::game::picture::shapes::{Figure, Group};
use crate::game::picture::{Picture, Step, edge_id, player_class, verdict, vertex_id};

pub(crate) struct PageGame {
    start: Position,
    /// Keeps its anneals from one question to the next.
    judge: Mutex<Judge>,
}

/// Where a game stands.
pub(crate) struct Standing {
    pub steps: Vec<Step>,
    pub options: Vec<Step>,
    pub to_move: usize,
    pub result: Option<String>,
}

/// The opponent's move.
pub(crate) struct Choice {
    pub made: MoveNumber,
    pub remark: &'static str,
    pub is_guess: bool,
}

/// A move, with the worst and the best that it may bring its maker: `Less` is a loss, and `Greater` a win.
pub(crate) struct Prospect {
    pub made: MoveNumber,
    worst: Ordering,
    best: Ordering,
}

impl Prospect {
    pub fn if_certain(&self) -> Option<Ordering> {
        (self.worst == self.best).then_some(self.worst)
    }
}

fn new_judge(board: &Board, budget: &Budget) -> Result<Judge> {
    let symmetry = Symmetry::of(board, budget)?;
    ScoreSettings::default().judge(board, symmetry)
}

fn owner_class(side: usize) -> &'static str {
    player_class(State::PLAYERS[side])
}

/// The result, with the two influences and the margin that led to it.
fn ending(state: &State, scored: &Score) -> String {
    let influence = |side: usize| {
        let vertex = state.owned[side].expect("at the end each player has a vertex");
        rounded(scored.influences[vertex], 1e3)
    };
    let (red, blue) = (influence(State::RED), influence(1 - State::RED));
    format!(
        "{} Red’s influence is {red:.3} and Blue’s is {blue:.3}. The margin is {:.3}, and a win needs more than {}.",
        scored.verdict.sentence(),
        scored.verdict.score.abs(),
        scored.epsilon
    )
}

/// The signs for a win, a loss and a draw, of which the page shows at most one.
fn badges(id: String, at: Point) -> Group {
    let bar = |rise: f64| {
        Figure::line(&[at + (-3.5, rise), at + (3.5, rise)]).stroked("draw sign", PAPER, 1.7)
    };
    let disc = Figure::disc(at, 7.0).filled("draw disc", LINE);
    let draw = vec![disc, bar(-1.9), bar(1.9)];
    let shapes = [verdict(at, true), verdict(at, false), draw].concat();
    Group {
        id,
        classes: vec!["hint".to_owned()],
        ..shapes.into()
    }
}

impl PageGame {
    pub fn new(name: &str, variant: Variant) -> Result<Self> {
        let board = Board::named(name);
        let board = board.ok_or_else(|| Error::new(format!("there is no board `{name}`")))?;
        Ok(Self {
            start: Position::start(&board, variant),
            judge: new_judge(&board, &SearchLimits::default().start())?.into(),
        })
    }

    pub fn title(&self) -> String {
        format!("Tangled on {}", self.start.board().name)
    }

    pub fn players(&self) -> [String; 2] {
        State::NAMES.map(capitalised)
    }

    /// The classes that an edge can be painted with.
    pub fn brushes(&self) -> Vec<&'static str> {
        Colour::PLAYABLE.map(Colour::name).to_vec()
    }

    pub fn rules(&self) -> String {
        let board = self.start.board();
        let claims = match self.start.state.owned[State::RED] {
            Some(_) => "Each player owns a vertex.",
            None => {
                "Once, each claims a vertex instead, and must do so rather than colour the last edge."
            }
        };
        format!(
            "Red begins. A move colours an edge: green makes the spins at its ends agree, purple makes them differ, and \
             grey leaves them alone. {claims} Then a quantum anneal of {} ns is simulated. A vertex’s influence is the sum \
             of its spin’s correlations with the others. The greater influence wins, if it leads by more than {}.",
            board.nanoseconds, board.epsilon
        )
    }

    /// The board at the start, with the halos and badges that the page switches on.
    pub fn svg(&self) -> String {
        let board = self.start.board();
        let centres = picture::centres(board);
        let mut groups = picture::graph(board, &self.start.state, &centres);
        let (edges, vertices) = groups.split_at_mut(board.edges.len());
        for (group, ends) in edges.iter_mut().zip(&board.edges) {
            let halo = Figure::line(&ends.map(|end| centres[end])).stroked("halo", YELLOW, 9.0);
            group.shapes.insert(0, halo);
        }
        for (vertex, group) in vertices.iter_mut().enumerate() {
            if let Some(side) = self.start.state.owner(vertex) {
                group.classes.push(owner_class(side).to_owned());
            }
        }
        for (edge, &[a, b]) in (0..).zip(&board.edges) {
            // Off the middle, where edges often cross.
            groups.push(badges(edge_id(edge), centres[a].lerp(centres[b], 0.44)));
        }
        for (vertex, &centre) in (0..).zip(&centres) {
            groups.push(badges(vertex_id(vertex), centre - Vec2::new(13.0, 13.0)));
        }
        Picture::new(self.title(), groups).svg()
    }

    fn number(&self, made: Move) -> MoveNumber {
        let number = match made {
            Move::Claim(vertex) => vertex,
            Move::Paint(edge, colour) => self.start.board().vertices() + 4 * edge + colour as usize,
        };
        number as MoveNumber
    }

    fn step(&self, state: &State, made: Move) -> Step {
        let paint = match made {
            Move::Claim(vertex) => (vertex_id(vertex as u32), owner_class(state.mover())),
            Move::Paint(edge, colour) => (edge_id(edge as u32), colour.name()),
        };
        Step {
            made: self.number(made),
            by: state.mover(),
            name: self.start.board().move_name(made),
            paint: vec![paint],
            token: None,
            at: None,
        }
    }

    fn replay(&self, moves: &[MoveNumber]) -> Result<(State, Vec<Step>)> {
        let mut state = self.start.state.clone();
        let mut steps = Vec::new();
        for (turn, &number) in (1..).zip(moves) {
            let mut legal = state.moves().into_iter();
            let Some(made) = legal.find(|&made| self.number(made) == number) else {
                return Err(Error::new(format!("move number {turn} is not legal")));
            };
            steps.push(self.step(&state, made));
            state.play(made);
        }
        Ok((state, steps))
    }

    pub fn standing(&self, moves: &[MoveNumber]) -> Result<Standing> {
        let (state, steps) = self.replay(moves)?;
        let mut result = None;
        if state.finished().is_some() {
            // A search may be holding the judge. One anneal is too short to need a limit.
            let end = self.start.with_state(state.clone());
            let scored = score(&end, &ScoreSettings::default())?;
            result = Some(ending(&state, &scored));
        }
        let step = |made| self.step(&state, made);
        Ok(Standing {
            steps,
            options: state.moves().into_iter().map(step).collect(),
            to_move: state.mover(),
            result,
        })
    }

    /// What cannot be solved in time might end in any way.
    fn values(&self, state: &State, budget: &Budget) -> Vec<(Move, Value)> {
        let solve = |judge: &mut Judge| solve_with(judge, state, budget).ok();
        let solution = match self.judge.try_lock() {
            Ok(mut judge) => solve(&mut judge),
            // Another search has it, and may keep it for longer than this one has.
            Err(_) => new_judge(self.start.board(), budget)
                .ok()
                .and_then(|mut judge| solve(&mut judge)),
        };
        let unknown = |made| (made, Value::between(Winner::Blue, Winner::Red));
        match solution {
            Some(solution) => solution.moves,
            None => state.moves().into_iter().map(unknown).collect(),
        }
    }

    pub fn prospects(&self, moves: &[MoveNumber], budget: &Budget) -> Result<Vec<Prospect>> {
        let (state, _) = self.replay(moves)?;
        if state.finished().is_some() {
            return Err(Error::new("the game is over"));
        }
        let prospect = |(made, value): (Move, Value)| {
            let for_red = [value.worst, value.best].map(|result| result.cmp(&Winner::Draw));
            let [worst, best] = match state.mover() {
                State::RED => for_red,
                _ => [for_red[1].reverse(), for_red[0].reverse()],
            };
            let made = self.number(made);
            Prospect { made, worst, best }
        };
        Ok(self
            .values(&state, budget)
            .into_iter()
            .map(prospect)
            .collect())
    }

    pub fn choose(&self, moves: &[MoveNumber], budget: &Budget) -> Result<Choice> {
        let mut prospects = self.prospects(moves, budget)?;
        // Among equal moves it varies its colours, so that a game is not all grey.
        let shift = (moves.iter().sum::<u32>() as usize + 2) % prospects.len();
        prospects.rotate_left(shift);
        let chosen = prospects.iter().max_by_key(|each| (each.worst, each.best));
        let chosen = chosen.expect("an open game has a move");
        let is_sure = prospects.iter().all(|other| other.best <= chosen.worst);
        let remark = match chosen.if_certain() {
            Some(Ordering::Greater) => "It has solved the position, and will win.",
            Some(Ordering::Equal) if is_sure => "It has solved the position: best play is a draw.",
            Some(Ordering::Less) if is_sure => "It has solved the position: you can win.",
            _ => "It is only guessing: it could not solve the position.",
        };
        Ok(Choice {
            made: chosen.made,
            remark,
            is_guess: !is_sure,
        })
    }
}
