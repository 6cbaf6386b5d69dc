//! The languages that occur in some labels. A model can give over a thousand, and a text has a few.

use langseam::Language;

/// The places of the two labels that are always there.
pub(crate) const NO_WORD: u16 = 0;
pub(crate) const UNDETERMINED: u16 = 1;
const FIXED: [&str; 2] = ["_", "und"];

/// Labels in the order met, after the fixed ones. Runs and tokens hold a place among them.
#[derive(Clone, Default)]
pub(crate) struct Codes {
    /// Each language's number in its model, and where its code ends in `text`.
    languages: Vec<(usize, usize)>,
    text: String,
    /// The language that was asked for last, which the next word mostly has too.
    last: usize,
}

impl Codes {
    pub fn clear(&mut self) {
        self.languages.clear();
        self.text.clear();
    }

    /// A language's place, which is made if need be.
    #[inline]
    pub fn place(&mut self, language: Language<'_>) -> u16 {
        language.number().map_or(UNDETERMINED, |number| self.add(number, language.code()))
    }

    /// The same for the label at this place of `other`.
    pub fn adopt(&mut self, other: &Self, place: u16) -> u16 {
        other.number(place).map_or(place, |number| self.add(number, other.code(place)))
    }

    /// The same for the language of this number and code.
    #[inline]
    pub fn add(&mut self, number: usize, code: &str) -> u16 {
        if self.languages.get(self.last).is_none_or(|last| last.0 != number) {
            self.last = self.languages.iter().position(|known| known.0 == number).unwrap_or_else(|| {
                self.text.push_str(code);
                self.languages.push((number, self.text.len()));
                self.languages.len() - 1
            });
        }
        (FIXED.len() + self.last) as u16
    }

    /// The number in its model of the language at this place; `None` for the fixed labels.
    pub fn number(&self, place: u16) -> Option<usize> {
        Some(self.languages[usize::from(place).checked_sub(FIXED.len())?].0)
    }

    fn code(&self, place: u16) -> &str {
        let Some(at) = usize::from(place).checked_sub(FIXED.len()) else { return FIXED[usize::from(place)] };
        &self.text[at.checked_sub(1).map_or(0, |before| self.languages[before].1)..self.languages[at].1]
    }

    /// The label at each place.
    pub fn all(&self) -> Vec<&str> {
        (0..FIXED.len() + self.languages.len()).map(|place| self.code(place as u16)).collect()
    }

    /// The number of each language after the fixed labels.
    pub fn numbers(&self) -> Vec<usize> {
        self.languages.iter().map(|&(number, _)| number).collect()
    }

    /// The inverse of [`Self::all`] and [`Self::numbers`].
    pub fn from_parts(all: &[String], numbers: impl IntoIterator<Item = usize>) -> Self {
        let mut codes = Self::default();
        all.iter().skip(FIXED.len()).zip(numbers).for_each(|(code, number)| _ = codes.add(number, code));
        codes
    }
}
