//! HTML, Markdown and XML, whose text must stand where the source has it; and the other readers that extract text.

#![no_main]

use langseam_formats::{InputFormat, OutputFormat, ReadOptions};
use langseam_fuzz::{archive, read, write};

libfuzzer_sys::fuzz_target!(init: langseam_fuzz::prepare(), |bytes: &[u8]| {
    let to = [OutputFormat::Color, OutputFormat::Jsonl, OutputFormat::Csv, OutputFormat::Tokens][bytes.len() % 4];
    let label = |bytes: &[u8], format| {
        let options = ReadOptions { format, encoding: Some(encoding_rs::UTF_8), ..ReadOptions::default() };
        read(bytes, "", &options).inspect(|batch| drop(write(batch, to, false)))
    };
    for format in [InputFormat::Html, InputFormat::Markdown, InputFormat::Xml] {
        if let Some((batch, source)) = label(bytes, Some(format)).zip(str::from_utf8(bytes).ok()) {
            let source = source.strip_prefix('\u{feff}').unwrap_or(source);
            let text: String = batch.documents().map(|document| document.text).collect();
            assert_eq!(text.chars().count(), source.chars().count());
            assert!(text.chars().zip(source.chars()).all(|(kept, c)| kept == c || " \n\u{2060}".contains(kept)));
        }
    }
    for format in [InputFormat::Interview, InputFormat::Subtitles, InputFormat::Telegram] {
        label(bytes, Some(format));
    }
    label(bytes, None);
    label(&archive([(if bytes.starts_with(b"<") { "word/document.xml" } else { "_chat.txt" }, bytes)]), None);
});
