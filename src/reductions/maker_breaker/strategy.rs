//! Plays either side by the formula's strategy. Maker makes threats in order, and Breaker answers in pairs.

use super::{Role, Stage, Stages};
use crate::base::budget::{Meter, Stop};
use crate::formula::{Lit, Var};
use crate::game::search::MoveChooser;
use crate::game::{Move, Position, Vertex};
use crate::games::maker_breaker::{BREAKER, MAKER};
use crate::reductions::{Instance, Oracle};

pub(super) struct Follower<'a> {
    pub stages: &'a Stages,
    pub oracle: Oracle<'a>,
}

/// The last free vertex of a set that is otherwise Maker's.
pub(super) fn winning_vertex(position: &Position) -> Option<Vertex> {
    position.game().sets().iter().find_map(|set| {
        let mut lacking = (set.iter()).filter(|&&vertex| position.owner(vertex) != Some(MAKER));
        let only = lacking.next().filter(|_| lacking.next().is_none());
        only.copied().filter(|&vertex| position.is_free(vertex))
    })
}

impl Follower<'_> {
    /// The literal that the variable's owner should make true.
    fn best_literal(
        &mut self,
        var: Var,
        position: &Position,
        meter: &mut Meter,
    ) -> Result<Lit, Stop> {
        // An earlier variable lacks a value only if Maker has strayed, and then no value matters.
        let mut values = vec![false; var.index()];
        for lit in self.stages.values(self.oracle.cnf, position) {
            if let Some(value) = values.get_mut(lit.var().index()) {
                *value = lit.is_positive();
            }
        }
        Ok(var.is(self.oracle.next_value(&values, meter)?))
    }

    /// Maker's wishes, best first: to win at once, or else to go on with the first stage that is not done.
    fn attacks(&mut self, position: &Position, meter: &mut Meter) -> Result<Vec<Vertex>, Stop> {
        if let Some(winning) = winning_vertex(position) {
            return Ok(vec![winning]);
        }
        let numbering = self.stages.numbering;
        for stage in numbering.stages() {
            let gate = numbering.gate(stage);
            if let Stage::Variable(var) = stage {
                let literals = numbering.literals(var);
                let owners = literals.map(|literal| position.owner(literal));
                let needs_literal = !owners.contains(&Some(MAKER)) && owners.contains(&None);
                let is_hers = self.oracle.cnf.prefix()[var.index()].is_exists();
                if needs_literal && is_hers {
                    let best = self.best_literal(var, position, meter)?;
                    return Ok(vec![numbering.literal(best), numbering.literal(!best)]);
                } else if needs_literal && !position.is_free(gate) {
                    return Ok(literals.into());
                }
            }
            if position.is_free(gate) {
                return Ok(vec![gate]);
            }
        }
        Ok(Vec::new())
    }

    /// Breaker's answers to a move, best first. He has a move to spare if none of them is free.
    fn answers(
        &mut self,
        made: Move,
        position: &Position,
        meter: &mut Meter,
    ) -> Result<Vec<Vertex>, Stop> {
        let (numbering, cnf) = (self.stages.numbering, self.oracle.cnf);
        let gate_before = numbering.gate_before(made);
        if let Some(skipped) = gate_before.filter(|&gate| position.is_free(gate)) {
            return Ok(vec![skipped]);
        }
        let is_broken = |&lit: &Lit| position.owner(numbering.literal(lit)) == Some(BREAKER);
        let is_open = |var| (numbering.literals(var).iter()).all(|&lit| position.is_free(lit));
        Ok(match numbering.role(made) {
            Role::Gate(Stage::Variable(var)) if is_open(var) => {
                vec![numbering.literal(!self.best_literal(var, position, meter)?)]
            }
            Role::Gate(Stage::Clause(clause)) if cnf.clauses()[clause].iter().all(is_broken) => {
                Vec::new()
            }
            Role::Gate(stage) => vec![numbering.tooth(stage)],
            Role::Tooth(stage @ Stage::Variable(var)) => {
                let [yes, no] = numbering.literals(var);
                vec![numbering.gate(stage), yes, no]
            }
            Role::Tooth(stage) => vec![numbering.gate(stage)],
            Role::Literal(lit) => {
                let stage = Stage::Variable(lit.var());
                let is_hers = cnf.prefix()[lit.var().index()].is_exists();
                let other = is_hers.then(|| numbering.literal(!lit));
                let passage = [numbering.gate(stage), numbering.tooth(stage)];
                other.into_iter().chain(passage).collect()
            }
            Role::Goal => Vec::new(),
        })
    }
}

impl MoveChooser for Follower<'_> {
    fn choose(&mut self, position: &Position, meter: &mut Meter) -> Result<Option<Move>, Stop> {
        let wishes = match position.history().next_back() {
            Some(made) if position.to_move() == BREAKER => self.answers(made, position, meter)?,
            _ => self.attacks(position, meter)?,
        };
        // A spare move is best spent on the goal, which is the last vertex.
        let spare = (0..=self.stages.numbering.goal()).rev();
        let mut choices = wishes.into_iter().chain(spare);
        Ok(choices.find(|&vertex| position.is_free(vertex)))
    }
}
