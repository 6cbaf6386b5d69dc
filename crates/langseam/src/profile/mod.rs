//! What is known of a language before any text is seen: the built-in profiles, and the decisions that rest on
//! them alone.

mod builtin;
mod candidates;
mod chain;
mod present;
mod recognise;
mod table;
#[cfg(all(test, feature = "builtin"))]
mod tests;

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub use builtin::BuiltinLanguage;
pub(crate) use present::{Presence, present};
pub(crate) use recognise::{Recognition, recognise};
use table::Table;

use crate::text::Script;

/// A character model of one language's words, as they occur in running text. It is cheap to clone.
#[derive(Clone)]
pub(crate) struct Profile(Bytes);

#[derive(Clone)]
enum Bytes {
    Builtin(&'static [u8]),
    Loaded(Arc<[u8]>),
}

impl Profile {
    /// The profile that `bytes` hold, unless they are damaged.
    pub fn from_bytes(bytes: &[u8]) -> Option<Profile> {
        Table::open(bytes)?.is_sound().then(|| Profile(Bytes::Loaded(bytes.into())))
    }

    pub fn bytes(&self) -> &[u8] {
        match &self.0 {
            Bytes::Builtin(bytes) => bytes,
            Bytes::Loaded(bytes) => bytes,
        }
    }

    /// Whether the profile describes the language as written in `script`.
    pub fn covers(&self, script: Script) -> bool {
        self.table().scripts.contains(&script.0)
    }

    /// Gives the natural log of the probability that a word of this language has a key, which is always finite;
    /// `None` in a script that the profile does not cover.
    pub fn scorer(&self) -> impl Fn(&str, Script) -> Option<f32> {
        let table = self.table();
        move |key, script| table.scripts.contains(&script.0).then(|| table.log_probability(key))
    }

    #[inline]
    fn table(&self) -> Table<'_> {
        Table::open(self.bytes()).expect("loaded profiles are checked, and built-in ones tested")
    }
}

impl PartialEq for Profile {
    fn eq(&self, other: &Profile) -> bool {
        self.bytes() == other.bytes()
    }
}

impl fmt::Debug for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Profile({} bytes)", self.bytes().len())
    }
}

impl Serialize for Profile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.bytes().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Profile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Profile, D::Error> {
        Profile::from_bytes(&Vec::deserialize(deserializer)?)
            .ok_or_else(|| de::Error::custom("a profile is damaged"))
    }
}
