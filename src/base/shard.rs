//! One of several equal parts of a job, for running it on many machines.

use serde::{Deserialize, Serialize};

/// Part `part` of `of`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub(crate) part: usize,
    pub(crate) of: usize,
}

impl Shard {
    pub fn parse(text: &str) -> Result<Self, String> {
        let shard = text.split_once('/').and_then(|(part, of)| {
            Some(Self {
                part: part.parse().ok()?,
                of: of.parse().ok()?,
            })
        });
        shard
            .filter(|shard| (1..=shard.of).contains(&shard.part))
            .ok_or_else(|| "expected I/N with I from 1 to N, such as 2/8".to_owned())
    }

    /// The items of a job that fall to this shard, or all if there is none.
    pub fn items(shard: Option<Self>, total: usize) -> impl ExactSizeIterator<Item = usize> {
        let Self { part, of } = shard.unwrap_or(Self { part: 1, of: 1 });
        (part - 1..total).step_by(of)
    }

    pub fn holds(shard: Option<Self>, item: usize) -> bool {
        shard.is_none_or(|Self { part, of }| item % of == part - 1)
    }

    pub fn file_name(shard: Option<Self>, stem: &str) -> String {
        shard.map_or(format!("{stem}.json"), |Self { part, of }| {
            format!("{stem}.{part}-of-{of}.json")
        })
    }
}
