//! ELAN annotation files, by the schema `EAFv3.0.xsd`, whose order of elements holds for earlier versions too.

mod gold;
mod links;
mod read;
mod speech;
mod tiers;
mod write;
mod xml;

use super::original::Syntax;
use super::whole::WholeReader;
use crate::charset::xml_encoding;
use crate::decode::Window;
use crate::{Error, ReadOptions, Reader, Source};
pub(super) use write::write;

/// `head` is the start of `source`, which may declare its encoding.
pub(crate) fn open<'a>(
    source: Source<'a>,
    head: &[u8],
    options: &ReadOptions,
) -> Result<Box<dyn Reader + 'a>, Error> {
    let encoding = xml_encoding(head, options.encoding)?;
    let syntax = Syntax::Eaf { tiers: options.tiers.clone() };
    Ok(Box::new(WholeReader::<read::Eaf>::new(Window::new(source, encoding), options, syntax)))
}

/// Whether a file's first characters are those of an annotation file.
pub(crate) fn starts(head: &str) -> bool {
    head.trim_start().starts_with('<') && head.contains("<ANNOTATION_DOCUMENT")
}
