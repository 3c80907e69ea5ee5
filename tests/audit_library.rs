//! `gadgetry::audit`, used as a program would.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use gadgetry::audit::{Audit, Fault, Report, Settings, Source, Subject, Unsettled, Verdict};
use gadgetry::{
    Claim, Error, ErrorKind, Formula, Game, Kind, Options, Output, Player, Proof, Quantifier,
    Rules, Target,
};

/// The budget is reached only if no counterexample is found.
fn settings() -> Settings {
    let mut settings = Settings::default();
    settings.budget = Duration::from_secs(60);
    settings.limits.time = Some(settings.budget);
    settings.limits.threads = 1;
    settings
}

fn run(subject: Subject, settings: Settings) -> Report {
    Audit::new(subject, settings).unwrap().run().unwrap()
}

fn to_geography(formula: &Formula) -> Result<Game, Error> {
    gadgetry::compile(formula, Target::Geography, &Options::default())
}

#[test]
fn a_right_closure_passes_and_may_borrow_on_the_callers_thread() {
    let (calls, caller) = (AtomicUsize::new(0), std::thread::current().id());
    let reduction = |formula: &Formula| {
        assert_eq!(std::thread::current().id(), caller);
        calls.fetch_add(1, Ordering::Relaxed);
        to_geography(formula)
    };
    let mut settings = settings();
    settings.budget = Duration::from_secs(2);
    settings.up_to = Some([1, 1]);
    let report = run(Subject::formula_map(reduction), settings);
    assert_eq!(report.verdict, Verdict::Pass);
    assert_eq!(report.covered, [[1, 1]]);
    let cases = report.true_cases + report.false_cases;
    assert_eq!(calls.into_inner() as u64, cases);
}

#[test]
fn a_closures_error_is_a_failure_with_its_shrunk_input() {
    let reduction = |formula: &Formula| match formula.num_variables() {
        0 | 1 => Ok(to_geography(formula).unwrap()),
        _ => Err("too many variables"),
    };
    let report = run(Subject::formula_map(reduction), settings());
    let found = report.counterexample.unwrap();
    let cause = "the reduction fails: too many variables";
    assert_eq!(found.fault, Fault::Broken(Error::new(cause)));
    assert!(found.is_minimal && found.source_text().starts_with("p cnf 2 0\n"));
}

#[test]
fn a_panic_is_a_failure_with_its_shrunk_input() {
    let reduction = |formula: &Formula| {
        assert!(formula.num_clauses() < 2, "too many clauses");
        to_geography(formula)
    };
    let report = run(Subject::formula_map(reduction), settings());
    let found = report.counterexample.unwrap();
    assert_eq!(
        found.fault.to_string(),
        "your code panics: too many clauses"
    );
    assert!(found.source_text().starts_with("p cnf 0 2\n"));
}

/// The formula's own game, in which each variable is set by its quantifier's player.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Assignment {
    owners: Vec<Player>,
    clauses: Vec<Vec<i32>>,
    literals: Vec<i32>,
}

impl Rules for Assignment {
    type Move = i32;
    type Key = Self;

    fn to_move(&self) -> Player {
        *self
            .owners
            .get(self.literals.len())
            .unwrap_or(&Player::First)
    }

    fn moves(&self) -> Vec<i32> {
        let variable = self.literals.len() as i32 + 1;
        vec![variable, -variable]
    }

    fn play(&mut self, literal: &i32) {
        self.literals.push(*literal);
    }

    fn key(&self) -> Self {
        self.clone()
    }

    fn winner(&self) -> Option<Player> {
        let holds = |clause: &Vec<i32>| clause.iter().any(|one| self.literals.contains(one));
        let is_over = self.literals.len() == self.owners.len();
        is_over.then(|| Player::winner(self.clauses.iter().all(holds)))
    }
}

fn to_assignment(formula: &Formula, owner_of_forall: Player) -> Result<Assignment, Error> {
    let owner = |&quantifier| match quantifier {
        Quantifier::Exists => Player::First,
        _ => owner_of_forall,
    };
    Ok(Assignment {
        owners: formula.prefix().iter().map(owner).collect(),
        clauses: formula.clauses().collect(),
        literals: Vec::new(),
    })
}

#[test]
fn a_reduction_to_rules_of_ones_own_is_audited() {
    let mut brief = settings();
    brief.budget = Duration::from_secs(1);
    let right = Subject::formula_map(|formula| to_assignment(formula, Player::Second));
    assert_eq!(run(right, brief).verdict, Verdict::Pass);

    let wrong = Subject::formula_map(|formula| to_assignment(formula, Player::First));
    let found = run(wrong, settings()).counterexample.unwrap();
    assert_eq!(found.describe_source(), "∀x1: (x1)");
    assert_eq!(
        (found.certified_answer, &found.line[..]),
        (Some(true), &[0][..])
    );
    assert!(found.to_string().ends_with("   1. first player: 1\n"));
    let game = found.own_game.unwrap();
    assert_eq!(game.position::<Assignment>().unwrap().clauses, [[1]]);
}

#[test]
fn a_wrong_map_between_games_is_caught_saved_and_replayed() {
    let reduction = |game: &Game| {
        let (edges, start) = (Vec::from_iter(game.edges()), game.start().unwrap());
        Game::geography(Kind::EdgeGeography, game.num_vertices(), &edges, start)
    };
    let mut settings = settings();
    settings.from = Some(Kind::Geography);
    let audit = Audit::new(Subject::game_map(reduction), settings).unwrap();
    let found = audit.run().unwrap().counterexample.unwrap();
    assert_eq!((&found.fault, found.expected), (&Fault::Winner, false));
    assert_eq!(audit.replay(&found.source).unwrap().verdict, Verdict::Fail);

    let (folder, options) = (tempfile::tempdir().unwrap(), Options::default());
    let [game, proof] = found.save(&folder).unwrap().checkable.unwrap();
    let game = gadgetry::read(game, &options).unwrap().into_game().unwrap();
    let proof = Proof::read(proof, &options).unwrap();
    let claim = gadgetry::check(&game, &proof, None).unwrap();
    assert_eq!(claim, Claim::Answer(true));
}

#[test]
fn a_closure_is_held_to_the_claims_and_to_the_game_that_was_named() {
    let fault = |settings| {
        let report = run(Subject::formula_map(to_geography), settings);
        report.counterexample.unwrap().fault.to_string()
    };
    let mut claiming = settings();
    claiming.claims.push("degree <= 3".parse().unwrap());
    assert!(fault(claiming).starts_with("the claim `degree <= 3` is false"));
    let mut naming = settings();
    naming.to = Some(Output::Target(Target::Hex));
    assert_eq!(fault(naming), "the reduction makes geography, not hex");
}

#[test]
fn what_was_not_judged_does_not_pass() {
    let mut settings = settings();
    settings.to = Some(Output::Target(Target::Hex));
    settings.limits.interrupt.store(true, Ordering::Relaxed);
    let audit = Audit::new(Subject::built_in(), settings.clone()).unwrap();
    let source = Source::Formula("exists x: x".parse().unwrap());
    assert_eq!(audit.replay(&source).unwrap().verdict, Verdict::Undecided);

    settings.up_to = Some([2, 2]);
    let report = run(Subject::built_in(), settings);
    assert_eq!(report.verdict, Verdict::Undecided);
    assert_eq!(report.unsettled, [Unsettled::Coverage([2, 2])]);
}

#[test]
fn settings_that_make_no_sense_are_refused() {
    let refuses = |subject: Subject, change: fn(&mut Settings), words: &str| {
        let mut settings = settings();
        change(&mut settings);
        let error = Audit::new(subject, settings).unwrap_err();
        assert!(error.cause().contains(words), "{error}");
        assert_eq!(error.kind(), ErrorKind::Settings);
    };
    let closure = || Subject::formula_map(to_geography);
    let identity = Subject::game_map(|game| Ok::<_, Error>(game.clone()));
    refuses(Subject::built_in(), |_| {}, "this reduction makes");
    refuses(Subject::command("cat"), |_| {}, "this reduction makes");
    refuses(identity, |_| {}, "this reduction reads");
    refuses(closure(), |s| s.from = Some(Kind::Hex), "reads formulas");
    refuses(closure(), |s| s.to = Some(Output::Lp), "not a game");
    refuses(closure(), |s| s.prove = true, "gadgets");
    refuses(closure(), |s| s.up_to = Some([64, 1]), "only up to");
    refuses(closure(), |s| s.largest = 0, "from 1 to 16");
}
