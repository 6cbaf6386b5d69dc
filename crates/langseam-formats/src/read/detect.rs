//! Tells an input's format by its name and its start, and opens its reader.

use std::path::Path;

use super::format::{FORMATS, InputFormat};
use super::head::{Head, Input};
use super::{tokens, unsupported};
use crate::transcript::chat;
use crate::{Error, ReadOptions, Reader, Source, mail};

/// The format that [`open`] would read `source` in.
pub fn detect(source: Source<'_>, path: &Path, options: &ReadOptions) -> Result<InputFormat, Error> {
    format_of(&Input::new(source, path)?, options)
}

/// The ISO 639 codes of the languages that `source` says it is in, as a CHAT transcript does in `@Languages`.
pub fn declared_languages(
    source: Source<'_>,
    path: &Path,
    options: &ReadOptions,
) -> Result<Vec<String>, Error> {
    let input = Input::new(source, path)?;
    if format_of(&input, options)? != InputFormat::Chat {
        return Ok(Vec::new());
    }
    let mut codes = chat::declared_languages(&Head::new(&input, options).text);
    codes.retain(|code| {
        langseam_core::Languages::is_code(code) && langseam_core::code::long_code(code).is_some()
    });
    Ok(codes)
}

/// Starts to read `source`, which may be compressed. `path` serves only to tell its format.
pub fn open<'a>(
    source: Source<'a>,
    path: &Path,
    options: &ReadOptions,
) -> Result<Box<dyn Reader + 'a>, Error> {
    let input = Input::new(source, path)?;
    let format = format_of(&input, options)?;
    let row = FORMATS.iter().find(|row| row.format == format).expect("every format has a row");
    (row.open)(input, options)
}

fn format_of(input: &Input<'_>, options: &ReadOptions) -> Result<InputFormat, Error> {
    if let Some(told) = options.format {
        return Ok(told);
    }
    let head = Head::new(input, options);
    // These two may have any extension.
    if tokens::starts_with_columns(head.start()) {
        return Ok(InputFormat::Tokens);
    } else if mail::is_in_maildir(head.path) {
        return Ok(InputFormat::Maildir);
    }
    unsupported::refuse(&head)?;
    let mut named = FORMATS.iter().filter(|row| row.extensions.contains(&head.extension.as_str()));
    let row = match named.next_back() {
        Some(last) => named.find(|row| (row.signature)(&head)).or(Some(last)),
        None => FORMATS.iter().find(|row| (row.signature)(&head)),
    };
    Ok(match (row, &options.text_column) {
        (Some(row), _) => row.format,
        // Only a table or JSON has columns.
        (None, Some(_)) if head.start().trim_start().starts_with('{') => InputFormat::Jsonl,
        (None, Some(_)) if head.extension.is_empty() => InputFormat::Csv,
        (None, _) if options.labelled => InputFormat::Tokens,
        (None, _) => InputFormat::Text,
    })
}
