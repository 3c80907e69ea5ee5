//! A state together with its board, so that the two always fit.

use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::{Board, Colour, Move, State, Variant};
use crate::base::error::{Error, Result};
use crate::game::Player;

/// A board, and a state that play can reach on it. It prints and serializes as its [entries](Self::entries).
///
/// Red is [`Player::RED`], although in Tangled Red moves first.
///
/// ```
/// use gadgetry::tangled::{Board, Colour, Move, Position, Variant};
///
/// let board = Board::named("k3").expect("it is built in");
/// let mut position = Position::start(&board, Variant::Free);
/// position.play(Move::Claim(1))?;
/// position.play(Move::Paint(0, Colour::Green))?;
/// assert_eq!(position.to_string(), "0,1,0,2,0,0");
/// # Ok::<(), gadgetry::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position {
    board: Arc<Board>,
    pub(super) state: State,
}

impl Position {
    /// Before the first move.
    pub fn start(board: &Board, variant: Variant) -> Self {
        Self {
            board: Arc::new(board.clone()),
            state: State::start(board, variant),
        }
    }

    /// Reads the entries, parted by commas or blanks or run together. Fails if play cannot reach that state.
    pub fn parse(board: &Board, variant: Variant, entries: &str) -> Result<Self> {
        Ok(Self {
            state: State::parse(entries, board, variant)?,
            board: Arc::new(board.clone()),
        })
    }

    pub(super) fn with_state(&self, state: State) -> Self {
        Self {
            board: Arc::clone(&self.board),
            state,
        }
    }

    /// What it is played on.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// One for each vertex (0 unowned, 1 red, 2 blue), then for each edge (0 unplayed, 1 grey, 2 green, 3 purple).
    pub fn entries(&self) -> Vec<u8> {
        self.state.entries()
    }

    /// Who owns a vertex, if anyone does.
    pub fn owner(&self, vertex: usize) -> Option<Player> {
        self.state.owner(vertex).map(|side| State::PLAYERS[side])
    }

    /// The colours of the board's edges.
    pub fn colours(&self) -> &[Colour] {
        &self.state.colours
    }

    /// Whose turn it is, or `None` once the game is over.
    pub fn to_move(&self) -> Option<Player> {
        (!self.is_finished()).then(|| State::PLAYERS[self.state.mover()])
    }

    /// Whether every edge is coloured and both players own a vertex.
    pub fn is_finished(&self) -> bool {
        self.state.finished().is_some()
    }

    /// Fails, saying what is left to play, unless the game is over.
    pub fn require_finished(&self) -> Result<()> {
        self.state.require_finished(&self.board).map(drop)
    }

    /// The legal moves: any claims, and then each unplayed edge in each colour.
    pub fn moves(&self) -> Vec<Move> {
        self.state.moves()
    }

    /// Makes a move. Fails, and changes nothing, if it is not legal.
    pub fn play(&mut self, made: Move) -> Result<()> {
        if !self.moves().contains(&made) {
            return Err(Error::new(format!("that move is not legal in {self}")));
        }
        self.state.play(made);
        Ok(())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.state.fmt(f)
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.entries().serialize(serializer)
    }
}
