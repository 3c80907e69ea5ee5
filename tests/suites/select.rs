//! `select`: mixing, filtering and publishing.

use itertools::Itertools;
use serde_json::{Value, json};

use super::common::manual_page;
use super::{Desk, instances};

const SECRET: &str = "--seed 12345678901234567";

fn digests(desk: &Desk, suite: &str) -> Vec<String> {
    let digest = |entry: &Value| entry["sha256"].as_str().unwrap().to_owned();
    instances(desk, suite).iter().map(digest).collect()
}

#[test]
fn a_mix_holds_each_instance_once_and_is_a_suite_like_any_other() {
    let desk = Desk::new();
    desk.sh("set -e
        gadgetry generate kbkf --size 2 --count 2 -o a
        gadgetry generate planted --size 4 --to geography --proofs -o b
        gadgetry generate --from $ROOT/examples/copy.qbf --to hex -o c
        gadgetry generate random --size 3 --ratio 5 -o d")
        .exits(0);
    let mixed = desk.run("select a b b c -o mix --json").exits(0).json();
    assert_eq!([&mixed["instances"], &mixed["duplicates"]], [5, 4]);
    desk.run("select d mix a -o more")
        .exits(0)
        .says("7 instances");
    desk.sh("set -e
        rm -r a b c d mix
        gadgetry generate --manifest more/manifest.json -o again
        diff -r more again
        gadgetry bench more --timeout 300
        cd more
        gadgetry check planted-n0004-0005.json proofs/planted-n0004-0005.proof.json --formula proofs/planted-n0004-0005.qdimacs")
        .exits(0);

    desk.run("select more --count 2 -o again")
        .exits(2)
        .says("other work");
    desk.run("select more --count 3 -o x")
        .exits(2)
        .says("must be even");
    desk.run("select more --count 8 -o x")
        .exits(2)
        .says("4 true and 3 false");
    desk.write(
        "bad.json",
        desk.read("more/manifest.json")
            .replace("\"part\":1", "\"part\":9"),
    );
    desk.run("generate --manifest bad.json -o y")
        .exits(2)
        .says("has no recipe for");
    desk.sh("sed 's/\"answer\":true/\"answer\":false/' more/manifest.json > again/manifest.json; gadgetry select more again -o x")
        .exits(2)
        .says("their answers differ");
    desk.sh("echo >> more/kbkf-n0002-0003.qdimacs; gadgetry select more -o x")
        .exits(2)
        .says("differs from its manifest");
    assert!(!desk.path("x").exists());
    desk.sh("mkdir mine; echo mine > mine/kbkf-n0002-0003.qdimacs; gadgetry generate --manifest more/manifest.json -o whole; gadgetry select whole -o mine")
        .exits(2)
        .says("other work");
    assert_eq!(desk.sh("cat mine/*").out, "mine\n");
}

#[test]
fn results_pick_out_instances_by_solver_status_and_time() {
    let desk = Desk::new();
    desk.sh("set -e
        gadgetry generate kbkf --size 2..5 --answer false -o s
        gadgetry generate kbkf --size 6 -o other
        gadgetry bench s -o r --solver 'sh -c \"exit 20\"' --solver true || [ $? = 3 ]")
        .exits(0);
    let mut results: Value = serde_json::from_str(&desk.read("r/results.json")).unwrap();
    let runs = [
        [("correct", 0.5), ("correct", 2.0)],
        [("correct", 2.0), ("correct", 3.0)],
        [("correct", 3.0), ("timeout", 10.0)],
        [("timeout", 10.0), ("wrong", 2.0)],
    ];
    for (index, (status, seconds)) in runs.concat().into_iter().enumerate() {
        results["instances"][index]["status"] = json!(status);
        results["instances"][index]["seconds"] = json!(seconds);
    }
    desk.write("r/results.json", results.to_string());
    let cases: [(&str, &[u64]); 7] = [
        ("", &[2, 3]),
        ("--harder-than 1 --easier-than 10", &[3]),
        ("--harder-than 1", &[3, 4]),
        ("--easier-than 2.5", &[2]),
        ("--solver true --harder-than 2.5", &[3, 4]),
        ("--solver true --status wrong,timeout", &[4, 5]),
        ("--status correct,timeout", &[2, 3, 4]),
    ];
    for (number, (flags, sizes)) in cases.into_iter().enumerate() {
        desk.run(&format!("select s --results r {flags} -o {number}"))
            .exits(0);
        let kept = instances(&desk, &number.to_string());
        let kept = kept.iter().map(|entry| entry["size"].as_u64().unwrap());
        assert_eq!(kept.collect_vec(), sizes, "{flags}");
    }
    for (arguments, words) in [
        ("s --status crash", "none of the 4 instances"),
        ("s --solver nobody", "no solver `nobody`"),
        ("s other", "other: none of the given results"),
        ("other", "not the results of any"),
        ("s --harder-than 2 --easier-than 1", "nothing is both"),
    ] {
        desk.run(&format!("select {arguments} --results r/results.json -o x"))
            .exits(2)
            .says(words);
    }
    results["instances"][0]["sha256"].take();
    desk.write("old.json", results.to_string());
    desk.run("select s --results old.json -o x")
        .exits(2)
        .says("too old");
}

#[test]
fn a_public_copy_has_no_twin_and_no_telling_name_or_order() {
    let desk = Desk::new();
    desk.sh(&format!(
        "set -e
        gadgetry generate planted --size 8 --count 20 {SECRET} -o a
        gadgetry generate planted --size 8 --count 2 {SECRET} --to qcir -o same-draws
        gadgetry generate kbkf --size 2..3 --count 2 {SECRET} -o b"
    ))
    .exits(0);
    let select = "select a same-draws b";
    let run = desk
        .run(&format!("{select} -o private --public public --json"))
        .exits(0);
    assert_eq!(run.err, "");
    let counts = ["true", "false", "duplicates", "twins"].map(|field| run.json()[field].clone());
    assert_eq!(counts, [11, 11, 4, 26]);
    let entries = instances(&desk, "private");
    let draw = |entry: &Value| {
        (
            entry["size"].as_u64(),
            entry["draw"].as_u64().filter(|_| entry["size"] == 8),
        )
    };
    assert!(entries.iter().map(draw).all_unique());

    let names = desk.sh("ls -A public").out;
    assert!(
        names
            .lines()
            .eq(entries.iter().map(|entry| entry["file"].as_str().unwrap()))
    );
    let is_neutral =
        |(index, name): (usize, &str)| name.starts_with(&format!("instance-{:04}.", index + 1));
    assert!(names.lines().enumerate().all(is_neutral));
    let written = |name| {
        desk.path("public")
            .join(name)
            .metadata()
            .unwrap()
            .modified()
            .unwrap()
    };
    assert!(names.lines().map(written).is_sorted());
    assert_eq!(
        desk.sh("cat public/*.qdimacs | grep -v '^[-0-9aep]'").out,
        ""
    );

    // A killed run goes on, and another run has another order.
    desk.sh(&format!("cp -r public whole; rm p*/instance-002*; gadgetry {select} -o private --public public && diff -r public whole")).exits(0);
    for copy in ["one", "two"] {
        desk.run(&format!("select private -o {copy} --public {copy}-public"))
            .exits(0);
    }
    let [one, two] = ["one", "two"].map(|suite| digests(&desk, suite));
    assert!(one != two && one.iter().sorted().eq(two.iter().sorted()));

    let few = desk.run(&format!(
        "{select} --count 6 -o few --public few-public --json"
    ));
    assert_eq!([&few.json()["true"], &few.json()["false"]], [3, 3]);
    desk.run("select b --count 4 -o x --public y")
        .exits(2)
        .says("2 pairs of twins");
}

#[test]
fn the_private_manifest_judges_the_public_copy() {
    let desk = Desk::new();
    desk.run("generate planted --size 6 --count 4 -o s")
        .exits(0);
    desk.run("select s -o private --public public")
        .exits(0)
        .says("small seed");
    let bench = "bench public --answers private -o r --json --solver 'sh -c \"exit 10\"'";
    assert_eq!(desk.run(bench).exits(1).json()["wrong"], 2);
    let right = desk
        .run("select private --results r -o right --json")
        .json();
    assert_eq!([&right["true"], &right["false"]], [2, 0]);
}

#[test]
fn the_manuals_example_is_true() {
    Desk::new().follow("suites");
}

/// The manual's own commands, with fewer instances and a twentieth of the time.
#[test]
#[ignore = "needs DepQBF"]
fn peer_the_manuals_recipe_for_a_competition_works() {
    let manual = manual_page("suites");
    let section = manual
        .split_once("## Instances for a competition")
        .unwrap()
        .1;
    let recipe = section
        .split("```")
        .nth(1)
        .unwrap()
        .strip_prefix("sh")
        .unwrap();
    let recipe = recipe
        .replace("--count 30", "--count 4")
        .replace("-than 1 --easier-than 10", "-than 0.05 --easier-than 0.5");
    // The last command depends on how busy the machine is.
    let (making, _) = recipe.trim_end().rsplit_once('\n').unwrap();
    let desk = Desk::new();
    desk.sh(&format!("set -e{making}"))
        .exits(0)
        .says("Kept 4 true and 4 false.");
    assert_eq!(desk.sh("ls -A public").out.lines().count(), 8);
    for entry in instances(&desk, "private") {
        assert!((0.05..=0.5).contains(&entry["seconds"].as_f64().unwrap()));
    }
}

#[test]
fn nothing_is_published_beside_a_secret_or_with_labels() {
    let desk = Desk::new();
    desk.sh("set -e
        gadgetry generate planted --size 4 -o s
        gadgetry generate planted --size 4 --to hex --labels -o labelled
        gadgetry generate --from $ROOT/examples/copy.qbf --to qdimacs -o named
        touch file; mkdir empty; ln -s empty link")
        .exits(0);
    for (arguments, words) in [
        ("labelled -o x --public y", "has labels"),
        ("named -o x --public y", "keep the names"),
        ("s -o x --public s", "a folder of its own"),
        ("s -o x --public file", "not a folder"),
        ("s -o x --public ./x/", "outside the public folder"),
        ("s -o link/x --public empty", "outside the public folder"),
    ] {
        desk.run(&format!("select {arguments}"))
            .exits(2)
            .says(words);
        assert!(!desk.path("x").exists() && !desk.path("y").exists());
    }
}
