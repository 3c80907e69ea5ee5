//! A game's setup as attributes of a graph, its vertices and its edges: what DOT and GraphML share.

use rustc_hash::FxHashMap;

use crate::game::{Game, Move, Player, Setup, Vertex};

pub(crate) struct Attributes<'a> {
    game: &'a Game,
    stones: FxHashMap<Move, &'static str>,
}

impl<'a> Attributes<'a> {
    pub fn of(game: &'a Game) -> Self {
        let mut stones = FxHashMap::default();
        if let Setup::Hex(hex) = game.setup() {
            stones.extend(hex.blue.iter().map(|&stone| (stone, "blue")));
            stones.extend(hex.red.iter().map(|&stone| (stone, "red")));
        }
        Self { game, stones }
    }

    /// `id` spells a vertex as the file does.
    pub fn graph(&self, id: impl Fn(Vertex) -> String) -> Vec<(&'static str, String)> {
        let mut all = vec![
            ("format", crate::base::input::json::FORMAT.to_string()),
            ("game", self.game.kind().to_string()),
        ];
        match self.game.setup() {
            Setup::Geography { start } => all.push(("start_vertex", id(*start))),
            Setup::Hex(hex) => {
                all.extend([
                    ("source_vertex", id(hex.source)),
                    ("target_vertex", id(hex.target)),
                ]);
                all.extend((hex.to_move == Player::RED).then(|| ("to_move", "red".to_owned())));
            }
        }
        all
    }

    pub fn is_terminal(&self, vertex: Vertex) -> bool {
        match self.game.setup() {
            Setup::Geography { start } => vertex == *start,
            Setup::Hex(hex) => vertex == hex.source || vertex == hex.target,
        }
    }

    pub fn vertex_stone(&self, vertex: Vertex) -> Option<&'static str> {
        self.stones
            .get(&vertex)
            .copied()
            .filter(|_| !self.game.kind().moves_are_edges())
    }

    pub fn edge_stone(&self, edge: usize) -> Option<&'static str> {
        self.stones
            .get(&(edge as Move))
            .copied()
            .filter(|_| self.game.kind().moves_are_edges())
    }
}
