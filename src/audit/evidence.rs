//! What a reader needs to believe a failure: a checked certificate, a line of play, and the files.

use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;

use super::product::unrepeatable;
use super::search::Findings;
use super::subject::Form;
use super::{Audit, Case, Fault, OwnGame, Turn};
use crate::api::{Game, Reduction};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::output::{cannot_write, write_file};
use crate::files::Format;
use crate::formula::Formula;
use crate::game::picture::{Diagram, Medium, Overlay, Picture, Style};
use crate::game::proof::{Certificate, Proof};
use crate::game::search::{BestLine, MoveChooser, Request, solve};
use crate::game::{LabelledGame, Position};

const TIME: Duration = Duration::from_secs(10);

/// An input to a reduction.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Source {
    /// A formula.
    Formula(Formula),
    /// A game, for a reduction between games.
    Game(Game),
}

/// An input that a reduction gets wrong, and what it made of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Counterexample {
    /// The input. A command may have been given it with repeated literals: see [`Self::source_text`].
    pub source: Source,
    /// What is wrong.
    pub fault: Fault,
    /// The input's answer, after any choices that the fault names.
    pub expected: bool,
    /// Whether every input that is one step simpler was seen not to fail in this way.
    pub is_minimal: bool,
    /// The game that the reduction made, if it is a built-in one.
    pub game: Option<Game>,
    /// The game that the reduction made, if it is one of your own.
    pub own_game: Option<OwnGame>,
    /// The moves that stand for the choices of a [`Fault::Choice`].
    pub opening: Vec<u32>,
    /// Whether the first player wins the game after the opening, by a checked certificate. `None`
    /// if no certificate was found in time, or none was sought, as for a mutant's witness.
    pub certified_answer: Option<bool>,
    /// The opening, and best play from there to the end. Empty if that was not found. In a game of
    /// your own, each move is given by its place among the legal ones.
    pub line: Vec<u32>,
    /// The same line, with each move's player and name.
    pub turns: Vec<Turn>,
    /// What a command printed.
    pub stdout: Option<Vec<u8>>,
    /// The end of the standard error of the command, or of the solver that crashed.
    pub stderr: String,
    case: Case,
    /// Whether the line ends because the loser has no move.
    pub(super) ends_stuck: bool,
    /// The reduction, if a picture can show its gadgets.
    reduction: Option<Reduction>,
    /// What is left of the game after the opening, and the certificate of its winner.
    certified: Option<(LabelledGame, Certificate)>,
}

/// The files of a counterexample that other commands can read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Saved {
    /// The input, which can be replayed.
    pub source: PathBuf,
    /// A game and the certificate of its winner, which can be checked.
    pub checkable: Option<[PathBuf; 2]>,
}

impl Audit<'_> {
    /// The subject, if it is a reduction whose gadgets we know.
    pub(super) fn reduction(&self) -> Option<Reduction> {
        match &self.subject.0 {
            Form::BuiltIn => self.settings.target().map(Reduction::from),
            Form::Gadgets(gadgets) => Some(crate::api::Gadgets(gadgets.clone()).into()),
            _ => None,
        }
    }

    pub(super) fn counterexample(&self, findings: &Findings) -> Option<Counterexample> {
        let failure = findings.failure.clone()?;
        let source = match &failure.case {
            Case::Formula { cnf, .. } => Source::Formula(Formula::from_cnf(cnf.clone())),
            Case::Game(game) => Source::Game(Game(LabelledGame::bare(game.clone()))),
        };
        Some(Counterexample {
            source,
            fault: failure.fault,
            expected: failure.expected,
            is_minimal: findings.is_minimal,
            game: failure.output.game.map(Game),
            own_game: failure.output.own_game,
            opening: failure.output.opening,
            certified_answer: None,
            line: Vec::new(),
            turns: Vec::new(),
            ends_stuck: false,
            stdout: failure.output.printed,
            stderr: failure.output.complaint,
            case: failure.case,
            reduction: self.reduction(),
            certified: None,
        })
    }

    fn confirm_own(&self, game: &OwnGame, found: &mut Counterexample) {
        match game
            .0
            .confirmed(&self.settings.limits.start().at_most(TIME))
        {
            Ok(confirmed) if confirmed.winner.is_first() != found.expected => {
                found.certified_answer = Some(!found.expected);
                found.line = confirmed.places;
                found.turns = confirmed.turns;
                found.ends_stuck = confirmed.ends_stuck;
            }
            Ok(_) => found.fault = Fault::Broken(unrepeatable()),
            Err(error) if matches!(error.kind(), ErrorKind::Stopped(_)) => {}
            Err(error) => found.fault = Fault::Broken(error),
        }
    }

    /// Adds a checked certificate and a line of play, if there is time.
    ///
    /// Fails rather than accuse a reduction on the word of a solver that has gone wrong.
    pub(super) fn confirm(&self, found: &mut Counterexample) -> Result<()> {
        if let (Some(game), Fault::Winner) = (found.own_game.clone(), &found.fault) {
            self.confirm_own(&game, found);
        }
        let Some(Game(labelled)) = &found.game else {
            return Ok(());
        };
        let mut position = Position::after(&labelled.game, &found.opening).map_err(Error::new)?;
        let rest = position
            .remaining_game()
            .expect("only Hex and geography have openings");
        let mut meter = self.settings.limits.start().at_most(TIME).meter();
        let request = Request {
            certify: true,
            ..Request::default()
        };
        let solved = solve(&rest, &request, &mut meter);
        let Some(certificate) = solved.ok().and_then(|solved| solved.certificate) else {
            return Ok(());
        };

        let answer = position.winner_from(certificate.answer).is_first();
        let contradicts_itself = self.settings.solver.is_none()
            && found.fault.is_wrong_winner()
            && answer == found.expected;
        match certificate.check(&rest, meter.budget()) {
            Ok(()) if !contradicts_itself => {}
            Err(refusal) if !contradicts_itself && refusal.stopped().is_some() => return Ok(()),
            _ => {
                return Err(Error::internal(format!(
                    "gadgetry's own solver is at fault; please report it with {}",
                    found.case.show()
                )));
            }
        }

        if BestLine::new(&labelled.game)
            .finish(&mut position, &mut meter)
            .is_ok()
        {
            found.line = position.history().collect();
            let first_mover = labelled.game.to_move();
            let players = [first_mover, !first_mover].into_iter().cycle();
            let turn = |(player, made)| Turn {
                player,
                name: labelled.move_name(made),
            };
            found.turns = players.zip(position.history()).map(turn).collect();
            // A game of stones ends when one side has joined or cut, though moves may be left.
            found.ends_stuck =
                !labelled.game.has_stones() && position.winner() == Some(!position.to_move());
        }
        let rest = LabelledGame {
            labels: labelled.labels.clone(),
            ..LabelledGame::bare(rest)
        };
        found.certified = Some((rest, certificate));
        found.certified_answer = Some(answer);
        Ok(())
    }
}

impl Counterexample {
    /// The input as a command reads it: QDIMACS, or a game's JSON.
    pub fn source_text(&self) -> String {
        self.case.text()
    }

    /// The input on one line, for people. A game that a command was given is shown as the JSON that it read.
    pub fn describe_source(&self) -> String {
        match (&self.case, &self.stdout) {
            (Case::Game(_), Some(_)) => self.case.text().split_whitespace().join(" "),
            _ => self.case.show(),
        }
    }

    /// Writes the input, the game, its picture and its certificate, as far as they exist.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<Saved> {
        let folder = folder.as_ref();
        std::fs::create_dir_all(folder).map_err(|cause| cannot_write(folder, &cause))?;
        let source = folder.join(match self.case {
            Case::Formula { .. } => "formula.qdimacs",
            Case::Game(_) => "source.json",
        });
        write_file(&source, |out| out.write_all(self.case.text().as_bytes()))?;

        let mut game_file = folder.join("game.json");
        if let Some(Game(labelled)) = &self.game {
            write_file(&game_file, |out| Format::Json.write(labelled, out))?;
            if let Some(picture) = self.picture() {
                write_file(&folder.join("game.svg"), |out| {
                    Medium::Svg.write(&picture, out)
                })?;
            }
        } else if let Some(game) = &self.own_game {
            write_file(&folder.join("output.txt"), |out| writeln!(out, "{game:?}"))?;
        } else if let Some(printed) = &self.stdout {
            write_file(&folder.join("output.txt"), |out| out.write_all(printed))?;
        }

        let mut checkable = None;
        if let Some((rest, certificate)) = &self.certified {
            if !self.opening.is_empty() {
                game_file = folder.join("position.json");
                write_file(&game_file, |out| Format::Json.write(rest, out))?;
            }
            let proof_file = folder.join("certificate.json");
            let winner = Proof::Winner(certificate.clone());
            write_file(&proof_file, |out| winner.write(out))?;
            checkable = Some([game_file, proof_file]);
        }
        Ok(Saved { source, checkable })
    }

    /// The game after the line of play, if it is a built-in one that is small enough to draw.
    pub(crate) fn picture(&self) -> Option<Picture> {
        let Game(labelled) = self.game.as_ref()?;
        if labelled.game.size() as u64 > Diagram::MOST {
            return None;
        }
        let mut diagram = match (&self.reduction, &self.case) {
            (Some(reduction), Case::Formula { cnf, .. }) => reduction
                .definition()
                .build(cnf)
                .diagram(cnf, Style::default()),
            _ => Diagram::of_game(labelled.clone()),
        };
        diagram.labelled = labelled.clone();
        diagram.title = self.describe_source();
        Some(diagram.picture(&Overlay {
            moves: self.line.clone(),
            ..Overlay::default()
        }))
    }
}
