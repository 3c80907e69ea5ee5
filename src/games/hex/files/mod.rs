//! The file formats that hold only Hex.

pub(crate) mod pg;
pub(crate) mod pred;

use super::HEX;
use crate::base::error::{Error, Result};
use crate::game::{Game, Player};

pub(crate) fn admit(game: &Game) -> Result<()> {
    match game.is(&HEX) {
        true => Ok(()),
        false => Err(Error::bad_settings(format!(
            "that format holds hex, but not {}",
            game.about().name
        ))),
    }
}

pub(crate) fn admit_pred(game: &Game) -> Result<()> {
    admit(game)?;
    match game.to_move() {
        Player::BLUE => Ok(()),
        Player::RED => Err(Error::bad_settings(
            "in problem-reductions JSON, Blue is always to move",
        )),
    }
}
