//! From bytes to documents.

mod decode;
mod rows;
mod table;
mod text;
mod tokens;

use std::io::{Cursor, Read};
use std::path::Path;

use encoding_rs::Encoding;

use crate::mail::{self, MailReader};
use crate::transcript::{chat, conllu, eaf};
use crate::{Document, Error};
pub use decode::read_to_string;
pub use text::Unit;
pub(crate) use {decode::Window, table::Table};

/// The bytes of one input.
pub type Source<'a> = Box<dyn Read + Send + 'a>;

/// How much of an input's start is looked at to tell its format.
const HEAD_BYTES: u64 = 1024;

/// Streams the documents of one input. It lends each, so that short ones cost no allocation.
pub trait Reader: Send {
    /// Moves to the next document or piece; `false` at the end. After [`Error::Skipped`] it may be called again.
    fn advance(&mut self) -> Result<bool, Error>;

    /// The document or piece that [`Reader::advance`] moved to.
    fn document(&self) -> Document<'_>;
}

/// A format that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputFormat {
    /// Running text.
    Text,
    /// A token a line, with tab-separated columns.
    Tokens,
    /// A CHAT transcript.
    Chat,
    /// A CoNLL-U treebank.
    Conllu,
    /// An ELAN annotation file.
    Eaf,
    /// A mailbox of many messages.
    Mbox,
    /// One mail message.
    Eml,
    /// One message of a Maildir.
    Maildir,
}

impl InputFormat {
    /// Every format, by its name on the command line.
    pub const NAMES: &[(&str, Self)] = &[
        ("text", Self::Text),
        ("tokens", Self::Tokens),
        ("chat", Self::Chat),
        ("conllu", Self::Conllu),
        ("eaf", Self::Eaf),
        ("mbox", Self::Mbox),
        ("eml", Self::Eml),
        ("maildir", Self::Maildir),
    ];

    /// The format that a file's first characters or its name show.
    fn of(path: &Path, head: &str) -> Option<Self> {
        if tokens::starts_with_columns(head) {
            return Some(Self::Tokens);
        }
        if mail::is_in_maildir(path) {
            return Some(Self::Maildir);
        }
        match path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase().as_str() {
            "txt" | "text" => Some(Self::Text),
            "tokens" | "tsv" => Some(Self::Tokens),
            "mbox" | "mbx" => Some(Self::Mbox),
            "eml" => Some(Self::Eml),
            "cha" => Some(Self::Chat),
            "conllu" => Some(Self::Conllu),
            "eaf" => Some(Self::Eaf),
            _ if chat::starts(head) => Some(Self::Chat),
            _ if conllu::starts(head) => Some(Self::Conllu),
            _ if eaf::starts(head) => Some(Self::Eaf),
            _ => mail::format_of(path, head),
        }
    }
}

/// How to read an input.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// Its format. Left out, it goes by the file's start and extension, and is otherwise `text`.
    pub format: Option<InputFormat>,
    /// What a document is in `text`.
    pub unit: Unit,
    /// The names or types of the tiers that hold the speech in `eaf`. Left out, the obvious ones.
    pub tiers: Vec<String>,
    /// Its encoding, unless it has a byte-order mark. Left out, UTF-8.
    pub encoding: Option<&'static Encoding>,
    /// How many threads may parse a mailbox. Left out, one.
    pub threads: usize,
    /// Whether it must hold labels, so that what would pass for `text` is read as `tokens`.
    pub labelled: bool,
}

/// Starts to read `source`. `path` serves only to tell its format.
pub fn open<'a>(
    mut source: Source<'a>,
    path: &Path,
    options: &ReadOptions,
) -> Result<Box<dyn Reader + 'a>, Error> {
    let mut head = Vec::new();
    source.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    let start = options.encoding.unwrap_or(encoding_rs::UTF_8).decode(&head).0;
    let format = options.format.or_else(|| InputFormat::of(path, &start)).unwrap_or(InputFormat::Text);
    let source: Source<'a> = Box::new(Cursor::new(head.clone()).chain(source));
    Ok(match format {
        InputFormat::Text if options.labelled && options.format.is_none() => {
            Box::new(tokens::TokensReader::new(source, options))
        }
        InputFormat::Text => Box::new(text::TextReader::new(source, options)),
        InputFormat::Tokens => Box::new(tokens::TokensReader::new(source, options)),
        InputFormat::Chat => chat::open(source, options),
        InputFormat::Conllu => Box::new(conllu::ConlluReader::new(source, options)),
        InputFormat::Eaf => eaf::open(source, options),
        InputFormat::Mbox => Box::new(MailReader::mailbox(mail::with_line_feeds(source, &head), options)),
        InputFormat::Eml | InputFormat::Maildir => {
            Box::new(MailReader::single(mail::with_line_feeds(source, &head), options))
        }
    })
}
