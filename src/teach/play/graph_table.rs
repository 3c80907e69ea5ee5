//! Any of the built-in games, for the page.

use super::recording::{MOST_STATES, record};
use super::{Board, Chip, Highlight, Hint, Reading, Recording, Reply, Table, View};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result, capitalised};
use crate::base::output::written;
use crate::files::Format;
use crate::formula::Lit;
use crate::game::picture::{Diagram, EDGE_SET_CLASSES, Part, Step, clause_text, edge_id};
use crate::game::proof::EdgeSet;
use crate::game::{Game, LabelledGame, Move, Pieces, Player, Position, Vertex};
use crate::games::Kind;
use crate::reductions::Truths;
use crate::suite::sha256;
use crate::teach::Subject;
use crate::teach::opponent::{self, Basis, Origin};
use crate::teach::subject::Matter;

/// Vertices and edges together. More would make the page sluggish.
pub(super) const MOST: u64 = 20_000;

pub(super) struct GraphTable {
    pub(super) diagram: Diagram,
    origin: Option<Origin>,
    reading: Option<Reading>,
    pub(super) warnings: Vec<String>,
    /// What goes before the rules of the game on its graph.
    pub(super) preface: &'static str,
}

fn key_of(game: &Game) -> String {
    let bare = written(|out| Format::Json.write(&LabelledGame::bare(game.clone()), out));
    // The key goes into the address, so it is kept short.
    sha256(bare.as_bytes())[..24].to_owned()
}

const MATCHING: &str = "A matching is a set of edges of which no two share a vertex. The winner always moves \
                        along the matching’s edge at the token, and so is never stuck.";
const TWO_SETS: &str = "Whenever the other player takes an edge of one set, the winner makes up for it with \
                        an edge of the other.";

pub(super) fn result(kind: Kind, winner: Player) -> String {
    let how = kind.definition().ending_in_words(winner);
    format!(
        "{} wins: {how}.",
        capitalised(&kind.player_in_prose(winner))
    )
}

pub(super) fn remark(basis: Basis, kind: Kind) -> &'static str {
    match basis {
        Basis::Formula => "It follows the formula’s strategy, and will win.",
        Basis::Polynomial if kind.about().pieces == Pieces::Stones => {
            "It follows its two sets of edges, and will win."
        }
        Basis::Polynomial => "It follows the matching, and will win.",
        Basis::Search => "It has solved the position, and will win.",
        Basis::Lost => "It has solved the position: you can win.",
        Basis::Resisting => {
            "It follows the formula’s strategy for the losing side, and has found no slip of yours."
        }
        Basis::Guess => "It is only guessing: the search ran out of time.",
    }
}

fn forced_moves(position: &Position) -> Vec<Move> {
    let (mut ahead, rules) = (position.clone(), position.game().definition());
    while ahead.winner().is_none() {
        let moves = ahead.moves().into_iter();
        let sound = moves.filter(|&made| !rules.is_plain_blunder(&ahead, made));
        match sound.take(2).collect::<Vec<_>>()[..] {
            [only] => ahead.play(only),
            _ => break,
        }
    }
    ahead.history().skip(position.history().len()).collect()
}

impl GraphTable {
    pub fn of(subject: &Subject) -> Result<Self> {
        subject.admit(MOST, "play it")?;
        let Matter::Formula(formula, reduction) = &subject.matter else {
            return Ok(Self {
                diagram: subject.diagram(),
                origin: None,
                reading: None,
                preface: "",
                warnings: Vec::new(),
            });
        };
        let cnf = formula.cnf.clone();
        let instance = reduction.definition().build(&cnf);
        let diagram = instance.clone().diagram(&cnf, subject.style);
        Ok(Self {
            diagram,
            origin: Some(Origin {
                cnf,
                instance,
                truths: Truths::default(),
            }),
            reading: Some(Reading::of(formula, reduction, subject.text.as_deref())),
            preface: "",
            warnings: Vec::new(),
        })
    }

    fn position(&self, moves: &[Move]) -> Result<Position<'_>> {
        Position::after(&self.diagram.labelled.game, moves).map_err(Error::new)
    }

    fn literals(&self, position: &Position) -> Vec<Lit> {
        let read = |origin: &Origin| origin.instance.values(&origin.cnf, position);
        self.origin.as_ref().map(read).unwrap_or_default()
    }

    fn truth(&self, budget: &Budget) -> Option<bool> {
        let Origin { cnf, truths, .. } = self.origin.as_ref()?;
        truths
            .after(cnf, &[], &mut budget.time_share(4).meter())
            .ok()
    }

    fn open_position(&self, moves: &[Move]) -> Result<Position<'_>> {
        let position = self.position(moves)?;
        if position.winner().is_some() {
            return Err(Error::new("the game is over"));
        }
        Ok(position)
    }

    fn highlights(&self, position: &Position, budget: &Budget) -> Vec<Highlight> {
        let Ok(Some((winner, argument))) = opponent::polynomial_plan(position, &mut budget.meter())
        else {
            return Vec::new();
        };
        let highlight = |((name, edges), class): (EdgeSet, _)| {
            let (owner, meaning) = if position.game().has_stones() {
                (String::new(), TWO_SETS)
            } else {
                let player = position.game().kind().player_in_prose(winner);
                (format!("{player}’s "), MATCHING)
            };
            Highlight {
                name: owner + name,
                meaning,
                class,
                ids: edges.into_iter().map(edge_id).collect(),
                side: winner.index(),
            }
        };
        argument
            .edge_sets(position.game())
            .into_iter()
            .zip(EDGE_SET_CLASSES)
            .map(highlight)
            .collect()
    }
}

impl Table for GraphTable {
    fn board(&self) -> Board {
        let (labelled, kind) = (&self.diagram.labelled, self.diagram.labelled.game.kind());
        let mut board = Board {
            key: key_of(&labelled.game),
            reading: self.reading.clone(),
            svg: self.diagram.live_svg(),
            title: self.diagram.title.clone(),
            rules: self.preface.to_owned() + &kind.rules(),
            players: [Player::First, Player::Second].map(|player| kind.player_in_prose(player)),
            warnings: self.warnings.clone(),
            ..Board::default()
        };
        if let Some(Origin { cnf, .. }) = &self.origin {
            let chip = |part: Part, text| Chip {
                text,
                class: part.class(),
            };
            board.variables = cnf
                .variables()
                .map(|(var, _)| chip(Part::Variable(var.index()), cnf.show_bound(var)))
                .collect();
            let clause = |(index, clause)| {
                let text = format!("({})", clause_text(cnf, clause));
                chip(Part::Clause(index), text)
            };
            board.clauses = cnf.clauses().iter().enumerate().map(clause).collect();
        } else if labelled.game.has_token() {
            board.starts = (0..labelled.game.num_vertices() as Vertex)
                .map(|vertex| labelled.vertex_name(vertex))
                .collect();
            board.start = Some(labelled.game.setup().marks[0]);
        }
        board
    }

    fn view(&self, moves: &[Move], budget: &Budget) -> Result<View> {
        let (labelled, position) = (&self.diagram.labelled, self.position(moves)?);
        let winner = position.winner();
        let literals = self.literals(&position);
        let values = |Origin { cnf, .. }: &Origin| {
            let shown = literals.iter().map(|&lit| cnf.show_value(lit));
            shown.collect()
        };
        let mut options = Vec::new();
        if winner.is_none() {
            for made in position.moves() {
                options.push(Step::of(labelled, &position, made));
            }
        }
        Ok(View {
            steps: Step::history(labelled, &position),
            options,
            forced: forced_moves(&position),
            to_move: position.to_move().index(),
            result: winner.map(|winner| result(labelled.game.kind(), winner)),
            values: self.origin.as_ref().map(values).unwrap_or_default(),
            winner: winner.map(Player::index),
            literals: literals.iter().map(|lit| lit.index()).collect(),
            truth: winner.and_then(|_| self.truth(budget)),
            highlights: self.highlights(&position, budget),
        })
    }

    fn reply(&self, moves: &[Move], budget: &Budget) -> Result<Reply> {
        let position = self.open_position(moves)?;
        let (made, basis) = opponent::reply(&position, self.origin.as_ref(), budget);
        Ok(Reply {
            made,
            remark: remark(basis, position.game().kind()),
            guess: basis == Basis::Guess,
        })
    }

    fn hints(&self, moves: &[Move], budget: &Budget) -> Result<Vec<(Move, Hint)>> {
        let hints = opponent::hints(&self.open_position(moves)?, self.origin.as_ref(), budget);
        Ok(hints
            .into_iter()
            .map(|(made, wins)| (made, wins.into()))
            .collect())
    }

    fn record(&self, moves: &[Move], budget: &Budget) -> Result<Recording> {
        let read = |position: &Position| {
            self.literals(position)
                .into_iter()
                .map(Lit::index)
                .collect()
        };
        let (root, truth) = (self.position(moves)?, self.truth(budget));
        let cause = match record(&self.diagram.labelled, &root, &read, &mut budget.meter()) {
            Ok(Some(recording)) => return Ok(Recording { truth, ..recording }),
            Ok(None) => Error::past_limit(format!(
                "a player can reach more than {MOST_STATES} positions"
            )),
            Err(stop) => Error::stopped(stop, format!("solving every position ran {stop}")),
        };
        Err(cause.after("cannot export this game"))
    }
}
