//! `gadgetry synthesize`.

mod common;

use common::{Desk, ROOT};

fn example(name: &str) -> String {
    std::fs::read_to_string(format!("{ROOT}/examples/gadgets/{name}.gadgets")).unwrap()
}

/// The built-in gadgets of Hex with no claims, and with these gadgets as holes.
fn hex_with_holes(holes: &[&str]) -> String {
    let section = |section: &str| match holes
        .iter()
        .find(|hole| section.starts_with(&format!("{hole}:")))
    {
        Some(hole) => format!("{hole}: ?"),
        None => section.replace("claim", "# claim"),
    };
    Vec::from_iter(example("hex").split("\n\n").map(section)).join("\n\n")
}

#[test]
fn the_manual_is_right() {
    Desk::new().follow("synthesis");
}

#[test]
fn the_examples_are_what_the_search_finds_and_are_proved() {
    let desk = Desk::new();
    for game in ["geography", "edge-geography"] {
        desk.run(&format!(
            "synthesize $ROOT/examples/gadgets/holes/{game}.gadgets -o {game}.gadgets"
        ))
        .exits(0);
        assert_eq!(
            desk.read(&format!("{game}.gadgets")),
            example(&format!("found/{game}"))
        );
    }
    let graded = desk.run("audit --gadgets $ROOT/examples/gadgets/found --budget 0.2 --assume two-occurrences,at-most-three-literals");
    assert!(graded.exits(0).out.trim_end().ends_with(" proved."));
}

#[test]
fn holes_of_hex_get_the_names_that_other_gadgets_use() {
    let desk = Desk::new();
    desk.write(
        "in.gadgets",
        hex_with_holes(&["matrix", "clause", "end"])
            .replace('\n', "\r\n")
            .replace("end: ?", "end:\r\n  ?"),
    );
    let found = desk
        .run("synthesize in.gadgets -o out.gadgets --json")
        .exits(0)
        .json();
    assert_eq!(
        [
            &found["searches"][0]["exhausted"],
            &found["searches"][0]["found"]
        ],
        [4, 5]
    );
    let written = desk.read("out.gadgets");
    assert!(
        written.contains("clause: check clause\r\n") && !written.replace("\r\n", "").contains('\n')
    );
    desk.run("audit --gadgets out.gadgets --prove --budget 0.1")
        .exits(0)
        .says("Verdict: proved");
}

#[test]
fn claims_are_kept() {
    let desk = Desk::new();
    let claiming = |claim: &str| {
        example("holes/geography").replace("\nmatrix", &format!("\nclaim {claim}\nmatrix"))
    };
    // With no claim, three vertices for `forall` would do.
    let exists = "exists: top x ¬x\n  top -> x, ¬x -> next\n  true: top x\n  false: top ¬x\n\n";
    desk.write(
        "bipartite.gadgets",
        claiming("bipartite").replace("exists, forall: ?", &format!("{exists}forall: ?")),
    );
    desk.run("synthesize bipartite.gadgets -o out.gadgets --budget 120")
        .exits(0)
        .says("found with 7 vertices");
    desk.run("audit --gadgets out.gadgets --prove --budget 0.5")
        .exits(0)
        .says("bipartite");
    desk.write("cubic.gadgets", claiming("degree <= 3"));
    desk.run("synthesize cubic.gadgets -o none.gadgets --budget 20")
        .exits(3)
        .says("cannot hold for every formula");
    desk.write("late.gadgets", claiming("vertices <= 3n + m + 14"));
    desk.run("synthesize late.gadgets -o none.gadgets --budget 0.5")
        .exits(3);
    desk.write(
        "back.gadgets",
        example("holes/geography").replace("wire: ?", "wire: w\n  clause.c -> w -> clause.c"),
    );
    desk.run("synthesize back.gadgets -o none.gadgets --budget 20")
        .exits(3)
        .says("an arc leads back");
    desk.write("tiny.gadgets", claiming("vertices <= 2n"));
    desk.run("synthesize tiny.gadgets -o none.gadgets --budget 0.5")
        .exits(3);
    assert!(!desk.path("none.gadgets").exists());
}

#[test]
fn the_shards_together_find_what_one_search_does() {
    let desk = Desk::new();
    let sizes = ["1/3", "2/3", "3/3"].map(|shard| {
        let command = format!("synthesize $ROOT/examples/gadgets/holes/geography.gadgets -o out --shard {shard} --budget 2 --json");
        desk.run(&command).json()["searches"][0]["found"] == 5
    });
    assert!(sizes.contains(&true) && sizes.contains(&false), "{sizes:?}");
}

#[test]
fn a_search_goes_on_from_its_bookmark() {
    let desk = Desk::new();
    let command = "synthesize $ROOT/examples/gadgets/holes/hex.gadgets -o hex.gadgets";
    desk.run(&format!("{command} --budget 0"))
        .exits(3)
        .says("goes on from hex.gadgets.progress");
    // The sample was written just before the search found its gadget.
    desk.sh("cp $ROOT/tests/format-1/hex.gadgets.progress .")
        .exits(0);
    let resumed = desk
        .run(command)
        .exits(0)
        .says("found with 7 vertices; none has 6");
    assert!(!resumed.err.contains("trying 6"), "{resumed:?}");
    assert_eq!(desk.read("hex.gadgets"), example("found/hex"));
    assert!(!desk.path("hex.gadgets.progress").exists());
}

#[test]
fn bad_sketches_are_refused_with_their_place() {
    let desk = Desk::new();
    let cases = [
        (
            "clause: ?",
            "clause: c ?",
            "in:10:9: a hole lists no vertices",
        ),
        (
            "clause: ?",
            "clause: ?\n  c -> next",
            "in:11:3: a hole has no edges",
        ),
        (
            "clause: ?",
            "clause: c\n  c -> next\n  ?",
            "in:12:3: a hole is written like",
        ),
        (
            "game geography",
            "game planar-geography",
            "not for planar-geography",
        ),
    ];
    for (right, wrong, cause) in cases {
        desk.write("in", example("holes/geography").replace(right, wrong));
        desk.run("synthesize in -o out").exits(2).says(cause);
    }
    desk.write("in", example("holes/geography"));
    desk.run("audit --gadgets in")
        .exits(2)
        .says("in:4:1: this gadget is a hole");
    desk.run("synthesize in -o in")
        .exits(2)
        .says("is left as it is");
    desk.write("out.progress", "{");
    desk.run("synthesize in -o out")
        .exits(2)
        .says("out.progress:1");
    desk.run(
        "synthesize $ROOT/examples/gadgets/wrong/geography-mirrored.gadgets --shrink -o wrong",
    )
    .exits(3)
    .says("lemma");
}
