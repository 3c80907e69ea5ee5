//! Generalized Hex, and the three games that differ from it in direction or in what is claimed.
//!
//! Blue and Red take turns claiming a free vertex or edge. Blue wins with a path between two terminals,
//! and Red wins by cutting every such path. Exactly one of them succeeds.

pub(crate) mod board;
mod cells;
mod certificate;
mod encoding;
pub(crate) mod equivalence;
pub(crate) mod files;
pub(crate) mod picture;
pub(crate) mod proof_data;
mod proofs;
mod ranking;
mod rhombus;
mod solver;
mod summary;

pub(crate) use cells::Cells;
pub(crate) use rhombus::{hex_board, random_board};

use crate::base::budget::{Meter, Stop};
use crate::base::error::Result;
use crate::base::input::json::Object;
use crate::game::encode::Encoding;
use crate::game::picture::layout::Layout;
use crate::game::proof::{Argument, Hints};
use crate::game::search::{Endgames, Engine, Request, Solved};
use crate::game::{
    About, Complexity, Game, GraphGame, LabelledGame, Move, Pieces, Player, Position, Setup, Vertex,
};

pub(crate) struct Hex(About);

const fn about(name: &'static str) -> About {
    About {
        pieces: Pieces::Stones,
        marks: &["source", "target"],
        players: ["Blue", "Red"],
        ..About::new(name, Complexity::PspaceComplete, "Even and Tarjan 1976")
    }
}

pub(crate) static HEX: Hex = Hex(about("hex"));
pub(crate) static DIRECTED_HEX: Hex = Hex(About {
    is_directed: true,
    ..about("directed-hex")
});
pub(crate) static DIRECTED_EDGE_HEX: Hex = Hex(About {
    is_directed: true,
    moves_are_edges: true,
    ..about("directed-edge-hex")
});
pub(crate) static EDGE_HEX: Hex = Hex(About {
    moves_are_edges: true,
    complexity: Complexity::Polynomial,
    citation: "Lehman 1964; Bruno and Weinberg 1970",
    ..about("edge-hex")
});

fn is_hex(game: &Game) -> bool {
    let variants = [&DIRECTED_HEX, &DIRECTED_EDGE_HEX, &EDGE_HEX];
    is_plain_hex(game) || variants.into_iter().any(|kind| game.is(kind))
}

/// Whether players claim the vertices of an undirected graph, which may have been read off a board.
fn is_plain_hex(game: &Game) -> bool {
    game.is(&HEX) || game.is(&board::HexBoard)
}

fn terminals(game: &Game) -> [Vertex; 2] {
    [0, 1].map(|mark| game.setup().marks[mark])
}

/// The terminals of a Hex game, and the moves made so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Connection {
    pub source: Vertex,
    pub target: Vertex,
    pub blue: Vec<Move>,
    pub red: Vec<Move>,
    pub to_move: Player,
}

impl Connection {
    pub fn of(game: &Game) -> Self {
        let ([source, target], [blue, red]) = (terminals(game), game.setup().stones.clone());
        Self {
            source,
            target,
            blue,
            red,
            to_move: game.to_move(),
        }
    }

    pub fn between(source: Vertex, target: Vertex) -> Self {
        Self {
            source,
            target,
            blue: Vec::new(),
            red: Vec::new(),
            to_move: Player::BLUE,
        }
    }

    pub fn stones_mut(&mut self, player: Player) -> &mut Vec<Move> {
        if player == Player::BLUE {
            &mut self.blue
        } else {
            &mut self.red
        }
    }
}

impl From<Connection> for Setup {
    fn from(hex: Connection) -> Self {
        Self {
            marks: vec![hex.source, hex.target],
            stones: [hex.blue, hex.red],
            to_move: hex.to_move,
        }
    }
}

/// Whether the terminals are joined by moves whose owners are passable.
fn is_joined(position: &Position, passable: impl Fn(Option<Player>) -> bool) -> bool {
    let (game, [source, target]) = (position.game(), terminals(position.game()));
    let mut reached = vec![false; game.num_vertices()];
    reached[source as usize] = true;
    let mut stack = vec![source];
    while let Some(vertex) = stack.pop() {
        for (made, next) in game.steps(vertex) {
            if passable(position.owner(made))
                && !std::mem::replace(&mut reached[next as usize], true)
            {
                stack.push(next);
            }
        }
    }
    reached[target as usize]
}

impl GraphGame for Hex {
    fn about(&self) -> &About {
        &self.0
    }

    fn rules_in_words(&self) -> String {
        let thing = self.0.move_noun();
        let direction = if self.0.is_directed {
            " that follows the arrows"
        } else {
            ""
        };
        format!(
            "Blue and Red take turns claiming a free {thing}. Blue wins with a blue path from s to \
             t{direction}, and Red by cutting every such path."
        )
    }

    fn is_legal(&self, _: &Position, _: Move) -> bool {
        true
    }

    fn moves(&self, position: &Position) -> Vec<Move> {
        let all = 0..position.game().move_limit() as Move;
        all.filter(|&made| position.is_free(made)).collect()
    }

    /// The game is over once Blue has a path, or can have none.
    fn winner(&self, position: &Position) -> Option<Player> {
        if is_joined(position, |owner| owner == Some(Player::BLUE)) {
            return Some(Player::BLUE);
        }
        (!is_joined(position, |owner| owner != Some(Player::RED))).then_some(Player::RED)
    }

    fn ending_in_words(&self, winner: Player) -> String {
        ["s and t are joined", "every path is cut"][winner.index()].to_owned()
    }

    fn marks_in_words(&self, names: &[String]) -> Option<String> {
        Some(format!("between {} and {}", names[0], names[1]))
    }

    fn solve(&self, game: &Game, request: &Request, meter: &mut Meter) -> Result<Solved, Stop> {
        let hex = Connection::of(game);
        if self.0.is_polynomial() {
            solver::trees::solve(game, &hex, meter)
        } else {
            solver::solve(game, &hex, request, meter)
        }
    }

    fn has_engine(&self, engine: Engine) -> bool {
        match engine {
            Engine::Connections => self.0.name == HEX.0.name,
            _ => engine == Engine::Learning && !self.0.is_polynomial(),
        }
    }

    fn remaining_game(&self, position: &Position) -> Option<Game> {
        Some(position.with_moves_as_stones())
    }

    fn ranked_moves(&self, position: &Position) -> Vec<Move> {
        ranking::ranked_moves(position)
    }

    fn nearest_moves(&self, position: &Position) -> Vec<Move> {
        ranking::nearest_moves(position)
    }

    fn summary(
        &self,
        position: &Position,
        _: &Endgames,
        meter: &mut Meter,
    ) -> Result<(Vec<Move>, Vec<u32>), Stop> {
        let [source, target] = terminals(position.game());
        summary::summary(position, &Connection::between(source, target), meter)
    }

    fn read_argument(&self, method: &str, file: &Object) -> Result<Option<Box<dyn Argument>>> {
        proofs::read_argument(method, file)
    }

    fn read_hints(&self, method: &str, file: &Object) -> Result<Option<Box<dyn Hints>>> {
        proofs::read_hints(method, file)
    }

    fn encoding(&self) -> Option<&dyn Encoding> {
        Some(self)
    }

    fn layout(&self, labelled: &LabelledGame) -> Option<Layout> {
        picture::layout(labelled)
    }
}
