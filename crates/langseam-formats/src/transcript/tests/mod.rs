//! The readers and writers, with labels that the tests decide.

mod chat;
mod conllu;
mod eaf;
mod textgrid;

use std::path::Path;
use std::sync::LazyLock;

use langseam_core::{Kind, Language, Languages, Options, Token};
use proptest::test_runner::{Config, RngSeed};

use super::{Outcome, Pending, write_back};
use crate::{Document, Error, OutputFormat, ReadOptions, Renderer, open};

/// A token for each of three classes, since only a model makes them.
static PATTERNS: LazyLock<Vec<Token<'static>>> = LazyLock::new(|| {
    let word = |letters: &str, n: usize| -> String {
        [1, 3, 7, 19, 53].map(|step| letters.chars().nth(n / step % 6).unwrap()).iter().collect()
    };
    let line = |n: usize| {
        (0..9).map(|at| word(["aeiklm", "ouprst", "ybdgvz"][n % 3], (n * 9 + at) * 7 % 311) + " ").collect()
    };
    let text: &str = (0..900).map(line).collect::<Vec<String>>().join("\n").leak();
    let options = Options { languages: Languages::Count(3), builtin: false, ..Options::default() };
    let model = langseam_core::train([text], &options).unwrap();
    let tagger =
        Box::leak(Box::new(model.with_codes(&["es", "en", "fra"].map(str::to_owned)).unwrap().tagger()));
    let tokens: Vec<_> = tagger.tag(text).tokens().collect();
    let of = |class| tokens.iter().find(|token| token.language.and_then(Language::index) == Some(class));
    (0..3).map(|class| *of(class).unwrap()).collect()
});

/// One run of reading and writing.
#[derive(Clone, Debug, Default)]
struct Job {
    name: &'static str,
    /// The words of the second class, `en`; a `§` in one gives it a split. Those of the third, `fra`, start with
    /// `*`, and undetermined ones with `?`. The rest are of the first, `es`.
    words: String,
    replace: bool,
    options: ReadOptions,
}

impl Job {
    fn new(name: &'static str, words: &str) -> Self {
        Self { name, words: words.into(), ..Self::default() }
    }

    fn replacing(self) -> Self {
        Self { replace: true, ..self }
    }

    fn each(&self, input: &[u8], mut visit: impl FnMut(&Document<'_>)) -> Result<(), Error> {
        let mut reader = open(Box::new(input), Path::new(self.name), &self.options)?;
        let mut skipped = Ok(());
        loop {
            match reader.advance() {
                Ok(true) => visit(&reader.document()),
                Ok(false) => return skipped,
                Err(error @ Error::Skipped { .. }) => skipped = skipped.and(Err(error)),
                Err(error) => return Err(error),
            }
        }
    }

    fn token<'a>(&self, text: &'a str, start: usize, end: usize) -> Token<'a> {
        let form = &text[start..end];
        let listed = self.words.split(' ').find(|word| word.replace(['§', '*', '?'], "") == form);
        let mut token: Token<'a> = PATTERNS[listed.map_or(0, |word| 1 + usize::from(word.starts_with('*')))];
        (token.text, token.start, token.end) = (form, start, end);
        (token.kind, token.split) = (Kind::Word, listed.and_then(|word| word.find('§')));
        token.affix_language = token.split.and(PATTERNS[0].language);
        if !form.contains(char::is_alphabetic) {
            (token.kind, token.language) = (Kind::Other, None);
        } else if listed.is_some_and(|word| word.starts_with('?')) {
            token.language = Some(Language::UNDETERMINED);
        }
        token
    }

    fn write_as(&self, format: OutputFormat, input: &[u8]) -> (Vec<u8>, Outcome) {
        let renderer = Renderer {
            format,
            legend: Default::default(),
            has_languages: true,
            colors: false,
            terminal: false,
            compact: false,
            replace: self.replace,
            header: Default::default(),
        };
        let (mut out, mut told, mut pending) = (Vec::new(), Outcome::default(), Pending::new(&renderer));
        let write = |document: &Document<'_>| {
            let tokens = document
                .tokens
                .unwrap()
                .iter()
                .map(|range| self.token(document.text, range.start, range.end));
            let mut outcome = Outcome::default();
            write_back(&mut out, document, 0, tokens, &renderer, &mut outcome);
            match pending.join(&outcome, &mut out) {
                Ok(kept) => told.kept |= kept,
                Err(error) => told.refusal = Some((&error).into()),
            }
        };
        assert!(matches!(self.each(input, write), Ok(()) | Err(Error::Skipped { .. })));
        (out, told)
    }

    fn write_bytes(&self, input: &[u8]) -> (Vec<u8>, Outcome) {
        self.write_as(OutputFormat::of(Path::new(self.name)).unwrap(), input)
    }

    fn write(&self, input: &str) -> String {
        String::from_utf8(self.write_bytes(input.as_bytes()).0).unwrap()
    }

    /// Each token as `form/cell`, with the cell of this column.
    fn column(&self, input: &str, name: &str) -> String {
        let mut found = Vec::new();
        let add = |document: &Document<'_>| {
            let columns = document.columns.unwrap();
            let cells = columns.rows().map(|mut row| row.nth(columns.position(name).unwrap()).unwrap());
            found.extend(document.given().zip(cells).map(|(given, cell)| format!("{}/{cell}", given.form)));
        };
        self.each(input.as_bytes(), add).unwrap();
        found.join(" ")
    }

    /// Each line of metadata, with the token from which it holds.
    fn metadata(&self, input: &str) -> Vec<String> {
        let mut found = Vec::new();
        let add = |document: &Document<'_>| {
            let first = |at: usize| document.text[at..].split([' ', '\n']).next().unwrap();
            found.extend(document.metadata.iter().map(|one| format!("{}: {}", first(one.at), one.line)));
        };
        self.each(input.as_bytes(), add).unwrap();
        found
    }

    #[track_caller]
    fn refuses(&self, input: &str, saying: &[&str]) {
        let message = self.each(input.as_bytes(), |_| ()).unwrap_err().to_string();
        assert!(saying.iter().all(|part| message.contains(part)), "{message}");
    }
}

fn seeded() -> Config {
    Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// `text` without each stretch from `start` to the next `end`, both included.
fn without(text: &str, start: &str, end: &str) -> String {
    let mut parts = text.split(start);
    parts.next().into_iter().chain(parts.map(|part| part.split_once(end).unwrap().1)).collect()
}

const CHAT: &str = include_str!("../../../../../examples/formats/kitchen.cha");
const CONLLU: &str = include_str!("../../../../../examples/formats/campus.conllu");
const EAF: &str = include_str!("../../../../../examples/formats/market.eaf");

#[test]
fn a_file_is_written_as_it_was_stored() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        ["\u{feff}", text].concat().encode_utf16().flat_map(bytes).collect()
    };
    let ways: [&dyn Fn(&str) -> _; 6] = [
        &|text| ["\u{feff}", text].concat().into(),
        &|text| text.replace('\n', "\r\n").into(),
        &|text| text.replace('\n', "\r").into(),
        &|text| text.trim_end().into(),
        &|text| utf16(text, u16::to_le_bytes),
        &|text| utf16(text, u16::to_be_bytes),
    ];
    for (name, input) in [("a.cha", CHAT), ("a.conllu", CONLLU), ("a.eaf", EAF)] {
        let mut job = Job::new(name, "I want the Bahnhof Prüfung§lara sweet");
        let output = job.write(input);
        assert_ne!(output, input);
        for store in ways {
            assert_eq!(job.write_bytes(&store(input)).0, store(&output), "{name}");
        }
        job.options.encoding = Some(encoding_rs::WINDOWS_1254);
        let [input, output] = [input, &output].map(|text| encoding_rs::WINDOWS_1254.encode(text).0);
        let written = job.write_bytes(&input).0;
        let [written, output] = [&*written, &*output].map(|bytes| encoding_rs::WINDOWS_1254.decode(bytes).0);
        assert_eq!(written.replace("&#225;", "á"), output, "{name}");
    }
}

#[test]
fn the_start_tells_the_format_of_a_pipe() {
    for (name, input) in [("a.cha", CHAT), ("a.conllu", CONLLU), ("a.eaf", EAF)] {
        assert_eq!(Job::new("-", "").column(input, "label"), Job::new(name, "").column(input, "label"));
    }
}
