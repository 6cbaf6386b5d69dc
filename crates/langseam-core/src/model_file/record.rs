//! Converts between the model's structs and the records of [`super::schema`], field by field.

use std::borrow::Cow;

use crate::kinds::Vocabulary;

/// The stored form of a `T`.
pub(super) trait Record<T> {
    fn of(value: &T) -> Self;
    fn restore(self) -> T;
}

/// Declares records, each as `struct Name for Type { fields }`. Fields of the type that are not stored follow `except`
/// and start at their default, or all come from an expression after `else`.
macro_rules! records {
    ($(
        $(#[$doc:meta])* struct $name:ident for $type:path { $($field:ident: $record:ty),* $(,)? }
        $(except $cache:ident)? $(else $rest:expr)?;
    )*) => {$(
        $(#[$doc])*
        #[derive(serde::Serialize, serde::Deserialize)]
        pub(super) struct $name { $($field: $record),* }

        impl Record<$type> for $name {
            fn of(value: &$type) -> Self {
                Self { $($field: Record::of(&value.$field)),* }
            }

            fn restore(self) -> $type {
                $type { $($field: self.$field.restore(),)* $($cache: Default::default(),)? $(..$rest)? }
            }
        }
    )*};
}

/// The same for structs with one unnamed field.
macro_rules! newtype_records {
    ($(struct $name:ident for $type:path: $record:ty;)*) => {$(
        #[derive(serde::Serialize, serde::Deserialize)]
        pub(super) struct $name($record);

        impl Record<$type> for $name {
            fn of(value: &$type) -> Self {
                Self(Record::of(&value.0))
            }

            fn restore(self) -> $type {
                $type(self.0.restore())
            }
        }
    )*};
}

/// The same for enums whose variants have unnamed fields. A variant is stored as its position here.
macro_rules! enum_records {
    ($(enum $name:ident for $type:path { $($variant:ident $(($($field:ident: $record:ty),*))?),* $(,)? })*) => {$(
        #[derive(serde::Serialize, serde::Deserialize)]
        pub(super) enum $name { $($variant $(($($record),*))?),* }

        impl Record<$type> for $name {
            fn of(value: &$type) -> Self {
                type Value = $type;
                match value { $(Value::$variant $(($($field),*))? => Self::$variant $(($(Record::of($field)),*))?),* }
            }

            fn restore(self) -> $type {
                type Value = $type;
                match self { $(Self::$variant $(($($field),*))? => Value::$variant $(($($field.restore()),*))?),* }
            }
        }
    )*};
}

pub(super) use {enum_records, newtype_records, records};

macro_rules! stored_as_they_are {
    ($($type:ty),*) => {$(
        impl Record<$type> for $type {
            fn of(value: &Self) -> Self {
                value.clone()
            }

            fn restore(self) -> Self {
                self
            }
        }
    )*};
}

stored_as_they_are!(bool, u8, u16, u32, usize, f32, f64, char, String, Cow<'static, [u8]>);

/// Implements [`Record`] for a container of records, given both conversions.
macro_rules! container {
    ([$($generics:tt)*] $record:ty, $type:ty, $of:expr, $restore:expr) => {
        impl<T, R: Record<T>, $($generics)*> Record<$type> for $record {
            fn of(value: &$type) -> Self {
                let of: fn(&$type) -> Self = $of;
                of(value)
            }

            fn restore(self) -> $type {
                let restore: fn(Self) -> $type = $restore;
                restore(self)
            }
        }
    };
}

container!([] Box<R>, Box<T>, |one| R::of(one).into(), |one| R::restore(*one).into());
container!([] Option<R>, Option<T>, |one| one.as_ref().map(R::of), |one| one.map(R::restore));
container!([const N: usize] [R; N], [T; N], |all| all.each_ref().map(R::of), |all| all.map(R::restore));
container!([U, S: Record<U>] (R, S), (T, U), |(a, b)| (R::of(a), S::of(b)), |(a, b)| (a.restore(), b.restore()));
container!([] Vec<R>, Vec<T>, |all| all.iter().map(R::of).collect(), |all| all.into_iter().map(R::restore).collect());
container!(
    [] Vec<(String, R)>,
    Vocabulary<T>,
    |all| all.iter().map(|(key, value)| (key.to_string(), R::of(value))).collect(),
    |all| all.into_iter().map(|(key, value)| (key.into(), value.restore())).collect()
);
