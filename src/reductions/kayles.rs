//! QBF to Node Kayles, after Schaefer (1978).
//!
//! The graph is a stack of cliques, called levels. Level 0 holds the clauses. Each level above it is
//! one turn, and play runs from the top down: the mover takes one of the level's two literals, which
//! removes the level and the clauses that the literal satisfies. At the end, the second player can move
//! exactly when a clause is left. Guards keep play in that order.

use std::sync::Arc;

use itertools::Itertools;

use super::{Builder, Compiled, Explanation, Facts, Instance, Oracle, Reduction, first_values};
use crate::base::budget::{Budget, Meter, Stop};
use crate::base::refusal::Refusal;
use crate::formula::{Cnf, Lit, Var};
use crate::game::picture::Part;
use crate::game::proof::Hints;
use crate::game::search::MoveChooser;
use crate::game::{Game, Move, Position, Setup, Size, Vertex};
use crate::games::Kind;
use crate::games::kayles::proof_data::{Turn, Turns};

#[derive(Debug)]
pub(super) struct ToKayles;

/// What a level above the clauses is for.
#[derive(Clone, Copy, Debug)]
enum Purpose {
    Variable(Var),
    /// It only passes the turn, and has this number among the turns.
    Idle(usize),
}

#[derive(Clone, Copy, Debug)]
enum Role {
    Clause(usize),
    /// A clause that the last turn always satisfies, so that level 0 is not empty before then.
    Spare,
    Choice(Purpose, bool),
    /// Removes everything but the level with this number.
    Guard(Purpose, usize),
}

/// The turns in the order of play. The first player has the first and the last.
fn turns(cnf: &Cnf) -> Vec<Purpose> {
    let mut turns = Vec::new();
    for (var, quantifier) in cnf.variables() {
        if quantifier.is_exists() != (turns.len() % 2 == 0) {
            turns.push(Purpose::Idle(turns.len()));
        }
        turns.push(Purpose::Variable(var));
    }
    if turns.len() % 2 == 0 {
        turns.push(Purpose::Idle(turns.len()));
    }
    turns
}

impl Reduction for ToKayles {
    fn facts(&self) -> Facts {
        Facts {
            name: "node-kayles",
            kind: Kind::NodeKayles,
            from: "formula",
            vertices: "k(k + 5)/2 + m + 1",
            edges: "about k⁴/8 + k²m/2 + m²/2, for k turns",
        }
    }

    fn size(&self, cnf: &Cnf) -> Size {
        let clique = |size: u128| size * (size - 1) / 2;
        let mut vertices = cnf.clauses().len() as u128 + 1;
        let mut edges = clique(vertices) + cnf.clauses().literals().len() as u128 + 2;
        for level in 1..=turns(cnf).len() as u128 {
            // Each lower vertex is joined to all of the level's guards but one.
            edges += clique(level + 2) + (level - 1) * vertices;
            vertices += level + 2;
        }
        // A count that is past every limit must still be safe to add to another.
        let [vertices, edges] = [vertices, edges].map(|count| count.min(1 << 62) as u64);
        Size::of_graph(vertices, edges)
    }

    fn build(&self, cnf: &Cnf) -> Arc<dyn Instance> {
        let mut graph = Builder::new(self.size(cnf));
        let roles = (0..cnf.clauses().len())
            .map(Role::Clause)
            .chain([Role::Spare]);
        let mut levels = vec![add_clique(&mut graph, roles)];
        let mut literals = vec![0; 2 * cnf.num_variables()];
        for purpose in turns(cnf).into_iter().rev() {
            let level = add_level(&mut graph, purpose, &levels);
            if let Purpose::Variable(var) = purpose {
                literals[var.is(true).index()] = level[0];
                literals[var.is(false).index()] = level[1];
            }
            levels.push(level);
        }
        for (&vertex, clause) in levels[0].iter().zip(cnf.clauses().iter()) {
            for lit in clause {
                graph.path(&[vertex, literals[lit.index()]]);
            }
        }
        let spare = levels[0][cnf.clauses().len()];
        graph.path(&[levels[1][0], spare, levels[1][1]]);
        let compiled = graph.finish(Kind::NodeKayles.definition(), Setup::marking(&[]));
        Arc::new(Stack { compiled, levels })
    }

    fn explanation(&self) -> Explanation {
        let gadgets = [
            "Each variable is a level: a clique that holds its two literals. Taking a literal makes it true, \
             and removes the level. Idle levels make the players alternate, so that each variable falls to its owner.",
            "The clauses form the lowest level, and each is joined to its literals. After the last variable the second \
             player is to move, and can do so only if some clause has no true literal.",
            "Each level also has a guard for every level below it. The guard is joined to all the lower levels but that one.",
        ];
        Explanation {
            gadgets: gadgets.map(str::to_owned).into(),
            size: "With k levels above the clauses it has k(k + 5)/2 + m + 1 vertices, and its edges grow as the fourth power of k.",
            deviations: vec![
                "A move in a lower level loses, because that level’s guard then takes all the rest.",
                "Taking a guard loses too, because it leaves one clique, which the opponent takes in one move.",
            ],
            plain_moves: None,
        }
    }
}

fn add_clique(graph: &mut Builder<Role>, roles: impl Iterator<Item = Role>) -> Vec<Vertex> {
    let clique = roles.map(|role| graph.vertex(role)).collect_vec();
    for [&a, &b] in clique.iter().array_combinations() {
        graph.path(&[a, b]);
    }
    clique
}

/// Returns the move for true, the move for false, and then a guard for each lower level.
fn add_level(graph: &mut Builder<Role>, purpose: Purpose, lower: &[Vec<Vertex>]) -> Vec<Vertex> {
    let choices = [true, false].map(|value| Role::Choice(purpose, value));
    let guards = (0..lower.len()).map(|spared| Role::Guard(purpose, spared));
    let level = add_clique(graph, choices.into_iter().chain(guards));
    for (spared, &guard) in level[2..].iter().enumerate() {
        for &vertex in lower[..spared].iter().chain(&lower[spared + 1..]).flatten() {
            graph.path(&[guard, vertex]);
        }
    }
    level
}

#[derive(Debug)]
struct Stack {
    compiled: Compiled<Role>,
    levels: Vec<Vec<Vertex>>,
}

impl Stack {
    /// The levels above the clauses, in the order of play.
    fn turns(&self) -> impl Iterator<Item = &Vec<Vertex>> {
        self.levels[1..].iter().rev()
    }

    fn variable_of(&self, vertex: Vertex) -> Option<Var> {
        match self.compiled.roles[vertex as usize] {
            Role::Choice(Purpose::Variable(var), _) | Role::Guard(Purpose::Variable(var), _) => {
                Some(var)
            }
            _ => None,
        }
    }
}

impl Instance for Stack {
    fn game(&self) -> &Game {
        &self.compiled.game
    }

    fn label(&self, cnf: &Cnf, vertex: Vertex) -> String {
        match self.compiled.roles[vertex as usize] {
            Role::Clause(clause) => format!("clause({})", clause + 1),
            Role::Spare => "spare clause".to_owned(),
            Role::Choice(Purpose::Variable(var), value) => {
                format!("literal({})", cnf.show(var.is(value)))
            }
            Role::Guard(Purpose::Variable(var), level) => {
                format!("guard({}).{level}", cnf.show(var.is(true)))
            }
            Role::Choice(Purpose::Idle(turn), value) => {
                format!("idle {}{}", turn + 1, if value { 'a' } else { 'b' })
            }
            Role::Guard(Purpose::Idle(turn), level) => format!("idle guard {}.{level}", turn + 1),
        }
    }

    fn part(&self, vertex: Vertex) -> Option<Part> {
        match self.compiled.roles[vertex as usize] {
            Role::Clause(clause) => Some(Part::Clause(clause)),
            _ => self
                .variable_of(vertex)
                .map(|var| Part::Variable(var.index())),
        }
    }

    fn values(&self, cnf: &Cnf, position: &Position) -> Vec<Lit> {
        let literal = |made: Move| match self.compiled.roles[made as usize] {
            Role::Choice(Purpose::Variable(var), value) => Some(var.is(value)),
            _ => None,
        };
        first_values(cnf, position.history().filter_map(literal))
    }

    fn hints(&self, _: &Cnf, _: &Budget) -> Result<Box<dyn Hints>, Refusal> {
        let turn = |level: &Vec<Vertex>| {
            let guards = &level[2..];
            // A guard is answered in the level that it leaves, whose last vertex is sure to be there.
            let answers = self.levels[..guards.len()]
                .iter()
                .filter_map(|lower| lower.last());
            Turn {
                moves: [level[0], level[1]],
                binds: self.variable_of(level[0]).is_some(),
                replies: guards.iter().chain(answers).copied().collect(),
            }
        };
        Ok(Box::new(Turns(self.turns().map(turn).collect())))
    }

    fn player<'a>(&'a self, oracle: Oracle<'a>) -> Option<Box<dyn MoveChooser + 'a>> {
        Some(Box::new(Follower {
            stack: self,
            oracle,
        }))
    }
}

struct Follower<'a> {
    stack: &'a Stack,
    oracle: Oracle<'a>,
}

impl MoveChooser for Follower<'_> {
    fn choose(&mut self, position: &Position, meter: &mut Meter) -> Result<Option<Move>, Stop> {
        let mut turns = self.stack.turns();
        let is_in_turn = |made| turns.next().is_some_and(|level| level[..2].contains(&made));
        let is_in_order = position.history().all(is_in_turn);
        let Some(level) = turns.next().filter(|_| is_in_order) else {
            // After the last turn, or a move out of turn, one move takes all that is left.
            return Ok(position.ranked_moves().first().copied());
        };
        if self.stack.variable_of(level[0]).is_none() {
            return Ok(Some(level[0]));
        }
        let chosen = self.stack.values(self.oracle.cnf, position);
        let values = chosen.into_iter().map(Lit::is_positive).collect_vec();
        let value = self.oracle.next_value(&values, meter)?;
        Ok(Some(level[usize::from(!value)]))
    }
}
