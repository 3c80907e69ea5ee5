//! Every small input once, up to symmetry.
//!
//! A formula is a multiset of clauses and a graph a multiset of edges, and a symmetry permutes those
//! items. Each class has one least sorted list. Dropping its last item leaves a least list again, so
//! the lists can be grown an item at a time.

use std::sync::Arc;

use itertools::Itertools;

use super::Scope;
use super::case::{self, Case};
use crate::formula::{Cnf, Lit, Quantifier};
use crate::game::Vertex;
use crate::games::Kind;

/// Variables and clauses, or vertices and edges.
pub(crate) type Level = [usize; 2];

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

fn formulas(scope: &Scope, prefix: Vec<Quantifier>, clauses: usize) -> Lazy<'static, Case> {
    let variables = prefix.len();
    let all = (0..2 * variables).map(Lit::from_index).powerset();
    let admitted = all.filter(|clause| {
        scope
            .assumptions
            .iter()
            .all(|one| one.admits_clause(clause))
    });
    let items = admitted.map(|clause| (clause.len(), clause)).collect();
    let block = |var: usize| prefix[..=var].iter().dedup().count();
    let orders = (0..variables)
        .permutations(variables)
        .filter(|order| (0..variables).all(|var| block(var) == block(order[var])));
    let signs = 0..if scope.all_signs {
        1
    } else {
        1usize << variables
    };
    let rename = |(order, flips): &(Vec<usize>, usize), (length, clause): &(usize, Vec<Lit>)| {
        let image = |lit: &Lit| {
            Lit::from_index(2 * order[lit.var().index()] + lit.index() % 2)
                .negated_if(flips >> lit.var().index() & 1 == 1)
        };
        (*length, clause.iter().map(image).sorted().collect())
    };
    let lists = classes(items, orders.cartesian_product(signs), rename, clauses);
    Box::new(lists.map(move |list| {
        Cnf::new(prefix.clone(), list.into_iter().map(|(_, clause)| clause)).into()
    }))
}

fn games(kind: Kind, [vertices, edges]: Level) -> Lazy<'static, Case> {
    let fixed = case::fixed_vertices(kind);
    let Some(inner) = vertices.checked_sub(fixed) else {
        return Box::new(std::iter::empty());
    };
    let plain = move |[a, b]: [Vertex; 2]| {
        if kind.is_directed() {
            [a, b]
        } else {
            [a.min(b), a.max(b)]
        }
    };
    let pairs = (0..vertices as Vertex)
        .cartesian_product(0..vertices as Vertex)
        .map(|(a, b)| [a, b]);
    let orders = (fixed as Vertex..vertices as Vertex)
        .permutations(inner)
        .map(|order| (0..fixed as Vertex).chain(order).collect_vec());
    let rename =
        |order: &Vec<Vertex>, edge: &[Vertex; 2]| plain(edge.map(|end| order[end as usize]));
    let lists = classes(
        pairs.filter(|&edge| plain(edge) == edge).collect(),
        orders,
        rename,
        edges,
    );
    Box::new(lists.map(move |edges| Case::Game(case::game(kind, vertices, edges))))
}

impl Scope {
    /// Those with the fewest members come first, which puts the degenerate ones early.
    pub(super) fn levels(&self) -> Vec<Level> {
        let all = (0..=self.up_to[0]).cartesian_product(0..=self.up_to[1]);
        all.sorted_by_key(|&(wide, long)| (wide * long, wide + long, wide))
            .map(|(wide, long)| [wide, long])
            .collect()
    }

    /// One member of each class that the assumptions admit.
    pub(super) fn members(&self, level: Level) -> Lazy<'_, Case> {
        let prefix = move |bits: usize| {
            (0..level[0])
                .rev()
                .map(|var| Quantifier::wanting(bits >> var & 1 == 0))
                .collect_vec()
        };
        let prefixes = (0..1 << level[0])
            .map(prefix)
            .filter(|prefix| self.assumptions.iter().all(|one| one.admits_prefix(prefix)));
        let all = match self.from {
            Some(kind) => games(kind, level),
            None => Box::new(prefixes.flat_map(move |prefix| formulas(self, prefix, level[1]))),
        };
        Box::new(all.filter(|case| self.admits(case)))
    }
}
