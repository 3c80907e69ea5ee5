//! What `audit --json` prints.

use serde_json::{Value, json};

use super::Kept;
use crate::audit::{Counterexample, Fault, Mutant, Need, Report, Source};

fn counterexample(found: &Counterexample) -> Value {
    let text = found.source_text();
    let mut fields = match found.source {
        Source::Formula(_) => json!({"qdimacs": text, "formula_answer": found.expected}),
        _ => json!({"source": text.parse::<Value>().ok(), "source_answer": found.expected}),
    };
    fields["game_answer"] = match found.fault.is_wrong_winner() {
        true => json!(!found.expected),
        false => json!(found.certified_answer),
    };
    fields["cause"] = json!(found.fault.to_string());
    if let Fault::Choice(values) = &found.fault {
        fields["choices"] = Value::from_iter(values.clone());
    }
    fields
}

fn mutant(mutant: &Mutant) -> Value {
    let (needed, witness) = match &mutant.need {
        Need::Needed(witness) => (Some(true), Some(counterexample(witness))),
        Need::Needless => (Some(false), None),
        _ => (None, None),
    };
    json!({
        "gadget": mutant.gadget,
        "kind": mutant.kind.name(),
        "part": mutant.part,
        "needed": needed,
        "witness": witness,
    })
}

pub(super) fn report(report: &Report, kept: Option<&Kept>) -> Value {
    let found = report.counterexample.as_ref().map(|found| {
        let mut fields = counterexample(found);
        fields["line"] = json!(found.line);
        fields["folder"] = json!(kept.map(|kept| kept.folder.to_string_lossy()));
        fields["replay"] = json!(kept.map(|kept| &kept.replay));
        fields
    });
    let unsettled: Vec<String> = report.unsettled.iter().map(ToString::to_string).collect();
    let mut fields = json!({
        "verdict": report.verdict.to_string(),
        "true_cases": report.true_cases,
        "false_cases": report.false_cases,
        "undecided": report.undecided,
        "counterexample": found,
        "random_cases": report.random_cases,
        "covered": report.covered,
        "seconds": report.seconds,
        "unsettled": unsettled,
    });
    if let Some(Err(unproved)) = &report.proof {
        fields["unproved"] = json!(unproved.to_string());
    }
    if let Some(mutants) = &report.mutants {
        fields["mutants"] = mutants.iter().map(mutant).collect();
    }
    fields
}
