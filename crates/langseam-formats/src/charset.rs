//! The encoding that a file declares in its first bytes.

use encoding_rs::Encoding;
use langseam_core::{Setting, message};

use crate::{Error, visible};

/// The encoding that was `told`, or else the one that the XML declaration at the start of `head` names.
pub(crate) fn xml_encoding(
    head: &[u8],
    told: Option<&'static Encoding>,
) -> Result<Option<&'static Encoding>, Error> {
    // A byte-order mark overrules the declaration, and is left in place so that none is found.
    let head = String::from_utf8_lossy(head);
    let declaration = head.trim_start().strip_prefix("<?xml").and_then(|rest| rest.split('>').next());
    let Some(name) = declaration.and_then(|tag| value(tag, "encoding")).filter(|_| told.is_none()) else {
        return Ok(told);
    };
    encoding(name).map(Some).ok_or_else(|| {
        let cause = format!("the encoding `{}` is not known; name the real one with ", visible(name));
        Error::Invalid { line: 1, problem: message![cause, Setting::Encoding] }
    })
}

/// The encoding that a `<meta>` element or an XML declaration names in the start of an HTML page.
pub(crate) fn html_encoding(head: &[u8]) -> Option<&'static Encoding> {
    let text = String::from_utf8_lossy(head).to_ascii_lowercase();
    let mut tags = text.split("<meta").skip(1).filter_map(|rest| rest.split('>').next());
    tags.find_map(|tag| encoding(value(tag, "charset")?)).or_else(|| xml_encoding(head, None).ok()?)
}

/// What a tag gives as `key="VALUE"`, with or without quotes.
fn value<'a>(tag: &'a str, key: &str) -> Option<&'a str> {
    let value = tag.split_once(key)?.1.trim_start().strip_prefix('=')?.trim_start_matches([' ', '"', '\'']);
    value.split([' ', '"', '\'', ';', '/', '?']).next()
}

fn encoding(name: &str) -> Option<&'static Encoding> {
    // A tag that reads as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label_no_replacement(name.as_bytes()).map(Encoding::output_encoding)
}
