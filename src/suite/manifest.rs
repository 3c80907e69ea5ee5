//! The file that describes a suite: its recipe, and an entry for each instance.

use std::path::Path;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Indexed, Recipe, Record};
use crate::base::error::{Error, Result};
use crate::base::input::source::InputLimits;
use crate::base::shard::Shard;
use crate::game::BoardSize;

/// The stem of a manifest's file name.
pub(crate) const MANIFEST: &str = "manifest";

/// How an instance's answer is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Known {
    /// The family is built to have it.
    Construction,
    /// Our own evaluator or solver found it.
    Solved,
    /// An oracle or a table gave it.
    Given,
    /// It is not known.
    #[default]
    Unknown,
}

/// One instance. With the recipe, the fields up to `answer` determine it, with no solving.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// Its place in the whole suite, counted from 0.
    pub index: usize,
    /// The name of its file in the suite's folder.
    pub file: String,
    /// Its size in its family, or the variables of the user's own formula.
    pub size: usize,
    /// The true and the false form of one draw share their structure where the family allows it.
    pub draw: usize,
    /// How many random instances were passed over: for their answer, their time, or being a repeat.
    pub attempt: usize,
    /// The clauses of its formula, if it has one.
    pub clauses: Option<usize>,
    /// Whether the formula is true, or the first player wins.
    pub answer: Option<bool>,
    /// How the answer is known.
    pub known: Known,
    /// The variables of its formula, if it has one.
    pub variables: Option<usize>,
    /// The vertices, if it is written as a game on a graph.
    pub vertices: Option<usize>,
    /// The edges, if it is written as a game on a graph.
    pub edges: Option<usize>,
    /// The size of its board, if it is written as a game on one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub board: Option<BoardSize>,
    /// The digest of its file, in hexadecimal.
    pub sha256: String,
    /// The time that the solver took on it, if it was measured for a band.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    /// Where it came from, if its suite was selected from others.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
}

/// Where an instance of a selected suite was first made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Origin {
    /// The place of its recipe in [`Recipe::parts`].
    pub part: usize,
    /// Its place in the suite of that recipe.
    pub index: usize,
}

impl Entry {
    /// With the index that it had in the suite where it was first made.
    pub(super) fn as_made(&self) -> Self {
        Self {
            index: self.origin.map_or(self.index, |origin| origin.index),
            origin: None,
            ..self.clone()
        }
    }

    /// Where its formula and its equivalence proof lie in the folder of a suite that has proofs.
    pub fn proof_files(&self) -> [String; 2] {
        let (stem, _) = self.file.rsplit_once('.').unwrap_or((&self.file, ""));
        ["qdimacs", "proof.json"].map(|extension| format!("proofs/{stem}.{extension}"))
    }
}

impl Indexed for Entry {
    fn index(&self) -> usize {
        self.index
    }
}

/// The description of a suite, or of one shard of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Manifest {
    /// The release that wrote it.
    pub version: String,
    /// Which instances the suite has.
    pub recipe: Recipe,
    /// The part of the suite that this is, if not all.
    pub shard: Option<Shard>,
    /// The number of instances in the whole suite.
    pub total: usize,
    /// The instances of this part, in order.
    pub entries: Vec<Entry>,
}

pub(super) type SuiteRecord = Record<Recipe, Entry>;

impl Manifest {
    pub(super) fn of_record(record: SuiteRecord) -> Self {
        Self {
            version: record.version,
            recipe: record.recipe,
            shard: record.shard,
            total: record.total,
            entries: record.entries,
        }
    }

    pub(super) fn to_record(&self) -> SuiteRecord {
        Record {
            version: self.version.clone(),
            recipe: self.recipe.clone(),
            shard: self.shard,
            total: self.total,
            entries: self.entries.clone(),
        }
    }
}

/// Reads a manifest, such as `manifest.json` in a suite's folder.
pub fn read_manifest(path: impl AsRef<Path>, limits: &InputLimits) -> Result<Manifest> {
    let path = path.as_ref();
    let record = SuiteRecord::read(path, limits)?;
    check_file_names(&record.entries).map_err(|error| error.in_file(path.display()))?;
    Ok(Manifest::of_record(record))
}

/// A manifest may come from anyone, so it must not name a file outside its folder.
pub(super) fn check_file_names(entries: &[Entry]) -> Result<()> {
    for Entry { file, .. } in entries {
        if Path::new(file).file_name() != Some(file.as_ref()) {
            return Err(Error::new(format!(
                "the manifest names `{file}`, which is not a plain file name"
            )));
        }
    }
    Ok(())
}

pub(crate) fn sha256(bytes: &[u8]) -> String {
    let digest = Sha256::digest(bytes);
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}
