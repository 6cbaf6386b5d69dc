//! Words as bags of character n-grams.

use crate::spelling::grams::{Gram, Grams};

/// For each word, the n-gram that ends at each of its letters and at its end.
#[derive(Debug)]
pub(super) struct Bags {
    /// The index, which also holds the shorter n-grams that these end with.
    pub(super) grams: Vec<Gram>,
    /// For each n-gram of the index that is in some bag, its number among those.
    pub(super) features: Vec<Option<u32>>,
    /// How many distinct n-grams the bags hold.
    pub(super) vocabulary: usize,
    /// The bags, end to end.
    contents: Vec<u32>,
    /// Where each bag starts in `contents`, and where the last ends.
    starts: Vec<u32>,
}

impl Bags {
    /// The bags of these keys. As in the slides, only their letters count.
    pub(super) fn new<'a>(keys: impl IntoIterator<Item = &'a str>, order: usize) -> Self {
        let (mut index, mut letters) = (Grams::new(order), String::new());
        let (mut contents, mut starts) = (Vec::new(), vec![0]);
        for key in keys {
            key.clone_into(&mut letters);
            letters.retain(char::is_alphabetic);
            index.add(&letters, |grams| contents.extend(grams.last()));
            starts.push(contents.len() as u32);
        }
        let (mut features, mut vocabulary) = (vec![None; index.all.len()], 0);
        for gram in &mut contents {
            *gram = *features[*gram as usize].get_or_insert_with(|| {
                vocabulary += 1;
                vocabulary as u32 - 1
            });
        }
        Self { grams: index.all, features, vocabulary, contents, starts }
    }

    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline(always)]
    pub(super) fn of(&self, word: usize) -> &[u32] {
        &self.contents[self.starts[word] as usize..self.starts[word + 1] as usize]
    }
}
