//! Claims such as `planar` and `vertices <= 4n + 2(m + 1)^2`.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::character::complete::{self as character, one_of, space0};
use nom::combinator::{opt, value};
use nom::multi::{many0, many1};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::{Claim, FORMULA_LETTERS, GAME_LETTERS, Measure, Polynomial, Property};
use crate::base::error::Result;
use crate::base::input::reader::{Mismatch, Reader, accept};

/// Brackets are parsed by recursion, which this keeps shallow.
const LONGEST: usize = 200;

fn spaced<'a, T>(
    parser: impl Parser<&'a str, Output = T, Error = Mismatch<'a>>,
) -> impl Parser<&'a str, Output = T, Error = Mismatch<'a>> {
    preceded(space0, parser)
}

fn factor(text: &str) -> IResult<&str, Polynomial> {
    let base = alt((
        character::u64.map(|number| Polynomial::Number(number.into())),
        one_of(FORMULA_LETTERS)
            .or(one_of(GAME_LETTERS))
            .map(Polynomial::Letter),
        delimited(tag("("), sum, spaced(tag(")"))),
    ));
    let exponent = alt((
        preceded(spaced(tag("^")), spaced(character::u32)),
        value(2, tag("²")),
        value(3, tag("³")),
    ));
    let power = |(base, exponent): (_, Option<u32>)| {
        Polynomial::Power(Box::new(base), exponent.unwrap_or(1))
    };
    (spaced(base), opt(exponent)).map(power).parse(text)
}

fn sum(text: &str) -> IResult<&str, Polynomial> {
    let product = || {
        (factor, many0(preceded(opt(spaced(one_of("*·×"))), factor)))
            .map(|(first, rest)| Polynomial::Product([vec![first], rest].concat()))
    };
    let signed = (spaced(one_of("+-−")), product()).map(|(sign, term)| {
        let sign = Polynomial::Number(if sign == '+' { 1 } else { -1 });
        Polynomial::Product(vec![sign, term])
    });
    (product(), opt(many1(signed)))
        .map(|(first, rest)| Polynomial::Sum([vec![first], rest.unwrap_or_default()].concat()))
        .parse(text)
}

/// `line` is a trimmed slice of the reader's text.
pub(crate) fn read(reader: &Reader, line: &str) -> Result<Claim> {
    if line.chars().count() > LONGEST {
        return Err(reader.error(line, format!("a claim has at most {LONGEST} characters")));
    }
    let mut rest = line;
    let shape = alt((
        value(Property::Planar, tag_no_case("planar")),
        value(Property::Bipartite, tag_no_case("bipartite")),
    ));
    let measure = alt((
        value(Measure::Vertices, tag_no_case("vertices")),
        value(Measure::Edges, tag_no_case("edges").or(tag_no_case("arcs"))),
        value(Measure::Degree, tag_no_case("degree")),
        value(Measure::InDegree, tag_no_case("in-degree")),
        value(Measure::InnerDegree, tag_no_case("inner-degree")),
        value(Measure::OutDegree, tag_no_case("out-degree")),
    ));
    let property = match accept(&mut rest, shape) {
        Some(shape) => shape,
        None => {
            let wanted = "planar, bipartite, or a bound on vertices, edges, degree, inner-degree, in-degree or out-degree";
            let measure = reader.expect(&mut rest, terminated(measure, space0), wanted)?;
            let relation = alt((
                value(false, tag("<=").or(tag("≤"))),
                value(true, tag("==").or(tag("="))),
            ));
            let is_exact = reader.expect(&mut rest, relation, "`<=` or `=`")?;
            let wanted = "a polynomial in n, e, a, m and L, or in V and E";
            let bound = reader.expect(&mut rest, sum, wanted)?;
            Property::Bound {
                measure,
                is_exact,
                bound,
            }
        }
    };
    if !rest.trim().is_empty() {
        let wanted = "the end of the claim, whose letters are n, e, a, m and L, or V and E";
        return Err(reader.expected(rest, wanted));
    }
    Ok(Claim {
        text: line.to_owned(),
        property,
    })
}

pub(crate) fn parse(text: &str) -> Result<Claim> {
    let reader = Reader {
        text,
        limits: Default::default(),
        warnings: Vec::new(),
    };
    read(&reader, text.trim())
}
