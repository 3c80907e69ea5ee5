//! Drafts and scratch folders, which must not outlast the process that made them.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::{NamedTempFile, TempDir};

use super::file::cannot_write;
use crate::base::error::Result;

/// How the names of unfinished files begin.
const DRAFT_PREFIX: &str = ".gadgetry-draft-";

static LEFTOVERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn leftovers() -> MutexGuard<'static, Vec<PathBuf>> {
    LEFTOVERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes and lists it in one step, so that no signal falls between the two.
fn listed<T: AsRef<Path>>(make: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    let mut leftovers = leftovers();
    let made = make()?;
    leftovers.retain(|path| path.exists());
    leftovers.push(made.as_ref().to_owned());
    Ok(made)
}

/// An empty draft. It is locked for as long as it is open, which tells [`sweep`] to leave it.
pub(super) fn new_draft(folder: &Path) -> io::Result<NamedTempFile> {
    loop {
        let draft = listed(|| {
            tempfile::Builder::new()
                .prefix(DRAFT_PREFIX)
                .make_in(folder, |path| File::create_new(path))
        })?;
        // Where there are no locks, nothing is swept either.
        draft.as_file().lock().ok();
        // A sweep may have come before the lock.
        if draft.path().try_exists()? {
            return Ok(draft);
        }
    }
}

pub(super) fn rename_draft(draft: NamedTempFile, path: &Path) -> io::Result<()> {
    let _not_discarding = leftovers();
    draft
        .persist(path)
        .map(drop)
        .map_err(|failure| failure.error)
}

/// Makes a new folder whole or not at all. One that exists already is filled where it is.
pub(crate) fn fill_folder(folder: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    if folder.symlink_metadata().is_ok() {
        sweep(folder);
        return fill(folder);
    }
    let failed = |cause| cannot_write(folder, &cause);
    // Joining the components drops a final slash or dot.
    let place = PathBuf::from_iter(std::path::absolute(folder).map_err(failed)?.components());
    let parent = place.parent().unwrap_or(&place);
    fs::create_dir_all(parent).map_err(failed)?;
    let begin = || {
        tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .tempdir_in(parent)
    };
    let mut draft = listed(begin).map_err(failed)?;
    fill(draft.path())?;
    let _not_discarding = leftovers();
    fs::rename(draft.path(), &place).map_err(failed)?;
    draft.disable_cleanup(true);
    Ok(())
}

/// A temporary folder that is removed even if a signal ends the process.
pub(crate) fn scratch_folder() -> io::Result<TempDir> {
    listed(tempfile::tempdir)
}

/// Ends the programs that the library started, and removes its drafts and scratch folders.
///
/// This is for a process that is about to exit without unwinding, as on a signal. Any thread that
/// afterwards begins or finishes a file, or a run of a program, waits for ever.
pub fn discard_leftovers() {
    crate::base::process::end_all_children();
    let leftovers = leftovers();
    for path in leftovers.iter() {
        fs::remove_file(path)
            .or_else(|_| fs::remove_dir_all(path))
            .ok();
    }
    std::mem::forget(leftovers);
}

/// Removes the drafts that killed runs left in a folder, and none that a run is still writing.
pub(crate) fn sweep(folder: &Path) {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    for file in files.filter(|file| file.file_name().to_string_lossy().starts_with(DRAFT_PREFIX)) {
        if let Ok(draft) = File::options().read(true).write(true).open(file.path())
            && draft.try_lock().is_ok()
        {
            fs::remove_file(file.path()).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_folder_appears_whole_or_not_at_all() {
        let parent = tempfile::tempdir().unwrap();
        let folder = parent.path().join("new/");
        for fails in [true, false] {
            let filled = fill_folder(&folder, |draft| {
                fs::write(draft.join("file"), "text").unwrap();
                assert!(!folder.exists());
                if fails {
                    Err("disk full".into())
                } else {
                    Ok(())
                }
            });
            assert_eq!(filled.is_err(), fails);
            let left = fs::read_dir(parent.path()).unwrap().count();
            assert_eq!(left, usize::from(!fails));
        }
        assert!(folder.join("file").exists());
    }

    #[test]
    fn a_sweep_takes_dead_drafts_and_leaves_living_ones() {
        let folder = tempfile::tempdir().unwrap();
        let (living, dead) = (
            new_draft(folder.path()).unwrap(),
            folder.path().join(".gadgetry-draft-dead"),
        );
        fs::write(&dead, "half").unwrap();
        sweep(folder.path());
        assert_eq!([living.path().exists(), dead.exists()], [true, false]);
    }
}
