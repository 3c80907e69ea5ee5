//! What a lesson says of the reduction, and of each move.

use super::strategy::winning_vertex;
use super::{Role, Stage, Stages};
use crate::formula::{Cnf, Lit};
use crate::game::Position;
use crate::games::maker_breaker::MAKER;
use crate::reductions::reduction::true_literal;
use crate::reductions::{Explanation, Instance, Remark};

pub(super) fn explanation() -> Explanation {
    let gadgets = [
        "Each variable and then each clause is a stage, with a gate and a tooth. Every set of a stage also holds \
         the gate of the stage before. One last set holds all the gates and the goal.",
        "A variable also has its two literals, and a literal is true when Maker has it. Each literal makes a set \
         with the gate and the tooth. For ∃, the two literals make a third set, so Maker takes one and Breaker \
         must take the other. For ∀, that third set holds the gate too. Maker begins with the gate, and Breaker \
         chooses which literal to deny her.",
        "A clause’s gate is called its check, and its tooth bears the clause’s name. Those two make a set with \
         each of its literals, so taking the check is a threat only if the clause is true.",
    ];
    Explanation {
        gadgets: gadgets.map(str::to_owned).into(),
        size: "With n variables, m clauses and L literals in them, it has 4n + 2m + 1 vertices and 3n + L + 1 sets.",
        deviations: vec![
            "If Maker plays in a stage too early, Breaker takes the gate before it, which breaks that stage’s sets and the goal’s.",
            "If Maker ever leaves Breaker a move to spare, he takes the goal. He can break all the other sets by answering each move in its own stage.",
            "If Breaker ignores a threat, Maker completes a set.",
        ],
        plain_moves: None,
    }
}

/// Why Maker made the move that led to this position, in which `values` are the true literals.
fn makers_reason(
    stages: &Stages,
    cnf: &Cnf,
    role: Role,
    position: &Position,
    values: &[Lit],
) -> String {
    if position.winner() == Some(MAKER) {
        return "completes a set".to_owned();
    }
    let threat = winning_vertex(position).map(|vertex| stages.label(cnf, vertex));
    match (role, threat) {
        (Role::Gate(Stage::Clause(clause)), threat) => {
            match threat.zip(true_literal(cnf, values, clause as u32)) {
                Some((threat, literal)) => format!("threatens {threat}, since {literal} is true"),
                None => "is no threat".to_owned(),
            }
        }
        (_, Some(threat)) => format!("threatens {threat}"),
        (Role::Gate(Stage::Variable(var)), None) if values.iter().all(|lit| lit.var() != var) => {
            "threatens a fork".to_owned()
        }
        _ => "is no threat".to_owned(),
    }
}

pub(super) fn remarks(stages: &Stages, cnf: &Cnf, line: &Position) -> Vec<Remark> {
    let mut position = Position::new(line.game());
    let mut known = 0;
    let remark = |made| {
        let (mover, threat) = (position.to_move(), winning_vertex(&position));
        position.play(made);
        let values = stages.values(cnf, &position);
        let value = values.get(known).copied();
        known = values.len();
        let role = stages.numbering.role(made);
        let reason = match role {
            _ if mover == MAKER => Some(makers_reason(stages, cnf, role, &position, &values)),
            _ if threat == Some(made) => Some("stops the threat".to_owned()),
            Role::Goal => Some("breaks the set of all the gates".to_owned()),
            _ => None,
        };
        let choice = value.map(|lit| format!("chooses {}", cnf.show_value(lit)));
        let parts = choice.into_iter().chain(reason);
        let why = parts.reduce(|choice, reason| format!("{choice}, and {reason}"));
        Remark { why, value }
    };
    line.history().map(remark).collect()
}
