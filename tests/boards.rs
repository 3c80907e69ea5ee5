//! Go and Hex on real boards: their records in SGF, their errors, and their reductions.

mod common;
#[allow(dead_code, reason = "the library's own tests use the rest")]
#[path = "../src/testing/gnugo.rs"]
mod gnugo;

use common::Desk;
use gadgetry::{Format, Game, Input, Player, ReadSettings};
use gnugo::GnuGo;
use serde_json::{Value, json};

fn read(text: &str, prey: Option<&str>, after_move: Option<usize>) -> gadgetry::Result<Input> {
    let mut settings = ReadSettings::default();
    settings.prey = prey.map(str::to_owned);
    settings.after_move = after_move;
    Input::parse(text, "game.sgf", &settings)
}

fn written(game: &Game, format: Format) -> String {
    let mut text = Vec::new();
    game.write_to(format, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn fields(input: gadgetry::Result<Input>) -> Value {
    let game = input.unwrap().into_game().unwrap();
    serde_json::from_str(&written(&game, Format::Json)).unwrap()
}

#[test]
fn the_manual_is_true() {
    for page in ["go", "hex-board", "hex-board-reduction", "sgf"] {
        Desk::new().follow(page);
    }
}

#[test]
fn a_record_is_read_along_its_main_line_with_captures_passes_and_set_up() {
    let record = "From a mail (not a game)\n(;FF[3]SiZe[5]AB[ba][dd:ee]C[a \\] and (;B[cc\\])]\n\
                  ;W[aa](;B[ab];W[tt];AE[ee]AW[ea];B[](;W[cb])(;W[cc]))(;B[bb]))";
    let end = fields(read(record, Some("E5"), None));
    assert_eq!(
        end["black"],
        json!([[1, 0], [0, 1], [3, 3], [4, 3], [3, 4]])
    );
    assert_eq!(end["white"], json!([[4, 0], [2, 1]]));
    let early = fields(read(record, Some("b5"), Some(1)));
    assert_eq!(
        (&early["white"], &early["to_move"]),
        (&json!([[0, 0]]), &json!("white"))
    );
}

#[test]
fn a_ladder_read_out_of_turn_gets_a_warning() {
    let warnings = |text| read(text, None, None).unwrap().warnings().len();
    assert_eq!(warnings("(;SZ[5];W[aa]TR[aa])"), 0);
    assert_eq!(warnings("(;SZ[5];W[aa];B[dd]TR[aa])"), 1);
    assert_eq!(warnings("(;SZ[5];W[aa]TR[aa])(;SZ[9])"), 1);
}

#[test]
fn each_kind_of_swap_leaves_the_stones_and_the_turn_that_hexgui_shows() {
    let (kept, mirrored) = (json!([[[2, 0]], [], "red"]), json!([[], [[0, 2]], null]));
    for (rest, expected) in [
        (";B[c1];W[swap-sides]", &kept),
        (";B[c1];W[SWAP]", &kept),
        (";B[c1];W[swap-pieces]", &mirrored),
        (
            "AP[HexGui:0.10.GIT];B[c1];W[swap-pieces];B[resign]",
            &mirrored,
        ),
        ("AP[HexGui:0.9.GIT];B[c1];W[swap-pieces]", &kept),
        (";B[c1];W[swap-pieces];W[resign]", &kept),
    ] {
        let game = fields(read(&format!("(;GM[11]SZ[4]{rest})"), None, None));
        assert_eq!(
            &json!([game["blue"], game["red"], game["to_move"]]),
            expected,
            "{rest}"
        );
    }
}

#[test]
fn a_fault_in_a_record_is_named_at_its_line() {
    for (text, prey, line, words) in [
        (
            "(;SZ[9]\n;B[aa];W[aa])",
            "A9",
            2,
            "there is a stone on `aa` already",
        ),
        (
            "(;SZ[9]AB[aa]\nAW[aa:bb])",
            "A9",
            2,
            "already put something else on `aa`",
        ),
        ("(;SZ[9]\nAB[aj])", "A9", 2, "`aj` is off the 9 × 9 board"),
        (
            "(;SZ[9]AB[ab][ba]\nAW[aa]\nAW[ii])",
            "J1",
            2,
            "the white chain at A9 (0,0) has no liberty",
        ),
        (
            "(;SZ[9]\n;B[ee])",
            "E5",
            2,
            "has 4 liberties, but the prey must have exactly 2",
        ),
        ("(;SZ[9]\n;B[ee])", "A1", 2, "there is no stone at A1"),
        ("(;SZ[9]\n;B[e5])", "A1", 2, "expected a point such as `aa`"),
        ("(;\nSZ[9:13])", "A1", 2, "must be square"),
        ("(;\nSZ[53])", "A1", 2, "up to 52 × 52"),
        ("(;\nGM[3])", "A1", 2, "1 for go-ladder or 11 for hex-board"),
        ("(;SZ[9]\nC[cut", "A1", 2, "cut short"),
        ("(;SZ[9]\n;B[aa]", "A1", 2, "cut short"),
        ("(;SZ[9]\n;B aa)", "A1", 2, "expected `[` after `B`"),
        ("(;SZ[9];B[aa])\n;W[bb])", "A9", 2, "after its last `)`"),
    ] {
        let error = read(text, Some(prey), None).unwrap_err();
        assert!(error.cause().contains(words), "{text}: {error}");
        assert_eq!(
            (error.file(), error.line()),
            (Some("game.sgf"), Some(line)),
            "{error}"
        );
    }
}

#[test]
fn a_ladder_whose_first_atari_would_retake_a_ko_is_refused() {
    // White takes the stone at C5 from D5, so C5 becomes one of two liberties of the stone at B5.
    let record = "(;SZ[5]AB[ca][db][ea][bb]AW[ba][cb];W[da]";
    let error = read(&format!("{record})"), Some("B5"), None).unwrap_err();
    assert!(
        error.cause().contains("may not retake the ko at C5"),
        "{error}"
    );
    assert!(read(&format!("{record};B[ee];W[ae])"), Some("B5"), None).is_ok());
}

#[test]
fn a_setting_that_does_not_fit_the_record_is_refused() {
    let desk = Desk::new();
    desk.write("two.sgf", "(;SZ[5]AW[aa][ee]TR[aa][ee])");
    desk.write("none.sgf", "(;SZ[5];W[aa])");
    for (command, words) in [
        ("solve two.sgf", "several chains have a triangle"),
        ("solve none.sgf", "name a stone of the prey with --prey"),
        ("solve none.sgf --prey F1", "runs from A1 to E5"),
        (
            "solve none.sgf --prey A5 --after-move 2",
            "the main line has 1 move",
        ),
        (
            "solve $ROOT/examples/hex-game.sgf --prey A1",
            "only a ladder has a prey",
        ),
        (
            "solve $ROOT/examples/bridge.json --after-move 1",
            "only an SGF record",
        ),
        (
            "solve $ROOT/examples/hex-game.sgf --game go-ladder",
            "cannot be read as",
        ),
        (
            "compile $ROOT/examples/copy.qbf --to hex-board -o a.sgf",
            "up to 26 × 26, and this one is 41 × 41",
        ),
        (
            "compile $ROOT/examples/copy.qbf --to hex -o a.sgf",
            "hex is not played on one",
        ),
    ] {
        desk.run(command).exits(2).says(words);
    }
}

#[test]
fn a_fault_in_a_ladder_in_json_is_named_at_its_line() {
    for (black, white, prey, words) in [
        ("[[1,1]]", "[[1,1]]", "[1,1]", "[1,1] is in `black` already"),
        ("[]", "[[5,0]]", "[0,0]", "off the board"),
        ("[[1,0],[0,1]]", "[[4,4],[0,0]]", "[4,4]", "has no liberty"),
        ("[]", "[[2,2]]", "[2,2]", "has 4 liberties"),
        ("[]", "[[0,0]]", "[7,7]", "off the board"),
    ] {
        let text = format!(
            "{{\"game\": \"go-ladder\", \"size\": 5, \"black\": {black},\n\"white\": {white}, \"prey\": {prey}}}"
        );
        let error = text.parse::<Game>().unwrap_err();
        assert!(
            error.cause().contains(words) && error.line() == Some(2),
            "{error}"
        );
    }
}

#[test]
fn a_record_of_any_length_or_depth_is_read() {
    let (opening, closing) = ("(;B[];W[]".repeat(200_000), ")".repeat(200_000));
    let game = fields(read(
        &format!("(;SZ[5]{opening};W[aa]{closing})"),
        Some("A5"),
        None,
    ));
    assert_eq!(game["white"], json!([[0, 0]]));
}

#[test]
fn a_board_comes_back_from_sgf_as_it_was_written() {
    let games = [
        Game::go_ladder(52, &[[51, 51], [26, 3]], &[[0, 30]], [51, 51]),
        Game::hex_board(26, &[[25, 25]], &[[0, 9], [3, 4]], Player::Second),
    ];
    for game in games.map(Result::unwrap) {
        let again: Game = written(&game, Format::Sgf).parse().unwrap();
        assert_eq!(written(&again, Format::Json), written(&game, Format::Json));
    }
    assert!(Game::hex_board(3, &[[1, 1]], &[[1, 1]], Player::First).is_err());
    assert!(Game::go_ladder(3, &[[3, 0]], &[[0, 0]], [0, 0]).is_err());
}

#[test]
fn a_compiled_board_in_sgf_keeps_its_proof() {
    let desk = Desk::new();
    desk.write("one.qbf", "forall x: x");
    for target in ["go-ladder", "hex-board"] {
        desk.run(&format!(
            "compile one.qbf --to {target} -o board.sgf --proof proof.json"
        ))
        .exits(0);
        desk.run("check board.sgf proof.json --formula one.qbf")
            .exits(0);
        desk.run("solve board.sgf").exits(20);
    }
}

#[test]
fn moves_are_given_by_the_names_of_their_points() {
    let desk = Desk::new();
    desk.run("strategy $ROOT/examples/ladder.sgf --after-move 6 --prey D7 --after d6,E7")
        .exits(0)
        .says("Winner: White.");
    desk.run("draw $ROOT/examples/hex-game.sgf --after b3")
        .exits(2)
        .says("`b3` is not legal");
}

#[test]
#[ignore = "needs GNU Go"]
fn peer_gnugo_replays_records_as_we_do_and_each_reads_what_the_other_writes() {
    let (desk, mut gnugo) = (Desk::new(), GnuGo::start());
    let path = |name| desk.path(name).display().to_string();
    let (mut state, mut compared) = (1u64, 0);
    let mut below = |bound: u32| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
        (state >> 33) as u32 % bound
    };
    for size in [7, 9, 13, 19].repeat(10) {
        // A crowded game has many captures.
        let mut record = format!("(;SZ[{size}]");
        gnugo.set_up(size, &[], &[]);
        for colour in ["B", "W"].repeat((size * size) as usize) {
            let point = [below(size), below(size)];
            if gnugo
                .try_ask(&format!("play {colour} {}", gnugo::vertex(size, point)))
                .is_ok()
            {
                let [x, y] = point.map(|at| char::from(b'a' + at as u8));
                record += &format!(";{colour}[{x}{y}]");
            }
        }
        record += ";B[];W[])";
        let stones = [gnugo.stones("black"), gnugo.stones("white")];
        let names = stones
            .concat()
            .into_iter()
            .map(|point| gnugo::vertex(size, point));
        let mut preys = names.filter(|name| gnugo.ask(&format!("countlib {name}")) == "2");
        let Some(prey) = preys.next() else { continue };
        let ours = fields(read(&record, Some(&prey), None));
        assert_eq!(json!([ours["black"], ours["white"]]), json!(stones));

        gnugo.ask(&format!("printsgf {}", path("theirs.sgf")));
        assert_eq!(
            fields(read(&desk.read("theirs.sgf"), Some(&prey), None)),
            ours
        );

        let game: Game = ours.to_string().parse().unwrap();
        game.write(path("ours.sgf")).unwrap();
        gnugo.set_up(5, &[], &[]);
        let to_move = gnugo.ask(&format!("loadsgf {}", path("ours.sgf")));
        assert_eq!([gnugo.stones("black"), gnugo.stones("white")], stones);
        assert_eq!(to_move == "black", game.to_move() == Player::First);
        compared += 1;
    }
    assert!(compared > 30, "{compared}");
}
