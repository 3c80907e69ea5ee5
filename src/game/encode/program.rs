//! A small game as an integer program, in the CPLEX LP format.
//!
//! There is one variable for each position, which can be 1 only if the first player wins there. No
//! program of polynomial size can be expected, since that would put a PSPACE-hard game in NP.

use std::io::{self, Write};

use crate::base::budget::{Meter, Stop};
use crate::base::error::{Error, Result, Setting};
use crate::game::{Game, Player, Position, PositionGraph};

pub(crate) struct Program(PositionGraph);

impl Program {
    /// The default limit.
    pub const MOST_POSITIONS: usize = 200_000;

    pub fn of(game: &Game, most_positions: usize, meter: &mut Meter) -> Result<Self> {
        let cause = match PositionGraph::of(&Position::new(game), most_positions, meter) {
            Ok(Some(positions)) => return Ok(Self(positions)),
            Ok(None) => Error::past_limit(format!("there are more than {most_positions}"))
                .see(Setting::MaxPositions),
            Err(stop @ Stop::Memory) => {
                Error::stopped(stop, "listing them ran out of memory").see(Setting::Memory)
            }
            Err(stop @ Stop::Time) => {
                Error::stopped(stop, "listing them ran out of time").see(Setting::Timeout)
            }
            Err(stop) => {
                return Err(Error::new(stop).after("listing the game's positions was stopped"));
            }
        };
        let context = "the game is too large for an integer program, which needs a variable for each position";
        Err(cause
            .after(context)
            .naming(". {} qdimacs stays polynomial in size", [Setting::To]))
    }

    /// Its variables and its constraints.
    pub fn size(&self) -> [usize; 2] {
        let rows = self.0.0.iter().map(|at| {
            if at.winner.is_none() && at.to_move == Player::Second {
                at.successors.len()
            } else {
                1
            }
        });
        [self.0.0.len(), rows.sum()]
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(
            out,
            "\\ The optimum is 1 if the first player wins, and 0 if not.\nMaximize\n wins: p0\nSubject To"
        )?;
        for (index, position) in self.0.0.iter().enumerate() {
            match (position.winner, position.to_move) {
                (Some(winner), _) => writeln!(out, " p{index} = {}", u8::from(winner.is_first()))?,
                (None, Player::Second) => position
                    .successors
                    .iter()
                    .try_for_each(|next| writeln!(out, " p{index} - p{next} <= 0"))?,
                (None, Player::First) => {
                    let terms = |line: &[u32]| {
                        line.iter()
                            .map(|next| format!(" - p{next}"))
                            .collect::<String>()
                    };
                    writeln!(
                        out,
                        " p{index}{} <= 0",
                        position
                            .successors
                            .chunks(16)
                            .map(terms)
                            .collect::<Vec<_>>()
                            .join("\n ")
                    )?;
                }
            }
        }
        writeln!(out, "Binary")?;
        (0..self.0.0.len()).try_for_each(|index| writeln!(out, " p{index}"))?;
        writeln!(out, "End")
    }
}
