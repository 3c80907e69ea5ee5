//! Games, and compiling a formula to one.

use crate::base::error::{Error, Result};
use crate::files::LabelledGame;
use crate::formula::Formula;
use crate::game::equivalence::hints::Hints;
use crate::game::{self, Connection, Kind, Player, Position, Setup};
use crate::options::Options;
use crate::reductions::claim::breach_of_target;
use crate::reductions::{Compiled, Size, Target, hints};

/// A game on a graph, with any labels that its vertices have. Vertices and edges count from 0.
#[derive(Clone, Debug)]
pub struct Game(pub(crate) LabelledGame);

impl Game {
    fn new(kind: Kind, vertices: usize, edges: &[[u32; 2]], setup: Setup) -> Result<Self> {
        if kind.is_hex() != matches!(setup, Setup::Hex(_)) {
            return Err(Error::new(format!("{kind} is not that kind of game")));
        }
        crate::base::input::source::InputLimits::default()
            .admit(vertices as u64, "vertices")
            .map_err(Error::new)?;
        let game = game::Game::new(kind, vertices, edges.to_vec(), setup)
            .map_err(|flaw| Error::new(flaw.cause))?;
        Ok(Self(LabelledGame::bare(game)))
    }

    /// An empty board for any kind of Hex, with Blue to move.
    pub fn hex(
        kind: Kind,
        vertices: usize,
        edges: &[[u32; 2]],
        source: u32,
        target: u32,
    ) -> Result<Self> {
        Self::new(
            kind,
            vertices,
            edges,
            Setup::Hex(Connection::between(source, target)),
        )
    }

    /// A game of any kind of geography.
    pub fn geography(kind: Kind, vertices: usize, edges: &[[u32; 2]], start: u32) -> Result<Self> {
        Self::new(kind, vertices, edges, Setup::Geography { start })
    }

    /// The same Hex board with exactly these stones: vertices, or in the edge games edges.
    pub fn with_stones(&self, blue: &[u32], red: &[u32], to_move: Player) -> Result<Self> {
        let Setup::Hex(hex) = self.0.game.setup() else {
            return Err(Error::new("only Hex has stones"));
        };
        let setup = Setup::Hex(Connection {
            blue: blue.to_vec(),
            red: red.to_vec(),
            to_move,
            ..hex.clone()
        });
        let game = game::Game::new(
            self.kind(),
            self.num_vertices(),
            self.edges().collect(),
            setup,
        );
        let game = game.map_err(|flaw| Error::new(flaw.cause))?;
        Ok(Self(LabelledGame {
            game,
            labels: self.0.labels.clone(),
            drawing: self.0.drawing.clone(),
        }))
    }

    /// The rules that it is played by.
    pub fn kind(&self) -> Kind {
        self.0.game.kind()
    }

    /// The number of vertices, terminals included.
    pub fn num_vertices(&self) -> usize {
        self.0.game.num_vertices()
    }

    /// The edges or arcs, in order.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = [u32; 2]> {
        self.0.game.edges()
    }

    /// The source and target of a Hex game.
    pub fn terminals(&self) -> Option<[u32; 2]> {
        match self.0.game.setup() {
            Setup::Hex(hex) => Some([hex.source, hex.target]),
            Setup::Geography { .. } => None,
        }
    }

    /// The start of a geography game.
    pub fn start(&self) -> Option<u32> {
        match self.0.game.setup() {
            Setup::Hex(_) => None,
            Setup::Geography { start } => Some(*start),
        }
    }

    /// The label of a vertex, if there is one.
    pub fn label(&self, vertex: u32) -> Option<String> {
        self.0
            .labels
            .as_ref()
            .filter(|_| (vertex as usize) < self.num_vertices())
            .map(|labels| labels.of(vertex))
    }

    /// Who has won as things stand, with no search. A Hex board with every cell coloured always has a winner.
    pub fn winner(&self) -> Option<Player> {
        Position::new(&self.0.game).winner()
    }
}

/// The exact size of the game that [`compile`] would build.
pub fn size(formula: &Formula, target: Target) -> Size {
    target.size(&formula.cnf)
}

fn admit(formula: &Formula, target: Target, options: &Options) -> Result<()> {
    let admitted = options
        .reading
        .limits
        .admit_game(options.size(&formula.cnf, target));
    admitted.map_err(|cause| Error::new(format!("the {target} game is too large: {cause}")))
}

pub(crate) fn reduce(formula: &Formula, target: Target, options: &Options) -> Result<Compiled> {
    admit(formula, target, options).map(|()| target.reduce(&formula.cnf))
}

pub(super) fn build(
    formula: &Formula,
    target: Target,
    options: &Options,
    with_hints: bool,
) -> Result<(Game, Option<Hints>)> {
    admit(formula, target, options)?;
    let (cnf, is_labelled) = (&formula.cnf, options.shuffle.is_none());
    let (mut hints, labelled) = match &options.gadgets {
        Some(gadgets) => {
            let assembly = gadgets.assemble(cnf);
            if let Some(breach) = breach_of_target(target, &assembly.game, None) {
                return Err(Error::new(format!(
                    "these gadgets do not make {target}: {breach}"
                )));
            }
            let hints = with_hints
                .then(|| assembly.hints(cnf, &options.limits.start()))
                .transpose();
            let hints = hints
                .map_err(|refusal| Error::new(format!("these gadgets give no proof: {refusal}")))?;
            (
                hints,
                if is_labelled {
                    LabelledGame::assembled(assembly, cnf)
                } else {
                    LabelledGame::bare(assembly.game)
                },
            )
        }
        None => {
            let compiled = target.reduce(cnf);
            let hints = with_hints.then(|| hints(cnf, &compiled));
            (
                hints,
                if is_labelled {
                    LabelledGame::compiled(compiled, cnf)
                } else {
                    LabelledGame::bare(compiled.game)
                },
            )
        }
    };
    let Some(seed) = options.shuffle else {
        return Ok((Game(labelled), hints));
    };
    let (game, renaming) = labelled.game.shuffled(seed);
    hints.iter_mut().for_each(|hints| hints.rename(&renaming));
    Ok((Game(LabelledGame::bare(game)), hints))
}

/// A game that Blue, or the first player, wins exactly when the formula is true.
///
/// Fails, before building anything, if the game would be over the limit on vertices.
pub fn compile(formula: &Formula, target: Target, options: &Options) -> Result<Game> {
    build(formula, target, options, false).map(|(game, _)| game)
}
