//! `bench --leaks` finds what each family gives away, and finds nothing in `hidden`.

mod common;

use common::Desk;

/// The topic and the words of each guess that beats chance on a new suite.
fn leaks(recipe: &str) -> Vec<String> {
    let desk = Desk::new();
    desk.run(&format!("generate {recipe} -o suite")).exits(0);
    let run = desk.run("bench suite --leaks --json");
    let report = run.json();
    let guesses = report["guesses"].as_array().unwrap().iter();
    let found: Vec<String> = guesses
        .filter(|guess| guess["beats_chance"] == true)
        .map(|guess| format!("{} {}", guess["topic"], guess["words"]))
        .collect();
    run.exits(i32::from(!found.is_empty()));
    found
}

#[track_caller]
fn assert_among(found: &[String], words: &str) {
    let is_there = found.iter().any(|guess| guess.contains(words));
    assert!(is_there, "no `{words}` in {found:#?}");
}

#[test]
fn the_manual_is_true() {
    Desk::new().follow("leaks");
}

#[test]
fn planted_shows_in_a_parity_and_in_its_bare_matrix() {
    for form in ["qdimacs", "geography", "hex"] {
        let found = leaks(&format!("planted --size 8..13 --count 5 --to {form}"));
        assert_among(&found, "the bare matrix is found satisfiable");
        let is_parity =
            |guess: &String| guess.starts_with("\"clauses") && guess.contains("is even");
        assert!(found.iter().any(is_parity), "{form}: {found:#?}");
    }
}

#[test]
fn the_crafted_families_show_in_their_signs() {
    for family in ["kbkf", "equality", "completion"] {
        let found = leaks(&format!("{family} --size 3..14 --count 3"));
        assert_among(&found, "true if the number of pure variables is 1");
    }
    assert_among(&leaks("qparity --size 3..14 --count 3"), "\"signs\"");
}

#[test]
fn degree_counts_pair_a_file_with_its_opposite_twin() {
    for form in ["qdimacs", "geography"] {
        let found = leaks(&format!("planted --size 10..49 --to {form}"));
        assert_among(&found, "\"twins\" \"the opposite of");
    }
}

#[test]
fn two_hundred_hidden_instances_show_nothing() {
    for form in ["qdimacs", "geography"] {
        let found = leaks(&format!("hidden --size 2 --count 100 --to {form}"));
        assert_eq!(found, [""; 0]);
    }
}

/// Tests a plain folder of forty hidden formulas, which are named by their number and their answer.
fn renamed(name: fn(usize, bool) -> String) -> common::Run {
    let desk = Desk::new();
    desk.run("generate hidden --size 1 --count 20 -o suite")
        .exits(0);
    desk.sh("mkdir mine").exits(0);
    let manifest: serde_json::Value =
        serde_json::from_str(&desk.read("suite/manifest.json")).unwrap();
    let mut table = String::new();
    for (number, entry) in manifest["instances"].as_array().unwrap().iter().enumerate() {
        let (file, answer) = (entry["file"].as_str().unwrap(), entry["answer"] == true);
        let name = name(number, answer);
        desk.write(&format!("mine/{name}"), desk.read(&format!("suite/{file}")));
        table += &format!("{name},{answer}\n");
    }
    desk.write("answers.csv", table);
    desk.run("bench mine --answers answers.csv --leaks")
}

#[test]
fn a_name_or_a_place_that_tells_the_answer_is_a_leak() {
    renamed(|number, _| format!("{number:02}.qdimacs")).exits(0);
    renamed(|number, answer| {
        format!(
            "{number:02}-{}.qdimacs",
            ["unsat", "sat"][usize::from(answer)]
        )
    })
    .exits(1)
    .says("name");
    renamed(|number, answer| format!("{}.qdimacs", 100 + number + 40 * usize::from(answer)))
        .exits(1)
        .says("place");
}

#[test]
fn too_few_instances_or_no_answers_give_no_clean_verdict() {
    let desk = Desk::new();
    desk.run("generate planted --size 8 --count 3 -o suite")
        .exits(0);
    desk.run("bench suite --leaks").exits(3).says("too few");
    desk.run("bench suite --leaks --timeout 3")
        .exits(2)
        .says("--timeout");
    desk.sh("rm suite/manifest.json; gadgetry bench suite --leaks")
        .exits(2)
        .says("--answers");
}

#[test]
#[ignore = "needs depqbf"]
fn peer_depqbf_confirms_the_answers_of_hidden() {
    let desk = Desk::new();
    desk.run("generate hidden --size 1..16:3 --count 5 -o suite")
        .exits(0);
    let totals = desk.run("bench suite --solver depqbf --timeout 60 --json");
    assert_eq!(totals.exits(0).json()["solved"], 60);
}
