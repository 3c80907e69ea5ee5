//! Seeded inputs for the unit tests.

pub(crate) mod gnugo;
pub(crate) mod go;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::base::budget::{Budget, Meter};
pub(crate) use crate::base::output::written;
use crate::base::rng::Rng;
use crate::formula::evaluate::{Evaluator, evaluate};
use crate::formula::{Cnf, Formula, Lit, Quantifier};
use crate::game::board::Content;
use crate::game::proof::Proof;
use crate::game::search::{self, Engine, Request, solve};
use crate::game::{Board, Game, Player, Point, Position, Setup, Vertex};
use crate::games::{DEFINITIONS, Kind};
use crate::reductions::Target;

/// Checks a property on the same cases in every run, and shrinks a failure.
pub(crate) fn for_all<S: Strategy>(cases: u32, inputs: S, property: impl Fn(S::Value)) {
    let config = Config {
        cases,
        failure_persistence: None,
        ..Config::default()
    };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let result = runner.run(&inputs, |input| {
        property(input);
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}

pub(crate) fn budget() -> Budget {
    Budget::unlimited()
}

pub(crate) fn meter() -> Meter {
    Budget::unlimited().meter()
}

pub(crate) fn formula(text: &str) -> Formula {
    text.parse().unwrap()
}

pub(crate) fn truth(cnf: &Cnf) -> bool {
    evaluate(cnf, Evaluator::Expansion, &mut meter())
        .unwrap()
        .truth
}

pub(crate) fn answer(game: &Game, engine: Engine) -> bool {
    solve(
        game,
        &Request {
            engine,
            ..Request::default()
        },
        &mut meter(),
    )
    .unwrap()
    .answer
}

/// The winner of a game in progress.
pub(crate) fn winner_of(position: &Position, engine: Engine) -> Player {
    let request = Request {
        engine,
        ..Request::default()
    };
    search::winner(position, &request, &mut meter()).unwrap()
}

pub(crate) fn has_stones(kind: Kind) -> bool {
    kind.about().pieces == crate::game::Pieces::Stones
}

/// Whether blind search soon decides a tiny formula's game. On a Hex board it manages only one tile.
pub(crate) fn is_searchable(target: Target, cnf: &Cnf) -> bool {
    target.kind() != Kind::HexBoard || (cnf.num_variables() <= 1 && cnf.clauses().len() <= 1)
}

/// The targets whose games are graphs or hypergraphs.
pub(crate) fn targets_off_boards() -> impl Iterator<Item = Target> + Clone {
    let all = Target::ALL.iter().copied();
    all.filter(|target| !target.kind().is_on_board())
}

pub(crate) fn read_proof(text: &str) -> crate::Result<Proof> {
    Proof::read(text, DEFINITIONS)
}

/// Formulas with empty clauses, tautologies and unused variables among them.
pub(crate) fn cnfs(most_variables: usize, most_clauses: usize) -> impl Strategy<Value = Cnf> {
    let width = prop_oneof![1 => 0..3usize, 60 => 2..6usize];
    let clause = width.prop_flat_map(|width| vec(any::<u16>(), width));
    (
        vec(proptest::bool::weighted(0.65), 0..=most_variables),
        vec(clause, 0..=most_clauses),
    )
        .prop_map(|(prefix, clauses)| {
            let literals = 2 * prefix.len();
            let literal =
                |number: u16| (number as usize).checked_rem(literals).map(Lit::from_index);
            Cnf::new(
                prefix.into_iter().map(Quantifier::wanting).collect(),
                clauses
                    .into_iter()
                    .map(|clause| clause.into_iter().filter_map(literal)),
            )
        })
}

/// Every prefix of up to two variables, with every set of up to three clauses.
pub(crate) fn all_tiny_cnfs() -> impl Iterator<Item = Cnf> {
    (0..=2usize).flat_map(|variables| {
        let members = |set: u32| (0..16).filter(move |bit| set >> bit & 1 == 1);
        let sets = (0..1u32 << (1 << (2 * variables))).filter(|set| set.count_ones() <= 3);
        sets.flat_map(move |set| {
            (0..1 << variables).map(move |prefix: u32| {
                let prefix = (0..variables)
                    .map(|var| Quantifier::wanting(prefix >> var & 1 == 1))
                    .collect();
                Cnf::new(
                    prefix,
                    members(set).map(|clause| members(clause as u32).map(Lit::from_index)),
                )
            })
        })
    })
}

/// QCIR with shared gates, free variables, and quantifiers under every connective if `nested`.
pub(crate) fn circuits(nested: bool) -> impl Strategy<Value = String> {
    any::<u64>().prop_map(move |seed| {
        let mut rng = Rng::new(seed);
        let gates = 1 + rng.below(7);
        let mut text = format!(
            "#QCIR-G14\nforall(1)\nexists(2)\noutput({}{})\n",
            rng.pick(&["", "-"]),
            4 + gates
        );
        for gate in 5..5 + gates {
            let (name, arity) = rng.pick(
                &[
                    ("and", 0),
                    ("and", 2),
                    ("and", 3),
                    ("or", 1),
                    ("or", 2),
                    ("xor", 2),
                    ("ite", 3),
                    ("exists", 1),
                    ("forall", 1),
                ][..7 + 2 * usize::from(nested)],
            );
            let bound = if name.len() > 3 {
                rng.pick(&["2; ", "3; ", "3, 4; "])
            } else {
                ""
            };
            let input = |_| {
                format!(
                    "{}{}",
                    rng.pick(&["", "-"]),
                    gate - 1 - rng.below(gate - 1).min(rng.below(gate - 1))
                )
            };
            text += &format!(
                "{gate} = {name}({bound}{})\n",
                (0..arity).map(input).collect::<Vec<_>>().join(", ")
            );
        }
        text
    })
}

/// A few stones of each colour on the given moves, and either player to move.
fn scatter_stones(moves: std::ops::Range<u32>, rng: &mut Rng) -> Setup {
    let mut setup = Setup {
        to_move: Player::winner(rng.coin()),
        ..Setup::marking(&[0, 1])
    };
    let density = rng.below(3);
    for made in moves {
        if rng.below(8) < density {
            setup.add_stone(Player::winner(rng.coin()), made);
        }
    }
    setup
}

/// With empty sets, repeated sets, and sets that repeat a vertex.
fn hypergraph(kind: Kind, most_vertices: usize, rng: &mut Rng) -> Game {
    let vertices = 1 + rng.below(most_vertices).max(rng.below(most_vertices));
    let (count, shortest) = (rng.below(2 * vertices + 1), 2 + rng.below(3));
    let mut sets: Vec<Vec<Vertex>> = Vec::new();
    for _ in 0..count {
        let length = match rng.below(60) {
            0 => rng.below(3),
            _ => shortest + rng.below(3),
        };
        let set = match rng.below(20) {
            0 if !sets.is_empty() => sets[rng.below(sets.len())].clone(),
            _ => (0..length).map(|_| rng.below(vertices) as Vertex).collect(),
        };
        sets.push(set);
    }
    let setup = Setup {
        marks: Vec::new(),
        ..scatter_stones(0..vertices as u32, rng)
    };
    Game::with_sets(kind.definition(), vertices, sets, setup).unwrap()
}

/// A board of any background, with rows of one colour among its rows, and either player to move.
fn hex_position(longest_side: usize, most_free: usize, rng: &mut Rng) -> Game {
    const CONTENTS: [Content; 3] = [None, Some(Player::BLUE), Some(Player::RED)];
    let size = 1 + rng.below(longest_side).max(rng.below(longest_side));
    let (background, plain_rows) = (rng.pick(&CONTENTS), rng.below(3).saturating_sub(1));
    let is_plain: Vec<bool> = (0..size).map(|_| rng.below(2) < plain_rows).collect();
    let (mut points, mut free, free_weight) = (Vec::new(), 0, 1 + rng.below(4));
    for cell in rng.permutation(size * size) {
        let point = Point::from([cell % size as u32, cell / size as u32]);
        let wanted = match is_plain[point.y as usize] {
            true => background,
            false => CONTENTS[rng.below(2 + free_weight).saturating_sub(free_weight - 1)],
        };
        let content = wanted.or_else(|| (free == most_free).then(|| Player::winner(rng.coin())));
        free += usize::from(content.is_none());
        points.push((point, content));
    }
    let board = Board::new(size as u32, background, &points).unwrap();
    crate::games::hex::board::game(board, Player::winner(rng.coin()))
}

/// Positions on the ordinary Hex board, some of which are won already.
pub(crate) fn hex_boards(longest_side: usize, most_free: usize) -> impl Strategy<Value = Game> {
    any::<u64>().prop_map(move |seed| hex_position(longest_side, most_free, &mut Rng::new(seed)))
}

/// Games with up to about `most_moves` moves, with loops and parallel edges.
pub(crate) fn games(kind: Kind, most_moves: usize) -> impl Strategy<Value = Game> {
    any::<u64>().prop_map(move |seed| {
        let mut rng = Rng::new(seed);
        if kind.has_sets() {
            return hypergraph(kind, most_moves, &mut rng);
        }
        if kind == Kind::GoLadder {
            let size = 3 + rng.below(most_moves.isqrt() + 3);
            return go::random_ladder(size, 2 * size * size, &mut rng);
        }
        if kind == Kind::HexBoard {
            return hex_position(most_moves.isqrt() + 2, most_moves, &mut rng);
        }
        let vertices = 2 + rng.below(if kind.moves_are_edges() {
            most_moves / 2
        } else {
            most_moves + 1
        });
        let count = if kind.moves_are_edges() {
            most_moves - rng.below(most_moves / 2)
        } else {
            vertices + rng.below(3 * vertices)
        };
        let mut edges: Vec<[Vertex; 2]> = (0..count)
            .map(|_| [(); 2].map(|()| rng.below(vertices) as Vertex))
            .collect();
        if has_stones(kind) && rng.below(10) > 0 {
            edges.retain(|&[a, b]| a + b != 1);
        }
        let setup = match has_stones(kind) {
            true if kind.moves_are_edges() => scatter_stones(0..edges.len() as u32, &mut rng),
            true => scatter_stones(2..vertices as u32, &mut rng),
            false => Setup::marking(&[0][..kind.about().marks.len()]),
        };
        Game::new(kind.definition(), vertices, edges, setup)
            .unwrap()
            .shuffled(seed)
            .0
    })
}

/// Hex boards with some edges missing and some stones placed: planar, but not always triangulated.
pub(crate) fn plane_games(longest_side: u32) -> impl Strategy<Value = Game> {
    (2..=longest_side, 2..=longest_side, any::<u64>()).prop_map(|(rows, columns, seed)| {
        let (mut rng, cell) = (Rng::new(seed), move |row, column| {
            2 + row * columns + column
        });
        let mut edges: Vec<_> = (0..columns)
            .flat_map(|column| [[0, cell(0, column)], [1, cell(rows - 1, column)]])
            .collect();
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)))
        {
            let around = [
                (row, column + 1),
                (row + 1, column),
                (row + 1, column.wrapping_sub(1)),
            ];
            edges.extend(
                around
                    .into_iter()
                    .filter(|&(r, c)| r < rows && c < columns)
                    .map(|(r, c)| [cell(row, column), cell(r, c)]),
            );
        }
        let gaps = rng.below(3);
        edges.retain(|_| rng.below(10) >= gaps);
        let setup = scatter_stones(2..cell(rows, 0), &mut rng);
        Game::new(Kind::Hex.definition(), cell(rows, 0) as usize, edges, setup)
            .unwrap()
            .shuffled(seed)
            .0
    })
}

/// The game with one edge added, removed or moved. The other edges keep their numbers where they can.
/// In a hypergraph, a set is added, removed or changed. On a board, one point is filled anew.
pub(crate) fn damaged(game: &Game, rng: &mut Rng) -> Game {
    if game.has_sets() {
        return with_damaged_set(game, rng);
    }
    if let Some(board) = game.board() {
        return with_changed_point(game, board, rng);
    }
    let mut edges: Vec<_> = game.edges().collect();
    let [a, b] = [(); 2].map(|()| rng.below(game.num_vertices()) as Vertex);
    match (rng.below(3), rng.below(edges.len().max(1))) {
        (0, edge) if edge < edges.len() => edges[edge] = [a, a],
        (1, edge) if edge < edges.len() => edges[edge][usize::from(rng.coin())] = a,
        _ => edges.push([a, b]),
    }
    Game::new(
        game.definition(),
        game.num_vertices(),
        edges,
        game.setup().clone(),
    )
    .unwrap()
}

/// Tries again until the rules accept the board.
fn with_changed_point(game: &Game, board: &Board, rng: &mut Rng) -> Game {
    let rules = game.definition().board_game().unwrap();
    loop {
        let point = Point::from([(); 2].map(|()| rng.below(board.size() as usize) as u32));
        let content = rng.pick(&[None, Some(Player::First), Some(Player::Second)]);
        let others = board.listed().iter().filter(|&&(at, _)| at != point);
        let points: Vec<_> = others.copied().chain([(point, content)]).collect();
        let mut changed = Board::new(board.size(), board.background(), &points).unwrap();
        changed.mark = board.mark;
        if let Ok(changed) = rules.on_board(changed, game.to_move()) {
            return changed;
        }
    }
}

fn with_damaged_set(game: &Game, rng: &mut Rng) -> Game {
    let (mut sets, vertices) = (game.sets().to_vec(), game.num_vertices());
    let [a, b] = [(); 2].map(|()| rng.below(vertices) as Vertex);
    match (rng.below(4), rng.below(sets.len().max(1))) {
        (0, set) if set < sets.len() => _ = sets.remove(set),
        (1, set) if set < sets.len() => _ = sets[set].pop(),
        (2, set) if set < sets.len() => sets[set].push(a),
        _ => sets.push(vec![a, b]),
    }
    Game::with_sets(game.definition(), vertices, sets, game.setup().clone()).unwrap()
}

/// The JSON with one number, truth value or list entry changed, or one entry removed or repeated.
pub(crate) fn mutated_json(text: &str, rng: &mut Rng) -> String {
    use serde_json::Value;
    let mut root: Value = serde_json::from_str(text).unwrap();
    let mut value = &mut root;
    loop {
        value = match value {
            Value::Object(fields) => {
                let keys: Vec<String> = fields
                    .keys()
                    .filter(|key| !["format", "proves", "method"].contains(&key.as_str()))
                    .cloned()
                    .collect();
                &mut fields[&keys[rng.below(keys.len())]]
            }
            Value::Array(items) => match (rng.below(items.len()), rng.below(8)) {
                _ if items.is_empty() => break items.push(rng.below(12).into()),
                (index, 0) => break drop(items.remove(index)),
                (index, 1) => break items.push(items[index].clone()),
                (index, _) => &mut items[index],
            },
            Value::Bool(truth) => break *truth ^= true,
            Value::String(word) => {
                break *word = rng
                    .pick(&[
                        "move", "split", "pair", "join", "capture", "exists", "forall", "step",
                        "test", "win",
                    ])
                    .into();
            }
            leaf => {
                break *leaf = rng
                    .below(leaf.as_u64().unwrap_or(0) as usize * 2 + 4)
                    .into();
            }
        };
    }
    root.to_string()
}

pub(crate) fn assert_snapshot(name: &str, text: &str) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(concat!(env!("CARGO_MANIFEST_DIR"), "/snapshots"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, text));
}
