//! A program written against the first release, which uses the whole of its API. It must never need a change.

use std::collections::HashSet;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use gadgetry::{
    Advice, Claim, Error, Evaluation, Formula, Game, Input, Kind, Method, MoveResult, Options,
    Player, Proof, Refusal, Report, Size, Solution, Stop, Strategy, Target, TargetReport, Verdict,
};

const COPY: &str = "forall x exists y: x <-> y";

fn is_plain<
    T: Clone + std::fmt::Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static,
>() {
}

fn is_a_name<
    T: Copy
        + Eq
        + std::hash::Hash
        + std::fmt::Display
        + serde::Serialize
        + serde::de::DeserializeOwned,
>() {
}

fn is_an_error<T: std::error::Error + Eq>() {}

#[test]
fn the_types_keep_their_traits_and_their_numbers() {
    is_plain::<(
        Advice,
        Claim,
        Error,
        Evaluation,
        Formula,
        Game,
        Input,
        Kind,
        Method,
        MoveResult,
        Options,
        Player,
    )>();
    is_plain::<(
        Proof,
        Refusal,
        Report,
        Size,
        Solution,
        Stop,
        Strategy,
        Target,
        TargetReport,
        Verdict,
    )>();
    is_a_name::<Kind>();
    is_a_name::<Target>();
    is_an_error::<Error>();
    is_an_error::<Refusal>();
    let kinds = [
        Kind::Hex,
        Kind::DirectedHex,
        Kind::DirectedEdgeHex,
        Kind::EdgeHex,
        Kind::Geography,
        Kind::EdgeGeography,
        Kind::UndirectedEdgeGeography,
        Kind::UndirectedGeography,
    ];
    assert_eq!(kinds.map(|kind| kind as u8), [0, 1, 2, 3, 4, 5, 6, 7]);
    assert_eq!(
        (kinds[3].name(), serde_json::json!(kinds[3])),
        ("edge-hex", "edge-hex".into())
    );
    let targets = [
        Target::Hex,
        Target::DirectedHex,
        Target::DirectedEdgeHex,
        Target::Geography,
        Target::EdgeGeography,
        Target::UndirectedEdgeGeography,
        Target::PlanarGeography,
    ];
    assert_eq!(Target::ALL[..7], targets);
    assert_eq!(
        (targets[6].name(), targets[6].kind()),
        ("planar-geography", Kind::Geography)
    );
    let rank = |player| match player {
        Player::First => 1,
        Player::Second => 2,
    };
    assert_eq!(
        [Player::BLUE, Player::RED, !Player::RED].map(rank),
        [1, 2, 1]
    );
    assert_eq!(HashSet::from([Player::BLUE, Player::First]).len(), 1);
    assert_eq!(
        [Stop::Time, Stop::Memory, Stop::Interrupted]
            .map(|stop| stop.to_string())
            .join(", "),
        "out of time, out of memory, interrupted"
    );
    assert_eq!(Method::default(), Method::Both);
}

#[test]
fn formulas_are_read_evaluated_and_verified() -> Result<(), Error> {
    let input: Input = "exists x: x and y".parse()?;
    assert!(
        input.is_formula() && input.warnings().len() == 1 && input.clone().into_game().is_err()
    );
    let formula = input.into_formula()?;
    assert_eq!((formula.num_variables(), formula.num_clauses()), (2, 2));
    let Evaluation {
        answer,
        stopped,
        values,
        nodes,
        seconds,
        ..
    } = gadgetry::evaluate(&formula, &Options::default());
    assert_eq!(
        (answer, stopped, values),
        (
            Some(true),
            None,
            vec![("y".to_owned(), true), ("x".to_owned(), true)]
        )
    );
    assert!(nodes < 100u64 && seconds >= 0f64);

    let options = Options::default()
        .with_timeout(Duration::from_secs(60))
        .with_memory_mib(512)
        .with_threads(1)
        .with_targets(&[Target::EdgeGeography])
        .with_method(Method::Search)
        .with_certificates();
    let report = gadgetry::verify(&COPY.parse()?, &options);
    assert_eq!(serde_json::json!(report)["verdict"], "agree");
    let Report {
        answer,
        verdict,
        cnf_matches,
        targets,
        stopped,
        ..
    } = report;
    assert_eq!(
        (answer, verdict, cnf_matches, stopped),
        (Some(true), Verdict::Agree, Some(true), None)
    );
    let TargetReport {
        target,
        size,
        answer,
        proved,
        certified,
        seconds,
        stopped,
        ..
    } = targets[0].clone();
    assert_eq!(
        (target, answer, proved, certified, stopped),
        (Target::EdgeGeography, Some(true), false, Some(true), None)
    );
    assert_eq!(
        (size, seconds >= 0f64),
        (gadgetry::size(&COPY.parse()?, target), true)
    );
    assert_eq!([size.vertices, size.edges], [12u64, 17]);

    let interrupted = Options::default()
        .with_method(Method::Equivalence)
        .with_interrupt(Arc::new(AtomicBool::new(true)));
    let verdict = gadgetry::verify(&COPY.parse()?, &interrupted).verdict;
    assert!(verdict == Verdict::Undecided && verdict != Verdict::Disagree);
    Ok(())
}

#[test]
fn games_are_built_compiled_solved_and_checked() -> Result<(), Box<dyn std::error::Error>> {
    let (formula, options): (Formula, _) = (COPY.parse()?, Options::default());
    let game = gadgetry::compile(&formula, Target::Hex, &options)?;
    assert_eq!(
        (game.kind(), game.num_vertices(), game.edges().len()),
        (Kind::Hex, 24, 38)
    );
    assert_eq!(
        (game.terminals(), game.start(), game.winner()),
        (Some([0, 1]), None, None)
    );
    assert_eq!(
        (game.label(2), game.label(24)),
        (Some("gate(x)".to_owned()), None)
    );

    let (shuffled, proof) =
        gadgetry::compile_with_proof(&formula, Target::Hex, &options.clone().with_shuffle(3))?;
    assert_eq!(
        (
            shuffled.label(2),
            gadgetry::check(&shuffled, &proof, Some(&formula))
        ),
        (None, Ok(Claim::Equivalence))
    );
    let refusal: Refusal = gadgetry::check(&game, &proof, Some(&formula)).unwrap_err();
    assert!(refusal.step() == Some(0) && refusal.to_string().ends_with(refusal.cause()));

    let path = Game::geography(Kind::Geography, 3, &[[0, 1], [1, 2], [0, 2]], 0)?;
    let Solution {
        answer,
        stopped,
        moves,
        certificate,
        nodes,
        seconds,
        ..
    } = gadgetry::solve(&path, &options.clone().with_moves().with_certificates());
    assert!(
        answer == Some(true)
            && stopped.is_none()
            && nodes > 0u64
            && seconds >= 0f64
            && path.start() == Some(0)
    );
    assert_eq!(
        moves
            .iter()
            .map(|&MoveResult { played, wins, .. }| (played, wins))
            .collect::<Vec<_>>(),
        [(1u32, Some(false)), (2, Some(true))]
    );
    assert_eq!(
        serde_json::json!(moves[1]),
        serde_json::json!({"move": 2, "wins": true})
    );

    let folder = tempfile::tempdir()?;
    let (game_file, proof_file) = (
        folder.path().join("game.dot.gz"),
        folder.path().join("proof.json"),
    );
    gadgetry::write(&path, &game_file)?;
    certificate.unwrap().write(&proof_file)?;
    let (read, proof) = (
        gadgetry::read(&game_file, &options)?.into_game()?,
        Proof::read(proof_file, &options)?,
    );
    assert_eq!(gadgetry::check(&read, &proof, None)?, Claim::Answer(true));

    let board = Game::hex(Kind::Hex, 3, &[[0, 2], [2, 1]], 0, 1)?;
    assert_eq!(
        board.with_stones(&[], &[2], Player::BLUE)?.winner(),
        Some(Player::RED)
    );
    assert!(
        path.with_stones(&[], &[], Player::BLUE).is_err()
            && Game::hex(Kind::Geography, 2, &[], 0, 1).is_err()
    );
    assert_eq!(
        r#"{"num_vertices": 2, "edges": [], "source": 0, "target": 1}"#
            .parse::<Game>()?
            .kind(),
        Kind::Hex
    );
    Ok(())
}

#[test]
fn a_strategy_gives_advice() -> Result<(), Error> {
    let strategy = Strategy::new(&COPY.parse()?, Target::Geography, &Options::default())?;
    let Advice {
        next,
        stopped,
        values,
        ..
    } = strategy.advise(&[1, 3, 4, 5])?;
    assert_eq!(
        (next, stopped, values),
        (Some(7u32), None, vec![("x".to_owned(), false)])
    );
    assert!(strategy.advise(&[9]).is_err());
    Ok(())
}

#[test]
fn limits_and_errors_say_where() {
    let error = "exists x:\n  (x".parse::<Formula>().unwrap_err();
    assert_eq!(
        (error.file(), error.line(), error.column().is_some()),
        (None, Some(2), true)
    );
    assert!(error.to_string().ends_with(error.cause()));
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/half-adder.qcir");
    for tight in [
        Options::default().with_max_input_mib(0),
        Options::default().with_max_vertices(1),
    ] {
        assert_eq!(gadgetry::read(file, &tight).unwrap_err().file(), Some(file));
    }
    assert!(gadgetry::read(file, &Options::default().with_max_nesting(100)).is_ok());
}
