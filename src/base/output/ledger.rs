//! The files that a command has read and written, so that no output replaces an input or another output.
//!
//! Nothing is recorded until [`protect_files`] is called, since a user of the library may well read a
//! game and write it back.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{fs, io};

use rustc_hash::{FxHashMap, FxHashSet};

use super::file::cannot_write;
use crate::base::error::{Error, Result};

#[derive(Default)]
struct Ledger {
    /// With the name that each was read by.
    inputs: FxHashMap<Identity, PathBuf>,
    /// Each is a [`destination`].
    outputs: FxHashSet<PathBuf>,
    /// The file that the shell led standard output to, if any.
    standard_output: Option<PathBuf>,
}

static LEDGER: Mutex<Option<Ledger>> = Mutex::new(None);

fn with_ledger(work: impl FnOnce(&mut Ledger) -> Result<()>) -> Result<()> {
    LEDGER
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .as_mut()
        .map_or(Ok(()), work)
}

/// What all the names of one file have in common, its hard links included.
#[cfg(unix)]
type Identity = (u64, u64);
#[cfg(not(unix))]
type Identity = PathBuf;

/// `None` for a device or a pipe, where writing replaces nothing.
fn identity(path: &Path) -> Option<Identity> {
    let about = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    #[cfg(unix)]
    return Some((
        std::os::unix::fs::MetadataExt::dev(&about),
        std::os::unix::fs::MetadataExt::ino(&about),
    ));
    #[cfg(not(unix))]
    return about.is_file().then(|| fs::canonicalize(path).ok())?;
}

/// Where a file of this name lies or will lie, past all symbolic links.
pub(super) fn destination(path: &Path) -> io::Result<PathBuf> {
    match fs::canonicalize(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
            let path = std::path::absolute(path)?;
            let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
                return Err(cause);
            };
            match fs::read_link(&path) {
                // A final slash asks for a folder.
                _ if path.to_string_lossy().ends_with(std::path::is_separator) => Err(cause),
                Ok(target) => destination(&folder.join(target)),
                Err(_) => Ok(fs::canonicalize(folder)?.join(name)),
            }
        }
        found => found,
    }
}

impl Ledger {
    fn refuse_input(&self, path: &Path) -> Result<()> {
        let Some(input) = identity(path).and_then(|file| self.inputs.get(&file)) else {
            return Ok(());
        };
        let which = if input == path {
            "an input".to_owned()
        } else {
            format!("the input `{}`", input.display())
        };
        Err(Error::bad_settings(format!(
            "this is {which}, and is left as it is; write to another file"
        ))
        .in_file(path.display()))
    }

    fn claim(&mut self, path: &Path, destination: PathBuf) -> Result<()> {
        match self.outputs.insert(destination) {
            true => Ok(()),
            false => Err(Error::bad_settings(
                "two outputs would go to this file; they need different files",
            )
            .in_file(path.display())),
        }
    }
}

/// From now on, this process refuses to write a file that it has read or has already written.
pub fn protect_files() {
    let standard_output = fs::canonicalize("/dev/stdout")
        .ok()
        .filter(|file| file.is_file());
    *LEDGER.lock().unwrap_or_else(PoisonError::into_inner) = Some(Ledger {
        standard_output,
        ..Ledger::default()
    });
}

pub(crate) fn note_input(path: &Path) {
    _ = with_ledger(|ledger| {
        ledger
            .inputs
            .extend(identity(path).map(|file| (file, path.to_owned())));
        Ok(())
    });
}

/// Under [`protect_files`], counts as an input any file that the shell led to standard input.
pub fn note_standard_input() {
    note_input(Path::new("/dev/stdin"));
}

/// Every draft makes this check. Making it sooner as well spares the work that would be lost.
pub(super) fn refuse_input(path: &Path) -> Result<()> {
    with_ledger(|ledger| ledger.refuse_input(path))
}

pub(super) fn claim_output(path: &Path) -> Result<()> {
    with_ledger(|ledger| {
        ledger.refuse_input(path)?;
        ledger.claim(
            path,
            destination(path).map_err(|cause| cannot_write(path, &cause))?,
        )
    })
}

/// Under [`protect_files`], counts as an output any file that the shell led standard output to.
/// Fails if that file has been written by its name.
pub fn claim_standard_output() -> Result<()> {
    with_ledger(|ledger| {
        ledger
            .standard_output
            .take()
            .map_or(Ok(()), |file| ledger.claim(&file, file.clone()))
    })
}
