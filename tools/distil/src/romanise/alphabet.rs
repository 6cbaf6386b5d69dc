//! Scripts that write their vowels: Cyrillic, Greek, Armenian, Georgian and Yiddish.
//!
//! A language may have several conventions. A writer keeps to one, so no spelling mixes them.

use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;

use super::rules::{Rules, Spellings};

const VOWELS: &str = "аеёиоуыэюяіїєъαεηιουωաեէըիոօאַָויע";

const CYRILLIC: &str = "
    а a; б b; в v; г g; д d; е e; з z; к k; л l; м m; н n; о o; п p; р r; с s; т t; у u; ф f
    ж zh; х h; ц c; ч ch; ш sh";

const RUSSIAN: &str = "
    и i; й y i:.7 j:.3; щ sch sh:.7 shch:.3; ъ -; ы y i:.7; ь - ':.2; э e; ю yu u:.4; я ya ia:.15; ё e yo:.7
    ж zh j:.6; х h kh:.25 x:.25; ц c ts; е/#ь_ e ye:.2; ый iy y yi:.5 yy:.3; ий iy i:.5 ii:.5";

const UKRAINIAN: &str = "
    и y i:.6; і i; ї i yi:.6; є ye e ie:.5; й y i:.8; щ sch sh:.7 shch; ь -; ю yu iu:.5 u:.3; я ya ia:.5
    г g h; ґ g; х h kh:.7 x:.2; ц ts c; ж zh j:.2; ' -; ʼ -; ’ -";

const BELARUSIAN: &str = "
    і i; й j; ы y; ь -; э e; ю ju; я ja; ё jo; е/#@_ je; е/%_ ie e:.6; я/%_ ia; ю/%_ iu; ё/%_ io; ў u w:.3
    г h g:.5; х ch h kh:.5; ' -; ʼ -; ’ -";

const BULGARIAN: &str = "
    и i; й i y:.5 j:.1; щ sht; ъ a u:.6 y:.15; ь i y; ю iu yu u:.5; я ya ia a:.15; ия ia iya:.6; ж j zh:.5
    ц c ts:.6 tz:.1; ѝ i";

const MACEDONIAN: &str = "и i; ј j; љ lj; њ nj; ѓ gj g:.6; ќ k kj:.7; ѕ dz; џ dz dj:.5; ѐ e; ѝ i";

/// Slavic Latin spelling without its accents.
const UNACCENTED: &str = "ж z; ч c; ш s";

/// With `j` for the glide, as in scholarly transliteration.
const WITH_J: &str = "й j; ю ju; я ja; ый yj; ий ij; ц c; ж zh z:.2";

/// Digits for the letters whose names they begin.
const DIGITS: &str = "ч 4; ш 6 sh:.7 w:.4; ж j; ц c; х x h";

/// The Bulgarian phonetic keyboard, with digits.
const BULGARIAN_KEYS: &str = "ч 4 ch:.3; ш 6 sh:.3; щ 6t sht:.3; я q; ия iq; ж j; ц c; ъ a u y:.4; в v w:.15";

/// German sound values.
const GERMAN: &str = "в w; ш sch; ч tsch; ж sh sch:.6; х ch; ц z; з s; й j i:.5; ю ju; я ja";

const GREEK: &str = "
    α a; β v; γ g; δ d; ε e; ζ z; η i; θ th; ι i; κ k; λ l; μ m; ν n; ξ ks x; ο o; π p; ρ r; σ s; τ t
    υ i y:.5; φ f; χ x h:.5 ch:.2; ψ ps; ω o; ου ou u:.1; αυ af av au; ευ ef ev eu; μπ mp b:.5; ντ nt d:.3
    ' -; ’ -";

/// Greek by sound alone.
const GREEK_PHONETIC: &str =
    "ει i; οι i; αι e; υ i; χ h x:.6; αυ av; ευ ev; αυ/_θκξπστφχψ af; ευ/_θκξπστφχψ ef";

/// Greek by the shapes of the letters or their places on the keyboard.
const GREEK_VISUAL: &str =
    "η h; ω w; θ 8 th:.9 9:.1; ξ 3 ks; υ u y; χ x; β b v; αυ au; ευ eu; μπ mp; ντ nt; ου ou oy:.2";

const ARMENIAN: &str = "
    ա a; բ b; գ g; դ d; ե e; ե/#_ e ye:.5; զ z; է e; ը y e:.6 -:.3; թ t; ժ j zh:.4; ի i; լ l; խ x kh:.4
    ծ c ts:.5; կ k; հ h; ձ dz; ղ x gh:.7; ճ ch; մ m; յ y; ն n; շ sh; ո o; ո/#_ vo; չ ch; պ p; ջ j; ռ r; ս s
    վ v; տ t; ր r; ց c ts:.4; ւ v; ու u; փ p; ք q k:.5; և ev; օ o; ֆ f";

const GEORGIAN: &str = "
    ა a; ბ b; გ g; დ d; ე e; ვ v; ზ z; თ t; ი i; კ k; ლ l; მ m; ნ n; ო o; პ p; ჟ j zh:.5; რ r; ს s; ტ t; უ u
    ფ p f:.7; ქ q k:.6; ღ g gh:.3; ყ y k:.3 q:.3; შ sh; ჩ ch; ც c ts:.3; ძ dz z:.3; წ w ts:.4 c:.4; ჭ ch w:.3
    ხ x kh:.3; ჯ j; ჰ h";

/// YIVO. Words from Hebrew, whose vowels are unwritten, mostly have a letter without a rule.
const YIDDISH: &str = "
    א a o:.7; א/#_ויײױ -; אַ a; אָ o; ב b; בֿ v; ג g; ד d; ה h; ו u; וּ u; וו v; װ v; וי oy; ױ oy; ז z
    זש zh; ט t; י i; י/#_ y; י/_אע y; יִ i; ייִ yi; יי ey ay:.7; ײ ey ay:.5; ײַ ay; ייַ ay; כ kh; ך kh; ל l
    מ m; ם m; נ n; ן n; ס s; ע e; פ f p:.5; פּ p; פֿ f; ף f; צ ts; ץ ts; ק k; ר r; ש sh";

/// Each convention's language, share of that language's writers, and rules.
static CONVENTIONS: LazyLock<Vec<(&str, f64, Rules)>> = LazyLock::new(|| {
    let conventions: [(_, _, &[_]); _] = [
        ("ru", 0.55, &[CYRILLIC, RUSSIAN]),
        ("ru", 0.25, &[CYRILLIC, RUSSIAN, WITH_J]),
        ("ru", 0.12, &[CYRILLIC, RUSSIAN, DIGITS]),
        ("ru", 0.08, &[CYRILLIC, RUSSIAN, GERMAN, "щ sch; ы y i"]),
        ("uk", 0.6, &[CYRILLIC, UKRAINIAN]),
        ("uk", 0.25, &[CYRILLIC, UKRAINIAN, WITH_J, "є je; ї ji i; ий yj"]),
        ("uk", 0.1, &[CYRILLIC, UKRAINIAN, DIGITS]),
        ("uk", 0.05, &[CYRILLIC, UKRAINIAN, GERMAN, "є je; ї ji"]),
        ("be", 0.6, &[CYRILLIC, BELARUSIAN, "й y; ю yu; я ya; е e; х h kh; ц ts c"]),
        ("be", 0.4, &[CYRILLIC, BELARUSIAN, UNACCENTED]),
        ("bg", 0.48, &[CYRILLIC, BULGARIAN]),
        ("bg", 0.34, &[CYRILLIC, BULGARIAN, BULGARIAN_KEYS]),
        ("bg", 0.1, &[CYRILLIC, BULGARIAN, WITH_J, "ия ija"]),
        ("bg", 0.08, &[CYRILLIC, BULGARIAN, GERMAN, "щ scht; ия ija ia; в w v"]),
        ("mk", 0.65, &[CYRILLIC, MACEDONIAN, UNACCENTED]),
        ("mk", 0.35, &[CYRILLIC, MACEDONIAN]),
        ("el", 0.45, &[GREEK]),
        ("el", 0.2, &[GREEK, GREEK_PHONETIC]),
        ("el", 0.35, &[GREEK, GREEK_VISUAL]),
        ("hy", 1.0, &[ARMENIAN]),
        ("ka", 1.0, &[GEORGIAN]),
        ("yi", 1.0, &[YIDDISH]),
    ];
    conventions.map(|(code, share, tables)| (code, share, Rules::new(VOWELS, tables))).into()
});

/// The spellings of `word`, or `None` if the language is not one of these.
pub fn spell(code: &str, word: &str) -> Option<Spellings> {
    let mut conventions = CONVENTIONS.iter().filter(|(language, ..)| *language == code).peekable();
    conventions.peek()?;
    let letters: Vec<char> = match code {
        "el" => word.nfd().filter(|c| !('\u{300}'..'\u{370}').contains(c)).collect(),
        _ => word.chars().collect(),
    };
    let weighted = conventions.flat_map(|(_, share, rules)| {
        rules.spell(&letters).into_iter().map(move |(spelling, p)| (spelling, p * share))
    });
    Some(weighted.collect())
}

#[cfg(test)]
mod tests {
    use super::super::{assert_spells, spellings};

    #[test]
    fn cyrillic_has_several_conventions() {
        assert_spells("ru", "что=chto что=4to что=tschto меня=menya меня=menja хорошо=horosho");
        assert_spells("uk", "дякую=dyakuyu дякую=djakuju що=shcho");
        assert_spells("be", "дзякуй=dziakuj");
        assert_spells("bg", "ще=shte ще=6te ще=schte няма=nqma съм=sam съм=sum");
        assert_spells("mk", "ќе=ke што=sto што=shto");
    }

    #[test]
    fn a_word_keeps_to_one_convention() {
        let found = spellings("ru", "чушь");
        assert!(found.iter().all(|(s, _)| !(s.starts_with('4') && s.contains("sch"))), "{found:?}");
    }

    #[test]
    fn greek_is_spelt_by_sound_or_by_shape() {
        assert_spells("el", "θέλω=thelo θέλω=8elw είναι=einai είναι=ine καλημέρα=kalhmera αυτόσ=aftos");
    }

    #[test]
    fn other_alphabets() {
        assert_spells("hy", "ոնց=vonc ուզում=uzum");
        assert_spells("ka", "როგორ=rogor ხარ=xar");
        assert_spells("yi", "װאָס=vos און=un ייִדיש=yidish");
    }
}
