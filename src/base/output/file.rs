//! Files that appear whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use flate2::write::GzEncoder;
use lzma_rust2::{XzOptions, XzWriter};
use tempfile::NamedTempFile;

use super::ledger::{claim_output, destination};
use super::leftovers::{new_draft, rename_draft};
use crate::base::error::{Error, Result};

/// A finished file that has not yet taken its name. Dropping it leaves no trace.
#[derive(Debug)]
pub struct Draft {
    /// `None` when the path is a device or a pipe, which was written directly.
    file: Option<NamedTempFile>,
    path: PathBuf,
}

/// In lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_ascii_lowercase()
}

fn buffered<W: Write>(
    inner: W,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<W> {
    let mut writer = BufWriter::with_capacity(1 << 16, inner);
    contents(&mut writer)?;
    Ok(writer.into_inner()?)
}

impl Draft {
    /// Writes the contents beside `path`, which stays as it is until [`Self::publish`].
    ///
    /// A name that ends in `.gz` or `.xz` gets a compressed file. A protected file is refused.
    pub fn write(
        path: &Path,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Self> {
        let is_device = fs::metadata(path).is_ok_and(|existing| !existing.is_file());
        if !is_device {
            claim_output(path)?;
        }
        Self::rewrite(path, contents)
    }

    /// As [`Self::write`], for a file that one run writes again and again.
    pub(crate) fn rewrite(
        path: &Path,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Self> {
        Self::try_write(path, contents).map_err(|cause| cannot_write(path, &cause))
    }

    fn try_write(
        path: &Path,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Self> {
        let fill = |file: &fs::File| match extension(path).as_str() {
            "gz" => buffered(GzEncoder::new(file, Default::default()), contents)?
                .finish()
                .map(drop),
            "xz" => buffered(XzWriter::new(file, XzOptions::with_preset(3))?, contents)?
                .finish()
                .map(drop),
            _ => buffered(file, contents).map(drop),
        };
        let existing = fs::metadata(path).ok();
        if existing
            .as_ref()
            .is_some_and(|existing| !existing.is_file())
        {
            fill(&fs::OpenOptions::new().write(true).open(path)?)?;
            return Ok(Self {
                file: None,
                path: path.to_owned(),
            });
        }
        // Write through a symbolic link rather than replacing it.
        let path = destination(path)?;
        let file = new_draft(path.parent().unwrap_or(&path))?;
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions())?;
        }
        fill(file.as_file())?;
        file.as_file().sync_data()?;
        Ok(Self {
            file: Some(file),
            path,
        })
    }

    /// Gives the file its name, in one step.
    pub fn publish(self) -> Result<()> {
        let Some(file) = self.file else { return Ok(()) };
        rename_draft(file, &self.path).map_err(|cause| cannot_write(&self.path, &cause))
    }
}

pub(crate) fn cannot_write(path: &Path, cause: &io::Error) -> Error {
    Error::io(format!("cannot write: {cause}")).in_file(path.display())
}

/// Writes a [`Draft`] and publishes it, so that a failure leaves any older file as it was.
pub fn write_file(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    Draft::write(path, contents)?.publish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_keeps_the_old_file_and_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        write_file(&path, |out| out.write_all(b"old")).unwrap();
        let failed = write_file(&path, |out| {
            out.write_all(&[0; 1 << 17])?;
            Err(io::Error::other("disk full"))
        });
        assert_eq!(failed.unwrap_err().cause(), "cannot write: disk full");
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
