//! QDIMACS and plain DIMACS. The grammar is `grammars/qdimacs.ebnf`.

use std::io::{self, Write};

use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_while1};
use nom::character::complete::{digit1, one_of, satisfy};
use nom::combinator::{eof, opt, recognize};
use nom::sequence::terminated;
use nom::{IResult, Parser};
use rustc_hash::FxHashMap;

use crate::base::error::{Result, counted, printable, quote_word};
use crate::base::input::reader::{Reader, accept, lines};
use crate::formula::{Clauses, Cnf, Formula, Lit, Quantifier, Var};

fn gap(input: &str) -> IResult<&str, &str> {
    alt((take_while1(char::is_whitespace), eof)).parse(input)
}

fn integer(input: &str) -> IResult<&str, &str> {
    terminated(
        recognize((opt(satisfy(|sign| matches!(sign, '+' | '-'))), digit1)),
        gap,
    )
    .parse(input)
}

fn quantifier(input: &str) -> IResult<&str, Quantifier> {
    terminated(one_of("eEaA"), gap)
        .map(|letter| Quantifier::wanting("eE".contains(letter)))
        .parse(input)
}

fn header_start(input: &str) -> IResult<&str, ()> {
    (tag_no_case("p"), gap, tag_no_case("cnf"), gap)
        .map(drop)
        .parse(input)
}

pub(crate) fn is_comment(line: &str) -> bool {
    line.starts_with(['c', 'C'])
}

fn statement_lines(text: &str) -> impl Iterator<Item = &str> {
    lines(text).filter(|line| !is_comment(line) && !line.starts_with('#'))
}

pub(crate) fn has_header(text: &str) -> bool {
    statement_lines(text)
        .next()
        .is_some_and(|line| header_start(line).is_ok())
}

pub(crate) fn lacks_only_header(text: &str) -> bool {
    statement_lines(text)
        .next()
        .is_some_and(|line| (opt(quantifier), integer).parse(line).is_ok() && line.ends_with(" 0"))
}

struct Header<'a> {
    line: &'a str,
    variables: u64,
    clauses: u64,
}

/// The formula so far. Variables are indexed in order of first mention, so large numbers cost nothing.
#[derive(Default)]
struct Builder {
    /// One more than the index of each small number, or 0. A plain table misses the cache far less.
    small: Vec<u32>,
    large: FxHashMap<u32, u32>,
    numbers: Vec<u32>,
    bound: Vec<Quantifier>,
    clauses: Clauses,
    open_clause: Vec<Lit>,
}

impl Builder {
    fn variable(&mut self, number: u32) -> Var {
        const SMALL: usize = 1 << 24;
        let slot = if (number as usize) < SMALL {
            self.small
                .resize(self.small.len().max(number as usize + 1), 0);
            &mut self.small[number as usize]
        } else {
            self.large.entry(number).or_default()
        };
        if *slot == 0 {
            self.numbers.push(number);
            *slot = self.numbers.len() as u32;
        }
        Var::new(*slot as usize - 1)
    }

    /// Puts the free variables first, in ascending order.
    fn finish(self) -> Cnf {
        let mut order: Vec<usize> = (self.bound.len()..self.numbers.len()).collect();
        order.sort_unstable_by_key(|&index| self.numbers[index]);
        order.extend(0..self.bound.len());
        let mut places = vec![Var::new(0); order.len()];
        for (place, &index) in order.iter().enumerate() {
            places[index] = Var::new(place);
        }
        let prefix = order
            .iter()
            .map(|&index| self.bound.get(index).copied().unwrap_or(Quantifier::Exists));
        let moved = |lit: &Lit| places[lit.var().index()].is(lit.is_positive());
        Cnf::new(
            prefix.collect(),
            self.clauses.iter().map(|clause| clause.iter().map(moved)),
        )
        .numbered(order.iter().map(|&index| self.numbers[index]).collect())
    }
}

fn header<'a>(reader: &Reader<'a>, line: &'a str) -> Result<Header<'a>> {
    let mut rest = line;
    reader.expect(
        &mut rest,
        header_start,
        "the header `p cnf VARIABLES CLAUSES`",
    )?;
    let mut count = |what: &str| {
        let digits = reader.expect(
            &mut rest,
            terminated(digit1, gap),
            &format!("the number of {what}"),
        )?;
        let count = digits.parse::<u32>().map(u64::from);
        count.map_err(|_| {
            reader.error(
                digits,
                format!("{} is too large a number of {what}", quote_word(digits)),
            )
        })
    };
    let header = Header {
        line,
        variables: count("variables")?,
        clauses: count("clauses")?,
    };
    reader.expect(&mut rest, eof, "the end of the header")?;
    Ok(header)
}

/// The next literal, or `None` for the 0 that ends a list.
fn literal<'a>(
    reader: &Reader<'a>,
    rest: &mut &'a str,
    wanted: &str,
    builder: &mut Builder,
) -> Result<Option<Lit>> {
    let digits = reader.expect(rest, integer, wanted)?;
    match digits.parse::<i32>() {
        Ok(0) if digits.starts_with('-') => Err(reader.error(digits, "`-0` is not a literal")),
        Ok(0) => Ok(None),
        Ok(number) if number != i32::MIN => {
            let var = builder.variable(number.unsigned_abs());
            reader.admit(digits, builder.numbers.len(), "variables")?;
            Ok(Some(var.is(number > 0)))
        }
        _ => {
            let (word, last) = (quote_word(digits), i32::MAX);
            Err(reader.error(
                digits,
                format!("{word} is too large: variables end at {last}"),
            ))
        }
    }
}

fn block<'a>(
    reader: &Reader<'a>,
    rest: &mut &'a str,
    quantifier: Quantifier,
    builder: &mut Builder,
) -> Result<()> {
    loop {
        let place = *rest;
        let wanted = "a variable, or the 0 that ends the line";
        match literal(reader, rest, wanted, builder)? {
            None => return Ok(()),
            Some(lit) if !lit.is_positive() => {
                return Err(reader.expected(place, "a variable without a sign"));
            }
            Some(lit) if lit.var().index() < builder.bound.len() => {
                let number = builder.numbers[lit.var().index()];
                return Err(reader.error(place, format!("variable {number} is bound twice")));
            }
            Some(_) => builder.bound.push(quantifier),
        }
    }
}

fn statements<'a>(reader: &Reader<'a>, mut rest: &'a str, builder: &mut Builder) -> Result<()> {
    while !rest.is_empty() && accept(&mut rest, (one_of("cC"), gap)).is_none() {
        let place = rest;
        if let Some(quantifier) = accept(&mut rest, quantifier) {
            if !builder.clauses.is_empty() || !builder.open_clause.is_empty() {
                return Err(reader.error(place, "quantifiers must come before the clauses"));
            }
            block(reader, &mut rest, quantifier, builder)?;
        } else if let Some(lit) = literal(reader, &mut rest, "a literal or 0", builder)? {
            builder.open_clause.push(lit);
        } else {
            builder.clauses.push(builder.open_clause.drain(..));
        }
    }
    Ok(())
}

pub(crate) fn read(reader: &mut Reader) -> Result<Formula> {
    let mut lines = statement_lines(reader.text);
    let header = header(reader, lines.next().unwrap_or(reader.end()))?;
    let mut builder = Builder::default();
    for line in lines.by_ref().take_while(|line| *line != "%") {
        statements(reader, line, &mut builder)?;
    }
    if let Some(line) = lines.find(|line| *line != "0") {
        return Err(reader.expected(line, "nothing after the `%` that ends the clauses"));
    }
    if !builder.open_clause.is_empty() {
        reader.warn(
            reader.end(),
            "the last clause has no final 0; the file may be cut short",
        );
        builder.clauses.push(builder.open_clause.drain(..));
    }
    warn_of_wrong_counts(reader, &header, &builder);
    Ok(Formula {
        header: Some([header.variables, header.clauses]),
        ..Formula::from_cnf(builder.finish())
    })
}

fn warn_of_wrong_counts(reader: &mut Reader, header: &Header, builder: &Builder) {
    let found = builder.clauses.len();
    if found as u64 != header.clauses {
        let hint = if (found as u64) < header.clauses {
            "; it may be cut short"
        } else {
            ""
        };
        let announced = counted(header.clauses as usize, "clause");
        reader.warn(
            header.line,
            format!("the header announces {announced}, but the file has {found}{hint}"),
        );
    }
    let largest = builder.numbers.iter().copied().max().unwrap_or(0);
    if u64::from(largest) > header.variables {
        let announced = counted(header.variables as usize, "variable");
        reader.warn(
            header.line,
            format!("the header announces {announced}, but the file uses variable {largest}"),
        );
    }
}

/// The two counts of the `p cnf` and `s cnf` lines.
pub(crate) fn counts(cnf: &Cnf) -> String {
    let largest = cnf
        .variables()
        .map(|(var, _)| cnf.dimacs(var.is(true)))
        .max();
    format!("{} {}", largest.unwrap_or(0), cnf.clauses().len())
}

pub(crate) fn write_names(cnf: &Cnf, out: &mut dyn Write) -> io::Result<()> {
    for (var, _) in cnf.variables().filter(|_| cnf.has_word_names()) {
        let number = cnf.dimacs(var.is(true));
        writeln!(out, "c {number} is {}", printable(&cnf.name(var)))?;
    }
    Ok(())
}

pub(crate) fn write(cnf: &Cnf, out: &mut dyn Write) -> io::Result<()> {
    write_names(cnf, out)?;
    writeln!(out, "p cnf {}", counts(cnf))?;
    let mut line = |start: &str, literals: &mut dyn Iterator<Item = Lit>| {
        out.write_all(start.as_bytes())?;
        for lit in literals {
            write!(out, "{} ", cnf.dimacs(lit))?;
        }
        writeln!(out, "0")
    };
    for (quantifier, block) in cnf.blocks() {
        line(
            if quantifier.is_exists() { "e " } else { "a " },
            &mut block.map(|index| Var::new(index).is(true)),
        )?;
    }
    cnf.clauses()
        .iter()
        .try_for_each(|clause| line("", &mut clause.iter().copied()))
}
