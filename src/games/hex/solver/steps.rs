//! Writes Hex facts to the log, and reads them back as certificate steps.
//!
//! An entry is the rule's number and then five lists of cells, each after its length: the cells
//! that the rule acts on, and the changes to the fact's cells, stones and two rows.

use crate::game::Move;
use crate::game::search::bits::{Set, Words};
use crate::game::search::log::{Log, StepId, derivation};
use crate::games::hex::proof_data::{HexRule, HexStep};

/// `changes` is how the fact's cells, stones and two rows differ from those of its first premise.
pub(super) fn record<W: Words>(
    log: &mut Log,
    rule: HexRule,
    on: &[u32],
    premises: impl IntoIterator<Item = StepId>,
    changes: impl FnOnce() -> [Set<W>; 4],
) -> StepId {
    log.record(premises, |entry| {
        entry.extend([rule as u32, on.len() as u32]);
        entry.extend(on);
        for set in &changes() {
            let length_at = entry.len();
            entry.push(0);
            entry.extend(set.iter());
            entry[length_at] = (entry.len() - length_at - 1) as u32;
        }
    })
}

/// `original` gives each cell's move, and `is_reversed` says that the first row is the target's.
pub(super) fn certificate_steps(
    logs: &[Log],
    last: StepId,
    original: &[Move],
    is_reversed: bool,
) -> Option<Vec<HexStep>> {
    derivation(logs, last, |from, entry| {
        let mut rest = &entry[1..];
        let mut next_list = || -> Vec<Move> {
            let (cells, after) = rest[1..].split_at(rest[0] as usize);
            rest = after;
            cells.iter().map(|&cell| original[cell as usize]).collect()
        };
        let [on, cells, stones, mut s, mut t] = std::array::from_fn(|_| next_list());
        if is_reversed {
            std::mem::swap(&mut s, &mut t);
        }
        HexStep {
            rule: HexRule::ALL[entry[0] as usize],
            on,
            from,
            cells,
            stones,
            s,
            t,
        }
    })
}
