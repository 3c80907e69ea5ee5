use proptest::prelude::*;

use super::*;
use crate::evaluate::evaluate_circuit;
use crate::formula::{Clauses, Lit};
use crate::testing::*;

/// QCIR with shared gates, free variables, and quantifiers under every connective if `nested`.
fn circuits(nested: bool) -> impl Strategy<Value = String> {
    any::<u64>().prop_map(move |seed| {
        let mut rng = crate::rng::Rng::new(seed);
        let gates = 1 + rng.below(7);
        let mut text = format!("#QCIR-G14\nforall(1)\nexists(2)\noutput({}{})\n", rng.pick(&["", "-"]), 4 + gates);
        for gate in 5..5 + gates {
            let (name, arity) = rng.pick(
                &[
                    ("and", 0),
                    ("and", 2),
                    ("and", 3),
                    ("or", 1),
                    ("or", 2),
                    ("xor", 2),
                    ("ite", 3),
                    ("exists", 1),
                    ("forall", 1),
                ][..7 + 2 * usize::from(nested)],
            );
            let bound = if name.len() > 3 { rng.pick(&["2; ", "3; ", "3, 4; "]) } else { "" };
            let input =
                |_| format!("{}{}", rng.pick(&["", "-"]), gate - 1 - rng.below(gate - 1).min(rng.below(gate - 1)));
            text += &format!("{gate} = {name}({bound}{})\n", (0..arity).map(input).collect::<Vec<_>>().join(", "));
        }
        text
    })
}

#[test]
fn normalisation_keeps_the_truth_of_any_circuit() {
    for_all(3000, prop_oneof![circuits(true), circuits(false)], |text| {
        let Formula { cnf, source: Some(source), .. } = formula(&text) else { unreachable!() };
        let truth = evaluate(&cnf, Default::default(), &mut meter()).unwrap().truth;
        assert_eq!(evaluate_circuit(&source.circuit, &mut meter()), Ok(truth));
        assert_eq!(normal_form::check(&cnf, &source, Ok(truth), &mut meter()).1, Ok(true));
    });
}

#[test]
fn a_damaged_cnf_with_another_truth_is_caught() {
    let caught = std::cell::Cell::new(0);
    for_all(3000, (circuits(false), any::<usize>()), |(text, choice)| {
        let Formula { cnf, source: Some(source), .. } = formula(&text) else { unreachable!() };
        let (flipped, mut prefix) =
            (choice % (cnf.clauses().literals().len() + cnf.num_variables()), cnf.prefix().to_vec());
        flipped.checked_sub(cnf.clauses().literals().len()).into_iter().for_each(|var| prefix[var] = !prefix[var]);
        let literal = |place: usize| -> Lit { cnf.clauses().literals()[place].negated_if(place == flipped) };
        let clauses: Clauses = (0..cnf.clauses().len()).map(|clause| cnf.clauses().span(clause).map(literal)).collect();
        let other = Cnf::new(prefix, clauses.iter().map(<[Lit]>::to_vec));
        if truth(&other) != truth(&cnf) {
            assert_eq!(normal_form::check(&other, &source, Err(Stop::Time), &mut meter()).1, Ok(false));
            caught.set(caught.get() + 1);
        }
    });
    assert!(caught.get() > 300, "{caught:?}");
}

#[test]
fn the_verdict_follows_the_answers() {
    let game = |answer, proved, certified| {
        let report = verify(&formula("true"), &Options::default()).targets.remove(0);
        TargetReport { answer, proved, certified, ..report }
    };
    let (yes, no) = (Some(true), Some(false));
    assert_eq!(verdict(yes, yes, &[game(yes, false, None), game(None, true, None)]), Verdict::Agree);
    assert_eq!(verdict(None, yes, &[game(None, true, None)]), Verdict::Agree);
    assert_eq!(verdict(None, yes, &[game(yes, false, None)]), Verdict::Undecided);
    assert_eq!(verdict(yes, yes, &[game(yes, true, None), game(None, false, None)]), Verdict::Undecided);
    assert_eq!(verdict(yes, yes, &[game(no, true, None)]), Verdict::Disagree);
    assert_eq!(verdict(None, yes, &[game(yes, true, None), game(no, true, None)]), Verdict::Disagree);
    assert_eq!(verdict(yes, no, &[game(yes, true, None)]), Verdict::Disagree);
    assert_eq!(verdict(yes, yes, &[game(yes, true, no)]), Verdict::Disagree);
}
