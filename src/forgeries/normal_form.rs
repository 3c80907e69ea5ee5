//! Forged steps from a circuit to its CNF. They are cheap to try, so the test finds them by seeded damage.

use super::{Fate, conditions, failing, without};
use crate::base::rng::Rng;
use crate::formula::evaluate::evaluate_circuit;
use crate::formula::normal_form::{self, prenexing};
use crate::formula::{Circuit, Cnf, Formula, Lit, Op, Place, Prenex, Quantifier, Wire};
use crate::testing::{formula, meter, truth};

/// Between them they use every law, with either truth. Each hangs on its quantifiers.
const FORMULAS: [&str; 12] = [
    "forall p: p or not (exists x: x and p)",
    "forall p: (exists x: x xor p) and not (forall y: y or not p) or not p",
    "forall p: (exists x: x and p) <-> p",
    "forall p: (forall x: x or p) xor p",
    "exists p: (exists x: x and p) xor p",
    "(forall x: exists y: x <-> y) and (exists x: not (exists y: x and y))",
    "false or (exists y: forall x: x <-> y)",
    "a and not a and b",
    "a and not b and (exists a: not a)",
    "forall q: a <-> q",
    "(exists x: a and x) and (exists a: a) and (forall x: not a or x)",
    "(forall x: x) <-> (exists y: y and q)",
];

fn some_wire(circuit: &Circuit, below: usize, rng: &mut Rng) -> Wire {
    Wire::from_node(rng.below(below.min(circuit.nodes().len()))).negated_if(rng.below(4) == 0)
}

/// The circuit with one gate changed. Every node keeps its number.
fn rewired(circuit: &Circuit, rng: &mut Rng) -> Circuit {
    let (changed, mut copy) = (rng.below(circuit.nodes().len()), Circuit::default());
    for (index, node) in circuit.nodes().iter().enumerate() {
        let (mut op, mut inputs) = (node.op.clone(), node.inputs.clone());
        if index == changed && !inputs.is_empty() {
            let input = rng.below(inputs.len());
            match (rng.below(4), &mut op) {
                (0, Op::Bind(quantifier, _)) => *quantifier = !*quantifier,
                (0, Op::And) => _ = inputs.remove(input),
                (1, Op::And) => inputs.push(some_wire(circuit, index, rng)),
                (0 | 1, _) => inputs[input] = !inputs[input],
                _ => inputs[input] = some_wire(circuit, index, rng),
            }
        }
        match op {
            Op::Variable(_) => _ = copy.add_variable(""),
            _ => _ = copy.add(op, inputs),
        }
    }
    copy.output = circuit.output;
    copy
}

fn damage(prenex: &mut Prenex, rng: &mut Rng) {
    let [a, b] = [(); 2].map(|()| rng.below(prenex.prefix.len()));
    let mut places: Vec<_> = prenex.copies.keys().copied().collect();
    places.sort_unstable();
    let (place, wire) = (
        rng.pick(&places),
        some_wire(&prenex.matrix, usize::MAX, rng),
    );
    match rng.below(11) {
        0 => prenex.prefix[a].0 = !prenex.prefix[a].0,
        1 => prenex.prefix[a].1 = prenex.prefix[b].1,
        2 => prenex.prefix.swap(a, b),
        3 => prenex.matrix.output = wire,
        4 => _ = prenex.copies.insert(place, wire),
        5 if prenex.moves.len() > 1 => swap_last_moves(prenex),
        6 | 7 => replace_copy(prenex, place, wire, rng),
        8 if !prenex.moves.is_empty() => prenex.moves[0].place.1 += 1,
        _ => prenex.matrix = rewired(&prenex.matrix, rng),
    }
}

/// Another wire stands in for the copy of one place, in one gate that reads it or in all of them.
fn replace_copy(prenex: &mut Prenex, place: Place, wire: Wire, rng: &mut Rng) {
    let (old, is_everywhere) = (prenex.copies[&place], rng.below(3) == 0);
    let replaced = |input: Wire| match input.node() == old.node() && wire.node() < old.node() {
        true => wire.negated_if(input != old),
        false => input,
    };
    let mut matrix = Circuit::default();
    for node in prenex.matrix.nodes() {
        let is_changed = is_everywhere || rng.coin();
        let inputs = node
            .inputs
            .iter()
            .map(|&input| if is_changed { replaced(input) } else { input });
        match node.op {
            Op::Variable(_) => _ = matrix.add_variable(""),
            _ => _ = matrix.add(node.op.clone(), inputs.collect()),
        }
    }
    matrix.output = replaced(prenex.matrix.output);
    prenex.matrix = matrix;
    for (_, copy) in prenex
        .copies
        .iter_mut()
        .filter(|(other, _)| is_everywhere || **other == place)
    {
        *copy = replaced(*copy);
    }
}

/// The last two quantifiers, of one variable each, move in the other order.
fn swap_last_moves(prenex: &mut Prenex) {
    let (last, end) = (prenex.moves.len(), prenex.prefix.len());
    prenex.moves.swap(last - 2, last - 1);
    prenex.prefix.swap(end - 2, end - 1);
    let swapped = |scope: usize| {
        if scope + 1 >= last {
            2 * last - 1 - scope
        } else {
            scope
        }
    };
    prenex
        .moves
        .iter_mut()
        .for_each(|moved| moved.place.1 = swapped(moved.place.1));
    prenex.copies = prenex
        .copies
        .iter()
        .map(|(&(node, scope), &copy)| ((node, swapped(scope)), copy))
        .collect();
}

fn prenex_truth(prenex: &Prenex) -> bool {
    let mut closed = prenex.matrix.clone();
    for &(quantifier, wire) in prenex.prefix.iter().rev() {
        let Op::Variable(variable) = closed[wire].op else {
            continue;
        };
        closed.output = closed.add(Op::Bind(quantifier, [variable].into()), vec![closed.output]);
    }
    evaluate_circuit(&closed, &mut meter()).unwrap()
}

#[test]
fn each_condition_on_moving_quantifiers_has_a_forgery_and_none_gets_through() {
    let (mut unforged, rng) = (
        conditions(&["formula/normal_form/prenexing.rs"]),
        &mut Rng::new(1),
    );
    let sources = FORMULAS.map(|text| formula(text).source.unwrap());
    for source in sources.iter().cycle().take(60_000) {
        let (mut circuit, mut prenex) = (source.circuit.clone(), source.prenex());
        for _ in 0..=rng.below(2) {
            if rng.below(5) == 0 {
                circuit = rewired(&circuit, rng)
            } else {
                damage(&mut prenex, rng)
            }
        }
        if rng.below(50) == 0 {
            prenex.prefix.pop();
        }
        let check = || prenexing::check(&circuit, &prenex, &mut meter());
        let is_false = evaluate_circuit(&circuit, &mut meter()).unwrap() != prenex_truth(&prenex);
        match failing(check) {
            (Ok(()), _) => assert!(!is_false, "{circuit:?} {prenex:?}"),
            (Err(dead_end), failed) if failed.is_empty() => _ = unforged.remove(dead_end.cause()),
            (_, failed) if is_false && without(failed[0], check) == Fate::Accepted => {
                _ = unforged.remove(failed[0])
            }
            _ => {}
        }
    }
    assert!(unforged.is_empty(), "{unforged:#?}");
}

#[test]
fn each_condition_on_the_clauses_has_a_forgery_and_none_gets_through() {
    let (mut unforged, rng) = (
        conditions(&["formula/normal_form/mod.rs"]),
        &mut Rng::new(1),
    );
    let formulas = FORMULAS.map(formula);
    for Formula { cnf, source, .. } in formulas.iter().cycle().take(3000) {
        let source = source.as_ref().unwrap();
        let mut prefix: Vec<Quantifier> = cnf.prefix().to_vec();
        let mut clauses: Vec<Vec<Lit>> = cnf.clauses().iter().map(<[Lit]>::to_vec).collect();
        let (clause, literal) = (
            rng.below(clauses.len()),
            Lit::from_index(rng.below(2 * prefix.len())),
        );
        match rng.below(5) {
            0 => prefix[literal.var().index()] = !prefix[literal.var().index()],
            1 => clauses[clause].push(literal),
            2 => _ = clauses[clause].pop(),
            3 => clauses.push(vec![literal]),
            _ => clauses[clause].push(
                !cnf.clauses()[clause]
                    .iter()
                    .copied()
                    .max()
                    .unwrap_or(literal),
            ),
        }
        let (forged, prenex) = (Cnf::new(prefix, clauses), source.prenex());
        let check = || normal_form::check_steps(&forged, source, &prenex, &mut meter());
        let is_false = truth(&forged) != truth(cnf);
        match failing(check).1.first() {
            None => assert!(!is_false, "{forged:?}"),
            Some(&failed) if is_false && without(failed, check) == Fate::Accepted => {
                _ = unforged.remove(failed)
            }
            _ => {}
        }
    }
    assert!(unforged.is_empty(), "{unforged:#?}");
}
