//! Marks a transcript's languages.

use std::collections::BTreeMap;
use std::ops::Range;

use langseam_core::{Language, Token};

use super::{OUR_COMMENT, Places};
use crate::code::long_code;
use crate::lines::line_end;
use crate::transcript::mixture::mixture;
use crate::transcript::original::Copy;
use crate::{Renderer, plain_code};

/// Returns whether the transcript kept marks of its own, and with them everything else.
pub(in crate::transcript) fn write(
    copy: &mut Copy<'_>,
    places: &Places,
    tokens: &[Token<'_>],
    renderer: &Renderer,
) -> bool {
    if !places.marks.is_empty() && !renderer.replace {
        return true;
    }
    if tokens.iter().all(|token| token.language.and_then(Language::number).is_none()) {
        return false;
    }
    let Codes { codes, classes } = Codes::of(tokens, &places.languages);
    let class_of = |language: Language<'_>| classes[&order(language)];
    let class = |token: &Token<'_>| token.language.map(class_of);
    let und = class_of(Language::UNDETERMINED);
    let commonest = |tokens: &mut dyn Iterator<Item = &Token<'_>>, default: Option<&String>| {
        let mut counts = vec![0; codes.len()];
        tokens.filter_map(class).for_each(|class| counts[class] += 1);
        let rank = |&class: &usize| (class != und, counts[class], Some(&codes[class]) == default);
        (0..codes.len()).rev().filter(|&class| counts[class] > 0).max_by_key(rank).map(|class| &codes[class])
    };
    let default = places.languages.first().or_else(|| commonest(&mut tokens.iter(), None));
    let mut used = vec![false; codes.len()];
    let mut edits: Vec<_> =
        places.marks.iter().map(|mark| (mark.clone(), filler(copy.source, mark))).collect();
    edits.extend(places.our_comment.clone().map(|line| (line, String::new())));
    for (precode_at, own) in &places.utterances {
        let words = own.clone().filter_map(|at| Some((at, places.tokens[at]?, class(&tokens[at])?)));
        let mut unmixed = words.clone().map(|(at, ..)| &tokens[at]).filter(|token| token.split.is_none());
        let language = commonest(&mut unmixed, default).or(default);
        if let Some(code) = language.filter(|_| language != default) {
            edits.push((*precode_at..*precode_at, format!("[- {code}] ")));
        }
        for (at, mark_at, class) in words {
            used[class] = true;
            if let Some([stem, affix]) = mixture(&tokens[at]).map(|parts| parts.map(class_of))
                && stem != affix
            {
                used[affix] = true;
                edits.push((mark_at..mark_at, format!("@s:{}+{}", codes[stem], codes[affix])));
            } else if Some(&codes[class]) != language {
                edits.push((mark_at..mark_at, format!("@s:{}", codes[class])));
            }
        }
    }
    let mut added: Vec<&str> = Vec::new();
    for code in
        default.into_iter().chain(codes.iter().zip(used).filter_map(|(code, used)| used.then_some(code)))
    {
        if !places.languages.contains(code) && !added.contains(&code.as_str()) {
            added.push(code);
        }
    }
    let (added, end) = (added.join(", "), line_end(copy.source));
    let (at, header) = match places.languages_end {
        Some(at) if added.is_empty() => (at, added),
        Some(at) => (at, format!("{}{added}", if places.languages.is_empty() { "\t" } else { ", " })),
        None => (places.after_begin, format!("@Languages:\t{added}{end}")),
    };
    let first = places.first_utterance;
    edits.extend([(at..at, header), (first..first, [OUR_COMMENT, end].concat())]);
    copy.edit(edits);
    false
}

/// The languages of one transcript.
struct Codes {
    /// Their codes as CHAT spells them, in the model's order. Tags of one language share a code.
    codes: Vec<String>,
    /// Each language's place among those, by its [`order`].
    classes: BTreeMap<usize, usize>,
}

impl Codes {
    /// A language that the transcript has `declared` keeps that spelling.
    fn of(tokens: &[Token<'_>], declared: &[String]) -> Self {
        let found = tokens.iter().flat_map(|token| [token.language, token.affix_language]).flatten();
        let mut languages = BTreeMap::new();
        // `und` is an ISO 639-3 code too. Left unmarked, such a word would claim the utterance's language.
        languages.extend(found.chain([Language::UNDETERMINED]).map(|found| (order(found), found.code())));
        let known: Vec<_> = declared.iter().map(|code| plain_code(code)).collect();
        let mut codes = Vec::new();
        let mut class = |label: &str| {
            let plain = plain_code(label);
            let code = match known.iter().position(|known| *known == plain) {
                Some(at) => declared[at].clone(),
                None => long_code(label).unwrap_or(plain),
            };
            codes.iter().position(|known| *known == code).unwrap_or_else(|| {
                codes.push(code);
                codes.len() - 1
            })
        };
        let classes = languages.into_iter().map(|(order, label)| (order, class(label))).collect();
        Self { codes, classes }
    }
}

/// Sorts languages as the model does, with `und` last.
fn order(language: Language<'_>) -> usize {
    language.number().unwrap_or(usize::MAX)
}

/// What takes the place of an old mark: a space where nothing else would keep two words apart.
fn filler(source: &str, mark: &Range<usize>) -> String {
    let is_in_word = source[mark.start..].starts_with('@');
    let is_apart = source[..mark.start].ends_with([' ', '\t', '<'])
        || source[mark.end..].chars().next().is_none_or(|c| c.is_whitespace() || ">,[".contains(c));
    if is_in_word || is_apart { String::new() } else { " ".into() }
}
