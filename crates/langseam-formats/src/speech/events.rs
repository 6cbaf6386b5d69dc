//! Takes a transcriber's notes out of speech: `[laughs]`, `(inaudible)`, `((phone rings))` and time stamps.

use super::timestamp::leading_stamp;

/// How the usual words for sounds, pauses and unclear speech start, in the languages that most transcripts are
/// annotated in. They decide only for brackets that may also hold speech.
const EVENT_STEMS: &str = "laugh chuckl giggl inaudib unintellig indistinct indiscern unclear crosstalk overlap \
    pause silence cough sigh sniff sneez whisper mumbl crying cries sobs applau music noise throat interrupt \
    phonetic nods nodding gasp groan rings ringing xxx \
    risa ríe riend riso ininteligible inintelig inaudív incomprens pausa silencio silêncio suspir tose ruido música \
    rire inintellig soupir toux bruit musique ride \
    lach unv räusper hust seufz geräusch musik onverstaan skratt latter nauru śmiech smích smijeh \
    gül anlaşılm tertawa tawa cười смех сме смі смях неразборчив нерозбірлив пауза вздох γέλ \
    ضحك يضحك تضحك خنده צחוק צוחק हँस हंस หัวเราะ 笑 听不清 聽不清 停顿 停頓 沈黙 聞き取 웃음";
/// The most words in such a note, and in one that only its place between sentences shows.
const NOTE_WORDS: usize = 6;
const UNLISTED_NOTE_WORDS: usize = 3;

/// What a transcript uses square brackets for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Brackets {
    Notes,
    /// Overlapping speech, as in conversation analysis (Jefferson, GAT).
    Overlaps,
}

impl Brackets {
    /// Conversation analysis shows in its timed pauses and micropauses.
    pub fn of(transcript: &str) -> Self {
        let has = |mark: &str| memchr::memmem::find(transcript.as_bytes(), mark.as_bytes()).is_some();
        if has("(.)") || has("(0.") { Self::Overlaps } else { Self::Notes }
    }

    /// Replaces `speech` with `text` without its notes, and with single spaces between words.
    pub fn speech(self, text: &str, speech: &mut String) {
        speech.clear();
        let mut rest = text;
        while let Some(at) = rest.find(may_start_note) {
            push_words(speech, &rest[..at]);
            rest = &rest[at..];
            let length = if let Some(after) = self.after_note(speech, rest) {
                // The note's space must not come between a word and its punctuation.
                if after.starts_with([',', '.', '?', '!', ';', ':']) {
                    speech.truncate(speech.trim_end().len());
                } else if after.starts_with(is_cased) {
                    push_words(speech, " ");
                }
                rest.len() - after.len()
            } else {
                let first = rest.chars().next().map_or(0, char::len_utf8);
                if self == Self::Notes || !rest.starts_with(['[', ']']) {
                    speech.push_str(&rest[..first]);
                }
                first
            };
            rest = &rest[length..];
        }
        push_words(speech, rest);
        speech.truncate(speech.trim_end().len());
    }

    /// What follows the note at the start of `text`, if there is one after the speech `before`.
    fn after_note<'a>(self, before: &str, text: &'a str) -> Option<&'a str> {
        if let Some((_, after)) = leading_stamp(text) {
            // A bare `10:30` was said.
            let stamp = &text[..text.len() - after.len()];
            let is_bare = stamp.starts_with(|c: char| c.is_ascii_digit());
            let has_hours = stamp.matches(':').count() > 1 && !before.ends_with(char::is_alphanumeric);
            return (!is_bare || has_hours).then_some(after);
        }
        let pairs = [("((", "))"), ("[", "]"), ("{", "}"), ("【", "】"), ("［", "］")];
        let doubtful = [("(", ")"), ("（", "）"), ("<", ">"), ("*", "*")];
        let (open, close) = pairs.into_iter().chain(doubtful).find(|(open, _)| text.starts_with(open))?;
        let inside = &text[open.len()..];
        // Stopping at the next opening bracket keeps the search linear.
        let ends = [open, close].map(|bracket| bracket.chars().next().unwrap_or_default());
        let (note, after) = inside.split_at(inside.find(ends)?);
        let after = after.strip_prefix(close)?;
        let words =
            || note.split(|c: char| c.is_whitespace() || c.is_ascii_punctuation()).filter(|w| !w.is_empty());
        let count = words().count();
        let is_listed = || count <= NOTE_WORDS && words().any(is_event);
        let is_note = match open {
            // As in `(be)cause` and `[T]he`.
            _ if before.ends_with(is_cased) || after.starts_with(is_cased) => is_listed(),
            "<" | "*" => is_listed(),
            "[" if self == Self::Overlaps => is_listed(),
            "(" | "（" => {
                let is_pause = words().all(|word| word.len() <= 2 && word.parse::<u8>().is_ok());
                let is_apart = before.is_empty() || ends_sentence(before);
                is_pause || is_listed() || is_apart && self == Self::Notes && count <= UNLISTED_NOTE_WORDS
            }
            _ => true,
        };
        is_note.then_some(after)
    }
}

fn may_start_note(c: char) -> bool {
    matches!(c, '[' | ']' | '(' | '{' | '<' | '*' | '#' | '0'..='9' | '（' | '【' | '［')
}

fn is_cased(c: char) -> bool {
    c.is_lowercase() || c.is_uppercase()
}

fn is_event(word: &str) -> bool {
    let word = word.to_lowercase();
    EVENT_STEMS.split(' ').any(|stem| word.starts_with(stem))
}

/// Appends `text` with each run of ASCII white space as one space, and none at the start of `speech`.
fn push_words(speech: &mut String, text: &str) {
    let is_irregular = |pair: &[u8]| (pair[1] <= b' ') & ((pair[0] <= b' ') | (pair[1] != b' '));
    let trimmed = text.trim_ascii_start();
    let space =
        |speech: &mut String| speech.extend((!speech.is_empty() && !speech.ends_with(' ')).then_some(' '));
    if trimmed.len() < text.len() {
        space(speech);
    }
    if !trimmed.as_bytes().windows(2).fold(false, |found, pair| found | is_irregular(pair)) {
        return speech.push_str(trimmed);
    }
    for (index, word) in trimmed.split(|c: char| c.is_ascii_whitespace()).enumerate() {
        if index > 0 {
            space(speech);
        }
        speech.push_str(word);
    }
}

/// Whether `text` ends in a sentence's closing mark, and perhaps a closing quote.
pub(crate) fn ends_sentence(text: &str) -> bool {
    // A long run of quotes would be gone through again for each note after it.
    let end = &text[text.ceil_char_boundary(text.len().saturating_sub(16))..];
    let text = end.trim_end().trim_end_matches(['"', '”', '“', '»', '’', '」']);
    text.ends_with(['.', '?', '!', '…', '。', '？', '！', '؟', '۔', '।', '።', '։'])
}
