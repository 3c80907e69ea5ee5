//! A game played to its end with best play on both sides.

use super::Subject;
use super::subject::Matter;
use crate::api::Game;
use crate::base::budget::{SearchLimits, Stop};
use crate::base::error::{Error, Result};
use crate::game::search::{BestLine, MoveChooser};
use crate::game::{Player, Position};
use crate::reductions::Oracle;

/// What [`best_play`] finds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BestPlay {
    /// The game that was played.
    pub game: Game,
    /// Every move from the start, with the player who made it.
    pub moves: Vec<(Player, u32)>,
    /// The values that the moves gave to a formula's variables, by name and in the order of play.
    pub values: Vec<(String, bool)>,
    /// Who won, or the limit that left the game unfinished.
    pub winner: Result<Player, Stop>,
}

fn play_out(
    game: &Game,
    opening: &[u32],
    player: &mut dyn MoveChooser,
    read_values: impl FnOnce(&Position) -> Vec<(String, bool)>,
    limits: &SearchLimits,
) -> Result<BestPlay> {
    let mut position = Position::after(&game.0.game, opening).map_err(Error::new)?;
    let winner = player.finish(&mut position, &mut limits.start().meter());
    Ok(BestPlay {
        game: game.clone(),
        moves: position.turns().collect(),
        values: read_values(&position),
        winner,
    })
}

/// Plays on from an opening of both players' moves. Fails if one of those is illegal.
///
/// The game of a built-in reduction is played by the formula's own strategies, and any other from its bare graph.
pub fn best_play(subject: &Subject, opening: &[u32], limits: &SearchLimits) -> Result<BestPlay> {
    match &subject.matter {
        Matter::Game(game) => play_out(
            game,
            opening,
            &mut BestLine::new(&game.0.game),
            |_| Vec::new(),
            limits,
        ),
        Matter::Formula(formula, reduction) => {
            let (cnf, instance) = (&formula.cnf, reduction.definition().build(&formula.cnf));
            let game = Game(instance.clone().labelled(cnf));
            let mut player = instance.best_player(Oracle::new(cnf, None));
            play_out(
                &game,
                opening,
                &mut *player,
                |position| instance.named_values(cnf, position),
                limits,
            )
        }
    }
}
