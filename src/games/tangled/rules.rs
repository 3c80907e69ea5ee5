//! States and moves.

use std::fmt;

use itertools::Itertools;

use super::Board;
use crate::base::error::{Error, Result, counted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Variant {
    /// Each player claims a vertex, as one of the moves
    Free,
    /// The two vertices are given beforehand
    Fixed,
}

/// Its number is its entry in a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Colour {
    Unplayed,
    Grey,
    Green,
    Purple,
}

impl Colour {
    const ALL: [Self; 4] = [Self::Unplayed, Self::Grey, Self::Green, Self::Purple];
    pub const PLAYABLE: [Self; 3] = [Self::Grey, Self::Green, Self::Purple];

    pub fn name(self) -> &'static str {
        ["unplayed", "grey", "green", "purple"][self as usize]
    }

    /// J in the energy Σ J z z.
    pub fn coupling(self) -> i32 {
        [0, 0, -1, 1][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Claim(usize),
    Paint(usize, Colour),
}

impl Move {
    pub fn name(self, board: &Board) -> String {
        match self {
            Self::Claim(vertex) => format!("claim {}", board.labels[vertex]),
            Self::Paint(edge, colour) => format!("{} {}", board.edge_name(edge), colour.name()),
        }
    }
}

/// Red is player 0, and blue is player 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub vertices: usize,
    pub owned: [Option<usize>; 2],
    pub colours: Vec<Colour>,
}

impl State {
    pub const PLAYERS: [&str; 2] = ["red", "blue"];

    pub fn start(board: &Board, variant: Variant) -> Self {
        let owned = board
            .pair
            .map(|vertex| (variant == Variant::Fixed).then_some(vertex));
        Self {
            vertices: board.vertices(),
            owned,
            colours: vec![Colour::Unplayed; board.edges.len()],
        }
    }

    pub fn entries(&self) -> Vec<u8> {
        let owner = |vertex| {
            self.owned
                .iter()
                .position(|&owned| owned == Some(vertex))
                .map_or(0, |player| 1 + player as u8)
        };
        (0..self.vertices)
            .map(owner)
            .chain(self.colours.iter().map(|&colour| colour as u8))
            .collect()
    }

    pub fn unplayed(&self) -> impl Iterator<Item = usize> + '_ {
        self.colours
            .iter()
            .positions(|&colour| colour == Colour::Unplayed)
    }

    fn moves_made(&self) -> usize {
        self.owned.iter().flatten().count() + self.colours.len() - self.unplayed().count()
    }

    pub fn mover(&self) -> usize {
        self.moves_made() % 2
    }

    /// The vertices of red and blue, if the game is over.
    pub fn finished(&self) -> Option<[usize; 2]> {
        self.unplayed()
            .next()
            .is_none()
            .then_some([self.owned[0]?, self.owned[1]?])
    }

    pub fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.owned[self.mover()].is_none() {
            moves.extend(
                (0..self.vertices)
                    .filter(|&vertex| !self.owned.contains(&Some(vertex)))
                    .map(Move::Claim),
            );
            if self.unplayed().count() <= 1 {
                return moves;
            }
        }
        moves.extend(
            self.unplayed()
                .flat_map(|edge| Colour::PLAYABLE.map(|colour| Move::Paint(edge, colour))),
        );
        moves
    }

    pub fn after(&self, made: Move) -> Self {
        let mut next = self.clone();
        match made {
            Move::Claim(vertex) => next.owned[self.mover()] = Some(vertex),
            Move::Paint(edge, colour) => next.colours[edge] = colour,
        }
        next
    }

    /// Every way to colour the unplayed edges, in ascending order.
    pub fn completions(&self) -> impl Iterator<Item = Vec<Colour>> + use<> {
        let choices = |&colour: &Colour| {
            if colour == Colour::Unplayed {
                Colour::PLAYABLE.to_vec()
            } else {
                vec![colour]
            }
        };
        self.colours
            .iter()
            .map(choices)
            .collect_vec()
            .into_iter()
            .multi_cartesian_product()
    }

    /// Accepts just the states that play can reach.
    pub fn parse(text: &str, board: &Board, variant: Variant) -> Result<Self> {
        let (mut state, words) = (Self::start(board, Variant::Free), words(text));
        let (vertices, edges) = (board.vertices(), board.edges.len());
        if words.len() != vertices + edges {
            let parts = format!(
                "{} and then {}",
                counted(vertices, "vertex"),
                counted(edges, "edge")
            );
            return Err(Error::new(format!(
                "a state has {} entries here, for {parts}, but this one has {}",
                vertices + edges,
                words.len()
            )));
        }
        for (entry, word) in words.into_iter().enumerate() {
            let number = word.parse::<usize>().ok();
            let cause = match (entry.checked_sub(vertices), number) {
                (None, Some(0)) => continue,
                (None, Some(player @ (1 | 2))) => match state.owned[player - 1].replace(entry) {
                    None => continue,
                    Some(first) => format!(
                        "is {word}, but {} owns vertex {} already",
                        Self::PLAYERS[player - 1],
                        board.labels[first]
                    ),
                },
                (None, _) => format!("is `{word}`; a vertex is 0 (unowned), 1 (red) or 2 (blue)"),
                (Some(edge), Some(colour @ 0..4)) => {
                    state.colours[edge] = Colour::ALL[colour];
                    continue;
                }
                (Some(_), _) => format!(
                    "is `{word}`; an edge is 0 (unplayed), 1 (grey), 2 (green) or 3 (purple)"
                ),
            };
            return Err(fault(board, entry, &cause));
        }
        state.check_owners(board, variant).map(|()| state)
    }

    fn check_owners(&self, board: &Board, variant: Variant) -> Result<()> {
        if let Some(player) = (0..2).find(|&player| {
            variant == Variant::Fixed && self.owned[player] != Some(board.pair[player])
        }) {
            let cause = format!(
                "must be {}: in the fixed variant it belongs to {}",
                player + 1,
                Self::PLAYERS[player]
            );
            return Err(fault(board, board.pair[player], &cause));
        }
        // Whoever coloured the last edge had claimed a vertex with an earlier move.
        let is_early = |player| player != self.mover() || self.moves_made() < 3;
        match (
            self.owned,
            (0..2).find(|&player| self.owned[player].is_none() && is_early(player)),
        ) {
            ([None, Some(blue)], _) if self.moves_made() == 1 => {
                Err(fault(board, blue, "is 2, but red moves first"))
            }
            (_, Some(player)) if self.unplayed().next().is_none() => Err(self.no_vertex(
                player,
                "and had to claim one before colouring the last edge",
            )),
            _ => Ok(()),
        }
    }

    fn no_vertex(&self, player: usize, so: &str) -> Error {
        let (name, last) = (Self::PLAYERS[player], self.vertices - 1);
        Error::new(format!(
            "none of the state's entries 0 to {last} is {}: {name} owns no vertex, {so}",
            player + 1
        ))
    }

    pub fn require_finished(&self, board: &Board) -> Result<[usize; 2]> {
        const SO: &str = "so the game is not finished";
        self.finished().ok_or_else(|| match self.unplayed().next() {
            Some(edge) => fault(
                board,
                self.vertices + edge,
                &format!("is 0: the edge is unplayed, {SO}"),
            ),
            None => self.no_vertex(self.mover(), SO),
        })
    }
}

/// The entries as Python prints them, with any separators, or as digits run together.
fn words(text: &str) -> Vec<&str> {
    let is_gap = |letter: char| letter.is_whitespace() || ",;[]()".contains(letter);
    match text
        .split(is_gap)
        .filter(|word| !word.is_empty())
        .collect_vec()[..]
    {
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
