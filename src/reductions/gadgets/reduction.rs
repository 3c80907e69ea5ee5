//! A gadget file is a reduction like any other.
//!
//! It says which lines are intended, but not how to punish a player who leaves them. So its games are
//! played by blind search, which is right even if the gadgets are wrong, and its lines give the values.

use std::sync::Arc;

use itertools::Itertools;

use super::assembly::{Assembly, Meaning};
use super::hints::LookAhead;
use super::{Gadget, Gadgets, prove};
use crate::base::budget::Budget;
use crate::base::refusal::Refusal;
use crate::formula::{Cnf, Lit};
use crate::game::picture::Part;
use crate::game::proof::Hints;
use crate::game::{Game, Player, Position, Size, Vertex};
use crate::reductions::claim::Claim;
use crate::reductions::{Explanation, Facts, Instance, Reduction, first_values};

impl Gadget {
    fn in_words(&self) -> String {
        let names = |vertices: &[usize]| {
            vertices
                .iter()
                .map(|&vertex| &self.vertices[vertex])
                .join(", ")
        };
        let mut words = format!("The {} gadget has ", self.title());
        words += &match self.vertices.is_empty() {
            true => "no vertex of its own.".to_owned(),
            false => format!("the vertices {}.", self.vertices.join(", ")),
        };
        if !self.edges.is_empty() {
            words += &format!(
                " Its edges are {}.",
                self.edges.iter().map(|edge| &edge.text).join("; ")
            );
        }
        if self.slots[0].is_variable() {
            words += &format!(
                " Its line for true is {}, and for false {}.",
                names(&self.lines[0]),
                names(&self.lines[1])
            );
        }
        words
    }

    /// In a variable's gadget, the value that a vertex gives away by lying on only that line.
    /// If the literals do so, nothing else counts.
    fn value_shown_by(&self, vertex: usize) -> Option<bool> {
        let shown = |vertex: usize| {
            let [on_true, on_false] = self.lines.each_ref().map(|line| line.contains(&vertex));
            (on_true != on_false).then_some(on_true)
        };
        let is_literal = |vertex: usize| ["x", "¬x"].contains(&self.vertices[vertex].as_str());
        let literals_show = self
            .lines
            .iter()
            .flatten()
            .any(|&other| is_literal(other) && shown(other).is_some());
        shown(vertex).filter(|_| is_literal(vertex) || !literals_show)
    }
}

impl Reduction for Gadgets {
    fn facts(&self) -> Facts {
        Facts {
            from: "formula",
            vertices: "",
            edges: "",
            ..self.target.reduction().facts()
        }
    }

    fn size(&self, cnf: &Cnf) -> Size {
        self.count(cnf)
    }

    fn build(&self, cnf: &Cnf) -> Arc<dyn Instance> {
        Arc::new(self.assemble(cnf))
    }

    fn explanation(&self) -> Explanation {
        let chain = "The gadgets come from a gadget file. Each variable gets a copy of its quantifier's gadget, in \
                     the order of the prefix. The matrix follows, and then each clause, with a wire to each literal.";
        Explanation {
            gadgets: [chain.to_owned()]
                .into_iter()
                .chain(self.all.iter().map(Gadget::in_words))
                .collect(),
            size: "Each variable, clause and literal gets gadgets of a fixed size, so in general the size is linear.",
            ..Explanation::default()
        }
    }

    fn properties(&self) -> Vec<Claim> {
        self.target.reduction().properties()
    }

    fn is_proved(&self, budget: &Budget) -> bool {
        prove(self, budget).is_ok()
    }
}

impl Instance for Assembly {
    fn game(&self) -> &Game {
        &self.game
    }

    fn label(&self, cnf: &Cnf, vertex: Vertex) -> String {
        let Some((copy, name)) = self.locate(vertex) else {
            return ["s", "t"][vertex as usize].to_owned();
        };
        match (copy.meaning, name) {
            (Meaning::Variable(var), "x" | "¬x") => {
                format!("literal({})", cnf.show(var.is(name == "x")))
            }
            (Meaning::Variable(var) | Meaning::Pad(Some(var)), _) => {
                format!("{name}({})", cnf.show(var.is(true)))
            }
            (Meaning::Clause(clause), _) => format!("{name}({})", clause + 1),
            (Meaning::Wire(clause, lit), _) => format!("{name}({}):{}", clause + 1, cnf.show(lit)),
            (Meaning::Pad(None) | Meaning::Matrix | Meaning::End, _) => name.to_owned(),
        }
    }

    fn part(&self, vertex: Vertex) -> Option<Part> {
        match self.locate(vertex)?.0.meaning {
            Meaning::Variable(var) => Some(Part::Variable(var.index())),
            Meaning::Clause(clause) | Meaning::Wire(clause, _) => {
                Some(Part::Clause(clause as usize))
            }
            _ => None,
        }
    }

    /// A vertex on one line alone shows that line's value once the token or Blue has it, and the other once Red has.
    fn values(&self, cnf: &Cnf, position: &Position) -> Vec<Lit> {
        let has_stones = self.game.has_stones();
        let literal = |vertex: Vertex| {
            let (copy, _) = self.locate(vertex)?;
            let Meaning::Variable(var) = copy.meaning else {
                return None;
            };
            let value =
                self.gadgets.all[copy.gadget].value_shown_by((vertex - copy.first) as usize)?;
            let is_red = has_stones && position.owner(vertex) == Some(Player::RED);
            Some(var.is(value != is_red))
        };
        match has_stones {
            true => first_values(cnf, position.history().filter_map(literal)),
            false => first_values(cnf, position.visited().filter_map(literal)),
        }
    }

    fn hints(&self, cnf: &Cnf, budget: &Budget) -> Result<Box<dyn Hints>, Refusal> {
        LookAhead::default()
            .hints(cnf, self, budget)
            .map_err(|refused| refused.refusal)
    }
}
