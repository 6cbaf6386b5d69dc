//! Tests of the real binary.

mod bad_input;
mod candidates;
mod commands;
mod earlier_outputs;
mod folders;
mod formats;
mod harness;
mod interruption;
mod live;
mod mail;
mod many_languages;
mod markup;
mod merge;
mod output;
mod records;
mod report;
mod review;
mod sequence;
mod slides;
mod stats;
mod tables;
mod text_handling;
mod transcripts;
