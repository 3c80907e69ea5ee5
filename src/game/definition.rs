//! All that the rest of the program knows of a built-in game.

use std::fmt;
use std::panic::RefUnwindSafe;

use super::encode::Encoding;
use super::files::json::OwnFields;
use super::files::sgf::Dialect;
use super::picture::board::Look;
use super::picture::layout::Layout;
use super::proof::{Argument, Hints};
use super::search::{self, Endgames, Engine, Request, Solved, Verdicts};
use super::{Board, Game, LabelledGame, Move, OwnState, Player, Point, Position, Vertex};
use crate::base::budget::{Meter, Stop};
use crate::base::error::Result;
use crate::base::input::json::Object;

pub(crate) type Definition = &'static dyn GraphGame;

/// What the players put on the graph. It decides how a game is written to a file and drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pieces {
    /// A move uses up a vertex or an edge, and that is all.
    None,
    /// A move also takes a token there. The token begins on the first mark.
    Token,
    /// A move places a stone, which never hurts its owner. Any marks are terminals, and a file
    /// may hold stones and say who is to move.
    Stones,
}

/// How hard it is to find a game's winner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Complexity {
    /// gadgetry finds it in polynomial time.
    Polynomial,
    /// It is as hard as deciding a quantified Boolean formula.
    PspaceComplete,
    /// Nobody has shown either.
    Open,
}

impl fmt::Display for Complexity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Polynomial => "polynomial",
            Self::PspaceComplete => "PSPACE-complete",
            Self::Open => "open",
        })
    }
}

/// The plain facts about a game.
#[derive(Debug)]
pub(crate) struct About {
    /// In files and on the command line.
    pub name: &'static str,
    pub is_directed: bool,
    /// Otherwise a move is a vertex. No move can be made twice, unless the game has an [`OwnState`].
    pub moves_are_edges: bool,
    /// Whether it is played on a hypergraph, which has sets of vertices in place of edges.
    pub has_sets: bool,
    /// Whether it is played on a square [`Board`], and has [`GraphGame::board_game`].
    pub is_on_board: bool,
    /// Whether it makes no difference to the rest of the game who made each move.
    pub is_impartial: bool,
    pub pieces: Pieces,
    /// The names of the special vertices that a file must give, among `source`, `target` and `start`.
    pub marks: &'static [&'static str],
    pub players: [&'static str; 2],
    pub complexity: Complexity,
    /// Who showed that, or who asked.
    pub citation: &'static str,
}

impl About {
    /// A game on the vertices of an undirected graph, with nothing marked.
    pub const fn new(name: &'static str, complexity: Complexity, citation: &'static str) -> Self {
        Self {
            name,
            is_directed: false,
            moves_are_edges: false,
            has_sets: false,
            is_on_board: false,
            is_impartial: false,
            pieces: Pieces::None,
            marks: &[],
            players: ["first player", "second player"],
            complexity,
            citation,
        }
    }

    pub fn is_polynomial(&self) -> bool {
        self.complexity == Complexity::Polynomial
    }

    pub fn player_name(&self, player: Player) -> &'static str {
        self.players[player.index()]
    }

    /// For the middle of a sentence: "Blue", or "the first player".
    pub fn player_in_prose(&self, player: Player) -> String {
        let name = self.player_name(player);
        let article = if name.starts_with(char::is_lowercase) {
            "the "
        } else {
            ""
        };
        format!("{article}{name}")
    }

    /// What one move is: a vertex, an arc or an edge.
    pub fn move_noun(&self) -> &'static str {
        match (self.moves_are_edges, self.is_directed) {
            (false, _) => "vertex",
            (true, true) => "arc",
            (true, false) => "edge",
        }
    }

    /// What joins vertices: an edge, or in a hypergraph a set.
    pub fn edge_noun(&self) -> &'static str {
        if self.has_sets { "set" } else { "edge" }
    }

    /// Whether stones are placed between a source and a target.
    pub fn has_terminals(&self) -> bool {
        self.pieces == Pieces::Stones && !self.marks.is_empty()
    }

    /// Whether an edge would join the terminals of a game whose marks come first, and so decide it.
    pub fn joins_first_marks(&self, [a, b]: [Vertex; 2]) -> bool {
        self.has_terminals() && a + b == 1
    }
}

/// A game in which two players take turns using up the vertices or the edges of a graph.
///
/// Three methods are required. With those alone every command works, by plain minimax and a general
/// layout. The others let a game do better.
pub(crate) trait GraphGame: Sync + RefUnwindSafe {
    fn about(&self) -> &About;

    /// The rules in a sentence or two, for lessons and the page.
    fn rules_in_words(&self) -> String;

    /// The state before any move, for a game in which pieces also leave the board.
    fn own_state(&self, _game: &Game) -> Option<Box<dyn OwnState>> {
        None
    }

    /// Fails if the game is too large for its moves to have numbers. A position of it then lists none.
    fn admit_play(&self, _game: &Game) -> Result<()> {
        Ok(())
    }

    /// Whether the player to move may make a move that nobody has made yet.
    fn is_legal(&self, position: &Position, made: Move) -> bool;

    /// The legal moves in ascending order, whether or not the winner is already plain.
    fn moves(&self, position: &Position) -> Vec<Move> {
        let all = 0..position.game().move_limit() as Move;
        all.filter(|&made| position.is_legal(made)).collect()
    }

    /// The winner, if the game is over. By default, a player who cannot move loses.
    fn winner(&self, position: &Position) -> Option<Player> {
        position.moves().is_empty().then_some(!position.to_move())
    }

    /// How the game has ended, after "Blue wins:".
    fn ending_in_words(&self, winner: Player) -> String {
        format!("{} cannot move", self.about().player_in_prose(!winner))
    }

    /// Where play takes place, given the names of the marks: "between s and t".
    fn marks_in_words(&self, _names: &[String]) -> Option<String> {
        None
    }

    /// What it means that this player wins, as a sentence, if the player's name does not say enough.
    fn outcome_in_words(&self, _game: &Game, _winner: Player) -> Option<String> {
        None
    }

    /// Why the game is in PSPACE, if a play can have more moves than the game has parts.
    fn membership_in_words(&self) -> Option<&'static str> {
        None
    }

    // Solving.

    /// Sees only the bare game. The plain engines never come here.
    fn solve(&self, game: &Game, request: &Request, meter: &mut Meter) -> Result<Solved, Stop> {
        search::solve_plainly(game, request, meter)
    }

    /// Whether [`Self::solve`] has this engine, besides the automatic one.
    fn has_engine(&self, _engine: Engine) -> bool {
        false
    }

    /// The play that remains as a game of its own, so that [`Self::solve`] can take up a game in progress.
    ///
    /// In an impartial game, the player to move becomes the first player. A polynomial game keeps its
    /// vertices' numbers, because play follows the argument that is found for what remains.
    fn remaining_game(&self, _position: &Position) -> Option<Game> {
        None
    }

    /// Who wins a game in progress, where earlier positions matter and so no game remains.
    fn solve_position(
        &self,
        _position: &Position,
        _request: &Request,
        _meter: &mut Meter,
    ) -> Option<Result<Player, Stop>> {
        None
    }

    /// Whether each legal move wins, if one search can say so for them all.
    fn judge_all_moves(&self, _position: &Position, _meter: &mut Meter) -> Option<Verdicts> {
        None
    }

    /// The places of the token from which the winner is known at a glance.
    fn endgames(&self, _game: &Game) -> Endgames {
        Endgames::default()
    }

    /// The legal moves, best first as far as can be told with no search.
    fn ranked_moves(&self, position: &Position) -> Vec<Move> {
        position.moves()
    }

    /// Whether a legal move is seen to lose with no search.
    fn is_plain_blunder(&self, _position: &Position, _made: Move) -> bool {
        false
    }

    /// The legal moves, nearest to where play begins first.
    fn nearest_moves(&self, position: &Position) -> Vec<Move> {
        position.moves()
    }

    /// For a game that is not over: the moves that still matter, and a key. Positions that agree in
    /// both have the same result after any of those moves, and every other legal move is a pass.
    fn summary(
        &self,
        position: &Position,
        _endgames: &Endgames,
        _meter: &mut Meter,
    ) -> Result<(Vec<Move>, Vec<u32>), Stop> {
        let halves = |word: u64| [word as u32, (word >> 32) as u32];
        Ok((
            position.moves(),
            position.key().into_iter().flat_map(halves).collect(),
        ))
    }

    // Files and pictures.

    /// The game's form in JSON, if that is not a list of edges. Formats for graphs then refuse it.
    fn own_fields(&self) -> Option<&dyn OwnFields> {
        None
    }

    /// How the game lies on a board, if it is played on one.
    fn board_game(&self) -> Option<&dyn BoardGame> {
        None
    }

    /// Reads a certificate, if its method is one of this game's.
    fn read_argument(&self, _method: &str, _file: &Object) -> Result<Option<Box<dyn Argument>>> {
        Ok(None)
    }

    /// Reads an equivalence proof, if its method is one of this game's.
    fn read_hints(&self, _method: &str, _file: &Object) -> Result<Option<Box<dyn Hints>>> {
        Ok(None)
    }

    /// How to write the game as a formula.
    fn encoding(&self) -> Option<&dyn Encoding> {
        None
    }

    /// The vertices that a legal move puts out of play, besides itself. A picture greys them.
    fn spent_by(&self, _position: &Position, _made: Move) -> Vec<Vertex> {
        Vec::new()
    }

    /// A layout for a graph of some shape that the game knows.
    fn layout(&self, _labelled: &LabelledGame) -> Option<Layout> {
        None
    }
}

/// What files, pictures and pages need to know of a game that is played on a [`Board`].
pub(crate) trait BoardGame {
    /// The game on this board, or why there is none, such as a chain with no liberty.
    fn on_board(&self, board: Board, to_move: Player) -> Result<Game>;

    fn dialect(&self) -> &'static dyn Dialect;

    fn look(&self) -> &'static dyn Look;

    /// The move that would put a stone on this point, if there could ever be one.
    fn move_at(&self, game: &Game, point: Point) -> Option<Move>;

    /// Where a move puts its stone. A vertex that is no move has no point.
    fn point_of(&self, game: &Game, made: Move) -> Option<Point>;

    /// What players call a point: `D4` in Go, and `d4` in Hex.
    fn point_name(&self, size: u32, point: Point) -> String;

    /// The point of this name in any letter case, or of the form `x,y`, if it is on the board.
    fn point_named(&self, size: u32, name: &str) -> Option<Point>;

    /// The game on a graph that was read off the board, if one was. It has the same moves and winner.
    fn graph(&self, _game: &Game) -> Option<LabelledGame> {
        None
    }
}

impl fmt::Debug for dyn GraphGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.about().name)
    }
}
