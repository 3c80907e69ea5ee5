//! `gadgetry synthesize`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use clap::Args;
use serde_json::json;

use super::arguments::{InputFlags, SearchFlags, seconds};
use super::console::{Console, Failure, Status};
use crate::Shard;
use crate::audit::Assumption;
use crate::output::{admit_file, printable, write_file};
use crate::synthesis::{Progress, Settings, Sketch, synthesize};

/// Fill the holes of a gadget file, written like `clause: ?`, with the smallest gadgets that can be found
///
/// A search that is cut short leaves a file named OUT.progress, from which the same command goes on.
/// Exits with 0 if it wrote a file that is proved right for every formula, and with 3 if not.
#[derive(Args)]
pub(super) struct Arguments {
    /// The gadget file
    file: PathBuf,
    /// The gadget file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Also try to replace each gadget by one with fewer vertices
    #[arg(long)]
    shrink: bool,
    /// Hold the gadgets to the file's claims only on such formulas
    #[arg(long, value_name = "WHAT", value_enum, value_delimiter = ',')]
    assume: Vec<Assumption>,
    /// How long to search at most [default: 3600]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    budget: Option<Duration>,
    /// Try only part I of N of the candidates
    #[arg(long, value_name = "I/N", value_parser = Shard::parse)]
    shard: Option<Shard>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    limits: InputFlags,
}

impl Arguments {
    /// Each shard has a file of its own.
    fn bookmarks(&self) -> PathBuf {
        let shard = self
            .shard
            .map(|shard| format!(".{}-of-{}", shard.part(), shard.parts()));
        let mut name = self.output.clone().into_os_string();
        name.push(shard.unwrap_or_default() + ".progress");
        name.into()
    }

    fn settings(&self, console: &Console) -> Settings {
        let mut settings = Settings::default();
        settings.shrink = self.shrink;
        settings.assumptions = self.assume.clone();
        settings.budget = self.budget.unwrap_or(settings.budget);
        settings.shard = self.shard;
        settings.bookmarks = Some(self.bookmarks());
        settings.limits = self.search.limits(console);
        settings
    }

    pub fn run(self, console: &mut Console) -> Result<Status, Failure> {
        let sketch = Sketch::read(&self.file, &self.limits.limits())?;
        if self.output.as_os_str() == "-" {
            return super::console::usage(
                "the gadgets go to a file, since the account goes to standard output",
            );
        }
        admit_file(Some(&self.output), "gadgets")?;
        let settings = self.settings(console);
        let (spinner, last_size) = (console.spinner("searching"), Mutex::new(None));
        let report = |progress: &Progress| {
            let size = Some((progress.holes.clone(), progress.vertices));
            let is_new = last_size
                .lock()
                .is_ok_and(|mut last| std::mem::replace(&mut *last, size.clone()) != size);
            spinner.set_message(progress.to_string());
            if is_new && spinner.is_hidden() {
                console.note("progress", progress);
            }
        };
        let found = synthesize(&sketch, &settings, &report)?;
        spinner.finish_and_clear();
        if let Some(gadgets) = &found.gadgets {
            write_file(&self.output, |out| out.write_all(gadgets.text().as_bytes()))?;
        }
        if self.json {
            console.json(&json!({
                "proved": found.gadgets.is_some(),
                "obstacle": found.obstacle,
                "stopped": found.stopped.map(|stop| stop.to_string()),
                "shard": self.shard.map(|shard| [shard.part(), shard.parts()]),
                "searches": found.searches,
                "shapes": found.shapes,
                "candidates": found.candidates,
                "seconds": found.seconds,
            }))?;
        } else {
            writeln!(console, "{found}")?;
            if found.stopped.is_some() {
                let name = self.bookmarks();
                writeln!(
                    console,
                    "The same command goes on from {}.",
                    printable(&name.to_string_lossy())
                )?;
            }
        }
        Ok(match found.gadgets {
            Some(_) => Status::Holds,
            None => Status::Undecided,
        })
    }
}
