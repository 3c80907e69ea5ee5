//! Retrograde analysis: list every position, then pass the results back from the finished ones.
//!
//! The invariant: an unsettled position's count is the number of its moves not yet known to lose. The
//! method is the one that endgame tables use (Bellman, 1965).

use super::Rules;
use super::position_graph::PositionGraph;
use crate::base::budget::{Meter, Stop};
use crate::game::Player;

pub(crate) fn winner<R: Rules>(start: &R, meter: &mut Meter) -> Result<Player, Stop> {
    let most = meter.budget().table_bytes() / (256 + start.size() / 4);
    let PositionGraph(positions) = PositionGraph::of(start, most, meter)?.ok_or(Stop::Memory)?;
    let mut predecessors = vec![Vec::new(); positions.len()];
    for (index, position) in positions.iter().enumerate() {
        meter.work(10 * position.successors.len())?;
        position
            .successors
            .iter()
            .for_each(|&next| predecessors[next as usize].push(index));
    }
    let mut winners: Vec<_> = positions.iter().map(|position| position.winner).collect();
    let mut open_moves: Vec<_> = positions
        .iter()
        .map(|position| position.successors.len())
        .collect();
    let mut settled: Vec<usize> = (0..positions.len())
        .filter(|&index| winners[index].is_some())
        .collect();
    while let Some(index) = settled.pop() {
        meter.work(10 + predecessors[index].len())?;
        for &before in &predecessors[index] {
            open_moves[before] -= 1;
            if winners[before].is_none()
                && (winners[index] == Some(positions[before].to_move) || open_moves[before] == 0)
            {
                winners[before] = winners[index];
                settled.push(before);
            }
        }
    }
    Ok(winners[0].expect("every line of play ends"))
}
