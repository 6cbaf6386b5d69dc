//! Running text, tokens and mail, through the tokeniser to the writers.

#![no_main]

use langseam_formats::{InputFormat, OutputFormat, ReadOptions, Unit};
use langseam_fuzz::{read, write};

libfuzzer_sys::fuzz_target!(init: langseam_fuzz::prepare(), |bytes: &[u8]| {
    use OutputFormat::{Color, Conllu, Jsonl, Spans, Tokens};
    let (unit, to) = (Unit::NAMES[bytes.len() % 3].1, [Color, Conllu, Jsonl, Spans, Tokens][bytes.len() % 5]);
    for from in [InputFormat::Text, InputFormat::Tokens, InputFormat::Mbox, InputFormat::Eml] {
        let options = ReadOptions { format: Some(from), unit, ..ReadOptions::default() };
        let Some(batch) = read(bytes, "", &options) else { continue };
        let output = write(&batch, to, false).expect("these formats take any input");
        assert!(str::from_utf8(&output).is_ok());
    }
});
