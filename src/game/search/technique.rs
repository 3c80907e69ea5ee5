//! A switch for every way of saving work. No answer depends on any of them.

/// One way in which a game solver saves work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Technique {
    /// Remember proofs, and use them wherever they hold.
    Table,
    /// Geography: try first the move that mattered last time.
    Killer,
    /// Geography: prove an earlier move again when a later one has found a more general reason.
    Subsume,
    /// Geography: try first a move that wins within a few plies.
    Probe,
    /// Hex: answer either of two cells with the other.
    Pair,
    /// Hex: ignore cells that no shortest path needs.
    Dead,
    /// Hex: try forcing moves first.
    Forcing,
    /// Hex: build virtual connections from smaller ones.
    Connections,
    /// Hex: fill in captured cells.
    Capture,
    /// Hex: skip a move that the opponent's reply would leave dead.
    Dominated,
    /// Hex: order moves by the current through an electrical network.
    Resistance,
}

/// The techniques in use; by default, all.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Techniques {
    switched_off: u32,
}

impl Techniques {
    pub fn without(off: impl IntoIterator<Item = Technique>) -> Self {
        Self {
            switched_off: off
                .into_iter()
                .fold(0, |bits, technique| bits | 1 << technique as u32),
        }
    }

    pub fn has(self, technique: Technique) -> bool {
        self.switched_off >> technique as u32 & 1 == 0
    }
}
