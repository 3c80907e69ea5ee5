//! The record of a long job: a journal while it runs, a JSON file when it is done, and shards of both.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Seek, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::error::{Error, Result, Setting};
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
        let file = File::open(path).map_err(|cause| cannot_open(path, &cause))?;
        let text = source::read_text(file, &InputLimits::default());
        Self::parse(&text.map_err(|error| error.in_file(path.display()))?, path)
    }

    fn parse(text: &str, path: &Path) -> Result<Self> {
        let record = Object::parse(text).and_then(|object| Self::of_object(&object));
        record.map_err(|error| error.in_file(path.display()))
    }

    fn of_object(object: &Object) -> Result<Self> {
        let record = Self {
            version: object.required("version")?,
            recipe: object.required("recipe")?,
            shard: object.optional("shard")?,
            total: object.required("total")?,
            entries: object.required("instances")?,
        };
        let is_part = |shard: Shard| (1..=shard.of).contains(&shard.part);
        let indices = record.entries.iter().map(E::index);
        if record.shard.is_none_or(is_part) && indices.eq(Shard::items(record.shard, record.total))
        {
            return Ok(record);
        }
        let cause = "some instances are missing, repeated or out of order";
        Err(object.error("instances", cause))
    }

    fn heading(&self) -> serde_json::Value {
        serde_json::json!({
            "format": FORMAT,
            "version": self.version,
            "recipe": self.recipe,
            "shard": self.shard,
            "total": self.total,
        })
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
                let comma = if index > 0 { "," } else { "" };
                write!(out, "{comma}\n{}", serde_json::to_string(&entry)?)?;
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

    /// Fails if a shard of another job lies in the folder, finished or not, since the two would
    /// take each other's names.
    pub fn refuse_other_shards(&self, folder: &Path, stem: &str) -> Result<()> {
        for file in fs::read_dir(folder).into_iter().flatten().flatten() {
            let name = file.file_name().to_string_lossy().into_owned();
            let is_record = name.starts_with(&format!("{stem}."))
                && (name.ends_with(".json") || name.ends_with(".journal"))
                && (name.contains("-of-") || name.matches('.').count() == 1);
            let path = file.path();
            if is_record && Self::recipe_in(&path).is_some_and(|recipe| recipe != self.recipe) {
                return Err(other_work(&path));
            }
        }
        Ok(())
    }

    /// The recipe on the first line of a record or a journal.
    fn recipe_in(path: &Path) -> Option<R> {
        let mut lines = BufReader::new(File::open(path).ok()?).lines();
        let mut heading = lines.next()?.ok()?;
        if heading.ends_with('[') {
            heading += "]}";
        }
        Object::parse(&heading).ok()?.required("recipe").ok()
    }

    /// The finished shards in these folders, in order, each with its file.
    fn find_shards(folders: &[PathBuf], stem: &str) -> Result<Vec<(Shard, PathBuf, Self)>> {
        let start = format!("{stem}.");
        let is_shard = |name: &str| {
            name.starts_with(&start) && name.contains("-of-") && name.ends_with(".json")
        };
        let mut shards = Vec::new();
        for folder in folders {
            let listing = fs::read_dir(folder).map_err(|cause| cannot_open(folder, &cause))?;
            for file in listing.flatten() {
                if file.file_name().to_str().is_some_and(is_shard) {
                    let record = Self::read(&file.path(), &InputLimits::default())?;
                    shards.extend(record.shard.map(|shard| (shard, file.path(), record)));
                }
            }
        }
        shards.sort_by_key(|(shard, ..)| shard.part);
        Ok(shards)
    }

    /// Fails unless the shards are the `of` parts of one job, each once.
    fn check_shards(shards: &[(Shard, PathBuf, Self)], of: usize) -> Result<()> {
        for ((before, earlier, first), (shard, path, record)) in shards.iter().tuple_windows() {
            let earlier = earlier.display();
            let is_same_job =
                first.recipe == record.recipe && first.total == record.total && shard.of == of;
            let cause = if !is_same_job {
                format!("this is a shard of another job than {earlier}")
            } else if before == shard {
                format!("shard {}/{of} is repeated in {earlier}", shard.part)
            } else {
                continue;
            };
            return Err(Error::new(cause).in_file(path.display()));
        }
        let find = |part: &usize| shards.binary_search_by_key(part, |(shard, ..)| shard.part);
        let missing = Vec::from_iter((1..=of).filter(|part| find(part).is_err()).take(20));
        if !missing.is_empty() {
            return Err(Error::new(format!(
                "of {of} shards, these are missing or unfinished: {missing:?}"
            )));
        }
        Ok(())
    }

    /// Joins every shard that lies in these folders, if there is any. Also returns the folder of
    /// each entry.
    pub fn merge(folders: &[PathBuf], stem: &str) -> Result<Option<(Self, Vec<PathBuf>)>> {
        let mut shards = Self::find_shards(folders, stem)?;
        let Some((first, ..)) = shards.first() else {
            return Ok(None);
        };
        Self::check_shards(&shards, first.of)?;
        let mut placed = Vec::new();
        for (_, path, record) in &mut shards {
            for entry in record.entries.drain(..) {
                placed.push((entry, path.with_file_name("")));
            }
        }
        placed.sort_by_key(|(entry, _)| entry.index());
        let (entries, homes) = placed.into_iter().unzip();
        let (.., mut whole) = shards.swap_remove(0);
        whole.shard = None;
        whole.entries = entries;
        Ok(Some((whole, homes)))
    }
}

pub(super) fn cannot_open(path: &Path, cause: &std::io::Error) -> Error {
    Error::io(format!("cannot open: {cause}")).in_file(path.display())
}

pub(super) fn other_work(path: &Path) -> Error {
    Error::bad_settings("this belongs to other work, and is left as it is")
        .advise("choose another folder with {}", [Setting::Output])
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
            return Err(Error::io("another run is at work here").in_file(path.display()));
        }
        let heading = format!("{}\n", record.heading());
        let mut whole = 0;
        let mut line = Vec::new();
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
        file.set_len(whole as u64).map_err(failed)?;
        if whole == 0 {
            (&file).write_all(heading.as_bytes()).map_err(failed)?;
        }
        Ok(Self { file, path })
    }

    pub fn entries<E: Indexed>(&self) -> Result<impl Iterator<Item = E>> {
        (&self.file).rewind().map_err(|cause| self.failed(&cause))?;
        let lines = BufReader::new(&self.file).lines().skip(1);
        Ok(lines.filter_map(|line| serde_json::from_str(&line.ok()?).ok()))
    }

    pub fn append(&self, entry: &impl Indexed) -> Result<()> {
        let line = serde_json::to_string(entry).map_err(|cause| self.failed(&cause.into()))? + "\n";
        let written = (&self.file).write_all(line.as_bytes());
        written.map_err(|cause| self.failed(&cause))
    }

    pub fn remove(self) -> Result<()> {
        fs::remove_file(&self.path).map_err(|cause| self.failed(&cause))
    }

    fn failed(&self, cause: &std::io::Error) -> Error {
        cannot_write(&self.path, cause)
    }
}
