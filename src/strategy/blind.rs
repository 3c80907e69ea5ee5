//! Perfect play in any game, from its bare graph.

use petgraph::unionfind::UnionFind;

use super::{Chooser, by_promise};
use crate::budget::{Meter, Stop};
use crate::certificate::data::Argument;
use crate::game::{Connection, Game, Move, Position, Setup};
use crate::solve::{Request, solve};

/// In a polynomial game it follows the matching or the trees. In a hard one it solves each move in turn.
pub(crate) struct Blind;

/// The edge of one list that would join the terminals, where the other list's extra edge did.
///
/// Blue mends one tree with it. Red cuts one forest with it, which makes room for another extra edge.
fn crucial_edge(game: &Game, hex: &Connection, lists: &[Vec<Option<Move>>; 2], parts: Option<&[u32]>) -> Option<Move> {
    let with_extra = lists.iter().position(|list| list.contains(&None))?;
    let mut joined = UnionFind::new(game.num_vertices());
    match parts {
        Some(parts) => (0..).zip(parts).for_each(|(vertex, &part)| _ = joined.union(vertex, part)),
        None => lists[with_extra]
            .iter()
            .flatten()
            .chain(&hex.blue)
            .map(|&edge| game.edge(edge))
            .for_each(|[a, b]| _ = joined.union(a, b)),
    }
    lists[1 - with_extra].iter().flatten().copied().find(|&edge| {
        let [a, b] = game.edge(edge);
        joined.union(a, b) && joined.equiv(hex.source, hex.target)
    })
}

/// The winner's move by the argument, if the winner is to move and it matters which.
pub(super) fn follow(game: &Game, argument: &Argument) -> Option<Move> {
    match (argument, game.setup()) {
        (Argument::Matching { matching, .. }, Setup::Geography { start }) => {
            matching.iter().find(|pair| pair[0] == *start).map(|pair| pair[1])
        }
        (Argument::Trees(trees), Setup::Hex(hex)) => crucial_edge(game, hex, trees, None),
        (Argument::Forests { parts, forests }, Setup::Hex(hex)) => crucial_edge(game, hex, forests, Some(parts)),
        _ => None,
    }
}

impl Chooser for Blind {
    fn choose(&mut self, position: &Position, meter: &mut Meter) -> Result<Option<Move>, Stop> {
        let (game, mover, moves) = (position.remaining_game(), position.to_move(), by_promise(position));
        let solved = solve(&game, &Request::default(), meter)?;
        if position.winner_from(solved.answer) != mover {
            return Ok(moves.first().copied());
        }
        if let Some(certificate) = solved.certificate {
            return Ok(follow(&game, &certificate.argument).or(moves.first().copied()));
        }
        let mut position = position.clone();
        for &made in &moves {
            position.play(made);
            if position.winner_from(solve(&position.remaining_game(), &Request::default(), meter)?.answer) == mover {
                return Ok(Some(made));
            }
            position.undo();
        }
        Ok(None)
    }
}
