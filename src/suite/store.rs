//! A suite in its folder: writing it, going on with it, rebuilding it, and merging its shards.

use std::fs;
use std::path::{Path, PathBuf};

use super::instance::Builder;
use super::manifest::{SuiteRecord, check_file_names};
use super::record::{Journal, cannot_open, other_work};
use super::{Entry, Generator, Instance, MANIFEST, Manifest, Settings, sha256};
use crate::base::error::{Error, Result};
use crate::base::output::{self, cannot_write, write_file};
use crate::base::shard::Shard;

type Progress<'a> = &'a mut dyn FnMut(&Entry);

fn manifest_path(record: &SuiteRecord, folder: &Path) -> PathBuf {
    folder.join(Shard::file_name(record.shard, MANIFEST))
}

/// Leaves a file that is already right, and refuses to replace any other.
fn write_once(path: &Path, contents: &[u8]) -> Result<()> {
    if path.symlink_metadata().is_ok() {
        return match fs::read(path) {
            Ok(existing) if existing == contents => Ok(()),
            _ => Err(other_work(path)),
        };
    }
    fs::create_dir_all(path.with_file_name("")).map_err(|cause| cannot_write(path, &cause))?;
    write_file(path, |out| out.write_all(contents))
}

fn write_instance(instance: &Instance, folder: &Path) -> Result<()> {
    write_once(&folder.join(&instance.entry.file), instance.text.as_bytes())?;
    let texts = instance.proof_texts.iter().flatten();
    for (name, text) in instance.entry.proof_files().iter().zip(texts) {
        write_once(&folder.join(name), text.as_bytes())?;
    }
    Ok(())
}

fn write_manifest(record: &SuiteRecord, folder: &Path) -> Result<()> {
    let path = manifest_path(record, folder);
    match record.finished(&path)? {
        // It may be the very file that the suite is being rebuilt from.
        Some(same) if same.entries == record.entries => Ok(()),
        _ => record.write_with(&path, record.entries.iter()),
    }
}

/// Removes what a killed run was writing.
fn sweep(folder: &Path) {
    output::sweep(folder);
    output::sweep(&folder.join("proofs"));
}

fn remake(builder: &Builder, entry: &Entry, folder: &Path) -> Result<()> {
    let instance = builder.build(builder.source(entry)?, entry.clone())?;
    if instance.entry.sha256 != entry.sha256 {
        return Err(Error::new(format!(
            "{} does not come out as the manifest says; has its source or its entry changed?",
            entry.file
        )));
    }
    write_instance(&instance, folder)
}

fn remake_all(
    builder: &Builder,
    record: &SuiteRecord,
    folder: &Path,
    progress: Progress,
) -> Result<()> {
    check_file_names(&record.entries)?;
    fs::create_dir_all(folder).map_err(|cause| cannot_write(folder, &cause))?;
    if record.finished(&manifest_path(record, folder))?.is_none() {
        record.refuse_other_shards(folder, MANIFEST)?;
    }
    for entry in &record.entries {
        remake(builder, entry, folder)?;
        progress(entry);
    }
    write_manifest(record, folder)
}

/// Writes a manifest's suite again, byte for byte, and calls `progress` after each instance.
///
/// Nothing is solved. A suite of the user's own formulas needs their files.
pub fn rebuild(
    manifest: &Manifest,
    folder: impl AsRef<Path>,
    settings: &Settings,
    mut progress: impl FnMut(&Entry),
) -> Result<()> {
    let builder = Builder::new(manifest.recipe.clone(), settings)?;
    remake_all(
        &builder,
        &manifest.to_record(),
        folder.as_ref(),
        &mut progress,
    )
}

pub(super) fn generate(generator: &mut Generator, folder: &Path, progress: Progress) -> Result<()> {
    let (recipe, shard) = (generator.recipe(), generator.settings.shard);
    let record = SuiteRecord::new(recipe.clone(), shard, recipe.num_instances());
    let path = manifest_path(&record, folder);
    if let Some(finished) = record.finished(&path)? {
        return remake_all(&generator.builder, &finished, folder, progress);
    }
    record.refuse_other_shards(folder, MANIFEST)?;
    let journal = Journal::open(&path, &record)?;
    if shard.is_none() {
        sweep(folder);
    }

    let mut indices = generator.indices();
    for (entry, _) in journal.entries::<Entry>()?.zip(&mut indices) {
        remake(&generator.builder, &entry, folder)?;
        progress(&entry);
    }
    let made = indices.try_for_each(|index| {
        let instance = generator.make(index, true)?;
        write_instance(&instance, folder)?;
        journal.append(&instance.entry)?;
        progress(&instance.entry);
        Ok(())
    });
    if let Err(error) = made {
        // A journal with nothing in it would only stand in the way of a corrected command.
        if journal.entries::<Entry>()?.next().is_none() {
            journal.remove()?;
        }
        return Err(error);
    }
    record.write_with(&path, journal.entries::<Entry>()?)?;
    journal.remove()
}

fn read_shard_file(path: &Path) -> Result<Vec<u8>> {
    output::note_input(path);
    fs::read(path).map_err(|cause| cannot_open(path, &cause))
}

/// Joins the shards that lie in these folders into one suite, in `into`, which may be one of them.
///
/// Returns the number of instances, or `None` if the folders hold no shard of a suite. Fails if a
/// shard is missing, repeated or of another suite, or if a file differs from its manifest.
pub fn merge(folders: &[PathBuf], into: impl AsRef<Path>) -> Result<Option<usize>> {
    let into = into.as_ref();
    let Some((record, homes)) = SuiteRecord::merge(folders, MANIFEST)? else {
        return Ok(None);
    };
    check_file_names(&record.entries)?;
    fs::create_dir_all(into).map_err(|cause| cannot_write(into, &cause))?;
    for (entry, home) in record.entries.iter().zip(homes) {
        let path = home.join(&entry.file);
        let contents = read_shard_file(&path)?;
        if sha256(&contents) != entry.sha256 {
            return Err(Error::new("this file differs from its manifest").in_file(path.display()));
        }
        write_once(&into.join(&entry.file), &contents)?;
        if record.recipe.proofs {
            for name in entry.proof_files() {
                write_once(&into.join(&name), &read_shard_file(&home.join(&name))?)?;
            }
        }
    }
    sweep(into);
    write_manifest(&record, into)?;
    Ok(Some(record.total))
}
