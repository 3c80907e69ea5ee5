//! Makes instances to order, by timing a solver on them.

use std::time::Duration;

use super::band::{Band, Trial};
use super::families::{Family, least_failing};
use super::generator::{MOST_ATTEMPTS, run_on};
use super::{Entry, Generator, Instance};
use crate::base::budget::Stop;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::process::{Reply, Solver};

impl Generator {
    /// The seconds that the solver takes, or `None` if it does not finish in this time.
    fn time(&self, instance: &Instance, solver: &Solver, time: Duration) -> Result<Option<f64>> {
        let mut limits = self.settings.limits.clone();
        limits.time = Some(time);
        let (name, file) = (solver.name(), &instance.entry.file);
        let (reply, seconds) = run_on(solver, file, &instance.text, &limits)?;
        self.stop_if_interrupted()?;
        match reply {
            Reply::Answer(answer) if instance.entry.answer == Some(!answer) => {
                Err(Error::new(format!("`{name}` is wrong on {file}")))
            }
            // Few digits are read back from a manifest exactly.
            Reply::Answer(_) => Ok(Some((seconds * 1e6).round() / 1e6)),
            Reply::Stopped(Stop::Time) => Ok(None),
            _ => Err(Error::new(format!(
                "`{name}` gave up or ran out of memory on {file} before the time was over"
            ))),
        }
    }

    /// The smallest size at which the solver does not finish the planned instance in time.
    ///
    /// If each size has only one instance, the sizes are dealt out among the draws. No two draws can
    /// then meet, even in different shards.
    pub(super) fn hard_size(
        &mut self,
        family: Family,
        plan: &Entry,
        needs_answer: bool,
        (solver, time): &(Solver, Duration),
    ) -> Result<usize> {
        let (recipe, name) = (self.recipe(), solver.name());
        let (first, step) = match recipe.is_fixed_by_size(plan.size) {
            true => (plan.size + plan.draw, recipe.count),
            false => (plan.size, 1),
        };
        let last = recipe.sizes[1];
        // The rungs are numbered like the sizes, so that the search grows them by the same factor.
        let lowest = first.div_ceil(step);
        let size_at = |rung: usize| first + (rung - lowest) * step;
        let mut is_finished = |rung| {
            let sized = Entry {
                size: size_at(rung),
                ..plan.clone()
            };
            let instance = self.of_family(family, sized, needs_answer)?;
            Ok::<_, Error>(self.time(&instance, solver, *time)?.is_some())
        };
        let found = match last.checked_sub(first) {
            Some(room) => least_failing(lowest, lowest + room / step, &mut is_finished)?,
            None => None,
        };
        found.map(size_at).ok_or_else(|| match step {
            1 => Error::new(format!("`{name}` finishes in time up to size {last}")),
            _ => Error::bad_settings(format!(
                "up to size {last}, this family has too few different instances that `{name}` does not finish in time; lower the count, or allow larger sizes"
            )),
        })
    }

    /// An instance with the planned answer, which the solver was seen to finish inside the band.
    pub(super) fn in_band(
        &mut self,
        band: &mut Band,
        family: Family,
        mut plan: Entry,
        needs_answer: bool,
        (solver, time): &(Solver, Duration),
    ) -> Result<Instance> {
        let sizes = match self.recipe().harder_than {
            Some(_) => self.recipe().sizes[0]..=self.recipe().sizes[1],
            None => plan.size..=plan.size,
        };
        // With a draw of its own, no instance is another's twin.
        plan.draw = plan.index;
        let mut obstacle = None;
        let found = band.find(plan.answer, sizes, |size| {
            plan.size = size;
            let instance = match self.untried(family, &mut plan, needs_answer) {
                Ok(Some(instance)) => instance,
                Ok(None) => return Ok(Trial::Spent),
                // The search may overshoot to a size that is too large to make, or to decide.
                Err(error) if error.kind() == ErrorKind::Limit => {
                    obstacle = Some(error);
                    plan.attempt += 1;
                    return Ok(Trial::TooHard);
                }
                Err(error) => return Err(error),
            };
            Ok(match self.time(&instance, solver, *time)? {
                Some(seconds) => Trial::Finished(instance, seconds),
                None => Trial::TooHard,
            })
        });
        match (found, obstacle) {
            (Ok((mut instance, seconds)), _) => {
                instance.entry.seconds = Some(seconds);
                Ok(instance)
            }
            (Err(error), Some(obstacle)) if error.kind() == ErrorKind::Settings => {
                Err(obstacle.after("no instance was found inside the band"))
            }
            (Err(error), _) => Err(error),
        }
    }

    /// An instance that has not been timed under any renaming, if the size has one left.
    fn untried(
        &mut self,
        family: Family,
        plan: &mut Entry,
        needs_answer: bool,
    ) -> Result<Option<Instance>> {
        let is_fixed = self.recipe().is_fixed_by_size(plan.size);
        for _ in 0..if is_fixed { 1 } else { MOST_ATTEMPTS } {
            self.stop_if_interrupted()?;
            let instance = self.of_family(family, plan.clone(), needs_answer)?;
            plan.attempt = instance.entry.attempt + 1;
            let identity = self.builder.identity(&instance.entry)?;
            if self.made.insert(identity, plan.index).is_none() {
                return Ok(Some(instance));
            }
        }
        Ok(None)
    }
}
