//! The two halves of a manifest: the recipe of a suite, and an entry for each instance.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Indexed;
use super::families::Family;
use crate::files::Format;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Answers {
    True,
    False,
    Both,
    /// Whatever comes: the only choice for random instances too large to solve
    Any,
}

/// That a solver could not finish in this time, on the machine that made the suite.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hardness {
    pub solver: String,
    pub seconds: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Recipe {
    /// `None` for the user's own formulas.
    pub family: Option<Family>,
    pub from: Vec<PathBuf>,
    /// The first, the last, and the step.
    pub sizes: [usize; 3],
    pub count: usize,
    pub seed: u64,
    pub answers: Answers,
    pub to: String,
    pub file_format: Format,
    pub labels: bool,
    pub proofs: bool,
    pub prefix: String,
    pub widths: Vec<usize>,
    pub ratio: Option<f64>,
    pub degree: usize,
    pub stones: Option<usize>,
    pub harder_than: Option<Hardness>,
    /// The oracle, or the table and its digest, that gave the answers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answers_from: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Known {
    Construction,
    Solved,
    Given,
    #[default]
    Unknown,
}

/// Together with the recipe, the fields up to `answer` determine the instance, with no solving.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub index: usize,
    pub file: String,
    pub size: usize,
    /// The true and the false form of one draw share their structure where the family allows it.
    pub draw: usize,
    /// How many random instances were passed over for having the other answer.
    pub attempt: usize,
    pub clauses: Option<usize>,
    pub answer: Option<bool>,
    pub known: Known,
    pub variables: Option<usize>,
    pub vertices: Option<usize>,
    pub edges: Option<usize>,
    pub sha256: String,
}

impl Entry {
    /// The files of its formula and its equivalence proof.
    pub fn proof_files(&self) -> [String; 2] {
        let stem = self
            .file
            .rsplit_once('.')
            .map_or(self.file.as_str(), |(stem, _)| stem);
        ["qdimacs", "proof.json"].map(|extension| format!("proofs/{stem}.{extension}"))
    }
}

impl Indexed for Entry {
    fn index(&self) -> usize {
        self.index
    }
}
