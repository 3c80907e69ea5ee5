//! Every command works on Node Kayles, though none of them names it.

mod common;

use common::Desk;

const TRUE: &str = "-e 'forall x exists y: x <-> y' --to node-kayles";
const FALSE: &str = "-e 'exists y forall x: x <-> y' --to node-kayles";

#[test]
fn the_manual_is_true() {
    Desk::new().follow("node-kayles");
}

#[test]
fn a_formula_is_compiled_proved_and_solved() {
    let desk = Desk::new();
    desk.run(&format!("verify {TRUE} --method both --certify --strict"))
        .exits(0);
    for (given, code) in [(TRUE, 10), (FALSE, 20)] {
        for file in ["game.json", "game.dot", "game.graphml"] {
            desk.run(&format!("compile {given} -o {file}")).exits(0);
            desk.run(&format!("solve {file} --moves --certificate why.json"))
                .exits(code);
            desk.run(&format!("check {file} why.json")).exits(0);
        }
    }
}

#[test]
fn the_reduction_is_audited_and_makes_suites() {
    let desk = Desk::new();
    desk.run("audit --to node-kayles --up-to 2,2 --budget 3")
        .exits(0);
    desk.run("generate planted --size 4 --count 2 --to node-kayles --proofs -o compiled")
        .exits(0);
    desk.run("generate random-graph --size 12 --count 2 --to node-kayles -o random")
        .exits(0);
    for folder in ["compiled", "random"] {
        let manifest = desk.read(&format!("{folder}/manifest.json"));
        let manifest: serde_json::Value = serde_json::from_str(&manifest).unwrap();
        for entry in manifest["instances"].as_array().unwrap() {
            let file = entry["file"].as_str().unwrap();
            let code = if entry["answer"] == true { 10 } else { 20 };
            desk.run(&format!("solve {folder}/{file} --engine naive"))
                .exits(code);
        }
    }
}

#[test]
fn it_is_played_explained_and_drawn() {
    let desk = Desk::new();
    desk.run(&format!("strategy {TRUE}"))
        .exits(0)
        .says("Winner: first player.");
    desk.run(&format!("strategy {FALSE}"))
        .exits(0)
        .says("Winner: second player.");
    desk.run(&format!("explain {TRUE}")).exits(0).says("guard");
    desk.run(&format!("draw {TRUE} --moves"))
        .exits(0)
        .says("literal");
    desk.run(&format!("play {TRUE} --export page.html"))
        .exits(0);
    assert!(desk.read("page.html").contains("guard(x).0"));
}

#[test]
fn the_empty_graph_is_lost_in_every_command() {
    let desk = Desk::new();
    desk.write(
        "empty.json",
        r#"{"game": "node-kayles", "num_vertices": 0, "edges": []}"#,
    );
    desk.run("solve empty.json --moves --certificate why.json")
        .exits(20);
    desk.run("check empty.json why.json").exits(0);
    desk.run("strategy empty.json")
        .exits(0)
        .says("Winner: second player.");
    assert!(!desk.run("draw empty.json").exits(0).out.contains("NaN"));
    desk.run("play empty.json --export page.html").exits(0);
}

#[test]
fn a_game_with_too_many_edges_is_refused_at_once() {
    let desk = Desk::new();
    let clause: String = (1..=100).map(|var| format!("{var} ")).collect();
    desk.write("wide.cnf", format!("p cnf 100 1\n{clause}0\n"));
    desk.run("compile wide.cnf --to node-kayles -o game.json")
        .exits(2)
        .says("edges are over the limit")
        .says("--max-vertices");
}
