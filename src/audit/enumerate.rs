//! Every small input once, up to symmetry.
//!
//! A formula is a multiset of clauses, a graph of edges and a hypergraph of sets. A symmetry permutes
//! those items. Each class has one least sorted list. Dropping its last item leaves a least list again, so
//! the lists can be grown an item at a time.

use std::sync::Arc;

use itertools::Itertools;

use super::Scope;
use super::case::{self, Case, normal_edge};
use crate::formula::{Cnf, Lit, Quantifier, Var};
use crate::game::Vertex;
use crate::games::Kind;

/// Variables and clauses, or vertices and edges or sets.
pub(super) type Level = [usize; 2];

type Lazy<'a, T> = Box<dyn Iterator<Item = T> + Send + 'a>;

/// Each symmetry gives the image of each item.
fn least_lists(
    items: usize,
    symmetries: Arc<Vec<Vec<usize>>>,
    length: usize,
) -> Lazy<'static, Vec<usize>> {
    if length == 0 {
        return Box::new(std::iter::once(Vec::new()));
    }
    let longer = move |list: Vec<usize>| {
        (list.last().copied().unwrap_or(0)..items).map(move |item| [&list[..], &[item]].concat())
    };
    let shorter = least_lists(items, Arc::clone(&symmetries), length - 1);
    let mut image = Vec::new();
    Box::new(shorter.flat_map(longer).filter(move |list| {
        symmetries.iter().all(|symmetry| {
            image.clear();
            image.extend(list.iter().map(|&item| symmetry[item]));
            image.sort_unstable();
            image >= *list
        })
    }))
}

/// The lists of `length` items. `rename` applies a symmetry to an item, and `items` is sorted.
fn classes<T: Ord + Clone + Send + 'static, S>(
    items: Vec<T>,
    symmetries: impl Iterator<Item = S>,
    rename: impl Fn(&S, &T) -> T,
    length: usize,
) -> Lazy<'static, Vec<T>> {
    let image = |symmetry: &S, item| {
        items
            .binary_search(&rename(symmetry, item))
            .expect("a symmetry permutes the items")
    };
    let tables = symmetries
        .map(|symmetry| items.iter().map(|item| image(&symmetry, item)).collect())
        .collect();
    let lists = least_lists(items.len(), Arc::new(tables), length);
    Box::new(lists.map(move |list| list.into_iter().map(|item| items[item].clone()).collect()))
}

/// A clause and its length, so that the shorter sorts first.
type Clause = (usize, Vec<Lit>);

/// Where each variable goes, and a bit for each that is negated.
type Symmetry = (Vec<usize>, usize);

fn renamed_clause((order, flips): &Symmetry, (length, clause): &Clause) -> Clause {
    let image = |lit: &Lit| {
        let var = lit.var().index();
        let is_flipped = flips >> var & 1 == 1;
        Var::new(order[var]).is(lit.is_positive() != is_flipped)
    };
    (*length, clause.iter().map(image).sorted().collect())
}

/// A symmetry permutes the variables within their blocks, and may negate them.
fn formulas(scope: &Scope, prefix: Vec<Quantifier>, clauses: usize) -> Lazy<'static, Case> {
    let variables = prefix.len();
    let all = (0..2 * variables).map(Lit::from_index).powerset();
    let admitted = all.filter(|clause| scope.admits_clause(clause));
    let items = admitted.map(|clause| (clause.len(), clause)).collect();

    let block = |var: usize| prefix[..=var].iter().dedup().count();
    let keeps_blocks =
        |order: &Vec<usize>| (0..variables).all(|var| block(var) == block(order[var]));
    let orders = (0..variables).permutations(variables).filter(keeps_blocks);
    let negatable = if scope.all_signs { 0 } else { variables };
    let symmetries = orders.cartesian_product(0..1 << negatable);

    let lists = classes(items, symmetries, renamed_clause, clauses);
    Box::new(lists.map(move |list| {
        Cnf::new(prefix.clone(), list.into_iter().map(|(_, clause)| clause)).into()
    }))
}

/// A symmetry permutes the vertices that are not special.
fn games(kind: Kind, [vertices, edges]: Level) -> Lazy<'static, Case> {
    let (fixed, end) = (case::fixed_vertices(kind) as Vertex, vertices as Vertex);
    if end < fixed {
        return Box::new(std::iter::empty());
    }
    let pairs = (0..end).flat_map(|a| (0..end).map(move |b| [a, b]));
    let items = pairs
        .filter(|&edge| normal_edge(kind, edge) == edge)
        .collect();
    let inner_orders = (fixed..end).permutations((end - fixed) as usize);
    let orders = inner_orders.map(|order| (0..fixed).chain(order).collect_vec());
    let rename = |order: &Vec<Vertex>, edge: &[Vertex; 2]| {
        normal_edge(kind, edge.map(|end| order[end as usize]))
    };
    let lists = classes(items, orders, rename, edges);
    Box::new(lists.map(move |edges| Case::Game(case::game(kind, vertices, edges))))
}

/// A symmetry permutes the vertices. A set comes with its length, so that the shorter sorts first.
fn hypergraphs(scope: &Scope, kind: Kind, [vertices, sets]: Level) -> Lazy<'static, Case> {
    let all = (0..vertices as Vertex)
        .powerset()
        .map(|set| (set.len(), set));
    let items = all.filter(|set| scope.admits_length(set.0)).collect();
    let rename = |order: &Vec<Vertex>, (length, set): &(usize, Vec<Vertex>)| {
        let image = set.iter().map(|&member| order[member as usize]);
        (*length, image.sorted().collect())
    };
    let orders = (0..vertices as Vertex).permutations(vertices);
    Box::new(classes(items, orders, rename, sets).map(move |list| {
        Case::Game(case::hypergraph(
            kind,
            vertices,
            list.into_iter().map(|(_, set)| set),
        ))
    }))
}

/// ∃ comes before ∀, and the last quantifier changes fastest.
fn prefixes(length: usize) -> impl Iterator<Item = Vec<Quantifier>> {
    (0..1usize << length).map(move |bits| {
        let quantifier = |place: usize| Quantifier::wanting(bits >> place & 1 == 0);
        (0..length).rev().map(quantifier).collect()
    })
}

impl Scope {
    pub(super) fn admits_length(&self, length: usize) -> bool {
        let mut assumptions = self.assumptions.iter();
        assumptions.all(|assumption| assumption.admits_length(length))
    }

    /// Those with the fewest members come first, which puts the degenerate ones early.
    pub(super) fn levels(&self) -> Vec<Level> {
        let all = (0..=self.up_to[0]).cartesian_product(0..=self.up_to[1]);
        let mut levels = all.map(Level::from).collect_vec();
        levels.sort_by_key(|&[wide, long]| (wide * long, wide + long, wide));
        levels
    }

    /// One member of each class that the assumptions admit.
    pub(super) fn members(&self, level: Level) -> Lazy<'_, Case> {
        let prefixes = prefixes(level[0]).filter(|prefix| self.admits_prefix(prefix));
        let all = match self.from {
            Some(kind) if kind.has_sets() => hypergraphs(self, kind, level),
            Some(kind) => games(kind, level),
            None => Box::new(prefixes.flat_map(move |prefix| formulas(self, prefix, level[1]))),
        };
        Box::new(all.filter(|case| self.admits(case)))
    }
}
