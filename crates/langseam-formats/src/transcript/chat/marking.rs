//! Decides one utterance's precode and marks, such that valid CHAT stays valid.

use super::header::Header;
use super::utterance::{Item, Utterance};
use crate::transcript::labels::Label;

const UNDETERMINED: &str = "und";

/// How an utterance is to be marked.
pub(super) struct Marking<'a> {
    /// Its language, which needs a precode unless it is the default.
    pub language: &'a str,
    /// For each item, the language that it must have; `None` where the utterance's will do.
    wanted: Vec<Option<Label<'a>>>,
}

impl<'a> Marking<'a> {
    /// Takes a label for each of the utterance's tokens. `None` if no marking would be valid.
    pub fn of(
        utterance: &Utterance<'a>,
        labels: &mut impl Iterator<Item = Option<Label<'a>>>,
        header: &'a Header,
        default: &'a str,
    ) -> Option<Self> {
        let before = utterance.precode.unwrap_or(default);
        let old_mark = |item: &Item<'a>| {
            let codes = item.mark.and_then(|codes| {
                if codes.is_empty() { header.other_language(before) } else { Some(codes) }
            })?;
            let is_sound = codes.bytes().all(|byte| byte.is_ascii_alphabetic() || b"+&".contains(&byte));
            is_sound.then(|| match codes.split_once('+') {
                Some((code, affix)) => Label { code, affix: Some(affix) },
                None => Label { code: codes, affix: None },
            })
        };
        let mut wanted = Vec::with_capacity(utterance.items.len());
        for item in &utterance.items {
            let (label, old) = (item.form.as_ref().and_then(|_| labels.next()).flatten(), old_mark(item));
            let label = match item.replaces {
                // A replacement follows its word, unless a transcriber gave it a language.
                Some(word)
                    if old.is_none()
                        || header.our_comment.is_some() && old == old_mark(&utterance.items[word]) =>
                {
                    wanted[word]
                }
                _ => label.or(old),
            };
            // A word that is valid in only some languages keeps the one that it had.
            let had = old.unwrap_or(Label { code: before, affix: None });
            let must_stay = item.valid_languages.is_some()
                && is_valid(item, had)
                && !label.is_some_and(|label| is_valid(item, label));
            wanted.push(if must_stay { Some(had) } else { label });
        }
        let items =
            || utterance.items.iter().zip(&wanted).filter_map(|(item, label)| Some((item, (*label)?)));
        let voters = items()
            .filter(|(item, label)| item.form.is_some() && item.mark_at.is_some() && label.affix.is_none());
        let commonest = commonest(voters.map(|(_, label)| label.code), default).unwrap_or(before);
        // Such a word may have no room for a mark, and then decides the utterance's language.
        let unmarkable = || {
            items().filter(|(item, label)| {
                item.mark_at.is_none() && item.valid_languages.is_some() && is_valid(item, *label)
            })
        };
        let suits = |code: &&str| unmarkable().all(|(item, _)| is_valid(item, Label { code, affix: None }));
        let language = [commonest, before]
            .into_iter()
            .chain(unmarkable().take(1).map(|(_, label)| label.code))
            .find(suits)?;
        // Where every word would have the same mark, CHAT wants a precode instead (E255).
        let mut spoken = utterance
            .items
            .iter()
            .zip(&wanted)
            .filter(|(item, _)| item.has_language)
            .map(|(item, label)| item.mark_at.and(*label));
        let shared = spoken.next().flatten().filter(|first| {
            first.affix.is_none() && !first.code.contains('&') && spoken.all(|label| label == Some(*first))
        });
        Some(Self { language: shared.map_or(language, |label| label.code), wanted })
    }

    /// Each mark, with the place where it belongs.
    pub fn marks(&self, utterance: &Utterance<'_>) -> impl Iterator<Item = (usize, Label<'a>)> {
        let marks =
            utterance.items.iter().zip(&self.wanted).filter_map(|(item, label)| item.mark_at.zip(*label));
        marks.filter(|(_, label)| label.affix.is_some() || label.code != self.language)
    }
}

fn is_valid(item: &Item<'_>, label: Label<'_>) -> bool {
    let mut codes = [label.code].into_iter().chain(label.affix).flat_map(|codes| codes.split(['+', '&']));
    item.valid_languages.is_none_or(|valid| codes.any(|code| valid.contains(&code)))
}

/// The commonest of these codes, which is `und` only if there is no other. A tie goes to `default`, else to the
/// first.
pub(super) fn commonest<'a>(codes: impl Iterator<Item = &'a str>, default: &str) -> Option<&'a str> {
    let mut counts: Vec<(&str, usize)> = Vec::new();
    for code in codes {
        match counts.iter_mut().find(|(known, _)| *known == code) {
            Some((_, count)) => *count += 1,
            None => counts.push((code, 1)),
        }
    }
    let best =
        counts.into_iter().rev().max_by_key(|&(code, count)| (code != UNDETERMINED, count, code == default));
    best.map(|(code, _)| code)
}
