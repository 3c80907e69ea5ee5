//! One of several equal parts of a job, for running it on many machines.

use serde::{Deserialize, Serialize};

use super::error::{Error, Result};

/// One of several equal parts of a job, so that each can run on a machine of its own.
///
/// ```
/// let shard = gadgetry::Shard::parse("2/8")?;
/// assert_eq!((shard.part(), shard.parts()), (2, 8));
/// # Ok::<(), gadgetry::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub(crate) part: usize,
    pub(crate) of: usize,
}

impl Shard {
    /// Part `part` of `parts`, counted from 1, if there is such a part.
    pub fn new(part: usize, parts: usize) -> Option<Self> {
        (1..=parts)
            .contains(&part)
            .then_some(Self { part, of: parts })
    }

    /// Reads the form `2/8`.
    pub fn parse(text: &str) -> Result<Self> {
        text.split_once('/')
            .and_then(|(part, parts)| Self::new(part.parse().ok()?, parts.parse().ok()?))
            .ok_or_else(|| Error::bad_settings("expected I/N with I from 1 to N, such as 2/8"))
    }

    /// Which part this is, counted from 1.
    pub fn part(self) -> usize {
        self.part
    }

    /// How many parts the job has.
    pub fn parts(self) -> usize {
        self.of
    }

    /// The items of a job that fall to this shard, or all if there is none.
    pub(crate) fn items(shard: Option<Self>, total: usize) -> impl ExactSizeIterator<Item = usize> {
        let Self { part, of } = shard.unwrap_or(Self { part: 1, of: 1 });
        (part - 1..total).step_by(of)
    }

    pub(crate) fn holds(shard: Option<Self>, item: usize) -> bool {
        shard.is_none_or(|Self { part, of }| item % of == part - 1)
    }

    pub(crate) fn file_name(shard: Option<Self>, stem: &str) -> String {
        shard.map_or(format!("{stem}.json"), |Self { part, of }| {
            format!("{stem}.{part}-of-{of}.json")
        })
    }
}
