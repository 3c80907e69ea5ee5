//! QCIR-G14, prenex or not. The grammar is `grammars/qcir.ebnf`.

use std::io::{self, Write};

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
    let known = [
        ("exists", Quantifier::Exists),
        ("forall", Quantifier::Forall),
    ];
    known
        .into_iter()
        .find(|(keyword, _)| word.eq_ignore_ascii_case(keyword))
        .map(|(_, quantifier)| quantifier)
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
        } else if !word.eq_ignore_ascii_case("output") {
            return Err(reader.error(
                word,
                format!("expected free, exists, forall or output, found `{word}`"),
            ));
        } else if all
            .output
            .replace(reader.expect(&mut rest, literal, "a literal")?)
            .is_some()
        {
            return Err(reader.error(word, "there is a second output"));
        } else {
            reader.expect(&mut rest, symbol(')'), "`)`")?;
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
        let bind = |&name: &&'a str| match self.variable(name)? {
            _ if self.gate_numbers.contains_key(name) => Err(self.reader.error(
                name,
                format!("`{name}` is a gate, so it cannot be quantified"),
            )),
            var if !bound.insert(var) => Err(self
                .reader
                .error(name, format!("variable `{name}` is bound twice"))),
            var => Ok(var),
        };
        names.iter().map(bind).collect()
    }

    /// A gate must have been built.
    fn wire(&mut self, literal: Literal<'a>) -> Result<Wire> {
        let wire = match self
            .gate_numbers
            .get(literal.name)
            .map(|&gate| self.progress[gate])
        {
            Some(Progress::Built(wire)) => wire,
            _ => self
                .variable(literal.name)
                .map(|var| self.circuit.wire(var))?,
        };
        Ok(wire.negated_if(literal.negated))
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
                        return Err(self.reader.error(
                            name,
                            format!("a cycle of gates: `{name}` depends on itself"),
                        ));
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
        return Err(reader.error(
            output.name,
            format!("the output `{}` is not defined", output.name),
        ));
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

    // A gate that was cut off the end of the file looks like a free variable.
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
    Ok(circuit)
}

/// Writes the cleansed form: variables are numbered in prefix order, with one gate to a clause.
pub(crate) fn write(cnf: &Cnf, out: &mut dyn Write) -> io::Result<()> {
    fn list(items: impl Iterator<Item = String>) -> String {
        items.collect::<Vec<_>>().join(", ")
    }
    let show = |lit: &Lit| {
        format!(
            "{}{}",
            if lit.is_positive() { "" } else { "-" },
            lit.var().index() + 1
        )
    };
    let first_gate = cnf.num_variables() + 1;
    let output = first_gate + cnf.clauses().len();
    writeln!(out, "#QCIR-G14 {output}")?;
    for (quantifier, block) in cnf.blocks() {
        let keyword = if quantifier.is_exists() {
            "exists"
        } else {
            "forall"
        };
        writeln!(
            out,
            "{keyword}({})",
            list(block.map(|index| (index + 1).to_string()))
        )?;
    }
    writeln!(out, "output({output})")?;
    for (gate, clause) in (first_gate..).zip(cnf.clauses().iter()) {
        writeln!(out, "{gate} = or({})", list(clause.iter().map(show)))?;
    }
    writeln!(
        out,
        "{output} = and({})",
        list((first_gate..output).map(|gate| gate.to_string()))
    )
}
