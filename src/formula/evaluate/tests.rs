use super::*;
use crate::testing::*;

fn assert_equals_expansion(cnf: &Cnf) {
    let expected = truth(cnf);
    let methods: [Method; _] = [cegar::evaluate, qcdcl::evaluate];
    for (method, thorough) in methods
        .into_iter()
        .flat_map(|method| [(method, true), (method, false)])
    {
        let outcome = simplified(cnf, thorough, method, &mut meter()).unwrap();
        assert_eq!(outcome.truth, expected);
        if cnf.prefix().first() == Some(&Quantifier::wanting(expected)) {
            assert_eq!(
                truth(&cnf.restricted(&outcome.outer)),
                expected,
                "the outer values win"
            );
        }
    }
}

#[test]
fn every_method_equals_expansion_and_its_values_win() {
    all_tiny_cnfs().for_each(|cnf| assert_equals_expansion(&cnf));
    for_all(3000, cnfs(12, 30), |cnf| assert_equals_expansion(&cnf));
}

#[test]
#[ignore = "long"]
fn long_evaluators_equal_expansion() {
    for_all(300_000, cnfs(14, 36), |cnf| assert_equals_expansion(&cnf));
}

#[test]
fn the_fast_methods_agree_past_the_reach_of_expansion() {
    use crate::formula::Var;
    let mut rng = crate::base::rng::Rng::new(3);
    let mut truths = Vec::new();
    for block in [1, 2, 5, 10].repeat(12) {
        // Every block of the given size is followed by one of the other kind.
        let prefix: Vec<_> = (0..60)
            .map(|var| Quantifier::wanting(var / block % 2 == 1))
            .collect();
        let owned_by = |owner| {
            (0..60)
                .filter(|&var| prefix[var] == owner)
                .collect::<Vec<_>>()
        };
        let (e, a) = (owned_by(Quantifier::Exists), owned_by(Quantifier::Forall));
        let clauses: Vec<_> = (0..140)
            .map(|_| [&e, &e, &e, &a].map(|vars| Var::new(rng.pick(vars)).is(rng.coin())))
            .collect();
        let cnf = Cnf::new(prefix, clauses);
        let expected = simplified(&cnf, true, cegar::evaluate, &mut meter())
            .unwrap()
            .truth;
        assert_eq!(
            simplified(&cnf, false, qcdcl::evaluate, &mut meter())
                .unwrap()
                .truth,
            expected
        );
        truths.push(expected);
    }
    assert!(truths.contains(&true) && truths.contains(&false));
}

#[test]
fn values_are_reported_only_when_the_outermost_player_wins() {
    let outer = |text| {
        evaluate(&formula(text).cnf, Evaluator::Auto, &mut meter())
            .unwrap()
            .outer
    };
    assert_eq!(
        outer("exists a b forall u: (a or u) and (not b or u)"),
        [true, false]
    );
    assert_eq!(
        outer("forall a b exists c: (not a or c) and (b or not c)"),
        [true, false]
    );
    assert_eq!(outer("forall x exists y: x <-> y"), [false; 0]);
    let naive = evaluate(
        &formula("exists a b forall u: (a or u) and (not b or u)").cnf,
        Evaluator::Expansion,
        &mut meter(),
    );
    assert_eq!(naive.unwrap().outer, [true, false]);
}
