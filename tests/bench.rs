//! The benchmark harness, as a program uses it.

#![cfg(all(unix, feature = "cli"))]

mod common;

use common::Desk;
use gadgetry::suite::bench::{self, Outcome, Settings, Verdict};
use gadgetry::{Shard, Solver};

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
