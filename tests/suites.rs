//! `generate`, `bench` and `merge`.

#[path = "suites/band.rs"]
mod band;
mod common;
#[path = "suites/select.rs"]
mod select;

use common::Desk;
use serde_json::Value;

const FAMILIES: [&str; 8] = [
    "kbkf",
    "qparity",
    "equality",
    "completion",
    "random",
    "planted",
    "hex-board",
    "random-graph",
];

fn instances(desk: &Desk, suite: &str) -> Vec<Value> {
    let manifest: Value =
        serde_json::from_str(&desk.read(&format!("{suite}/manifest.json"))).unwrap();
    manifest["instances"].as_array().unwrap().clone()
}

#[test]
fn a_seed_pins_the_bytes_of_each_family() {
    let desk = Desk::new();
    let mut digests = String::new();
    for family in FAMILIES {
        desk.run(&format!("generate {family} --size 5 --seed 1 -o {family}"))
            .exits(0);
        for entry in instances(&desk, family) {
            digests += &format!(
                "{} {} {}\n",
                entry["file"], entry["answer"], entry["sha256"]
            );
        }
    }
    insta::with_settings!({snapshot_path => "../snapshots", prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!("families", digests);
    });
}

#[test]
fn both_forms_are_games_of_one_size_that_keep_their_answers_to_themselves() {
    let desk = Desk::new();
    for family in FAMILIES {
        let size = if family == "random-graph" { 8 } else { 4 };
        desk.run(&format!(
            "generate {family} --size {size} --count 4 --to hex -o {family}"
        ))
        .exits(0);
        let entries = instances(&desk, family);
        let answers: Vec<_> = entries
            .iter()
            .map(|entry| entry["answer"] == true)
            .collect();
        assert!(
            answers.iter().filter(|&&answer| answer).count() == 4
                && answers.windows(2).any(|pair| pair[0] == pair[1])
        );
        for entry in &entries {
            let twin = entries
                .iter()
                .find(|other| other["draw"] == entry["draw"] && other["answer"] != entry["answer"])
                .unwrap();
            assert_eq!(
                [&entry["vertices"], &entry["edges"]],
                [&twin["vertices"], &twin["edges"]]
            );
            assert!(
                !desk
                    .read(&format!("{family}/{}", entry["file"].as_str().unwrap()))
                    .contains("labels")
            );
        }
        desk.run(&format!("bench {family} --timeout 300")).exits(0);
    }
}

#[test]
fn shards_a_rebuild_and_a_resumed_run_all_equal_the_whole() {
    let desk = Desk::new();
    let generate = "gadgetry generate random --size 4..6 --count 2 --to geography --proofs";
    desk.sh(&format!(
        "{generate} -o whole && {generate} -o one --shard 1/3 && {generate} -o two --shard 2/3"
    ))
    .exits(0);
    desk.run("merge one two -o merged")
        .exits(2)
        .says("missing or unfinished: [3]");
    desk.sh(&format!(
        "{generate} -o two --shard 3/3 && cp -r one again && gadgetry merge one two again -o merged"
    ))
    .exits(2)
    .says("repeated");
    desk.sh("gadgetry merge one two -o merged && diff -r whole merged")
        .exits(0);
    desk.sh("gadgetry generate --manifest whole/manifest.json -o rebuilt && diff -r whole rebuilt")
        .exits(0);
    desk.run("check whole/random-n0006-0001.json whole/proofs/random-n0006-0001.proof.json --formula whole/proofs/random-n0006-0001.qdimacs").exits(0);

    // Someone else's file stops the run part-way, and is left alone. Half a line is what a kill may leave.
    desk.sh(&format!(
        "mkdir part; echo mine > part/random-n0005-0002.json; {generate} -o part"
    ))
    .exits(2)
    .says("other work");
    assert_eq!(desk.read("part/random-n0005-0002.json"), "mine\n");
    desk.sh(&format!("rm part/random-n0005-0002.json; printf '{{\"ind' >> part/manifest.journal; {generate} -o part && diff -r whole part")).exits(0);
    desk.sh(&format!("{generate} --seed 9 -o whole"))
        .exits(2)
        .says("other work");
}

#[test]
fn a_manifest_of_format_1_rebuilds_and_names_no_file_outside_its_folder() {
    let desk = Desk::new();
    desk.sh("gadgetry generate --manifest $ROOT/tests/format-1/manifest.json -o s && cmp s/manifest.json $ROOT/tests/format-1/manifest.json").exits(0);
    desk.run("merge $ROOT/tests/format-1 -o results")
        .exits(0)
        .says("PAR-2");
    desk.write(
        "bad.json",
        desk.read("s/manifest.json")
            .replace("\"file\":\"", "\"file\":\"../"),
    );
    desk.run("generate --manifest bad.json -o t")
        .exits(2)
        .says("not a plain file name");
}

#[test]
fn own_formulas_take_their_answers_from_three_places() {
    let desk = Desk::new();
    desk.write(
        "answers.tsv",
        "note\tfile\tanswer\r\nx\tcopy.qbf\tTRUE\r\ny\texamples/guess.qbf\tunknown\r\n",
    );
    let sources = [
        ("", "true solved false solved"),
        ("--answers answers.tsv", "true given null unknown"),
        (
            "--oracle 'sh -c \"echo s cnf 0 1 1\"'",
            "false given false given",
        ),
    ];
    for (index, (flags, expected)) in sources.into_iter().enumerate() {
        desk.run(&format!(
            "generate --from $ROOT/examples/copy.qbf $ROOT/examples/guess.qbf --to hex -o {index} {flags}"
        ))
        .exits(0);
        let found: Vec<_> = instances(&desk, &index.to_string())
            .iter()
            .map(|entry| format!("{} {}", entry["answer"], entry["known"].as_str().unwrap()))
            .collect();
        assert_eq!(found.join(" "), expected);
    }
    desk.run("generate --from $ROOT/examples/copy.qbf $ROOT/examples/guess.qbf --to hex -o 1")
        .exits(2)
        .says("other work");
    desk.write("blank.tsv", "file\tanswer\ncopy.qbf\n");
    desk.run("generate --from $ROOT/examples/copy.qbf --to hex -o 4 --answers blank.tsv")
        .exits(2)
        .says("blank.tsv:2");
    desk.run("generate --from $ROOT/examples/majority.qdimacs --to hex -o 3 --answers answers.tsv")
        .exits(2)
        .says("no row gives");
}

#[test]
fn a_suite_made_by_gadgets_has_their_games_and_proofs_and_rebuilds_without_their_file() {
    let desk = Desk::new();
    let sources = [
        ("family", "qparity --size 2", "qparity-n0002-0001"),
        ("own", "--from $ROOT/examples/copy.qbf", "given-0001"),
    ];
    for (suite, source, stem) in sources {
        desk.sh(&format!(
            "set -e
            sed s/bottom/floor/g $ROOT/examples/gadgets/geography.gadgets > mine
            gadgetry generate {source} --gadgets mine --labels --proofs -o {suite}
            rm mine
            gadgetry generate --manifest {suite}/manifest.json -o {suite}-again
            diff -r {suite} {suite}-again
            cd {suite}
            gadgetry check {stem}.json proofs/{stem}.proof.json --formula proofs/{stem}.qdimacs"
        ))
        .exits(0);
        assert!(desk.read(&format!("{suite}/{stem}.json")).contains("floor"));
    }
}

#[test]
fn a_manifest_of_format_1_with_gadgets_rebuilds() {
    let sample = "$ROOT/tests/format-1/gadgets.manifest.json";
    let script =
        format!("gadgetry generate --manifest {sample} -o s && cmp s/manifest.json {sample}");
    Desk::new().sh(&script).exits(0);
}

#[test]
fn wrong_or_unsuitable_gadgets_make_no_suite() {
    let desk = Desk::new();
    desk.sh("cp -R $ROOT/examples/gadgets/. .").exits(0);
    desk.write("bad.gadgets", "nonsense\n");
    for (flags, words) in [
        (
            "kbkf --gadgets wrong/geography-mirrored.gadgets",
            "give no proof",
        ),
        (
            "kbkf --gadgets wrong/hex-postponed-choice.gadgets",
            "give no proof",
        ),
        (
            "kbkf --gadgets hex.gadgets --to geography",
            "make hex, not geography",
        ),
        (
            "kbkf --gadgets hex.gadgets --to qdimacs",
            "make hex, not qdimacs",
        ),
        ("hex-board --gadgets hex.gadgets", "has no formulas"),
        ("kbkf --gadgets bad.gadgets", "bad.gadgets:1"),
    ] {
        desk.run(&format!("generate {flags} --size 2 -o suite"))
            .exits(2)
            .says(words);
        assert_eq!(desk.sh("ls -A suite").out, "");
    }
}

#[test]
fn hardness_keeps_the_smallest_size_and_names_the_solver() {
    let desk = Desk::new();
    desk.write(
        "slow.sh",
        "case $1 in *-n000[1-6]-*) exit 20 ;; *) sleep 60 ;; esac",
    );
    desk.run(
        "generate kbkf --size 2 --answer false --harder-than 1 --solver 'sh slow.sh {}' -o hard",
    )
    .exits(0);
    assert_eq!(instances(&desk, "hard")[0]["size"], 7);
    assert!(
        desk.read("hard/manifest.json")
            .contains(r#""harder_than":{"solver":"sh slow.sh {}","seconds":1.0}"#)
    );
}

#[test]
fn bench_catches_wrong_answers_and_crashes_and_resumes() {
    let desk = Desk::new();
    desk.run("generate kbkf --size 2..3 -o '$(touch pwned) -x'")
        .exits(0);
    let bench = "bench '$(touch pwned) -x' -o out --json --solver 'sh -c \"exit 10\" <&>' --solver 'sh -c \"kill -SEGV \\$\\$\"' --solver 'gadgetry solve --qdimacs {}'";
    let run = desk
        .run(bench)
        .exits(1)
        .says("wrongly says true")
        .says("SIGSEGV");
    let scores: Vec<Value> = run
        .out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(
        [
            &scores[0]["wrong"],
            &scores[1]["crashed"],
            &scores[2]["solved"]
        ],
        [2, 4, 4]
    );
    assert_eq!(scores[1]["par2"], 20.0);
    assert_eq!(desk.read("out/results.csv").lines().count(), 13);
    assert!(
        desk.read("out/cactus.svg").contains("&lt;&amp;&gt;")
            && desk.read("out/growth.svg").contains("false: gadgetry")
    );
    assert!(!desk.path("pwned").exists());
    desk.run(bench).exits(1).says("reused 12 runs");
    desk.run("bench '$(touch pwned) -x' --solver 'sh -c \"cat {}\"'")
        .exits(2)
        .says("an argument of its own");
}

#[test]
#[cfg(target_os = "linux")]
fn a_solver_that_hangs_forks_or_grows_leaves_nothing_running() {
    let desk = Desk::new();
    desk.run("generate kbkf --size 2 --answer false -o suite")
        .exits(0);
    let escape =
        "setsid sh -c 'echo $$ >> pids; exec sleep 300' & sleep 300 & echo $! >> pids; sleep 0.3;";
    desk.write("hangs.sh", format!("{escape} wait"));
    desk.write("leaves.sh", format!("{escape} exit 20"));
    desk.write("grows.sh", "head -c 300000000 /dev/zero | tail | sleep 300");
    desk.run("bench suite -o out --timeout 2 --memory 50 --solver 'sh hangs.sh' --solver 'sh leaves.sh' --solver 'sh grows.sh'").exits(3);
    assert_eq!(
        desk.sh("cut -d, -f7 out/results.csv").out,
        "status\ntimeout\ncorrect\nmemout\n"
    );
    let pids = desk.read("pids");
    assert!(pids.lines().count() == 4 && !pids.lines().any(common::is_running));
}

#[test]
#[cfg(target_os = "linux")]
fn a_solver_is_weighed_and_ended_however_it_hides() {
    let desk = Desk::new();
    desk.run("generate kbkf --size 2 --answer false -o suite")
        .exits(0);
    // The subshells share the 20 MB of their parent, which comes to far more if each is charged for it.
    desk.write("forks.sh", "x=$(head -c 20000000 /dev/zero | tr '\\0' x); for i in 1 2 3 4 5 6 7 8 9 10; do (sleep 1; :) & done; wait; exit 20");
    desk.write("grows.sh", "head -c 300000000 /dev/zero | tail | sleep 300");
    desk.write("flees.sh", "sleep 0.3; (env -i setsid sh -c 'echo $$ > pid; exec sleep 300' &); until [ -s pid ]; do sleep 0.1; done; exit 20");
    desk.write(
        "orphan.sh",
        "sleep 0.3; (env -i setsid sh grows.sh &); sleep 300",
    );
    let solvers = "--solver 'sh forks.sh' --solver 'env -i sh grows.sh' --solver 'sh flees.sh' --solver 'sh orphan.sh'";
    desk.run(&format!(
        "bench suite -o out --timeout 60 --memory 100 {solvers}"
    ))
    .exits(3);
    assert_eq!(
        desk.sh("cut -d, -f7 out/results.csv").out,
        "status\ncorrect\nmemout\ncorrect\nmemout\n"
    );
    assert!(!common::is_running(&desk.read("pid")));
}

#[test]
fn a_whole_run_leaves_the_shards_in_its_folder_alone() {
    let desk = Desk::new();
    let generate = "gadgetry generate kbkf --size 2..3 -o suite";
    desk.sh(&format!("{generate} --shard 1/2")).exits(0);
    desk.sh(&format!("{generate} --seed 9"))
        .exits(2)
        .says("manifest.1-of-2.json: this belongs to other work");
    let draft = std::fs::File::create(desk.path("suite/.gadgetry-draft-living")).unwrap();
    draft.lock().unwrap();
    desk.write("suite/.gadgetry-draft-dead", "");
    desk.sh(&format!(
        "{generate} && {generate} --shard 2/2 && gadgetry merge suite"
    ))
    .exits(0);
    assert_eq!(
        desk.sh("ls -A suite | grep draft").out,
        ".gadgetry-draft-living\n"
    );

    // A shard that has written nothing but the heading of its journal.
    desk.sh(
        "mkdir begun; head -1 suite/manifest.1-of-2.json | sed 's/,\"instances.*/}/' > begun/manifest.1-of-2.journal",
    )
    .exits(0);
    desk.run("generate kbkf --size 2..3 --seed 9 -o begun")
        .exits(2)
        .says("manifest.1-of-2.journal");
    desk.run("generate kbkf --size 2..3 --shard 1/2 -o begun")
        .exits(0);
}

#[test]
fn a_slurm_task_can_be_run_again_alone_whatever_the_folders_are_named() {
    for shards in ["", "3"] {
        let desk = Desk::new();
        let names = "suite='-a \"b\"\nc' results=\"-r 's-of-9.\n\"";
        let task = |id: usize, count: usize| {
            let variables = format!("SLURM_ARRAY_TASK_ID={id} SLURM_ARRAY_TASK_COUNT={count}");
            let script =
                "bash $ROOT/examples/bench.sbatch \"$suite\" 'gadgetry solve' \"$results\"";
            desk.sh(&format!("{names}; {variables} {script} {shards}"))
                .exits(0);
        };
        desk.sh(&format!(
            "{names}; gadgetry generate kbkf --size 2..4 --output=\"$suite\""
        ))
        .exits(0);
        task(1, 3);
        task(3, 3);
        task(2, 1);
        assert_eq!(
            desk.sh(&format!("{names}; gadgetry merge --json -- \"$results\""))
                .exits(0)
                .json()["solved"],
            6
        );
    }
}

#[test]
#[ignore = "needs DepQBF"]
fn peer_depqbf_confirms_both_forms_of_every_formula_family() {
    let desk = Desk::new();
    for family in &FAMILIES[..6] {
        let sizes = if *family == "planted" {
            "4..16:3"
        } else {
            "3..5"
        };
        desk.sh(&format!("gadgetry generate {family} --size {sizes} --count 3 -o {family} && gadgetry bench {family} --solver depqbf --timeout 300")).exits(0);
    }
}

#[test]
#[ignore = "needs GNU parallel and DepQBF"]
fn peer_the_cluster_lines_of_the_manual_work() {
    let manual = include_str!("../docs/suites.md");
    let lines = manual
        .split_once("## Clusters")
        .unwrap()
        .1
        .split("```")
        .nth(1)
        .unwrap()
        .strip_prefix("sh")
        .unwrap();
    let desk = Desk::new();
    desk.sh(&format!("set -e{lines}")).exits(0).says("PAR-2");
    let task = "SLURM_ARRAY_TASK_COUNT=2 SLURM_ARRAY_TASK_ID=$task bash $ROOT/examples/bench.sbatch suite 'depqbf {}' array";
    desk.sh(&format!(
        "set -e; for task in 1 2; do {task}; done; gadgetry merge array"
    ))
    .exits(0);
    assert_eq!(
        desk.read("array/results.csv").lines().count(),
        desk.read("results/results.csv").lines().count()
    );
}

#[test]
fn hidden_keeps_its_bytes_and_tosses_a_coin_for_any_answer() {
    let desk = Desk::new();
    desk.run("generate hidden --size 1..301:100 --seed 1 -o pinned")
        .exits(0);
    let line = |entry: &Value| {
        let [file, answer, digest] = ["file", "answer", "sha256"].map(|key| &entry[key]);
        format!("{file} {answer} {digest}\n")
    };
    let digests = String::from_iter(instances(&desk, "pinned").iter().map(line));
    insta::with_settings!({snapshot_path => "../snapshots", prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!("hidden", digests);
    });

    desk.run("generate hidden --size 2 --count 20 --answer any -o any")
        .exits(0);
    let entries = instances(&desk, "any");
    let trues = entries.iter().filter(|entry| entry["answer"] == true);
    assert!((5..=15).contains(&trues.count()));
    assert!(entries.iter().all(|entry| entry["known"] == "construction"));
    desk.sh("gadgetry generate --manifest any/manifest.json -o again && diff -r any again")
        .exits(0);
    desk.run("bench any --timeout 300").exits(0);
}

#[test]
#[ignore = "needs DepQBF"]
fn peer_depqbf_confirms_hidden() {
    let desk = Desk::new();
    desk.run("generate hidden --size 1..31:3 --count 5 -o suite")
        .exits(0);
    desk.run("bench suite --solver depqbf --timeout 300 -o results")
        .exits(0);
    let results = desk.read("results/results.csv");
    assert_eq!(results.matches(",correct,").count(), 110);
}
