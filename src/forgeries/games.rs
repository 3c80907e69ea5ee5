//! Forged certificates and equivalence proofs, which `tests/forgeries.jsonl` holds one to a line.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Fate, conditions, failing, without};
use crate::game::proof::Proof;
use crate::game::search::Engine;
use crate::testing::{answer, budget, formula, read_proof, truth};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Forgery<'a> {
    condition: &'a str,
    shows: Danger,
    formula: Option<String>,
    #[serde(borrow)]
    game: &'a RawValue,
    proof: &'a RawValue,
}

/// What would go wrong without the condition.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
enum Danger {
    /// The checker would accept a claim that is false.
    FalseClaim,
    /// It would accept an argument that is not in its calculus, though for a claim that is true.
    BadArgument,
    Crash,
    /// The checker looks for something that is not there, and has no way to go on.
    DeadEnd,
}

fn forgeries() -> impl Iterator<Item = Forgery<'static>> {
    let lines = include_str!("../../tests/forgeries.jsonl").lines();
    lines.map(|line| serde_json::from_str(line).unwrap_or_else(|error| panic!("{line}: {error}")))
}

/// What is wrong with a forgery, if anything.
fn flaw(forgery: &Forgery) -> Option<String> {
    let game = forgery.game.get().parse::<crate::Game>().unwrap().0.game;
    let (proof, cnf) = (
        read_proof(forgery.proof.get()).unwrap(),
        forgery.formula.as_deref().map(|text| formula(text).cnf),
    );
    let check = || match (&proof, &cnf) {
        (Proof::Winner(found), None) => found.check(&game, &budget()),
        (Proof::Equivalence(hints), Some(cnf)) => hints.check(cnf, &game, &budget()),
        _ => panic!("{proof:?} does not fit {cnf:?}"),
    };
    let claimed = if let Proof::Winner(found) = &proof {
        found.answer
    } else {
        truth(cnf.as_ref().unwrap())
    };
    let (checked, failed) = failing(check);
    if !checked
        .as_ref()
        .is_err_and(|refusal| refusal.cause().contains(forgery.condition))
    {
        return Some(format!("the checker says {checked:?}"));
    }
    let danger = match without(forgery.condition, check) {
        Fate::Accepted if claimed != answer(&game, Engine::Auto) => Danger::FalseClaim,
        Fate::Accepted => Danger::BadArgument,
        Fate::Crashes => Danger::Crash,
        Fate::Refused if failed.is_empty() => Danger::DeadEnd,
        Fate::Refused => {
            return Some(format!(
                "it is also caught by {:?}",
                crate::base::refusal::waiver::FAILED.take()
            ));
        }
    };
    (danger != forgery.shows).then(|| format!("it shows {danger:?}"))
}

#[test]
fn each_forgery_is_caught_by_its_condition_alone() {
    let flaws: Vec<_> = (forgeries().zip(1..))
        .filter_map(|(forgery, line)| Some((line, forgery.condition, flaw(&forgery)?)))
        .collect();
    assert!(flaws.is_empty(), "{flaws:#?}");
}

#[test]
fn each_condition_has_a_forgery() {
    let mut unforged = conditions(&["game", "games"]);
    assert!(unforged.len() > 80);
    forgeries().for_each(|forgery| _ = unforged.remove(forgery.condition));
    assert!(unforged.is_empty(), "{unforged:#?}");
}
