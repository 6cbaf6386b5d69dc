//! The conventions that interviews, subtitles and TextGrids share: speakers' labels, time stamps and notes on
//! what is not speech.

mod events;
mod label;
mod timestamp;
mod turn;

pub(crate) use events::{Brackets, ends_sentence};
pub(crate) use label::{Label, Style};
pub(crate) use timestamp::{clock, leading_stamp};
pub(crate) use turn::Turn;
