//! What each part of a compiled game is for.

use super::{Block, Subject, paragraph};
use crate::game::Player;
use crate::game::picture::clause_text;
use crate::reductions::Target;

const HEX: [&str; 4] = [
    "The ladder. s touches the first gate, and each gadget’s “yes” and “no” touch the next gate. Blue climbs it by threats: after each blue move, one more would reach t, so Red must answer and never gets a free move. A literal is true when its vertex is blue.",
    "The ∃ gadget lets Blue choose. The gate threatens the tooth. For true, Blue goes on with x, the key and “yes”, and Red must take “no”, the lock and ¬x. For false, Blue takes “no” and Red must take x; once the next gate is blue, Blue takes ¬x and Red must take “yes”. The key and the lock stop Blue from putting the choice off.",
    "The ∀ gadget lets Red choose. The gate threatens “yes”, which has two ways to t. If Red takes “yes”, Blue gets “no” and ¬x. If Red takes ¬x or the tooth, Blue gets “yes” and x. The spare makes ¬x a threat.",
    "The clauses. After the last gate, Blue must take every check on the path to the goal. A check is a threat exactly when its clause touches a blue literal. At a false clause Red has a free move, and cuts the path.",
];

const GEOGRAPHY: [&str; 3] = [
    "A diamond for each variable. Its owner moves at the top, and the side that the token passes is the true literal. The other moves are forced. A diamond takes three moves, so it passes the turn; a pad passes it back where one player chooses twice running.",
    "The selector. With all values chosen, the second player names a clause and claims that it is false.",
    "The clauses. The first player names a literal of that clause, whose wire leads back to its side of a diamond. If the literal is true, that way is used up and the second player is stuck. If it is false, the second player has one more move, and then the first is stuck.",
];

fn variation(target: Target) -> &'static [&'static str] {
    const ARCS: &str = "Each edge is then replaced by two opposite arcs, which changes no path.";
    const EDGES: &str = "Here it is the arc out of a side that gets used up, so a clause leads straight to the sides.";
    match target {
        Target::Hex | Target::Geography => &[],
        Target::DirectedHex => &[ARCS],
        Target::DirectedEdgeHex => &[
            ARCS,
            "Each vertex then becomes an arc, from the vertex to a dot beside it, and each old arc becomes two parallel ones. Blue answers either of those with the other, so only the vertices’ arcs are worth claiming. Below, to reach t is to leave only such pairs on the way to it.",
        ],
        Target::EdgeGeography => &[EDGES],
        Target::UndirectedEdgeGeography => &[
            EDGES,
            "Each arc then becomes a one-way piece of five vertices. Forward it takes five moves, so whoever steps in also steps out, as along an arc. Whoever enters from the far end loses inside.",
        ],
        Target::PlanarGeography => &[
            "To keep every degree at most 3, each side becomes a path with a tap for each wire, and each choice among many becomes a chain of choices between two. Pads give every vertex a fixed mover, so the graph is bipartite.",
            "Where two wires would cross, a crossing gadget joins them and forks again. Whoever leaves on the side that was entered is stuck after the test. It can be passed only once, which is enough, because a play follows only one wire.",
        ],
    }
}

pub(super) fn size(target: Target) -> &'static str {
    match target {
        Target::Hex => {
            "In general it has 8e + 7a + 2m + 5 vertices and 13e + 12a + 2m + L + 5 edges, which is linear."
        }
        Target::Geography => {
            "In general it has 4n + m + L + 1 vertices and at most n + 1 pads, which is linear."
        }
        Target::EdgeGeography => {
            "In general it has 4n + m + 1 vertices and at most n + 1 pads, which is linear."
        }
        Target::PlanarGeography => {
            "Any two of the L wires cross at most once, so in general the size is quadratic."
        }
        _ => {
            "Each vertex and edge of the simpler game becomes a fixed number of them, so in general the size is linear."
        }
    }
}

pub(super) fn describe(subject: &Subject) -> Vec<Block> {
    let (cnf, is_hex) = (subject.cnf, subject.target.kind().is_hex());
    let purposes = [
        if is_hex { &HEX[..] } else { &GEOGRAPHY[..] },
        variation(subject.target),
    ]
    .concat();
    let mut rows = vec![vec!["gadget".to_owned(), "its job here".to_owned()]];
    rows.extend(cnf.variables().map(|(var, quantifier)| {
        let owner = subject.player(Player::winner(quantifier.is_exists()));
        vec![
            cnf.show_bound(var),
            format!(
                "{owner} chooses between {} and {}",
                cnf.show(var.is(true)),
                cnf.show(var.is(false))
            ),
        ]
    }));
    rows.extend((1..).zip(cnf.clauses().iter()).map(|(number, clause)| {
        vec![
            format!("C{number}"),
            format!("tests {}", clause_text(cnf, clause)),
        ]
    }));
    let table = (rows.len() > 1).then_some(Block::Table(rows));
    purposes.into_iter().map(paragraph).chain(table).collect()
}
