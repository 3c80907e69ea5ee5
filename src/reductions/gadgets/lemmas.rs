//! The lemmas of a finished proof, each with the cases in which it was checked, for a reader.

use itertools::Itertools;

use super::assembly::{Assembly, GadgetCopy, Meaning};
use super::flaw::Explainer;
use super::hints::LookAhead;
use super::prove::{settle_look_ahead, witnesses};
use super::{Gadgets, Slot, Unproved, has_terminals};
use crate::base::budget::{Budget, Meter, Stop};
use crate::formula::files::readable;
use crate::formula::{Cnf, Lit};
use crate::game::{Position, Vertex};

pub(crate) struct Lemma {
    pub title: String,
    pub statement: &'static str,
    /// The first row is the heading.
    pub cases: Vec<Vec<String>>,
}

fn lemma(
    title: impl Into<String>,
    statement: &'static str,
    heading: &[&str],
    cases: Vec<Vec<String>>,
) -> Lemma {
    let heading = heading.iter().map(|&cell| cell.to_owned()).collect();
    Lemma {
        title: title.into(),
        statement,
        cases: [heading]
            .into_iter()
            .chain(cases.into_iter().unique())
            .collect(),
    }
}

/// The vertices as their own gadgets name them.
fn names(assembly: &Assembly, vertices: impl IntoIterator<Item = Vertex>) -> String {
    let located = vertices
        .into_iter()
        .filter_map(|vertex| assembly.locate(vertex));
    located.map(|(_, name)| name).join(" ")
}

fn title(cnf: &Cnf, assembly: &Assembly, copy: &GadgetCopy) -> String {
    match copy.meaning {
        Meaning::Variable(var) => Slot::of(cnf.prefix()[var.index()]).name().to_owned(),
        _ => assembly.gadgets.all[copy.gadget].title(),
    }
}

fn stage_statement(title: &str) -> &'static str {
    match title {
        "exists" => {
            "With Blue to move, the region equals {{⊤ | Q1}, {⊤ | Q0} | ⊥}: Blue picks one of the two lines, and is then to move again."
        }
        "forall" => {
            "With Blue to move, the region equals {{⊤ | Q1, Q0} | ⊥}: Red picks one of the two lines, and Blue is then to move again."
        }
        "clause" => {
            "If a wire joins the clause to t, the region equals {{⊤ | Q} | ⊥}, and play moves on. Otherwise it equals ⊥, and Red wins."
        }
        "end" => "The region equals {⊤ | ⊥}: whoever moves first wins.",
        _ => "The region equals {{⊤ | Q} | ⊥}: play moves on by the line, and nobody has a choice.",
    }
}

/// A case is a gadget and the one after it.
fn stage_lemmas(
    gadgets: &Gadgets,
    formulas: &[(Cnf, Slot)],
    look_ahead: &mut LookAhead,
) -> Vec<Lemma> {
    let mut cases = Vec::new();
    for (cnf, _) in formulas {
        let assembly = &gadgets.assemble(cnf);
        let chain = assembly.chain();
        for (index, stage) in look_ahead.hex_stages(cnf, assembly).into_iter().enumerate() {
            let next = chain
                .get(index + 1)
                .map_or("none".to_owned(), |next| title(cnf, assembly, next));
            let lines = stage
                .blue
                .into_iter()
                .map(|blue| names(assembly, blue))
                .join(" / ");
            let case = vec![next, names(assembly, stage.ahead), lines];
            cases.push((title(cnf, assembly, chain[index]), case));
        }
    }
    let titles = cases.iter().map(|(title, _)| title).unique();
    let of_gadget = |title: &String| {
        let own = cases
            .iter()
            .filter(|(other, _)| other == title)
            .map(|(_, case)| case.clone());
        let heading = [
            "next gadget",
            "vertices borrowed from it",
            "blue afterwards",
        ];
        lemma(
            format!("The stage of the {title} gadget"),
            stage_statement(title),
            &heading,
            own.collect(),
        )
    };
    let mut lemmas: Vec<Lemma> = titles.map(of_gadget).collect();
    lemmas.sort_by_key(|lemma| {
        ["exists", "forall", "pad", "matrix", "clause", "end"]
            .iter()
            .position(|name| lemma.title.contains(name))
    });
    lemmas
}

fn variable_cases(cnf: &Cnf, assembly: &Assembly) -> Vec<Vec<String>> {
    let mut moves = 0;
    let case = |(var, stretch): (usize, (&[GadgetCopy], &GadgetCopy))| {
        let before = var
            .checked_sub(1)
            .map_or(Slot::Start, |var| Slot::of(cnf.prefix()[var]));
        let [when_true, when_false] = [true, false].map(|value| {
            stretch
                .0
                .iter()
                .flat_map(|copy| assembly.line(copy, value))
                .collect_vec()
        });
        let mover = ["first", "second"][moves % 2];
        moves += when_true.len();
        let own = Slot::of(cnf.prefix()[var]).name();
        let words = [own, before.name(), mover].map(str::to_owned);
        [
            words.to_vec(),
            vec![names(assembly, when_true), names(assembly, when_false)],
        ]
        .concat()
    };
    assembly.stretches().enumerate().map(case).collect()
}

/// For each way to give the variables values: those values, the winner after the last variable, and best play.
fn endings(cnf: &Cnf, assembly: &Assembly, meter: &mut Meter) -> Result<Vec<[String; 3]>, Stop> {
    let mut endings = Vec::new();
    for values in std::iter::repeat_n([true, false], cnf.num_variables()).multi_cartesian_product()
    {
        let Some((game, moves)) = assembly.after_choosing(&values) else {
            continue;
        };
        let position = Position::after(&game, &moves).expect("the lines can be played");
        let (winner, line) = Explainer {
            cnf,
            assembly,
            meter,
        }
        .best_play(position)?;
        let winner = game.about().player_name(winner).to_owned();
        endings.push([values.iter().join(" "), winner, names(assembly, line)]);
    }
    Ok(endings)
}

fn geography_lemmas(
    gadgets: &Gadgets,
    formulas: &[(Cnf, Slot)],
    meter: &mut Meter,
) -> Result<Vec<Lemma>, Stop> {
    let (mut variables, mut wires, mut clauses) = (Vec::new(), Vec::new(), Vec::new());
    for (cnf, slot) in formulas {
        let assembly = &gadgets.assemble(cnf);
        variables.extend(variable_cases(cnf, assembly));
        let is_unit = |clause: &[Lit]| clause.len() == 1;
        let cases = match (slot, cnf.prefix()) {
            (Slot::Wire, [_]) => &mut wires,
            (Slot::Matrix | Slot::Clause, []) => &mut clauses,
            (Slot::Clause, [first]) if first.is_exists() && !cnf.clauses().iter().all(is_unit) => {
                &mut clauses
            }
            _ => continue,
        };
        for ending in endings(cnf, assembly, meter)? {
            cases.push([readable::show(cnf)].into_iter().chain(ending).collect());
        }
    }
    let heading = [
        "formula",
        "values",
        "winner",
        "best play after the last variable",
    ];
    Ok(vec![
        lemma(
            "The variable lemma",
            "Play that enters a variable's gadget leaves it by one of the two lines, or is lost by whoever strays. The owner of the quantifier can force either line.",
            &[
                "gadget",
                "comes after",
                "player to move",
                "line for true",
                "line for false",
            ],
            variables.into_iter().sorted().collect(),
        ),
        lemma(
            "The wire lemma",
            "A token that enters a wire wins for the first player exactly when the wire's literal is true. The table shows the cases with one variable.",
            &heading,
            wires,
        ),
        lemma(
            "The clause and matrix lemmas",
            "A clause plays as the OR of its wires, and the matrix as the AND of its clauses. The table shows the cases with at most one variable.",
            &heading,
            clauses,
        ),
    ])
}

/// Checks the lemmas again, and describes them.
pub(crate) fn lemmas(gadgets: &Gadgets, budget: &Budget) -> Result<Vec<Lemma>, Unproved> {
    let formulas = witnesses(gadgets.target);
    let mut look_ahead = settle_look_ahead(gadgets, &formulas, budget)?;
    match has_terminals(gadgets.target) {
        true => Ok(stage_lemmas(gadgets, &formulas, &mut look_ahead)),
        false => {
            geography_lemmas(gadgets, &formulas, &mut budget.meter()).map_err(Unproved::Stopped)
        }
    }
}
