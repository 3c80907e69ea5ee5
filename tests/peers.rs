//! Other programs as referees. These need DepQBF, GLPK and Graphviz.

mod common;

use common::Desk;

/// Small games of every kind, and the exit code of `solve` for each.
fn small_games(desk: &Desk) -> Vec<(String, i32)> {
    let graphs = [
        "0 2\n2 1\n0 3\n3 1\n2 3",
        "0 2\n2 3\n3 1\n3 0\n4 3",
        "0 2\n0 2\n2 1\n2 1\n1 0",
        "0 2\n2 4\n0 3\n3 4\n4 1\n4 4",
    ];
    let mut inputs = Vec::new();
    let listed = desk.run("list --json").json();
    let games = listed["games"].as_array().unwrap().iter();
    for kind in games.map(|game| game["name"].as_str().unwrap()) {
        let marks = match kind {
            _ if kind.ends_with("hex") => "--source 0 --target 1",
            _ if kind.ends_with("geography") => "--start 0",
            "node-kayles" => "",
            _ => continue,
        };
        for (index, graph) in graphs.into_iter().enumerate() {
            desk.write(&index.to_string(), graph);
            inputs.push(format!("{index} --header no --game {kind} {marks}"));
        }
    }
    let hypergraphs = [
        "[[0,1],[0,2]]",
        "[[0,1,2],[2,3,4]]",
        "[[0,1,2],[0,1,3],[0,4]]",
    ];
    for (index, sets) in hypergraphs.into_iter().enumerate() {
        let file = format!("{index}.json");
        let game = format!(r#"{{"game": "maker-breaker", "num_vertices": 5, "sets": {sets}}}"#);
        desk.write(&file, &game);
        inputs.push(file);
    }
    let with_code = |input| {
        let solved = desk.run(&format!("solve {input} --engine naive"));
        assert!([10, 20].contains(&solved.code), "{solved:?}");
        (input, solved.code)
    };
    let games: Vec<_> = inputs.into_iter().map(with_code).collect();
    assert!(
        [10, 20]
            .iter()
            .all(|code| games.iter().filter(|game| game.1 == *code).count() >= 8)
    );
    games
}

#[test]
#[ignore = "needs DepQBF"]
fn peer_depqbf_confirms_games_as_formulas() {
    let desk = Desk::new();
    for (input, code) in small_games(&desk) {
        desk.sh(&format!(
            "gadgetry compile {input} --to qdimacs -o f && depqbf f"
        ))
        .exits(code);
        desk.sh(&format!(
            "gadgetry compile {input} --to qcir | gadgetry solve -"
        ))
        .exits(code);
    }
}

#[test]
#[ignore = "needs GLPK"]
fn peer_glpk_confirms_games_as_integer_programs() {
    let desk = Desk::new();
    for (input, code) in small_games(&desk) {
        desk.sh(&format!(
            "gadgetry compile {input} --to lp -o p.lp && glpsol --lp p.lp -o result"
        ))
        .exits(0);
        assert!(
            desk.read("result")
                .contains(&format!("wins = {} (MAXimum)", u8::from(code == 10))),
            "{input}"
        );
    }
}

#[test]
#[ignore = "needs Graphviz"]
fn peer_graphviz_reads_our_dot_and_keeps_names_as_text() {
    let desk = Desk::new();
    desk.write("f", r#"exists "<b>&amp;\\N\"東": "<b>&amp;\\N\"東""#);
    for (target, layout) in [("hex", "dot"), ("planar-geography", "neato -n2")] {
        desk.sh(&format!(
            "gadgetry compile f --to {target} --format dot | {layout} -Tsvg"
        ))
        .exits(0)
        .says(r"(&lt;b&gt;&amp;amp;\N&quot;東)");
    }
}
