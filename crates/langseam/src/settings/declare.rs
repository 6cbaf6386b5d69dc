//! Declares an option once: as a typed field, and as a row of a table from which each front end makes its flags or
//! keywords.

use std::ffi::OsStr;

/// A struct of options.
pub trait Group: Default + 'static {
    /// What the options are for, as a heading.
    const TITLE: &'static str;
    /// The options, in the order of their fields.
    const OPTIONS: &'static [Declaration<Self>];
}

/// How many values an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    /// None: it is on or off.
    Nothing,
    /// One.
    One,
    /// Any number, given one at a time.
    Several,
}

/// One option of the [`Group`] `G`.
pub struct Declaration<G> {
    /// Its field's name.
    pub name: &'static str,
    /// What help calls its value. If that ends in `,...`, one value may hold several with commas between them.
    pub value_name: &'static str,
    /// What it means.
    pub help: &'static str,
    /// How many values it takes.
    pub takes: Takes,
    /// The values to choose from, or none if they are not listed.
    pub choices: fn() -> Vec<&'static str>,
    pub(super) parse: fn(&mut G, &OsStr) -> Result<(), String>,
    pub(super) is_set: fn(&G) -> bool,
}

impl<G> Declaration<G> {
    /// Sets the option from text, adds to it, or turns it on. An error says what to write instead.
    pub fn set(&self, group: &mut G, value: &OsStr) -> Result<(), String> {
        match value.to_str().filter(|_| self.value_name.ends_with(",...")) {
            Some(list) => list.split(',').try_for_each(|value| (self.parse)(group, value.as_ref())),
            None => (self.parse)(group, value),
        }
    }
}

/// The names of the options that are set in `group`.
pub(crate) fn given<G: Group>(group: &G) -> impl Iterator<Item = &'static str> {
    G::OPTIONS.iter().filter(|option| (option.is_set)(group)).map(|option| option.name)
}

/// The type of an option's value.
pub(super) trait Value: Sized {
    fn parse(text: &OsStr) -> Result<Self, String>;

    fn choices() -> Vec<&'static str> {
        Vec::new()
    }
}

/// The type of an option's field.
pub(super) trait Field {
    const TAKES: Takes;
    fn parse(&mut self, text: &OsStr) -> Result<(), String>;
    fn is_set(&self) -> bool;

    fn choices() -> Vec<&'static str> {
        Vec::new()
    }
}

impl Field for bool {
    const TAKES: Takes = Takes::Nothing;

    fn parse(&mut self, _: &OsStr) -> Result<(), String> {
        *self = true;
        Ok(())
    }

    fn is_set(&self) -> bool {
        *self
    }
}

impl<T: Value> Field for Option<T> {
    const TAKES: Takes = Takes::One;

    fn parse(&mut self, text: &OsStr) -> Result<(), String> {
        T::parse(text).map(|value| *self = Some(value))
    }

    fn is_set(&self) -> bool {
        self.is_some()
    }

    fn choices() -> Vec<&'static str> {
        T::choices()
    }
}

impl<T: Value> Field for Vec<T> {
    const TAKES: Takes = Takes::Several;

    fn parse(&mut self, text: &OsStr) -> Result<(), String> {
        T::parse(text).map(|value| self.push(value))
    }

    fn is_set(&self) -> bool {
        !self.is_empty()
    }
}

/// Declares a [`Group`]. Each field has one line of documentation, which is its help, and a name for its value.
macro_rules! group {
    (
        #[doc = $doc:literal]
        pub struct $group:ident {
            $(#[doc = $help:literal] $name:ident $($value_name:literal)?: $type:ty,)+
        }
    ) => {
        #[doc = $doc]
        #[derive(Clone, Debug, Default)]
        #[non_exhaustive]
        pub struct $group {
            $(#[doc = $help] pub $name: $type,)+
        }

        impl Group for $group {
            const TITLE: &'static str = stringify!($group);
            const OPTIONS: &'static [Declaration<Self>] = &[$(Declaration {
                name: stringify!($name),
                value_name: concat!($($value_name)?),
                help: $help.trim_ascii(),
                takes: <$type as Field>::TAKES,
                choices: <$type as Field>::choices,
                parse: |group, text| Field::parse(&mut group.$name, text),
                is_set: |group| Field::is_set(&group.$name),
            }),+];
        }
    };
}
pub(super) use group;
