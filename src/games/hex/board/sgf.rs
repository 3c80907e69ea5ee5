//! Hex in SGF, as HexGui and Benzene write it. Their Black is Blue.

use super::{HexBoard, game, names};
use crate::base::error::Result;
use crate::base::input::reader::Reader;
use crate::game::files::raw_graph::GameDetails;
use crate::game::files::sgf::{Dialect, Numbers, Replay, Turn};
use crate::game::{Game, Player, Point};

/// Whether a swap mirrors the stones and changes their colours. Otherwise only the people change places.
///
/// Benzene and older HexGui write `swap-pieces` for the second kind too. The next move tells the two
/// apart, since only in the second does the same colour move again.
fn swaps_pieces(name: &str, replay: &Replay, turn: &Turn) -> bool {
    let version = replay.application.strip_prefix("HexGui:");
    let is_old = version.is_some_and(|version| !version.starts_with("0.1"));
    match turn.next_mover {
        _ if name == "swap-sides" => false,
        Some(next) => next != turn.mover,
        None => name == "swap-pieces" && !is_old,
    }
}

impl Dialect for HexBoard {
    fn numbers(&self) -> Numbers {
        Numbers {
            game: 11,
            usual_size: 11,
            largest_size: 26,
        }
    }

    fn point(&self, value: &str) -> Option<Point> {
        names::point(value).filter(|_| !value.contains(','))
    }

    fn value(&self, point: Point) -> String {
        names::name(point)
    }

    fn play<'a>(&self, replay: &mut Replay<'a>, turn: &Turn<'a>) -> Result<(), String> {
        match turn.value.to_ascii_lowercase().as_str() {
            "" | "pass" => {}
            "resign" | "forfeit" => replay.to_move = Some(turn.mover),
            name @ ("swap" | "swap-sides" | "swap-pieces") => {
                if swaps_pieces(name, replay, turn) {
                    let stones = replay
                        .stones
                        .drain()
                        .map(|(Point { x, y }, (owner, place))| {
                            (Point { x: y, y: x }, (!owner, place))
                        });
                    replay.stones = stones.collect();
                } else {
                    replay.to_move = Some(turn.mover);
                }
            }
            _ => _ = replay.place_stone(turn)?,
        }
        Ok(())
    }

    fn game(&self, _: &mut Reader, replay: &Replay, _: &GameDetails) -> Result<Game> {
        Ok(game(replay.board(), replay.to_move.unwrap_or(Player::BLUE)))
    }
}
