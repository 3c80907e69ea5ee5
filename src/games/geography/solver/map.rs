//! The part of a geography graph that play can reach, laid out for search.
//!
//! A *place* is a vertex under its new number. A *resource* is what a move uses up: the vertex that
//! it enters or, in the edge games, its edge. So one search plays every kind of geography.

use crate::base::budget::{Meter, Stop};
use crate::game::search::lists::Lists;
use crate::game::{Game, Move, Vertex};

/// A move out of a place.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub to: u32,
    /// What the move uses up. `None` if play can never find that used, so no proof need mention it.
    pub resource: Option<u32>,
    pub original: Move,
}

/// Places and resources are numbered outward from the start, which is place 0.
pub(super) struct Map {
    pub exits: Lists<Exit>,
    /// The vertex that each place stands for.
    pub original: Vec<Vertex>,
    /// Whether lines of play meet here, or just before with no choice since, so that a proof can be used again.
    pub is_revisited: Vec<bool>,
    /// How many resources there are.
    pub resources: usize,
    /// The start itself, if it is a resource.
    pub spent_at_start: Option<u32>,
}

impl Map {
    pub fn new(game: &Game, start: Vertex, meter: &mut Meter) -> Result<Self, Stop> {
        let mut map = Self::explore(game, start, meter)?;
        map.number_resources(game, start);
        map.mark_forced_revisits();
        Ok(map)
    }

    /// Finds the places breadth first, and marks those that are reached twice.
    fn explore(game: &Game, start: Vertex, meter: &mut Meter) -> Result<Self, Stop> {
        let mut places = vec![u32::MAX; game.num_vertices()];
        places[start as usize] = 0;
        let mut original = vec![start];
        let mut is_revisited = vec![false];
        let mut exits = Lists::new();
        let mut moves = Vec::new();
        while let Some(&vertex) = original.get(exits.len()) {
            moves.extend(game.steps(vertex));
            moves.sort_unstable();
            moves.dedup();
            meter.work(10 + 10 * moves.len())?;
            exits.push(moves.drain(..).map(|(made, to)| {
                let place = &mut places[to as usize];
                if *place == u32::MAX {
                    *place = original.len() as u32;
                    original.push(to);
                    is_revisited.push(false);
                } else {
                    is_revisited[*place as usize] = true;
                }
                Exit {
                    to: *place,
                    resource: None,
                    original: made,
                }
            }));
        }
        Ok(Self {
            exits,
            original,
            is_revisited,
            resources: 0,
            spent_at_start: None,
        })
    }

    /// Gives a number to each resource that play can find used.
    fn number_resources(&mut self, game: &Game, start: Vertex) {
        let Self {
            exits, original, ..
        } = self;
        // With one way in, a vertex is unvisited whenever the token stands before it. Certificates
        // count the ways in the whole graph, reachable or not.
        let mut ways_in = vec![0u32; game.num_vertices()];
        for [_, to] in game.edges() {
            ways_in[to as usize] += 1;
        }
        ways_in[start as usize] += 1;
        let mut numbers = vec![None; game.move_limit()];
        let mut resources = 0;
        let mut next_resource = || {
            resources += 1;
            resources - 1
        };
        let kind = game.kind();
        for from in 0..exits.len() as u32 {
            let span = exits.start(from)..exits.start(from + 1);
            for exit in &mut exits.items_mut()[span] {
                let entered = if kind.moves_are_edges() {
                    from
                } else {
                    exit.to
                };
                if !kind.is_directed() || ways_in[original[entered as usize] as usize] > 1 {
                    let number = &mut numbers[exit.original as usize];
                    exit.resource = Some(*number.get_or_insert_with(&mut next_resource));
                }
            }
        }
        let spent_at_start = if kind.moves_are_edges() {
            None
        } else {
            numbers[start as usize]
        };
        self.resources = resources as usize;
        self.spent_at_start = spent_at_start;
    }

    /// Lines of play that have met stay together for as long as there is only one move.
    fn mark_forced_revisits(&mut self) {
        for place in 0..self.exits.len() {
            if let [only] = self.exits[place as u32] {
                self.is_revisited[only.to as usize] |= self.is_revisited[place];
            }
        }
    }
}
