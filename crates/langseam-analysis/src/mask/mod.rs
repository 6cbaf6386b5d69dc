//! Keeps e-mail addresses, phone numbers and links out of figures and reports.

mod masker;
mod phone;
mod text;

pub(crate) use masker::Masker;
pub(crate) use text::{ADDRESS, find_masks};
