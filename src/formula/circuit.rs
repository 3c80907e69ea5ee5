//! Circuits with quantifiers anywhere.

use std::ops::{Index, Not};

use rustc_hash::FxHashMap;

use super::{Quantifier, Var};

/// The output of a node, or its negation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Wire(u32);

impl Wire {
    pub fn from_node(node: usize) -> Self {
        Self(node as u32 * 2)
    }

    pub fn node(self) -> usize {
        self.0 as usize / 2
    }

    pub fn is_negated(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn negated_if(self, negate: bool) -> Self {
        Self(self.0 ^ u32::from(negate))
    }
}

impl Not for Wire {
    type Output = Self;

    fn not(self) -> Self {
        self.negated_if(true)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    Variable(Var),
    /// True with no inputs.
    And,
    /// False with no inputs.
    Or,
    Xor,
    IfThenElse,
    /// Binds the variables in its one input.
    Bind(Quantifier, Box<[Var]>),
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub op: Op,
    pub inputs: Vec<Wire>,
}

/// Each node comes after its inputs. A variable that no node binds is existential and outermost.
#[derive(Clone, Debug, Default)]
pub(crate) struct Circuit {
    nodes: Vec<Node>,
    /// Each variable's name and node.
    variables: Vec<(String, Wire)>,
    gate_names: FxHashMap<usize, String>,
    pub output: Wire,
}

impl Circuit {
    pub fn add(&mut self, op: Op, inputs: Vec<Wire>) -> Wire {
        self.nodes.push(Node { op, inputs });
        Wire::from_node(self.nodes.len() - 1)
    }

    pub fn add_variable(&mut self, name: &str) -> Var {
        let var = Var::new(self.variables.len());
        let wire = self.add(Op::Variable(var), Vec::new());
        self.variables.push((name.to_owned(), wire));
        var
    }

    pub fn name_gate(&mut self, gate: Wire, name: &str) {
        self.gate_names.insert(gate.node(), name.to_owned());
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn num_variables(&self) -> usize {
        self.variables.len()
    }

    pub fn wire(&self, var: Var) -> Wire {
        self.variables[var.index()].1
    }

    /// The user's name for a variable or a gate.
    pub fn name(&self, wire: Wire) -> Option<&str> {
        match self[wire].op {
            Op::Variable(var) => Some(&self.variables[var.index()].0),
            _ => self.gate_names.get(&wire.node()).map(String::as_str),
        }
    }

    /// The quantifiers that the formula begins with, and the wire under them.
    pub fn leading_quantifiers(&self) -> (Vec<(Quantifier, Var)>, Wire) {
        let (mut prefix, mut wire) = (Vec::new(), self.output);
        while let Node {
            op: Op::Bind(quantifier, vars),
            inputs,
        } = &self[wire]
        {
            let quantifier = if wire.is_negated() {
                !*quantifier
            } else {
                *quantifier
            };
            prefix.extend(vars.iter().map(|&var| (quantifier, var)));
            wire = inputs[0].negated_if(wire.is_negated());
        }
        (prefix, wire)
    }

    /// How often each node is an input on the way to `root`, which counts as used once.
    pub fn uses(&self, root: Wire) -> Vec<u32> {
        let mut uses = vec![0; self.nodes.len()];
        uses[root.node()] = 1;
        for node in (0..=root.node()).rev() {
            if uses[node] > 0 {
                for input in &self.nodes[node].inputs {
                    uses[input.node()] += 1;
                }
            }
        }
        uses
    }
}

impl Index<Wire> for Circuit {
    type Output = Node;

    fn index(&self, wire: Wire) -> &Node {
        &self.nodes[wire.node()]
    }
}
