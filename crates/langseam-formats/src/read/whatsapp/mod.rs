//! Reads an exported WhatsApp chat: a document for each message, holding its sender's own words.

mod cards;
mod notices;
mod stamp;

use std::path::Path;

use jiff::civil::Time;
use langseam_core::{Message, Setting, message};

use super::record::Record;
use crate::decode::Window;
use crate::limits::{MAX_DOCUMENT_BYTES, MAX_WHATSAPP_BYTES, MAX_WHATSAPP_MESSAGES, too_large};
use crate::lines::{invalid_at, lines};
use crate::{DateOrder, Document, Error, ReadOptions, Reader, Source};
use stamp::{Stamp, Style, is_mark};

/// How many lines of title may stand above the first message of a file that is not said to be an export.
const TITLE_LINES: usize = 3;
/// The longest name of a sender. What is longer is a sentence of the app's that has a colon.
const MAX_SENDER_BYTES: usize = 128;

/// Whether a file that would pass for text is an export. A diary has stamps too, but no senders.
pub(super) fn is_export(path: &Path, head: &str) -> bool {
    let mut lines = head.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    if !lines.clone().take(TITLE_LINES + 1).any(|line| Stamp::of(line).is_some()) {
        return false;
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let senders: Vec<_> =
        lines.by_ref().filter_map(Stamp::of).map(|stamp| sender(stamp.rest).is_some()).collect();
    let messages = senders.iter().filter(|&&has_sender| has_sender).count();
    name.contains("whatsapp")
        || name.starts_with("_chat")
        || messages > 1 && head.contains("WhatsApp")
        || 3 * messages >= senders.len()
}

/// The length of a message's `Name: `; `None` for a line of the app's own.
fn sender(rest: &str) -> Option<usize> {
    let colon = memchr::memchr_iter(b':', rest.as_bytes())
        .take_while(|&at| at <= MAX_SENDER_BYTES)
        .find(|&at| rest[at + 1..].chars().next().is_none_or(char::is_whitespace))?;
    // A colon inside open quotes is in a group's name.
    let quotes = rest[..colon].chars().filter(|c| matches!(c, '"' | '“' | '”' | '„' | '«' | '»')).count();
    (colon > 0 && quotes % 2 == 0).then_some(colon + 1)
}

/// Where a message or a line of the app's starts, and what its stamp says. One is held for each message, so its
/// offsets are short.
struct Start {
    line: u32,
    /// Where the sender's name and the message start; they are the same if there is no sender.
    name: u32,
    body: u32,
    date: [u16; 3],
    clock: Option<Time>,
    style: Style,
}

pub(super) struct WhatsAppReader {
    /// The whole export, since its last date may settle its first.
    text: String,
    starts: Vec<Start>,
    next: usize,
    order: Option<DateOrder>,
    told: bool,
    count: u64,
    withheld: u64,
    scratch: String,
    record: Record,
}

impl WhatsAppReader {
    pub fn new(source: Source<'_>, options: &ReadOptions) -> Result<Self, Error> {
        let text = Window::new(source, options.encoding).read_whole("the export", MAX_WHATSAPP_BYTES)?;
        let starts = starts(&text)?;
        if starts.is_empty() && !text.trim().is_empty() {
            let problem = message![
                "no line starts with a date and time, as those of a WhatsApp export do; pass ",
                Setting::From.is("text")
            ];
            return Err(Error::Invalid { line: 1, problem });
        }
        let own = starts.iter().filter(|start| start.style == starts[0].style);
        let mut dates: Vec<_> = own.map(|start| start.date).collect();
        dates.dedup();
        let (order, told) =
            (options.date_order.or_else(|| DateOrder::infer(&dates, true)), options.date_order.is_some());
        let (scratch, record) = Default::default();
        Ok(Self { text, starts, next: 0, order, told, count: 0, withheld: 0, scratch, record })
    }
}

fn starts(text: &str) -> Result<Vec<Start>, Error> {
    let mut starts = Vec::<Start>::new();
    for (place, _) in lines(text) {
        let (at, line) = (place.start, &text[place]);
        if let Some(Stamp { date, clock, style, rest }) = Stamp::of(line) {
            let (name, sender) = (at + line.len() - rest.len(), sender(rest));
            // A date that somebody typed at the start of a line is seldom spelt as the phone spells it.
            if starts.first().is_none_or(|first| first.style == style) || sender.is_some() {
                if starts.len() == MAX_WHATSAPP_MESSAGES {
                    let problem = format!("the export has over {MAX_WHATSAPP_MESSAGES} messages; split it");
                    return Err(invalid_at(text, at, problem));
                }
                let [line, name, body] = [at, name, name + sender.unwrap_or(0)].map(|at| at as u32);
                starts.push(Start { line, name, body, date, clock, style });
            }
        }
    }
    Ok(starts)
}

impl Reader for WhatsAppReader {
    fn advance(&mut self) -> Result<bool, Error> {
        if self.record.next_piece() {
            return Ok(true);
        }
        while let Some(start) = self.starts.get(self.next) {
            self.next += 1;
            if start.name == start.body {
                continue;
            }
            let [line, name, body] = [start.line, start.name, start.body].map(|at| at as usize);
            let end = self.starts.get(self.next).map_or(self.text.len(), |next| next.line as usize);
            let (name, body) = (&self.text[name..body - 1], &self.text[body..end]);
            if body.len() > MAX_DOCUMENT_BYTES {
                let line = self.text[..line].lines().count() as u64 + 1;
                return Err(too_large(
                    line,
                    "the message",
                    MAX_DOCUMENT_BYTES,
                    message!["pass ", Setting::From.is("text")],
                ));
            }
            let flagged = start.style.bracketed && self.text[line..].starts_with('\u{200e}');
            self.record.clear();
            notices::own_words(
                &mut self.record.text,
                body.trim_start_matches(' '),
                start.style.bracketed,
                flagged,
            );
            if self.record.text.is_empty() {
                continue;
            }
            let name = name.chars().filter(|&c| !is_mark(c));
            self.scratch.clear();
            self.scratch.extend(name.map(|c| if c.is_whitespace() { ' ' } else { c }));
            // A tilde marks a name that is not in the phone's contacts.
            self.record.add("speaker", self.scratch.trim_start_matches('~'));
            // A message pasted from another phone may have its date in another order.
            let is_own = self.told || start.style == self.starts[0].style;
            let order = if start.date[0] > 99 { Some(DateOrder::Ymd) } else { self.order.filter(|_| is_own) };
            match order.and_then(|order| order.date(start.date)) {
                Some(date) => {
                    let stamp = start
                        .clock
                        .map_or_else(|| date.to_string(), |time| date.to_datetime(time).to_string());
                    self.record.add("date", &stamp);
                }
                None => self.withheld += 1,
            }
            self.count += 1;
            self.record.start(self.count);
            return Ok(true);
        }
        Ok(false)
    }

    fn document(&self) -> Document<'_> {
        self.record.document()
    }

    fn notes(&self) -> Vec<Message> {
        let title = self.starts.first().filter(|first| !self.text[..first.line as usize].trim().is_empty());
        let title = title.map(|_| "the lines above the first message are left out".into());
        let cause = match self.order {
            None => "nothing in the file tells the day from the month",
            Some(_) => "they do not fit the order of day and month, or are of another calendar",
        };
        let dates = message![
            format!("the dates of {} of {} messages are withheld: {cause}; pass ", self.withheld, self.count),
            Setting::DateOrder.is("dmy"),
            ", mdy or ymd"
        ];
        title.into_iter().chain((self.withheld > 0).then_some(dates)).collect()
    }
}
