//! Streams a treebank, sentence by sentence.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use langseam_core::code::{is_local_use, long_code};
use langseam_core::{Languages, Message, Setting, message};

use super::misc::Stated;
use super::sentence::{Row, Sentence, tokens};
use crate::decode::Window;
use crate::document::entry;
use crate::limits::{MAX_DOCUMENT_BYTES, too_large};
use crate::token_table::Table;
use crate::transcript::original::{Original, Syntax};
use crate::{Document, Error, Piece, ReadOptions, Reader, Source};

/// The sentences in a piece. [`langseam_core::Passage::first_cut`] cuts context there anyway.
const PIECE_SENTENCES: usize = 1024;
/// Only giant sentences fill a piece sooner.
const PIECE_BYTES: usize = 16 << 20;
/// Gold in which more than one word in so many has no label is taken to mark only its foreign words.
const UNLABELLED_ONE_IN: usize = 5;

pub(crate) struct ConlluReader<'a> {
    window: Window<'a>,
    /// The treebank's own language, as it was told or as its file's name has it.
    language: Option<String>,
    gold: Gold,
    /// How many lines and documents have been read.
    line: u64,
    documents: u64,
    has_full_line: bool,
    names: Arc<[String]>,
    id: String,
    table: Table,
    piece: Piece,
    original: Option<Arc<Original>>,
    /// The malformed sentences of a piece, which are reported before it is lent.
    faults: VecDeque<Error>,
    is_piece_waiting: bool,
}

/// Gives each token the label that the treebank has for it.
#[derive(Default)]
struct Gold {
    /// The language of a word without a label.
    default: Option<String>,
    /// How many words had no label and how many had one, if the caller needs labels and there is no default.
    counts: Option<[usize; 2]>,
    cells: String,
}

impl<'a> ConlluReader<'a> {
    pub fn new(source: Source<'a>, path: &Path, options: &ReadOptions) -> Self {
        let told = options.default_language.clone();
        let named = language_in_name(path);
        // A treebank of several languages has a code for local use, which is no word's language.
        let default = told.clone().or(named.clone().filter(|code| options.labelled && !is_local_use(code)));
        let counts = (options.labelled && default.is_none()).then_some([0; 2]);
        Self {
            window: Window::new(source, options.encoding),
            language: told.or(named),
            gold: Gold { default, counts, ..Gold::default() },
            line: 0,
            documents: 0,
            has_full_line: false,
            names: ["label", "split", "upos"].map(str::to_owned).into(),
            id: String::new(),
            table: Table::default(),
            piece: Piece::WHOLE,
            original: None,
            faults: VecDeque::new(),
            is_piece_waiting: false,
        }
    }

    /// Reads the next piece; `false` if there is none.
    fn read_piece(&mut self) -> Result<bool, Error> {
        let (mut text, mut sentences, first) = (String::new(), 0, self.piece.last);
        self.table.clear();
        let last = loop {
            let rest = self.window.text();
            let sentence = Sentence::parse(rest, 0);
            let is_complete = sentence.is_closed || self.window.ended();
            self.has_full_line |= sentence.full_lines > 0;
            // Another format is refused now, not after a search for its first empty line.
            if let Some((line, problem)) = &sentence.fault
                && !self.has_full_line
                && (is_complete || sentence.token_lines > 2)
            {
                let problem =
                    message![problem.clone(), ", or name the file's real format with ", Setting::From];
                return Err(Error::Invalid { line: self.line + line, problem });
            }
            if !is_complete {
                if rest.len() > MAX_DOCUMENT_BYTES {
                    let remedy = "end each with an empty line";
                    return Err(too_large(self.line + 1, "the sentence", MAX_DOCUMENT_BYTES, remedy));
                }
                self.window.extend()?;
                continue;
            }
            let name = sentence.comments.iter().rev().find_map(|comment| new_document(comment));
            if sentence.end == 0 || sentence.token_lines > 0 && !text.is_empty() && name.is_some() {
                break true;
            }
            let is_full = sentences == PIECE_SENTENCES
                || self.faults.len() == PIECE_SENTENCES
                || text.len() >= PIECE_BYTES;
            if sentence.token_lines > 0 && is_full {
                self.table.close_gap();
                break false;
            }
            if first && text.is_empty() {
                self.documents += 1;
                self.id = name
                    .filter(|id| !id.is_empty())
                    .map_or_else(|| self.documents.to_string(), str::to_owned);
            }
            sentence.comments.iter().for_each(|comment| push_comment(&mut self.table, comment));
            tokens(&sentence.rows).for_each(|rows| self.gold.push(rows, &mut self.table));
            self.table.end_sentence();
            sentences += usize::from(!sentence.rows.is_empty());
            self.faults.extend(sentence.fault.map(|(line, problem)| Error::Skipped {
                line: self.line + line,
                problem: message!["this sentence gets no labels: ", problem],
            }));
            self.line += sentence.lines;
            text.push_str(&rest[..sentence.end]);
            self.window.consume(sentence.end);
        };
        let (encoding, has_bom) = self.window.stored_as();
        let has_bom = has_bom && self.original.is_none();
        if text.is_empty() && !has_bom {
            return self.gold.check().map(|()| false).map_err(|problem| Error::Invalid { line: 1, problem });
        }
        self.piece = Piece { first, last };
        let syntax = Syntax::Conllu { language: self.language.clone() };
        self.original = Some(Arc::new(Original { text, encoding, has_bom, syntax }));
        Ok(true)
    }
}

impl Gold {
    /// Adds the token that has these rows.
    fn push(&mut self, rows: &[Row<'_>], table: &mut Table) {
        let (form, stated) = (rows[0].form, Stated::of(rows[0].misc));
        let upos = rows.iter().map(|row| row.upos).find(|&upos| upos != "_").unwrap_or("_");
        let of_parts = || {
            let labels = rows[1..].iter().filter_map(|part| Stated::of(part.misc).label(part.features));
            labels.reduce(|one, other| if one.eq_ignore_ascii_case(other) { one } else { "mixed" })
        };
        let mut label =
            if upos == "PROPN" { Some("name") } else { stated.label(rows[0].features).or_else(of_parts) };
        if (self.default.is_some() || self.counts.is_some())
            && !matches!(upos, "PROPN" | "PUNCT" | "SYM")
            && form.contains(char::is_alphabetic)
        {
            self.counts.iter_mut().for_each(|counts| counts[usize::from(label.is_some())] += 1);
            label = label.or(self.default.as_deref());
        }
        if label.is_none() && stated.split.is_none() {
            return table.push_token(form, ["_\t_\t", upos]);
        }
        self.cells.clear();
        self.cells.push_str(label.unwrap_or("_"));
        self.cells.make_ascii_lowercase();
        self.cells.extend(["\t", stated.split.unwrap_or("_"), "\t"]);
        table.push_token(form, [&self.cells, upos]);
    }

    /// Refuses gold that leaves its main language unsaid, since a score of the other words alone would mislead.
    fn check(&self) -> Result<(), Message> {
        match self.counts {
            Some([without, with]) if with > 0 && without * UNLABELLED_ONE_IN > without + with => {
                Err(message![
                    format!(
                        "{without} of {} words have no `Lang`; give their language, as in ",
                        without + with
                    ),
                    Setting::DefaultLanguage.is("es"),
                    ", or leave them out with ",
                    Setting::DefaultLanguage.is("und")
                ])
            }
            _ => Ok(()),
        }
    }
}

/// The code in a name such as `es_gsd-ud-test.conllu`, which Universal Dependencies gives all its files.
fn language_in_name(path: &Path) -> Option<String> {
    let (code, rest) = path.file_name()?.to_str()?.split_once('_')?;
    let is_released = ["-ud-train", "-ud-dev", "-ud-test"].iter().any(|part| rest.contains(part));
    (is_released && Languages::is_code(code) && long_code(code).is_some()).then(|| code.to_owned())
}

fn new_document(comment: &str) -> Option<&str> {
    let (key, id) = entry(comment).unwrap_or((comment, ""));
    ["newdoc", "newdoc id", "newdoc_id"].iter().any(|name| key.eq_ignore_ascii_case(name)).then_some(id)
}

fn push_comment(table: &mut Table, comment: &str) {
    match entry(comment).map(|(key, value)| (key.to_ascii_lowercase(), value)) {
        _ if comment.is_empty() || new_document(comment).is_some() => {}
        Some((key, _)) if key == "text" => {}
        Some((key, name)) if key == "speaker" || key == "speaker_id" => {
            table.push_comment(&["speaker = ", name].concat());
        }
        // The `tokens` format gives these two keys a meaning of its own.
        Some((key, _)) if key == "doc" || key == "columns" => {
            table.push_comment(&["given_", comment].concat())
        }
        _ => table.push_comment(comment),
    }
}

impl Reader for ConlluReader<'_> {
    fn advance(&mut self) -> Result<bool, Error> {
        if !self.is_piece_waiting && !self.read_piece()? {
            return Ok(false);
        }
        let fault = self.faults.pop_front();
        self.is_piece_waiting = fault.is_some();
        fault.map_or(Ok(true), Err)
    }

    fn document(&self) -> Document<'_> {
        Document {
            original: self.original.as_ref(),
            ..self.table.document(&self.id, &self.names, self.piece)
        }
    }
}
