//! The model loader. Whatever loads must label text.

#![no_main]

use std::hint::black_box;

use langseam_core::Model;

const TEXT: &str =
    "Wchera bjah w der Mensa s Boyan, i Prüfungata e am 3. Mai!\nSooo gut :-) 我要吃 привет ß x";
/// Where the header holds the body's length and checksum, and where the body starts.
const LENGTH: usize = 20;
const CHECKSUM: usize = 28;
const BODY: usize = 32;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = Model::from_bytes(bytes);
    // With a stale header, no change to the body would get past the checksum.
    let Some(body) = bytes.get(BODY..) else { return };
    let mut mended = bytes.to_vec();
    mended[LENGTH..CHECKSUM].copy_from_slice(&(body.len() as u64).to_le_bytes());
    mended[CHECKSUM..BODY].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
    let Ok(model) = Model::from_bytes(&mended) else { return };
    let (classes, codes) = (&model.summary().classes, model.codes());
    let typical: Vec<_> = classes.iter().flat_map(|class| &class.typical).map(String::as_str).collect();
    let (mut tagger, text) = (model.tagger(), [TEXT, &typical.join(" ")].join("\n"));
    let tagged = tagger.tag(&text);
    for token in tagged.tokens() {
        for language in token.language.into_iter().chain(token.affix_language) {
            assert!(language.index().is_none_or(|at| at < classes.len()));
            assert!(language.number().is_none_or(|at| codes[at] == language.code()));
        }
        black_box(langseam_formats::marked_split(&token));
    }
    assert_eq!(tagged.spans().last().map(|span| span.end), Some(text.len()));
    if let [first, second, ..] = &classes[..]
        && let Ok(merged) = model.clone().merged(&[first.code.clone(), second.code.clone()], "qaa")
    {
        assert!(Model::from_bytes(&merged.to_bytes()).is_ok());
        black_box(merged.tagger().tag(&text).tokens().count());
    }
    black_box(model.to_bytes());
});
