//! Word-level language identification for code-switched text.

pub use langseam_core::*;
