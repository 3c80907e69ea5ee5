//! One input to a reduction, and the smaller inputs that are near it.

use std::cmp::Ordering;

use itertools::Itertools;

use crate::base::error::counted;
use crate::base::output::written;
use crate::files::Format;
use crate::formula::files::{qdimacs, readable};
use crate::formula::{Cnf, Lit, Quantifier, Var};
use crate::game::{Game, LabelledGame, Setup, Vertex, graph};
use crate::games::Kind;
use crate::reductions::claim::{self, Letters};

#[derive(Clone, Debug)]
pub(super) enum Case {
    /// If it repeats literals, a command gets each clause with its first literal written twice.
    Formula {
        cnf: Cnf,
        repeats_literals: bool,
    },
    Game(Game),
}

impl From<Cnf> for Case {
    fn from(cnf: Cnf) -> Self {
        Self::Formula {
            cnf,
            repeats_literals: false,
        }
    }
}

impl Case {
    /// As a command reads it: QDIMACS, or a game's JSON.
    pub fn text(&self) -> String {
        match self {
            Self::Formula {
                cnf,
                repeats_literals,
            } => {
                let text = written(|out| qdimacs::write(cnf, out));
                match repeats_literals {
                    true => text.lines().map(with_first_literal_twice).collect(),
                    false => text,
                }
            }
            Self::Game(game) => {
                written(|out| Format::Json.write(&LabelledGame::bare(game.clone()), out))
            }
        }
    }

    /// For people, on one line.
    pub fn show(&self) -> String {
        match self {
            Self::Formula {
                cnf,
                repeats_literals,
            } => {
                let mut text = readable::show(cnf);
                if *repeats_literals {
                    text += ", with the first literal of each clause written twice";
                }
                text
            }
            Self::Game(game) => show_game(game),
        }
    }

    pub fn letters(&self) -> Letters {
        match self {
            Self::Formula { cnf, .. } => claim::formula_letters(cnf),
            Self::Game(game) => claim::game_letters(game),
        }
    }

    /// The same formula with repeated literals, if it has any literal to repeat.
    pub fn with_repeated_literals(&self) -> Option<Self> {
        match self {
            Self::Formula { cnf, .. } if !cnf.clauses().literals().is_empty() => {
                Some(Self::Formula {
                    cnf: cnf.clone(),
                    repeats_literals: true,
                })
            }
            _ => None,
        }
    }

    /// Each is smaller, or as large and plainer, so that shrinking ends.
    pub fn simplifications(&self) -> Vec<Self> {
        match *self {
            Self::Formula {
                ref cnf,
                repeats_literals,
            } => {
                let mut all = Vec::from_iter(repeats_literals.then(|| cnf.clone().into()));
                for cnf in simpler_formulas(cnf) {
                    all.push(Self::Formula {
                        cnf,
                        repeats_literals,
                    });
                }
                all
            }
            Self::Game(ref game) if game.has_sets() => smaller_hypergraphs(game)
                .into_iter()
                .map(Self::Game)
                .collect(),
            Self::Game(ref game) => smaller_games(game).into_iter().map(Self::Game).collect(),
        }
    }
}

/// Such as "geography on 2 vertices, starting at 0, with the arc 0→1". An audit's inputs have no stones.
fn show_game(game: &Game) -> String {
    let (noun, link) = match game.is_directed() {
        true => ("arc", '→'),
        false => (game.about().edge_noun(), '–'),
    };
    let edges = game.edges().map(|[a, b]| format!("{a}{link}{b}"));
    let sets = game
        .sets()
        .iter()
        .map(|set| format!("{{{}}}", set.iter().join(", ")));
    let items = match &edges.chain(sets).collect_vec()[..] {
        [] => format!("no {noun}s"),
        [only] => format!("the {noun} {only}"),
        all => format!("the {noun}s {}", all.join(", ")),
    };
    let vertices = counted(game.num_vertices(), "vertex");
    let marks = game
        .setup()
        .marks
        .iter()
        .map(Vertex::to_string)
        .collect_vec();
    let place = game.definition().marks_in_words(&marks);
    let place = place.map_or(String::new(), |place| format!(", {place},"));
    format!("{} on {vertices}{place} with {items}", game.kind())
}

/// A line of QDIMACS, which changes only if it is a clause with a literal.
fn with_first_literal_twice(line: &str) -> String {
    match line.split_once(' ') {
        Some((first, _)) if first.parse::<i64>().is_ok() => format!("{first} {line}\n"),
        _ => format!("{line}\n"),
    }
}

fn without<T: Clone>(items: &[T], index: usize) -> Vec<T> {
    [&items[..index], &items[index + 1..]].concat()
}

/// The formula without a variable, whose literals are replaced or dropped.
fn eliminated<'a>(
    cnf: &Cnf,
    var: Var,
    clauses: impl Iterator<Item = &'a [Lit]>,
    replacement: Option<Lit>,
) -> Cnf {
    let image = |&lit: &Lit| match lit.var().cmp(&var) {
        Ordering::Less => Some(lit),
        Ordering::Equal => replacement.map(|other| other.negated_if(!lit.is_positive())),
        Ordering::Greater => Some(Lit::from_index(lit.index() - 2)),
    };
    let clauses = clauses.map(|clause| clause.iter().filter_map(image));
    Cnf::new(without(cnf.prefix(), var.index()), clauses)
}

fn with_value(cnf: &Cnf, var: Var, value: bool) -> Cnf {
    let is_open = |clause: &&[Lit]| !clause.contains(&var.is(value));
    eliminated(cnf, var, cnf.clauses().iter().filter(is_open), None)
}

/// A variable gets a value, or becomes a literal of an earlier one.
fn fewer_variables(cnf: &Cnf) -> Vec<Cnf> {
    let mut all = Vec::new();
    for (var, _) in cnf.variables().rev() {
        all.extend([true, false].map(|value| with_value(cnf, var, value)));
        for earlier in (0..2 * var.index()).map(Lit::from_index) {
            all.push(eliminated(cnf, var, cnf.clauses().iter(), Some(earlier)));
        }
    }
    // Under strict alternation, and for faults of parity, variables can only go two at a time.
    for ((first, _), (second, _)) in cnf.variables().tuple_windows() {
        for [a, b] in [[true, true], [true, false], [false, true], [false, false]] {
            all.push(with_value(&with_value(cnf, second, b), first, a));
        }
    }
    all
}

/// Those that lose the most come first: a clause, a variable, a literal, and then only a sign or a ∀.
fn simpler_formulas(cnf: &Cnf) -> Vec<Cnf> {
    let clauses: Vec<Vec<Lit>> = cnf.clauses().iter().map(<[Lit]>::to_vec).collect();
    let with = |clauses: Vec<Vec<Lit>>| Cnf::new(cnf.prefix().to_vec(), clauses);
    let mut all = Vec::from_iter((0..clauses.len()).map(|index| with(without(&clauses, index))));
    all.extend(fewer_variables(cnf));
    for (index, clause) in clauses.iter().enumerate() {
        for place in 0..clause.len() {
            let mut shorter = clauses.clone();
            shorter[index].remove(place);
            all.push(with(shorter));
        }
    }
    for (var, quantifier) in cnf.variables() {
        let first_literal = clauses.iter().flatten().find(|lit| lit.var() == var);
        if first_literal == Some(&var.is(false)) {
            let mut flipped = clauses.clone();
            for lit in flipped.iter_mut().flatten() {
                *lit = lit.negated_if(lit.var() == var);
            }
            all.push(with(flipped));
        }
        if quantifier == Quantifier::Forall {
            let mut prefix = cnf.prefix().to_vec();
            prefix[var.index()] = Quantifier::Exists;
            all.push(Cnf::new(prefix, clauses.clone()));
        }
    }
    all
}

/// The marked vertices come first.
pub(super) fn game(
    kind: Kind,
    vertices: usize,
    edges: impl IntoIterator<Item = [Vertex; 2]>,
) -> Game {
    Game::marking_first(kind.definition(), graph(vertices, edges))
}

/// How many of the first vertices of such a game are special.
pub(super) fn fixed_vertices(kind: Kind) -> usize {
    kind.about().marks.len()
}

/// An edge with its ends in order, if their order means nothing.
pub(super) fn normal_edge(kind: Kind, [a, b]: [Vertex; 2]) -> [Vertex; 2] {
    if kind.is_directed() || a <= b {
        [a, b]
    } else {
        [b, a]
    }
}

/// A vertex is deleted or merged into an earlier one, or an edge is deleted.
fn smaller_games(larger: &Game) -> Vec<Game> {
    let (kind, vertices) = (larger.kind(), larger.num_vertices());
    let edges: Vec<_> = larger.edges().collect();
    let mut all = Vec::new();
    for gone in fixed_vertices(kind) as Vertex..vertices as Vertex {
        let shifted = |edge: [Vertex; 2]| edge.map(|end| end - Vertex::from(end > gone));
        let apart = larger.edges().filter(|edge| !edge.contains(&gone));
        all.push(game(kind, vertices - 1, apart.map(shifted)));
        for other in 0..gone {
            let is_kept = |&edge: &[Vertex; 2]| edge != [gone, other] && edge != [other, gone];
            let merged = |edge: [Vertex; 2]| edge.map(|end| if end == gone { other } else { end });
            let kept = larger.edges().filter(is_kept);
            all.push(game(kind, vertices - 1, kept.map(merged).map(shifted)));
        }
    }
    all.extend((0..edges.len()).map(|index| game(kind, vertices, without(&edges, index))));
    all
}

/// Each set is put in order, with no vertex twice.
pub(super) fn hypergraph(
    kind: Kind,
    vertices: usize,
    sets: impl IntoIterator<Item = Vec<Vertex>>,
) -> Game {
    let normal = |set: Vec<Vertex>| set.into_iter().sorted().dedup().collect();
    let sets = sets.into_iter().map(normal).collect();
    Game::from_sets(kind.definition(), vertices, sets, Setup::marking(&[]))
}

/// A set is deleted, a vertex is given to a player or merged into an earlier one, or a set loses a member.
fn smaller_hypergraphs(larger: &Game) -> Vec<Game> {
    let (kind, vertices, sets) = (larger.kind(), larger.num_vertices(), larger.sets());
    let without_set = |index| hypergraph(kind, vertices, without(sets, index));
    let mut all = Vec::from_iter((0..sets.len()).map(without_set));
    for gone in (0..vertices as Vertex).rev() {
        let replaced = |set: &Vec<Vertex>, replacement: Option<Vertex>| {
            let image = |&member: &Vertex| match member.cmp(&gone) {
                Ordering::Less => Some(member),
                Ordering::Equal => replacement,
                Ordering::Greater => Some(member - 1),
            };
            set.iter().filter_map(image).collect()
        };
        let apart = sets.iter().filter(|set| !set.contains(&gone));
        all.push(hypergraph(
            kind,
            vertices - 1,
            apart.map(|set| replaced(set, None)),
        ));
        for replacement in [None].into_iter().chain((0..gone).map(Some)) {
            let images = sets.iter().map(|set| replaced(set, replacement));
            all.push(hypergraph(kind, vertices - 1, images));
        }
    }
    for (index, set) in sets.iter().enumerate() {
        for place in 0..set.len() {
            let mut shorter = sets.to_vec();
            shorter[index].remove(place);
            all.push(hypergraph(kind, vertices, shorter));
        }
    }
    all
}
