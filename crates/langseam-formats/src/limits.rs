//! The limits on what is read. Each is far above real use, and keeps a broken file from filling the memory.

use langseam_core::{Message, message};

use crate::Error;

/// The largest document that is held whole: a table's row, a JSON record, a message.
pub(crate) const MAX_DOCUMENT_BYTES: usize = 64 << 20;
/// The longest ready-made token, with its other cells.
pub(crate) const MAX_TOKEN_BYTES: usize = 1 << 20;
/// How deep JSON objects, CHAT groups, XML elements and ELAN tiers may nest.
pub(crate) const MAX_NESTING: usize = 128;
/// The most columns in a table, which is as many as a spreadsheet has.
pub(crate) const MAX_COLUMNS: usize = 16_384;
/// The most columns of a ready-made token. Every token of a document gets a cell for each.
pub(crate) const MAX_TOKEN_COLUMNS: usize = 256;
/// The largest workbook, unpacked. A full sheet of a million rows has 300 to 800 MB.
pub(crate) const MAX_WORKBOOK_BYTES: u64 = 4 << 30;
/// The largest file that is held whole because its end bears on its start.
pub(crate) const MAX_HELD_BYTES: usize = 1 << 30;
/// The largest CHAT transcript, WhatsApp export and ELAN file. Each is held whole, and must leave room in 2 GB.
pub(crate) const MAX_CHAT_BYTES: usize = 256 << 20;
pub(crate) const MAX_WHATSAPP_BYTES: usize = 512 << 20;
pub(crate) const MAX_EAF_BYTES: usize = 512 << 20;
/// The most messages in a WhatsApp export, each of which takes 40 bytes beside its text.
pub(crate) const MAX_WHATSAPP_MESSAGES: usize = 8_000_000;
/// The longest CHAT tier, ELAN annotation or TextGrid interval, whose tokens are held at once.
pub(crate) const MAX_UTTERANCE_BYTES: usize = 1 << 20;
/// The most tokens in an ELAN file's chosen tiers. An hour of talk has 10,000, and each takes 500 bytes of our
/// output.
pub(crate) const MAX_EAF_TOKENS: usize = 1_000_000;
/// The most annotations and time slots in an ELAN file, and the most bytes in their ids and values.
pub(crate) const MAX_EAF_ELEMENTS: usize = 4_000_000;
pub(crate) const MAX_EAF_TEXT_BYTES: usize = 128 << 20;
/// The most tiers, linguistic types and constraints in an ELAN file.
pub(crate) const MAX_EAF_TIERS: usize = 10_000;
/// The longest name or id in an ELAN file, where our output repeats it for each word.
pub(crate) const MAX_NAME_BYTES: usize = 1024;
/// The largest interview, subtitles, HTML, XML or part of a Word document. Each is held whole, with its text.
pub(crate) const MAX_EXTRACTED_BYTES: usize = 128 << 20;
/// The largest Markdown file. Its parser's tree can take fifty times as much.
pub(crate) const MAX_MARKDOWN_BYTES: usize = 16 << 20;
/// The largest TextGrid.
pub(crate) const MAX_TEXTGRID_BYTES: usize = 64 << 20;
/// The largest Telegram export, and message in it. Telegram itself allows 4,096 characters.
pub(crate) const MAX_TELEGRAM_BYTES: usize = 512 << 20;
pub(crate) const MAX_TELEGRAM_MESSAGE_BYTES: usize = 1 << 20;
/// The largest zip archive, with its attachments.
pub(crate) const MAX_ARCHIVE_BYTES: u64 = 4 << 30;

/// The refusal of something that is larger than `limit` bytes.
pub(crate) fn too_large(line: u64, what: &str, limit: usize, remedy: impl Into<Message>) -> Error {
    Error::Invalid {
        line,
        problem: message![format!("{what} is larger than {} MiB; ", limit >> 20), remedy.into()],
    }
}

/// The refusal of a ready-made token with more than [`MAX_TOKEN_COLUMNS`].
pub(crate) fn too_many_columns(line: u64) -> Error {
    let problem =
        format!("a token has more than {MAX_TOKEN_COLUMNS} columns; delete those that you do not need");
    Error::Invalid { line, problem: problem.into() }
}
