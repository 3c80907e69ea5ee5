//! A formula as LaTeX, which needs no package.

use itertools::Itertools;

use crate::base::output::{OTHER_SCRIPT, latex_text};
use crate::formula::{Cnf, Lit, Quantifier, Var};

/// A letter with a number is set as mathematicians would, and any other name as a word.
fn name(cnf: &Cnf, var: Var) -> String {
    let name = cnf.show(var.is(true));
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    match (stem.as_bytes(), &name[stem.len()..]) {
        ([letter], "") if letter.is_ascii_alphabetic() => name,
        ([letter], number) if letter.is_ascii_alphabetic() => format!("{stem}_{{{number}}}"),
        _ => format!(r"\textit{{{}}}", latex_text(&name)),
    }
}

/// It is mathematics within a paragraph, so a long one breaks over lines.
pub(crate) fn show(cnf: &Cnf) -> String {
    let literal = |lit: &Lit| match lit.is_positive() {
        true => name(cnf, lit.var()),
        false => format!(r"\lnot {}", name(cnf, lit.var())),
    };
    let clause = |clause: &[Lit]| match clause {
        [] => r"\bot".to_owned(),
        _ => format!("({})", clause.iter().map(literal).join(r" \lor ")),
    };
    let matrix = match cnf.clauses().len() {
        0 => r"\top".to_owned(),
        _ => cnf.clauses().iter().map(clause).join(" \\land\n"),
    };
    let binding = |(var, owner): (Var, Quantifier)| match owner.is_exists() {
        true => format!(r"\exists {}", name(cnf, var)),
        false => format!(r"\forall {}", name(cnf, var)),
    };
    let formula = match cnf.variables().map(binding).join("\\,\\allowbreak\n") {
        prefix if prefix.is_empty() => format!("${matrix}$"),
        prefix => format!("${prefix} \\colon\n{matrix}$"),
    };
    match formula.contains(r"\otherscript") {
        true => format!("{OTHER_SCRIPT}%\n{formula}"),
        false => formula,
    }
}
