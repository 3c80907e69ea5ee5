//! When two instances are the same one.
//!
//! Two instances are the same if they have the same bytes, or if they are one formula or game under
//! two of our own renamings. No search is made for any other isomorphism.

use std::path::PathBuf;

use rustc_hash::{FxHashMap, FxHashSet};
use sha2::{Digest as _, Sha256};

use super::instance::{Builder, Source, text_of};
use super::{Entry, Family, Manifest, Recipe, Settings};
use crate::api::Input;
use crate::base::error::{Error, Result};
use crate::base::input::source::InputLimits;
use crate::files::{Format, ReadSettings};
use crate::formula::files::qdimacs;

pub(super) type Digest = [u8; 32];

fn digest(text: &str) -> Digest {
    Sha256::digest(text).into()
}

fn digest_of_source(source: &Source) -> Result<Digest> {
    let text = match source {
        Source::Formula(formula) => text_of(|out| qdimacs::write(&formula.cnf, out))?,
        Source::Game(game) => text_of(|out| Format::Json.write(game, out))?,
    };
    Ok(digest(&text))
}

impl Recipe {
    /// The first release made such suites with renamed copies, and a seed must keep its bytes.
    fn keeps_renamed_copies(&self) -> bool {
        let is_timed = self.harder_than.is_some() || self.easier_than.is_some();
        !is_timed && self.family != Some(Family::Hidden)
    }
}

impl Builder {
    /// The same for all renamings of one draw. The user's own formulas go by their instances' bytes,
    /// since their files may be gone.
    pub fn source_digest(&self, entry: &Entry) -> Result<Digest> {
        match self.recipe.family {
            Some(_) => digest_of_source(&self.source_with(entry, true)?),
            None => Ok(digest(&entry.sha256)),
        }
    }

    /// What a source is made into. One formula gives a different instance in each form.
    pub fn form(&self) -> (&str, Option<&str>) {
        (self.recipe.to.name(), self.recipe.gadgets())
    }

    /// What no two instances of a suite share.
    pub fn identity(&self, entry: &Entry) -> Result<Digest> {
        match self.recipe.keeps_renamed_copies() {
            true => Ok(digest(&entry.sha256)),
            false => self.source_digest(entry),
        }
    }
}

impl Manifest {
    /// How many instances are an earlier one under another renaming. [`select`](super::select())
    /// leaves those out.
    pub fn renamed_copies(&self, limits: &InputLimits) -> Result<usize> {
        let builder = Builder::within(&self.recipe, limits)?;
        let mut seen = FxHashSet::default();
        for entry in &self.entries {
            let maker = builder.maker_of(entry)?;
            seen.insert((maker.source_digest(&entry.as_made())?, maker.form()));
        }
        Ok(self.entries.len() - seen.len())
    }
}

/// The files without those that hold the same formula as an earlier one. One that cannot be read
/// stays, and is reported when its turn comes.
pub(super) fn distinct_files(mut files: Vec<PathBuf>, settings: &Settings) -> Vec<PathBuf> {
    let reading = ReadSettings {
        limits: settings.input_limits,
        ..ReadSettings::default()
    };
    let digest_of = |file: &PathBuf| {
        let formula = Input::read(file, &reading)?.into_formula()?;
        digest_of_source(&Source::Formula(formula))
    };
    let mut seen = FxHashSet::default();
    files.retain(|file| digest_of(file).ok().is_none_or(|found| seen.insert(found)));
    files
}

/// A shard cannot know what the others drew, so a repeat between them shows only when they are joined.
pub(super) fn refuse_between_shards(recipe: &Recipe, entries: &[Entry]) -> Result<()> {
    if recipe.family.is_none() {
        return Ok(());
    }
    let builder = Builder::within(recipe, &InputLimits::default())?;
    let mut seen = FxHashMap::default();
    for entry in entries {
        if let Some(earlier) = seen.insert(builder.identity(entry)?, &entry.file) {
            return Err(Error::bad_settings(format!(
                "{earlier} and {} are the same instance, since the family has few of that size; make the suite without shards, which passes over repeats",
                entry.file
            )));
        }
    }
    Ok(())
}
