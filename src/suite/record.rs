//! The record of a long job: a journal while it runs, a JSON file when it is done, and shards of both.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Seek, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::error::{Error, Result};
use crate::base::input::json::{FORMAT, Object};
use crate::base::input::source::{self, InputLimits};
use crate::base::output::{cannot_write, write_file};
use crate::base::shard::Shard;

pub(crate) trait Indexed: Serialize + DeserializeOwned {
    fn index(&self) -> usize;
}

#[derive(Clone, Debug)]
pub(crate) struct Record<Recipe, Entry> {
    /// The release that wrote it.
    pub version: String,
    pub recipe: Recipe,
    pub shard: Option<Shard>,
    /// The number of entries in the whole job.
    pub total: usize,
    pub entries: Vec<Entry>,
}

impl<R: Serialize + DeserializeOwned + PartialEq, E: Indexed> Record<R, E> {
    pub fn new(recipe: R, shard: Option<Shard>, total: usize) -> Self {
        Self {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            recipe,
            shard,
            total,
            entries: Vec::new(),
        }
    }

    /// Reads it as an input, which the command may then not replace.
    pub fn read(path: &Path, limits: &InputLimits) -> Result<Self> {
        Self::parse(&source::read_file(path, limits)?, path)
    }

    /// Reads it as the job's own file, which the job may replace.
    fn read_own(path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(|cause| Error::new(format!("cannot open: {cause}")));
        let text = file.and_then(|file| source::read_text(file, &InputLimits::default()));
        Self::parse(&text.map_err(|error| error.in_file(path.display()))?, path)
    }

    fn parse(text: &str, path: &Path) -> Result<Self> {
        let parse = |object: Object| {
            let (version, recipe, shard) = (
                object.required("version")?,
                object.required("recipe")?,
                object.optional("shard")?,
            );
            let record = Self {
                version,
                recipe,
                shard,
                total: object.required("total")?,
                entries: object.required("instances")?,
            };
            let is_shard = record
                .shard
                .is_none_or(|shard| (1..=shard.of).contains(&shard.part));
            match is_shard
                && record
                    .entries
                    .iter()
                    .map(E::index)
                    .eq(Shard::items(record.shard, record.total))
            {
                true => Ok(record),
                false => Err(object.error(
                    "instances",
                    "some instances are missing, repeated or out of order",
                )),
            }
        };
        Object::parse(text)
            .and_then(parse)
            .map_err(|error| error.in_file(path.display()))
    }

    fn heading(&self) -> serde_json::Value {
        serde_json::json!({"format": FORMAT, "version": self.version, "recipe": self.recipe, "shard": self.shard, "total": self.total})
    }

    /// With these entries, one to a line, in place of its own.
    pub fn write_with(
        &self,
        path: &Path,
        entries: impl Iterator<Item = impl Serialize>,
    ) -> Result<()> {
        write_file(path, |out| {
            let heading = self.heading().to_string();
            write!(out, "{},\"instances\":[", &heading[..heading.len() - 1])?;
            for (index, entry) in entries.enumerate() {
                write!(
                    out,
                    "{}\n{}",
                    if index > 0 { "," } else { "" },
                    serde_json::to_string(&entry)?
                )?;
            }
            writeln!(out, "\n]}}")
        })
    }

    /// The finished record at `path`, if there is one. Fails if it is another job's.
    pub fn finished(&self, path: &Path) -> Result<Option<Self>> {
        match path.exists().then(|| Self::read_own(path)).transpose()? {
            Some(other) if other.recipe != self.recipe => Err(other_work(path)),
            same => Ok(same),
        }
    }

    /// Fails if a shard of another job lies in the folder, finished or not, since the two would take each other's names.
    pub fn refuse_other_shards(&self, folder: &Path, stem: &str) -> Result<()> {
        for file in fs::read_dir(folder).into_iter().flatten().flatten() {
            let (path, name) = (file.path(), file.file_name().to_string_lossy().into_owned());
            let is_record = name.ends_with(".json") || name.ends_with(".journal");
            if is_record
                && name.starts_with(&format!("{stem}."))
                && (name.contains("-of-") || name.matches('.').count() == 1)
                && Self::recipe_in(&path).is_some_and(|recipe| recipe != self.recipe)
            {
                return Err(other_work(&path));
            }
        }
        Ok(())
    }

    /// The recipe on the first line of a record or a journal.
    fn recipe_in(path: &Path) -> Option<R> {
        let line = BufReader::new(File::open(path).ok()?)
            .lines()
            .next()?
            .ok()?;
        let heading = if line.ends_with('[') {
            line + "]}"
        } else {
            line
        };
        Object::parse(&heading).ok()?.required("recipe").ok()
    }

    /// Joins every shard that lies in these folders. Returns also the folder of each entry; `None` if there are no shards.
    pub fn merge(folders: &[PathBuf], stem: &str) -> Result<Option<(Self, Vec<PathBuf>)>> {
        let mut shards: Vec<(Shard, PathBuf, Self)> = Vec::new();
        for folder in folders {
            let listing = fs::read_dir(folder).map_err(|cause| {
                Error::new(format!("cannot open: {cause}")).in_file(folder.display())
            })?;
            let is_shard = |name: &str| {
                name.starts_with(&format!("{stem}."))
                    && name.contains("-of-")
                    && name.ends_with(".json")
            };
            for file in listing
                .flatten()
                .filter(|file| file.file_name().to_str().is_some_and(is_shard))
            {
                let record = Self::read(&file.path(), &InputLimits::default())?;
                shards.extend(record.shard.map(|shard| (shard, file.path(), record)));
            }
        }
        shards.sort_by_key(|(shard, ..)| shard.part);
        for [(before, earlier, first), (shard, path, record)] in shards
            .windows(2)
            .filter_map(|pair| <&[_; 2]>::try_from(pair).ok())
        {
            if (&first.recipe, first.total, before.of) != (&record.recipe, record.total, shard.of) {
                return Err(Error::new(format!(
                    "this is a shard of another job than {}",
                    earlier.display()
                ))
                .in_file(path.display()));
            } else if before == shard {
                return Err(Error::new(format!(
                    "shard {}/{} is repeated in {}",
                    shard.part,
                    shard.of,
                    earlier.display()
                ))
                .in_file(path.display()));
            }
        }
        let Some(&(Shard { of, .. }, ..)) = shards.first() else {
            return Ok(None);
        };
        let missing: Vec<_> = (1..=of)
            .filter(|&part| {
                shards
                    .binary_search_by_key(&part, |(shard, ..)| shard.part)
                    .is_err()
            })
            .take(20)
            .collect();
        if !missing.is_empty() {
            return Err(Error::new(format!(
                "of {of} shards, these are missing or unfinished: {missing:?}"
            )));
        }
        let mut entries = Vec::new();
        for (_, path, record) in &mut shards {
            entries.extend(
                record
                    .entries
                    .drain(..)
                    .map(|entry| (entry, path.with_file_name(""))),
            );
        }
        entries.sort_by_key(|(entry, _)| entry.index());
        let (entries, homes) = entries.into_iter().unzip();
        Ok(Some((
            Self {
                shard: None,
                entries,
                ..shards.swap_remove(0).2
            },
            homes,
        )))
    }
}

pub(super) fn other_work(path: &Path) -> Error {
    Error::new("this belongs to other work, and is left as it is; choose another folder with -o")
        .in_file(path.display())
}

/// The entries made so far, one to a line after the heading, so that a killed job can go on.
pub(crate) struct Journal {
    file: File,
    path: PathBuf,
}

impl Journal {
    /// Opens or begins the journal of the record that will be written to `path`.
    pub fn open<R: Serialize + DeserializeOwned + PartialEq, E: Indexed>(
        path: &Path,
        record: &Record<R, E>,
    ) -> Result<Self> {
        let path = path.with_extension("journal");
        let failed = |cause| cannot_write(&path, &cause);
        fs::create_dir_all(path.with_file_name("")).map_err(failed)?;
        let file = File::options()
            .create(true)
            .read(true)
            .append(true)
            .open(&path)
            .map_err(failed)?;
        if matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            return Err(Error::new("another run is at work here").in_file(path.display()));
        }
        let (heading, mut whole, mut line) = (format!("{}\n", record.heading()), 0, Vec::new());
        let mut lines = BufReader::new(&file);
        while lines.read_until(b'\n', &mut line).map_err(failed)? > 0 && line.ends_with(b"\n") {
            if whole == 0 && line != heading.as_bytes() {
                return Err(other_work(&path));
            }
            whole += std::mem::take(&mut line).len();
        }
        if whole == 0 && !heading.as_bytes().starts_with(&line) {
            return Err(other_work(&path));
        }
        // A kill may have left half a line.
        file.set_len(whole as u64)
            .and_then(|()| (&file).write_all(if whole == 0 { heading.as_bytes() } else { b"" }))
            .map_err(failed)?;
        Ok(Self { file, path })
    }

    pub fn entries<E: Indexed>(&self) -> Result<impl Iterator<Item = E>> {
        (&self.file)
            .rewind()
            .map_err(|cause| cannot_write(&self.path, &cause))?;
        Ok(BufReader::new(&self.file)
            .lines()
            .skip(1)
            .filter_map(|line| serde_json::from_str(&line.ok()?).ok()))
    }

    pub fn append(&self, entry: &impl Indexed) -> Result<()> {
        let line = serde_json::to_string(entry)
            .map_err(|cause| Error::internal(cause.to_string()))?
            + "\n";
        (&self.file)
            .write_all(line.as_bytes())
            .map_err(|cause| cannot_write(&self.path, &cause))
    }

    pub fn remove(self) -> Result<()> {
        fs::remove_file(&self.path).map_err(|cause| cannot_write(&self.path, &cause))
    }
}
