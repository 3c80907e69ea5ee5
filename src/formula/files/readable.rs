//! The readable syntax: `forall x exists y: x <-> y`. The grammar is `grammars/formula.ebnf`.
//!
//! nom reads the tokens. Operators wait on an explicit stack, so deep nesting cannot overflow.

use std::borrow::Cow;

use itertools::Itertools;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_while, take_while1};
use nom::character::complete::{char, none_of, one_of, satisfy};
use nom::combinator::{eof, recognize, value};
use nom::multi::{many0_count, many1};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};
use rustc_hash::FxHashMap;

use crate::base::error::Result;
use crate::base::input::reader::{Reader, accept, first_few, is_name_character};
use crate::formula::{Circuit, Cnf, Lit, Op, Quantifier, Var, Wire};

/// From the loosest to the tightest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Infix {
    Iff,
    Implies,
    Or,
    Xor,
    And,
}

#[derive(Clone, Debug, PartialEq)]
enum Token<'a> {
    Name(Cow<'a, str>),
    Constant(bool),
    Quantifier(Quantifier),
    Not,
    Infix(Infix),
    Open(char),
    Close(char),
    Colon,
    Comma,
    End,
}

/// Where one spelling begins another, the longer comes first.
const SPELLINGS: &[(&[&str], Token)] = &[
    (&["<->", "<=>", "↔", "⇔", "iff"], Token::Infix(Infix::Iff)),
    (
        &["->", "=>", "→", "⇒", "implies"],
        Token::Infix(Infix::Implies),
    ),
    (&["||", "|", "\\/", "∨", "or"], Token::Infix(Infix::Or)),
    (&["⊕", "xor"], Token::Infix(Infix::Xor)),
    (&["&&", "&", "/\\", "∧", "and"], Token::Infix(Infix::And)),
    (&["!", "~", "-", "¬", "not"], Token::Not),
    (&["∀", "forall"], Token::Quantifier(Quantifier::Forall)),
    (&["∃", "exists"], Token::Quantifier(Quantifier::Exists)),
    (&["⊤", "true"], Token::Constant(true)),
    (&["⊥", "false"], Token::Constant(false)),
    (&[":", "."], Token::Colon),
    (&[","], Token::Comma),
];

fn spellings() -> impl Iterator<Item = (&'static str, &'static Token<'static>)> {
    SPELLINGS
        .iter()
        .flat_map(|(spellings, token)| spellings.iter().map(move |spelling| (*spelling, token)))
}

#[cfg(test)]
pub(crate) fn all_spellings() -> impl Iterator<Item = &'static str> {
    spellings().map(|(spelling, _)| spelling)
}

fn blank(input: &str) -> IResult<&str, usize> {
    let comment = recognize((
        alt((tag("#"), tag("//"))),
        take_till(|c| c == '\n' || c == '\r'),
    ));
    many0_count(alt((take_while1(char::is_whitespace), comment))).parse(input)
}

fn word(input: &str) -> IResult<&str, Token<'_>> {
    let start = satisfy(|c| c.is_alphabetic() || c == '_');
    let (rest, word) =
        recognize((start, take_while(|c| is_name_character(c) || c == '\''))).parse(input)?;
    let keyword = spellings().find(|(spelling, _)| word.eq_ignore_ascii_case(spelling));
    Ok((
        rest,
        keyword.map_or(Token::Name(word.into()), |(_, token)| token.clone()),
    ))
}

fn quoted_name(input: &str) -> IResult<&str, Token<'_>> {
    let character = alt((
        preceded(char('\\'), one_of("\\\"")),
        none_of("\"\n\r\u{fffd}"),
    ));
    let name = many1(character).map(|characters| Token::Name(String::from_iter(characters).into()));
    delimited(char('"'), name, char('"')).parse(input)
}

fn sign(input: &str) -> IResult<&str, Token<'_>> {
    let found = spellings()
        .find_map(|(spelling, token)| Some((input.strip_prefix(spelling)?, token.clone())));
    found.ok_or(nom::Err::Error(nom::error::Error::new(
        input,
        nom::error::ErrorKind::Tag,
    )))
}

fn token(input: &str) -> IResult<&str, Token<'_>> {
    let brackets = alt((
        one_of("([").map(Token::Open),
        one_of(")]").map(Token::Close),
    ));
    alt((word, brackets, quoted_name, sign, value(Token::End, eof))).parse(input)
}

/// An operator whose last operand is still being read.
enum Pending<'a> {
    Bracket(char, &'a str),
    Not,
    Bind(Quantifier, Vec<Var>),
    /// With the number of its operands.
    Infix(Infix, usize),
}

struct FormulaReader<'a, 'r> {
    reader: &'r Reader<'a>,
    rest: &'a str,
    circuit: Circuit,
    variables: FxHashMap<Cow<'a, str>, Var>,
    is_bound: Vec<bool>,
    free: FxHashMap<Var, &'a str>,
    /// Where each variable was bound, while its quantifier is open and it has not been used.
    awaiting_use: FxHashMap<Var, &'a str>,
    unused: Vec<(Var, &'a str)>,
    pending: Vec<Pending<'a>>,
    operands: Vec<Wire>,
    depth: usize,
}

impl<'a> FormulaReader<'a, '_> {
    /// The next token, where it stands, and the text after it.
    fn peek(&self, wanted: &str) -> Result<(Token<'a>, &'a str, &'a str)> {
        let mut place = self.rest;
        accept(&mut place, blank);
        match token(place) {
            Ok((rest, Token::End)) => Ok((Token::End, self.reader.end(), rest)),
            Ok((rest, token)) => Ok((token, place, rest)),
            Err(_) if place.starts_with('^') => Err(self
                .reader
                .error(place, "`^` is ambiguous: write `and` or `xor`")),
            Err(_) => Err(self.reader.expected(place, wanted)),
        }
    }

    fn next(&mut self, wanted: &str) -> Result<(Token<'a>, &'a str)> {
        let (token, place, rest) = self.peek(wanted)?;
        self.rest = rest;
        Ok((token, place))
    }

    fn variable(&mut self, name: Cow<'a, str>, place: &str) -> Result<Var> {
        let var = *self
            .variables
            .entry(name)
            .or_insert_with_key(|name| self.circuit.add_variable(name));
        self.is_bound.resize(self.variables.len(), false);
        self.reader
            .admit(place, self.variables.len(), "variables")
            .map(|()| var)
    }

    fn bound_variables(&mut self) -> Result<Vec<Var>> {
        let (mut vars, mut needs_name) = (Vec::new(), true);
        loop {
            let wanted = if needs_name {
                "a variable"
            } else {
                "`:` after the quantified variables"
            };
            let (token, place, rest) = self.peek(wanted)?;
            match token {
                Token::Name(name) => {
                    let var = self.variable(name.clone(), place)?;
                    if std::mem::replace(&mut self.is_bound[var.index()], true) {
                        let hint = if needs_name {
                            ""
                        } else {
                            "; is a `:` missing before it?"
                        };
                        let cause = format!("variable `{name}` is bound twice{hint}");
                        return Err(self.reader.error(place, cause));
                    }
                    self.awaiting_use.insert(var, place);
                    vars.push(var);
                    needs_name = false;
                }
                Token::Quantifier(_) if !vars.is_empty() => return Ok(vars),
                _ if needs_name => return Err(self.reader.expected(place, wanted)),
                Token::Comma => needs_name = true,
                Token::Colon => {
                    self.rest = rest;
                    return Ok(vars);
                }
                Token::Open(_) | Token::Not => return Ok(vars),
                _ => return Err(self.reader.expected(place, wanted)),
            }
            self.rest = rest;
        }
    }

    /// Reads up to and including the next variable or constant.
    fn operand(&mut self) -> Result<Wire> {
        const WANTED: &str = "a variable, `not`, `(` or a quantifier";
        loop {
            let pending = match self.next(WANTED)? {
                (Token::Name(name), place) => {
                    let var = self.variable(name, place)?;
                    if !self.is_bound[var.index()] {
                        self.free.entry(var).or_insert(place);
                    }
                    self.awaiting_use.remove(&var);
                    return Ok(self.circuit.wire(var));
                }
                (Token::Constant(truth), _) => {
                    return Ok(self
                        .circuit
                        .add(if truth { Op::And } else { Op::Or }, vec![]));
                }
                (Token::Not, _) => Pending::Not,
                (Token::Quantifier(quantifier), _) => {
                    Pending::Bind(quantifier, self.bound_variables()?)
                }
                (Token::Open(bracket), place) => {
                    self.reader.admit_nesting(place, self.depth, "brackets")?;
                    self.depth += 1;
                    Pending::Bracket(if bracket == '(' { ')' } else { ']' }, place)
                }
                (_, place) => return Err(self.reader.expected(place, WANTED)),
            };
            self.pending.push(pending);
        }
    }

    /// Applies the waiting operators that bind tighter than `next`, or all back to a bracket.
    fn reduce(&mut self, next: Option<Infix>) {
        let is_due = |pending: &mut Pending| match pending {
            Pending::Bracket(..) => false,
            Pending::Not => true,
            Pending::Bind(..) => next.is_none(),
            Pending::Infix(infix, _) => Some(*infix) > next,
        };
        while let Some(pending) = self.pending.pop_if(is_due) {
            let count = if let Pending::Infix(_, count) = pending {
                count
            } else {
                1
            };
            let mut inputs = self.operands.split_off(self.operands.len() - count);
            let circuit = &mut self.circuit;
            let result = match pending {
                Pending::Bracket(..) | Pending::Not => !inputs[0],
                Pending::Bind(quantifier, vars) => {
                    for var in &vars {
                        self.is_bound[var.index()] = false;
                        self.unused.extend(self.awaiting_use.remove_entry(var));
                    }
                    circuit.add(Op::Bind(quantifier, vars.into()), inputs)
                }
                Pending::Infix(Infix::And, _) => circuit.add(Op::And, inputs),
                Pending::Infix(Infix::Or, _) => circuit.add(Op::Or, inputs),
                Pending::Infix(Infix::Implies, _) => {
                    for premise in &mut inputs[..count - 1] {
                        *premise = !*premise;
                    }
                    circuit.add(Op::Or, inputs)
                }
                Pending::Infix(parity, _) => {
                    let combine = |a, &b| {
                        circuit
                            .add(Op::Xor, vec![a, b])
                            .negated_if(parity == Infix::Iff)
                    };
                    inputs[1..].iter().fold(inputs[0], combine)
                }
            };
            self.operands.push(result);
        }
    }

    /// Reads closing brackets and then an infix operator. Returns false at the end of the text.
    fn operator(&mut self) -> Result<bool> {
        const WANTED: &str = "an operator such as `and`, `or` or `->`";
        loop {
            let (token, place) = self.next(WANTED)?;
            if let Token::Infix(infix) = token {
                self.reduce(Some(infix));
                match self.pending.last_mut() {
                    Some(Pending::Infix(same, count)) if *same == infix => *count += 1,
                    _ => self.pending.push(Pending::Infix(infix, 2)),
                }
                return Ok(true);
            }
            self.reduce(None);
            match (token, self.pending.pop()) {
                (Token::Close(found), Some(Pending::Bracket(due, _))) if found == due => {
                    self.depth -= 1
                }
                (Token::Close(found), _) => {
                    let cause = format!("this `{found}` closes nothing");
                    return Err(self.reader.error(place, cause));
                }
                (Token::End, Some(Pending::Bracket(_, open))) => {
                    return Err(self.reader.error(open, "this bracket is never closed"));
                }
                (Token::End, _) => return Ok(false),
                _ => return Err(self.reader.expected(place, WANTED)),
            }
        }
    }
}

/// The quantifier that a name may be a slip for.
fn resembled_keyword(name: &str) -> Option<&'static str> {
    let name = name.to_lowercase();
    let is_near = |keyword: &str| {
        name.len() <= 2 * keyword.len() && strsim::osa_distance(&name, keyword) <= 2
    };
    match name.as_str() {
        "all" | "every" | "each" | "foreach" | "any" | "for" => Some("forall"),
        "some" | "ex" | "there" | "thereexists" | "there_exists" => Some("exists"),
        _ => ["exists", "forall"]
            .into_iter()
            .find(|keyword| is_near(keyword)),
    }
}

/// A misspelt quantifier is read as one more variable of the block before it, which may flip the answer.
fn warn_of_unused_variables(reader: &mut Reader, circuit: &Circuit, mut unused: Vec<(Var, &str)>) {
    unused.sort_unstable_by_key(|(_, place)| place.as_ptr());
    let (mut others, mut first_place) = (Vec::new(), None);
    for (var, place) in unused {
        let name = circuit.name(circuit.wire(var)).unwrap_or_default();
        if let Some(keyword) = resembled_keyword(name) {
            reader.warn(
                place,
                format!(
                    "`{name}` is bound as a variable and never used; did you mean `{keyword}`?"
                ),
            );
        } else {
            first_place.get_or_insert(place);
            others.push(name);
        }
    }
    if let Some(place) = first_place {
        let verb = if others.len() == 1 { "is" } else { "are" };
        reader.warn(
            place,
            format!("{} {verb} bound and never used", first_few(&others)),
        );
    }
}

pub(crate) fn read(reader: &mut Reader) -> Result<Circuit> {
    let mut formula = FormulaReader {
        reader,
        rest: reader.text,
        circuit: Circuit::default(),
        variables: FxHashMap::default(),
        is_bound: Vec::new(),
        free: FxHashMap::default(),
        awaiting_use: FxHashMap::default(),
        unused: Vec::new(),
        pending: Vec::new(),
        operands: Vec::new(),
        depth: 0,
    };
    loop {
        let operand = formula.operand()?;
        formula.operands.push(operand);
        if !formula.operator()? {
            break;
        }
    }
    let FormulaReader {
        mut circuit,
        operands,
        free,
        unused,
        ..
    } = formula;
    circuit.output = operands[0];
    warn_of_unused_variables(reader, &circuit, unused);
    warn_of_free_variables(reader, &circuit, free.into_iter().sorted().collect());
    Ok(circuit)
}

/// Beside quantifiers, a free variable is most often a typing mistake.
fn warn_of_free_variables(reader: &mut Reader, circuit: &Circuit, free: Vec<(Var, &str)>) {
    let mut nodes = circuit.nodes().iter();
    if let Some((_, first_place)) = free.first()
        && nodes.any(|node| matches!(node.op, Op::Bind(..)))
    {
        let name = |&(var, _): &(Var, &str)| circuit.name(circuit.wire(var));
        let names: Vec<&str> = free.iter().filter_map(name).collect();
        reader.warn_of_free_variables(first_place, &names);
    }
}

/// The name as it is if it reads as one word, and otherwise in quotes.
fn quoted_if_needed(name: String) -> String {
    if word(&name) == Ok(("", Token::Name(name.as_str().into()))) {
        return name;
    }
    format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""))
}

/// The formula in this syntax, on one line.
pub(crate) fn show(cnf: &Cnf) -> String {
    let name = |var: Var| quoted_if_needed(cnf.show(var.is(true)));
    let literal = |lit: &Lit| match lit.is_positive() {
        true => name(lit.var()),
        false => format!("¬{}", name(lit.var())),
    };
    let clause = |clause: &[Lit]| match clause {
        [] => "⊥".to_owned(),
        _ => format!("({})", clause.iter().map(literal).join(" ∨ ")),
    };
    let matrix = match cnf.clauses().len() {
        0 => "⊤".to_owned(),
        _ => cnf.clauses().iter().map(clause).join(" ∧ "),
    };
    if cnf.num_variables() == 0 {
        return matrix;
    }
    let binding = |(var, owner): (Var, Quantifier)| format!("{}{}", owner.symbol(), name(var));
    format!("{}: {matrix}", cnf.variables().map(binding).join(" "))
}
