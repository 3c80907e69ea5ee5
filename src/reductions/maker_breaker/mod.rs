//! QBF to Maker–Breaker. `docs/maker-breaker-reduction.md` explains why it is right.
//!
//! Each variable and then each clause is a stage, with a gate and a tooth. Every set of a stage holds
//! the gate before it, and one last set holds all the gates and the goal. So Maker must pass through
//! the stages in order, with a threat at every move. A literal is true when she has its vertex.

mod lesson;
mod strategy;

use std::sync::Arc;

use super::{Census, Explanation, Facts, Instance, Oracle, Reduction, Remark, first_values};
use crate::base::budget::Budget;
use crate::base::refusal::Refusal;
use crate::formula::{Cnf, Lit, Var};
use crate::game::picture::Part;
use crate::game::proof::Hints;
use crate::game::search::MoveChooser;
use crate::game::{Game, Position, Size, Vertex};
use crate::games::Kind;
use crate::games::maker_breaker::proof_data::{self, Gates};
use crate::games::maker_breaker::{self, BREAKER};

#[derive(Debug)]
pub(super) struct ToMakerBreaker;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Variable(Var),
    Clause(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Gate(Stage),
    /// What Maker threatens to take once she has the gate and a literal.
    Tooth(Stage),
    Literal(Lit),
    Goal,
}

impl Role {
    fn stage(self) -> Option<Stage> {
        match self {
            Self::Gate(stage) | Self::Tooth(stage) => Some(stage),
            Self::Literal(lit) => Some(Stage::Variable(lit.var())),
            Self::Goal => None,
        }
    }
}

/// Numbers the vertices: four for each variable, then two for each clause, then the goal.
#[derive(Clone, Copy, Debug)]
struct Numbering {
    variables: usize,
    clauses: usize,
}

impl Numbering {
    fn of(cnf: &Cnf) -> Self {
        Self {
            variables: cnf.num_variables(),
            clauses: cnf.clauses().len(),
        }
    }

    fn stages(self) -> impl Iterator<Item = Stage> {
        let variables = (0..self.variables).map(|index| Stage::Variable(Var::new(index)));
        variables.chain((0..self.clauses).map(Stage::Clause))
    }

    fn gate(self, stage: Stage) -> Vertex {
        match stage {
            Stage::Variable(var) => 4 * var.index() as Vertex,
            Stage::Clause(clause) => (4 * self.variables + 2 * clause) as Vertex,
        }
    }

    fn tooth(self, stage: Stage) -> Vertex {
        self.gate(stage) + 1
    }

    fn literal(self, lit: Lit) -> Vertex {
        self.gate(Stage::Variable(lit.var())) + 2 + Vertex::from(!lit.is_positive())
    }

    /// For true, and for false.
    fn literals(self, var: Var) -> [Vertex; 2] {
        [true, false].map(|value| self.literal(var.is(value)))
    }

    fn goal(self) -> Vertex {
        self.gate(Stage::Clause(self.clauses))
    }

    fn role(self, vertex: Vertex) -> Role {
        let stage = match (vertex as usize).checked_sub(4 * self.variables) {
            _ if vertex == self.goal() => return Role::Goal,
            Some(among_clauses) => Stage::Clause(among_clauses / 2),
            None => Stage::Variable(Var::new(vertex as usize / 4)),
        };
        match (stage, vertex - self.gate(stage)) {
            (_, 0) => Role::Gate(stage),
            (Stage::Variable(var), place @ 2..) => Role::Literal(var.is(place == 2)),
            _ => Role::Tooth(stage),
        }
    }

    /// The gate of the stage before a vertex's own. For the goal, that is the last gate.
    fn gate_before(self, vertex: Vertex) -> Option<Vertex> {
        let own = self.role(vertex).stage();
        let first = own.map_or(vertex, |stage| self.gate(stage));
        let before = self.role(first.checked_sub(1)?).stage()?;
        Some(self.gate(before))
    }

    /// A stage's sets, apart from the gate before it.
    fn own_sets(self, cnf: &Cnf, stage: Stage) -> Vec<Vec<Vertex>> {
        let (gate, tooth) = (self.gate(stage), self.tooth(stage));
        let passing_by = |literal| vec![literal, gate, tooth];
        match stage {
            Stage::Variable(var) => {
                let [yes, no] = self.literals(var);
                // With the gate in this set, Maker must take the gate first, and Breaker chooses.
                let choice = match cnf.prefix()[var.index()].is_exists() {
                    true => vec![yes, no],
                    false => vec![yes, no, gate],
                };
                vec![choice, passing_by(yes), passing_by(no)]
            }
            Stage::Clause(clause) => {
                let literals = cnf.clauses()[clause].iter();
                literals.map(|&lit| passing_by(self.literal(lit))).collect()
            }
        }
    }
}

impl Reduction for ToMakerBreaker {
    fn facts(&self) -> Facts {
        Facts {
            name: "maker-breaker",
            kind: Kind::MakerBreaker,
            from: "formula",
            vertices: "4n + 2m + 1",
            edges: "3n + L + 1 sets",
        }
    }

    fn size(&self, cnf: &Cnf) -> Size {
        let census = Census::of(cnf);
        Size::of_graph(
            4 * census.variables + 2 * census.clauses + 1,
            3 * census.variables + census.occurrences + 1,
        )
    }

    fn build(&self, cnf: &Cnf) -> Arc<dyn Instance> {
        let numbering = Numbering::of(cnf);
        let (mut sets, mut gates) = (Vec::new(), Vec::new());
        for stage in numbering.stages() {
            for own in numbering.own_sets(cnf, stage) {
                sets.push(gates.last().copied().into_iter().chain(own).collect());
            }
            gates.push(numbering.gate(stage));
        }
        sets.push(gates.into_iter().chain([numbering.goal()]).collect());
        let game = maker_breaker::game(numbering.goal() as usize + 1, sets);
        Arc::new(Stages { game, numbering })
    }

    fn explanation(&self) -> Explanation {
        lesson::explanation()
    }
}

#[derive(Debug)]
struct Stages {
    game: Game,
    numbering: Numbering,
}

impl Instance for Stages {
    fn game(&self) -> &Game {
        &self.game
    }

    fn label(&self, cnf: &Cnf, vertex: Vertex) -> String {
        match self.numbering.role(vertex) {
            Role::Gate(Stage::Variable(var)) => format!("gate({})", cnf.show(var.is(true))),
            Role::Tooth(Stage::Variable(var)) => format!("tooth({})", cnf.show(var.is(true))),
            Role::Literal(lit) => format!("literal({})", cnf.show(lit)),
            Role::Gate(Stage::Clause(clause)) => format!("check({})", clause + 1),
            Role::Tooth(Stage::Clause(clause)) => format!("clause({})", clause + 1),
            Role::Goal => "goal".to_owned(),
        }
    }

    fn part(&self, vertex: Vertex) -> Option<Part> {
        Some(match self.numbering.role(vertex).stage()? {
            Stage::Variable(var) => Part::Variable(var.index()),
            Stage::Clause(clause) => Part::Clause(clause),
        })
    }

    /// The first of a variable's literals to be claimed is true if Maker has it, and false if Breaker does.
    fn values(&self, cnf: &Cnf, position: &Position) -> Vec<Lit> {
        let literal = |made| match self.numbering.role(made) {
            Role::Literal(lit) => Some(lit.negated_if(position.owner(made) == Some(BREAKER))),
            _ => None,
        };
        first_values(cnf, position.history().filter_map(literal))
    }

    fn hints(&self, _: &Cnf, _: &Budget) -> Result<Box<dyn Hints>, Refusal> {
        let numbering = self.numbering;
        let region = |stage| proof_data::Stage {
            gate: numbering.gate(stage),
            literals: match stage {
                Stage::Variable(var) => Some(numbering.literals(var)),
                Stage::Clause(_) => None,
            },
            others: vec![numbering.tooth(stage)],
        };
        Ok(Box::new(Gates(numbering.stages().map(region).collect())))
    }

    fn player<'a>(&'a self, oracle: Oracle<'a>) -> Option<Box<dyn MoveChooser + 'a>> {
        Some(Box::new(strategy::Follower {
            stages: self,
            oracle,
        }))
    }

    fn remarks(&self, cnf: &Cnf, line: &Position) -> Vec<Remark> {
        lesson::remarks(self, cnf, line)
    }
}

#[cfg(test)]
mod tests;
