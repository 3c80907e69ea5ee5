//! What a reader needs to believe a failure: a checked certificate, a line of play, and the files.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Audit, Case, Failure, Fault, Subject};
use crate::base::error::{Error, Result};
use crate::base::output::{cannot_write, write_file};
use crate::files::{Format, LabelledGame, proof};
use crate::game::picture::{Diagram, Medium, Overlay};
use crate::game::proof::data::Certificate;
use crate::game::search::{Request, solve};
use crate::game::{Move, Position, proof as certificate};
use crate::reductions::Size;
use crate::reductions::strategy::{Blind, play_out};

const TIME: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(crate) struct Evidence {
    /// What is left of the game after the opening, and a checked certificate of its winner.
    certified: Option<(LabelledGame, Certificate)>,
    /// Who wins the game, opening and all, by that certificate.
    pub answer: Option<bool>,
    /// The opening, and best play from there to the end.
    pub line: Vec<Move>,
}

/// The files that were saved.
pub(crate) struct Saved {
    pub input: PathBuf,
    /// A game and its certificate.
    pub checkable: Option<[PathBuf; 2]>,
}

impl Audit {
    /// Fails rather than accuse a reduction on the word of a solver that has gone wrong.
    pub fn evidence(&self, failure: &Failure) -> Result<Evidence> {
        let Some(labelled) = &failure.output.game else {
            return Ok(Evidence::default());
        };
        let mut position =
            Position::after(&labelled.game, &failure.output.opening).map_err(Error::new)?;
        let (rest, mut meter) = (
            position.remaining_game(),
            self.limits.start().at_most(TIME).meter(),
        );
        let solved = solve(
            &rest,
            &Request {
                certify: true,
                ..Request::default()
            },
            &mut meter,
        );
        let Some(certificate) = solved.ok().and_then(|solved| solved.certificate) else {
            return Ok(Evidence::default());
        };
        let answer = position.winner_from(certificate.answer).is_first();
        let is_retracted = self.solver.is_none()
            && matches!(failure.fault, Fault::Winner | Fault::Choice(_))
            && answer == failure.expected;
        let checked = certificate::check(&rest, &certificate, meter.budget());
        if !is_retracted
            && checked
                .as_ref()
                .is_err_and(|refusal| refusal.stopped().is_some())
        {
            return Ok(Evidence::default());
        }
        if is_retracted || checked.is_err() {
            return Err(Error::new(format!(
                "gadgetry's own solver is at fault; please report it with {}",
                failure.case.show()
            )));
        }
        let is_finished = play_out(&mut position, &mut Blind, &mut meter).is_ok();
        let rest = LabelledGame {
            game: rest,
            labels: labelled.labels.clone(),
            drawing: None,
        };
        Ok(Evidence {
            certified: Some((rest, certificate)),
            answer: Some(answer),
            line: position.history().filter(|_| is_finished).collect(),
        })
    }
}

impl Evidence {
    pub fn save(&self, subject: &Subject, failure: &Failure, folder: &Path) -> Result<Saved> {
        std::fs::create_dir_all(folder).map_err(|cause| cannot_write(folder, &cause))?;
        let input = folder.join(if matches!(failure.case, Case::Game(_)) {
            "source.json"
        } else {
            "formula.qdimacs"
        });
        write_file(&input, |out| out.write_all(failure.case.text().as_bytes()))?;
        let mut game = folder.join("game.json");
        match (&failure.output.game, &failure.output.printed) {
            (Some(labelled), _) => write_file(&game, |out| Format::Json.write(labelled, out))?,
            (None, Some(printed)) => {
                write_file(&folder.join("output.txt"), |out| out.write_all(printed))?
            }
            (None, None) => {}
        }
        if let Some(labelled) = failure
            .output
            .game
            .as_ref()
            .filter(|drawn| Size::of(&drawn.game).total() <= Diagram::MOST)
        {
            let mut diagram = match (subject, &failure.case) {
                (Subject::Gadgets(gadgets), Case::Formula { cnf, .. }) => {
                    Diagram::of_assembled(cnf, gadgets)
                }
                (Subject::BuiltIn(target), Case::Formula { cnf, .. }) => {
                    Diagram::of_compiled(cnf, &target.reduce(cnf), Default::default())
                }
                _ => Diagram::of_game(labelled.clone()),
            };
            (diagram.labelled, diagram.title) = (labelled.clone(), failure.case.show());
            let picture = diagram.picture(&Overlay {
                moves: self.line.clone(),
                ..Overlay::default()
            });
            write_file(&folder.join("game.svg"), |out| {
                Medium::Svg.write(&picture, out)
            })?;
        }
        let Some((rest, certificate)) = &self.certified else {
            return Ok(Saved {
                input,
                checkable: None,
            });
        };
        if !failure.output.opening.is_empty() {
            game = folder.join("position.json");
            write_file(&game, |out| Format::Json.write(rest, out))?;
        }
        let path = folder.join("certificate.json");
        write_file(&path, |out| {
            proof::write(&proof::Proof::Winner(certificate.clone()), out)
        })?;
        Ok(Saved {
            input,
            checkable: Some([game, path]),
        })
    }
}
