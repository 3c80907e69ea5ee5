//! The results of a certificate's steps, for a checker that works through them in order.

use crate::base::refusal::Refusal;

/// What the steps so far have established. Each result is dropped after its last use.
pub(crate) struct Ledger<T> {
    results: Vec<Option<T>>,
    uses_left: Vec<u32>,
}

impl<T: Clone> Ledger<T> {
    pub fn new(steps: usize, premises: impl Iterator<Item = u32>) -> Self {
        let mut uses_left = vec![0; steps];
        premises
            .filter(|&premise| (premise as usize) < steps)
            .for_each(|premise| uses_left[premise as usize] += 1);
        Self {
            results: Vec::with_capacity(steps),
            uses_left,
        }
    }

    /// Counts as one use.
    pub fn take(&mut self, premise: u32) -> Result<T, Refusal> {
        let missing =
            || Refusal::new("it is not an earlier step").within(format!("premise {premise}"));
        let result = self.results.get_mut(premise as usize).ok_or_else(missing)?;
        self.uses_left[premise as usize] -= 1;
        if self.uses_left[premise as usize] == 0 {
            result.take()
        } else {
            result.clone()
        }
        .ok_or_else(missing)
    }

    /// Derives each step in turn, and returns the result of the last.
    pub fn run<S>(
        mut self,
        steps: &[S],
        mut derive: impl FnMut(&S, &mut Self) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        for (index, step) in steps.iter().enumerate() {
            let result = derive(step, &mut self).map_err(|refusal| refusal.at(index))?;
            self.results
                .push((self.uses_left[index] > 0 || index + 1 == steps.len()).then_some(result));
        }
        self.results
            .pop()
            .flatten()
            .ok_or_else(|| Refusal::new("it has no steps"))
    }
}
