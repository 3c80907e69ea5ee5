//! Checks a certificate of Grundy values.
//!
//! The idea: each step says that some vertices, taken as a graph of their own, have at least or exactly
//! some value. It gives a move that leaves each smaller value and, if it is exact, shows that no move
//! leaves its own. What a move leaves falls into parts, whose values add up by exclusive or.
//!
//! The invariant: a part takes its value only from an earlier step whose graph has the same shape.
//!
//! The source: Sprague (1935) and Grundy (1939).

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::proof_data::{Citations, Grundy, GrundyStep};
use crate::base::budget::Meter;
use crate::base::refusal::{Refusal, require};
use crate::game::{Game, Player, Vertex};

struct Checker<'a> {
    neighbours: Vec<BTreeSet<Vertex>>,
    /// The steps that have been checked.
    earlier: &'a [GrundyStep],
    meter: &'a mut Meter,
}

impl Checker<'_> {
    fn charge_for(&mut self, vertices: &[Vertex]) -> Result<(), Refusal> {
        let degrees = vertices
            .iter()
            .map(|&vertex| self.neighbours[vertex as usize].len());
        Ok(self
            .meter
            .work(30 * vertices.len() + 5 * degrees.sum::<usize>())?)
    }

    /// Takes the part of `root` out of `left`, breadth first and with lower numbers first.
    fn take_part(&self, root: Vertex, left: &mut FxHashSet<Vertex>) -> Vec<Vertex> {
        let (mut part, mut done) = (vec![root], 0);
        while let Some(&vertex) = part.get(done) {
            part.extend(
                self.neighbours[vertex as usize]
                    .iter()
                    .filter(|other| left.remove(other)),
            );
            done += 1;
        }
        part
    }

    /// The edges among the vertices, by the places of their ends in the list.
    fn edges_among(&self, vertices: &[Vertex]) -> Vec<[usize; 2]> {
        let places: FxHashMap<_, _> = vertices.iter().zip(0..).collect();
        let mut edges = Vec::new();
        for (place, &vertex) in vertices.iter().enumerate() {
            let others = self.neighbours[vertex as usize]
                .iter()
                .filter_map(|other| places.get(other));
            edges.extend(others.map(|&other| [place, other]));
        }
        edges.sort_unstable();
        edges
    }

    fn have_one_shape(&mut self, part: &[Vertex], cited: &[Vertex]) -> Result<bool, Refusal> {
        if part == cited || part.len() != cited.len() {
            return Ok(part == cited);
        }
        self.charge_for(cited)?;
        Ok(self.edges_among(part) == self.edges_among(cited))
    }

    /// Whether what is left of the vertices after the move, if there is one, has this value.
    fn leaves(
        &mut self,
        vertices: &[Vertex],
        made: Option<Vertex>,
        parts: &Citations,
        mut value: usize,
    ) -> Result<bool, Refusal> {
        self.charge_for(vertices)?;
        let is_removed = |vertex: &Vertex| {
            made.is_some_and(|made| {
                made == *vertex || self.neighbours[made as usize].contains(vertex)
            })
        };
        let mut left: FxHashSet<_> = vertices
            .iter()
            .copied()
            .filter(|vertex| !is_removed(vertex))
            .collect();
        let mut lower_bounds = Vec::new();
        for &(root, cited) in parts {
            require(
                left.remove(&root),
                "a part begins at a vertex that is not left",
            )?;
            let part = self.take_part(root, &mut left);
            let step = self
                .earlier
                .get(cited as usize)
                .ok_or("a part cites a step that is not earlier")?;
            require(
                self.have_one_shape(&part, &step.vertices)?,
                "a part has another shape than the step that it cites",
            )?;
            match step.avoid {
                Some(_) => value ^= step.reach.len(),
                None => lower_bounds.push(step.reach.len()),
            }
        }
        require(left.is_empty(), "the parts leave a vertex out")?;
        if lower_bounds.is_empty() {
            return Ok(value == 0);
        }
        require(
            matches!(lower_bounds[..], [bound] if bound > value),
            "the bounds of the parts do not settle their sum",
        )?;
        Ok(false)
    }

    fn check(
        &mut self,
        GrundyStep {
            vertices,
            reach,
            avoid,
        }: &GrundyStep,
    ) -> Result<(), Refusal> {
        let exists = |vertex: &&Vertex| (**vertex as usize) < self.neighbours.len();
        let members: FxHashSet<_> = vertices.iter().filter(exists).collect();
        require(
            members.len() == vertices.len(),
            "it lists a vertex twice, or one that the graph lacks",
        )?;
        for (value, (made, parts)) in reach.iter().enumerate() {
            require(members.contains(made), "it plays a vertex outside its part")?;
            require(
                self.leaves(vertices, Some(*made), parts, value)?,
                "a move does not leave the value that it is listed for",
            )?;
        }
        let Some(avoid) = avoid else { return Ok(()) };
        require(
            avoid.len() == vertices.len(),
            "it does not say what each of its vertices leaves",
        )?;
        for (&made, parts) in vertices.iter().zip(avoid) {
            require(
                !self.leaves(vertices, Some(made), parts, reach.len())?,
                "a move leaves the value that the part is said to have",
            )?;
        }
        Ok(())
    }
}

pub(super) fn winner(
    game: &Game,
    certificate: &Grundy,
    meter: &mut Meter,
) -> Result<Player, Refusal> {
    let mut neighbours = vec![BTreeSet::new(); game.num_vertices()];
    for [a, b] in game.edges().filter(|[a, b]| a != b) {
        neighbours[a as usize].insert(b);
        neighbours[b as usize].insert(a);
    }
    let mut checker = Checker {
        neighbours,
        earlier: &[],
        meter,
    };
    for (index, step) in certificate.steps.iter().enumerate() {
        checker.check(step).map_err(|refusal| refusal.at(index))?;
        checker.earlier = &certificate.steps[..=index];
    }
    let all: Vec<Vertex> = (0..game.num_vertices() as Vertex).collect();
    let mover_loses = checker.leaves(&all, None, &certificate.parts, 0)?;
    Ok(Player::winner(!mover_loses))
}
