//! Checks the steps from the user's circuit to its prenex CNF.
//!
//! The idea: first the quantifiers move to the front, which `prenexing` checks. Then the gates become
//! clauses. A SAT solver confirms that each gate's clauses define it, and that the other clauses equal
//! the output.
//!
//! The invariant: once the gates before it have the values of their nodes, a gate's clauses allow it
//! only the value of its own.
//!
//! The source: giving each gate a variable is Tseitin's encoding (1968). The check is our own.

pub(crate) mod prenexing;

use rustc_hash::FxHashMap;

use super::evaluate::Sat;
use super::{Circuit, Cnf, Formula, Lit, Op, Prenex, Source, Wire};
use crate::base::budget::{Meter, Stop};
use crate::base::refusal::{Refusal, require};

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
        if let Some(&known) = self.conjunctions.get(&inputs) {
            return known;
        }
        let all = self.sat.fresh();
        for &input in &inputs {
            self.sat.add(&[!all, input]);
        }
        let converse: Vec<Lit> = inputs.iter().map(|&input| !input).chain([all]).collect();
        self.sat.add(&converse);
        self.conjunctions.insert(inputs, all);
        all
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

/// The CNF's prefix must be the prenex circuit's, and then the gates.
fn check_prefix(cnf: &Cnf, source: &Source, prenex: &Prenex) -> Result<(), Refusal> {
    let (own, gates) = cnf.prefix().split_at(source.first_gate);
    let own = own.iter().copied().zip(source.wires.iter().copied());
    require(
        own.eq(prenex.prefix.iter().copied()),
        "the CNF has another prefix",
    )?;
    require(
        gates.iter().all(|gate| gate.is_exists()),
        "a gate's variable is not existential",
    )
}

/// The function that a wire carries, given that of each node.
fn of_wire(nodes: &[Lit], wire: Wire) -> Lit {
    nodes[wire.node()].negated_if(wire.is_negated())
}

/// The function that each node of the matrix computes.
fn node_functions(
    matrix: &Circuit,
    functions: &mut Functions,
    meter: &mut Meter,
) -> Result<Vec<Lit>, Stop> {
    let mut nodes: Vec<Lit> = Vec::new();
    for node in matrix.nodes() {
        meter.work(100)?;
        let inputs = node.inputs.iter().map(|&input| of_wire(&nodes, input));
        let inputs: Vec<Lit> = inputs.collect();
        nodes.push(match node.op {
            Op::Variable(_) | Op::Bind(..) => functions.sat.fresh(),
            Op::And => functions.all(inputs),
            Op::Or => functions.any(inputs),
            Op::Xor => functions.choose(inputs[0], !inputs[1], inputs[1]),
            Op::IfThenElse => functions.choose(inputs[0], inputs[1], inputs[2]),
        });
    }
    Ok(nodes)
}

/// Each gate's clauses must force it to equal its node, and the other clauses must equal the output.
fn check_clauses(
    cnf: &Cnf,
    source: &Source,
    prenex: &Prenex,
    meter: &mut Meter,
) -> Result<(), Refusal> {
    let mut functions = Functions {
        sat: Sat::new(meter),
        conjunctions: FxHashMap::default(),
    };
    let nodes = node_functions(&prenex.matrix, &mut functions, meter)?;
    let of_literal =
        |lit: &Lit| of_wire(&nodes, source.wires[lit.var().index()]).negated_if(!lit.is_positive());

    // For each literal of a gate, what the definitions require if that literal is to be true.
    let mut conditions = vec![Vec::new(); 2 * cnf.num_variables()];
    let mut other_clauses = Vec::new();
    for (index, clause) in cnf.clauses().iter().enumerate() {
        meter.work(100)?;
        // A definition belongs to its deepest variable. The rest of it must hold for that literal to be false.
        match clause.iter().max() {
            Some(gate) if index >= source.first_definition => {
                require(
                    gate.var().index() >= source.first_gate,
                    "a definition has no gate",
                )?;
                require(
                    !clause.contains(&!*gate),
                    "a definition has its gate with both signs",
                )?;
                let rest = clause.iter().filter(|&lit| lit != gate).map(of_literal);
                conditions[(!*gate).index()].push(functions.any(rest));
            }
            _ => other_clauses.push(functions.any(clause.iter().map(of_literal))),
        }
    }

    let by_literal = conditions.into_iter().enumerate();
    for (index, conditions) in by_literal.skip(2 * source.first_gate) {
        let allowed = functions.all(conditions);
        let intended = of_literal(&Lit::from_index(index));
        let is_exact = functions.are_equal(allowed, intended, meter)?;
        require(is_exact, "a gate's clauses do not define it")?;
    }
    let all_others = functions.all(other_clauses);
    let output = of_wire(&nodes, prenex.matrix.output);
    let is_output = functions.are_equal(all_others, output, meter)?;
    require(is_output, "the other clauses do not equal the output")
}

pub(crate) fn check_steps(
    cnf: &Cnf,
    source: &Source,
    prenex: &Prenex,
    meter: &mut Meter,
) -> Result<(), Refusal> {
    prenexing::check(&source.circuit, prenex, meter)?;
    check_prefix(cnf, source, prenex)?;
    check_clauses(cnf, source, prenex, meter)
}

/// On success the formula's CNF has the truth of the formula as it was written.
pub(crate) fn check(formula: &Formula, meter: &mut Meter) -> Result<(), Refusal> {
    let Some(source) = &formula.source else {
        return Ok(());
    };
    let checked = check_steps(&formula.cnf, source, &source.prenex(), meter);
    checked.map_err(|refusal| refusal.within("comparing the formula with its CNF"))
}
