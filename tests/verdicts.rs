//! A verdict claims only what was checked.

mod common;

use common::Desk;

const CASES: &str = "$ROOT/tests/cases/other";
const COPY: &str = "-e 'forall x exists y: x <-> y'";

#[test]
fn gadgets_outside_the_argument_are_not_proved() {
    let audit = format!("audit --gadgets {CASES}/not_local.gadgets --prove --budget 1");
    let found = Desk::new().run(&format!("{audit} --json")).exits(0).json();
    assert_eq!(found["verdict"], "pass");
    assert!(
        found["unproved"]
            .as_str()
            .unwrap()
            .contains("no vertex of the matrix"),
        "{found}"
    );
    Desk::new()
        .run(&format!("{audit} --strict"))
        .exits(3)
        .says("Not established: the proof for all formulas");
}

#[test]
fn a_target_s_properties_are_part_of_every_verdict() {
    let (desk, gadgets) = (Desk::new(), format!("--gadgets {CASES}/not_planar.gadgets"));
    let formula = "-e 'exists x y z: (x | y | z) & (!x | !y | z) & (x | !y | !z) & (!x | y | !z)'";
    let run = desk
        .run(&format!("verify {formula} {gadgets} --json"))
        .exits(1)
        .says("is not planar-geography");
    assert_eq!(run.json()["targets"][0]["has_properties"], false);
    desk.run(&format!("compile {formula} {gadgets}"))
        .exits(2)
        .says("do not make planar-geography");
    desk.run(&format!("audit {gadgets} --prove"))
        .exits(1)
        .says("but not for planar-geography");
    let found = desk
        .run(&format!("verify {formula} --to planar-geography --json"))
        .exits(0)
        .json();
    assert_eq!(found["targets"][0]["has_properties"], true);
}

#[test]
fn strict_verification_needs_all_that_was_asked_for() {
    let desk = Desk::new();
    desk.run(&format!(
        "verify {COPY} --strict --to all --certify --method both"
    ))
    .exits(0);
    desk.run(&format!("verify {COPY} --strict --to all"))
        .exits(0)
        .says("hex-board-balanced");
    // The mirrored wiring has every winner right, but no proof.
    let mirrored =
        format!("verify {COPY} --gadgets $ROOT/examples/gadgets/wrong/geography-mirrored.gadgets");
    let lopsided = mirrored.replace("x <-> y", "x | y");
    desk.run(&lopsided)
        .exits(0)
        .says("Not established: the equivalence proof of geography");
    assert_eq!(
        desk.run(&format!("{lopsided} --strict --json"))
            .exits(3)
            .json()["verdict"],
        "undecided"
    );
    desk.run(&format!("{lopsided} --strict --method search"))
        .exits(0);

    desk.sh("gadgetry generate kbkf --size 40 > hard.qdimacs")
        .exits(0);
    let proved_but_unsolved = "verify hard.qdimacs --to geography --timeout 1";
    desk.run(proved_but_unsolved).exits(0);
    desk.run(&format!("{proved_but_unsolved} --strict --certify"))
        .exits(3)
        .says("the certificate of geography");
    desk.run(&format!("{proved_but_unsolved} --strict --method both"))
        .exits(3)
        .says("the blind search of geography");
}

#[test]
fn a_strict_audit_needs_all_that_was_asked_for() {
    let desk = Desk::new();
    desk.run("audit --gadgets $ROOT/examples/gadgets/geography.gadgets --prove --strict")
        .exits(0)
        .says("proved");
    desk.run("audit --to geography --up-to 5,12 --budget 1")
        .exits(0);
    desk.run("audit --to geography --up-to 5,12 --budget 1 --strict")
        .exits(3)
        .says("every input up to 5,12");
}

#[test]
fn flags_that_would_do_nothing_are_refused() {
    let desk = Desk::new();
    desk.write("f.qdimacs", "p cnf 0 0\n");
    let refused = [
        "audit --to hex --run cat --prove",
        "audit --to hex --run cat --mutate",
        "audit --to hex --prove",
        "audit --from hex --to directed-hex --all-signs",
        "audit --to hex --replay f.qdimacs --up-to 2,2",
        "audit --to hex --replay f.qdimacs --assume not-empty",
        "verify f.qdimacs --method equivalence --certify",
    ];
    for command in refused {
        desk.run(command).exits(2);
    }
}

#[test]
fn a_check_ends_at_its_limits() {
    let check =
        format!("check {CASES}/wide_region.json {CASES}/wide_region.proof.json -e 'exists x: x'");
    let desk = Desk::new();
    desk.run(&check).exits(3).says("out of steps");
    desk.run(&format!("{check} --timeout 0.2"))
        .exits(3)
        .says("out of time");
    let found = desk
        .run(&format!("{check} --memory 8 --json"))
        .exits(3)
        .json();
    assert_eq!(
        found,
        serde_json::json!({"holds": null, "stopped": "out of memory"})
    );
}

#[test]
fn printed_commands_run_whatever_the_folder_is_named() {
    for folder in [
        "-x",
        "'a b'",
        "\"it's $HOME\"",
        "'line\nbreak\t%s'",
        "\"$(printf '\\377')\"",
    ] {
        let desk = Desk::new();
        let gadgets = "$ROOT/examples/gadgets/wrong/geography-sign-ignored.gadgets";
        let run = desk
            .run(&format!("audit --gadgets {gadgets} --output={folder}"))
            .exits(1);
        let commands: Vec<&str> = run
            .out
            .lines()
            .filter(|line| line.starts_with("  gadgetry "))
            .collect();
        desk.sh(commands[0]).exits(1).says("should win");
        desk.sh(commands[1]).exits(0).says("The certificate holds");
    }
}

#[test]
fn a_built_in_proof_needs_none_of_the_time_for_searches() {
    let desk = Desk::new();
    let clauses: String = (1..5000)
        .map(|var| format!("{var} -{} 0\n", var + 1))
        .collect();
    desk.write("long.cnf", format!("p cnf 5000 4999\n{clauses}"));
    let report = desk
        .run("verify long.cnf --method equivalence --timeout 0 --json")
        .exits(0);
    assert_eq!(report.json()["verdict"], "agree");
}
