//! The benchmark harness, as a program and a user at the command line use it.

#![cfg(all(unix, feature = "cli"))]

mod common;

use common::Desk;
use gadgetry::suite::bench::{self, Outcome, Settings, Verdict};
use gadgetry::{Shard, Solver};
use serde_json::{Value, json};

#[test]
fn a_program_runs_shards_merges_them_and_finds_the_wrong_solver() {
    let desk = Desk::new();
    desk.run("generate kbkf --size 2..3 --answer false -o suite")
        .exits(0);
    let suite = desk.path("suite");
    let solvers = ["sh -c 'exit 20'", "sh -c 'exit 10'"].map(|text| Solver::parse(text).unwrap());
    let mut settings = Settings::new(solvers.to_vec());
    settings.output = Some(desk.path("parts"));

    for (part, verdict) in [(1, Verdict::Solved), (2, Verdict::Faulty)] {
        settings.shard = Shard::new(part, 2);
        let mut progress = Vec::new();
        let report = bench::run(&suite, &settings, |done, of| progress.push((done, of))).unwrap();
        assert_eq!((report.verdict, report.reused), (verdict, 0));
        assert_eq!(progress, [(0, 2), (1, 2), (2, 2)]);
    }
    assert_eq!(bench::run(&suite, &settings, |_, _| {}).unwrap().reused, 2);

    let merged = bench::merge(&[desk.path("parts")], &desk.path("whole"));
    let report = merged.unwrap().expect("there are shards");
    let outcomes: Vec<Outcome> = report.runs.iter().map(|run| run.status).collect();
    assert_eq!(outcomes, [Outcome::Correct, Outcome::Wrong].repeat(2));
    assert_eq!((report.scores[1].wrong, report.scores[1].par2), (2, 20.0));
    report.write_table_and_charts().unwrap();
    assert_eq!(desk.read("whole/results.csv").lines().count(), 5);

    let nobody = bench::run(&suite, &Settings::new(Vec::new()), |_, _| {});
    assert_eq!(nobody.unwrap_err().cause(), "a benchmark needs a solver");
}

/// A folder `f` of four instances. Each is a line of exit codes, and `sh say N` exits with the Nth.
fn scripted() -> Desk {
    let desk = Desk::new();
    desk.sh("mkdir -p f/deep").exits(0);
    for (file, codes) in [
        ("a", "10 10 0"),
        ("b", "20 0 0"),
        ("c", "0 0 0"),
        ("deep/d", "10 20 0"),
    ] {
        desk.write(&format!("f/{file}"), codes);
    }
    desk.write("say", r#"exit $(cut -d ' ' -f "$1" "$2")"#);
    desk.write("answers.csv", "a,true\nb,false\nc,unknown\nd,false\n");
    desk
}

const PAIR: &str = "--solver 'sh say 1' --name one --solver 'sh say 2' --name two";

fn json_lines(text: &str) -> Vec<Value> {
    let parsed = text.lines().map(serde_json::from_str);
    parsed.collect::<Result<_, _>>().unwrap()
}

fn runs(desk: &Desk, folder: &str) -> Vec<bench::Run> {
    bench::read(&desk.path(folder)).unwrap().runs
}

/// The text in a picture, which must be well-formed XML.
fn words_in(svg: &str) -> Vec<String> {
    let mut reader = quick_xml::Reader::from_str(svg);
    while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
    let word = |piece: &str| {
        let inside = piece.split_once('>').unwrap().1.split_once("</text>");
        let word = quick_xml::escape::unescape(inside.unwrap().0.trim());
        word.unwrap().into_owned()
    };
    svg.split("<text").skip(1).map(word).collect()
}

#[test]
fn the_manual_is_right() {
    Desk::new().follow("bench");
}

#[test]
fn without_answers_a_disagreement_is_a_fault_and_solves_nothing_for_the_virtual_best() {
    let desk = scripted();
    desk.write("f/README.md", "Four instances");
    let command = format!("bench f {PAIR} --json");
    let run = (desk.run(&command).exits(1))
        .says("disagree on deep/d: `one` says true, `two` says false")
        .says("skipped 1 file, taken for no instance: README.md")
        .says("nothing checks the answers of 5 runs");
    let lines = json_lines(&run.out);
    assert_eq!(lines.len(), 2);
    assert_eq!([&lines[0]["unique"], &lines[1]["unique"]], [1, 0]);
    assert_eq!(lines[0]["virtual_best"]["solved"], 2);
    assert_eq!(lines[1]["disagreements"], json!(["deep/d"]));

    // The results now lie among the instances, and are not taken for more of them.
    desk.run(&command).exits(1).says("reused 8 runs");
    desk.sh("mv f/a f/a2").exits(0);
    assert!(!desk.run(&command).exits(1).err.contains("reused"));
}

#[test]
fn a_table_judges_a_plain_folder_and_shards_merge_to_the_same_comparison() {
    let desk = scripted();
    for part in 1..=3 {
        let flags = format!("--answers answers.csv -o out --json --shard {part}/3");
        let shard = desk.run(&format!("bench f {PAIR} {flags}"));
        assert!(shard.out.contains("par2") && !shard.out.contains("unique"));
    }
    let merged = desk.run("merge out --json").exits(1);
    let lines = json_lines(&merged.says("`one` wrongly says true on deep/d").out);
    assert_eq!([&lines[0]["unique"], &lines[1]["unique"]], [1, 1]);
    assert_eq!(lines[0]["virtual_best"]["solved"], 3);
    assert!(desk.read("out/results.csv").starts_with(
        "index,solver,file,size,expected,answer,status,seconds,detail,cpu_seconds,peak_mib,sha256\n"
    ));
    assert!(desk.path("out/scatter.svg").exists() && !desk.path("out/growth.svg").exists());
}

#[test]
fn a_table_must_give_each_instance_one_answer() {
    let desk = scripted();
    let refused = |table: &str, cause: &str| {
        desk.write("bad.csv", table);
        desk.run("bench f --answers bad.csv").exits(2).says(cause);
    };
    refused(
        "a,true\nb,false\nc,?\n",
        "no row gives the answer of f/deep/d",
    );
    refused("a,true\nb,maybe\nc,?\nd,0\n", "bad.csv:2:3");
    refused("a,true\nb,0\nc,?\nd,0\na,false\n", "`a` has two answers");
    desk.write("f/d", "0");
    refused("a,true\nb,0\nc,?\nd,0\n", "this row fits both");

    desk.write("f/e\u{301}", "20");
    desk.write("good.csv", "a,1\nb,0\nc,?\nd,0\ndeep/d,1\n\u{e9},0\n");
    desk.run("bench f --answers good.csv --solver 'sh say 1' -o out")
        .exits(3);
    let expected = Vec::from_iter(runs(&desk, "out").iter().map(|run| run.expected));
    let [yes, no] = [Some(true), Some(false)];
    assert_eq!(expected, [yes, no, None, no, yes, no]);
}

#[test]
fn a_private_manifest_judges_renamed_and_compressed_copies() {
    let desk = Desk::new();
    desk.sh("gadgetry generate kbkf --size 2 -o suite && mkdir public && \
         cp suite/*1.qdimacs public/y.qdimacs && gzip < suite/kbkf-n0002-0002.qdimacs > public/x.qdimacs.gz")
        .exits(0);
    let solver = r#"--solver 'sh -c "grep -q \"^p cnf\" \"$1\" && exit 10" sh'"#;
    let command = format!("bench public --answers suite/manifest.json {solver} --json");
    let score = desk.run(&command).exits(1).json();
    assert_eq!([&score["solved"], &score["wrong"]], [1, 1]);
    desk.write("public/z.qdimacs", "p cnf 0 0\n");
    desk.run(&command)
        .exits(2)
        .says("the contents of z.qdimacs");
}

#[test]
fn a_command_is_never_taken_for_a_name() {
    let desk = scripted();
    desk.sh(r"mkdir N=1; printf '#!/bin/sh\nexit 10\n' > N=1/yes; chmod +x N=1/yes")
        .exits(0);
    for command in ["N=1/yes", r#"env N=10 sh -c "exit $N""#] {
        let score = desk
            .run(&format!("bench f --json --solver '{command}'"))
            .exits(0)
            .json();
        assert_eq!(
            (&score["solver"], &score["solved"]),
            (&json!(command), &json!(4))
        );
    }
    for (flags, cause) in [
        ("--solver 'N=sh say 1'", "cannot run `N=sh say 1`"),
        (
            "--solver true --solver false --name a",
            "1 name for 2 solvers",
        ),
        (
            "--solver true --solver false --name a --name a",
            "named twice",
        ),
        ("--name 'virtual best'", "cannot be named"),
        ("--name ''", "cannot be named"),
    ] {
        desk.run(&format!("bench f {flags}")).exits(2).says(cause);
    }
    // Another command under the same name must not reuse the runs.
    desk.run("bench f -o out --name a --solver true").exits(3);
    desk.run("bench f -o out --name a --solver false")
        .exits(2)
        .says("other work");
}

#[test]
fn released_results_are_reused_and_a_released_journal_goes_on() {
    let desk = Desk::new();
    let sample = include_str!("format-1/results.1-of-1.json");
    let sample = sample.replace("0.1.0", env!("CARGO_PKG_VERSION"));
    let lines = Vec::from_iter(sample.lines());
    let heading = lines[0].replace(r#","instances":["#, "}");
    let journal = format!("{heading}\n{}\n", lines[1].trim_end_matches(','));
    desk.sh("gadgetry generate --manifest $ROOT/tests/format-1/manifest.json -o suite && mkdir done begun").exits(0);
    desk.write("done/results.1-of-1.json", &sample);
    desk.write("begun/results.1-of-1.journal", journal);
    for (folder, note) in [("done", "reused 2 runs"), ("begun", "reused 1 run")] {
        desk.run(&format!("bench suite --shard 1/1 -o {folder}"))
            .exits(0)
            .says(note);
        desk.run(&format!("merge {folder}")).exits(0);
    }
    let report = bench::read(&desk.path("begun")).unwrap();
    let is_measured = report.runs.iter().map(|run| run.cpu_seconds.is_some());
    assert_eq!(Vec::from_iter(is_measured), [false, true]);
    assert_eq!(report.scores[0].cpu_seconds, None);
}

#[test]
fn the_sample_of_a_comparison_keeps_its_scores() {
    let sample = format!("{}/tests/format-1/comparison.results.json", common::ROOT);
    let report = bench::read(sample.as_ref()).unwrap();
    let best = report.virtual_best.unwrap();
    assert_eq!((best.solved, best.undecided), (3, 1));
    let times = Vec::from_iter(report.runs.iter().map(|run| run.seconds));
    let fastest = times[0].min(times[1]) + times[2] + times[7];
    assert!((best.par2 - (fastest + 20.0) / 4.0).abs() < 1e-9);
    let (score, own) = (&report.scores[1], || report.runs.iter().skip(1).step_by(2));
    assert_eq!((&*score.solver, score.unique), ("two", Some(1)));
    assert_eq!(
        score.cpu_seconds,
        Some(own().map(|run| run.cpu_seconds.unwrap()).sum())
    );
    assert_eq!(
        score.peak_mib,
        own().map(|run| run.peak_mib.unwrap()).reduce(f64::max)
    );
}

#[test]
fn plots_mark_timeouts_count_in_whole_numbers_and_keep_names_as_text() {
    let desk = scripted();
    let sample = format!("{}/tests/format-1/comparison.results.json", common::ROOT);
    let mut report = bench::read(sample.as_ref()).unwrap();
    report.folder = desk.path("");
    report.virtual_best = None;
    let name = "<b>&\"]]>";
    report.scores[0].solver = name.into();
    report.scores[1].solver = format!("start\u{1}{}end", "求".repeat(99));
    let mut solved = report.runs[0].clone();
    solved.solver = name.into();
    let mut timed_out = solved.clone();
    timed_out.status = Outcome::Timeout;
    for count in [0, 1, 2, 3, 4, 7, 23] {
        report.runs = [vec![solved.clone(); count], vec![timed_out.clone()]].concat();
        report.write_table_and_charts().unwrap();
        let words = words_in(&desk.read("cactus.svg"));
        let ticks = words.iter().skip_while(|word| *word != "0");
        let ticks = Vec::from_iter(ticks.map_while(|word| word.parse::<f64>().ok()));
        assert!(
            ticks.len() > 1 && ticks.iter().all(|tick| tick.fract() == 0.0),
            "{words:?}"
        );
        assert!(words.contains(&format!("{name} (1 timeout)")));
        assert!(words.contains(&"timeout, 10 s".to_owned()));
    }
    let words = words_in(&desk.read("scatter.svg"));
    assert!(words.contains(&format!("{name}, seconds")));
    let is_shortened = |word: &String| {
        word.starts_with("start") && word.ends_with("end, seconds") && word.chars().count() < 50
    };
    assert!(words.iter().any(is_shortened), "{words:?}");
}

/// Holds 40 MiB and works for so many seconds, and keeps the kernel's account of itself in a file.
/// It then says so, and lingers for so many more.
const WORKER: &str = "
import os, resource, sys, time
held = b'x' * (40 << 20)
account = os.open(f'used-{sys.argv[1]}', os.O_WRONLY | os.O_CREAT)
while True:
    # `python3` may be a script that ran other programs first.
    own, before = map(resource.getrusage, [resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN])
    cpu, mib = sum(own[:2] + before[:2]), own.ru_maxrss / 1024
    os.pwrite(account, b'%9.3f %9.3f ' % (cpu, mib), 0)
    if cpu > float(sys.argv[2]): break
os.write(1, b'done\\n')
time.sleep(float(sys.argv[3]))
os._exit(10)
";

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Python"]
fn peer_cpu_time_and_memory_are_what_the_solvers_processes_say_of_themselves() {
    let desk = Desk::new();
    desk.sh("mkdir f; echo x > f/x").exits(0);
    desk.write("w.py", WORKER);
    let measured = |scripts: &[&str], timeout: u32| {
        let solver = |script| format!("--solver 'sh -c \"{script}\"'");
        let solvers = Vec::from_iter(scripts.iter().map(solver)).join(" ");
        let flags = format!("-o out{timeout} --jobs 4 --timeout {timeout}");
        desk.run(&format!("bench f {flags} {solvers}")).exits(3);
        runs(&desk, &format!("out{timeout}"))
    };
    let ending = [
        "exec python3 w.py 0 0.15 0",
        "python3 w.py 1 0.15 0; exit",
        "(python3 w.py 2a 0.15 99 & python3 w.py 2b 0.15 99 &) | (read a; read b); sleep 0.3",
        // Nobody waits for this one, and it is gone before the run ends.
        "(python3 w.py 3 0.15 0.4 &) | cat",
    ];
    let mut runs = measured(&ending, 99);
    runs.extend(measured(&["python3 w.py 4 99 0; exit"], 2));
    assert_eq!(runs[4].status, Outcome::Timeout);
    for (number, run) in runs.iter().enumerate() {
        let told = desk.sh(&format!("cat used-{number}*")).exits(0).out;
        let figures = || {
            told.split_whitespace()
                .map(|word| word.parse::<f64>().unwrap())
        };
        let cpu: f64 = figures().step_by(2).sum();
        let mib: f64 = figures().skip(1).step_by(2).sum();
        assert!(
            (run.cpu_seconds.unwrap() - cpu).abs() < 0.07,
            "{run:?}: {told}"
        );
        // Two workers share the pages of Python itself.
        assert!(
            (0.8 * mib..mib + 4.0).contains(&run.peak_mib.unwrap()),
            "{run:?}: {told}"
        );
    }
}
