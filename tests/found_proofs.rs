//! Proofs with no hints: `check` without a proof, `verify --run`, `plays` in an audit, and the report for a paper.

mod common;

use common::Desk;
use serde_json::json;

/// Solves the formula, and prints a game of two vertices that has its answer.
const CHEAT: &str = r#"gadgetry solve - >/dev/null; [ $? = 10 ] && arc='[0,1]'
    echo '{"game": "geography", "num_vertices": 2, "start": 0, "edges": ['$arc']}'"#;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("cheat.sh", CHEAT);
    desk.write("f", "forall x exists y: x <-> y");
    desk
}

#[test]
fn a_proof_that_was_found_is_saved_and_holds_by_itself() {
    let desk = desk();
    desk.write("padded", "exists a forall x exists y forall b: x <-> y");
    for target in ["geography", "edge-geography", "hex"] {
        desk.run(&format!(
            "compile padded --to {target} --shuffle 3 -o {target}.json"
        ))
        .exits(0);
        let found = desk.run(&format!(
            "check {target}.json --formula f --proof {target}.proof --json"
        ));
        assert_eq!(found.exits(0).json(), json!({"holds": true}));
        desk.run(&format!("check {target}.json {target}.proof --formula f"))
            .exits(0);
        desk.run(&format!(
            "check {target}.json {target}.proof -e 'exists x forall y: x <-> y'"
        ))
        .exits(1);
    }
}

#[test]
fn a_search_that_fails_says_where_and_writes_nothing() {
    let desk = desk();
    let cases = [
        (
            "--gadgets $ROOT/examples/gadgets/wrong/geography-no-leading-pad.gadgets",
            "with the token on bottom(y)",
        ),
        (
            "--gadgets $ROOT/examples/gadgets/wrong/hex-postponed-choice.gadgets",
            "the source joined to gate(y)",
        ),
        ("--to node-kayles", "not for node-kayles"),
    ];
    for (reduction, place) in cases {
        desk.run(&format!("compile f {reduction} -o game.json"))
            .exits(0);
        desk.run("check game.json --formula f --proof found.json")
            .exits(3)
            .says(place);
        assert!(!desk.path("found.json").exists());
    }
    let stuck = desk
        .run("check game.json --formula f --json")
        .exits(3)
        .json();
    assert!(stuck["holds"].is_null() && stuck["cause"].is_string());
    desk.run("check game.json").exits(2).says("--formula");
    desk.run("check game.json game.json --formula f --proof found.json")
        .exits(2);
}

#[test]
fn a_program_that_solves_the_formula_does_not_play_it() {
    let desk = desk();
    let audit = |program: &str| {
        desk.run(&format!(
            "audit --to geography --run '{program}' --budget 1 --json"
        ))
        .exits(0)
        .json()
    };
    let [honest, cheat] = [
        "gadgetry compile - --to geography --shuffle 1",
        "sh cheat.sh",
    ]
    .map(audit);
    assert_eq!([&honest["plays"], &cheat["plays"]], [true, false]);
    assert_eq!(cheat["verdict"], "pass");
}

#[test]
fn verify_judges_another_programs_game() {
    let desk = desk();
    let verify = |flags: &str| desk.run(&format!("verify f --to geography {flags}"));
    let proved = |flags: &str| {
        verify(&format!("{flags} --json")).exits(0).json()["targets"][0]["proved"].clone()
    };
    assert_eq!(proved("--run 'gadgetry compile - --to geography'"), true);
    assert_eq!(proved("--run 'sh cheat.sh'"), false);
    verify("--run 'sh cheat.sh' --strict").exits(3);
    verify("--run 'gadgetry compile -e \"forall x: x\" --to geography'")
        .exits(1)
        .says("The program is wrong");
    verify("--run 'gadgetry compile - --to hex'")
        .exits(2)
        .says("prints hex, not geography");
    verify("--run 'echo oops >&2; exit 4'")
        .exits(2)
        .says("oops");
    verify("--run 'sleep 60' --timeout 0.2")
        .exits(3)
        .says("--timeout");
    verify("--to hex --run true").exits(2).says("one target");
}

#[test]
fn a_failed_lemma_names_what_breaks_it() {
    let desk = desk();
    let right = std::fs::read_to_string(format!(
        "{}/examples/gadgets/geography.gadgets",
        common::ROOT
    ))
    .unwrap();
    desk.write(
        "short-cut.gadgets",
        right.replace("  true:", "  top -> bottom\n  true:"),
    );
    let wrong = "$ROOT/examples/gadgets/wrong";
    let cases = [
        ("short-cut".to_owned(), "by the line top(x1), bottom(x1)"),
        (
            format!("{wrong}/geography-no-leading-pad"),
            "part at top(x1), where the first player moves",
        ),
        (
            format!("{wrong}/geography-sign-ignored"),
            "wrongly wins by the line selector, clause(1)",
        ),
        (
            format!("{wrong}/hex-postponed-choice"),
            "Blue gains in the line Blue gate(x1)",
        ),
    ];
    for (number, (file, flaw)) in cases.into_iter().enumerate() {
        desk.run(&format!(
            "audit --gadgets {file}.gadgets --prove --budget 0.1 -o r{number}"
        ))
        .says(flaw);
        let report = desk.read(&format!("r{number}/report.md"));
        assert!(
            report.contains(flaw) && !report.contains("Theorem"),
            "{report}"
        );
    }
}

/// Its names would be markup in Markdown and in LaTeX.
fn write_report(desk: &Desk, game: &str) {
    let text = std::fs::read_to_string(format!("{}/examples/gadgets/{game}.gadgets", common::ROOT))
        .unwrap();
    desk.write(
        "odd.gadgets",
        text.replace("bottom", "_b_").replace("tooth", "_b_"),
    );
    desk.run(&format!(
        "audit --gadgets odd.gadgets --prove --budget 0.1 -o {game}"
    ))
    .exits(0);
}

#[test]
fn the_report_has_each_gadget_and_each_lemma_with_its_cases() {
    let desk = desk();
    write_report(&desk, "geography");
    let report = desk.read("geography/report.md");
    assert!(
        report.contains(r"| exists | exists | second | pad top x \_b\_ | pad top ¬x \_b\_ |"),
        "{report}"
    );
    assert_eq!(report.matches("![Figure").count(), 5);
    assert!(desk.read("geography/figure-1.svg").contains("_b_"));
    assert_eq!(
        desk.read("geography/report.tex")
            .matches(r"\begin{tikzpicture}")
            .count(),
        5
    );
}

#[test]
#[ignore = "needs pdflatex"]
fn peer_pdflatex_compiles_the_report() {
    let desk = desk();
    for game in ["geography", "hex"] {
        write_report(&desk, game);
        desk.sh(&format!(
            "cd {game} && pdflatex -interaction=batchmode -halt-on-error report.tex >/dev/null"
        ))
        .exits(0);
    }
}
