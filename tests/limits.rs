//! `--timeout` and `--memory` end every command, on graphs and formulas of odd shapes.
//!
//! No test here is a speed target. A run fails only if it outlasts its limit many times over.

mod common;

use std::fs::File;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use common::{Desk, PROGRAM, Run};
use serde_json::json;

const GUARD: Duration = Duration::from_secs(30);
const GEOGRAPHY: [&str; 4] = [
    "geography",
    "edge-geography",
    "undirected-geography",
    "undirected-edge-geography",
];
const HEX: [&str; 4] = ["hex", "directed-hex", "edge-hex", "directed-edge-hex"];

/// Play starts at vertex 0, and Blue's target is the last vertex.
struct Shape {
    name: &'static str,
    edges: Vec<[usize; 2]>,
    /// Blue's, where vertices are claimed.
    stones: Vec<usize>,
}

fn shape(name: &'static str, edges: impl IntoIterator<Item = [usize; 2]>) -> Shape {
    Shape {
        name,
        edges: edges.into_iter().collect(),
        stones: Vec::new(),
    }
}

fn star(n: usize) -> Shape {
    shape("star", (1..n - 1).flat_map(|i| [[0, i], [i, n - 1]]))
}

fn path(n: usize) -> Shape {
    shape("path", (1..n).map(|i| [i - 1, i]))
}

fn fan(n: usize) -> Shape {
    shape(
        "fan",
        path(n).edges.into_iter().chain((2..n - 1).map(|i| [0, i])),
    )
}

/// It has cycles, and no arc from the source to the target.
fn tournament(n: usize) -> Shape {
    let arc = |a: usize, b: usize| {
        if (a * 7 + b * 13) % 5 < 2 {
            [b, a]
        } else {
            [a, b]
        }
    };
    shape(
        "tournament",
        (0..n)
            .flat_map(|b| (0..b).map(move |a| arc(a, b)))
            .filter(|&[a, b]| a.abs_diff(b) < n - 1),
    )
}

fn diamonds(count: usize) -> Shape {
    let diamond = |top| {
        [
            [top, top + 1],
            [top, top + 2],
            [top + 1, top + 3],
            [top + 2, top + 3],
        ]
    };
    shape("diamonds", (0..count).flat_map(|index| diamond(3 * index)))
}

/// Vertex 3 is a stone with `n` more neighbours. Blue reaches it by 1 or 2, and the target from two of those.
fn big_stone(n: usize) -> Shape {
    let spokes = (4..n + 4).flat_map(|i| [[3, i], [i, 3]]);
    let ends = [[0, 1], [0, 2], [1, 3], [2, 3], [4, n + 4], [5, n + 4]];
    Shape {
        stones: vec![3],
        ..shape("big stone", spokes.chain(ends))
    }
}

/// Each has about `edges` edges.
fn shapes(edges: usize) -> [Shape; 6] {
    let half = edges / 2;
    [
        star(half),
        path(half),
        fan(half),
        tournament((2 * edges).isqrt()),
        diamonds(edges / 4),
        big_stone(half),
    ]
}

impl Shape {
    fn write(&self, desk: &Desk, game: &str) {
        let last = self.edges.iter().flatten().max().unwrap();
        let mut file =
            json!({"format": 1, "game": game, "num_vertices": last + 1, "edges": self.edges});
        if GEOGRAPHY.contains(&game) {
            file["start"] = json!(0);
        } else {
            (file["source"], file["target"]) = (json!(0), json!(last));
            file["blue"] = if game.contains("edge") {
                json!([])
            } else {
                json!(self.stones)
            };
        }
        desk.write("in.json", file.to_string());
    }
}

/// The most memory that a running process has held, where the system says.
fn peak_mib(process: u32) -> Option<usize> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    Some(
        status
            .split_once("VmHWM:")?
            .1
            .split_whitespace()
            .next()?
            .parse::<usize>()
            .ok()?
            / 1024,
    )
}

/// The run and its peak memory. It fails if the guard has to end it.
fn guarded(desk: &Desk, arguments: &str, about: &str) -> (Run, usize) {
    let output = |name| File::create(desk.path(name)).unwrap();
    let mut command = Command::new(PROGRAM);
    command
        .args(arguments.split(' '))
        .current_dir(desk.path(""))
        .stdin(Stdio::null());
    let mut child = command
        .stdout(output("stdout"))
        .stderr(output("stderr"))
        .spawn()
        .unwrap();
    let (begun, mut peak) = (Instant::now(), 0);
    while child.try_wait().unwrap().is_none() && begun.elapsed() < GUARD {
        peak = peak_mib(child.id()).unwrap_or(peak);
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill().ok();
    let code = child.wait().unwrap().code();
    let code = code.unwrap_or_else(|| panic!("`{arguments}` did not end on {about}"));
    println!(
        "{:.2} s, {peak} MiB, exit {code}: {arguments} on {about}",
        begun.elapsed().as_secs_f64()
    );
    (
        Run {
            code,
            out: desk.read("stdout"),
            err: desk.read("stderr"),
        },
        peak,
    )
}

/// A command, the edges of its inputs, and the MiB that it may need beside its searches.
const TABLE: &[(&str, usize, usize)] = &[
    ("solve in.json --moves", 100_000, 50),
    ("strategy in.json", 100_000, 50),
    ("solve in.json --certificate proof.json", 20_000, 50),
    ("solve in.json --engine learning --moves", 20_000, 50),
    ("solve in.json --engine connections", 20_000, 50),
    ("solve in.json --engine naive --moves", 20_000, 50),
    ("solve in.json --engine no-table", 20_000, 50),
    ("solve in.json --engine retrograde", 20_000, 50),
    ("draw in.json --moves", 8_000, 80),
    #[cfg(feature = "play")]
    ("play in.json --export out.html", 8_000, 80),
];

const LIMITS: &str = "--timeout 0.1 --memory 30 --threads 2";
const MEMORY: usize = 30;

fn assert_limits_hold(desk: &Desk, command: &str, own_mib: usize, about: &str) {
    let (run, peak) = guarded(desk, &format!("{command} {LIMITS}"), about);
    let is_refused = ["that engine cannot", "cannot export this game"]
        .iter()
        .any(|words| run.err.contains(words));
    assert!(
        [0, 3, 10, 20].contains(&run.code) || is_refused,
        "`{command}` on {about}: {}",
        run.err
    );
    assert!(
        peak <= MEMORY + own_mib,
        "`{command}` took {peak} MiB on {about}"
    );
}

fn assert_table_holds(games: [&str; 4]) {
    let desk = Desk::new();
    for rows in TABLE.chunk_by(|a, b| a.1 == b.1) {
        for shape in shapes(rows[0].1) {
            for game in games {
                shape.write(&desk, game);
                for &(command, _, own_mib) in rows {
                    assert_limits_hold(
                        &desk,
                        command,
                        own_mib,
                        &format!("a {} as {game}", shape.name),
                    );
                }
            }
        }
    }
}

#[test]
fn limits_hold_on_odd_hex_boards() {
    assert_table_holds(HEX);
}

#[test]
fn limits_hold_on_odd_geography() {
    assert_table_holds(GEOGRAPHY);
}

/// Variables from 1 to `n`, each in a block of its own.
fn formula(n: i64, clauses: &[Vec<i64>]) -> String {
    let prefix =
        (1..=n).map(|var| format!("{} {var} 0\n", if (n - var) % 2 == 0 { 'e' } else { 'a' }));
    let line = |clause: &Vec<i64>| {
        clause
            .iter()
            .map(|lit| format!("{lit} "))
            .collect::<String>()
            + "0\n"
    };
    format!("p cnf {n} {}\n", clauses.len())
        + &prefix.chain(clauses.iter().map(line)).collect::<String>()
}

fn formulas(n: i64) -> [(&'static str, String); 4] {
    let copies = (1..n)
        .step_by(2)
        .flat_map(|var| [vec![var, -var - 1], vec![-var, var + 1]]);
    let tangle = |i: i64| {
        vec![
            i % n + 1,
            -((i * 7) % n + 1),
            2 * ((i * 13) % (n / 2) + 1),
            -2 * ((i * 31) % (n / 2) + 1),
        ]
    };
    [
        ("a chain of copies", formula(n, &Vec::from_iter(copies))),
        (
            "one wide clause",
            formula(n, &[(1..=n).collect(), (1..=n).map(|var| -var).collect()]),
        ),
        (
            "a star of clauses",
            formula(
                n,
                &Vec::from_iter((1..n).map(|var| vec![var, if var % 3 == 0 { n } else { -n }])),
            ),
        ),
        ("a tangle", formula(n, &Vec::from_iter((0..n).map(tangle)))),
    ]
}

/// A command, the variables of its inputs, and the MiB that it may need beside its searches.
const FORMULA_TABLE: &[(&str, i64, usize)] = &[
    ("solve in.qdimacs", 50_000, 50),
    ("solve in.qdimacs --engine cegar", 50_000, 50),
    ("solve in.qdimacs --engine qcdcl", 50_000, 50),
    ("solve in.qdimacs --engine naive", 50_000, 50),
    ("strategy in.qdimacs --to hex", 10_000, 50),
    (
        "strategy in.qdimacs --to undirected-edge-geography",
        4_000,
        50,
    ),
    ("draw in.qdimacs --to geography --moves", 1_000, 80),
    ("explain in.qdimacs --to hex -o out.html", 400, 80),
    ("explain in.qdimacs --to geography -o out.html", 800, 80),
    #[cfg(feature = "play")]
    ("play in.qdimacs --to hex --export out.html", 400, 80),
    #[cfg(feature = "play")]
    ("play in.qdimacs --to geography --export out.html", 800, 80),
];

#[test]
fn limits_hold_on_odd_formulas() {
    let desk = Desk::new();
    for &(command, variables, own_mib) in FORMULA_TABLE {
        for (about, text) in formulas(variables) {
            desk.write("in.qdimacs", text);
            assert_limits_hold(&desk, command, own_mib, about);
        }
    }
}

/// With time to spare, memory is the limit that binds.
#[test]
fn the_arcs_between_free_cells_count_as_memory() {
    let desk = Desk::new();
    tournament(450).write(&desk, "directed-edge-hex");
    for flags in ["", " --certificate proof.json"] {
        let (_, peak) = guarded(
            &desk,
            &format!("solve in.json --timeout 3 --memory 100{flags}"),
            "a tournament",
        );
        assert!(peak <= 100 + 50, "{peak} MiB");
    }
}

/// Each of these would take minutes or gigabytes if its cost were quadratic.
#[test]
fn easy_games_of_any_shape_are_decided() {
    let desk = Desk::new();
    let tripled = shape("tripled path", path(50_000).edges.repeat(3));
    let ladder = shape("ladder", (0..50_000).flat_map(|i| [[i, i + 2], [i, i + 1]]));
    for (shape, game, command, code, words) in [
        (star(100_000), "hex", "solve --moves", 10, "wins\n"),
        (star(100_000), "geography", "solve --moves", 20, "loses\n"),
        (
            star(100_000),
            "undirected-geography",
            "solve --moves",
            10,
            "wins\n",
        ),
        (
            star(100_000),
            "geography",
            "strategy",
            0,
            "Winner: second player",
        ),
        (fan(100_000), "geography", "solve --moves", 10, "loses\n"),
        (big_stone(100_000), "hex", "solve", 10, "Blue wins"),
        (big_stone(100_000), "directed-hex", "solve", 10, "Blue wins"),
        (
            path(100_000),
            "geography",
            "strategy",
            0,
            "Winner: first player",
        ),
        (
            path(100_000),
            "undirected-edge-geography",
            "strategy",
            0,
            "Winner: first player",
        ),
        (
            diamonds(50_000),
            "geography",
            "strategy",
            0,
            "Winner: second player",
        ),
        (
            ladder,
            "undirected-geography",
            "strategy",
            0,
            "Winner: first player",
        ),
        (tripled, "edge-hex", "solve", 10, "Blue wins"),
        (fan(80), "geography", "draw", 0, "</svg>"),
        (diamonds(39), "geography", "draw", 0, "</svg>"),
    ] {
        shape.write(&desk, game);
        let about = format!("a {} as {game}", shape.name);
        let (run, _) = guarded(&desk, &format!("{command} in.json --memory 200"), &about);
        let is_decided =
            run.code == code && run.out.contains(words) && !run.out.contains("undecided");
        assert!(
            is_decided,
            "`{command}` on {about} exits with {}: {:.200} {}",
            run.code, run.out, run.err
        );
    }
}

#[test]
fn a_large_easy_board_is_solved_in_little_memory() {
    let desk = Desk::new();
    let clauses: String = (1..=2500).map(|var| format!("{var} -{var} 0\n")).collect();
    desk.write("easy.qdimacs", format!("p cnf 2500 2500\n{clauses}"));
    desk.run("compile easy.qdimacs --to hex --shuffle 1 -o game.json")
        .exits(0);
    desk.run("solve game.json --threads 1 --memory 128")
        .exits(10);
}
