//! Checks the step from the user's circuit to its prenex CNF.
//!
//! For a prenex circuit there is one SAT question for each gate and one for the output. Otherwise
//! the circuit is evaluated as written, and its truth compared with the CNF's.

use rustc_hash::FxHashMap;

use crate::budget::{Meter, Stop};
use crate::evaluate::{Sat, evaluate_circuit};
use crate::formula::{Cnf, Lit, Op, Quantifier, Source, Wire};

/// Boolean functions as literals of one SAT solver. Equal conjunctions share a literal.
struct Functions {
    sat: Sat,
    conjunctions: FxHashMap<Vec<Lit>, Lit>,
}

impl Functions {
    fn all(&mut self, mut inputs: Vec<Lit>) -> Lit {
        inputs.sort_unstable();
        inputs.dedup();
        if let [only] = inputs[..] {
            return only;
        }
        *self.conjunctions.entry(inputs).or_insert_with_key(|inputs| {
            let all = self.sat.fresh();
            inputs.iter().for_each(|&input| self.sat.add(&[!all, input]));
            self.sat.add(&inputs.iter().map(|&input| !input).chain([all]).collect::<Vec<_>>());
            all
        })
    }

    fn any(&mut self, inputs: impl IntoIterator<Item = Lit>) -> Lit {
        !self.all(inputs.into_iter().map(|input| !input).collect())
    }

    fn choose(&mut self, test: Lit, then: Lit, otherwise: Lit) -> Lit {
        let cases = vec![self.any([!test, then]), self.any([test, otherwise])];
        self.all(cases)
    }

    fn are_equal(&mut self, a: Lit, b: Lit, meter: &mut Meter) -> Result<bool, Stop> {
        meter.work(100)?;
        Ok(a == b || !(self.sat.solve(&[a, !b], meter)? || self.sat.solve(&[!a, b], meter)?))
    }
}

/// Whether the CNF's prefix is the free variables, the circuit's own prefix, and then the gates.
fn has_same_prefix(cnf: &Cnf, source: &Source, uses: &[u32]) -> bool {
    let circuit = &source.circuit;
    let bound: Vec<_> =
        circuit.leading_quantifiers().0.into_iter().map(|(quantifier, var)| (quantifier, circuit.wire(var))).collect();
    let mut is_free: Vec<bool> =
        circuit.nodes().iter().zip(uses).map(|(node, &uses)| uses > 0 && matches!(node.op, Op::Variable(_))).collect();
    bound.iter().for_each(|(_, wire)| is_free[wire.node()] = false);
    let free = (0..is_free.len()).filter(|&node| is_free[node]).map(|node| (Quantifier::Exists, Wire::from_node(node)));
    let (own, gates) = cnf.prefix().split_at(source.first_gate);
    own.iter().copied().zip(source.origins.iter().copied()).eq(free.chain(bound))
        && gates.iter().all(|gate| gate.is_exists())
}

/// Each gate's clauses must force it to equal its node, and the other clauses must equal the output.
fn has_same_matrix(cnf: &Cnf, source: &Source, matrix: Wire, meter: &mut Meter) -> Result<bool, Stop> {
    let mut functions = Functions { sat: Sat::new(meter), conjunctions: FxHashMap::default() };
    let mut nodes: Vec<Lit> = Vec::new();
    let of_wire = |nodes: &[Lit], wire: Wire| nodes[wire.node()].negated_if(wire.is_negated());
    for node in source.circuit.nodes() {
        meter.work(100)?;
        let inputs: Vec<Lit> = node.inputs.iter().map(|&input| of_wire(&nodes, input)).collect();
        nodes.push(match node.op {
            Op::Variable(_) | Op::Bind(..) => functions.sat.fresh(),
            Op::And => functions.all(inputs),
            Op::Or => functions.any(inputs),
            Op::Xor => functions.choose(inputs[0], !inputs[1], inputs[1]),
            Op::IfThenElse => functions.choose(inputs[0], inputs[1], inputs[2]),
        });
    }
    let of_literal = |lit: &Lit| of_wire(&nodes, source.origins[lit.var().index()]).negated_if(!lit.is_positive());

    // A definition belongs to its deepest variable. What is left of it must hold for that literal to be false.
    let (mut top, mut definitions) = (Vec::new(), vec![Vec::new(); 2 * cnf.num_variables()]);
    for (index, clause) in cnf.clauses().iter().enumerate() {
        meter.work(100)?;
        match clause.iter().max().filter(|_| index >= source.first_definition) {
            Some(gate) if gate.var().index() < source.first_gate || clause.contains(&!*gate) => return Ok(false),
            Some(gate) => definitions[(!*gate).index()]
                .push(functions.any(clause.iter().filter(|&lit| lit != gate).map(of_literal))),
            None => top.push(functions.any(clause.iter().map(of_literal))),
        }
    }
    for (index, conditions) in definitions.into_iter().enumerate().skip(2 * source.first_gate) {
        let allowed = functions.all(conditions);
        if !functions.are_equal(allowed, of_literal(&Lit::from_index(index)), meter)? {
            return Ok(false);
        }
    }
    let top = functions.all(top);
    functions.are_equal(top, of_wire(&nodes, matrix), meter)
}

/// How the circuit was compared with its CNF.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    GateByGate,
    ByEvaluation,
}

/// Whether the CNF has the circuit's truth. `truth` is the CNF's, if that is known.
pub(super) fn check(
    cnf: &Cnf,
    source: &Source,
    truth: Result<bool, Stop>,
    meter: &mut Meter,
) -> (Comparison, Result<bool, Stop>) {
    let (_, matrix) = source.circuit.leading_quantifiers();
    let uses = source.circuit.uses(matrix);
    if source.circuit.nodes().iter().zip(&uses).any(|(node, &uses)| uses > 0 && matches!(node.op, Op::Bind(..))) {
        return (
            Comparison::ByEvaluation,
            truth.and_then(|truth| Ok(evaluate_circuit(&source.circuit, meter)? == truth)),
        );
    }
    let matches = has_same_matrix(cnf, source, matrix, meter).map(|same| same && has_same_prefix(cnf, source, &uses));
    (Comparison::GateByGate, matches)
}
