//! The formula's strategy in any of the compiled geography games.

use super::{CrossingPart, Role};
use crate::base::budget::{Meter, Stop};
use crate::formula::Lit;
use crate::game::search::MoveChooser;
use crate::game::{Move, Player, Position, Vertex};
use crate::games::Kind;
use crate::reductions::geography::undirected::PIECE_EDGES;
use crate::reductions::{Compiled, Instance, Oracle};

/// A move inside a one-way piece, as `side` sees it: 2 for a win inside, 1 for an honest crossing, else 0.
fn piece_score(position: &mut Position, made: Move, side: Player) -> u8 {
    position.play(made);
    let score = match made % PIECE_EDGES {
        place if place != 0 && place != PIECE_EDGES - 1 => {
            let is_own_turn = position.to_move() == side;
            let scores = position
                .moves()
                .into_iter()
                .map(|reply| piece_score(position, reply, side));
            if is_own_turn {
                scores.max().unwrap_or(0)
            } else {
                scores.min().unwrap_or(2)
            }
        }
        // Only whoever stepped in should step out, and only at the far end.
        place => u8::from(place != 0 && position.owner(made - place) == position.owner(made)),
    };
    position.undo();
    score
}

/// The legal moves, each with the vertex that it leads to in the directed game.
fn options(position: &Position) -> Vec<(Move, Vertex)> {
    let game = position.game();
    let open = game
        .steps(position.token())
        .filter(|&(made, _)| position.is_free(made));
    if game.kind() != Kind::UndirectedEdgeGeography {
        return open.collect();
    }
    open.filter(|(made, _)| made % PIECE_EDGES == 0)
        .map(|(made, _)| (made, game.edge(made + PIECE_EDGES - 1)[1]))
        .collect()
}

pub(super) struct Walker<'a> {
    pub compiled: &'a Compiled<Role>,
    pub oracle: Oracle<'a>,
}

impl MoveChooser for Walker<'_> {
    fn choose(&mut self, position: &Position, meter: &mut Meter) -> Result<Option<Move>, Stop> {
        choose(self.compiled, position, &mut self.oracle, meter)
    }
}

fn choose(
    compiled: &Compiled<Role>,
    position: &Position,
    oracle: &mut Oracle,
    meter: &mut Meter,
) -> Result<Option<Move>, Stop> {
    let cnf = oracle.cnf;
    let role = |vertex: Vertex| compiled.roles[vertex as usize];
    if let Role::OneWay(..) = role(position.token()) {
        let mut scratch = position.clone();
        let score = |&made: &Move| piece_score(&mut scratch, made, position.to_move());
        return Ok(position.moves().into_iter().max_by_key(score));
    }
    let options = options(position);
    if options.len() < 2 {
        let only = options.first().map(|&(made, _)| made);
        return Ok(only.or(position.moves().pop()));
    }
    let values: Vec<bool> = compiled
        .values(cnf, position)
        .into_iter()
        .map(Lit::is_positive)
        .collect();
    let is_false = |clause: u32| {
        !cnf.clauses()[clause as usize]
            .iter()
            .any(|lit| lit.holds(&values))
    };
    let chosen = match role(position.token()) {
        Role::Top(var) => Some(var.is(oracle.next_value(&values, meter)?)),
        _ => None,
    };
    let has_entered = |number, side| {
        position
            .visited()
            .any(|vertex| role(vertex) == Role::Crossing(number, CrossingPart::In(side)))
    };
    let merit = |&(_, to): &(Move, Vertex)| match role(to) {
        Role::Literal(lit) if chosen.is_some() => 2 * u8::from(chosen == Some(lit)),
        Role::Literal(lit) | Role::Occurrence(_, lit) => 2 * u8::from(lit.holds(&values)),
        Role::Clause(clause) => 2 * u8::from(is_false(clause)),
        Role::Crossing(number, CrossingPart::Out(side)) => 2 * u8::from(!has_entered(number, side)),
        Role::Crossing(number, CrossingPart::Test(side)) => 2 * u8::from(has_entered(number, side)),
        // A link to later choices, or the way on through a crossing.
        _ => 1,
    };
    let best = options.into_iter().max_by_key(merit);
    Ok(best.map(|(made, _)| made))
}
