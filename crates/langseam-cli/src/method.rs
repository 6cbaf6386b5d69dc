//! Turns `--method` and the flags that belong to it into the library's method.

use anyhow::{Result, bail};
use langseam::{Em, Method, Schedule};

use crate::Usage;
use crate::flags::Learning;
use crate::hints::Hint;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum MethodName {
    #[default]
    Auto,
    Em,
    Annealing,
    Hmm,
    Lda,
}

impl MethodName {
    pub const ALL: &[(&str, Self)] = &[
        ("auto", Self::Auto),
        ("em", Self::Em),
        ("annealing", Self::Annealing),
        ("hmm", Self::Hmm),
        ("lda", Self::Lda),
    ];
}

/// The method that the flags ask for. A flag that it would ignore is refused.
pub(crate) fn chosen(flags: &Learning) -> Result<Method> {
    let name = flags.method.unwrap_or_default();
    let anneals = name == MethodName::Annealing;
    let bayes = anneals || name == MethodName::Em;
    let words = !flags.words.is_empty() || flags.in_memory.iter().any(|hint| matches!(hint, Hint::Word(..)));
    let sample =
        !flags.sample.is_empty() || flags.in_memory.iter().any(|hint| matches!(hint, Hint::Sample(..)));
    let misplaced = [
        ("--order", flags.order.is_some() && !bayes, "em or annealing"),
        ("--iterations", flags.iterations.is_some() && !bayes, "em or annealing"),
        ("--gamma", flags.gamma.is_some() && !anneals, "annealing"),
        ("--gamma-factor", flags.gamma_factor.is_some() && !anneals, "annealing"),
        ("--words", words && bayes, "auto, hmm or lda"),
        ("--sample", sample && bayes, "auto, hmm or lda"),
    ];
    if let Some((flag, _, methods)) = misplaced.into_iter().find(|&(_, misplaced, _)| misplaced) {
        bail!(Usage(format!("{flag} goes only with --method {methods}; change the method or leave it out")));
    }
    let (em, schedule) = (Em::default(), Schedule::default());
    let em =
        Em { order: flags.order.unwrap_or(em.order), iterations: flags.iterations.unwrap_or(em.iterations) };
    let schedule = Schedule {
        start: flags.gamma.unwrap_or(schedule.start),
        factor: flags.gamma_factor.unwrap_or(schedule.factor),
    };
    Ok(match name {
        MethodName::Auto => Method::Auto,
        MethodName::Em => Method::Em(em),
        MethodName::Annealing => Method::Annealing(em, schedule),
        MethodName::Hmm => Method::Hmm,
        MethodName::Lda => Method::Lda,
    })
}
