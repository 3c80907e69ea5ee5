//! Bands of hardness, and instances that would repeat.

use itertools::Itertools;
use serde_json::Value;

use super::{Desk, instances};

fn column(entries: &[Value], field: &str) -> Vec<String> {
    entries
        .iter()
        .map(|entry| entry[field].to_string())
        .collect()
}

/// Says false: at once up to size 6, and after a pause above.
const STEPS: &str = "case $1 in *-n000[1-6]-*) ;; *) sleep 1.2 ;; esac; exit 20";

#[test]
fn a_band_keeps_each_size_of_a_crafted_family_once_and_then_has_too_few() {
    let desk = Desk::new();
    desk.write("steps.sh", STEPS);
    let generate = "generate kbkf --size 6..9 --answer false --harder-than 1.1 --easier-than 30 --solver 'sh steps.sh'";
    desk.run(&format!("{generate} --count 5 -o band"))
        .exits(2)
        .says("too few different false instances that take between 1.1 and 30 s");
    let journal = desk.read("band/manifest.journal");
    let entries = journal
        .lines()
        .skip(1)
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let entries = entries.collect_vec();
    assert!(entries.len() >= 3 && column(&entries, "size").iter().all_unique());
    assert!(
        entries
            .iter()
            .all(|entry| entry["seconds"].as_f64() >= Some(1.1))
    );
    desk.run(&format!("{generate} --count 2 --shard 1/2 -o part"))
        .exits(2)
        .says("make the suite whole");
}

#[test]
fn hard_instances_of_a_crafted_family_have_different_sizes_even_in_shards() {
    let desk = Desk::new();
    let generate = "gadgetry generate kbkf --answer false --count 3 --harder-than 0.01 --solver 'sh -c \"sleep 60\"'";
    desk.sh(&format!(
        "for part in 1 2; do {generate} --size 2 --shard $part/2 -o hard; done; gadgetry merge hard"
    ))
    .exits(0);
    assert_eq!(column(&instances(&desk, "hard"), "size"), ["2", "3", "4"]);
    desk.sh(&format!("{generate} --size 2..3 -o few"))
        .exits(2)
        .says("too few different instances");
}

#[test]
fn a_band_resumes_shards_and_rebuilds_without_its_solver() {
    let desk = Desk::new();
    let solver = "echo >> runs; [ -e stop ] && [ $(wc -l < runs) -gt 3 ] && exit 9; exec gadgetry solve --threads 1 \"$1\"";
    desk.write("solver.sh", solver);
    let generate = "gadgetry generate planted --size 6 --count 3 --harder-than 0 --easier-than 600 --solver 'sh solver.sh'";
    desk.sh(&format!("touch stop; {generate} -o band"))
        .exits(2)
        .says("crashed");
    desk.sh(&format!("rm stop runs; {generate} -o band"))
        .exits(0);
    assert_eq!(desk.read("runs").len(), 3);
    let entries = instances(&desk, "band");
    assert_eq!(
        entries
            .iter()
            .filter(|entry| entry["answer"] == true)
            .count(),
        3
    );
    assert!(column(&entries, "draw").iter().all_unique());
    assert!(
        entries
            .iter()
            .all(|entry| entry["seconds"].as_f64() > Some(0.0))
    );

    desk.sh(&format!(
        "{generate} -o parts --shard 1/2 && {generate} -o parts --shard 2/2 && gadgetry merge parts"
    ))
    .exits(0);
    assert_eq!(
        column(&instances(&desk, "parts"), "sha256"),
        column(&entries, "sha256")
    );
    desk.sh("rm solver.sh; gadgetry generate --manifest band/manifest.json -o again && diff -r band again")
        .exits(0);
}

#[test]
fn easier_than_alone_keeps_the_sizes_and_refuses_a_bad_solver_or_band() {
    let desk = Desk::new();
    let generate = "generate planted --size 4..8:4 --answer false";
    desk.run(&format!(
        "{generate} --easier-than 600 --solver 'sh -c \"exit 20\"' -o easy"
    ))
    .exits(0);
    assert_eq!(column(&instances(&desk, "easy"), "size"), ["4", "8"]);
    for (flags, words) in [
        (
            "--easier-than 600 --solver 'sh -c \"exit 10\"'",
            "is wrong on",
        ),
        ("--easier-than 600 --solver true", "gave up or ran out"),
        (
            "--easier-than 0.01 --solver 'sh -c \"sleep 60\"'",
            "ran out of time from size 4",
        ),
        ("--easier-than 0", "nothing is both"),
    ] {
        desk.run(&format!("{generate} {flags} -o none"))
            .exits(2)
            .says(words);
        assert_eq!(desk.sh("ls -A none").out, "");
    }
    desk.run("generate kbkf --harder-than 2 --easier-than 1")
        .exits(2)
        .says("nothing is both harder than 2 s and easier than 1 s");
}

#[test]
fn a_repeat_is_passed_over_or_refused() {
    let desk = Desk::new();
    // A board of side 2 takes one stone of each colour in 12 ways.
    let generate = "gadgetry generate hex-board --size 2 --stones 1 --labels --answer any";
    desk.sh(&format!("{generate} --count 12 -o all")).exits(0);
    assert!(
        column(&instances(&desk, "all"), "sha256")
            .iter()
            .all_unique()
    );
    desk.sh("gadgetry generate --manifest all/manifest.json -o again && diff -r all again")
        .exits(0);
    desk.sh(&format!(
        "mkdir part; touch part/hex-board-n0002-0009.json; {generate} --count 12 -o part
        rm part/hex-board-n0002-0009.json; {generate} --count 12 -o part && diff -r all part"
    ))
    .exits(0);
    desk.sh(&format!("{generate} --count 13 -o more"))
        .exits(2)
        .says("too few different instances of size 2");
    desk.sh(&format!(
        "for part in 1 2; do {generate} --count 12 --shard $part/2 -o parts; done; gadgetry merge parts"
    ))
    .exits(2)
    .says("are the same instance");

    desk.run("generate kbkf --size 3 --count 2 --labels -o labelled")
        .exits(2)
        .says("kbkf has too few");
    desk.run("generate kbkf --size 3 --count 2 -o renamed")
        .exits(0)
        .says("renamed copies (2 files)");
    desk.sh("for part in 1 2; do gadgetry generate kbkf --size 3 --count 2 --shard $part/2 -o halves; done; gadgetry merge halves")
        .exits(0)
        .says("renamed copies (2 files)");
    let drawn = desk.run("generate planted --size 12 --count 2 -o drawn");
    assert_eq!(drawn.exits(0).err, "");
    desk.sh("(cat $ROOT/examples/copy.qbf; echo) > f; gadgetry generate --from f $ROOT/examples/copy.qbf --to hex -o own")
        .exits(0)
        .says("left out 1 file");
    assert_eq!(instances(&desk, "own").len(), 1);
}

/// The first release wrote `repeats`, in which two instances have the same bytes.
#[test]
fn manifests_of_format_1_with_repeats_a_band_or_parts_rebuild() {
    let desk = Desk::new();
    for name in ["repeats", "band", "selected"] {
        let sample = format!("$ROOT/tests/format-1/{name}.manifest.json");
        desk.sh(&format!(
            "gadgetry generate --manifest {sample} -o {name} && cmp {name}/manifest.json {sample}"
        ))
        .exits(0);
    }
    assert_eq!(
        desk.run("select repeats -o once --json").json()["duplicates"],
        1
    );
}
