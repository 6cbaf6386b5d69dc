//! All that the sources say of each profile, and how widely it is written.

use std::collections::BTreeMap;

use crate::gram::Counts;
use crate::lexicon::{Lexicon, Source};
use crate::registry::{CODES, Variety};

/// The prior is this power of a variety's weight. Less gives rare languages more chance on short text.
const PRIOR_POWER: f64 = 0.8;
const LEAST_LOG_PRIOR: f64 = -12.0;
/// Every profile with at least this prior is among the common ones.
const COMMON_LOG_PRIOR: f64 = -6.2;

pub struct Evidence {
    pub variety: &'static Variety,
    /// Its BCP 47 script subtag.
    pub tag: &'static str,
    pub lexicons: Vec<Lexicon>,
    /// The events of Lingua's table, if there is one.
    pub ngrams: Counts,
    pub romanised: bool,
    /// Whether it is one of Lingua's languages, which are common whatever their prior.
    pub in_lingua: bool,
}

impl Evidence {
    pub fn log_prior(&self) -> f64 {
        // A second script has a part of the language's text.
        let script = match (self.variety.code, self.tag) {
            (_, tag) if self.variety.script == tag || self.variety.script == "-" => 0.0,
            ("sr", "Latn") => 0.0,
            ("zh", "Hant") => -1.5,
            ("he" | "ja" | "ko" | "yi", _) if self.romanised => -4.0,
            _ if self.romanised => -2.0,
            _ => -3.0,
        };
        (PRIOR_POWER * (self.variety.weight / CODES["en"].weight).ln() + script).max(LEAST_LOG_PRIOR)
    }

    pub fn is_common(&self) -> bool {
        self.in_lingua || self.romanised || self.log_prior() >= COMMON_LOG_PRIOR
    }

    pub fn tokens(&self) -> f64 {
        self.lexicons.iter().map(|lexicon| lexicon.tokens).sum()
    }

    /// Whether its sources are large, and on many subjects. Unilex's smaller lists are mostly from the Bible.
    pub fn is_broad(&self) -> bool {
        self.tokens() >= 3e6 || self.has(Source::Lingua) || self.has(Source::Langdata) && self.is_common()
    }

    /// Whether profiles with far less text may borrow from it.
    pub fn lends(&self) -> bool {
        self.is_common() && !self.romanised && (self.is_broad() || self.tokens() >= 5e5)
    }

    pub fn has(&self, source: Source) -> bool {
        self.lexicons.iter().any(|lexicon| lexicon.source == source)
    }
}

/// The evidence for each variety and script.
#[derive(Default)]
pub struct Collection(pub BTreeMap<(&'static str, &'static str), Evidence>);

impl Collection {
    pub fn entry(&mut self, variety: &'static Variety, tag: &'static str) -> &mut Evidence {
        self.0.entry((variety.code, tag)).or_insert_with(|| Evidence {
            variety,
            tag,
            lexicons: Vec::new(),
            ngrams: Counts::default(),
            romanised: false,
            in_lingua: false,
        })
    }
}
