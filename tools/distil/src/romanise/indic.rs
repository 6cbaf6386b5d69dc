//! The Brahmic scripts of South Asia.
//!
//! A word becomes one symbol for each sound: ISO 15919's letter, with a capital for an aspirate, `E` and
//! `O` for ai and au, `ĕ` and `ŏ` for the short vowels of the south, and `ṃ` for any nasal sign. `a` is the
//! inherent vowel, and `ə` one that is not pronounced.

use std::sync::LazyLock;

use super::rules::{Rules, Spellings};

const VOWELS: &str = "aāiīuūṛĕeEŏoOæ";

/// The symbol at each offset of a Unicode block laid out like Devanagari's, or a space if there is none.
/// `.` is the nukta, `^` the virama and `:` the visarga.
const BLOCK: &str = concat!(
    " ṃṃ: aāiīuūṛ æĕe",
    "EŏŏoOkKgGṅcCjJñṭ",
    "ṬḍḌṇtTdDnṉpPbBmy",
    "rṟlḷḻvśṣsh  .aāi",
    "īuūṛṛæĕeEŏŏoO^  ",
    "       O    ṙ  Y",
);

/// The same for Sinhala's block, in which a capital `N` is the half nasal of a prenasalised stop.
const SINHALA_BLOCK: &str = concat!(
    "  ṃ: aāææiīuūṛṛ ",
    " ĕeEŏoO   kKgGṅN",
    "cCjJññNṭṬḍḌṇNtTd",
    "Dn NpPbBmNyr l  ",
    "vśṣshḷf   ^    ā",
    "ææiīu ū ṛĕeEŏoO ",
);

const COMMON: &str = "
    a a; ə -; ā a aa:.45; ā/_# a aa:.06; ā/#_ a aa; i i; ī i ee:.25; ī/_# i; u u; ū u oo:.4; ū/_# u oo:.1
    ṛ ri; ĕ e; e e; æ e a:.5; E ai; ŏ o; o o; O au ou:.2; : h -; ṃ n; ṃ/_pPbBm m n:.3; ṃ/_n -
    k k; K kh; g g; G gh; ṅ n; c ch; C ch chh:.7; j j; J jh; ñ n; ṭ t; Ṭ th; ḍ d; Ḍ dh; ṇ n; t t; T th
    d d; D dh; n n; ṉ n; p p; P ph f:.6; b b; B bh; m m; y y; Y y; r r; ṟ r; l l; ḷ l; ḻ l; v v w:.5
    ś sh s:.15; ṣ sh s:.2; s s; h h; q q k; x kh; z z j:.4; f f ph:.15; ṙ d r:.6; Ṙ dh rh:.5
    cc cch ch chch:.3; cC cch ch chh:.5 chch:.3; jñ gy; kṣ ksh; v/%_ w v:.5";

const HINDI: &str = "
    ə - a:.12; ə/_# -; a a -:.07; a/%_h a e:.6; a/#_ a; a/_#@ṃ a; e/_# e ay:.1 ey:.05; E ai e:.3 ay:.05
    eṃ/_# en ein e:.8; īṃ/_# i in:.6; oṃ/_# on o:.8; ūṃ/_# u un:.7 oon:.4; āṃ/_# an a:.6 aan:.5
    e/āiī_ e ye; ī/aā_# i yi:.6; j j z:.1; v w v:.8; O au o:.5 ou:.1";

const MARATHI: &str = "
    ə - a:.15; ə/_# -; ā a aa:.15; ā/_# a; ā/#_ aa a; a a -:.08; a/#_ a; a/_#@ṃ a; aṃ/_# a; ī i ee:.08
    ū u oo:.1; ṛ ru; J z jh:.7; jñ dny; v v w:.6; C ch chh:.4";

const GUJARATI: &str = "
    ə - a:.12; ə/_# -; ā a aa:.25; ā/_# a aa:.05; ā/#_ aa a:.7; ī i ee:.06; ū u oo:.1; ṃ/_# - n:.08; ṛ ru
    J z jh:.4 j:.4; jñ gn; v v w:.15; P f ph:.5; C ch chh:.8; ś sh s:.4";

const PUNJABI: &str = "
    ə - a:.15; ə/_# -; ṃ/_# - n:.8; E ai e:.7; O au o:.8; v v w:.6; ṙ r d:.7; P f ph:.6; ī/_# i
    iā ia ea:.6 ya:.7 eya:.5 iya:.6; īā iya ia:.6 iyan:.2; a a -:.1; a/#_ a; a/_#@ṃ a";

const NEPALI: &str = "
    ə - a:.5; ə/_# - a:.5; ā a aa:.15; ā/_# a; ā/#_ aa a; ī i ee:.05; ū u oo:.05; C ch x:.7 chh:.6
    B bh v:.9; v b w:.6 v:.4; v/%_ w; ś s sh; ṣ s sh:.6; ṃ/_# - n:.2; E ai ei:.05; P ph f";

const BENGALI: &str = "
    a o a:.22; a/_# o; ə - o:.15; ə/_# -; ā a aa:.04; ī i ee:.04; ū u oo:.04; E oi; O ou; y j z:.1
    y/%_ - y:.5; ya/%_ e a:.6 o; yā/%_ a e:.5 ya:.5; Y y; Y/_# y i:.35; Y/i_ y -:.6; oYā owa oa:.5 wa:.5
    ṃ ng; ~ - n:.15; ṅ ng; ṅ/_kKgG n; c ch c:.35; C ch s:.6 c:.35 chh:.2; cC cch ch:.6 cc:.4 ss:.3
    B bh v; P f ph:.6; s s sh:.6; s/_% s; ś sh s:.5; ṣ sh s:.7; ṙ r; Ṙ r; b/śstdj_ - w:.4 b:.2
    kṣ kkh kh:.7; kṣ/#_ kh; jñ gg g:.5; : - h:.3; v w
    ny/@_ nn; ty/@_ tt; dy/@_ dd; Dy/@_ ddh; ly/@_ ll; by/@_ bb; ky/@_ kk; gy/@_ gg";

const ASSAMESE: &str = "
    s x s:.8 h:.4; s/_% s; ś x s h:.4; ṣ x s h:.4; c s ch:.3; C s ch:.3; B bh v:.3; j j z:.15; ṙ r; ya/%_ yo";

const ODIA: &str = "
    ā a aa:.1; ī i; ū u; ṛ ru; y j; y/%_ y; Y y; C ch chh; ś s sh:.6; ṣ s sh:.5; ṙ d; ~ - n:.6; v w b:.5
    kṣ khy ksh:.5";

const SINHALA: &str = "
    ā a aa:.1; æ a e:.6 ae:.1; ī i ee:.1; ū u oo:.1; ṛ ru; t th t:.2; d d dh:.05; v w v:.2; ṃ n ng:.2
    N n -:.5; N/_b m; ś sh s:.4";

const DRAVIDIAN: &str = "
    ā a aa:.45; ā/_# a aa:.2; e e ee:.07; o o oo:.07; ī ee i:.8; ū u oo:.8; ṛ ru; O ou au:.6; v v w:.06
    v/%_ v w; vv vv; t t th:.8; d d dh:.25; ṃ m; ṃ/_kKgGcCjJṭṬḍḌtTdD n; jñ gn; ñ n; ḻ zh l:.3";

const TELUGU: &str = "cc ch cch:.5 chch:.15; ś s sh:.8; E ai ay:.2; ĕ/#_ e ye:.25; e/#_ e ye:.25";

const KANNADA: &str = "t t th:.5; d d dh:.12; cc ch cch:.7; ĕ/#_ e ye:.7; e/#_ e ye; a/%_% a -:.08";

/// Tamil writes no voicing: a single stop is voiced after a vowel or a nasal.
const TAMIL: &str = "
    k/@ṅrlyḷḻ_@ g k:.45; k/ṅ_ g; kk kk k:.8; c s ch:.3; c/ṭṟ_ ch; cc ch cch:.2 chch:.1; ñc nj; ñ gn nj ny:.5
    ṭ/@ṇ_@ d t:.15; ṭṭ tt t:.5; t th t:.15; t/@nry_@ th dh:.6 d:.25; tt th tth:.2 thth:.1 tt:.1
    p/@mṇṉ_@ b p:.6; pp pp p:.6; ṟṟ tr ttr:.3; ṉṟ ndr nr:.3; ḻ zh l:.9; :p f; E ai a:.3; E/_# ai a:.6
    ṇṇ nn n:.3; ṉṉ nn n:.3; ll ll l:.4; ḷḷ ll l:.5; ĕ/#_ e ye:.3; e/#_ e ye:.7; ŏ o; ṅ ng; ṅ/_k n";

/// `ŭ` is the half vowel that a final virama writes.
const MALAYALAM: &str = "
    ŭ u -:.9 e:.1; t th t:.1; tt th tth:.15; ṭ/@_@ŭ d t:.5; ṇṭ nd nt:.3; ṭṭ tt t:.2; ṟṟ tt t:.3; nṟ nt nd:.25
    ṅṅ ng ngh:.05 nn:.1; ṅk nk ng:.4; ñ nj; ññ nj; ñc nch nj:.5; cc ch cch:.1; kk kk k:.35; pp pp p:.25
    k/@_@ k g:.08; mp mb mp:.6; ykk kk ykk:.4 ikk:.3; ḻ zh; ś sh s:.7; ṛ ri ru:.5; ū oo u:.8; P f ph:.5";

/// Where a language leaves the inherent vowel unpronounced.
#[derive(Clone, Copy, PartialEq)]
enum Deletion {
    Never,
    /// At the end of a word and between single consonants, as in Hindi.
    Always,
    /// The same, but not at the end after a cluster, as in Bengali.
    NotAfterCluster,
}

struct Language {
    code: &'static str,
    block: u32,
    deletion: Deletion,
    rules: Rules,
}

const MALAYALAM_START: u32 = 0xd00;
const SINHALA_START: u32 = 0xd80;

static LANGUAGES: LazyLock<Vec<Language>> = LazyLock::new(|| {
    use Deletion::{Always, Never, NotAfterCluster};
    let language = |code, block, deletion, tables: &[&'static str]| Language {
        code,
        block,
        deletion,
        rules: Rules::new(VOWELS, &[&[COMMON], tables].concat()),
    };
    vec![
        language("hi", 0x900, Always, &[HINDI]),
        language("mr", 0x900, NotAfterCluster, &[MARATHI]),
        language("ne", 0x900, NotAfterCluster, &[NEPALI]),
        language("bn", 0x980, NotAfterCluster, &[BENGALI]),
        language("as", 0x980, NotAfterCluster, &[BENGALI, ASSAMESE]),
        language("pa", 0xa00, Always, &[PUNJABI]),
        language("gu", 0xa80, Always, &[GUJARATI]),
        language("or", 0xb00, Never, &[ODIA]),
        language("ta", 0xb80, Never, &[DRAVIDIAN, TAMIL]),
        language("te", 0xc00, Never, &[DRAVIDIAN, TELUGU]),
        language("kn", 0xc80, Never, &[DRAVIDIAN, KANNADA]),
        language("ml", MALAYALAM_START, Never, &[DRAVIDIAN, MALAYALAM]),
        language("si", SINHALA_START, Never, &[SINHALA]),
    ]
});

/// The spellings of `word`, or `None` if the language or the word is not in one of these scripts.
pub fn spell(code: &str, word: &str) -> Option<Spellings> {
    let language = LANGUAGES.iter().find(|language| language.code == code)?;
    let mut sounds = sounds(word, language.block)?;
    delete_schwas(&mut sounds, language.deletion);
    Some(language.rules.spell(&sounds))
}

fn is_vowel(sound: char) -> bool {
    VOWELS.contains(sound)
}

fn is_consonant(sound: char) -> bool {
    !is_vowel(sound) && !"əṃ~:".contains(sound)
}

/// The sounds of a word in the block that starts at `block`, with every inherent vowel.
fn sounds(word: &str, block: u32) -> Option<Vec<char>> {
    let (symbols, vowel_signs) =
        if block == SINHALA_START { (SINHALA_BLOCK, 0x4f..0x60) } else { (BLOCK, 0x3d..0x58) };
    let mut sounds = Vec::new();
    let mut double_next = false;
    for (index, letter) in word.char_indices() {
        let offset = (letter as u32).checked_sub(block)?;
        if let Some(special) = special_sounds(letter) {
            sounds.extend(special.chars());
            continue;
        }
        if letter == 'ੱ' {
            double_next = true;
            continue;
        }
        match symbols.chars().nth(offset as usize).filter(|&symbol| symbol != ' ')? {
            '.' => {
                let consonant = sounds.iter_mut().nth_back(1)?;
                *consonant = with_nukta(*consonant);
            }
            '^' => {
                sounds.pop_if(|sound| *sound == 'a');
                // Malayalam's older encoding of a final consonant also ends in a virama.
                let is_final = index + letter.len_utf8() == word.len();
                if block == MALAYALAM_START && is_final && !"nrlḷ".contains(*sounds.last()?) {
                    sounds.push('ŭ');
                }
            }
            vowel if vowel_signs.contains(&offset) => {
                sounds.pop_if(|sound| *sound == 'a');
                sounds.push(vowel);
            }
            consonant if is_consonant(consonant) => {
                if std::mem::take(&mut double_next) {
                    sounds.push(consonant.to_ascii_lowercase());
                }
                sounds.extend([consonant, 'a']);
            }
            other => sounds.push(other),
        }
        if let Some(stop) = prenasalised_stop(letter) {
            sounds.insert(sounds.len() - 1, stop);
        }
    }
    Some(sounds)
}

/// The sounds of letters that depart from the common layout. `~` is a nasalised vowel's sign.
fn special_sounds(letter: char) -> Option<&'static str> {
    Some(match letter {
        'ঁ' | 'ଁ' => "~",
        'ੰ' => "ṃ",
        'ৎ' => "t",
        'ৰ' => "ra",
        'ৱ' | 'ୱ' => "va",
        'ॲ' => "æ",
        'ൺ' => "ṇ",
        'ൻ' => "n",
        'ർ' => "r",
        'ൽ' => "l",
        'ൾ' => "ḷ",
        'ൿ' => "k",
        _ => return None,
    })
}

fn prenasalised_stop(letter: char) -> Option<char> {
    match letter {
        'ඟ' => Some('g'),
        'ඦ' => Some('j'),
        'ඬ' | 'ඳ' => Some('d'),
        'ඹ' => Some('b'),
        _ => None,
    }
}

fn with_nukta(consonant: char) -> char {
    match consonant {
        'k' => 'q',
        'K' => 'x',
        'j' => 'z',
        'ḍ' => 'ṙ',
        'Ḍ' => 'Ṙ',
        'P' => 'f',
        'y' => 'Y',
        's' => 'ś',
        other => other,
    }
}

/// Marks the silent inherent vowels: the final one, then from right to left each in the context VC_CV.
fn delete_schwas(sounds: &mut [char], deletion: Deletion) {
    if deletion == Deletion::Never {
        return;
    }
    if let [.., before, last, vowel @ 'a'] = sounds {
        let keeps_vowel = deletion == Deletion::NotAfterCluster || "yrv".contains(*last);
        if !(is_consonant(*before) && keeps_vowel) {
            *vowel = 'ə';
        }
    }
    for end in (5..=sounds.len()).rev() {
        if let [.., before, left, vowel @ 'a', right, after] = &mut sounds[..end]
            && (is_vowel(*before) || "ṃ~".contains(*before))
            && is_consonant(*left)
            && is_consonant(*right)
            && is_vowel(*after)
        {
            *vowel = 'ə';
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::assert_spells;

    #[test]
    fn northern_languages_delete_schwas() {
        assert_spells("hi", "करना=karna समझ=samajh समझना=samajhna जाना=jaana नहीं=nahi लड़की=ladki ज़रूर=zaroor");
        assert_spells("hi", "पहले=pehle अच्छा=accha दोस्त=dost मित्र=mitra कर=kr न=na");
        assert_spells("mr", "झालं=zala माझ्या=mazya करतो=karto फक्त=fakta");
        assert_spells("gu", "છે=che તમારું=tamaru ગુજરાત=gujarat");
        assert_spells("pa", "ਪੰਜਾਬ=panjab ਗੱਲ=gall ਮੈਨੂੰ=mainu ਕੁੜੀ=kudi");
        assert_spells("ne", "हुन्छ=huncha हुन्छ=hunxa भयो=vayo");
    }

    #[test]
    fn eastern_languages_have_their_own_inherent_vowel() {
        assert_spells("bn", "কেমন=kemon ভালো=valo করছি=korchi বাংলা=bangla হয়=hoy জন্য=jonno");
        assert_spells("as", "অসম=oxom ঘৰ=ghor");
        assert_spells("or", "ଭଲ=bhala ଓଡ଼ିଆ=odia");
    }

    #[test]
    fn southern_languages_keep_every_vowel() {
        assert_spells("ta", "தமிழ்=tamizh வணக்கம்=vanakkam படம்=padam நன்றி=nandri கொஞ்சம்=konjam எங்கே=enge");
        assert_spells("te", "బాగుంది=bagundi నేను=nenu సంతోషం=santhosham");
        assert_spells("kn", "ಚೆನ್ನಾಗಿದೆ=chennagide ಗೊತ್ತಿಲ್ಲ=gottilla");
        assert_spells("ml", "ഞാൻ=njan എന്റെ=ente ഉണ്ട്=undu മഴ=mazha നിങ്ങൾ=ningal");
        assert_spells("si", "කොහොමද=kohomada හොඳ=honda වතුර=wathura");
    }
}
