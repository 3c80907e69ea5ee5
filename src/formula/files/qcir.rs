//! QCIR-G14, prenex or not. The grammar is `grammars/qcir.ebnf`.

use std::io::{self, Write};

use itertools::Itertools;
use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_till, take_while1};
use nom::character::complete::char;
use nom::combinator::{opt, recognize};
use nom::multi::{many0_count, separated_list0};
use nom::sequence::preceded;
use nom::{IResult, Parser};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::error::Result;
use crate::base::input::reader::{Mismatch, Reader, accept, is_name_character, lines};
use crate::formula::{Circuit, Cnf, Lit, Op, Quantifier, Var, Wire};

fn blank(input: &str) -> IResult<&str, usize> {
    let comment = recognize((char('#'), take_till(|c| c == '\n' || c == '\r')));
    many0_count(alt((take_while1(char::is_whitespace), comment))).parse(input)
}

fn symbol<'a>(symbol: char) -> impl Parser<&'a str, Output = char, Error = Mismatch<'a>> {
    preceded(blank, char(symbol))
}

fn name(input: &str) -> IResult<&str, &str> {
    preceded(blank, take_while1(is_name_character)).parse(input)
}

#[derive(Clone, Copy)]
struct Literal<'a> {
    name: &'a str,
    negated: bool,
}

fn literal(input: &str) -> IResult<&str, Literal<'_>> {
    (opt(symbol('-')), name)
        .map(|(sign, name)| Literal {
            name,
            negated: sign.is_some(),
        })
        .parse(input)
}

pub(crate) fn recognises(text: &str) -> bool {
    let mut comments = lines(text).take_while(|line| line.starts_with('#'));
    let is_output = |line: &str| {
        (
            blank,
            tag_no_case("output"),
            symbol('('),
            literal,
            symbol(')'),
        )
            .parse(line)
            .is_ok()
    };
    comments.any(|line| {
        (tag_no_case::<_, _, Mismatch>("#QCIR-"))
            .parse(line)
            .is_ok()
    }) || lines(text).any(is_output)
}

enum Connective<'a> {
    Plain(Op),
    Bind(Quantifier, Vec<&'a str>),
}

struct Gate<'a> {
    name: &'a str,
    connective: Connective<'a>,
    inputs: Vec<Literal<'a>>,
}

#[derive(Default)]
struct Statements<'a> {
    prefix: Vec<(Quantifier, Vec<&'a str>)>,
    output: Option<Literal<'a>>,
    gates: Vec<Gate<'a>>,
}

fn quantifier(word: &str) -> Option<Quantifier> {
    match word {
        _ if word.eq_ignore_ascii_case("exists") => Some(Quantifier::Exists),
        _ if word.eq_ignore_ascii_case("forall") => Some(Quantifier::Forall),
        _ => None,
    }
}

fn names<'a>(reader: &Reader<'a>, rest: &mut &'a str, end: char) -> Result<Vec<&'a str>> {
    let names = reader.expect(rest, separated_list0(symbol(','), name), "a variable")?;
    reader.expect(
        rest,
        symbol(end),
        &format!("`,` and a variable, or `{end}`"),
    )?;
    Ok(names)
}

fn gate<'a>(reader: &Reader<'a>, rest: &mut &'a str, gate_name: &'a str) -> Result<Gate<'a>> {
    const CONNECTIVES: &str = "and, or, xor, ite, exists or forall";
    let word = reader.expect(rest, name, CONNECTIVES)?;
    reader.expect(rest, symbol('('), "`(`")?;
    let (connective, arity) = match (word.to_ascii_lowercase().as_str(), quantifier(word)) {
        (_, Some(quantifier)) => (
            Connective::Bind(quantifier, names(reader, rest, ';')?),
            Some(1),
        ),
        ("and", _) => (Connective::Plain(Op::And), None),
        ("or", _) => (Connective::Plain(Op::Or), None),
        ("xor", _) => (Connective::Plain(Op::Xor), Some(2)),
        ("ite", _) => (Connective::Plain(Op::IfThenElse), Some(3)),
        _ => return Err(reader.error(word, format!("`{word}` is no gate: expected {CONNECTIVES}"))),
    };
    let inputs = reader.expect(rest, separated_list0(symbol(','), literal), "a literal")?;
    reader.expect(rest, symbol(')'), "`,` and a literal, or `)`")?;
    if let Some(arity) = arity.filter(|&arity| arity != inputs.len()) {
        return Err(reader.error(
            word,
            format!(
                "`{word}` needs exactly {arity} of its inputs, not {}",
                inputs.len()
            ),
        ));
    }
    Ok(Gate {
        name: gate_name,
        connective,
        inputs,
    })
}

fn statements<'a>(reader: &Reader<'a>) -> Result<Statements<'a>> {
    let mut all = Statements::default();
    let (mut rest, mut free) = (reader.text, Vec::new());
    while accept(&mut rest, (blank, nom::combinator::eof)).is_none() {
        accept(&mut rest, blank);
        let word = reader.expect(&mut rest, name, "a quantifier, the output or a gate")?;
        if accept(&mut rest, symbol('=')).is_some() {
            all.gates.push(gate(reader, &mut rest, word)?);
            reader.admit(word, all.gates.len(), "gates")?;
            continue;
        }
        reader.expect(&mut rest, symbol('('), "`=` or `(`")?;
        if let Some(quantifier) = quantifier(word) {
            all.prefix
                .push((quantifier, names(reader, &mut rest, ')')?));
        } else if word.eq_ignore_ascii_case("free") {
            free.push((Quantifier::Exists, names(reader, &mut rest, ')')?));
        } else if word.eq_ignore_ascii_case("output") {
            let output = reader.expect(&mut rest, literal, "a literal")?;
            if all.output.replace(output).is_some() {
                return Err(reader.error(word, "there is a second output"));
            }
            reader.expect(&mut rest, symbol(')'), "`)`")?;
        } else {
            let cause = format!("expected free, exists, forall or output, found `{word}`");
            return Err(reader.error(word, cause));
        }
    }
    all.prefix.splice(..0, free.into_iter().rev());
    Ok(all)
}

#[derive(Clone, Copy)]
enum Progress {
    Unseen,
    Open,
    Built(Wire),
}

struct Builder<'a, 'r> {
    reader: &'r Reader<'a>,
    circuit: Circuit,
    gates: &'r [Gate<'a>],
    gate_numbers: FxHashMap<&'a str, usize>,
    progress: Vec<Progress>,
    variables: FxHashMap<&'a str, Var>,
    /// The first mention of each variable.
    mentions: Vec<&'a str>,
}

impl<'a> Builder<'a, '_> {
    fn variable(&mut self, name: &'a str) -> Result<Var> {
        self.reader.admit(name, self.variables.len(), "variables")?;
        Ok(*self.variables.entry(name).or_insert_with(|| {
            self.mentions.push(name);
            self.circuit.add_variable(name)
        }))
    }

    fn bind(&mut self, names: &[&'a str], bound: &mut FxHashSet<Var>) -> Result<Box<[Var]>> {
        let mut vars = Vec::new();
        for &name in names {
            let var = self.variable(name)?;
            if self.gate_numbers.contains_key(name) {
                let cause = format!("`{name}` is a gate, so it cannot be quantified");
                return Err(self.reader.error(name, cause));
            }
            if !bound.insert(var) {
                let cause = format!("variable `{name}` is bound twice");
                return Err(self.reader.error(name, cause));
            }
            vars.push(var);
        }
        Ok(vars.into())
    }

    /// A gate must have been built.
    fn wire(&mut self, literal: Literal<'a>) -> Result<Wire> {
        if let Some(&gate) = self.gate_numbers.get(literal.name)
            && let Progress::Built(wire) = self.progress[gate]
        {
            return Ok(wire.negated_if(literal.negated));
        }
        let var = self.variable(literal.name)?;
        Ok(self.circuit.wire(var).negated_if(literal.negated))
    }

    /// Builds a gate after the gates it uses, which real files often define later.
    fn build(&mut self, first: usize) -> Result<()> {
        let mut stack = vec![(first, 0)];
        while let Some((number, next_input)) = stack.pop() {
            let gate = &self.gates[number];
            if matches!(self.progress[number], Progress::Built(_)) {
                continue;
            }
            self.progress[number] = Progress::Open;
            if let Some(&Literal { name, .. }) = gate.inputs.get(next_input) {
                stack.push((number, next_input + 1));
                if let Some(&input) = self.gate_numbers.get(name) {
                    if matches!(self.progress[input], Progress::Open) {
                        let cause = format!("a cycle of gates: `{name}` depends on itself");
                        return Err(self.reader.error(name, cause));
                    }
                    stack.push((input, 0));
                }
                continue;
            }
            let inputs = gate
                .inputs
                .iter()
                .map(|&input| self.wire(input))
                .collect::<Result<_>>()?;
            let op = match &gate.connective {
                Connective::Plain(op) => op.clone(),
                Connective::Bind(quantifier, names) => {
                    Op::Bind(*quantifier, self.bind(names, &mut FxHashSet::default())?)
                }
            };
            let wire = self.circuit.add(op, inputs);
            self.circuit.name_gate(wire, gate.name);
            self.progress[number] = Progress::Built(wire);
        }
        Ok(())
    }
}

pub(crate) fn read(reader: &mut Reader) -> Result<Circuit> {
    let Statements {
        prefix,
        output,
        gates,
    } = statements(reader)?;
    let output = output.ok_or_else(|| reader.error(reader.end(), "there is no `output(...)`"))?;
    let mut gate_numbers = FxHashMap::default();
    for (number, gate) in gates.iter().enumerate() {
        if gate_numbers.insert(gate.name, number).is_some() {
            return Err(reader.error(gate.name, format!("gate `{}` is defined twice", gate.name)));
        }
    }
    let mut builder = Builder {
        reader,
        circuit: Circuit::default(),
        gates: &gates,
        gate_numbers,
        progress: vec![Progress::Unseen; gates.len()],
        variables: FxHashMap::default(),
        mentions: Vec::new(),
    };
    let mut bound = FxHashSet::default();
    let blocks = prefix
        .iter()
        .map(|(quantifier, names)| Ok(Op::Bind(*quantifier, builder.bind(names, &mut bound)?)));
    let blocks = blocks.collect::<Result<Vec<_>>>()?;
    if !builder.gate_numbers.contains_key(output.name)
        && !builder.variables.contains_key(output.name)
    {
        let cause = format!("the output `{}` is not defined", output.name);
        return Err(reader.error(output.name, cause));
    }
    (0..gates.len()).try_for_each(|gate| builder.build(gate))?;
    let matrix = builder.wire(output)?;
    let Builder {
        mut circuit,
        mentions,
        ..
    } = builder;
    circuit.output = blocks
        .into_iter()
        .rev()
        .fold(matrix, |body, block| circuit.add(block, vec![body]));
    warn_of_free_variables(reader, &circuit, &mentions);
    Ok(circuit)
}

/// A gate that was cut off the end of the file looks like a free variable.
fn warn_of_free_variables(reader: &mut Reader, circuit: &Circuit, mentions: &[&str]) {
    let mut bound = FxHashSet::default();
    for node in circuit.nodes() {
        if let Op::Bind(_, vars) = &node.op {
            bound.extend(vars.iter().copied());
        }
    }
    let free = mentions
        .iter()
        .enumerate()
        .filter(|&(index, _)| !bound.contains(&Var::new(index)));
    let free: Vec<&str> = free.map(|(_, name)| *name).collect();
    if let Some(first) = free.first() {
        reader.warn_of_free_variables(first, &free);
    }
}

/// Writes the cleansed form: variables are numbered in prefix order, with one gate to a clause.
pub(crate) fn write(cnf: &Cnf, out: &mut dyn Write) -> io::Result<()> {
    let number = |lit: &Lit| {
        let number = lit.var().index() as i64 + 1;
        if lit.is_positive() { number } else { -number }
    };
    let first_gate = cnf.num_variables() + 1;
    let output = first_gate + cnf.clauses().len();
    writeln!(out, "#QCIR-G14 {output}")?;
    for (quantifier, block) in cnf.blocks() {
        let keyword = match quantifier {
            Quantifier::Exists => "exists",
            Quantifier::Forall => "forall",
        };
        let variables = block.map(|index| index + 1).format(", ");
        writeln!(out, "{keyword}({variables})")?;
    }
    writeln!(out, "output({output})")?;
    for (gate, clause) in (first_gate..).zip(cnf.clauses().iter()) {
        let literals = clause.iter().map(number).format(", ");
        writeln!(out, "{gate} = or({literals})")?;
    }
    writeln!(out, "{output} = and({})", (first_gate..output).format(", "))
}
