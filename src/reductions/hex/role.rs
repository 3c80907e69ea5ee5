//! What each vertex of a compiled Hex board stands for.

use rustc_hash::{FxHashMap, FxHashSet};

use super::strategy::Players;
use super::{hints, layout, lesson};
use crate::base::budget::Budget;
use crate::base::refusal::Refusal;
use crate::formula::{Cnf, Lit, Var};
use crate::game::picture::layout::Layout;
use crate::game::picture::{Part, Style};
use crate::game::proof::Hints;
use crate::game::search::MoveChooser;
use crate::game::{Game, Player, Position, Vertex};
use crate::games::hex::proof_data::HexHints;
use crate::reductions::{Compiled, Instance, Oracle, Remark, first_values};

/// Clauses are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    /// A vertex of a game that was not compiled here.
    Given(Vertex),
    Source,
    Target,
    Gate(Var),
    Tooth(Var),
    Yes(Var),
    No(Var),
    Key(Var),
    Lock(Var),
    Spare(Var),
    Literal(Lit),
    LastGate,
    LastTooth,
    Check(u32),
    Clause(u32),
    Goal,
    /// Directed edge Hex: the far end of the arc that stands for this vertex.
    Exit(Vertex),
}

impl Role {
    pub fn part(self) -> Option<Part> {
        use Role::*;
        match self {
            Gate(var) | Tooth(var) | Yes(var) | No(var) | Key(var) | Lock(var) | Spare(var) => {
                Some(Part::Variable(var.index()))
            }
            Literal(lit) => Some(Part::Variable(lit.var().index())),
            Check(clause) | Clause(clause) => Some(Part::Clause(clause as usize)),
            _ => None,
        }
    }
}

impl Compiled<Role> {
    /// The vertex of each role.
    pub fn vertices(&self) -> FxHashMap<Role, Vertex> {
        self.roles.iter().copied().zip(0..).collect()
    }
}

impl Instance for Compiled<Role> {
    fn game(&self) -> &Game {
        &self.game
    }

    fn label(&self, cnf: &Cnf, vertex: Vertex) -> String {
        let of_clause =
            |name: &str, clause: u32| [name, itoa::Buffer::new().format(clause + 1), ")"].concat();
        let of_variable = |name: &str, var: Var| cnf.show_between(&[name, "("], var.is(true), ")");
        match self.roles[vertex as usize] {
            Role::Given(vertex) => vertex.to_string(),
            Role::Source => "s".to_owned(),
            Role::Target => "t".to_owned(),
            Role::Gate(var) => of_variable("gate", var),
            Role::Tooth(var) => of_variable("tooth", var),
            Role::Yes(var) => of_variable("yes", var),
            Role::No(var) => of_variable("no", var),
            Role::Key(var) => of_variable("key", var),
            Role::Lock(var) => of_variable("lock", var),
            Role::Spare(var) => of_variable("spare", var),
            Role::Literal(lit) => cnf.show_between(&["literal("], lit, ")"),
            Role::LastGate => "last gate".to_owned(),
            Role::LastTooth => "last tooth".to_owned(),
            Role::Check(clause) => of_clause("check(", clause),
            Role::Clause(clause) => of_clause("clause(", clause),
            Role::Goal => "goal".to_owned(),
            Role::Exit(owner) => format!("{} out", self.label(cnf, owner)),
        }
    }

    fn part(&self, vertex: Vertex) -> Option<Part> {
        self.roles[vertex as usize].part()
    }

    /// The first literal of a variable to be coloured decides: it is true if blue, and false if red.
    /// Until then, a move that forces that colouring counts as the choice.
    fn values(&self, cnf: &Cnf, position: &Position) -> Vec<Lit> {
        let stone = |made| {
            let role = self.roles[self.claimed_by(made).ok()? as usize];
            Some((role, position.owner(made)?))
        };
        let stones = Vec::from_iter(position.history().filter_map(stone));
        let coloured = |&(role, owner): &(Role, Player)| match role {
            Role::Literal(lit) => Some(lit.negated_if(owner == Player::RED)),
            _ => None,
        };
        let decided = first_values(cnf, stones.iter().filter_map(coloured));
        let decided = FxHashMap::from_iter(decided.into_iter().map(|lit| (lit.var(), lit)));

        let mut blue_gates = FxHashSet::default();
        let chosen = |stone: &(Role, Player)| {
            let is_exists = |var: Var| cnf.prefix()[var.index()].is_exists();
            let choice = match *stone {
                (Role::Gate(var), Player::BLUE) => {
                    blue_gates.insert(var);
                    None
                }
                (Role::No(var), Player::BLUE) if is_exists(var) => Some(var.is(false)),
                (Role::Yes(var), Player::RED) if !is_exists(var) => Some(var.is(false)),
                (Role::Tooth(var), Player::RED) if !is_exists(var) => Some(var.is(true)),
                _ => None,
            };
            let lit = (choice.filter(|lit| blue_gates.contains(&lit.var()))).or(coloured(stone))?;
            Some(decided.get(&lit.var()).copied().unwrap_or(lit))
        };
        first_values(cnf, stones.iter().filter_map(chosen))
    }

    fn hints(&self, cnf: &Cnf, _: &Budget) -> Result<Box<dyn Hints>, Refusal> {
        Ok(Box::new(HexHints(hints(cnf, self))))
    }

    fn player<'a>(&'a self, oracle: Oracle<'a>) -> Option<Box<dyn MoveChooser + 'a>> {
        Some(Box::new(Players::new(self, oracle)))
    }

    fn layout(&self, cnf: &Cnf, _: Style) -> Option<Layout> {
        Some(layout::layout(cnf, self))
    }

    fn remarks(&self, cnf: &Cnf, line: &Position) -> Vec<Remark> {
        lesson::remarks(cnf, self, line)
    }
}
