//! A switch for every way of saving work. No answer depends on any of them.

/// One way in which a game solver saves work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Technique {
    /// Remember proofs, and use them wherever they hold.
    Table,
    /// Geography and Hex: try first the move that mattered last time.
    Killer,
    /// Geography: prove an earlier move again when a later one has found a more general reason.
    Subsume,
    /// Geography and Go: try first a move that wins within a few plies.
    Probe,
    /// Hex and Maker–Breaker: answer either of two cells with the other.
    Pair,
    /// Hex: ignore cells that no shortest path needs.
    Dead,
    /// Hex and Maker–Breaker: try forcing moves first.
    Forcing,
    /// Hex: build virtual connections from smaller ones.
    Connections,
    /// Hex: fill in captured cells.
    Capture,
    /// Hex: skip a move that the opponent's reply would leave dead. Maker–Breaker: skip a vertex whose sets all hold another.
    Dominated,
    /// Hex: order moves by the current through an electrical network.
    Resistance,
    /// Maker–Breaker: complete a set, block one, or make two threats, with no search.
    Threats,
    /// Maker–Breaker: stop when the sets are within the bound of Erdős and Selfridge.
    Potential,
    /// Maker–Breaker: leave out a set that holds another.
    Supersets,
    /// Maker–Breaker: leave out the sets of two vertices that are in just the same sets.
    Twins,
    /// Maker–Breaker: solve each connected part by itself.
    Parts,
    /// Maker–Breaker: let Breaker try only the vertices that all of Maker's known wins need.
    Zones,
    /// Maker–Breaker: try first the vertices that are in many small sets.
    Weights,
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
