//! A game as a formula of polynomial size, which shows that it is in PSPACE.
//!
//! Each move is a block of bits, existential for the first player and universal for the second.
//! Gates follow the state of the game from move to move.

use crate::base::error::{Error, Result, Setting};
use crate::formula::{Circuit, Formula, Op, Quantifier, Var, Wire};
use crate::game::{Game, Player};

/// How one game's play becomes gates.
pub(crate) trait Encoding {
    /// No play has more moves than this.
    fn longest_play(&self, game: &Game) -> usize {
        game.move_limit()
    }

    /// How many times the gates pass over the graph.
    fn rounds(&self, _game: &Game, depth: usize) -> usize {
        depth + 1
    }

    /// A wire that is true when the first player has won within `depth` moves of both players.
    fn encode(&self, encoder: &mut Encoder, game: &Game, depth: usize) -> Wire;
}

/// A circuit under construction. Constants are folded, so what cannot happen costs nothing.
pub(crate) struct Encoder {
    circuit: Circuit,
    truth: Wire,
    prefix: Vec<(Quantifier, Box<[Var]>)>,
}

impl Encoder {
    pub fn constant(&self, value: bool) -> Wire {
        self.truth.negated_if(!value)
    }

    pub fn all(&mut self, inputs: impl IntoIterator<Item = Wire>) -> Wire {
        let inputs: Vec<Wire> = inputs
            .into_iter()
            .filter(|&input| input != self.truth)
            .collect();
        match inputs[..] {
            _ if inputs.contains(&!self.truth) => !self.truth,
            [] => self.truth,
            [only] => only,
            _ => self.circuit.add(Op::And, inputs),
        }
    }

    pub fn any(&mut self, inputs: impl IntoIterator<Item = Wire>) -> Wire {
        !self.all(inputs.into_iter().map(|input| !input))
    }

    /// Whoever first makes an illegal move loses, and so does the first player if nobody has.
    /// Each turn comes with a wire that says whether its move was legal.
    pub fn last_to_move_wins(&mut self, turns: Vec<(Player, Wire)>) -> Wire {
        let mut first_wins = self.constant(false);
        for (player, is_legal) in turns.into_iter().rev() {
            first_wins = match player {
                Player::First => self.all([is_legal, first_wins]),
                Player::Second => self.any([!is_legal, first_wins]),
            };
        }
        first_wins
    }

    /// Lets the player pick one of `options`, or none. Returns a wire for each.
    pub fn choice(&mut self, player: Player, options: usize) -> Vec<Wire> {
        let number = self.prefix.len() + 1;
        let bits = 0..options.next_power_of_two().ilog2();
        let bits: Box<[Var]> = bits
            .map(|bit| self.circuit.add_variable(&format!("move{number}_bit{bit}")))
            .collect();
        let wires: Vec<Wire> = bits.iter().map(|&bit| self.circuit.wire(bit)).collect();
        self.prefix
            .push((Quantifier::wanting(player.is_first()), bits));
        let picked = |option: usize| {
            self.all(
                wires
                    .iter()
                    .enumerate()
                    .map(|(bit, wire)| wire.negated_if(option >> bit & 1 == 0)),
            )
        };
        (0..options).map(picked).collect()
    }
}

/// True when Blue or the first player can win within `depth` moves of both players, or at all.
pub(crate) fn formula(game: &Game, depth: Option<usize>, most_gates: usize) -> Result<Formula> {
    let no_encoding = || {
        Error::bad_settings(format!(
            "{} cannot be written as a formula",
            game.about().name
        ))
    };
    let encoding = game.definition().encoding().ok_or_else(no_encoding)?;
    let gates_needed = |depth| encoding.rounds(game, depth).saturating_mul(3 * game.size());
    let longest = encoding.longest_play(game);
    let depth = depth.map_or(longest, |depth| depth.min(longest));
    // A gate costs ten times as much memory as a vertex.
    let (gates, limit) = (gates_needed(depth), most_gates / 10);
    if gates > limit {
        let fitting = (1..depth)
            .take_while(|&depth| gates_needed(depth) <= limit)
            .last();
        let cause = format!("the formula could need {gates} gates, over the limit of {limit}");
        let raise = format!("raise {{}} to {}", gates.saturating_mul(10));
        let error = Error::past_limit(cause).advise(&raise, [Setting::MaxVertices]);
        return Err(match fitting {
            Some(depth) => error.advise(
                &format!("bound the moves with {{}} {depth}"),
                [Setting::Depth],
            ),
            None => error,
        });
    }
    let mut circuit = Circuit::default();
    let mut encoder = Encoder {
        truth: circuit.add(Op::And, Vec::new()),
        circuit,
        prefix: Vec::new(),
    };
    let matrix = encoding.encode(&mut encoder, game, depth);
    let Encoder {
        mut circuit,
        prefix,
        ..
    } = encoder;
    circuit.output = prefix
        .into_iter()
        .rev()
        .fold(matrix, |body, (owner, bits)| {
            circuit.add(Op::Bind(owner, bits), vec![body])
        });
    Formula::from_circuit(circuit, most_gates)
}
