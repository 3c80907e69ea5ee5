//! Hex on plane graphs, such as real boards, by virtual connections and proof-number search.

mod analysis;
mod embedding;
mod links;
mod plane;
mod position;
mod proof;
mod resistance;
mod search;

pub(super) use plane::Plane;

use super::steps::certificate_steps;
use crate::base::budget::{Contender, Meter, Stop, race};
use crate::game::Player;
use crate::game::proof::data::Argument;
use crate::game::search::log::Log;
use crate::game::search::{Request, Solved};
use position::Networks;
use proof::Prover;
use search::{Search, Table, Verdict};

pub(super) fn solve(
    plane: &Plane,
    to_move: Player,
    request: &Request,
    meter: &mut Meter,
) -> Result<Solved, Stop> {
    let solve_in = if plane.original.len() <= 64 {
        solve_in::<1>
    } else {
        solve_in::<{ plane::MOST_CELLS / 64 }>
    };
    solve_in(plane, to_move, request, meter)
}

fn solve_in<const N: usize>(
    plane: &Plane,
    to_move: Player,
    request: &Request,
    meter: &mut Meter,
) -> Result<Solved, Stop> {
    let networks = Networks::<N>::new(plane, to_move, request.techniques);
    let root = networks.filled(networks.start.clone());
    let table = Table::new(meter.budget().table_bytes());
    let worker = |_| {
        Box::new(|meter: &mut Meter| Search::new(&networks, &table, meter).settle(&root))
            as Contender<Verdict<N>>
    };
    let workers = (0..meter.budget().threads()).map(worker).collect();
    let winner = race(meter, workers)?.winner;
    if !request.certify {
        return Ok(Solved::new(winner == Player::BLUE, None));
    }
    let search = Search::new(&networks, &table, meter);
    let mut prover = Prover {
        search,
        winner,
        log: Log::new(true, 0, 1),
        proved: Default::default(),
    };
    let last = prover.prove(&root)?.step;
    let argument =
        certificate_steps(&[prover.log], last, &plane.original, false).map(|steps| match winner {
            Player::BLUE => Argument::Hex(steps),
            Player::RED => Argument::HexDual {
                rotation: plane.rotation.clone(),
                steps,
            },
        });
    Ok(Solved::new(winner == Player::BLUE, argument))
}
