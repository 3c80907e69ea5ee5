//! A suite in its folder: writing it, going on with it, rebuilding it, and merging its shards.

use std::fs;
use std::path::{Path, PathBuf};

use super::instance::Builder;
use super::manifest::{SuiteRecord, check_file_names};
use super::record::{Journal, cannot_open, other_work};
use super::{Entry, Generator, Instance, MANIFEST, Manifest, Recipe, Settings, repeats, sha256};
use crate::base::error::{Error, Result};
use crate::base::output::{self, cannot_write, fill_folder, write_file};
use crate::base::shard::Shard;

type Progress<'a> = &'a mut dyn FnMut(&Entry);

fn manifest_path(record: &SuiteRecord, folder: &Path) -> PathBuf {
    folder.join(Shard::file_name(record.shard, MANIFEST))
}

pub(super) fn whole_manifest(folder: &Path) -> PathBuf {
    folder.join(Shard::file_name(None, MANIFEST))
}

/// Whether the file is already right. Fails if any other has its name.
fn is_written(path: &Path, contents: &[u8]) -> Result<bool> {
    match path.symlink_metadata() {
        Err(_) => Ok(false),
        Ok(_) if fs::read(path).is_ok_and(|existing| existing == contents) => Ok(true),
        Ok(_) => Err(other_work(path)),
    }
}

/// Leaves a file that is already right, and refuses to replace any other.
fn write_once(path: &Path, contents: &[u8]) -> Result<()> {
    if is_written(path, contents)? {
        return Ok(());
    }
    fs::create_dir_all(path.with_file_name("")).map_err(|cause| cannot_write(path, &cause))?;
    write_file(path, |out| out.write_all(contents))
}

/// What to do with a file and its contents.
type Action = fn(&Path, &[u8]) -> Result<()>;

const REFUSE_OTHER: Action = |path, contents| is_written(path, contents).map(drop);

fn for_each_file(instance: &Instance, folder: &Path, action: Action) -> Result<()> {
    action(&folder.join(&instance.entry.file), instance.text.as_bytes())?;
    let texts = instance.proof_texts.iter().flatten();
    for (name, text) in instance.entry.proof_files().iter().zip(texts) {
        action(&folder.join(name), text.as_bytes())?;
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
    for_each_file(&builder.remake(entry)?, folder, write_once)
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
        generator.recall(&entry)?;
        progress(&entry);
    }
    let made = indices.try_for_each(|index| {
        let instance = generator.make(index, true)?;
        // The journal comes before the file. After a kill between the two, new timings might
        // otherwise choose another instance, and leave this file astray or in the way.
        for_each_file(&instance, folder, REFUSE_OTHER)?;
        journal.append(&instance.entry)?;
        for_each_file(&instance, folder, write_once)?;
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

fn read_input(path: &Path) -> Result<Vec<u8>> {
    output::note_input(path);
    fs::read(path).map_err(|cause| cannot_open(path, &cause))
}

/// Fails unless the file is as its entry says.
fn read_instance(entry: &Entry, folder: &Path) -> Result<Vec<u8>> {
    let path = folder.join(&entry.file);
    let contents = read_input(&path)?;
    if sha256(&contents) != entry.sha256 {
        return Err(Error::new("this file differs from its manifest").in_file(path.display()));
    }
    Ok(contents)
}

/// Takes an instance, with any proof, from one suite's folder to another's.
fn carry(
    recipe: &Recipe,
    (home, old): (&Path, &Entry),
    (into, new): (&Path, &Entry),
    action: Action,
) -> Result<()> {
    action(&into.join(&new.file), &read_instance(old, home)?)?;
    if recipe.maker_of(new)?.proofs {
        for (old, new) in old.proof_files().iter().zip(new.proof_files()) {
            action(&into.join(new), &read_input(&home.join(old))?)?;
        }
    }
    Ok(())
}

/// Writes a suite whose instances lie, under other names, in the folders of other suites.
pub(super) fn write_selection(
    record: &SuiteRecord,
    originals: &[(&Path, &Entry)],
    folder: &Path,
) -> Result<()> {
    let path = whole_manifest(folder);
    record.refuse_other_shards(folder, MANIFEST)?;
    match record.finished(&path)? {
        Some(other) if other.entries != record.entries => return Err(other_work(&path)),
        _ => {}
    }
    let carry_all = |into: &Path, action| {
        let mut pairs = originals.iter().zip(&record.entries);
        pairs.try_for_each(|(&old, new)| carry(&record.recipe, old, (into, new), action))
    };
    carry_all(folder, REFUSE_OTHER)?;
    fill_folder(folder, |into| {
        // The manifest comes first, since a killed run can go on only with the seed that is in it.
        write_manifest(record, into)?;
        carry_all(into, write_once)
    })
}

/// Copies the instances alone. They are written in order, so their times tell no more than their names.
pub(super) fn copy_instances(entries: &[Entry], home: &Path, folder: &Path) -> Result<()> {
    fill_folder(folder, |into| {
        for entry in entries {
            write_once(&into.join(&entry.file), &read_instance(entry, home)?)?;
        }
        Ok(())
    })
}

/// Joins the shards that lie in these folders into one suite, in `into`, which may be one of them.
///
/// Returns the number of instances, or `None` if the folders hold no shard of a suite. Fails if a
/// shard is missing, repeated or of another suite, if a file differs from its manifest, or if two
/// shards drew the same instance.
pub fn merge(folders: &[PathBuf], into: impl AsRef<Path>) -> Result<Option<usize>> {
    let into = into.as_ref();
    let Some((record, homes)) = SuiteRecord::merge(folders, MANIFEST)? else {
        return Ok(None);
    };
    check_file_names(&record.entries)?;
    repeats::refuse_between_shards(&record.recipe, &record.entries)?;
    fs::create_dir_all(into).map_err(|cause| cannot_write(into, &cause))?;
    for (entry, home) in record.entries.iter().zip(homes) {
        carry(&record.recipe, (&home, entry), (into, entry), write_once)?;
    }
    sweep(into);
    write_manifest(&record, into)?;
    Ok(Some(record.total))
}
