//! Reads the `result.json` that Telegram Desktop exports, of one chat or of an account: a document for each message.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ops::Range;

use langseam_core::{Setting, message};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::record::Record;
use crate::limits::MAX_TELEGRAM_MESSAGE_BYTES;
use crate::lines::invalid_at;
use crate::{Document, Error, Reader};

const CHAT_TYPES: &str = "personal_chat bot_chat saved_messages replies private_group private_supergroup \
    public_supergroup private_channel public_channel";

/// Whether a file starts as an export does.
pub(super) fn starts(head: &str) -> bool {
    // Between the quotes are the names and the string values.
    let strings = || head.split('"').skip(1).step_by(2);
    let is_chat = || {
        // A program that sorts the keys puts the chat's type after its messages.
        let is_sign =
            |string| string == "date_unixtime" || CHAT_TYPES.split(' ').any(|known| known == string);
        strings().take(8).any(|string| string == "messages") && strings().any(is_sign)
    };
    let is_account = || {
        let is_part = |string| matches!(string, "chats" | "personal_information" | "contacts");
        strings().next() == Some("about") && head.contains("Telegram") && strings().any(is_part)
    };
    head.trim_start().starts_with('{') && (is_chat() || is_account())
}

/// A chat, or an account with its lists of chats. Messages stay unparsed until they are read.
#[derive(Deserialize)]
struct Export<'a> {
    #[serde(borrow)]
    messages: Option<&'a RawValue>,
    chats: Option<Chats<'a>>,
    left_chats: Option<Chats<'a>>,
}

#[derive(Deserialize)]
struct Chats<'a> {
    #[serde(borrow)]
    list: Vec<ListedChat<'a>>,
}

#[derive(Deserialize)]
struct ListedChat<'a> {
    name: Option<String>,
    id: Option<i64>,
    #[serde(borrow)]
    messages: &'a RawValue,
}

#[derive(Deserialize)]
struct ChatMessage<'a> {
    id: Option<i64>,
    #[serde(rename = "type", default, borrow)]
    kind: Cow<'a, str>,
    #[serde(default, borrow)]
    date: Cow<'a, str>,
    from: Option<String>,
    from_id: Option<serde_json::Value>,
    /// Present, if only as `null`, where somebody else wrote the text.
    #[serde(default, deserialize_with = "present")]
    forwarded_from: Option<Option<String>>,
    text: Option<Text>,
}

fn present<'de, D: serde::Deserializer<'de>>(value: D) -> Result<Option<Option<String>>, D::Error> {
    Option::deserialize(value).map(Some)
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a text, or a list of texts and entities")]
enum Text {
    Plain(String),
    Parts(Vec<Text>),
    Entity {
        #[serde(rename = "type")]
        kind: String,
        text: String,
    },
}

impl Text {
    fn put(&self, out: &mut String) {
        match self {
            Self::Entity { kind, .. } if matches!(&**kind, "code" | "pre" | "bot_command") => out.push(' '),
            Self::Plain(text) | Self::Entity { text, .. } => out.push_str(text),
            Self::Parts(parts) => parts.iter().for_each(|part| part.put(out)),
        }
    }
}

struct Chat {
    /// What its messages' ids start with, and its name; both are empty in the export of one chat.
    prefix: String,
    name: String,
    /// What is left of its list of messages.
    unread: Range<usize>,
}

pub(super) struct TelegramReader {
    text: String,
    chats: VecDeque<Chat>,
    count: u64,
    record: Record,
}

impl TelegramReader {
    pub fn new(text: String) -> Result<Self, Error> {
        let refuse = |line: usize, cause: &str| Error::Invalid {
            line: line as u64,
            problem: message![
                format!(
                    "this is no whole Telegram export ({cause}); export it again as JSON, or for other JSON pass "
                ),
                Setting::From.is("jsonl")
            ],
        };
        let export: Export<'_> = serde_json::from_str(&text).map_err(|e| refuse(e.line(), &e.to_string()))?;
        let inside = |list: &RawValue| {
            let start = list.get().as_ptr().addr() - text.as_ptr().addr();
            let range = start + 1..start + list.get().len() - 1;
            list.get().starts_with('[').then_some(range).ok_or_else(|| refuse(1, "`messages` is no list"))
        };
        let mut chats = VecDeque::new();
        if let Some(messages) = export.messages {
            chats.push_back(Chat { prefix: String::new(), name: String::new(), unread: inside(messages)? });
        } else if export.chats.is_none() && export.left_chats.is_none() {
            return Err(refuse(1, "it has neither `messages` nor `chats`"));
        }
        for chat in [export.chats, export.left_chats].into_iter().flatten().flat_map(|chats| chats.list) {
            let prefix = format!("{}-", chat.id.unwrap_or(chats.len() as i64 + 1));
            let mut name = chat.name.unwrap_or_default();
            // Every message repeats it, and Telegram allows 128 characters.
            name.truncate(name.floor_char_boundary(512));
            chats.push_back(Chat { prefix, name, unread: inside(chat.messages)? });
        }
        Ok(Self { text, chats, count: 0, record: Record::default() })
    }
}

impl Reader for TelegramReader {
    fn advance(&mut self) -> Result<bool, Error> {
        if self.record.next_piece() {
            return Ok(true);
        }
        while let Some(chat) = self.chats.front_mut() {
            let rest = self.text[chat.unread.clone()].trim_start_matches([',', ' ', '\t', '\r', '\n']);
            let start = chat.unread.end - rest.len();
            let rest = &rest[..rest.floor_char_boundary(MAX_TELEGRAM_MESSAGE_BYTES)];
            let mut messages = serde_json::Deserializer::from_str(rest).into_iter::<ChatMessage<'_>>();
            let Some(message) = messages.next() else {
                self.chats.pop_front();
                continue;
            };
            let message = message.map_err(|error| {
                // The whole file is valid JSON, so only the limit can have cut the message short.
                let cause = match error.is_eof() {
                    true => format!("is larger than {} MiB", MAX_TELEGRAM_MESSAGE_BYTES >> 20),
                    false => "is not as Telegram writes one".to_owned(),
                };
                invalid_at(&self.text, start, format!("the message {cause}; export the chat again"))
            })?;
            chat.unread.start = start + messages.byte_offset();
            self.count += 1;
            let record = &mut self.record;
            record.clear();
            message.text.iter().for_each(|text| text.put(&mut record.text));
            if message.kind == "service" || record.text.trim().is_empty() {
                continue;
            }
            // A deleted account has an id and no name.
            let id = || message.from_id.map(|id| id.as_str().map_or_else(|| id.to_string(), str::to_owned));
            let speaker = message.forwarded_from.unwrap_or_else(|| message.from.or_else(id));
            record.add("speaker", &speaker.unwrap_or_default());
            record.add("date", &message.date);
            record.add("chat", &chat.name);
            record
                .id
                .extend([&chat.prefix, itoa::Buffer::new().format(message.id.unwrap_or(self.count as i64))]);
            record.start(self.count);
            return Ok(true);
        }
        Ok(false)
    }

    fn document(&self) -> Document<'_> {
        self.record.document()
    }
}
