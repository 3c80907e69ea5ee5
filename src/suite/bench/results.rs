//! What a benchmark's results file holds.

use serde::{Deserialize, Serialize};

use crate::suite::{Indexed, Member, Record};

/// The stem of the file's name, and the folder for results within a suite.
pub(super) const RESULTS: &str = "results";

pub(super) type Results = Record<Conditions, Run>;

/// Runs may be reused or merged only if all of this is the same.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Conditions {
    /// A digest of the instances and their answers.
    pub suite: String,
    pub solvers: Vec<String>,
    /// Empty if each solver is called by its command.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<String>,
    pub timeout: f64,
    pub memory_mib: usize,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// The solver gave the known answer.
    Correct,
    /// It answered an instance whose answer is unknown.
    Unchecked,
    /// It contradicted the known answer.
    Wrong,
    /// It failed, or contradicted itself.
    Crash,
    /// It ran out of time.
    Timeout,
    /// It ran out of memory.
    Memout,
    /// It gave up.
    Unknown,
}

/// One solver on one instance.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Run {
    /// Its place among the runs of all shards, which go by instance and then by solver.
    pub index: usize,
    /// The solver's name.
    pub solver: String,
    /// The instance's file in the suite's folder.
    pub file: String,
    /// The instance's size, as a manifest gives it, or 0 if none does.
    pub size: usize,
    /// The instance's answer, if it is known.
    pub expected: Option<bool>,
    /// The solver's answer, if it gave one.
    pub answer: Option<bool>,
    /// How the run ended.
    pub status: Outcome,
    /// Wall-clock time.
    pub seconds: f64,
    /// What went wrong in a crash. It is empty otherwise.
    pub detail: String,
    /// User and system time of the solver and its descendants. Early results lack it, as does Windows.
    #[serde(default)]
    pub cpu_seconds: Option<f64>,
    /// The most memory that they held at once, in MiB. It is lacking where `cpu_seconds` is.
    #[serde(default)]
    pub peak_mib: Option<f64>,
    /// The digest of the instance's file. Early results lack it.
    #[serde(default)]
    pub sha256: Option<String>,
}

impl Run {
    /// Whether this run was made on that instance: by its digest, or by its name if the run has none.
    pub fn is_on(&self, member: &Member) -> bool {
        match &self.sha256 {
            Some(digest) => *digest == member.sha256,
            None => self.file == member.file,
        }
    }

    /// Whether the solver gave a wrong answer or crashed.
    pub fn is_fault(&self) -> bool {
        matches!(self.status, Outcome::Wrong | Outcome::Crash)
    }

    /// The time that it took, if it solved the instance.
    pub fn solved_in(&self) -> Option<f64> {
        matches!(self.status, Outcome::Correct | Outcome::Unchecked).then_some(self.seconds)
    }
}

impl Indexed for Run {
    fn index(&self) -> usize {
        self.index
    }
}
