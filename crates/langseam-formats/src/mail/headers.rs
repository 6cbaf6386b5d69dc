//! What a message's headers say of it.

use encoding_rs::{Encoding, WINDOWS_1252};
use mail_parser::HeaderName;
use mail_parser::parsers::MessageStream;

use super::decode;
use super::mime::Part;
use super::phrases::{COLONS, FORWARD_PREFIXES, fold};
use crate::Metadata;

/// Thunderbird's flags for a deleted message, which stays in the mailbox until that is compacted.
const DELETED_FLAGS: [(&str, u32); 2] = [("X-Mozilla-Status", 0x0008), ("X-Mozilla-Status2", 0x0020_0000)];

pub(super) struct Headers {
    name: Option<String>,
    address: Option<String>,
    date: Option<String>,
    subject: Option<String>,
}

impl Headers {
    /// `encoding` serves for raw bytes in a message that declares no charset.
    pub fn of(root: &Part, encoding: &'static Encoding) -> Self {
        let header = |name| decode::header(root, name, encoding);
        let (name, address) = header(HeaderName::From).and_then(|from| author(&from)).unwrap_or_default();
        let subject = header(HeaderName::Subject).and_then(|subject| {
            MessageStream::new(subject.as_bytes()).parse_unstructured().as_text().and_then(one_line)
        });
        Self { name, address, subject, date: header(HeaderName::Date).and_then(|text| date(&text)) }
    }

    /// The sender's name and address.
    pub fn sender(&self) -> String {
        [&self.name, &self.address].map(|part| part.as_deref().unwrap_or_default()).join(" ")
    }

    pub fn is_forwarded(&self) -> bool {
        let prefix = self.subject.as_deref().and_then(|subject| subject.split_once(COLONS));
        // A mailing list puts its name in brackets first.
        prefix
            .and_then(|(prefix, _)| prefix.trim_end().rsplit([' ', ']', '[']).next())
            .is_some_and(|prefix| FORWARD_PREFIXES.contains(&fold(prefix)))
    }

    /// `speaker`, `date` and `subject`, where the message has them.
    pub fn into_metadata(self) -> Vec<Metadata> {
        let entries =
            [("speaker", self.name.or(self.address)), ("date", self.date), ("subject", self.subject)];
        entries.into_iter().filter_map(|(key, value)| Some(Metadata::new(0, key, &value?))).collect()
    }
}

/// Whether the program that keeps a mailbox has marked this message as deleted.
pub(super) fn is_deleted(root: &Part) -> bool {
    let value = |name| str::from_utf8(root.raw_named(name)?).ok();
    let has_flag = |&(name, flag): &(_, u32)| {
        value(name)
            .and_then(|hex| u32::from_str_radix(hex.trim(), 16).ok())
            .is_some_and(|flags| flags & flag != 0)
    };
    // Mutt, Pine and Dovecot write letters.
    let is_flag = |byte| b"ADFNORT".contains(&byte);
    DELETED_FLAGS.iter().any(has_flag)
        || value("X-Status").is_some_and(|flags| flags.contains('D') && flags.trim().bytes().all(is_flag))
}

/// The name and the address in `From:`.
fn author(from: &str) -> Option<(Option<String>, Option<String>)> {
    // Mailman's archives write `ana at example.org (Ana)`.
    let is_disguised = !from.contains('@') && from.split_whitespace().nth(1) == Some("at");
    let from = if is_disguised { &from.replacen(" at ", "@", 1) } else { from };
    let parsed = MessageStream::new(from.as_bytes()).parse_address();
    let author = parsed.as_address()?.first()?;
    Some((author.name().and_then(one_line), author.address().and_then(one_line)))
}

/// RFC 5322's date as RFC 3339's. The library wants the seconds and the zone, which old programs leave out, and
/// does not know that a year of three digits counts from 1900.
fn date(text: &str) -> Option<String> {
    let colon = text.find(':')?;
    let end = text[colon..]
        .find(|c: char| !c.is_ascii_digit() && c != ':')
        .map_or(text.len(), |length| colon + length);
    let seconds = if text[colon + 1..end].contains(':') { "" } else { ":00" };
    let whole = [&text[..end], seconds, " ", text[end..].trim(), " \n"].concat();
    let mut date = *MessageStream::new(whole.as_bytes()).parse_date().as_datetime()?;
    if date.year < 1000 {
        date.year += 1900;
    }
    date.is_valid().then(|| date.to_rfc3339())
}

/// `None` if it is blank. An encoded header can hold tabs and line ends, which would break out of a metadata line.
fn one_line(value: &str) -> Option<String> {
    // The library reads some ISO 8859 charsets by the letter, but senders mean Windows' quotes and dashes.
    let mend = |c: char| match u8::try_from(c) {
        Ok(byte @ 0x80..0xa0) => WINDOWS_1252.decode(&[byte]).0.chars().next().unwrap_or(c),
        _ => c,
    };
    let value: String = value.chars().map(mend).collect();
    let words: Vec<_> =
        value.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()).collect();
    (!words.is_empty()).then(|| words.join(" "))
}
