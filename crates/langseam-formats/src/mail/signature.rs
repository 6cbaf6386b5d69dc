//! Recognises signatures, mailing lists' footers and "Sent from my phone".

use super::attribution::has_address;
use super::phrases::{DEVICE, SENT_FROM, SENT_LAST, fold, has_clock};
use super::plain::Line;

/// The most lines after a `--` that lacks its space, or in a list's footer.
const MAX_LINES: usize = 10;
/// A line is prose if so many of its words start with a small letter. Titles have one or two, such as "of".
const PROSE_WORDS: usize = 3;
/// The same for the letters of a script without capitals.
const PROSE_LETTERS: usize = 20;
/// A line with so many digits is taken for a phone number. A date has eight.
const PHONE_DIGITS: usize = 9;
/// The most bytes in "Sent from my phone". More takes in sentences that start like it.
const MAX_FORMULA_BYTES: usize = 90;
/// The most words in it.
const MAX_FORMULA_WORDS: usize = 9;

/// How many lines the signature at the start of `lines` has, if one starts there. It ends before a quotation or
/// a postscript. `sender` is the `From:` header, and `is_divided` says that the writer [`divides`] the text.
pub(super) fn length(lines: &[Line], sender: &str, is_divided: bool) -> Option<usize> {
    let (first, rest) = lines.split_first()?;
    let body = || rest.iter().take_while(|line| !line.quoted && !is_postscript(&line.text));
    let written = || body().map(|line| line.text.trim()).filter(|text| !text.is_empty());
    let is_short = || written().nth(MAX_LINES).is_none();
    let is_signature = match first.text.trim_end() {
        "--" if first.text == "-- " && !is_divided => true,
        // People also divide their text with two dashes, so these must be followed by a sign of a signature.
        "--" => {
            let has_sign = || {
                written().next().is_none_or(|name| is_sender(name, sender))
                    || written().any(|text| is_contact(text) || is_formula(text))
            };
            is_short() && !written().any(|text| text == "--" || is_prose(text)) && has_sign()
        }
        rule if rule.len() >= 20 && rule.bytes().all(|byte| byte == b'_') => {
            is_short() && written().next().is_some_and(|text| text.contains("mailing list"))
        }
        text => {
            return (rest.first().is_none_or(|next| next.quoted || next.is_blank()) && is_formula(text))
                .then_some(1);
        }
    };
    is_signature.then(|| 1 + body().count())
}

/// Whether `lines` are divided by several lines of two dashes, and the first of these starts no signature. Then a
/// space after the dashes, which otherwise marks one, is an accident.
pub(super) fn divides(lines: &[Line], sender: &str) -> bool {
    let mut sections = lines.split(|line| line.text.trim_end() == "--").skip(1);
    let (Some(first), Some(_)) = (sections.next(), sections.next()) else { return false };
    let has = |test: &dyn Fn(&str) -> bool| first.iter().any(|line| test(&line.text));
    has(&is_prose) && !has(&|text| is_contact(text) || !is_prose(text) && is_sender(text, sender))
}

/// Whether `text` reads as a sentence, and not as a name, a title or an address.
pub(super) fn is_prose(text: &str) -> bool {
    let is_small = |word: &&str| word.starts_with(char::is_lowercase) && !word.contains(['@', '/']);
    let small = text.split_whitespace().filter(is_small).count();
    let uncased =
        text.chars().filter(|c| c.is_alphabetic() && !c.is_lowercase() && !c.is_uppercase()).count();
    let is_ended = text.trim_end().ends_with(['.', '?', '!', '。', '？', '！', '؟', '।']);
    (small >= PROSE_WORDS || uncased >= PROSE_LETTERS || is_ended && small + uncased > 0) && !is_formula(text)
}

/// Whether `text` has a word of the sender's name or address, its domain aside.
fn is_sender(text: &str, sender: &str) -> bool {
    let (text, sender) = (fold(text), fold(sender.split('@').next().unwrap_or_default()));
    let is_gap = |c: char| !c.is_alphabetic();
    sender.split(is_gap).any(|name| name.len() > 1 && text.split(is_gap).any(|word| word == name))
}

fn is_contact(text: &str) -> bool {
    has_address(text)
        || text.contains("://")
        || text.contains("www.")
        || text.bytes().filter(u8::is_ascii_digit).count() >= PHONE_DIGITS && !has_clock(text)
}

fn is_postscript(text: &str) -> bool {
    let first = text.split([' ', ':']).next().unwrap_or_default();
    ["ps", "ps.", "p.s.", "p.s", "pps", "p.p.s.", "p.d."].iter().any(|mark| first.eq_ignore_ascii_case(mark))
}

/// Whether `text` is "Sent from my phone" or the like.
pub(super) fn is_formula(text: &str) -> bool {
    if text.len() > MAX_FORMULA_BYTES {
        return false;
    }
    // Outlook's ends in a link.
    let text = text.split_once('<').map_or(text, |(before, _)| before).trim().trim_end_matches('.');
    if text.bytes().any(|byte| matches!(byte, b',' | b'?' | b'!'))
        || text.bytes().filter(|&byte| byte == b' ').count() >= MAX_FORMULA_WORDS
    {
        return false;
    }
    let text = fold(text);
    let is_formula = SENT_FROM.iter().any(|start| text.starts_with(start))
        || SENT_LAST.iter().any(|end| text.ends_with(end));
    // In German the same first words start many sentences, and the verb comes last.
    let lacks_verb = text.starts_with("von meinem") && !text.ends_with("gesendet");
    is_formula && !lacks_verb && DEVICE.iter().any(|device| text.contains(device))
}
