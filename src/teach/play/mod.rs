//! Games to play in a browser. One page serves three referees: the server, the library compiled to
//! WebAssembly, and the table of an exported game.
//!
//! The scripts know no rules. They are told which moves there are, and what each one paints.

mod gadget_audit;
mod graph_table;
mod growth;
mod page;
mod planner;
mod presets;
mod reading;
mod recording;
mod referee;
#[cfg(feature = "play")]
mod server;
mod shell;
mod source;
mod summary;
#[cfg(feature = "tangled")]
mod tangled_table;

use graph_table::GraphTable;
pub use page::export;
use reading::Reading;
use recording::Recording;
pub use referee::Referee;
use serde::Serialize;
#[cfg(feature = "play")]
pub use server::Server;
use source::Source;

use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::game::Move;
use crate::game::picture::Step;

/// A variable or a clause, and the class of its gadget.
#[derive(Serialize)]
struct Chip {
    text: String,
    class: String,
}

/// What stays the same all through a game.
#[derive(Default, Serialize)]
struct Board {
    /// Equal for two boards on which the same moves make the same game, however they are drawn or named.
    key: String,
    svg: String,
    title: String,
    rules: String,
    players: [String; 2],
    variables: Vec<Chip>,
    clauses: Vec<Chip>,
    reading: Option<Reading>,
    /// The names of the vertices, if the player may pick the start, and the one picked.
    starts: Vec<String>,
    start: Option<u32>,
    /// The classes among which a player chooses, where one click could make several moves.
    brushes: Vec<&'static str>,
    warnings: Vec<String>,
}

/// Edges that show a strategy.
#[derive(Serialize)]
struct Highlight {
    name: String,
    /// How the edges make a strategy.
    meaning: &'static str,
    class: &'static str,
    ids: Vec<String>,
    /// Whose strategy it is.
    side: usize,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct View {
    steps: Vec<Step>,
    /// None once the game is over.
    options: Vec<Step>,
    /// The moves of both players from here on, for as long as each has only one that is no plain blunder.
    forced: Vec<Move>,
    to_move: usize,
    result: Option<String>,
    winner: Option<usize>,
    /// The assignment so far, in words and as the indices of its literals.
    values: Vec<String>,
    literals: Vec<usize>,
    /// The formula's, once the game is over, if it is found in time.
    truth: Option<bool>,
    highlights: Vec<Highlight>,
}

#[derive(Serialize)]
struct Reply {
    #[serde(rename = "move")]
    made: Move,
    remark: &'static str,
    guess: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Hint {
    Win,
    Loss,
    Draw,
    Unknown,
}

impl From<Option<bool>> for Hint {
    fn from(wins: Option<bool>) -> Self {
        wins.map_or(
            Self::Unknown,
            |wins| if wins { Self::Win } else { Self::Loss },
        )
    }
}

/// A game as the page sees it. A position is the list of moves from the start, and an illegal one is an error.
trait Table: Send + Sync {
    fn board(&self) -> Board;
    fn view(&self, moves: &[Move], budget: &Budget) -> Result<View>;
    fn reply(&self, moves: &[Move], budget: &Budget) -> Result<Reply>;
    fn hints(&self, moves: &[Move], budget: &Budget) -> Result<Vec<(Move, Hint)>>;

    /// Every position that a player can reach from here.
    fn record(&self, _moves: &[Move], _budget: &Budget) -> Result<Recording> {
        Err(Error::new("this game cannot be stored as a table"))
    }
}

#[cfg(test)]
mod tests;
