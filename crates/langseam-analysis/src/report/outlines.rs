//! Where each document has which language, coarsely enough to draw.

use super::sample::SystematicSample;
use crate::sorted::entry;

/// The most documents that get a strip.
const STRIPS: usize = 200;
/// The most parts of a strip: one for every two pixels, so that a single one can be seen.
const PARTS: usize = 320;

pub(super) struct Outline {
    /// The document's number in the corpus, from 1.
    pub document: u64,
    pub id: String,
    pub words: u64,
    /// From start to end, the languages of each part, each with its words.
    pub parts: Vec<Vec<(u16, u32)>>,
    /// The words in each part but the last.
    part_words: u64,
}

pub(super) struct Outlines {
    pub documents: SystematicSample<Outline>,
    /// A document gets a strip with its first word.
    waiting: Option<(u64, String)>,
}

impl Default for Outlines {
    fn default() -> Self {
        Self { documents: SystematicSample::new(STRIPS), waiting: None }
    }
}

impl Outlines {
    pub fn open(&mut self, document: u64, id: &str) {
        self.waiting = Some((document, id.into()));
    }

    pub fn add(&mut self, languages: impl Iterator<Item = u16>) {
        let mut languages = languages.peekable();
        if let Some((document, id)) = self.waiting.take_if(|_| languages.peek().is_some()) {
            self.documents.begin(|| Outline { document, id, words: 0, parts: Vec::new(), part_words: 1 });
            self.documents.weigh(1);
        }
        if let Some(outline) = self.documents.current() {
            languages.for_each(|language| outline.add(language));
        }
    }
}

impl Outline {
    fn add(&mut self, language: u16) {
        if self.words == self.part_words * PARTS as u64 {
            let merged = self.parts.chunks(2).map(|pair| {
                let mut sums = Vec::new();
                pair.iter().flatten().for_each(|&(language, words)| *entry(&mut sums, language) += words);
                sums
            });
            (self.parts, self.part_words) = (merged.collect(), 2 * self.part_words);
        }
        if self.words.is_multiple_of(self.part_words) {
            self.parts.push(Vec::new());
        }
        let part = self.parts.last_mut().expect("the first word begins one");
        *entry(part, language) += 1;
        self.words += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_document_keeps_its_counts_and_their_places() {
        let mut outlines = Outlines::default();
        outlines.open(1, "without words");
        outlines.add(std::iter::empty());
        outlines.open(2, "long");
        outlines.add((0..1001).map(|at| u16::from(at == 501)));
        let (_, outline) = outlines.documents.iter().next().unwrap();
        assert_eq!((outline.document, outline.parts.len()), (2, 251));
        assert_eq!(outline.parts[124..127], [vec![(0, 4)], vec![(0, 3), (1, 1)], vec![(0, 4)]]);
        assert_eq!(outline.parts[250], [(0, 1)]);
    }
}
