//! Reads a ladder, by a depth-first search that sees only the stones.
//!
//! The line that is being read is the ladder's own record of moves, so the search has no stack to overflow.
//! It has no table either. An escape by repetition holds only for the line that led to it, and two lines
//! of a ladder hardly ever meet.

use super::ladder::Ladder;
use super::proofs::Replies;
use crate::base::budget::{Meter, Stop};
use crate::game::search::{Request, Solved, Technique};
use crate::game::{Game, Player, Point};

/// How many plies a look ahead covers.
const LOOK_AHEAD: usize = 10;

/// About how many simple steps a move takes, and how many more for each stone that it looks at.
const STEPS_FOR_A_MOVE: usize = 60;
const STEPS_FOR_A_STONE: usize = 10;

pub(super) fn solve(game: &Game, request: &Request, meter: &mut Meter) -> Result<Solved, Stop> {
    let mut reader = Reader::new(Ladder::new(game), request, meter);
    let winner = reader.read(None)?;
    let replies = reader.notes.map(|notes| notes.into_replies(winner));
    Ok(Solved::new(winner.is_first(), replies))
}

/// Who wins from here, given the positions that have already stood on the board.
pub(super) fn winner(ladder: Ladder, request: &Request, meter: &mut Meter) -> Result<Player, Stop> {
    Reader::new(ladder, request, meter).read(None)
}

/// Both players' strategies so far, in the order of a certificate.
///
/// Once a position has been read, its winner's list has grown by a strategy for it, and the loser's is as it was.
#[derive(Default)]
struct Notes {
    moves: [Vec<Point>; 2],
    /// The lengths of the lists on arrival at each position of the line.
    arrivals: Vec<[usize; 2]>,
}

impl Notes {
    fn arrive(&mut self) {
        self.arrivals.push(self.moves.each_ref().map(Vec::len));
    }

    /// Drops what has been noted for a player since the arrival at this position.
    fn forget(&mut self, player: Player) {
        let lengths = self.arrivals.last().expect("the reader has arrived");
        self.moves[player.index()].truncate(lengths[player.index()]);
    }

    fn leave(&mut self, winner: Player) {
        self.forget(!winner);
        self.arrivals.pop();
    }

    fn into_replies(mut self, winner: Player) -> Replies {
        let steps = std::mem::take(&mut self.moves[winner.index()]);
        Replies { winner, steps }
    }
}

/// Where a look ahead ends. Its player loses any line that is still open there.
#[derive(Clone, Copy)]
struct Horizon {
    plies: usize,
    player: Player,
}

struct Reader<'a> {
    ladder: Ladder,
    meter: &'a mut Meter,
    notes: Option<Notes>,
    looks_ahead: bool,
}

impl<'a> Reader<'a> {
    fn new(ladder: Ladder, request: &Request, meter: &'a mut Meter) -> Self {
        Self {
            ladder,
            meter,
            notes: request.certify.then(Notes::default),
            looks_ahead: request.techniques.has(Technique::Probe),
        }
    }

    fn note(&mut self, change: impl FnOnce(&mut Notes)) {
        if let Some(notes) = &mut self.notes {
            change(notes);
        }
    }

    /// The winner of the position on the board, which is left as it was.
    fn read(&mut self, horizon: Option<Horizon>) -> Result<Player, Stop> {
        let root = self.ladder.plies();
        let mut known = self.arrive(horizon, false)?;
        let mut tried = None;
        loop {
            let mover = self.ladder.to_move();
            if known.is_none() {
                let is_prey_s_choice = self.is_prey_s_choice();
                if let Some(point) = self.ladder.play_next(tried.take()) {
                    self.note(|notes| notes.moves[mover.index()].push(point));
                    known = self.arrive(horizon, is_prey_s_choice)?;
                    continue;
                }
            }
            let winner = known.unwrap_or(!mover);
            self.note(|notes| notes.leave(winner));
            if self.ladder.plies() == root {
                return Ok(winner);
            }
            self.meter.work(STEPS_FOR_A_STONE)?;
            tried = Some(self.ladder.undo());
            known = (winner != mover).then_some(winner);
            if known.is_none() {
                self.note(|notes| notes.forget(!mover));
            }
        }
    }

    fn is_prey_s_choice(&self) -> bool {
        self.ladder.to_move() != self.ladder.hunter() && self.ladder.has_choice()
    }

    /// The winner of a new position, if that is plain at once or after a look ahead.
    fn arrive(
        &mut self,
        horizon: Option<Horizon>,
        follows_choice: bool,
    ) -> Result<Option<Player>, Stop> {
        let stones = self.ladder.take_work();
        self.meter
            .node(STEPS_FOR_A_MOVE + STEPS_FOR_A_STONE * stones)?;
        self.note(Notes::arrive);
        if self.ladder.has_escaped() {
            return Ok(Some(!self.ladder.hunter()));
        }
        if let Some(Horizon { plies, player }) = horizon {
            return Ok((self.ladder.plies() >= plies).then_some(!player));
        }
        // Without this, a blunder may be answered by a long detour, and the search doubles at each chance of one.
        if self.looks_ahead && (follows_choice || self.is_prey_s_choice()) {
            return self.quick_win();
        }
        Ok(None)
    }

    /// The player to move, if that player can win within a few plies.
    fn quick_win(&mut self) -> Result<Option<Player>, Stop> {
        let (player, plies) = (self.ladder.to_move(), self.ladder.plies() + LOOK_AHEAD);
        if self.read(Some(Horizon { plies, player }))? == player {
            return Ok(Some(player));
        }
        self.note(|notes| notes.forget(!player));
        Ok(None)
    }
}
