//! Recognises signatures and the footers that programs add.

use super::phrases::{DEVICE, SENT_FROM, SENT_LAST, fold};
use super::plain::Line;

/// The most lines after a `--` that lacks its space. People also divide their text with one.
const MAX_LINES: usize = 10;
/// The most words in the first line after such a `--`, which is a name or a firm.
const MAX_NAME_WORDS: usize = 6;
/// The most bytes in "Sent from my phone". More takes in sentences that start like it.
const MAX_FORMULA_BYTES: usize = 90;
/// The most words in it.
const MAX_FORMULA_WORDS: usize = 9;

/// How many lines the signature at the start of `lines` has, if one starts there. It ends before a quotation or
/// a postscript.
pub(super) fn length(lines: &[Line]) -> Option<usize> {
    let (first, rest) = lines.split_first()?;
    let body = || rest.iter().take_while(|line| !line.quoted && !is_postscript(&line.text));
    let written = || body().map(|line| line.text.trim()).filter(|text| !text.is_empty());
    let is_short = || written().nth(MAX_LINES).is_none();
    let is_signature = match first.text.trim_end() {
        "--" if first.text == "-- " => true,
        "--" => written().next().is_none_or(is_name) && is_short(),
        rule if rule.len() >= 20 && rule.bytes().all(|byte| byte == b'_') => {
            is_short() && written().next().is_some_and(|text| text.contains("mailing list"))
        }
        "-----BEGIN PGP SIGNATURE-----" => true,
        "-----BEGIN PGP SIGNED MESSAGE-----" => {
            return Some(1 + body().take_while(|line| line.text.starts_with("Hash:")).count());
        }
        text => {
            return (rest.first().is_none_or(|next| next.quoted || next.is_blank()) && is_formula(text))
                .then_some(1);
        }
    };
    is_signature.then(|| 1 + body().count())
}

fn is_name(text: &str) -> bool {
    let words = text.split_whitespace().count();
    let is_sentence =
        text.ends_with(['.', '?', '!']) && text.split(' ').any(|word| word.starts_with(char::is_lowercase));
    words <= MAX_NAME_WORDS && !is_sentence || is_formula(text)
}

fn is_postscript(text: &str) -> bool {
    let first = text.split([' ', ':']).next().unwrap_or_default();
    ["ps", "ps.", "p.s.", "p.s", "pps", "p.p.s.", "p.d."].iter().any(|mark| first.eq_ignore_ascii_case(mark))
}

/// Whether `text` is "Sent from my phone" or the like.
fn is_formula(text: &str) -> bool {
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
