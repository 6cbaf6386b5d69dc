//! The choices that the slides' EM and annealing leave open.

/// The longest n-gram that the slides try.
const HIGHEST_ORDER: usize = 4;

/// The most values of γ in one schedule. Each is a whole run of EM; the slides have 14.
const MOST_STEPS: usize = 1000;

/// How to fit a mixture of Naive Bayes models of characters by expectation maximisation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Em {
    /// The length of the character n-grams, from 1 to 4.
    pub order: usize,
    /// The most iterations, if it does not converge sooner. With 0, the model is the estimate from the
    /// labels of the hints alone.
    pub iterations: usize,
}

impl Default for Em {
    fn default() -> Self {
        Self { order: 2, iterations: 200 }
    }
}

/// How deterministic annealing raises γ, the power on the probabilities of the E-step, to exactly 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Schedule {
    /// The first γ: above 0, and at most 1.
    pub start: f64,
    /// What γ is multiplied by at each step: above 1.
    pub factor: f64,
}

impl Default for Schedule {
    fn default() -> Self {
        Self { start: 0.1, factor: 1.2 }
    }
}

impl Em {
    pub(super) fn check(self) -> Result<(), String> {
        match self.order {
            1..=HIGHEST_ORDER => Ok(()),
            order => Err(format!("the order can be from 1 to {HIGHEST_ORDER}, not {order}")),
        }
    }
}

impl Schedule {
    pub(crate) fn gammas(self) -> impl Iterator<Item = f32> {
        let rising = std::iter::successors(Some(self.start), move |gamma| Some(gamma * self.factor));
        rising.map(|gamma| gamma as f32).take_while(|&gamma| gamma < 1.0).chain([1.0])
    }

    pub(super) fn check(self) -> Result<(), String> {
        let Self { start, factor } = self;
        if !(start as f32 > 0.0 && start <= 1.0) {
            Err(format!("annealing must start from a γ above 0 and at most 1, not {start:?}"))
        } else if !(factor > 1.0 && factor.is_finite()) {
            Err(format!("annealing needs a factor above 1, not {factor:?}"))
        } else if self.gammas().nth(MOST_STEPS).is_some() {
            Err(format!("annealing would take over {MOST_STEPS} steps; raise its start or its factor"))
        } else {
            Ok(())
        }
    }
}
