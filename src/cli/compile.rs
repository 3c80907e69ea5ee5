//! `gadgetry compile`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use super::arguments::{GraphFlags, InputFlags, OneInput, gadgets_for, name_of, output, seconds};
use super::console::{Console, Failure, Status, usage};
use crate::output::{Draft, admit_file, counted};
use crate::{ConvertSettings, Converted, Dimensions, Format, Output, Reduction, SearchLimits};

/// Compile a formula to a game, or a game to a formula, an integer program or another game
///
/// To write a game in another format, compile it to its own kind.
#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: OneInput,
    /// What to compile to
    #[arg(long, value_name = "TARGET", required_unless_present = "gadgets", value_parser = output(true))]
    to: Option<Output>,
    /// Compile by the reduction in this gadget file
    #[arg(long, value_name = "FILE")]
    gadgets: Option<PathBuf>,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format of a game, or pred for a formula [default: by the output's extension, else json]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Rename the vertices at random and drop the labels
    #[arg(long, value_name = "SEED")]
    shuffle: Option<u64>,
    /// Also write a proof that the game plays the formula, for `check`
    #[arg(long, value_name = "FILE", conflicts_with = "size_only")]
    proof: Option<PathBuf>,
    /// Print the size of the result and write nothing
    #[arg(long, conflicts_with = "output")]
    size_only: bool,
    /// Print the size as JSON, with --size-only or after writing a file
    #[arg(long)]
    json: bool,
    /// From a game to a formula: ask for a win within this many moves of both players
    #[arg(long, value_name = "MOVES")]
    depth: Option<usize>,
    /// Most positions in an integer program
    #[arg(long, value_name = "N", default_value_t = ConvertSettings::default().most_positions)]
    max_positions: usize,
    /// Time for listing the positions of an integer program
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Memory for listing them
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..), default_value_t = (SearchLimits::default().memory >> 20) as u32)]
    memory: u32,
    #[command(flatten)]
    graph: GraphFlags,
    #[command(flatten)]
    limits: InputFlags,
}

impl Arguments {
    fn format(&self) -> Format {
        self.format
            .or(self.output.as_deref().map(Format::of_path))
            .unwrap_or_default()
    }

    fn writes_a_file(&self) -> bool {
        self.output
            .as_deref()
            .is_some_and(|path| path != Path::new("-"))
    }

    fn settings(&self, console: &Console) -> Result<ConvertSettings, Failure> {
        let mut settings = ConvertSettings::default();
        settings.compile.limits = self.limits.limits();
        settings.compile.search.time = self.timeout;
        settings.compile.search.memory = (self.memory as usize) << 20;
        settings.compile.search.interrupt = console.interrupt.clone();
        settings.compile.shuffle = self.shuffle;
        settings.compile.proof = self.proof.is_some();
        settings.depth = self.depth;
        settings.most_positions = self.max_positions;
        if let Some(path) = &self.gadgets {
            settings.reduction =
                Some(gadgets_for(path, self.to.as_slice(), &settings.compile.limits)?.into());
        }
        Ok(settings)
    }

    fn admit_outputs(&self, to: Output) -> Result<(), Failure> {
        let is_game = to.kind().is_some();
        let is_for_games =
            |format| format != Format::Pred || ![Output::Qdimacs, Output::Qcir].contains(&to);
        if !is_game && (self.shuffle.is_some() || self.format.is_some_and(is_for_games)) {
            return usage(format!(
                "--shuffle and that --format are for games, not for {to}"
            ));
        }
        let is_formatted = is_game || self.format == Some(Format::Pred);
        let format = if is_formatted {
            name_of(self.format())
        } else {
            to.to_string()
        };
        if self.json
            && !self.size_only
            && !self.writes_a_file()
            && !["json", "pred"].contains(&format.as_str())
        {
            return usage(format!(
                "--json cannot share standard output with {format}; add --size-only, or -o FILE"
            ));
        }
        admit_file(self.output.as_deref(), &format)?;
        Ok(admit_file(self.proof.as_deref(), "json")?)
    }

    fn print_size(
        &self,
        to: Output,
        size: Dimensions,
        console: &mut Console,
    ) -> Result<(), Failure> {
        let counts = size.nouns.into_iter().zip(size.counts);
        if let Some(board) = size.board.filter(|_| !self.json) {
            return Ok(writeln!(console, "{board}")?);
        } else if !self.json {
            let counted: Vec<_> = counts
                .map(|(noun, count)| counted(count as usize, noun))
                .collect();
            return Ok(writeln!(console, "{}", counted.join(", "))?);
        }
        let mut line = serde_json::json!({"target": to.name()});
        for (noun, count) in counts {
            let plural = if noun == "vertex" {
                "vertices".to_owned()
            } else {
                format!("{noun}s")
            };
            line[plural] = count.into();
        }
        if let Some(board) = size.board {
            line["board"] = serde_json::json!(board);
        }
        Ok(console.json(&line)?)
    }

    /// Neither file replaces an old one until both are written.
    fn write(&self, converted: &Converted, console: &mut Console) -> Result<(), Failure> {
        converted
            .game()
            .map(|game| game.fits(self.format()))
            .transpose()?;
        let proof = self.proof.as_deref().zip(converted.proof());
        let draft = proof
            .map(|(path, proof)| Draft::write(path, |out| proof.write_to(out)))
            .transpose()?;
        console.emit(self.output.as_deref(), |out| {
            converted.write_to(self.format(), out)
        })?;
        draft.map(Draft::publish).transpose()?;
        Ok(())
    }

    pub fn run(self, console: &mut Console) -> Result<Status, Failure> {
        let settings = self.settings(console)?;
        let by_gadgets = settings
            .reduction
            .as_ref()
            .map(Reduction::target)
            .map(Output::Target);
        let to = self
            .to
            .or(by_gadgets)
            .expect("one of the two flags is required");
        if to != Output::Lp {
            console.refuse_flags(&["max-positions", "timeout", "memory"], "is for --to lp")?;
        }
        let (origin, reading) = (self.input.origin(), self.graph.settings(&self.limits));
        let input = match by_gadgets {
            Some(_) => origin.read_formula(&reading, console)?.into(),
            None => origin.read(&reading, console)?,
        };
        self.admit_outputs(to)?;
        if self.size_only {
            self.print_size(to, crate::converted_size(input, to, &settings)?, console)?;
            return Ok(Status::Holds);
        }
        let converted = crate::convert(input, to, &settings)?;
        self.write(&converted, console)?;
        if self.json && self.writes_a_file() {
            self.print_size(to, converted.dimensions(), console)?;
        }
        Ok(Status::Holds)
    }
}
