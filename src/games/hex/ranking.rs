//! Orders of the moves that need no search. They make a winner finish and a loser resist.

use std::collections::VecDeque;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::terminals;
use crate::game::{Move, Player, Position, Vertex};

const FAR: u32 = u32::MAX / 4;

/// A way for Blue: the move that it needs, its ends, and whether that move is still to be made.
type Step = (Move, [Vertex; 2], u32);

/// The fewest moves that Blue needs to get from `from` to each vertex, following the steps from end `tail`.
fn distances(steps: &[Step], vertices: usize, from: Vertex, tail: usize) -> Vec<u32> {
    let mut leaving = vec![Vec::new(); vertices];
    steps
        .iter()
        .for_each(|&(_, ends, cost)| leaving[ends[tail] as usize].push((ends[1 - tail], cost)));
    let (mut distances, mut queue) = (vec![FAR; vertices], VecDeque::from([(from, 0)]));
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
    let all = (0..vertices as Vertex)
        .flat_map(|from| game.steps(from).map(move |(made, to)| (made, [from, to])));
    let open = all.filter(|&(made, _)| position.owner(made) != Some(Player::RED));
    let steps: Vec<Step> = open
        .map(|(made, ends)| (made, ends, u32::from(position.is_free(made))))
        .collect();
    let (before, after) = (
        distances(&steps, vertices, source, 0),
        distances(&steps, vertices, target, 1),
    );
    // For each move: the length of the shortest path through it, and its place on that path.
    let mut places = vec![(FAR, FAR); game.move_limit()];
    for &(made, [from, to], cost) in &steps {
        let place = (
            before[from as usize] + cost + after[to as usize],
            before[from as usize],
        );
        places[made as usize] = places[made as usize].min(place);
    }
    let mut rivals = FxHashMap::<_, u32>::default();
    moves
        .iter()
        .for_each(|&made| *rivals.entry(places[made as usize]).or_default() += 1);
    moves.sort_by_key(|&made| {
        (
            places[made as usize].0,
            rivals[&places[made as usize]],
            places[made as usize].1,
        )
    });
    moves
}

/// The free moves, as a search from s meets them.
pub(super) fn nearest_moves(position: &Position) -> Vec<Move> {
    let (game, mut ranks) = (position.game(), FxHashMap::default());
    let [source, target] = terminals(game);
    let mut queue = VecDeque::from([source]);
    while let Some(vertex) = queue.pop_front() {
        for (made, to) in game
            .steps(vertex)
            .filter(|&(made, _)| position.owner(made) != Some(Player::RED))
        {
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
    position
        .moves()
        .into_iter()
        .sorted_by_key(|made| ranks.get(made).copied().unwrap_or(usize::MAX))
        .collect()
}
