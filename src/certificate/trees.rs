//! Certificates for Shannon's switching game, which rest on Lehman's theorem.
//!
//! Blue wins exactly when two edge-disjoint trees span one set of vertices with both terminals in
//! it. An entry `None` is an extra edge between the terminals; Blue has one if Blue is to move.

use petgraph::unionfind::UnionFind;

use crate::error::require;
use crate::game::{Connection, Game, Move, Player, Position, Vertex};

type Ends = [Vertex; 2];
type Lists = [Vec<Option<Move>>; 2];

/// The ends of the listed edges, which must be free and distinct, and the number of extra edges.
fn ends(game: &Game, hex: &Connection, lists: &Lists) -> Result<([Vec<Ends>; 2], usize), String> {
    let mut position = Position::new(game);
    for &edge in lists.iter().flatten().flatten() {
        require(position.is_legal(edge), &format!("edge {edge} is not free, or is listed twice"))?;
        position.play(edge);
    }
    let ends = |list: &Vec<Option<Move>>| {
        list.iter().map(|edge| edge.map_or([hex.source, hex.target], |edge| game.edge(edge))).collect()
    };
    Ok((lists.each_ref().map(ends), lists.iter().flatten().filter(|edge| edge.is_none()).count()))
}

pub(super) fn blue_wins(game: &Game, hex: &Connection, trees: &Lists) -> Result<Player, String> {
    let (trees, extra) = ends(game, hex, trees)?;
    require(extra <= usize::from(hex.to_move == Player::BLUE), "the trees use too many extra edges")?;
    for tree in &trees {
        let mut joined = UnionFind::new(game.num_vertices());
        tree.iter()
            .copied()
            .chain(hex.blue.iter().map(|&edge| game.edge(edge)))
            .for_each(|[a, b]| _ = joined.union(a, b));
        let mut spanned = trees.iter().flatten().flatten().chain([&hex.target]);
        require(
            spanned.all(|&vertex| joined.equiv(vertex, hex.source)),
            "the two trees do not span the same vertices",
        )?;
    }
    Ok(Player::BLUE)
}

/// Shrink each part to a point. If two forests hold every edge that is left and still have room for
/// one more extra edge than Blue has, then Blue's two trees cannot exist.
pub(super) fn red_wins(game: &Game, hex: &Connection, parts: &[u32], forests: &Lists) -> Result<Player, String> {
    let count = game.num_vertices();
    require(parts.len() == count && parts.iter().all(|&part| (part as usize) < count), "each vertex needs a part")?;
    let crosses = |&edge: &Move| parts[game.edge(edge)[0] as usize] != parts[game.edge(edge)[1] as usize];
    require(!hex.blue.iter().any(crosses), "a blue edge runs between two parts")?;
    let (lists, extra) = ends(game, hex, forests)?;
    require(extra > usize::from(hex.to_move == Player::BLUE), "the forests hold too few extra edges")?;
    for forest in &lists {
        let mut joined = UnionFind::new(count);
        require(
            forest.iter().all(|&[a, b]| joined.union(parts[a as usize], parts[b as usize])),
            "a forest has a cycle",
        )?;
    }
    let crossing = Position::new(game).moves().into_iter().filter(crosses).count();
    require(crossing + extra == lists[0].len() + lists[1].len(), "an edge between two parts is in neither forest")?;
    Ok(Player::RED)
}
