//! Moves every quantifier of a circuit to the front.
//!
//! A quantifier that is used in one polarity moves out as it is, or as its dual under a negation.
//! One that is used in both, as under xor, would have to be copied, and nested copies grow
//! exponentially. Instead `g = ∃x φ(x)` becomes `∃g ∃a ∀b` with the side condition
//! `g ↔ φ(if g then a else b)`: whoever claims a value for `g` must defend it.

use rustc_hash::FxHashMap;

use super::{Circuit, Op, Quantifier, Var, Wire};
use crate::base::error::{Error, Result};

#[derive(Clone, Debug, Default)]
pub(crate) struct Prenex {
    /// Free of quantifiers. Its variables are nameless; see `origins`.
    pub matrix: Circuit,
    pub prefix: Vec<(Quantifier, Wire)>,
    /// For each node of the matrix, the node of the user's circuit that it came from.
    pub origins: Vec<Wire>,
    /// A hint for the checker: the part of the matrix that stands for each place in the circuit.
    pub copies: FxHashMap<Place, Wire>,
    /// A hint for the checker: the inner quantifiers in the order that they moved. Move k opens scope k + 1.
    pub moves: Vec<QuantifierMove>,
}

/// A node of the user's circuit, and the scope that it is read in. Scope 0 is outside every inner quantifier.
pub(crate) type Place = (usize, usize);

#[derive(Clone, Copy, Debug)]
pub(crate) struct QuantifierMove {
    pub place: Place,
    /// Whether it left a variable for its value behind, with a side condition.
    pub is_claimed: bool,
}

const UNUSED: u8 = 0;
const POSITIVE: u8 = 1;
const NEGATIVE: u8 = 2;
const BOTH: u8 = POSITIVE | NEGATIVE;

fn polarities(circuit: &Circuit, root: Wire) -> Vec<u8> {
    let seen_through = |wire: Wire, polarity: u8| match (wire.is_negated(), polarity) {
        (true, POSITIVE | NEGATIVE) => polarity ^ BOTH,
        _ => polarity,
    };
    let mut polarities = vec![UNUSED; circuit.nodes().len()];
    polarities[root.node()] = seen_through(root, POSITIVE);
    for (index, node) in circuit.nodes().iter().enumerate().rev() {
        let polarity = polarities[index];
        for (place, &input) in node
            .inputs
            .iter()
            .enumerate()
            .filter(|_| polarity != UNUSED)
        {
            let both = node.op == Op::Xor || (node.op == Op::IfThenElse && place == 0);
            polarities[input.node()] |= if both {
                BOTH
            } else {
                seen_through(input, polarity)
            };
        }
    }
    polarities
}

/// The nodes whose meaning may depend on which inner quantifiers surround them.
fn scoped_nodes(circuit: &Circuit, polarities: &[u8]) -> Vec<bool> {
    let mut scoped = vec![false; circuit.nodes().len()];
    for (node, &polarity) in circuit.nodes().iter().zip(polarities) {
        if let Op::Bind(_, vars) = &node.op
            && polarity != UNUSED
        {
            for &var in vars {
                scoped[circuit.wire(var).node()] = true;
            }
        }
    }
    for (index, node) in circuit.nodes().iter().enumerate() {
        scoped[index] |= node.inputs.iter().any(|input| scoped[input.node()]);
    }
    scoped
}

/// One copy of an inner quantifier, while its body is being copied.
struct Scope {
    id: usize,
    shadowed: Vec<(Var, Option<Wire>)>,
    /// The variable that stands for a quantifier used in both polarities.
    claim: Option<Wire>,
}

struct Copier<'a> {
    circuit: &'a Circuit,
    polarities: Vec<u8>,
    scoped: Vec<bool>,
    result: Prenex,
    bindings: Vec<Option<Wire>>,
    free: Vec<Option<Wire>>,
    scopes: Vec<Scope>,
    side_conditions: Vec<Wire>,
}

impl Copier<'_> {
    fn add(&mut self, op: Op, inputs: Vec<Wire>, origin: Wire) -> Wire {
        self.result.origins.push(Wire::from_node(origin.node()));
        match op {
            Op::Variable(_) => {
                let var = self.result.matrix.add_variable("");
                self.result.matrix.wire(var)
            }
            _ => self.result.matrix.add(op, inputs),
        }
    }

    fn fresh(&mut self, origin: Wire) -> Wire {
        self.add(Op::Variable(Var::new(0)), Vec::new(), origin)
    }

    fn quantify(&mut self, quantifier: Quantifier, origin: Wire) -> Wire {
        let wire = self.fresh(origin);
        self.result.prefix.push((quantifier, wire));
        wire
    }

    fn key(&self, wire: Wire) -> Place {
        let scope = self.scopes.last().filter(|_| self.scoped[wire.node()]);
        (wire.node(), scope.map_or(0, |scope| scope.id))
    }

    fn copy_of(&self, wire: Wire) -> Wire {
        self.result.copies[&self.key(wire)].negated_if(wire.is_negated())
    }

    fn open_scope(&mut self, gate: Wire, quantifier: Quantifier, vars: &[Var]) {
        let circuit = self.circuit;
        let quantify_all = |copier: &mut Self, quantifier| -> Vec<Wire> {
            vars.iter()
                .map(|&var| copier.quantify(quantifier, circuit.wire(var)))
                .collect()
        };
        let (values, claim) = match self.polarities[gate.node()] {
            POSITIVE => (quantify_all(self, quantifier), None),
            NEGATIVE => (quantify_all(self, !quantifier), None),
            _ => {
                let claim = self.quantify(Quantifier::Exists, gate);
                let has_witness = claim.negated_if(!quantifier.is_exists());
                let witnesses = quantify_all(self, Quantifier::Exists);
                let challenges = quantify_all(self, Quantifier::Forall);
                let choose = |(a, b)| self.add(Op::IfThenElse, vec![has_witness, a, b], gate);
                (
                    witnesses.into_iter().zip(challenges).map(choose).collect(),
                    Some(claim),
                )
            }
        };
        let bind = |(&var, value): (&Var, Wire)| (var, self.bindings[var.index()].replace(value));
        let shadowed = vars.iter().zip(values).map(bind).collect();
        let place = self.key(gate);
        self.result.moves.push(QuantifierMove {
            place,
            is_claimed: claim.is_some(),
        });
        self.scopes.push(Scope {
            id: self.result.moves.len(),
            shadowed,
            claim,
        });
    }

    fn close_scope(&mut self, gate: Wire, body: Wire) -> Wire {
        let scope = self.scopes.pop().expect("a scope was opened");
        for (var, outer) in scope.shadowed.into_iter().rev() {
            self.bindings[var.index()] = outer;
        }
        let Some(claim) = scope.claim else {
            return body;
        };
        let differs = self.add(Op::Xor, vec![claim, body], gate);
        self.side_conditions.push(!differs);
        claim
    }

    /// Copies a node whose inputs have been copied.
    fn finish(&mut self, wire: Wire) -> Wire {
        let node = &self.circuit[wire];
        let inputs: Vec<Wire> = node
            .inputs
            .iter()
            .map(|&input| self.copy_of(input))
            .collect();
        match &node.op {
            Op::Variable(var) => self.bindings[var.index()]
                .or(self.free[var.index()])
                .unwrap_or_else(|| {
                    let fresh = self.fresh(wire);
                    *self.free[var.index()].insert(fresh)
                }),
            Op::Bind(..) => self.close_scope(wire, inputs[0]),
            Op::And | Op::Or if inputs.len() == 1 => inputs[0],
            op => self.add(op.clone(), inputs, wire),
        }
    }

    fn copy(&mut self, root: Wire, most_nodes: usize) -> Result<Wire> {
        let circuit = self.circuit;
        let mut stack = vec![(root, false)];
        while let Some((wire, inputs_done)) = stack.pop() {
            if inputs_done {
                let copy = self.finish(wire);
                self.result.copies.insert(self.key(wire), copy);
            } else if !self.result.copies.contains_key(&self.key(wire)) {
                if let Op::Bind(quantifier, vars) = &circuit[wire].op {
                    self.open_scope(wire, *quantifier, vars);
                }
                stack.push((wire, true));
                for &input in circuit[wire].inputs.iter().rev() {
                    stack.push((input, false));
                }
            }
            if self.result.copies.len() > most_nodes {
                return Err(Error::past_limit(format!(
                    "giving each shared quantifier its own variables takes more than {most_nodes} gates"
                )));
            }
        }
        Ok(self.copy_of(root))
    }
}

pub(crate) fn prenex(circuit: &Circuit, most_nodes: usize) -> Result<Prenex> {
    let (leading, body) = circuit.leading_quantifiers();
    let polarities = polarities(circuit, body);
    let mut copier = Copier {
        circuit,
        scoped: scoped_nodes(circuit, &polarities),
        polarities,
        result: Prenex::default(),
        bindings: vec![None; circuit.num_variables()],
        free: vec![None; circuit.num_variables()],
        scopes: Vec::new(),
        side_conditions: Vec::new(),
    };
    for (quantifier, var) in leading {
        copier.bindings[var.index()] = Some(copier.quantify(quantifier, circuit.wire(var)));
    }
    let mut output = copier.copy(body, most_nodes)?;
    if !copier.side_conditions.is_empty() {
        let all = std::iter::once(output)
            .chain(copier.side_conditions.drain(..))
            .collect();
        output = copier.add(Op::And, all, body);
    }
    let mut result = copier.result;
    result.matrix.output = output;
    let free = copier.free.into_iter().flatten();
    result
        .prefix
        .splice(0..0, free.map(|wire| (Quantifier::Exists, wire)));
    Ok(result)
}
