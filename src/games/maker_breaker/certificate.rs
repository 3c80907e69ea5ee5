//! Checks the winner's plan in Maker–Breaker.
//!
//! The idea: a position is the list of what Maker still lacks of each unbroken set. The checker walks
//! the plan from its last step, and holds each step to every position that leads to it.
//!
//! The invariant: a step's player wins its position with the other to move. A step of Maker's plays
//! only in its zone, which is all the moves below it, so it holds whatever Breaker owns elsewhere.
//! A move on a vertex that is in no set changes nothing, so no move needs to be checked for legality.
//!
//! The sources: Erdős and Selfridge (1973) for the potential, and Hales and Jewett (1963) for pairs.

use std::collections::BTreeSet;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::proof_data::{Citation, Plan, Step};
use super::{BREAKER, MAKER};
use crate::base::budget::Meter;
use crate::base::refusal::{Refusal, require};
use crate::game::{Game, Player, Vertex};

/// Each set is in ascending order.
type Sets = Vec<Vec<Vertex>>;

fn holds(set: &[Vertex], vertex: Vertex) -> bool {
    set.binary_search(&vertex).is_ok()
}

fn after(sets: &Sets, player: Player, is_taken: impl Fn(Vertex) -> bool) -> Sets {
    let is_left = |vertex: &Vertex| !is_taken(*vertex);
    if player == MAKER {
        let lacking = |set: &Vec<Vertex>| set.iter().copied().filter(is_left).collect();
        sets.iter().map(lacking).collect()
    } else {
        let is_unbroken = |set: &&Vec<Vertex>| set.iter().all(is_left);
        sets.iter().filter(is_unbroken).cloned().collect()
    }
}

fn size(sets: &Sets) -> usize {
    sets.iter().map(|set| 1 + set.len()).sum()
}

/// The same position without the sets that hold another, and in a fixed order.
fn minimal(mut sets: Sets, meter: &mut Meter) -> Result<Sets, Refusal> {
    meter.work(10 * size(&sets))?;
    sets.sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    if sets.first().is_some_and(Vec::is_empty) {
        return Ok(vec![Vec::new()]);
    }
    let mut degrees: FxHashMap<Vertex, usize> = FxHashMap::default();
    for &vertex in sets.iter().flatten() {
        *degrees.entry(vertex).or_default() += 1;
    }
    let mut kept = Sets::new();
    let mut by_rarest: FxHashMap<Vertex, Vec<usize>> = FxHashMap::default();
    for set in sets {
        let mut rivals = set
            .iter()
            .filter_map(|vertex| by_rarest.get(vertex))
            .flatten();
        meter.work(rivals.clone().count())?;
        if !rivals.any(|&rival| kept[rival].iter().all(|&vertex| holds(&set, vertex))) {
            let rarest = set.iter().min_by_key(|vertex| degrees[vertex]);
            let rarest = *rarest.expect("no set is empty");
            by_rarest.entry(rarest).or_default().push(kept.len());
            kept.push(set);
        }
    }
    Ok(kept)
}

/// Adds up 2^−length over the sets in binary, so that nothing is rounded.
fn weighs_under_a_half(sets: &Sets) -> bool {
    let mut places_of_ones = BTreeSet::new();
    for set in sets {
        let mut place = set.len() as i64;
        while places_of_ones.remove(&place) {
            place -= 1;
        }
        places_of_ones.insert(place);
    }
    places_of_ones.first().is_none_or(|&place| place > 1)
}

fn player_of(step: &Step) -> Player {
    Player::winner(matches!(step, Step::Complete | Step::Threats(_)))
}

/// The zone of the next step, given those of the earlier ones. Breaker's steps have none.
fn zone(step: &Step, zones: &[Vec<Vertex>], meter: &mut Meter) -> Result<Vec<Vertex>, Refusal> {
    let Step::Threats(threats) = step else {
        return Ok(Vec::new());
    };
    let mut stopped: FxHashMap<Vertex, usize> = FxHashMap::default();
    for (made, then) in threats {
        let later = &zones[*then as usize];
        meter.work(10 * (1 + later.len()))?;
        for &vertex in later.iter().filter(|&other| other != made).chain([made]) {
            *stopped.entry(vertex).or_default() += 1;
        }
    }
    require(
        !threats.is_empty() && stopped.values().all(|&count| count < threats.len()),
        "one move stops all of Maker's threats",
    )?;
    Ok(stopped.into_keys().sorted_unstable().collect())
}

/// What is left once Breaker looks after the pairs. Maker may get either vertex of each, so she is given both.
fn beyond_pairs(sets: &Sets, pairs: &[[Vertex; 2]]) -> Result<Sets, Refusal> {
    let both_ways = pairs.iter().flat_map(|&[a, b]| [(a, b), (b, a)]);
    let partners: FxHashMap<Vertex, Vertex> = both_ways.collect();
    require(
        partners.len() == 2 * pairs.len(),
        "Breaker's pairs use a vertex twice",
    )?;
    let has_pair = |set: &[Vertex]| {
        let mut others = set.iter().filter_map(|vertex| partners.get(vertex));
        others.any(|&partner| holds(set, partner))
    };
    let unpaired = sets.iter().filter(|set| !has_pair(set)).cloned().collect();
    Ok(after(&unpaired, MAKER, |vertex| {
        partners.contains_key(&vertex)
    }))
}

/// The sets of each part. Breaker always answers in the part that Maker played in.
fn shared_out(sets: &Sets, parts: &[(Vec<Vertex>, Citation)]) -> Result<Vec<Sets>, Refusal> {
    let mut homes = FxHashMap::default();
    for (index, (vertices, _)) in parts.iter().enumerate() {
        homes.extend(vertices.iter().map(|&vertex| (vertex, index)));
    }
    let mut shares = vec![Sets::new(); parts.len()];
    for set in sets {
        let home = set.iter().map(|vertex| homes.get(vertex)).all_equal_value();
        let home = home.ok().flatten();
        require(home.is_some(), "a set lies within none of Breaker's parts")?;
        if let Some(&home) = home {
            shares[home].push(set.clone());
        }
    }
    Ok(shares)
}

/// Whether each vertex has one of the moves in all its sets. That move serves Maker at least as well.
fn dominate_all(
    moves: &FxHashSet<Vertex>,
    sets: &Sets,
    meter: &mut Meter,
) -> Result<bool, Refusal> {
    let mut betters: FxHashMap<Vertex, Vec<Vertex>> = FxHashMap::default();
    for set in sets {
        let listed = set.iter().copied().filter(|vertex| moves.contains(vertex));
        let listed = listed.collect_vec();
        for &vertex in set.iter().filter(|vertex| !moves.contains(vertex)) {
            let common = betters.entry(vertex).or_insert_with(|| listed.clone());
            meter.work(1 + common.len())?;
            common.retain(|&better| holds(set, better));
        }
    }
    Ok(betters.values().all(|common| !common.is_empty()))
}

/// Checks what a step says of a position, and returns the positions that it leaves to other steps.
fn follow(step: &Step, sets: &Sets, meter: &mut Meter) -> Result<Vec<Sets>, Refusal> {
    let is_made = sets.iter().any(Vec::is_empty);
    let mut rest = Vec::new();
    match step {
        Step::Complete => require(is_made, "Maker has completed no set")?,
        Step::Threats(threats) => {
            for &(made, _) in threats {
                meter.work(5 * size(sets))?;
                rest.push(after(sets, MAKER, |vertex| vertex == made));
            }
        }
        Step::Potential => require(
            weighs_under_a_half(sets),
            "the sets weigh too much for the bound of Erdős and Selfridge",
        )?,
        Step::Pairs(pairs, _) => {
            meter.work(10 * pairs.len())?;
            rest.push(beyond_pairs(sets, pairs)?);
        }
        Step::Parts(parts) => {
            meter.work(parts.iter().map(|part| 10 + 10 * part.0.len()).sum())?;
            rest = shared_out(sets, parts)?;
        }
        Step::Replies(replies) => {
            require(!is_made, "Breaker replies though a set is complete")?;
            let moves = replies.iter().map(|reply| reply.0).collect();
            require(
                dominate_all(&moves, sets, meter)?,
                "a move of Maker's has no reply, and none that has one dominates it",
            )?;
            for &(made, reply, _) in replies {
                meter.work(10 * size(sets))?;
                let attacked = after(sets, MAKER, |vertex| vertex == made);
                rest.push(after(&attacked, BREAKER, |vertex| vertex == reply));
            }
        }
    }
    Ok(rest)
}

fn start(game: &Game) -> Sets {
    let ascending = |set: &Vec<Vertex>| set.iter().copied().sorted_unstable().dedup().collect();
    let mut sets: Sets = game.sets().iter().map(ascending).collect();
    for (player, stones) in Player::BOTH.into_iter().zip(&game.setup().stones) {
        let stones: FxHashSet<_> = stones.iter().collect();
        sets = after(&sets, player, |vertex| stones.contains(&vertex));
    }
    sets
}

pub(super) fn winner(game: &Game, plan: &Plan, meter: &mut Meter) -> Result<Player, Refusal> {
    let winner = player_of(plan.steps.last().ok_or("the plan has no steps")?);
    let (mut zones, mut times_cited) = (Vec::new(), vec![0usize; plan.steps.len()]);
    for (index, step) in plan.steps.iter().enumerate() {
        let at_step = |refusal: Refusal| refusal.at(index);
        for cited in step.citations() {
            let earlier = plan.steps[..index].get(cited as usize);
            let earlier = earlier.ok_or("a step of the plan cites one that is not earlier");
            let is_alike =
                player_of(earlier.map_err(Refusal::from).map_err(at_step)?) == player_of(step);
            require(is_alike, "the plan has steps of both Maker and Breaker").map_err(at_step)?;
            times_cited[cited as usize] += 1;
        }
        zones.push(zone(step, &zones, meter).map_err(at_step)?);
    }
    require(
        plan.first.is_none() || game.to_move() == winner,
        "the plan has a first move, but its player is not to move",
    )?;

    let opened = after(&start(game), winner, |vertex| Some(vertex) == plan.first);
    let mut waiting = vec![(plan.steps.len() - 1, opened)];
    let mut seen = FxHashSet::default();
    while let Some((index, mut sets)) = waiting.pop() {
        let step = &plan.steps[index];
        if winner == MAKER {
            sets.retain(|set| set.iter().all(|&vertex| holds(&zones[index], vertex)));
        }
        let (sets, cited) = (minimal(sets, meter)?, step.citations());
        let may_recur = times_cited[index] > 1 && !cited.is_empty();
        if may_recur && !seen.insert((index, sets.clone())) {
            continue;
        }
        let rest = follow(step, &sets, meter).map_err(|refusal| refusal.at(index))?;
        waiting.extend(cited.into_iter().map(|cited| cited as usize).zip(rest));
    }
    Ok(winner)
}
