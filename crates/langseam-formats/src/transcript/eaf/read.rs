//! Turns the chosen tiers into one document, with their utterances in the order of time.

use std::collections::HashMap;

use super::xml::{self, Anchor, File};
use super::{Chosen, ID_PREFIX, LANGUAGES_TYPE, Places, WORDS_TYPE, gold, tiers};
use crate::Error;
use crate::limits::{MAX_EAF_TOKENS, MAX_NESTING, MAX_TOKEN_BYTES};
use crate::lines::invalid_at;
use crate::read::Table;

struct Links<'a> {
    file: &'a File,
    /// For each annotation, the one that it refers to.
    parents: Vec<Option<usize>>,
}

impl<'a> Links<'a> {
    fn new(file: &'a File) -> Self {
        let by_id: HashMap<_, _> =
            file.annotations.iter().enumerate().map(|(at, one)| (&one.id, at)).collect();
        let parent = |anchor: &Anchor| match anchor {
            Anchor::Parent(id) => by_id.get(id).copied(),
            Anchor::Slots(_) => None,
        };
        Self { file, parents: file.annotations.iter().map(|one| parent(&one.anchor)).collect() }
    }

    /// An annotation and those above it.
    fn upwards(&self, annotation: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(annotation), |&at| self.parents[at]).take(MAX_NESTING + 1)
    }

    /// When an annotation starts and ends.
    fn times(&self, annotation: usize) -> Option<[u64; 2]> {
        match &self.file.annotations[self.upwards(annotation).last()?].anchor {
            Anchor::Slots([start, end]) => Some([*self.file.times.get(start)?, *self.file.times.get(end)?]),
            Anchor::Parent(_) => None,
        }
    }

    /// Gives each utterance of `tier` the annotations that `language_tier` labels, with their labels.
    fn share_out(&self, tier: usize, language_tier: usize, parts: &mut [Vec<(&'a str, &'a str)>]) {
        let File { tiers, annotations, .. } = self.file;
        let mut by_time: Vec<_> =
            tiers[tier].annotations.clone().filter_map(|at| Some((self.times(at)?, at))).collect();
        by_time.sort_unstable();
        let at_time = |part: usize| {
            let [start, end] = self.times(part)?;
            let (times, at) = by_time[..by_time.partition_point(|(times, _)| times[0] <= start)].last()?;
            (end <= times[1]).then_some(*at)
        };
        let labelled =
            tiers[language_tier].annotations.clone().filter_map(|at| Some((self.parents[at]?, at)));
        let mut labelled: Vec<_> = labelled.collect();
        labelled.sort_by_cached_key(|&(part, _)| (self.times(part), part));
        labelled.dedup_by_key(|(part, _)| *part);
        for (part, label) in labelled {
            if let Some(utterance) =
                self.upwards(part).find(|&at| annotations[at].tier == tier).or_else(|| at_time(part))
            {
                parts[utterance].push((&annotations[part].value, &annotations[label].value));
            }
        }
    }
}

pub(super) fn parse(text: &str, wanted: &[String], table: &mut Table) -> Result<Places, Error> {
    let mut file = xml::parse(text)?;
    let mut places = std::mem::take(&mut file.places);
    let (ancestors, chosen) = (tiers::ancestors(text, &file)?, tiers::choose(text, &file, wanted)?);
    let mut below = vec![Vec::new(); file.tiers.len()];
    for (tier, above) in ancestors.iter().enumerate() {
        above.iter().for_each(|&at| below[at].push(tier));
    }
    let gives_languages: Vec<_> = file.tiers.iter().map(|tier| gold::is_language_tier(&file, tier)).collect();
    let (links, mut parts) = (Links::new(&file), vec![Vec::new(); file.annotations.len()]);
    let mut utterances = Vec::new();
    for &tier in &chosen {
        // The deepest language tier labels the smallest units. Someone's own goes before ours.
        let rank = |&at: &usize| (ancestors[at].len(), file.tiers[at].kind != LANGUAGES_TYPE);
        if let Some(languages) =
            below[tier].iter().copied().filter(|&at| gives_languages[at]).max_by_key(rank)
        {
            links.share_out(tier, languages, &mut parts);
        }
        let own = file.tiers[tier].annotations.clone();
        utterances.extend(own.map(|at| (links.times(at).map(|[start, _]| start), places.tiers.len(), at)));
        places.tiers.push(describe(&file, tier, &below[tier], &ancestors));
    }
    utterances.sort_unstable();
    let (mut speaker, mut count) = (None, 0);
    for (_, number, at) in utterances {
        let (annotation, tier) = (&file.annotations[at], &mut places.tiers[number]);
        let tokens = langseam_core::tokenize(&annotation.value);
        let refuse = |problem| Err(invalid_at(text, file.tiers[annotation.tier].source.end, problem));
        if tokens.iter().any(|token| token.len() > MAX_TOKEN_BYTES) {
            return refuse(format!(
                "a token of this tier is larger than {} MiB; split it",
                MAX_TOKEN_BYTES >> 20
            ));
        } else if count + tokens.len() > MAX_EAF_TOKENS {
            return refuse(format!("the tiers hold over {MAX_EAF_TOKENS} tokens; split the file"));
        }
        if !tokens.is_empty() && speaker.replace(number) != Some(number) {
            let name = if tier.participant.is_empty() { &tier.name } else { &tier.participant };
            table.push_comment(&["speaker = ", name].concat());
        }
        let labels = gold::labels(&annotation.value, &tokens, &parts[at]);
        for (at, (token, label)) in tokens.iter().zip(labels).enumerate() {
            let form = &annotation.value[token.clone()];
            if at > 0 && tokens[at - 1].end == token.start {
                table.join_next();
            }
            let label =
                label.map(|label| if form.contains(char::is_alphabetic) { label } else { "other".into() });
            table.push_token(form, [label.as_deref().unwrap_or("_"), ""]);
        }
        table.end_sentence();
        tier.utterances.push((annotation.id.clone(), count..count + tokens.len()));
        count += tokens.len();
    }
    places.ids =
        file.annotations.into_iter().map(|one| one.id).filter(|id| id.starts_with(ID_PREFIX)).collect();
    Ok(places)
}

fn describe(file: &File, tier: usize, below: &[usize], ancestors: &[Vec<usize>]) -> Chosen {
    let is_our_words = |at: usize| file.tiers[at].kind == WORDS_TYPE && ancestors[at].first() == Some(&tier);
    let (ours, dependants): (Vec<_>, Vec<_>) = (below.iter().copied())
        .filter(|&at| is_our_words(at) || ancestors[at].iter().any(|&above| is_our_words(above)))
        .partition(|&at| is_our_words(at) || file.tiers[at].kind == LANGUAGES_TYPE);
    Chosen {
        name: file.tiers[tier].name.clone(),
        participant: file.tiers[tier].participant.clone(),
        utterances: Vec::new(),
        ours: ours.iter().map(|&at| (file.tiers[at].name.clone(), file.tiers[at].source.clone())).collect(),
        dependant: dependants.first().map(|&at| file.tiers[at].name.clone()),
    }
}
