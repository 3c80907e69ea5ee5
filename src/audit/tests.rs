use std::collections::BTreeSet;
use std::time::Duration;

use itertools::Itertools;

use super::judge::Judgement;
use super::*;
use crate::Output;
use crate::formula::{Cnf, Lit, Quantifier};
use crate::games::Kind;
use crate::reductions::Target;
use crate::reductions::claim::read as claim;
use crate::reductions::gadgets::tests::{example, wrong_examples};
use crate::testing::{formula, meter, truth};

/// Only ever reached if no counterexample is found.
const PATIENCE: Duration = Duration::from_secs(60);

fn scope(assumptions: &[Assumption]) -> Scope {
    Scope {
        from: None,
        assumptions: assumptions.to_vec(),
        up_to: [3, 3],
        largest: 8,
        all_signs: false,
        seed: 1,
        shard: None,
    }
}

fn audit(subject: Subject<'_>, to: Option<Target>) -> Audit<'_> {
    let mut settings = Settings {
        to: to.map(Output::Target),
        budget: PATIENCE,
        largest: 8,
        ..Settings::default()
    };
    settings.limits.time = Some(PATIENCE);
    Audit::new(subject, settings).unwrap()
}

fn cnf(case: &Case) -> &Cnf {
    let Case::Formula { cnf, .. } = case else {
        panic!("not a formula")
    };
    cnf
}

/// The least form of a formula over every renaming and negation that keeps the blocks.
fn least_form(cnf: &Cnf, all_signs: bool) -> (Vec<Quantifier>, Vec<BTreeSet<usize>>) {
    let n = cnf.num_variables();
    let keeps_blocks = |order: &Vec<usize>| {
        cnf.blocks()
            .all(|(_, block)| block.clone().all(|var| block.contains(&order[var])))
    };
    let form = |(order, flips): (Vec<usize>, usize)| {
        let image = |lit: &Lit| {
            2 * order[lit.var().index()] + ((lit.index() % 2) ^ (flips >> lit.var().index() & 1))
        };
        cnf.clauses()
            .iter()
            .map(|clause| clause.iter().map(image).collect())
            .sorted()
            .collect()
    };
    let symmetries = (0..n)
        .permutations(n)
        .filter(keeps_blocks)
        .cartesian_product(0..if all_signs { 1 } else { 1 << n });
    (cnf.prefix().to_vec(), symmetries.map(form).min().unwrap())
}

#[test]
fn each_class_of_formulas_comes_exactly_once() {
    for (level @ [variables, clauses], all_signs) in [[0, 2], [1, 3], [2, 3], [3, 1]]
        .into_iter()
        .cartesian_product([false, true])
    {
        let matrices = (0..2 * variables)
            .map(Lit::from_index)
            .powerset()
            .combinations_with_replacement(clauses);
        let prefixes = (0..1 << variables).map(|bits| {
            (0..variables)
                .map(|var| Quantifier::wanting(bits >> var & 1 == 1))
                .collect_vec()
        });
        let all = matrices
            .cartesian_product(prefixes)
            .map(|(matrix, prefix)| least_form(&Cnf::new(prefix, matrix), all_signs));
        let listed = Scope {
            all_signs,
            ..scope(&[])
        }
        .members(level)
        .map(|case| least_form(cnf(&case), all_signs))
        .sorted()
        .collect_vec();
        assert_eq!(listed, all.sorted().dedup().collect_vec(), "{level:?}");
    }
}

#[test]
fn each_class_of_graphs_comes_exactly_once() {
    // Simple graphs on 4 vertices with a root number 20, and simple digraphs on 3 with a root, 36.
    for (kind, vertices, classes) in [(Kind::UndirectedGeography, 4, 20), (Kind::Geography, 3, 36)]
    {
        let scope = Scope {
            from: Some(kind),
            ..scope(&[Assumption::NoLoops, Assumption::NoRepeats])
        };
        assert_eq!(
            (0..=6)
                .map(|edges| scope.members([vertices, edges]).count())
                .sum::<usize>(),
            classes
        );
    }
}

#[test]
fn each_class_of_hypergraphs_comes_exactly_once() {
    // Up to renaming, there are 80 Boolean functions of three variables. Half are false when all three are.
    for (assumptions, classes) in [
        (&[Assumption::NoRepeats][..], 80),
        (&[Assumption::NoRepeats, Assumption::NoEmptyClause], 40),
    ] {
        let scope = Scope {
            from: Some(Kind::MakerBreaker),
            ..scope(assumptions)
        };
        assert_eq!(
            (0..=8).flat_map(|sets| scope.members([3, sets])).count(),
            classes
        );
    }
}

#[test]
fn random_hypergraphs_have_the_answer_asked_for() {
    let scope = Scope {
        from: Some(Kind::MakerBreaker),
        ..scope(&[Assumption::ThreeLiterals, Assumption::NoUnusedVariable])
    };
    for (index, wanted) in (100..110).cartesian_product([true, false]) {
        let Ok(Some(Case::Game(game))) = scope.random(index, wanted, &mut meter()) else {
            panic!("no game for {index}")
        };
        assert_eq!(crate::testing::answer(&game, crate::Engine::Naive), wanted);
        assert!(game.sets().iter().all(|set| set.len() == 3));
    }
}

#[test]
fn a_game_is_shown_on_one_line() {
    let fork = case::hypergraph(Kind::MakerBreaker, 3, [vec![0, 1], vec![0, 2]]);
    let shown = [
        fork,
        case::game(Kind::Hex, 3, [[0, 2]]),
        case::game(Kind::NodeKayles, 1, []),
    ];
    assert_eq!(
        shown.map(|game| Case::Game(game).show()),
        [
            "maker-breaker on 3 vertices with the sets {0, 1}, {0, 2}",
            "hex on 3 vertices, between 0 and 1, with the edge 0–2",
            "node-kayles on 1 vertex with no edges",
        ]
    );
}

fn built_ins_pass(scope: Scope, every: usize) {
    for &target in Target::ALL {
        let audit = audit(Subject::built_in(), Some(target));
        for case in scope
            .levels()
            .into_iter()
            .flat_map(|level| scope.members(level))
            .step_by(every)
            .filter(|case| crate::testing::is_searchable(target, cnf(case)))
        {
            assert!(
                matches!(audit.judge(&case), Ok(Judgement::Agrees(_))),
                "{target}: {}",
                case.show()
            );
        }
    }
}

#[test]
fn the_built_in_reductions_pass_on_a_spread_of_small_formulas() {
    built_ins_pass(scope(&[]), 101);
}

#[test]
#[ignore = "takes minutes"]
fn long_the_built_in_reductions_pass_on_every_formula_of_three_variables_and_clauses() {
    built_ins_pass(
        Scope {
            all_signs: true,
            ..scope(&[])
        },
        1,
    );
}

#[test]
fn random_formulas_have_the_answer_asked_for_and_keep_the_assumptions() {
    use Assumption::*;
    let scope = scope(&[
        Alternating,
        ExistsFirst,
        ThreeLiterals,
        NoUnusedVariable,
        NoRepeats,
    ]);
    for (index, answer) in (0..40).zip([true, false].into_iter().cycle()) {
        let case = scope
            .random(100 * index, answer, &mut meter())
            .unwrap()
            .unwrap();
        let cnf = cnf(&case);
        assert_eq!(truth(cnf), answer);
        assert!(
            cnf.variables()
                .all(|(var, quantifier)| quantifier.is_exists() == (var.index() % 2 == 0))
        );
        assert!(cnf.clauses().iter().all(|clause| clause.len() == 3));
    }
}

#[test]
fn each_wrong_variant_is_caught_with_a_small_formula_and_a_certificate() {
    for (name, gadgets) in wrong_examples() {
        let report = audit(Subject::gadgets(crate::Gadgets(gadgets)), None)
            .run()
            .unwrap();
        let found = report.counterexample.unwrap();
        let Source::Formula(formula) = &found.source else {
            panic!("not a formula")
        };
        assert!(found.is_minimal && formula.num_variables() <= 2, "{name}");
        assert_eq!(found.certified_answer, Some(!found.expected), "{name}");
        let game = &found.game.as_ref().unwrap().0.game;
        let end = crate::game::Position::after(game, &found.line).unwrap();
        let first_wins = end.winner().map(|winner| winner.is_first());
        assert_eq!(first_wins, found.certified_answer, "{name}");
        if name.contains("mirrored") || name.contains("no-literal") {
            assert!(matches!(found.fault, Fault::Choice(_)), "{name}");
        }
    }
}

#[test]
fn a_large_failure_shrinks() {
    let mut audit = audit(
        Subject::gadgets(crate::Gadgets(example("wrong/hex-postponed-choice"))),
        None,
    );
    audit.scope.up_to = [0, 0];
    let findings = audit.search(PATIENCE).unwrap();
    let failure = findings.failure.unwrap();
    assert!(
        findings.random > 0 && cnf(&failure.case).num_variables() <= 3,
        "{}",
        failure.case.show()
    );
}

#[test]
fn all_32_edges_of_the_hex_gadgets_are_needed() {
    let gadgets = example("hex");
    let mutants = audit(Subject::gadgets(crate::Gadgets(gadgets.clone())), None)
        .mutate(&gadgets, 10 * PATIENCE)
        .unwrap();
    assert_eq!(
        mutants
            .iter()
            .filter(|mutant| mutant.kind == PartKind::Edge)
            .count(),
        32
    );
    assert!(mutants.iter().all(
        |mutant| matches!(&mutant.need, Need::Needed(failure) if failure.fault == Fault::Winner)
    ));
}

#[test]
fn claims_are_held_to_the_graph() {
    let cnf = formula(
        "forall x exists y, z: (x | y | z) & (!x | !y | z) & (x | !y | !z) & (!x | y | !z)",
    )
    .cnf;
    let cases = [
        (
            Target::PlanarGeography,
            "planar; bipartite; degree = 3; in-degree = 2; out-degree <= 2",
            true,
        ),
        (
            Target::Hex,
            "vertices = 8e + 7a + 2m + 5; edges <= (n + m)^2 + L*a + 2; vertices = 8n - a + 2(m + 1) + 3",
            true,
        ),
        (
            Target::Hex,
            "planar; bipartite; degree <= 3; vertices <= 35; vertices = 37; edges <= n²",
            false,
        ),
    ];
    for (target, claims, holds) in cases {
        for text in claims.split(';') {
            let breach = claim::parse(text).unwrap().breach(
                target.reduction().build(&cnf).game(),
                None,
                &crate::reductions::claim::formula_letters(&cnf),
            );
            assert_eq!(breach.is_none(), holds, "{text}: {breach:?}");
        }
    }
}
