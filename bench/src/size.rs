//! How much text a column of the table stands for.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

pub const MB: u64 = 1_000_000;

/// A text ends with the line that brings it to this size.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Size {
    Sentence,
    Words(u64),
    Bytes(u64),
}

impl Size {
    /// How much of `self.whole()` a line makes up.
    pub fn of(self, line: &str) -> u64 {
        match self {
            Self::Sentence => 1,
            Self::Words(_) => {
                langseam::tokenize(line).into_iter().filter(|at| is_word(&line[at.clone()])).count() as u64
            }
            Self::Bytes(_) => line.len() as u64 + 1,
        }
    }

    pub fn whole(self) -> u64 {
        match self {
            Self::Sentence => 1,
            Self::Words(count) | Self::Bytes(count) => count,
        }
    }
}

fn is_word(token: &str) -> bool {
    token.chars().any(char::is_alphabetic)
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (count, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or_default());
        match (count.parse::<u32>().map(u64::from), unit) {
            (_, "sentence") => Ok(Self::Sentence),
            (Ok(count @ 1..), "words") => Ok(Self::Words(count)),
            (Ok(count @ 1..), "MB") => Ok(Self::Bytes(count * MB)),
            (Ok(count @ 1..), "GB") => Ok(Self::Bytes(count * 1000 * MB)),
            _ => Err("a size is sentence, or such as 25000words, 10MB or 1GB"),
        }
    }
}

impl Display for Size {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Sentence => write!(f, "A sentence"),
            Self::Words(count) => write!(f, "{count} words"),
            Self::Bytes(count) if count % (1000 * MB) == 0 => write!(f, "{} GB", count / (1000 * MB)),
            Self::Bytes(count) => write!(f, "{} MB", count / MB),
        }
    }
}
