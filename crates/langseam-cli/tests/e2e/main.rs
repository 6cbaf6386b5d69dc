//! Tests of the real binary.

mod bad_input;
mod commands;
mod formats;
mod harness;
mod output;
mod slides;
mod text_handling;
mod transcripts;
