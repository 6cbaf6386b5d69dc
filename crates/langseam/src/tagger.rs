//! Labels text with a model.

use crate::{Model, Passage, Tagged};

/// Labels text with one model, reusing its buffers and remembering the words it has met. Make one per thread.
#[derive(Debug)]
pub struct Tagger {
    model: Model,
    tokens: Vec<Vec<(usize, usize, bool, bool)>>,
}

impl Tagger {
    pub(crate) fn new(model: Model) -> Self {
        Self { model, tokens: Vec::new() }
    }

    /// Labels one document.
    pub fn tag<'a>(&'a mut self, passage: impl Into<Passage<'a>>) -> Tagged<'a> {
        self.tag_batch([passage.into()]).next().expect("one result for each passage")
    }

    /// Labels each passage as [`Tagger::tag`] would, but faster when they are short. Some hundred kilobytes
    /// make a good batch.
    pub fn tag_batch<'a, I: IntoIterator<Item = Passage<'a>>>(
        &'a mut self,
        passages: I,
    ) -> impl Iterator<Item = Tagged<'a>> + use<'a, I> {
        let passages: Vec<_> = passages.into_iter().collect();
        self.tokens.clear();
        for passage in &passages {
            let text = passage.text;
            let at = |chunk: &str| chunk.as_ptr() as usize - text.as_ptr() as usize;
            let split = || text.split_whitespace().map(|chunk| at(chunk)..at(chunk) + chunk.len()).collect();
            let mut end = 0;
            let ranges = passage.tokens.map_or_else(split, <[_]>::to_vec).into_iter().map(|range| {
                let first = end == 0 || text[end..range.start].contains('\n');
                end = range.end;
                (range.start, range.end, text[range].chars().any(char::is_alphabetic), first)
            });
            self.tokens.push(ranges.collect());
        }
        passages.into_iter().zip(&self.tokens).map(|(passage, tokens)| Tagged { text: passage.text, tokens })
    }
}
