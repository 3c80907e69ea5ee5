//! What each vertex of a compiled geography graph stands for.

use super::planar_layout;
use super::strategy::Walker;
use super::{hints, layout, lesson, undirected};
use crate::base::budget::Budget;
use crate::base::refusal::Refusal;
use crate::formula::{Cnf, Lit, Var};
use crate::game::picture::layout::Layout;
use crate::game::picture::{Part, Style};
use crate::game::proof::Hints;
use crate::game::search::MoveChooser;
use crate::game::{Drawing, Game, Position, Vertex};
use crate::games::geography::proof_data::GeographyHints;
use crate::reductions::{Compiled, Instance, Oracle, Remark, first_values};

/// Clauses are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    /// A vertex of a game that was not compiled here.
    Given(Vertex),
    Pad(Var),
    Top(Var),
    /// One side of a diamond.
    Literal(Lit),
    Bottom(Var),
    LastPad,
    Selector,
    Clause(u32),
    Occurrence(u32, Lit),
    // Planar geography. A side is a path, whose later vertices are counted from 1.
    Side(Lit, u32),
    Offer(u32),
    OfferLink(u32),
    Pick(u32, Lit),
    PickLink(u32, Lit),
    Crossing(u32, CrossingPart),
    /// Undirected edge geography: one of the five vertices that stand for this arc.
    OneWay(u32, u8),
}

/// The sides are 0 for left and 1 for right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CrossingPart {
    In(u8),
    Join,
    Neck,
    Fork,
    Out(u8),
    Test(u8),
    End(u8),
}

impl CrossingPart {
    pub(super) fn name(self) -> String {
        let sided = |part: &str, side: u8| format!("{} {part}", ["left", "right"][side as usize]);
        match self {
            Self::In(side) => sided("in", side),
            Self::Join => "join".to_owned(),
            Self::Neck => "neck".to_owned(),
            Self::Fork => "fork".to_owned(),
            Self::Out(side) => sided("out", side),
            Self::Test(side) => sided("test", side),
            Self::End(side) => sided("end", side),
        }
    }
}

impl Role {
    pub fn part(self) -> Option<Part> {
        use Role::*;
        match self {
            Top(var) | Bottom(var) => Some(Part::Variable(var.index())),
            Literal(lit) | Side(lit, _) => Some(Part::Variable(lit.var().index())),
            Clause(clause) | Occurrence(clause, _) | Pick(clause, _) | PickLink(clause, _) => {
                Some(Part::Clause(clause as usize))
            }
            Crossing(_, CrossingPart::End(_)) => None,
            Crossing(number, _) => Some(Part::Crossing(number)),
            _ => None,
        }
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
        let of_wire = |name: &str, clause: u32, lit| {
            cnf.show_between(
                &[name, "(", itoa::Buffer::new().format(clause + 1), "):"],
                lit,
                "",
            )
        };
        match self.roles[vertex as usize] {
            Role::Given(vertex) => vertex.to_string(),
            Role::Pad(var) => of_variable("pad", var),
            Role::Top(var) => of_variable("top", var),
            Role::Literal(lit) => cnf.show_between(&["literal("], lit, ")"),
            Role::Bottom(var) => of_variable("bottom", var),
            Role::LastPad => "last pad".to_owned(),
            Role::Selector => "selector".to_owned(),
            Role::Clause(clause) => of_clause("clause(", clause),
            Role::Occurrence(clause, lit) => of_wire("clause", clause, lit),
            Role::Side(lit, place) => format!("side({}).{place}", cnf.show(lit)),
            Role::Offer(clause) => format!("selector({})", clause + 1),
            Role::OfferLink(clause) => format!("link({})", clause + 1),
            Role::Pick(clause, lit) => of_wire("pick", clause, lit),
            Role::PickLink(clause, lit) => of_wire("link", clause, lit),
            Role::Crossing(number, part) => format!("crossing({}) {}", number + 1, part.name()),
            Role::OneWay(arc, place) => format!("arc({}).{place}", arc + 1),
        }
    }

    fn part(&self, vertex: Vertex) -> Option<Part> {
        self.roles[vertex as usize].part()
    }

    /// The first side of each diamond that the token enters is the true literal.
    fn values(&self, cnf: &Cnf, position: &Position) -> Vec<Lit> {
        let literal = |vertex: Vertex| match self.roles[vertex as usize] {
            Role::Literal(lit) => Some(lit),
            _ => None,
        };
        first_values(cnf, position.visited().filter_map(literal))
    }

    fn hints(&self, cnf: &Cnf, _: &Budget) -> Result<Box<dyn Hints>, Refusal> {
        let is_directed = self.game.is_directed();
        Ok(Box::new(if is_directed {
            GeographyHints::Stages(hints(cnf, self))
        } else {
            undirected::hints(cnf)
        }))
    }

    fn player<'a>(&'a self, oracle: Oracle<'a>) -> Option<Box<dyn MoveChooser + 'a>> {
        Some(Box::new(Walker {
            compiled: self,
            oracle,
        }))
    }

    fn drawing(&self) -> Option<&Drawing> {
        self.drawing.as_ref()
    }

    fn layout(&self, cnf: &Cnf, style: Style) -> Option<Layout> {
        Some(match &self.drawing {
            Some(drawing) => planar_layout::layout(cnf, self, drawing),
            None => layout::layout(cnf, self, style),
        })
    }

    fn remarks(&self, cnf: &Cnf, line: &Position) -> Vec<Remark> {
        lesson::remarks(cnf, self, line)
    }
}
