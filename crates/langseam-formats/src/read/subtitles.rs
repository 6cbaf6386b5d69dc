//! Reads SRT and WebVTT: a line for each cue.
//!
//! SRT has no specification, and the strict parsers of both formats refuse what players and YouTube accept.

use std::collections::HashMap;

use html_escape::decode_html_entities;
use langseam_core::{Setting, message};

use super::extract::Extract;
use crate::Error;
use crate::lines::{invalid_at, lines};
use crate::speech::{Brackets, Label, Style, clock};

/// Whether a file starts with WebVTT's signature or with a cue.
pub(super) fn starts(head: &str) -> bool {
    let mut lines = lines(head).map(|(line, _)| head[line].trim()).filter(|line| !line.is_empty());
    lines.next().is_some_and(|first| {
        first.split_whitespace().next() == Some("WEBVTT")
            || timing(first).is_some()
            || is_number(first) && lines.next().and_then(timing).is_some()
    })
}

fn is_number(line: &str) -> bool {
    line.trim_start_matches('\u{feff}').parse::<u64>().is_ok()
}

/// The milliseconds of `00:00:01,000 --> 00:00:02,000`.
fn timing(line: &str) -> Option<[u64; 2]> {
    let (start, rest) = clock(line)?;
    Some([start, clock(rest.trim_start().strip_prefix("-->")?.trim_start())?.0])
}

/// Gives `visit` each line of each cue's text, with the cue's times where it is the first.
fn cue_lines<'a>(text: &'a str, mut visit: impl FnMut(Option<[u64; 2]>, &'a str)) -> Result<(), Error> {
    let is_vtt = text.trim_start().starts_with("WEBVTT");
    let mut lines = lines(text).map(|(line, _)| (line.start, text[line].trim())).peekable();
    let (mut times, mut in_cue, mut after_blank, mut has_cue) = (None, false, true, false);
    while let Some((at, line)) = lines.next() {
        let keyword = line.split_ascii_whitespace().next();
        if let Some(found) = timing(line) {
            (times, in_cue, has_cue) = (Some(found), true, true);
        } else if line.contains("-->") && line.starts_with(|c: char| c.is_ascii_digit()) {
            let problem = "the cue's times cannot be read; write them as in `00:01:02,500 --> 00:01:04,000`";
            return Err(invalid_at(text, at, problem));
        } else if is_vtt && after_blank && matches!(keyword, Some("NOTE" | "STYLE" | "REGION" | "WEBVTT")) {
            in_cue = false;
        } else if in_cue && !line.is_empty() {
            let may_be_id = is_number(line) || is_vtt && after_blank;
            if !(may_be_id && lines.peek().is_some_and(|(_, next)| timing(next).is_some())) {
                visit(times.take(), line);
            }
        }
        after_blank = line.is_empty();
    }
    if has_cue || is_vtt || text.trim().is_empty() {
        return Ok(());
    }
    let cause = "no line has a cue's times, as in `00:01:02,500 --> 00:01:04,000`; for running text, pass ";
    Err(invalid_at(text, 0, message![cause, Setting::From.is("text")]))
}

pub(super) fn extract(text: &str) -> Result<Extract, Error> {
    let mut names = HashMap::<_, usize>::new();
    cue_lines(text, |_, line| {
        label(without_dash(line)).into_iter().for_each(|l| *names.entry(l.name).or_default() += 1)
    })?;
    // YouTube's own captions time each word, and repeat each line in the next cues as it scrolls up.
    let scrolls = text.contains("><c>");
    let mut cue = Cue::default();
    let (mut parts, mut previous) = (Vec::new(), String::new());
    cue_lines(text, |times, line| {
        if let Some([start, end]) = times {
            cue.flush();
            cue.extract.turn.set_milliseconds(Some(start), Some(end));
            cue.extract.turn.set_speaker("");
        }
        untag(line, &mut parts);
        for (voice, words) in &parts {
            if scrolls && std::mem::replace(&mut previous, words.clone()) == *words {
                continue;
            }
            let (words, has_dash) =
                (without_dash(words), without_dash(words).len() < words.trim_start().len());
            // Subtitles for the deaf name speakers in capitals. Meeting programs name them in every cue.
            let label = label(words).filter(|label| {
                let is_capitals =
                    label.name.contains(char::is_uppercase) && !label.name.contains(char::is_lowercase);
                voice.is_none() && (is_capitals || names.get(label.name).is_some_and(|&count| count > 1))
            });
            let speaker = voice.or(label.map(|label| label.name));
            if has_dash || speaker.is_some() {
                cue.flush();
                cue.extract.turn.set_speaker(&decode_html_entities(speaker.unwrap_or_default()));
            }
            cue.words.extend([label.map_or(words, |label| label.rest), " "]);
        }
    })?;
    cue.flush();
    Ok(cue.extract)
}

/// One speaker's words in the current cue.
#[derive(Default)]
struct Cue {
    extract: Extract,
    words: String,
    speech: String,
}

impl Cue {
    fn flush(&mut self) {
        Brackets::Notes.speech(&decode_html_entities(&self.words), &mut self.speech);
        self.extract.push_line(&self.speech);
        self.words.clear();
    }
}

fn label(line: &str) -> Option<Label<'_>> {
    // A time or a number before a name is part of what was said.
    let label = Label::of(line).filter(|label| line.starts_with(label.name))?;
    (label.style == Style::Colon && label.is_capitalised()).then_some(label)
}

/// `line` without the dash or the chevrons that mark a change of speaker.
fn without_dash(line: &str) -> &str {
    let line = line.trim_start();
    ["-", "–", "—", ">>", "&gt;&gt;"]
        .iter()
        .find_map(|mark| line.strip_prefix(mark))
        .unwrap_or(line)
        .trim_start()
}

/// Replaces `parts` with the text of a line without its tags, divided where a `<v Name>` gives a voice.
fn untag<'a>(mut line: &'a str, parts: &mut Vec<(Option<&'a str>, String)>) {
    parts.clear();
    let (mut voice, mut words, mut in_ruby_text) = (None, String::new(), false);
    loop {
        let (before, rest) = line.split_at(line.find(['<', '{', '\\']).unwrap_or(line.len()));
        words.push_str(if in_ruby_text { "" } else { before });
        line = match rest.as_bytes() {
            [] => {
                return parts.extend((voice.is_some() || !words.trim().is_empty()).then_some((voice, words)));
            }
            [b'\\', b'N' | b'h', ..] => {
                words.push(' ');
                &rest[2..]
            }
            [b'<', next, ..]
                if (next.is_ascii_alphanumeric() || *next == b'/')
                    && let Some((tag, after)) = tag(rest, ['<', '>']) =>
            {
                match tag
                    .split(|c: char| c.is_whitespace() || c == '.' || c == '/')
                    .next()
                    .unwrap_or_default()
                {
                    "v" => {
                        parts.extend((!words.trim().is_empty()).then(|| (voice, std::mem::take(&mut words))));
                        voice = Some(tag.split_once(char::is_whitespace).map_or("", |(_, name)| name));
                    }
                    "br" => words.push(' '),
                    name => in_ruby_text = name == "rt",
                }
                after
            }
            [b'{', b'\\', ..] if let Some((_, after)) = tag(rest, ['{', '}']) => after,
            _ => {
                words.push_str(&rest[..1]);
                &rest[1..]
            }
        };
    }
}

/// The inside of the tag that `text` starts with, and what follows it.
fn tag(text: &str, brackets: [char; 2]) -> Option<(&str, &str)> {
    let (inside, rest) = text[1..].split_at(text[1..].find(brackets)?);
    Some((inside, rest.strip_prefix(brackets[1])?))
}
