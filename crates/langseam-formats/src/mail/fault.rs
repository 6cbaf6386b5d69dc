//! Why a message cannot be read, and the limits on what is read.

use langseam_core::{Message, Setting, message};

/// The largest message, attachments included. Providers stop at 25 to 150 MB; a higher limit costs memory.
pub(super) const MAX_MESSAGE_BYTES: usize = 256 << 20;
/// The most body text in one message, before decoding. It bounds the table of lines.
pub(super) const MAX_TEXT_BYTES: usize = 16 << 20;
/// The most headers on one message or part. Real ones stay under 100 kB.
pub(super) const MAX_HEADER_BYTES: usize = 1 << 20;
/// The longest `Content-Type` or like header. The library takes quadratic time in their parameters.
pub(super) const MAX_FIELD_BYTES: usize = 8 << 10;
/// How deep multiparts may nest. Real mail stays under ten, and each level scans its bytes once more.
pub(super) const MAX_NESTING: usize = 32;
/// The most parts in one message. An album of photos has hundreds.
pub(super) const MAX_PARTS: usize = 10_000;

/// What is wrong with one message.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    #[error("it is empty; export it again")]
    Empty,
    #[error("it does not start with mail headers such as `From:`")]
    NoHeaders,
    #[error("it was saved as UTF-16, which belies the charsets that mail declares; export it again")]
    Utf16,
    #[error("it is larger than {} MiB; remove its attachments", MAX_MESSAGE_BYTES >> 20)]
    TooLarge,
    #[error("its body has more than {} MiB of text; save that as a text file", MAX_TEXT_BYTES >> 20)]
    TooMuchText,
    #[error("it has more than {} MiB of headers; is the empty line after them missing?", MAX_HEADER_BYTES >> 20)]
    TooManyHeaders,
    #[error("one of its Content headers is longer than {} KiB; export it again", MAX_FIELD_BYTES >> 10)]
    LongField,
    #[error("its parts are nested more than {MAX_NESTING} deep; save its body as a text file")]
    TooDeep,
    #[error("it has more than {MAX_PARTS} parts; remove its attachments")]
    TooManyParts,
    #[error("it is multipart, but its boundary is missing; export it again")]
    NoBoundary,
    #[error("its body is not valid base64; export it again")]
    BadBase64,
    #[error("its transfer encoding {0:?} is unknown; save its body as a text file")]
    UnknownTransfer(String),
    #[error("its charset {0:?} is not supported; correct its Content-Type header")]
    UnknownCharset(String),
    #[error("its body is not valid {0}")]
    BadText(&'static str),
    #[error("it is encrypted; export it decrypted")]
    Encrypted,
    #[error("its text is packed into an S/MIME signature; open it in a mail program and save it as text")]
    OpaquelySigned,
    #[error("its text is packed into Outlook's winmail.dat; open it in Outlook and save it as text")]
    Tnef,
}

impl From<Fault> for Message {
    fn from(fault: Fault) -> Self {
        let cause = fault.to_string();
        match fault {
            Fault::NoHeaders => message![cause, "; if it is plain text, use ", Setting::From.is("text")],
            Fault::BadText(_) => message![cause, "; name the real charset with ", Setting::Encoding],
            _ => cause.into(),
        }
    }
}
