//! Takes bytes the whole way that the command would: read, label, write.

use std::cell::RefCell;
use std::io::{Cursor, Write};
use std::path::Path;
use std::sync::LazyLock;

use langseam_core::{Languages, Model, Options, Tagger};
use langseam_formats::{
    Batch, Batcher, Error, Header, Legend, OutputFormat, ReadOptions, Rendered, Renderer, open,
};

/// The sentences of the sample mailbox, in two languages.
fn sentences() -> Vec<String> {
    let forms = |sentence: &str| -> Vec<_> {
        sentence.lines().filter_map(|row| Some(row.split_once('\t')?.0.to_owned())).collect()
    };
    include_str!("../../examples/emails.gold.tsv").split("\n\n").map(|rows| forms(rows).join(" ")).collect()
}

static MODEL: LazyLock<Model> = LazyLock::new(|| {
    let options = Options { languages: Languages::Count(2), ..Options::default() };
    let model = langseam_core::train([&sentences().join("\n")], &options).expect("the options are valid");
    // Transcripts need codes, whatever the classes were taken for.
    model.with_codes(&["bg", "de"].map(String::from)).expect("two codes are not too many")
});

thread_local! {
    static TAGGER: RefCell<Tagger> = RefCell::new(MODEL.tagger());
}

/// Learns the model, so that the first input is not charged with the time.
pub fn prepare() {
    TAGGER.with(|_| ());
}

/// A zip archive of these members. Mutating a whole archive would only ever break its checksums.
pub fn archive<'a>(members: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (path, bytes) in members {
        archive.start_file(path, stored).expect("the paths differ");
        archive.write_all(bytes).expect("memory can be written");
    }
    archive.finish().expect("memory can be written").into_inner()
}

/// The documents of a file, or `None` if they are refused.
pub fn read(bytes: &[u8], name: &str, options: &ReadOptions) -> Option<Batch> {
    let mut reader = open(Box::new(bytes), Path::new(name), options).ok()?;
    let (mut batch, mut batcher) = (Batch::default(), Batcher::default());
    loop {
        match reader.advance() {
            Ok(true) => batcher.push(&mut batch, "", &reader.document()),
            Ok(false) => return Some(batch),
            Err(Error::Skipped { .. }) => {}
            Err(_) => return None,
        }
    }
}

/// The forms of the ready-made tokens.
pub fn forms(batch: &Batch) -> Vec<&str> {
    batch.documents().flat_map(|document| document.given()).map(|given| given.form).collect()
}

/// The labelled documents in `format`, or `None` if that is refused.
pub fn write(batch: &Batch, format: OutputFormat, replace: bool) -> Option<Vec<u8>> {
    let mut header = Header::default();
    batch.documents().for_each(|document| header.add(&document));
    let renderer = Renderer {
        format,
        legend: Legend::of(MODEL.summary()),
        has_languages: true,
        colors: true,
        terminal: false,
        compact: false,
        replace,
        header,
    };
    let (mut rendered, mut out) = (Rendered::default(), Vec::new());
    TAGGER.with_borrow_mut(|tagger| {
        let labelled = tagger.tag_batch(batch.documents().map(|document| document.passage()));
        renderer.render(batch, labelled, &mut rendered);
    });
    let mut joiner = renderer.joiner().ok()?;
    joiner.write(&rendered, &mut out).ok()?;
    joiner.finish(&mut out).ok()?;
    Some(out)
}
