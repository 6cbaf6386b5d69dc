//! Which tiers hold the speech, and whose it is.

use std::collections::{HashMap, HashSet};

use langseam_core::{Setting, message};

use super::parse::{Grid, Tier};
use crate::lines::invalid_at;
use crate::{Error, visible};

/// What the name of the tier that we add ends in, after the name of the tier that it labels.
pub(super) const SUFFIX: &str = "-languages";
/// How many tiers an error lists.
const LISTED: usize = 40;
/// Two tiers annotate the same speech if so many of their intervals start together, and most of the smaller's.
const SHARED_STARTS: usize = 3;

/// What a word in a tier's name says that it holds, the most wanted first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Content {
    Utterances,
    Words,
    NoSpeech,
}

fn content(word: &str) -> Option<Content> {
    let word = word.to_lowercase();
    Some(match word.strip_suffix('s').unwrap_or(&word) {
        "utterance" | "sentence" | "phrase" | "text" | "transcript" | "transcription" | "speech" => {
            Content::Utterances
        }
        "ortho" | "orthography" | "orthographic" | "ipu" | "trn" => Content::Utterances,
        "word" | "token" | "ort" => Content::Words,
        "phone" | "phoneme" | "phon" | "phono" | "phonetic" | "ipa" | "segment" | "syllable" | "syll" => {
            Content::NoSpeech
        }
        "translation" | "glos" | "glosse" | "po" | "tone" | "break" | "note" | "comment" | "noise" => {
            Content::NoSpeech
        }
        "lang" | "language" | "misc" | "event" => Content::NoSpeech,
        _ => return None,
    })
}

/// The speaker and the content that a name such as `Ana` or `Ana - words` shows.
pub(super) fn describe(name: &str) -> (&str, Content) {
    const SEPARATORS: [char; 6] = [' ', '-', '_', '@', '/', ':'];
    match name {
        // The tiers of the WebMAUS aligner.
        "ORT-MAU" => return ("", Content::Words),
        "KAN-MAU" | "KAS-MAU" | "MAU" | "MAS" => return ("", Content::NoSpeech),
        _ => {}
    }
    let last = name.rsplit_once(SEPARATORS).unwrap_or(("", name));
    let first = name.split_once(SEPARATORS).map(|(word, speaker)| (speaker, word));
    let found = [last].into_iter().chain(first).find_map(|(speaker, word)| Some((speaker, content(word)?)));
    found
        .map_or((name, Content::Utterances), |(speaker, content)| (speaker.trim_matches(SEPARATORS), content))
}

/// The tiers with one of the `wanted` names; with none wanted, the obvious ones.
pub(super) fn choose(source: &str, grid: &Grid, wanted: &[String]) -> Result<Vec<usize>, Error> {
    let refuse = |cause: &str| {
        let mut names: Vec<_> =
            grid.tiers.iter().take(LISTED).map(|tier| format!("`{}`", visible(&tier.name))).collect();
        names.extend((grid.tiers.len() > LISTED).then(|| "...".to_owned()));
        let problem = message![cause, "; choose with ", Setting::Tier, ", from: ", names.join(", ")];
        Err(invalid_at(source, grid.size.start, problem))
    };
    let all = || (0..grid.tiers.len()).filter(|&at| !grid.tiers[at].intervals.is_empty());
    if !wanted.is_empty() {
        let is_named = |at: usize, name: &String| grid.tiers[at].name.to_lowercase() == name.to_lowercase();
        if let Some(name) = wanted.iter().find(|name| !all().any(|at| is_named(at, name))) {
            return refuse(&format!("no interval tier is called `{name}`"));
        }
        let is_wanted = |&at: &usize| wanted.iter().any(|name| is_named(at, name));
        return Ok(all().filter(is_wanted).collect());
    }
    let starts = |tier: &Tier| -> Vec<_> {
        let filled = tier.intervals.iter().filter(|interval| !interval.text(source).trim().is_empty());
        filled.map(|interval| interval.seconds[0].to_bits()).collect()
    };
    let is_ours = |at: usize| grid.tiers[at].name.ends_with(SUFFIX);
    let filled: Vec<_> =
        (0..grid.tiers.len()).filter(|&at| !is_ours(at) && !starts(&grid.tiers[at]).is_empty()).collect();
    // A speaker's words are read only where there are no utterances.
    let mut best = HashMap::new();
    for (speaker, content) in filled.iter().map(|&at| describe(&grid.tiers[at].name)) {
        best.entry(speaker).and_modify(|best: &mut Content| *best = content.min(*best)).or_insert(content);
    }
    let has_named_speech =
        best.iter().any(|(speaker, &content)| !speaker.is_empty() && content == Content::Utterances);
    let is_chosen = |&at: &usize| match describe(&grid.tiers[at].name) {
        (_, Content::NoSpeech) => false,
        ("", Content::Words) if has_named_speech => false,
        (speaker, content) => best[speaker] == content,
    };
    let chosen: Vec<_> = filled.iter().copied().filter(is_chosen).collect();
    let speakers: HashSet<_> = chosen.iter().map(|&at| describe(&grid.tiers[at].name).0).collect();
    let starts: Vec<_> = chosen.iter().map(|&at| starts(&grid.tiers[at])).collect();
    if speakers.len() < chosen.len() || any_aligned(&starts) || chosen.is_empty() && !filled.is_empty() {
        return refuse("it is not clear which tiers hold the speech");
    }
    Ok(chosen)
}

/// Whether two tiers have the same boundaries, as speech and its translation do and two speakers do not.
fn any_aligned(starts: &[Vec<u64>]) -> bool {
    let (mut first_tier, mut shared) = (HashMap::new(), HashMap::<_, usize>::new());
    for (tier, times) in starts.iter().enumerate() {
        for time in times {
            *shared.entry((*first_tier.entry(time).or_insert(tier), tier)).or_default() += 1;
        }
    }
    shared.into_iter().any(|((one, other), count)| {
        one != other && count >= SHARED_STARTS && 2 * count > starts[one].len().min(starts[other].len())
    })
}
