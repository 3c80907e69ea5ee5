//! The rules word for word, with every point of the board tried, and all that is held equal to them.

use std::cell::Cell;

use proptest::prelude::*;

use super::{board_of, names, prey_of};
use crate::base::rng::Rng;
use crate::game::search::{Engine, Request, Technique, Techniques, solve};
use crate::game::{Game, Move, Player, Position};
use crate::testing::gnugo::{GnuGo, Reading};
use crate::testing::go::{PlainBoard, drawn_ladder, random_ladder, read_by_gnugo};
use crate::testing::{answer, budget, damaged, for_all, meter, winner_of};

#[derive(Clone, Debug)]
pub(super) struct Twin {
    hunter: Player,
    prey: usize,
    /// Each board so far, with the point at which a move would bring back the one before it.
    line: Vec<(PlainBoard, Option<usize>)>,
}

impl Twin {
    pub fn new(game: &Game) -> Self {
        let board = board_of(game);
        Self {
            hunter: game.to_move(),
            prey: names::move_at(board.size(), prey_of(game)).unwrap() as usize,
            line: vec![(PlainBoard::of(board), None)],
        }
    }

    fn to_move(&self) -> Player {
        [!self.hunter, self.hunter][self.line.len() % 2]
    }

    fn board(&self) -> &PlainBoard {
        &self.line.last().unwrap().0
    }

    fn ko(&self) -> Option<usize> {
        self.line.last().unwrap().1
    }

    fn is_repeated(&self) -> bool {
        let mut same_mover = self.line.iter().rev().step_by(2);
        let now = same_mover.next().unwrap();
        self.to_move() == self.hunter && same_mover.any(|earlier| earlier == now)
    }

    pub fn moves(&self) -> Vec<Move> {
        let mover = self.to_move();
        let is_legal = |&at: &usize| {
            let next = self.board().after(mover, at);
            let is_in_atari = next.map(|next| next.chain(self.prey).1 < 2);
            is_in_atari == Some(mover == self.hunter)
                && self.ko() != Some(at)
                && !self.is_repeated()
        };
        let legal = (0..self.board().points.len()).filter(is_legal);
        legal.map(|at| at as Move).collect()
    }

    pub fn after(&self, made: Move) -> Self {
        let (mover, before) = (self.to_move(), self.board());
        let next = before.after(mover, made as usize).unwrap();
        let mut captives = (0..next.points.len()).filter(|&at| before.points[at].is_some());
        let ko = captives.find(|&at| next.after(!mover, at).as_ref() == Some(before));
        let line = [&self.line[..], &[(next, ko)]].concat();
        Self { line, ..*self }
    }

    fn winner(&self) -> Player {
        let (mover, moves) = (self.to_move(), self.moves());
        let wins = moves.iter().any(|&made| self.after(made).winner() == mover);
        if wins { mover } else { !mover }
    }
}

/// The prey takes one ko after another, and Black must take one back each time.
pub(super) const TRIPLE_KO: &str = "
    . . . . . . . . .
    . X X X X X X X .
    X X O X X X O X X
    X O . O X O . O X
    X o O O O O O O X
    X X X O X O X X X
    . . X X . X X . .
    . . . X X X . . .
    . . . . . . . . .";

/// Crowded boards, and boards that are a few stones away from a triple ko.
pub(super) fn ladders() -> impl Strategy<Value = Game> {
    any::<u64>().prop_map(|seed| {
        let mut rng = Rng::new(seed);
        if rng.below(8) == 0 {
            let changes = 0..rng.below(8);
            return changes.fold(drawn_ladder(TRIPLE_KO), |game, _| damaged(&game, &mut rng));
        }
        let size = 2 + rng.below(6).max(rng.below(6));
        random_ladder(size, 3 * size * size, &mut rng)
    })
}

fn count(counter: &Cell<u32>, happened: bool) {
    counter.set(counter.get() + u32::from(happened));
}

#[test]
fn the_reader_finds_the_twin_s_winner_and_proves_it() {
    let captured = Cell::new(0);
    for_all(2000, ladders(), |game| {
        let expected = Twin::new(&game).winner();
        count(&captured, expected == game.to_move());
        for off in [None, Some(Technique::Probe)] {
            let request = Request {
                techniques: Techniques::without(off),
                certify: true,
                ..Request::default()
            };
            let solved = solve(&game, &request, &mut meter()).unwrap();
            assert_eq!(solved.answer, expected.is_first());
            assert_eq!(solved.certificate.unwrap().check(&game, &budget()), Ok(()));
        }
    });
    assert!((400..1600).contains(&captured.get()), "{captured:?}");
}

#[derive(Debug, Default)]
struct Sightings {
    kos: Cell<u32>,
    repetitions: Cell<u32>,
    /// The hunter captures the stone that has just captured, and more with it.
    snapbacks: Cell<u32>,
}

/// Follows every line, and returns the winner.
fn compare_lines(position: &mut Position, twin: &Twin, seen: &Sightings) -> Player {
    let (mover, moves) = (twin.to_move(), twin.moves());
    assert_eq!(
        (position.to_move(), position.moves()),
        (mover, moves.clone())
    );
    count(&seen.kos, twin.ko().is_some());
    count(&seen.repetitions, twin.is_repeated());
    let mut winner = !mover;
    for made in moves {
        let next = twin.after(made);
        let points = 0..next.board().points.len() as Move;
        let is_gone =
            |&at: &Move| position.owner(at).is_some() && next.board().points[at as usize].is_none();
        let captives: Vec<Move> = points.clone().filter(is_gone).collect();
        let mut spent = position.game().definition().spent_by(position, made);
        spent.sort_unstable();
        assert_eq!(spent, captives);
        let was_stone = twin
            .line
            .iter()
            .rev()
            .nth(1)
            .map(|it| it.0.points[made as usize]);
        count(
            &seen.snapbacks,
            was_stone == Some(Some(mover)) && captives.len() > 1,
        );
        let is_blunder = position
            .game()
            .definition()
            .is_plain_blunder(position, made);
        position.play(made);
        assert!(
            points
                .map(|at| position.owner(at))
                .eq(next.board().points.iter().copied())
        );
        if compare_lines(position, &next, seen) == mover {
            assert!(!is_blunder);
            winner = mover;
        }
        position.undo();
    }
    assert_eq!(winner_of(position, Engine::Auto), winner);
    winner
}

#[test]
fn a_game_in_progress_has_the_twin_s_moves_stones_and_winner() {
    let seen = Sightings::default();
    for_all(1000, ladders(), |game| {
        compare_lines(&mut Position::new(&game), &Twin::new(&game), &seen);
    });
    let counts = [&seen.kos, &seen.repetitions, &seen.snapbacks];
    assert!(counts.iter().all(|count| count.get() > 20), "{seen:?}");
}

#[test]
#[ignore = "needs gnugo"]
fn peer_gnugo_reads_ladders_as_we_do() {
    let (mut gnugo, mut rng) = (GnuGo::start(), Rng::new(1));
    for size in [9, 13, 19] {
        let mut readings = Vec::new();
        for _ in 0..200 {
            let game = random_ladder(size, size * size, &mut rng);
            let is_captured = answer(&game, Engine::Auto) == game.to_move().is_first();
            let reading = read_by_gnugo(&mut gnugo, &game);
            let stones = gnugo.stones("black").len() + gnugo.stones("white").len();
            assert_eq!(stones, board_of(&game).listed().len());
            // Our hunter has no ko threats, so a capture that needs one is an escape.
            assert_eq!(is_captured, reading == Reading::Captured, "{game:?}");
            readings.push(reading);
        }
        let often = |kind| readings.iter().filter(|&&it| it == kind).count() > 40;
        assert!(often(Reading::Captured) && often(Reading::Escapes));
    }
}
