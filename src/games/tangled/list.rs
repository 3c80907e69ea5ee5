//! Counting and listing a board's terminal states.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::settings::epsilon_for;
use super::{
    Adjudicator, Board, Judge, Position, ScoreSettings, State, Symmetry, Variant, Verdict,
};
use crate::base::budget::{Budget, SearchLimits, Stop};
use crate::base::error::Result;

/// A board's symmetry, and how many terminal states it has.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Each as the images of the vertices, with the identity first. In the fixed variant, they keep both owned vertices.
    pub automorphisms: Vec<Vec<usize>>,
    /// The states in which a game can end.
    pub terminal: u128,
    /// How many are left if those that an automorphism maps to each other count as one.
    pub unique: u128,
}

impl Counts {
    fn new(group: &Symmetry, board: &Board, variant: Variant) -> Self {
        let [terminal, unique] = group.counts(board, variant);
        Self {
            automorphisms: group.0.iter().map(|each| each.vertices.clone()).collect(),
            terminal,
            unique,
        }
    }
}

/// Counts a board's terminal states, without listing them.
pub fn count(board: &Board, variant: Variant, limits: &SearchLimits) -> Result<Counts> {
    let group = Symmetry::of(board, &limits.start())?.within(board, variant);
    Ok(Counts::new(&group, board, variant))
}

/// Which states [`list`] gives, and how it scores them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ListSettings {
    /// Its limits cover the reading of the rows too.
    pub scoring: ScoreSettings,
    /// List every terminal state, and not only the least of those that automorphisms map to each other.
    pub all: bool,
    /// Score by both adjudicators, and list only the states whose winners differ.
    pub compare: bool,
}

/// A terminal state and its score.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// The state.
    #[serde(rename = "state")]
    pub position: Position,
    /// How many states the automorphisms map it to, itself included.
    pub orbit: usize,
    /// By the chosen adjudicator, or in a comparison by the quantum one.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// In a comparison, the verdict of simulated annealing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub annealing: Option<Verdict>,
}

/// A board's terminal states, scored. The rows are made as they are read, since there may be millions.
pub struct Listing {
    start: Position,
    variant: Variant,
    group: Symmetry,
    /// One state is listed from each orbit of this group.
    listed_up_to: Symmetry,
    /// One, or two for a comparison.
    judges: Vec<Judge>,
    budget: Budget,
}

/// Runs the anneals that score all of a board's terminal states.
///
/// ```
/// use gadgetry::tangled::{self, Board, ListSettings, Variant};
///
/// let board = Board::named("k3").expect("it is built in");
/// let listing = tangled::list(&board, Variant::Free, &ListSettings::default())?;
/// let rows = listing.rows().collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(rows.len(), 27);
/// # Ok::<(), gadgetry::Error>(())
/// ```
pub fn list(board: &Board, variant: Variant, settings: &ListSettings) -> Result<Listing> {
    let scoring = &settings.scoring;
    let budget = scoring.limits.start();
    let epsilon = epsilon_for(board, scoring.epsilon)?;
    let adjudicators = if settings.compare {
        vec![Adjudicator::Schrodinger, Adjudicator::Annealing]
    } else {
        vec![scoring.adjudicator]
    };
    // What is too large is refused before any work is done.
    let mut annealers = Vec::new();
    for adjudicator in adjudicators {
        let annealer = scoring.annealer(adjudicator, board)?;
        annealer.admit(board, &budget)?;
        annealers.push(annealer);
    }
    let symmetry = Symmetry::of(board, &budget)?;
    let start = Position::start(board, variant);
    let mut judges = Vec::new();
    for annealer in annealers {
        let mut judge = Judge::new(board, annealer, epsilon, symmetry.clone());
        judge.prepare(&start.state, &budget)?;
        judges.push(judge);
    }
    let group = symmetry.within(board, variant);
    let listed_up_to = if settings.all {
        Symmetry::none(board)
    } else {
        group.clone()
    };
    Ok(Listing {
        start,
        variant,
        group,
        listed_up_to,
        judges,
        budget,
    })
}

impl Listing {
    /// The states in ascending order of their entries. Once a limit is reached, the rest are errors.
    pub fn rows(&self) -> impl Iterator<Item = Result<Row>> + '_ {
        let states = self.listed_up_to.orbits(self.start.board(), self.variant);
        states.filter_map(|state| match self.stopped() {
            Some(stop) => Some(Err(stop.into())),
            None => self.row(state).map(Ok),
        })
    }

    fn row(&self, state: State) -> Option<Row> {
        let verdict = self.judges[0].verdict(&state);
        let annealing = self.judges.get(1).map(|judge| judge.verdict(&state));
        if annealing.is_some_and(|other| other.winner == verdict.winner) {
            return None;
        }
        Some(Row {
            orbit: self.group.orbit_size(&state),
            position: self.start.with_state(state),
            verdict,
            annealing,
        })
    }

    /// The limit that has been reached by now, if any.
    pub fn stopped(&self) -> Option<Stop> {
        self.budget.check().err()
    }

    /// What [`count`] gives.
    pub fn counts(&self) -> Counts {
        Counts::new(&self.group, self.start.board(), self.variant)
    }

    /// How the states were scored, in words that can follow "by".
    pub fn method(&self) -> String {
        let mut annealers = self.judges.iter().map(|judge| &judge.annealer);
        annealers.join(", and by ")
    }

    /// A score no farther than this from zero is a draw.
    pub fn epsilon(&self) -> f64 {
        self.judges[0].epsilon
    }

    /// How many anneals each adjudicator ran. One serves all the states that differ only by a symmetry.
    pub fn anneals(&self) -> usize {
        self.judges[0].anneals()
    }
}

impl fmt::Debug for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Listing({}, by {})",
            self.start.board().name,
            self.method()
        )
    }
}
