//! Lets a game play a formula with other unused variables than the formula has.
//!
//! The idea: a quantifier whose variable is in no clause changes nothing, so it may be added or left out.
//! The proof lists the prefix that the game plays. This checks that it differs only in that way, and
//! hands the formula with that prefix to the game's own checker.

use std::io;

use serde::{Deserialize, Serialize};

use super::{Hints, ProofWriter};
use crate::base::budget::Meter;
use crate::base::refusal::{Refusal, require};
use crate::formula::{Cnf, Lit, Quantifier, Var};
use crate::game::{Game, Renaming};

/// One quantifier of the prefix that a game plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Played {
    /// A variable that the formula does not have.
    Exists,
    Forall,
    /// The formula's variable at this place of its prefix, counted from 0.
    #[serde(untagged)]
    Variable(usize),
}

#[derive(Debug)]
pub(crate) struct WithPrefix {
    pub prefix: Vec<Played>,
    pub hints: Box<dyn Hints>,
}

impl WithPrefix {
    fn played_formula(&self, cnf: &Cnf) -> Result<Cnf, Refusal> {
        let mut places = vec![None; cnf.num_variables()];
        let (mut prefix, mut earliest) = (Vec::new(), 0);
        for (place, &played) in self.prefix.iter().enumerate() {
            prefix.push(match played {
                Played::Exists => Quantifier::Exists,
                Played::Forall => Quantifier::Forall,
                Played::Variable(var) => {
                    require(
                        var < places.len(),
                        "its prefix names a variable that the formula lacks",
                    )?;
                    require(
                        var >= earliest,
                        "its prefix has the variables in another order",
                    )?;
                    (places[var], earliest) = (Some(Var::new(place)), var + 1);
                    cnf.prefix()[var]
                }
            });
        }
        let mut literals = cnf.clauses().literals().iter();
        require(
            literals.all(|lit| places[lit.var().index()].is_some()),
            "its prefix leaves out a variable that is in a clause",
        )?;
        let moved = |lit: &Lit| Some(places[lit.var().index()]?.is(lit.is_positive()));
        let clauses = cnf.clauses().iter();
        Ok(Cnf::new(
            prefix,
            clauses.map(|clause| clause.iter().filter_map(moved)),
        ))
    }
}

impl Hints for WithPrefix {
    fn method(&self) -> &'static str {
        self.hints.method()
    }

    fn write(&self, out: &mut ProofWriter) -> io::Result<()> {
        out.field("prefix", &self.prefix)?;
        self.hints.write(out)
    }

    fn rename(&mut self, renaming: &Renaming) {
        self.hints.rename(renaming);
    }

    fn follow(&self, cnf: &Cnf, game: &Game, meter: &mut Meter) -> Result<(), Refusal> {
        self.hints.follow(&self.played_formula(cnf)?, game, meter)
    }
}
