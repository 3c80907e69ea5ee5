//! A game on a graph, as a program sees it.

use std::io::{self, Write};
use std::path::Path;

use super::Position;
use crate::base::error::{Error, Result, counted};
use crate::base::input::source::InputLimits;
use crate::base::output::write_file;
use crate::files::Format;
use crate::game::{self, Board, LabelledGame, Player, Setup, Size};
use crate::games::Kind;

/// A game on a graph, with any labels that its vertices have. Vertices and edges count from 0.
///
/// A move is a vertex, or an index into the edges if [`Kind::moves_are_edges`] says so.
#[derive(Clone, Debug)]
pub struct Game(pub(crate) LabelledGame);

impl Game {
    /// A game of any kind that is not [on a board](Kind::is_on_board). `marks` are its special vertices: the source and the target of Hex, the
    /// start of geography, or none. If the kind [has sets](Kind::has_sets), each edge is a set of two.
    pub fn new(kind: Kind, vertices: usize, edges: &[[u32; 2]], marks: &[u32]) -> Result<Self> {
        if kind.is_on_board() {
            let cause = format!("{kind} is played on a board, and not on a graph");
            return Err(Error::new(cause));
        }
        let wanted = kind.about().marks.len();
        if marks.len() != wanted {
            let marks = counted(wanted, "marked vertex");
            return Err(Error::new(format!(
                "{kind} is not that kind of game: it has {marks}"
            )));
        }
        InputLimits::default()
            .admit(vertices as u64, "vertices")
            .map_err(Error::new)?;
        let game = game::Game::new(
            kind.definition(),
            vertices,
            edges.to_vec(),
            Setup::marking(marks),
        );
        Ok(Self(LabelledGame::bare(
            game.map_err(|flaw| Error::new(flaw.cause))?,
        )))
    }

    /// An empty board for any kind of Hex, with Blue to move.
    pub fn hex(
        kind: Kind,
        vertices: usize,
        edges: &[[u32; 2]],
        source: u32,
        target: u32,
    ) -> Result<Self> {
        Self::new(kind, vertices, edges, &[source, target])
    }

    /// A game of any kind of geography.
    pub fn geography(kind: Kind, vertices: usize, edges: &[[u32; 2]], start: u32) -> Result<Self> {
        Self::new(kind, vertices, edges, &[start])
    }

    /// A game of Maker–Breaker, with Maker to move. A set may be empty or repeated, and may repeat a vertex.
    pub fn maker_breaker(num_vertices: usize, sets: &[Vec<u32>]) -> Result<Self> {
        InputLimits::default().admit_graph(num_vertices as u64, sets.len() as u64)?;
        let (rules, setup) = (Kind::MakerBreaker.definition(), Setup::marking(&[]));
        let game = game::Game::with_sets(rules, num_vertices, sets.to_vec(), setup);
        Ok(Self(LabelledGame::bare(
            game.map_err(|flaw| Error::new(flaw.cause))?,
        )))
    }

    /// A position on the ordinary Hex board. A cell is `[x, y]` from the top left, and Blue joins the top to the bottom.
    pub fn hex_board(
        size: u32,
        blue: &[[u32; 2]],
        red: &[[u32; 2]],
        to_move: Player,
    ) -> Result<Self> {
        Self::on_board(
            Kind::HexBoard,
            Board::of_stones(size, [blue, red])?,
            to_move,
        )
    }

    /// A ladder in Go. A point is `[x, y]` from the top left. `prey` is a stone of a chain that has two
    /// liberties, and the other colour moves first. Black is [`Player::First`] either way.
    pub fn go_ladder(
        size: u32,
        black: &[[u32; 2]],
        white: &[[u32; 2]],
        prey: [u32; 2],
    ) -> Result<Self> {
        let mut board = Board::of_stones(size, [black, white])?;
        board.mark = Some(prey.into());
        Self::on_board(
            Kind::GoLadder,
            board,
            Player::winner(!black.contains(&prey)),
        )
    }

    fn on_board(kind: Kind, board: Board, to_move: Player) -> Result<Self> {
        let rules = kind
            .definition()
            .board_game()
            .expect("it is played on a board");
        Ok(Self(LabelledGame::bare(rules.on_board(board, to_move)?)))
    }

    /// The same board with exactly these stones: vertices, or in the edge games edges.
    /// In Maker–Breaker, Maker's stones are the blue ones.
    pub fn with_stones(&self, blue: &[u32], red: &[u32], to_move: Player) -> Result<Self> {
        let old = &self.0.game;
        if old.board().is_some() {
            return Err(Error::new(
                "a board's stones lie on points, not on vertices",
            ));
        } else if !old.has_stones() {
            return Err(Error::new("only Hex and Maker–Breaker have stones"));
        }
        let setup = Setup {
            stones: [blue.to_vec(), red.to_vec()],
            to_move,
            ..old.setup().clone()
        };
        let game = old
            .try_setup(setup)
            .map_err(|flaw| Error::new(flaw.cause))?;
        Ok(Self(LabelledGame {
            game,
            ..self.0.clone()
        }))
    }

    /// The same game with a label for each vertex. Solvers never see them.
    pub fn with_labels(&self, labels: Vec<String>) -> Result<Self> {
        let (count, vertices) = (labels.len(), self.num_vertices());
        if self.kind().is_on_board() {
            return Err(Error::new("the points of a board have names already"));
        } else if count != vertices {
            return Err(Error::new(format!(
                "there are {count} labels for {vertices} vertices"
            )));
        }
        Ok(Self(LabelledGame {
            labels: Some(labels.into()),
            ..self.0.clone()
        }))
    }

    /// The same game with its vertices renamed at random, and with no labels.
    pub fn shuffled(&self, seed: u64) -> Self {
        Self(LabelledGame::bare(self.0.game.shuffled(seed).0))
    }

    /// The rules that it is played by.
    pub fn kind(&self) -> Kind {
        self.0.game.kind()
    }

    /// The number of vertices, terminals included.
    pub fn num_vertices(&self) -> usize {
        self.0.game.num_vertices()
    }

    /// The numbers of its vertices and its edges, or sets.
    pub fn size(&self) -> Size {
        Size::of(&self.0.game)
    }

    /// The edges or arcs, in order.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = [u32; 2]> {
        self.0.game.edges()
    }

    /// The winning sets of Maker–Breaker, as they were given. A game on a graph has none.
    pub fn sets(&self) -> &[Vec<u32>] {
        self.0.game.sets()
    }

    /// Its special vertices, as [`Self::new`] takes them.
    pub fn marks(&self) -> &[u32] {
        &self.0.game.setup().marks
    }

    /// The source and target of a Hex game.
    pub fn terminals(&self) -> Option<[u32; 2]> {
        self.marks().try_into().ok()
    }

    /// The start of a geography game.
    pub fn start(&self) -> Option<u32> {
        self.0.game.has_token().then(|| self.marks()[0])
    }

    /// The stones that a player has before play begins.
    pub fn stones(&self, player: Player) -> &[u32] {
        &self.0.game.setup().stones[player.index()]
    }

    /// Who makes the first move.
    pub fn to_move(&self) -> Player {
        self.0.game.to_move()
    }

    /// Where play takes place, such as "between s and t", if the game has special vertices.
    pub fn describe(&self) -> Option<String> {
        let names: Vec<String> = self
            .marks()
            .iter()
            .map(|&mark| self.0.vertex_name(mark))
            .collect();
        self.0.game.definition().marks_in_words(&names)
    }

    /// What it means that this player wins, as a sentence, if the game is played on a board.
    pub fn describe_outcome(&self, winner: Player) -> Option<String> {
        let game = &self.0.game;
        game.definition().outcome_in_words(game, winner)
    }

    /// The label of a vertex, if there is one.
    pub fn label(&self, vertex: u32) -> Option<String> {
        let labels = self.0.labels.as_ref()?;
        ((vertex as usize) < self.num_vertices()).then(|| labels.of(vertex))
    }

    /// The label of a vertex, or else its number.
    pub fn vertex_name(&self, vertex: u32) -> String {
        self.label(vertex).unwrap_or_else(|| vertex.to_string())
    }

    /// The name of a move's point or vertex, or the names of its edge's ends. A move that is not there has only its number.
    pub fn move_name(&self, made: u32) -> String {
        if (made as usize) < self.0.game.move_limit() {
            self.0.move_name(made)
        } else {
            (self.0.game.point_name(made)).unwrap_or_else(|| made.to_string())
        }
    }

    /// The game before any move, in which moves can be listed and made.
    pub fn position(&self) -> Position<'_> {
        Position(game::Position::new(&self.0.game))
    }

    /// Who has won as things stand, with no search. A Hex board with every cell coloured always has a winner.
    pub fn winner(&self) -> Option<Player> {
        self.position().winner()
    }

    /// Fails if the format cannot hold this game.
    pub fn fits(&self, format: Format) -> Result<()> {
        format.admit(&self.0.game)
    }

    /// Writes the game to a stream, or to memory.
    pub fn write_to(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        format.write(&self.0, out)
    }

    /// Writes a file in the format that its extension asks for, or else as JSON. It appears whole or not at all.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        write_file(path, |out| self.write_to(Format::of_path(path), out))
    }
}
