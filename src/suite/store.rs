//! A suite in its folder: writing it, going on with it, rebuilding it, and merging its shards.

use std::fs;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::record::{Journal, Record, other_work};
use super::{Entry, Planner, Recipe};
use crate::base::error::{Error, Result};
use crate::base::input::source::InputLimits;
use crate::base::output::{self, cannot_write, write_file};
use crate::base::shard::Shard;
use crate::options::Options;

pub(crate) const MANIFEST: &str = "manifest";

pub(crate) type Manifest = Record<Recipe, Entry>;

pub(crate) fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

/// A manifest may come from anyone, so it must not name a file outside its folder.
fn confined(manifest: Manifest) -> Result<Manifest> {
    match manifest
        .entries
        .iter()
        .find(|entry| Path::new(&entry.file).file_name() != Some(entry.file.as_ref()))
    {
        Some(entry) => Err(Error::new(format!(
            "the manifest names `{}`, which is not a plain file name",
            entry.file
        ))),
        None => Ok(manifest),
    }
}

pub(crate) fn read_manifest(path: &Path, limits: &InputLimits) -> Result<Manifest> {
    Manifest::read(path, limits)
        .and_then(confined)
        .map_err(|error| error.in_file(path.display()))
}

/// Leaves a file that is already right, and refuses to replace any other.
fn keep(folder: &Path, name: &str, contents: &[u8]) -> Result<()> {
    let path = folder.join(name);
    if path.symlink_metadata().is_ok() {
        return if fs::read(&path).is_ok_and(|existing| existing == contents) {
            Ok(())
        } else {
            Err(other_work(&path))
        };
    }
    fs::create_dir_all(path.with_file_name("")).map_err(|cause| cannot_write(&path, &cause))?;
    write_file(&path, |out| out.write_all(contents))
}

/// Removes what a killed run was writing.
fn sweep(folder: &Path) {
    output::sweep(folder);
    output::sweep(&folder.join("proofs"));
}

fn remake(recipe: &Recipe, entry: &Entry, folder: &Path, options: &Options) -> Result<()> {
    let mut again = entry.clone();
    let files = recipe.files(recipe.source(entry, options)?, &mut again, options)?;
    if again.sha256 != entry.sha256 {
        return Err(Error::new(format!(
            "{} does not come out as the manifest says; has its source or its entry changed?",
            entry.file
        )));
    }
    files
        .iter()
        .try_for_each(|(name, contents)| keep(folder, name, contents))
}

fn finish(manifest: &Manifest, folder: &Path) -> Result<()> {
    let path = folder.join(Shard::file_name(manifest.shard, MANIFEST));
    match manifest.finished(&path)? {
        // It may be the very file that the suite is being rebuilt from.
        Some(same) if same.entries == manifest.entries => Ok(()),
        _ => manifest.write_with(&path, manifest.entries.iter()),
    }
}

/// Makes the manifest's instances again, without solving any.
pub(crate) fn rebuild(
    manifest: &Manifest,
    folder: &Path,
    options: &Options,
    done: &dyn Fn(),
) -> Result<()> {
    fs::create_dir_all(folder).map_err(|cause| cannot_write(folder, &cause))?;
    if manifest
        .finished(&folder.join(Shard::file_name(manifest.shard, MANIFEST)))?
        .is_none()
    {
        manifest.refuse_other_shards(folder, MANIFEST)?;
    }
    manifest
        .entries
        .iter()
        .try_for_each(|entry| remake(&manifest.recipe, entry, folder, options).map(|()| done()))?;
    finish(manifest, folder)
}

/// Holds one instance in memory at a time.
pub(crate) fn generate(
    planner: &mut Planner,
    shard: Option<Shard>,
    folder: &Path,
    options: &Options,
    done: &dyn Fn(),
) -> Result<()> {
    let manifest = Manifest::new(planner.recipe.clone(), shard, planner.len());
    let path = folder.join(Shard::file_name(shard, MANIFEST));
    if let Some(finished) = manifest.finished(&path)? {
        return rebuild(&confined(finished)?, folder, options, done);
    }
    manifest.refuse_other_shards(folder, MANIFEST)?;
    let journal = Journal::open(&path, &manifest)?;
    if shard.is_none() {
        sweep(folder);
    }
    let mut items = Shard::items(shard, manifest.total);
    for (entry, _) in journal.entries::<Entry>()?.zip(items.by_ref()) {
        remake(&manifest.recipe, &entry, folder, options).map(|()| done())?;
    }
    let made = items.try_for_each(|index| {
        let (entry, files) = planner.make(index)?;
        files
            .iter()
            .try_for_each(|(name, contents)| keep(folder, name, contents))?;
        journal.append(&entry).map(|()| done())
    });
    // A journal with nothing in it would only stand in the way of a corrected command.
    if made.is_err() && journal.entries::<Entry>()?.next().is_none() {
        return journal.remove().and(made);
    }
    made.and_then(|()| manifest.write_with(&path, journal.entries::<Entry>()?))?;
    journal.remove()
}

/// Returns the number of instances, or `None` if the folders hold no shard of a suite.
pub(crate) fn merge(folders: &[PathBuf], into: &Path) -> Result<Option<usize>> {
    let Some((manifest, homes)) = Manifest::merge(folders, MANIFEST)? else {
        return Ok(None);
    };
    let manifest = confined(manifest)?;
    fs::create_dir_all(into).map_err(|cause| cannot_write(into, &cause))?;
    for (entry, home) in manifest.entries.iter().zip(homes) {
        let companions = entry
            .proof_files()
            .into_iter()
            .filter(|_| manifest.recipe.proofs);
        for name in std::iter::once(entry.file.clone()).chain(companions) {
            let fail = |cause: String| Error::new(cause).in_file(home.join(&name).display());
            output::note_input(&home.join(&name));
            let contents = fs::read(home.join(&name))
                .map_err(|cause| fail(format!("cannot open: {cause}")))?;
            if name == entry.file && sha256(&contents) != entry.sha256 {
                return Err(fail("this file differs from its manifest".to_owned()));
            }
            keep(into, &name, &contents)?;
        }
    }
    sweep(into);
    finish(&manifest, into).map(|()| Some(manifest.total))
}
