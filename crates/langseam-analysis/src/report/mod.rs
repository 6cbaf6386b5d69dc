//! One self-contained HTML page on how a corpus mixes its languages.
//!
//! Documents are added to a [`Part`] on any thread, and the parts are appended to a [`Report`] in order:
//!
//! ```
//! use langseam_analysis::report::{Options, Part, Report};
//! use langseam_formats::Document;
//!
//! let text = "Write to ana@example.org, por favor.";
//! let model = langseam_core::train([text], &langseam_core::Options::default())?;
//! let options = Options::default();
//! let (mut report, mut part) = (Report::new(options.clone()), Part::default());
//! let (document, mut tagger) = (Document::new("1", text), model.tagger());
//! part.add(&options, &document, tagger.tag(document.passage()));
//! report.append(&mut part)?;
//! let page = report.finish("A note", Some(model.summary()))?;
//! assert!(page.contains("[address]") && !page.contains("ana@"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod data;
mod excerpt;
mod figures;
mod html;
mod names;
mod outlines;
mod page;
mod part;
mod sections;
mod tally;
#[cfg(test)]
mod tests;
mod thinned;
mod typical;
mod words;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use langseam_core::Summary;
use langseam_formats::short_code;

use crate::LISTED_LANGUAGES;
use crate::mixing::{self, By, Census, Error, InsertionFinder};
use excerpt::Excerpt;
use names::Names;
use outlines::Outlines;
use page::Page;
pub use page::is_page;
pub use part::Part;
use part::{Line, Piece, Token};
use tally::Tally;

/// What a report shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// What is counted, and whether identities are shown. Each breakdown gets a chart.
    pub mixing: mixing::Options,
    /// Whether words of the corpus are shown, or figures only.
    pub text: bool,
}

impl Default for Options {
    fn default() -> Self {
        let by = vec![By::Speaker, By::Topic, By::PartOfSpeech];
        Self { mixing: mixing::Options { by, skip_missing: true, ..mixing::Options::default() }, text: true }
    }
}

/// A report in the making. What it keeps of the text is bounded, however much is appended.
pub struct Report {
    options: Options,
    census: Census,
    files: HashSet<String>,
    /// The languages in the order met, which tokens point into.
    codes: Vec<String>,
    documents: u64,
    /// A piece waits for the next of its document, which tells whether its last word stands alone.
    held: Option<Piece>,
    finder: InsertionFinder,
    excerpt: Excerpt,
    outlines: Outlines,
    insertions: Tally,
    mixed: Tally,
}

impl Report {
    /// An empty one.
    pub fn new(options: Options) -> Self {
        Self {
            census: Census::new(options.mixing.clone()),
            options,
            files: HashSet::new(),
            codes: Vec::new(),
            documents: 0,
            held: None,
            finder: InsertionFinder::default(),
            excerpt: Excerpt::default(),
            outlines: Outlines::default(),
            insertions: Tally::default(),
            mixed: Tally::default(),
        }
    }

    /// Says that documents' ids start with one of these paths and a colon, so that corrections can name the file.
    pub fn with_files<'a>(self, paths: impl IntoIterator<Item = &'a Path>) -> Self {
        Self { files: paths.into_iter().map(|path| path.display().to_string()).collect(), ..self }
    }

    /// Whether any token so far has a language.
    pub fn has_languages(&self) -> bool {
        !self.codes.is_empty()
    }

    /// Takes in the next documents, and empties `part`.
    pub fn append(&mut self, part: &mut Part) -> Result<(), Error> {
        self.census.append(&mut part.counts)?;
        let places: Vec<_> = part.codes.drain(..).map(|code| part::intern(&mut self.codes, &code)).collect();
        part.spare.clear();
        for mut piece in part.pieces.drain(..) {
            for token in piece.lines.iter_mut().flat_map(|line| &mut line.tokens) {
                token.language = token.language.and_then(|language| places[usize::from(language)]);
            }
            let mut tokens = piece.lines.iter().flat_map(|line| &line.tokens);
            let next_language = tokens.find_map(Token::counted_language).filter(|_| piece.id.is_none());
            part.spare.extend(self.release(next_language).into_iter().filter_map(Line::emptied));
            self.held = Some(piece);
        }
        Ok(())
    }

    /// Takes in the piece that was held, and returns its lines.
    fn release(&mut self, next_language: Option<u16>) -> Vec<Line> {
        let Some(mut piece) = self.held.take() else { return Vec::new() };
        if let Some(id) = piece.id.take() {
            self.documents += 1;
            self.finder.start_document();
            self.outlines.open(self.documents, &id);
            self.excerpt.open(self.documents, id);
        }
        piece.mark_insertions(&mut self.finder, next_language);
        for line in &mut piece.lines {
            self.outlines.add(line.tokens.iter().filter_map(Token::counted_language));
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
        self.release(None);
        let identities = self.census.identities();
        let stats = self.census.finish()?;
        // A language that no counted word has can still be a name's, or an answer.
        let mut languages = stats.languages.clone();
        let classes = summary.iter().flat_map(|summary| &summary.classes).take(LISTED_LANGUAGES);
        let classes = classes.filter(|class| class.share > 0.0).map(|class| &class.code);
        let mut known: HashMap<_, _> = languages.iter().map(|code| short_code(code)).zip(0..).collect();
        let mut place = |code: &String| {
            *known.entry(short_code(code)).or_insert_with(|| {
                languages.push(code.clone());
                languages.len() - 1
            })
        };
        let places = self.codes.iter().map(&mut place).collect();
        classes.for_each(|code| _ = place(code));
        let page = Page {
            source: identities.text(source).into_owned(),
            options: self.options,
            stats,
            summary,
            names: Names { identities, files: self.files, languages, places },
            excerpt: self.excerpt,
            outlines: self.outlines,
            insertions: self.insertions,
            mixed: self.mixed,
        };
        Ok(page.html())
    }
}
