//! The file formats that langseam reads and writes, to and from one [`Document`] type.
//!
//! A [`Reader`] lends one document at a time, a long one in pieces. A [`Batcher`] gathers them into batches,
//! which any thread can label and render; a [`Joiner`] writes the rendered batches in order.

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
mod short;
mod speech;
mod token_table;
mod transcript;
mod verbatim;
mod visible;
mod write;

pub use batch::{Batch, Batcher};
pub use code_points::CodePoints;
pub use compression::{Compression, Packer, unpacked};
pub use date::{DateOrder, digit_value};
pub use decode::read_to_string;
pub use document::{Columns, Document, Metadata, Piece};
pub use encoding_rs::Encoding;
pub use error::Error;
pub use given::Given;
pub use langseam_core::code::{find_label, long_code, plain_code, same_label, same_language, short_code};
pub use mail::{LeftOut, is_mail_side_file, is_maildir};
pub use read::{
    Cells, InputFormat, ReadOptions, Reader, Source, Unit, declared_languages, detect, one_line, open,
};
pub use transcript::Original;
pub use verbatim::Verbatim;
pub use visible::visible;
pub use write::{
    Cell, Header, Joiner, Legend, OutputFormat, RecordJoiner, RecordRenderer, RecordTask, Rendered,
    RenderedRecords, Renderer, marked_split, thousandths, write_csv, write_xlsx,
};
