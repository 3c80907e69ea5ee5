use std::cell::Cell;

use itertools::iproduct;
use proptest::prelude::*;
use rustc_hash::FxHashMap;

use super::local::{State, members, premise_item};
use super::*;
use crate::base::rng::Rng;
use crate::formula::Lit;
use crate::game::board::Content;
use crate::games::hex::board::proof_data::Meaning;
use crate::testing::*;

fn points(size: u32) -> impl Iterator<Item = Point> + Clone {
    iproduct!(0..size, 0..size).map(|(y, x)| Point { x, y })
}

/// All that a point reaches through the points that `holds` allows, and across the `given` joins.
fn reach(from: Point, holds: &dyn Fn(Point) -> bool, given: &[Join]) -> Vec<Point> {
    let (mut reached, mut next) = (vec![from], 0);
    while let Some(&point) = reached.get(next) {
        let across = given.iter().filter(|join| join.contains(&point)).flatten();
        for other in around(point).into_iter().chain(across.copied()) {
            if holds(other) && !reached.contains(&other) {
                reached.push(other);
            }
        }
        next += 1;
    }
    reached
}

#[test]
fn groups_found_by_runs_are_those_found_cell_by_cell() {
    for_all(200, hex_boards(7, 20), |game| {
        let board = game.board().unwrap();
        let (groups, all) = (Groups::of(board), points(board.size()));
        for point in all.clone() {
            let is_alike = |other| board.contains(other) && board.at(other) == board.at(point);
            let by_runs = all.clone().filter(|&it| groups.at(it) == groups.at(point));
            let by_cells = reach(point, &is_alike, &[]).into_iter().sorted();
            assert!(by_runs.eq(by_cells));
            assert_eq!(groups.at(point).unwrap().0, board.at(point));
        }
        assert_eq!(groups.at([0, board.size()].into()), None);
    });
}

/// The twin of the search: it tries everything.
fn wins_plainly(game: &LocalGame, state: State, known: &mut FxHashMap<State, bool>) -> bool {
    if let Some(&wins) = known.get(&state) {
        return wins;
    }
    let of_strength = |least| -> Items {
        let strong = state.strengths.iter().positions(|&it| it >= least);
        strong.map(premise_item).sum()
    };
    let moves = state.free | of_strength(1);
    let mut wins = |after| wins_plainly(game, after, known);
    let is_won = if moves == 0 {
        game.is_won_with(state.held)
    } else if state.lead == 0 {
        members(moves).any(|item| wins(game.after_player(state, item)))
    } else {
        let adoptable = if state.lead == 1 { of_strength(2) } else { 0 };
        members(adoptable).any(|item| wins(game.after_player(state, item)))
            || members(moves).all(|item| wins(game.after_opponent(state, item)))
    };
    known.insert(state, is_won);
    is_won
}

/// A small board, and steps about it that are drawn at random.
struct Trial {
    cnf: Cnf,
    board: Board,
    hints: BoardHints,
    player: Player,
    /// One stone of each of a few of the player's groups.
    stones: Vec<Point>,
}

impl Trial {
    fn new(cnf: Cnf, rng: &mut Rng) -> Option<Self> {
        const SIZE: u32 = 5;
        let player = Player::winner(rng.coin());
        let mut shuffled = points(SIZE).collect_vec();
        rng.shuffle(&mut shuffled);
        let (cells, others) = shuffled.split_at(9);
        let contents = [None; 9].into_iter().chain([Some(player); 8]);
        let listed: Vec<(Point, Content)> = shuffled.iter().copied().zip(contents).collect();
        let board = Board::new(SIZE, Some(!player), &listed).unwrap();
        let groups = Groups::of(&board);
        let stones = others[..8].iter().unique_by(|&&stone| groups.at(stone));
        let stones = stones.copied().take(3).collect_vec();
        let mut trial = Self {
            hints: BoardHints {
                cells: cells.iter().copied().sorted().collect(),
                ..BoardHints::default()
            },
            cnf,
            board,
            player,
            stones,
        };
        if trial.stones.len() < 2 {
            return None;
        }
        for _ in 0..trial.cnf.num_variables() {
            let mut joins = [[[others[8]; 2]; 2]; 2];
            joins[player.index()] = [(); 2].map(|()| [(); 2].map(|()| rng.pick(&trial.stones)));
            let [blue, red] = joins;
            trial.hints.variables.push(Meaning { blue, red });
        }
        Some(trial)
    }

    fn random_step(&self, rng: &mut Rng) -> Step {
        let mut up_to = |most: usize| rng.below(most + 1) as u32;
        let (depth, clauses) = (
            up_to(self.cnf.num_variables()),
            up_to(self.cnf.clauses().len()),
        );
        let (start, steps) = (up_to(8), self.hints.steps.len());
        let own = [start, (start + up_to(4)).min(9)];
        let conditions = [
            Condition::Any(0),
            Condition::Any(depth),
            Condition::Clause(clauses, depth),
            Condition::Clauses(clauses),
            Condition::Formula(depth),
        ];
        let join = |rng: &mut Rng| {
            let order = rng.permutation(self.stones.len());
            [0, 1].map(|end| self.stones[order[end] as usize])
        };
        Step {
            answer: self.player.is_first(),
            condition: rng.pick(&conditions),
            lead: rng.below(3) as u8,
            own,
            given: (0..rng.below(4) / 3).map(|_| join(rng)).collect(),
            joins: vec![join(rng)],
            from: (0..rng.below(4).min(steps))
                .map(|_| rng.below(steps) as u32)
                .collect(),
        }
    }

    /// Every choice of values for which a step is claimed.
    fn claimed_values(&self, condition: Condition, depth: usize) -> Vec<Vec<bool>> {
        let clauses = self.cnf.clauses();
        let is_claimed = |values: &Vec<bool>| {
            let holds = |lit: &Lit| lit.var().index() < depth && lit.holds(values);
            let is_true = |clause: u32| clauses[clause as usize].iter().any(holds);
            self.player.is_first()
                == match condition {
                    Condition::Any(_) => return true,
                    Condition::Clause(clause, _) => is_true(clause),
                    Condition::Clauses(count) => (0..count).all(is_true),
                    Condition::Formula(_) => truth(&self.cnf.restricted(values)),
                }
        };
        let values = |bits: u32| (0..depth).map(|var| bits >> var & 1 == 1).collect();
        (0..1 << depth).map(values).filter(is_claimed).collect()
    }

    /// Whether a step's claim is true, by playing out every line on its whole stretch.
    fn is_true(&self, step: &Step, stretch: Stretch, depth: usize) -> bool {
        let cells = &self.hints.cells[stretch.start as usize..stretch.end as usize];
        self.claimed_values(step.condition, depth)
            .into_iter()
            .all(|values| {
                let meanings = self.hints.variables.iter().zip(values);
                let given = meanings.map(|(meaning, value)| meaning.join(self.player, value));
                let given = given.chain(step.given.iter().copied()).collect_vec();
                let is_won = |held: u32| {
                    let holds = |point| match cells.iter().position(|&cell| cell == point) {
                        Some(cell) => held >> cell & 1 == 1,
                        None => {
                            self.board.contains(point) && self.board.at(point) == Some(self.player)
                        }
                    };
                    (step.joins.iter()).all(|[a, b]| reach(*a, &holds, &given).contains(b))
                };
                let all = (1 << cells.len()) - 1;
                let endings = (0..=all).map(is_won).collect_vec();
                wins_on_cells(&endings, [0, all], step.lead)
            })
    }
}

/// `endings` says for each set of cells whether it wins.
fn wins_on_cells(endings: &[bool], [held, free]: [u32; 2], lead: u8) -> bool {
    if endings[held as usize] || !endings[(held | free) as usize] {
        return endings[held as usize];
    }
    let mut cells = members(free).map(|cell| 1 << cell);
    match lead {
        0 => cells.any(|cell| wins_on_cells(endings, [held | cell, free ^ cell], 1)),
        _ => cells.all(|cell| wins_on_cells(endings, [held, free ^ cell], lead - 1)),
    }
}

/// Grows random proofs a step at a time. Returns how many steps were accepted only thanks to their premises.
fn try_random_steps(trials: u32) -> u32 {
    let with_premises = Cell::new(0);
    for_all(trials, (cnfs(2, 2), any::<u64>()), |(cnf, seed)| {
        let rng = &mut Rng::new(seed);
        let Some(mut trial) = Trial::new(cnf, rng) else {
            return;
        };
        for _ in 0..150 {
            trial.hints.steps.push(trial.random_step(rng));
            let step = trial.hints.steps.last().unwrap();
            let reading = Reading::new(&trial.cnf, &trial.board, &trial.hints, &mut meter());
            let is_accepted = reading.is_ok_and(|reading| {
                for case in reading.unfolding.cases(step.condition, trial.player) {
                    let (game, _) = reading.local_game(step, &case);
                    let (start, mut search) = (game.start(), Search::new(game.clone()));
                    assert_eq!(
                        search.outcome(start, &mut meter()).unwrap().is_won,
                        wins_plainly(&game, start, &mut FxHashMap::default())
                    );
                }
                let holds = |step: &Step| reading.check_claim(step, &mut meter()).is_ok();
                if !holds(step) {
                    return false;
                }
                let stretch = reading.stretches.last().unwrap().clone();
                assert!(
                    trial.is_true(step, stretch, reading.depth(step)),
                    "{step:?}"
                );
                let alone = Step {
                    from: Vec::new(),
                    ..step.clone()
                };
                with_premises.set(with_premises.get() + u32::from(!holds(&alone)));
                true
            });
            if !is_accepted {
                trial.hints.steps.pop();
            }
        }
    });
    with_premises.get()
}

#[test]
fn every_step_that_is_accepted_is_true_and_the_search_equals_its_twin() {
    let with_premises = try_random_steps(300);
    assert!(with_premises > 200, "{with_premises}");
}

#[test]
#[ignore = "long"]
fn long_random_steps_about_boards() {
    let with_premises = try_random_steps(30_000);
    println!("{with_premises} true steps needed their premises");
    assert!(with_premises > 20_000);
}
