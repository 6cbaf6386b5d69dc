//! A person's answers for single words.

/// What a person says of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It is an ordinary word of the language at this place in [`Summary::classes`](crate::Summary::classes).
    Language(usize),
    /// It is a name.
    Name,
    /// It is a mixed word.
    Mixed,
    /// It belongs to either language, so the model's choice is right.
    Either,
}

/// An answer for one word of a [`Passage`](crate::Passage).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fix {
    /// Where the word starts, in bytes.
    pub start: usize,
    /// The answer.
    pub answer: Answer,
}
