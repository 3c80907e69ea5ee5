//! Turns a prenex circuit into CNF.
//!
//! The conjuncts at the top become clauses directly and in order, so a formula typed as CNF gains
//! nothing. Each gate below them gets an innermost existential variable that equals it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::prenex::Prenex;
use super::{Circuit, Cnf, Lit, Op, Quantifier, Source, Var, Wire};

struct Encoder<'a> {
    matrix: &'a Circuit,
    uses: Vec<u32>,
}

impl Encoder<'_> {
    /// The inputs of `wire`, if it is an or or a negated and.
    fn as_disjunction(
        &self,
        wire: Wire,
    ) -> Option<impl DoubleEndedIterator<Item = Wire> + use<'_>> {
        let node = &self.matrix[wire];
        let wanted = if wire.is_negated() { Op::And } else { Op::Or };
        (node.op == wanted).then(|| {
            node.inputs
                .iter()
                .map(move |input| input.negated_if(wire.is_negated()))
        })
    }

    /// Like [`Self::as_disjunction`], but also opens nested disjunctions that nothing else uses.
    fn disjuncts(&self, wire: Wire) -> Option<Vec<Wire>> {
        let mut stack: Vec<Wire> = self.as_disjunction(wire)?.rev().collect();
        let mut disjuncts = Vec::new();
        while let Some(wire) = stack.pop() {
            match self
                .as_disjunction(wire)
                .filter(|_| self.uses[wire.node()] == 1)
            {
                Some(inputs) => stack.extend(inputs.rev()),
                None => disjuncts.push(wire),
            }
        }
        Some(disjuncts)
    }

    /// Clauses over the inputs of a gate that say `wire` is true.
    fn clauses_for(&self, wire: Wire) -> Vec<Vec<Wire>> {
        if let Some(disjuncts) = self.disjuncts(wire) {
            return vec![disjuncts];
        }
        if let Some(disjuncts) = self.disjuncts(!wire) {
            return disjuncts
                .into_iter()
                .map(|disjunct| vec![!disjunct])
                .collect();
        }
        let signed = |input: Wire| input.negated_if(wire.is_negated());
        match self.matrix[wire].inputs[..] {
            [a, b] => vec![vec![a, signed(b)], vec![!a, !signed(b)]],
            [test, then, otherwise] => {
                vec![vec![!test, signed(then)], vec![test, signed(otherwise)]]
            }
            _ => vec![vec![wire]],
        }
    }

    fn top_clauses(&self) -> Vec<Vec<Wire>> {
        let (mut clauses, mut asserted) = (Vec::new(), FxHashSet::default());
        let mut stack = vec![self.matrix.output];
        while let Some(wire) = stack.pop() {
            if !self.matrix[wire].inputs.is_empty() && !asserted.insert(wire) {
                continue;
            }
            match self.as_disjunction(!wire) {
                Some(disjuncts) => stack.extend(disjuncts.rev().map(|disjunct| !disjunct)),
                None => clauses.extend(self.clauses_for(wire)),
            }
        }
        clauses
    }

    /// Each gate that `top` depends on, inputs first, with the clauses that make a variable equal to it.
    fn definitions(&self, top: &[Vec<Wire>]) -> Vec<(Wire, Vec<Vec<Wire>>)> {
        let mut is_needed = vec![false; self.matrix.nodes().len()];
        for wire in top.iter().flatten() {
            is_needed[wire.node()] = true;
        }
        let mut definitions = Vec::new();
        for gate in (0..is_needed.len()).rev().map(Wire::from_node) {
            if !is_needed[gate.node()] || matches!(self.matrix[gate].op, Op::Variable(_)) {
                continue;
            }
            let mut clauses = Vec::new();
            for side in [gate, !gate] {
                for mut clause in self.clauses_for(side) {
                    for wire in &clause {
                        is_needed[wire.node()] = true;
                    }
                    clause.insert(0, !side);
                    clauses.push(clause);
                }
            }
            definitions.push((gate, clauses));
        }
        definitions.reverse();
        definitions
    }
}

/// The user's names. A copy or a nameless gate gets a suffix that no name of the user's has.
fn distinct_names(circuit: &Circuit, origins: &[Wire]) -> Vec<String> {
    let reserved: FxHashSet<&str> = origins
        .iter()
        .filter_map(|&wire| circuit.name(wire))
        .collect();
    let mut last_suffix: FxHashMap<Option<&str>, usize> = FxHashMap::default();
    let name = |&wire: &Wire| {
        let own = circuit.name(wire);
        let suffix = last_suffix.entry(own).or_default();
        loop {
            *suffix += 1;
            let candidate = match own {
                Some(own) if *suffix == 1 => return own.to_owned(),
                Some(own) => format!("{own}_{suffix}"),
                None => format!("gate{suffix}"),
            };
            if !reserved.contains(candidate.as_str()) {
                return candidate;
            }
        }
    };
    origins.iter().map(name).collect()
}

pub(super) fn encode(circuit: Circuit, prenex: &Prenex) -> (Cnf, Source) {
    let matrix = &prenex.matrix;
    let encoder = Encoder {
        matrix,
        uses: matrix.uses(matrix.output),
    };
    let mut clauses = encoder.top_clauses();
    let first_definition = clauses.len();
    let (mut prefix, mut wires): (Vec<_>, Vec<_>) = prenex.prefix.iter().copied().unzip();
    for (gate, definition) in encoder.definitions(&clauses) {
        prefix.push(Quantifier::Exists);
        wires.push(gate);
        clauses.extend(definition);
    }

    let mut variables = vec![Var::new(0); matrix.nodes().len()];
    let mut origins = Vec::with_capacity(wires.len());
    for (index, wire) in wires.iter().enumerate() {
        variables[wire.node()] = Var::new(index);
        origins.push(prenex.origins[wire.node()]);
    }
    let literal = |wire: Wire| -> Lit { variables[wire.node()].is(!wire.is_negated()) };
    let clauses = clauses
        .into_iter()
        .map(|clause| clause.into_iter().map(literal));
    let cnf = Cnf::new(prefix, clauses).named(distinct_names(&circuit, &origins));
    let source = Source {
        circuit,
        origins,
        wires,
        first_gate: prenex.prefix.len(),
        first_definition,
    };
    (cnf, source)
}
