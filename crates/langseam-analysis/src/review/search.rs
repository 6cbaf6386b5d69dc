//! Finds the answered words in the text again.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use langseam_core::code::{find_label, same_label};
use langseam_core::{Answer, Fix, Message, Model, Sample, Setting, Tagger, message};
use langseam_formats::Document;

use super::choices::{self, Vote, is_unnamed};
use super::context::{Side, form, unmasked};
use super::table::{Correction, Reply, is_language, number};

/// The fixes for a text, by the number of their document or piece among all that the [`Search`] was shown.
#[derive(Clone, Debug, Default)]
pub struct Fixes(BTreeMap<u64, Vec<Fix>>);

impl Fixes {
    /// The fixes for the document or piece of this number, from 0.
    #[inline]
    pub fn of(&self, piece: u64) -> &[Fix] {
        self.0.get(&piece).map_or(&[], Vec::as_slice)
    }

    /// How many words they fix.
    pub fn words(&self) -> usize {
        self.0.values().map(Vec::len).sum()
    }
}

/// What came of the corrections.
#[derive(Debug)]
pub struct Found {
    /// The model that the fixes go with. It has every answered language.
    pub model: Model,
    /// The corrections that apply.
    pub fixes: Fixes,
    /// A sentence for each that does not, with its table and line.
    pub problems: Vec<String>,
    /// A sentence for each language that the answers named or added.
    pub notes: Vec<Message>,
}

/// A word that a row fits.
#[derive(Clone, Debug)]
struct Hit {
    /// Its piece's number, and its start there.
    place: (u64, usize),
    word: String,
    class: Option<usize>,
    confidence: f32,
    /// How much of its file's path the row gives.
    closeness: usize,
    /// Whether another word fits as well.
    tied: bool,
}

/// Looks for each correction's word in documents that are shown to it in order.
#[derive(Debug)]
pub struct Search {
    corrections: Vec<Correction>,
    hits: Vec<Option<Hit>>,
    /// The corrections for each position and form.
    by_word: HashMap<(u64, String), Vec<usize>>,
    /// The ids worth labelling; `None` if a row's is masked.
    ids: Option<HashSet<String>>,
    /// The files in which each of those ids was met.
    met: HashMap<String, Vec<PathBuf>>,
    model: Model,
    tagger: Tagger,
    pieces: u64,
    words: u64,
}

impl Search {
    /// Of several corrections for one word, the last counts.
    pub fn new(corrections: Vec<Correction>, model: Model) -> Self {
        let mut by_word = HashMap::<_, Vec<_>>::new();
        for (index, Correction { row, .. }) in corrections.iter().enumerate() {
            by_word.entry((row.position, form(&row.word))).or_default().push(index);
        }
        let docs = || corrections.iter().map(|correction| correction.row.doc.as_str());
        let ids = (!docs().any(is_masked))
            .then(|| docs().flat_map(file_and_id_splits).map(|(_, id)| plain(id)).collect());
        let hits = vec![None; corrections.len()];
        Self {
            corrections,
            hits,
            by_word,
            ids,
            met: HashMap::new(),
            tagger: model.tagger(),
            model,
            pieces: 0,
            words: 0,
        }
    }

    /// Looks in the next document or piece, which is from the file `path` and has its own id, without a prefix.
    pub fn visit(&mut self, path: &Path, document: &Document<'_>) {
        let (piece, id) = (self.pieces, plain(document.id));
        self.pieces += 1;
        if document.piece.first {
            self.words = 0;
        }
        if self.ids.as_ref().is_some_and(|ids| !ids.contains(&id)) {
            return;
        }
        if document.piece.first && self.ids.is_some() {
            self.met.entry(id.clone()).or_default().push(path.into());
        }
        for token in self.tagger.tag(document.passage()).tokens() {
            let Some(language) = token.language else { continue };
            self.words += 1;
            for &index in self.by_word.get(&(self.words, form(token.text))).into_iter().flatten() {
                let (row, text) = (&self.corrections[index].row, document.text);
                let Some(closeness) = closeness(&row.doc, path, &id) else { continue };
                if !Side::Before.fits(&row.before, &text[..token.start], !document.piece.first)
                    || !Side::After.fits(&row.after, &text[token.end..], !document.piece.last)
                {
                    continue;
                }
                match &mut self.hits[index] {
                    Some(hit) if hit.closeness >= closeness => hit.tied |= hit.closeness == closeness,
                    hit => {
                        let (place, word) = ((piece, token.start), token.text.to_owned());
                        let (class, confidence) = (language.index(), token.confidence);
                        *hit = Some(Hit { place, word, class, confidence, closeness, tied: false });
                    }
                }
            }
        }
    }

    /// Ends the search. Given the `sample` that it was learnt from, the model also learns from the answers.
    pub fn finish(self, sample: Option<&Sample>) -> Result<Found, langseam_core::Error> {
        let Self { corrections, hits, ids, met, model, tagger, .. } = self;
        drop(tagger);
        let is_met = |doc: &str| {
            let files = |(_, id)| met.get_key_value(&plain(id));
            file_and_id_splits(doc)
                .filter_map(files)
                .any(|(id, paths)| paths.iter().any(|path| closeness(doc, path, id).is_some()))
        };
        let summary = model.summary().clone();
        let mut codes: Vec<_> = summary.classes.iter().map(|class| class.code.clone()).collect();
        let known = model.codes();
        let (mut problems, mut placed, mut followed) = (Vec::new(), BTreeMap::new(), HashMap::new());
        for (Correction { table, line, row, reply, choices }, hit) in corrections.iter().zip(&hits) {
            let followed = followed.entry(choices).or_insert_with(|| choices::follow(choices, &model));
            let outcome = match hit {
                None if ids.is_some() && !is_met(&row.doc) => {
                    Err("the input has no such document; give the inputs and flags that `review` had".into())
                }
                None => Err("it is not there with this context any more; review the text again".into()),
                Some(hit) if hit.tied => {
                    Err("several words fit the row; give the documents ids of their own".into())
                }
                Some(hit) => resolve(reply, followed, &codes, &known)
                    .map(|reply| placed.insert(hit.place, (hit, reply))),
            };
            problems.extend(outcome.err().map(|cause| {
                let (word, position, doc) = (&row.word, row.position, &row.doc);
                format!("{table}: line {line}: `{word}`, word {position} of document {doc}, is not corrected: {cause}")
            }));
        }

        let (mut votes, mut answered) = (Vec::new(), vec![0; codes.len()]);
        for (Hit { class, confidence, .. }, reply) in placed.values() {
            if let Reply::Label(code) = reply {
                votes.push(Vote { code, class: *class, confidence: *confidence });
            }
            if let (Some(class), Reply::Label(_) | Reply::Kind(Answer::Language(_))) = (class, reply) {
                answered[*class] += 1;
            }
        }
        choices::name(&mut codes, &summary, &votes, &answered);
        let note = |(at, code): (usize, &String)| match summary.classes.get(at) {
            Some(class) => (class.code != *code)
                .then(|| format!("The answers show that {} is {code}.", class.code).into()),
            None if known.contains(&code.as_str()) => None,
            None => Some(message![
                format!("No class is known to be {code}, so only the words answered so get that label. "),
                "If one is, answer with its label, or name it with ",
                Setting::Words.is(format!("{code}=FILE")),
                "."
            ]),
        };
        let notes = codes.iter().enumerate().filter_map(note).collect();

        let (mut fixes, mut lessons) = (Fixes::default(), Vec::new());
        for (&(piece, start), (hit, reply)) in &placed {
            let answer = match reply {
                Reply::Kind(answer) => *answer,
                Reply::Label(code) => {
                    Answer::Language(find_label(&codes, code).expect("every code was placed"))
                }
            };
            fixes.0.entry(piece).or_default().push(Fix { start, answer });
            lessons.push((hit.word.as_str(), answer));
        }
        let mut model = model.with_codes(&codes)?;
        if let Some(sample) = sample {
            model = model.taught(sample, lessons);
        }
        Ok(Found { model, fixes, problems, notes })
    }
}

/// Turns a label into one of the model's languages where it can. What stays a label is a code that no class has,
/// spelt as among the `known` ones that the model can give.
fn resolve(
    reply: &Reply,
    followed: &[(String, Option<usize>)],
    codes: &[String],
    known: &[&str],
) -> Result<Reply, String> {
    let Reply::Label(label) = reply else { return Ok(reply.clone()) };
    let offered = followed.iter().find(|(offered, _)| same_label(offered, label));
    let by_code = find_label(codes, label).filter(|_| !is_unnamed(label));
    match by_code.or(offered.and_then(|offered| offered.1)) {
        Some(class) => Ok(Reply::Kind(Answer::Language(class))),
        None if is_language(label) => {
            Ok(Reply::Label(find_label(known, label).map_or(label.as_str(), |at| known[at]).into()))
        }
        None if offered.is_some() => Err(format!(
            "no class now has the words that {label} had; use the flags that `review` had, or answer with a code"
        )),
        None if is_unnamed(label) => {
            Err(format!("the row's `choices` cell does not say which class {label} is"))
        }
        None => Err(format!("`{label}` is none of its choices, and no ISO 639 code")),
    }
}

fn is_masked(doc: &str) -> bool {
    unmasked(doc).iter().all(|part| part.is_empty())
}

/// An id as it is after a spreadsheet has taken it for a number.
fn plain(id: &str) -> String {
    number(id).map_or_else(|| id.trim().to_lowercase(), |number| number.to_string())
}

/// The ways to read a `doc` cell as a file and an id, either of which may hold colons.
fn file_and_id_splits(doc: &str) -> impl Iterator<Item = (&str, &str)> {
    doc.match_indices(':').map(|(at, _)| (&doc[..at], &doc[at + 1..])).chain([("", doc)])
}

/// If a `doc` cell may mean this document, how many of the last parts of its path the cell gives.
fn closeness(doc: &str, path: &Path, id: &str) -> Option<usize> {
    let shared = |file: &str| {
        let path = path.to_string_lossy();
        let parts = file.rsplit(['/', '\\']).zip(path.rsplit(['/', '\\']));
        let shared = parts.take_while(|(one, other)| one == other).count();
        (shared > 0 || file.is_empty()).then_some(shared)
    };
    let files = file_and_id_splits(doc).filter(|(_, own)| plain(own) == id);
    files.filter_map(|(file, _)| shared(file)).max().or(is_masked(doc).then_some(0))
}
