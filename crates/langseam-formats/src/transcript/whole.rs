//! Reads a format whose file is one document and is held whole. Its tokens are made a piece at a time.

use std::sync::Arc;

use super::original::{Original, Syntax};
use crate::decode::Window;
use crate::token_table::Table;
use crate::{Document, Error, Piece, ReadOptions, Reader};

/// A document is not cut before it has this much text, so that a usual transcript is one piece.
const LEAST_PIECE_BYTES: usize = 64 << 10;

/// A format's parser, which is given the whole file at every step.
pub(super) trait Transcript: Send + Sized {
    /// The names of the cells that it gives each token.
    const COLUMNS: &[&str];
    const MAX_BYTES: usize;

    fn parse(text: &str, options: &ReadOptions) -> Result<Self, Error>;

    /// Adds the next utterance to `table`; `false` if there is none.
    fn next_utterance(&mut self, text: &str, table: &mut Table) -> Result<bool, Error>;
}

enum State<'a, T> {
    Unread(Window<'a>),
    Reading(Original, T),
    Finished,
}

pub(super) struct WholeReader<'a, T> {
    state: State<'a, T>,
    options: ReadOptions,
    syntax: Syntax,
    names: Arc<[String]>,
    /// The tokens of the current piece, and those that were read beyond it.
    current: Table,
    ahead: Table,
    piece: Piece,
    original: Option<Arc<Original>>,
}

impl<'a, T: Transcript> WholeReader<'a, T> {
    pub fn new(window: Window<'a>, options: &ReadOptions, syntax: Syntax) -> Self {
        Self {
            state: State::Unread(window),
            options: options.clone(),
            syntax,
            names: T::COLUMNS.iter().map(|&name| name.to_owned()).collect(),
            current: Table::default(),
            ahead: Table::default(),
            piece: Piece::WHOLE,
            original: None,
        }
    }

    /// Makes the next piece current, and returns whether it is the last.
    fn next_piece(&mut self, text: &str, transcript: &mut T) -> Result<bool, Error> {
        let mut enough = LEAST_PIECE_BYTES;
        loop {
            if self.ahead.text_len() >= enough {
                if let Some(tokens) = self.ahead.first_cut() {
                    self.ahead.move_head(tokens, &mut self.current);
                    return Ok(false);
                }
                enough = self.ahead.text_len() * 3 / 2;
            }
            if !transcript.next_utterance(text, &mut self.ahead)? {
                self.ahead.move_all(&mut self.current);
                return Ok(true);
            }
        }
    }
}

impl<T: Transcript> Reader for WholeReader<'_, T> {
    fn advance(&mut self) -> Result<bool, Error> {
        let (original, mut transcript) = match std::mem::replace(&mut self.state, State::Finished) {
            State::Unread(mut window) => {
                let text = window.read_whole("the transcript", T::MAX_BYTES)?;
                let (transcript, (encoding, has_bom)) = (T::parse(&text, &self.options)?, window.stored_as());
                (Original { text, encoding, has_bom, syntax: self.syntax.clone() }, transcript)
            }
            State::Reading(original, transcript) => (original, transcript),
            State::Finished => return Ok(false),
        };
        self.piece =
            Piece { first: self.piece.last, last: self.next_piece(&original.text, &mut transcript)? };
        if self.piece.last {
            self.original = Some(Arc::new(original));
        } else {
            self.state = State::Reading(original, transcript);
        }
        Ok(true)
    }

    fn document(&self) -> Document<'_> {
        Document { original: self.original.as_ref(), ..self.current.document("1", &self.names, self.piece) }
    }
}
