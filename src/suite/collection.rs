//! The instances in a folder, with what is known of them: a suite, or anyone's plain files.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use sha2::{Digest, Sha256};
use walkdir::{DirEntry, WalkDir};

use super::record::cannot_open;
use super::{Entry, MANIFEST, answers, read_manifest};
use crate::base::error::{Error, Result};
use crate::base::input::source::{self, InputLimits, inner_extension};
use crate::base::output::extension;
use crate::base::shard::Shard;

/// The extensions of documents, tables, pictures, scripts, logs and archives.
const OTHER_EXTENSIONS: &str = "md rst pdf html htm tex bib cff doc docx odt csv tsv xls xlsx ods \
    svg png jpg jpeg gif sh bat py ipynb sbatch toml yaml yml log out err journal bak \
    sha256 md5 zip tar tgz 7z";

/// What people call the files that they keep beside instances.
const OTHER_NAMES: &str = "readme license licence copying notice authors changelog citation notes \
    index makefile sha256sums md5sums checksums answers thumbs desktop";

/// One instance of a [`Collection`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Member {
    /// Its name below the folder, with `/` after each subfolder.
    pub file: String,
    /// Where it lies. Unlike `file`, this is exact even if the name is not UTF-8.
    pub path: PathBuf,
    /// The digest of its file, in hexadecimal. In a suite, this is what the manifest says.
    pub sha256: String,
    /// Whether the formula is true, or the first player wins, if that is known.
    pub answer: Option<bool>,
    /// Its size, if a manifest gives one.
    pub size: Option<usize>,
    /// What a manifest says of it. A private manifest may have another name for the file.
    pub entry: Option<Entry>,
}

/// The instances in a folder.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Collection {
    /// The folder, as it was given.
    pub folder: PathBuf,
    /// In the order of the manifest, or else of their names.
    pub members: Vec<Member>,
    /// The files of a plain folder that were taken for no instance, apart from hidden ones and results.
    pub skipped: Vec<String>,
}

impl Collection {
    /// A folder with a manifest is a suite. In any other, every file at any depth is an instance,
    /// unless it is hidden or empty, or its name shows it to be a document, a table or the like.
    ///
    /// `answers` is a table of files and their answers, or a manifest, or the folder that holds one.
    /// A manifest is matched by digest, so that a private one judges a public copy. Fails if
    /// `answers` leaves out an instance, or contradicts the suite's own manifest.
    pub fn open(folder: &Path, answers: Option<&Path>) -> Result<Self> {
        let mut collection = Self {
            folder: folder.to_owned(),
            members: Vec::new(),
            skipped: Vec::new(),
        };
        if is_suite(folder)? {
            collection.list_suite()?;
        } else {
            collection.list_files(answers)?;
        }
        match answers {
            Some(path) if path.is_dir() => collection.take_manifest(&manifest_in(path))?,
            Some(path) => collection.take_answers(path)?,
            None => {}
        }
        Ok(collection)
    }

    fn list_suite(&mut self) -> Result<()> {
        let manifest = read_manifest(manifest_in(&self.folder), &InputLimits::default())?;
        let member = |entry: Entry| Member {
            file: entry.file.clone(),
            path: self.folder.join(&entry.file),
            sha256: entry.sha256.clone(),
            answer: entry.answer,
            size: Some(entry.size),
            entry: Some(entry),
        };
        self.members = manifest.entries.into_iter().map(member).collect();
        Ok(())
    }

    fn list_files(&mut self, answers: Option<&Path>) -> Result<()> {
        let answers = answers.and_then(|path| fs::canonicalize(path).ok());
        let walk = WalkDir::new(&self.folder).follow_links(true).min_depth(1);
        let walk = walk.sort_by_file_name().into_iter();
        for found in walk.filter_entry(|found| !is_out_of_sight(found)) {
            let found = match found {
                // An editor's lock is a hidden link to nothing.
                Err(cause) if cause.path().is_some_and(is_hidden) => continue,
                found => found.map_err(|cause| Error::io(cause.to_string()))?,
            };
            let path = found.path();
            let is_answers = answers.is_some() && fs::canonicalize(path).ok() == answers;
            if found.file_type().is_dir() || is_answers {
                continue;
            }
            let below = path.strip_prefix(&self.folder).unwrap_or(path);
            let file = below.iter().map(|part| part.to_string_lossy()).join("/");
            if !may_be_instance(path) {
                self.skipped.push(file);
                continue;
            }
            let sha256 = File::open(path).and_then(digest);
            self.members.push(Member {
                file,
                path: path.to_owned(),
                sha256: sha256.map_err(|cause| cannot_open(path, &cause))?,
                ..Member::default()
            });
        }
        if self.members.is_empty() {
            let error = Error::new("this folder holds no instance, and no manifest.json");
            return Err(error.in_file(self.folder.display()));
        }
        Ok(())
    }

    fn take_answers(&mut self, path: &Path) -> Result<()> {
        let text = source::read_file(path, &InputLimits::default())?;
        if text.trim_start().starts_with('{') {
            return self.take_manifest(path);
        }
        let in_table = |error: Error| error.in_file(path.display());
        let files = Vec::from_iter(self.members.iter().map(|member| member.path.clone()));
        let given = answers::read_one_each(&text, &files).map_err(in_table)?;
        for (member, answer) in self.members.iter_mut().zip(given) {
            member.learn(answer).map_err(in_table)?;
        }
        Ok(())
    }

    fn take_manifest(&mut self, path: &Path) -> Result<()> {
        let in_manifest = |error: Error| error.in_file(path.display());
        let entries = read_manifest(path, &InputLimits::default())?.entries;
        let by_digest = entries.iter().into_group_map_by(|entry| &entry.sha256);
        for member in &mut self.members {
            // A public copy may have been compressed since it was made.
            let unpacked = || by_digest.get(&member.unpacked().and_then(digest).ok()?);
            let Some(same) = by_digest.get(&member.sha256).or_else(unpacked) else {
                let cause = format!("no instance here has the contents of {}", member.file);
                return Err(in_manifest(Error::new(cause)));
            };
            for entry in same {
                member.learn(entry.answer).map_err(in_manifest)?;
            }
            member.size.get_or_insert(same[0].size);
            member.entry.get_or_insert_with(|| same[0].clone());
        }
        Ok(())
    }
}

impl Member {
    fn learn(&mut self, answer: Option<bool>) -> Result<()> {
        if let (Some(known), Some(given)) = (self.answer, answer)
            && known != given
        {
            let file = &self.file;
            let cause = format!("this says that {file} is {given}, but a manifest says {known}");
            return Err(Error::new(cause));
        }
        self.answer = self.answer.or(answer);
        Ok(())
    }

    /// Its contents, without any compression.
    pub(crate) fn unpacked(&self) -> io::Result<Box<dyn Read>> {
        let file = BufReader::new(File::open(&self.path)?);
        Ok(match extension(&self.path).as_str() {
            "gz" => Box::new(flate2::read::MultiGzDecoder::new(file)),
            "xz" => Box::new(lzma_rust2::XzReader::new(file, true)),
            _ => Box::new(file),
        })
    }

    /// Fails unless its file still has its digest.
    pub(crate) fn verify(&self) -> Result<()> {
        let found = File::open(&self.path).and_then(digest);
        if found.is_ok_and(|found| found == self.sha256) {
            return Ok(());
        }
        let cause = match self.entry {
            Some(_) => "this file is missing, or differs from its manifest",
            None => "this file has changed since the command began",
        };
        Err(Error::new(cause).in_file(self.path.display()))
    }
}

fn digest(mut contents: impl Read) -> io::Result<String> {
    let (mut hasher, mut block) = (Sha256::new(), vec![0; 1 << 16]);
    while let length @ 1.. = contents.read(&mut block)? {
        hasher.update(&block[..length]);
    }
    let digest = hasher.finalize();
    Ok(digest.iter().map(|byte| format!("{byte:02x}")).collect())
}

fn manifest_in(folder: &Path) -> PathBuf {
    folder.join(Shard::file_name(None, MANIFEST))
}

/// Whether this is the name of a whole record, a shard of it, or the journal of either.
fn is_record(name: &str, stem: &str) -> bool {
    match name.split('.').collect_vec()[..] {
        [first, "json" | "journal"] => first == stem,
        [first, shard, "json" | "journal"] => first == stem && shard.contains("-of-"),
        _ => false,
    }
}

/// A suite that is unfinished or in shards must not pass for a plain folder.
fn is_suite(folder: &Path) -> Result<bool> {
    let listing = fs::read_dir(folder).map_err(|cause| cannot_open(folder, &cause))?;
    let mut names = listing.flatten().map(|file| file.file_name());
    Ok(names.any(|name| is_record(&name.to_string_lossy(), MANIFEST)))
}

fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(b".")
}

/// Hidden files, and what this program itself leaves among instances.
fn is_out_of_sight(found: &DirEntry) -> bool {
    let name = found.file_name().to_string_lossy();
    let is_proofs = || manifest_in(&found.path().with_file_name("")).exists();
    let is_chart = name.starts_with("scatter") && name.ends_with(".svg");
    is_hidden(found.path())
        || ["__MACOSX", "results.csv", "cactus.svg", "growth.svg"].contains(&&*name)
        || is_chart
        || is_record(&name, "results")
        || (name == "proofs" && is_proofs())
}

fn may_be_instance(path: &Path) -> bool {
    let is_among = |list: &str, word: &str| list.split(' ').any(|one| one == word);
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = name.to_lowercase();
    let first_word = name.split(['.', '-', '_']).next().unwrap_or_default();
    let extension = inner_extension(path);
    // `index-3.qdimacs` is an instance, whatever its first word.
    let is_prose = ["", "txt", "db", "ini"].contains(&extension.as_str());
    let is_other = is_among(OTHER_EXTENSIONS, &extension)
        || (is_prose && is_among(OTHER_NAMES, first_word))
        || is_record(&name, MANIFEST)
        || name.ends_with('~');
    !is_other && fs::metadata(path).is_ok_and(|about| about.is_file() && about.len() > 0)
}
