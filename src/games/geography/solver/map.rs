//! The part of a geography graph that play can reach, laid out for search.

use crate::base::budget::{Meter, Stop};
use crate::game::search::lists::Lists;
use crate::game::{Game, Move, Vertex};

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub to: u32,
    /// What the move uses up. `None` if play can never find that used, so no proof need mention it.
    pub resource: Option<u32>,
    pub original: Move,
}

/// Places and resources are numbered outward from the start, which is place 0.
pub(super) struct Map {
    pub steps: Lists<Step>,
    pub original: Vec<Vertex>,
    /// Whether lines of play meet here, or just before with no choice since, so that a proof can be used again.
    pub is_revisited: Vec<bool>,
    pub resources: usize,
    pub spent_at_start: Option<u32>,
}

impl Map {
    pub fn new(game: &Game, start: Vertex, meter: &mut Meter) -> Result<Self, Stop> {
        let mut places = vec![u32::MAX; game.num_vertices()];
        places[start as usize] = 0;
        let (mut original, mut is_junction) = (vec![start], vec![false]);
        let (mut steps, mut exits) = (Lists::new(), Vec::new());
        while let Some(&vertex) = original.get(steps.len()) {
            exits.extend(game.steps(vertex));
            exits.sort_unstable();
            exits.dedup();
            meter.work(10 + 10 * exits.len())?;
            steps.push(exits.drain(..).map(|(made, to)| {
                let place = &mut places[to as usize];
                if *place == u32::MAX {
                    *place = original.len() as u32;
                    original.push(to);
                    is_junction.push(false);
                } else {
                    is_junction[*place as usize] = true;
                }
                Step {
                    to: *place,
                    resource: None,
                    original: made,
                }
            }));
        }

        // With one way in, a vertex is unvisited whenever the token stands before it. Certificates
        // count the ways in the whole graph, reachable or not.
        let mut ways_in = vec![0u32; game.num_vertices()];
        game.edges()
            .map(|[_, to]| to)
            .chain([start])
            .for_each(|vertex| ways_in[vertex as usize] += 1);
        let (mut numbers, mut resources) = (vec![None; game.move_limit()], 0);
        let kind = game.kind();
        for from in 0..steps.len() as u32 {
            let span = steps.start(from)..steps.start(from + 1);
            for step in &mut steps.items_mut()[span] {
                let entered = if kind.moves_are_edges() {
                    from
                } else {
                    step.to
                };
                if !kind.is_directed() || ways_in[original[entered as usize] as usize] > 1 {
                    step.resource =
                        Some(*numbers[step.original as usize].get_or_insert_with(|| {
                            resources += 1;
                            resources - 1
                        }));
                }
            }
        }
        let spent_at_start = if kind.moves_are_edges() {
            None
        } else {
            numbers[start as usize]
        };
        let mut is_revisited = is_junction;
        for place in 0..steps.len() {
            if let [only] = steps[place as u32] {
                is_revisited[only.to as usize] |= is_revisited[place];
            }
        }
        Ok(Self {
            steps,
            original,
            is_revisited,
            resources: resources as usize,
            spent_at_start,
        })
    }
}
