//! States and moves.

use std::fmt;

use itertools::Itertools;

use super::Board;
use crate::base::error::{Error, Result, counted};
use crate::game::Player;

/// How the players come by their vertices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Variant {
    /// Each player claims a vertex, as one of the moves
    Free,
    /// The two vertices are given beforehand
    Fixed,
}

/// The colour of an edge. Its number is its entry in a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Colour {
    /// No one has coloured it yet.
    Unplayed,
    /// It leaves the spins at its ends alone.
    Grey,
    /// It makes them agree.
    Green,
    /// It makes them differ.
    Purple,
}

impl Colour {
    const ALL: [Self; 4] = [Self::Unplayed, Self::Grey, Self::Green, Self::Purple];
    pub(super) const PLAYABLE: [Self; 3] = [Self::Grey, Self::Green, Self::Purple];

    /// In lower case.
    pub fn name(self) -> &'static str {
        ["unplayed", "grey", "green", "purple"][self as usize]
    }

    /// J in the energy Σ J z z.
    pub(super) fn coupling(self) -> i32 {
        [0, 0, -1, 1][self as usize]
    }
}

/// What a player does in one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Takes this vertex. Each player does so once, and must do so rather than colour the last edge.
    Claim(usize),
    /// Colours this edge.
    Paint(usize, Colour),
}

/// What has been played on a board. A side is 0 for red, and 1 for blue.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub vertices: usize,
    /// Each side's vertex.
    pub owned: [Option<usize>; 2],
    pub colours: Vec<Colour>,
}

impl State {
    pub const RED: usize = 0;
    pub const NAMES: [&str; 2] = ["red", "blue"];
    pub const PLAYERS: [Player; 2] = [Player::RED, Player::BLUE];

    pub fn start(board: &Board, variant: Variant) -> Self {
        Self {
            vertices: board.vertices(),
            owned: match variant {
                Variant::Free => [None; 2],
                Variant::Fixed => board.pair.map(Some),
            },
            colours: vec![Colour::Unplayed; board.edges.len()],
        }
    }

    /// The side that owns a vertex.
    pub fn owner(&self, vertex: usize) -> Option<usize> {
        self.owned.iter().position(|&owned| owned == Some(vertex))
    }

    pub fn entries(&self) -> Vec<u8> {
        let owner = |vertex| self.owner(vertex).map_or(0, |side| 1 + side as u8);
        let colours = self.colours.iter().map(|&colour| colour as u8);
        (0..self.vertices).map(owner).chain(colours).collect()
    }

    pub fn unplayed(&self) -> impl Iterator<Item = usize> + '_ {
        self.colours
            .iter()
            .positions(|&colour| colour == Colour::Unplayed)
    }

    fn is_fully_coloured(&self) -> bool {
        !self.colours.contains(&Colour::Unplayed)
    }

    fn moves_made(&self) -> usize {
        self.owned.iter().flatten().count() + self.colours.len() - self.unplayed().count()
    }

    pub fn mover(&self) -> usize {
        self.moves_made() % 2
    }

    /// The vertices of red and blue, if the game is over.
    pub fn finished(&self) -> Option<[usize; 2]> {
        let pair = [self.owned[0]?, self.owned[1]?];
        self.is_fully_coloured().then_some(pair)
    }

    pub fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.owned[self.mover()].is_none() {
            let unowned = (0..self.vertices).filter(|&vertex| self.owner(vertex).is_none());
            moves.extend(unowned.map(Move::Claim));
            if self.unplayed().count() <= 1 {
                return moves;
            }
        }
        for edge in self.unplayed() {
            moves.extend(Colour::PLAYABLE.map(|colour| Move::Paint(edge, colour)));
        }
        moves
    }

    pub fn play(&mut self, made: Move) {
        match made {
            Move::Claim(vertex) => self.owned[self.mover()] = Some(vertex),
            Move::Paint(edge, colour) => self.colours[edge] = colour,
        }
    }

    pub fn after(&self, made: Move) -> Self {
        let mut next = self.clone();
        next.play(made);
        next
    }

    /// Every way to colour the unplayed edges, in ascending order.
    pub fn completions(&self) -> impl Iterator<Item = Vec<Colour>> + use<> {
        let choices = |&colour: &Colour| match colour {
            Colour::Unplayed => Colour::PLAYABLE.to_vec(),
            played => vec![played],
        };
        let by_edge = self.colours.iter().map(choices).collect_vec();
        by_edge.into_iter().multi_cartesian_product()
    }

    /// Accepts just the states that play can reach.
    pub fn parse(text: &str, board: &Board, variant: Variant) -> Result<Self> {
        let words = words(text);
        let expected = board.vertices() + board.edges.len();
        if words.len() != expected {
            return Err(Error::new(format!(
                "a state has {expected} entries here, for {} and then {}, but this one has {}",
                counted(board.vertices(), "vertex"),
                counted(board.edges.len(), "edge"),
                words.len()
            )));
        }
        let mut state = Self::start(board, Variant::Free);
        for (entry, word) in words.into_iter().enumerate() {
            let read = match entry.checked_sub(board.vertices()) {
                None => state.read_owner(entry, word, board),
                Some(edge) => state.read_colour(edge, word),
            };
            read.map_err(|cause| fault(board, entry, &cause))?;
        }
        if variant == Variant::Fixed {
            state.check_fixed_owners(board)?;
        }
        state.check_claims(board)?;
        Ok(state)
    }

    fn read_owner(&mut self, vertex: usize, word: &str, board: &Board) -> Result<(), String> {
        let side = match word.parse::<usize>() {
            Ok(0) => return Ok(()),
            Ok(number @ (1 | 2)) => number - 1,
            _ => {
                return Err(format!(
                    "is `{word}`; a vertex is 0 (unowned), 1 (red) or 2 (blue)"
                ));
            }
        };
        match self.owned[side].replace(vertex) {
            None => Ok(()),
            Some(first) => Err(format!(
                "is {word}, but {} owns vertex {} already",
                Self::NAMES[side],
                board.labels[first]
            )),
        }
    }

    fn read_colour(&mut self, edge: usize, word: &str) -> Result<(), String> {
        let Ok(number @ 0..4) = word.parse::<usize>() else {
            return Err(format!(
                "is `{word}`; an edge is 0 (unplayed), 1 (grey), 2 (green) or 3 (purple)"
            ));
        };
        self.colours[edge] = Colour::ALL[number];
        Ok(())
    }

    fn check_fixed_owners(&self, board: &Board) -> Result<()> {
        for (side, vertex) in board.pair.into_iter().enumerate() {
            if self.owned[side] != Some(vertex) {
                let name = Self::NAMES[side];
                let cause = format!(
                    "must be {}: in the fixed variant it belongs to {name}",
                    side + 1
                );
                return Err(fault(board, vertex, &cause));
            }
        }
        Ok(())
    }

    fn check_claims(&self, board: &Board) -> Result<()> {
        if let [None, Some(blue)] = self.owned
            && self.moves_made() == 1
        {
            return Err(fault(board, blue, "is 2, but red moves first"));
        }
        // Whoever coloured the last edge had claimed a vertex with an earlier move.
        for side in 0..2 {
            let may_still_claim = side == self.mover() && self.moves_made() >= 3;
            if self.is_fully_coloured() && self.owned[side].is_none() && !may_still_claim {
                let so = "and had to claim one before colouring the last edge";
                return Err(self.no_vertex(side, so));
            }
        }
        Ok(())
    }

    fn no_vertex(&self, side: usize, so: &str) -> Error {
        Error::new(format!(
            "none of the state's entries 0 to {} is {}: {} owns no vertex, {so}",
            self.vertices - 1,
            side + 1,
            Self::NAMES[side]
        ))
    }

    pub fn require_finished(&self, board: &Board) -> Result<[usize; 2]> {
        const SO: &str = "so the game is not finished";
        if let Some(edge) = self.unplayed().next() {
            let cause = format!("is 0: the edge is unplayed, {SO}");
            return Err(fault(board, self.vertices + edge, &cause));
        }
        self.finished()
            .ok_or_else(|| self.no_vertex(self.mover(), SO))
    }
}

/// The entries as Python prints them, with any separators, or as digits run together.
fn words(text: &str) -> Vec<&str> {
    let is_gap = |letter: char| letter.is_whitespace() || ",;[]()".contains(letter);
    let words = text.split(is_gap).filter(|word| !word.is_empty());
    match words.collect_vec()[..] {
        [digits] if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
            digits.split_inclusive(|_| true).collect()
        }
        ref words => words.to_vec(),
    }
}

fn fault(board: &Board, entry: usize, cause: &str) -> Error {
    let thing = match entry.checked_sub(board.vertices()) {
        None => format!("vertex {}", board.labels[entry]),
        Some(edge) => format!("edge {}", board.edge_name(edge)),
    };
    Error::new(format!("the state's entry {entry} ({thing}) {cause}"))
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.entries().iter().join(","))
    }
}
