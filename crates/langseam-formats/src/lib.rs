//! The file formats that langseam reads and writes, to and from one [`Document`] type.
//!
//! A [`Reader`] lends one document at a time, a long one in pieces. A [`Batcher`] gathers them into batches,
//! which any thread can label and render; a [`Joiner`] writes the rendered batches in order.
//!
//! ```
//! use langseam_formats::{ReadOptions, open};
//!
//! let subtitles = "1\n00:00:01,000 --> 00:00:02,000\n<i>Ya voy, wait</i>\n";
//! let mut reader = open(Box::new(subtitles.as_bytes()), "a.srt".as_ref(), &ReadOptions::default())?;
//! while reader.advance()? {
//!     assert_eq!(reader.document().text, "Ya voy, wait");
//! }
//! # Ok::<(), langseam_formats::Error>(())
//! ```

mod abbreviation;
mod batch;
mod charset;
mod code_points;
mod compression;
mod date;
mod decode;
mod document;
mod error;
mod formula;
mod given;
mod html;
mod limits;
mod lines;
mod mail;
mod pause;
mod read;
mod reader;
mod short;
mod speech;
mod token_table;
mod transcript;
mod verbatim;
mod visible;
mod write;

pub use batch::{Batch, Batcher};
pub use compression::{Compression, Compressor, decompressed};
pub use date::DateOrder;
pub use document::{Columns, Document, Metadata, Piece};
pub use encoding_rs::Encoding;
pub use error::Error;
pub use given::Given;
pub use mail::LeftOut;
pub use read::{InputFormat, detect, open};
pub use reader::{ReadOptions, Reader, Source, Unit};
pub use transcript::Original;
pub use verbatim::Verbatim;
pub use write::{Header, Joiner, Legend, OutputFormat, Rendered, Renderer};
// For langseam's other crates. These may change in any release.
#[doc(hidden)]
pub use {
    code_points::CodePoints,
    date::digit_value,
    decode::read_to_string,
    mail::{is_mail_side_file, is_maildir},
    read::{Cells, declared_languages, one_line},
    visible::visible,
    write::{Cell, RecordJoiner, RecordRenderer, RecordTask, RenderedRecords},
    write::{marked_split, thousandths, write_csv, write_xlsx},
};
