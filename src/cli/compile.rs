//! `gadgetry compile`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use super::arguments::{
    GraphFlags, InputFlags, OneInput, gadgets_for, name_of, seconds, target_names,
};
use super::console::{Console, Failure, Status, usage};
use crate::api::{self, Game};
use crate::base::budget::SearchLimits;
use crate::base::error::{Error, counted};
use crate::base::output::{Draft, admit_file};
use crate::files::{Format, LabelledGame, proof};
use crate::formula::Formula;
use crate::game::Kind;
use crate::game::encode::{self, Program};
use crate::options::Options;
use crate::reductions as reduce;
use crate::reductions::{Size, Target};

/// Compile a formula to a game, or a game to a formula, an integer program or another game
///
/// To write a game in another format, compile it to its own kind.
#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: OneInput,
    /// What to compile to
    #[arg(long, value_name = "TARGET", required_unless_present = "gadgets", value_parser = target_names(&["edge-hex", "undirected-geography", "qdimacs", "qcir", "lp"]))]
    to: Option<String>,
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
    #[arg(long, value_name = "N", default_value_t = Program::MOST_POSITIONS)]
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

type Done = Result<(), Failure>;

impl Arguments {
    fn to(&self) -> &str {
        self.to.as_deref().unwrap_or_default()
    }

    fn is_to_game(&self) -> bool {
        !["qdimacs", "qcir", "lp"].contains(&self.to())
    }

    fn writes_a_file(&self) -> bool {
        self.output
            .as_deref()
            .is_some_and(|path| path != Path::new("-"))
    }

    fn admit_outputs(&self) -> Done {
        let is_formatted = self.is_to_game() || self.format == Some(Format::Pred);
        let format = if is_formatted {
            name_of(self.format())
        } else {
            self.to().to_owned()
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

    pub fn run(mut self, console: &mut Console) -> Result<Status, Failure> {
        let options = self
            .graph
            .apply(self.limits.options(console))
            .with_memory_mib(self.memory as usize);
        let mut options = Options {
            shuffle: self.shuffle,
            ..options
        };
        options.limits.time = self.timeout;
        if let Some(path) = &self.gadgets {
            let gadgets = gadgets_for(path, self.to.as_slice(), &options)?;
            (self.to, options.gadgets) = (Some(gadgets.target.to_string()), Some(gadgets.into()));
        }
        if self.to() != "lp" {
            console.refuse_flags(&["max-positions", "timeout", "memory"], "is for --to lp")?;
        }
        let input = self
            .input
            .origin()
            .read_for(self.gadgets.is_some(), &options, console)?;
        let to_game = self.is_to_game();
        if self.proof.is_some() && !(to_game && input.is_formula()) {
            return usage("--proof is for a formula that is compiled to a game");
        } else if self.depth.is_some() && (input.is_formula() || !self.to().starts_with('q')) {
            return usage("--depth is for a game that is compiled to qdimacs or qcir");
        } else if !to_game
            && (self.shuffle.is_some()
                || self
                    .format
                    .is_some_and(|format| format != Format::Pred || self.to() == "lp"))
        {
            return usage(format!(
                "--shuffle and that --format are for games, not for {}",
                self.to()
            ));
        }
        self.admit_outputs()?;
        match input.is_formula() {
            true => self.compile_formula(&input.into_formula()?, &options, console)?,
            false => self.compile_game(input.into_game()?, &options, console)?,
        }
        Ok(Status::Holds)
    }

    fn compile_formula(&self, formula: &Formula, options: &Options, console: &mut Console) -> Done {
        match (Target::named(self.to()), self.to()) {
            (Some(target), _) => self.reduce(formula, target, options, console),
            (None, "qdimacs" | "qcir") => self.write_formula(formula, console),
            (None, "lp") => self.write_program(
                &api::compile(formula, Target::EdgeGeography, options)?,
                options,
                console,
            ),
            (None, easy) => usage(format!(
                "{easy} is solved in polynomial time, so no formula can be compiled to it"
            )),
        }
    }

    fn compile_game(&self, game: Game, options: &Options, console: &mut Console) -> Done {
        if self.to() == "lp" {
            return self.write_program(&game, options, console);
        }
        let direct = match Kind::named(self.to()) {
            Some(kind) if kind == game.kind() => game.0,
            kind => match kind.and_then(|kind| reduce::directly(&game.0.game, kind)) {
                Some(reduced) => LabelledGame::bare(reduced),
                None => {
                    let formula =
                        encode::formula(&game.0.game, self.depth, options.reading.limits.vertices)?;
                    return self.compile_formula(&formula, options, console);
                }
            },
        };
        if self.size_only {
            return self.print_game_size(Size::of(&direct.game), console);
        }
        options
            .reading
            .limits
            .admit_game(Size::of(&direct.game))
            .map_err(Error::new)?;
        self.write_game(
            &self
                .shuffle
                .map(|seed| LabelledGame::bare(direct.game.shuffled(seed).0))
                .unwrap_or(direct),
            console,
        )
    }

    /// Each count has a noun, and a name in JSON. Nothing is printed unless the size was asked for.
    fn print_size(&self, counts: [(&str, &str, u64); 2], console: &mut Console) -> Done {
        let is_asked_for = self.size_only || (self.json && self.writes_a_file());
        if !is_asked_for {
            return Ok(());
        }
        if self.json {
            let [(_, first, first_count), (_, second, second_count)] = counts;
            return Ok(console.json(
                &serde_json::json!({"target": self.to(), first: first_count, second: second_count}),
            )?);
        }
        Ok(writeln!(
            console,
            "{}",
            counts
                .map(|(noun, _, count)| counted(count as usize, noun))
                .join(", ")
        )?)
    }

    fn print_game_size(&self, size: Size, console: &mut Console) -> Done {
        self.print_size(
            [
                ("vertex", "vertices", size.vertices),
                ("edge", "edges", size.edges),
            ],
            console,
        )
    }

    fn format(&self) -> Format {
        self.format
            .or(self.output.as_deref().map(Format::of_path))
            .unwrap_or_default()
    }

    fn write_game(&self, game: &LabelledGame, console: &mut Console) -> Done {
        self.format().admit(&game.game)?;
        console.emit(self.output.as_deref(), |out| self.format().write(game, out))?;
        self.print_game_size(Size::of(&game.game), console)
    }

    fn reduce(
        &self,
        formula: &Formula,
        target: Target,
        options: &Options,
        console: &mut Console,
    ) -> Done {
        if self.size_only {
            return self.print_game_size(options.size(&formula.cnf, target), console);
        }
        let Some(path) = &self.proof else {
            return self.write_game(&api::compile(formula, target, options)?.0, console);
        };
        // Neither file replaces an old one until both are written.
        let (game, found) = api::compile_with_proof(formula, target, options)?;
        let draft = Draft::write(path, |out| proof::write(&found.0, out))?;
        self.write_game(&game.0, console)?;
        Ok(draft.publish()?)
    }

    fn write_formula(&self, formula: &Formula, console: &mut Console) -> Done {
        if !self.size_only {
            console.emit(self.output.as_deref(), |out| {
                self.format().write_formula(self.to(), &formula.cnf, out)
            })?;
        }
        let [variables, clauses] =
            [formula.num_variables(), formula.num_clauses()].map(|count| count as u64);
        self.print_size(
            [
                ("variable", "variables", variables),
                ("clause", "clauses", clauses),
            ],
            console,
        )
    }

    fn write_program(&self, game: &Game, options: &Options, console: &mut Console) -> Done {
        let program = Program::of(
            &game.0.game,
            self.max_positions,
            &mut options.limits.start().meter(),
        )?;
        if !self.size_only {
            console.emit(self.output.as_deref(), |out| program.write(out))?;
        }
        let [variables, rows] = program.size().map(|count| count as u64);
        self.print_size(
            [
                ("variable", "variables", variables),
                ("constraint", "constraints", rows),
            ],
            console,
        )
    }
}
