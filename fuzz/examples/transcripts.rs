//! CHAT, CoNLL-U, ELAN and TextGrid. What we write back must read as the same tokens.

#![no_main]

use langseam_formats::{InputFormat, OutputFormat, ReadOptions};
use langseam_fuzz::{forms, read, write};

libfuzzer_sys::fuzz_target!(init: langseam_fuzz::prepare(), |bytes: &[u8]| {
    for (from, to) in [
        (InputFormat::Chat, OutputFormat::Chat),
        (InputFormat::Conllu, OutputFormat::Conllu),
        (InputFormat::Eaf, OutputFormat::Eaf),
        (InputFormat::TextGrid, OutputFormat::TextGrid),
    ] {
        let tiers = if bytes.len().is_multiple_of(4) { vec!["speech".to_owned()] } else { Vec::new() };
        let options = ReadOptions { format: Some(from), tiers, ..ReadOptions::default() };
        let Some(batch) = read(bytes, "", &options) else { continue };
        write(&batch, OutputFormat::Tokens, false);
        let replace = !bytes.len().is_multiple_of(3);
        let Some(output) = write(&batch, to, replace) else { continue };
        // Whether a file with a NUL counts as binary depends on its length.
        if output.contains(&0) {
            continue;
        }
        let again = read(&output, "", &options).expect("our output can be read");
        // A malformed word such as `a.@s` is another without its mark.
        let loses_marks = from == InputFormat::Chat && replace && bytes.windows(2).any(|pair| pair == b"@s");
        assert!(loses_marks || forms(&again) == forms(&batch));
    }
});
