//! The features of a formula in prenex CNF.

use itertools::Itertools;

use super::portrait::{Few, Likeness, Portrait, Topic, fingerprint, multiset};
use crate::base::budget::{SearchLimits, Stop};
use crate::formula::evaluate::Sat;
use crate::formula::{Cnf, Lit, Quantifier};

/// How many of the outermost blocks have their sizes taken.
const MOST_BLOCKS: usize = 8;

#[derive(Clone, Copy)]
struct Variable {
    quantifier: Quantifier,
    positive: usize,
    negative: usize,
    is_in_unit: bool,
}

impl Variable {
    fn degree(&self) -> usize {
        self.positive + self.negative
    }

    /// The occurrences of its commoner sign and of its rarer one, which scrambling does not change.
    fn split(&self) -> (usize, usize) {
        let (positive, negative) = (self.positive, self.negative);
        (positive.max(negative), positive.min(negative))
    }
}

struct Clause {
    length: usize,
    negative: usize,
    universal: usize,
    /// The fingerprint of its set of variables.
    variables: u64,
}

pub(super) fn of_formula(cnf: &Cnf, portrait: &mut Portrait) {
    let (variables, clauses) = (variables_of(cnf), clauses_of(cnf));
    of_sizes(cnf, portrait);
    let only = |quantifier| {
        let has_it = |variable: &&Variable| variable.quantifier == quantifier;
        variables.iter().filter(has_it).copied().collect_vec()
    };
    of_variables("variables", &variables, portrait);
    if cnf.prefix().contains(&Quantifier::Forall) {
        of_variables("existential variables", &only(Quantifier::Exists), portrait);
        of_variables("universal variables", &only(Quantifier::Forall), portrait);
    }
    of_clauses(&clauses, portrait);
    let unsigned = unsigned_fingerprint(cnf);
    portrait.fingerprints.insert(Likeness::Unsigned, unsigned);
}

fn variables_of(cnf: &Cnf) -> Vec<Variable> {
    let unused = |&quantifier| Variable {
        quantifier,
        positive: 0,
        negative: 0,
        is_in_unit: false,
    };
    let mut variables = cnf.prefix().iter().map(unused).collect_vec();
    for clause in cnf.clauses().iter() {
        for lit in clause {
            let variable = &mut variables[lit.var().index()];
            variable.positive += usize::from(lit.is_positive());
            variable.negative += usize::from(!lit.is_positive());
            variable.is_in_unit |= clause.len() == 1;
        }
    }
    variables
}

fn is_universal(cnf: &Cnf, lit: &Lit) -> bool {
    !cnf.prefix()[lit.var().index()].is_exists()
}

fn clauses_of(cnf: &Cnf) -> Vec<Clause> {
    let names = (0..cnf.num_variables()).map(fingerprint).collect_vec();
    let clause = |literals: &[Lit]| Clause {
        length: literals.len(),
        negative: literals.iter().filter(|lit| !lit.is_positive()).count(),
        universal: literals.iter().filter(|lit| is_universal(cnf, lit)).count(),
        variables: multiset(literals.iter().map(|lit| names[lit.var().index()])),
    };
    cnf.clauses().iter().map(clause).collect()
}

fn of_sizes(cnf: &Cnf, portrait: &mut Portrait) {
    let (variables, clauses) = (cnf.num_variables(), cnf.clauses().len());
    let universal = cnf.prefix().iter().filter(|one| !one.is_exists()).count();
    for (things, count) in [
        ("variables", variables),
        ("clauses", clauses),
        ("literals", cnf.clauses().literals().len()),
        ("existential variables", variables - universal),
        ("universal variables", universal),
        ("blocks", cnf.blocks().count()),
        (
            "clauses for 100 variables",
            100 * clauses / variables.max(1),
        ),
    ] {
        portrait.count(Topic::Sizes, things, count);
    }
    for (number, (_, block)) in (1..=MOST_BLOCKS).zip(cnf.blocks()) {
        let things = format!("variables in block {number}");
        portrait.count(Topic::Sizes, &things, block.len());
    }
    let begins_with_all = cnf.prefix().first() == Some(&Quantifier::Forall);
    portrait.state(Topic::Sizes, "the prefix begins with ∀", begins_with_all);
}

fn of_variables(noun: &str, variables: &[Variable], portrait: &mut Portrait) {
    let all = || variables.iter();
    let is_pure = |one: &&Variable| matches!(one.split(), (1.., 0));
    let pure = all().filter(is_pure).count();
    let units = all().filter(|one| one.is_in_unit).count();
    let unused = all().filter(|one| one.degree() == 0).count();
    portrait.count(Topic::Literals, &format!("pure {noun}"), pure);
    portrait.count(Topic::Literals, &format!("{noun} in unit clauses"), units);
    portrait.count(Topic::Literals, &format!("unused {noun}"), unused);

    let degrees = || all().map(Variable::degree);
    let odd = degrees().filter(|degree| degree % 2 == 1).count();
    portrait.count(Topic::Degrees, &format!("{noun} of odd degree"), odd);
    let highest = degrees().max().unwrap_or(0) as u64;
    let words = format!("the highest degree of the {noun}");
    portrait.measure(Topic::Degrees, words, highest);
    let named = |degree: &usize| format!("{noun} of degree {degree}");
    portrait.histogram(Topic::Degrees, degrees(), named);

    let (topic, splits) = (Topic::Signs, || all().map(Variable::split));
    let gaps = || splits().map(|(commoner, rarer)| commoner - rarer);
    let uneven = gaps().filter(|&gap| gap > 0).count();
    portrait.count(topic, &format!("{noun} that favour one sign"), uneven);
    let words = format!("the total by which {noun} favour one sign");
    portrait.measure(topic, words, gaps().sum::<usize>() as u64);
    let negative: usize = all().map(|one| one.negative).sum();
    portrait.count(topic, &format!("minus signs on {noun}"), negative);
    let share = 1000 * negative / degrees().sum::<usize>().max(1);
    let things = format!("minus signs in 1,000 occurrences of {noun}");
    portrait.count(topic, &things, share);
    let named = |gap: &Few| format!("{noun} that favour one sign by {gap}");
    portrait.histogram(topic, gaps().map(Few::of), named);
    let classes = splits().map(|(commoner, rarer)| (Few::of(commoner), Few::of(rarer)));
    portrait.histogram(topic, classes, |(commoner, rarer)| {
        format!("{noun} with the sign counts {commoner} and {rarer}")
    });
}

fn of_clauses(clauses: &[Clause], portrait: &mut Portrait) {
    let parity = |count: usize| ["even", "odd"][count % 2];
    let mut classes = Classes { clauses, portrait };
    classes.count(|_| (), |()| "clauses".to_owned());
    classes.count(
        |clause| parity(clause.negative),
        |parity| format!("clauses with an {parity} number of minus signs"),
    );
    classes.count(
        |clause| parity(clause.length - clause.negative),
        |parity| format!("clauses with an {parity} number of positive literals"),
    );
    classes.count(
        |clause| Few::of(clause.length),
        |length| format!("clauses of length {length}"),
    );
    classes.count(
        |clause| Few::of(clause.negative),
        |negative| format!("clauses whose minus signs number {negative}"),
    );
    classes.count(
        |clause| Few::of(clause.length - clause.negative),
        |positive| format!("clauses whose positive literals number {positive}"),
    );
    classes.count(
        |clause| Few::of(clause.universal),
        |universal| format!("clauses whose universal literals number {universal}"),
    );
    classes.count(
        |clause| [clause.length, clause.negative].map(Few::of),
        |[length, negative]| format!("clauses of length {length} with {negative} negated"),
    );
    classes.count(
        |clause| [clause.length, clause.universal].map(Few::of),
        |[length, universal]| format!("clauses of length {length} with {universal} universal"),
    );
    for (end, clause) in [("first", clauses.first()), ("last", clauses.last())] {
        let Some(clause) = clause else { continue };
        for (things, count) in [
            ("literals", clause.length),
            ("minus signs", clause.negative),
        ] {
            let things = format!("{things} in the {end} clause");
            portrait.count(Topic::Clauses, &things, count);
        }
    }
}

struct Classes<'a> {
    clauses: &'a [Clause],
    portrait: &'a mut Portrait,
}

impl Classes<'_> {
    /// Counts the clauses of each class, and their distinct sets of variables.
    fn count<C: Copy + Ord + std::hash::Hash>(
        &mut self,
        class: impl Fn(&Clause) -> C,
        name: impl Fn(&C) -> String,
    ) {
        let (topic, all) = (Topic::Clauses, || self.clauses.iter());
        self.portrait.histogram(topic, all().map(&class), &name);
        let sets = all().map(|clause| (class(clause), clause.variables));
        let sets = rustc_hash::FxHashSet::from_iter(sets);
        let named = |class: &C| format!("distinct variable sets of {}", name(class));
        let classes = sets.into_iter().map(|(class, _)| class);
        self.portrait.histogram(topic, classes, named);
    }
}

/// Colours each variable by its clauses, and each clause by its variables, a few times over.
fn unsigned_fingerprint(cnf: &Cnf) -> u64 {
    const ROUNDS: usize = 3;
    let mut colours = cnf.prefix().iter().map(fingerprint).collect_vec();
    for _ in 0..ROUNDS {
        let mut sums = colours.clone();
        for clause in cnf.clauses().iter() {
            let colour = multiset(clause.iter().map(|lit| colours[lit.var().index()]));
            for lit in clause {
                let sum = &mut sums[lit.var().index()];
                *sum = sum.wrapping_add(colour);
            }
        }
        colours = sums.into_iter().map(fingerprint).collect();
    }
    multiset(colours)
}

/// Says whether the bare matrix was decided within the limits.
pub(super) fn of_matrix(cnf: &Cnf, limits: &SearchLimits, portrait: &mut Portrait) -> bool {
    let mut record = |matrix: &str, found: Result<bool, Stop>| {
        for (word, value) in [("satisfiable", true), ("unsatisfiable", false)] {
            let words = format!("{matrix} is found {word}");
            portrait.state(Topic::Matrix, words, found == Ok(value));
        }
    };
    let bare = is_satisfiable(cnf, |_| true, limits);
    record("the bare matrix", bare);
    if cnf.prefix().contains(&Quantifier::Forall) {
        let found = is_satisfiable(cnf, |lit| !is_universal(cnf, lit), limits);
        record("the matrix without its universal literals", found);
    }
    bare.is_ok()
}

fn is_satisfiable(
    cnf: &Cnf,
    is_kept: impl Fn(&Lit) -> bool,
    limits: &SearchLimits,
) -> Result<bool, Stop> {
    let meter = &mut limits.start().meter();
    let mut sat = Sat::new(meter);
    for clause in cnf.clauses().iter() {
        sat.add(&clause.iter().copied().filter(&is_kept).collect_vec());
    }
    sat.solve(&[], meter)
}
