//! Reads HTML, Markdown and XML. A file is one document: its source with all but the text blanked out, so that
//! an offset into the document is one into the source.

pub(super) mod html;
pub(super) mod markdown;
mod mask;
pub(super) mod xml;
