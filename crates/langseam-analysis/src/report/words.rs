//! The sections that show words of the corpus.

use super::contents::Page;
use super::counts::Entry;
use super::data::DOUBTFUL;
use super::excerpt::STRETCH_TOKENS;
use super::html::{Section, counted, folded, key, number, paragraph};
use crate::chart::escape;
use crate::listed::{LISTED_LANGUAGES, Listed};
use crate::mixing::INSERTION;

/// How many words of a list are in sight, and how many it has in all.
const FIRST_WORDS: usize = 30;
const MOST_WORDS: usize = 300;

impl Page<'_> {
    pub(super) fn listed_words(&self) -> Option<Section> {
        let (mut html, mut rest) = (String::new(), String::new());
        let insertions = self.insertions.ranked();
        for (place, share) in self.stats.overall.languages.iter().enumerate() {
            let own = |entry: &&Entry| entry.language.is_some_and(|found| self.names.place(found) == place);
            let attributes = format!(r#"data-only="insertions" data-language="{place}""#);
            let heading =
                format!("{} in {}", counted(share.insertions, "insertion"), key(place, &share.language));
            let section = if place < self.listed().named { &mut html } else { &mut rest };
            *section += &list(&heading, &attributes, insertions.iter().copied().filter(own));
        }
        if !rest.is_empty() {
            html += &folded("Insertions in the other languages", &rest);
        }
        html += &list(
            &counted(self.mixed.total, "mixed word"),
            r#"data-only="mixed""#,
            self.mixed.ranked().into_iter(),
        );
        if html.is_empty() {
            return None;
        }
        let mut lead = format!(
            "{INSERTION} A mixed word has a stem of one language and an affix of another. Choose a word to see it in context."
        );
        if self.insertions.pruned || self.mixed.pruned {
            lead +=
                " There were too many different words to keep them all, so a word's count may be too low.";
        }
        Some(Section::new("words", "Insertions", paragraph("soft", &lead) + &html))
    }

    pub(super) fn text(&self) -> Section {
        let mut html = String::new();
        let stride = self.excerpt.stretches.stride();
        if stride > 1 {
            let shown =
                self.excerpt.lines().flat_map(|line| &line.tokens).filter(|token| token.numbered).count();
            let part = format!(
                "This page holds {} of the {} words: one stretch of about {STRETCH_TOKENS} tokens in every {}, from \
                 the start of the corpus to its end. Search and filters see only those. The figures and the counts \
                 above cover everything.",
                number(shown as u64),
                number(self.excerpt.words),
                number(stride),
            );
            html += &paragraph("note", &part);
        }
        let languages = Listed::of(self.names.languages.len(), LISTED_LANGUAGES).names(&self.names.languages);
        let languages = languages.iter().enumerate().map(|(place, code)| key(place, code));
        let mut legend = languages.collect::<String>()
            + r#"<span class="none">no language</span><span class="name">name</span>"#
            + r#"<span class="mixed">mix<span class="seam"></span>ed</span>"#;
        if self.summary.is_some() {
            legend += &format!(r#"<span class="doubtful">under {DOUBTFUL}% sure</span>"#);
        }
        html += &format!("<p class=\"legend\">{legend}<span class=\"corrected\">corrected</span></p>\n");
        html += &paragraph(
            "soft",
            "Click a word to correct it, or reach it with Tab and the arrow keys and press Enter.",
        );
        Section::new("text", "Text", html + include_str!("assets/text.html"))
    }
}

/// Buttons with these `attributes` for the first `entries`, under a heading; nothing if there are none.
fn list<'a>(heading_html: &str, attributes: &str, entries: impl Iterator<Item = &'a Entry>) -> String {
    let item = |entry: &Entry| {
        let (stem, affix) = entry.form.split_at(entry.split.unwrap_or(entry.form.len()));
        let seam = if affix.is_empty() { "" } else { r#"<span class="seam"></span>"# };
        let [word, stem, affix] = [&entry.form, stem, affix].map(escape);
        let label = format!("<bdi>{stem}{seam}{affix}</bdi><small>{}</small>", number(entry.count));
        format!("<li><button {attributes} data-word=\"{word}\">{label}</button></li>\n")
    };
    let items: Vec<_> = entries.take(MOST_WORDS).map(item).collect();
    let (first, more) = items.split_at(items.len().min(FIRST_WORDS));
    let list = |items: &[String]| format!("<ul class=\"list\">{}</ul>", items.concat());
    match (first, more) {
        ([], _) => String::new(),
        (_, []) => format!("<h3>{heading_html}</h3>{}", list(first)),
        _ => format!(
            "<h3>{heading_html}</h3>{}{}",
            list(first),
            folded(&format!("The next {}", more.len()), &list(more))
        ),
    }
}
