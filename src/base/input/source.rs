//! From a file to its text, within the limits.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::base::error::{Error, Result, Setting};
use crate::base::output::extension;

/// Sizes past which input is refused before memory is spent on it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct InputLimits {
    /// The largest input, after decompression. The default is 1 GiB.
    pub bytes: u64,
    /// The most vertices, variables or gates. The default is 50 million.
    pub vertices: usize,
    /// The deepest nesting of brackets. The default is 10,000.
    pub nesting: usize,
}

impl Default for InputLimits {
    fn default() -> Self {
        Self {
            bytes: 1 << 30,
            vertices: 50_000_000,
            nesting: 10_000,
        }
    }
}

impl InputLimits {
    /// Literals and wires keep a sign beside a 31-bit number.
    pub(crate) const MOST_VERTICES: usize = (1 << 31) - 1;

    pub(crate) fn admit(&self, count: u64, things: &str) -> Result<()> {
        let limit = self.vertices.min(Self::MOST_VERTICES) as u64;
        if count > limit {
            let cause = format!("{count} {things} are over the limit of {limit}");
            return Err(Error::past_limit(cause).see(Setting::MaxVertices));
        }
        Ok(())
    }

    pub(crate) fn admit_graph(&self, vertices: u64, edges: u64) -> Result<()> {
        self.admit(vertices, "vertices")?;
        if edges >= u64::from(u32::MAX) {
            return Err(Error::past_limit("a graph has fewer than 2³² edges"));
        }
        Ok(())
    }

    /// For edges that take less room in a file than a list of them would. The shortest row, `a b`, has four bytes.
    pub(crate) fn admit_implied_edges(&self, count: u64) -> Result<()> {
        self.admit(count, "edges")?;
        self.admit_bytes(
            count.saturating_mul(4),
            format_args!("written out, {count} edges are"),
        )
    }

    /// A default or an escape can repeat one text in many labels.
    pub(crate) fn admit_labels(&self, bytes: u64) -> Result<()> {
        self.admit_bytes(bytes, "written out, the labels are")
    }

    fn admit_input(&self, bytes: u64) -> Result<()> {
        self.admit_bytes(bytes, "the input is")
    }

    fn admit_bytes(&self, bytes: u64, subject: impl Display) -> Result<()> {
        if bytes > self.bytes {
            let cause = format!("{subject} over the limit of {} MiB", self.bytes >> 20);
            return Err(Error::past_limit(cause).see(Setting::MaxInput));
        }
        Ok(())
    }

    /// Refuses to open one more bracket or subgraph inside `depth` others.
    pub(crate) fn admit_nesting(&self, depth: usize, things: &str) -> Result<()> {
        if depth >= self.nesting {
            let cause = format!("{things} nest over the limit of {depth} levels");
            return Err(Error::past_limit(cause).see(Setting::MaxNesting));
        }
        Ok(())
    }
}

pub(crate) fn is_packed(path: &Path) -> bool {
    matches!(extension(path).as_str(), "gz" | "xz")
}

/// The lower-case extension under any `.gz` or `.xz`.
pub(crate) fn inner_extension(path: &Path) -> String {
    if is_packed(path) {
        extension(&path.with_extension(""))
    } else {
        extension(path)
    }
}

pub(crate) fn read_text(reader: impl Read, limits: &InputLimits) -> Result<String> {
    let mut bytes = Vec::new();
    if let Err(cause) = reader
        .take(limits.bytes.saturating_add(1))
        .read_to_end(&mut bytes)
    {
        let line = bytes.iter().filter(|&&byte| byte == b'\n').count() + 1;
        let hint = if cause.kind() == std::io::ErrorKind::UnexpectedEof {
            "; the file is cut short"
        } else {
            ""
        };
        return Err(Error::io(format!("cannot read: {cause}{hint}")).on_line(line));
    }
    limits.admit_input(bytes.len() as u64)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

pub(crate) fn read_file(path: &Path, limits: &InputLimits) -> Result<String> {
    crate::base::output::note_input(path);
    let read = || {
        let file = File::open(path).map_err(|cause| Error::io(format!("cannot open: {cause}")))?;
        match extension(path).as_str() {
            "gz" => read_text(flate2::read::MultiGzDecoder::new(file), limits),
            "xz" => read_text(
                lzma_rust2::XzReader::new(BufReader::new(file), true),
                limits,
            ),
            _ => {
                limits.admit_input(file.metadata().map_or(0, |about| about.len()))?;
                read_text(file, limits)
            }
        }
    };
    read().map_err(|error| error.in_file(path.display()))
}

/// A folder and all that lies below it, in order of name, apart from what is hidden.
pub(crate) fn paths_below(folder: &Path) -> impl Iterator<Item = Result<PathBuf>> {
    let is_hidden = |entry: &DirEntry| {
        entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let shown = entries.filter_entry(move |entry| !is_hidden(entry));
    shown.map(|entry| {
        let entry = entry.map_err(|cause| Error::io(cause.to_string()))?;
        Ok(entry.into_path())
    })
}
