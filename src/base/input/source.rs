//! From a file to its text, within the limits.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use crate::base::error::{Error, Result};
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

    pub(crate) fn admit(&self, count: u64, things: &str) -> Result<(), String> {
        match self.vertices.min(Self::MOST_VERTICES) as u64 {
            limit if count > limit => Err(format!(
                "{count} {things} are over the limit of {limit} (see --max-vertices)"
            )),
            _ => Ok(()),
        }
    }

    pub(crate) fn admit_graph(&self, vertices: u64, edges: u64) -> Result<(), String> {
        self.admit(vertices, "vertices")?;
        if edges < u64::from(u32::MAX) {
            Ok(())
        } else {
            Err("a graph has fewer than 2³² edges".to_owned())
        }
    }

    /// For edges that take less room in a file than a list of them would. The shortest row, `a b`, has four bytes.
    pub(crate) fn admit_implied_edges(&self, count: u64) -> Result<(), String> {
        self.admit(count, "edges")?;
        self.admit_unfolded(count.saturating_mul(4), &format!("{count} edges"))
    }

    /// A default or an escape can repeat one text in many labels.
    pub(crate) fn admit_labels(&self, bytes: u64) -> Result<(), String> {
        self.admit_unfolded(bytes, "the labels")
    }

    fn admit_unfolded(&self, bytes: u64, things: &str) -> Result<(), String> {
        if bytes <= self.bytes {
            return Ok(());
        }
        Err(format!(
            "written out, {things} are over the limit of {} MiB (see --max-input)",
            self.bytes >> 20
        ))
    }

    fn too_long(&self) -> Error {
        Error::new(format!(
            "the input is over the limit of {} MiB (see --max-input)",
            self.bytes >> 20
        ))
    }
}

/// The lower-case extension under any `.gz` or `.xz`.
pub(crate) fn inner_extension(path: &Path) -> String {
    if matches!(extension(path).as_str(), "gz" | "xz") {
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
        return Err(Error::new(format!("cannot read: {cause}{hint}")).on_line(line));
    }
    if bytes.len() as u64 > limits.bytes {
        return Err(limits.too_long());
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

pub(crate) fn read_file(path: &Path, limits: &InputLimits) -> Result<String> {
    crate::base::output::note_input(path);
    let read = || {
        let file = File::open(path).map_err(|cause| Error::new(format!("cannot open: {cause}")))?;
        match extension(path).as_str() {
            "gz" => read_text(flate2::read::MultiGzDecoder::new(file), limits),
            "xz" => read_text(
                lzma_rust2::XzReader::new(BufReader::new(file), true),
                limits,
            ),
            _ if file
                .metadata()
                .is_ok_and(|about| about.len() > limits.bytes) =>
            {
                Err(limits.too_long())
            }
            _ => read_text(file, limits),
        }
    };
    read().map_err(|error| error.in_file(path.display()))
}
