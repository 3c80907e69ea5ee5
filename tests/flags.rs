//! A flag or an extension is obeyed or refused, advice can be followed, and `--json` covers errors.

mod common;

use common::Desk;
use serde_json::{Value, json};

/// With a formula `f`, a Hex game `g`, and a graph `graph.dot` that is not yet a game.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.sh("cp $ROOT/examples/copy.qbf f; cp $ROOT/examples/bridge.json g")
        .exits(0);
    desk.write("graph.dot", "digraph { a -> b }");
    desk
}

fn is_built(command: &str) -> bool {
    (cfg!(feature = "play") || !command.starts_with("play"))
        && (cfg!(feature = "tangled") || !command.starts_with("tangled"))
}

#[test]
fn a_flag_that_would_change_nothing_is_refused_by_name() {
    let desk = desk();
    desk.run("generate kbkf --size 2 -o s").exits(0);
    let cases = [
        ("compile f --to hex", "--max-positions 5"),
        ("compile f --to hex", "--timeout 5"),
        ("compile f --to qcir", "--memory 5"),
        ("compile f --to qcir", "--json"),
        ("compile f --to hex --size-only", "--output out"),
        ("compile g --to directed-edge-hex", "--max-vertices 5"),
        ("solve f", "--without table"),
        ("solve g --qdimacs", "--moves"),
        ("strategy g", "--to geography"),
        ("explain f --to geography", "--style sipser"),
        ("explain f", "--max-vertices 9"),
        (
            "draw f --gadgets $ROOT/examples/gadgets/hex.gadgets",
            "--max-vertices 9",
        ),
        ("play f --export out", "--max-vertices 9"),
        ("play --export out", "--start a"),
        ("generate kbkf --size 2", "--ratio 2"),
        ("generate kbkf --size 2", "--prefix eae"),
        ("generate kbkf --size 2", "--format json"),
        ("generate kbkf --size 2 -o t", "--oracle false"),
        ("generate random --size 4", "--oracle false"),
        ("generate random --size 4", "--degree 4"),
        ("generate random-graph --size 6", "--stones 1"),
        ("generate kbkf --harder-than 1", "--size 2..8:2"),
        ("generate --from f --to hex -o t", "--widths 1,2"),
        ("generate --from f --to hex -o t", "--easier-than 1"),
        (
            "generate --manifest s/manifest.json -o t",
            "--easier-than 1",
        ),
        ("select s -o t", "--status wrong"),
        ("select s -o t", "--harder-than 1"),
        ("generate --manifest s/manifest.json -o t", "--labels"),
        ("generate --manifest s/manifest.json -o t", "--format dot"),
        ("generate --manifest s/manifest.json -o t", "--degree 4"),
        ("generate --manifest s/manifest.json -o t", "--max-input 0"),
        ("tangled solve --board k2", "--header yes"),
    ];
    for (command, flag) in cases.into_iter().filter(|(command, _)| is_built(command)) {
        desk.run(&format!("{command} {flag}"))
            .exits(2)
            .says(flag.split(' ').next().unwrap());
    }
    desk.run("solve g --engine naive --without table")
        .exits(2)
        .says("--engine no-table");
    for command in [
        "generate kbkf --size 2 --degree 3 --prefix ae",
        "strategy g --to hex",
        "compile f --to hex --json",
    ] {
        desk.run(command).exits(0);
    }
}

#[test]
#[cfg(feature = "tangled")]
fn counting_states_only_warns_of_a_scoring_flag() {
    let desk = Desk::new();
    for (flag, value) in [("--time", "3"), ("--schedule", "missing"), ("--seed", "3")] {
        desk.run(&format!("tangled states --board k2 --count {flag} {value}"))
            .exits(0)
            .says(&format!("warning: {flag} is for scoring"))
            .says("6 terminal states, 3 unique");
    }
}

#[test]
fn compile_obeys_its_limits_and_json() {
    let desk = desk();
    desk.write("board.json", common::board(5, "", "", "blue"));
    let program = "compile board.json --to lp --max-positions 100000000";
    desk.run(&format!("{program} --timeout 0"))
        .exits(2)
        .says("time");
    desk.run(&format!("{program} --memory 2")).exits(2);
    for target in ["hex", "qcir", "lp"] {
        let size = desk
            .run(&format!("compile f --to {target} --size-only --json"))
            .json();
        assert_eq!(
            desk.run(&format!("compile f --to {target} -o {target} --json"))
                .json(),
            size
        );
        assert!(desk.path(target).exists());
    }
    desk.run("generate kbkf --size 2 --shard 1/1 -o s").exits(0);
    assert_eq!(
        desk.run("merge s --json").json(),
        json!({"instances": 2, "folder": "s"})
    );
}

#[test]
fn an_extension_is_true_or_refused() {
    let desk = desk();
    desk.run("generate kbkf --size 2 -o s").exits(0);
    let cases = [
        (
            "explain f -o",
            "key.pdf key.PDF.gz key.json",
            "key.txt key.md key.html.gz key",
        ),
        (
            "compile f --to hex -o",
            "x.svg x.qdimacs x.json.bz2",
            "x.gv x.game x.1 x.gz",
        ),
        (
            "compile f --to hex --format dot -o",
            "x.json",
            "x.dot x.txt",
        ),
        ("compile f --to hex -o x --proof", "p.dot", "p.json p.proof"),
        (
            "compile f --to qdimacs -o",
            "x.qcir x.json x.pg",
            "x.cnf x.qbf x.qdimacs.xz",
        ),
        (
            "compile f --to qdimacs --format pred -o",
            "x.qdimacs",
            "x.json",
        ),
        ("compile g --to lp -o", "x.mps", "x.lp"),
        ("solve g --certificate", "c.csv", "c.json c.cert"),
        ("draw f --format tikz -o", "y.svg y.png", "y.tex y.inc"),
        ("generate kbkf --size 2 -o", "b.json", "b.json/ b.v2"),
        ("bench s -o", "r.csv", "r.1"),
        ("play f --to geography --export", "h.pdf", "h.htm h"),
        (
            "tangled export --board k2 --state 122 -o",
            "t.csv",
            "t.json",
        ),
        (
            "tangled states --board k2 -o",
            "t.tsv t.xlsx",
            "t.csv t.txt",
        ),
        ("tangled states --board k2 --json -o", "u.csv", "u.jsonl"),
    ];
    for (command, refused, accepted) in cases.into_iter().filter(|(command, ..)| is_built(command))
    {
        for name in refused.split(' ') {
            desk.run(&format!("{command} {name}"))
                .exits(2)
                .says(&format!("{name}: this output is"));
            assert!(!desk.path(name).exists());
        }
        for name in accepted.split(' ') {
            let run = desk.run(&format!("{command} {name}"));
            assert!(desk.path(name).exists(), "{command} {name}: {run:?}");
        }
    }
}

#[test]
fn no_command_advises_a_flag_that_it_lacks() {
    let desk = desk();
    desk.write("words", "lima\nathens\nsofia\n");
    desk.write("mixed.csv", "a b\nc\n");
    let commands = [
        "explain",
        "verify",
        "generate --to hex -o s --from",
        "audit --to hex --replay",
    ];
    for command in commands {
        for input in [
            "graph.dot",
            "words",
            "mixed.csv",
            "$ROOT/examples/cities.words",
        ] {
            let run = desk.run(&format!("{command} {input}")).exits(2);
            assert!(!run.err.contains("--"), "{run:?}");
        }
    }
    desk.run("explain graph.dot").says("a formula is needed");
    desk.run("compile graph.dot --gadgets $ROOT/examples/gadgets/hex.gadgets")
        .says("a formula is needed");
    desk.run("solve graph.dot").says("--start");
    assert!(
        !desk
            .run("generate hex-board --size 5 --to lp")
            .exits(2)
            .err
            .contains("--max-positions")
    );
}

#[test]
fn under_json_an_error_is_one_object_with_its_place() {
    let desk = desk();
    desk.write("bad", "p cnf 1 1\ne 1 0\n1 x 0\n");
    for command in [
        "solve bad",
        "verify bad",
        "compile bad --to hex",
        "strategy bad",
        "check bad g",
        "audit --to hex --replay bad",
    ] {
        let run = desk.run(&format!("{command} --json")).exits(2);
        let error = run.json();
        assert_eq!((&error["file"], &error["line"]), (&json!("bad"), &json!(3)));
        assert_eq!(
            run.err,
            format!("error: {}\n", error["error"].as_str().unwrap())
        );
        assert!(
            run.err
                .ends_with(&format!(": {}\n", error["cause"].as_str().unwrap()))
        );
    }
    let others = [
        "bench no",
        "merge no",
        "solve",
        "solve f --bogus",
        "list x",
        "tangled solve --board no",
        "bogus",
    ];
    for command in others {
        let error = desk.run(&format!("{command} --json")).exits(2).json();
        assert!(
            error["error"].is_string() && error["cause"].is_string() && error["line"].is_null(),
            "{error}"
        );
    }
    let several = desk.run("verify bad f --json").exits(2).out;
    let lines: Vec<Value> = several
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert!(lines.len() == 2 && lines[0]["file"] == "bad" && lines[0]["error"].is_string());
    assert_eq!(desk.run("solve bad").exits(2).out, "");
    desk.run("solve --json --help").exits(0).says("Usage");
}
