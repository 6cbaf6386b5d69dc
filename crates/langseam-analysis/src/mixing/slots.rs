//! Which metadata is kept, and where.

use super::options::{By, Options, Topics, key};

/// The columns that may hold a date, the likeliest first.
pub(super) const DATE_KEYS: [&str; 7] =
    ["month", "date", "created_at", "timestamp", "datetime", "created", "time"];

pub(super) const SPEAKER: usize = 0;
pub(super) const DOCUMENT: usize = 1;

/// What a slot holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    /// The value of a key.
    Value(String),
    /// The document's id.
    Id,
    /// The day or month in a key's value. Without their times, dates are few.
    Day(&'static str),
}

impl Slot {
    pub fn key(&self) -> Option<&str> {
        match self {
            Self::Value(key) => Some(key),
            Self::Id => None,
            Self::Day(key) => Some(key),
        }
    }
}

impl Options {
    pub(super) fn slots(&self) -> Vec<Slot> {
        let mut slots = vec![Slot::Value("speaker".into()), Slot::Id];
        for by in &self.by {
            match by {
                By::Month => slots.extend(DATE_KEYS.map(Slot::Day)),
                By::Topic => slots.extend(self.topic_key().map(Slot::Value)),
                By::Column(name) => slots.push(Slot::Value(key(name))),
                _ => {}
            }
        }
        slots
    }

    /// The metadata that may hold topics.
    pub(super) fn topic_key(&self) -> Option<String> {
        match &self.topics {
            Topics::Auto => Some("topic".into()),
            Topics::Column(name) => Some(key(name)),
            Topics::Learnt { .. } => None,
        }
    }
}
