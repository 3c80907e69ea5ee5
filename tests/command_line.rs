//! The commands, their output and their exit codes.

mod common;

use common::Desk;
use serde_json::json;

#[test]
fn the_readme_shows_what_its_first_command_prints() {
    let readme = include_str!("../README.md");
    let command = readme
        .lines()
        .find_map(|line| line.strip_prefix("cargo run --release -- "))
        .unwrap();
    let run = Desk::new()
        .sh(&format!("cd $ROOT && gadgetry {command}"))
        .exits(0);
    assert!(readme.contains(&run.out), "{}", run.out);
}

#[test]
fn the_examples_have_the_answers_that_they_claim() {
    let desk = Desk::new();
    desk.run("verify $ROOT/examples --to all --certify")
        .exits(0)
        .says("4 inputs: 4 agree");
    for (name, code) in [
        ("copy.qbf", 10),
        ("guess.qbf", 20),
        ("half-adder.qcir", 10),
        ("majority.qdimacs", 20),
        ("bridge.json", 10),
    ] {
        desk.run(&format!("solve $ROOT/examples/{name}"))
            .exits(code);
    }
    desk.run("solve $ROOT/examples/cities.words --start lima --moves")
        .exits(10)
        .says("Athens");
}

#[test]
fn inputs_that_tripped_other_tools_get_the_right_answer_and_values() {
    let cases = [
        ("matrix_vanishes.qdimacs", "s cnf 1 4 2\nV -1 0\nV -2 0\n"),
        ("certificate_outer_only.qdimacs", "s cnf 1 5 4\nV 1 0\n"),
        ("certificate_lines.qdimacs", "s cnf 1 4 4\nV 1 0\nV -2 0\n"),
        (
            "false_needs_counter_move.qdimacs",
            "s cnf 0 3 2\nV 1 0\nV -2 0\n",
        ),
        ("trailing_blanks.qdimacs", "s cnf 1 2 2\n"),
        ("percent_trailer.qdimacs", "s cnf 1 2 2\n"),
        ("clause_over_lines.qdimacs", "s cnf 1 3 2\n"),
        ("header_overcounts.qdimacs", "s cnf 0 2 5\n"),
        ("format_id_with_count.qcir", "s cnf 1 2 2\n"),
    ];
    let desk = Desk::new();
    for (name, printed) in cases {
        assert_eq!(
            desk.run(&format!("solve --qdimacs $ROOT/tests/cases/{name}"))
                .out,
            printed,
            "{name}"
        );
    }
    desk.run("solve $ROOT/tests/cases/prenex_under_or.qcir")
        .exits(10);
    desk.run("verify $ROOT/tests/cases")
        .exits(0)
        .says("10 inputs: 10 agree")
        .says("header announces 5 clauses");
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let (desk, clean) = (
        Desk::new(),
        "c café\np cnf 2 2\na 1 0\ne 2 0\n1 -2 0\n-1 2 0\n",
    );
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{clean}")
            .encode_utf16()
            .flat_map(order)
            .collect::<Vec<u8>>()
    };
    let saved: [Vec<u8>; 7] = [
        clean.replace('\n', "\r\n").into(),
        format!("\u{feff}{clean}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        clean.chars().map(|c| c as u8).collect(),
        clean.replace(' ', "\t").into(),
        clean.to_uppercase().into(),
    ];
    desk.write("clean", clean);
    let expected = desk.run("compile - --to hex < clean").exits(0).out;
    for bytes in saved {
        desk.write("saved", bytes);
        assert_eq!(desk.run("compile saved --to hex").out, expected);
    }
    for name in ["packed.gz", "packed.XZ"] {
        desk.run(&format!("compile clean --to qdimacs -o {name}"))
            .exits(0);
        assert_eq!(desk.run(&format!("compile {name} --to hex")).out, expected);
        let bytes = std::fs::read(desk.path(name)).unwrap();
        desk.write(name, &bytes[..bytes.len() - 5]);
        desk.run(&format!("solve {name}"))
            .exits(2)
            .says(&format!("{name}:"));
    }
}

#[test]
fn bad_input_exits_2_in_little_memory_and_keeps_the_old_output() {
    let desk = Desk::new();
    desk.write("out.json", "precious");
    let huge = r#"{"num_vertices": 4000000000, "edges": [], "source": 0, "target": 1}"#;
    for bad in [
        "",
        "{\"edges\": [",
        "p cnf 1 1\ne 1 1 0",
        &"(".repeat(200_000),
        huge,
    ] {
        desk.write("bad", bad);
        desk.sh("ulimit -v 1048576; gadgetry compile bad --to hex -o out.json")
            .exits(2)
            .says("error: bad:");
    }
    desk.run("compile -e x --to hex --max-vertices 5 -o out.json")
        .exits(2)
        .says("15 vertices are over the limit");
    desk.run("compile -e x --to hex -o out.json --proof missing/proof.json")
        .exits(2)
        .says("cannot write");
    desk.run("compile -e x --to geography --format pg -o out.json")
        .exits(2);
    assert_eq!(
        (
            desk.read("out.json").as_str(),
            desk.sh("ls -A").out.as_str()
        ),
        ("precious", "bad\nout.json\n")
    );
}

#[test]
fn json_results_have_their_documented_fields() {
    let desk = Desk::new();
    let mut report = desk
        .run("verify -e 'exists x: x' --to geography --json --method search")
        .exits(0)
        .json();
    assert!(report["targets"][0]["seconds"].take().is_f64());
    let target = json!({"target": "geography", "vertices": 7, "edges": 8, "answer": true, "proved": false, "certified": null, "has_properties": null, "seconds": null});
    assert_eq!(
        report,
        json!({"file": "<expression>", "answer": true, "verdict": "agree", "cnf_matches": true, "targets": [target], "unsettled": []})
    );
    let solved = desk
        .run("solve $ROOT/examples/bridge.json --moves --json")
        .exits(10)
        .json();
    assert_eq!(
        (&solved["answer"], &solved["moves"]),
        (
            &json!(true),
            &json!([{"move": 1, "wins": false}, {"move": 2, "wins": false}])
        )
    );
    assert!(solved["nodes"].is_u64() && solved["seconds"].is_f64());
    let size = desk
        .run("compile -e 'exists x: x' --to hex --size-only --json")
        .json();
    assert_eq!(size, json!({"target": "hex", "vertices": 15, "edges": 21}));
    assert_eq!(
        desk.run("list --json").json()["games"]
            .as_array()
            .unwrap()
            .len(),
        gadgetry::Kind::ALL.len()
    );
}

#[test]
fn what_cannot_be_finished_is_undecided_and_the_rest_still_reports() {
    let desk = Desk::new();
    let report = desk
        .run("verify $ROOT/examples/copy.qbf --max-vertices 20 --json")
        .exits(3)
        .says("hex was not built")
        .json();
    assert_eq!(
        (&report["verdict"], &report["targets"][1]["answer"]),
        (&json!("undecided"), &json!(true))
    );
    desk.write("big.json", common::board(11, "", "", "blue"));
    desk.run("solve big.json --timeout 0.2")
        .exits(0)
        .says("undecided: out of time");
    desk.run("solve big.json --engine learning --memory 2 --certificate c.json")
        .exits(0)
        .says("undecided: out of memory");
    desk.sh("gadgetry solve big.json & sleep 1; kill -INT $!; wait $!")
        .exits(0)
        .says("undecided: interrupted");
}

#[test]
fn proofs_travel_as_files() {
    let desk = Desk::new();
    for target in [
        "hex",
        "geography",
        "directed-edge-hex",
        "undirected-edge-geography",
        "planar-geography",
    ] {
        desk.run(&format!("compile $ROOT/examples/guess.qbf --to {target} --shuffle 3 -o game.dot --proof proof.json"))
            .exits(0);
        desk.run("check game.dot proof.json --formula $ROOT/examples/guess.qbf")
            .exits(0);
        desk.run("check game.dot proof.json --formula $ROOT/examples/copy.qbf")
            .exits(1)
            .says("step 0");
        desk.run("check game.dot proof.json")
            .exits(2)
            .says("--formula");
        desk.run("solve game.dot --certificate winner.json")
            .exits(20);
        assert_eq!(
            desk.run("check game.dot winner.json --json")
                .exits(0)
                .json(),
            json!({"holds": true, "answer": false})
        );
        let certificate = desk.read("winner.json");
        desk.write(
            "damaged.json",
            certificate.replace("\"answer\": false", "\"answer\": true"),
        );
        desk.run("check game.dot damaged.json").exits(1);
        desk.write(
            "damaged.json",
            certificate.replacen("},\n{", "},\n{\"junk\": 1, ", 1),
        );
        desk.run("check game.dot damaged.json")
            .exits(1)
            .says("step 1");
        desk.write("damaged.json", &certificate[..certificate.len() / 2]);
        desk.run("check game.dot damaged.json")
            .exits(2)
            .says("cut short");
    }
}

/// Every later release must read these, and write the same games from the same seeds.
#[test]
fn files_of_format_1_still_open() {
    let desk = Desk::new();
    let script = "cd $ROOT/tests/format-1; for game in *.game.*; do name=${game%%.*}; \
                  if [ -f $name.winner.json ]; then gadgetry check $game $name.winner.json || exit; fi; \
                  if [ -f $name.proof.json ]; then gadgetry check $game $name.proof.json --formula ../../examples/guess.qbf || exit; fi; done";
    assert_eq!(desk.sh(script).exits(0).out.matches("holds").count(), 26);
    desk.sh("gadgetry exercises --count 1 -o one && cmp one/exercise-01.qbf $ROOT/tests/format-1/exercise.qbf")
        .exits(0);
    desk.run("verify $ROOT/tests/format-1/exercise.qbf")
        .exits(0);
    desk.sh(
        "gadgetry compile $ROOT/examples/guess.qbf --to hex --shuffle 1 | cmp - $ROOT/tests/format-1/hex.game.json",
    )
    .exits(0);
}

#[test]
fn the_polynomial_games_show_and_follow_their_reasons() {
    let desk = Desk::new();
    desk.write("path.csv", "from,to\na,b\nb,c\nc,d\n");
    desk.run("solve path.csv --game undirected-geography --start a")
        .exits(10)
        .says("matching: a–b, c–d");
    desk.write("square.txt", "s a\na t\ns b\nb t\na b\n");
    desk.run("solve square.txt --game edge-hex --source s --target t")
        .exits(10)
        .says("second tree");
    desk.run("strategy square.txt --game edge-hex --source s --target t")
        .exits(0)
        .says("Winner: Blue.");
    desk.run("strategy $ROOT/examples/copy.qbf --to geography --after 1,2")
        .exits(0)
        .says("x = true, y = true");
}

#[test]
fn a_large_game_is_refused_as_an_integer_program() {
    let desk = Desk::new();
    desk.write("board.json", common::board(5, "", "", "blue"));
    desk.run("compile board.json --to lp --max-positions 1000")
        .exits(2)
        .says("a variable for each position");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let desk = Desk::new();
    desk.write(
        "wide",
        format!("p cnf 2 50000\n{}", "1 2 0\n".repeat(50_000)),
    );
    assert_eq!(
        desk.sh("gadgetry compile wide --to hex | head -c 1").err,
        ""
    );
}

#[test]
fn the_manuals_examples_are_true() {
    for page in [
        "commands", "formats", "proofs", "teaching", "page", "homework",
    ] {
        Desk::new().follow(page);
    }
}
