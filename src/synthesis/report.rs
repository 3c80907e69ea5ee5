//! What a synthesis returns, and how it reads.

use std::fmt;

use crate::api::Gadgets;
use crate::base::budget::Stop;
use crate::base::error::{counted, printable};
use crate::base::shard::Shard;

/// How far a search has come. It prints as one line.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The headings of the holes.
    pub holes: Vec<String>,
    /// How many vertices they have together in the candidates that are being tried.
    pub vertices: usize,
    /// How many partial candidates have been looked at in all.
    pub candidates: u64,
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (holes, vertices) = (self.holes.join("; "), counted(self.vertices, "vertex"));
        write!(
            f,
            "trying {vertices} for {holes}, after {} candidates",
            self.candidates
        )
    }
}

/// The search for one set of holes. Its sizes count their vertices together, apart from the pads of geography.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Search {
    /// The headings of the holes.
    pub holes: Vec<String>,
    /// The size up to which every filling of the [assumed shapes](Synthesis::shapes) was ruled out, if there is one.
    /// With a shard, that speaks only of the shard's own part.
    pub exhausted: Option<usize>,
    /// The size of the filling that was found.
    pub found: Option<usize>,
}

/// What [`synthesize`](super::synthesize) found. It prints as an account for people.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Synthesis {
    /// Gadgets that are proved right for every formula, and keep the claims on every formula that was tried.
    pub gadgets: Option<Gadgets>,
    /// Why no search could succeed, if that was plain beforehand.
    pub obstacle: Option<String>,
    /// The limit that ended the search early.
    pub stopped: Option<Stop>,
    /// One for the holes, and one for each attempt to shrink a gadget.
    pub searches: Vec<Search>,
    /// What the search assumes of a gadget's shape, in sentences.
    pub shapes: Vec<String>,
    /// How many partial candidates were looked at.
    pub candidates: u64,
    /// The time taken.
    pub seconds: f64,
    pub(super) shard: Option<Shard>,
    /// On how many formulas the claims are tested.
    pub(super) samples: usize,
    /// Whether the gadgets are those that were given.
    pub(super) is_unchanged: bool,
}

impl fmt::Display for Synthesis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(obstacle) = &self.obstacle {
            return write!(f, "No gadgets: {}.", printable(obstacle));
        }
        let part = self.shard.map_or("", |_| " in this shard");
        for search in &self.searches {
            let vertices = |count| counted(count, "vertex");
            let found = search
                .found
                .map(|size| format!("found with {}", vertices(size)));
            let none = search
                .exhausted
                .map(|size| format!("none{part} has {} or fewer", vertices(size)));
            let result = Vec::from_iter(found.into_iter().chain(none)).join("; ");
            let result = if result.is_empty() {
                "no size was searched to its end"
            } else {
                &result
            };
            writeln!(f, "{}: {result}.", search.holes.join("; "))?;
        }
        if !self.searches.is_empty() {
            writeln!(
                f,
                "The search looked at {} candidates in {:.1} s. It assumes these shapes:",
                self.candidates, self.seconds
            )?;
            self.shapes
                .iter()
                .try_for_each(|shape| writeln!(f, "- {shape}"))?;
        }
        if let Some(stop) = self.stopped {
            writeln!(f, "The search ended early: {stop}.")?;
        }
        if self.is_unchanged {
            writeln!(
                f,
                "Nothing was filled or shrunk, so the gadgets are those that were given."
            )?;
        }
        if self.gadgets.is_some() && self.samples > 0 {
            writeln!(
                f,
                "The claims hold on {} formulas, and are not proved.",
                self.samples
            )?;
        }
        f.write_str(match self.gadgets {
            Some(_) => "The gadgets are proved right for every formula.",
            None => "No gadgets were found.",
        })
    }
}
