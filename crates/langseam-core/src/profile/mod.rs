//! The built-in profiles, as users list them and as models hold them.

mod builtin;

use std::borrow::Cow;
use std::fmt;

use langseam_profiles::Scorer;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub use builtin::BuiltinLanguage;

/// A distribution over one language's words, as they occur in running text.
pub(crate) struct Profile(Cow<'static, [u8]>);

impl Profile {
    pub(crate) fn builtin(bytes: &'static [u8]) -> Self {
        Self(bytes.into())
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.0
    }

    #[inline]
    pub(crate) fn scorer(&self) -> Scorer<'_> {
        Scorer::open(&self.0).expect("loaded profiles are validated, and built-in ones tested")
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
        let bytes = Vec::deserialize(deserializer)?;
        let is_valid = Scorer::open(&bytes).is_some_and(|scorer| scorer.validate());
        is_valid.then(|| Profile(bytes.into())).ok_or_else(|| de::Error::custom("a profile is damaged"))
    }
}
