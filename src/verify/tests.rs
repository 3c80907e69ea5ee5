use proptest::prelude::*;

use super::*;
use crate::formula::evaluate::evaluate_circuit;
use crate::formula::{Clauses, Lit};
use crate::testing::*;

#[test]
fn normalisation_keeps_the_truth_of_any_circuit() {
    for_all(3000, prop_oneof![circuits(true), circuits(false)], |text| {
        let Formula {
            cnf,
            source: Some(source),
            ..
        } = formula(&text)
        else {
            unreachable!()
        };
        let truth = evaluate(&cnf, Default::default(), &mut meter())
            .unwrap()
            .truth;
        assert_eq!(evaluate_circuit(&source.circuit, &mut meter()), Ok(truth));
        assert_eq!(normal_form::check(&formula(&text), &mut meter()), Ok(()));
    });
}

#[test]
fn a_damaged_cnf_with_another_truth_is_caught() {
    let caught = std::cell::Cell::new(0);
    for_all(
        3000,
        (prop_oneof![circuits(true), circuits(false)], any::<usize>()),
        |(text, choice)| {
            let Formula {
                cnf,
                source: Some(source),
                ..
            } = formula(&text)
            else {
                unreachable!()
            };
            let (flipped, mut prefix) = (
                choice % (cnf.clauses().literals().len() + cnf.num_variables()),
                cnf.prefix().to_vec(),
            );
            flipped
                .checked_sub(cnf.clauses().literals().len())
                .into_iter()
                .for_each(|var| prefix[var] = !prefix[var]);
            let literal = |place: usize| -> Lit {
                cnf.clauses().literals()[place].negated_if(place == flipped)
            };
            let clauses: Clauses = (0..cnf.clauses().len())
                .map(|clause| cnf.clauses().span(clause).map(literal))
                .collect();
            let other = Cnf::new(prefix, clauses.iter().map(<[Lit]>::to_vec));
            if truth(&other) != truth(&cnf) {
                assert!(
                    normal_form::check_steps(&other, &source, &source.prenex(), &mut meter())
                        .is_err()
                );
                caught.set(caught.get() + 1);
            }
        },
    );
    assert!(caught.get() > 300, "{caught:?}");
}

#[test]
fn a_circuit_too_large_to_evaluate_is_still_compared_with_its_cnf() {
    let nested = (0..300).fold("p".to_owned(), |inner, level| {
        format!("(exists x{level}: x{level} xor (q and {inner}))")
    });
    let formula = formula(&format!("forall p q: {nested}"));
    assert!(formula.num_variables() > 900);
    assert_eq!(
        normal_form::check(
            &formula,
            &mut budget().or_at_most_steps(100_000_000).meter()
        ),
        Ok(())
    );
}

#[test]
fn the_verdict_follows_the_answers() {
    let game = |answer, proved, certified| {
        let report = verify_with(&formula("true"), &VerifySettings::default())
            .targets
            .remove(0);
        TargetReport {
            answer,
            proved,
            certified,
            ..report
        }
    };
    let (yes, no) = (Some(true), Some(false));
    assert_eq!(
        verdict(yes, yes, &[game(yes, false, None), game(None, true, None)]),
        Verdict::Agree
    );
    assert_eq!(
        verdict(None, yes, &[game(None, true, None)]),
        Verdict::Agree
    );
    assert_eq!(
        verdict(None, yes, &[game(yes, false, None)]),
        Verdict::Undecided
    );
    assert_eq!(
        verdict(yes, yes, &[game(yes, true, None), game(None, false, None)]),
        Verdict::Undecided
    );
    assert_eq!(
        verdict(yes, yes, &[game(no, true, None)]),
        Verdict::Disagree
    );
    assert_eq!(
        verdict(None, yes, &[game(yes, true, None), game(no, true, None)]),
        Verdict::Disagree
    );
    assert_eq!(
        verdict(yes, None, &[game(yes, true, None)]),
        Verdict::Undecided
    );
    let misshapen = TargetReport {
        has_properties: no,
        ..game(yes, true, None)
    };
    assert_eq!(verdict(yes, yes, &[misshapen]), Verdict::Disagree);
    assert_eq!(
        verdict(yes, no, &[game(yes, true, None)]),
        Verdict::Disagree
    );
    assert_eq!(verdict(yes, yes, &[game(yes, true, no)]), Verdict::Disagree);
}
