//! From bytes to documents.

mod cells;
mod decode;
mod delimited;
mod grid;
mod json;
mod json_tokens;
mod merged;
mod own_tsv;
mod record;
mod roles;
mod rows;
mod sheet_values;
mod sheets;
mod syntax;
mod table;
mod text;
mod token_rows;
mod tokens;
mod whatsapp;
mod xlsx;

use std::io::{Cursor, Read};
use std::path::Path;

use encoding_rs::Encoding;
use langseam_core::Message;

use crate::mail::{self, MailReader};
use crate::transcript::{chat, conllu, eaf};
use crate::{Compression, DateOrder, Document, Error, OutputFormat, unpacked};
pub use cells::Cells;
pub use decode::read_to_string;
use delimited::Delimited;
use sheets::SheetReader;
pub use text::Unit;
pub use token_rows::one_line;
pub(crate) use {decode::Window, table::Table};

/// The bytes of one input.
pub type Source<'a> = Box<dyn Read + Send + 'a>;

/// How much of an input's start is looked at to tell its format.
const HEAD_BYTES: u64 = 4096;

/// Streams the documents of one input. It lends each, so that short ones cost no allocation.
pub trait Reader: Send {
    /// Moves to the next document or piece; `false` at the end. After [`Error::Skipped`] it may be called again.
    fn advance(&mut self) -> Result<bool, Error>;

    /// The document or piece that [`Reader::advance`] moved to.
    fn document(&self) -> Document<'_>;

    /// What the user should know of an input that has been read to its end.
    fn notes(&self) -> Vec<Message> {
        Vec::new()
    }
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
    /// A table with commas, or whichever separator it proves to have.
    Csv,
    /// A table with tabs.
    Tsv,
    /// An Excel workbook.
    Xlsx,
    /// A JSON object for each document.
    Jsonl,
    /// An exported WhatsApp chat.
    WhatsApp,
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
        ("csv", Self::Csv),
        ("tsv", Self::Tsv),
        ("xlsx", Self::Xlsx),
        ("jsonl", Self::Jsonl),
        ("whatsapp", Self::WhatsApp),
        ("mbox", Self::Mbox),
        ("eml", Self::Eml),
        ("maildir", Self::Maildir),
    ];

    /// The same format for writing, if it can be written.
    pub fn output(self) -> Option<OutputFormat> {
        let (name, _) = Self::NAMES.iter().find(|(_, format)| *format == self)?;
        OutputFormat::NAMES.iter().find(|(written, _)| written == name).map(|&(_, format)| format)
    }

    /// The format that a file's first characters or its name show.
    fn of(path: &Path, head: &str, options: &ReadOptions) -> Option<Self> {
        if tokens::starts_with_columns(head) {
            return Some(Self::Tokens);
        }
        if mail::is_in_maildir(path) {
            return Some(Self::Maildir);
        }
        match path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase().as_str() {
            // Excel saves its "Unicode Text" tables so.
            "txt" if delimited::is_table_in_text(head, options.text_column.as_deref()) => Some(Self::Tsv),
            "txt" | "text" => whatsapp::is_export(path, head).then_some(Self::WhatsApp),
            "tsv" | "tab" if delimited::is_table(head, options.text_column.as_deref()) => Some(Self::Tsv),
            "csv" => Some(Self::Csv),
            // The other kinds of workbook are refused with the remedy.
            "xlsx" | "xlsm" | "xls" | "xlsb" | "ods" => Some(Self::Xlsx),
            "jsonl" | "ndjson" | "json" => Some(Self::Jsonl),
            "tokens" | "tsv" => Some(Self::Tokens),
            "mbox" | "mbx" => Some(Self::Mbox),
            "eml" => Some(Self::Eml),
            "cha" => Some(Self::Chat),
            "conllu" => Some(Self::Conllu),
            "eaf" => Some(Self::Eaf),
            _ if chat::starts(head) => Some(Self::Chat),
            _ if conllu::starts(head) => Some(Self::Conllu),
            _ if eaf::starts(head) => Some(Self::Eaf),
            _ if whatsapp::is_export(path, head) => Some(Self::WhatsApp),
            _ if delimited::is_our_table(head, b',') => Some(Self::Csv),
            _ if delimited::is_our_table(head, b'\t') => Some(Self::Tsv),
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
    /// The language of the words without `Lang` in `conllu`. Left out, the one in a file name of UD's kind.
    pub default_language: Option<String>,
    /// Whether mail keeps its quotations and signatures.
    pub keep_quoted: bool,
    /// The name or number of the column that holds the text in a table or JSON. Left out, the obvious one.
    pub text_column: Option<String>,
    /// The order of the numbers in a chat's dates. Left out, what its dates show.
    pub date_order: Option<DateOrder>,
    /// Its encoding, unless it has a byte-order mark. Left out, UTF-8.
    pub encoding: Option<&'static Encoding>,
    /// How many threads may parse a mailbox. Left out, one.
    pub threads: usize,
    /// Whether it must hold labels, so that what would pass for `text` is read as `tokens`.
    pub labelled: bool,
}

/// The format of `source`, its first bytes, and the rest of them, all unpacked.
fn start<'a>(
    source: Source<'a>,
    path: &Path,
    options: &ReadOptions,
) -> Result<(InputFormat, Vec<u8>, Source<'a>), Error> {
    let (mut source, mut head) = (unpacked(source, path)?, Vec::with_capacity(HEAD_BYTES as usize));
    source.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    let shown = || {
        let text = options.encoding.unwrap_or(encoding_rs::UTF_8).decode(&head).0;
        InputFormat::of(&Compression::split(path).1, &text, options)
    };
    let fallback = match options.text_column {
        // Only a table or JSON has columns.
        Some(_) if head.trim_ascii_start().starts_with(b"{") => InputFormat::Jsonl,
        Some(_) if Compression::split(path).1.extension().is_none() => InputFormat::Csv,
        _ if options.labelled => InputFormat::Tokens,
        _ => InputFormat::Text,
    };
    Ok((options.format.or_else(shown).unwrap_or(fallback), head, source))
}

/// The format that [`open`] would read `source` in.
pub fn detect(source: Source<'_>, path: &Path, options: &ReadOptions) -> Result<InputFormat, Error> {
    Ok(start(source, path, options)?.0)
}

/// The ISO 639 codes of the languages that `source` says it is in, as a CHAT transcript does in `@Languages`.
pub fn declared_languages(
    source: Source<'_>,
    path: &Path,
    options: &ReadOptions,
) -> Result<Vec<String>, Error> {
    let (format, head, _) = start(source, path, options)?;
    let head = options.encoding.unwrap_or(encoding_rs::UTF_8).decode(&head).0;
    let mut codes = if format == InputFormat::Chat { chat::declared_languages(&head) } else { Vec::new() };
    codes.retain(|code| langseam_core::Languages::is_code(code) && crate::long_code(code).is_some());
    Ok(codes)
}

/// Starts to read `source`, which may be compressed. `path` serves only to tell its format.
pub fn open<'a>(
    source: Source<'a>,
    path: &Path,
    options: &ReadOptions,
) -> Result<Box<dyn Reader + 'a>, Error> {
    let (format, head, source) = start(source, path, options)?;
    let source: Source<'a> = Box::new(Cursor::new(head.clone()).chain(source));
    Ok(match format {
        InputFormat::Text => Box::new(text::TextReader::new(source, options)),
        InputFormat::Tokens => Box::new(tokens::TokensReader::new(source, options)),
        InputFormat::Chat => chat::open(source, options),
        InputFormat::Conllu => Box::new(conllu::ConlluReader::new(source, path, options)),
        InputFormat::Eaf => eaf::open(source, &head, options)?,
        InputFormat::Csv | InputFormat::Tsv => {
            Box::new(SheetReader::new(Delimited::new(source, format == InputFormat::Tsv, options), options))
        }
        InputFormat::Xlsx => Box::new(SheetReader::new(xlsx::Workbook::new(source)?, options)),
        InputFormat::Jsonl => Box::new(json::JsonReader::new(source, options)),
        InputFormat::WhatsApp => Box::new(whatsapp::WhatsAppReader::new(source, options)?),
        InputFormat::Mbox => Box::new(MailReader::mailbox(mail::with_line_feeds(source, &head), options)),
        InputFormat::Eml | InputFormat::Maildir => {
            Box::new(MailReader::single(mail::with_line_feeds(source, &head), options))
        }
    })
}
