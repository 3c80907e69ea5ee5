use std::collections::BTreeSet;
use std::process::Command;

use itertools::{Itertools, iproduct};

use super::*;
use crate::formula::Quantifier;
use crate::game::Point;
use crate::game::search::Engine;
use crate::testing::*;

const PLAIN: ToHexBoard = ToHexBoard { is_balanced: false };
const BALANCED: ToHexBoard = ToHexBoard { is_balanced: true };

/// Every formula whose board has one tile: at most one variable, and at most one clause.
fn one_tile_cnfs() -> impl Iterator<Item = Cnf> {
    all_tiny_cnfs().filter(|cnf| cnf.num_variables() <= 1 && cnf.clauses().len() <= 1)
}

#[test]
fn the_size_is_known_before_the_board_is_built() {
    let assert_exact = |cnf: Cnf| {
        for reduction in [PLAIN, BALANCED] {
            assert_eq!(Size::of(&reduction.tiled(&cnf).game), reduction.size(&cnf));
        }
    };
    one_tile_cnfs().for_each(assert_exact);
    for_all(30, cnfs(4, 20), assert_exact);
}

#[test]
fn the_balanced_board_is_the_same_game_and_could_arise_in_play() {
    for_all(30, cnfs(3, 12), |cnf| {
        let [plain, balanced] = [PLAIN, BALANCED].map(|reduction| reduction.tiled(&cnf));
        let [blue, red] = Size::of(&balanced.game).board.unwrap().stones;
        assert_eq!((blue, balanced.game.to_move()), (red, Player::BLUE));
        assert_eq!(Position::new(&balanced.game).winner(), None);
        assert_eq!(plain.roles, balanced.roles);
        assert_eq!(plain.game.setup(), balanced.game.setup());
        assert!(plain.game.edges().eq(balanced.game.edges()));
    });
}

#[test]
fn blind_search_gives_the_truth_on_every_board_of_one_tile() {
    assert_eq!(one_tile_cnfs().count(), 12);
    for (cnf, reduction) in iproduct!(one_tile_cnfs().collect_vec(), [&PLAIN, &BALANCED]) {
        let game = reduction.tiled(&cnf).game;
        assert_eq!(answer(&game, Engine::Auto), truth(&cnf), "{cnf:?}");
    }
}

#[test]
fn each_free_cell_lies_in_the_region_of_its_gadget_and_no_other() {
    let cnf = formula("forall x exists y: (x or not y) and y").cnf;
    let tiled = PLAIN.tiled(&cnf);
    let regions = tiled.regions(&cnf);
    assert_eq!(
        regions.iter().map(|region| &region.title).join("; "),
        "∀x; ∃y; last gate; clause 1; y, clause 1; x, clause 1; clause 2; y, clause 2; x, clause 2"
    );
    for (made, role) in (0..).zip(&tiled.roles) {
        let Point { x, y } = tiled.game.board().unwrap().free_point(made).unwrap();
        let holds = |region: &&Region| {
            let ([left, top], [right, bottom]) = (region.corners[0], region.corners[2]);
            (left..right).contains(&x.into()) && (top..bottom).contains(&y.into())
        };
        let holding = regions.iter().filter(holds).map(|region| &region.title);
        assert_eq!(holding.collect_vec(), [&tiled.title(&cnf, role.gadget)]);
    }
}

#[test]
fn padding_belongs_to_no_part_of_the_formula() {
    let cnf = Cnf::new(Vec::new(), [[]; 0]);
    let tiled = PLAIN.tiled(&cnf);
    assert!(
        tiled
            .regions(&cnf)
            .iter()
            .all(|region| region.part.is_none())
    );
    let mut position = Position::new(&tiled.game);
    for made in position.moves() {
        position.play(made);
    }
    assert_eq!(tiled.values(&cnf, &position), []);
    let remarks = tiled.remarks(&cnf, &position);
    assert!(remarks.iter().all(|remark| remark.value.is_none()));
}

#[test]
fn a_winning_choice_is_read_as_the_value_that_wins() {
    // Blue's answer `h` to the first gate of a ∀ is forced, and then Red chooses.
    for (text, opening, value) in [
        ("exists x: x", "", true),
        ("exists x: not x", "", false),
        ("forall x: x", "h", false),
        ("forall x: not x", "h", true),
    ] {
        let cnf = formula(text).cnf;
        let tiled = PLAIN.tiled(&cnf);
        let cells = (0..).zip(&tiled.roles);
        let cells = cells.filter(|(_, role)| role.gadget == Gadget::Variable(0));
        let is_opening = |(_, role): &(Move, &Role)| opening.contains(role.letter);
        let (opening, others): (Vec<_>, Vec<_>) = cells.partition(is_opening);
        let mut read = BTreeSet::new();
        for (made, _) in others {
            let line = opening.iter().map(|&(made, _)| made).chain([made]);
            let position = Position::after(&tiled.game, &line.collect_vec()).unwrap();
            if winner_of(&position, Engine::Auto) != position.to_move() {
                read.extend(tiled.values(&cnf, &position));
            }
        }
        assert_eq!(Vec::from_iter(read), [Var::new(0).is(value)], "{text}");
    }
}

#[test]
#[ignore = "needs ../shared and Python"]
fn shared_prototype_builds_the_same_boards() {
    // The prototype's rows are the board's x, and its columns the board's y.
    const SCRIPT: &str = "import json, sys, hex_board as h
prefix, clauses, balanced = json.loads(sys.argv[1])
side, red, free = h.board(*h.padded(prefix, clauses), balanced)
print(json.dumps([side, list(red), [[at, name[0]] for at, name in free.items()]]))";
    let compare = |cnf: Cnf| {
        let letter = |&kind: &Quantifier| if kind.is_exists() { 'e' } else { 'a' };
        let prefix: String = cnf.prefix().iter().map(letter).collect();
        let numbers = |clause: &[Lit]| clause.iter().map(|&lit| cnf.dimacs(lit)).collect_vec();
        let clauses = cnf.clauses().iter().map(numbers).collect_vec();
        for reduction in [PLAIN, BALANCED] {
            let request = serde_json::json!([prefix, clauses, reduction.is_balanced]);
            let output = Command::new("python3")
                .args(["-B", "-c", SCRIPT, &request.to_string()])
                .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/baseline"))
                .output();
            let theirs: (u32, BTreeSet<Point>, BTreeSet<(Point, char)>) =
                serde_json::from_slice(&output.unwrap().stdout).unwrap();

            let tiled = reduction.tiled(&cnf);
            let board = tiled.game.board().unwrap();
            let red = board.listed().iter().filter(|(_, held)| held.is_some());
            let free = (0..).zip(&tiled.roles);
            let free = free.map(|(made, role)| (board.free_point(made).unwrap(), role.letter));
            let red = red.map(|&(point, _)| point);
            assert_eq!((board.size(), red.collect(), free.collect()), theirs);
        }
    };
    one_tile_cnfs().for_each(compare);
    for_all(20, cnfs(5, 20), compare);
}
