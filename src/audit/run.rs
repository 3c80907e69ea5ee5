//! The course of an audit: proof, search, mutation, evidence and verdict.

use std::time::Duration;

use super::search::Findings;
use super::settings::refuse;
use super::{
    Case, Mutant, Need, Plays, Report, Scope, Settings, Source, Subject, Unproved, Unsettled,
    Verdict,
};
use crate::base::error::{Error, Result, Setting};
use crate::base::host::Stopwatch;
use crate::reductions::gadgets::{Gadgets, prove};

/// A short budget for the search does not cut a proof short.
const LEAST_PROOF_TIME: Duration = Duration::from_secs(60);

/// After a proof, the search is only a second opinion and a test of the claims.
const TIME_BESIDE_A_PROOF: Duration = Duration::from_secs(2);

/// A reduction, and settings that make sense for it.
#[derive(Debug)]
pub struct Audit<'a> {
    pub(super) subject: Subject<'a>,
    pub(super) settings: Settings,
    pub(super) scope: Scope,
}

/// What the steps of an audit found.
struct Work {
    proof: Option<Result<usize, Unproved>>,
    findings: Findings,
    plays: Option<Plays>,
    mutants: Option<Vec<Mutant>>,
    is_replay: bool,
}

impl<'a> Audit<'a> {
    /// Fails if the settings contradict each other or the subject.
    pub fn new(subject: Subject<'a>, settings: Settings) -> Result<Self> {
        let settings = settings.completed_for(&subject)?;
        Ok(Self {
            scope: settings.scope(),
            subject,
            settings,
        })
    }

    /// Searches until an input fails or the budget is spent, and proves and mutates if asked to.
    ///
    /// A wrong reduction is no error, but a report. This fails only if a program cannot be run at
    /// all, or our own solver is caught in a mistake.
    pub fn run(&self) -> Result<Report> {
        let begun = Stopwatch::start();
        let settings = &self.settings;
        let gadgets = self.subject.as_gadgets();
        let proof = gadgets
            .filter(|_| settings.prove)
            .map(|gadgets| self.prove(gadgets));

        let is_second_opinion = settings.mutate || matches!(proof, Some(Ok(_)));
        let findings = self.search(if is_second_opinion && settings.up_to.is_none() {
            settings.budget.min(TIME_BESIDE_A_PROOF)
        } else {
            settings.budget
        })?;

        let mutants = match gadgets {
            Some(gadgets) if settings.mutate && findings.failure.is_none() => {
                Some(self.mutate(gadgets, settings.budget)?)
            }
            _ => None,
        };
        let plays = findings.failure.is_none().then(|| self.plays());
        let work = Work {
            proof,
            plays: plays.transpose()?.flatten(),
            findings,
            mutants,
            is_replay: false,
        };
        self.report(work, begun)
    }

    /// Judges one input as it is, such as an earlier counterexample.
    ///
    /// Also fails if the settings leave this input out, or ask for more than one input can show.
    pub fn replay(&self, source: &Source) -> Result<Report> {
        let begun = Stopwatch::start();
        let settings = &self.settings;
        if settings.prove || settings.mutate || settings.up_to.is_some() {
            return refuse("a replay judges one input, so it cannot prove, mutate or cover a size");
        }
        let case = match (source, settings.from) {
            (Source::Formula(formula), None) => Case::from(formula.cnf.clone()),
            (Source::Game(game), Some(from)) if game.kind() == from => {
                Case::Game(game.0.game.clone())
            }
            (Source::Game(game), Some(from)) => {
                return refuse(format!("the game to replay is {}, not {from}", game.kind()));
            }
            _ => return refuse(format!("a {} is needed here", settings.input_noun())),
        };
        if !self.scope.admits(&case) {
            return Err(Error::about(
                "{} leaves out the input to replay",
                [Setting::Assume],
            ));
        }
        let work = Work {
            proof: None,
            plays: None,
            findings: self.judge_one(case)?,
            mutants: None,
            is_replay: true,
        };
        self.report(work, begun)
    }

    fn prove(&self, gadgets: &Gadgets) -> Result<usize, Unproved> {
        let time = self.settings.budget.max(LEAST_PROOF_TIME);
        let budget = &self.settings.limits.start().at_most(time);
        prove(gadgets, budget).map_err(|unproved| Unproved::of(unproved.explained(gadgets, budget)))
    }

    fn unsettled(&self, work: &Work) -> Vec<Unsettled> {
        let findings = &work.findings;
        let mut open = Vec::new();
        if matches!(work.proof, Some(Err(_))) {
            open.push(Unsettled::Proof);
        }
        if findings.undecided > 0 {
            open.push(Unsettled::Cases(findings.undecided));
        }
        if let Some(level) = self.settings.up_to.filter(|&level| !findings.covers(level)) {
            open.push(Unsettled::Coverage(level));
        }
        if !self.settings.claims.is_empty() && findings.true_cases + findings.false_cases == 0 {
            open.push(Unsettled::Claims);
        }
        let is_unknown = |mutant: &&Mutant| matches!(mutant.need, Need::Unknown);
        let unknown = work.mutants.iter().flatten().filter(is_unknown).count();
        if unknown > 0 {
            open.push(Unsettled::Parts(unknown));
        }
        open
    }

    fn verdict(&self, work: &Work, unsettled: &[Unsettled]) -> Verdict {
        let findings = &work.findings;
        let has_both_answers = findings.true_cases > 0 && findings.false_cases > 0;
        // An interrupted replay has judged nothing.
        let is_replayed = work.is_replay && findings.undecided == 0 && findings.total() > 0;
        if findings.failure.is_some() {
            Verdict::Fail
        } else if self.settings.strict && !unsettled.is_empty() {
            Verdict::Undecided
        } else if matches!(work.proof, Some(Ok(_))) {
            Verdict::Proved
        } else if has_both_answers || is_replayed {
            Verdict::Pass
        } else {
            Verdict::Undecided
        }
    }

    fn report(&self, work: Work, begun: Stopwatch) -> Result<Report> {
        let unsettled = self.unsettled(&work);
        let verdict = self.verdict(&work, &unsettled);
        let findings = work.findings;
        let mut counterexample = self.counterexample(&findings);
        if let Some(found) = &mut counterexample {
            self.confirm(found)?;
        }
        Ok(Report {
            verdict,
            true_cases: findings.true_cases,
            false_cases: findings.false_cases,
            undecided: findings.undecided,
            random_cases: findings.random,
            covered: findings.covered(),
            claims: self.settings.claims.clone(),
            proof: work.proof,
            plays: work.plays,
            counterexample,
            mutants: work.mutants,
            unsettled,
            seconds: begun.seconds(),
            settings: Box::new(self.settings.clone()),
        })
    }
}
