//! Rebuilds `docs/performance.md` and its plot: `cargo bench --bench performance`.
//!
//! It needs the data folder `../shared`, GNU `time`, `depqbf` and `pred` on the path, and an idle
//! machine. `GADGETRY_PROGRAM` may give the absolute path of another build to measure, and
//! `BENZENE_PROGRAM` that of Benzene's `mohex`.

mod benzene;
#[path = "../../src/base/chart.rs"]
#[allow(dead_code, reason = "only the cactus plot is drawn here")]
mod chart;
#[path = "../../tests/common/mod.rs"]
mod common;
mod peers;
mod runner;

use common::{ROOT, board, shared_table};
use runner::{GADGETRY, Run, Runner, row, table};

const LIMIT: f64 = 10.0;
const SIZES: [u32; 12] = [8, 12, 16, 20, 28, 36, 48, 64, 80, 100, 120, 160];
const RUNG: [(bool, u32); 4] = [(false, 1), (false, 2), (true, 1), (true, 2)];

fn ladder_file(size: u32, (truth, copy): (bool, u32)) -> String {
    format!("shared/ladder/n{size:03}_{truth}_{copy}.qdimacs")
}

/// The four runs of one rung, or fewer if one fails. `prepare` are the flags that compile each formula.
fn rung(runner: &Runner, size: u32, prepare: &str, solve: &dyn Fn() -> Run) -> Vec<Run> {
    let run = |instance: (bool, u32)| {
        runner.compile(&format!("{} {prepare}", ladder_file(size, instance)));
        let run = solve();
        assert_ne!(run.answer, Some(!instance.0), "a wrong answer");
        run.answer.is_some().then_some(run)
    };
    RUNG.into_iter().map_while(run).collect()
}

fn most(runs: &[Run], measure: fn(&Run) -> f64) -> f64 {
    runs.iter().map(measure).fold(0.0, f64::max)
}

fn reach(runner: &Runner) -> (String, String) {
    let game = |target: &str| format!("--to {target} --shuffle 1 -o input");
    let formula = "--to qdimacs -o input".to_owned();
    let ours = |flags: &str| format!("{GADGETRY} solve input {flags}");
    let entrants = [
        ("formula: auto", formula.clone(), ours(""), 160),
        (
            "formula: naive",
            formula.clone(),
            ours("--engine naive"),
            160,
        ),
        ("formula: DepQBF", formula, "depqbf input".to_owned(), 160),
        ("hex: auto", game("hex"), ours(""), 120),
        ("hex: naive", game("hex"), ours("--engine naive"), 160),
        (
            "hex: pred",
            game("hex") + " --format pred",
            "pred solve input --solver brute-force --json".to_owned(),
            160,
        ),
        ("geography: auto", game("geography"), ours(""), 160),
        (
            "geography: naive",
            game("geography"),
            ours("--engine naive"),
            160,
        ),
        ("edge-geography", game("edge-geography"), ours(""), 120),
        (
            "undirected-edge-geography",
            game("undirected-edge-geography"),
            ours(""),
            48,
        ),
        ("planar-geography", game("planar-geography"), ours(""), 20),
        ("directed-hex", game("directed-hex"), ours(""), 48),
        ("directed-edge-hex", game("directed-edge-hex"), ours(""), 48),
    ];
    let (mut rows, mut times) = (Vec::new(), Vec::new());
    for (name, prepare, command, largest) in entrants {
        let (mut solved, mut row) = (Vec::new(), row![name, "none", "", ""]);
        for size in SIZES.into_iter().filter(|&size| size <= largest) {
            let runs = rung(runner, size, &prepare, &|| {
                runner.run(LIMIT, &command.split_whitespace().collect::<Vec<_>>())
            });
            solved.extend(runs.iter().map(|run| run.seconds));
            if runs.len() < RUNG.len() {
                break;
            }
            let reach = format!("{size}{}", if size == largest { "+" } else { "" });
            row = row![
                name,
                reach,
                format!("{:.2}", most(&runs, |run| run.seconds)),
                format!("{:.0}", most(&runs, |run| run.mebibytes))
            ];
        }
        rows.push(row);
        times.extend(
            name.contains(':')
                .then(|| (name.to_owned(), chart::ranked(solved))),
        );
    }
    (
        table(
            "Input and engine | Variables | Slowest there, s | Peak, MiB",
            rows,
        ),
        chart::seconds_chart(
            ["The ladder, 10 s each", "instances solved"],
            &times,
            &chart::Timing::default(),
        ),
    )
}

fn boards(runner: &Runner) -> String {
    let solve = |position: String, flags: &str| {
        std::fs::write(runner.path("board.json"), position).unwrap();
        runner.compile("board.json --to hex --shuffle 1 -o input.json");
        runner.gadgetry(600.0, &format!("solve input.json {flags}"))
    };
    let puzzles = shared_table("hex/puzzles.tsv")
        .into_iter()
        .map(|row| solve(board(row[1].parse().unwrap(), &row[2], &row[3], "blue"), ""));
    let slowest = puzzles
        .max_by(|a, b| a.seconds.total_cmp(&b.seconds))
        .unwrap();
    let rows = [
        (
            "All 36 openings of 6×6",
            solve(board(6, "", "", "blue"), "--moves"),
        ),
        ("The empty 7×7 board", solve(board(7, "", "", "blue"), "")),
        ("The slowest of 16 puzzles by Hein and Browne", slowest),
    ];
    table(
        "Work | Seconds | Peak, MiB",
        rows.map(|(name, run)| row![name, run.time(), format!("{:.0}", run.mebibytes)]),
    )
}

/// Minimax cannot begin the ladder as Hex, so it meets us on empty boards.
fn small_boards(runner: &Runner) -> String {
    let rows = [3, 4].map(|side| {
        std::fs::write(runner.path("board.json"), board(side, "", "", "blue")).unwrap();
        runner.compile("board.json --to hex --format pred -o input.json");
        let [ours, naive] = ["auto", "naive"]
            .map(|engine| runner.gadgetry(LIMIT, &format!("solve input.json --engine {engine}")));
        let peer = runner.run(
            LIMIT,
            &[
                "pred",
                "solve",
                "input.json",
                "--solver",
                "brute-force",
                "--json",
            ],
        );
        row![
            format!("{side}×{side}"),
            ours.time(),
            naive.time(),
            peer.time()
        ]
    });
    table("Empty board | `auto`, s | `naive` | `pred`", rows)
}

fn corpus(runner: &Runner) -> String {
    let files: Vec<_> = shared_table("corpus/INDEX.tsv")
        .into_iter()
        .filter_map(|row| Some((row[0].clone(), row[7].parse::<bool>().ok()?)))
        .collect();
    let mut runs = [Vec::new(), Vec::new(), Vec::new()];
    for (file, truth) in &files {
        runner.compile(&format!("shared/corpus/{file} --to qdimacs -o input"));
        let solved = [
            runner.gadgetry(LIMIT, "solve input --threads 1"),
            runner.run(LIMIT, &["depqbf", "input"]),
        ];
        assert!(
            solved.iter().all(|run| run.answer != Some(!truth)),
            "a wrong answer for {file}"
        );
        runs.iter_mut()
            .zip(solved)
            .for_each(|(runs, run)| runs.extend(run.answer.is_some().then_some(run)));
        let proved = runner.gadgetry(
            60.0,
            &format!("verify shared/corpus/{file} --method equivalence"),
        );
        runs[2].extend(proved.succeeded.then_some(proved));
    }
    let names = [
        "`solve`, one thread",
        "DepQBF",
        "`verify --method equivalence`",
    ];
    let row = |(name, runs): (&str, &Vec<Run>)| {
        row![
            name,
            format!("{} of {}", runs.len(), files.len()),
            format!("{:.2}", most(runs, |run| run.seconds))
        ]
    };
    table(
        "Program | Decided | Slowest of those, s",
        names.into_iter().zip(&runs).map(row),
    )
}

/// Each technique switched off in turn; then two threads, and a certificate and its check.
fn techniques(runner: &Runner) -> String {
    std::fs::write(runner.path("board.json"), board(6, "a3", "", "red")).unwrap();
    let ladder = |size| ladder_file(size, RUNG[0]);
    let subjects = [
        (
            "hex, 80 variables",
            format!("{} --to hex", ladder(80)),
            "learning",
            "table pair dead forcing",
        ),
        (
            "geography, 120 variables",
            format!("{} --to geography", ladder(120)),
            "learning",
            "table killer subsume",
        ),
        (
            "undirected-edge-geography, 36 variables",
            format!("{} --to undirected-edge-geography", ladder(36)),
            "learning",
            "probe",
        ),
        (
            "6×6 after a3",
            "board.json --to hex".to_owned(),
            "connections",
            "connections capture dominated dead resistance killer",
        ),
    ];
    let rows = subjects.map(|(name, source, engine, switches)| {
        runner.compile(&format!("{source} --shuffle 1 -o input.json"));
        let solve = |flags: &str| {
            runner
                .gadgetry(
                    LIMIT / 2.0,
                    &format!("solve input.json --engine {engine} {flags}"),
                )
                .time()
        };
        let without: Vec<_> = switches
            .split(' ')
            .map(|off| format!("{off} {}", solve(&format!("--threads 1 --without {off}"))))
            .collect();
        let certified = solve("--threads 1 --certificate proof.json");
        let checked = runner.gadgetry(60.0, "check input.json proof.json").time();
        row![
            name,
            solve("--threads 1"),
            solve("--threads 2"),
            certified,
            checked,
            without.join(", ")
        ]
    });
    table(
        "Instance | One thread | Two | With certificate | Its check | Without …",
        rows,
    )
}

/// Numbers that are the same in every run.
fn scrambled(index: usize, below: usize) -> usize {
    use std::hash::BuildHasher;
    std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::default().hash_one(index) as usize
        % below
}

/// Writes the file `big`.
fn write_large_formula(runner: &Runner, clauses: usize) {
    let variables = clauses / 4;
    let prefix: String = (1..=variables)
        .map(|var| format!("{} {var} 0\n", ["a", "e"][var % 2]))
        .collect();
    let literal = |index| {
        format!(
            "{}{} ",
            ["", "-"][scrambled(2 * index, 2)],
            1 + scrambled(2 * index + 1, variables)
        )
    };
    let matrix: String = (0..clauses)
        .map(|clause| {
            (4 * clause..4 * clause + 4)
                .map(literal)
                .collect::<String>()
                + "0\n"
        })
        .collect();
    std::fs::write(
        runner.path("big"),
        format!("p cnf {variables} {clauses}\n{prefix}{matrix}"),
    )
    .unwrap();
}

fn scale(runner: &Runner) -> String {
    let commands = [
        "compile big --to hex -o out",
        "compile big --to geography -o out",
        "verify big --method equivalence --timeout 0",
    ];
    let [small, large] = [100_000, 1_000_000].map(|clauses| {
        write_large_formula(runner, clauses);
        commands.map(|command| runner.gadgetry(600.0, command))
    });
    let names = ["Compile to Hex", "Compile to geography", "Prove both"];
    let row = |index: usize| {
        let (small, large) = (&small[index], &large[index]);
        row![
            names[index],
            small.time(),
            large.time(),
            format!("{:.1}", large.seconds / small.seconds),
            format!("{:.0}", large.mebibytes)
        ]
    };
    table(
        "Work | 100,000 clauses, s | 1,000,000, s | Ratio | Peak, MiB",
        (0..3).map(row),
    )
}

fn finding(runner: &Runner) -> String {
    let rows = ["geography", "edge-geography", "hex"].map(|target| {
        let times = [1_000, 10_000, 100_000].map(|variables| {
            write_large_formula(runner, 4 * variables);
            runner.compile(&format!("big --to {target} --shuffle 1 -o out"));
            runner.gadgetry(600.0, "check out --formula big").time()
        });
        [row![target], times.to_vec()].concat()
    });
    table("Game | 1,000 variables | 10,000 | 100,000", rows)
}

fn polynomial(runner: &Runner) -> String {
    let rows = [
        ("undirected-geography", "--start 0", 5.0),
        ("edge-hex", "--source 0 --target 1", 5.0),
        ("edge-hex", "--source 0 --target 1", 3.7),
    ]
    .map(|(game, terminals, degree)| {
        let times = [20_000, 50_000, 100_000, 200_000].map(|vertices| {
            let edges: String = (0..(degree * vertices as f64 / 2.0) as usize)
                .map(|edge| format!("{} {}\n", edge % vertices, scrambled(edge, vertices)))
                .collect();
            std::fs::write(runner.path("graph"), edges).unwrap();
            runner
                .gadgetry(
                    2.0 * LIMIT,
                    &format!("solve graph --header no --game {game} {terminals}"),
                )
                .time()
        });
        [row![game, degree], times.to_vec()].concat()
    });
    table(
        "Game | Degree | 20,000 vertices | 50,000 | 100,000 | 200,000",
        rows,
    )
}

fn main() {
    let runner = Runner::new();
    assert!(
        runner
            .run(LIMIT, &["ln", "-s", &format!("{ROOT}/../shared"), "shared"])
            .succeeded
    );
    let processor = runner
        .run(
            LIMIT,
            &["sed", "-n", "s/^model name.*: //p", "/proc/cpuinfo"],
        )
        .out;
    let machine = format!(
        "{} cores of an {}",
        processor.lines().count(),
        processor.lines().next().unwrap_or("unknown processor")
    );
    let mut page = include_str!("page.md").to_owned();
    // The whole run is long, so each part is shown as soon as it is measured.
    let mut fill = |name: &str, part: String| {
        eprintln!("{{{name}}}\n{part}");
        page = page.replace(&format!("{{{name}}}"), part.trim_end());
    };
    fill("machine", machine);
    fill("ratios", peers::ratios(&runner));
    fill("families", peers::families(&runner));
    fill("finding", finding(&runner));
    fill("polynomial", polynomial(&runner));
    fill("techniques", techniques(&runner));
    fill("boards", boards(&runner));
    let (reach, cactus) = reach(&runner);
    fill("reach", reach);
    fill("small boards", small_boards(&runner));
    fill("corpus", corpus(&runner));
    fill("scale", scale(&runner));
    std::fs::write(format!("{ROOT}/docs/performance.md"), page).unwrap();
    std::fs::write(format!("{ROOT}/docs/cactus.svg"), cactus).unwrap();
}
