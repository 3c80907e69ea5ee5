//! Checks the step from a circuit with quantifiers anywhere to one with them all in front.
//!
//! The idea: follow each quantifier as it moves, and confirm three things. That needs no search, and
//! takes time in proportion to the prenex circuit.
//!
//! 1. The matrix is a copy of the circuit, gate for gate, in which each inner quantifier has variables
//!    of its own. That renaming changes nothing.
//! 2. The inner quantifiers moved to the end of the prefix one at a time, each after those around it.
//! 3. Each move is an instance of a law. Let F be the formula, as a function of the part ∃x φ(x).
//!    - If F can only rise with the part, then F(∃x φ(x)) = ∃x F(φ(x)).
//!    - If F can only fall with it, then F(∃x φ(x)) = ∀x F(φ(x)).
//!    - Always, F(∃x φ(x)) = ∃g ∃a ∀b (F(g) ∧ (g ↔ φ(if g then a else b))).
//!
//!    The laws for ∀x φ(x) are the duals, with ¬g choosing between a and b.
//!
//! The invariant: a quantifier is checked only after the scope around it, so `influences` by then holds
//! every way in which the formula follows it, and `bindings` says what each variable in scope has become.
//!
//! The source: the first two laws are the usual ones for prenex form. The third is shown by cases: a
//! true g needs a witness a, and a false g must withstand every challenge b.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::budget::Meter;
use crate::base::refusal::{Refusal, require};
use crate::formula::{Circuit, Node, Op, Place, Prenex, Quantifier, Var, Wire};

type Checked = Result<(), Refusal>;

/// The ways in which the whole formula can follow one of its parts.
#[derive(Clone, Copy, Default, PartialEq)]
struct Influence {
    rises: bool,
    falls: bool,
}

impl Influence {
    const RISES: Self = Self {
        rises: true,
        falls: false,
    };
    const ANY: Self = Self {
        rises: true,
        falls: true,
    };

    fn through(self, wire: Wire) -> Self {
        if wire.is_negated() {
            Self {
                rises: self.falls,
                falls: self.rises,
            }
        } else {
            self
        }
    }

    /// How the formula follows an input of a gate that it follows in this way.
    fn on_input(self, op: &Op, index: usize) -> Self {
        match (op, index) {
            (Op::Xor, _) | (Op::IfThenElse, 0) => Self::ANY,
            _ => self,
        }
    }

    fn or(self, other: Self) -> Self {
        Self {
            rises: self.rises || other.rises,
            falls: self.falls || other.falls,
        }
    }
}

/// What a bound variable of the circuit must have become.
#[derive(Clone, Copy)]
enum Value {
    Variable(Wire),
    /// An if-then-else with these inputs.
    Choice([Wire; 3]),
}

/// One inner quantifier that has moved, and its part of the prefix.
struct Scope<'a> {
    place: Place,
    quantifier: Quantifier,
    variables: &'a [Var],
    body: Wire,
    /// The variable g of the third law, if that was used.
    claim: Option<(Quantifier, Wire)>,
    /// The copies of `variables`: once, or after a claim twice.
    copies: &'a [(Quantifier, Wire)],
}

enum Task {
    Enter(usize),
    Leave(usize),
}

struct Checker<'a> {
    circuit: &'a Circuit,
    prenex: &'a Prenex,
    /// Whether each node reads a variable that some inner quantifier binds.
    is_local: Vec<bool>,
    /// Scope k is at index k − 1.
    scopes: Vec<Scope<'a>>,
    scope_at: FxHashMap<Place, usize>,
    /// For each variable, its values from the outermost binding to the innermost.
    bindings: Vec<Vec<Value>>,
    /// The variables at the head of the prefix that no free variable has taken yet.
    untaken: FxHashSet<Wire>,
    free: FxHashMap<Var, Wire>,
    influences: FxHashMap<Place, Influence>,
    /// Each claim and its body, which a side condition must make equal.
    side_conditions: FxHashSet<[Wire; 2]>,
}

/// The quantifiers that the circuit begins with, and the wire below them.
fn outer_quantifiers(circuit: &Circuit) -> (Vec<(Quantifier, Var)>, Wire) {
    let mut outer = Vec::new();
    let mut below = circuit.output;
    while let Op::Bind(quantifier, variables) = &circuit[below].op {
        let quantifier = Quantifier::wanting(quantifier.is_exists() != below.is_negated());
        outer.extend(variables.iter().map(|&variable| (quantifier, variable)));
        below = circuit[below].inputs[0].negated_if(below.is_negated());
    }
    (outer, below)
}

/// Whether each node reads a variable that some quantifier within `body` binds.
fn local_nodes(circuit: &Circuit, body: Wire) -> Vec<bool> {
    let mut is_rebound = vec![false; circuit.num_variables()];
    for (node, uses) in circuit.nodes().iter().zip(circuit.uses(body)) {
        if let (Op::Bind(_, variables), 1..) = (&node.op, uses) {
            for variable in variables {
                is_rebound[variable.index()] = true;
            }
        }
    }
    let mut is_local: Vec<bool> = Vec::new();
    for node in circuit.nodes() {
        is_local.push(match node.op {
            Op::Variable(variable) => is_rebound[variable.index()],
            _ => node.inputs.iter().any(|input| is_local[input.node()]),
        });
    }
    is_local
}

/// Takes each moved quantifier's part off the end of the prefix.
fn scopes<'a>(
    circuit: &'a Circuit,
    prenex: &Prenex,
    prefix: &mut &'a [(Quantifier, Wire)],
) -> Option<Vec<Scope<'a>>> {
    let mut scopes = Vec::new();
    for moved in prenex.moves.iter().rev() {
        let Node {
            op: Op::Bind(quantifier, variables),
            inputs,
        } = circuit.nodes().get(moved.place.0)?
        else {
            return None;
        };
        let count = if moved.is_claimed {
            2 * variables.len()
        } else {
            variables.len()
        };
        let copies = prefix.split_off(prefix.len().checked_sub(count)?..)?;
        let claim = if moved.is_claimed {
            Some(*prefix.split_off_last()?)
        } else {
            None
        };
        scopes.push(Scope {
            place: moved.place,
            quantifier: *quantifier,
            variables,
            body: inputs[0],
            claim,
            copies,
        });
    }
    scopes.reverse();
    Some(scopes)
}

impl Checker<'_> {
    /// A node that reads no inner variable has one copy, which all scopes share.
    fn place(&self, wire: Wire, scope: usize) -> Place {
        let node = wire.node();
        (node, if self.is_local[node] { scope } else { 0 })
    }

    fn copy_at(&self, place: Place) -> Result<Wire, Refusal> {
        Ok(*self.prenex.copies.get(&place).ok_or("a gate has no copy")?)
    }

    fn copy(&self, wire: Wire, scope: usize) -> Result<Wire, Refusal> {
        let copy = self.copy_at(self.place(wire, scope))?;
        Ok(copy.negated_if(wire.is_negated()))
    }

    fn is_gate(&self, wire: Wire, op: &Op, inputs: &[Wire]) -> bool {
        let node = &self.prenex.matrix[wire];
        !wire.is_negated() && node.op == *op && node.inputs == inputs
    }

    fn check_variable(&mut self, variable: Var, copy: Wire) -> Checked {
        match self.bindings[variable.index()].last() {
            Some(&Value::Variable(bound)) => {
                require(copy == bound, "a variable is not that of its quantifier")
            }
            Some(Value::Choice(inputs)) => require(
                self.is_gate(copy, &Op::IfThenElse, inputs),
                "a claim does not choose a variable's value",
            ),
            None => match self.free.insert(variable, copy) {
                Some(before) => require(copy == before, "a free variable has two copies"),
                None => require(
                    self.untaken.remove(&copy),
                    "a free variable has no outermost variable of its own",
                ),
            },
        }
    }

    fn check_gate(&self, gate: &Node, scope: usize, copy: Wire) -> Checked {
        let inputs: Vec<Wire> = gate
            .inputs
            .iter()
            .map(|&input| self.copy(input, scope))
            .collect::<Result<_, _>>()?;
        let is_its_input = matches!(gate.op, Op::And | Op::Or) && inputs == [copy];
        require(
            is_its_input || self.is_gate(copy, &gate.op, &inputs),
            "a gate differs from its copy",
        )
    }

    /// Holds the move of a quantifier to a law, and returns the formula's influence from its body.
    fn check_law(&mut self, number: usize) -> Result<Influence, Refusal> {
        let Scope {
            place,
            quantifier,
            variables,
            body,
            claim,
            copies,
        } = self.scopes[number - 1];
        let copy = self.copy_at(place)?;
        let influence = self.influences[&place];
        let inside = self.copy(body, number)?;
        require(
            place.1 < number,
            "a quantifier moves before one that surrounds it",
        )?;
        let all_are =
            |part: &[(Quantifier, Wire)], wanted| part.iter().all(|&(found, _)| found == wanted);
        let Some((owner, claim)) = claim else {
            require(
                copy == inside,
                "a moved quantifier does not leave its body behind",
            )?;
            // A quantifier whose body reads none of its variables changes nothing, wherever it goes.
            let matters = self.is_local[place.0];
            require(
                !(matters && influence.rises) || all_are(copies, quantifier),
                "a quantifier turns into its dual",
            )?;
            require(
                !(matters && influence.falls) || all_are(copies, !quantifier),
                "a negation misses a quantifier",
            )?;
            return Ok(influence);
        };
        let (witnesses, challenges) = copies.split_at(variables.len());
        require(
            copy == claim,
            "a claimed quantifier does not leave its claim behind",
        )?;
        require(owner.is_exists(), "a claim is not existential")?;
        require(
            all_are(witnesses, Quantifier::Exists),
            "a witness is not existential",
        )?;
        require(
            all_are(challenges, Quantifier::Forall),
            "a challenge is not universal",
        )?;
        self.side_conditions.insert([claim, inside]);
        Ok(Influence::ANY)
    }

    /// Checks all that `root` reaches in one scope, and returns the scopes of the quantifiers met there.
    fn check_scope(
        &mut self,
        root: Wire,
        scope: usize,
        influence: Influence,
        meter: &mut Meter,
    ) -> Result<Vec<usize>, Refusal> {
        let circuit = self.circuit;
        let mut pending = vec![(root, influence)];
        let mut inner = Vec::new();
        while let Some((wire, influence)) = pending.pop() {
            meter.work(50)?;
            let place = self.place(wire, scope);
            let node = &circuit[wire];
            let known = self.influences.entry(place).or_default();
            let before = *known;
            let influence = before.or(influence.through(wire));
            *known = influence;
            if influence == before {
                continue;
            }
            match node.op {
                Op::Variable(variable) => self.check_variable(variable, self.copy_at(place)?)?,
                Op::Bind(..) if before != Influence::default() => {}
                Op::Bind(..) => {
                    let moved = self.scope_at.get(&place);
                    inner.push(*moved.ok_or("a quantifier has not moved")?);
                }
                _ => {
                    self.check_gate(node, scope, self.copy_at(place)?)?;
                    for (index, &input) in node.inputs.iter().enumerate() {
                        pending.push((input, influence.on_input(&node.op, index)));
                    }
                }
            }
        }
        Ok(inner)
    }

    /// Notes what the variables of a scope have become, until that scope is left.
    fn bind(&mut self, number: usize) {
        let Scope {
            quantifier,
            variables,
            claim,
            copies,
            ..
        } = self.scopes[number - 1];
        for (index, variable) in variables.iter().enumerate() {
            self.bindings[variable.index()].push(match claim {
                None => Value::Variable(copies[index].1),
                Some((_, claim)) => {
                    let has_witness = claim.negated_if(!quantifier.is_exists());
                    let (_, witness) = copies[index];
                    let (_, challenge) = copies[variables.len() + index];
                    Value::Choice([has_witness, witness, challenge])
                }
            });
        }
    }

    /// A scope is entered only when the one around it is done, so that its influence is known in full.
    fn check_scopes(&mut self, body: Wire, meter: &mut Meter) -> Checked {
        let outermost = self.check_scope(body, 0, Influence::RISES, meter)?;
        let mut tasks: Vec<Task> = outermost.into_iter().map(Task::Enter).collect();
        while let Some(task) = tasks.pop() {
            match task {
                Task::Enter(number) => {
                    let influence = self.check_law(number)?;
                    self.bind(number);
                    tasks.push(Task::Leave(number));
                    let inner =
                        self.check_scope(self.scopes[number - 1].body, number, influence, meter)?;
                    tasks.extend(inner.into_iter().map(Task::Enter));
                }
                Task::Leave(number) => {
                    for variable in self.scopes[number - 1].variables {
                        self.bindings[variable.index()].pop();
                    }
                }
            }
        }
        Ok(())
    }

    /// The matrix is the copy of the body, together with every side condition and nothing else.
    fn check_output(&self, body: Wire) -> Checked {
        let matrix = &self.prenex.matrix;
        let body = self.copy(body, 0)?;
        let is_conjunction = !matrix.output.is_negated() && matrix[matrix.output].op == Op::And;
        let conjuncts = if is_conjunction && !self.side_conditions.is_empty() {
            &matrix[matrix.output].inputs[..]
        } else {
            &[matrix.output]
        };
        require(
            conjuncts.first() == Some(&body),
            "the matrix does not begin with the copy of the body",
        )?;
        let mut found = FxHashSet::default();
        for &conjunct in &conjuncts[1..] {
            let Node { op, inputs } = &matrix[conjunct];
            let pair = <[Wire; 2]>::try_from(&inputs[..])
                .ok()
                .filter(|pair| self.side_conditions.contains(pair));
            let is_equality = conjunct.is_negated() && *op == Op::Xor;
            require(
                is_equality && pair.is_some(),
                "the matrix has a condition that no law gives",
            )?;
            found.extend(pair);
        }
        require(
            found.len() == self.side_conditions.len(),
            "a side condition is missing",
        )
    }
}

/// On success the prenex circuit has the truth of `circuit`. Its hints are not trusted.
pub(crate) fn check(circuit: &Circuit, prenex: &Prenex, meter: &mut Meter) -> Checked {
    let mut seen = FxHashSet::default();
    let is_new_variable = |&(_, wire): &(Quantifier, Wire)| {
        matches!(prenex.matrix[wire].op, Op::Variable(_)) && seen.insert(wire.node())
    };
    require(
        prenex.prefix.iter().all(is_new_variable),
        "the prefix is not a list of different variables",
    )?;

    let (outer, body) = outer_quantifiers(circuit);
    let mut prefix = &prenex.prefix[..];
    let scopes = scopes(circuit, prenex, &mut prefix).ok_or("the moves do not fit the prefix")?;
    let first_bound = prefix
        .len()
        .checked_sub(outer.len())
        .ok_or("the prefix lacks an outer variable")?;
    let (free, bound) = prefix.split_at(first_bound);
    require(
        free.iter().all(|(quantifier, _)| quantifier.is_exists()),
        "a free variable is not existential",
    )?;
    let mut bindings = vec![Vec::new(); circuit.num_variables()];
    for ((written, variable), &(found, copy)) in outer.into_iter().zip(bound) {
        require(written == found, "an outer quantifier has changed")?;
        bindings[variable.index()].push(Value::Variable(copy));
    }
    let mut checker = Checker {
        circuit,
        prenex,
        is_local: local_nodes(circuit, body),
        scope_at: scopes.iter().map(|scope| scope.place).zip(1..).collect(),
        scopes,
        bindings,
        untaken: free.iter().map(|&(_, wire)| wire).collect(),
        free: FxHashMap::default(),
        influences: FxHashMap::default(),
        side_conditions: FxHashSet::default(),
    };
    checker.check_scopes(body, meter)?;
    checker.check_output(body)
}
