//! Tries to guess the answers of a suite from cheap features of its files.
//!
//! ```no_run
//! use std::path::Path;
//!
//! use gadgetry::suite::Collection;
//! use gadgetry::suite::leaks::{self, Settings};
//!
//! let collection = Collection::open(Path::new("suite"), None)?;
//! let report = leaks::find(&collection, &Settings::default(), |_, _| {})?;
//! for guess in report.guesses.iter().filter(|guess| guess.beats_chance) {
//!     println!("{}: right on {} of {}", guess.words, guess.right, guess.tested);
//! }
//! # Ok::<(), gadgetry::Error>(())
//! ```

// Each file becomes a `portrait`, and the portraits become a `table`. Neither sees an answer, and
// the bound on false alarms in `chance` depends on that. `rules` and `twins` then make the guesses.
mod chance;
mod file_counts;
mod formula_counts;
mod game_counts;
mod portrait;
mod report;
mod rules;
mod table;
mod twins;
mod wiring;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use itertools::Itertools;
pub use portrait::Topic;
pub use report::{Coverage, Guess, Method, Report, Verdict};

use super::{Collection, Member};
use crate::base::budget::{SearchLimits, Stop};
use crate::base::error::{Error, Result, Setting};
use crate::base::input::source;
use crate::files::{self, Contents, ReadSettings};
use crate::formula::Cnf;
use portrait::Portrait;
use table::Table;

/// How to read the instances, and how much work to spend on each.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// Limits on a file's size, and what a plain graph lacks to be a game.
    pub reading: ReadSettings,
    /// The [steps](SearchLimits::steps) for each search for an assignment, besides a few for each literal.
    pub matrix_steps: u64,
    /// Once this is set, the test ends with an error.
    pub interrupt: Arc<AtomicBool>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            reading: ReadSettings::default(),
            matrix_steps: 2_000_000,
            interrupt: Arc::default(),
        }
    }
}

impl Settings {
    fn limits_for(&self, cnf: &Cnf) -> SearchLimits {
        const STEPS_PER_LITERAL: u64 = 200;
        let size = cnf.num_variables() + cnf.clauses().literals().len();
        let for_size = STEPS_PER_LITERAL * size as u64;
        SearchLimits {
            steps: Some(self.matrix_steps.saturating_add(for_size)),
            interrupt: Arc::clone(&self.interrupt),
            ..SearchLimits::default()
        }
    }

    fn stop_if_interrupted(&self) -> Result<()> {
        if self.interrupt.load(std::sync::atomic::Ordering::Relaxed) {
            return Err(Error::stopped(Stop::Interrupted, "interrupted"));
        }
        Ok(())
    }
}

/// Tests every guess on the instances whose answers are known.
///
/// `progress` is told how many files have been read, and of how many. The same files and answers
/// always give the same report. Fails if no answer is known, or if a file differs from its digest.
pub fn find(
    collection: &Collection,
    settings: &Settings,
    progress: impl FnMut(usize, usize),
) -> Result<Report> {
    let (table, coverage) = survey(collection, settings, progress)?;
    let answer = |&place: &usize| collection.members[place].answer == Some(true);
    let answers = table.places.iter().map(answer).collect_vec();
    let report = Report::new(&table, &answers, coverage);
    settings.stop_if_interrupted()?;
    Ok(report)
}

fn survey(
    collection: &Collection,
    settings: &Settings,
    mut progress: impl FnMut(usize, usize),
) -> Result<(Table, Coverage)> {
    let members = &collection.members;
    let known = members.iter().positions(|member| member.answer.is_some());
    // The order of digests is as good as random, and stays the same when files are renamed.
    let known = Vec::from_iter(known.sorted_by_key(|&place| &members[place].sha256));
    if known.is_empty() {
        let error = Error::bad_settings("no answer is known here, so no guess can be tested");
        let error = error.advise("give {}", [Setting::Answers]);
        return Err(error.in_file(collection.folder.display()));
    }
    let mut coverage = Coverage {
        unknown_answers: members.len() - known.len(),
        ..Coverage::default()
    };
    let names = members.iter().map(|member| &member.file).sorted();
    let names = names.collect_vec();
    let mut draft = table::Draft::default();
    for (done, &place) in known.iter().enumerate() {
        progress(done, known.len());
        let (member, mut portrait) = (&members[place], Portrait::default());
        member.verify()?;
        let place_by_name = names.partition_point(|&name| *name < member.file);
        file_counts::of_name(&member.file, &mut portrait);
        file_counts::of_place(place_by_name, place, &mut portrait);
        if let Err(error) = read_into(member, settings, &mut portrait, &mut coverage) {
            coverage.unread.push(error);
        }
        settings.stop_if_interrupted()?;
        draft.add(place, portrait);
    }
    progress(known.len(), known.len());
    coverage.unread.sort_by(|a, b| a.file().cmp(&b.file()));
    Ok((draft.finish(), coverage))
}

/// Adds as much as can be read of the file.
fn read_into(
    member: &Member,
    settings: &Settings,
    portrait: &mut Portrait,
    coverage: &mut Coverage,
) -> Result<()> {
    let text = source::read_file(&member.path, &settings.reading.limits)?;
    file_counts::of_text(&text, portrait);
    let cnf = match files::parse(&text, &member.path, &settings.reading)?.contents {
        Contents::Formula(formula) => {
            coverage.formulas += 1;
            formula.cnf
        }
        Contents::Game(labelled) => {
            coverage.games += 1;
            game_counts::of_game(&labelled.game, portrait);
            let Some(cnf) = wiring::clauses_of(&labelled.game) else {
                return Ok(());
            };
            coverage.games_with_clauses += 1;
            cnf
        }
    };
    formula_counts::of_formula(&cnf, portrait);
    let is_decided = formula_counts::of_matrix(&cnf, &settings.limits_for(&cnf), portrait);
    coverage.undecided_matrices += usize::from(!is_decided);
    Ok(())
}

#[cfg(test)]
mod tests;
