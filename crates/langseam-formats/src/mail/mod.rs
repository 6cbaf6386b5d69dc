//! Reads e-mail: a document for each message, holding its writer's own words.
//!
//! A message goes through [`mime`] (which parts are the body), [`decode`] (their text), [`plain`] or [`html`]
//! (their lines), [`quotes`] (whose they are) and [`wrap`] (their paragraphs).

mod attribution;
mod decode;
mod fault;
mod history;
mod html;
mod maildir;
mod mbox;
mod message;
mod mime;
mod phrases;
mod plain;
mod quotes;
mod signature;
#[cfg(test)]
mod tests;
mod wrap;

use std::io::{self, BufReader, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use crate::{Document, Error, InputFormat, ReadOptions, Reader, Source};
use fault::{Fault, MAX_MESSAGE_BYTES};
pub(crate) use maildir::is_in_maildir;
pub use maildir::is_maildir_bookkeeping;
use mbox::{Mbox, Stored};
use message::Message;

/// How much of a mailbox is read at once: few system calls, and it stays in the cache.
const BLOCK_BYTES: usize = 64 << 10;

/// The format of a file with no telling extension, if it is mail. Mail programs name their files `Inbox`
/// or `cur/1096917120.M1P2.host`.
pub(crate) fn format_of(path: &Path, head: &str) -> Option<InputFormat> {
    let is_header = |line: &str| {
        line.split_once(": ").is_some_and(|(name, _)| name.bytes().all(|byte| byte.is_ascii_graphic()))
    };
    let mut lines = head.trim_start().lines();
    let first = lines.next()?;
    if mbox::is_separator(first.as_bytes()) && lines.next().is_some_and(is_header) {
        Some(InputFormat::Mbox)
    } else {
        (maildir::root(path).is_some() && is_header(first)).then_some(InputFormat::Maildir)
    }
}

enum Store<'a> {
    Mailbox(Mbox<BufReader<Source<'a>>>),
    /// A file of one message, until it is read.
    Single(Option<Source<'a>>),
}

impl Store<'_> {
    fn next_message(&mut self) -> io::Result<Option<Stored>> {
        match self {
            Self::Mailbox(mbox) => mbox.next_message(),
            Self::Single(source) => {
                let Some(source) = source.take() else { return Ok(None) };
                let mut bytes = Vec::new();
                source.take(MAX_MESSAGE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
                Ok(Some(Stored { line: 1, bytes }))
            }
        }
    }
}

/// The messages of an mbox, or the one in an `.eml` or Maildir file.
pub(crate) struct MailReader<'a> {
    store: Store<'a>,
    encoding: &'static Encoding,
    /// Broken messages count too, so that an id tells a message's place in its mailbox.
    count: u64,
    id: String,
    message: Message,
}

impl<'a> MailReader<'a> {
    pub fn mailbox(source: Source<'a>, options: &ReadOptions) -> Self {
        Self::new(Store::Mailbox(Mbox::new(BufReader::with_capacity(BLOCK_BYTES, source))), options)
    }

    pub fn single(source: Source<'a>, options: &ReadOptions) -> Self {
        Self::new(Store::Single(Some(source)), options)
    }

    fn new(store: Store<'a>, options: &ReadOptions) -> Self {
        let encoding = options.encoding.unwrap_or(UTF_8);
        Self { store, encoding, count: 0, id: String::new(), message: Message::default() }
    }
}

impl Reader for MailReader<'_> {
    fn advance(&mut self) -> Result<bool, Error> {
        let Some(Stored { line, bytes }) = self.store.next_message()? else { return Ok(false) };
        self.count += 1;
        self.id = self.count.to_string();
        self.message = Message::parse(&bytes, self.encoding).map_err(|fault| match fault {
            Fault::NoHeaders | Fault::Utf16 if matches!(&self.store, Store::Mailbox(mbox) if !mbox.has_separators()) => {
                Error::Invalid { line, problem: format!("this is not an mbox: {fault}") }
            }
            _ => Error::Skipped { line, problem: format!("message {} is left out: {fault}", self.id) },
        })?;
        Ok(true)
    }

    fn document(&self) -> Document<'_> {
        Document { metadata: &self.message.metadata, ..Document::new(&self.id, &self.message.text) }
    }
}
