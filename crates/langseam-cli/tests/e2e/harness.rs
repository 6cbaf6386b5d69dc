//! Runs the binary in a scratch folder, on text in two invented languages.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;

/// The onsets, vowels and codas of the two languages.
const SOUNDS: [[&str; 3]; 2] = [
    ["m n l t k p v d", "a i o u é", "a la ni mo ta"],
    ["schw br st gr pf zw tr h", "ei au e ö ü", "cht ng rst ck tz"],
];

/// A small seeded generator (Knuth's 64-bit linear congruence).
struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % limit
    }
}

/// The word of this rank in language 0 or 1.
pub fn word(language: usize, rank: usize) -> String {
    let mut random = Random((2 * rank + language) as u64 * 7919);
    let parts = [0, 1, 0, 1, 2].into_iter().skip(if rank.is_multiple_of(3) { 2 } else { 0 });
    let pick = |part: usize| {
        let choices: Vec<_> = SOUNDS[language][part].split(' ').collect();
        choices[random.below(choices.len())]
    };
    parts.map(pick).collect()
}

/// Sentences of words with their languages. Language 0 is the commoner; some sentences switch or hold an insertion.
pub fn sentences(count: usize) -> Vec<Vec<(String, usize)>> {
    let mut random = Random(1);
    let sentence = |_| {
        let (main, length) = (usize::from(random.below(3) == 0), 6 + random.below(8));
        let (switch, insertion) = (random.below(5 * length), random.below(6 * length));
        let token = |at| {
            let language = main ^ usize::from(at > switch) ^ usize::from(at == insertion);
            let ranks = 1 << (2 + random.below(8));
            (word(language, random.below(ranks)), language)
        };
        (0..length).map(token).collect()
    };
    (0..count).map(sentence).collect()
}

/// Running text, a sentence a line.
pub fn text(count: usize) -> String {
    let line = |words: Vec<(String, usize)>| {
        words.into_iter().map(|(form, _)| form).collect::<Vec<_>>().join(" ") + ".\n"
    };
    sentences(count).into_iter().map(line).collect()
}

/// The same as tokens, labelled `qaa` and `qab`.
pub fn gold(count: usize) -> String {
    let row = |(form, language): (String, usize)| format!("{form}\t{}\n", ["qaa", "qab"][language]);
    sentences(count)
        .into_iter()
        .map(|words| words.into_iter().map(row).collect::<String>() + ".\tother\n\n")
        .collect()
}

/// Enough sentences to learn from.
pub const ENOUGH: usize = 500;

static MODEL: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let folder = Folder::new();
    folder.run("train -o model --languages 2 --no-builtin", text(ENOUGH)).ok();
    folder.read("model")
});

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder that holds `model`, in which language 0 is `L1` and language 1 is `L2`.
    pub fn with_model() -> Self {
        Self::new().with("model", &*MODEL)
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_langseam"));
        command.args(arguments.split(' ')).current_dir(&self.0).env_remove("NO_COLOR");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str, stdin: impl AsRef<[u8]>) -> Run {
        Run::of(&mut self.command(arguments), stdin.as_ref())
    }
}

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command, stdin: &[u8]) -> Self {
        let mut child = command.spawn().unwrap();
        let pipe = child.stdin.take();
        let output = std::thread::scope(|scope| {
            // The command may rightly end without reading.
            scope.spawn(|| pipe.map(|mut pipe| pipe.write_all(stdin)));
            child.wait_with_output().unwrap()
        });
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), stdout, stderr }
    }

    /// The standard output of a run that must succeed.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    pub fn fails(self, status: i32, saying: &[&str]) {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        assert!(saying.iter().all(|part| self.stderr.contains(part)), "{}", self.stderr);
    }
}

/// The rows of `tokens` or `spans` output.
pub fn rows(output: &str) -> Vec<Vec<&str>> {
    output.lines().filter(|line| line.contains('\t')).map(|line| line.split('\t').collect()).collect()
}

/// The language of each row of `spans` output.
pub fn span_languages(output: &str) -> Vec<&str> {
    rows(output).into_iter().map(|row| row[3]).collect()
}

/// The objects of `jsonl` output, each checked: offsets slice its text, and spans tile it and agree with its tokens.
pub fn documents(output: &str) -> Vec<Value> {
    let documents: Vec<Value> = output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let range =
        |item: &Value| item["start"].as_u64().unwrap() as usize..item["end"].as_u64().unwrap() as usize;
    for document in &documents {
        let text: Vec<char> = document["text"].as_str().unwrap().chars().collect();
        let mut languages: Vec<&Value> = Vec::new();
        for span in list(document, "spans") {
            assert!(range(span).start == languages.len() && !range(span).is_empty(), "{span}");
            assert_ne!(languages.last(), Some(&&span["language"]));
            languages.resize(range(span).end, &span["language"]);
        }
        assert_eq!(languages.len(), text.len());
        for token in list(document, "tokens") {
            assert_eq!(token["text"], text[range(token)].iter().collect::<String>());
            assert!(
                token["kind"] == "other" || languages[range(token)].iter().all(|&l| *l == token["language"])
            );
        }
    }
    documents
}

pub fn list<'a>(object: &'a Value, key: &str) -> &'a [Value] {
    object[key].as_array().unwrap()
}

/// One string member of each token of each document.
pub fn each<'a>(documents: &'a [Value], key: &str) -> Vec<&'a str> {
    documents
        .iter()
        .flat_map(|document| list(document, "tokens"))
        .map(|token| token[key].as_str().unwrap())
        .collect()
}

/// Labels running text with the shared model.
pub fn label(text: &str) -> Vec<Value> {
    documents(&Folder::with_model().run("segment --model model --to jsonl", text).ok())
}

/// The share of places where two sequences of the same length agree.
pub fn agreement(a: &[&str], b: &[&str]) -> f64 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).filter(|(a, b)| a == b).count() as f64 / a.len() as f64
}
