use std::cell::Cell;

use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::base::rng::Rng;
use crate::formula::Quantifier;
use crate::game::search::Engine;
use crate::testing::*;

fn is_accepted(cnf: &Cnf, compiled: &dyn Instance, game: &Game) -> bool {
    let hints = compiled.hints(cnf, &budget()).unwrap();
    hints.check(cnf, game, &budget()).is_ok()
}

/// Adds or removes a set, or a member of one.
fn damage(sets: &mut Vec<Vec<Vertex>>, num_vertices: usize, rng: &mut Rng) {
    let [a, b, c] = [(); 3].map(|()| rng.below(num_vertices) as Vertex);
    if sets.is_empty() {
        return sets.push(vec![a]);
    }
    let index = rng.below(sets.len());
    let place = rng.below(sets[index].len().max(1));
    let mut set = sets[index].clone();
    match rng.below(7) {
        0 => _ = sets.remove(index),
        1 => sets.push(vec![a, b, c][..rng.below(4)].to_vec()),
        2 => sets[index].push(a),
        _ if set.is_empty() => sets[index].push(a),
        3 => _ = sets[index].remove(place),
        4 => sets[index][place] = a,
        _ => {
            set[place] = a;
            sets.push(set);
        }
    }
}

#[test]
fn no_game_whose_damaged_sets_change_the_winner_is_accepted() {
    let (changed, accepted) = (Cell::new(0), Cell::new(0));
    for_all(15_000, (cnfs(3, 3), any::<u64>()), |(cnf, seed)| {
        let (compiled, mut rng) = (ToMakerBreaker.build(&cnf), Rng::new(seed));
        let num_vertices = compiled.game().num_vertices();
        let mut sets = compiled.game().sets().to_vec();
        for _ in 0..=rng.below(2) {
            damage(&mut sets, num_vertices, &mut rng);
        }
        let game = maker_breaker::game(num_vertices, sets);
        let has_changed = answer(&game, Engine::Auto) != truth(&cnf);
        let holds = is_accepted(&cnf, &*compiled, &game);
        assert!(!(has_changed && holds), "{:?}", game.sets());
        changed.set(changed.get() + u32::from(has_changed));
        accepted.set(accepted.get() + u32::from(holds));
    });
    println!("{changed:?} changed winner, {accepted:?} accepted, none both");
    assert!(changed.get() > 2000 && accepted.get() > 100);
}

/// Every family of subsets of four vertices in which no set contains another.
fn antichains() -> Vec<Vec<u32>> {
    let mut families = vec![Vec::new()];
    for set in 0..16 {
        let is_apart = |family: &&Vec<u32>| family.iter().all(|&other| other & set != other);
        let grown = families.iter().filter(is_apart);
        let grown = grown.map(|family| [family, &[set][..]].concat());
        families.extend(grown.collect_vec());
    }
    families
}

/// Random damage seldom gets as far as the play in a region, so this tries every gadget of that size.
#[test]
fn any_gadget_that_is_accepted_for_a_variable_keeps_the_winner() {
    let (gadgets, mut accepted) = (antichains(), 0);
    assert_eq!(gadgets.len(), 168);
    let has_two_of_each = |cnf: &Cnf| cnf.num_variables() == 2 && cnf.clauses().len() == 2;
    for cnf in all_tiny_cnfs().filter(has_two_of_each).step_by(7) {
        let compiled = ToMakerBreaker.build(&cnf);
        for (var, gadget) in (0..2).cartesian_product(&gadgets) {
            let members = |&set: &u32| {
                let own = (0..4).filter(|place| set >> place & 1 == 1);
                let gate_before = (var == 1).then_some(0);
                own.map(|place| 4 * var + place)
                    .chain(gate_before)
                    .collect()
            };
            let mut sets = compiled.game().sets().to_vec();
            let first = 3 * var as usize;
            sets.splice(first..first + 3, gadget.iter().map(members));
            let game = maker_breaker::game(compiled.game().num_vertices(), sets);
            if is_accepted(&cnf, &*compiled, &game) {
                assert_eq!(answer(&game, Engine::Auto), truth(&cnf), "{gadget:?}");
                accepted += 1;
            }
        }
    }
    assert!(accepted > 100);
}

#[test]
fn the_checker_accepts_a_gadget_that_the_reduction_does_not_use() {
    // Once Maker has the gate 0, the sets are the path 1, 2, 3, 7, which Breaker must cut in the middle.
    let forall = [[0, 1, 2], [0, 2, 3], [0, 3, 7]].map(Vec::from);
    let sets = [&forall[..], &[vec![0, 2, 4, 5], vec![0, 4, 6]]].concat();
    let stage = |gate, literals, others| proof_data::Stage {
        gate,
        literals,
        others,
    };
    let proof = Gates(vec![
        stage(0, Some([2, 3]), vec![1, 7]),
        stage(4, None, vec![5]),
    ]);
    let game = maker_breaker::game(8, sets);
    let check = |text| proof.check(&formula(text).cnf, &game, &budget());
    assert_eq!(check("forall x: x"), Ok(()));
    assert!(check("exists x: x").is_err());
    assert!(!answer(&game, Engine::Naive));
}

#[test]
fn a_large_game_is_proved_in_work_that_is_linear_in_its_size() {
    let variables = 5000;
    let prefix = (0..variables).map(|var| Quantifier::wanting(var % 3 == 0));
    let every_variable = (0..variables).map(|var| Var::new(var).is(true)).collect();
    let units = (0..variables).map(|var| vec![Var::new(var).is(false)]);
    let cnf = Cnf::new(prefix.collect(), units.chain([every_variable]));
    let compiled = ToMakerBreaker.build(&cnf);
    let (game, renaming) = compiled.game().shuffled(1);
    let mut hints = compiled.hints(&cnf, &budget()).unwrap();
    hints.rename(&renaming);
    let limit = budget().or_at_most_steps(20 * game.size() as u64);
    assert_eq!(hints.follow(&cnf, &game, &mut limit.meter()), Ok(()));
}

#[test]
fn best_play_reads_back_as_values_that_decide_the_matrix() {
    for_all(200, cnfs(5, 7), |cnf| {
        let compiled = ToMakerBreaker.build(&cnf);
        let mut line = Position::new(compiled.game());
        let mut player = compiled.player(Oracle::new(&cnf, None)).unwrap();
        let winner = player.finish(&mut line, &mut meter()).unwrap();
        let literals = compiled.values(&cnf, &line);
        let values = literals.iter().map(|lit| lit.is_positive()).collect_vec();
        assert_eq!(winner.is_first(), truth(&cnf));
        assert_eq!(cnf.first_false_clause(&values).is_none(), truth(&cnf));
        let remarks = compiled.remarks(&cnf, &line);
        assert!(
            remarks
                .iter()
                .filter_map(|remark| remark.value)
                .eq(literals)
        );
    });
}
