//! The audits of a class's gadget files, as a table and a page of feedback for each.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::document::{Block, Document, paragraph};
use crate::audit::{Report, Verdict};
use crate::base::error::{Error, Result};
use crate::base::input::source::paths_below;
use crate::base::output::{fill_folder, spreadsheet_text, write_file};

/// The files to grade.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Submissions {
    /// The given files, and each file in a given folder whose name has `.gadget` in it.
    pub files: Vec<PathBuf>,
    /// The other files in those folders, one of which may be a student's work under a wrong name.
    pub passed_over: Vec<PathBuf>,
}

/// Finds the gadget files below each folder, in order of name. Fails if a folder holds none.
pub fn submissions(paths: &[PathBuf]) -> Result<Submissions> {
    let mut found = Submissions::default();
    for path in paths {
        if !path.is_dir() {
            found.files.push(path.clone());
            continue;
        }
        let before = found.files.len();
        for file in paths_below(path) {
            let file = file?;
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            match name.to_lowercase().contains(".gadget") {
                _ if file.is_dir() => {}
                true => found.files.push(file),
                false => found.passed_over.push(file),
            }
        }
        if found.files.len() == before {
            return Err(
                Error::new("this folder holds no file named *.gadgets").in_file(path.display())
            );
        }
    }
    found.files = found.files.into_iter().unique().collect();
    Ok(found)
}

/// What became of one gadget file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Grade {
    /// The file.
    pub file: PathBuf,
    /// Its audit, or why it could not be audited.
    pub outcome: Result<Report>,
}

impl Grade {
    /// The grade that an audit earns.
    pub fn new(file: impl Into<PathBuf>, outcome: Result<Report>) -> Self {
        Self {
            file: file.into(),
            outcome,
        }
    }

    /// One of `proved`, `pass`, `fail`, `undecided` and `error`.
    pub fn verdict(&self) -> String {
        (self.outcome.as_ref()).map_or("error".to_owned(), |report| report.verdict.to_string())
    }

    /// On one line: the formula that the file gets wrong, why it is not proved, or why it cannot be read.
    pub fn detail(&self) -> String {
        let report = match &self.outcome {
            Ok(report) => report,
            Err(error) => {
                let place = error.line().map(|line| format!("line {line}: "));
                return place.unwrap_or_default() + error.cause();
            }
        };
        match (&report.counterexample, &report.proof) {
            (Some(found), _) => format!("{}, on {}", found.fault, found.describe_source()),
            (None, Some(Err(unproved))) => unproved.to_string(),
            (None, _) => report
                .unsettled
                .iter()
                .map(|open| format!("not established: {open}"))
                .join("; "),
        }
    }

    fn summary(&self) -> &'static str {
        match self.outcome.as_ref().map(|report| report.verdict) {
            Ok(Verdict::Proved) => "Proved. The game has the formula’s answer, for every formula.",
            Ok(Verdict::Pass) => {
                "Passed, but not proved. No formula that was tried shows a mistake."
            }
            Ok(Verdict::Fail) => "Wrong. The formula below shows the mistake.",
            Ok(Verdict::Undecided) => {
                "Undecided. No mistake was found, but too little could be checked to pass."
            }
            Err(_) => "Unreadable. The file could not be audited.",
        }
    }

    /// It names the file without its folder, which is the lecturer's own affair.
    fn feedback(&self) -> Document {
        let mut blocks = vec![paragraph(self.summary())];
        match &self.outcome {
            Ok(report) => {
                blocks.push(Block::Verbatim(report.to_string()));
                let picture = report
                    .counterexample
                    .as_ref()
                    .and_then(|found| found.picture());
                blocks.extend(picture.map(Block::Figure));
            }
            Err(_) => blocks.push(Block::Verbatim(self.detail())),
        }
        let name = self.file.file_name().unwrap_or_default().to_string_lossy();
        Document {
            title: format!("Feedback on {name}"),
            blocks,
        }
    }
}

/// A page for each file, named by its path below the folder that all share. No two names differ only in case.
fn page_names(grades: &[Grade]) -> Vec<String> {
    const LONGEST: usize = 50;
    let holds_all = |folder: &&Path| grades.iter().all(|grade| grade.file.starts_with(folder));
    let shared = grades
        .first()
        .and_then(|first| first.file.ancestors().skip(1).find(holds_all));
    let mut taken = FxHashSet::default();
    let name = |grade: &Grade| {
        let own = shared.and_then(|folder| grade.file.strip_prefix(folder).ok());
        let own = own.unwrap_or(&grade.file).with_extension("");
        let own = own.to_string_lossy();
        let words = own.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let stem = words.filter(|word| !word.is_empty()).join("-");
        let stem: String = stem.chars().take(LONGEST).collect();
        let mut numbered = (1..).map(|number| match number {
            1 if !stem.is_empty() => format!("{stem}.html"),
            _ => format!("{stem}_{number}.html"),
        });
        (numbered.find(|name| taken.insert(name.to_lowercase()))).expect("some number is free")
    };
    grades.iter().map(name).collect()
}

/// Writes `grades.csv`, with the columns `file`, `verdict`, `detail` and `feedback`, and the page that each row names.
pub fn write_grades(grades: &[Grade], folder: impl AsRef<Path>) -> Result<()> {
    let pages = page_names(grades);
    fill_folder(folder.as_ref(), |folder| {
        for (grade, page) in grades.iter().zip(&pages) {
            let html = grade.feedback().html();
            write_file(&folder.join(page), |out| out.write_all(html.as_bytes()))?;
        }
        write_file(&folder.join("grades.csv"), |out| {
            let mut table = csv::Writer::from_writer(out);
            table.write_record(["file", "verdict", "detail", "feedback"])?;
            for (grade, page) in grades.iter().zip(&pages) {
                let cells = [
                    &*grade.file.to_string_lossy(),
                    &grade.verdict(),
                    &grade.detail(),
                    page,
                ];
                table.write_record(cells.map(spreadsheet_text))?;
            }
            table.flush()
        })
    })
}
