use std::cell::Cell;

use proptest::prelude::*;

use super::*;
use crate::base::rng::Rng;
use crate::formula::Var;
use crate::game::Game;
use crate::game::proof::Proof;
use crate::game::search::Engine;
use crate::reductions::gadgets::read::parse;
use crate::reductions::{Reduction, Target};
use crate::testing::*;

const TARGETS: [Target; 3] = [Target::Geography, Target::EdgeGeography, Target::Hex];

fn bare(reduction: &dyn Reduction, cnf: &Cnf, seed: u64) -> Game {
    reduction.build(cnf).game().shuffled(seed).0
}

fn found(cnf: &Cnf, game: &Game) -> Result<Box<dyn Hints>, Refusal> {
    find(cnf, &LabelledGame::bare(game.clone()), &budget())
}

/// The proof is also written, read back and checked.
fn assert_found(cnf: &Cnf, game: &Game) {
    let hints =
        found(cnf, game).unwrap_or_else(|refusal| panic!("{}: {refusal}", game.about().name));
    let text = written(|out| Proof::Equivalence(hints.into()).write(out));
    let Proof::Equivalence(hints) = read_proof(&text).unwrap() else {
        panic!("{text}");
    };
    assert_eq!(hints.check(cnf, game, &budget()), Ok(()));
}

#[test]
fn the_built_in_games_are_proved_under_any_names() {
    for target in TARGETS.into_iter().chain([Target::PlanarGeography]) {
        let cases = if target == Target::PlanarGeography {
            40
        } else {
            300
        };
        for_all(cases, (cnfs(5, 5), any::<u64>()), |(cnf, seed)| {
            assert_found(&cnf, &bare(target.reduction(), &cnf, seed));
        });
    }
}

#[test]
fn gadgets_unlike_ours_are_proved() {
    let chained = "game geography
        exists, forall: top trap bait pit floor a x ¬x b bottom
          top -> trap -> bait
          top -> a -> b -> x -> bottom -> next
          top -> ¬x -> bottom
          a -> pit -> floor
          true: top a b x bottom
          false: top ¬x bottom
        pad start forall, start matrix, exists exists, forall forall, forall matrix: p q r
          p -> q -> r -> next
          line: p q r
        matrix: a b
          a -> b -> next
        clause: offer pick pass
          offer -> pick, pass
          pass -> next
        wire:
          clause.pick -> ¬literal
        end: last";
    let with_dead_end = include_str!("../../examples/gadgets/hex.gadgets").replace(
        "clause: check clause",
        "clause: check clause dead\n  clause -- dead",
    );
    let texts = [
        chained,
        &with_dead_end,
        include_str!("../../examples/gadgets/found/geography.gadgets"),
        include_str!("../../examples/gadgets/found/geography-bipartite.gadgets"),
        include_str!("../../examples/gadgets/found/edge-geography.gadgets"),
        include_str!("../../examples/gadgets/found/hex.gadgets"),
    ];
    for gadgets in texts.map(|text| parse(text).unwrap()) {
        for_all(30, (cnfs(4, 4), any::<u64>()), |(cnf, seed)| {
            assert_found(&cnf, &bare(&gadgets, &cnf, seed));
        });
        let long = crate::suite::families::planted(40, true, &mut Rng::new(1));
        assert_found(&long, &bare(&gadgets, &long, 3));
    }
}

#[test]
fn a_game_may_have_more_unused_variables_than_the_formula() {
    for target in TARGETS {
        for_all(100, (cnfs(4, 4), any::<u64>()), |(cnf, seed)| {
            let rng = &mut Rng::new(seed);
            let spaced = |lit: &Lit| Var::new(2 * lit.var().index() + 1).is(lit.is_positive());
            let prefix = cnf
                .prefix()
                .iter()
                .flat_map(|&own| [Quantifier::wanting(rng.coin()), own]);
            let padded = Cnf::new(
                prefix.collect(),
                cnf.clauses().iter().map(|clause| clause.iter().map(spaced)),
            );
            assert_found(&cnf, &bare(target.reduction(), &padded, seed));
        });
    }
}

#[test]
fn signs_are_found_exactly_when_trying_them_all_finds_some() {
    let as_set =
        |cnf: &Cnf, flips: usize| -> std::collections::BTreeSet<std::collections::BTreeSet<Lit>> {
            let flipped = |lit: &Lit| lit.negated_if(flips >> lit.var().index() & 1 == 1);
            cnf.clauses()
                .iter()
                .map(|clause| clause.iter().map(flipped).collect())
                .collect()
        };
    let matches = Cell::new(0);
    for_all(2000, any::<u64>(), |seed| {
        // Many clauses on few sets of variables have many symmetries.
        let rng = &mut Rng::new(seed);
        let mut draw = || {
            let supports = [[0, 1], [1, 2], [0, 2], [2, 3]]
                .into_iter()
                .flat_map(|support| [support; 2]);
            let mut clauses = Vec::new();
            for (number, [a, b]) in supports.enumerate() {
                let first = number % 2 == 0;
                clauses.push([Var::new(a).is(first), Var::new(b).is(rng.coin())]);
            }
            Cnf::new(vec![Quantifier::Exists; 4], clauses)
        };
        let (cnf, other) = (draw(), draw());
        let reading = Reading {
            prefix: other.prefix().to_vec(),
            clauses: other.clauses().iter().map(<[Lit]>::to_vec).collect(),
        };
        let signs = matching::find(&reading, &cnf, &mut meter()).ok();
        let flips = signs.map(|signs| {
            (0..4)
                .filter(|&var| signs.is_exchanged[var])
                .map(|var| 1 << var)
                .sum()
        });
        let fits = |flips| as_set(&other, flips) == as_set(&cnf, 0);
        assert_eq!(flips.map(fits), (0..16).any(fits).then_some(true));
        matches.set(matches.get() + u32::from(flips.is_some()));
    });
    assert!((50..1950).contains(&matches.get()), "{matches:?}");
}

#[test]
fn parity_equations_do_not_slow_the_choice_of_signs() {
    let cnf = crate::suite::families::planted(400, true, &mut Rng::new(1));
    assert_found(&cnf, &bare(Target::Geography.reduction(), &cnf, 1));
}

/// Prints how many games were still proved, and how many changed their winner.
fn no_damaged_game_is_wrongly_proved(target: Target, cases: u32) {
    let (proved, changed) = (Cell::new(0), Cell::new(0));
    for_all(cases, (cnfs(2, 3), any::<u64>()), |(cnf, seed)| {
        let game = damaged(&bare(target.reduction(), &cnf, seed), &mut Rng::new(seed));
        let limits = crate::SearchLimits {
            steps: Some(20_000_000),
            ..Default::default()
        };
        let is_proved = find(&cnf, &LabelledGame::bare(game.clone()), &limits.start()).is_ok();
        let has_changed = answer(&game, Engine::Auto) != truth(&cnf);
        assert!(!(is_proved && has_changed));
        proved.set(proved.get() + u32::from(is_proved));
        changed.set(changed.get() + u32::from(has_changed));
    });
    println!("{target}: of {cases}, {proved:?} are proved and {changed:?} have another winner");
    assert!(
        proved.get() > cases / 50 && changed.get() > cases / 50,
        "{proved:?} {changed:?}"
    );
}

#[test]
fn damaged_games_are_proved_only_if_the_winner_stays() {
    for (target, cases) in TARGETS.into_iter().zip([2000, 2000, 150]) {
        no_damaged_game_is_wrongly_proved(target, cases);
    }
}

#[test]
#[ignore = "long"]
fn long_ten_thousand_damaged_games_of_each_kind() {
    for target in TARGETS {
        no_damaged_game_is_wrongly_proved(target, 10_000);
    }
}
