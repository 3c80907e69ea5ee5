use rustc_hash::FxHashSet;

use super::strategy::Players;
use crate::game::search::MoveChooser;
use crate::game::{Move, Player, Position};
use crate::reductions::Oracle;
use crate::testing::{all_tiny_cnfs, meter, truth};

/// Tries every move of Blue's, until Red can hold the rest with its pairs alone.
fn assert_red_holds(
    position: &mut Position,
    red: &mut Players,
    moves: Vec<Move>,
    seen: &mut FxHashSet<Vec<u64>>,
) {
    for made in moves {
        position.play(made);
        assert_ne!(
            position.winner(),
            Some(Player::BLUE),
            "{:?}",
            position.history().collect::<Vec<_>>()
        );
        if let Some(reply) = red.choose(position, &mut meter()).unwrap() {
            position.play(reply);
            let mut moves = position.moves();
            if let Some((pairs, open)) = red.followers[1].guards() {
                moves.retain(|made| open.contains(made));
                assert!(
                    !moves.is_empty() || !blue_beats_pairs(position, &pairs),
                    "{:?}",
                    position.history().collect::<Vec<_>>()
                );
            }
            if seen.insert(position.key()) {
                assert_red_holds(position, red, moves, seen);
            }
            position.undo();
        }
        position.undo();
    }
}

/// Whether Blue has a path that avoids Red's cells and uses at most one cell of each pair.
fn blue_beats_pairs(position: &Position, pairs: &[[Move; 2]]) -> bool {
    fn extend(position: &Position, pairs: &[[Move; 2]], path: &mut Vec<Move>) -> bool {
        let steps: Vec<_> = position
            .game()
            .steps(path[path.len() - 1])
            .map(|(next, _)| next)
            .collect();
        steps.contains(&1)
            || steps.into_iter().any(|next| {
                let is_answered = pairs.iter().any(|pair| {
                    pair.contains(&next) && pair.iter().any(|cell| path.contains(cell))
                });
                if position.owner(next) == Some(Player::RED) || path.contains(&next) || is_answered
                {
                    return false;
                }
                path.push(next);
                let wins = extend(position, pairs, path);
                path.pop();
                wins
            })
    }
    extend(position, pairs, &mut vec![0])
}

fn red_beats_every_line(every: usize) {
    for cnf in all_tiny_cnfs().filter(|cnf| !truth(cnf)).step_by(every) {
        let compiled = super::reduce(&cnf);
        let mut start = Position::new(&compiled.game);
        let moves = start.moves();
        assert_red_holds(
            &mut start,
            &mut Players::new(&compiled, Oracle::new(&cnf, None)),
            moves,
            &mut FxHashSet::default(),
        );
    }
}

#[test]
fn red_beats_every_line_on_some_tiny_formulas() {
    red_beats_every_line(97);
}

#[test]
#[ignore = "long"]
fn long_red_beats_every_line_on_all_tiny_formulas() {
    red_beats_every_line(1);
}
