//! What a lesson says of the Hex gadgets, and of each move on them.

use super::Role;
use super::Role::*;
use crate::formula::{Cnf, Lit, Quantifier, Var};
use crate::game::{Player, Position};
use crate::reductions::reduction::true_literal;
use crate::reductions::{Compiled, Explanation, Instance, Remark};

const GADGETS: [&str; 4] = [
    "The ladder. s touches the first gate, and each gadget’s “yes” and “no” touch the next \
     gate. Blue climbs it by threats: after each blue move, one more would reach t, so Red \
     must answer and never gets a free move. A literal is true when its vertex is blue.",
    "The ∃ gadget lets Blue choose. The gate threatens the tooth. For true, Blue goes on \
     with x, the key and “yes”, and Red must take “no”, the lock and ¬x. For false, Blue \
     takes “no” and Red must take x; once the next gate is blue, Blue takes ¬x and Red must \
     take “yes”. The key and the lock stop Blue from putting the choice off.",
    "The ∀ gadget lets Red choose. The gate threatens “yes”, which has two ways to t. If Red \
     takes “yes”, Blue gets “no” and ¬x. If Red takes ¬x or the tooth, Blue gets “yes” and x. \
     The spare makes ¬x a threat.",
    "The clauses. After the last gate, Blue must take every check on the path to the goal. A \
     check is a threat exactly when its clause touches a blue literal. At a false clause Red \
     has a free move, and cuts the path.",
];

const DEVIATIONS: [&str; 5] = [
    "If Red ignores a threat, Blue carries it out and reaches t.",
    "If Blue plays beyond the first free gate, Red takes that gate. Every way onward passes \
     through it.",
    "Inside a gadget that Blue has entered, Red pairs the vertices and answers one with the \
     other. So Blue gets at most one literal of each variable, and no short cut to t.",
    "If Blue takes the next gate before choosing a value, Red takes “no”, and pairs the key \
     with “yes” and the lock with x. That cuts the ladder.",
    "At a false clause, Red pairs its check with the next vertex on the path.",
];

pub(super) const OPPOSITE_ARCS: &str = "\
     Each edge is then replaced by two opposite arcs, which changes no path.";

pub(super) const PARALLEL_ARCS: &str = "\
     Each vertex then becomes an arc, from the vertex to a dot beside it, and each old arc \
     becomes two parallel ones. Blue answers either of those with the other, so only the \
     vertices’ arcs are worth claiming. Below, to reach t is to leave only such pairs on the \
     way to it.";

pub(super) const SIZE: &str = "\
     In general it has 8e + 7a + 2m + 5 vertices and 13e + 12a + 2m + L + 5 edges, which is \
     linear.";

/// `later_steps` describe what is then done to the board.
pub(super) fn explanation(later_steps: &[&str], size: &'static str) -> Explanation {
    Explanation {
        gadgets: GADGETS
            .iter()
            .chain(later_steps)
            .map(|&text| text.to_owned())
            .collect(),
        size,
        deviations: DEVIATIONS.to_vec(),
        plain_moves: Some([
            "plays on, though the path is safe",
            "play on; Blue has an arc of each pair on its path",
        ]),
    }
}

struct Narrator<'a> {
    cnf: &'a Cnf,
    /// The true literals after the move that is being told.
    values: Vec<Lit>,
}

impl Narrator<'_> {
    fn blue(&self, role: Role, is_choice: bool) -> String {
        let cnf = self.cnf;
        match role {
            Gate(var) if cnf.prefix()[var.index()] == Quantifier::Forall => {
                "threatens “yes”, a fork".to_owned()
            }
            Gate(_) | LastGate => "threatens the tooth".to_owned(),
            Literal(lit) if is_choice => {
                format!("chooses {}, and threatens “no”", cnf.show_value(lit))
            }
            Literal(lit) => format!("makes {} blue, with a threat", cnf.show(lit)),
            No(var) if is_choice => {
                let value = cnf.show_value(var.is(false));
                format!("chooses {value}, and threatens {}", cnf.show(var.is(true)))
            }
            Key(_) => "threatens the lock".to_owned(),
            Yes(_) | No(_) => "reaches the next gate, with a threat".to_owned(),
            Check(clause) => match true_literal(self.cnf, &self.values, clause) {
                Some(lit) => format!("threatens C{}, which touches the blue {lit}", clause + 1),
                None => format!("is no threat: C{} has no blue literal", clause + 1),
            },
            Goal => "takes the end of the path".to_owned(),
            _ => "has no threat left".to_owned(),
        }
    }

    /// `previous` is the role of the move before, and `known` values were set by then.
    fn reason(&self, mover: Player, role: Role, previous: Option<Role>, known: usize) -> String {
        let cnf = self.cnf;
        let is_open = |var: Var| {
            cnf.prefix()[var.index()].is_exists()
                && self.values[..known].iter().all(|lit| lit.var() != var)
        };
        let is_choice = matches!(role, Literal(lit) if is_open(lit.var()))
            || matches!(role, No(var) if is_open(var));
        match (mover, previous) {
            (Player::First, _) => self.blue(role, is_choice),
            (_, Some(Gate(var))) if !cnf.prefix()[var.index()].is_exists() => {
                let value = cnf.show_value(var.is(role != Yes(var)));
                format!("stops the fork, and so chooses {value}")
            }
            (_, Some(Check(_))) if matches!(role, Check(_) | Goal) => {
                "is free to cut the path".to_owned()
            }
            _ => "stops the threat".to_owned(),
        }
    }
}

pub(super) fn remarks(cnf: &Cnf, compiled: &Compiled<Role>, line: &Position) -> Vec<Remark> {
    let mut position = Position::new(line.game());
    let mut narrator = Narrator {
        cnf,
        values: Vec::new(),
    };
    let (mut remarks, mut previous) = (Vec::new(), None);
    for made in line.history() {
        let (mover, known) = (position.to_move(), narrator.values.len());
        position.play(made);
        narrator.values = compiled.values(cnf, &position);
        let is_last = remarks.len() + 1 == line.history().len();
        let role = compiled
            .claimed_by(made)
            .ok()
            .map(|vertex| compiled.roles[vertex as usize]);
        let why = match is_last.then(|| position.winner()).flatten() {
            Some(Player::BLUE) => Some("joins s to t".to_owned()),
            Some(Player::RED) => Some("cuts the last path".to_owned()),
            // In directed edge Hex only pairs of arcs are left then.
            None if previous == Some(Goal) => None,
            None => role.map(|role| narrator.reason(mover, role, previous.replace(role), known)),
        };
        remarks.push(Remark {
            why,
            value: narrator.values.get(known).copied(),
        });
    }
    remarks
}
