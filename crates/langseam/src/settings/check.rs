//! Which options go together, and the range of each. An option that would be ignored is refused.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use langseam_core::code::{same_label, short_code};
use langseam_core::{Em, Languages, MAX_LANGUAGES, Method, Schedule, Setting};

use super::declare::given;
use super::values::check_code;
use super::{Filtering, Learning, MethodName, Settings};
use crate::error::{JobError, Result, misuse};

/// Enough for a p of 0.00001; each costs time and memory.
const RESAMPLES: RangeInclusive<usize> = 0..=100_000;
/// More topics than these no one can read, and their cost grows with the square.
const TOPICS: RangeInclusive<usize> = 2..=100;
/// Far more than a person answers, and few enough to hold in memory.
const ROWS: RangeInclusive<usize> = 1..=100_000;

impl Settings {
    /// Refuses options that are out of range or contradict each other.
    pub(crate) fn check(&self) -> Result<()> {
        // The seed serves resampling too.
        let learning = || given(&self.learning).filter(|&name| name != "seed");
        if self.counting.given_labels {
            exclusive("given_labels", learning().chain(given(&self.modelling)))?;
        }
        if self.modelling.model.is_some() {
            exclusive("model", learning())?;
        }
        if self.learning.no_learning {
            let needs_learning =
                learning().filter(|name| !["languages", "exclude", "no_learning"].contains(name));
            exclusive(
                "no_learning",
                needs_learning.chain(given(&self.modelling).filter(|&name| name == "merge")),
            )?;
        }
        if self.counting.topic_column.is_some() {
            let learnt = given(&self.counting).filter(|name| ["topics", "topic_language"].contains(name));
            exclusive("topic_column", learnt)?;
        }
        within("resamples", self.counting.resamples, RESAMPLES)?;
        within("topics", self.counting.topics, TOPICS)?;
        within("rows", self.reviewing.rows, ROWS)?;
        if let Some(code) = self.reading.default_language.as_deref().filter(|&code| code != "und") {
            check_code(code).map_err(JobError::usage)?;
        }
        self.learning.check_languages()?;
        self.learning.method().map(drop)
    }
}

fn exclusive(name: &'static str, mut others: impl Iterator<Item = &'static str>) -> Result<()> {
    let Some(other) = others.next() else { return Ok(()) };
    misuse![Setting::Other(name), " cannot be used with ", Setting::Other(other), "; leave one of them out"]
}

fn within(name: &'static str, value: Option<usize>, range: RangeInclusive<usize>) -> Result<()> {
    if value.is_some_and(|value| !range.contains(&value)) {
        misuse![Setting::Other(name), format!(" must be from {} to {}", range.start(), range.end())];
    }
    Ok(())
}

impl Filtering {
    /// Refuses conditions that are missing, out of range or contradictory.
    pub fn check(&self) -> Result<()> {
        let [keep, drop, min_share] = ["keep", "drop", "min_share"].map(Setting::Other);
        if given(self).next().is_none() {
            let [mixed, unmixed] = ["mixed", "unmixed"].map(Setting::Other);
            misuse![
                "say which documents pass, with ",
                keep,
                ", ",
                drop,
                ", ",
                min_share,
                ", ",
                mixed,
                " or ",
                unmixed
            ];
        }
        if self.mixed {
            exclusive("mixed", self.unmixed.then_some("unmixed").into_iter())?;
        }
        if self.min_share.is_some_and(|share| !(0.0..=1.0).contains(&share)) {
            misuse![min_share, " must be from 0 to 1, such as 0.9"];
        }
        for code in self.keep.iter().chain(&self.drop).map(|code| code.trim()) {
            let is_class = code.strip_prefix(['L', 'l']).is_some_and(|number| number.parse::<u8>().is_ok());
            if !is_class && !code.eq_ignore_ascii_case("und") {
                check_code(code).map_err(JobError::usage)?;
            }
        }
        match self
            .keep
            .iter()
            .find(|kept| self.drop.iter().any(|dropped| same_label(kept.trim(), dropped.trim())))
        {
            Some(code) => {
                misuse![format!("`{code}` is in both "), keep, " and ", drop, "; take it out of one"]
            }
            None => Ok(()),
        }
    }
}

impl Learning {
    /// The candidates, or none if no codes are told.
    pub(crate) fn codes(&self) -> &[String] {
        if let Some(Languages::Codes(codes)) = &self.languages { codes } else { &[] }
    }

    fn check_languages(&self) -> Result<()> {
        match self.languages {
            Some(Languages::Count(_)) if self.no_learning => misuse![
                Setting::NoLearning,
                " cannot find a count of languages; give ",
                Setting::Languages,
                " their codes, or leave it out"
            ],
            Some(Languages::Count(count)) if !(1..=MAX_LANGUAGES).contains(&count) => misuse![format!(
                "a count can be from 1 to {MAX_LANGUAGES} languages; for more, give their codes or nothing"
            )],
            _ => {}
        }
        let hinted = self.words.iter().map(|(code, _)| code).chain(self.sample.iter().map(|(code, _)| code));
        for code in self.codes().iter().chain(&self.exclude).chain(hinted) {
            check_code(code.trim()).map_err(JobError::usage)?;
        }
        let mut seen = HashSet::new();
        if let Some(code) = self.codes().iter().find(|code| !seen.insert(short_code(code))) {
            misuse![format!("`{code}` is twice in "), Setting::Languages];
        }
        let is_candidate = |code: &&String| self.codes().iter().any(|told| same_label(told, code.trim()));
        if let Some(code) = self.exclude.iter().find(is_candidate) {
            misuse![
                format!("`{code}` is in both "),
                Setting::Languages,
                " and ",
                Setting::Exclude,
                "; take it out of one"
            ];
        }
        Ok(())
    }

    /// The method with its parameters.
    pub(crate) fn method(&self) -> Result<Method> {
        let name = self.method.unwrap_or_default();
        let anneals = name == MethodName::Annealing;
        let is_naive_bayes = anneals || name == MethodName::Em;
        for option in given(self) {
            let methods = match option {
                "order" | "iterations" if !is_naive_bayes => "em or annealing",
                "gamma" | "gamma_factor" if !anneals => "annealing",
                "words" | "sample" if is_naive_bayes => "auto, hmm or lda",
                _ => continue,
            };
            let remedy = format!(" {methods}; change the method or leave it out");
            misuse![Setting::Other(option), " goes only with ", Setting::Method, remedy];
        }
        let (em, schedule) = (Em::default(), Schedule::default());
        let em = Em {
            order: self.order.unwrap_or(em.order),
            iterations: self.iterations.unwrap_or(em.iterations),
        };
        let schedule = Schedule {
            start: self.gamma.unwrap_or(schedule.start),
            factor: self.gamma_factor.unwrap_or(schedule.factor),
        };
        Ok(match name {
            MethodName::Auto => Method::Auto,
            MethodName::Em => Method::Em(em),
            MethodName::Annealing => Method::Annealing(em, schedule),
            MethodName::Hmm => Method::Hmm,
            MethodName::Lda => Method::Lda,
        })
    }
}
