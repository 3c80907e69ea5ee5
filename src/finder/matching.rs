//! Lays the formula that a game spells onto the formula that it is said to play.
//!
//! The variables keep their order, so only their signs are unknown. Take the clauses on one set of
//! variables. The changes of sign that turn the game's into the formula's differ from each other by
//! symmetries of those clauses, and so form an affine space over the field of two elements. Finding
//! signs that suit every set is therefore Gaussian elimination, however symmetric the formula is.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::Reading;
use crate::base::budget::Meter;
use crate::base::error::counted;
use crate::base::refusal::Refusal;
use crate::formula::{Cnf, Lit, Quantifier, Var};
use crate::game::proof::Played;

pub(super) struct Match {
    /// `None` if the game plays the formula's own prefix.
    pub prefix: Option<Vec<Played>>,
    /// For each choice of the game, whether its first result stands for "false".
    pub is_exchanged: Vec<bool>,
}

/// A set of variables. Two are added by their symmetric difference.
type Vector = BTreeSet<usize>;

/// The variables of a clause that have one sign, and those that have both.
type Support = [Vec<usize>; 2];

/// For each support, the variables that are negated in each of its clauses.
type Groups = BTreeMap<Support, BTreeSet<Vector>>;

fn grouped(clauses: impl Iterator<Item = Vec<Lit>>) -> Groups {
    let mut groups = Groups::new();
    for mut clause in clauses {
        clause.sort_unstable();
        clause.dedup();
        let (mut support, mut negated) = (Support::default(), Vector::new());
        for signs in clause.chunk_by(|a, b| a.var() == b.var()) {
            support[signs.len() - 1].push(signs[0].var().index());
            negated.extend((!signs[0].is_positive()).then_some(signs[0].var().index()));
        }
        groups.entry(support).or_default().insert(negated);
    }
    groups
}

/// Says that an odd number of these variables change sign, or an even one.
struct Equation {
    variables: Vector,
    is_odd: bool,
}

/// The equations on the changes of sign that turn `read` into `wanted`. `None` if no change does.
fn equations(
    variables: &[usize],
    read: &BTreeSet<Vector>,
    wanted: &BTreeSet<Vector>,
    meter: &mut Meter,
) -> Result<Option<Vec<Equation>>, Refusal> {
    let mut changes = Vec::new();
    for (first, target) in read.first().into_iter().cartesian_product(wanted) {
        meter.work(20 * read.len() * variables.len())?;
        let change = first ^ target;
        if read.len() == wanted.len()
            && read
                .iter()
                .all(|clause| wanted.contains(&(clause ^ &change)))
        {
            changes.push(change);
        }
    }
    let Some(offset) = changes.first() else {
        return Ok(None);
    };
    // A basis of the symmetries, in which each vector has a variable that no other has.
    let mut basis: Vec<(usize, Vector)> = Vec::new();
    for change in &changes {
        let reduce = |rest: Vector, (own, vector): &(usize, Vector)| match rest.contains(own) {
            true => &rest ^ vector,
            false => rest,
        };
        let rest = basis.iter().fold(change ^ offset, reduce);
        if let Some(&own) = rest.first() {
            for (_, vector) in basis.iter_mut().filter(|(_, vector)| vector.contains(&own)) {
                *vector = &*vector ^ &rest;
            }
            basis.push((own, rest));
        }
    }
    let is_bound = |variable: &&usize| basis.iter().all(|(own, _)| own != *variable);
    let equation = |&variable: &usize| {
        let free = basis
            .iter()
            .filter(|(_, vector)| vector.contains(&variable));
        let variables: Vector = free.map(|&(own, _)| own).chain([variable]).collect();
        let is_odd = variables.intersection(offset).count() % 2 == 1;
        Equation { variables, is_odd }
    };
    Ok(Some(
        variables.iter().filter(is_bound).map(equation).collect(),
    ))
}

/// `Err` holds a variable of an equation that contradicts the others.
fn solve(
    mut all: Vec<Equation>,
    count: usize,
    meter: &mut Meter,
) -> Result<Result<Vec<bool>, usize>, Refusal> {
    all.sort_by_key(|equation| equation.variables.len());
    let mut by_last: Vec<Option<Equation>> = (0..count).map(|_| None).collect();
    for mut equation in all {
        let blamed = equation.variables.last().copied().unwrap_or_default();
        while let Some(known) = equation
            .variables
            .last()
            .and_then(|&last| by_last[last].as_ref())
        {
            meter.work(20 * (known.variables.len() + equation.variables.len()))?;
            equation.variables = &equation.variables ^ &known.variables;
            equation.is_odd ^= known.is_odd;
        }
        match equation.variables.last() {
            Some(&last) => by_last[last] = Some(equation),
            None if equation.is_odd => return Ok(Err(blamed)),
            None => {}
        }
    }
    let mut changes = vec![false; count];
    for (variable, equation) in by_last.iter().enumerate() {
        if let Some(Equation { variables, is_odd }) = equation {
            changes[variable] = variables
                .iter()
                .fold(*is_odd, |odd, &other| odd ^ changes[other]);
        }
    }
    Ok(Ok(changes))
}

/// For each of the formula's variables, the choice of the game that plays it.
type Places = Vec<Option<usize>>;

fn used(literals: impl Iterator<Item = Lit>) -> Vector {
    literals.map(|lit| lit.var().index()).collect()
}

/// Pairs off the variables that are in some clause. An empty clause hides the others from a game,
/// and then each variable takes the first choice that has its quantifier.
fn places(reading: &Reading, cnf: &Cnf) -> Result<Places, Refusal> {
    let wanted = used(cnf.clauses().literals().iter().copied());
    let is_false = reading.clauses.iter().any(Vec::is_empty);
    let read = match is_false {
        true => (0..reading.prefix.len()).collect(),
        false => used(reading.clauses.iter().flatten().copied()),
    };
    if reading.prefix == cnf.prefix() && (is_false || read == wanted) {
        return Ok((0..cnf.num_variables()).map(Some).collect());
    } else if read.len() < wanted.len() || (read.len() > wanted.len() && !is_false) {
        let [read, wanted] = [read, wanted].map(|all| counted(all.len(), "variable"));
        return Err(Refusal::new(format!(
            "the game's clauses have {read}, and the formula's have {wanted}"
        )));
    }
    let (mut places, mut choices) = (vec![None; cnf.num_variables()], read.into_iter());
    for var in wanted {
        let fits = |&choice: &usize| reading.prefix[choice] == cnf.prefix()[var];
        places[var] = choices
            .find(|choice| !is_false || fits(choice))
            .filter(fits);
        if places[var].is_none() {
            let bound = cnf.show_bound(Var::new(var));
            return Err(Refusal::new(format!(
                "the game gives the choice of {bound} to the wrong player"
            )));
        }
    }
    Ok(places)
}

/// The formula's clauses that a game must test. None is tested after an empty one, and perhaps none before it.
fn tested<'a>(reading: &Reading, cnf: &'a Cnf) -> impl Iterator<Item = &'a [Lit]> {
    let is_constant = reading.clauses.iter().all(Vec::is_empty);
    let empty = cnf.clauses().iter().position(<[Lit]>::is_empty);
    let start = empty.filter(|_| is_constant).unwrap_or(0);
    let end = empty.map_or(cnf.clauses().len(), |empty| empty + 1);
    cnf.clauses().iter().take(end).skip(start)
}

pub(super) fn find(reading: &Reading, cnf: &Cnf, meter: &mut Meter) -> Result<Match, Refusal> {
    let places = places(reading, cnf)?;
    let added = |quantifier: &Quantifier| match quantifier {
        Quantifier::Exists => Played::Exists,
        Quantifier::Forall => Played::Forall,
    };
    let mut prefix: Vec<Played> = reading.prefix.iter().map(added).collect();
    for (var, place) in places.iter().enumerate() {
        place
            .iter()
            .for_each(|&place| prefix[place] = Played::Variable(var));
    }
    let name = |&choice: &usize| match prefix[choice] {
        Played::Variable(var) => cnf.show(Var::new(var).is(true)),
        _ => format!("its choice number {}", choice + 1),
    };

    let moved = |lit: &Lit| Some(Var::new(places[lit.var().index()]?).is(lit.is_positive()));
    let wanted =
        grouped(tested(reading, cnf).map(|clause| clause.iter().filter_map(moved).collect()));
    let read = grouped(reading.clauses.iter().cloned());
    let (none, mut all) = (BTreeSet::new(), Vec::new());
    for support in wanted.keys().merge(read.keys()).dedup() {
        let [read, wanted] = [&read, &wanted].map(|groups| groups.get(support).unwrap_or(&none));
        let Some(equations) = equations(&support[0], read, wanted, meter)? else {
            let names = support.iter().flatten().take(8).map(name).join(", ");
            let names = if names.is_empty() {
                "no variable"
            } else {
                &names
            };
            return Err(Refusal::new(format!(
                "the game and the formula differ in their clauses on {names}"
            )));
        };
        all.extend(equations);
    }
    let is_exchanged = solve(all, prefix.len(), meter)?.map_err(|choice| {
        Refusal::new(format!(
            "no choice of signs fits all the clauses on {}",
            name(&choice)
        ))
    })?;
    let is_own = prefix
        .iter()
        .copied()
        .eq((0..cnf.num_variables()).map(Played::Variable));
    Ok(Match {
        prefix: (!is_own).then_some(prefix),
        is_exchanged,
    })
}
