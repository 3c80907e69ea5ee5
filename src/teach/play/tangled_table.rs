//! Tangled on a named board, for the page.

use std::sync::Mutex;

use kurbo::{Point, Vec2};

use super::{Board, Hint, Reply, Table, View};
use crate::base::budget::{Budget, SearchLimits};
use crate::base::error::{Error, Result, capitalised};
use crate::game::picture::shapes::colour::{LINE, PAPER, YELLOW};
use crate::game::picture::shapes::{Figure, Group};
use crate::game::picture::{Picture, Step, edge_id, player_class, verdict, vertex_id};
use crate::game::{self, Player};
use crate::games::tangled::{
    self, Adjudicator, Colour, Judge, Move, Solver, State, Symmetry, Value, Variant, Winner, plot,
};

pub(super) struct TangledTable {
    board: tangled::Board,
    start: State,
    /// Keeps its anneals from one question to the next.
    judge: Mutex<Judge>,
}

fn owner_class(player: usize) -> &'static str {
    player_class([Player::RED, Player::BLUE][player])
}

fn hint(value: Value, mover: usize) -> Hint {
    match value.winner() {
        Some(Winner::Draw) => Hint::Draw,
        winner => winner
            .map(|winner| (winner == Winner::Red) == (mover == 0))
            .into(),
    }
}

fn badges(id: String, at: Point) -> Group {
    let bar = |rise: f64| {
        Figure::line(&[at + (-3.5, rise), at + (3.5, rise)]).stroked("draw sign", PAPER, 1.7)
    };
    let draw = vec![
        Figure::disc(at, 7.0).filled("draw disc", LINE),
        bar(-1.9),
        bar(1.9),
    ];
    Group {
        id,
        classes: vec!["hint".to_owned()],
        ..[verdict(at, true), verdict(at, false), draw]
            .concat()
            .into()
    }
}

fn new_judge(board: &tangled::Board, budget: &Budget) -> Result<Judge> {
    let symmetry = Symmetry::of(board, budget).map_err(Error::new)?;
    Ok(Judge::new(board, Adjudicator::usual(board), symmetry))
}

impl TangledTable {
    pub fn new(name: &str, variant: Variant) -> Result<Self> {
        let board = tangled::Board::named(name)
            .ok_or_else(|| Error::new(format!("there is no board `{name}`")))?;
        let judge = new_judge(&board, &SearchLimits::default().start())?.into();
        Ok(Self {
            start: State::start(&board, variant),
            judge,
            board,
        })
    }

    fn number(&self, made: Move) -> game::Move {
        match made {
            Move::Claim(vertex) => vertex as game::Move,
            Move::Paint(edge, colour) => {
                (self.board.vertices() + 4 * edge + colour as usize) as game::Move
            }
        }
    }

    fn step(&self, state: &State, made: Move) -> Step {
        let paint = match made {
            Move::Claim(vertex) => (vertex_id(vertex as u32), owner_class(state.mover())),
            Move::Paint(edge, colour) => (edge_id(edge as u32), colour.name()),
        };
        Step {
            made: self.number(made),
            by: state.mover(),
            name: made.name(&self.board),
            paint: vec![paint],
            token: None,
        }
    }

    fn replay(&self, moves: &[game::Move]) -> Result<(State, Vec<Step>)> {
        let (mut state, mut steps) = (self.start.clone(), Vec::new());
        for &number in moves {
            let made = state
                .moves()
                .into_iter()
                .find(|&made| self.number(made) == number);
            let made = made.ok_or_else(|| {
                Error::new(format!("move number {} is not legal", steps.len() + 1))
            })?;
            steps.push(self.step(&state, made));
            state = state.after(made);
        }
        Ok((state, steps))
    }

    /// The mover, and the value of each move. What cannot be solved in time might end in any way.
    fn values(&self, moves: &[game::Move], budget: &Budget) -> Result<(usize, Vec<(Move, Value)>)> {
        let state = self.replay(moves)?.0;
        if state.finished().is_some() {
            return Err(Error::new("the game is over"));
        }
        let solve = |judge: &mut Judge| Solver::new(judge, &state, budget).ok()?.solve(budget).ok();
        let solved = match self.judge.try_lock() {
            Ok(mut judge) => solve(&mut judge),
            // Another search has it, and may keep it for longer than this one has.
            Err(_) => new_judge(&self.board, budget)
                .ok()
                .and_then(|mut judge| solve(&mut judge)),
        };
        let unknown = || {
            state
                .moves()
                .into_iter()
                .map(|made| (made, Value([Winner::Blue, Winner::Red])))
                .collect()
        };
        Ok((
            state.mover(),
            solved.map_or_else(unknown, |(_, moves)| moves),
        ))
    }

    /// By a judge of its own, since a search may be holding the other. One anneal is too short to need a limit.
    fn result(&self, state: &State) -> Result<String> {
        let mut judge = Judge::new(
            &self.board,
            Adjudicator::usual(&self.board),
            Symmetry::none(&self.board),
        );
        judge
            .prepare(state, &SearchLimits::default().start())
            .map_err(Error::new)?;
        Ok(format!(
            "{}.",
            capitalised(&plot::result(&judge.verdict(state)))
        ))
    }
}

impl Table for TangledTable {
    fn board(&self) -> Board {
        let (board, centres) = (&self.board, plot::centres(&self.board));
        let mut groups = plot::graph(board, &self.start, &centres);
        for (group, ends) in groups.iter_mut().zip(&board.edges) {
            group.shapes.insert(
                0,
                Figure::line(&ends.map(|end| centres[end])).stroked("halo", YELLOW, 9.0),
            );
        }
        for (player, vertex) in self
            .start
            .owned
            .iter()
            .enumerate()
            .filter_map(|(player, vertex)| Some((player, (*vertex)?)))
        {
            groups[board.edges.len() + vertex]
                .classes
                .push(owner_class(player).to_owned());
        }
        // Off the middle, where edges often cross.
        groups.extend(
            (0..)
                .zip(&board.edges)
                .map(|(edge, &[a, b])| badges(edge_id(edge), centres[a].lerp(centres[b], 0.44))),
        );
        groups.extend(
            (0..)
                .zip(&centres)
                .map(|(vertex, &at)| badges(vertex_id(vertex), at - Vec2::new(13.0, 13.0))),
        );
        let claims = match self.start.owned[0] {
            Some(_) => "Each player owns a vertex.",
            None => {
                "Once, each claims a vertex instead, and must do so rather than colour the last edge."
            }
        };
        let rules = format!(
            "Red begins. A move colours an edge: green makes the spins at its ends agree, purple makes them differ, and \
             grey leaves them alone. {claims} Then a quantum anneal of {} ns is simulated. A vertex’s influence is the sum \
             of its spin’s correlations with the others. The greater influence wins, if it leads by more than {}.",
            board.nanoseconds, board.epsilon
        );
        let title = format!("Tangled on {}", board.name);
        Board {
            svg: Picture {
                title: title.clone(),
                groups,
            }
            .svg(),
            title,
            rules,
            players: State::PLAYERS.map(capitalised),
            brushes: Colour::PLAYABLE.map(Colour::name).to_vec(),
            ..Board::default()
        }
    }

    fn view(&self, moves: &[game::Move], _: &Budget) -> Result<View> {
        let (state, steps) = self.replay(moves)?;
        let options = state
            .moves()
            .into_iter()
            .map(|made| self.step(&state, made))
            .collect();
        let result = state.finished().map(|_| self.result(&state)).transpose()?;
        Ok(View {
            steps,
            options,
            to_move: state.mover(),
            result,
            ..View::default()
        })
    }

    fn reply(&self, moves: &[game::Move], budget: &Budget) -> Result<Reply> {
        let (mover, values) = self.values(moves, budget)?;
        let worth = |&(_, Value([least, most])): &(Move, Value)| match mover {
            0 => [least as i8, most as i8],
            _ => [-(most as i8), -(least as i8)],
        };
        // Among equal moves it varies its colours, so that a game is not all grey.
        let turn = values
            .iter()
            .cycle()
            .skip(moves.iter().sum::<u32>() as usize + 2)
            .take(values.len());
        let best = turn
            .max_by_key(|&option| worth(option))
            .expect("an open game has a move");
        let is_sure = values
            .iter()
            .all(|option| worth(option)[1] <= worth(best)[0]);
        let remark = match hint(best.1, mover) {
            Hint::Win => "It has solved the position, and will win.",
            Hint::Draw if is_sure => "It has solved the position: best play is a draw.",
            Hint::Loss if is_sure => "It has solved the position: you can win.",
            _ => "It is only guessing: it could not solve the position.",
        };
        Ok(Reply {
            made: self.number(best.0),
            remark,
            guess: !is_sure,
        })
    }

    fn hints(&self, moves: &[game::Move], budget: &Budget) -> Result<Vec<(game::Move, Hint)>> {
        let (mover, values) = self.values(moves, budget)?;
        Ok(values
            .into_iter()
            .map(|(made, value)| (self.number(made), hint(value, mover)))
            .collect())
    }
}
