//! What a tagger remembers, and what it labels together, never changes a label.

use fastrand::Rng;

use super::*;
use crate::{Languages, Options, train};

/// Lines in two alphabets, with capitals, punctuation, and long words that seldom come twice.
fn lines(count: usize) -> Vec<String> {
    let mut random = Rng::with_seed(1);
    let mut line = || {
        let letters = [b"ptkaei", b"bdgoue"][random.usize(..2)];
        let mut line = String::new();
        for _ in 0..random.usize(..20) {
            line.extend(random.choice(["", "", "", "", "B", "(", "12 "]));
            line.extend(
                (0..[2, 3, 9, 14][random.usize(..4)]).map(|_| char::from(letters[random.usize(..6)])),
            );
            line.extend(random.choice([" ", " ", " ", ", ", ". ", "/", " - "]));
        }
        line
    };
    (0..count).map(|_| line()).collect()
}

fn shown(tagged: Tagged<'_>) -> String {
    format!("{:?} {:?}", tagged.tokens().collect::<Vec<_>>(), tagged.spans().collect::<Vec<_>>())
}

#[test]
fn batches_and_forgetting_change_nothing() {
    let lines = lines(16_000);
    let options = Options { languages: Languages::Count(2), builtin: false, ..Options::default() };
    let model = train(&lines[..500], &options).unwrap();
    let expected: Vec<_> = model.tagger().tag_batch(lines.iter().map(Passage::from)).map(shown).collect();
    for (line, expected) in lines.iter().zip(&expected).step_by(50) {
        assert_eq!(&shown(model.tagger().tag(line)), expected);
    }

    // So many clones leave a tagger the least memory.
    let _clones = vec![model.clone(); SHARED_CACHE / MIN_CACHE];
    let (mut tagger, mut forgot) = (model.tagger(), false);
    for (lines, expected) in lines.chunks(37).zip(expected.chunks(37)) {
        let before = tagger.cache.summaries.len();
        assert!(tagger.tag_batch(lines.iter().map(Passage::from)).map(shown).eq(expected.iter().cloned()));
        forgot |= tagger.cache.summaries.len() < before;
    }
    assert!(forgot);
}

#[test]
fn running_text_and_ready_made_tokens_can_share_a_batch() {
    let lines = lines(600);
    let model = train(&lines, &Options { builtin: false, ..Options::default() }).unwrap();
    let tokens: Vec<_> = lines.iter().map(|line| crate::tokenize(line)).collect();
    let passage = |at: usize| {
        if at % 5 < 2 { Passage::tokens(&lines[at], &tokens[at]) } else { Passage::text(&lines[at]) }
    };
    let (mut tagger, passages) = (model.tagger(), (0..lines.len()).map(passage).collect::<Vec<_>>());
    let alone: Vec<_> = passages.iter().map(|&passage| shown(tagger.tag(passage))).collect();
    assert!(tagger.tag_batch(passages).map(shown).eq(alone));
}
