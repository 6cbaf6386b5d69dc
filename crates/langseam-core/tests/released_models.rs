//! A model that a release saved opens in every later one, and labels as it did.

use std::fs;
use std::path::Path;

use langseam_core::Model;

#[test]
fn released_models_give_their_labels() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/models");
    let text = fs::read_to_string(folder.join("text.txt")).unwrap();
    for name in ["1/auto", "1/lda", "1/em", "2/auto"] {
        let mut tagger = Model::load(folder.join(name).with_extension("model")).unwrap().tagger();
        let saved = fs::read_to_string(folder.join(name).with_extension("tokens")).unwrap();
        let rows: Vec<Vec<_>> =
            saved.lines().filter(|line| line.contains('\t')).map(|line| line.split('\t').collect()).collect();
        let tokens: Vec<_> = tagger.tag(text.as_str()).tokens().collect();
        assert_eq!(tokens.len(), rows.len(), "{name}");
        for (token, row) in tokens.iter().zip(rows) {
            let language = token.language.map_or("_", |language| language.code());
            assert_eq!([token.text, language, token.kind.as_str()], row[..3], "{name}");
            assert!((token.confidence - row[3].parse::<f32>().unwrap()).abs() < 0.002, "{name}: {token:?}");
        }
    }
}

#[test]
fn a_model_of_the_current_format_is_written_as_it_was_read() {
    let bytes = fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/models/2/auto.model")).unwrap();
    assert!(Model::from_bytes(&bytes).unwrap().to_bytes() == bytes);
}
