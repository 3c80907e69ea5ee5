use std::collections::{BTreeMap, BTreeSet};

use itertools::iproduct;
use proptest::prelude::*;

use super::*;
use crate::base::rng::Rng;
use crate::game::Vertex;
use crate::game::search::{self, judge_moves};
use crate::games::Kind;
use crate::testing::*;

fn points(size: u32) -> impl Iterator<Item = Point> {
    iproduct!(0..size, 0..size).map(|(y, x)| Point { x, y })
}

fn neighbours(size: u32, Point { x, y }: Point) -> impl Iterator<Item = Point> {
    let steps = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, -1], [-1, 1]];
    let step = move |[right, down]: [i32; 2]| {
        let (x, y) = (x.checked_add_signed(right)?, y.checked_add_signed(down)?);
        (x < size && y < size).then_some(Point { x, y })
    };
    steps.into_iter().filter_map(step)
}

/// The player's stones that are joined to one of `seeds`.
fn flood(board: &Board, player: Player, seeds: impl Iterator<Item = Point>) -> BTreeSet<Point> {
    let (mut reached, mut stack) = (BTreeSet::new(), Vec::from_iter(seeds));
    while let Some(point) = stack.pop() {
        if board.at(point) == Some(player) && reached.insert(point) {
            stack.extend(neighbours(board.size(), point));
        }
    }
    reached
}

/// The twin of `graph::read`, which looks at every cell: the number of vertices, and the edges.
fn graph_cell_by_cell(board: &Board) -> (usize, Vec<[Vertex; 2]>) {
    let (size, last) = (board.size(), board.size() - 1);
    let free: Vec<_> = points(size).filter(|&at| board.at(at).is_none()).collect();
    let [source, target] = [0, 1].map(|mark| free.len() as Vertex + mark);
    let row = |y| points(size).filter(move |point| point.y == y);
    let [top, bottom] = [0, last].map(|y| flood(board, Player::BLUE, row(y)));
    let is_joined = !top.is_disjoint(&bottom);
    let far_side = if is_joined { source } else { target };

    let mut vertex: BTreeMap<Point, Vertex> = free.iter().copied().zip(0..).collect();
    vertex.extend(top.into_iter().map(|stone| (stone, source)));
    vertex.extend(bottom.into_iter().map(|stone| (stone, far_side)));
    let mut count = target + 1;
    for point in points(size) {
        let group = flood(board, Player::BLUE, [point].into_iter());
        let mut around = group.iter().flat_map(|&stone| neighbours(size, stone));
        if !vertex.contains_key(&point) && around.any(|at| board.at(at).is_none()) {
            vertex.extend(group.iter().map(|&stone| (stone, count)));
            count += 1;
        }
    }

    let mut edges = BTreeSet::from_iter(is_joined.then_some([source, target]));
    for (&point, cell) in free.iter().zip(0..) {
        let others = neighbours(size, point).filter_map(|at| vertex.get(&at).copied());
        let sides = [(0, source), (last, far_side)].into_iter();
        let sides = sides.filter_map(|(y, side)| (point.y == y).then_some(side));
        edges.extend((others.chain(sides)).map(|other| [other.min(cell), other.max(cell)]));
    }
    (count as usize, edges.into_iter().collect())
}

/// Who has joined their sides, by the rules as players know them.
fn joined(board: &Board) -> Option<Player> {
    let (size, last) = (board.size(), board.size() - 1);
    Player::BOTH.into_iter().find(|&player| {
        let across = |point: &Point| [point.y, point.x][player.index()];
        let first_line = points(size).filter(|point| across(point) == 0);
        (flood(board, player, first_line).iter()).any(|point| across(point) == last)
    })
}

fn empty(size: u32) -> Game {
    game(Board::new(size, None, &[]).unwrap(), Player::BLUE)
}

fn read(fields: &str) -> Result<Game> {
    let text = format!("{{\"game\": \"hex-board\",\n{fields}}}");
    let input = crate::Input::parse(&text, "board.json", &Default::default())?;
    Ok(input.into_game()?.0.game)
}

fn contents(game: &Game) -> Vec<Content> {
    let board = board_of(game);
    points(board.size()).map(|point| board.at(point)).collect()
}

#[test]
fn the_graph_by_runs_is_the_graph_cell_by_cell() {
    for_all(600, hex_boards(9, 81), |game| {
        let found = (game.num_vertices(), game.edges().collect());
        assert_eq!(found, graph_cell_by_cell(board_of(&game)));
    });
}

#[test]
fn the_moves_are_the_free_cells_row_by_row() {
    for_all(200, hex_boards(7, 49), |game| {
        let (board, mut cells) = (board_of(&game), 0);
        for point in points(board.size() + 1) {
            let is_free = board.contains(point) && board.at(point).is_none();
            assert_eq!(HexBoard.move_at(&game, point), is_free.then_some(cells));
            if is_free {
                assert_eq!(HexBoard.point_of(&game, cells), Some(point));
                cells += 1;
            }
        }
        assert_eq!(HexBoard.point_of(&game, cells), None);
        assert_eq!(Position::new(&game).moves(), Vec::from_iter(0..cells));
    });
}

#[test]
fn play_ends_just_when_a_player_has_joined_their_sides() {
    for_all(200, (hex_boards(6, 36), any::<u64>()), |(game, seed)| {
        let (mut position, mut rng) = (Position::new(&game), Rng::new(seed));
        let mut expected = contents(&game);
        loop {
            let rest = position.remaining_game().unwrap();
            assert_eq!(contents(&rest), expected);
            assert_eq!(rest.to_move(), position.to_move());
            let winner = joined(board_of(&rest));
            assert_eq!(position.winner(), winner);
            assert_eq!(Position::new(&rest).winner(), winner);
            if winner.is_some() {
                assert_eq!(winner, Some(winner_of(&position, Engine::Auto)));
                break;
            }
            let made = rng.pick(&position.moves());
            let Point { x, y } = HexBoard.point_of(&game, made).unwrap();
            expected[(y * board_of(&game).size() + x) as usize] = Some(position.to_move());
            position.play(made);
        }
    });
}

#[test]
fn the_transposed_board_has_the_other_winner() {
    for_all(300, hex_boards(6, 8), |game| {
        let other = transposed(&game);
        assert_ne!(answer(&other, Engine::Naive), answer(&game, Engine::Naive));
        assert_eq!(transposed(&other).board(), game.board());
    });
}

fn winning_openings(size: u32) -> String {
    let game = empty(size);
    let verdicts = judge_moves(&Position::new(&game), &Request::default(), &mut meter());
    let winning = verdicts.into_iter().filter(|(_, wins)| wins.unwrap());
    let name = |(made, _)| names::name(HexBoard.point_of(&game, made).unwrap());
    winning.map(name).collect::<Vec<_>>().join(" ")
}

#[test]
fn small_boards_have_their_known_winning_openings() {
    assert_eq!(winning_openings(1), "a1");
    assert_eq!(winning_openings(2), "b1 a2");
    assert_eq!(winning_openings(3), "c1 a2 b2 c2 a3");
    assert_eq!(winning_openings(4), "d1 c2 b3 a4");
    assert_eq!(
        winning_openings(5),
        "e1 b2 c2 d2 e2 b3 c3 d3 a4 b4 c4 d4 a5"
    );
}

#[test]
fn whoever_moves_first_wins_an_empty_board_by_connections() {
    let request = Request {
        engine: Engine::Connections,
        certify: true,
        ..Request::default()
    };
    for size in 2..=6 {
        for (game, method) in [(empty(size), "hex"), (transposed(&empty(size)), "hex-dual")] {
            let solved = search::solve(&game, &request, &mut meter()).unwrap();
            assert_eq!(Player::winner(solved.answer), game.to_move());
            let certificate = solved.certificate.unwrap();
            assert_eq!(certificate.argument.method(), method);
            assert_eq!(certificate.check(&game, &budget()), Ok(()));
        }
    }
}

#[test]
fn cells_have_the_names_that_players_use() {
    let names = [(0, "a"), (25, "z"), (26, "aa"), (701, "zz"), (702, "aaa")];
    for (x, letters) in names {
        let (point, name) = (Point { x, y: 9 }, format!("{letters}10"));
        assert_eq!(HexBoard.point_name(703, point), name);
        for typed in [name.to_uppercase(), name, format!("{x}, 9")] {
            assert_eq!(HexBoard.point_named(703, &typed), Some(point));
        }
    }
    let too_long = format!("{}1", "z".repeat(20));
    for wrong in [
        "", "a", "1", "a0", "f1", "a6", "a+1", "é1", "5,0", "-1,0", "a1b", &too_long,
    ] {
        assert_eq!(HexBoard.point_named(5, wrong), None, "{wrong}");
    }
}

#[test]
fn any_two_lists_or_all_three_give_the_same_position() {
    let lists = [
        r#""blue": [[1,0]]"#,
        r#""red": [[0,1]]"#,
        r#""free": [[1,1], [0,0]]"#,
    ];
    let expected = [None, Some(Player::BLUE), Some(Player::RED), None];
    for omitted in 0..=3 {
        let given = (0..3).filter(|&list| list != omitted);
        let given: Vec<_> = given.map(|list| lists[list]).collect();
        let fields = format!(r#""size": 2, "to_move": "red", {}"#, given.join(", "));
        let game = read(&fields).unwrap();
        assert_eq!(contents(&game), expected);
        assert_eq!(game.to_move(), Player::RED);
    }
    assert_eq!(contents(&read(r#""size": 2"#).unwrap()), [None; 4]);
}

#[test]
fn a_faulty_file_is_refused_at_its_fault() {
    let cases = [
        (
            r#""size": 3, "blue": [[0,0], ^[3,1]]"#,
            "[3,1] is off the board",
        ),
        (
            r#""size": 3, "red": [], "free": [^[0,3]]"#,
            "run from 0 to 2",
        ),
        (
            r#""size": 3, "blue": [[1,2]], "red": [[0,0], ^[1,2]]"#,
            "[1,2] is in `blue` already",
        ),
        (
            r#""size": 3, "red": [[1,2], ^[1,2]]"#,
            "is in `red` already",
        ),
        (
            r#""size": 1, "blue": [], "red": [[0,0]], "free": [^[0,0]]"#,
            "is in `red` already",
        ),
        (
            r#""size": 2, "blue": [[0,0]], "red": [], "free": ^[[1,0], [1,1]]"#,
            "[0,1] is in none of",
        ),
        (
            r#""size": 500000000, "blue": [], "red": [], "free": ^[]"#,
            "[0,0] is in none of",
        ),
        (r#""size": 3, "free": ^[[0,0]]"#, "needs `blue` or `red`"),
        (r#""size": 3, "blue": [[0^]]"#, "a point is a pair"),
        (r#""size": 3, "blue": [^4]"#, "a point is a pair"),
        (r#""size": 3, "blue": [[0,1,^2]]"#, "a point is a pair"),
        (r#""size": ^0"#, "at least one point"),
        (
            r#""size": ^536870913, "red": [], "free": []"#,
            "side is at most",
        ),
        (
            r#""size": ^100000"#,
            "10000000000 free cells are over the limit",
        ),
        (r#""size": ^5000"#, "edges are over the limit"),
        (r#""size": 3, "to_move": ^"black""#, "expected blue or red"),
        (r#""size": 3, "source": ^0"#, "has no meaning"),
        (r#""size": 1, "labels": ^["a", "s", "t"]"#, "has no meaning"),
    ];
    for (marked, cause) in cases {
        let error = read(&marked.replace('^', "")).unwrap_err();
        assert!(error.cause().contains(cause), "{marked}: {error}");
        let column = marked.find('^').map(|index| index + 1);
        assert_eq!((error.line(), error.column()), (Some(2), column), "{error}");
    }
}

#[test]
fn a_vast_board_of_stones_costs_only_what_it_lists() {
    let size = Board::LARGEST;
    let lone_cell = |colour| {
        read(&format!(
            r#""size": {size}, "{colour}": [], "free": [[7,7]]"#
        ))
    };
    for (listed, winner) in [("red", Player::BLUE), ("blue", Player::RED)] {
        let game = lone_cell(listed).unwrap();
        assert_eq!((game.kind(), game.num_vertices()), (Kind::HexBoard, 3));
        assert_eq!(Player::winner(answer(&game, Engine::Auto)), winner);
    }
}
