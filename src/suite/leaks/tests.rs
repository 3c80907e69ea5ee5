use itertools::{Itertools, iproduct};
use proptest::collection::vec;

use super::chance::Bets;
use super::rules::best_cut;
use super::table::Draft;
use super::*;
use crate::base::rng::Rng;
use crate::formula::Lit;
use crate::reductions::Target;
use crate::suite::families::planted;
use crate::testing::for_all;

#[test]
fn over_all_orders_of_the_answers_the_mean_wealth_is_one() {
    let orders = (0..8).combinations(3).collect_vec();
    let wealth = |trues: &Vec<usize>| {
        let answers = Vec::from_iter((0..8).map(|row| trues.contains(&row)));
        // Any rule will do that looks only at earlier answers.
        let guess = |row: usize| Some(answers[row.checked_sub(2)?] != answers[row - 1]);
        let guesses = (0..8).map(guess).collect_vec();
        Bets::new(&answers).evidence(&guesses).exp()
    };
    let mean = orders.iter().map(wealth).sum::<f64>() / orders.len() as f64;
    assert!((mean - 1.0).abs() < 1e-9, "{mean}");
}

#[test]
fn the_best_cut_is_as_good_as_any() {
    for_all(300, vec(proptest::option::of(-3..4i64), 0..8), |leads| {
        let gain = |(least, above): (usize, bool)| -> i64 {
            let signed = |(level, lead): (usize, &Option<i64>)| {
                lead.unwrap_or(0) * if (level >= least) == above { 1 } else { -1 }
            };
            leads.iter().enumerate().map(signed).sum()
        };
        let cuts = leads.iter().positions(Option::is_some).skip(1);
        let best = iproduct!(cuts, [false, true]).map(gain).max();
        assert_eq!(best_cut(&leads).map_or(0, gain), best.unwrap_or(0));
    });
}

#[test]
fn within_the_window_the_nearest_neighbour_is_exact() {
    for_all(100, vec(vec(0..9u64, 3), 0..twins::WINDOW), |points| {
        let plainly = |row: usize| {
            let apart = |other: usize| {
                let pairs = points[row].iter().zip(&points[other]);
                (pairs.map(|(a, &b)| a.abs_diff(b)).sum(), other)
            };
            (0..points.len()).filter(|&it| it != row).map(apart).min()
        };
        let expected = (0..points.len()).map(plainly).collect_vec();
        assert_eq!(twins::nearest(&points), expected);
    });
}

#[test]
fn random_answers_are_seldom_said_to_leak() {
    let (mut draft, rng) = (Draft::default(), &mut Rng::new(1));
    for place in 0..60 {
        let (cnf, mut portrait) = (planted(6 + place % 5, rng.coin(), rng), Portrait::default());
        formula_counts::of_formula(&cnf, &mut portrait);
        file_counts::of_place(place, place, &mut portrait);
        draft.add(place, portrait);
    }
    let (table, mut answers) = (draft.finish(), [true, false].repeat(30));
    let mut alarms = 0;
    for _ in 0..300 {
        rng.shuffle(&mut answers);
        let report = Report::new(&table, &answers, Coverage::default());
        assert!(report.guesses.len() > 100);
        alarms += usize::from(report.verdict != Verdict::NoneFound);
    }
    assert!(alarms <= 3, "{alarms}");
}

#[test]
fn the_clauses_are_read_off_a_shuffled_game() {
    // Signs and the order of clauses are arbitrary, so each clause is known by its variables.
    // Those that occur nowhere are not read, so they are not counted.
    let outline = |cnf: &Cnf| {
        let occurring = cnf.clauses().literals().iter().map(|it| it.var());
        let occurring = occurring.sorted().dedup().collect_vec();
        let rank = |lit: &Lit| occurring.binary_search(&lit.var()).unwrap();
        let variables = |clause: &[Lit]| Vec::from_iter(clause.iter().map(rank).sorted());
        Vec::from_iter(cnf.clauses().iter().map(variables).sorted())
    };
    let lengths = |cnf: &Cnf| Vec::from_iter(outline(cnf).iter().map(Vec::len).sorted());
    for seed in 0..5 {
        let cnf = planted(8, seed % 2 == 0, &mut Rng::new(seed));
        let read = |target: Target| {
            let game = target.reduction().build(&cnf).game().shuffled(seed).0;
            wiring::clauses_of(&game).unwrap_or_else(|| panic!("{target}"))
        };
        for target in [Target::Hex, Target::Geography, Target::EdgeGeography] {
            assert_eq!(outline(&read(target)), outline(&cnf), "{target}");
        }
        assert_eq!(lengths(&read(Target::MakerBreaker)), lengths(&cnf));
    }
}
