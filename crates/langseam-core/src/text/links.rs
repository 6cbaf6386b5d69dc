//! Which names are hosts or files, and where a text has an e-mail address. The tokeniser, the sample and the
//! masking of reports all go by these rules.

use std::ops::Range;

use super::shape::listed;

/// Domains that mark a host wherever they stand after its first dot.
pub(super) const GENERIC_DOMAINS: &str = "com org net edu gov info biz";

/// Domains that mark a host as its last label. Those that are also very common words (`in`, `me`, `no`, `so`,
/// `to`) are left out: there a missing space is more likely.
pub(super) const OTHER_DOMAINS: &str = "ai app ar at au bg br ca cc ch cl cn co cz de dev dk es eu fi fm fr gg \
    gr hk hr hu id ie il io ir it jp kr kz lt lv ly mx nl nz ph pk pl pt py ro rs ru sg sk tr tv tw ua uk vn xyz za";

/// Extensions that mark a bare name as a file.
pub(super) const FILE_TYPES: &str = "avi bmp cfg cpp css csv dll doc docx exe gif gz htm html ini java jpeg jpg \
    js json log md mov mp3 mp4 odt pdf php png ppt pptx rar sh sql svg tex tmp toml ts tsv txt wav webp xls xlsx \
    xml yaml yml zip";

/// How people write `@` and `.` to hide an address from programs.
const AT: [&str; 11] =
    ["@", "＠", "at", "ät", "apenstaartje", "arobas", "arobase", "arroba", "chiocciola", "małpa", "собака"];
const DOT: [&str; 10] = [".", "．", "dot", "kropka", "point", "ponto", "punkt", "punt", "punto", "точка"];

const OPENING: [char; 5] = ['(', '[', '{', '<', '（'];
const CLOSING: [char; 5] = [')', ']', '}', '>', '）'];

/// The longest user name and the most labels of a host that are looked at, which keeps the search linear.
const MAX_USER_BYTES: usize = 256;
const MAX_LABELS: usize = 8;

fn is_domain(label: &str) -> bool {
    let label = label.to_ascii_lowercase();
    listed(GENERIC_DOMAINS, label.as_bytes()) || listed(OTHER_DOMAINS, label.as_bytes())
}

/// Whether a token of [`tokenize`](crate::tokenize) is a link, and not a word, a file or an address.
pub fn is_link(token: &str) -> bool {
    let (host, rest) = token.split_at(token.find(['/', ':', '?', '#', '\'', '’']).unwrap_or(token.len()));
    let is_last_label = |label: &str| {
        let letters = label.len() > 1 && label.bytes().all(|byte| byte.is_ascii_alphabetic());
        let is_file = listed(FILE_TYPES, label.to_ascii_lowercase().as_bytes());
        is_domain(label) || letters && (rest.starts_with('/') || label.len() == 2 && !is_file)
    };
    let is_host = host.rsplit_once('.').is_some_and(|(name, last)| !name.is_empty() && is_last_label(last));
    let has_www = host.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("www."));
    token.contains("://") || !host.contains('@') && (is_host || has_www)
}

/// How an address's `@` or `.` is written.
#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    /// `ana@example.org`
    Plain,
    /// `ana (at) example [dot] org`
    Bracketed,
    /// `ana @ example . org`
    Spaced,
    /// `ana at example dot org`
    Word,
}

/// The separator at the start of `text`, if it is one of `names`: its name, its spelling and what follows it.
#[inline]
fn separator<'a>(text: &'a str, names: &[&'static str]) -> Option<(&'static str, Spelling, &'a str)> {
    let skip_space = |text: &'a str| text.strip_prefix([' ', '\u{a0}']).unwrap_or(text);
    let start = skip_space(text);
    let inside = start.strip_prefix(OPENING).map(skip_space);
    let rest = inside.unwrap_or(start);
    let matching = names.iter().filter(|name| {
        rest.as_bytes().get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name.as_bytes()))
    });
    matching.copied().find_map(|name| {
        let after = &rest[name.len()..];
        let next = skip_space(after);
        if inside.is_some() {
            return Some((name, Spelling::Bracketed, skip_space(next.strip_prefix(CLOSING)?)));
        }
        let spelling = match (name.starts_with(char::is_alphabetic), start != text, next.len() < after.len())
        {
            (true, true, true) => Spelling::Word,
            (false, false, false) => Spelling::Plain,
            (false, true, true) => Spelling::Spaced,
            // A dot with one space ends a sentence.
            (false, ..) if names == AT => Spelling::Spaced,
            _ => return None,
        };
        Some((name, spelling, next))
    })
}

fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-' | '\u{300}'..='\u{36f}')
}

/// The length of the `@` and the host at the start of `text`, and whether the address is written plainly.
/// The less its separators show that it is one, the more its domain must.
fn host(text: &str) -> Option<(usize, bool)> {
    let (at_name, at, mut rest) = separator(text, &AT)?;
    let (mut found, mut dot, mut plain, mut spelled_out) = (None, None, at == Spelling::Plain, false);
    let start = text.len() - rest.len();
    for _ in 0..MAX_LABELS {
        let label =
            rest[..rest.find(|c| !is_name_character(c)).unwrap_or(rest.len())].trim_end_matches(['_', '-']);
        if label.is_empty() {
            break;
        }
        rest = &rest[label.len()..];
        let end = text.len() - rest.len();
        let is_complete = match (at, dot) {
            // Spanish writes `amig@s`.
            (Spelling::Plain, None | Some(Spelling::Plain)) => {
                text[start..end].trim_start_matches("s.").len() > 2
            }
            (_, None) => false,
            (Spelling::Word, _) if !spelled_out => false,
            (Spelling::Bracketed, Some(Spelling::Plain | Spelling::Word))
            | (_, Some(Spelling::Bracketed)) => true,
            (Spelling::Plain | Spelling::Spaced, Some(Spelling::Spaced)) => {
                listed(GENERIC_DOMAINS, label.as_bytes())
            }
            _ => is_domain(label),
        };
        found = is_complete.then_some((end, plain)).or(found);
        match separator(rest, &DOT) {
            // English has `at this point it`.
            Some((name, spelling, next)) if (at_name, name, spelling) != ("at", "point", Spelling::Word) => {
                plain &= (name, spelling) == (".", Spelling::Plain);
                spelled_out |= matches!(spelling, Spelling::Bracketed | Spelling::Word);
                (dot, rest) = (Some(spelling), next);
            }
            _ => break,
        }
    }
    found
}

/// The length of the user name at the end of `text`, whose dots may be spelled out too.
fn user_length(text: &str) -> usize {
    let text = &text[text.ceil_char_boundary(text.len().saturating_sub(MAX_USER_BYTES))..];
    let name_start =
        |end: usize| text[..end].trim_end_matches(|c| is_name_character(c) || ".%+'=".contains(c)).len();
    let mut start = name_start(text.len());
    let is_dot_before = |at: usize, start: usize| {
        text[..at].ends_with(is_name_character)
            && separator(&text[at..], &DOT).is_some_and(|(_, _, next)| next.len() == text.len() - start)
    };
    while let Some((at, _)) =
        text[..start].char_indices().rev().take(12).find(|&(at, _)| is_dot_before(at, start))
    {
        start = name_start(at);
    }
    text[start..].trim_start_matches(|c: char| !c.is_alphanumeric()).len()
}

/// The e-mail addresses of a text in order, each with whether it is written plainly. One that is not, such as
/// `ana (at) example (dot) org`, is several tokens, and some of those are words.
pub fn find_addresses(text: &str) -> impl Iterator<Item = (Range<usize>, bool)> {
    let mut done = 0;
    let starts = text.match_indices(|c| matches!(c, ' ' | '\u{a0}' | '@' | '＠') || OPENING.contains(&c));
    starts.filter_map(move |(at, _)| {
        let (length, plain) = host(&text[at..])?;
        let start = at - Some(user_length(text.get(done..at)?)).filter(|&length| length > 0)?;
        done = at + length;
        Some((start..done, plain))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn addresses(text: &str) -> Vec<&str> {
        find_addresses(text).map(|(range, _)| &text[range]).collect()
    }

    #[test]
    fn an_address_is_found_however_it_is_disguised() {
        for address in [
            "ivo.b+x@example.org",
            "root@localhost",
            "мила@пример.бг",
            "ivo＠example．org",
            "ivo (at) example (dot) org",
            "ivo[AT]mail[DOT]example[DOT]in",
            "ivo(ät)example.no",
            "ivo [@] example [.] org",
            "ivo ( at ) example . org",
            "ivo @ example.de",
            "ivo@example dot com",
            "ivo dot berg at example dot co dot uk",
            "ivo arroba example punto es",
            "ivo arobase example point fr",
            "иво собака example точка ru",
        ] {
            assert_eq!(addresses(&format!("Write to: {address}. Then wait")), [address]);
        }
    }

    #[test]
    fn ordinary_text_has_none() {
        for text in [
            "amig@s, hola @ivo, look at example.org, meet me @ home . it is late",
            "at this point it is late, so stop at the dot in red",
            "we met (at) noon. De nada",
        ] {
            assert_eq!(addresses(text), [""; 0]);
        }
    }
}
