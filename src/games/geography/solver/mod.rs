//! Geography of every kind, by search with proof sets.

pub(super) mod endgames;
mod map;
pub(crate) mod matching;
mod search;

use map::Map;
use search::Search;

use crate::base::budget::{Meter, Stop, quick_or};
use crate::game::search::log::derivation;
use crate::game::search::team::team;
use crate::game::search::{Engine, Request, Solved};
use crate::game::{Game, Vertex};
use crate::games::geography::proof_data::{Argument, GeographyStep};

pub(crate) fn solve(
    game: &Game,
    start: Vertex,
    request: &Request,
    meter: &mut Meter,
) -> Result<Solved, Stop> {
    if request.engine == Engine::Auto && !request.certify {
        let endgames = endgames::endgames(game);
        if let Some(answer) = endgames.mover_wins(start) {
            meter.nodes += endgames.count() as u64;
            return Ok(Solved::uncertified(answer));
        }
    }
    let map = Map::new(game, start, meter)?;
    // On an undirected graph, a missed short refutation sends the search far back the way it came.
    let probe_plies = if game.is_directed() { 1 } else { 5 };
    let search = |meter: &mut Meter| {
        team(meter, request.certify, |worker| {
            Search::new(&map, request.techniques, probe_plies, worker).run()
        })
    };
    let ((answer, last), logs) = match meter.budget().threads() {
        1 => search(meter)?,
        _ => quick_or(meter, search, search)?,
    };
    let steps = derivation(&logs, last, |premises, written| GeographyStep {
        at: written[0],
        wins: written[1] == 1,
        moves: written[2..].iter().copied().zip(premises).collect(),
    });
    Ok(Solved::new(answer, steps.map(Argument::Geography)))
}
