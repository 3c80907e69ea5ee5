//! Whether each legal move wins for the player who makes it.

use std::time::Duration;

use super::{Engine, Request, winner};
use crate::base::budget::{Meter, Stop};
use crate::game::{Move, Player, Position};

pub(crate) type Verdicts = Vec<(Move, Result<bool, Stop>)>;

/// The position itself gets half of the time, since a loss there settles every move.
pub(crate) fn judge_moves(position: &Position, request: &Request, meter: &mut Meter) -> Verdicts {
    let known = winner_in_share(position, request, 2, meter).ok();
    judge_moves_knowing(position, known, request, meter)
}

/// For a position that has been searched already, with its winner if that was found.
pub(crate) fn judge_moves_knowing(
    position: &Position,
    known: Option<Player>,
    request: &Request,
    meter: &mut Meter,
) -> Verdicts {
    let (moves, mover, game) = (position.moves(), position.to_move(), position.game());
    let all = |wins| moves.iter().map(|&made| (made, wins)).collect();
    if known == Some(!mover) {
        return all(Ok(false));
    }
    if game.has_stones() && known == Some(mover) {
        // A stone never hurts its owner, so if a pass wins then every move does.
        let mut passed = position.clone();
        passed.pass();
        if winner_in_share(&passed, request, moves.len().clamp(1, 8), meter) == Ok(mover) {
            return all(Ok(true));
        }
    }
    let mut verdicts: Verdicts = all(Err(Stop::Time));
    if request.engine == Engine::Auto {
        if let Some(verdicts) = game.definition().judge_all_moves(position, meter) {
            return verdicts;
        }
        let endgames = game.definition().endgames(game);
        for (made, verdict) in &mut verdicts {
            *verdict = endgames.judge(position, *made).ok_or(Stop::Time);
        }
    }
    search_each(position, request, &mut verdicts, meter);
    verdicts
}

/// Searches the moves that are marked as out of time or steps.
fn search_each(position: &Position, request: &Request, verdicts: &mut Verdicts, meter: &mut Meter) {
    let (mover, mut position) = (position.to_move(), position.clone());
    // A hard move must not starve the others, so each first gets a share of the time.
    for eagerness in [4, 1] {
        let mut open: Vec<_> = verdicts
            .iter_mut()
            .filter(|(_, verdict)| matches!(verdict, Err(Stop::Time | Stop::Steps)))
            .collect();
        open.reverse();
        while let Some((made, verdict)) = open.pop() {
            if let Err(stop) = meter.budget().check() {
                *verdict = Err(stop);
                continue;
            }
            position.play(*made);
            let found = winner_in_share(
                &position,
                request,
                (open.len() + 1).div_ceil(eagerness),
                meter,
            );
            *verdict = found.map(|winner| winner == mover);
            position.undo();
        }
    }
}

/// Searches for one of `tasks` parts of the time that is left.
fn winner_in_share(
    position: &Position,
    request: &Request,
    tasks: usize,
    meter: &mut Meter,
) -> Result<Player, Stop> {
    // A share that ends before the graph has been read would decide nothing.
    let reading = Duration::from_micros(position.game().size() as u64);
    let share = meter.budget().time_share_or(tasks, reading);
    meter.within(&share, |meter| winner(position, request, meter))
}
