//! From the accumulated labels to the figures: what each breakdown groups by, and what its groups are called.

use std::cmp::Reverse;

use hashbrown::HashMap;
use langseam_core::code::find_label;

use super::accumulator::{Presence, StatsAccumulator};
use super::effect::cramers_v;
use super::groups::{self, Partition};
use super::options::{By, Error, Topics, key};
use super::resample::{Resampler, Size};
use super::results::{Breakdown, Effect, Group, Stats};
use super::slots::{DATE_KEYS, DOCUMENT, Slot};
use super::store::{Segment, Utterance};
use super::{classes, month, notes, topics};
use crate::interner::{Interner, NONE};
use crate::mask::Masker;
use crate::score::is_word;

/// Frequency bands, by the digits of a word's count.
const BANDS: [&str; 7] =
    ["once", "2-9", "10-99", "100-999", "1,000-9,999", "10,000-99,999", "100,000 or more"];

/// Token columns that are labels, and no metadata.
const LABEL_COLUMNS: [&str; 7] = ["label", "kind", "confidence", "split", "upos", "pos", "xpos"];
/// How many columns an error lists.
const LISTED_COLUMNS: usize = 40;

impl StatsAccumulator {
    /// Works out the figures, on the current rayon pool. They are the same on any number of threads.
    pub fn finish(mut self) -> Result<Stats, Error> {
        let mut order: Vec<_> = (1..self.languages.len()).collect();
        order.sort_by_key(|&language| Reverse(self.languages[language].1));
        self.store.ranks = vec![0; self.languages.len()];
        order.iter().zip(0..).for_each(|(&language, rank)| self.store.ranks[language] = rank);
        let masker = self.masker();
        let languages =
            order.iter().map(|&language| masker.text(&self.languages[language].0).into()).collect();
        Aggregator { accumulator: self, masker, languages }.stats()
    }
}

struct Aggregator {
    accumulator: StatsAccumulator,
    masker: Masker,
    /// By falling share.
    languages: Vec<String>,
}

impl Aggregator {
    fn stats(mut self) -> Result<Stats, Error> {
        let (size, resampler) = (Size::of(&mut self.accumulator.store)?, self.resampler());
        let (overall, run_lengths) =
            groups::overall(&mut self.accumulator.store, &size, &self.languages, resampler)?;
        let (asked, mut breakdowns) = (self.accumulator.options.by.clone(), Vec::new());
        for (at, by) in asked.iter().enumerate() {
            if size.words == 0 || asked[..at].contains(by) {
                continue;
            }
            match self.breakdown(by, &size) {
                Err(Error::Breakdown(_)) if self.accumulator.options.may_skip(by) => {}
                breakdown => breakdowns.push(breakdown?),
            }
        }
        let notes = notes::overall(&overall, self.accumulator.tokens, &self.accumulator.options);
        Ok(Stats {
            languages: self.languages,
            tokens: self.accumulator.tokens,
            overall,
            run_lengths,
            breakdowns,
            notes,
        })
    }

    fn resampler(&self) -> Resampler {
        Resampler { seed: self.accumulator.options.seed, count: self.accumulator.options.resamples }
    }

    fn breakdown(&mut self, by: &By, size: &Size) -> Result<Breakdown, Error> {
        let has_tags = self.accumulator.tags.len() > 1;
        let (mut breakdown, covered) = match by {
            By::Speaker => self.by_column("speaker")?,
            By::Column(name) => self.by_column(&key(name))?,
            By::Document => self.by_document()?,
            By::Month => self.by_month()?,
            By::Topic => match self.accumulator.options.topic_key() {
                Some(key) if self.accumulator.options.topics != Topics::Auto || self.slot(&key).is_ok() => {
                    self.by_column(&key)?
                }
                _ => self.by_learnt_topic()?,
            },
            By::PartOfSpeech if has_tags => self.by_tag()?,
            By::PartOfSpeech | By::Frequency => self.by_frequency()?,
        };
        breakdown.by = by.to_string();
        if *by == By::PartOfSpeech && !has_tags {
            breakdown.by = By::Frequency.to_string();
            breakdown.notes.insert(0, notes::NO_TAGS.into());
        }
        breakdown.words_left_out = size.words - covered.words;
        breakdown.documents_left_out = size.documents - covered.documents;
        breakdown.notes.extend(notes::breakdown(&breakdown, &self.accumulator.options));
        Ok(breakdown)
    }

    fn partition(
        &mut self,
        by_document: bool,
        key: impl Fn(&Utterance<'_>) -> u32,
    ) -> Result<Partition, Error> {
        let resampler = self.resampler();
        Ok(groups::partition(&mut self.accumulator.store, key, by_document, &self.languages, resampler)?)
    }

    fn slot(&self, key: &str) -> Result<usize, Error> {
        let wanted = Slot::Value(key.into());
        let mut slots = self.accumulator.slots.iter().enumerate();
        match slots.find(|(_, (slot, _))| *slot == wanted).map(|(at, (_, presence))| (at, presence)) {
            Some((at, Presence::Present)) => Ok(at),
            Some((_, Presence::ChangesInSentence)) => Err(Error::Breakdown(format!(
                "`{key}` changes inside a sentence, so it is no metadata; to break down by a tag of each word, \
                 name its column `upos` and ask for `pos`"
            ).into())),
            _ => Err(self.missing(&format!("the input has no `{key}`"))),
        }
    }

    fn missing(&self, problem: &str) -> Error {
        let keys = self.accumulator.keys.iter().skip(1).filter(|key| !LABEL_COLUMNS.contains(key));
        let keys: Vec<_> = keys.take(LISTED_COLUMNS).map(|key| self.masker.text(key)).collect();
        let columns = match keys.join(", ") {
            none if none.is_empty() => "the input has no metadata".into(),
            keys => format!("or its metadata: {keys}"),
        };
        Error::Breakdown(
            format!("{problem}; break down by document, pos, frequency or topic; {columns}").into(),
        )
    }

    fn by_column(&mut self, key: &str) -> Result<(Breakdown, Size), Error> {
        let slot = self.slot(key)?;
        let mut partition = self.partition(false, |utterance| utterance.metadata[slot])?;
        partition.groups.sort_by_key(|(_, figures)| Reverse(figures.words));
        Ok(named(partition, self.languages.len(), |value| {
            self.masker.value(self.accumulator.values.get(value)).into()
        }))
    }

    fn by_document(&mut self) -> Result<(Breakdown, Size), Error> {
        let partition = self.partition(true, |utterance| utterance.metadata[DOCUMENT])?;
        Ok(named(partition, self.languages.len(), |id| {
            self.masker.document(self.accumulator.values.get(id)).into()
        }))
    }

    /// Groups by the first of [`DATE_KEYS`] that holds any date.
    fn by_month(&mut self) -> Result<(Breakdown, Size), Error> {
        let mut example = String::new();
        for slot in 0..self.accumulator.slots.len() {
            if !matches!(
                self.accumulator.slots[slot],
                (Slot::Day(_), Presence::Present | Presence::ChangesInSentence)
            ) {
                continue;
            }
            let mut is_used = vec![false; self.accumulator.values.len()];
            self.accumulator.store.replay(|utterance| is_used[utterance.metadata[slot] as usize] = true)?;
            let dates: Vec<_> = self
                .accumulator
                .values
                .iter()
                .zip(is_used)
                .map(|(date, used)| if used { date } else { "" })
                .collect();
            let months =
                month::months(&dates, self.accumulator.options.date_order).map_err(Error::Breakdown)?;
            let unread = dates.iter().zip(&months).find(|(date, month)| !date.is_empty() && month.is_empty());
            let unread =
                unread.map(|(date, _)| format!("`{}` is not read as a date", self.masker.text(date)));
            let mut names = Interner::default();
            let month_of: Vec<_> = months.iter().map(|month| names.add(month)).collect();
            if names.len() == 1 {
                example = unread.map_or(example, |unread| format!(" ({unread})"));
                continue;
            }
            let mut partition =
                self.partition(false, |utterance| month_of[utterance.metadata[slot] as usize])?;
            partition.groups.sort_by_key(|&(month, _)| names.get(month));
            let (mut breakdown, covered) =
                named(partition, self.languages.len(), |month| names.get(month).into());
            breakdown.notes.extend(unread.map(|unread| unread + "; write dates as 2024-01-28."));
            return Ok((breakdown, covered));
        }
        let columns = DATE_KEYS.join(", ");
        Err(self
            .missing(&format!("the input has no date, such as 2024-01-28, under any of {columns}{example}")))
    }

    fn by_learnt_topic(&mut self) -> Result<(Breakdown, Size), Error> {
        let (count, told) = match &self.accumulator.options.topics {
            Topics::Learnt { count, language } => (*count, language.as_deref()),
            _ => (None, None),
        };
        let language = told.map_or(Ok(0), |told| {
            find_label(&self.languages, told).ok_or_else(|| {
                let languages = self.languages.join(", ");
                Error::Breakdown(
                    format!("no word is in `{told}`; topics can be learnt from {languages}").into(),
                )
            })
        })?;
        let (resampler, StatsAccumulator { store, forms, .. }) = (self.resampler(), &mut self.accumulator);
        let usable =
            |form: u32| is_word(forms.get(form)) && self.masker.text(forms.get(form)) == forms.get(form);
        let learnt = topics::learn(store, language as u32, forms.len(), usable, count, resampler)?;
        let topic = |utterance: &Utterance<'_>| {
            learnt.topics.get(utterance.document as usize).map_or(NONE, |&topic| topic.into())
        };
        let mut partition = self.partition(false, topic)?;
        partition.groups.sort_by_key(|(_, figures)| Reverse(figures.words));
        let order: Vec<_> = partition.groups.iter().map(|&(topic, _)| topic as usize - 1).collect();
        let mut number = 0;
        let (mut breakdown, covered) = named(partition, self.languages.len(), |_| {
            number += 1;
            format!("Topic {number}")
        });
        for (group, topic) in breakdown.groups.iter_mut().zip(order) {
            group.typical =
                learnt.typical[topic].iter().map(|&form| self.accumulator.forms.get(form).into()).collect();
        }
        breakdown.notes.push(notes::topics(&self.languages[language], !breakdown.groups.is_empty()));
        Ok((breakdown, covered))
    }

    fn by_tag(&mut self) -> Result<(Breakdown, Size), Error> {
        let (resampler, StatsAccumulator { store, tags, .. }) = (self.resampler(), &mut self.accumulator);
        let partition = classes::partition(store, |word| word.tag, tags.len(), &self.languages, resampler)?;
        Ok(named(partition, self.languages.len(), |tag| self.masker.text(tags.get(tag)).into()))
    }

    fn by_frequency(&mut self) -> Result<(Breakdown, Size), Error> {
        let (resampler, StatsAccumulator { store, forms, .. }) = (self.resampler(), &mut self.accumulator);
        let mut counts = vec![0_u64; forms.len()];
        store
            .replay(|utterance| utterance.segments.iter().for_each(|word| counts[word.form as usize] += 1))?;
        let band = |count: u64| if count < 2 { 1 } else { (count.ilog10() as u8 + 2).min(BANDS.len() as u8) };
        let mut bands: Vec<_> = counts.into_iter().map(band).collect();
        bands[NONE as usize] = NONE as u8;
        let band = |word: &Segment| bands[word.form as usize].into();
        let mut partition = classes::partition(store, band, BANDS.len() + 1, &self.languages, resampler)?;
        partition.groups.sort_by_key(|&(band, _)| band);
        let (mut breakdown, covered) =
            named(partition, self.languages.len(), |band| BANDS[band as usize - 1].into());
        breakdown.notes.push(notes::BANDS.into());
        Ok((breakdown, covered))
    }
}

/// Names the groups. Names that masking has made alike are told apart by a number.
fn named(partition: Partition, languages: usize, mut name: impl FnMut(u32) -> String) -> (Breakdown, Size) {
    let mut masked = HashMap::<String, u64>::new();
    let group = |(key, figures)| {
        let mut name = name(key);
        if name.contains('[') {
            let seen = masked.entry(name.clone()).and_modify(|seen| *seen += 1).or_insert(1_u64);
            if *seen > 1 {
                name = format!("{name} ({seen})");
            }
        }
        Group { name, typical: Vec::new(), figures }
    };
    let groups: Vec<_> = partition.groups.into_iter().map(group).collect();
    let effect = cramers_v(&groups, languages).map(|cramers_v| Effect { cramers_v, test: partition.test });
    (Breakdown { groups, effect, ..Breakdown::default() }, partition.covered)
}
