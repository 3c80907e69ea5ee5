//! The library suits any host: it names no flag, has one clock, and can be bounded by steps.

use std::path::Path;

use gadgetry::Quantifier::Exists;
use gadgetry::{
    Error, ErrorKind, EvaluateSettings, Evaluator, Formula, Game, Kind, Options, SearchLimits,
    Setting, SolveSettings, Stop,
};

/// Each line of the library's code, with its file. Comments, tests and the command line are left out.
fn library_lines() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut lines = Vec::new();
    for entry in walkdir::WalkDir::new(&root) {
        let path = entry.unwrap().into_path();
        let name = path.strip_prefix(&root).unwrap().to_string_lossy();
        let name = name.replace('\\', "/");
        let is_for_tests = name.ends_with("tests.rs") || name.starts_with("testing");
        if !name.ends_with(".rs") || is_for_tests || name.starts_with("cli/") {
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        let code = text.lines().take_while(|line| *line != "mod tests {");
        let code = code.filter(|line| !line.trim_start().starts_with("//"));
        lines.extend(code.map(|line| (name.clone(), line.to_owned())));
    }
    assert!(lines.len() > 10_000);
    lines
}

/// A style sheet's `var(--name)` is no flag.
fn names_a_flag(line: &str) -> bool {
    line.match_indices("--").any(|(at, _)| {
        let begins_a_name = |c: char| c.is_ascii_lowercase() || c == '{';
        line[at + 2..].starts_with(begins_a_name) && !line[..at].ends_with("var(")
    })
}

#[test]
fn the_library_names_no_flag() {
    assert!(names_a_flag("(see --memory)") && names_a_flag("with --{role}"));
    for (file, line) in library_lines() {
        assert!(!names_a_flag(&line), "{file}: {line}");
    }
}

#[test]
fn only_the_host_has_a_clock_or_threads() {
    // Other programs, and the games and jobs that need a pool of threads, are not in the core.
    let exempt = [
        "base/host.rs",
        "base/process/",
        "games/tangled/",
        "suite/bench/",
    ];
    for (file, line) in library_lines() {
        let is_exempt = exempt.iter().any(|place| file.starts_with(place));
        let uses = |word| line.contains(word);
        let needs_the_host = ["Instant", "SystemTime", "thread::", "rayon"]
            .into_iter()
            .any(uses);
        assert!(is_exempt || !needs_the_host, "{file}: {line}");
    }
}

#[test]
fn errors_tell_their_kind_and_the_settings_that_would_help() {
    let facts = |error: Error| (error.kind(), error.advice());
    let garbled = "exists x: x and".parse::<Formula>();
    assert_eq!(facts(garbled.unwrap_err()), (ErrorKind::Input, vec![]));

    let folder = tempfile::tempdir().unwrap();
    let (path, options) = (folder.path().join("graph.dot"), Options::default());
    let absent = gadgetry::read(&path, &options);
    assert_eq!(facts(absent.unwrap_err()), (ErrorKind::Io, vec![]));

    std::fs::write(&path, "graph { a -- b -- c }").unwrap();
    let (kind, advice) = facts(gadgetry::read(&path, &options).unwrap_err());
    assert!(kind == ErrorKind::Settings && advice.contains(&Setting::Game));
    let large = gadgetry::read(&path, &options.with_max_vertices(2));
    assert_eq!(
        facts(large.unwrap_err()),
        (ErrorKind::Limit, vec![Setting::MaxVertices])
    );
}

fn steps(steps: u64) -> SearchLimits {
    let mut limits = SearchLimits::default();
    limits.steps = Some(steps);
    limits.threads = 1;
    limits
}

/// One pigeon more than there are holes, and no two in one hole: false, and hard to refute.
fn pigeonhole(holes: i32) -> Formula {
    let sits = |pigeon: i32, hole: i32| pigeon * holes + hole + 1;
    let mut clauses: Vec<Vec<i32>> = Vec::new();
    for pigeon in 0..=holes {
        clauses.push((0..holes).map(|hole| sits(pigeon, hole)).collect());
        for other in 0..pigeon {
            clauses.extend((0..holes).map(|hole| vec![-sits(pigeon, hole), -sits(other, hole)]));
        }
    }
    Formula::new(&vec![Exists; (holes * (holes + 1)) as usize], clauses).unwrap()
}

#[test]
fn an_evaluation_bounded_by_steps_repeats_exactly() {
    for evaluator in [Evaluator::Auto, Evaluator::Cegar, Evaluator::Qcdcl] {
        let mut settings = EvaluateSettings::default();
        settings.limits = steps(8_000_000);
        settings.evaluator = evaluator;
        let run = |holes| {
            let found = gadgetry::evaluate_with(&pigeonhole(holes), &settings);
            (found.answer, found.stopped, found.nodes)
        };
        let hard = run(14);
        assert_eq!((hard.0, hard.1), (None, Some(Stop::Steps)));
        assert_eq!(run(14), hard);
        assert_eq!(run(3).0, Some(false));
    }
}

fn hex_board(side: u32) -> Game {
    let cell = |row: u32, column: u32| 2 + row * side + column;
    let mut edges = Vec::new();
    for a in 0..side {
        edges.extend([[0, cell(0, a)], [1, cell(side - 1, a)]]);
        for b in 1..side {
            edges.extend([[cell(a, b - 1), cell(a, b)], [cell(b - 1, a), cell(b, a)]]);
            if a > 0 {
                edges.push([cell(a - 1, b), cell(a, b - 1)]);
            }
        }
    }
    Game::hex(Kind::Hex, (2 + side * side) as usize, &edges, 0, 1).unwrap()
}

#[test]
fn a_search_bounded_by_steps_repeats_exactly_and_shares_them_among_the_moves() {
    let run = |side, limits| {
        let mut settings = SolveSettings::default();
        settings.limits = limits;
        settings.moves = true;
        gadgetry::solve_with(&hex_board(side), &settings).unwrap()
    };
    let [first, second] = [(); 2].map(|()| run(10, steps(8_000_000)));
    assert_eq!((first.answer, first.stopped), (None, Some(Stop::Steps)));
    assert_eq!((first.nodes, first.moves), (second.nodes, second.moves));

    let small = run(3, steps(1_000_000_000));
    assert_eq!(small.moves, run(3, SearchLimits::default()).moves);
    let winning = small.moves.iter().filter(|one| one.wins == Some(true));
    assert_eq!(winning.count(), 5);
}

#[test]
fn a_heartbeat_can_end_a_search() {
    let mut settings = SolveSettings::default();
    let interrupt = settings.limits.interrupt.clone();
    let beat = move || interrupt.store(true, std::sync::atomic::Ordering::Relaxed);
    settings.limits.heartbeat = Some(gadgetry::Heartbeat::new(beat));
    settings.limits.time = Some(std::time::Duration::from_secs(60));
    let solution = gadgetry::solve_with(&hex_board(11), &settings).unwrap();
    assert_eq!(solution.stopped, Some(Stop::Interrupted));
}
