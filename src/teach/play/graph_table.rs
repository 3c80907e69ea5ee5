//! Any of the built-in games, for the page.

use super::{Board, Chip, Highlight, Hint, Reply, Table, View};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result, capitalised};
use crate::formula::Lit;
use crate::game::picture::{Diagram, EDGE_SET_CLASSES, Part, Step, clause_text, edge_id};
use crate::game::proof::EdgeSet;
use crate::game::{Move, Pieces, Player, Position, Vertex};
use crate::games::Kind;
use crate::reductions::Truths;
use crate::teach::Subject;
use crate::teach::opponent::{self, Basis, Origin};
use crate::teach::subject::Matter;

/// Vertices and edges together. More would make the page sluggish.
pub(super) const MOST: u64 = 20_000;

pub(super) struct GraphTable {
    pub(super) diagram: Diagram,
    origin: Option<Origin>,
    pub(super) warnings: Vec<String>,
}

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
            warnings: Vec::new(),
        })
    }

    fn position(&self, moves: &[Move]) -> Result<Position<'_>> {
        Position::after(&self.diagram.labelled.game, moves).map_err(Error::new)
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
            let owner = if position.game().has_stones() {
                String::new()
            } else {
                format!("{}’s ", position.game().kind().player_in_prose(winner))
            };
            Highlight {
                name: owner + name,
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
            svg: self.diagram.live_svg(),
            title: self.diagram.title.clone(),
            rules: kind.rules(),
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
        let values = |Origin { cnf, instance, .. }: &Origin| {
            instance
                .values(cnf, &position)
                .into_iter()
                .map(|lit: Lit| cnf.show_value(lit))
                .collect()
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
}
