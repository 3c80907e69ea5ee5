//! Hex on plane graphs, such as real boards, by virtual connections and proof-number search.
//!
//! **Idea.** On a plane graph Red too is joining two terminals (`plane`), so one piece of reasoning
//! serves both players. In each position, fill in the cells that no longer matter (`position`), and
//! build connections that the opponent cannot break out of smaller ones (`links`). If one joins the
//! terminals, the game is decided. Otherwise the opponent's near connections leave the mover few
//! moves (`analysis`), and those are searched where the least work seems to remain (`search`).
//!
//! **Invariant.** Every connection and every verdict comes with its *carrier*: the free cells that
//! its owner needs. It stands whatever the opponent does outside them. Estimates and currents only
//! choose what to search next.
//!
//! **Source.** Anshelevich, "A hierarchical approach to computer Hex" (2002), for the connections.
//! Arneson, Hayward and Henderson, "Solving Hex: beyond humans" (2010), for their use with dead and
//! captured cells in a focused proof-number search.

mod analysis;
mod embedding;
mod hops;
mod links;
mod plane;
mod position;
mod proof;
mod resistance;
mod search;
mod table;

pub(super) use plane::Plane;
use position::Networks;
use proof::Prover;
use search::Search;
use table::{Table, Verdict};

use super::steps::certificate_steps;
use crate::base::budget::{Contender, Meter, Stop, race};
use crate::game::Player;
use crate::game::search::{Request, Solved};
use crate::games::hex::proof_data::Argument;

pub(super) fn solve(
    plane: &Plane,
    to_move: Player,
    request: &Request,
    meter: &mut Meter,
) -> Result<Solved, Stop> {
    // Sets of a fixed width need no allocation, so the search is compiled for several widths.
    let solve_in = match plane.original.len().div_ceil(64) {
        0..=1 => solve_in::<1>,
        2 => solve_in::<2>,
        3..=6 => solve_in::<6>,
        _ => solve_in::<{ plane::MOST_CELLS / 64 }>,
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
        return Ok(Solved::uncertified(winner == Player::BLUE));
    }
    let search = Search::new(&networks, &table, meter);
    let mut prover = Prover::new(search, winner);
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
