//! Best play, move by move, beside the assignment that it builds.

use super::{Block, Replay, Subject, paragraph};
use crate::base::error::capitalised;
use crate::formula::{Lit, Quantifier, Var};
use crate::game::picture::{Step, clause_text};
use crate::game::{Move, Player, Position};
use crate::reductions::Role;
use crate::reductions::Role::*;
use crate::reductions::strategy::read_back;

/// Runs of so many moves with nothing to tell become one row.
const FOLDED: usize = 3;

struct Teller<'a> {
    subject: &'a Subject<'a>,
    /// The true literals after the move that is being told.
    values: Vec<Lit>,
}

impl Teller<'_> {
    fn true_literal(&self, clause: u32) -> Option<String> {
        let cnf = self.subject.cnf;
        cnf.clauses()[clause as usize]
            .iter()
            .find(|lit| self.values.contains(lit))
            .map(|&lit| cnf.show(lit))
    }

    fn blue(&self, role: Role, is_choice: bool) -> String {
        let cnf = self.subject.cnf;
        match role {
            Gate(var) if cnf.prefix()[var.index()] == Quantifier::Forall => {
                "threatens “yes”, a fork".to_owned()
            }
            Gate(_) | LastGate => "threatens the tooth".to_owned(),
            Literal(lit) if is_choice => {
                format!("chooses {}, and threatens “no”", cnf.show_value(lit))
            }
            Literal(lit) => format!("makes {} blue, with a threat", cnf.show(lit)),
            No(var) if is_choice => {
                format!(
                    "chooses {}, and threatens {}",
                    cnf.show_value(var.is(false)),
                    cnf.show(var.is(true))
                )
            }
            Key(_) => "threatens the lock".to_owned(),
            Yes(_) | No(_) => "reaches the next gate, with a threat".to_owned(),
            Check(clause) => match self.true_literal(clause) {
                Some(lit) => format!("threatens C{}, which touches the blue {lit}", clause + 1),
                None => format!("is no threat: C{} has no blue literal", clause + 1),
            },
            Goal => "takes the end of the path".to_owned(),
            _ => "has no threat left".to_owned(),
        }
    }

    /// `previous` is the role of the move before, and `known` values were set by then.
    fn hex(&self, mover: Player, role: Role, previous: Option<Role>, known: usize) -> String {
        let cnf = self.subject.cnf;
        let is_open = |var: Var| {
            cnf.prefix()[var.index()].is_exists()
                && self.values[..known].iter().all(|lit| lit.var() != var)
        };
        let is_choice = matches!(role, Literal(lit) if is_open(lit.var()))
            || matches!(role, No(var) if is_open(var));
        match (mover, previous) {
            (Player::First, _) => self.blue(role, is_choice),
            (_, Some(Gate(var))) if !cnf.prefix()[var.index()].is_exists() => {
                format!(
                    "stops the fork, and so chooses {}",
                    cnf.show_value(var.is(role != Yes(var)))
                )
            }
            (_, Some(Check(_))) if matches!(role, Check(_) | Goal) => {
                "is free to cut the path".to_owned()
            }
            _ => "stops the threat".to_owned(),
        }
    }

    /// The step from one vertex of the directed game to another, if it was a choice that matters.
    fn geography(&self, from: Role, to: Role) -> Option<String> {
        let cnf = self.subject.cnf;
        Some(match (from, to) {
            (Top(_), Literal(lit)) => format!("chooses {}", cnf.show_value(lit)),
            (_, Clause(clause)) => {
                let truth = if self.true_literal(clause).is_some() {
                    "true, like every clause"
                } else {
                    "false"
                };
                format!(
                    "names C{}, {}, which is {truth}",
                    clause + 1,
                    clause_text(cnf, &cnf.clauses()[clause as usize])
                )
            }
            (Clause(_), Literal(lit)) | (_, Occurrence(_, lit)) => {
                let is_true = self.values.contains(&lit);
                format!(
                    "names {}, which is {is_true}: its way is {}",
                    cnf.show(lit),
                    if is_true { "used up" } else { "open" }
                )
            }
            _ => return None,
        })
    }
}

/// For each move: why it is made, if it matters, and the value that it fixes.
fn notes(subject: &Subject, line: &Position) -> Vec<(Option<String>, String)> {
    let Subject { cnf, compiled, .. } = *subject;
    let role = |vertex: u32| compiled.roles[vertex as usize];
    let (mut position, mut teller) = (
        Position::new(line.game()),
        Teller {
            subject,
            values: Vec::new(),
        },
    );
    let mut previous = None;
    // A one-way piece stands for one step, which is chosen on entering it.
    let stops: Vec<Role> = line.visited().map(role).collect();
    let next_stop = |after: usize| {
        stops[after + 1..]
            .iter()
            .copied()
            .find(|role| !matches!(role, OneWay(..)))
    };
    let note = |(number, made): (usize, Move)| {
        let (mover, known) = (position.to_move(), teller.values.len());
        position.play(made);
        teller.values = read_back(cnf, compiled, &position);
        if !line.game().kind().is_hex() {
            let (from, to) = (stops[number], next_stop(number));
            let value = if let (Top(_), Some(Literal(lit))) = (from, to) {
                cnf.show_value(lit)
            } else {
                String::new()
            };
            return (
                to.filter(|_| !matches!(from, OneWay(..)))
                    .and_then(|to| teller.geography(from, to)),
                value,
            );
        }
        let is_last = number + 1 == line.history().len();
        let why = match is_last.then(|| position.winner()).flatten() {
            Some(winner) => Some(
                if winner == Player::BLUE {
                    "joins s to t"
                } else {
                    "cuts the last path"
                }
                .to_owned(),
            ),
            // In directed edge Hex only pairs of arcs are left then.
            None if previous == Some(Goal) => None,
            None => compiled
                .claimed_by(made)
                .ok()
                .map(role)
                .map(|role| teller.hex(mover, role, previous.replace(role), known)),
        };
        (
            why,
            teller
                .values
                .get(known)
                .map_or(String::new(), |&lit| cnf.show_value(lit)),
        )
    };
    line.history().enumerate().map(note).collect()
}

pub(super) fn describe(subject: &Subject, line: &Position, winner: Player) -> Vec<Block> {
    let (kind, notes, steps) = (
        subject.target.kind(),
        notes(subject, line),
        Step::history(&subject.diagram.labelled, line),
    );
    let (mut rows, mut ends) = (
        vec![
            ["move", "player", "plays", "why", "assignment"]
                .map(str::to_owned)
                .to_vec(),
        ],
        Vec::new(),
    );
    let plain = match kind.is_hex() {
        true => [
            "plays on, though the path is safe",
            "play on; Blue has an arc of each pair on its path",
        ],
        false => ["moves the token on", "move the token on"],
    };
    let mut done = 0;
    while let Some((why, value)) = notes.get(done) {
        let run = notes[done..]
            .iter()
            .take_while(|(why, _)| why.is_none())
            .count();
        let player = kind.player_name(Player::winner(steps[done].by == 0));
        rows.push(match run >= FOLDED {
            true => vec![
                format!("{}–{}", done + 1, done + run),
                "both".to_owned(),
                "…".to_owned(),
                plain[1].to_owned(),
                String::new(),
            ],
            false => vec![
                (done + 1).to_string(),
                player.to_owned(),
                steps[done].name.clone(),
                why.as_deref().unwrap_or(plain[0]).to_owned(),
                value.clone(),
            ],
        });
        done += if run >= FOLDED { run } else { 1 };
        ends.push(done);
    }
    let cnf = subject.cnf;
    let literals = read_back(cnf, subject.compiled, line);
    let values: Vec<bool> = cnf
        .variables()
        .map(|(var, _)| literals.contains(&var.is(true)))
        .collect();
    let clauses = cnf
        .first_false_clause(&values)
        .map_or("every clause is true".to_owned(), |clause| {
            format!("C{} is false", clause + 1)
        });
    vec![
        paragraph(
            "Each player copies the best strategy for the formula. The loser holds out as long as the gadgets allow.",
        ),
        Block::Replay(Replay {
            rows,
            ends,
            steps,
            svg: subject.diagram.live_svg(),
        }),
        paragraph(format!(
            "{} wins. With these values {clauses}.",
            capitalised(&subject.player(winner))
        )),
    ]
}
