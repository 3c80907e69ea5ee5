//! varisat behind a small interface that adds a time limit and distrusts its cores.

use std::cell::Cell;
use std::io::{self, Write};
use std::rc::Rc;

use varisat::{ExtendFormula, ProofFormat, Solver};

use crate::base::budget::{Meter, Stop};
use crate::formula::{Lit, Var};

/// varisat has no time limit, but it gives up when it cannot write its proof.
struct Watchdog {
    meter: Meter,
    stopped: Rc<Cell<Option<Stop>>>,
}

impl Write for Watchdog {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // The length of the proof is the only measure of its work that varisat gives.
        const STEPS_PER_BYTE: usize = 10;
        if self.stopped.get().is_none() {
            let counted = self.meter.work(STEPS_PER_BYTE * bytes.len());
            self.stopped
                .set(counted.and_then(|()| self.meter.poll()).err());
        }
        match self.stopped.get() {
            None => Ok(bytes.len()),
            Some(stop) => Err(io::Error::other(stop.to_string())),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) struct Sat {
    solver: Solver<'static>,
    stopped: Rc<Cell<Option<Stop>>>,
    variables: usize,
}

fn to_varisat(lit: &Lit) -> varisat::Lit {
    varisat::Lit::from_index(lit.var().index(), lit.is_positive())
}

fn from_varisat(lit: &varisat::Lit) -> Lit {
    Var::new(lit.index()).is(lit.is_positive())
}

impl Sat {
    pub fn new(meter: &Meter) -> Self {
        let (mut solver, stopped) = (Solver::new(), Rc::default());
        solver.write_proof(
            Watchdog {
                meter: meter.budget().meter(),
                stopped: Rc::clone(&stopped),
            },
            ProofFormat::Varisat,
        );
        Self {
            solver,
            stopped,
            variables: 0,
        }
    }

    pub fn fresh(&mut self) -> Lit {
        self.variables += 1;
        Var::new(self.variables - 1).is(true)
    }

    pub fn add(&mut self, clause: &[Lit]) {
        self.solver
            .add_clause(&clause.iter().map(to_varisat).collect::<Vec<_>>());
    }

    pub fn solve(&mut self, assumptions: &[Lit], meter: &mut Meter) -> Result<bool, Stop> {
        meter.node(500 + 10 * self.variables)?;
        if let Some(stop) = self.stopped.get() {
            return Err(stop);
        }
        self.solver
            .assume(&assumptions.iter().map(to_varisat).collect::<Vec<_>>());
        self.solver.solve().map_err(|_| {
            self.stopped
                .get()
                .expect("only the watchdog makes varisat fail")
        })
    }

    /// The values that the last call of `solve` found. A variable in no clause is false.
    pub fn model(&self) -> Vec<bool> {
        let mut values = vec![false; self.variables];
        for lit in self.solver.model().unwrap_or_default() {
            values[lit.index()] = lit.is_positive();
        }
        values
    }

    /// After `solve` failed under `assumptions`: some of them that fail together.
    ///
    /// varisat 0.2.2 now and then leaves a needed assumption out of its core, so each is solved again.
    pub fn core(&mut self, assumptions: &[Lit], meter: &mut Meter) -> Result<Vec<Lit>, Stop> {
        let mut confirmed = assumptions.to_vec();
        for _ in 0..2 {
            let core = self.solver.failed_core().unwrap_or_default();
            let claimed: Vec<Lit> = core.iter().map(from_varisat).collect();
            if claimed.len() >= confirmed.len() || self.solve(&claimed, meter)? {
                break;
            }
            confirmed = claimed;
        }
        Ok(confirmed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::budget::Budget;

    #[test]
    fn a_core_that_varisat_gets_wrong_still_fails() {
        let meter = &mut Budget::unlimited().meter();
        let mut sat = Sat::new(meter);
        let [_, two, three, four, _, _, seven] = std::array::from_fn(|_| sat.fresh());
        sat.add(&[three]);
        assert_eq!(sat.solve(&[!three], meter), Ok(false));
        sat.add(&[!four, !three, !seven]);
        assert_eq!(sat.solve(&[], meter), Ok(true));
        assert_eq!(sat.solve(&[four, two, seven], meter), Ok(false));
        let core = sat.core(&[four, two, seven], meter).unwrap();
        assert!(core.contains(&four) && core.contains(&seven), "{core:?}");
    }
}
