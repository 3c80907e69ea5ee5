//! A game as a formula of polynomial size, which shows that it is in PSPACE.
//!
//! Each move is a block of bits, existential for the first player and universal for the second.
//! Gates follow the state of the game from move to move.

use crate::base::error::{Error, Result};
use crate::formula::{Circuit, Formula, Op, Quantifier, Var, Wire};
use crate::game::{Connection, Game, Player, Position, Setup, Vertex};

/// A circuit under construction. Constants are folded, so what cannot happen costs nothing.
struct Encoder {
    circuit: Circuit,
    truth: Wire,
    prefix: Vec<(Quantifier, Box<[Var]>)>,
}

impl Encoder {
    fn constant(&self, value: bool) -> Wire {
        self.truth.negated_if(!value)
    }

    fn all(&mut self, inputs: impl IntoIterator<Item = Wire>) -> Wire {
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

    fn any(&mut self, inputs: impl IntoIterator<Item = Wire>) -> Wire {
        !self.all(inputs.into_iter().map(|input| !input))
    }

    /// Lets the player pick one of `options`, or none. Returns a wire for each.
    fn choice(&mut self, player: Player, options: usize) -> Vec<Wire> {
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

    /// An illegal move counts as a pass, which never helps.
    fn hex(&mut self, game: &Game, hex: &Connection, depth: usize) -> Wire {
        let start = Position::new(game);
        let (cells, moves) = (start.moves(), 0..game.move_limit() as u32);
        let mut owns = [Player::BLUE, Player::RED].map(|player| -> Vec<Wire> {
            moves
                .clone()
                .map(|made| self.constant(start.owner(made) == Some(player)))
                .collect()
        });
        for player in [hex.to_move, !hex.to_move].into_iter().cycle().take(depth) {
            let own = usize::from(player == Player::RED);
            for (&cell, picked) in cells.iter().zip(self.choice(player, cells.len())) {
                let takes = self.all([picked, !owns[1 - own][cell as usize]]);
                owns[own][cell as usize] = self.any([owns[own][cell as usize], takes]);
            }
        }
        let vertices = 0..game.num_vertices() as Vertex;
        let mut reached: Vec<Wire> = vertices
            .clone()
            .map(|vertex| self.constant(vertex == hex.source))
            .collect();
        for _ in 0..longest_path(game, hex, depth) {
            let mut ways: Vec<Vec<Wire>> = reached.iter().map(|&already| vec![already]).collect();
            for (from, (made, to)) in vertices
                .clone()
                .flat_map(|from| game.steps(from).map(move |step| (from, step)))
            {
                ways[to as usize].push(self.all([reached[from as usize], owns[0][made as usize]]));
            }
            reached = ways.into_iter().map(|ways| self.any(ways)).collect();
        }
        reached[hex.target as usize]
    }

    /// Whoever first makes an illegal move loses. One move past the depth shows whether the mover is stuck.
    fn geography(&mut self, game: &Game, start: Vertex, depth: usize) -> Wire {
        let (position, vertices) = (Position::new(game), 0..game.num_vertices() as Vertex);
        let mut at: Vec<Wire> = vertices
            .clone()
            .map(|vertex| self.constant(vertex == start))
            .collect();
        let mut spent: Vec<Wire> = (0..game.move_limit() as u32)
            .map(|made| self.constant(!position.is_free(made)))
            .collect();
        let mut legal = Vec::new();
        for player in [Player::First, Player::Second]
            .into_iter()
            .cycle()
            .take(depth + 1)
        {
            let possible: Vec<Vertex> = vertices
                .clone()
                .filter(|&vertex| at[vertex as usize] != !self.truth)
                .collect();
            let Some(widest) = possible
                .iter()
                .map(|&vertex| game.steps(vertex).count())
                .max()
            else {
                break;
            };
            let picked = self.choice(player, widest);
            let mut arrivals = vec![Vec::new(); at.len()];
            let mut uses: Vec<Vec<Wire>> = spent.iter().map(|&already| vec![already]).collect();
            for from in possible {
                for ((made, to), &picked) in game.steps(from).zip(&picked) {
                    let taken = self.all([at[from as usize], picked, !spent[made as usize]]);
                    arrivals[to as usize].push(taken);
                    uses[made as usize].push(taken);
                }
            }
            at = arrivals.into_iter().map(|ways| self.any(ways)).collect();
            spent = uses.into_iter().map(|ways| self.any(ways)).collect();
            legal.push((player, self.any(at.clone())));
        }
        legal
            .into_iter()
            .rev()
            .fold(!self.truth, |rest, (player, legal)| match player {
                Player::First => self.all([legal, rest]),
                Player::Second => self.any([!legal, rest]),
            })
    }
}

fn longest_path(game: &Game, hex: &Connection, depth: usize) -> usize {
    (hex.blue.len() + depth.div_ceil(2) + 1).min(game.num_vertices() - 1)
}

fn gates_needed(game: &Game, depth: usize) -> usize {
    let rounds = depth
        + if let Setup::Hex(hex) = game.setup() {
            longest_path(game, hex, depth)
        } else {
            1
        };
    rounds.saturating_mul(3 * game.size())
}

/// True when Blue or the first player can win within `depth` moves of both players, or at all.
pub(crate) fn formula(game: &Game, depth: Option<usize>, most_gates: usize) -> Result<Formula> {
    let longest = match game.setup() {
        Setup::Hex(_) => Position::new(game).moves().len(),
        Setup::Geography { .. } => game.move_limit(),
    };
    let depth = depth.map_or(longest, |depth| depth.min(longest));
    // A gate costs ten times as much memory as a vertex.
    let (gates, limit) = (gates_needed(game, depth), most_gates / 10);
    if gates > limit {
        let fitting = (1..depth)
            .take_while(|&depth| gates_needed(game, depth) <= limit)
            .last();
        let bound = fitting.map_or(String::new(), |depth| {
            format!(", or bound the moves with --depth {depth}")
        });
        return Err(Error::new(format!(
            "the formula could need {gates} gates, over the limit of {limit}; raise --max-vertices to {}{bound}",
            gates.saturating_mul(10)
        )));
    }
    let mut circuit = Circuit::default();
    let mut encoder = Encoder {
        truth: circuit.add(Op::And, Vec::new()),
        circuit,
        prefix: Vec::new(),
    };
    let matrix = match game.setup() {
        Setup::Hex(hex) => encoder.hex(game, hex, depth),
        Setup::Geography { start } => encoder.geography(game, *start, depth),
    };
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
