//! Certificates and equivalence proofs as JSON, with one step to a line.

use std::io::{self, Write};
use std::sync::Arc;

use serde::Serialize;

use super::{Argument, Certificate, Proof, WithPrefix};
use crate::base::error::{Error, Result};
use crate::base::input::json::{FORMAT, Object};
use crate::base::refusal::Refusal;
use crate::game::Definition;
use crate::game::rules::WinningStrategy;

/// Adds fields to a proof's file.
pub(crate) struct ProofWriter<'a>(&'a mut dyn Write);

impl ProofWriter<'_> {
    pub fn field(&mut self, field: &str, value: &impl Serialize) -> io::Result<()> {
        write!(self.0, ", \"{field}\": ")?;
        Ok(serde_json::to_writer(&mut *self.0, value)?)
    }

    pub fn list(&mut self, field: &str, items: &[impl Serialize]) -> io::Result<()> {
        write!(self.0, ", \"{field}\": [")?;
        let mut line = Vec::new();
        for (index, item) in items.iter().enumerate() {
            line.clear();
            line.extend(if index == 0 { &b"\n"[..] } else { b",\n" });
            serde_json::to_writer(&mut line, item)?;
            self.0.write_all(&line)?;
        }
        write!(self.0, "\n]")
    }
}

impl Proof {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let head = |proves: &str, method: &str| {
            format!(r#"{{"format": {FORMAT}, "proves": "{proves}", "method": "{method}""#)
        };
        match self {
            Self::Winner(Certificate { answer, argument }) => {
                write!(
                    out,
                    r#"{}, "answer": {answer}"#,
                    head("winner", argument.method())
                )?;
                argument.write(&mut ProofWriter(out))?;
            }
            Self::Equivalence(hints) => {
                write!(out, "{}", head("equivalence", hints.method()))?;
                hints.write(&mut ProofWriter(out))?;
            }
            Self::Damaged(refusal) => {
                return Err(io::Error::other(format!("the proof is damaged: {refusal}")));
            }
        }
        writeln!(out, "}}")
    }

    /// Each of `games` is asked whether it knows the proof's method.
    pub fn read(text: &str, games: &[Definition]) -> Result<Self> {
        let file = Object::parse(text)?;
        if !file.has("proves") && !file.has("steps") {
            return Err(file.error("proves", "this is not a proof: it has no field `proves`"));
        }
        Ok(read_body(&file, games).unwrap_or_else(|error| Self::Damaged(damage(&file, &error))))
    }
}

fn read_argument(
    file: &Object,
    method: &str,
    games: &[Definition],
) -> Result<Option<Box<dyn Argument>>> {
    if method == "strategy" {
        let (answer, steps) = (file.required("answer")?, file.required("steps")?);
        return Ok(Some(Box::new(WinningStrategy { answer, steps })));
    }
    games
        .iter()
        .find_map(|game| game.read_argument(method, file).transpose())
        .transpose()
}

fn read_body(file: &Object, games: &[Definition]) -> Result<Proof> {
    let (proves, method): (String, String) = (file.required("proves")?, file.required("method")?);
    let unknown = || {
        file.error(
            "method",
            format!("there is no proof of `{proves}` by the method `{method}`"),
        )
    };
    match proves.as_str() {
        "winner" => {
            let argument = read_argument(file, &method, games)?
                .ok_or_else(unknown)?
                .into();
            Ok(Proof::Winner(Certificate {
                answer: file.required("answer")?,
                argument,
            }))
        }
        "equivalence" => {
            let hints = games
                .iter()
                .find_map(|game| game.read_hints(&method, file).transpose());
            let hints = hints.ok_or_else(unknown)??;
            Ok(Proof::Equivalence(match file.optional("prefix")? {
                Some(prefix) => Arc::new(WithPrefix { prefix, hints }),
                None => hints.into(),
            }))
        }
        _ => Err(unknown()),
    }
}

fn damage(file: &Object, error: &Error) -> Refusal {
    let refusal = Refusal::new(format!(
        "line {}: {}",
        error.line().unwrap_or(1),
        error.cause()
    ));
    match file.entry_holding("steps", error) {
        Some(step) => refusal.at(step),
        None => refusal,
    }
}
