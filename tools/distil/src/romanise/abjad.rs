//! Arabic, Persian and Hebrew, whose scripts leave out the short vowels.
//!
//! The vowels are guessed from the shapes that a syllable may have, so a spelling is plausible but often
//! not the word's own. Consonants keep their letters as symbols. `A`, `U` and `I` are the long vowels, and
//! `L` is the Arabic article. Between two consonants stands `V` where a vowel is likely, `v` where it is
//! not, and `E` where one would break up a word's first two.

use std::sync::LazyLock;

use super::rules::{Rules, Spellings};

const VOWELS: &str = "AUIVE";

const ARABIC: &str = "
    ب b; ت t; ث th s:.3 t:.3; ج j; ح 7 h:.5; خ kh 5:.6; د d; ذ z d:.6 th:.4 dh:.4; ر r; ز z; س s
    ش sh ch:.2; ص s; ض d; ط t 6:.12; ظ z d:.5 th:.3; ع 3; غ gh 8:.2; ف f; ق q k:.5 2:.3 9:.2; ك k; ل l; م m
    ن n; ه h; و w; ي y; ء 2 -:.6; أ a 2:.4 2a:.5; أ/#_ a; إ e i; آ a; ؤ 2 o2:.5 o:.5; ئ 2 2e:.5 y:.5
    ة a e:.15 ah:.15 et:.15; ة/A_ t h:.4; ى a; پ p; چ ch; ڤ v; گ g; ڨ g; ڭ g
    A a aa:.08; A/#_ a e:.6 i:.5; U o ou:.8 u:.6 oo:.3; I i ee:.35 e:.3; I/_# i y:.3; UA/_# o ou u:.6
    L al el:.8 l:.2 il:.2; V a e:.75 i:.4 o:.25; V/حعخغقصضطظ_ a e:.25 o:.25; V/_حع a e:.3; E a e:.7 o:.5 i:.4
    v - a:.3 e:.12";

const EGYPTIAN: &str = "
    ج g; ق 2 k:.35 q:.25; ق/#_ 2 -:.3 k:.4 q:.3; ث s t:.6; ذ z d:.4; ظ z; ش sh; ط t; L el l:.15 al:.1
    U o ou:.5 oo:.3 u:.25; I i ee:.6 e:.8; I/_# y i:.8; V a e:.9 o:.25 -:.3; E e a:.7 o:.5 -:.3
    V/حعخغقصضطظ_ a o:.25 e:.2 -:.2; ة a et:.2 t:.05";

const LEVANTINE: &str = "
    ق 2 q:.15 k:.2; ث t s th:.3; ذ z d:.7; ظ z; ش sh ch:.6; ط t; L l el il:.3; I/_# i e:.8
    U ou o:.7 u:.6; A/%_% a e:.5; V a e i:.3 o:.2; E - e:.7 a:.6; ة e a:.9 et:.3 eh:.15";

const MAGHREBI: &str = "
    ش ch sh:.06; ق 9 k:.3 q:.25; خ kh 5:.3; ث t th:.2; ذ d; ظ d; ط t; غ gh; L l el:.5; U ou o:.7 u:.15
    I i; I/_# i; UA/_# ou o:.7; و w ou:.2; V - a:.8 e:.8; V/حعخغقصضطظ_ a -:.8; E - a:.3 e:.15 o:.1
    v - a:.12; ة a at:.1";

const ALGERIAN: &str = "ج j dj:.7; ح h 7:.7; ق 9 k:.8 q:.3 g:.2; V e a -:.5; U ou o:.35; L l el";

const TUNISIAN: &str = "
    خ 5 kh; ث th; ذ dh th:.5; ض dh th:.4; ظ dh th:.4; غ gh 8:.4; ق 9 k:.4; L el l:.6; A/%_% a e:.6
    V e a -:.3; U ou o:.3";

const GULF: &str = "
    ق g q:.5 8:.3 9:.1; ط 6 t:.7; ص 9 s; خ 5 kh; ث th; ذ th; ض th d:.4; ظ th; غ gh; ش sh; L el al il:.6
    U o oo:.7 u:.6; I ee i e:.6; I/_# i y:.6; V a i:.6 e:.6 -:.3";

const IRAQI: &str = "ط t 6:.2; ص s; ك k ch:.2; ق q g k:.3; ض dh th d:.5; ظ dh th; L al el il:.5";

const PERSIAN: &str = "
    ب b; پ p; ت t; ث s; ج j; چ ch; ح h; خ kh x:.1; د d; ذ z; ر r; ز z; ژ zh j; س s; ش sh; ص s; ض z; ط t; ظ z
    ع - a:.3; ع/A_ -; ع/_@ -; غ gh q:.1; ف f; ق gh q:.15; ک k; گ g; ل l; م m; ن n; ه h; و v; ی y; ء -; أ a
    ؤ o; ئ - e:.5; آ a aa:.15; ۀ eye; ة at; A a aa:.08; A/#_ a e:.8 o:.2; U o oo:.8 u:.6 ou:.2; I i ee:.04
    V a e:.5 o:.3; E a e:.8 o:.5; v - a:.25 e:.2; Vه/_# e eh:.2; خوA kha; یI yi i:.6 ei:.3";

const HEBREW: &str = "
    א - a:.3; א/_# a; א/UI_# -; ב v b:.7; ב/#_ b; ג g; ד d; ה h; Vה/_# a e:.25 ah:.15; ו v; ז z
    ח ch h:.7 kh:.3; ט t; י y; כ ch k h:.4; כ/#_ k; ך ch h:.5 kh:.3; ל l; מ m; ם m; נ n; ן n; ס s; ע -
    פ f p:.7; פ/#_ p; ף f; צ tz ts:.5; ץ tz ts:.5; ק k; ר r; ש sh s:.1; ת t; U o u:.6; I i ei:.15 e:.15
    V a e:.8; E a e i:.4; v - a:.4 e:.2; וvו v; וVו v; א/_@ -";

static LANGUAGES: LazyLock<Vec<(&str, Rules)>> = LazyLock::new(|| {
    let languages: [(_, &[_]); _] = [
        ("ar", &[ARABIC]),
        ("arz", &[ARABIC, EGYPTIAN]),
        ("apc", &[ARABIC, LEVANTINE]),
        ("ary", &[ARABIC, MAGHREBI]),
        ("arq", &[ARABIC, MAGHREBI, ALGERIAN]),
        ("aeb", &[ARABIC, MAGHREBI, TUNISIAN]),
        ("afb", &[ARABIC, GULF]),
        ("acm", &[ARABIC, GULF, IRAQI]),
        ("fa", &[PERSIAN]),
        ("he", &[HEBREW]),
    ];
    languages.map(|(code, tables)| (code, Rules::new(VOWELS, tables))).into()
});

/// The spellings of `word`, or `None` if the language is not one of these.
pub fn spell(code: &str, word: &str) -> Option<Spellings> {
    let (_, rules) = LANGUAGES.iter().find(|(language, _)| *language == code)?;
    let word = word.replace('ـ', "");
    let (prefix, stem) = match code {
        "fa" => ("", word.replace(['ي', 'ى'], "ی").replace('ك', "ک")),
        "he" => ("", word),
        _ => split_article(&word),
    };
    let letters = mark_long_vowels(&stem.chars().collect::<Vec<_>>(), code == "fa");
    let (body, coda) =
        letters.split_at(letters.len() - usize::from(code == "fa" && ends_in_cluster(&letters)));
    let symbols: Vec<char> = prefix.chars().chain(insert_short_vowels(body)).chain(coda.to_vec()).collect();
    Some(rules.spell(&symbols))
}

/// The symbols of the Arabic article with any particle before it, and the rest of the word.
fn split_article(word: &str) -> (&'static str, String) {
    let prefixes = [("ال", "L"), ("وال", "وL"), ("بال", "بL"), ("فال", "فL"), ("لل", "لL")];
    let split = prefixes.into_iter().find_map(|(letters, symbols)| {
        word.strip_prefix(letters).filter(|stem| stem.chars().count() > 2).map(|stem| (symbols, stem))
    });
    let (symbols, stem) = split.unwrap_or(("", word));
    (symbols, stem.to_owned())
}

fn is_vowel(symbol: char) -> bool {
    "AUIأإآةىۀ".contains(symbol)
}

/// Reads waw and ya as vowels after a consonant, unless a vowel follows.
fn mark_long_vowels(letters: &[char], is_persian: bool) -> Vec<char> {
    let mut symbols: Vec<char> = Vec::new();
    for (at, &letter) in letters.iter().enumerate() {
        let rest = &letters[at + 1..];
        let follows_consonant = symbols.last().is_some_and(|&last| !is_vowel(last));
        // A word's first alif only carries the vowel after it.
        let follows_carrier = is_persian && symbols == ['A'];
        // The alif of the Arabic plural ending is silent.
        let is_plural = !is_persian && letter == 'و' && rest == ['ا'];
        let precedes_vowel = match rest {
            ['ي' | 'ی', after @ ..] => letter == 'و' && !(is_persian && after.is_empty()),
            [next, ..] => !is_plural && "اةىو".contains(*next),
            [] => false,
        };
        match letter {
            'ا' => symbols.push('A'),
            'و' if follows_carrier && !precedes_vowel => symbols = vec!['U'],
            'ی' if follows_carrier && !precedes_vowel => symbols = vec!['I'],
            'و' | 'ו' if follows_consonant && !precedes_vowel => symbols.push('U'),
            'ي' | 'ی' | 'י' if follows_consonant && !precedes_vowel => symbols.push('I'),
            'ي' | 'ی' if follows_consonant => symbols.extend(['I', letter]),
            _ => symbols.push(letter),
        }
    }
    symbols
}

/// Whether a Persian word ends in two consonants with no vowel between them, as goft and chand do.
fn ends_in_cluster(letters: &[char]) -> bool {
    matches!(letters, [_, .., 'س' | 'ش' | 'خ' | 'ف', 'ت'] | [_, .., 'ن' | 'ر', 'د' | 'گ'])
}

/// Puts a symbol in each gap between consonants. From the right, likely and unlikely vowels alternate, so
/// that syllables are CV or CVC.
fn insert_short_vowels(letters: &[char]) -> Vec<char> {
    let mut reversed = Vec::new();
    let mut needs_vowel = true;
    for (at, &letter) in letters.iter().enumerate().rev() {
        reversed.push(letter);
        if is_vowel(letter) {
            needs_vowel = false;
        } else if at > 0 && !is_vowel(letters[at - 1]) {
            // Persian's silent waw, as in khāhar.
            if letters[at - 1..].starts_with(&['خ', 'و', 'A']) {
                continue;
            }
            reversed.push(match (needs_vowel, at) {
                (true, _) => 'V',
                (false, 1) => 'E',
                (false, _) => 'v',
            });
            needs_vowel = !needs_vowel;
        }
    }
    reversed.reverse();
    reversed
}

#[cfg(test)]
mod tests {
    use super::super::assert_spells;

    #[test]
    fn arabic_dialects_differ_in_consonants_and_vowels() {
        assert_spells("ar", "حبيبي=7abibi سلام=salam مكتب=maktab الناس=alnas طويل=tawil");
        assert_spells("arz", "جميل=gamil حاجة=7aga قال=2al");
        assert_spells("apc", "كتير=ktir شو=shou طريق=tari2");
        assert_spells("ary", "قلب=9lb شوف=chouf كتاب=ktab");
        assert_spells("arq", "جديد=djdid");
        assert_spells("aeb", "ضو=dhou خير=5ir");
        assert_spells("afb", "قال=gal طال=6al");
        assert_spells("acm", "كان=chan");
    }

    #[test]
    fn persian_and_hebrew_gain_vowels() {
        assert_spells(
            "fa",
            "سلام=salam خوب=khoob خانه=khane خواهر=khahar كتاب=ketab این=in گفت=goft دوست=doost",
        );
        assert_spells("he", "שלום=shalom תודה=toda ילדים=yeladim");
    }
}
