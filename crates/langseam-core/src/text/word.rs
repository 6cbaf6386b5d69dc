//! Runs of letters and digits: where one ends, and whether it is a word, a number or an id.

use super::shape::{JOINER, SPACED, cell, is_alphanumeric, is_letter, listed, run};

/// The most digits in a word. Arabizi writes some letters as digits; more than this would let ids in.
pub(super) const MOST_DIGITS: usize = 4;

/// Endings that make a quantity of a single digit, which could else be a letter (`3ala`, `2day`).
const UNITS: &str = "am cm d eur fps ft g gb ghz h hr hrs hz k kb kcal kg khz km kmh kw kwh l lb lbs m mb mg \
                     mhz min mins ml mm mph ms oz p pm px s sec tb usd v w x";

/// Common words of romanised Arabic that look like a time of day.
const NOT_TIMES: &str = "3am 7am 9am";

const ORDINAL_ENDINGS: &str = "st nd rd th";

pub(super) enum TokenType {
    Word,
    /// One or two digits with an ending: `1st`, `26ú`.
    Ordinal,
    /// Any other number, a hash or an id.
    Data,
}

/// The length and reading of the word or number at the start of `cells`. `attached` says that a letter or
/// digit comes just before.
pub(super) fn read(cells: &[u8], attached: bool) -> Option<(usize, TokenType)> {
    let signed = !attached && matches!(cells, [b'+' | b'-' | b'$', b'0'..=b'9', ..]);
    if !signed && !is_alphanumeric(cells[0]) {
        return None;
    }
    if let Some(length) = initials(cells) {
        return Some((length, TokenType::Word));
    }
    let length = extent(cells, usize::from(signed));
    let token = &cells[..length];
    if !token.iter().any(u8::is_ascii_digit) {
        return Some((length, TokenType::Word));
    }
    if !token.iter().copied().any(is_letter) {
        return Some((length + usize::from(matches!(cell(cells, length), b'%' | b'$')), TokenType::Data));
    }
    Some((length, with_digits(token)))
}

/// `z.B.`, `U.S.A`: one word, whose dots end no sentence.
fn initials(cells: &[u8]) -> Option<usize> {
    let is_initial = |at| is_letter(cell(cells, at)) && !is_alphanumeric(cell(cells, at + 1));
    let mut last = 0;
    while is_initial(last) && cell(cells, last + 1) == b'.' && is_initial(last + 2) {
        last += 2;
    }
    (last > 0).then(|| last + 1 + usize::from(cell(cells, last + 1) == b'.'))
}

fn extent(cells: &[u8], mut end: usize) -> usize {
    let mut spaced = None;
    let mut belongs = |cell: u8| {
        cell.is_ascii_digit() || is_letter(cell) && *spaced.get_or_insert(cell == SPACED) == (cell == SPACED)
    };
    loop {
        while belongs(cell(cells, end)) {
            end += 1;
        }
        let (before, rest) = (cells[end - 1], &cells[end..]);
        let joint = match rest {
            [b'\'' | b'-' | JOINER, ..] => 1,
            [b'.' | b',' | b':' | b'/', b'0'..=b'9', ..] if before.is_ascii_digit() => 1,
            [b'*', ..] if is_letter(before) => run(rest, |cell| cell == b'*'),
            _ if is_letter(before) && is_inclusive_ending(rest) => 1,
            _ => return end,
        };
        if !belongs(cell(cells, end + joint)) {
            return end;
        }
        end += joint;
    }
}

/// Whether `cells` start with the gender-inclusive ending of `Kund:innen`, `Lehrer_in` or `amig@s`.
pub(super) fn is_inclusive_ending(cells: &[u8]) -> bool {
    [&b":innen"[..], b":in", b"_innen", b"@s"].iter().any(|ending| {
        let rest = cells.strip_prefix(*ending);
        rest.is_some_and(|rest| !is_alphanumeric(cell(rest, 0)))
    })
}

/// How many separate runs of digits there are.
fn digit_runs(cells: &[u8]) -> usize {
    cells.split(|cell| !cell.is_ascii_digit()).filter(|run| !run.is_empty()).count()
}

/// Tells `3ala`, `mahal2` and `covid-19` from `5km`, `AB12345` and `9fceb02`.
fn with_digits(token: &[u8]) -> TokenType {
    let count = |test: fn(u8) -> bool| token.iter().filter(|&&cell| test(cell)).count();
    let (digits, letters) = (count(|cell| cell.is_ascii_digit()), count(is_letter));
    let (number, ending) = token.split_at(run(token, |cell| cell.is_ascii_digit()));
    if number.len() == digits && digits <= 2 {
        if listed(UNITS, ending) && !listed(NOT_TIMES, token) {
            return TokenType::Data;
        }
        if listed(ORDINAL_ENDINGS, ending) || digits == 2 && letters <= 2 {
            return TokenType::Ordinal;
        }
    }
    let number = matches!(token[0], b'+' | b'-' | b'$')
        || token.windows(3).any(|three| {
            matches!(three, [b'0'..=b'9', b'0'..=b'9' | b'.' | b',' | b':' | b'/', b'0'..=b'9'])
        });
    let mostly_digits = digits > MOST_DIGITS || digits > 1 && letters == 1 || digits > letters + 1;
    if number || mostly_digits || is_random(token, digits) { TokenType::Data } else { TokenType::Word }
}

/// Whether a long run of letters, digits and `+/-_` is base64 rather than words with marks between.
pub(super) fn is_base64(cells: &[u8]) -> bool {
    let inner_digit = cells.windows(3).any(|three| matches!(three, [b'a'..=b'z', b'0'..=b'9', b'a'..=b'z']));
    let vowels = vowels(cells.iter().copied());
    let stretched = cells.windows(4).any(|four| four.iter().all(|&cell| cell == four[0]));
    match digit_runs(cells) {
        0 => false,
        1 => inner_digit && !stretched && 4 * vowels < cells.len(),
        2 => !stretched && 4 * vowels <= cells.len(),
        _ => true,
    }
}

fn vowels(cells: impl Iterator<Item = u8>) -> usize {
    cells.filter(|cell| b"aeiouy".contains(cell)).count()
}

/// Whether letters and digits look drawn by lot. Capitals would be good evidence, but may not decide.
fn is_random(token: &[u8], digits: usize) -> bool {
    if token.len() < 7 || !token.iter().all(u8::is_ascii_alphanumeric) {
        return false;
    }
    // A stretched letter counts once.
    let sounds = || token.chunk_by(|a, b| a == b).map(|same| same[0]);
    let length = sounds().count();
    if token.iter().all(u8::is_ascii_hexdigit) && (digits > 1 || length > 7) {
        return true;
    }
    // The more runs of digits, the shorter a token need be. Random letters also hold few vowels.
    let few_vowels = 4 * vowels(sounds()) < length;
    let shortest = match (digit_runs(token), few_vowels) {
        (1, false) => 20,
        (_, false) => 16,
        (1, true) => 14,
        (2, true) => 10,
        (_, true) => 8,
    };
    length >= shortest
}
