//! Reads an input whole, into a form that is short to compare.

use langseam_formats::{Error, ReadOptions, open};
use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;

#[derive(Default)]
pub struct Read {
    /// Each as `id|text|key = value|...`.
    pub documents: Vec<String>,
    pub labels: Vec<String>,
    pub problems: Vec<String>,
    pub notes: Vec<String>,
}

impl Read {
    #[track_caller]
    pub fn ok(self) -> Vec<String> {
        assert!(self.problems.is_empty(), "{:?}", self.problems);
        self.documents
    }

    #[track_caller]
    pub fn fails(self, saying: &[&str]) {
        let problems = self.problems.join("\n");
        assert!(saying.iter().all(|part| problems.contains(part)), "{problems:?}");
    }
}

pub fn read(name: &str, bytes: impl AsRef<[u8]>) -> Read {
    read_with(name, bytes, &ReadOptions::default())
}

pub fn read_with(name: &str, bytes: impl AsRef<[u8]>, options: &ReadOptions) -> Read {
    let mut read = Read::default();
    let mut all = || {
        let mut reader = open(Box::new(bytes.as_ref()), name.as_ref(), options)?;
        let (mut text, mut metadata) = (String::new(), String::new());
        loop {
            match reader.advance() {
                Ok(true) => {}
                Ok(false) => break,
                Err(error @ Error::Skipped { .. }) => {
                    read.problems.push(error.to_string());
                    continue;
                }
                Err(error) => return Err(error),
            }
            let document = reader.document();
            assert_eq!(document.piece.first, text.is_empty());
            text += document.text;
            metadata.extend(document.metadata.iter().flat_map(|metadata| ["|", &metadata.line]));
            read.labels.extend(document.given().map(|given| given.label.to_owned()));
            if document.piece.last {
                let [text, metadata] = [&mut text, &mut metadata].map(std::mem::take);
                read.documents.push(format!("{}|{text}{metadata}", document.id));
            }
        }
        read.notes = reader.notes().iter().map(ToString::to_string).collect();
        Ok(())
    };
    let failure = all().err();
    read.problems.extend(failure.map(|error| error.to_string()));
    read
}

/// An archive of these members.
#[allow(dead_code, reason = "not every test file needs one")]
pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (path, bytes) in members {
        archive.start_file(*path, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut archive, bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}
