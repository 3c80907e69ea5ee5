//! What a public copy must not give away.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::{Component, Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Candidate;
use crate::api::Output;
use crate::base::error::{Error, Result};
use crate::base::input::source::InputLimits;
use crate::base::output::sweep;
use crate::suite::{Entry, Family, Recipe, read_manifest, store};

const LEAST_SECRET: u64 = 1 << 32;

/// The seed of the choice and the order. It comes from the operating system, unless the folder has
/// the manifest of an earlier run, which is then gone on with.
pub(super) fn secret(folder: &Path, limits: &InputLimits) -> u64 {
    match read_manifest(store::whole_manifest(folder), limits) {
        Ok(earlier) if earlier.recipe.seed >= LEAST_SECRET => earlier.recipe.seed,
        _ => RandomState::new().hash_one(()).max(LEAST_SECRET),
    }
}

pub(super) fn is_guessable(recipe: &Recipe) -> bool {
    recipe.seed < LEAST_SECRET
}

/// The private manifest judges a public file by its digest, so a telling file cannot be mended here.
fn refuse_telling_files(recipe: &Recipe) -> Result<()> {
    let is_scrambled = recipe.family.is_some_and(|family| !family.is_of_games());
    let cause = if recipe.labels {
        "this suite has labels, which give its construction away; make it again without them"
    } else if matches!(recipe.to, Output::Qdimacs | Output::Qcir) && !is_scrambled {
        "these formulas keep the names and the order of their source; make them again as games"
    } else {
        return Ok(());
    };
    Err(Error::bad_settings(cause).after("cannot publish"))
}

/// What the forms of one draw have in common, whatever they are compiled to.
fn draw_of(entry: &Entry, recipe: &Recipe) -> String {
    let (size, seed) = (entry.size, recipe.seed);
    let Some(family) = recipe.family else {
        return format!("{:?}", recipe.from.get(entry.as_made().index));
    };
    let numbers = [entry.draw, entry.attempt];
    match family {
        _ if recipe.is_fixed_by_size(size) => format!("{family:?} {size}"),
        Family::Planted => format!("{family:?} {size} {seed} {numbers:?}"),
        // The true and the false instances of the other families are drawn apart.
        _ => format!("{family:?} {size} {seed} {numbers:?} {:?}", entry.answer),
    }
}

/// The instances in groups, of each of which only one may be published.
pub(super) fn draws<'a>(
    candidates: Vec<Candidate<'a>>,
    parts: &[Recipe],
) -> Result<Vec<Vec<Candidate<'a>>>> {
    let mut groups: Vec<Vec<Candidate>> = Vec::new();
    let mut places = FxHashMap::default();
    for one in candidates {
        let recipe = &parts[one.origin.part];
        refuse_telling_files(recipe).map_err(|error| error.in_file(one.folder.display()))?;
        let place = *places
            .entry(draw_of(&one.entry, recipe))
            .or_insert_with(|| {
                groups.push(Vec::new());
                groups.len() - 1
            });
        groups[place].push(one);
    }
    Ok(groups)
}

/// Fails unless the public folder will hold these instances and nothing else.
pub(super) fn admit(public: &Path, private: &Path, entries: &[Entry]) -> Result<()> {
    let refuse = |cause: String| Err(Error::bad_settings(cause).in_file(public.display()));
    if resolved(private).starts_with(resolved(public)) {
        return refuse("the private suite must lie outside the public folder".to_owned());
    }
    if public.symlink_metadata().is_ok() && !public.is_dir() {
        return refuse("this is not a folder".to_owned());
    }
    sweep(public);
    let names = FxHashSet::from_iter(entries.iter().map(|entry| entry.file.as_str()));
    // Files of the right names are from an earlier run only if that left its manifest.
    let is_resumed = store::whole_manifest(private).exists();
    for file in fs::read_dir(public).into_iter().flatten().flatten() {
        let name = file.file_name().to_string_lossy().into_owned();
        if !(is_resumed && names.contains(name.as_str())) {
            return refuse(format!(
                "a public copy needs a folder of its own, and this one holds `{name}`"
            ));
        }
    }
    Ok(())
}

/// Where a folder lies or will lie, past links and `..`.
fn resolved(path: &Path) -> PathBuf {
    let mut place = fs::canonicalize(".").unwrap_or_default();
    for step in path.components() {
        match step {
            Component::ParentDir => _ = place.pop(),
            _ => place.push(step),
        }
        place = fs::canonicalize(&place).unwrap_or(place);
    }
    place
}
