//! The labels of consecutive texts, in flat arrays.

use std::ops::Range;

use langseam::formats::{CodePoints, thousandths};
use langseam::{Identification, Kind, LanguageCounts, Tagged};

use crate::codes::{Codes, NO_WORD, UNDETERMINED};

/// By their numbers.
pub(crate) const KINDS: [Kind; 4] = [Kind::Word, Kind::Name, Kind::Mixed, Kind::Other];

/// A span, which ends where the next starts.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub start: u32,
    /// A place in [`Labels::codes`].
    pub language: u16,
}

#[derive(Clone, Copy)]
pub(crate) struct Token {
    pub start: u32,
    pub end: u32,
    /// Where its languages meet, from its start; 0 for nowhere.
    pub split: u16,
    pub thousandths: u16,
    /// A place in [`Labels::codes`].
    pub language: u16,
    pub kind: u8,
}

/// A language with its confidence or share.
#[derive(Clone, Copy)]
pub(crate) struct Scored {
    /// A place in [`Labels::codes`].
    pub language: u16,
    pub thousandths: u16,
}

impl Scored {
    pub fn number(self) -> f64 {
        f64::from(self.thousandths) / 1000.0
    }
}

/// The languages of one whole text.
pub(crate) struct Identified<'a> {
    pub main: Scored,
    pub shares: &'a [Scored],
    pub alternatives: &'a [Scored],
}

impl Identified<'_> {
    pub fn is_mixed(&self) -> bool {
        self.shares.iter().filter(|share| share.language != UNDETERMINED).count() > 1
    }
}

/// What is kept of a text beside its spans.
#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    pub tokens: bool,
    pub languages: bool,
}

#[derive(Clone, Copy, Default)]
struct End {
    runs: u32,
    tokens: u32,
    length: u32,
    scored: u32,
    /// How many of its own `scored` are shares.
    shares: u32,
}

/// Offsets count bytes, until [`Labels::count_code_points`].
#[derive(Default)]
pub(crate) struct Labels {
    runs: Vec<Run>,
    tokens: Vec<Token>,
    /// For each text: its main language, its shares and its alternatives.
    scored: Vec<Scored>,
    ends: Vec<End>,
    /// Of the open text.
    counts: LanguageCounts,
    pub codes: Codes,
}

impl Labels {
    /// The labels of one text.
    pub fn of(runs: Vec<Run>, tokens: Vec<Token>, codes: Codes, length: usize) -> Self {
        let mut labels = Self { runs, tokens, codes, ..Self::default() };
        labels.close(length);
        labels
    }

    pub fn clear(&mut self) {
        self.runs.clear();
        self.tokens.clear();
        self.scored.clear();
        self.ends.clear();
        self.counts = LanguageCounts::default();
        self.codes.clear();
    }

    /// A copy without spare room.
    pub fn to_exact(&self) -> Self {
        Self {
            runs: self.runs.clone(),
            tokens: self.tokens.clone(),
            scored: self.scored.clone(),
            ends: self.ends.clone(),
            counts: self.counts.clone(),
            codes: self.codes.clone(),
        }
    }

    /// Adds to the open text its piece that starts at `offset`.
    #[inline]
    pub fn add(&mut self, tagged: Tagged<'_>, offset: usize, wanted: Wanted) {
        for (start, language) in tagged.run_starts() {
            let language = self.codes.place(language);
            self.add_run(Run { start: (offset + start) as u32, language });
        }
        if wanted.languages {
            self.counts.add(tagged);
        }
        if wanted.tokens {
            tagged.tokens().for_each(|token| {
                self.tokens.push(Token {
                    start: (offset + token.start) as u32,
                    end: (offset + token.end) as u32,
                    split: token.split.map_or(0, |at| at as u16),
                    thousandths: thousandths(token.confidence),
                    language: token.language.map_or(NO_WORD, |language| self.codes.place(language)),
                    kind: token.kind as u8,
                });
            });
        }
    }

    /// Adds to the open text its next piece, which was labelled apart.
    pub fn append(&mut self, piece: &Self) {
        self.extend(&piece.runs, &piece.tokens, &piece.codes);
        self.counts.append(&piece.counts);
    }

    /// The labels of one of its texts, with only the codes that those need.
    pub fn only(&self, text: usize) -> Self {
        let mut labels = Self::default();
        labels.extend(self.runs(text), self.tokens(text), &self.codes);
        labels.close(self.ends[text].length as usize);
        let Identified { main, shares, alternatives } = self.identified(text);
        let adopted = |scored: &Scored| Scored {
            language: labels.codes.adopt(&self.codes, scored.language),
            ..*scored
        };
        let scored: Vec<_> = [main].iter().chain(shares).chain(alternatives).map(adopted).collect();
        labels.set_scored(scored, shares.len());
        labels
    }

    fn extend(&mut self, runs: &[Run], tokens: &[Token], codes: &Codes) {
        for &run in runs {
            let language = self.codes.adopt(codes, run.language);
            self.add_run(Run { language, ..run });
        }
        let adopted = |&token: &Token| Token { language: self.codes.adopt(codes, token.language), ..token };
        self.tokens.extend(tokens.iter().map(adopted));
    }

    #[inline]
    fn add_run(&mut self, run: Run) {
        if self.runs[self.before(self.ends.len()).runs as usize..]
            .last()
            .is_none_or(|last| last.language != run.language)
        {
            self.runs.push(run);
        }
    }

    /// Ends the open text, so that its spans tile it.
    #[inline]
    pub fn close(&mut self, length: usize) {
        let first = self.before(self.ends.len()).runs as usize;
        match self.runs.get_mut(first) {
            Some(run) => run.start = 0,
            None if length > 0 => self.runs.push(Run { start: 0, language: UNDETERMINED }),
            None => {}
        }
        self.ends.push(End {
            runs: self.runs.len() as u32,
            tokens: self.tokens.len() as u32,
            length: length as u32,
            scored: self.scored.len() as u32,
            shares: 0,
        });
    }

    /// Works out the languages of the text that was closed last, which `model` labelled.
    pub fn identify(&mut self, model: &langseam::Model) {
        let Identification { language, confidence, shares, alternatives, .. } = self.counts.identify(model);
        let count = shares.len();
        for (language, number) in [(language, confidence)].into_iter().chain(shares).chain(alternatives) {
            self.scored.push(Scored {
                language: self.codes.place(language),
                thousandths: thousandths(number as f32),
            });
        }
        self.set_scored([], count);
    }

    /// Gives the text that was closed last its main language, so many `shares`, and its alternatives.
    pub fn set_scored(&mut self, scored: impl IntoIterator<Item = Scored>, shares: usize) {
        self.scored.extend(scored);
        if let Some(end) = self.ends.last_mut() {
            (end.scored, end.shares) = (self.scored.len() as u32, shares as u32);
        }
    }

    /// That of a text without words if none was worked out.
    pub fn identified(&self, text: usize) -> Identified<'_> {
        let end = self.ends[text];
        let own = &self.scored[self.before(text).scored as usize..end.scored as usize];
        let (&main, rest) =
            own.split_first().unwrap_or((&Scored { language: UNDETERMINED, thousandths: 0 }, &[]));
        let (shares, alternatives) = rest.split_at(rest.len().min(end.shares as usize));
        Identified { main, shares, alternatives }
    }

    #[inline]
    fn before(&self, text: usize) -> End {
        text.checked_sub(1).map_or(End::default(), |text| self.ends[text])
    }

    #[inline]
    fn ranges(&self, text: usize) -> [Range<usize>; 2] {
        let (start, end) = (self.before(text), self.ends[text]);
        [start.runs as usize..end.runs as usize, start.tokens as usize..end.tokens as usize]
    }

    #[inline]
    pub fn runs(&self, text: usize) -> &[Run] {
        let [runs, _] = self.ranges(text);
        &self.runs[runs]
    }

    /// Where the span at `index` ends.
    #[inline]
    pub fn run_end(&self, text: usize, index: usize) -> u32 {
        self.runs(text).get(index + 1).map_or(self.ends[text].length, |next| next.start)
    }

    #[inline]
    pub fn tokens(&self, text: usize) -> &[Token] {
        let [_, tokens] = self.ranges(text);
        &self.tokens[tokens]
    }

    pub fn all_runs(&self) -> &[Run] {
        &self.runs
    }

    pub fn all_tokens(&self) -> &[Token] {
        &self.tokens
    }

    pub fn count_code_points(&mut self, texts: &[Option<&str>]) {
        for (index, text) in texts.iter().enumerate() {
            let Some(text) = text.filter(|text| !text.is_ascii()) else { continue };
            let [runs, tokens] = self.ranges(index);
            let mut points = CodePoints::new(text, 0);
            self.runs[runs].iter_mut().for_each(|run| run.start = points.at(run.start as usize) as u32);
            self.ends[index].length = points.at(text.len()) as u32;
            let mut points = CodePoints::new(text, 0);
            for token in &mut self.tokens[tokens] {
                let start = points.at(token.start as usize);
                if token.split > 0 {
                    token.split = (points.at(token.start as usize + usize::from(token.split)) - start) as u16;
                }
                (token.start, token.end) = (start as u32, points.at(token.end as usize) as u32);
            }
        }
    }
}
