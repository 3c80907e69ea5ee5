//! Perfect play in any game, from its bare graph.

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use super::{Endgames, Request, solve, winner};
use crate::base::budget::{Meter, Stop};
use crate::game::proof::data::{Argument, Certificate};
use crate::game::{Connection, Game, Move, Player, Position, Setup, Vertex};
use crate::reductions::strategy::{MoveChooser, ranked_moves};

/// In a polynomial game it follows the matching or the trees. In a hard one it solves each move in turn.
pub(crate) struct Blind;

/// The edge of one list that would join the terminals, where the other list's extra edge did.
///
/// Blue mends one tree with it. Red cuts one forest with it, which makes room for another extra edge.
fn crucial_edge(
    game: &Game,
    hex: &Connection,
    lists: &[Vec<Option<Move>>; 2],
    parts: Option<&[u32]>,
) -> Option<Move> {
    let with_extra = lists.iter().position(|list| list.contains(&None))?;
    let mut joined = UnionFind::new(game.num_vertices());
    match parts {
        Some(parts) => (0..)
            .zip(parts)
            .for_each(|(vertex, &part)| _ = joined.union(vertex, part)),
        None => lists[with_extra]
            .iter()
            .flatten()
            .chain(&hex.blue)
            .map(|&edge| game.edge(edge))
            .for_each(|[a, b]| _ = joined.union(a, b)),
    }
    lists[1 - with_extra]
        .iter()
        .flatten()
        .copied()
        .find(|&edge| {
            let [a, b] = game.edge(edge);
            joined.union(a, b) && joined.equiv(hex.source, hex.target)
        })
}

/// The winner's move by the argument, if the winner is to move and it matters which.
pub(crate) fn follow(game: &Game, argument: &Argument) -> Option<Move> {
    match (argument, game.setup()) {
        (Argument::Matching { matching, .. }, Setup::Geography { start }) => matching
            .iter()
            .find(|pair| pair[0] == *start)
            .map(|pair| pair[1]),
        (Argument::Trees(trees), Setup::Hex(hex)) => crucial_edge(game, hex, trees, None),
        (Argument::Forests { parts, forests }, Setup::Hex(hex)) => {
            crucial_edge(game, hex, forests, Some(parts))
        }
        _ => None,
    }
}

impl MoveChooser for Blind {
    fn choose(&mut self, position: &Position, meter: &mut Meter) -> Result<Option<Move>, Stop> {
        BestLine::new(position.game()).choose(position, meter)
    }

    fn finish(&mut self, position: &mut Position, meter: &mut Meter) -> Result<Player, Stop> {
        BestLine::new(position.game()).finish(position, meter)
    }
}

/// Plays both sides of one game, so what it has found at one move still holds at the next.
struct BestLine {
    endgames: Endgames,
    winner: Option<Player>,
    /// In undirected geography, the matching that the winner has settled on.
    mates: FxHashMap<Vertex, Vertex>,
}

impl BestLine {
    /// Up to this size, the winner finds a matching afresh at each move, just as if play began there.
    const SMALL: usize = 2000;

    fn new(game: &Game) -> Self {
        Self {
            endgames: Endgames::of(game),
            winner: None,
            mates: FxHashMap::default(),
        }
    }

    /// Solves the position, and gives the winner's move if the solver names one.
    fn study(&mut self, position: &Position, meter: &mut Meter) -> Result<Option<Move>, Stop> {
        let game = position.remaining_game();
        let solved = solve(&game, &Request::default(), meter)?;
        self.winner = Some(position.winner_from(solved.answer));
        let Some(Certificate { argument, .. }) = solved.certificate else {
            return Ok(None);
        };
        if let (Argument::Matching { matching, .. }, true) =
            (&argument, position.game().size() > Self::SMALL)
        {
            self.mates = matching
                .iter()
                .flat_map(|&[a, b]| [(a, b), (b, a)])
                .collect();
        }
        Ok(follow(&game, &argument))
    }

    /// The first of `moves` that keeps the mover's win.
    fn first_win(
        &self,
        position: &Position,
        moves: &[Move],
        meter: &mut Meter,
    ) -> Result<Option<Move>, Stop> {
        let Some((&last, others)) = moves.split_last() else {
            return Ok(None);
        };
        for &made in others {
            let settled = (!position.game().kind().is_hex()).then(|| position.destination(made));
            let wins = match settled.and_then(|to| self.endgames.mover_wins(to)) {
                Some(reply_wins) => !reply_wins,
                None => {
                    let mut after = position.clone();
                    after.play(made);
                    winner(&after, &Request::default(), meter)? == position.to_move()
                }
            };
            if wins {
                return Ok(Some(made));
            }
        }
        Ok(Some(last))
    }
}

impl MoveChooser for BestLine {
    fn choose(&mut self, position: &Position, meter: &mut Meter) -> Result<Option<Move>, Stop> {
        let (mover, moves) = (position.to_move(), ranked_moves(position));
        let most_promising = moves.first().copied();
        self.winner = self.winner.or(self.endgames.winner(position));
        if moves.len() < 2 || self.winner == Some(!mover) {
            return Ok(most_promising);
        }
        if let Some(&mate) = self.mates.get(&position.token()) {
            return Ok(Some(mate));
        }
        let is_polynomial = position.game().kind().is_polynomial();
        let named = if is_polynomial || self.winner.is_none() {
            self.study(position, meter)?
        } else {
            None
        };
        match self.winner == Some(mover) {
            true if is_polynomial => Ok(named.or(most_promising)),
            true => self.first_win(position, &moves, meter),
            false => Ok(most_promising),
        }
    }
}
