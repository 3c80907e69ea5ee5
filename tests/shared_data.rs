//! Other people's files and published results. These need the data folder `../shared`.

mod common;

use common::{Desk, board, shared_table};
use serde_json::{Value, json};

fn verified(desk: &Desk, file: &str, flags: &str) -> Value {
    desk.run(&format!(
        "verify '{}/../shared/{file}' --json {flags}",
        common::ROOT
    ))
    .exits(0)
    .json()
}

#[test]
#[ignore = "needs the shared data"]
fn shared_corpus_gets_its_answers_and_is_proved() {
    let desk = Desk::new();
    for row in shared_table("corpus/INDEX.tsv") {
        let file = format!("corpus/{}", row[0]);
        let Ok(answer) = row[7].parse::<bool>() else {
            desk.run(&format!("verify $ROOT/../shared/{file}"))
                .exits(2)
                .says(".qcir:");
            continue;
        };
        let targets =
            "hex,geography,edge-geography,directed-hex,directed-edge-hex,undirected-edge-geography";
        let report = verified(
            &desk,
            &file,
            &format!("--method equivalence --timeout 300 --to {targets}"),
        );
        assert_eq!(
            (&report["answer"], &report["cnf_matches"]),
            (&json!(answer), &json!(true)),
            "{file}"
        );
        let gates = if file.ends_with("qcir") {
            row[6].parse().unwrap()
        } else {
            0
        };
        if row[5].parse::<u32>().unwrap() + gates <= 12 && !row[9].contains("free-variable") {
            verified(&desk, &file, "--method search --certify --timeout 300");
        }
    }
}

#[test]
#[ignore = "needs the shared data"]
fn shared_ladder_is_proved_and_its_lower_rungs_are_solved() {
    let desk = Desk::new();
    for (variables, answer, copy) in [8, 12, 16, 20, 28, 36, 48, 64, 80, 100, 120, 160]
        .into_iter()
        .flat_map(|n| [(n, true, 1), (n, true, 2), (n, false, 1), (n, false, 2)])
    {
        let flags = if variables <= 48 {
            "--certify"
        } else {
            "--method equivalence"
        };
        let report = verified(
            &desk,
            &format!("ladder/n{variables:03}_{answer}_{copy}.qdimacs"),
            &format!("--timeout 300 {flags}"),
        );
        assert_eq!(report["answer"], answer);
        for target in report["targets"].as_array().unwrap() {
            assert_eq!(
                (&target["proved"], &target["certified"]),
                (&json!(true), &json!((variables <= 48).then_some(true)))
            );
        }
    }
}

#[test]
#[ignore = "needs the shared data"]
fn shared_openings_and_puzzles_have_their_published_winners() {
    let desk = Desk::new();
    for row in shared_table("hex/openings.tsv")
        .into_iter()
        .filter(|row| row[0] != "7")
    {
        let side: u64 = row[0].parse().unwrap();
        desk.write("board.json", board(side as usize, "", "", "blue"));
        let solved = desk.run("solve board.json --moves --json").exits(10).json();
        let wins = solved["moves"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|one| one["wins"] == true)
            .map(|one| one["move"].as_u64().unwrap());
        let mut names: Vec<_> = wins
            .map(|cell| {
                format!(
                    "{}{}",
                    char::from(b'a' + (cell % side) as u8),
                    cell / side + 1
                )
            })
            .collect();
        names.sort();
        assert_eq!(names.join(" "), row[1]);
    }
    let puzzles = shared_table("hex/puzzles.tsv")
        .into_iter()
        .map(|row| board(row[1].parse().unwrap(), &row[2], &row[3], "blue"));
    for position in puzzles.chain([board(7, "", "", "blue")]) {
        desk.write("board.json", position);
        desk.run("solve board.json --certificate proof.json")
            .exits(10);
        desk.run("check board.json proof.json").exits(0);
    }
}

#[test]
#[ignore = "needs the shared data"]
fn shared_geography_presets_hold() {
    let desk = Desk::new();
    desk.write("cities", include_str!("../examples/cities.words"));
    let graphs = [
        ("gadget", "AB AC BD CD DE DF EG FG GH CF FB HA"),
        ("path6", "AB BC CD DE EF"),
        ("path7", "AB BC CD DE EF FG"),
        ("tri", "AB BC CA CD DE EF FD FG"),
    ];
    for (name, edges) in graphs {
        desk.write(
            name,
            edges
                .split(' ')
                .map(|edge| format!("{} {}\n", &edge[..1], &edge[1..]))
                .collect::<String>(),
        );
    }
    for row in shared_table("geography/presets.tsv") {
        for (rule, winner) in [("geography", &row[3]), ("edge-geography", &row[4])] {
            let game = format!("{}{rule}", if row[1] == "yes" { "" } else { "undirected-" });
            desk.run(&format!(
                "solve {} --game {game} --start {}",
                row[0], row[2]
            ))
            .exits(if winner == "first" { 10 } else { 20 });
        }
    }
}

#[test]
#[ignore = "needs the shared data"]
fn shared_corpus_is_proved_with_no_hints() {
    use gadgetry::{CompileSettings, Options, SearchLimits, Target};
    let mut settings = CompileSettings::default();
    settings.shuffle = Some(7);
    for row in shared_table("corpus/INDEX.tsv")
        .iter()
        .filter(|row| row[7] != "error")
    {
        let path = format!("{}/../shared/corpus/{}", common::ROOT, row[0]);
        let formula = gadgetry::read(&path, &Options::default())
            .unwrap()
            .into_formula()
            .unwrap();
        for target in [Target::Geography, Target::EdgeGeography, Target::Hex] {
            let game = gadgetry::compile_with(&formula, &target.into(), &settings)
                .unwrap()
                .game;
            let found = gadgetry::find_proof(&game, &formula, &SearchLimits::default());
            assert_eq!(found.err(), None, "{} as {target}", row[0]);
        }
    }
}
