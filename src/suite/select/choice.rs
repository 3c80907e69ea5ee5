//! Chooses instances at random, so that the answers are balanced.

use crate::base::error::{Error, Result};
use crate::base::rng::Rng;

/// One member of each group, or of `count` groups so that half are true. The groups keep their order.
///
/// Without a count, half of the groups that offer both answers give a true member.
pub(super) fn one_of_each<T>(
    groups: Vec<Vec<T>>,
    answer_of: impl Fn(&T) -> Option<bool>,
    count: Option<usize>,
    rng: &mut Rng,
) -> Result<Vec<T>> {
    let offers = |group: &[T], answer| group.iter().any(|one| answer_of(one) == Some(answer));
    let half = count.map_or(usize::MAX, |count| count / 2);
    let (mut trues, mut falses, mut either, mut unknown) = (vec![], vec![], vec![], vec![]);
    for number in rng.permutation(groups.len()) {
        if count == Some(trues.len() + falses.len() + either.len()) {
            break;
        }
        let group = &groups[number as usize];
        match (offers(group, true), offers(group, false)) {
            (true, true) => either.push(number),
            (true, false) if trues.len() < half => trues.push(number),
            (false, true) if falses.len() < half => falses.push(number),
            (false, false) if count.is_none() => unknown.push(number),
            _ => {}
        }
    }
    let more_true = match count {
        None => (either.len() + rng.below(2)) / 2,
        Some(count) if trues.len() + falses.len() + either.len() == count => half - trues.len(),
        Some(count) => {
            let offering = |answer| groups.iter().filter(|group| offers(group, answer)).count();
            let (trues, falses) = (offering(true), offering(false));
            let twins = match either.len() {
                0 => String::new(),
                pairs => format!(", and of {pairs} pairs of twins only one each can be published"),
            };
            return Err(Error::bad_settings(format!(
                "too few instances for {count} with half true: {trues} true and {falses} false ones are left{twins}"
            )));
        }
    };
    falses.extend(either.split_off(more_true));
    trues.extend(either);

    let mut wanted = vec![None; groups.len()];
    for (numbers, answer) in [(trues, Some(true)), (falses, Some(false)), (unknown, None)] {
        for number in numbers {
            wanted[number as usize] = Some(answer);
        }
    }
    let member = |(mut group, wanted): (Vec<T>, Option<Option<bool>>)| {
        rng.shuffle(&mut group);
        group.into_iter().find(|one| Some(answer_of(one)) == wanted)
    };
    Ok(groups.into_iter().zip(wanted).filter_map(member).collect())
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn a_count_is_met_exactly_when_some_choice_meets_it() {
        let rng = &mut Rng::new(1);
        for _ in 0..1000 {
            let group = |number| {
                let members = 1 + rng.below(2);
                let member = |_| (number, rng.pick(&[Some(true), Some(false), None]));
                Vec::from_iter((0..members).map(member))
            };
            let groups = Vec::from_iter((0..5).map(group));
            let half = 1 + rng.below(2);
            let is_balanced = |chosen: &[(usize, Option<bool>)]| {
                let count = |answer| chosen.iter().filter(|one| one.1 == Some(answer)).count();
                chosen.len() == 2 * half
                    && [count(true), count(false)] == [half; 2]
                    && chosen.iter().map(|one| one.0).all_unique()
            };
            let mut choices = groups.concat().into_iter().combinations(2 * half);
            match one_of_each(groups.clone(), |one| one.1, Some(2 * half), rng) {
                Ok(chosen) => assert!(is_balanced(&chosen), "{groups:?}"),
                Err(_) => assert!(!choices.any(|chosen| is_balanced(&chosen)), "{groups:?}"),
            }
            let all = one_of_each(groups, |one| one.1, None, rng).unwrap();
            assert!(all.iter().map(|one| one.0).eq(0..5));
        }
    }
}
