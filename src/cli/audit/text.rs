//! What `audit` prints for people.

use std::io::{self, Write};

use super::Kept;
use crate::audit::{Mutant, Need, PartKind, Report};
use crate::cli::console::{Console, row};
use crate::output::{counted, printable};

fn print_mutants(mutants: &[Mutant], console: &mut Console) -> io::Result<()> {
    let mut rows = vec![row!["gadget", "without", "result", "witness"]];
    for mutant in mutants {
        let (result, witness) = match &mutant.need {
            Need::Needed(witness) => {
                let formula = witness.describe_source();
                (
                    "needed",
                    format!("{formula}, which is {}", witness.expected),
                )
            }
            Need::Needless => ("not needed", "none: the rest is proved right".to_owned()),
            _ => ("unknown", "none found".to_owned()),
        };
        rows.push(row![mutant.gadget, mutant.part, result, witness]);
    }
    console.table(&rows)?;
    let [edges, vertices] = [PartKind::Edge, PartKind::Vertex].map(|kind| {
        let all = mutants.iter().filter(|mutant| mutant.kind == kind);
        let is_needed = |mutant: &&Mutant| matches!(mutant.need, Need::Needed(_));
        let needed = all.clone().filter(is_needed).count();
        format!("{needed} of {}", counted(all.count(), kind.name()))
    });
    writeln!(console, "Needed: {edges}, and {vertices}.")
}

pub(super) fn print(report: &Report, kept: Option<&Kept>, out: &mut Console) -> io::Result<()> {
    writeln!(out, "{}", report.work_in_words())?;
    if let Some(mutants) = &report.mutants {
        print_mutants(mutants, out)?;
    }
    if let Some(found) = &report.counterexample {
        write!(out, "\n{found}")?;
    }
    if let Some(kept) = kept {
        let folder = kept.folder.to_string_lossy();
        writeln!(out, "\nSaved in {}. To see it again:", printable(&folder))?;
        for command in std::iter::once(&kept.replay).chain(&kept.check) {
            writeln!(out, "  {}", printable(command))?;
        }
    }
    writeln!(out, "{}", report.verdict_in_words())
}
