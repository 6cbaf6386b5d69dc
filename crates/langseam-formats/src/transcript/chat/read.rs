//! Turns a transcript's utterances into tokens, with its own marks as their labels.

use std::ops::Range;

use langseam_core::code::is_code_or_und;

use super::header::Header;
use super::mor;
use super::tier::tiers;
use super::utterance::{self, Item, Utterance};
use crate::limits::MAX_CHAT_BYTES;
use crate::token_table::Table;
use crate::transcript::whole::Transcript;
use crate::{Error, ReadOptions};

pub(super) struct Chat {
    header: Header,
    /// Where the next tier starts.
    next: usize,
    /// Where the name of the last speaker stands.
    speaker: Range<usize>,
    /// A date that no utterance has followed yet.
    date: Option<String>,
}

impl Transcript for Chat {
    const COLUMNS: &[&str] = &["label", "upos"];
    const MAX_BYTES: usize = MAX_CHAT_BYTES;

    fn parse(text: &str, _: &ReadOptions) -> Result<Self, Error> {
        Ok(Self { header: Header::parse(text)?, next: 0, speaker: 0..0, date: None })
    }

    fn next_utterance(&mut self, text: &str, table: &mut Table) -> Result<bool, Error> {
        let mut tiers = tiers(text, self.next);
        let (main, content) = loop {
            let Some(tier) = tiers.next() else { return Ok(false) };
            if let Some(content) = tier.utterance() {
                break (tier, content);
            } else if tier.is("@Date") {
                self.date = tier.content.and_then(|date| iso_date(text[date].trim()));
            }
        };
        self.next = main.next;
        let utterance = utterance::parse(text, content)?;
        if utterance.items.iter().any(|item| item.form.is_some()) {
            self.date.take().inspect(|date| table.push_comment(&["date = ", date].concat()));
            if text[self.speaker.clone()] != *main.name {
                self.speaker = main.range.start..main.range.start + main.name.len();
                table.push_comment(&["speaker = ", &main.name[1..]].concat());
            }
            let mor = tiers.take_while(|tier| tier.utterance().is_none()).find(|tier| tier.is("%mor"));
            self.push(&utterance, mor.and_then(|tier| tier.content).map_or("", |mor| &text[mor]), table);
        }
        Ok(true)
    }
}

impl Chat {
    fn push(&self, utterance: &Utterance<'_>, mor: &str, table: &mut Table) {
        let language = self.header.language_of(utterance.precode);
        let (own, mut cells) = (language.map_or("_".into(), label_of), String::new());
        for (item, tag) in utterance.items.iter().zip(mor::tags(mor, &utterance.items)) {
            let Item { form: Some(form), is_word, mark, mark_at, .. } = item else { continue };
            let label = match *mark {
                // With a mark anywhere in the file, unmarked words are gold too.
                _ if !self.header.is_marked => "_",
                _ if !is_word => "other",
                Some(codes) if codes.contains('&') => "ambiguous",
                _ if tag.is_some_and(mor::is_name) => "name",
                Some(codes) if codes.contains('+') => "mixed",
                Some("") => &self.header.other_language(&own).map_or("foreign".into(), label_of),
                Some(code) => &label_of(code),
                // The transcriber could not have marked it.
                None if mark_at.is_none() => "_",
                None => &own,
            };
            cells.clear();
            cells.extend([label, "\t"]);
            table.push_token(form, [&cells, tag.unwrap_or("_")]);
        }
        table.end_sentence();
    }
}

/// The label for what stands in the place of a code.
fn label_of(code: &str) -> String {
    if is_code_or_und(code) { code.to_ascii_lowercase() } else { "ambiguous".into() }
}

/// `25-MAR-2008` as `2008-03-25`.
fn iso_date(date: &str) -> Option<String> {
    let date = jiff::civil::Date::strptime("%d-%b-%Y", date).ok()?;
    (date.year() >= 1000).then(|| date.to_string())
}
