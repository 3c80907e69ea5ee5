//! Compiling a formula to a game, by a built-in reduction or by a gadget file.

use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use super::{Game, Proof};
use crate::base::budget::SearchLimits;
use crate::base::error::{Error, Result};
use crate::base::input::source::InputLimits;
use crate::formula::Formula;
use crate::game::picture::Style;
use crate::game::{LabelledGame, Size, proof};
use crate::reductions::{self, Instance, Target, gadgets, missing_property};

/// A reduction that is described in the gadget language.
#[derive(Clone, Debug)]
pub struct Gadgets(pub(crate) gadgets::Gadgets);

impl Gadgets {
    /// Reads a gadget file.
    pub fn read(path: impl AsRef<Path>, limits: &InputLimits) -> Result<Self> {
        gadgets::read::read(path.as_ref(), limits).map(Self)
    }

    /// What the file says that it makes.
    pub fn target(&self) -> Target {
        self.0.target
    }

    /// The file as it was written.
    pub fn text(&self) -> &str {
        &self.0.text
    }
}

impl FromStr for Gadgets {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        gadgets::read::parse(text).map(Self)
    }
}

/// A way to make a game of any formula. Make one from a [`Target`] or from [`Gadgets`].
#[derive(Clone, Debug)]
pub struct Reduction {
    target: Target,
    gadgets: Option<Gadgets>,
}

impl From<Target> for Reduction {
    fn from(target: Target) -> Self {
        Self {
            target,
            gadgets: None,
        }
    }
}

impl From<Gadgets> for Reduction {
    fn from(gadgets: Gadgets) -> Self {
        Self {
            target: gadgets.target(),
            gadgets: Some(gadgets),
        }
    }
}

impl Reduction {
    pub(crate) fn definition(&self) -> &dyn reductions::Reduction {
        match &self.gadgets {
            Some(gadgets) => &gadgets.0,
            None => self.target.reduction(),
        }
    }

    /// What it makes.
    pub fn target(&self) -> Target {
        self.target
    }

    /// Its gadget file, unless it is built in.
    pub fn gadgets(&self) -> Option<&Gadgets> {
        self.gadgets.as_ref()
    }

    /// The exact size of the formula's game, which is known without building it.
    pub fn size(&self, formula: &Formula) -> Size {
        self.definition().size(&formula.cnf)
    }

    /// Whether its games can be laid out in this style.
    pub fn has_style(&self, style: Style) -> bool {
        self.definition().has_style(style)
    }

    pub(crate) fn admit(&self, formula: &Formula, limits: &InputLimits) -> Result<()> {
        let too_large =
            |cause: Error| cause.after(format!("the {} game is too large", self.target));
        let size = self.size(formula);
        limits.admit_game(size).map_err(too_large)?;
        // The limits on vertices and on input do not bound the edges of a dense graph.
        let linear = size.vertices + formula.cnf.clauses().literals().len() as u64;
        if self.gadgets.is_none() && size.edges > 4 * linear {
            limits.admit(size.edges, "edges").map_err(too_large)?;
        }
        Ok(())
    }

    /// Fails, before building anything, if the game would be over the limits.
    pub(crate) fn build(
        &self,
        formula: &Formula,
        limits: &InputLimits,
    ) -> Result<Arc<dyn Instance>> {
        self.admit(formula, limits)?;
        Ok(self.definition().build(&formula.cnf))
    }
}

/// The exact size of the game that the built-in reduction would build.
pub fn size(formula: &Formula, target: Target) -> Size {
    Reduction::from(target).size(formula)
}

/// The settings of [`compile_with`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CompileSettings {
    /// A game with more vertices than these allow is refused.
    pub limits: InputLimits,
    /// For finding the proof of a gadget file's game.
    pub search: SearchLimits,
    /// A seed by which to rename the vertices at random, and drop the labels.
    pub shuffle: Option<u64>,
    /// Whether to make a proof that the game plays the formula.
    pub proof: bool,
}

/// What [`compile_with`] makes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compilation {
    /// Blue, or the first player, wins it exactly when the formula is true.
    pub game: Game,
    /// A proof of that, if one was asked for.
    pub proof: Option<Proof>,
}

/// Compiles a formula to a game.
///
/// ```
/// use gadgetry::{CompileSettings, Target, check, compile_with};
///
/// let formula = "forall x exists y: x <-> y".parse()?;
/// let mut settings = CompileSettings::default();
/// settings.proof = true;
/// let compiled = compile_with(&formula, &Target::Geography.into(), &settings)?;
/// check(&compiled.game, &compiled.proof.unwrap(), Some(&formula))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn compile_with(
    formula: &Formula,
    reduction: &Reduction,
    settings: &CompileSettings,
) -> Result<Compilation> {
    let instance = reduction.build(formula, &settings.limits)?;
    if reduction.gadgets.is_some()
        && let Some(breach) = missing_property(reduction.definition(), &*instance)
    {
        return Err(Error::new(format!(
            "these gadgets do not make {}: {breach}",
            reduction.target
        )));
    }
    let hints = settings
        .proof
        .then(|| instance.hints(&formula.cnf, &settings.search.start()))
        .transpose();
    let mut hints = hints
        .map_err(|refusal| Error::new(refusal.to_string()).after("these gadgets give no proof"))?;
    let labelled = match settings.shuffle {
        None => instance.labelled(&formula.cnf),
        Some(seed) => {
            let named = instance.game().clone();
            drop(instance);
            let (game, renaming) = named.shuffled(seed);
            if let Some(hints) = &mut hints {
                hints.rename(&renaming);
            }
            LabelledGame::bare(game)
        }
    };
    let proof = hints.map(|hints| Proof(proof::Proof::Equivalence(hints.into())));
    Ok(Compilation {
        game: Game(labelled),
        proof,
    })
}
