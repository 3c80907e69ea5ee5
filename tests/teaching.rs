//! `draw`, `explain` and `play`, as a teacher runs them. The pages themselves are tested in `tests/browser`.

mod common;

use common::Desk;

const COPY: &str = "$ROOT/examples/copy.qbf";
const TARGETS: [&str; 7] = [
    "hex",
    "directed-hex",
    "directed-edge-hex",
    "geography",
    "edge-geography",
    "undirected-edge-geography",
    "planar-geography",
];
const ODD_NAMES: &str = r#"forall "</script><b>&amp;" exists "\\end{x}%$#_^~\"東я": "</script><b>&amp;" <-> "\\end{x}%$#_^~\"東я""#;

#[test]
fn the_tutorial_and_its_answer_keys_are_true() {
    Desk::new().follow("tutorial");
}

#[test]
fn the_readme_has_the_picture_that_draw_makes() {
    Desk::new()
        .sh(&format!("gadgetry draw {COPY} --after 'gate(x),literal(¬x),yes(x),tooth(x)' | cmp - $ROOT/docs/copy.svg"))
        .exits(0);
}

#[test]
fn overlays_show_positions_verdicts_and_strategies() {
    let desk = Desk::new();
    let count = |arguments: &str, class: &str| {
        desk.run(&format!("draw {arguments}"))
            .exits(0)
            .out
            .matches(&format!("class=\"{class}\""))
            .count()
    };
    desk.write("board.json", common::board(3, "", "", "blue"));
    // The key has one more of each.
    assert_eq!(
        ["win disc", "loss disc"].map(|class| count("board.json --moves", class)),
        [5 + 1, 4 + 1]
    );
    assert_eq!(count("board.json --after 4,0", "vertex second"), 1);
    assert!(
        desk.run("draw $ROOT/examples/cities.words --start Lima --after Athens")
            .out
            .contains(r##"class="body" fill="#b4bcc6""##)
    );
    desk.write("path", "a b\nb c\nc d\nd e\ne f");
    assert_eq!(
        count(
            "path --game undirected-geography --start a --matching",
            "halo"
        ),
        3 + 1
    );
    desk.write("k4", "s a\ns b\na b\na t\nb t");
    desk.run("draw k4 --game edge-hex --source s --target t --trees")
        .exits(0)
        .says("first tree")
        .says("second tree");
    desk.run("draw board.json --after 4,4")
        .exits(2)
        .says("`4` is not legal as move number 2");
    desk.run("draw board.json -o board.jpg")
        .exits(2)
        .says("not .jpg");
    desk.run(&format!("draw {COPY} --to hex --style sipser"))
        .exits(2);
}

#[test]
fn a_lesson_tells_the_truth_for_every_target() {
    let desk = Desk::new();
    for target in TARGETS {
        let [first, second] = if target.ends_with("hex") {
            ["Blue", "Red"]
        } else {
            ["the first player", "the second player"]
        };
        let lesson = |name: &str| {
            desk.run(&format!(
                "explain $ROOT/examples/{name}.qbf --to {target} --timeout 2 | tr -s '\\n ' ' '"
            ))
        };
        lesson("copy")
            .says(&format!("is true, so {first} wins"))
            .says("every clause is true")
            .says("PSPACE-complete");
        lesson("guess")
            .says(&format!("is false, so {second} wins"))
            .says("Why leaving the line loses");
    }
    desk.run("explain -e 'forall a b exists c: (a & b) | (c xor a)'")
        .exits(0)
        .says("parts of the formula got names");
    for degenerate in ["true", "false", "forall x: true"] {
        desk.run(&format!("explain -e '{degenerate}' -o lesson.html"))
            .exits(0);
    }
}

#[test]
fn a_lesson_puts_each_choice_on_its_move_and_says_what_it_left_out() {
    let lesson = |arguments: &str| {
        Desk::new().sh(&format!(
            "gadgetry explain -e {arguments} | tr -s '\\n ' ' '"
        ))
    };
    lesson("'exists x y: !x & !y'")
        .says("7 Blue literal(¬x) makes ¬x blue")
        .says("9 Blue no(y) chooses y = false");
    let pieces = lesson("'forall x: x' --to undirected-edge-geography").out;
    assert!(
        pieces
            .split_once(" 6 second player")
            .unwrap()
            .1
            .split_once(" 7–")
            .unwrap()
            .0
            .contains("chooses x = false")
    );
    lesson("'exists a b c d e f g h: a & b & c & d & e & f & g & h'")
        .says("other moves of Blue before move 49");
    lesson("'exists y: (forall x: x | y) <-> y'").says("took new variables: gate1, x_2");
}

#[test]
fn names_stay_text_in_every_page_and_picture() {
    let desk = Desk::new();
    desk.write("f", ODD_NAMES);
    let exports = cfg!(feature = "play").then_some("play f --export out.html");
    for command in ["draw f --format svg -o out.html", "explain f -o out.html"]
        .into_iter()
        .chain(exports)
    {
        desk.run(command).exits(0);
        let page = desk.read("out.html");
        assert!(
            page.contains("&lt;/script&gt;&lt;b&gt;&amp;amp;")
                && page.contains("東я")
                && !page.contains("<b>"),
            "{command}"
        );
    }
}

#[test]
#[ignore = "needs pdflatex"]
fn peer_pdflatex_compiles_the_tikz() {
    let desk = Desk::new();
    desk.write("f", ODD_NAMES);
    desk.write("board.json", common::board(4, "b2", "c2", "blue"));
    let mut pictures = TARGETS
        .map(|target| format!("draw f --to {target}"))
        .to_vec();
    pictures.extend(
        [
            "draw f --style sipser",
            "draw board.json --moves",
            "tangled plot --board k3",
        ]
        .map(str::to_owned),
    );
    let mut document = "\\documentclass{article}\\usepackage{tikz}\\begin{document}\n".to_owned();
    for (number, command) in pictures.iter().enumerate() {
        desk.run(&format!("{command} -o {number}.tikz")).exits(0);
        document += &format!("\\input{{{number}.tikz}}\\clearpage\n");
    }
    desk.write("all.tex", document + "\\end{document}");
    desk.sh("pdflatex -halt-on-error all.tex > log").exits(0);
    desk.sh("gadgetry draw f -o one.tex && pdflatex -halt-on-error one.tex > log && grep -a '(1 page' log").exits(0);
}

#[cfg(feature = "play")]
mod server {
    use std::io::{BufRead, BufReader, Read, Write};
    use std::net::TcpStream;
    use std::process::{Child, Command, Stdio};
    use std::time::Duration;

    use serde_json::{Value, json};

    use super::common::{Desk, PROGRAM, ROOT, shared_table};

    const PATIENCE: Duration = Duration::from_secs(60);

    struct Server(Child, String);

    impl Server {
        fn start() -> Self {
            Self::with_timeout("1")
        }

        fn with_timeout(seconds: &str) -> Self {
            let mut command = Command::new(PROGRAM);
            let mut child = command
                .args(["play", "--timeout", seconds])
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .unwrap();
            let url = BufReader::new(child.stdout.take().unwrap())
                .lines()
                .next()
                .unwrap()
                .unwrap();
            Self(
                child,
                url.strip_prefix("http://")
                    .unwrap()
                    .trim_end_matches('/')
                    .to_owned(),
            )
        }

        /// `OWN` in the head is the server's address.
        fn open(&self, head: &str, body: &str) -> TcpStream {
            let mut stream = TcpStream::connect(&self.1).unwrap();
            let head = head.replace("OWN", &self.1).replace('\n', "\r\n");
            write!(stream, "{head}\r\nConnection: close\r\n\r\n{body}").unwrap();
            stream
        }

        fn send(&self, head: &str, body: &str) -> (u16, String) {
            receive(self.open(head, body))
        }

        fn pose(&self, question: &str, body: Value) -> TcpStream {
            let body = body.to_string();
            let head = format!(
                "POST /api/{question} HTTP/1.1\nHost: OWN\nContent-Type: application/json\nContent-Length: {}",
                body.len()
            );
            self.open(&head, &body)
        }

        fn ask(&self, question: &str, body: Value) -> (u16, Value) {
            let (status, answer) = receive(self.pose(question, body));
            (status, serde_json::from_str(&answer).unwrap())
        }
    }

    /// The status, and the body.
    fn receive(mut stream: TcpStream) -> (u16, String) {
        let mut answer = String::new();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
            .read_to_string(&mut answer)
            .expect("the server answers");
        (
            answer[9..12].parse().unwrap(),
            answer.split_once("\r\n\r\n").unwrap().1.to_owned(),
        )
    }

    impl Drop for Server {
        fn drop(&mut self) {
            self.0.kill().and_then(|()| self.0.wait()).unwrap();
        }
    }

    #[test]
    fn it_answers_only_its_own_page_and_reads_no_file() {
        let server = Server::start();
        assert!(server.1.starts_with("127.0.0.1:"));
        for (head, status) in [
            ("GET / HTTP/1.1\nHost: OWN\nOrigin: http://OWN", 200),
            ("GET / HTTP/1.1\nHost: other.example", 403),
            ("GET / HTTP/1.1\nHost: OWN.other.example", 403),
            ("GET / HTTP/1.0", 403),
            (
                "POST /api/growth HTTP/1.1\nHost: OWN\nOrigin: http://other.example",
                403,
            ),
            (
                "POST /api/growth HTTP/1.1\nHost: OWN\nOrigin: http://localhost:1",
                403,
            ),
            ("POST /api/growth HTTP/1.1\nHost: OWN\nOrigin: null", 403),
            (
                "POST /api/board HTTP/1.1\nHost: OWN\nContent-Length: 2000000",
                413,
            ),
            ("GET /Cargo.toml HTTP/1.1\nHost: OWN", 404),
        ] {
            assert_eq!(server.send(head, "").0, status, "{head}");
        }
        let path = format!("{ROOT}/examples/eight-vertices.dot");
        for origin in ["formula", "graph", "tangled"]
            .into_iter()
            .take(2 + usize::from(cfg!(feature = "tangled")))
        {
            assert_eq!(
                server
                    .ask(
                        "board",
                        json!({"source": {"origin": origin, "game": path, "text": path}})
                    )
                    .0,
                400
            );
        }
        Desk::new()
            .run(&format!(
                "play --port {}",
                server.1.split_once(':').unwrap().1
            ))
            .exits(2)
            .says("choose another with --port");
    }

    #[test]
    fn it_bounds_each_search_and_refuses_what_is_too_large_or_illegal() {
        let (server, board) = (
            Server::start(),
            json!({"origin": "board", "game": "hex", "size": 9}),
        );
        assert_eq!(
            server
                .ask("reply", json!({"source": board, "moves": [40]}))
                .1["guess"],
            true
        );
        assert_eq!(
            server
                .ask("view", json!({"source": board, "moves": [40, 40]}))
                .0,
            400
        );
        let huge = json!({"origin": "formula", "game": "hex", "text": (0..5000).map(|number| format!("x{number} & ")).collect::<String>() + "y"});
        assert!(
            server.ask("board", json!({"source": huge})).1["error"]
                .as_str()
                .unwrap()
                .contains("limit")
        );
    }

    /// More searches than run at once, none of which can end within the test.
    fn endless_searches(server: &Server) -> Vec<TcpStream> {
        let board = json!({"origin": "board", "game": "hex", "size": 9});
        let searches = (0..6)
            .map(|made| server.pose("reply", json!({"source": board, "moves": [made]})))
            .collect();
        std::thread::sleep(Duration::from_millis(500));
        searches
    }

    #[test]
    fn an_easy_question_does_not_wait_for_other_searches() {
        let server = Server::with_timeout("3600");
        let _searches = endless_searches(&server);
        let source = json!({"origin": "board", "game": "hex", "size": 2});
        for question in ["board", "view", "reply", "hints"] {
            assert_eq!(
                server.ask(question, json!({"source": source})).0,
                200,
                "{question}"
            );
        }
        assert_eq!(
            server
                .ask("reply", json!({"source": source, "moves": [0, 0]}))
                .0,
            400
        );
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_search_stops_when_nobody_waits_for_it() {
        let server = Server::with_timeout("3600");
        let searches = endless_searches(&server);
        let is_idle = || {
            let threads = std::fs::read_dir(format!("/proc/{}/task", server.0.id())).unwrap();
            let mut states = threads.filter_map(|thread| {
                std::fs::read_to_string(thread.ok()?.path().join("status")).ok()
            });
            states.all(|state| !state.contains("State:\tR"))
        };
        let stays_idle = || {
            (0..10)
                .inspect(|_| std::thread::sleep(Duration::from_millis(20)))
                .all(|_| is_idle())
        };
        assert!(!stays_idle());
        drop(searches);
        let begun = std::time::Instant::now();
        while !stays_idle() {
            assert!(begun.elapsed() < PATIENCE, "the searches go on");
        }
    }

    #[test]
    fn the_advice_for_a_game_that_cannot_be_exported_works() {
        let desk = Desk::new();
        desk.write("board.json", super::common::board(5, "", "", "blue"));
        let refusal = desk
            .run("play board.json --export out.html --timeout 0.1")
            .exits(2)
            .says("without --export");
        assert!(!refusal.err.contains("--to"), "{refusal:?}");
        desk.write("f", "forall a b exists c d forall e f exists g h: (a | c | !g) & (!b | d | h) & (e | f | g | !h)");
        desk.run("play f --export out.html --timeout 0.001")
            .exits(2)
            .says("--to geography");
        desk.run("play f --export out.html --to geography").exits(0);
    }

    #[test]
    #[ignore = "needs ../shared"]
    fn shared_winners_are_those_of_the_presets() {
        let server = Server::start();
        let presets: Vec<Value> =
            serde_json::from_value(server.ask("presets", json!({})).1).unwrap();
        for row in shared_table("geography/presets.tsv") {
            let words = row[0].replace("path", "path of ");
            let preset = presets
                .iter()
                .find(|preset| preset["name"].as_str().unwrap().contains(&words))
                .unwrap();
            for (game, winner) in preset["games"].as_array().unwrap().iter().zip(&row[3..]) {
                let mut source = preset["source"].clone();
                source["game"] = game.clone();
                let board = server.ask("board", json!({"source": source})).1;
                source["start"] = board["starts"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .position(|name| *name == row[2])
                    .unwrap()
                    .into();
                let hints = server.ask("hints", json!({"source": source})).1;
                assert_eq!(
                    hints.to_string().contains("win"),
                    winner == "first",
                    "{row:?}"
                );
            }
        }
    }
}

#[test]
fn a_gadget_file_has_a_strategy_a_lesson_and_a_page() {
    let desk = Desk::new();
    for (name, winner) in [("hex", "Blue"), ("geography", "first player")] {
        let given = format!(
            "-e 'forall x exists y: x <-> y' --gadgets $ROOT/examples/gadgets/{name}.gadgets"
        );
        desk.run(&format!("strategy {given}"))
            .exits(0)
            .says(&format!("Winner: {winner}."))
            .says("x = ");
        desk.run(&format!("explain {given}"))
            .exits(0)
            .says(winner)
            .says("gadget");
        desk.run(&format!("play {given} --export page.html"))
            .exits(0);
        assert!(desk.read("page.html").contains("literal(¬x)"));
    }
}

#[test]
fn a_lesson_does_not_hide_that_gadgets_are_wrong() {
    let formula = "-e 'exists x forall y: (x or y) and (not x or not y)'";
    let gadgets = "--gadgets $ROOT/examples/gadgets/wrong/hex-postponed-choice.gadgets";
    let run = Desk::new().run(&format!("explain {formula} {gadgets}"));
    assert!(run.code != 0 || run.out.contains("wrong"), "{run:?}");
}

#[test]
fn a_compiled_game_is_drawn_from_its_file_as_from_its_formula() {
    let desk = Desk::new();
    for file in ["guess.qbf", "majority.qdimacs"] {
        for target in ["hex", "geography", "edge-geography"] {
            let given = format!("$ROOT/examples/{file} --to {target}");
            desk.run(&format!("compile {given} -o game.json")).exits(0);
            let expected = desk.run(&format!("draw {given}")).exits(0).says("frame");
            assert_eq!(desk.run("draw game.json").exits(0).out, expected.out);
        }
    }
}
