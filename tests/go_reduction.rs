//! Every command that takes a target works with `go-ladder`.

mod common;

use common::Desk;

const TRUE: &str = "-e 'forall x exists y: x <-> y' --to go-ladder";
const FALSE: &str = "-e 'exists y forall x: x <-> y' --to go-ladder";

#[test]
fn the_manual_is_true() {
    Desk::new().follow("go-reduction");
}

#[test]
fn a_formula_is_compiled_proved_solved_and_played() {
    let desk = Desk::new();
    for (given, code, winner) in [(TRUE, 10, "Black"), (FALSE, 20, "White")] {
        desk.run(&format!("verify {given} --method both --certify --strict"))
            .exits(0);
        desk.run(&format!("compile {given} -o board.json")).exits(0);
        desk.run("solve board.json").exits(code);
        desk.run(&format!("strategy {given}"))
            .exits(0)
            .says(&format!("Winner: {winner}."));
    }
}

#[test]
fn the_reduction_is_audited() {
    let desk = Desk::new();
    desk.run("audit --to go-ladder --up-to 1,2 --budget 2")
        .exits(0);
}

#[test]
#[ignore = "needs the shared data"]
fn shared_ladder_is_proved_as_go() {
    let (desk, mut proved) = (Desk::new(), 0);
    for file in std::fs::read_dir(format!("{}/../shared/ladder", common::ROOT)).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        // One rung shows that the second opinion, a blind search, gives up in time.
        let method = match name.as_str() {
            "n160_true_1.qdimacs" => "",
            _ => "--method equivalence",
        };
        let file = format!("$ROOT/../shared/ladder/{name}");
        let flags = format!("--to go-ladder --strict --json {method}");
        let report = desk.run(&format!("verify {file} {flags}")).exits(0).json();
        assert_eq!(report["answer"], name.contains("true"), "{name}");
        assert_eq!(report["targets"][0]["proved"], true, "{name}");
        proved += 1;
    }
    assert_eq!(proved, 48);
}
