//! Errors and advice whose remedy names an option, which each front end spells in its own way.

use std::fmt;

/// An option that a [`Message`] can mention: a flag of the command, a keyword in Python, a field in Rust.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is documented as the option of its name")]
pub enum Setting {
    From,
    Encoding,
    TextColumn,
    DateOrder,
    Tier,
    DefaultLanguage,
    KeepQuoted,
    Threads,
    Model,
    Languages,
    Exclude,
    NoLearning,
    Method,
    Words,
    Sample,
    Labels,
    Merge,
    Corrections,
    GivenLabels,
    IgnoreLabels,
    Output,
    To,
    Replace,
    Force,
    /// Any other, by its name in snake case.
    Other(&'static str),
}

impl Setting {
    /// Its name in snake case, such as `text_column`.
    pub fn name(self) -> String {
        if let Self::Other(name) = self {
            return name.to_owned();
        }
        let mut name = String::new();
        for letter in format!("{self:?}").chars() {
            name.extend((letter.is_uppercase() && !name.is_empty()).then_some('_'));
            name.push(letter.to_ascii_lowercase());
        }
        name
    }

    /// A mention of this option with a value.
    pub fn is(self, value: impl Into<String>) -> Message {
        Message(vec![Part::Setting(self, Some(value.into()))])
    }
}

/// Text for a user, with mentions of options. [`message!`](crate::message!) joins one from its parts.
///
/// ```
/// use langseam_core::{Setting, message};
///
/// let advice = message!["if it is running text, pass ", Setting::From.is("text")];
/// assert_eq!(advice.to_string(), "if it is running text, pass `from = text`");
/// let flag = |setting: Setting, value: Option<&str>| format!("--{} {}", setting.name(), value.unwrap());
/// assert_eq!(advice.worded(flag), "if it is running text, pass --from text");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Text(String),
    Setting(Setting, Option<String>),
}

/// Joins strings, [`Setting`]s and messages into one [`Message`].
#[macro_export]
macro_rules! message {
    ($($part:expr),+ $(,)?) => {
        <$crate::Message as FromIterator<$crate::Message>>::from_iter([$($crate::Message::from($part)),+])
    };
}

impl Message {
    /// The same, with `suffix` after each value that it gives for `option`.
    pub fn with_suffix(mut self, option: Setting, suffix: &str) -> Self {
        for part in &mut self.0 {
            if let Part::Setting(setting, Some(value)) = part
                && *setting == option
            {
                value.push_str(suffix);
            }
        }
        self
    }

    /// The text, with each option and its value as `spell` writes them.
    pub fn worded(&self, spell: impl Fn(Setting, Option<&str>) -> String) -> String {
        let parts = self.0.iter().map(|part| match part {
            Part::Text(text) => text.clone(),
            Part::Setting(setting, value) => spell(*setting, value.as_deref()),
        });
        parts.collect()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(|setting, value| match value {
            Some(value) => format!("`{} = {value}`", setting.name()),
            None => format!("`{}`", setting.name()),
        }))
    }
}

impl std::error::Error for Message {}

impl FromIterator<Message> for Message {
    fn from_iter<I: IntoIterator<Item = Message>>(parts: I) -> Self {
        Self(parts.into_iter().flat_map(|message| message.0).collect())
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self(vec![Part::Text(text)])
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Self(vec![Part::Setting(setting, None)])
    }
}

/// Keeps the mentions of a message that travelled inside an I/O error, as a writer's refusal does.
impl From<&std::io::Error> for Message {
    fn from(error: &std::io::Error) -> Self {
        let inner = error.get_ref().and_then(|inner| inner.downcast_ref::<Self>());
        inner.cloned().unwrap_or_else(|| error.to_string().into())
    }
}
