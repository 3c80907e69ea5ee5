//! Plain minimax for every game: the twin that the fast solvers are tested against.

use rustc_hash::FxHashMap;

use crate::budget::{Meter, Stop};
use crate::game::{Game, Player, Position};

/// Without `remember`, the space used is polynomial: one line of play and its untried moves.
pub(super) fn winner(game: &Game, remember: bool, meter: &mut Meter) -> Result<Player, Stop> {
    let mut position = Position::new(game);
    let mut known: FxHashMap<Vec<u64>, Player> = FxHashMap::default();
    let most_known = meter.budget().table_bytes() / (128 + game.move_limit() / 4);
    let node_cost = 20 + game.size();
    let mut untried = Vec::new();
    loop {
        meter.node(node_cost)?;
        let result = position.winner().or_else(|| remember.then(|| known.get(&position.key()).copied())?);
        if result.is_none() {
            untried.push(position.moves());
        }
        // Back up to a position whose mover has neither won nor run out of moves.
        loop {
            let Some(moves) = untried.last_mut() else { return Ok(result.expect("the start is settled")) };
            if result.is_some() {
                position.undo();
            }
            if let Some(next) = moves.pop_if(|_| result != Some(position.to_move())) {
                position.play(next);
                break;
            }
            meter.work(node_cost)?;
            untried.pop();
            if let Some(winner) = result.filter(|_| remember && known.len() < most_known) {
                known.insert(position.key(), winner);
            }
        }
    }
}
