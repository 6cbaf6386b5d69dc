//! Reads JSON records: an object a line, or an array of them.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::ops::Range;

use langseam_core::{Message, Setting, message};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::json_tokens::Labelled;
use super::record::{Record, Role};
use super::roles;
use crate::decode::Window;
use crate::limits::{MAX_COLUMNS, MAX_DOCUMENT_BYTES, MAX_HELD_BYTES, MAX_NESTING, too_large};
use crate::verbatim::{Container, Layout, Verbatim, blank_line_length};
use crate::{Document, Error, ReadOptions, Reader, Source};

/// What may stand between two records.
const GAP: [char; 6] = [' ', '\t', '\n', '\r', ',', '\u{feff}'];

/// A string that is copied only if it has escapes.
#[derive(serde::Deserialize)]
pub(super) struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// An object's members in order, with their values unparsed.
#[derive(Default)]
pub(super) struct Members<'a>(pub Vec<(Cow<'a, str>, &'a RawValue)>);

impl<'de: 'a, 'a> Deserialize<'de> for Members<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members::default())
    }
}

impl<'de: 'a, 'a> Visitor<'de> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"an object such as {"text": "..."}"#)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        self.0.reserve(8);
        while let Some((Text(name), value)) = map.next_entry()? {
            self.0.push((name, value));
        }
        Ok(self)
    }
}

/// A value as a cell: a string's content, nothing for `null`, and any other as it is written.
pub(super) fn cell(value: &RawValue) -> Result<Cow<'_, str>, String> {
    match value.get() {
        "null" => Ok("".into()),
        raw if !raw.starts_with('"') => Ok(raw.into()),
        raw if memchr::memchr(b'\\', raw.as_bytes()).is_none() => Ok(raw[1..raw.len() - 1].into()),
        raw => serde_json::from_str::<String>(raw).map(Cow::from).map_err(|error| cause(&error)),
    }
}

/// Whether more text might mend an error. The library calls a number invalid that is cut after its `-`, `.` or `e`.
fn is_cut_short(error: &serde_json::Error, text: &str) -> bool {
    let is_at_end = || text.lines().skip(error.line().saturating_sub(1)).map(str::len).eq([error.column()]);
    error.is_eof() || text.ends_with(['-', '+', '.', 'e', 'E']) && is_at_end()
}

/// Whether a file without a telling name, such as a pipe, starts with a JSON object.
pub(super) fn starts(head: &str) -> bool {
    let first = serde_json::Deserializer::from_str(head).into_iter::<Members<'_>>().next();
    head.contains("\":")
        && first.is_some_and(|first| first.map_or_else(|error| is_cut_short(&error, head), |_| true))
}

/// Where the value of a member lies in an object's text.
pub(crate) fn member_range(object: &str, name: &str) -> Option<Range<usize>> {
    let Members(members) = serde_json::from_str(object).ok()?;
    let value = members.iter().rfind(|(found, _)| found == name)?.1.get();
    let start = value.as_ptr().addr() - object.as_ptr().addr();
    Some(start..start + value.len())
}

/// An error without its place, which counts from the record and not the file.
pub(super) fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    format!("{}; mend its JSON", message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause))
}

/// Replaces each inner object by its members, named as in `user.name`. `room` is how many bytes of names may
/// still be made.
fn flatten<'a>(members: Members<'a>, depth: usize, room: &mut usize) -> Result<Members<'a>, String> {
    let is_object = |value: &RawValue| value.get().starts_with('{');
    if depth > MAX_NESTING {
        return Err(format!("its objects are nested more than {MAX_NESTING} deep; flatten it"));
    }
    if !members.0.iter().any(|(_, value)| is_object(value)) {
        return Ok(members);
    }
    let mut flat = Vec::new();
    for (name, value) in members.0 {
        if !is_object(value) {
            flat.push((name, value));
            continue;
        }
        let inner = serde_json::from_str(value.get()).map_err(|error| cause(&error))?;
        for (inner, value) in flatten(inner, depth + 1, room)?.0 {
            let left = room.checked_sub(name.len() + inner.len() + 1);
            *room = left.ok_or("the names of its members are too long; flatten it")?;
            flat.push(([&name, ".", &inner].concat().into(), value));
        }
    }
    Ok(Members(flat))
}

pub(super) struct JsonReader<'a> {
    window: Window<'a>,
    line: u64,
    count: u64,
    /// Whether the records stand in an array that has not been closed.
    in_array: bool,
    /// Whether the first record had a line to itself, so that a broken one is known to end with its line.
    by_line: bool,
    records: Records,
    is_verbatim: bool,
    verbatim: Option<Verbatim>,
}

/// Turns records into documents.
#[derive(Default)]
struct Records {
    told: Option<String>,
    /// The key of the text, as the first records showed it.
    text: Option<String>,
    /// The roles of the members, for each list of names that has come up.
    known: HashMap<String, Vec<Role>>,
    names: String,
    record: Record,
    labelled: Option<Labelled>,
}

impl<'a> JsonReader<'a> {
    pub fn new(source: Source<'a>, options: &ReadOptions) -> Self {
        let records = Records { told: options.text_column.clone(), ..Records::default() };
        Self {
            window: Window::new(source, options.encoding),
            line: 1,
            count: 0,
            in_array: false,
            by_line: false,
            records,
            is_verbatim: options.verbatim,
            verbatim: None,
        }
    }

    fn consume(&mut self, length: usize) {
        self.line += memchr::memchr_iter(b'\n', &self.window.text().as_bytes()[..length]).count() as u64;
        self.window.consume(length);
    }

    /// Moves to the start of the next record; `false` if there is none.
    fn seek(&mut self) -> Result<bool, Error> {
        loop {
            let text = self.window.text();
            let rest = text.trim_start_matches(GAP);
            let (next, gap) = (rest.bytes().next(), text.len() - rest.len());
            self.consume(gap);
            match next {
                Some(b'[') if self.count == 0 && !self.in_array => self.in_array = true,
                Some(b']') if self.in_array => self.in_array = false,
                Some(_) => return Ok(true),
                None if self.window.extend()? => continue,
                None if self.in_array => {
                    let problem = "the array is never closed; is the file cut short?".into();
                    return Err(Error::Invalid { line: self.line, problem });
                }
                None => return Ok(false),
            }
            self.consume(1);
        }
    }

    /// Reads the record at the window's start. Returns its length, where that is known, and what is wrong with it.
    fn read(&mut self) -> Result<(Option<usize>, Option<Message>), Error> {
        loop {
            let (text, ended) = (self.window.text(), self.window.ended());
            // Our own object for a long document is many times as large as its text.
            let ours = || {
                text.starts_with(r#"{"id":""#)
                    && text[..text.floor_char_boundary(1024)].contains(r#"","tokens":["#)
            };
            let refusal = |length: usize| {
                let limit =
                    if length > MAX_DOCUMENT_BYTES && ours() { MAX_HELD_BYTES } else { MAX_DOCUMENT_BYTES };
                let refusal =
                    || too_large(self.line, "the record", limit, "write a record for each document");
                if length > limit { Err(refusal()) } else { Ok(()) }
            };
            let line_end = self.by_line.then(|| memchr::memchr(b'\n', text.as_bytes())).flatten();
            if let Some(end) = line_end {
                refusal(end)?;
                // After one record of ours, the next is most likely ours too.
                if self.records.labelled.is_some()
                    && let Some(ours) = Labelled::of_line(&text[..end], self.count)
                {
                    self.records.labelled = Some(ours);
                    return Ok((Some(end), None));
                }
                let members = serde_json::from_str(text[..end].trim_end_matches(GAP))
                    .map_err(|error| cause(&error).into());
                return Ok((
                    Some(end),
                    members.and_then(|members| self.records.take(members, self.count)).err(),
                ));
            }
            let mut stream = serde_json::Deserializer::from_str(text).into_iter::<Members<'_>>();
            match (ended || !self.by_line).then(|| stream.next()).flatten() {
                Some(Ok(members)) => {
                    refusal(stream.byte_offset())?;
                    if self.count == 1 {
                        let (record, rest) = text.split_at(stream.byte_offset());
                        self.by_line = !self.in_array
                            && !record.contains('\n')
                            && rest.starts_with(['\n', '\r'])
                            && rest.contains('\n');
                        self.records.text = text_key(text, self.records.told.as_deref());
                    }
                    return Ok((Some(stream.byte_offset()), self.records.take(members, self.count).err()));
                }
                Some(Err(error)) if ended || !is_cut_short(&error, text) => {
                    return Ok((None, Some(cause(&error).into())));
                }
                _ => refusal(text.len())?,
            }
            self.window.extend()?;
        }
    }
}

/// The key of the text in the first records of `text`. One record is too little to go by, and may lack it.
fn text_key(mut text: &str, told: Option<&str>) -> Option<String> {
    let mut sizes = BTreeMap::new();
    for _ in 0..roles::SAMPLE_ROWS {
        let mut stream = serde_json::Deserializer::from_str(text).into_iter();
        let Some(Ok(members)) = stream.next() else { break };
        text = text[stream.byte_offset()..].trim_start_matches(GAP);
        for (name, value) in flatten(members, 1, &mut { MAX_DOCUMENT_BYTES }).unwrap_or_default().0 {
            let size = sizes.entry(roles::key(&name)).or_insert(0);
            *size += if value.get().starts_with('"') { roles::text_size(value.get()) } else { 0 };
        }
    }
    let (mut keys, sizes): (Vec<_>, Vec<_>) = sizes.into_iter().unzip();
    roles::text_column(&keys, told, |member| sizes[member]).map(|member| keys.swap_remove(member))
}

impl Records {
    fn take(&mut self, members: Members<'_>, number: u64) -> Result<(), Message> {
        self.record.clear();
        self.labelled = if self.told.is_none() { Labelled::of(&members, number)? } else { None };
        if self.labelled.is_some() {
            return Ok(());
        }
        let members = flatten(members, 1, &mut { MAX_DOCUMENT_BYTES })?.0;
        if members.len() > MAX_COLUMNS {
            return Err(
                format!("it has more than {MAX_COLUMNS} members; write a record for each document").into()
            );
        }
        self.names.clear();
        members.iter().for_each(|(name, _)| self.names.extend([name, "\0"]));
        if self.known.get(&self.names).is_none_or(|roles| roles.len() != members.len()) {
            let names = || members.iter().map(|(name, _)| &name[..]);
            let keys = roles::keys(names());
            let told = self.text.as_deref().or(self.told.as_deref());
            let text = told
                .and_then(|told| roles::text_column(&keys, Some(told), |_| 0))
                .or_else(|| roles::text_column(&keys, None, |_| 0).filter(|_| self.told.is_none()))
                .ok_or_else(|| roles::no_text_column(names(), told))?;
            // Records whose names never repeat must not fill the memory.
            if self.known.len() >= 64 {
                self.known.clear();
            }
            self.known.insert(self.names.clone(), Role::all(&keys, Some(text), self.told.is_some()));
        }
        let (roles, mut values) = (&self.known[&self.names], Vec::with_capacity(members.len()));
        for (role, (name, value)) in roles.iter().zip(&members) {
            if matches!(role, Role::Text(_) | Role::FullText(_)) && value.get().starts_with('[') {
                return Err(message![
                    format!("`{name}` is a list, not a string; join it into one, or pass "),
                    Setting::TextColumn
                ]);
            }
            values.push(cell(value)?);
        }
        self.record.fill(roles, values.iter());
        self.record.start(number);
        Ok(())
    }
}

impl Reader for JsonReader<'_> {
    fn advance(&mut self) -> Result<bool, Error> {
        if self.records.record.next_piece() {
            return Ok(true);
        }
        if !self.seek()? {
            return Ok(false);
        }
        self.count += 1;
        let (line, (length, fault)) = (self.line, self.read()?);
        let text = self.window.text();
        if let Some(length) = length.filter(|_| self.is_verbatim) {
            let (container, end) = match self.in_array {
                true => (Container::JsonArray, length),
                false => (Container::JsonLines, length + blank_line_length(&text[length..])),
            };
            let record = || Verbatim::new(Layout::new(container, self.window.stored_as()));
            self.verbatim.get_or_insert_with(record).set(&text[..end]);
        }
        self.consume(length.unwrap_or(text.len()));
        let Some(fault) = fault else { return Ok(true) };
        self.records.record.clear();
        // After a broken record, only a line end shows where the next one starts.
        Err(if self.records.text.is_none() || !self.by_line && length.is_none() {
            Error::Invalid { line, problem: fault }
        } else {
            Error::Skipped { line, problem: message![format!("record {} is left out: ", self.count), fault] }
        })
    }

    fn document(&self) -> Document<'_> {
        let document =
            self.records.labelled.as_ref().map_or_else(|| self.records.record.document(), Labelled::document);
        document.with_record(self.verbatim.as_ref())
    }
}
