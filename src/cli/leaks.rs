//! `gadgetry bench --leaks`.

use std::io::Write;

use itertools::Itertools;

use super::console::{Console, Failure, Status, row};
use crate::output::counted;
use crate::suite::Collection;
use crate::suite::leaks::{self, Coverage, Report, Settings, Verdict};

const MOST_LEAKS_SHOWN: usize = 8;
const MOST_FAILURES_SHOWN: usize = 3;
const MOST_UNREAD_SHOWN: usize = 3;

pub(super) fn run(
    collection: &Collection,
    json: bool,
    console: &mut Console,
) -> Result<Status, Failure> {
    let mut settings = Settings::default();
    settings.interrupt = console.interrupt.clone();
    let mut bar = None;
    let report = leaks::find(collection, &settings, |done, total| {
        bar.get_or_insert_with(|| console.progress(total))
            .set_position(done as u64);
    })?;
    for error in report.coverage.unread.iter().take(MOST_UNREAD_SHOWN) {
        console.warn(error);
    }
    if json {
        console.json(&report)?;
    } else {
        print(&report, console)?;
    }
    Ok(match report.verdict {
        Verdict::Leak => Status::Fails,
        Verdict::NoneFound => Status::Holds,
        _ => Status::Undecided,
    })
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

fn print(report: &Report, console: &mut Console) -> Result<(), Failure> {
    let instances = counted(report.instances, "instance");
    let (trues, tried) = (report.true_instances, report.guesses.len());
    writeln!(
        console,
        "Tried {tried} guesses on {instances}, {trues} true."
    )?;
    if report.verdict != Verdict::TooFew {
        console.table(&table(report))?;
    }
    for gap in gaps(&report.coverage) {
        writeln!(console, "{gap}")?;
    }
    Ok(writeln!(console, "Verdict: {}", verdict(report))?)
}

/// The best guess of each topic: those that beat chance, or else a few that do not.
fn table(report: &Report) -> Vec<Vec<String>> {
    let leaks = report.verdict == Verdict::Leak;
    let most = if leaks {
        MOST_LEAKS_SHOWN
    } else {
        MOST_FAILURES_SHOWN
    };
    let best = report.guesses.iter().unique_by(|guess| guess.topic);
    let mut rows = vec![row!["right", "accuracy", "chance", "guess"]];
    for guess in best.filter(|guess| guess.beats_chance == leaks).take(most) {
        rows.push(row![
            format!("{} of {}", guess.right, guess.tested),
            percent(guess.accuracy),
            percent(report.chance),
            guess.words
        ]);
    }
    rows
}

/// What the guesses could not see.
fn gaps(coverage: &Coverage) -> Vec<String> {
    let gaps = [
        (
            coverage.unknown_answers,
            "Left out, for want of an answer",
            "instance",
        ),
        (
            coverage.unread.len(),
            "Not read, so seen only by name, place and text",
            "file",
        ),
        (
            coverage.games - coverage.games_with_clauses,
            "No clauses could be read off, so no guess about a formula was tried",
            "game",
        ),
        (
            coverage.undecided_matrices,
            "The bare matrix was too hard to decide",
            "instance",
        ),
    ];
    let present = gaps.into_iter().filter(|&(count, ..)| count > 0);
    let line = |(count, gap, noun)| format!("{gap}: {}.", counted(count, noun));
    present.map(line).collect()
}

fn verdict(report: &Report) -> String {
    match (report.verdict, report.noticeable) {
        (Verdict::Leak, _) => "the answers leak.".to_owned(),
        (Verdict::NoneFound, Some(least)) => format!(
            "none of these guesses beats chance by more than noise. \
             One that is right on less than about {} could go unnoticed.",
            percent(least)
        ),
        (Verdict::Unread, _) => {
            "undecided. No guess beats chance, but not every file could be read.".to_owned()
        }
        _ => "too few instances to tell. It takes about 20 of each answer.".to_owned(),
    }
}
