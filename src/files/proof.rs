//! Certificates and equivalence proofs as JSON, with one step to a line.

use std::io::{self, Write};

use serde::Serialize;

use crate::base::error::{Error, Result};
use crate::base::input::json::{FORMAT, Object};
use crate::base::refusal::Refusal;
use crate::game::equivalence::hints::Hints;
use crate::game::proof::data::{Argument, Certificate};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Proof {
    Winner(Certificate),
    Equivalence(Hints),
    /// JSON of a known format version that is not a proof's. Checking it fails, as for any other damage.
    Damaged(Refusal),
}

fn write_list(out: &mut dyn Write, field: &str, items: &[impl Serialize]) -> io::Result<()> {
    write!(out, ", \"{field}\": [")?;
    let mut line = Vec::new();
    for (index, item) in items.iter().enumerate() {
        line.clear();
        line.extend(if index == 0 { &b"\n"[..] } else { b",\n" });
        serde_json::to_writer(&mut line, item)?;
        out.write_all(&line)?;
    }
    write!(out, "\n]")
}

pub(crate) fn write(proof: &Proof, out: &mut dyn Write) -> io::Result<()> {
    let head = |out: &mut dyn Write, proves: &str, method: &str| {
        write!(
            out,
            "{{\"format\": {FORMAT}, \"proves\": \"{proves}\", \"method\": \"{method}\""
        )
    };
    match proof {
        Proof::Winner(Certificate { answer, argument }) => {
            let head = |out: &mut dyn Write, method| {
                head(out, "winner", method).and_then(|()| write!(out, ", \"answer\": {answer}"))
            };
            match argument {
                Argument::Hex(steps) => {
                    head(out, "hex").and_then(|()| write_list(out, "steps", steps))
                }
                Argument::HexDual { rotation, steps } => {
                    head(out, "hex-dual")?;
                    write_list(out, "rotation", rotation)
                        .and_then(|()| write_list(out, "steps", steps))
                }
                Argument::Matching { matching, barrier } => {
                    head(out, "matching")?;
                    write_list(out, "steps", matching)
                        .and_then(|()| write_list(out, "barrier", barrier))
                }
                Argument::Trees(trees) => {
                    head(out, "trees").and_then(|()| write_list(out, "steps", trees))
                }
                Argument::Forests { parts, forests } => {
                    head(out, "forests")?;
                    write_list(out, "parts", parts).and_then(|()| write_list(out, "steps", forests))
                }
                Argument::Geography(steps) => {
                    head(out, "geography").and_then(|()| write_list(out, "steps", steps))
                }
            }
        }
        Proof::Equivalence(Hints::Hex(stages)) => {
            head(out, "equivalence", "hex").and_then(|()| write_list(out, "steps", stages))
        }
        Proof::Equivalence(Hints::Geography(stages)) => {
            head(out, "equivalence", "geography").and_then(|()| write_list(out, "steps", stages))
        }
        Proof::Equivalence(Hints::OneWay { pieces, stages }) => {
            head(out, "equivalence", "one-way")?;
            write_list(out, "pieces", pieces).and_then(|()| write_list(out, "steps", stages))
        }
        Proof::Damaged(refusal) => {
            Err(io::Error::other(format!("the proof is damaged: {refusal}")))
        }
    }?;
    writeln!(out, "}}")
}

fn body(object: &Object, proves: &str) -> Result<Proof> {
    let method: String = object.required("method")?;
    let winner = |argument| {
        Ok(Proof::Winner(Certificate {
            answer: object.required("answer")?,
            argument,
        }))
    };
    match (proves, method.as_str()) {
        ("winner", "hex") => winner(Argument::Hex(object.required("steps")?)),
        ("winner", "hex-dual") => winner(Argument::HexDual {
            rotation: object.required("rotation")?,
            steps: object.required("steps")?,
        }),
        ("winner", "geography") => winner(Argument::Geography(object.required("steps")?)),
        ("winner", "matching") => winner(Argument::Matching {
            matching: object.required("steps")?,
            barrier: object.required("barrier")?,
        }),
        ("winner", "trees") => winner(Argument::Trees(object.required("steps")?)),
        ("winner", "forests") => winner(Argument::Forests {
            parts: object.required("parts")?,
            forests: object.required("steps")?,
        }),
        ("equivalence", "hex") => Ok(Proof::Equivalence(Hints::Hex(object.required("steps")?))),
        ("equivalence", "geography") => Ok(Proof::Equivalence(Hints::Geography(
            object.required("steps")?,
        ))),
        ("equivalence", "one-way") => Ok(Proof::Equivalence(Hints::OneWay {
            pieces: object.required("pieces")?,
            stages: object.required("steps")?,
        })),
        _ => Err(object.error(
            "method",
            format!("there is no proof of `{proves}` by the method `{method}`"),
        )),
    }
}

pub(crate) fn read(text: &str) -> Result<Proof> {
    let object = Object::parse(text)?;
    if !object.has("proves") && !object.has("steps") {
        return Err(object.error("proves", "this is not a proof: it has no field `proves`"));
    }
    let damaged = |error: Error| {
        let cause = format!("line {}: {}", error.line().unwrap_or(1), error.cause());
        Proof::Damaged(
            object
                .entry_holding("steps", &error)
                .map_or(Refusal::new(&cause), |step| Refusal::new(&cause).at(step)),
        )
    };
    Ok(object
        .required::<String>("proves")
        .and_then(|proves| body(&object, &proves))
        .unwrap_or_else(damaged))
}
