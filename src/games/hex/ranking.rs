//! Orders of the moves that need no search. They make a winner finish and a loser resist.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::terminals;
use crate::game::{Move, Player, Position, Vertex};

const FAR: u32 = u32::MAX / 4;

/// A way for Blue: the move that it needs, its ends, and whether that move is still to be made.
type Step = (Move, [Vertex; 2], u32);

/// The steps that Red has not blocked.
fn open_steps(position: &Position) -> Vec<Step> {
    let game = position.game();
    let mut steps = Vec::new();
    for from in 0..game.num_vertices() as Vertex {
        for (made, to) in game.steps(from) {
            if position.owner(made) != Some(Player::RED) {
                steps.push((made, [from, to], u32::from(position.is_free(made))));
            }
        }
    }
    steps
}

/// The fewest moves that Blue needs to get from `from` to each vertex, following the steps from end `tail`.
fn distances(steps: &[Step], vertices: usize, from: Vertex, tail: usize) -> Vec<u32> {
    let mut leaving = vec![Vec::new(); vertices];
    for &(_, ends, cost) in steps {
        leaving[ends[tail] as usize].push((ends[1 - tail], cost));
    }
    let mut distances = vec![FAR; vertices];
    let mut queue = VecDeque::from([(from, 0)]);
    while let Some((vertex, distance)) = queue.pop_front() {
        if distance < distances[vertex as usize] {
            distances[vertex as usize] = distance;
            for &(next, cost) in &leaving[vertex as usize] {
                if cost == 0 {
                    queue.push_front((next, distance))
                } else {
                    queue.push_back((next, distance + 1))
                }
            }
        }
    }
    distances
}

/// The legal moves, best first. Those lie on Blue's shortest paths, where they are narrowest.
pub(super) fn ranked_moves(position: &Position) -> Vec<Move> {
    let (game, mut moves) = (position.game(), position.moves());
    let [source, target] = terminals(game);
    let vertices = game.num_vertices();
    let steps = open_steps(position);
    let before = distances(&steps, vertices, source, 0);
    let after = distances(&steps, vertices, target, 1);
    // For each move: the length of the shortest path through it, and its place on that path.
    let mut places = vec![(FAR, FAR); game.move_limit()];
    for &(made, [from, to], cost) in &steps {
        let depth = before[from as usize];
        let length = depth + cost + after[to as usize];
        places[made as usize] = places[made as usize].min((length, depth));
    }
    let mut rivals = FxHashMap::<_, u32>::default();
    for &made in &moves {
        *rivals.entry(places[made as usize]).or_default() += 1;
    }
    moves.sort_by_key(|&made| {
        let (length, depth) = places[made as usize];
        (length, rivals[&(length, depth)], depth)
    });
    moves
}

/// The free moves, as a search from s meets them.
pub(super) fn nearest_moves(position: &Position) -> Vec<Move> {
    let (game, mut ranks) = (position.game(), FxHashMap::default());
    let [source, target] = terminals(game);
    let mut queue = VecDeque::from([source]);
    while let Some(vertex) = queue.pop_front() {
        for (made, to) in game.steps(vertex) {
            if position.owner(made) == Some(Player::RED) {
                continue;
            }
            let rank = ranks.len();
            if *ranks.entry(made).or_insert(rank) == rank && to != target {
                if position.is_free(made) {
                    queue.push_back(to)
                } else {
                    queue.push_front(to)
                }
            }
        }
    }
    let mut moves = position.moves();
    moves.sort_by_key(|made| ranks.get(made).copied().unwrap_or(usize::MAX));
    moves
}
