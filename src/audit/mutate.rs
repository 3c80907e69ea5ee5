//! Removes each edge and vertex of a set of gadgets in turn, to see which are needed.

use std::time::Duration;

use super::subject::Form;
use super::{Audit, Counterexample, Settings, Subject};
use crate::base::error::Result;
use crate::base::host::Stopwatch;
use crate::reductions::gadgets::{Gadgets, Part, prove};

const SHORT_SEARCH: Duration = Duration::from_millis(500);

/// Whether gadgets need one of their parts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Need {
    /// Without the part, this input fails.
    Needed(Box<Counterexample>),
    /// Without it the gadgets are still proved right.
    Needless,
    /// Neither was shown in time.
    Unknown,
}

/// What was removed from a gadget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PartKind {
    /// One edge or arc.
    Edge,
    /// Every edge of one vertex.
    Vertex,
}

impl PartKind {
    /// `edge` or `vertex`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Edge => "edge",
            Self::Vertex => "vertex",
        }
    }
}

/// The gadgets without one part, and what came of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mutant {
    /// The title of the part's gadget.
    pub gadget: String,
    /// Whether the part is an edge or a vertex.
    pub kind: PartKind,
    /// The part as the file spells it.
    pub part: String,
    /// Whether it is needed.
    pub need: Need,
}

impl Mutant {
    fn new(gadgets: &Gadgets, part: Part, need: Need) -> Self {
        let (gadget, text) = gadgets.describe(part);
        let kind = match part {
            Part::Edge { .. } => PartKind::Edge,
            Part::Vertex { .. } => PartKind::Vertex,
        };
        Self {
            gadget,
            kind,
            part: text.to_owned(),
            need,
        }
    }
}

impl Audit<'_> {
    /// A witness is usually tiny, so every mutant gets a short search before any gets a long one.
    pub(super) fn mutate(&self, gadgets: &Gadgets, budget: Duration) -> Result<Vec<Mutant>> {
        let begun = Stopwatch::start();
        let share = |waiting: usize| budget.saturating_sub(begun.elapsed()) / waiting as u32;
        let parts = gadgets.parts();

        let mut mutants = Vec::new();
        for (done, &part) in parts.iter().enumerate() {
            let time = share(parts.len() - done).min(SHORT_SEARCH);
            let need = self.find_witness(gadgets.without(part), time)?;
            mutants.push(Mutant::new(gadgets, part, need));
        }

        let is_open = |&index: &usize| matches!(mutants[index].need, Need::Unknown);
        let open: Vec<usize> = (0..parts.len()).filter(is_open).collect();
        for (done, &index) in open.iter().enumerate() {
            let time = share(open.len() - done);
            let smaller = gadgets.without(parts[index]);
            let proof = prove(&smaller, &self.settings.limits.start().at_most(time));
            mutants[index].need = match proof {
                Ok(_) => Need::Needless,
                Err(_) => self.find_witness(smaller, time)?,
            };
        }
        Ok(mutants)
    }

    fn find_witness(&self, mutant: Gadgets, time: Duration) -> Result<Need> {
        let settings = Settings {
            claims: Vec::new(),
            all_signs: true,
            shard: None,
            ..self.settings.clone()
        };
        let audit = Audit {
            subject: Subject(Form::Gadgets(mutant)),
            scope: settings.scope(),
            settings,
        };
        Ok(match audit.counterexample(&audit.search(time)?) {
            Some(witness) => Need::Needed(Box::new(witness)),
            None => Need::Unknown,
        })
    }
}
