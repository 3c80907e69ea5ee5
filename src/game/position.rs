//! The rules of every game, written for clarity rather than speed.

use super::{Connection, Game, Move, Player, Setup, Vertex, graph};
use crate::game::rules::Rules;

/// A game in progress.
#[derive(Clone, Debug)]
pub(crate) struct Position<'a> {
    game: &'a Game,
    /// Who has made each move. Terminals count as Blue's, and the start as the second player's.
    owners: Vec<Option<Player>>,
    /// Where the token stands; in Hex, the source.
    token: Vertex,
    to_move: Player,
    /// Each move made, and where the token stood before it.
    history: Vec<(Move, Vertex)>,
}

impl<'a> Position<'a> {
    pub fn new(game: &'a Game) -> Self {
        let mut owners = vec![None; game.move_limit()];
        let mut give = |moves: &[Move], player| {
            moves
                .iter()
                .for_each(|&made| owners[made as usize] = Some(player))
        };
        let on_vertices = !game.kind().moves_are_edges();
        let token = match game.setup() {
            Setup::Hex(hex) => {
                give(&hex.blue, Player::BLUE);
                give(&hex.red, Player::RED);
                if on_vertices {
                    give(&[hex.source, hex.target], Player::BLUE);
                }
                hex.source
            }
            &Setup::Geography { start } => {
                if on_vertices {
                    give(&[start], Player::Second);
                }
                start
            }
        };
        Self {
            game,
            owners,
            token,
            to_move: game.to_move(),
            history: Vec::new(),
        }
    }

    /// The position after these moves, or why one of them is illegal.
    pub fn after(game: &'a Game, moves: &[Move]) -> Result<Self, String> {
        let mut position = Self::new(game);
        for (index, &made) in moves.iter().enumerate() {
            if !position.is_legal(made) {
                return Err(format!("{made} is not legal as move number {}", index + 1));
            }
            position.play(made);
        }
        Ok(position)
    }

    pub fn game(&self) -> &'a Game {
        self.game
    }

    pub fn to_move(&self) -> Player {
        self.to_move
    }

    pub fn token(&self) -> Vertex {
        self.token
    }

    pub fn owner(&self, made: Move) -> Option<Player> {
        self.owners[made as usize]
    }

    pub fn is_free(&self, made: Move) -> bool {
        self.owner(made).is_none()
    }

    pub fn history(&self) -> impl ExactSizeIterator<Item = Move> + DoubleEndedIterator {
        self.history.iter().map(|&(made, _)| made)
    }

    /// Where the token has stood, in order.
    pub fn visited(&self) -> impl Iterator<Item = Vertex> {
        self.history
            .iter()
            .map(|&(_, before)| before)
            .chain([self.token])
    }

    /// The legal moves in ascending order, whether or not the winner is already plain.
    pub fn moves(&self) -> Vec<Move> {
        match self.game.setup() {
            Setup::Hex(_) => (0..self.owners.len() as Move)
                .filter(|&made| self.is_free(made))
                .collect(),
            Setup::Geography { .. } => self.moves_from(self.token),
        }
    }

    /// In geography, the moves that would be legal if the token stood on `vertex`.
    pub fn moves_from(&self, vertex: Vertex) -> Vec<Move> {
        let steps = self.game.steps(vertex).map(|(made, _)| made);
        let mut moves: Vec<Move> = steps.filter(|&made| self.is_free(made)).collect();
        moves.sort_unstable();
        moves.dedup();
        moves
    }

    pub fn is_legal(&self, made: Move) -> bool {
        let kind = self.game.kind();
        let leaves_token = || match kind.moves_are_edges() {
            true if kind.is_directed() => self.game.edge(made)[0] == self.token,
            true => self.game.edge(made).contains(&self.token),
            false => self.game.edge_between(self.token, made).is_some(),
        };
        self.owners.get(made as usize) == Some(&None) && (kind.is_hex() || leaves_token())
    }

    /// In geography, where a legal move takes the token.
    pub fn destination(&self, made: Move) -> Vertex {
        if !self.game.kind().moves_are_edges() {
            return made;
        }
        let [tail, head] = self.game.edge(made);
        if tail == self.token { head } else { tail }
    }

    /// The move must be legal.
    pub fn play(&mut self, made: Move) {
        debug_assert!(self.is_legal(made), "move {made} is illegal");
        self.history.push((made, self.token));
        self.owners[made as usize] = Some(self.to_move);
        self.to_move = !self.to_move;
        if !self.game.kind().is_hex() {
            self.token = self.destination(made);
        }
    }

    /// Gives the turn away, as a move that changes nothing would. It cannot be undone.
    pub fn pass(&mut self) {
        self.to_move = !self.to_move;
    }

    pub fn undo(&mut self) {
        if let Some((made, token)) = self.history.pop() {
            self.owners[made as usize] = None;
            self.to_move = !self.to_move;
            self.token = token;
        }
    }

    /// The winner, if the game is over: Blue has a path or can have none, or the mover is stuck.
    pub fn winner(&self) -> Option<Player> {
        match self.game.setup() {
            Setup::Hex(hex) if self.is_joined(hex, |owner| owner == Some(Player::BLUE)) => {
                Some(Player::BLUE)
            }
            Setup::Hex(hex) if !self.is_joined(hex, |owner| owner != Some(Player::RED)) => {
                Some(Player::RED)
            }
            Setup::Hex(_) => None,
            Setup::Geography { .. } => {
                let can_move = self
                    .game
                    .steps(self.token)
                    .any(|(made, _)| self.is_free(made));
                (!can_move).then_some(!self.to_move)
            }
        }
    }

    fn is_joined(&self, hex: &Connection, passable: impl Fn(Option<Player>) -> bool) -> bool {
        let mut reached = vec![false; self.game.num_vertices()];
        reached[hex.source as usize] = true;
        let mut stack = vec![hex.source];
        while let Some(vertex) = stack.pop() {
            for (made, next) in self.game.steps(vertex) {
                if passable(self.owner(made))
                    && !std::mem::replace(&mut reached[next as usize], true)
                {
                    stack.push(next);
                }
            }
        }
        reached[hex.target as usize]
    }

    /// Equal for two positions of one game exactly when the same play remains.
    pub fn key(&self) -> Vec<u64> {
        let colours_matter = self.game.kind().is_hex();
        let code = |owner: &Option<Player>| match owner {
            None => 0,
            Some(Player::Second) if colours_matter => 2,
            Some(_) => 1,
        };
        let pack = |owners: &[Option<Player>]| {
            owners.iter().fold(0, |word, owner| word << 2 | code(owner))
        };
        self.owners
            .chunks(32)
            .map(pack)
            .chain([u64::from(self.token)])
            .collect()
    }

    /// The play that remains, as a game of its own with the same vertices.
    ///
    /// In geography the player to move becomes the first player, and spent edges are left out.
    pub fn remaining_game(&self) -> Game {
        let game = self.game;
        match game.setup() {
            Setup::Hex(hex) => {
                let mut hex = Connection {
                    to_move: self.to_move,
                    ..hex.clone()
                };
                for made in self.history() {
                    hex.stones_mut(self.owner(made).expect("the move was made"))
                        .push(made);
                }
                Game {
                    setup: Setup::Hex(hex),
                    ..game.clone()
                }
            }
            Setup::Geography { .. } => {
                let usable =
                    |&(index, ends): &(usize, [Vertex; 2])| match game.kind().moves_are_edges() {
                        true => self.is_free(index as Move),
                        false => ends
                            .iter()
                            .all(|&end| end == self.token || self.is_free(end)),
                    };
                let edges = game
                    .edges()
                    .enumerate()
                    .filter(usable)
                    .map(|(_, ends)| ends);
                let setup = Setup::Geography { start: self.token };
                Game::from_graph(game.kind(), graph(game.num_vertices(), edges), setup)
            }
        }
    }

    /// Who wins this position, given the answer for [`Self::remaining_game`].
    pub fn winner_from(&self, answer: bool) -> Player {
        match self.game.setup() {
            Setup::Hex(_) => Player::winner(answer),
            Setup::Geography { .. } => Player::winner(answer == self.to_move.is_first()),
        }
    }
}

impl Rules for Position<'_> {
    type Move = Move;
    type Key = Vec<u64>;
    const CAN_UNDO: bool = true;

    fn to_move(&self) -> Player {
        self.to_move
    }

    fn moves(&self) -> Vec<Move> {
        self.moves()
    }

    fn play(&mut self, made: &Move) {
        self.play(*made);
    }

    fn key(&self) -> Vec<u64> {
        self.key()
    }

    fn winner(&self) -> Option<Player> {
        self.winner()
    }

    fn undo(&mut self) {
        self.undo();
    }

    fn size(&self) -> usize {
        self.game.size()
    }
}
