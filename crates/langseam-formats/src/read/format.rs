//! The formats that can be read. A new one needs a variant and a row of [`FORMATS`], and nothing else.

use super::delimited::{self, Delimited};
use super::head::{Head, Input};
use super::markup::{html, markdown, xml};
use super::sheets::SheetReader;
use super::{archive, docx, interview, json, subtitles, telegram, text, tokens, whatsapp, xlsx};
use crate::charset::{html_encoding, xml_encoding};
use crate::decode::read_whole;
use crate::limits::{MAX_EXTRACTED_BYTES, MAX_MARKDOWN_BYTES, MAX_TELEGRAM_BYTES};
use crate::mail::{self, MailReader};
use crate::transcript::{chat, conllu, eaf, textgrid};
use crate::{Error, OutputFormat, ReadOptions, Reader};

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
    /// An interview's transcript, whose turns start with a speaker's name.
    Interview,
    /// A Word document, which may be an interview.
    Docx,
    /// A Praat TextGrid.
    TextGrid,
    /// SRT or WebVTT subtitles.
    Subtitles,
    /// Telegram's export as JSON.
    Telegram,
    /// An HTML page.
    Html,
    /// Markdown.
    Markdown,
    /// XML, such as TEI.
    Xml,
}

impl InputFormat {
    /// Every format, by its name on the command line.
    pub const NAMES: &[(&str, Self)] = &{
        let (mut names, mut at) = ([("", Self::Text); FORMATS.len()], 0);
        while at < names.len() {
            let row = &FORMATS[at];
            names[row.format as usize] = (row.name, row.format);
            at += 1;
        }
        names
    };

    /// The same format for writing, if it can be written.
    pub fn output(self) -> Option<OutputFormat> {
        let (name, _) = Self::NAMES[self as usize];
        OutputFormat::NAMES.iter().find(|(written, _)| *written == name).map(|&(_, format)| format)
    }
}

type Open = for<'a> fn(Input<'a>, &ReadOptions) -> Result<Box<dyn Reader + 'a>, Error>;

pub(super) struct Format {
    pub format: InputFormat,
    name: &'static str,
    /// The extensions that its files may have, in small letters.
    pub extensions: &'static [&'static str],
    /// Whether a file's start shows the format.
    pub signature: fn(&Head<'_>) -> bool,
    pub open: Open,
}

/// Signatures are tried in this order. Of the formats that share an extension, the last needs no signature.
pub(super) const FORMATS: &[Format] = &[
    Format {
        format: InputFormat::Docx,
        name: "docx",
        extensions: &["docx", "docm"],
        signature: |head| head.is_zip_with("word/"),
        open: |input, options| docx::open(input.source, None, options),
    },
    Format {
        format: InputFormat::Xlsx,
        name: "xlsx",
        extensions: &["xlsx", "xlsm"],
        signature: |head| head.is_zip_with("xl/"),
        open: |input, options| Ok(Box::new(SheetReader::new(xlsx::Workbook::new(input.source)?, options))),
    },
    Format {
        format: InputFormat::Chat,
        name: "chat",
        extensions: &["cha"],
        signature: |head| chat::starts(head.start()),
        open: |input, options| Ok(chat::open(input.source, options)),
    },
    Format {
        format: InputFormat::Conllu,
        name: "conllu",
        extensions: &["conllu", "conll"],
        signature: |head| conllu::starts(head.start()),
        open: |input, options| Ok(Box::new(conllu::ConlluReader::new(input.source, &input.path, options))),
    },
    Format {
        format: InputFormat::Eaf,
        name: "eaf",
        extensions: &["eaf", "xml"],
        signature: |head| eaf::starts(head.start()),
        open: |input, options| eaf::open(input.source, &input.head, options),
    },
    Format {
        format: InputFormat::TextGrid,
        name: "textgrid",
        extensions: &["textgrid"],
        signature: |head| textgrid::starts(head.start()),
        open: |input, options| Ok(textgrid::open(input.source, options)),
    },
    Format {
        format: InputFormat::Subtitles,
        name: "subtitles",
        extensions: &["srt", "vtt"],
        signature: |head| subtitles::starts(head.start()),
        open: |input, options| {
            Ok(subtitles::extract(&read_whole(input.source, options.encoding, MAX_EXTRACTED_BYTES)?)?
                .into_reader())
        },
    },
    Format {
        format: InputFormat::Html,
        name: "html",
        extensions: &["html", "htm", "xhtml", "xml"],
        signature: |head| html::starts(head.start(), head.is_by_line() || head.extension == "xml"),
        open: |input, options| {
            let encoding = options.encoding.or_else(|| html_encoding(&input.head));
            Ok(html::extract(&read_whole(input.source, encoding, MAX_EXTRACTED_BYTES)?).into_reader())
        },
    },
    Format {
        format: InputFormat::Xml,
        name: "xml",
        extensions: &["xml", "tei"],
        signature: |head| xml::starts(head.start()),
        open: |input, options| {
            let encoding = xml_encoding(&input.head, options.encoding)?;
            Ok(xml::extract(&read_whole(input.source, encoding, MAX_EXTRACTED_BYTES)?)?.into_reader())
        },
    },
    Format {
        format: InputFormat::Markdown,
        name: "markdown",
        extensions: &["md", "markdown", "rmd", "qmd"],
        signature: |_| false,
        open: |input, options| {
            Ok(markdown::extract(&read_whole(input.source, options.encoding, MAX_MARKDOWN_BYTES)?)
                .into_reader())
        },
    },
    Format {
        format: InputFormat::Telegram,
        name: "telegram",
        extensions: &["json"],
        signature: |head| telegram::starts(&head.text),
        open: |input, options| {
            let text = read_whole(input.source, options.encoding, MAX_TELEGRAM_BYTES)?;
            Ok(Box::new(telegram::TelegramReader::new(text)?))
        },
    },
    Format {
        format: InputFormat::Jsonl,
        name: "jsonl",
        extensions: &["jsonl", "ndjson", "json"],
        signature: |head| !head.is_by_line() && json::starts(head.start()),
        open: |input, options| Ok(Box::new(json::JsonReader::new(input.source, options))),
    },
    Format {
        format: InputFormat::Csv,
        name: "csv",
        extensions: &["csv"],
        signature: |head| delimited::is_our_table(head.start(), b','),
        open: |input, options| {
            Ok(Box::new(SheetReader::new(Delimited::new(input.source, false, options), options)))
        },
    },
    Format {
        format: InputFormat::Tsv,
        name: "tsv",
        extensions: &["tsv"],
        signature: |head| {
            let (start, told) = (head.start(), head.options.text_column.as_deref());
            match head.extension.as_str() {
                "tsv" | "tab" => delimited::is_table(start, told),
                // Excel saves its "Unicode Text" tables so.
                "txt" => delimited::is_table_in_text(start, told),
                _ => delimited::is_our_table(start, b'\t'),
            }
        },
        open: |input, options| {
            Ok(Box::new(SheetReader::new(Delimited::new(input.source, true, options), options)))
        },
    },
    Format {
        format: InputFormat::Tokens,
        name: "tokens",
        extensions: &["tokens", "tsv", "conll"],
        signature: |_| false,
        open: |input, options| Ok(Box::new(tokens::TokensReader::new(input.source, options))),
    },
    Format {
        format: InputFormat::WhatsApp,
        name: "whatsapp",
        extensions: &["zip"],
        signature: |head| archive::is_zip(head.bytes) || whatsapp::is_export(head.path, head.start()),
        open: |Input { source, head, .. }, options| {
            let source = if archive::is_zip(&head) { archive::whatsapp_chat(source)? } else { source };
            Ok(Box::new(whatsapp::WhatsAppReader::new(source, options)?))
        },
    },
    Format {
        format: InputFormat::Mbox,
        name: "mbox",
        extensions: &["mbox", "mbx"],
        signature: |head| mail::starts_mailbox(head.start()),
        open: |input, options| {
            Ok(Box::new(MailReader::mailbox(mail::with_line_feeds(input.source, &input.head), options)))
        },
    },
    Format {
        format: InputFormat::Eml,
        name: "eml",
        extensions: &["eml"],
        signature: |_| false,
        open: open_message,
    },
    Format {
        format: InputFormat::Maildir,
        name: "maildir",
        extensions: &[],
        signature: |head| mail::starts_maildir_message(head.path, head.start()),
        open: open_message,
    },
    Format {
        format: InputFormat::Interview,
        name: "interview",
        extensions: &[],
        signature: |head| head.may_be_running_text() && !head.is_by_line() && interview::is_text(&head.text),
        open: |Input { source, head, .. }, options| match archive::is_zip(&head) {
            true => docx::open(source, Some(true), options),
            false => {
                Ok(interview::extract(&read_whole(source, options.encoding, MAX_EXTRACTED_BYTES)?)
                    .into_reader())
            }
        },
    },
    Format {
        format: InputFormat::Text,
        name: "text",
        extensions: &[],
        signature: |_| false,
        open: |Input { source, head, .. }, options| match archive::is_zip(&head) {
            true => docx::open(source, Some(false), options),
            false => Ok(Box::new(text::TextReader::new(source, options))),
        },
    },
];

fn open_message<'a>(input: Input<'a>, options: &ReadOptions) -> Result<Box<dyn Reader + 'a>, Error> {
    Ok(Box::new(MailReader::single(mail::with_line_feeds(input.source, &input.head), options)))
}
