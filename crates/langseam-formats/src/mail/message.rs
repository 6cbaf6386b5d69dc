//! One message, from its bytes to its writer's own words.

use encoding_rs::{Encoding, UTF_8};
use mail_parser::HeaderName;

use super::fault::{Fault, MAX_MESSAGE_BYTES};
use super::headers::{self, Headers};
use super::left_out::LeftOut;
use super::mbox::{is_bare_separator, is_separator, without_preamble};
use super::mime::{Part, Style};
use super::plain::Line;
use super::quotes::Context;
use super::{boilerplate, decode, html, plain, quotes, wrap};
use crate::Metadata;

/// How to read messages.
#[derive(Clone, Copy)]
pub(super) struct Options {
    /// Serves for text that does not declare its own.
    pub encoding: &'static Encoding,
    pub keep_quoted: bool,
    /// Whether they are in a mailbox, where deleted ones remain. A file of one message was saved on purpose.
    pub in_mailbox: bool,
}

/// What is kept of a message.
#[derive(Debug, Default)]
pub(super) struct Message {
    /// The writer's own words, a paragraph a line.
    pub text: String,
    pub metadata: Vec<Metadata>,
    pub left_out: LeftOut,
}

impl Message {
    /// `None` for a deleted message.
    pub fn parse(bytes: &[u8], options: Options) -> Result<Option<Self>, Fault> {
        let root = root(bytes)?;
        if options.in_mailbox && headers::is_deleted(&root) {
            return Ok(None);
        } else if bytes.len() > MAX_MESSAGE_BYTES {
            return Err(Fault::TooLarge);
        }
        let (headers, mut body) = (Headers::of(&root, options.encoding), root.body()?);
        let (sender, mut text, mut left_out) = (headers.sender(), String::new(), LeftOut::default());
        // A picture in a forwarded message splits it into parts, which are no more the writer's than its start.
        let mut is_in_other_message = false;
        for part in &body.texts {
            let decoded = decode::text(part, options.encoding)?;
            let style = part.style();
            let mut lines = match style {
                Style::Fixed => plain::fixed(&decoded),
                Style::Flowed { delete_space } => plain::flowed(&decoded, delete_space),
                Style::Html => html::lines(&decoded),
            };
            if options.keep_quoted {
                lines.iter_mut().for_each(Line::unmark);
            }
            if boilerplate::remove_lines(&mut lines) {
                body.unreadable = Some(Fault::Encrypted);
            }
            let own = if options.keep_quoted {
                lines.iter().map(|line| line.text.trim_end()).collect()
            } else {
                lines.iter_mut().for_each(|line| line.quoted |= is_in_other_message);
                let context =
                    Context { sender: &sender, may_be_empty: !text.is_empty() || headers.is_forwarded() };
                let own = quotes::own_lines(&lines, &context);
                is_in_other_message |= own.ends_in_other_message;
                left_out += own.left_out;
                own.lines
            };
            wrap::append(&mut text, &own, style == Style::Fixed);
        }
        if let Some(cleaned) = boilerplate::without_placeholders(&text) {
            text.clear();
            wrap::append(&mut text, &cleaned.lines().map(str::trim_end).collect::<Vec<_>>(), false);
        }
        match body.unreadable {
            Some(fault) if text.is_empty() => return Err(fault),
            unreadable => left_out.partly_read = unreadable.is_some().into(),
        }
        Ok(Some(Self { text, metadata: headers.into_metadata(), left_out }))
    }
}

/// The message as a part, without any `From` line of a mailbox before it.
fn root(bytes: &[u8]) -> Result<Part<'_>, Fault> {
    if Encoding::for_bom(bytes).is_some_and(|(marked, _)| marked != UTF_8) {
        return Err(Fault::Utf16);
    }
    let bytes = without_preamble(bytes);
    if bytes.is_empty() {
        return Err(Fault::Empty);
    }
    let first_line = bytes.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    let is_from_line = is_separator(first_line) || is_bare_separator(first_line);
    let root = Part::new(if is_from_line { &bytes[first_line.len()..] } else { bytes })?;
    if root.headers.iter().all(|header| matches!(header.name, HeaderName::Other(_))) {
        return Err(Fault::NoHeaders);
    }
    Ok(root)
}
