//! All that the rest of the program knows of a reduction.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::Oracle;
use super::claim::Claim;
use crate::base::budget::Budget;
use crate::base::refusal::Refusal;
use crate::formula::files::readable;
use crate::formula::{Cnf, Lit, Quantifier};
use crate::game::board::Region;
use crate::game::picture::layout::{Layout, blocks, variable_titles};
use crate::game::picture::{Diagram, Part, Style};
use crate::game::proof::Hints;
use crate::game::search::{BestLine, MoveChooser};
use crate::game::{Drawing, Game, LabelledGame, Labels, Position, Size, Vertex};
use crate::games::Kind;

/// The plain facts about a reduction, as `gadgetry list` shows them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facts {
    pub name: &'static str,
    pub kind: Kind,
    /// What it is made from: a formula, or another target.
    pub from: &'static str,
    pub vertices: &'static str,
    pub edges: &'static str,
}

/// For a reduction that begins with another's game.
pub(crate) const LINEAR_SIZE: &str = "\
     Each vertex and edge of the simpler game becomes a fixed number of them, so in general \
     the size is linear.";

/// What a lesson says of a reduction.
#[derive(Default)]
pub(crate) struct Explanation {
    /// A paragraph for each kind of gadget.
    pub gadgets: Vec<String>,
    /// One sentence on how the size grows.
    pub size: &'static str,
    /// Why nobody gains by leaving the intended line.
    pub deviations: Vec<&'static str>,
    /// What one player, and what both, are said to do in moves that need no remark.
    pub plain_moves: Option<[&'static str; 2]>,
}

/// Makes a game that the first player wins exactly when a formula is true.
pub(crate) trait Reduction: Debug + Send + Sync + RefUnwindSafe {
    fn facts(&self) -> Facts;

    /// Exact, and known before anything is built.
    fn size(&self, cnf: &Cnf) -> Size;

    fn build(&self, cnf: &Cnf) -> Arc<dyn Instance>;

    fn explanation(&self) -> Explanation;

    /// What sets its graphs apart from others of their game. The cheapest to check comes first.
    fn properties(&self) -> Vec<Claim> {
        Vec::new()
    }

    /// Whether it is known to be right for every formula.
    fn is_proved(&self, _budget: &Budget) -> bool {
        true
    }

    /// Its last steps, if they lead straight from any game of this kind.
    fn route_from(&self, _kind: Kind) -> Option<fn(&Game) -> Game> {
        None
    }

    fn has_style(&self, style: Style) -> bool {
        style == Style::Wide
    }

    /// Reads a variable's quantifier off a labelled game, so that a game in a file gets this reduction's
    /// own layout. `has` says whether the variable has a vertex of some name, such as `pad`.
    fn quantifier(
        &self,
        _previous: Option<Quantifier>,
        _has: &dyn Fn(&str) -> bool,
    ) -> Option<Quantifier> {
        None
    }
}

/// A lesson's note on one move.
#[derive(Default)]
pub(crate) struct Remark {
    /// Why it is made, if that matters.
    pub why: Option<String>,
    /// The literal that it makes true.
    pub value: Option<Lit>,
}

/// The game of one formula, with what each vertex stands for and what each player intends.
///
/// Labels, proofs, pictures, lessons and strategies all read this one value. Each method takes the
/// formula that it was built from.
pub(crate) trait Instance: Debug + Send + Sync + RefUnwindSafe {
    fn game(&self) -> &Game;

    /// A variable's vertices are named like `gate(x)` and `literal(¬x)`, and a clause's like `clause(1)`.
    fn label(&self, cnf: &Cnf, vertex: Vertex) -> String;

    /// The variable or the clause that a vertex belongs to.
    fn part(&self, vertex: Vertex) -> Option<Part>;

    /// The literals that the moves so far have made true, in the order of play.
    fn values(&self, cnf: &Cnf, position: &Position) -> Vec<Lit>;

    /// An equivalence proof.
    fn hints(&self, _cnf: &Cnf, _budget: &Budget) -> Result<Box<dyn Hints>, Refusal> {
        Err(Refusal::new("this reduction writes no equivalence proof"))
    }

    /// Plays either side by the formula's strategy, with no search of the game. It answers any legal move,
    /// and wins whenever its side wins the formula. Without one, play is by blind search.
    fn player<'a>(&'a self, _oracle: Oracle<'a>) -> Option<Box<dyn MoveChooser + 'a>> {
        None
    }

    /// Where it lies in the plane without crossings.
    fn drawing(&self) -> Option<&Drawing> {
        None
    }

    /// Where each gadget lies, if the game is played on a board.
    fn regions(&self, _cnf: &Cnf) -> Vec<Region> {
        Vec::new()
    }

    /// Without one, each part gets a box, and the variables' boxes stand in a row above the clauses'.
    fn layout(&self, _cnf: &Cnf, _style: Style) -> Option<Layout> {
        None
    }

    /// One for each move of a finished game.
    fn remarks(&self, cnf: &Cnf, line: &Position) -> Vec<Remark> {
        let mut position = Position::new(line.game());
        let mut known = 0;
        let remark = |made| {
            position.play(made);
            let value = self.values(cnf, &position).get(known).copied();
            known += usize::from(value.is_some());
            Remark {
                why: value.map(|lit| format!("settles {}", cnf.show_value(lit))),
                value,
            }
        };
        line.history().map(remark).collect()
    }
}

impl dyn Instance {
    /// By the formula's strategy if the reduction has one, and otherwise by blind search.
    pub fn best_player<'a>(&'a self, oracle: Oracle<'a>) -> Box<dyn MoveChooser + 'a> {
        self.player(oracle)
            .unwrap_or_else(|| Box::new(BestLine::new(self.game())))
    }

    pub fn named_values(&self, cnf: &Cnf, position: &Position) -> Vec<(String, bool)> {
        let named = |lit: Lit| (cnf.name(lit.var()).into_owned(), lit.is_positive());
        self.values(cnf, position).into_iter().map(named).collect()
    }

    pub fn labelled(self: Arc<Self>, cnf: &Cnf) -> LabelledGame {
        let (game, drawing, cnf) = (self.game().clone(), self.drawing().cloned(), cnf.clone());
        let labels = Labels::new(move |vertex| self.label(&cnf, vertex));
        LabelledGame {
            game,
            labels: Some(labels),
            drawing,
        }
    }

    pub fn diagram(self: Arc<Self>, cnf: &Cnf, style: Style) -> Diagram {
        let labelled = Arc::clone(&self).labelled(cnf);
        let by_parts = || {
            let vertices = 0..self.game().num_vertices() as Vertex;
            let parts: Vec<_> = vertices.map(|vertex| self.part(vertex)).collect();
            blocks::layout(&labelled, &variable_titles(cnf), &parts)
        };
        let layout = match self.game().board() {
            None => self.layout(cnf, style).unwrap_or_else(by_parts),
            Some(_) => Layout {
                regions: self.regions(cnf),
                ..Layout::default()
            },
        };
        Diagram {
            labelled,
            title: readable::show(cnf),
            layout,
        }
    }
}

/// How a game falls short of what its reduction promises besides the winner, if it does.
pub(crate) fn missing_property(
    reduction: &dyn Reduction,
    instance: &dyn Instance,
) -> Option<String> {
    let breach = |claim: &Claim| claim.breach(instance.game(), instance.drawing(), &Vec::new());
    reduction.properties().iter().find_map(breach)
}

/// Keeps the first literal of each variable.
pub(crate) fn first_values(cnf: &Cnf, literals: impl Iterator<Item = Lit>) -> Vec<Lit> {
    let mut is_set = vec![false; cnf.num_variables()];
    literals
        .filter(|lit| !std::mem::replace(&mut is_set[lit.var().index()], true))
        .collect()
}

/// The name of the clause's first literal that is among `values`.
pub(super) fn true_literal(cnf: &Cnf, values: &[Lit], clause: u32) -> Option<String> {
    let mut literals = cnf.clauses()[clause as usize].iter();
    literals
        .find(|lit| values.contains(lit))
        .map(|&lit| cnf.show(lit))
}
