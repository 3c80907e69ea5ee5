//! A line of play that can be taken back, whether or not the rules can undo a move.

use super::Rules;

pub(super) struct Line<R> {
    pub position: R,
    /// Stays empty if the rules can undo.
    earlier: Vec<R>,
}

impl<R: Rules> Line<R> {
    pub fn from(start: &R) -> Self {
        Self {
            position: start.clone(),
            earlier: Vec::new(),
        }
    }

    pub fn play(&mut self, made: &R::Move) {
        if !R::CAN_UNDO {
            self.earlier.push(self.position.clone());
        }
        self.position.play(made);
    }

    /// A move must have been played.
    pub fn undo(&mut self) {
        match self.earlier.pop() {
            Some(earlier) => self.position = earlier,
            None => self.position.undo(),
        }
    }
}
