//! The settings of the library's functions.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::base::budget::SearchLimits;
use crate::files::ReadSettings;
use crate::formula::Cnf;
use crate::formula::evaluate::Evaluator;
use crate::game::search::Request;
use crate::reductions::gadgets::Gadgets;
use crate::reductions::{Size, Target};

/// How [`verify`](crate::verify()) checks each game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// An equivalence proof, and blind search beside it.
    #[default]
    Both,
    /// Blind search alone.
    Search,
    /// An equivalence proof alone.
    Equivalence,
}

/// Limits and choices. Each function reads those that concern it.
#[derive(Clone, Debug)]
pub struct Options {
    pub(crate) limits: SearchLimits,
    pub(crate) reading: ReadSettings,
    pub(crate) evaluator: Evaluator,
    pub(crate) request: Request,
    pub(crate) targets: Vec<Target>,
    /// In place of the built-in reduction to their target.
    pub(crate) gadgets: Option<Arc<Gadgets>>,
    /// If none is chosen, both are used, and the search counts as a second opinion only.
    pub(crate) method: Option<Method>,
    pub(crate) shuffle: Option<u64>,
    pub(crate) moves: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            limits: SearchLimits::default(),
            reading: ReadSettings::default(),
            evaluator: Evaluator::default(),
            request: Request::default(),
            targets: vec![Target::Hex, Target::Geography],
            gadgets: None,
            method: None,
            shuffle: None,
            moves: false,
        }
    }
}

impl Options {
    pub(crate) fn size(&self, cnf: &Cnf, target: Target) -> Size {
        self.gadgets
            .as_ref()
            .map_or_else(|| target.size(cnf), |gadgets| gadgets.size(cnf))
    }

    /// Limits the time of each search. Without this, only `verify` has a limit: 10 s for each
    /// search, or 1 s for a game that is already proved equivalent.
    #[must_use]
    pub fn with_timeout(mut self, timeout: Duration) -> Self {
        self.limits.time = Some(timeout);
        self
    }

    /// Limits how far a search may grow the process. The default is 1024 MiB.
    #[must_use]
    pub fn with_memory_mib(mut self, mebibytes: usize) -> Self {
        self.limits.memory = mebibytes.saturating_mul(1 << 20);
        self
    }

    /// Limits the threads of a search. The default is one for each core.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.limits.threads = threads;
        self
    }

    /// Ends searches as undecided once the flag is set.
    #[must_use]
    pub fn with_interrupt(mut self, flag: Arc<AtomicBool>) -> Self {
        self.limits.interrupt = flag;
        self
    }

    /// Sets the largest input, after decompression. The default is 1024 MiB.
    #[must_use]
    pub fn with_max_input_mib(mut self, mebibytes: u64) -> Self {
        self.reading.limits.bytes = mebibytes.saturating_mul(1 << 20);
        self
    }

    /// Sets the most vertices, variables or gates. The default is 50 million.
    #[must_use]
    pub fn with_max_vertices(mut self, vertices: usize) -> Self {
        self.reading.limits.vertices = vertices;
        self
    }

    /// Sets the deepest nesting of brackets. The default is 10,000.
    #[must_use]
    pub fn with_max_nesting(mut self, levels: usize) -> Self {
        self.reading.limits.nesting = levels;
        self
    }

    /// Chooses the targets of `verify`. The default is Hex and geography.
    #[must_use]
    pub fn with_targets(mut self, targets: &[Target]) -> Self {
        self.targets = targets.to_vec();
        self
    }

    /// Chooses how `verify` checks each game.
    #[must_use]
    pub fn with_method(mut self, method: Method) -> Self {
        self.method = Some(method);
        self
    }

    /// Makes `solve` return a certificate, and `verify` check one for each game that search decides.
    #[must_use]
    pub fn with_certificates(mut self) -> Self {
        self.request.certify = true;
        self
    }

    /// Makes `compile` rename the vertices at random and drop the labels.
    #[must_use]
    pub fn with_shuffle(mut self, seed: u64) -> Self {
        self.shuffle = Some(seed);
        self
    }

    /// Makes `solve` also judge every legal move.
    #[must_use]
    pub fn with_moves(mut self) -> Self {
        self.moves = true;
        self
    }
}
