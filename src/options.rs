//! One set of options for all the small jobs, and the functions that take it.
//!
//! Each is a thin wrapper round the function of the same name that ends in `_with`.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::api::*;
use crate::base::budget::SearchLimits;
use crate::base::error::Result;
use crate::files::ReadSettings;
use crate::formula::Formula;
use crate::reductions::Target;
use crate::verify::{Method, Report, VerifySettings, verify_with};

/// Limits and choices. Each function reads those that concern it.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) limits: SearchLimits,
    pub(crate) reading: ReadSettings,
    targets: Option<Vec<Target>>,
    method: Option<Method>,
    pub(crate) shuffle: Option<u64>,
    certify: bool,
    moves: bool,
}

impl Options {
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
        self.targets = Some(targets.to_vec());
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
        self.certify = true;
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

/// Reads a formula or a game. The format is told from the content; `.gz` and `.xz` files are unpacked.
pub fn read(path: impl AsRef<Path>, options: &Options) -> Result<Input> {
    Input::read(path, &options.reading)
}

/// Writes a game in the format that the extension asks for, or else as JSON. The file appears whole or not at all.
pub fn write(game: &Game, path: impl AsRef<Path>) -> Result<()> {
    game.write(path)
}

/// Decides a formula.
pub fn evaluate(formula: &Formula, options: &Options) -> Evaluation {
    evaluate_with(
        formula,
        &EvaluateSettings {
            limits: options.limits.clone(),
            ..Default::default()
        },
    )
}

/// Decides a game from its bare graph. Without [`Options::with_timeout`], that may take very long.
pub fn solve(game: &Game, options: &Options) -> Solution {
    let settings = SolveSettings {
        limits: options.limits.clone(),
        certificate: options.certify,
        moves: options.moves,
        ..Default::default()
    };
    solve_with(game, &settings).expect("the automatic engine does everything")
}

fn compile_as_asked(
    formula: &Formula,
    target: Target,
    options: &Options,
    proof: bool,
) -> Result<Compilation> {
    let (limits, search) = (options.reading.limits, options.limits.clone());
    compile_with(
        formula,
        &target.into(),
        &CompileSettings {
            limits,
            search,
            shuffle: options.shuffle,
            proof,
        },
    )
}

/// A game that Blue, or the first player, wins exactly when the formula is true.
///
/// Fails, before building anything, if the game would be over the limit on vertices.
pub fn compile(formula: &Formula, target: Target, options: &Options) -> Result<Game> {
    Ok(compile_as_asked(formula, target, options, false)?.game)
}

/// As [`compile`], with a proof that the game plays the formula.
pub fn compile_with_proof(
    formula: &Formula,
    target: Target,
    options: &Options,
) -> Result<(Game, Proof)> {
    let Compilation { game, proof } = compile_as_asked(formula, target, options, true)?;
    Ok((game, proof.expect("a proof was asked for")))
}

/// Evaluates the formula, compiles it to each target, checks each game, and compares.
///
/// Every game is renamed at random before a solver or a checker sees it.
pub fn verify(formula: &Formula, options: &Options) -> Report {
    let mut settings = VerifySettings {
        method: options.method,
        certify: options.certify,
        search: options.limits.clone(),
        limits: options.reading.limits,
        ..Default::default()
    };
    settings.shuffle = options.shuffle.unwrap_or(settings.shuffle);
    if let Some(targets) = &options.targets {
        settings.reductions = targets.iter().map(|&target| target.into()).collect();
    }
    verify_with(formula, &settings)
}

impl Proof {
    /// Reads a proof. Damage within it is found by [`check`].
    pub fn read(path: impl AsRef<Path>, options: &Options) -> Result<Self> {
        let text = read_text(&path, &options.reading.limits)?;
        Self::parse(&text, &path.as_ref().display().to_string())
    }
}

impl Strategy {
    /// For the built-in reduction. Fails if the game would be over the limit on vertices.
    pub fn new(formula: &Formula, target: Target, options: &Options) -> Result<Self> {
        Self::of(
            formula,
            &target.into(),
            &options.reading.limits,
            &options.limits,
        )
    }
}
