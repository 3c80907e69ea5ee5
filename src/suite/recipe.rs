//! Which instances a suite has, and which recipes make no sense.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::families::{Family, Shape};
use super::repeats::distinct_files;
use super::{AnswerSource, Entry, Settings, sha256};
use crate::api::{Gadgets, Output};
use crate::base::error::{Error, Result, Setting};
use crate::base::input::source::InputLimits;
use crate::base::process::Solver;
use crate::files::Format;
use crate::games::Kind;

/// How far a search for a hard size goes when no last size is given.
const LARGEST_GROWN: usize = 10_000;

const MOST_INSTANCES_OF_A_KIND: usize = 100_000_000;

/// The answers that a suite's instances have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Answers {
    /// Only true instances
    True,
    /// Only false instances
    False,
    /// As many true as false ones, in a random order
    Both,
    /// Whatever comes: the only choice for random instances too large to solve
    Any,
}

/// A bound on a solver's time, on the machine that made the suite.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hardness {
    /// The solver's name.
    pub solver: String,
    /// The time that it was given.
    pub seconds: f64,
}

/// Which instances to make. The same recipe gives the same bytes in every release.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Recipe {
    /// `None` for the user's own formulas.
    pub family: Option<Family>,
    /// The files of those formulas.
    pub from: Vec<PathBuf>,
    /// The first size of the family, the last, and the step.
    pub sizes: [usize; 3],
    /// How many instances each size has of each answer. The default is 1.
    pub count: usize,
    /// The default is 0.
    pub seed: u64,
    /// The default is [`Answers::Any`], which for a crafted family is its usual answer.
    pub answers: Answers,
    /// What to write. The default is QDIMACS, or the family's own game.
    #[serde(with = "by_name")]
    pub to: Output,
    /// The format of games, or [`Format::Pred`] for formulas too. The default is JSON.
    #[serde(rename = "file_format")]
    pub format: Format,
    /// Whether to keep the order and the labels that the construction gives.
    pub labels: bool,
    /// Whether each game comes with its formula and an equivalence proof.
    pub proofs: bool,
    /// For [`Family::Random`]: a letter for each block, `a` or `e`. The default is `ae`.
    pub prefix: String,
    /// For [`Family::Random`]: a clause's literals from each block. If empty, there is 1 from each
    /// and 3 from the last.
    pub widths: Vec<usize>,
    /// For [`Family::Random`]: the clauses for each variable of a block. The default is the ratio
    /// at which half of the formulas are true.
    pub ratio: Option<f64>,
    /// For [`Family::RandomGraph`]: the out-degree, or the average degree. The default is 3.
    pub degree: usize,
    /// For [`Family::HexBoard`]: the stones of each colour. The default is none, or half the side
    /// if an answer is asked for.
    pub stones: Option<usize>,
    pub(super) harder_than: Option<Hardness>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    answers_from: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    gadgets: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) easier_than: Option<Hardness>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    parts: Vec<Recipe>,
}

mod by_name {
    use serde::{Deserialize, Deserializer, Serializer, de};

    use super::Output;

    pub fn serialize<S: Serializer>(to: &Output, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(to.name())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Output, D::Error> {
        let name = String::deserialize(deserializer)?;
        Output::named(&name).ok_or_else(|| de::Error::custom(format!("unknown target `{name}`")))
    }
}

fn refuse<T>(cause: impl Into<Error>) -> Result<T> {
    Err(Error::bad_settings(cause))
}

pub(super) fn check_band(least: Duration, most: Duration) -> Result<()> {
    if least >= most {
        let [least, most] = [least, most].map(|time| time.as_secs_f64());
        return refuse(format!(
            "nothing is both harder than {least} s and easier than {most} s"
        ));
    }
    Ok(())
}

impl Recipe {
    /// One instance of a family.
    pub fn new(family: Family, size: usize) -> Self {
        Self {
            family: Some(family),
            sizes: [size, size, 1],
            ..Self::of_files(Vec::new(), family.usual_output())
        }
    }

    /// An instance for each of the user's own formulas.
    pub fn of_files(files: Vec<PathBuf>, to: Output) -> Self {
        Self {
            family: None,
            from: files,
            sizes: [0; 3],
            count: 1,
            seed: 0,
            answers: Answers::Any,
            to,
            format: Format::default(),
            labels: false,
            proofs: false,
            prefix: "ae".to_owned(),
            widths: Vec::new(),
            ratio: None,
            degree: 3,
            stones: None,
            harder_than: None,
            answers_from: None,
            gadgets: None,
            easier_than: None,
            parts: Vec::new(),
        }
    }

    /// The recipe of a suite that is selected from others. The seed is that of the choice.
    pub(super) fn of_parts(parts: Vec<Self>, seed: u64) -> Self {
        Self {
            parts,
            seed,
            ..Self::of_files(Vec::new(), Output::Qdimacs)
        }
    }

    /// Compiles with these gadgets, and sets `to` to their target.
    ///
    /// The manifest keeps their text. No instance is made unless its equivalence proof holds.
    #[must_use]
    pub fn with_gadgets(mut self, gadgets: &Gadgets) -> Self {
        self.to = Output::Target(gadgets.target());
        self.gadgets = Some(gadgets.text().to_owned());
        self
    }

    /// The text of the gadget file, if there is one.
    pub fn gadgets(&self) -> Option<&str> {
        self.gadgets.as_deref()
    }

    /// In a manifest: what [`Settings::harder_than`] asked for.
    pub fn hardness(&self) -> Option<&Hardness> {
        self.harder_than.as_ref()
    }

    /// In a manifest: what [`Settings::easier_than`] asked for.
    pub fn easiness(&self) -> Option<&Hardness> {
        self.easier_than.as_ref()
    }

    /// In the manifest of a suite that was [selected](super::select()) from others: their recipes.
    pub fn parts(&self) -> &[Self] {
        &self.parts
    }

    /// The recipe that made an instance of this suite: this one, or one of its parts.
    pub(super) fn maker_of(&self, entry: &Entry) -> Result<&Self> {
        let maker = match entry.origin {
            Some(origin) => self.parts.get(origin.part),
            None => Some(self),
        };
        maker.filter(|maker| maker.parts.is_empty()).ok_or_else(|| {
            let file = &entry.file;
            Error::new(format!("the manifest has no recipe for {file}"))
        })
    }

    /// Whether the family has one instance of this size for each answer, which draws only rename.
    pub(super) fn is_fixed_by_size(&self, size: usize) -> bool {
        match self.family {
            Some(Family::Kbkf | Family::Qparity | Family::Equality | Family::Completion) => true,
            Some(Family::HexBoard) => self.stones(size) == 0,
            _ => false,
        }
    }

    /// In a manifest: the oracle, or the table and its digest, that gave the answers.
    pub fn answers_from(&self) -> Option<&str> {
        self.answers_from.as_deref()
    }

    /// Fails if the fields contradict each other. [`Generator::new`](super::Generator::new) checks
    /// this too, and also the sizes.
    pub fn check(&self) -> Result<()> {
        let [first, last, step] = self.sizes;
        let is_ratio = |ratio: f64| ratio >= 0.0 && ratio.is_finite();
        if !self.parts.is_empty() {
            refuse("a suite that was selected from others can only be rebuilt from its manifest")
        } else if self.family.is_some() != self.from.is_empty() {
            refuse("a recipe has either a family or files")
        } else if self.family.is_some() && (first > last || step == 0) {
            refuse("the sizes must rise, by a step of at least 1")
        } else if !(1..=MOST_INSTANCES_OF_A_KIND).contains(&self.count) {
            refuse(format!("the count is from 1 to {MOST_INSTANCES_OF_A_KIND}"))
        } else if self.family.is_none() && (self.count != 1 || self.answers != Answers::Any) {
            refuse("each file gives one instance, with whatever answer it has")
        } else if !self.ratio.is_none_or(is_ratio) {
            Err(Error::about(
                "{} is a number that is not negative",
                [Setting::Ratio],
            ))
        } else {
            self.parsed_gadgets()?;
            self.check_output()
        }
    }

    fn check_output(&self) -> Result<()> {
        let to = self.to;
        let is_game = to.kind().is_some();
        // A target such as planar geography demands more of a graph than its game does.
        let plain_game = Kind::named(to.name());
        let fits = match self.family {
            Some(Family::HexBoard) => matches!(plain_game, Some(Kind::Hex | Kind::HexBoard)),
            Some(Family::RandomGraph) => plain_game.is_some_and(|kind| !kind.is_on_board()),
            _ => to.target().is_some(),
        };
        let is_format_for_games = match self.format {
            Format::Json => false,
            Format::Pred => self.to == Output::Lp,
            _ => true,
        };
        let proofs_need_games = || {
            let cause = "{} is for formulas that are compiled to games";
            Error::about(cause, [Setting::Proofs])
        };
        if is_game && !fits {
            refuse(format!("these instances cannot be made as {to}"))
        } else if self.proofs && self.is_of_games() {
            Err(proofs_need_games().naming(", and this family has no formulas", []))
        } else if self.proofs && !is_game {
            Err(proofs_need_games().advise("give {} hex, for example", [Setting::To]))
        } else if !is_game && is_format_for_games {
            let cause = format!("that {{}} is for games, not for {to}");
            Err(Error::about(&cause, [Setting::Format]))
        } else {
            Ok(())
        }
    }

    /// Fails unless the gadgets can make these instances.
    pub(super) fn parsed_gadgets(&self) -> Result<Option<Gadgets>> {
        let Some(text) = &self.gadgets else {
            return Ok(None);
        };
        let gadgets =
            Gadgets::from_str(text).map_err(|error| error.in_file("the recipe's gadgets"))?;
        let (made, to) = (gadgets.target(), self.to);
        if self.is_of_games() {
            refuse("gadgets compile formulas, and this family has no formulas")
        } else if to.target() != Some(made) {
            refuse(format!("these gadgets make {made}, not {to}"))
        } else {
            Ok(Some(gadgets))
        }
    }

    /// The recipe as its manifest records it, with the defaults and the other programs spelt out.
    pub(super) fn completed(mut self, settings: &Settings) -> Result<Self> {
        self.check()?;
        self.to = Output::named(self.to.name()).unwrap_or(self.to);
        self.prefix.make_ascii_lowercase();
        if self.widths.is_empty() {
            self.widths = vec![1; self.prefix.len().saturating_sub(1)];
            self.widths.push(3);
        }

        let is_constructed = self.family.and_then(Family::usual_answer).is_some();
        self.answers_from = match &settings.answers {
            AnswerSource::Oracle(_) if self.is_of_games() => {
                return Err(Error::about("{} is for formulas", [Setting::Oracle]));
            }
            AnswerSource::Oracle(oracle) if !is_constructed => Some(oracle.name().to_owned()),
            AnswerSource::Table { .. } if self.family.is_some() => {
                return refuse("a table gives the answers of files, not of a family");
            }
            AnswerSource::Table { name, text } => {
                Some(format!("{name} (SHA-256 {})", sha256(text.as_bytes())))
            }
            _ => None,
        };

        self.from = distinct_files(self.from, settings);
        self.take_times(settings)?;

        if let Some(family) = self.family {
            self.admit(family, self.sizes[0], &settings.input_limits)?;
            if self.harder_than.is_none() {
                self.admit(family, self.sizes[1], &settings.input_limits)?;
            }
        }
        Ok(self)
    }

    fn take_times(&mut self, settings: &Settings) -> Result<()> {
        let bound = |(solver, time): &(Solver, Duration)| Hardness {
            solver: solver.name().to_owned(),
            seconds: time.as_secs_f64(),
        };
        self.harder_than = settings.harder_than.as_ref().map(bound);
        self.easier_than = settings.easier_than.as_ref().map(bound);
        let [first, last, _] = self.sizes;
        if self.harder_than.is_some() && self.family.is_none() {
            return refuse("only a family can grow until it is hard");
        } else if self.harder_than.is_some() && first == last {
            self.sizes = [first, LARGEST_GROWN.max(first), 1];
        }

        let Some((solver, most)) = &settings.easier_than else {
            return Ok(());
        };
        let (other, least) = match &settings.harder_than {
            Some((other, least)) => (other, *least),
            None => (solver, Duration::ZERO),
        };
        let would_collide = self.count > 1 && self.is_fixed_by_size(first);
        if self.family.is_none() {
            refuse("only a family has other instances to try when one is too hard")
        } else if other.name() != solver.name() {
            refuse("both ends of a band need the same solver")
        } else if would_collide && settings.shard.is_some() {
            refuse(
                "this family has one instance for each size and answer, so shards would all find the same ones; make the suite whole",
            )
        } else {
            check_band(least, *most)
        }
    }

    /// Refuses a size that the family lacks, or that is over the limits, before anything is built.
    pub(super) fn admit(&self, family: Family, size: usize, limits: &InputLimits) -> Result<()> {
        let has_room = |&side: &usize| side * side / 2 >= self.stones(side).min(1 << 30);
        let smallest = match family {
            Family::Random => self.shape()?.widest(),
            Family::RandomGraph => family.smallest_size().max(self.degree.saturating_add(2)),
            Family::HexBoard => (1..).find(has_room).unwrap_or(1),
            _ => family.smallest_size(),
        };
        if size < smallest {
            return refuse(format!(
                "with these settings, the smallest size of {} is {smallest}",
                family.name()
            ));
        }
        let per_unit = match family {
            Family::Completion | Family::HexBoard => size.saturating_mul(6),
            Family::RandomGraph => self.degree,
            Family::Random => {
                let width: f64 = self.widths.iter().map(|&width| width as f64).sum();
                (self.ratio.unwrap_or(10.0) * width).ceil() as usize
            }
            Family::Planted => 150,
            Family::Hidden => super::families::hidden_literals_per_unit(size),
            _ => 20,
        };
        let total = size.saturating_mul(per_unit) as u64;
        limits.admit(total, "literals or edges")
    }

    fn is_of_games(&self) -> bool {
        self.family.is_some_and(Family::is_of_games)
    }

    pub(super) fn shape(&self) -> Result<Shape> {
        Shape::new(&self.prefix, &self.widths)
    }

    /// With an answer to meet, a board needs stones, since Blue wins every empty one.
    pub(super) fn stones(&self, side: usize) -> usize {
        self.stones.unwrap_or(match self.answers {
            Answers::Any => 0,
            _ => side.div_ceil(2),
        })
    }

    pub(super) fn extension(&self) -> &str {
        match self.to {
            Output::Qdimacs | Output::Qcir | Output::Lp if self.format != Format::Pred => {
                self.to.name()
            }
            _ => self.format.extension(),
        }
    }

    pub(super) fn instances_per_size(&self) -> usize {
        match self.answers {
            Answers::Both => 2 * self.count,
            _ => self.count,
        }
    }

    pub(super) fn num_instances(&self) -> usize {
        let [first, last, step] = self.sizes;
        match (self.family, &self.harder_than) {
            (None, _) => self.from.len(),
            (_, Some(_)) => self.instances_per_size(),
            _ => ((last - first) / step + 1).saturating_mul(self.instances_per_size()),
        }
    }
}
