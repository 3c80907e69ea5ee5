//! Scores finished states, and runs just one anneal for all that differ by gauge or by an automorphism.

use std::collections::BTreeSet;
use std::fmt;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::gauge::{Couplings, normalise};
use super::measurement::{Correlations, Measurement, Verdict, sign};
use super::symmetry::Automorphism;
use super::{
    Anneal, Board, Colour, Halt, State, Symmetry, afford, annealing, on_threads, schrodinger,
};
use crate::base::budget::{Budget, Stop};
use crate::base::error::{Error, Result};

#[derive(Clone, Debug)]
pub(crate) enum Adjudicator {
    Schrodinger(Anneal),
    Annealing { reads: u64, seed: u64 },
}

impl fmt::Display for Adjudicator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Schrodinger(anneal) => {
                write!(f, "Schrödinger evolution over {} ns", anneal.nanoseconds)
            }
            Self::Annealing { reads, seed } => {
                write!(f, "simulated annealing, {reads} reads with seed {seed}")
            }
        }
    }
}

impl Adjudicator {
    pub fn usual(board: &Board) -> Self {
        Self::Schrodinger(Anneal {
            nanoseconds: board.nanoseconds,
            schedule: Default::default(),
        })
    }

    pub fn admit(&self, board: &Board, budget: &Budget) -> Result<()> {
        match self {
            Self::Schrodinger(anneal) => anneal.admit(board, budget),
            Self::Annealing { reads, .. } => {
                afford(&format!("{reads} reads"), self.bytes(board), budget)
            }
        }
    }

    fn bytes(&self, board: &Board) -> f64 {
        match self {
            Self::Schrodinger(_) => schrodinger::bytes(board.vertices()),
            Self::Annealing { reads, .. } => annealing::bytes(board.vertices(), *reads),
        }
    }

    fn measure(&self, couplings: &Couplings, budget: &Budget) -> Result<Measurement, Stop> {
        match self {
            Self::Schrodinger(anneal) => anneal.measure(couplings, budget),
            Self::Annealing { reads, seed } => annealing::measure(couplings, *reads, *seed, budget),
        }
    }
}

/// How a colouring becomes the one that stands for its class: by an automorphism, and then by turning spins.
#[derive(Clone, Copy)]
struct Link {
    class: usize,
    automorphism: usize,
    turned: u64,
}

pub(crate) struct Judge {
    board: Board,
    adjudicator: Adjudicator,
    symmetry: Symmetry,
    /// From colourings in their normal gauge.
    links: FxHashMap<Vec<Colour>, Link>,
    class_numbers: FxHashMap<Vec<Colour>, usize>,
    classes: Vec<Vec<Colour>>,
    /// By class.
    measurements: FxHashMap<usize, Measurement>,
}

impl Judge {
    /// That makes 387 million colourings.
    const MOST_UNPLAYED: usize = 18;

    pub fn new(board: &Board, adjudicator: Adjudicator, symmetry: Symmetry) -> Self {
        let (links, class_numbers, classes, measurements) = Default::default();
        Self {
            board: board.clone(),
            adjudicator,
            symmetry,
            links,
            class_numbers,
            classes,
            measurements,
        }
    }

    pub fn anneals(&self) -> usize {
        self.measurements.len()
    }

    fn classify(&mut self, normal: Vec<Colour>) -> usize {
        let image = |(automorphism, each): (usize, &Automorphism)| {
            let mut colours: Vec<Colour> = each.moved(&normal).collect();
            let turned = normalise(&self.board, &mut colours);
            (colours, automorphism, turned)
        };
        let (least, automorphism, turned) = self
            .symmetry
            .0
            .iter()
            .enumerate()
            .map(image)
            .min()
            .expect("there is the identity");
        let class = *self.class_numbers.entry(least).or_insert_with_key(|least| {
            self.classes.push(least.clone());
            self.classes.len() - 1
        });
        self.links.insert(
            normal,
            Link {
                class,
                automorphism,
                turned,
            },
        );
        class
    }

    /// Anneals every way to finish `state`. The anneals that were done are kept, even if it is stopped.
    pub fn prepare(&mut self, state: &State, budget: &Budget) -> Result<(), Halt> {
        self.adjudicator.admit(&self.board, budget)?;
        let (unplayed, most) = (state.unplayed().count(), Self::MOST_UNPLAYED);
        if unplayed > most {
            return Err(Error::new(format!(
                "{unplayed} edges are to be coloured; to score every outcome, the limit is {most}"
            ))
            .into());
        }
        let (mut meter, mut wanted) = (budget.meter(), BTreeSet::new());
        for mut colours in state.completions() {
            meter.work(100)?;
            normalise(&self.board, &mut colours);
            let class = match self.links.get(&colours) {
                Some(link) => link.class,
                None => meter
                    .work(100 * self.symmetry.0.len())
                    .map(|()| self.classify(colours))?,
            };
            wanted.extend((!self.measurements.contains_key(&class)).then_some(class));
        }
        let fitting = (budget.memory() as f64 / self.adjudicator.bytes(&self.board)) as usize;
        let Self {
            board,
            adjudicator,
            classes,
            measurements,
            ..
        } = self;
        on_threads(budget, || {
            for batch in Vec::from_iter(wanted).chunks(fitting.clamp(1, 16 * budget.threads())) {
                meter.poll()?;
                let measure = |&class: &usize| {
                    Ok((
                        class,
                        adjudicator.measure(&Couplings::new(board, &classes[class]), budget)?,
                    ))
                };
                measurements.extend(
                    batch
                        .par_iter()
                        .map(measure)
                        .collect::<Result<Vec<_>, Stop>>()?,
                );
            }
            Ok(())
        })
    }

    /// The anneal of the state's class, where each vertex lies in it, and which of its spins are turned.
    fn find(&self, state: &State) -> (&Measurement, &[usize], u64) {
        let mut colours = state.colours.clone();
        let own = normalise(&self.board, &mut colours);
        let link = self.links[&colours];
        let places = &self.symmetry.0[link.automorphism].vertices;
        let turned = places
            .iter()
            .enumerate()
            .fold(link.turned, |turned, (vertex, place)| {
                turned ^ (own >> vertex & 1) << place
            });
        (&self.measurements[&link.class], places, turned)
    }

    /// For a finished state that was prepared for.
    pub fn verdict(&self, state: &State) -> Verdict {
        let ((measurement, places, turned), pair) = (
            self.find(state),
            state.finished().expect("the game is over"),
        );
        measurement.verdict(
            pair.map(|vertex| places[vertex]),
            turned,
            self.board.epsilon,
        )
    }

    pub fn correlations(&self, state: &State) -> Correlations {
        let (measurement, places, turned) = self.find(state);
        let table = measurement.correlations();
        places
            .iter()
            .map(|&a| {
                places
                    .iter()
                    .map(|&b| table[a][b] * sign(turned, a) * sign(turned, b))
                    .collect()
            })
            .collect()
    }
}
