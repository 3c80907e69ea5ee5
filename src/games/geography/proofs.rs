//! Reads and writes each kind of proof about geography, and hands it to its checker.

use std::io;

use super::certificate::{matching, steps};
use super::equivalence::{self, one_way};
use super::proof_data::{Argument, GeographyHints, GeographyStage};
use super::{UNDIRECTED_EDGE_GEOGRAPHY, UNDIRECTED_GEOGRAPHY, is_geography, start};
use crate::base::budget::Meter;
use crate::base::error::Result;
use crate::base::input::json::Object;
use crate::base::refusal::{Refusal, require};
use crate::formula::Cnf;
use crate::game::proof::{self, EdgeSet, Hints, ProofWriter, foreign_certificate, foreign_proof};
use crate::game::{Game, Move, Player, Position, Renaming, Vertex};

pub(super) fn read_argument(
    method: &str,
    file: &Object,
) -> Result<Option<Box<dyn proof::Argument>>> {
    Ok(Some(Box::new(match method {
        "geography" => Argument::Geography(file.required("steps")?),
        "matching" => Argument::Matching {
            matching: file.required("steps")?,
            barrier: file.required("barrier")?,
        },
        _ => return Ok(None),
    })))
}

pub(super) fn read_hints(method: &str, file: &Object) -> Result<Option<Box<dyn Hints>>> {
    Ok(Some(Box::new(match method {
        "geography" => GeographyHints::Stages(file.required("steps")?),
        "one-way" => GeographyHints::OneWay {
            pieces: file.required("pieces")?,
            stages: file.required("steps")?,
        },
        _ => return Ok(None),
    })))
}

impl proof::Argument for Argument {
    fn method(&self) -> &'static str {
        match self {
            Self::Geography(_) => "geography",
            Self::Matching { .. } => "matching",
        }
    }

    fn write(&self, out: &mut ProofWriter) -> io::Result<()> {
        match self {
            Self::Geography(steps) => out.list("steps", steps),
            Self::Matching { matching, barrier } => {
                out.list("steps", matching)?;
                out.list("barrier", barrier)
            }
        }
    }

    fn num_steps(&self) -> usize {
        if let Self::Geography(steps) = self {
            steps.len()
        } else {
            0
        }
    }

    fn winner(&self, game: &Game, meter: &mut Meter) -> Result<Player, Refusal> {
        match self {
            _ if !is_geography(game) => Err(foreign_certificate(game)),
            Self::Geography(list) => steps::winner(game, start(game), list, meter),
            Self::Matching {
                matching: pairs,
                barrier,
            } => {
                require(
                    game.is(&UNDIRECTED_GEOGRAPHY),
                    "a matching is only for undirected-geography",
                )?;
                matching::winner(game, start(game), pairs, barrier)
            }
        }
    }

    fn witnesses(&self, _: &Game) -> Vec<(&'static str, Vec<[Vertex; 2]>)> {
        let Self::Matching { matching, .. } = self else {
            return Vec::new();
        };
        vec![("matching", matching.clone())]
    }

    fn edge_sets(&self, game: &Game) -> Vec<EdgeSet> {
        let Self::Matching { matching, .. } = self else {
            return Vec::new();
        };
        vec![(
            "matching",
            matching
                .iter()
                .filter_map(|&[a, b]| game.edge_between(a, b))
                .collect(),
        )]
    }

    fn winning_move(&self, position: &Position) -> Option<Move> {
        let mut both_ways = self
            .lasting_pairs()
            .iter()
            .flat_map(|&[a, b]| [(a, b), (b, a)]);
        both_ways
            .find(|&(from, _)| from == position.token())
            .map(|(_, to)| to)
    }

    fn lasting_pairs(&self) -> &[[Vertex; 2]] {
        if let Self::Matching { matching, .. } = self {
            matching
        } else {
            &[]
        }
    }
}

impl Hints for GeographyHints {
    fn method(&self) -> &'static str {
        match self {
            Self::Stages(_) => "geography",
            Self::OneWay { .. } => "one-way",
        }
    }

    fn write(&self, out: &mut ProofWriter) -> io::Result<()> {
        match self {
            Self::Stages(stages) => out.list("steps", stages),
            Self::OneWay { pieces, stages } => {
                out.list("pieces", pieces)?;
                out.list("steps", stages)
            }
        }
    }

    fn rename(&mut self, renaming: &Renaming) {
        match self {
            Self::Stages(stages) => {
                for GeographyStage {
                    when_true,
                    when_false,
                } in stages
                {
                    for made in when_true.iter_mut().chain(when_false) {
                        *made = renaming.of_move(*made);
                    }
                }
            }
            Self::OneWay { pieces, .. } => {
                for (from, entry, exit) in pieces {
                    *from = renaming.vertex(*from);
                    *entry = renaming.of_move(*entry);
                    *exit = renaming.of_move(*exit);
                }
            }
        }
    }

    fn follow(&self, cnf: &Cnf, game: &Game, meter: &mut Meter) -> Result<(), Refusal> {
        match self {
            _ if !is_geography(game) => Err(foreign_proof(game)),
            Self::Stages(stages) => equivalence::check(cnf, game, start(game), stages, meter),
            Self::OneWay { pieces, stages } => {
                require(
                    game.is(&UNDIRECTED_EDGE_GEOGRAPHY),
                    "one-way pieces are only for undirected-edge-geography",
                )?;
                let directed = one_way::directed_game(game, start(game), pieces, meter)?;
                equivalence::check(cnf, &directed, start(game), stages, meter)
            }
        }
    }
}
