//! Part of the data of `langseam-profiles`, which alone can read it.

#![no_std]

/// Profiles, end to end.
pub static PROFILES: &[u8] = include_bytes!("../data/profiles.bin");

/// The index of the common profiles.
pub static INDEX: &[u8] = include_bytes!("../data/index.bin");
