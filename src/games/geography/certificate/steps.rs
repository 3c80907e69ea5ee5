//! Certificates for geography.
//!
//! A step holds at its vertex whenever certain moves are spent and certain others are open. The
//! checker works those two sets out itself, and finally holds them against the start of the game.

use fixedbitset::FixedBitSet;

use crate::base::budget::Meter;
use crate::base::refusal::{Refusal, require};
use crate::game::proof::Ledger;
use crate::game::{Game, Move, Player, Vertex};
use crate::games::geography::proof_data::GeographyStep;

#[derive(Clone)]
struct Claim {
    at: Vertex,
    wins: bool,
    spent: FixedBitSet,
    open: FixedBitSet,
}

/// Numbers the moves that play might find spent, and counts them.
///
/// On a directed graph, a vertex with one way in is unvisited whenever the token stands before it,
/// and so are the arcs out of it on arrival. Such moves are always open.
fn number_spendable_moves(game: &Game, start: Vertex) -> (Vec<Option<usize>>, usize) {
    let mut ways_in = vec![0u32; game.num_vertices()];
    game.edges()
        .map(|[_, to]| to)
        .chain([start])
        .for_each(|vertex| ways_in[vertex as usize] += 1);
    let mut count = 0;
    let number = |made: Move| {
        let entered = if game.moves_are_edges() {
            game.edge(made)[0]
        } else {
            made
        };
        (!game.is_directed() || ways_in[entered as usize] > 1).then(|| {
            count += 1;
            count - 1
        })
    };
    ((0..game.move_limit() as Move).map(number).collect(), count)
}

pub(crate) fn winner(
    game: &Game,
    start: Vertex,
    steps: &[GeographyStep],
    meter: &mut Meter,
) -> Result<Player, Refusal> {
    let (numbers, count) = number_spendable_moves(game, start);
    let (mut exits, mut is_listed) = (Vec::new(), Vec::new());
    let derive = |step: &GeographyStep, ledger: &mut Ledger<Claim>| {
        require(
            (step.at as usize) < game.num_vertices(),
            "its vertex is not in the graph",
        )?;
        require(
            !step.wins || step.moves.len() == 1,
            "a win needs exactly one move",
        )?;
        exits.clear();
        exits.extend(game.steps(step.at));
        meter.work(10 * exits.len() + count / 64)?;
        exits.sort_unstable();
        exits.dedup();
        is_listed.clear();
        is_listed.resize(exits.len(), false);

        let mut needs: Option<(FixedBitSet, FixedBitSet)> = None;
        for &(made, premise) in &step.moves {
            meter.work(count / 64)?;
            let Claim {
                at,
                wins,
                mut spent,
                mut open,
            } = ledger.take(premise)?;
            let exit = exits.binary_search(&(made, at));
            require(exit.is_ok(), "it does not lead to its premise's vertex")
                .map_err(about_move(made))?;
            exit.into_iter().for_each(|exit| is_listed[exit] = true);
            require(wins != step.wins, "a premise has the wrong winner")?;
            if let Some(number) = numbers[made as usize] {
                require(
                    !open.contains(number),
                    "a premise needs the move that led to it to be open",
                )?;
                spent.remove(number);
                open.set(number, step.wins);
            }
            needs = Some(match needs {
                Some((mut all_spent, mut all_open)) => {
                    all_spent.union_with(&spent);
                    all_open.union_with(&open);
                    (all_spent, all_open)
                }
                None => (spent, open),
            });
        }
        let (mut spent, open) = needs.unwrap_or_else(|| {
            (
                FixedBitSet::with_capacity(count),
                FixedBitSet::with_capacity(count),
            )
        });
        for (&(made, _), _) in exits
            .iter()
            .zip(&is_listed)
            .filter(|(_, listed)| !step.wins && !**listed)
        {
            require(numbers[made as usize].is_some(), "it is not refuted")
                .map_err(about_move(made))?;
            spent.extend(numbers[made as usize]);
        }
        Ok(Claim {
            at: step.at,
            wins: step.wins,
            spent,
            open,
        })
    };
    let premises = steps
        .iter()
        .flat_map(|step| step.moves.iter().map(|&(_, premise)| premise));
    let last = Ledger::new(steps.len(), premises).run(steps, derive)?;

    let spent_at_start = if game.moves_are_edges() {
        None
    } else {
        numbers[start as usize]
    };
    holds_at_start(&last, start, spent_at_start).map_err(|refusal| refusal.at(steps.len() - 1))?;
    Ok(Player::winner(last.wins))
}

fn about_move(made: Move) -> impl Fn(Refusal) -> Refusal {
    move |refusal| refusal.within(format!("move {made}"))
}

fn holds_at_start(claim: &Claim, start: Vertex, spent: Option<usize>) -> Result<(), Refusal> {
    require(
        claim.at == start,
        "the last step is not about the start of the game",
    )?;
    require(
        claim.spent.ones().all(|number| Some(number) == spent),
        "the last step needs a move to be spent that is not",
    )?;
    require(
        !spent.is_some_and(|number| claim.open.contains(number)),
        "the last step needs the start to be unvisited",
    )
}
