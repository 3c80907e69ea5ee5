//! Every command that takes a target works with `maker-breaker`.

mod common;

use common::Desk;

const TRUE: &str = "-e 'forall x exists y: x <-> y' --to maker-breaker";
const FALSE: &str = "-e 'exists y forall x: x <-> y' --to maker-breaker";

#[test]
fn the_manual_is_true() {
    Desk::new().follow("maker-breaker-reduction");
}

#[test]
fn a_formula_is_compiled_proved_and_solved() {
    let desk = Desk::new();
    for (given, code) in [(TRUE, 10), (FALSE, 20)] {
        desk.run(&format!("verify {given} --method both --certify --strict"))
            .exits(0);
        desk.run(&format!("compile {given} --shuffle 1 -o game.json"))
            .exits(0);
        desk.run("solve game.json").exits(code);
    }
}

#[test]
fn the_reduction_is_audited_and_makes_suites() {
    let desk = Desk::new();
    desk.run("audit --to maker-breaker --up-to 2,2 --budget 3")
        .exits(0);
    desk.run("generate planted --size 4 --count 2 --to maker-breaker --proofs -o compiled")
        .exits(0);
    let manifest: serde_json::Value =
        serde_json::from_str(&desk.read("compiled/manifest.json")).unwrap();
    let instances = manifest["instances"].as_array().unwrap();
    assert_eq!(instances.len(), 4);
    for entry in instances {
        let file = entry["file"].as_str().unwrap();
        let code = if entry["answer"] == true { 10 } else { 20 };
        desk.run(&format!("solve compiled/{file}")).exits(code);
    }
}

#[test]
fn it_is_played_explained_and_drawn() {
    let desk = Desk::new();
    desk.run(&format!("strategy {TRUE}"))
        .exits(0)
        .says("Winner: Maker.");
    desk.run(&format!("strategy {FALSE}"))
        .exits(0)
        .says("Winner: Breaker.");
    desk.run(&format!("explain {FALSE}"))
        .exits(0)
        .says("is no threat");
    desk.run(&format!("draw {TRUE}")).exits(0).says("tooth");
    desk.run(&format!("play {TRUE} --export page.html"))
        .exits(0);
    assert!(desk.read("page.html").contains("gate(x)"));
}
