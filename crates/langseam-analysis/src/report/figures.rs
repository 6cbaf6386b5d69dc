//! The sections that have charts.

use super::contents::Page;
use super::html::{Section, counted, decimal, figure, folded, number, paragraph, percent, percents, table};
use super::outlines::Outline;
use crate::chart::{Bar, Bars, Columns, Frame, LOOKS, Paint, Strip, Strips};
use crate::listed::{LISTED_LANGUAGES, Listed};
use crate::mixing::{Breakdown, Effect, Group, MEASURES};

/// The most groups in a chart of bars, in one of columns, and in a table.
const MOST_BARS: usize = 30;
const MOST_COLUMNS: usize = 12;
const MOST_ROWS: usize = 500;
/// How many of a topic's words stand beside its bar.
const TOPIC_WORDS: usize = 4;
/// The measures that a breakdown's table has room for.
const TABLED: [&str; 2] = ["cmi", "i_index"];
/// The shortest run in each column. Their widths double evenly, since a jump would look like a second peak.
const RUN_LENGTHS: [u64; 11] = [1, 2, 3, 5, 9, 17, 33, 65, 129, 257, 513];

impl Page<'_> {
    /// The charts' series. The last look serves all the languages that have none of their own.
    fn series(&self) -> Listed {
        Listed::of(self.stats.languages.len(), LOOKS - 1)
    }

    /// The tables' columns.
    pub(super) fn listed(&self) -> Listed {
        Listed::of(self.stats.languages.len(), LISTED_LANGUAGES)
    }

    fn frame(&self, name: &str, title: &str, subtitle: &str) -> Frame {
        let series = self.series().names(&self.stats.languages);
        Frame {
            name: name.into(),
            title: title.into(),
            subtitle: subtitle.into(),
            series,
            paint: Paint::Hatched,
        }
    }

    /// The section of the breakdown that has this place among them.
    pub(super) fn breakdown(&self, place: usize, breakdown: &Breakdown) -> Section {
        let (id, heading, noun) = match breakdown.by.as_str() {
            "speaker" => ("speakers".into(), "Speakers".into(), "speaker"),
            "topic" => ("topics".into(), "Topics".into(), "topic"),
            "pos" => ("parts-of-speech".into(), "Parts of speech".into(), "part of speech"),
            "frequency" => ("frequency".into(), "Word frequency".into(), "word frequency"),
            other => (format!("breakdown-{}", place + 1), format!("By {other}"), other),
        };
        let mut html = String::new();
        if !breakdown.groups.is_empty() {
            html += &self.shares(&id, noun, breakdown);
            html += &self.positions(&id, noun, &breakdown.groups).unwrap_or_default();
        }
        if !breakdown.notes.is_empty() {
            html += &paragraph("soft", &breakdown.notes.join(" "));
        }
        if !breakdown.groups.is_empty() {
            html += &self.groups(noun, &breakdown.groups);
        }
        Section { id, heading, html }
    }

    fn shares(&self, id: &str, noun: &str, breakdown: &Breakdown) -> String {
        let groups = &breakdown.groups;
        let bars = largest(groups, MOST_BARS).into_iter().map(|group| {
            let words = self.typical(group).iter().take(TOPIC_WORDS).cloned().collect::<Vec<_>>().join(", ");
            Bar {
                label: if words.is_empty() { group.name.clone() } else { format!("{}: {words}", group.name) },
                shares: group.figures.listed_shares(self.series()).map(|(share, _)| 100.0 * share).collect(),
                interval: group
                    .figures
                    .share(0)
                    .and_then(|first| first.interval)
                    .map(|ends| ends.map(|end| 100.0 * end)),
                note: counted(group.figures.words, "word"),
            }
        });
        let bars: Vec<_> = bars.collect();
        let mut subtitle = "Share of words".to_owned();
        if groups.len() > MOST_BARS {
            subtitle += &format!(", for the largest {MOST_BARS} of {}", number(groups.len() as u64));
        }
        if bars.iter().any(|bar| bar.interval.is_some()) {
            subtitle += &format!("; whiskers show the 95% interval for {}", self.stats.languages[0]);
        }
        let chart =
            Bars { frame: self.frame(&format!("by-{id}"), &format!("Languages by {noun}"), &subtitle), bars };
        figure(&chart.frame, &chart, &breakdown.effect.map(effect).unwrap_or_default(), false)
    }

    fn typical<'a>(&self, group: &'a Group) -> &'a [String] {
        if self.options.text { &group.typical } else { &[] }
    }

    /// Which classes of words are inserted, and which stand at a switch.
    fn positions(&self, id: &str, noun: &str, groups: &[Group]) -> Option<String> {
        let column = |group: &Group| {
            let (figures, positions) = (&group.figures, group.figures.positions?);
            let counts = [figures.insertions, positions.before_switch, positions.after_switch];
            Some((
                group.name.clone(),
                counts.map(|count| 100.0 * count as f64 / figures.words.max(1) as f64).into(),
            ))
        };
        let mut subtitle = "Share of each class's words".to_owned();
        if groups.len() > MOST_COLUMNS {
            subtitle += &format!(", for the largest {MOST_COLUMNS} of {}", number(groups.len() as u64));
        }
        let groups = largest(groups, MOST_COLUMNS).into_iter().map(column).collect::<Option<_>>()?;
        let frame = Frame {
            series: ["inserted alone", "last before a switch", "first after a switch"]
                .map(String::from)
                .into(),
            paint: Paint::Grey,
            ..self.frame(&format!("switches-by-{id}"), &format!("Switches by {noun}"), &subtitle)
        };
        let chart = Columns { frame, x_label: capital(noun), groups };
        Some(figure(&chart.frame, &chart, "Only switches inside a sentence count here.", false))
    }

    fn groups(&self, noun: &str, groups: &[Group]) -> String {
        let cells = |group: &Group| {
            let figures = &group.figures;
            let mut cells =
                vec![(capital(noun), group.name.clone()), ("Words".into(), number(figures.words))];
            let shares = figures.listed_shares(self.listed()).map(|(share, interval)| {
                percent(share) + &interval.map(|ends| format!(" ({})", percents(ends))).unwrap_or_default()
            });
            cells.extend(self.listed().names(&self.stats.languages).into_iter().zip(shares));
            cells.push(("Insertions".into(), number(figures.insertions)));
            if let Some(positions) = figures.positions {
                cells.push(("Before a switch".into(), number(positions.before_switch)));
                cells.push(("After a switch".into(), number(positions.after_switch)));
            }
            if let Some(runs) = &figures.runs {
                cells.push(("Switches".into(), number(runs.switches.total)));
                let measures = MEASURES.iter().zip(runs.measures.into_array());
                cells.extend(measures.filter(|(measure, _)| TABLED.contains(&measure.key)).map(
                    |(measure, value)| {
                        (
                            measure.name.into(),
                            value.map_or("–".into(), |value| decimal(value, measure.decimals)),
                        )
                    },
                ));
            }
            if !self.typical(&groups[0]).is_empty() {
                cells.push(("Typical words".into(), self.typical(group).join(", ")));
            }
            cells.into_iter().unzip::<String, String, Vec<_>, Vec<_>>()
        };
        let header = cells(&groups[0]).0;
        let rows: Vec<_> = largest(groups, MOST_ROWS).into_iter().map(|group| cells(group).1).collect();
        let prose = (!self.typical(&groups[0]).is_empty()).then(|| header.len() - 1);
        let mut label = format!("The figures by {noun}");
        if groups.len() > MOST_ROWS {
            label += &format!(", for the largest {MOST_ROWS}");
        }
        folded(&label, &table(&label, &header, &rows, prose))
    }

    pub(super) fn run_lengths(&self) -> Section {
        let languages = &self.stats.languages;
        let mut counts = vec![vec![0; languages.len()]; RUN_LENGTHS.len()];
        for run in &self.stats.run_lengths {
            if let Some(language) = languages.iter().position(|code| *code == run.language) {
                counts[RUN_LENGTHS.partition_point(|&least| least <= run.length) - 1][language] += run.runs;
            }
        }
        let used = counts.iter().rposition(|runs| runs.iter().any(|&count| count > 0));
        counts.truncate(used.map_or(0, |last| last + 1));
        let label = |at: usize| match (RUN_LENGTHS[at], RUN_LENGTHS.get(at + 1)) {
            (least, Some(next)) if least + 1 == *next => least.to_string(),
            (least, Some(next)) => format!("{least}–{}", next - 1),
            (least, None) => format!("over {}", least - 1),
        };
        let pooled = |listed: Listed| -> Vec<Vec<u64>> {
            counts.iter().map(|runs| listed.sums(runs.iter().copied().enumerate())).collect()
        };
        let (drawn, counts) = (pooled(self.series()), pooled(self.listed()));
        let total = |series: usize| drawn.iter().map(|runs| runs[series]).sum::<u64>().max(1) as f64;
        let shares =
            |runs: &[u64]| runs.iter().enumerate().map(|(at, &n)| 100.0 * n as f64 / total(at)).collect();
        let chart = Columns {
            frame: self.frame("run-lengths", "How long a language lasts", "Share of each language's runs"),
            x_label: "Words in a run".into(),
            groups: drawn.iter().enumerate().map(|(at, runs)| (label(at), shares(runs))).collect(),
        };
        let caption =
            "A run is a stretch of one language. It goes on across sentences, and ends with its document.";
        let header = [vec![chart.x_label.clone()], self.listed().names(languages)].concat();
        let row = |(at, runs): (usize, &Vec<u64>)| {
            [label(at)].into_iter().chain(runs.iter().map(|&n| number(n))).collect()
        };
        let table =
            table("Runs by length", &header, &counts.iter().enumerate().map(row).collect::<Vec<_>>(), None);
        let html = figure(&chart.frame, &chart, caption, false) + &folded("The counts of runs", &table);
        Section::new("runs", "Runs", html)
    }

    pub(super) fn strips(&self) -> Section {
        let documents = &self.outlines.documents;
        let mut subtitle =
            "From its first word to its last; each language has its own lane, in this order".to_owned();
        if documents.stride() > 1 {
            subtitle += &format!(". One document in {} is drawn", number(documents.stride()));
        }
        let chart = Strips {
            frame: Frame {
                paint: Paint::Plain,
                ..self.frame("documents-strips", "Where each document switches", &subtitle)
            },
            strips: documents.iter().map(|(_, outline)| self.strip(outline)).collect(),
        };
        let open = if self.options.text { " Choose a strip to read its document." } else { "" };
        let caption = format!("A lane's height is its language's share of the words at that point.{open}");
        Section::new("documents", "Documents", figure(&chart.frame, &chart, &caption, true))
    }

    fn strip(&self, outline: &Outline) -> Strip {
        let ordered = |part: &Vec<(u16, u32)>| {
            self.series().sums(part.iter().map(|&(language, words)| (self.names.place(language), words)))
        };
        Strip {
            document: outline.document,
            label: self.names.document(outline.document, &outline.id).0,
            parts: outline.parts.iter().map(ordered).collect(),
            note: counted(outline.words, "word"),
        }
    }
}

/// The `most` groups with most words, in their own order.
fn largest(groups: &[Group], most: usize) -> Vec<&Group> {
    let mut places: Vec<_> = (0..groups.len()).collect();
    places.sort_by_key(|&at| std::cmp::Reverse(groups[at].figures.words));
    places.truncate(most);
    places.sort_unstable();
    places.into_iter().map(|at| &groups[at]).collect()
}

fn effect(effect: Effect) -> String {
    let size =
        format!("Cramér's V is {:.2} (0: all alike; 1: the group tells the language)", effect.cramers_v);
    let test = effect.test.map(|test| {
        // Rounding must not make a probability look like none.
        let p = if test.p_value < 0.001 { "< 0.001".into() } else { format!("= {:.3}", test.p_value) };
        format!("; p {p}, in a test that moves {} ({})", test.moved.as_str(), counted(test.units, "unit"))
    });
    format!("{size}{}.", test.unwrap_or_default())
}

fn capital(noun: &str) -> String {
    let mut letters = noun.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
