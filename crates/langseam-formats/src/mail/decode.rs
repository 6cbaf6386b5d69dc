//! Turns a part's bytes into text: the transfer encoding first, then the charset.

use std::borrow::Cow;

use encoding_rs::{Encoding, REPLACEMENT, UTF_8};
use mail_parser::HeaderName;
use mail_parser::decoders::base64::base64_decode;
use mail_parser::decoders::charsets::map::charset_decoder;
use mail_parser::decoders::quoted_printable::quoted_printable_decode_char;
use mail_parser::parsers::MessageStream;

use super::fault::Fault;
use super::mime::Part;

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
    match charset.as_str() {
        // ASCII is what programs declare when they have not looked.
        "" | "us-ascii" | "ascii" | "unknown-8bit" | "x-unknown" => {
            strictly(UTF_8).or_else(|_| strictly(encoding))
        }
        _ if known == Some(UTF_8) => strictly(UTF_8).or_else(|_| strictly(encoding)),
        _ => {
            // Windows' names for two code pages that the library knows by others.
            let name = charset.replace("cp932", "shift_jis").replace("cp949", "euc-kr");
            let decoder = charset_decoder(name.as_bytes()).filter(|_| known != Some(REPLACEMENT));
            Ok(decoder.ok_or(Fault::UnknownCharset(charset))?(&bytes))
        }
    }
}

/// Parses the first header called `name`. Older programs put raw bytes of the body's charset in headers.
pub(super) fn header(
    part: &Part,
    name: HeaderName,
    encoding: &'static Encoding,
    parse: impl FnOnce(&mut MessageStream) -> Option<String>,
) -> Option<String> {
    let bytes = part.raw(name)?;
    let declared = || part.parameter("charset").and_then(|name| Encoding::for_label(name.as_bytes()));
    let text =
        str::from_utf8(bytes).map_or_else(|_| declared().unwrap_or(encoding).decode(bytes).0, Cow::Borrowed);
    parse(&mut MessageStream::new(text.as_bytes()))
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
