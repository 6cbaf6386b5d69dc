//! One self-contained HTML page on how a corpus mixes its languages.
//!
//! Documents are added to a [`ReportBatch`] on any thread, and the batches are appended to a [`Report`] in order:
//!
//! ```
//! use langseam_analysis::report::{Options, Report, ReportBatch};
//! use langseam_formats::Document;
//!
//! let text = "Write to ana@example.org, por favor.";
//! let model = langseam_core::train([text], &langseam_core::Options::default())?;
//! let options = Options::default();
//! let (mut report, mut batch) = (Report::new(options.clone()), ReportBatch::default());
//! let (document, mut tagger) = (Document::new("1", text), model.tagger());
//! batch.add(&options, &document, tagger.tag(document.passage()));
//! report.append(&mut batch)?;
//! let page = report.finish("A note", Some(model.summary()))?;
//! assert!(page.contains("[address]") && !page.contains("ana@"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod contents;
mod counts;
mod data;
mod excerpt;
mod figures;
mod html;
mod names;
mod options;
mod outlines;
mod page;
mod sample;
mod sections;
#[cfg(test)]
mod tests;
mod typical;
mod words;

use std::collections::{HashMap, HashSet, VecDeque};
use std::path::Path;

use langseam_core::Summary;
use langseam_core::code::short_code;

use crate::interner::Interner;
use crate::listed::LISTED_LANGUAGES;
use crate::mixing::{Error, StatsAccumulator};
pub use batch::ReportBatch;
use batch::{Line, LineToken, PieceLines};
use contents::Page;
use counts::WordCounts;
use excerpt::Excerpt;
use names::Names;
pub use options::Options;
use outlines::Outlines;
#[doc(hidden)]
pub use page::is_page;

/// Accumulates a report. What it keeps of the text is bounded, however much is appended.
pub struct Report {
    options: Options,
    accumulator: StatsAccumulator,
    files: HashSet<String>,
    /// The languages in the order met, which tokens point into.
    codes: Interner,
    documents: u64,
    /// The last piece waits for the next, which tells whether its last word is an insertion.
    held: Option<PieceLines>,
    /// How many counted words have been released, and the numbers of the insertions after those.
    words: u64,
    inserted: VecDeque<u64>,
    excerpt: Excerpt,
    outlines: Outlines,
    insertions: WordCounts,
    mixed: WordCounts,
}

impl Report {
    /// An empty one.
    pub fn new(options: Options) -> Self {
        Self {
            accumulator: StatsAccumulator::new(options.mixing.clone()),
            options,
            files: HashSet::new(),
            codes: Interner::default(),
            documents: 0,
            held: None,
            words: 0,
            inserted: VecDeque::new(),
            excerpt: Excerpt::default(),
            outlines: Outlines::default(),
            insertions: WordCounts::default(),
            mixed: WordCounts::default(),
        }
    }

    /// Says that documents' ids start with one of these paths and a colon, so that corrections can name the file.
    pub fn with_files<'a>(self, paths: impl IntoIterator<Item = &'a Path>) -> Self {
        Self { files: paths.into_iter().map(|path| path.display().to_string()).collect(), ..self }
    }

    /// Whether any token so far has a language.
    pub fn has_languages(&self) -> bool {
        self.codes.len() > 1
    }

    /// Takes in the next documents, and empties `batch`.
    pub fn append(&mut self, batch: &mut ReportBatch) -> Result<(), Error> {
        self.inserted.extend(self.accumulator.append_finding_insertions(&mut batch.counts)?);
        let codes = std::mem::take(&mut batch.codes);
        let places: Vec<_> =
            codes.iter().skip(1).map(|code| batch::language_place(&mut self.codes, code)).collect();
        batch.spare.clear();
        for mut piece in batch.pieces.drain(..) {
            for token in piece.lines.iter_mut().flat_map(|line| &mut line.tokens) {
                token.language = token.language.and_then(|language| places[usize::from(language)]);
            }
            batch.spare.extend(self.release().into_iter().filter_map(Line::emptied));
            self.held = Some(piece);
        }
        Ok(())
    }

    /// Takes in the piece that was held, and returns its lines.
    fn release(&mut self) -> Vec<Line> {
        let Some(mut piece) = self.held.take() else { return Vec::new() };
        if let Some(id) = piece.id.take() {
            self.documents += 1;
            self.outlines.open(self.documents, &id);
            self.excerpt.open(self.documents, id);
        }
        for line in &mut piece.lines {
            for token in line.tokens.iter_mut().filter(|token| token.counted) {
                while let Some(number) = self.inserted.pop_front_if(|number| *number <= self.words) {
                    token.inserted = number == self.words;
                }
                self.words += 1;
            }
            self.outlines.add(line.tokens.iter().filter_map(LineToken::counted_language));
            if self.options.text {
                for (form, token) in line.forms().filter(|(_, token)| !token.masked) {
                    if token.inserted {
                        self.insertions.add(token.language, form, None);
                    }
                    if token.kind == langseam_core::Kind::Mixed {
                        self.mixed.add(None, form, token.split());
                    }
                }
                self.excerpt.add(line);
            }
        }
        piece.lines
    }

    /// The page. `source` names the corpus in its heading, and is masked like the text. `summary` is that of the
    /// model that gave the labels, or `None` if they are the input's own.
    pub fn finish(mut self, source: &str, summary: Option<&Summary>) -> Result<String, Error> {
        self.inserted.extend(self.accumulator.last_insertion());
        self.release();
        let masker = self.accumulator.masker();
        let stats = self.accumulator.finish()?;
        // A language that no counted word has can still be a name's, or an answer.
        let mut languages = stats.languages.clone();
        let classes = summary.iter().flat_map(|summary| &summary.classes).take(LISTED_LANGUAGES);
        let classes = classes.filter(|class| class.share > 0.0).map(|class| &class.code);
        let mut known: HashMap<_, _> = languages.iter().map(|code| short_code(code)).zip(0..).collect();
        let mut place = |code: &str| {
            *known.entry(short_code(code)).or_insert_with(|| {
                languages.push(code.to_owned());
                languages.len() - 1
            })
        };
        let places = self.codes.iter().skip(1).map(&mut place).collect();
        classes.for_each(|code| _ = place(code));
        let page = Page {
            source: masker.text(source).into_owned(),
            options: self.options,
            stats,
            summary,
            names: Names { masker, files: self.files, languages, places },
            excerpt: self.excerpt,
            outlines: self.outlines,
            insertions: self.insertions,
            mixed: self.mixed,
        };
        Ok(page.html())
    }
}
