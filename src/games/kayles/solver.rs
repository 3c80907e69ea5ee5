//! Solves Node Kayles by the Grundy values of its connected parts.
//!
//! The idea: a graph's value is the least number that is not the value of what some move leaves, and
//! the mover loses exactly when it is 0. The value of several parts is the exclusive or of theirs. To
//! test whether it is some number, the largest part needs only a test too, and no exact value.
//!
//! The invariant: a shape's value is at least the length of its `reach`, which has a move for each
//! smaller value. It is exact once no move has been found for the next.
//!
//! The source: Sprague (1935) and Grundy (1939).

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::parts::{Part, Splitter};
use super::proof_data::{Citations, Grundy, GrundyStep};
use crate::base::budget::{Meter, Stop};
use crate::game::search::{Solved, Verdicts};
use crate::game::{Game, Vertex};

/// What is known of one shape.
struct Shape {
    /// The first part that had this shape. All search is done on that one.
    vertices: Vec<Vertex>,
    reach: Vec<Vertex>,
    is_exact: bool,
}

impl Shape {
    /// Whether its value is `value`, if that is known.
    fn has_value(&self, value: usize) -> Option<bool> {
        (self.is_exact || self.reach.len() > value).then_some(self.reach.len() == value)
    }
}

/// Whether a shape has a value. To ask for `EXACT` is to find its value, since none is as large.
#[derive(Clone, Copy)]
struct Question {
    shape: usize,
    value: usize,
}

const EXACT: usize = usize::MAX;

/// A question that the search is working on.
struct Task {
    question: Question,
    moves: Vec<Vertex>,
    /// The shapes that each move leaves, as far as the moves have been tried.
    results: Vec<Vec<usize>>,
    next: usize,
}

struct Solver<'a> {
    splitter: Splitter,
    shapes: Vec<Shape>,
    meter: &'a mut Meter,
}

fn shapes_of(parts: &[Part]) -> Vec<usize> {
    parts.iter().map(|part| part.shape).collect()
}

impl<'a> Solver<'a> {
    fn new(game: &Game, meter: &'a mut Meter) -> Self {
        Self {
            splitter: Splitter::new(game),
            shapes: Vec::new(),
            meter,
        }
    }

    fn split(&mut self, vertices: &[Vertex], made: Option<Vertex>) -> Result<Vec<Part>, Stop> {
        let parts = self.splitter.split(vertices, made, self.meter)?;
        for part in &parts {
            if part.shape == self.shapes.len() {
                self.shapes.push(Shape {
                    vertices: part.vertices.clone(),
                    reach: Vec::new(),
                    is_exact: false,
                });
            }
        }
        Ok(parts)
    }

    fn parts_after(&mut self, shape: usize, made: Vertex) -> Result<Vec<Part>, Stop> {
        let vertices = self.shapes[shape].vertices.clone();
        self.split(&vertices, Some(made))
    }

    /// Whether the shapes add up to `value`, or else what must be found out first.
    fn known_sum(&self, shapes: &[usize], mut value: usize) -> Result<bool, Question> {
        let Some((&last, others)) = shapes.split_last() else {
            return Ok(value == 0);
        };
        for &shape in others {
            if !self.shapes[shape].is_exact {
                return Err(Question {
                    shape,
                    value: EXACT,
                });
            }
            value ^= self.shapes[shape].reach.len();
        }
        self.shapes[last]
            .has_value(value)
            .ok_or(Question { shape: last, value })
    }

    fn task(&mut self, question: Question) -> Task {
        let moves = self
            .splitter
            .by_degree(&self.shapes[question.shape].vertices);
        Task {
            question,
            moves,
            results: Vec::new(),
            next: 0,
        }
    }

    /// Tries one move for the least value that is still open. Returns any question that this waits for.
    fn advance(&mut self, task: &mut Task) -> Result<Option<Question>, Stop> {
        let shape = task.question.shape;
        let Some(&made) = task.moves.get(task.next) else {
            self.shapes[shape].is_exact = true;
            return Ok(None);
        };
        if task.next == task.results.len() {
            task.results
                .push(shapes_of(&self.parts_after(shape, made)?));
        }
        let left = &task.results[task.next];
        self.meter.node(1 + left.len())?;
        match self.known_sum(left, self.shapes[shape].reach.len()) {
            Ok(true) => {
                self.shapes[shape].reach.push(made);
                task.next = 0;
            }
            Ok(false) => task.next += 1,
            Err(question) => return Ok(Some(question)),
        }
        Ok(None)
    }

    /// A long game would overflow the call stack, so the tasks wait on a stack of their own.
    fn answer(&mut self, question: Question) -> Result<bool, Stop> {
        let known =
            |solver: &Self, asked: Question| solver.shapes[asked.shape].has_value(asked.value);
        let mut tasks = Vec::new();
        loop {
            if let Some(answer) = known(self, question) {
                return Ok(answer);
            }
            let mut task = tasks.pop().unwrap_or_else(|| self.task(question));
            if known(self, task.question).is_none() {
                let awaited = self.advance(&mut task)?;
                tasks.push(task);
                tasks.extend(awaited.map(|awaited| self.task(awaited)));
            }
        }
    }

    /// The exact value of these shapes together.
    fn sum(&mut self, shapes: &[usize]) -> Result<usize, Stop> {
        let mut sum = 0;
        for &shape in shapes {
            self.answer(Question {
                shape,
                value: EXACT,
            })?;
            sum ^= self.shapes[shape].reach.len();
        }
        Ok(sum)
    }

    fn add_up_to(&mut self, shapes: &[usize], value: usize) -> Result<bool, Stop> {
        let Some((&shape, others)) = shapes.split_last() else {
            return Ok(value == 0);
        };
        let value = value ^ self.sum(others)?;
        self.answer(Question { shape, value })
    }

    /// Whether each move wins. It does if it leaves a graph of value 0.
    fn judge(
        &mut self,
        vertices: &[Vertex],
        wins: &mut FxHashMap<Vertex, bool>,
    ) -> Result<(), Stop> {
        let parts = self.split(vertices, None)?;
        let Some((largest, others)) = parts.split_last() else {
            return Ok(());
        };
        let sum_of_others = self.sum(&shapes_of(others))?;
        for (index, part) in parts.iter().enumerate() {
            // What the move leaves of this part must cancel all the other parts.
            let (beside, value) = match index < others.len() {
                true => (
                    Some(largest.shape),
                    sum_of_others ^ self.sum(&[part.shape])?,
                ),
                false => (None, sum_of_others),
            };
            for &made in &part.vertices {
                let mut left = shapes_of(&self.split(&part.vertices, Some(made))?);
                left.extend(beside);
                wins.insert(made, self.add_up_to(&left, value)?);
            }
        }
        Ok(())
    }

    /// The step for one shape. Its citations give shapes in place of steps.
    fn step(&mut self, shape: usize) -> Result<GrundyStep, Stop> {
        let Shape {
            vertices,
            reach,
            is_exact,
        } = &self.shapes[shape];
        let (vertices, moves, is_exact) = (vertices.clone(), reach.clone(), *is_exact);
        let mut left_by = |made: &Vertex| Ok(cite(&self.parts_after(shape, *made)?));
        let reach = moves.iter().map(|made| Ok((*made, left_by(made)?)));
        let reach = reach.collect::<Result<_, Stop>>()?;
        let avoid = is_exact
            .then(|| vertices.iter().map(left_by).collect())
            .transpose()?;
        Ok(GrundyStep {
            vertices,
            reach,
            avoid,
        })
    }

    /// Has a step for every shape that the parts rest on, the smallest first.
    fn certificate(&mut self, parts: &[Part]) -> Result<Grundy, Stop> {
        let (mut pending, mut found) = (shapes_of(parts), FxHashMap::default());
        while let Some(shape) = pending.pop() {
            if let Entry::Vacant(entry) = found.entry(shape) {
                let step = entry.insert(self.step(shape)?);
                pending.extend(cited_by(step).map(|cited| *cited as usize));
            }
        }
        let mut found = Vec::from_iter(found);
        found.sort_by_key(|(shape, step)| (step.vertices.len(), *shape));
        let mut numbers = vec![0; self.shapes.len()];
        for (number, (shape, _)) in (0..).zip(&found) {
            numbers[*shape] = number;
        }
        let mut steps: Vec<_> = found.into_iter().map(|(_, step)| step).collect();
        let mut parts = cite(parts);
        let in_parts = parts.iter_mut().map(|(_, cited)| cited);
        for cited in steps.iter_mut().flat_map(cited_by).chain(in_parts) {
            *cited = numbers[*cited as usize];
        }
        Ok(Grundy { steps, parts })
    }
}

fn cite(parts: &[Part]) -> Citations {
    parts
        .iter()
        .map(|part| (part.vertices[0], part.shape as u32))
        .collect()
}

fn cited_by(step: &mut GrundyStep) -> impl Iterator<Item = &mut u32> {
    let reached = step.reach.iter_mut().map(|(_, parts)| parts);
    let lists = reached.chain(step.avoid.iter_mut().flatten());
    lists.flatten().map(|(_, cited)| cited)
}

fn all_vertices(game: &Game) -> Vec<Vertex> {
    (0..game.num_vertices() as Vertex).collect()
}

pub(super) fn solve(game: &Game, certify: bool, meter: &mut Meter) -> Result<Solved, Stop> {
    let mut solver = Solver::new(game, meter);
    let parts = solver.split(&all_vertices(game), None)?;
    let first_wins = !solver.add_up_to(&shapes_of(&parts), 0)?;
    let certificate = certify.then(|| solver.certificate(&parts)).transpose()?;
    Ok(Solved::new(first_wins, certificate))
}

/// Whether each of the vertices that are left is a winning move.
pub(super) fn judge_moves(game: &Game, vertices: &[Vertex], meter: &mut Meter) -> Verdicts {
    let mut wins = FxHashMap::default();
    let judged = Solver::new(game, meter).judge(vertices, &mut wins);
    let verdict = |made| match wins.get(made) {
        Some(&wins) => Ok(wins),
        None => Err(judged.expect_err("only a limit leaves a move unjudged")),
    };
    vertices.iter().map(|made| (*made, verdict(made))).collect()
}

#[cfg(test)]
pub(super) fn value(game: &Game, meter: &mut Meter) -> Result<usize, Stop> {
    let mut solver = Solver::new(game, meter);
    let parts = solver.split(&all_vertices(game), None)?;
    solver.sum(&shapes_of(&parts))
}
