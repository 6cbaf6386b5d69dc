//! Splits a treebank into sentences, and their lines into cells.

use langseam_core::{Message, message};

use crate::limits::MAX_TOKEN_BYTES;
use crate::lines::lines;
use crate::short;

/// The line of a word or of a multiword token.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub form: &'a str,
    pub lemma: &'a str,
    pub upos: &'a str,
    pub features: &'a str,
    pub relation: &'a str,
    pub misc: &'a str,
    /// Where `misc` ends in the text.
    pub end: usize,
    /// Whether it is a word of the multiword token before it.
    pub is_part: bool,
}

/// The lines up to the empty one that ends a sentence.
#[derive(Default)]
pub(super) struct Sentence<'a> {
    /// Where it ends in the text, and how many lines it has.
    pub end: usize,
    pub lines: u64,
    /// Whether its empty line was found, with text after it.
    pub is_closed: bool,
    pub comments: Vec<&'a str>,
    /// Without empty nodes. There are none if it has a fault.
    pub rows: Vec<Row<'a>>,
    /// The number of its first malformed line, counting from 1, with the cause and the remedy.
    pub fault: Option<(u64, Message)>,
    /// How many of its lines are neither comments nor empty, and how many of those have ten columns.
    pub token_lines: usize,
    pub full_lines: usize,
}

/// How far the numbering of a sentence has come.
#[derive(Default)]
struct Numbering {
    last_word: Option<u64>,
    /// The number of the last word of the latest multiword token.
    last_part: Option<u64>,
    has_comment_since: bool,
}

impl<'a> Sentence<'a> {
    /// The sentence that starts at `start` of `text`.
    pub fn parse(text: &'a str, start: usize) -> Self {
        let mut sentence = Self { end: start, rows: Vec::with_capacity(32), ..Self::default() };
        let mut numbering = Numbering::default();
        for (range, next) in lines(&text[start..]) {
            let whole = &text[start + range.start..start + range.end];
            (sentence.end, sentence.lines) = (start + next, sentence.lines + 1);
            let line = content(whole);
            if let Some(comment) = line.strip_prefix('#') {
                sentence.comments.push(comment.trim_ascii());
                numbering.has_comment_since = true;
            } else if !line.is_empty() {
                let (cells, end) = (cells(line), start + range.start + whole.trim_ascii_end().len());
                sentence.token_lines += 1;
                sentence.full_lines += usize::from(cells.is_ok());
                if sentence.fault.is_none() {
                    match cells.map_err(wrong_columns).and_then(|cells| numbering.row(cells, end)) {
                        Ok(row) => sentence.rows.extend(row),
                        Err(problem) => {
                            (sentence.fault, sentence.rows) = (Some((sentence.lines, problem)), Vec::new())
                        }
                    }
                }
            } else if sentence.token_lines > 0 {
                sentence.is_closed = sentence.end < text.len();
                break;
            }
        }
        sentence
    }
}

/// The rows of each token: its own, and then its parts'.
pub(super) fn tokens<'a, 'b>(rows: &'b [Row<'a>]) -> impl Iterator<Item = &'b [Row<'a>]> + Clone {
    rows.chunk_by(|_, next| next.is_part)
}

impl Numbering {
    /// `None` for an empty node.
    #[inline]
    fn row<'a>(&mut self, cells: [&'a str; 10], end: usize) -> Result<Option<Row<'a>>, Message> {
        let [id, form, lemma, upos, _, features, _, relation, _, misc] = cells;
        if form.is_empty() {
            return Err("the token's form is empty; fill it in".into());
        } else if form.len() > MAX_TOKEN_BYTES {
            return Err(format!("the token is over {} MiB; split it", MAX_TOKEN_BYTES >> 20).into());
        }
        let numbers = id.parse().ok().map(|word| (word, None)).or_else(|| {
            let (first, last) = id.split_once(['-', '.'])?;
            Some((first.parse().ok()?, Some(last.parse().ok()?)))
        });
        let (first, last) = numbers.ok_or(
            "the line does not start with an ID such as 3, 3-4 or 3.1; mend it, or remove any quotes",
        )?;
        if last.is_some() && id.contains('.') {
            return Ok(None);
        } else if Some(first) <= self.last_word {
            let starts_anew = first == 1 && (self.last_word > Some(1) || self.has_comment_since);
            return Err(match starts_anew {
                true => "another sentence starts here; put an empty line before it".into(),
                false => {
                    format!("the ID {first} is repeated or out of order; number each word once, in order")
                        .into()
                }
            });
        }
        let is_part = last.is_none() && Some(first) <= self.last_part;
        if last.is_some() {
            self.last_part = last;
        } else {
            (self.last_word, self.has_comment_since) = (Some(first), false);
        }
        Ok(Some(Row { form, lemma, upos, features, relation, misc, end, is_part }))
    }
}

/// Whether a file's first characters are those of a treebank.
pub(crate) fn starts(head: &str) -> bool {
    let first = head.lines().map(content).find(|line| !line.is_empty() && !line.starts_with('#'));
    first.is_some_and(|line| (line.starts_with("1\t") || line.starts_with("1-")) && cells(line).is_ok())
        || ["# sent_id", "# newdoc", "# global.columns"].iter().any(|start| head.starts_with(start))
            && first.is_none()
}

/// A line without what spreadsheets and the joining of files leave around it.
#[inline]
fn content(line: &str) -> &str {
    line.strip_prefix('\u{feff}').unwrap_or(line).trim_ascii()
}

/// A line's ten cells, or else how many it has.
#[inline]
fn cells(line: &str) -> Result<[&str; 10], usize> {
    let (mut cells, mut count, mut start) = ([""; 10], 0, 0);
    let mut end_cell = |end: usize| {
        if let Some(cell) = cells.get_mut(count) {
            *cell = &line[start..end];
        }
        (count, start) = (count + 1, end + 1);
    };
    short::each(b'\t', line.as_bytes(), &mut end_cell);
    end_cell(line.len());
    if count == cells.len() { Ok(cells) } else { Err(count) }
}

fn wrong_columns(count: usize) -> Message {
    message![
        format!("CoNLL-U has 10 columns with tabs between them, and this line has {count}; "),
        "write `_` in an empty cell and `#` before a comment"
    ]
}
