//! What a lesson says of the geography gadgets, and of each move on them.

use super::Role;
use super::Role::*;
use crate::formula::{Cnf, Lit};
use crate::game::picture::clause_text;
use crate::game::{Position, Vertex};
use crate::reductions::reduction::true_literal;
use crate::reductions::{Compiled, Explanation, Instance, Remark};

const GADGETS: [&str; 3] = [
    "A diamond for each variable. Its owner moves at the top, and the side that the token \
     passes is the true literal. The other moves are forced. A diamond takes three moves, so \
     it passes the turn; a pad passes it back where one player chooses twice running.",
    "The selector. With all values chosen, the second player names a clause and claims that \
     it is false.",
    "The clauses. The first player names a literal of that clause, whose wire leads back to \
     its side of a diamond. If the literal is true, that way is used up and the second player \
     is stuck. If it is false, the second player has one more move, and then the first is \
     stuck.",
];

const DEVIATIONS: [&str; 3] = [
    "The players choose the values, the clause and the literal. Every other move is forced, \
     or as good as forced.",
    "A value that makes the rest of the formula go the other way hands the opponent a \
     winning strategy for the rest.",
    "If the second player names a true clause, the first names its true literal and wins. If \
     the first names a false literal, the second has the last move.",
];

pub(super) const ON_EDGES: &str = "\
     Here it is the arc out of a side that gets used up, so a clause leads straight to the \
     sides.";

pub(super) const ONE_WAY_PIECES: &str = "\
     Each arc then becomes a one-way piece of five vertices. Forward it takes five moves, so \
     whoever steps in also steps out, as along an arc. Whoever enters from the far end loses \
     inside.";

pub(super) const PLANAR: [&str; 2] = [
    "To keep every degree at most 3, each side becomes a path with a tap for each wire, and \
     each choice among many becomes a chain of choices between two. Pads give every vertex a \
     fixed mover, so the graph is bipartite.",
    "Where two wires would cross, a crossing gadget joins them and forks again. Whoever \
     leaves on the side that was entered is stuck after the test. It can be passed only once, \
     which is enough, because a play follows only one wire.",
];

/// `variations` describe how the target differs from plain geography, and `deviation` what that adds.
pub(super) fn explanation(
    variations: &[&str],
    size: &'static str,
    deviation: Option<&'static str>,
) -> Explanation {
    Explanation {
        gadgets: GADGETS
            .iter()
            .chain(variations)
            .map(|&text| text.to_owned())
            .collect(),
        size,
        deviations: DEVIATIONS.into_iter().chain(deviation).collect(),
        plain_moves: Some(["moves the token on", "move the token on"]),
    }
}

struct Narrator<'a> {
    cnf: &'a Cnf,
    /// The true literals after the move that is being told.
    values: Vec<Lit>,
}

impl Narrator<'_> {
    /// The step from one vertex of the directed game to another, if it was a choice that matters.
    fn reason(&self, from: Role, to: Role) -> Option<String> {
        let cnf = self.cnf;
        Some(match (from, to) {
            (Top(_), Literal(lit)) => format!("chooses {}", cnf.show_value(lit)),
            (_, Clause(clause)) => {
                let truth = if true_literal(self.cnf, &self.values, clause).is_some() {
                    "true, like every clause"
                } else {
                    "false"
                };
                let text = clause_text(cnf, &cnf.clauses()[clause as usize]);
                format!("names C{}, {text}, which is {truth}", clause + 1)
            }
            (Clause(_), Literal(lit)) | (_, Occurrence(_, lit)) => {
                let is_true = self.values.contains(&lit);
                let way = if is_true { "used up" } else { "open" };
                let name = cnf.show(lit);
                format!("names {name}, which is {is_true}: its way is {way}")
            }
            _ => return None,
        })
    }
}

pub(super) fn remarks(cnf: &Cnf, compiled: &Compiled<Role>, line: &Position) -> Vec<Remark> {
    let mut position = Position::new(line.game());
    let mut narrator = Narrator {
        cnf,
        values: Vec::new(),
    };
    let stops: Vec<Role> = line
        .visited()
        .map(|vertex: Vertex| compiled.roles[vertex as usize])
        .collect();
    let is_in_a_piece = |role: &Role| matches!(role, OneWay(..));
    let remark = |(number, made): (usize, _)| {
        position.play(made);
        narrator.values = compiled.values(cnf, &position);
        // A one-way piece stands for one step, which is chosen on entering it.
        let from = stops[number];
        let mut later = stops[number + 1..].iter().copied();
        let to = later.find(|role| !is_in_a_piece(role));
        let why = to
            .filter(|_| !is_in_a_piece(&from))
            .and_then(|to| narrator.reason(from, to));
        let value = match (from, to) {
            (Top(_), Some(Literal(lit))) => Some(lit),
            _ => None,
        };
        Remark { why, value }
    };
    line.history().enumerate().map(remark).collect()
}
