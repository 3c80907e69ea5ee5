//! `gadgetry tangled states`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;
use serde::Serialize;
use serde_json::json;

use super::Outcome;
use super::arguments::{BoardFlags, Scoring};
use super::score::Scored;
use crate::base::budget::Budget;
use crate::base::error::{counted, printable};
use crate::base::input::source::inner_extension;
use crate::base::output::admit_file;
use crate::cli::arguments::name_of;
use crate::cli::console::{Console, Status};
use crate::games::tangled::plot::decimal;
use crate::games::tangled::{Adjudicator, Board, Judge, State, Symmetry, Variant, Verdict, Winner};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Layout {
    Text,
    Csv,
    Json,
}

/// List a board's terminal states up to symmetry, with their scores and winners
#[derive(Args)]
pub(super) struct Arguments {
    /// Only give the automorphisms and count the states
    #[arg(long, conflicts_with_all = ["all", "compare"])]
    count: bool,
    /// List every terminal state, not one of each orbit
    #[arg(long)]
    all: bool,
    /// List the states whose winner differs between Schrödinger evolution and simulated annealing
    #[arg(long, conflicts_with = "adjudicator")]
    compare: bool,
    /// The table's form [default: by the output's extension, else text]
    #[arg(long, value_enum, group = "layout")]
    format: Option<Layout>,
    /// The same as --format json: one object to a line
    #[arg(long, group = "layout")]
    json: bool,
    /// The same as --format csv
    #[arg(long, group = "layout")]
    csv: bool,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    flags: BoardFlags,
    #[command(flatten)]
    scoring: Scoring,
}

#[derive(Serialize)]
struct Line {
    state: Vec<u8>,
    orbit: usize,
    #[serde(flatten)]
    scored: Scored,
    #[serde(skip_serializing_if = "Option::is_none")]
    annealing: Option<Scored>,
}

const MOST_AUTOMORPHISMS_SHOWN: usize = 24;

fn write_counts(
    board: &Board,
    variant: Variant,
    group: &Symmetry,
    layout: Layout,
    out: &mut dyn Write,
) -> io::Result<()> {
    let ([terminal, unique], order) = (group.counts(board, variant), group.0.len());
    let images = || group.0.iter().map(|each| &each.vertices);
    match layout {
        Layout::Csv => writeln!(
            out,
            "automorphisms,terminal,unique\n{order},{terminal},{unique}"
        ),
        Layout::Json => {
            let lists = json!({"vertices": board.labels, "edges": board.edges, "permutations": images().collect_vec()})
                .to_string();
            // By hand, since the counts can pass 64 bits.
            writeln!(
                out,
                r#"{{"automorphisms":{order},"terminal":{terminal},"unique":{unique},{}"#,
                &lists[1..]
            )
        }
        Layout::Text => {
            let edges = (0..board.edges.len())
                .map(|edge| board.edge_name(edge))
                .join(" ");
            let [red, blue] = board.pair.map(|vertex| &board.labels[vertex]);
            let owners = if variant == Variant::Fixed {
                format!("; red owns {red} and blue {blue}")
            } else {
                String::new()
            };
            let mut lines = vec![format!(
                "{}: vertices {}; edges {edges}{owners}",
                board.name,
                board.labels.join(" ")
            )];
            let image = |vertices: &Vec<usize>| {
                format!(
                    "({})",
                    vertices
                        .iter()
                        .map(|&vertex| &board.labels[vertex])
                        .join(" ")
                )
            };
            let shown = images()
                .take(MOST_AUTOMORPHISMS_SHOWN)
                .map(image)
                .chain((order > MOST_AUTOMORPHISMS_SHOWN).then(|| "…".to_owned()));
            lines.push(format!(
                "{}, as images of the vertices: {}",
                counted(order, "automorphism"),
                shown.format(" ")
            ));
            lines.push(format!("{terminal} terminal states, {unique} unique"));
            lines
                .iter()
                .try_for_each(|line| writeln!(out, "{}", printable(line)))
        }
    }
}

/// The rows are written as they come, since there may be millions.
struct Listing<'a> {
    layout: Layout,
    /// Of a state as text.
    width: usize,
    judges: &'a [Judge],
    tally: [usize; 3],
    too_close: usize,
}

impl Listing<'_> {
    fn heading(&self, out: &mut dyn Write) -> io::Result<()> {
        let (width, prefixes) = (self.width, &["", "annealing_"][..self.judges.len()]);
        let csv = |prefix| {
            ["score", "winner", "error", "too_close"]
                .map(|name| format!(",{prefix}{name}"))
                .concat()
        };
        match self.layout {
            Layout::Json => Ok(()),
            Layout::Csv => writeln!(out, "state,orbit{}", prefixes.iter().map(csv).join("")),
            Layout::Text if prefixes.len() == 1 => {
                writeln!(out, "  {:width$}  orbit       score  winner", "state")
            }
            Layout::Text => writeln!(
                out,
                "  {:width$}  orbit     quantum  winner   annealing  winner",
                "state"
            ),
        }
    }

    fn row(&mut self, state: &State, orbit: usize, out: &mut dyn Write) -> io::Result<()> {
        let verdicts = self
            .judges
            .iter()
            .map(|judge| judge.verdict(state))
            .collect_vec();
        if verdicts.len() > 1 && verdicts[0].winner == verdicts[1].winner {
            return Ok(());
        }
        self.tally[verdicts[0].winner as usize] += 1;
        self.too_close += usize::from(verdicts.iter().any(Verdict::is_too_close));
        match self.layout {
            Layout::Json => {
                let line = Line {
                    state: state.entries(),
                    orbit,
                    scored: (&verdicts[0]).into(),
                    annealing: verdicts.get(1).map(Scored::from),
                };
                writeln!(out, "{}", serde_json::to_string(&line)?)
            }
            Layout::Csv => {
                let cells = |each: &Verdict| {
                    format!(
                        ",{},{},{},{}",
                        decimal(each.score, 6),
                        each.winner,
                        decimal(each.error, 6),
                        each.is_too_close()
                    )
                };
                writeln!(
                    out,
                    "\"{state}\",{orbit}{}",
                    verdicts.iter().map(cells).join("")
                )
            }
            Layout::Text => {
                let winner = |each: &Verdict| {
                    format!(
                        "{}{}",
                        each.winner,
                        if each.is_too_close() { "?" } else { "" }
                    )
                };
                let cells = verdicts
                    .iter()
                    .map(|each| format!("{:>12}  {:6}", decimal(each.score, 6), winner(each)))
                    .join("");
                writeln!(out, "  {state}  {orbit:5}{}", cells.trim_end())
            }
        }
    }

    fn summary(&self) -> String {
        let [red, blue, draw] =
            [Winner::Red, Winner::Blue, Winner::Draw].map(|winner| self.tally[winner as usize]);
        let doubt = if self.too_close > 0 {
            format!(" {} marked ? are too close to call.", self.too_close)
        } else {
            String::new()
        };
        match self.judges {
            [judge] => {
                format!(
                    "{red} red, {blue} blue, {draw} draw, from {}.{doubt}",
                    counted(judge.anneals(), "anneal")
                )
            }
            _ => format!(
                "They disagree on {}.{doubt}",
                counted(red + blue + draw, "state")
            ),
        }
    }
}

impl Arguments {
    fn layout(&self) -> Layout {
        let by_name = match self.output.as_deref().map(inner_extension).as_deref() {
            Some("csv") => Layout::Csv,
            Some("json" | "jsonl" | "ndjson") => Layout::Json,
            _ => Layout::Text,
        };
        self.format
            .or(self.json.then_some(Layout::Json))
            .or(self.csv.then_some(Layout::Csv))
            .unwrap_or(by_name)
    }

    fn list(
        &self,
        board: &Board,
        group: &Symmetry,
        adjudicators: &[Adjudicator],
        mut listing: Listing,
        budget: &Budget,
        out: &mut dyn Write,
    ) -> io::Result<usize> {
        let (variant, is_text, identity) = (
            self.flags.variant,
            listing.layout == Layout::Text,
            Symmetry::none(board),
        );
        if is_text {
            write_counts(board, variant, group, Layout::Text, out)?;
            writeln!(
                out,
                "By {}. A draw is within ±{}.",
                adjudicators.iter().join(", and by "),
                board.epsilon
            )?;
        }
        listing.heading(out)?;
        for state in if self.all { &identity } else { group }.orbits(board, variant) {
            budget
                .check()
                .map_err(|stop| io::Error::other(stop.to_string()))?;
            listing.row(&state, group.orbit_size(&state), out)?;
        }
        if is_text {
            writeln!(out, "{}", listing.summary())?;
        }
        Ok(listing.too_close)
    }

    pub fn run(self, console: &mut Console) -> Outcome {
        console.invocation.is_json |= self.format == Some(Layout::Json);
        if self.count {
            console.refuse_flags(Scoring::FLAGS, "is for scoring, and --count scores nothing")?;
        }
        let (board, variant, layout) = (
            self.scoring.board(&self.flags, console)?,
            self.flags.variant,
            self.layout(),
        );
        let budget = self.scoring.budget(&self.flags, console);
        let adjudicators = match self.compare {
            _ if self.count => Vec::new(),
            true => self.scoring.both(&board, &self.flags, console)?.to_vec(),
            false => vec![self.scoring.chosen(&board, &self.flags, console)?],
        };
        let format = if layout == Layout::Json {
            "json lines".to_owned()
        } else {
            name_of(layout)
        };
        admit_file(self.output.as_deref(), &format)?;
        adjudicators
            .iter()
            .try_for_each(|each| each.admit(&board, &budget))?;
        let whole = Symmetry::of(&board, &budget)?;
        let (group, start) = (whole.within(&board, variant), State::start(&board, variant));
        if self.count {
            console.emit(self.output.as_deref(), |out| {
                write_counts(&board, variant, &group, layout, out)
            })?;
            return Ok(Status::Holds);
        }
        let mut judges = adjudicators
            .iter()
            .map(|each| Judge::new(&board, each.clone(), whole.clone()))
            .collect_vec();
        console.while_spinning("annealing", || {
            judges
                .iter_mut()
                .try_for_each(|judge| judge.prepare(&start, &budget))
        })?;
        let (listing, mut too_close) = (
            Listing {
                layout,
                width: start.to_string().len(),
                judges: &judges,
                tally: [0; 3],
                too_close: 0,
            },
            0,
        );
        let written = console.emit(self.output.as_deref(), |out| {
            self.list(&board, &group, &adjudicators, listing, &budget, out)
                .map(|count| too_close = count)
        });
        written.map_err(|failure| {
            budget
                .check()
                .err()
                .map_or(failure.into(), super::Ending::Undecided)
        })?;
        if too_close > 0 && layout != Layout::Text {
            console.note(
                "warning",
                format!(
                    "too near the draw threshold to call: {}",
                    counted(too_close, "state")
                ),
            );
        }
        Ok(Status::Holds)
    }
}
