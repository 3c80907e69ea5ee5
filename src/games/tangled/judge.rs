//! Scores finished states, and runs just one anneal for all that differ by gauge or by an automorphism.
//!
//! Such colourings form a class. A colouring is brought to its normal gauge, and then to the least of its
//! images under the automorphisms. Only that one is annealed, and its correlations are mapped back.

use std::collections::BTreeSet;
use std::fmt;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::gauge::{Couplings, normalise};
use super::limits::{afford, on_threads};
use super::measurement::sign;
use super::symmetry::Automorphism;
use super::{
    Anneal, Board, Colour, Correlations, Measurement, State, Symmetry, Verdict, annealing,
    schrodinger,
};
use crate::base::budget::{Budget, Meter, Stop};
use crate::base::error::{Error, Result};

/// That makes 387 million colourings.
const MOST_UNPLAYED: usize = 18;

/// An adjudicator with its settings.
#[derive(Clone, Debug)]
pub(super) enum Annealer {
    Quantum(Anneal),
    Simulated { reads: u64, seed: u64 },
}

impl fmt::Display for Annealer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Quantum(anneal) => {
                write!(f, "Schrödinger evolution over {} ns", anneal.nanoseconds)
            }
            Self::Simulated { reads, seed } => {
                write!(f, "simulated annealing, {reads} reads with seed {seed}")
            }
        }
    }
}

impl Annealer {
    pub fn admit(&self, board: &Board, budget: &Budget) -> Result<()> {
        match self {
            Self::Quantum(anneal) => anneal.admit(board, budget),
            Self::Simulated { reads, .. } => {
                afford(&format!("{reads} reads"), self.bytes(board), budget)
            }
        }
    }

    fn bytes(&self, board: &Board) -> f64 {
        match self {
            Self::Quantum(_) => schrodinger::bytes(board.vertices()),
            Self::Simulated { reads, .. } => annealing::bytes(board.vertices(), *reads),
        }
    }

    fn measure(&self, couplings: &Couplings, budget: &Budget) -> Result<Measurement, Stop> {
        match self {
            Self::Quantum(anneal) => anneal.measure(couplings, budget),
            Self::Simulated { reads, seed } => annealing::measure(couplings, *reads, *seed, budget),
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

pub(super) struct Judge {
    pub annealer: Annealer,
    pub epsilon: f64,
    board: Board,
    symmetry: Symmetry,
    /// From colourings in their normal gauge.
    links: FxHashMap<Vec<Colour>, Link>,
    class_numbers: FxHashMap<Vec<Colour>, usize>,
    /// The colouring that stands for each class.
    classes: Vec<Vec<Colour>>,
    /// By class.
    measurements: FxHashMap<usize, Measurement>,
}

impl Judge {
    pub fn new(board: &Board, annealer: Annealer, epsilon: f64, symmetry: Symmetry) -> Self {
        Self {
            annealer,
            epsilon,
            board: board.clone(),
            symmetry,
            links: FxHashMap::default(),
            class_numbers: FxHashMap::default(),
            classes: Vec::new(),
            measurements: FxHashMap::default(),
        }
    }

    pub fn anneals(&self) -> usize {
        self.measurements.len()
    }

    fn class_of(&mut self, mut colours: Vec<Colour>, meter: &mut Meter) -> Result<usize, Stop> {
        meter.work(100)?;
        normalise(&self.board, &mut colours);
        if let Some(link) = self.links.get(&colours) {
            return Ok(link.class);
        }
        meter.work(100 * self.symmetry.0.len())?;
        let image = |(automorphism, each): (usize, &Automorphism)| {
            let mut image: Vec<Colour> = each.moved(&colours).collect();
            let turned = normalise(&self.board, &mut image);
            (image, automorphism, turned)
        };
        let images = self.symmetry.0.iter().enumerate().map(image);
        let (least, automorphism, turned) = images.min().expect("there is the identity");
        let class = *self.class_numbers.entry(least).or_insert_with_key(|least| {
            self.classes.push(least.clone());
            self.classes.len() - 1
        });
        let link = Link {
            class,
            automorphism,
            turned,
        };
        self.links.insert(colours, link);
        Ok(class)
    }

    /// Anneals every way to finish `state`. The anneals that were done are kept, even if it is stopped.
    pub fn prepare(&mut self, state: &State, budget: &Budget) -> Result<()> {
        self.annealer.admit(&self.board, budget)?;
        let unplayed = state.unplayed().count();
        if unplayed > MOST_UNPLAYED {
            return Err(Error::past_limit(format!(
                "{unplayed} edges are to be coloured; to score every outcome, the limit is {MOST_UNPLAYED}"
            )));
        }
        let mut meter = budget.meter();
        let mut missing = BTreeSet::new();
        for colours in state.completions() {
            let class = self.class_of(colours, &mut meter)?;
            if !self.measurements.contains_key(&class) {
                missing.insert(class);
            }
        }
        let fit_in_memory = (budget.memory() as f64 / self.annealer.bytes(&self.board)) as usize;
        let at_once = fit_in_memory.clamp(1, 16 * budget.threads());
        on_threads(budget, || {
            for batch in Vec::from_iter(missing).chunks(at_once) {
                meter.poll()?;
                let measure = |&class: &usize| {
                    let couplings = Couplings::new(&self.board, &self.classes[class]);
                    Ok((class, self.annealer.measure(&couplings, budget)?))
                };
                let measured: Result<Vec<_>, Stop> = batch.par_iter().map(measure).collect();
                self.measurements.extend(measured?);
            }
            Ok(())
        })
    }

    /// The anneal of the state's class, where each vertex lies in it, and which of its spins are turned.
    fn find(&self, state: &State) -> (&Measurement, &[usize], u64) {
        let mut colours = state.colours.clone();
        let turned_to_normal = normalise(&self.board, &mut colours);
        let link = self.links[&colours];
        let places = &self.symmetry.0[link.automorphism].vertices;
        let mut turned = link.turned;
        for (vertex, place) in places.iter().enumerate() {
            turned ^= (turned_to_normal >> vertex & 1) << place;
        }
        (&self.measurements[&link.class], places, turned)
    }

    /// For a finished state that was prepared for.
    pub fn verdict(&self, state: &State) -> Verdict {
        let (measurement, places, turned) = self.find(state);
        let pair = state.finished().expect("the game is over");
        measurement.verdict(pair.map(|vertex| places[vertex]), turned, self.epsilon)
    }

    pub fn correlations(&self, state: &State) -> Correlations {
        let (measurement, places, turned) = self.find(state);
        let table = measurement.correlations();
        let entry = |a: usize, b: usize| table[a][b] * sign(turned, a) * sign(turned, b);
        let row = |&a: &usize| places.iter().map(|&b| entry(a, b)).collect();
        places.iter().map(row).collect()
    }
}
