//! Checks that a game of Maker–Breaker plays a formula.
//!
//! The proof divides the vertices into a row of small regions, each with a *gate*, and one last vertex,
//! the *goal*. A set belongs to the last region that it touches, and must hold the gate before that
//! region. The goal's only set is the goal with all the gates. A region either gives a variable its
//! value or tests a clause. Each set of a clause also holds one literal's vertex from an earlier region.
//!
//! If the formula is true, Maker passes through the regions in order. She has shown that she can take
//! each gate, and each true literal, by threats alone. So the later regions stay untouched, and at the
//! end she takes the goal.
//!
//! If it is false, Breaker answers each move within its region, where he has shown that he can block
//! every set, and can have the false literal by the time that Maker has the gate. He makes two exceptions:
//!
//! - If Maker moves in a region, or takes the goal, while the gate before it is free, he takes that gate.
//!   This blocks all the sets of that region, and the goal's set.
//! - If she moves in a clause whose literals are all his, its sets are blocked already, so he takes the goal.
//!
//! Maker cannot take every gate without meeting one of the two, and after that she has no set left to fill.

mod region;

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use region::{MOST_VERTICES, Mask, Region};

use super::proof_data::Stage;
use crate::base::budget::Meter;
use crate::base::refusal::{Refusal, require};
use crate::formula::{Cnf, Lit, Quantifier, Var};
use crate::game::{Game, Vertex};

// A region's vertices are numbered as `Stage::vertices` lists them.
const GATE: Mask = 1;
const TRUE: Mask = 2;
const FALSE: Mask = 4;

/// Where a vertex lies.
#[derive(Clone, Copy, Default)]
struct Place {
    /// For the goal, this is the number of steps.
    step: usize,
    bit: Mask,
    literal: Option<Lit>,
}

/// The parts of a region's sets that lie within it, by the earlier literal that each set needs.
type LocalSets = BTreeMap<Option<Lit>, BTreeSet<Mask>>;

/// The one vertex that no step names.
fn goal(num_vertices: usize, stages: &[Stage]) -> Result<Vertex, Refusal> {
    let named = || stages.iter().flat_map(Stage::vertices);
    let in_order = named().sorted_unstable().zip(0..);
    let first_gap = in_order.take_while(|(vertex, rank)| vertex == rank).count() as Vertex;
    require(
        (named().chain([first_gap]).sorted_unstable()).eq(0..num_vertices as Vertex),
        "the steps do not name all the vertices but one, each once",
    )?;
    Ok(first_gap)
}

fn places(num_vertices: usize, stages: &[Stage], goal: Vertex) -> Result<Vec<Place>, Refusal> {
    let mut places = vec![Place::default(); num_vertices];
    let mut num_variables = 0;
    for (step, stage) in stages.iter().enumerate() {
        require(
            stage.vertices().count() <= MOST_VERTICES,
            "the step has too many vertices to try every line",
        )
        .map_err(|refusal| refusal.at(step))?;
        for (index, vertex) in stage.vertices().enumerate() {
            places[vertex as usize].step = step;
            places[vertex as usize].bit = 1 << index;
        }
        if let Some([when_true, when_false]) = stage.literals {
            let variable = Var::new(num_variables);
            places[when_true as usize].literal = Some(variable.is(true));
            places[when_false as usize].literal = Some(variable.is(false));
            num_variables += 1;
        }
    }
    places[goal as usize].step = stages.len();
    Ok(places)
}

/// The earlier literal that a set of this step needs, and the set's part within the step's region.
fn localize(
    set: &[Vertex],
    step: usize,
    stages: &[Stage],
    places: &[Place],
) -> Result<(Option<Lit>, Mask), Refusal> {
    let gate_before = step.checked_sub(1).map(|before| stages[before].gate);
    require(
        gate_before.is_none_or(|gate| set.contains(&gate)),
        "a set lacks the gate of the step before",
    )?;
    let rest = set.iter().filter(|&&vertex| Some(vertex) != gate_before);
    let (inside, outside): (Vec<Place>, Vec<Place>) = rest
        .map(|&vertex| places[vertex as usize])
        .partition(|place| place.step == step);
    let literal = outside.first().and_then(|place| place.literal);
    if stages[step].literals.is_some() {
        require(
            outside.is_empty(),
            "a variable's set needs an earlier vertex besides that gate",
        )?;
    } else {
        require(
            outside.len() == 1 && literal.is_some(),
            "a clause's set does not need just one earlier literal besides that gate",
        )?;
    }
    Ok((literal, inside.iter().map(|place| place.bit).sum()))
}

/// Hands each set to the last region that it touches.
fn sets_by_step(
    sets: &[Vec<Vertex>],
    stages: &[Stage],
    goal: Vertex,
    places: &[Place],
    meter: &mut Meter,
) -> Result<Vec<LocalSets>, Refusal> {
    let mut by_step = vec![LocalSets::new(); stages.len()];
    let mut with_goal = BTreeSet::new();
    for set in sets {
        meter.work(1 + set.len())?;
        let set = set.iter().copied().sorted_unstable().dedup().collect_vec();
        require(!set.is_empty(), "an empty set wins before play begins")?;
        let last = set.iter().map(|&vertex| places[vertex as usize].step).max();
        match last {
            Some(step) if step < stages.len() => {
                let (literal, part) =
                    localize(&set, step, stages, places).map_err(|refusal| refusal.at(step))?;
                by_step[step].entry(literal).or_default().insert(part);
            }
            Some(_) => _ = with_goal.insert(set),
            None => {}
        }
    }
    let gates = stages.iter().map(|stage| stage.gate);
    let all_gates = gates.chain([goal]).sorted_unstable().collect_vec();
    require(
        with_goal == BTreeSet::from([all_gates]),
        "the goal's sets are not the one that has all the gates",
    )?;
    Ok(by_step)
}

/// Checks that a region plays a variable with this quantifier, or else a clause.
fn check_region(
    stage: &Stage,
    quantifier: Option<Quantifier>,
    sets: &LocalSets,
    meter: &mut Meter,
) -> Result<(), Refusal> {
    // Whoever chooses must be able to get either literal. The other player must get one of the two.
    let (makers_aims, breakers_aims): (&[Mask], &[Mask]) = match quantifier {
        Some(Quantifier::Exists) => (&[TRUE, FALSE], &[TRUE | FALSE]),
        Some(Quantifier::Forall) => (&[TRUE | FALSE], &[TRUE, FALSE]),
        None => (&[GATE], &[0]),
    };
    let num_vertices = stage.vertices().count();
    let all_sets = sets.values().flatten().copied().collect();
    // Any one true literal must take Maker through a clause, while Breaker must be ready for all at once.
    let makers_sets = match quantifier {
        Some(_) => vec![&all_sets],
        None => sets.values().collect(),
    };
    for sets in makers_sets {
        let region = Region { num_vertices, sets };
        meter.work(region.cost())?;
        require(
            makers_aims
                .iter()
                .all(|&aim| region.maker_forces(GATE, aim)),
            "Maker cannot pass the step by threats alone",
        )?;
    }
    let region = Region {
        num_vertices,
        sets: &all_sets,
    };
    meter.work(region.cost())?;
    require(
        (breakers_aims.iter()).all(|&aim| region.breaker_holds(GATE, aim)),
        "Breaker cannot block the step's sets and get his literal",
    )
}

/// Drops the clauses that are always true, and forgets order and repeats.
fn as_set(clauses: impl Iterator<Item = BTreeSet<Lit>>) -> BTreeSet<BTreeSet<Lit>> {
    let can_be_false = |clause: &BTreeSet<Lit>| clause.iter().all(|&lit| !clause.contains(&!lit));
    clauses.filter(can_be_false).collect()
}

pub(super) fn check(
    cnf: &Cnf,
    game: &Game,
    stages: &[Stage],
    meter: &mut Meter,
) -> Result<(), Refusal> {
    let at_end = |refusal: Refusal| refusal.at(stages.len().saturating_sub(1));
    require(
        game.to_move().is_first() && game.setup().each_stone().next().is_none(),
        "the game does not begin with Maker to move and every vertex free",
    )?;
    let goal = goal(game.num_vertices(), stages)?;
    let places = places(game.num_vertices(), stages, goal)?;
    let by_step = sets_by_step(game.sets(), stages, goal, &places, meter)?;
    let variables = stages.iter().filter(|stage| stage.literals.is_some());
    require(
        variables.count() == cnf.num_variables(),
        "the steps with literals are not as many as the variables",
    )
    .map_err(at_end)?;

    let (mut quantifiers, mut tested) = (cnf.prefix().iter().copied(), Vec::new());
    for (step, (stage, sets)) in stages.iter().zip(&by_step).enumerate() {
        let quantifier = stage.literals.and_then(|_| quantifiers.next());
        check_region(stage, quantifier, sets, meter).map_err(|refusal| refusal.at(step))?;
        if stage.literals.is_none() {
            tested.push(sets.keys().flatten().copied().collect());
        }
    }
    let clauses = cnf.clauses().iter();
    require(
        as_set(tested.into_iter())
            == as_set(clauses.map(|clause| clause.iter().copied().collect())),
        "the steps without literals do not test the clauses",
    )
    .map_err(at_end)
}
