//! How unlikely a run of guesses would be if the answers had been dealt out at random.
//!
//! The answers are revealed one by one, and a guess knows only earlier ones. It bets on each at the
//! fair odds, which are those among the answers that remain. With random answers its expected
//! wealth stays 1, so by Markov's inequality it ends with w or more at most once in w suites. That
//! holds for any number of instances, any balance of answers, and any way of fitting the guess.

/// Each bettor's starting wealth, and by how much it takes a guess to multiply the odds.
const BETTORS: [(f64, f64); 6] = [
    (0.4, 1000.0),
    (0.12, 20.0),
    (0.12, 8.0),
    (0.12, 4.0),
    (0.12, 2.5),
    (0.12, 1.8),
];

type PerBettor = [f64; BETTORS.len()];

pub(super) struct Bets<'a> {
    answers: &'a [bool],
    /// For each row, the logarithm of what a guess of false, and of true, does to each one's wealth.
    gains: Vec<[PerBettor; 2]>,
}

impl<'a> Bets<'a> {
    pub fn new(answers: &'a [bool]) -> Self {
        let mut trues_left = answers.iter().filter(|&&answer| answer).count();
        let mut gains = Vec::new();
        for (row, &answer) in answers.iter().enumerate() {
            let of_true = trues_left as f64 / (answers.len() - row) as f64;
            let gain = |(guess, chance): (bool, f64)| {
                BETTORS.map(|(_, factor)| {
                    let won = if guess == answer { factor } else { 1.0 };
                    (won / (factor * chance + 1.0 - chance)).ln()
                })
            };
            gains.push([(false, 1.0 - of_true), (true, of_true)].map(gain));
            trues_left -= usize::from(answer);
        }
        Self { answers, gains }
    }

    /// The logarithm of the wealth that these guesses end with.
    pub fn evidence(&self, guesses: &[Option<bool>]) -> f64 {
        let mut wealth = BETTORS.map(|(start, _)| start.ln());
        for (guess, gains) in guesses.iter().zip(&self.gains) {
            let Some(guess) = *guess else { continue };
            for (own, gain) in wealth.iter_mut().zip(&gains[usize::from(guess)]) {
                *own += gain;
            }
        }
        let most = wealth.into_iter().fold(f64::MIN, f64::max);
        most + wealth
            .iter()
            .map(|own| (own - most).exp())
            .sum::<f64>()
            .ln()
    }

    /// The least accuracy above `chance`, in hundredths, that would give this much evidence.
    ///
    /// It supposes a guess that needs the first few answers for fitting, and errs at even intervals.
    pub fn least_noticeable(&self, evidence: f64, chance: f64) -> Option<f64> {
        const FOR_FITTING: usize = 6;
        let is_noticed = |&percent: &usize| {
            let guess = |(row, &answer): (usize, &bool)| {
                let tested = row.checked_sub(FOR_FITTING)?;
                let is_right = (tested + 1) * percent / 100 > tested * percent / 100;
                Some(answer == is_right)
            };
            let guesses = Vec::from_iter(self.answers.iter().enumerate().map(guess));
            percent as f64 > 100.0 * chance && self.evidence(&guesses) >= evidence
        };
        let least = (51..=100).rev().take_while(is_noticed).last()?;
        Some(least as f64 / 100.0)
    }
}
