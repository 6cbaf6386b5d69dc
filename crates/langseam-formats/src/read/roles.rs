//! Finds a table's header, and tells from the names in it what each column is for.

use std::collections::HashSet;

use langseam_core::{Message, Setting, message};

use super::grid::Row;

/// How many rows that are not blank are looked at: a title, the header and enough text to know it by.
pub(super) const SAMPLE_ROWS: usize = 32;

/// How far down a header is looked for below rows that are as wide as it.
pub(super) const TITLE_ROWS: usize = 8;

/// The names of a column of text, which need no second look, the best first.
const TEXT: [&str; 5] = ["text", "texto", "texte", "testo", "tekst"];
/// Where Twitter's records have the whole text, beside a `text` that is cut short.
const FULL_TEXT: [&str; 4] = ["full_text", "fulltext", "extended_tweet.full_text", "note_tweet.text"];
/// Names that also serve for other things, such as an annotator's comment.
const LIKELY_TEXT: &str = "text texts message messages msg tweet tweets utterance utterances sentence sentences \
    content body comment comments transcript transcription post review response answer caption document \
    nachricht satz äußerung mensaje frase oración phrase mensagem metin текст сообщение 文本";
const SPEAKER: &str = "speaker speaker_id speaker_name author author_name sender participant username user_name \
    screen_name user user.screen_name user.username user.name author.name author.username from author_id user_id \
    sprecher autor hablante locuteur auteur";
const ID: &str = "doc doc_id docid document_id id tweet_id message_id utterance_id post_id comment_id";
const FORM: &str = "form token word";
const LABEL: &str = "label language lang tag";
const SENTENCE: &str = "sentence sentence_id sent_id sent utterance utterance_id";

/// A key is repeated with every value, so a longer one is cut.
const MAX_KEY_BYTES: usize = 256;

/// A column's name as a metadata key: in small letters, and without what would end a key.
pub(super) fn key(name: &str) -> String {
    let name = &name[..name.floor_char_boundary(MAX_KEY_BYTES)];
    let parts = name.split(|c: char| c.is_whitespace() || c.is_control() || "=,;\u{feff}".contains(c));
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("_").to_lowercase()
}

/// The keys of a header row, each of its own.
pub(super) fn keys<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    // `# columns = ...` has another meaning in `tokens`.
    let mut taken = HashSet::from(["columns".to_owned()]);
    let free = |(index, name): (usize, &str)| {
        let mut key = Some(key(name)).filter(|key| !key.is_empty()).unwrap_or(format!("column{}", index + 1));
        while !taken.insert(key.clone()) {
            key = format!("{key}_{}", index + 1);
        }
        key
    };
    names.enumerate().map(free).collect()
}

/// The place of the first of `names` that is among the keys.
fn find(keys: &[String], names: &str) -> Option<usize> {
    names.split(' ').find_map(|name| keys.iter().position(|key| key == name))
}

pub(super) fn speaker(keys: &[String]) -> Option<usize> {
    find(keys, SPEAKER)
}

pub(super) fn id(keys: &[String]) -> Option<usize> {
    find(keys, ID)
}

pub(super) fn label(keys: &[String]) -> Option<usize> {
    find(keys, LABEL)
}

pub(super) fn sentence(keys: &[String]) -> Option<usize> {
    find(keys, SENTENCE)
}

pub(super) fn is_full_text(key: &str) -> bool {
    FULL_TEXT.contains(&key)
}

/// Whether a column of this name surely holds the text.
pub(super) fn is_text(key: &str) -> bool {
    TEXT.contains(&key) || is_full_text(key)
}

/// Whether any of these columns does.
pub(super) fn has_text(keys: &[String]) -> bool {
    keys.iter().any(|key| is_text(key))
}

/// Whether a name is one of those that tables of texts or tokens commonly have.
pub(super) fn is_known(key: &str) -> bool {
    let lists = [LIKELY_TEXT, SPEAKER, ID, FORM, LABEL, "date time"];
    is_text(key) || lists.iter().flat_map(|list| list.split(' ')).any(|name| name == key)
}

/// Whether a table is one that we wrote.
pub(super) fn is_ours(keys: &[String]) -> bool {
    ["position", "form", "label", "kind"].iter().all(|name| find(keys, name).is_some())
}

/// Whether a cell has several words, or as many characters of a script without spaces.
pub(super) fn is_running_text(cell: &str) -> bool {
    let has_letter = |word: &&str| word.contains(char::is_alphabetic);
    let unspaced = |c: &char| matches!(c, '\u{e00}'..='\u{eff}' | '\u{3040}'..='\u{9fff}');
    cell.split_whitespace().filter(has_letter).nth(1).is_some()
        || cell.chars().filter(unspaced).nth(7).is_some()
}

/// The column that `told` names, or else the obvious one. `size` is how much text a column has in a sample.
pub(super) fn text_column(
    keys: &[String],
    told: Option<&str>,
    size: impl Fn(usize) -> usize,
) -> Option<usize> {
    if let Some(told) = told.map(key) {
        return keys.iter().position(|key| *key == told);
    }
    if let Some(sure) = TEXT.iter().chain(&FULL_TEXT).find_map(|name| find(keys, name)) {
        let is_twin = |(column, key): (usize, &String)| *key == format!("{}_{}", keys[sure], column + 1);
        return (!keys.iter().enumerate().any(is_twin)).then_some(sure);
    }
    let is_likely = |key: &str| {
        let last = key.rsplit(['_', '.', '-']).next().unwrap_or(key);
        key.starts_with("text_") && last != "id" || LIKELY_TEXT.split(' ').any(|name| name == last)
    };
    let likely: Vec<_> = (0..keys.len()).filter(|&column| is_likely(&keys[column])).collect();
    // It is obvious if it has far more text than any of its like, and no other column has far more than it.
    let best =
        likely.iter().copied().max_by_key(|&column| size(column)).filter(|&column| size(column) > 0)?;
    let most = size(best);
    let rivals = |column: usize| {
        if is_likely(&keys[column]) { 4 * size(column) > most } else { size(column) > 2 * most + SAMPLE_ROWS }
    };
    (0..keys.len()).all(|column| column == best || !rivals(column)).then_some(best)
}

/// How much a cell counts towards its column being the text.
pub(super) fn text_size(cell: &str) -> usize {
    if is_running_text(cell) { cell.len() } else { usize::from(cell.contains(char::is_alphabetic)) }
}

/// What a table's rows are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shape {
    /// Documents, with their text in this column.
    Documents(usize),
    /// Tokens, with their form in this column.
    Tokens(usize),
}

pub(super) struct Found {
    /// Which row of the sample is the header, if one is.
    pub header: Option<usize>,
    pub keys: Vec<String>,
    pub shape: Shape,
}

/// The rows that may be the header. What stands above one is a title, which is narrower or of one cell.
fn candidates(sample: &[&Row]) -> Vec<usize> {
    let filled = |row: &Row| row.cells().filter(|cell| !cell.trim().is_empty()).count();
    let mut widest = 0;
    let mut rows: Vec<_> = (0..sample.len())
        .filter(|&index| {
            let before = widest;
            widest = widest.max(filled(sample[index]));
            widest > before
        })
        .collect();
    rows.sort_by_key(|&index| filled(sample[index]) < 2);
    // Under a title of any width, two well-known names make a header.
    let is_known = |&index: &usize| {
        let keys = keys(sample[index].cells());
        find(&keys, "text").is_some() && speaker(&keys).or(id(&keys)).is_some()
    };
    rows.extend((1..sample.len().min(TITLE_ROWS)).find(is_known));
    rows
}

/// The header and the shape of a table that starts with these rows, none of which is blank.
pub(super) fn header(sample: &[&Row], told: Option<&str>) -> Option<Found> {
    let named = |index: usize, told: Option<&str>| {
        let keys = keys(sample[index].cells());
        let below = &sample[index + 1..];
        let size = |column| {
            below
                .iter()
                .map(|row| text_size(row.cell(column)))
                .sum::<usize>()
                .max(usize::from(below.is_empty()))
        };
        let text = text_column(&keys, told, size).map(Shape::Documents);
        let single = |&column: &usize| {
            2 * below.iter().filter(|row| is_running_text(row.cell(column))).count() <= below.len()
        };
        let tokens = find(&keys, FORM).filter(single).map(Shape::Tokens);
        let shape = match told {
            Some(_) => text.or(tokens.filter(|_| is_ours(&keys))),
            None if is_ours(&keys) || label(&keys).is_some() && !has_text(&keys) => tokens.or(text),
            None => text.or(tokens),
        };
        Some(Found { header: Some(index), keys, shape: shape? })
    };
    let candidates = candidates(sample);
    // A title may be the name of a column, where rows of several cells show that it is not the header.
    let is_title =
        |index: usize| sample[index].width() == 1 && sample.get(index + 1).is_some_and(|row| row.width() > 1);
    let first =
        |told| candidates.iter().filter(|&&index| !is_title(index)).find_map(|&index| named(index, told));
    let Some(name) = told else { return first(None) };
    let width = sample.iter().map(|row| row.len()).max()?;
    let numbered = || {
        let column = name.parse::<usize>().ok()?.checked_sub(1).filter(|&column| column < width)?;
        let shape = Shape::Documents(column);
        let headerless = || Found { header: None, keys: keys((0..width).map(|_| "")), shape };
        Some(first(None).map_or_else(headerless, |found| Found { shape, ..found }))
    };
    if name.bytes().all(|byte| byte.is_ascii_digit())
        && let Some(found) = numbered()
    {
        return Some(found);
    }
    first(told).or_else(|| (0..sample.len()).find_map(|index| named(index, told)))
}

/// Why no header was found, with the names in the row that looks most like one.
pub(super) fn no_header(sample: &[&Row], told: Option<&str>) -> (u64, Message) {
    let row = sample[candidates(sample).first().copied().unwrap_or_default()];
    let by_number = "; in a table without a header, give its number, as in ";
    (
        row.line,
        message![no_text_column(row.cells().take(row.width()), told), by_number, Setting::TextColumn.is("1")],
    )
}

pub(super) fn no_text_column<'a>(names: impl Iterator<Item = &'a str>, told: Option<&str>) -> Message {
    const LISTED: usize = 60;
    let short = |name: &str| format!("`{}`", name.trim().chars().take(40).collect::<String>());
    let names = names.take(LISTED).map(short).collect::<Vec<_>>().join(", ");
    let cause = told.map_or("it is not clear which column holds the text".into(), |told| {
        format!("there is no column `{told}`")
    });
    message![format!("{cause}; the columns are {names}; name one with "), Setting::TextColumn]
}
