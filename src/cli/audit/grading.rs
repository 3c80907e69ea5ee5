//! `audit --gadgets` on the files of a whole class.

use std::io::Write;
use std::path::Path;

use itertools::Itertools;
use serde_json::json;

use super::{Arguments, json, name_flags, status_of};
use crate::audit::{Audit, Report, Subject};
use crate::cli::console::{Console, Failure, Status, row};
use crate::cli::invocation::with_flags;
use crate::output::{counted, printable};
use crate::teach::{self, Grade};
use crate::{Error, ReadSettings};

fn print_json(grade: &Grade, console: &mut Console) -> std::io::Result<()> {
    let mut fields = match &grade.outcome {
        Ok(report) => json::report(report, None),
        Err(_) => json!({"verdict": grade.verdict()}),
    };
    fields["file"] = json!(grade.file.to_string_lossy());
    fields["detail"] = json!(grade.detail());
    console.json(&fields)
}

fn print_table(grades: &[Grade], console: &mut Console) -> std::io::Result<()> {
    let row = |grade: &Grade| row![grade.file.display(), grade.verdict(), grade.detail()];
    let heading = row!["file", "verdict", "detail"];
    console.table(
        &[heading]
            .into_iter()
            .chain(grades.iter().map(row))
            .collect_vec(),
    )?;
    let tally = grades.iter().map(Grade::verdict).counts();
    let count = |verdict| Some(format!("{} {verdict}", tally.get(verdict)?));
    let counts = ["proved", "pass", "fail", "undecided", "error"].map(count);
    writeln!(
        console,
        "{}: {}.",
        counted(grades.len(), "file"),
        counts.iter().flatten().join(", ")
    )
}

impl Arguments {
    /// A class may have one student, so a single file is graded too if there is a folder to write to.
    pub(super) fn grade_one(&self, outcome: Result<Report, Error>, console: &Console) {
        if let (Some(file), Some(folder), None) = (self.gadgets.first(), &self.output, &self.replay)
        {
            let written = teach::write_grades(&[Grade::new(file, outcome)], folder);
            written.unwrap_or_else(|error| console.warn(&error));
        }
    }

    fn grade(&self, file: &Path, reading: &ReadSettings, console: &Console) -> Grade {
        let mut settings = self.settings(console);
        settings.prove = true;
        let subject = self.gadgets_in(file, reading).map(Subject::gadgets);
        let mut outcome = subject.and_then(|subject| Audit::new(subject, settings)?.run());
        outcome.iter_mut().for_each(name_flags);
        Grade::new(file, outcome.map_err(|error| with_flags(&error)))
    }

    pub(super) fn grade_all(
        &self,
        reading: &ReadSettings,
        console: &mut Console,
    ) -> Result<Status, Failure> {
        console.refuse_flags(&["replay", "mutate", "shard"], "is for one gadget file")?;
        let found = teach::submissions(&self.gadgets)?;
        let is_ours = |file: &Path| {
            self.output
                .as_ref()
                .is_some_and(|folder| file.starts_with(folder))
        };
        for file in found.passed_over.iter().filter(|file| !is_ours(file)) {
            let name = file.to_string_lossy();
            console.note(
                "warning",
                format!(
                    "{} is not named *.gadgets, and is not graded",
                    printable(&name)
                ),
            );
        }

        let (mut grades, bar) = (Vec::new(), console.progress(found.files.len()));
        for file in &found.files {
            let grade = self.grade(file, reading, console);
            // An audit that was cut short earns no grade.
            if console.is_interrupted() {
                break;
            }
            if self.json {
                print_json(&grade, console)?;
            }
            grades.push(grade);
            bar.inc(1);
        }
        bar.finish_and_clear();

        if !self.json {
            print_table(&grades, console)?;
        }
        if let Some(folder) = &self.output {
            teach::write_grades(&grades, folder)?;
        }
        if grades.len() < found.files.len() {
            return Ok(Status::Interrupted);
        }
        let status = |grade: &Grade| grade.outcome.as_ref().map_or(Status::BadInput, status_of);
        Ok(grades.iter().map(status).fold(Status::Holds, Status::worse))
    }
}
