//! Pictures and charts, as text.

use itertools::Itertools;

use super::measurement::influences;
use super::settings::epsilon_for;
use super::{
    Board, Correlations, Position, ScoreSettings, State, Symmetry, Variant, picture, score,
};
use crate::base::budget::SearchLimits;
use crate::base::chart::{self, Line};
use crate::base::error::{Error, Result, printable};
use crate::game::picture::Medium;

const MOST_ON_A_SHEET: u128 = 2000;
/// The equal parts of an anneal after which it is charted.
const STAGES: usize = 400;
/// More would not fit the key, so only the pairs with an owned vertex are then charted.
const MOST_PAIRS: usize = 60;

/// Draws a position. A finished one is scored, for its title; otherwise the settings are not used.
///
/// ```
/// use gadgetry::Medium;
/// use gadgetry::tangled::{self, Board, Position, ScoreSettings, Variant};
///
/// let start = Position::start(&Board::named("k3").expect("it is built in"), Variant::Free);
/// let svg = tangled::plot(&start, &ScoreSettings::default(), Medium::Svg)?;
/// assert!(svg.contains("k3: red to move"));
/// # Ok::<(), gadgetry::Error>(())
/// ```
pub fn plot(position: &Position, settings: &ScoreSettings, medium: Medium) -> Result<String> {
    let caption = if position.is_finished() {
        score(position, settings)?.verdict.to_string()
    } else {
        format!("{} to move", State::NAMES[position.state.mover()])
    };
    let picture = picture::state(position.board(), &position.state, &caption);
    medium.text_of(&picture)
}

/// All of a board's unique terminal states, for one picture.
#[derive(Clone, Debug)]
pub struct Sheet {
    board: Board,
    variant: Variant,
    symmetry: Symmetry,
}

impl Sheet {
    /// Finds the board's symmetry.
    pub fn new(board: &Board, variant: Variant, limits: &SearchLimits) -> Result<Self> {
        Ok(Self {
            board: board.clone(),
            variant,
            symmetry: Symmetry::of(board, &limits.start())?,
        })
    }

    /// Fails, as [`Self::plot`] would, if there are more than 2000 unique states.
    pub fn require_fit(&self) -> Result<()> {
        let group = self.symmetry.within(&self.board, self.variant);
        let [_, unique] = group.counts(&self.board, self.variant);
        if unique > MOST_ON_A_SHEET {
            return Err(Error::past_limit(format!(
                "there are {unique} unique states, and a sheet holds {MOST_ON_A_SHEET}"
            )));
        }
        Ok(())
    }

    /// Scores the states, and draws each with its verdict.
    pub fn plot(&self, settings: &ScoreSettings, medium: Medium) -> Result<String> {
        self.require_fit()?;
        let board = &self.board;
        let mut judge = settings.judge(board, self.symmetry.clone())?;
        judge.prepare(&State::start(board, self.variant), &settings.limits.start())?;
        let mut scored = Vec::new();
        for state in self
            .symmetry
            .within(board, self.variant)
            .orbits(board, self.variant)
        {
            let verdict = judge.verdict(&state);
            scored.push((state, verdict));
        }
        let picture = picture::sheet(board, &scored);
        medium.text_of(&picture)
    }
}

/// Charts a finished state's correlations, influences and score during the anneal, as one SVG.
///
/// The anneal is the quantum one, whichever adjudicator the settings name.
pub fn plot_course(position: &Position, settings: &ScoreSettings) -> Result<String> {
    let board = position.board();
    let pair = position.state.require_finished(board)?;
    let epsilon = epsilon_for(board, settings.epsilon)?;
    let anneal = settings.anneal(board)?;
    let course = Course {
        tables: anneal.course(board, position.colours(), STAGES, &settings.limits.start())?,
        nanoseconds: anneal.nanoseconds,
        board,
        pair,
    };
    let chart = |title, axis, lines: Vec<Line>| chart::linear([title, "time, ns", axis], &lines);
    Ok(chart::stacked(&[
        chart("Correlations", "C", course.correlations()),
        chart("Influences", "I", course.influences()),
        chart("Score", "I red − I blue", course.score(epsilon)),
    ]))
}

struct Course<'a> {
    /// At equal steps from the start to the end.
    tables: Vec<Correlations>,
    nanoseconds: f64,
    board: &'a Board,
    pair: [usize; 2],
}

impl Course<'_> {
    fn line(&self, name: &str, value: impl Fn(&Correlations) -> f64) -> Line {
        let time = |stage: usize| self.nanoseconds * stage as f64 / STAGES as f64;
        let point = |(stage, table)| (time(stage), value(table));
        let points = self.tables.iter().enumerate().map(point).collect();
        (printable(name).into_owned(), points)
    }

    fn correlations(&self) -> Vec<Line> {
        let mut pairs = (0..self.board.vertices())
            .array_combinations()
            .collect_vec();
        if pairs.len() > MOST_PAIRS {
            pairs.retain(|[a, b]| self.pair.contains(a) || self.pair.contains(b));
        }
        let line = |[a, b]: [usize; 2]| {
            let names = [a, b].map(|vertex| picture::label(self.board, vertex));
            self.line(&names.join("–"), |table| table[a][b])
        };
        pairs.into_iter().map(line).collect()
    }

    fn influences(&self) -> Vec<Line> {
        let line = |vertex: usize, owner: &str| {
            let name = picture::label(self.board, vertex) + owner;
            self.line(&name, |table| influences(table)[vertex])
        };
        // The chart's first two colours are blue and red.
        let [red, blue] = self.pair;
        let mut lines = vec![line(blue, " (blue)"), line(red, " (red)")];
        let unowned = (0..self.board.vertices()).filter(|vertex| !self.pair.contains(vertex));
        lines.extend(unowned.map(|vertex| line(vertex, "")));
        lines
    }

    fn score(&self, epsilon: f64) -> Vec<Line> {
        let [red, blue] = self.pair;
        vec![
            self.line("blue wins below", |_| -epsilon),
            self.line("red wins above", |_| epsilon),
            self.line("score", |table| {
                influences(table)[red] - influences(table)[blue]
            }),
        ]
    }
}
