//! The file from which a search that was cut short goes on.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
use crate::base::input::json::{FORMAT, Object};
use crate::base::output::{Draft, cannot_write};

/// All before this has been ruled out.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Bookmark {
    /// A place in the list of ways to give the holes their sizes.
    pub sizes: usize,
    /// A batch of the candidates of those sizes.
    pub batch: u64,
    /// The bits of a partial candidate in that batch.
    pub candidate: Vec<bool>,
}

/// Each bookmark is filed under a digest of all that decides the course of its search.
pub(super) struct Bookmarks {
    path: Option<PathBuf>,
    pub searches: BTreeMap<String, Bookmark>,
}

impl Bookmarks {
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let read = |path: &Path| {
            let text = std::fs::read_to_string(path)
                .map_err(|cause| Error::io(format!("cannot read: {cause}")));
            let searches = text.and_then(|text| Object::parse(&text)?.required("searches"));
            searches.map_err(|error| error.in_file(path.display()))
        };
        Ok(Self {
            searches: path
                .filter(|path| path.exists())
                .map(read)
                .transpose()?
                .unwrap_or_default(),
            path: path.map(Path::to_owned),
        })
    }

    pub fn save(&self) -> Result<()> {
        let Some(path) = &self.path else {
            return Ok(());
        };
        let contents = serde_json::json!({"format": FORMAT, "searches": self.searches});
        Draft::rewrite(path, |out| writeln!(out, "{contents}"))?.publish()
    }

    pub fn remove(&self) -> Result<()> {
        match self.path.as_ref().filter(|path| path.exists()) {
            Some(path) => std::fs::remove_file(path).map_err(|cause| cannot_write(path, &cause)),
            None => Ok(()),
        }
    }
}
