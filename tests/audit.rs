//! `gadgetry audit`, and gadget files in the other commands.

mod common;

use common::{Desk, ROOT};

const GADGETS: &str = "$ROOT/examples/gadgets";

#[test]
fn a_right_reduction_passes_and_says_what_was_covered() {
    let desk = Desk::new();
    desk.run("audit --to geography --budget 2 --up-to 1,1")
        .exits(0)
        .says("every formula with at most 1 variable and 1 clause")
        .says("a test, not a proof");
    let found = desk
        .run("audit --from hex --to directed-edge-hex --budget 1 --json")
        .exits(0)
        .json();
    assert_eq!(
        (&found["verdict"], found["counterexample"].is_null()),
        (&"pass".into(), true)
    );
    assert_eq!(
        desk.run("audit --to hex --budget 0 --json").exits(3).json()["verdict"],
        "undecided"
    );
}

#[test]
fn shards_share_the_small_cases() {
    let small = |flags: &str| {
        let found = Desk::new()
            .run(&format!(
                "audit --to geography --budget 2 --up-to 2,2 --json {flags}"
            ))
            .json();
        let [t, f, random] = ["true_cases", "false_cases", "random_cases"]
            .map(|field| found[field].as_u64().unwrap());
        t + f - random
    };
    assert_eq!(small("--shard 1/2") + small("--shard 2/2"), small(""));
}

#[test]
fn a_counterexample_is_saved_and_its_commands_confirm_it() {
    let desk = Desk::new();
    for (flaw, folder) in [
        ("hex-postponed-choice", "counterexample"),
        ("geography-mirrored", "counterexample-2"),
    ] {
        let run = desk
            .run(&format!(
                "audit --gadgets {GADGETS}/wrong/{flaw}.gadgets --prove"
            ))
            .exits(1);
        let run = run
            .says("Not proved: the lemma of the")
            .says("One line of play")
            .says(&format!("Saved in {folder}."));
        let commands: Vec<&str> = run
            .out
            .lines()
            .filter(|line| line.starts_with("  gadgetry "))
            .collect();
        desk.sh(commands[0]).exits(1).says("should win");
        desk.sh(commands[1]).exits(0).says("The certificate holds");
    }
    desk.run(&format!(
        "audit --gadgets {GADGETS}/hex.gadgets --replay counterexample/formula.qdimacs"
    ))
    .exits(0);
}

#[test]
fn gadgets_are_proved_compiled_and_verified() {
    let (desk, formula) = (Desk::new(), "-e 'exists x forall y: x <-> y'");
    let found = desk
        .run(&format!(
            "audit --gadgets {GADGETS}/geography.gadgets --prove --json"
        ))
        .exits(0)
        .json();
    assert_eq!(found["verdict"], "proved");
    desk.run(&format!(
        "compile {formula} --gadgets {GADGETS}/hex.gadgets --shuffle 2 -o g.json --proof p.json"
    ))
    .exits(0);
    desk.run(&format!("check g.json p.json {formula}")).exits(0);
    desk.run(&format!(
        "verify {formula} --gadgets {GADGETS}/edge-geography.gadgets"
    ))
    .exits(0)
    .says("checked");
    desk.run(&format!(
        "verify {formula} --gadgets {GADGETS}/wrong/hex-postponed-choice.gadgets"
    ))
    .exits(1)
    .says("gadgets are wrong");
    desk.run(&format!(
        "compile {formula} --gadgets {GADGETS}/hex.gadgets --to geography"
    ))
    .exits(2)
    .says("make hex, not geography");
}

#[test]
fn mutation_tells_a_needless_edge_from_a_needed_one() {
    let desk = Desk::new();
    let original =
        std::fs::read_to_string(format!("{ROOT}/examples/gadgets/geography.gadgets")).unwrap();
    desk.write("g", original.replace("  true:", "  bottom -> top\n  true:"));
    let found = desk
        .run("audit --gadgets g --mutate --json")
        .exits(0)
        .json();
    let needless = found["mutants"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|mutant| mutant["needed"] != true);
    assert_eq!(
        needless
            .map(|mutant| format!("{} {}", mutant["part"], mutant["needed"]))
            .collect::<Vec<_>>(),
        [r#""bottom -> top" false"#]
    );
}

#[test]
fn a_false_claim_is_a_counterexample() {
    let desk = Desk::new();
    desk.run("audit --to geography --claim 'degree <= 3'")
        .exits(1)
        .says("`degree <= 3` is false: the graph has 4");
    desk.run("audit --to planar-geography --run 'gadgetry compile - --to hex'")
        .exits(1)
        .says("prints hex, not geography");
    desk.run("audit --to hex --claim 'edges <= V'")
        .exits(2)
        .says("V in a claim");
}

#[test]
fn a_failing_program_is_reported_with_its_formula() {
    let otherwise = "else echo \"$f\" | gadgetry compile - --to geography; fi";
    let faults = [
        ("echo trouble >&2; exit 7", "crashes (exit status: 7)"),
        ("kill -SEGV $$", "crashes"),
        ("yes", "floods"),
        ("yes >&2", "floods"),
        ("echo {\\\"game\\\": ", "bad JSON"),
        ("echo nonsense", "neither JSON"),
    ];
    for (fault, words) in faults {
        let desk = Desk::new();
        desk.write(
            "r.sh",
            format!("f=$(cat); if echo \"$f\" | grep -q '^a'; then {fault}; {otherwise}"),
        );
        let found = &desk
            .run("audit --to geography --run 'sh r.sh' --timeout 60 --json")
            .exits(1)
            .json()["counterexample"];
        assert_eq!(found["qdimacs"], "p cnf 1 0\na 1 0\n", "{fault}");
        assert!(found["cause"].as_str().unwrap().contains(words), "{found}");
    }
    Desk::new()
        .run("audit --to hex --run no-such-program")
        .exits(2)
        .says("cannot run `no-such-program`");
}

#[test]
fn a_solver_that_crashes_or_never_answers_is_explained() {
    let audit = |solver: &str| {
        Desk::new().run(&format!("audit --run cat --budget 0.5 --solver '{solver}'"))
    };
    audit("sh -c \"echo boom >&2; exit 1\"")
        .exits(1)
        .says("the solver crashes")
        .says("boom\n");
    audit("cat").exits(3).says("must exit with 10");
}

#[test]
fn a_program_gets_repeated_literals_too() {
    let desk = Desk::new();
    desk.write(
        "r.sh",
        r#"f=$(cat); echo "$f" | grep -Eq '^(-?1) \1 ' && exit 1; echo "$f" | gadgetry compile - --to geography"#,
    );
    desk.run("audit --to geography --run 'sh r.sh'")
        .exits(1)
        .says("written twice");
    desk.run("audit --to geography --run 'sh r.sh' --replay counterexample/formula.qdimacs")
        .exits(1);
    desk.run("audit --to geography --run 'sh r.sh' --assume no-repeats --budget 3")
        .exits(0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_that_hangs_leaves_nothing_running() {
    let desk = Desk::new();
    desk.run("audit --to hex --run 'setsid sleep 600 & echo $! >> pids; sleep 600' --timeout 1")
        .exits(1)
        .says("hangs");
    for pid in desk.read("pids").lines() {
        let state = std::fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
        assert!(state.is_empty() || state.contains(") Z"), "{state}");
    }
}

#[test]
fn a_wrong_map_between_games_is_caught() {
    let run =
        Desk::new().run(r#"audit --from geography --to edge-geography --run 'sed s/geography/edge-geography/' --json"#);
    let found = &run.exits(1).json()["counterexample"];
    assert_eq!(
        (&found["source"]["edges"], &found["source_answer"]),
        (&serde_json::json!([[0, 0]]), &false.into())
    );
    assert_eq!(found["game_answer"], true);
}

#[test]
fn every_game_on_a_graph_can_be_audited_against_itself() {
    for kind in gadgetry::Kind::ALL {
        let audit = format!("audit --from {kind} --to {kind} --run cat --budget 0.5 --json");
        if kind.is_on_board() {
            Desk::new().run(&audit).exits(2).says("played on a board");
            continue;
        }
        let found = Desk::new().run(&audit).json();
        assert!(found["counterexample"].is_null(), "{kind}: {found}");
        assert!(
            found["false_cases"].as_u64().unwrap() > 0,
            "{kind}: {found}"
        );
    }
}

#[test]
fn a_wrong_solver_is_told_from_a_wrong_reduction() {
    Desk::new()
        .run("audit --to geography --solver 'sh -c \"exit 10\" sh {}'")
        .exits(1)
        .says("shows that it errs");
}

#[test]
#[ignore = "needs Python"]
fn peer_python_runs_the_guide() {
    let script = std::fs::read_to_string(format!("{ROOT}/examples/audit/to_geography.py")).unwrap();
    assert!(script.lines().count() <= 30 && common::manual_page("audit").contains(&script));
    Desk::new().follow("audit");
}

#[test]
fn the_page_on_gadgets_says_what_the_commands_print() {
    let gadgets =
        std::fs::read_to_string(format!("{ROOT}/examples/gadgets/geography.gadgets")).unwrap();
    assert!(common::manual_page("gadgets").contains(&gadgets));
    Desk::new().follow("gadgets");
}
