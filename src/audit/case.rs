//! One input to a reduction, and the smaller inputs that are near it.

use crate::base::output::written;
use crate::files::Format;
use crate::formula::files::{qdimacs, readable};
use crate::formula::{Cnf, Lit, Quantifier, Var};
use crate::game::{Game, LabelledGame, Vertex, graph};
use crate::games::Kind;
use crate::reductions::claim::{self, Letters};

#[derive(Clone, Debug)]
pub(crate) enum Case {
    /// If it stutters, a program gets each clause with its first literal written twice.
    Formula {
        cnf: Cnf,
        stutters: bool,
    },
    Game(Game),
}

impl From<Cnf> for Case {
    fn from(cnf: Cnf) -> Self {
        Self::Formula {
            cnf,
            stutters: false,
        }
    }
}

impl Case {
    /// As a program reads it: QDIMACS, or a game's JSON.
    pub fn text(&self) -> String {
        let (cnf, stutters) = match self {
            Self::Game(game) => {
                return written(|out| Format::Json.write(&LabelledGame::bare(game.clone()), out));
            }
            Self::Formula { cnf, stutters } => (cnf, *stutters),
        };
        let line = |line: &str| match line.split_once(' ') {
            Some((first, _)) if stutters && first.parse::<i64>().is_ok() => {
                format!("{first} {line}\n")
            }
            _ => format!("{line}\n"),
        };
        written(|out| qdimacs::write(cnf, out))
            .lines()
            .map(line)
            .collect()
    }

    /// For people, on one line.
    pub fn show(&self) -> String {
        match self {
            Self::Formula {
                cnf,
                stutters: false,
            } => readable::show(cnf),
            Self::Formula { cnf, .. } => {
                format!(
                    "{}, with the first literal of each clause written twice",
                    readable::show(cnf)
                )
            }
            Self::Game(_) => self.text().split_whitespace().collect::<Vec<_>>().join(" "),
        }
    }

    pub fn letters(&self) -> Letters {
        match self {
            Self::Formula { cnf, .. } => claim::formula_letters(cnf),
            Self::Game(game) => claim::game_letters(game),
        }
    }

    /// The same formula with a stutter, if that makes a difference.
    pub fn stuttering(&self) -> Option<Self> {
        let Self::Formula {
            cnf,
            stutters: false,
        } = self
        else {
            return None;
        };
        (!cnf.clauses().literals().is_empty()).then(|| Self::Formula {
            cnf: cnf.clone(),
            stutters: true,
        })
    }

    /// Each is smaller, or as large and plainer, so that shrinking ends.
    pub fn simplifications(&self) -> Vec<Self> {
        match self {
            Self::Formula { cnf, stutters } => {
                let smaller = smaller_formulas(cnf).into_iter().map(|cnf| Self::Formula {
                    cnf,
                    stutters: *stutters,
                });
                stutters
                    .then(|| cnf.clone().into())
                    .into_iter()
                    .chain(smaller)
                    .collect()
            }
            Self::Game(game) => smaller_games(game).into_iter().map(Self::Game).collect(),
        }
    }
}

fn without<T: Clone>(items: &[T], index: usize) -> Vec<T> {
    [&items[..index], &items[index + 1..]].concat()
}

/// The formula without a variable. Its positive literal becomes the given value, or the given literal.
fn eliminated(cnf: &Cnf, var: Var, positive: Result<bool, Lit>) -> Cnf {
    let shifted = |lit: Lit| Lit::from_index(lit.index() - 2 * usize::from(lit.var() > var));
    let is_satisfied =
        |clause: &&[Lit]| positive.is_ok_and(|value| clause.contains(&var.is(value)));
    let replaced = |&lit: &Lit| match positive {
        _ if lit.var() != var => Some(shifted(lit)),
        Err(other) => Some(shifted(other.negated_if(!lit.is_positive()))),
        Ok(_) => None,
    };
    let open = cnf.clauses().iter().filter(|clause| !is_satisfied(clause));
    Cnf::new(
        without(cnf.prefix(), var.index()),
        open.map(|clause| clause.iter().filter_map(replaced)),
    )
}

fn fewer_variables(cnf: &Cnf) -> Vec<Cnf> {
    let ways = |var: Var| {
        let merged = (0..2 * var.index()).map(|other| Err(Lit::from_index(other)));
        [Ok(true), Ok(false)]
            .into_iter()
            .chain(merged)
            .map(move |positive| eliminated(cnf, var, positive))
    };
    cnf.variables()
        .rev()
        .flat_map(|(var, _)| ways(var))
        .collect()
}

fn smaller_formulas(cnf: &Cnf) -> Vec<Cnf> {
    let clauses: Vec<Vec<Lit>> = cnf.clauses().iter().map(<[Lit]>::to_vec).collect();
    let with = |clauses: Vec<Vec<Lit>>| Cnf::new(cnf.prefix().to_vec(), clauses);
    let mut all: Vec<Cnf> = (0..clauses.len())
        .map(|index| with(without(&clauses, index)))
        .collect();
    all.extend(fewer_variables(cnf));
    // Under strict alternation, and for faults of parity, variables can only go two at a time.
    for (second, _) in cnf.variables().skip(1) {
        for values in [[true, true], [true, false], [false, true], [false, false]] {
            all.push(eliminated(
                &eliminated(cnf, second, Ok(values[1])),
                Var::new(second.index() - 1),
                Ok(values[0]),
            ));
        }
    }
    for (index, place) in (0..clauses.len())
        .flat_map(|index| (0..clauses[index].len()).map(move |place| (index, place)))
    {
        let mut shorter = clauses.clone();
        shorter[index].remove(place);
        all.push(with(shorter));
    }
    for (var, quantifier) in cnf.variables() {
        if cnf.clauses().literals().iter().find(|lit| lit.var() == var) == Some(&var.is(false)) {
            all.push(with(
                clauses
                    .iter()
                    .map(|clause| {
                        clause
                            .iter()
                            .map(|lit| lit.negated_if(lit.var() == var))
                            .collect()
                    })
                    .collect(),
            ));
        }
        if quantifier == Quantifier::Forall {
            let mut prefix = cnf.prefix().to_vec();
            prefix[var.index()] = Quantifier::Exists;
            all.push(Cnf::new(prefix, clauses.clone()));
        }
    }
    all
}

/// The marked vertices come first.
pub(super) fn game(
    kind: Kind,
    vertices: usize,
    edges: impl IntoIterator<Item = [Vertex; 2]>,
) -> Game {
    Game::marking_first(kind.definition(), graph(vertices, edges))
}

/// How many of the first vertices of such a game are special.
pub(super) fn fixed_vertices(kind: Kind) -> usize {
    kind.about().marks.len()
}

fn smaller_games(larger: &Game) -> Vec<Game> {
    let (kind, vertices, edges) = (
        larger.kind(),
        larger.num_vertices(),
        larger.edges().collect::<Vec<_>>(),
    );
    let mut all = Vec::new();
    for gone in fixed_vertices(kind) as Vertex..vertices as Vertex {
        let shifted = |edge: [Vertex; 2]| edge.map(|end| end - Vertex::from(end > gone));
        all.push(game(
            kind,
            vertices - 1,
            edges
                .iter()
                .copied()
                .filter(|edge| !edge.contains(&gone))
                .map(shifted),
        ));
        for other in 0..gone {
            let kept = edges
                .iter()
                .filter(|&&edge| edge != [gone, other] && edge != [other, gone]);
            all.push(game(
                kind,
                vertices - 1,
                kept.map(|edge| shifted(edge.map(|end| if end == gone { other } else { end }))),
            ));
        }
    }
    all.extend((0..edges.len()).map(|index| game(kind, vertices, without(&edges, index))));
    all
}
