//! A short look ahead for a move that wins at once. It only chooses the move to try first, and no
//! proof depends on it.

use super::Search;
use crate::game::search::technique::Technique;

/// A probe gives up after looking at this many of the winner's moves.
const MOST_MOVES: u32 = 200;

impl Search<'_> {
    /// An exit that wins within `probe_plies`, as an index into the place's exits.
    pub(super) fn quick_win(&mut self, place: u32) -> Option<u32> {
        if !self.techniques.has(Technique::Probe) {
            return None;
        }
        let mut moves_left = MOST_MOVES;
        self.win_within(place, self.probe_plies, &mut moves_left)
    }

    fn win_within(&mut self, place: u32, plies: u32, moves_left: &mut u32) -> Option<u32> {
        let exits = &self.map.exits[place];
        let killer = self.killers[place as usize] as usize;
        for index in (killer..exits.len()).chain(0..killer) {
            let exit = &exits[index];
            *moves_left = moves_left.checked_sub(1)?;
            if !self.is_open(exit) {
                continue;
            }
            self.set_used(exit, true);
            let wins = self.all_replies_lose(exit.to, plies, moves_left);
            self.set_used(exit, false);
            if wins {
                return Some(index as u32);
            }
        }
        None
    }

    /// `plies` counts the move that led to `place`.
    #[inline]
    fn all_replies_lose(&mut self, place: u32, plies: u32, moves_left: &mut u32) -> bool {
        for reply in &self.map.exits[place] {
            if !self.is_open(reply) {
                continue;
            }
            self.set_used(reply, true);
            let loses = plies > 1 && self.win_within(reply.to, plies - 2, moves_left).is_some();
            self.set_used(reply, false);
            if !loses {
                return false;
            }
        }
        true
    }
}
