//! From bytes to documents.

mod archive;
mod cells;
mod delimited;
mod detect;
mod docx;
mod extract;
mod format;
mod grid;
mod head;
mod interview;
mod json;
mod json_tokens;
mod markup;
mod merged;
mod own_tsv;
mod record;
mod roles;
mod rows;
mod sheet_values;
mod sheets;
mod subtitles;
mod syntax;
mod telegram;
mod text;
mod token_rows;
mod tokens;
mod unsupported;
mod whatsapp;
mod xlsx;

pub use cells::Cells;
pub use detect::{declared_languages, detect, open};
pub use format::InputFormat;
pub(crate) use json::member_range;
pub use token_rows::one_line;
