//! Checks a certificate for Hex on edges, which is Shannon's switching game.
//!
//! The idea: Blue wins exactly when two edge-disjoint trees span one set of vertices with both terminals
//! in it. Blue's certificate gives the trees, and Red's gives a count that rules them out. An entry `None`
//! is an extra edge between the terminals; Blue has one if Blue is to move.
//!
//! The invariant: when Red cuts one tree, Blue repairs it with an edge of the other, so both always span.
//!
//! The source: Lehman, "A solution of the Shannon switching game" (1964).

use petgraph::unionfind::UnionFind;

use crate::base::refusal::{Refusal, require};
use crate::game::{Game, Move, Player, Position, Vertex};
use crate::games::hex::Connection;

type Ends = [Vertex; 2];
type Lists = [Vec<Option<Move>>; 2];

/// The ends of the listed edges, which must be free and distinct, and the number of extra edges.
fn ends(game: &Game, hex: &Connection, lists: &Lists) -> Result<([Vec<Ends>; 2], usize), Refusal> {
    let position = Position::new(game);
    let mut is_listed = vec![false; game.num_edges()];
    for &edge in lists.iter().flatten().flatten() {
        let about_edge = |refusal: Refusal| refusal.within(format!("edge {edge}"));
        require(position.is_legal(edge), "it is not a free edge").map_err(about_edge)?;
        require(!is_listed[edge as usize], "it is listed twice").map_err(about_edge)?;
        is_listed[edge as usize] = true;
    }
    let ends = |list: &Vec<Option<Move>>| {
        list.iter()
            .map(|edge| edge.map_or([hex.source, hex.target], |edge| game.edge(edge)))
            .collect()
    };
    let extra = lists.iter().flatten().filter(|edge| edge.is_none()).count();
    Ok((lists.each_ref().map(ends), extra))
}

pub(crate) fn blue_wins(game: &Game, hex: &Connection, trees: &Lists) -> Result<Player, Refusal> {
    let (trees, extra) = ends(game, hex, trees)?;
    require(
        extra <= usize::from(hex.to_move == Player::BLUE),
        "the trees use too many extra edges",
    )?;
    for tree in &trees {
        let mut joined = UnionFind::new(game.num_vertices());
        let blue_edges = hex.blue.iter().map(|&edge| game.edge(edge));
        for [a, b] in tree.iter().copied().chain(blue_edges) {
            joined.union(a, b);
        }
        let is_spanned = |&vertex: &Vertex| joined.equiv(vertex, hex.source);
        require(
            is_spanned(&hex.target),
            "a tree does not join the terminals",
        )?;
        require(
            trees.iter().flatten().flatten().all(is_spanned),
            "the two trees do not span the same vertices",
        )?;
    }
    Ok(Player::BLUE)
}

/// Shrink each part to a point. If two forests hold every edge that is left and still have room for
/// one more extra edge than Blue has, then Blue's two trees cannot exist.
pub(crate) fn red_wins(
    game: &Game,
    hex: &Connection,
    parts: &[u32],
    forests: &Lists,
) -> Result<Player, Refusal> {
    let count = game.num_vertices();
    require(parts.len() == count, "each vertex needs a part")?;
    require(
        parts.iter().all(|&part| (part as usize) < count),
        "a part's number is not below the number of vertices",
    )?;
    let crosses =
        |&edge: &Move| parts[game.edge(edge)[0] as usize] != parts[game.edge(edge)[1] as usize];
    require(
        !hex.blue.iter().any(crosses),
        "a blue edge runs between two parts",
    )?;
    let (lists, extra) = ends(game, hex, forests)?;
    require(
        extra > usize::from(hex.to_move == Player::BLUE),
        "the forests hold too few extra edges",
    )?;
    for forest in &lists {
        let mut joined = UnionFind::new(count);
        for &[a, b] in forest {
            let were_apart = joined.union(parts[a as usize], parts[b as usize]);
            require(were_apart, "a forest has a cycle")?;
        }
    }
    let free_edges = Position::new(game).moves();
    let crossing = free_edges.into_iter().filter(crosses).count();
    require(
        crossing + extra == lists[0].len() + lists[1].len(),
        "an edge between two parts is in neither forest",
    )?;
    Ok(Player::RED)
}
