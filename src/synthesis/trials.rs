//! The small formulas on which candidates are tried.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::audit::{Assumption, Unproved, admits, admitted_formula};
use crate::base::rng::Rng;
use crate::formula::{Cnf, Lit, Quantifier};
use crate::reductions::claim::{Claim, formula_letters};
use crate::reductions::gadgets::{Gadgets, Sketch, witnesses};

/// The variables and the clauses of the random formulas on which the claims are tried.
const SAMPLE_SIZES: [[usize; 2]; 6] = [[1, 3], [2, 6], [3, 9], [5, 15], [8, 40], [12, 120]];
const SAMPLES_OF_EACH_SIZE: usize = 6;

/// Each list has its smallest formulas first.
pub(super) struct Trials {
    /// Those on which the lemmas are checked.
    pub witnesses: Vec<Cnf>,
    /// Every formula with at most two variables and two clauses, and its truth.
    pub tiny: Vec<(Cnf, bool)>,
    pub claims: Vec<Claim>,
    /// Those on which the claims must hold.
    pub samples: Vec<Cnf>,
}

fn size(cnf: &Cnf) -> usize {
    4 * cnf.num_variables() + 2 * cnf.clauses().len() + cnf.clauses().literals().len()
}

fn is_true(cnf: &Cnf, values: &[bool]) -> bool {
    let with = |value| is_true(cnf, &[values, &[value]].concat());
    match cnf.prefix().get(values.len()) {
        Some(Quantifier::Exists) => with(true) || with(false),
        Some(Quantifier::Forall) => with(true) && with(false),
        None => cnf.first_false_clause(values).is_none(),
    }
}

fn tiny_formulas() -> impl Iterator<Item = Cnf> {
    let of_length = |length| {
        std::iter::repeat_n([Quantifier::Exists, Quantifier::Forall], length)
            .multi_cartesian_product()
    };
    let formulas = (0..=2).flat_map(of_length).flat_map(|prefix| {
        let clauses = (0..2 * prefix.len())
            .map(Lit::from_index)
            .powerset()
            .collect_vec();
        let matrices = clauses
            .into_iter()
            .powerset()
            .take_while(|matrix| matrix.len() <= 2);
        matrices.map(move |matrix| Cnf::new(prefix.clone(), matrix))
    });
    formulas.sorted_by_key(size)
}

/// A claim about size may hold until one count is large. These have many variables in each pattern, or many clauses.
fn long_formulas() -> impl Iterator<Item = Cnf> {
    const MANY: usize = 500;
    let with_pattern = |pattern: [bool; 2]| {
        let prefix = (0..MANY).map(|var| Quantifier::wanting(pattern[var % 2]));
        Cnf::new(prefix.collect(), [[Lit::from_index(0)]])
    };
    let with_clauses = |width| {
        let clause = (0..width).map(Lit::from_index).collect_vec();
        Cnf::new(vec![Quantifier::Exists; 3], vec![clause; MANY])
    };
    let patterns = [[true, true], [true, false], [false, false]].map(with_pattern);
    patterns.into_iter().chain([1, 6].map(with_clauses))
}

impl Trials {
    pub fn new(gadgets: &Gadgets, assumptions: &[Assumption]) -> Self {
        let witnesses = witnesses(gadgets.target)
            .into_iter()
            .map(|(cnf, _)| cnf)
            .sorted_by_key(size)
            .collect_vec();
        let rng = &mut Rng::new(1);
        let sizes = SAMPLE_SIZES
            .into_iter()
            .flat_map(|size| [size; SAMPLES_OF_EACH_SIZE]);
        let random = sizes.filter_map(|size| admitted_formula(assumptions, size, rng));
        let samples = tiny_formulas()
            .chain(witnesses.clone())
            .chain(long_formulas())
            .filter(|cnf| admits(assumptions, cnf))
            .chain(random);
        let has_claims = !gadgets.claims.is_empty();
        Self {
            tiny: tiny_formulas()
                .map(|cnf| (cnf.clone(), is_true(&cnf, &[])))
                .collect(),
            claims: gadgets.claims.clone(),
            samples: samples
                .take_while(|_| has_claims)
                .sorted_by_key(size)
                .collect(),
            witnesses,
        }
    }

    /// How the formula's game breaks a claim, if it does.
    pub fn breach_on(&self, gadgets: &Gadgets, cnf: &Cnf) -> Option<String> {
        let (game, letters) = (gadgets.assemble(cnf).game, formula_letters(cnf));
        self.claims
            .iter()
            .find_map(|claim| claim.breach(&game, None, &letters))
    }

    pub fn breach(&self, gadgets: &Gadgets) -> Option<String> {
        self.samples
            .iter()
            .find_map(|cnf| self.breach_on(gadgets, cnf))
    }

    /// Why no way to fill the holes can succeed, if that is plain.
    pub fn obstacle(&self, sketch: &Sketch, assumptions: &[Assumption]) -> Option<String> {
        if let Err(unproved) = sketch.check_given_premises() {
            return Some(Unproved::of(unproved).to_string());
        }
        let bounds_occurrences = assumptions
            .iter()
            .any(|one| one.most_occurrences().is_some());
        let has_terminals = sketch.gadgets.target.kind().about().has_terminals();
        self.claims.iter().find_map(|claim| {
            let cause = match claim.constant_bound_on_arrivals()? {
                true if has_terminals => "each variable adds an edge at `t`, so only `inner-degree` can have a constant bound",
                _ if bounds_occurrences => return None,
                _ => "each occurrence of a literal adds an edge at its variable's gadget, so it needs the assumption `two-occurrences`",
            };
            Some(format!("the claim `{}` cannot hold for every formula: {cause}", claim.text))
        })
    }
}

/// Moves the formulas that refute candidates to the front of a search, since they are likely to do so again.
#[derive(Default)]
pub(super) struct Refuters(pub Vec<usize>);

impl Refuters {
    /// Whether one of those known so far refutes this candidate.
    pub fn any(&mut self, mut refutes: impl FnMut(usize) -> bool) -> bool {
        let found = self.0.iter().position(|&known| refutes(known));
        found
            .inspect(|&place| self.0[..=place].rotate_right(1))
            .is_some()
    }

    /// As [`Self::any`], but goes on to all of `count` formulas, and learns the first that refutes it.
    pub fn any_of(&mut self, count: usize, mut refutes: impl FnMut(usize) -> bool) -> bool {
        self.any(&mut refutes)
            || (0..count)
                .find(|&formula| refutes(formula))
                .inspect(|&new| self.0.insert(0, new))
                .is_some()
    }
}

/// What one thread has learned.
#[derive(Default)]
pub(super) struct Lessons {
    pub of_play: Refuters,
    pub of_claims: Refuters,
    /// In Hex, the most positions that a refutation by each formula has taken.
    pub efforts: FxHashMap<usize, usize>,
}
