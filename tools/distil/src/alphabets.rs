//! Profiles for scripts that the sources lack.

use std::collections::BTreeMap;

use unicode_script::UnicodeScript;

use crate::events;
use crate::evidence::Collection;
use crate::lexicon::{Lexicon, Source, Words};
use crate::registry::CODES;
use crate::spelling::{replaced, respell};

/// Scripts that one language writes, for all practical purposes. Where no source has them, a profile knows their
/// letters and nothing else.
const OWN_SCRIPTS: &str = "ae-Avst akk-Xsux ban-Bali bax-Bamu bbc-Batk bug-Bugi cjm-Cham cop-Copt cu-Glag egy-Egyp \
    eky-Kali got-Goth hmd-Plrd hoc-Wara ii-Yiii khb-Talu lep-Lepc lif-Limb mid-Mand mn-Mong mni-Mtei nqo-Nkoo \
    osa-Osge phn-Phnx rhg-Rohg saz-Saur su-Sund syl-Sylo tdd-Tale tl-Tglg";
/// The letters in a made-up word.
const WORD_LENGTH: usize = 4;

const SERBIAN_LATIN: &str =
    "аa бb вv гg дd ђđ еe жž зz иi јj кk лl љlj мm нn њnj оo пp рr сs тt ћć уu фf хh цc чč џdž шš";
const TIFINAGH: &str = "aⴰ ăⴰ bⴱ cⵛ šⵛ dⴷ ḍⴹ eⴻ ǝⴻ əⴻ fⴼ gⴳ ɣⵖ γⵖ hⵀ ḥⵃ iⵉ jⵊ žⵊ kⴽ lⵍ mⵎ nⵏ ŋⵏ oⵓ pⵒ qⵇ rⵔ ṛⵕ sⵙ \
    ṣⵚ tⵜ ṭⵟ uⵓ vⵠ wⵡ xⵅ yⵢ zⵣ ẓⵥ ɛⵄ ʷⵯ";
/// A variety, a script that its sources are in, another that it is written in, and the letters' counterparts.
const TRANSLITERATED: [(&str, &str, &str, &str); 3] = [
    ("sr", "Cyrl", "Latn", SERBIAN_LATIN),
    ("taq", "Latn", "Tfng", TIFINAGH),
    ("tzm", "Latn", "Tfng", TIFINAGH),
];

pub fn add_own_scripts(collection: &mut Collection) {
    let mut letters = BTreeMap::<&str, Vec<char>>::new();
    for letter in ('\0'..'\u{20000}').filter(|letter| letter.is_alphabetic() && !letter.is_uppercase()) {
        letters.entry(letter.script().short_name()).or_default().push(letter);
    }
    for (code, tag) in OWN_SCRIPTS.split(' ').filter_map(|name| name.split_once('-')) {
        // A language must not be known only in a script that its writers have left.
        let is_usual = CODES[code].script == tag || collection.0.contains_key(&(code, CODES[code].script));
        if is_usual && collection.0.keys().all(|name| name.1 != tag) {
            let words: Words =
                letters[tag].chunks(WORD_LENGTH).map(|word| (word.iter().collect(), 1.0)).collect();
            collection.entry(CODES[code], tag).lexicons.push(Lexicon {
                source: Source::Alphabet,
                words,
                tokens: 0.0,
            });
        }
    }
}

/// Converts the sources of languages whose two alphabets match letter for letter.
pub fn add_transliterations(collection: &mut Collection) {
    for (code, from, to, rules) in TRANSLITERATED {
        let source = collection.entry(CODES[code], from);
        let (mut lexicons, mut ngrams, in_lingua) =
            (source.lexicons.clone(), source.ngrams.clone(), source.in_lingua);
        let spelling = |letter| replaced(letter, rules);
        events::respell(&mut ngrams, 1.0, spelling);
        for lexicon in &mut lexicons {
            respell(&mut lexicon.words, 1.0, spelling);
            lexicon.words.retain(|word, _| crate::script::writes(&[to], word));
        }
        let evidence = collection.entry(CODES[code], to);
        evidence.lexicons.extend(lexicons);
        (evidence.ngrams, evidence.in_lingua) = (ngrams, in_lingua);
    }
}
