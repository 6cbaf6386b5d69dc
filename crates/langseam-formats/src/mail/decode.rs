//! Turns a part's bytes into text: the transfer encoding first, then the charset.

use std::borrow::Cow;

use encoding_rs::{Encoding, REPLACEMENT, UTF_8};
use mail_parser::HeaderName;
use mail_parser::decoders::base64::base64_decode;
use mail_parser::decoders::charsets::map::charset_decoder;
use mail_parser::decoders::quoted_printable::quoted_printable_decode_char;

use super::fault::Fault;
use super::mime::{Part, Style};
use crate::charset::html_encoding;

/// How much of a page is searched for its `<meta>` element.
const HEAD_BYTES: usize = 4096;

/// The text of a part. `encoding` serves where the part declares no charset, or one that its bytes belie.
pub(super) fn text(part: &Part, encoding: &'static Encoding) -> Result<String, Fault> {
    let bytes = match part.field(HeaderName::ContentTransferEncoding).map_or("8bit", |field| field.ctype()) {
        "base64" => Cow::Owned(base64_decode(part.content).ok_or(Fault::BadBase64)?),
        "quoted-printable" => Cow::Owned(quoted_printable(part.content)),
        "7bit" | "7-bit" | "8bit" | "8-bit" | "binary" => Cow::Borrowed(part.content),
        other => return Err(Fault::UnknownTransfer(other.to_owned())),
    };
    let charset = part.parameter("charset").unwrap_or_default().trim().to_ascii_lowercase();
    let known = Encoding::for_label(charset.as_bytes());
    let strictly = |encoding: &'static Encoding| match encoding.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(Fault::BadText(encoding.name())),
    };
    // ASCII is what programs declare when they have not looked.
    if known == Some(UTF_8) || matches!(&*charset, "" | "us-ascii" | "ascii" | "unknown-8bit" | "x-unknown") {
        let in_page = (part.style() == Style::Html)
            .then(|| html_encoding(&bytes[..bytes.len().min(HEAD_BYTES)]))
            .flatten();
        // ISO-2022-JP is valid UTF-8 too.
        let first = in_page.filter(|_| known != Some(UTF_8) && bytes.is_ascii()).unwrap_or(UTF_8);
        return strictly(first)
            .or_else(|_| strictly(in_page.filter(|&page| page != UTF_8).unwrap_or(encoding)));
    }
    // The WHATWG's labels come first: mail declared as ISO-8859-9, say, is really in Windows' superset of it.
    let alias = charset.replace("cp932", "shift_jis").replace("cp949", "euc-kr");
    match (Encoding::for_label(alias.as_bytes()), charset_decoder(alias.as_bytes())) {
        (Some(known), _) if known != REPLACEMENT => Ok(known.decode(&bytes).0.into_owned()),
        (None, Some(decoder)) => Ok(decoder(&bytes)),
        _ => Err(Fault::UnknownCharset(charset)),
    }
}

/// The first header called `name`. Older programs put raw bytes of the body's charset in headers.
pub(super) fn header<'a>(
    part: &Part<'a>,
    name: HeaderName,
    encoding: &'static Encoding,
) -> Option<Cow<'a, str>> {
    let bytes = part.raw(name)?;
    let declared = || part.parameter("charset").and_then(|name| Encoding::for_label(name.as_bytes()));
    Some(str::from_utf8(bytes).map_or_else(|_| declared().unwrap_or(encoding).decode(bytes).0, Cow::Borrowed))
}

/// Keeps a stray `=` as it stands, as RFC 2045 advises; the library's decoder gives up on the whole part.
fn quoted_printable(mut rest: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(rest.len());
    while let Some(at) = memchr::memchr(b'=', rest) {
        bytes.extend_from_slice(&rest[..at]);
        rest = &rest[at + 1..];
        let padding = rest.iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b'\r')).count();
        if let [high, low, after @ ..] = rest
            && let Some(byte) = quoted_printable_decode_char(*high, *low)
        {
            bytes.push(byte);
            rest = after;
        } else if let [] | [b'\n', ..] = rest[padding..] {
            rest = rest.get(padding + 1..).unwrap_or_default();
        } else {
            bytes.push(b'=');
        }
    }
    bytes.extend_from_slice(rest);
    bytes
}
