//! A game on a graph, in progress. It keeps the moves, and asks the game's definition about the rules.

use std::any::Any;

use super::rules::Rules;
use super::{Game, Move, OwnState, Player, Setup, Vertex};

#[derive(Clone, Debug)]
pub(crate) struct Position<'a> {
    game: &'a Game,
    /// Who has made each move. Terminals count as the first player's, and a start as the second's.
    owners: Vec<Option<Player>>,
    /// Two bits for each move made since the start, which say as much of its owner as matters.
    packed: Vec<u64>,
    /// Where the token stands, in a game that has one.
    token: Vertex,
    to_move: Player,
    /// Each move made, and where the token stood before it.
    history: Vec<(Move, Vertex)>,
    /// If the game has one, it takes the place of `owners` and `packed`.
    own_state: Option<Box<dyn OwnState>>,
}

impl<'a> Position<'a> {
    pub fn new(game: &'a Game) -> Self {
        let (setup, mut owners) = (game.setup(), vec![None; game.move_limit()]);
        for (owner, stone) in setup.each_stone() {
            owners[stone as usize] = Some(owner);
        }
        for &mark in setup.marks.iter().filter(|_| !game.moves_are_edges()) {
            owners[mark as usize] = Some(Player::winner(game.has_stones()));
        }
        let token = setup.marks.first().copied().unwrap_or(0);
        Self {
            game,
            packed: vec![0; owners.len().div_ceil(32)],
            owners,
            token,
            to_move: setup.to_move,
            history: Vec::new(),
            own_state: game.definition().own_state(game),
        }
    }

    /// The position after these moves, or why one of them is illegal.
    pub fn after(game: &'a Game, moves: &[Move]) -> Result<Self, String> {
        let admitted = game.definition().admit_play(game);
        admitted.map_err(|error| error.cause().to_owned())?;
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

    /// The state that the game's definition made, which must be of this type.
    pub fn own_state<S: OwnState>(&self) -> &S {
        let state = self.own_state.as_deref().map(|state| state as &dyn Any);
        let state = state.and_then(|state| state.downcast_ref());
        state.expect("the game made this state")
    }

    pub fn owner(&self, made: Move) -> Option<Player> {
        match &self.own_state {
            Some(state) => state.owner(made),
            None => self.owners[made as usize],
        }
    }

    pub fn is_free(&self, made: Move) -> bool {
        self.owner(made).is_none()
    }

    pub fn history(&self) -> impl ExactSizeIterator<Item = Move> + DoubleEndedIterator {
        self.history.iter().map(|&(made, _)| made)
    }

    /// Each move with the player who made it, if nobody has passed since the first.
    pub fn turns(&self) -> impl Iterator<Item = (Player, Move)> {
        let is_even = self.history.len().is_multiple_of(2);
        let first = if is_even { self.to_move } else { !self.to_move };
        [first, !first].into_iter().cycle().zip(self.history())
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
        self.game.definition().moves(self)
    }

    /// The legal moves, best first as far as can be told with no search.
    pub fn ranked_moves(&self) -> Vec<Move> {
        self.game.definition().ranked_moves(self)
    }

    pub fn is_legal(&self, made: Move) -> bool {
        let is_open = self.own_state.is_some() || self.owners.get(made as usize) == Some(&None);
        is_open && self.game.definition().is_legal(self, made)
    }

    /// Where a legal move takes the token.
    pub fn destination(&self, made: Move) -> Vertex {
        if !self.game.moves_are_edges() {
            return made;
        }
        let [tail, head] = self.game.edge(made);
        if tail == self.token { head } else { tail }
    }

    /// The move must be legal.
    pub fn play(&mut self, made: Move) {
        debug_assert!(self.is_legal(made), "move {made} is illegal");
        self.history.push((made, self.token));
        if let Some(state) = &mut self.own_state {
            state.play(made);
        } else {
            self.owners[made as usize] = Some(self.to_move);
            let shows_owner = !self.game.about().is_impartial && !self.to_move.is_first();
            self.packed[made as usize / 32] |= (1 + u64::from(shows_owner)) << (made % 32 * 2);
        }
        self.to_move = !self.to_move;
        if self.game.has_token() {
            self.token = self.destination(made);
        }
    }

    /// Gives the turn away, as a move that changes nothing would. It cannot be undone.
    pub fn pass(&mut self) {
        self.to_move = !self.to_move;
    }

    pub fn undo(&mut self) {
        if let Some((made, token)) = self.history.pop() {
            if let Some(state) = &mut self.own_state {
                state.undo();
            } else {
                self.owners[made as usize] = None;
                self.packed[made as usize / 32] &= !(3 << (made % 32 * 2));
            }
            self.to_move = !self.to_move;
            self.token = token;
        }
    }

    /// The winner, if the game is over.
    pub fn winner(&self) -> Option<Player> {
        self.game.definition().winner(self)
    }

    /// Two positions of one game have the same key only if the same play remains.
    pub fn key(&self) -> Vec<u64> {
        if self.own_state.is_some() {
            // Where a position can come again, what remains depends on the whole line.
            return self.history().map(u64::from).collect();
        }
        [&self.packed[..], &[u64::from(self.token)]].concat()
    }

    /// The play that remains as a game of its own, if the game can say what that is.
    pub fn remaining_game(&self) -> Option<Game> {
        let is_start = self.history.is_empty() && self.to_move == self.game.to_move();
        if is_start {
            Some(self.game.clone())
        } else {
            self.game.definition().remaining_game(self)
        }
    }

    /// The same board with the moves so far as stones.
    pub fn with_moves_as_stones(&self) -> Game {
        let mut setup = Setup {
            to_move: self.to_move,
            ..self.game.setup().clone()
        };
        for made in self.history() {
            setup.add_stone(self.owner(made).expect("the move was made"), made);
        }
        self.game.with_setup(setup)
    }

    /// Who wins this position, given the answer for [`Self::remaining_game`].
    pub fn winner_from(&self, answer: bool) -> Player {
        let have_swapped = self.game.about().is_impartial && !self.to_move.is_first();
        Player::winner(answer != have_swapped)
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

    fn failure(&self) -> Option<String> {
        let admitted = self.game.definition().admit_play(self.game);
        admitted.err().map(|error| error.cause().to_owned())
    }

    fn undo(&mut self) {
        self.undo();
    }

    fn size(&self) -> usize {
        self.game.size()
    }
}
