//! Reads e-mail: a document for each message, holding its writer's own words.
//!
//! A message goes through [`mime`] (which parts are the body), [`decode`] (their text), [`plain`] or [`html`]
//! (their lines), [`boilerplate`] (which a program wrote), [`quotes`] (whose they are) and [`wrap`] (their paragraphs).

mod attribution;
mod boilerplate;
mod decode;
mod fault;
mod folders;
mod headers;
mod history;
mod html;
mod left_out;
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

use std::collections::VecDeque;
use std::io::{self, BufReader, Read};
use std::path::Path;
use std::{panic, thread};

use encoding_rs::UTF_8;

use crate::{Document, Error, ReadOptions, Reader, Source};
use fault::{Fault, MAX_MESSAGE_BYTES};
pub(crate) use folders::is_in_maildir;
pub use folders::{is_mail_side_file, is_maildir};
pub use left_out::LeftOut;
use mbox::{Mbox, Stored};
use message::{Message, Options};

/// How much of a mailbox is read at once: few system calls, and it stays in the cache.
const BLOCK_BYTES: usize = 64 << 10;

/// How much mail each thread parses at a time. More costs memory; less, the starting of threads.
const SHARE_BYTES: usize = 512 << 10;
/// The most threads that parse. One thread splits the mailbox, and cannot feed more.
const MAX_THREADS: usize = 8;

/// Whether a file starts as a mailbox does. Mail programs give theirs no extension.
pub(crate) fn starts_mailbox(head: &str) -> bool {
    let mut lines = first_lines(head);
    lines.next().is_some_and(|first| mbox::is_separator(first) || mbox::is_bare_separator(first))
        && lines.next().is_some_and(mbox::is_header)
}

/// Whether a file is a Maildir's message, such as `cur/1096917120.M1P2.host`, by its place and its first line.
pub(crate) fn starts_maildir_message(path: &Path, head: &str) -> bool {
    folders::root(path).is_some() && first_lines(head).next().is_some_and(mbox::is_header)
}

fn first_lines(head: &str) -> impl Iterator<Item = &[u8]> {
    head.split(['\r', '\n']).filter(|line| !line.trim().is_empty()).map(str::as_bytes)
}

/// Mends the line ends of mail from the classic Mac OS, which are lone carriage returns.
pub(crate) fn with_line_feeds<'a>(source: Source<'a>, head: &[u8]) -> Source<'a> {
    struct LineFeeds<'a>(Source<'a>);
    impl Read for LineFeeds<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let read = self.0.read(buffer)?;
            buffer[..read].iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
            Ok(read)
        }
    }
    let has_lone_return = head.windows(2).any(|pair| pair[0] == b'\r');
    if has_lone_return && !head.contains(&b'\n') { Box::new(LineFeeds(source)) } else { source }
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

    /// The next messages, up to one thread's share.
    fn next_share(&mut self) -> io::Result<Vec<Stored>> {
        let (mut share, mut size) = (Vec::new(), 0);
        while size < SHARE_BYTES
            && let Some(stored) = self.next_message()?
        {
            size += size_of::<Stored>() + stored.bytes.len();
            share.push(stored);
        }
        Ok(share)
    }
}

/// The line on which a message starts, and what became of it.
type Parsed = (u64, Result<Option<Message>, Fault>);

/// The messages of an mbox, or the one in an `.eml` or Maildir file.
pub(crate) struct MailReader<'a> {
    store: Store<'a>,
    options: Options,
    threads: usize,
    ahead: VecDeque<Parsed>,
    /// Broken messages count too, so that an id tells a message's place in its mailbox.
    count: u64,
    id: String,
    message: Message,
    left_out: LeftOut,
}

impl<'a> MailReader<'a> {
    pub fn mailbox(source: Source<'a>, options: &ReadOptions) -> Self {
        Self::new(Store::Mailbox(Mbox::new(BufReader::with_capacity(BLOCK_BYTES, source))), options)
    }

    pub fn single(source: Source<'a>, options: &ReadOptions) -> Self {
        Self::new(Store::Single(Some(source)), options)
    }

    fn new(store: Store<'a>, options: &ReadOptions) -> Self {
        let (encoding, in_mailbox) = (options.encoding.unwrap_or(UTF_8), matches!(store, Store::Mailbox(_)));
        Self {
            store,
            options: Options { encoding, keep_quoted: options.keep_quoted, in_mailbox },
            threads: options.threads.clamp(1, MAX_THREADS),
            ahead: VecDeque::new(),
            count: 0,
            id: String::new(),
            message: Message::default(),
            left_out: LeftOut::default(),
        }
    }

    /// Parses a share on each thread. Parsing takes several times as long as splitting the mailbox.
    fn read_ahead(&mut self) -> io::Result<()> {
        let options = self.options;
        let parse = move |share: Vec<Stored>| -> Vec<Parsed> {
            share.iter().map(|stored| (stored.line, Message::parse(&stored.bytes, options))).collect()
        };
        let mut helpers = Vec::new();
        let mut share = self.store.next_share()?;
        // A short input starts no thread, and a huge message is not held beside others.
        let is_usual = |share: &[Stored]| {
            (SHARE_BYTES / 2..SHARE_BYTES * 4).contains(&share.iter().map(|stored| stored.bytes.len()).sum())
        };
        while helpers.len() + 1 < self.threads && is_usual(&share) {
            helpers.push(thread::Builder::new().spawn(move || parse(share))?);
            share = self.store.next_share()?;
        }
        let last = parse(share);
        for helper in helpers {
            self.ahead.extend(helper.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        self.ahead.extend(last);
        Ok(())
    }
}

impl Reader for MailReader<'_> {
    fn advance(&mut self) -> Result<bool, Error> {
        loop {
            if self.ahead.is_empty() {
                self.read_ahead()?;
            }
            let Some((line, parsed)) = self.ahead.pop_front() else { return Ok(false) };
            self.count += 1;
            let is_no_mailbox = matches!(&self.store, Store::Mailbox(mbox) if !mbox.has_separators());
            match parsed {
                Ok(Some(message)) => {
                    self.left_out += message.left_out;
                    (self.id, self.message) = (self.count.to_string(), message);
                    return Ok(true);
                }
                Ok(None) => self.left_out.deleted += 1,
                Err(fault @ (Fault::NoHeaders | Fault::Utf16)) if is_no_mailbox => {
                    return Err(Error::Invalid {
                        line,
                        problem: langseam_core::message!["this is not an mbox: ", fault],
                    });
                }
                Err(fault) => {
                    let problem =
                        langseam_core::message![format!("message {} is left out: ", self.count), fault];
                    return Err(Error::Skipped { line, problem });
                }
            }
        }
    }

    fn left_out(&self) -> LeftOut {
        self.left_out
    }

    fn document(&self) -> Document<'_> {
        Document { metadata: &self.message.metadata, ..Document::new(&self.id, &self.message.text) }
    }
}
