//! Finds the parts of a message that make up its body (RFC 2046).
//!
//! `mail-parser` reads the headers, but the tree is walked here: the library would decode every attachment
//! and embedded message, which are most of a mailbox's bytes, and has no limit on their depth.

use std::sync::LazyLock;

use mail_parser::parsers::MessageStream;
use mail_parser::{ContentType, Header, HeaderName, HeaderValue, MessageParser};
use memchr::memmem;

use super::fault::{Fault, MAX_FIELD_BYTES, MAX_HEADER_BYTES, MAX_NESTING, MAX_PARTS, MAX_TEXT_BYTES};

/// Only finds the headers. The few that matter are parsed when their size is known.
static PARSER: LazyLock<MessageParser> =
    LazyLock::new(|| MessageParser::new().ignore_header(HeaderName::Received).default_header_ignore());

/// How a text part lays out its lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Fixed,
    Flowed { delete_space: bool },
    Html,
}

/// The parts that make up a message's body.
pub(super) struct Body<'a> {
    /// The text parts, in order.
    pub texts: Vec<Part<'a>>,
    /// Why a part that may hold text cannot be read.
    pub unreadable: Option<Fault>,
}

/// What a walk through a message's parts has met.
#[derive(Default)]
struct Walk {
    parts: usize,
    unreadable: Option<Fault>,
}

/// A message or one of its parts, still encoded.
#[derive(Clone)]
pub(super) struct Part<'a> {
    pub headers: Vec<Header<'a>>,
    /// The bytes that the headers' offsets refer to.
    head: &'a [u8],
    pub content: &'a [u8],
}

impl<'a> Part<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, Fault> {
        let mut stream = MessageStream::new(&bytes[..bytes.len().min(MAX_HEADER_BYTES)]);
        let mut headers = Vec::new();
        if !stream.parse_headers(&PARSER, &mut headers) && bytes.len() > MAX_HEADER_BYTES {
            return Err(if headers.is_empty() { Fault::NoHeaders } else { Fault::TooManyHeaders });
        }
        // The library passes over lines that are no headers. After the last header, they are a body that lacks
        // its empty line.
        let has_colon = |header: &Header| {
            bytes.get(..header.offset_start as usize).is_some_and(|name| name.ends_with(b":"))
        };
        let last = headers.iter().rfind(|header| has_colon(header) && !header.name.as_str().contains(' '));
        let end = last.map_or(0, |header| header.offset_end as usize);
        let is_gap_empty = bytes.get(end..stream.offset()).is_some_and(|gap| gap.trim_ascii().is_empty());
        let (head, content) =
            bytes.split_at(if is_gap_empty { stream.offset() } else { end.min(bytes.len()) });
        for header in &mut headers {
            if matches!(
                header.name,
                HeaderName::ContentType
                    | HeaderName::ContentDisposition
                    | HeaderName::ContentTransferEncoding
            ) {
                let value = raw_value(head, header);
                if value.len() > MAX_FIELD_BYTES {
                    return Err(Fault::LongField);
                }
                header.value = MessageStream::new(value).parse_content_type();
            }
        }
        Ok(Self { headers, head, content })
    }

    /// The bytes of the first header called `name`.
    pub fn raw(&self, name: HeaderName) -> Option<&'a [u8]> {
        self.headers.iter().find(|header| header.name == name).map(|header| raw_value(self.head, header))
    }

    /// The same for a header that the library has no name for.
    pub fn raw_named(&self, name: &str) -> Option<&'a [u8]> {
        let header = self.headers.iter().find(|header| header.name.as_str().eq_ignore_ascii_case(name))?;
        Some(raw_value(self.head, header))
    }

    /// A header of the form `value; name=value`.
    pub fn field(&self, name: HeaderName) -> Option<&ContentType<'a>> {
        self.headers.iter().find_map(|header| match &header.value {
            HeaderValue::ContentType(field) if header.name == name => Some(field),
            _ => None,
        })
    }

    /// A parameter of the content type.
    pub fn parameter(&self, name: &str) -> Option<&str> {
        self.field(HeaderName::ContentType)?.attribute(name)
    }

    fn media_type(&self) -> (&str, &str) {
        let field = self.field(HeaderName::ContentType);
        field.and_then(|field| Some((field.ctype(), field.subtype()?))).unwrap_or(("text", "plain"))
    }

    pub fn style(&self) -> Style {
        let is = |name, value| self.parameter(name).is_some_and(|given| given.eq_ignore_ascii_case(value));
        match self.media_type() {
            (_, "html") => Style::Html,
            _ if is("format", "flowed") => Style::Flowed { delete_space: is("delsp", "yes") },
            _ => Style::Fixed,
        }
    }

    pub fn body(&self) -> Result<Body<'a>, Fault> {
        let mut walk = Walk::default();
        let texts = self.texts(false, 0, &mut walk)?;
        if texts.iter().map(|part| part.content.len()).sum::<usize>() > MAX_TEXT_BYTES {
            return Err(Fault::TooMuchText);
        }
        Ok(Body { texts, unreadable: walk.unreadable })
    }

    /// Why the text cannot be read, if this part is one that hides a body. Outlook sends these as attachments.
    fn unreadable(&self) -> Option<Fault> {
        let is_named = |wanted| self.parameter("name").is_some_and(|name| name.eq_ignore_ascii_case(wanted));
        let is_smime = matches!(self.media_type(), ("application", "pkcs7-mime" | "x-pkcs7-mime"))
            || is_named("smime.p7m");
        match (self.media_type(), self.parameter("smime-type").map(str::to_ascii_lowercase).as_deref()) {
            (("multipart", "encrypted") | ("application", "pgp-encrypted"), _) => Some(Fault::Encrypted),
            (("application", "ms-tnef" | "vnd.ms-tnef"), _) => Some(Fault::Tnef),
            (_, Some("certs-only")) => None,
            (_, Some("signed-data")) if is_smime => Some(Fault::OpaquelySigned),
            _ => is_smime.then_some(Fault::Encrypted),
        }
    }

    /// A text file shown inline still has its name, but some programs name the body itself, which comes first.
    fn is_attachment(&self, follows_body: bool) -> bool {
        let disposition = self.field(HeaderName::ContentDisposition);
        let is_named =
            self.parameter("name").or(disposition.and_then(|field| field.attribute("filename"))).is_some();
        disposition.is_some_and(ContentType::is_attachment) || is_named && follows_body
    }

    fn texts(&self, follows_body: bool, depth: usize, walk: &mut Walk) -> Result<Vec<Self>, Fault> {
        if let Some(fault) = self.unreadable() {
            walk.unreadable = Some(fault);
            return Ok(Vec::new());
        }
        match self.media_type() {
            _ if self.is_attachment(follows_body) => Ok(Vec::new()),
            // The parts of a digest are other people's messages, though they declare no type.
            ("multipart", "digest") => Ok(Vec::new()),
            ("multipart", _) if depth == MAX_NESTING => Err(Fault::TooDeep),
            ("multipart", subtype) => self.texts_of_children(subtype, depth, walk),
            ("text", "plain" | "html") if !self.content.trim_ascii().is_empty() => Ok(vec![self.clone()]),
            _ => Ok(Vec::new()),
        }
    }

    fn texts_of_children(&self, subtype: &str, depth: usize, walk: &mut Walk) -> Result<Vec<Self>, Fault> {
        let boundary = self.parameter("boundary").ok_or(Fault::NoBoundary)?;
        let children = split(self.content, boundary, &mut walk.parts)?;
        // Of related parts, the body is the one that `start` names, or else the first (RFC 2387).
        if let Some(start) = self.parameter("start").filter(|_| subtype == "related") {
            let is_start = |child: &Self| {
                child.raw(HeaderName::ContentId).is_some_and(|id| bare_id(id) == bare_id(start.as_bytes()))
            };
            if let Some(root) = children.iter().filter_map(|bytes| Self::new(bytes).ok()).find(is_start) {
                return root.texts(false, depth + 1, walk);
            }
        }
        let has_html = |parts: &[Self]| parts.iter().any(|part| part.style() == Style::Html);
        let mut texts = Vec::new();
        for (index, bytes) in children.into_iter().enumerate() {
            let found = Self::new(bytes)?.texts(index > 0, depth + 1, walk)?;
            match subtype {
                "related" if !found.is_empty() => return Ok(found),
                "alternative" if !found.is_empty() && !has_html(&found) => return Ok(found),
                "alternative" if !texts.is_empty() => {}
                _ => texts.extend(found),
            }
        }
        Ok(texts)
    }
}

/// A `Content-ID` without its angle brackets, which some programs leave out.
fn bare_id(id: &[u8]) -> &[u8] {
    let id = id.trim_ascii();
    id.strip_prefix(b"<").and_then(|id| id.strip_suffix(b">")).unwrap_or(id)
}

fn raw_value<'a>(head: &'a [u8], header: &Header) -> &'a [u8] {
    head.get(header.offset_start as usize..header.offset_end as usize).unwrap_or_default()
}

/// The parts between the lines `--boundary`. Without the closing line, the last part runs to the end.
fn split<'a>(content: &'a [u8], boundary: &str, parts_seen: &mut usize) -> Result<Vec<&'a [u8]>, Fault> {
    let delimiter = format!("--{boundary}");
    let mut parts = Vec::new();
    let mut start = None;
    for at in memmem::find_iter(content, &delimiter).filter(|&at| at == 0 || content[at - 1] == b'\n') {
        let after = at + delimiter.len();
        let end = memchr::memchr(b'\n', &content[after..]).map_or(content.len(), |length| after + length + 1);
        let rest = content[after..end].trim_ascii();
        if !matches!(rest, b"" | b"--") {
            continue;
        }
        if let Some(part) = start.and_then(|start| content.get(start..at)) {
            // The line end before a delimiter belongs to it, which matters in UTF-16.
            let part = part.strip_suffix(b"\n").unwrap_or(part);
            parts.push(part.strip_suffix(b"\r").unwrap_or(part));
        }
        if rest == b"--" && start.is_some() {
            return Ok(parts);
        }
        start = Some(end);
        *parts_seen += 1;
        if *parts_seen > MAX_PARTS {
            return Err(Fault::TooManyParts);
        }
    }
    parts.push(&content[start.ok_or(Fault::NoBoundary)?..]);
    Ok(parts)
}
