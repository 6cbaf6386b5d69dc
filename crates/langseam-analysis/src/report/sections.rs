//! The sections on the corpus as a whole: its languages and its measures.

use langseam_core::BuiltinLanguage;
use langseam_core::code::plain_code;

use super::contents::Page;
use super::html::{
    Section, counted, decimal, folded, key, look, noun, number, paragraph, percent, percents, table,
};
use crate::chart::escape;
use crate::mixing::{MEASURES, Share};

impl Page<'_> {
    pub(super) fn languages(&self, typical: &[Vec<String>]) -> Section {
        let overall = &self.stats.overall;
        let notes = self.summary.iter().flat_map(|summary| &summary.notes);
        let mut html: String = notes.map(|note| paragraph("note", &note.to_string())).collect();
        if overall.words == 0 {
            html += &paragraph("note", "No word has a language, so there is nothing to measure.");
        }
        let cards = |shares: &[Share]| {
            let cards = shares.iter().map(|share| self.card(share, &typical[share.place]));
            format!("<div class=\"cards\">{}</div>\n", cards.collect::<String>())
        };
        let (largest, rest) = overall.languages.split_at(self.listed().named);
        html += &cards(largest);
        if !rest.is_empty() {
            html += &folded(&format!("{} more languages", rest.len()), &cards(rest));
        }
        if let Some(runs) = &overall.runs {
            let mixed = percent(runs.mixed_utterances as f64 / runs.utterances.max(1) as f64);
            let counts = [
                (
                    overall.words,
                    format!("{} in {}", noun(overall.words, "word"), counted(runs.documents, "document")),
                ),
                (runs.utterances, format!("{}, {mixed} mixed", noun(runs.utterances, "sentence"))),
                (runs.switches.total, noun(runs.switches.total, "switch")),
                (overall.insertions, noun(overall.insertions, "one-word insertion")),
                (runs.longer_runs, noun(runs.longer_runs, "longer run")),
                (self.stats.tokens.mixed, noun(self.stats.tokens.mixed, "mixed word")),
            ];
            let counts =
                counts.map(|(count, what)| format!("<div><dt>{what}</dt><dd>{}</dd></div>", number(count)));
            html += &format!("<dl class=\"counts\">{}</dl>\n", counts.concat());
        }
        Section::new("languages", "Languages", html)
    }

    fn card(&self, share: &Share, typical: &[String]) -> String {
        let (place, code) = (share.place, plain_code(&share.language));
        let interval =
            share.interval.map(|ends| format!("; 95% interval {}", percents(ends))).unwrap_or_default();
        // A code that a profile only serves, such as `cnr`, is not that profile's language.
        let own = BuiltinLanguage::find(&code)
            .filter(|language| [language.code, language.iso639_3].contains(&code.as_str()));
        let lead = if typical.is_empty() { "" } else { r#"<span class="soft">Typical:</span> "# };
        let typical: Vec<_> = typical.iter().map(|word| format!("<bdi>{}</bdi>", escape(word))).collect();
        format!(
            r#"<div class="card c{}"><h3>{} {}<span class="share">{}</span></h3><p class="soft">{}{interval}</p><p>{lead}{}</p></div>"#,
            look(place),
            key(place, &share.language),
            own.map_or("", |language| language.name),
            percent(share.share),
            counted(share.words, "word"),
            typical.join(", "),
        )
    }

    pub(super) fn measures(&self) -> Option<Section> {
        let runs = self.stats.overall.runs.as_ref()?;
        let intervals = runs.intervals.as_ref().map_or([None; 9], |intervals| intervals.into_array());
        let rows =
            MEASURES.iter().zip(runs.measures.into_array()).zip(intervals).map(|((measure, value), ends)| {
                let shown = |value| decimal(value, measure.decimals);
                let interval = ends.map_or("–".into(), |ends| ends.map(shown).join(" to "));
                vec![measure.name.into(), value.map_or("–".into(), shown), interval, measure.meaning.into()]
            });
        let header = ["Measure", "Value", "95% interval", "What it tells"].map(String::from);
        let mut html = table("Measures of mixing", &header, &rows.collect::<Vec<_>>(), Some(3));
        let switches = runs.switches;
        let places = format!(
            "Switches inside a sentence: {}. Between sentences of one speaker: {}. Between speakers: {}.",
            number(switches.inside_utterance),
            number(switches.between_utterances),
            number(switches.between_speakers),
        );
        html += &paragraph("", &places);
        html += &paragraph("soft", &self.stats.notes.join(" "));
        Some(Section::new("measures", "Measures", html))
    }
}
