//! QBF to Generalized Hex.
//!
//! The theorem is Even and Tarjan's (J. ACM 23(4), 1976). These gadgets are our own proof of it.
//!
//! ```text
//! ∃x                                    ∀x
//! gate ── tooth →t                      gate ── yes ── ¬x →t
//! gate ── no ── x →t                            yes ── tooth →t
//! gate ── key ── lock ── x              gate ── no ─── x →t
//!         key ── yes ── ¬x →t                   no ─── spare ── ¬x
//!
//! s ── first gate      yes, no ── next gate      last gate ── tooth →t
//! last gate ── check₁ ── … ── checkₘ ── goal →t      checkⱼ ── clauseⱼ ── its literals
//! ```
//!
//! Invariant: when Blue is to move and `s` reaches a gate, each earlier variable has exactly one
//! blue literal, and Blue wins exactly when the rest of the formula is true. Every move of Blue's
//! must threaten to win, or Red takes the gate and cuts the ladder.

pub(super) mod directed;
mod layout;
mod lesson;
mod role;
pub(super) mod strategy;

use std::sync::Arc;

pub(super) use role::Role;

use crate::formula::{Cnf, Quantifier, Var};
use crate::game::{Setup, Size, Vertex};
use crate::games::Kind;
use crate::games::hex::proof_data::{HexStage, HexStageKind};
use crate::reductions::{Builder, Census, Compiled, Explanation, Facts, Instance, Reduction};

const SOURCE: Vertex = 0;
const TARGET: Vertex = 1;

#[derive(Debug)]
pub(super) struct ToHex;

impl Reduction for ToHex {
    fn facts(&self) -> Facts {
        Facts {
            name: "hex",
            kind: Kind::Hex,
            from: "formula",
            vertices: "8e + 7a + 2m + 5",
            edges: "13e + 12a + 2m + L + 5",
        }
    }

    fn size(&self, cnf: &Cnf) -> Size {
        size(cnf)
    }

    fn build(&self, cnf: &Cnf) -> Arc<dyn Instance> {
        Arc::new(reduce(cnf))
    }

    fn explanation(&self) -> Explanation {
        lesson::explanation(&[], lesson::SIZE)
    }

    fn quantifier(&self, _: Option<Quantifier>, has: &dyn Fn(&str) -> bool) -> Option<Quantifier> {
        Some(Quantifier::wanting(has("key")))
    }
}

pub(super) fn size(cnf: &Cnf) -> Size {
    let Census {
        existentials,
        universals,
        clauses,
        occurrences,
        ..
    } = Census::of(cnf);
    Size::of_graph(
        8 * existentials + 7 * universals + 2 * clauses + 5,
        13 * existentials + 12 * universals + 2 * clauses + occurrences + 5,
    )
}

pub(super) fn reduce(cnf: &Cnf) -> Compiled<Role> {
    let mut board = Builder::new(size(cnf));
    board.vertex(Role::Source);
    board.vertex(Role::Target);
    let mut exits = vec![SOURCE];
    let mut literals = Vec::with_capacity(2 * cnf.num_variables());
    for (var, quantifier) in cnf.variables() {
        let gadget = Gadget::after(&mut board, &exits, var);
        match quantifier {
            Quantifier::Exists => gadget.let_blue_choose(&mut board),
            Quantifier::Forall => gadget.let_red_choose(&mut board),
        }
        exits = vec![gadget.yes, gadget.no];
        literals.extend([gadget.positive, gadget.negative]);
    }
    test_clauses(&mut board, &exits, cnf, &literals);
    board.finish(Kind::Hex.definition(), Setup::marking(&[SOURCE, TARGET]))
}

/// The parts that both quantifiers have.
struct Gadget {
    var: Var,
    gate: Vertex,
    tooth: Vertex,
    yes: Vertex,
    no: Vertex,
    positive: Vertex,
    negative: Vertex,
}

impl Gadget {
    fn after(board: &mut Builder<Role>, exits: &[Vertex], var: Var) -> Self {
        let gate = board.after(exits, Role::Gate(var));
        let [tooth, yes, no, positive, negative] = [
            Role::Tooth(var),
            Role::Yes(var),
            Role::No(var),
            Role::Literal(var.is(true)),
            Role::Literal(var.is(false)),
        ]
        .map(|role| board.vertex(role));
        board.path(&[gate, no, positive, TARGET]);
        board.path(&[yes, negative, TARGET]);
        board.path(&[tooth, TARGET]);
        Self {
            var,
            gate,
            tooth,
            yes,
            no,
            positive,
            negative,
        }
    }

    /// `yes` lies behind a key and a lock, or Blue could put the choice off until Red has chosen.
    fn let_blue_choose(&self, board: &mut Builder<Role>) {
        let key = board.vertex(Role::Key(self.var));
        let lock = board.vertex(Role::Lock(self.var));
        board.path(&[self.gate, self.tooth]);
        board.path(&[self.gate, key, lock, self.positive]);
        board.path(&[key, self.yes]);
    }

    /// The gate threatens `yes`, a fork. How Red prevents it decides the value.
    fn let_red_choose(&self, board: &mut Builder<Role>) {
        let spare = board.vertex(Role::Spare(self.var));
        board.path(&[self.gate, self.yes, self.tooth]);
        board.path(&[self.no, spare, self.negative]);
    }
}

/// Taking a check is a threat exactly when its clause has a blue literal.
fn test_clauses(board: &mut Builder<Role>, exits: &[Vertex], cnf: &Cnf, literals: &[Vertex]) {
    let mut previous = board.after(exits, Role::LastGate);
    let tooth = board.after(&[previous], Role::LastTooth);
    board.path(&[tooth, TARGET]);
    for (index, clause) in (0..).zip(cnf.clauses().iter()) {
        previous = board.after(&[previous], Role::Check(index));
        let vertex = board.after(&[previous], Role::Clause(index));
        for lit in clause {
            board.path(&[vertex, literals[lit.index()]]);
        }
    }
    let goal = board.after(&[previous], Role::Goal);
    board.path(&[goal, TARGET]);
}

/// Tells the equivalence checker where each stage lies.
pub(super) fn hints(cnf: &Cnf, compiled: &Compiled<Role>) -> Vec<HexStage> {
    use Role::*;
    // The stages come in the order of their vertices, so each role lies near the last that was found.
    let last_found = std::cell::Cell::new(0usize);
    let claim = |role: &Role| {
        const TWO_GADGETS: usize = 16;
        let from = last_found.get().saturating_sub(TWO_GADGETS);
        let offset = compiled.roles[from..]
            .iter()
            .position(|other| other == role);
        last_found.set(from + offset.expect("every role has a vertex"));
        compiled.claiming(last_found.get() as Vertex)
    };
    let all = |roles: &[Role]| -> Vec<_> { roles.iter().map(claim).collect() };
    let stage = |kind, own: &[Role], ahead: &[Role], results: &[&[Role]]| HexStage {
        kind,
        own: all(own),
        ahead: all(ahead),
        blue: results.iter().map(|blue| all(blue)).collect(),
    };
    let mut stages = Vec::new();
    for (var, quantifier) in cnf.variables() {
        let next = Var::new(var.index() + 1);
        let ahead: &[Role] = match cnf.prefix().get(next.index()) {
            None => &[LastGate, LastTooth],
            Some(Quantifier::Exists) => &[Gate(next), Tooth(next)],
            Some(Quantifier::Forall) => {
                &[Gate(next), Tooth(next), Yes(next), Literal(next.is(false))]
            }
        };
        let (gate, positive, negative) = (Gate(var), Literal(var.is(true)), Literal(var.is(false)));
        let when_true = [gate, Yes(var), positive, Key(var)];
        let when_false = [gate, No(var), negative];
        let mut own = vec![gate, Tooth(var), Yes(var), No(var), positive, negative];
        stages.push(match quantifier {
            Quantifier::Exists => {
                own.extend([Key(var), Lock(var)]);
                let results: [&[Role]; 2] = [&when_true, &when_false];
                stage(HexStageKind::Exists, &own, ahead, &results)
            }
            Quantifier::Forall => {
                own.push(Spare(var));
                let results: [&[Role]; 2] = [&when_true[..3], &when_false];
                stage(HexStageKind::Forall, &own, &ahead[..1], &results)
            }
        });
    }
    let clauses = cnf.clauses().len() as u32;
    let on_path = |index| if index < clauses { Check(index) } else { Goal };
    stages.push(stage(
        HexStageKind::Step,
        &[LastGate, LastTooth],
        &[on_path(0)],
        &[&[LastGate]],
    ));
    for index in 0..clauses {
        let check = Check(index);
        stages.push(stage(
            HexStageKind::Test,
            &[check, Clause(index)],
            &[on_path(index + 1)],
            &[&[check]],
        ));
        if cnf.clauses()[index as usize].is_empty() {
            return stages;
        }
    }
    stages.push(stage(HexStageKind::Win, &[Goal], &[], &[]));
    stages
}

#[cfg(test)]
mod tests;
