//! The rows of the table: what each runs, and on what.

use crate::size::{MB, Size};
use crate::text::Text;

/// The names of the rows that the ratios and the chart are made of.
pub const ONE_THREAD: &str = "Write spans, 1 thread";
pub const TWO_THREADS: &str = "segment with a model";
pub const LEARNING: &str = "segment";
pub const SMALL_TOLD: &str = "segment the small text, told how many languages";
pub const SMALL_UNTOLD: &str = "segment the small text";
pub const WHICHLANG: &str = "Peer: whichlang, a label a line";
pub const LINGUA: &str = "Peer: lingua, spans of the small text";

pub fn one_thread(format: &str) -> String {
    format!("Write {format}, 1 thread")
}

/// What is timed.
#[derive(Clone)]
pub enum Job {
    /// A langseam process with these arguments. `IN`, `MODEL`, `COUNT` and `OUT` are filled in, and without `IN`
    /// the input is standard input.
    Command(String),
    /// A call of a Rust library, by its name in `call.rs`.
    Rust(&'static str),
    /// A call of the Python package, by its name in `call.py`.
    Python(&'static str),
}

#[derive(Clone)]
pub struct Row {
    pub name: String,
    pub job: Job,
    pub text: Text,
    /// One that `form.rs` writes; or `own.` and a format, for langseam's output.
    pub form: String,
    pub largest: Size,
    /// Whether langseam may refuse it, for a reason that the docs state.
    pub limited: bool,
    /// Whether the time for a word is shown.
    pub per_word: bool,
}

impl Row {
    fn new(name: impl Into<String>, job: Job) -> Self {
        let (name, form, largest) = (name.into(), "lines".into(), Size::Bytes(100 * MB));
        Self { name, job, text: Text::Label, form, largest, limited: false, per_word: false }
    }

    fn on(self, form: &str) -> Self {
        Self { form: form.into(), ..self }
    }

    fn of(self, text: Text) -> Self {
        Self { text, ..self }
    }

    fn up_to(self, megabytes: u64) -> Self {
        Self { largest: Size::Bytes(megabytes * MB), ..self }
    }

    fn limited(self) -> Self {
        Self { limited: true, ..self }
    }
}

fn command(name: impl Into<String>, line: &str) -> Row {
    let threads = if line.contains("--threads") { "" } else { " --threads 2" };
    Row::new(name, Job::Command(format!("{line}{threads}")))
}

fn label(name: impl Into<String>, flags: &str) -> Row {
    command(name, &format!("segment IN --model MODEL {flags}"))
}

pub fn all() -> Vec<Row> {
    [commands(), readers(), writers(), texts(), calls()].concat()
}

fn commands() -> Vec<Row> {
    let stats = |by: &str| command(format!("stats --by {by}"), &format!("stats IN --model MODEL --by {by}"));
    let mut rows = vec![
        command(LEARNING, "segment IN --to spans").up_to(1000),
        label(TWO_THREADS, "--to spans").up_to(1000),
        command(SMALL_UNTOLD, "segment IN --to spans").of(Text::Learn),
        command(SMALL_TOLD, "segment IN --to spans --languages COUNT").of(Text::Learn),
        command("identify", "identify IN --model MODEL").on("jsonl"),
        command("filter", "filter IN --model MODEL --unmixed").on("jsonl"),
        command("identify --no-learning", "identify IN --no-learning").on("txt").up_to(10),
        command("train", "train IN -o OUT.model").up_to(1000),
        command("evaluate", "evaluate IN --model MODEL").on("own.tokens"),
        command("compare", "compare IN").on("own.tokens").up_to(0).limited(),
        command("stats", "stats IN --model MODEL").up_to(1000),
        stats("speaker,month").on("csv"),
        stats("document").on("txt"),
        stats("frequency"),
        stats("topic").on("txt"),
        stats("pos").on("conllu"),
        command("report", "report IN --model MODEL -o OUT.html").on("csv"),
        command("review", "review IN --model MODEL -o OUT.csv"),
    ];
    rows.extend(["em", "annealing", "hmm", "lda"].map(|method| {
        command(
            format!("Method {method}"),
            &format!("segment IN --to spans --languages COUNT --method {method}"),
        )
    }));
    rows
}

fn readers() -> Vec<Row> {
    let read = |name: &str, form| label(format!("Read {name}"), "--to spans").on(form);
    let own = |format| read(&format!("our own {format}"), "").on(&format!("own.{format}"));
    let mut rows = vec![
        read("text by paragraph", "txt"),
        label("Read text by line", "--to spans --document line"),
        command("Read standard input, and learn", "segment --to spans"),
        read("gz", "txt.gz"),
        read("zst", "txt.zst"),
        read("a folder of small files", "folder"),
    ];
    rows.extend(
        ["tokens", "jsonl", "csv", "tsv", "xlsx", "mbox", "whatsapp", "conllu"].map(|form| read(form, form)),
    );
    rows.extend([read("chat", "cha").limited(), read("eaf", "eaf").limited()]);
    rows.extend(["interview", "docx", "telegram", "html", "xml"].map(|form| read(form, form).limited()));
    let named =
        [("subtitles", "srt"), ("textgrid", "TextGrid"), ("markdown", "md"), ("whatsapp's zip", "zip")];
    rows.extend(named.map(|(name, form)| read(name, form).limited()));
    rows.extend([
        own("tokens"),
        own("csv").up_to(10),
        own("jsonl").up_to(10),
        own("xlsx").up_to(10).limited(),
    ]);
    rows
}

fn writers() -> Vec<Row> {
    let streamed = ["spans", "tokens", "csv", "tsv", "jsonl", "color"];
    let mut rows = Vec::from(streamed.map(|to| label(one_thread(to), &format!("--to {to} --threads 1"))));
    rows.extend([
        label("Write xlsx", "--to xlsx").up_to(10),
        label("Write tokens.gz", "-o OUT.tokens.gz"),
        label("Write tokens.zst", "-o OUT.tokens.zst"),
        label("Write conllu", "--to conllu").limited(),
        label("Write back conllu", "--to conllu").on("conllu").limited(),
        label("Write back chat", "--to chat").on("cha").limited(),
        label("Write back eaf", "--to eaf").on("eaf").limited(),
        label("Write back textgrid", "--to textgrid").on("TextGrid").limited(),
        label("Write a file for each input", "--to spans -o OUT/").on("folder").up_to(10),
    ]);
    rows
}

fn texts() -> Vec<Row> {
    let text =
        |name| Row { per_word: true, ..label(format!("Text: {name}, 1 thread"), "--to spans --threads 1") };
    vec![
        text("the large one"),
        text("one enormous line").on("line"),
        text("Russian with English").of(Text::Russian),
        text("Chinese with English").of(Text::Chinese),
        text("15% of words new").of(Text::Growing(15)),
        text("every word new").of(Text::Growing(100)),
    ]
}

fn calls() -> Vec<Row> {
    vec![
        Row::new("Rust: spans", Job::Rust("spans")),
        Row::new("Rust: tokens", Job::Rust("tokens")),
        Row::new("Python: a list of strings", Job::Python("list")),
        Row::new("Python: Arrow, spans", Job::Python("spans")),
        Row::new("Python: Arrow, tokens", Job::Python("tokens")),
        Row::new(WHICHLANG, Job::Rust("whichlang")),
        Row::new(LINGUA, Job::Rust("lingua")).of(Text::Learn),
    ]
}
