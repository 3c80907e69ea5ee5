//! A game's setup as attributes of a graph, its vertices and its edges: what DOT and GraphML share.

use rustc_hash::FxHashMap;

use crate::base::input::json::FORMAT;
use crate::game::{Game, Move, Player, Setup, Vertex};

pub(crate) struct Attributes<'a> {
    game: &'a Game,
    colours: FxHashMap<Move, &'static str>,
}

impl<'a> Attributes<'a> {
    pub fn of(game: &'a Game) -> Self {
        let stones = game.setup().each_stone();
        let colours = stones
            .map(|(owner, stone)| (stone, Setup::COLOURS[owner.index()]))
            .collect();
        Self { game, colours }
    }

    /// `id` spells a vertex as the file does.
    pub fn graph(&self, id: impl Fn(Vertex) -> String) -> Vec<(String, String)> {
        let (about, setup) = (self.game.about(), self.game.setup());
        let mut all = vec![
            ("format".to_owned(), FORMAT.to_string()),
            ("game".to_owned(), about.name.to_owned()),
        ];
        for (name, &mark) in about.marks.iter().zip(&setup.marks) {
            all.push((format!("{name}_vertex"), id(mark)));
        }
        if setup.to_move == Player::RED {
            all.push(("to_move".to_owned(), "red".to_owned()));
        }
        all
    }

    pub fn is_terminal(&self, vertex: Vertex) -> bool {
        self.game.setup().marks.contains(&vertex)
    }

    pub fn vertex_stone(&self, vertex: Vertex) -> Option<&'static str> {
        self.colours
            .get(&vertex)
            .copied()
            .filter(|_| !self.game.moves_are_edges())
    }

    pub fn edge_stone(&self, edge: usize) -> Option<&'static str> {
        self.colours
            .get(&(edge as Move))
            .copied()
            .filter(|_| self.game.moves_are_edges())
    }
}
