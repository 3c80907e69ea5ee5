//! Evaluates a circuit as it was written. It is the twin by which the tests judge normalisation.

use crate::base::budget::{Meter, Stop};
use crate::formula::{Circuit, Op, Quantifier, Var, Wire};

enum Halt {
    Stopped(Stop),
    Unbound(Var),
}

/// The truth of a circuit as it was written, with no prenexing and no CNF.
pub(crate) fn evaluate_circuit(circuit: &Circuit, meter: &mut Meter) -> Result<bool, Stop> {
    let mut closed = circuit.clone();
    loop {
        match evaluate_closed(&closed, meter) {
            Ok(truth) => return Ok(truth),
            Err(Halt::Stopped(stop)) => return Err(stop),
            Err(Halt::Unbound(var)) => {
                closed.output = closed.add(
                    Op::Bind(Quantifier::Exists, [var].into()),
                    vec![closed.output],
                )
            }
        }
    }
}

/// A node that is being evaluated.
#[derive(Default)]
struct Frame {
    wire: Wire,
    /// The values of its first inputs.
    inputs: Vec<bool>,
    /// For a quantifier, the values that its variables had outside it.
    shadowed: Vec<Option<bool>>,
}

/// Counts the variables' values up by one, as a binary number. Returns false if all were true.
fn advance(vars: &[Var], values: &mut [Option<bool>]) -> bool {
    for var in vars.iter().rev() {
        let was_true = values[var.index()] == Some(true);
        values[var.index()] = Some(!was_true);
        if !was_true {
            return true;
        }
    }
    false
}

fn evaluate_closed(circuit: &Circuit, meter: &mut Meter) -> Result<bool, Halt> {
    let mut values: Vec<Option<bool>> = vec![None; circuit.num_variables()];
    // A gate's value is good until any variable changes.
    let (mut cache, mut changes) = (vec![(0, false); circuit.nodes().len()], 1u64);
    let mut frames = vec![Frame {
        wire: circuit.output,
        ..Frame::default()
    }];
    while let Some(Frame {
        wire,
        inputs,
        shadowed,
    }) = frames.last_mut()
    {
        meter.node(10).map_err(Halt::Stopped)?;
        let node = &circuit[*wire];
        let value = match (&node.op, &inputs[..]) {
            (_, []) if cache[wire.node()].0 == changes => Some(cache[wire.node()].1),
            (Op::Variable(var), _) => Some(values[var.index()].ok_or(Halt::Unbound(*var))?),
            (Op::And, [.., false]) | (Op::Or, [.., true]) => inputs.pop(),
            (Op::And | Op::Or, _) => {
                (inputs.len() == node.inputs.len()).then_some(node.op == Op::And)
            }
            (Op::Xor, &[a, b]) => Some(a != b),
            (Op::IfThenElse, &[test, then, otherwise]) => Some(if test { then } else { otherwise }),
            (Op::Xor | Op::IfThenElse, _) => None,
            (Op::Bind(quantifier, vars), _) => {
                changes += 1;
                match inputs.pop() {
                    None => {
                        for var in vars {
                            shadowed.push(values[var.index()].replace(false));
                        }
                        None
                    }
                    Some(body) if body != quantifier.is_exists() && advance(vars, &mut values) => {
                        None
                    }
                    Some(body) => {
                        for (var, &outer) in vars.iter().zip(shadowed.iter()) {
                            values[var.index()] = outer;
                        }
                        Some(body)
                    }
                }
            }
        };
        let Some(value) = value else {
            let input = node.inputs[inputs.len()];
            frames.push(Frame {
                wire: input,
                ..Frame::default()
            });
            continue;
        };
        cache[wire.node()] = (changes, value);
        let value = value != wire.is_negated();
        frames.pop();
        match frames.last_mut() {
            Some(parent) => parent.inputs.push(value),
            None => return Ok(value),
        }
    }
    unreachable!("the output's frame returns")
}
