//! Every command works on Maker–Breaker, and no file loses its sets.

mod common;

use common::Desk;
use serde_json::json;

const FORK: &str = "#positions\na b c\n#blackwins\na b\na c\n";

fn game(vertices: usize, rest: &str) -> String {
    format!(r#"{{"game": "maker-breaker", "num_vertices": {vertices}, {rest}}}"#)
}

#[test]
fn the_manual_is_true() {
    Desk::new().follow("maker-breaker");
}

#[test]
fn odd_games_have_their_winners_in_every_command() {
    let desk = Desk::new();
    for (vertices, rest, code, winner) in [
        (0, r#""sets": []"#, 20, "Breaker"),
        (0, r#""sets": [[]]"#, 10, "Maker"),
        (2, r#""sets": [[0, 1], [1, 0, 1]]"#, 20, "Breaker"),
        (2, r#""sets": [[1, 1]]"#, 10, "Maker"),
        (2, r#""sets": [[1, 1]], "to_move": "red""#, 20, "Breaker"),
        (3, r#""sets": [[0, 1], [0, 2]], "red": [1]"#, 20, "Breaker"),
        (
            3,
            r#""sets": [[0, 1], [0, 2]], "blue": [0], "to_move": "red""#,
            10,
            "Maker",
        ),
    ] {
        desk.write("game.json", game(vertices, rest));
        desk.run("solve game.json --moves --certificate why.json")
            .exits(code);
        desk.run("check game.json why.json").exits(0);
        desk.run("strategy game.json")
            .exits(0)
            .says(&format!("Winner: {winner}."));
        assert!(
            !desk
                .run("draw game.json --moves")
                .exits(0)
                .out
                .contains("NaN")
        );
        desk.run("play game.json --export page.html").exits(0);
        desk.run("compile game.json --to qdimacs -o game.qdimacs")
            .exits(0);
        desk.run("solve game.qdimacs").exits(code);
        desk.run("compile game.json --to maker-breaker --shuffle 1 -o again.json")
            .exits(0);
        desk.run("solve again.json").exits(code);
    }
}

#[test]
fn sets_are_never_dropped_or_made_up() {
    let desk = Desk::new();
    desk.write("game.json", game(2, r#""sets": [[0, 1], []]"#));
    for format in ["dot", "graphml", "pred", "pg"] {
        desk.run(&format!(
            "compile game.json --to maker-breaker --format {format}"
        ))
        .exits(2);
    }
    desk.run("solve game.json --game node-kayles")
        .exits(2)
        .says("cannot be read as");
    desk.write("fork.pg", FORK);
    desk.run("solve fork.pg --game node-kayles")
        .exits(2)
        .says("this file has sets");
    desk.write("rows.txt", "a b\nb c\n");
    desk.run("solve rows.txt --game maker-breaker")
        .exits(2)
        .says("this is a graph");
    for (rest, cause) in [
        (r#""sets": [[0, 2]]"#, "there is no vertex 2"),
        (r#""sets": [], "edges": [[0, 1]]"#, "`edges` has no meaning"),
        (r#""blue": [0]"#, "`sets` is missing"),
    ] {
        desk.write("bad.json", game(2, rest));
        desk.run("solve bad.json").exits(2).says(cause);
    }
}

#[test]
fn a_pg_file_is_read_only_if_it_is_maker_breaker() {
    let desk = Desk::new();
    for (more, code, words) in [
        ("#version\n1.0\n#whitewins\n", 10, "Maker wins"),
        ("#whitewins\na\nb c\n", 10, "Maker wins"),
        ("#whitewins\nb\n#blackinitials\nb\n", 10, "Maker wins"),
        ("#times\nt1 t2 t3\n#blackturns\nt2\n", 20, "Breaker wins"),
        (
            "#times\nt1\n#blackturns\nt1\n",
            10,
            "bound of 1 moves is ignored",
        ),
        ("#firstmoves\nb\n", 10, "#firstmoves is ignored"),
        ("#whitewins\nb\n", 2, "not Maker–Breaker"),
        (
            "#times\nt1 t2\n#blackturns\nt1 t2\n",
            2,
            "do not take turns",
        ),
        (
            "#times\nt1\n#blackturns\nT1\n",
            2,
            "`T1` is not among the #times",
        ),
        ("a d\n", 2, "`d` is not among the #positions"),
        ("#version\n2.0\n", 2, "unknown version"),
    ] {
        desk.write("game.pg", format!("{FORK}{more}"));
        desk.run("solve game.pg").exits(code).says(words);
    }
}

#[test]
fn a_position_survives_the_pg_format() {
    let sample = "$ROOT/tests/format-1/sets.game.pg";
    let desk = Desk::new();
    let read = desk
        .run(&format!("compile {sample} --to maker-breaker"))
        .json();
    assert_eq!(
        [
            &read["blue"],
            &read["red"],
            &read["to_move"],
            &read["sets"][7],
            &read["labels"][1]
        ],
        [
            &json!([1, 8]),
            &json!([4]),
            &json!("red"),
            &json!([2, 4, 6]),
            &json!("b1")
        ]
    );
    let written = format!("gadgetry compile {sample} --to maker-breaker --format pg");
    desk.sh(&format!("{written} | cmp - {sample}")).exits(0);
}

#[test]
fn an_audit_shrinks_a_hypergraph_within_its_assumptions() {
    let desk = Desk::new();
    desk.write("lost.json", game(0, r#""sets": []"#));
    let audit = "audit --from maker-breaker --to maker-breaker --run 'cat lost.json' --json";
    let smallest = |assumed: &str| {
        let found = desk.run(&format!("{audit} {assumed}")).json();
        found["counterexample"]["source"]["sets"].clone()
    };
    assert_eq!(smallest(""), json!([[]]));
    assert_eq!(smallest("--assume no-empty-clause"), json!([[0]]));
    let triples = smallest("--assume three-literals");
    let triples: Vec<[u32; 3]> = serde_json::from_value(triples).unwrap();
    assert_eq!(
        triples.len(),
        4,
        "fewer triples are within the bound of Erdős and Selfridge"
    );
    desk.run(&format!("{audit} --assume no-tautology"))
        .exits(2)
        .says("says nothing");
}

#[test]
fn claims_count_the_sets() {
    let desk = Desk::new();
    let audit = "audit --from maker-breaker --to maker-breaker --run cat --up-to 3,2 --budget 5";
    let smallest_breaches = [
        ("edges <= 1", "0 vertices, 2 sets"),
        ("degree <= 1", "1 vertex, 2 sets"),
        ("bipartite", "3 vertices, 1 set"),
    ];
    for (claim, size) in smallest_breaches {
        desk.run(&format!("{audit} --claim '{claim}'"))
            .exits(1)
            .says("is false")
            .says(size);
    }
}
