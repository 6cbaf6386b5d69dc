//! Scripts with a character for each syllable: kana, Hangul and Ethiopic.

use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;

use super::rules::{Rules, Spellings};

/// The consonant and vowel of each hiragana from U+3041, in Nihon-shiki. `Q` doubles the next consonant,
/// `N` is the moraic nasal, and a small kana starts with `<`, which removes the vowel before it.
const KANA: &str = "<a a <i i <u u <e e <o o ka ga ki gi ku gu ke ge ko go sa za si zi su zu se ze so zo \
    ta da ti di Q tu du te de to do na ni nu ne no ha ba pa hi bi pi hu bu pu he be pe ho bo po ma mi mu \
    me mo <ya ya <yu yu <yo yo ra ri ru re ro <wa wa i e wo N vu ka ke";

const KUNREI: &str = "
    a a; i i; u u; e e; o o; k k; g g; s s; z z; t t; d d; n n; h h; b b; p p; m m; y y; r r; w w; v v; f f
    N n; Q -; Q/_k k; Q/_s s; Q/_t t; Q/_p p; Q/_d d; Q/_g g; du zu; di zi; ou ou o:.5; uu uu u:.5; wo wo o:.6
    T t; D d; S sy; C ty; J zy";

const HEPBURN: &str =
    "si shi; sy sh; zi ji; zy j; ti chi; ty ch; tu tsu; di ji; dy j; hu fu; S sh; C ch; J j";

/// The Revised Romanisation, with common older spellings, over conjoining jamo.
const KOREAN: &str = "
    ᄀ g k:.35; ᄁ kk; ᄂ n; ᄃ d; ᄄ tt dd:.4; ᄅ r; ᄅ/ᆯ_ l; ᄆ m; ᄇ b; ᄈ pp bb:.5; ᄉ s; ᄉ/_ᅵ s sh:.6; ᄊ ss
    ᄋ -; ᄌ j; ᄍ jj; ᄎ ch; ᄏ k; ᄐ t; ᄑ p; ᄒ h; ᅡ a; ᅢ ae; ᅣ ya; ᅤ yae; ᅥ eo o:.3 u:.2; ᅦ e; ᅧ yeo yo:.3
    ᅨ ye; ᅩ o; ᅪ wa; ᅫ wae; ᅬ oe; ᅭ yo; ᅮ u oo:.2; ᅯ wo; ᅰ we; ᅱ wi; ᅲ yu; ᅳ eu u:.2; ᅴ ui e:.3; ᅵ i
    ᆨ k; ᆩ k; ᆪ k; ᆫ n; ᆬ n; ᆭ n; ᆮ t; ᆯ l; ᆰ k; ᆱ m; ᆲ l; ᆳ l; ᆴ l; ᆵ p; ᆶ l; ᆷ m; ᆸ p; ᆹ p; ᆺ t; ᆻ t; ᆼ ng
    ᆽ t; ᆾ t; ᆿ k; ᇀ t; ᇁ p; ᇂ h -; ᆨ/_ᄋ g; ᆮ/_ᄋ d; ᆯ/_ᄋ r; ᆸ/_ᄋ b; ᆹ/_ᄋ ps; ᆺ/_ᄋ s; ᆻ/_ᄋ ss; ᆽ/_ᄋ j; ᆸ/_ᄂ m";

/// The consonant of each row of eight from U+1200. `'` is a glottal, and `?` is not Amharic.
const ETHIOPIC_ROWS: &str = "hlhmsrsSqq??bvtChhnN'kkhhw'zZyd?jgg?tCpXXfp";

/// The vowel of each column. `ä` is the first order, and `ə` the sixth, which is often silent.
const ETHIOPIC_COLUMNS: [&str; 8] = ["ä", "u", "i", "a", "e", "ə", "o", "wa"];

const AMHARIC: &str = "
    a a; e e; i i; o o; u u; ä e; ä/h'_ a; ə - i:.4 e:.3; ə/_# -; ə/'_ e i:.6; ' -; h h; l l; m m; s s; r r
    S sh; q k q:.6; b b; v v; t t; C ch; n n; N gn ny:.3; k k; w w; z z; Z zh j; y y; d d; j j; g g; p p
    X ts; f f";

static KUNREI_RULES: LazyLock<Rules> = LazyLock::new(|| Rules::new("", &[KUNREI]));
static HEPBURN_RULES: LazyLock<Rules> = LazyLock::new(|| Rules::new("", &[KUNREI, HEPBURN]));
static KOREAN_RULES: LazyLock<Rules> = LazyLock::new(|| Rules::new("", &[KOREAN]));
static AMHARIC_RULES: LazyLock<Rules> = LazyLock::new(|| Rules::new("", &[AMHARIC]));

/// The share of Japanese writers who use Hepburn rather than Kunrei.
const HEPBURN_SHARE: f64 = 0.85;

/// The spellings of `word`, or `None` if the language or the word is not in one of these scripts.
pub fn spell(code: &str, word: &str) -> Option<Spellings> {
    match code {
        "ja" => {
            let sounds = kana_sounds(word)?;
            let hepburn = HEPBURN_RULES.spell(&sounds).into_iter().map(|(s, p)| (s, p * HEPBURN_SHARE));
            let kunrei = KUNREI_RULES.spell(&sounds).into_iter().map(|(s, p)| (s, p * (1.0 - HEPBURN_SHARE)));
            Some(hepburn.chain(kunrei).collect())
        }
        "ko" => Some(KOREAN_RULES.spell(&word.nfd().collect::<Vec<_>>())),
        "am" => Some(AMHARIC_RULES.spell(&ethiopic_sounds(word)?)),
        _ => None,
    }
}

fn kana_sounds(word: &str) -> Option<Vec<char>> {
    let mut sounds = Vec::new();
    for kana in word.chars() {
        let index = match kana {
            'ぁ'..='ゖ' => kana as usize - 'ぁ' as usize,
            'ァ'..='ヶ' => kana as usize - 'ァ' as usize,
            'ー' => continue,
            _ => return None,
        };
        let syllable = KANA.split(' ').nth(index)?;
        if syllable.starts_with('<') {
            let vowel = sounds.pop()?;
            if !syllable.starts_with("<y") {
                respell_for_small_vowel(&mut sounds, vowel);
            }
        }
        sounds.extend(syllable.trim_start_matches('<').chars());
    }
    Some(sounds)
}

/// Keeps the consonant's sound when a small vowel replaces `vowel`, as in fa, ti, che and wi.
fn respell_for_small_vowel(sounds: &mut Vec<char>, vowel: char) {
    match (sounds.last_mut(), vowel) {
        (Some(last @ 'h'), 'u') => *last = 'f',
        (Some(last @ ('t' | 'd')), 'e' | 'o') => last.make_ascii_uppercase(),
        (Some(last @ 's'), 'i') => *last = 'S',
        (Some(last @ 't'), 'i') => *last = 'C',
        (Some(last @ 'z'), 'i') => *last = 'J',
        (Some('v'), _) => {}
        (_, 'u') => sounds.push('w'),
        _ => sounds.push(vowel),
    }
}

fn ethiopic_sounds(word: &str) -> Option<Vec<char>> {
    let mut sounds = Vec::new();
    for syllable in word.chars() {
        let offset = (syllable as usize).checked_sub('ሀ' as usize)?;
        sounds.push(ETHIOPIC_ROWS.chars().nth(offset / 8)?);
        sounds.extend(ETHIOPIC_COLUMNS[offset % 8].chars());
    }
    Some(sounds)
}

#[cfg(test)]
mod tests {
    use super::super::assert_spells;

    #[test]
    fn kana_in_hepburn_and_kunrei() {
        assert_spells(
            "ja",
            "ありがとう=arigatou ありがとう=arigato ちょっと=chotto ちょっと=tyotto わたし=watasi",
        );
        assert_spells("ja", "しゃしん=shashin ふつう=futsuu カフェ=kafe パーティー=pati がっこう=gakkou");
    }

    #[test]
    fn hangul_and_ethiopic() {
        assert_spells("ko", "사랑해=saranghae 감사합니다=kamsahamnida 없어=eopseo");
        assert_spells("am", "ሰላም=selam ነው=new አንተ=ante ጀመረ=jemere ገና=gena ጥሩ=tiru ፍቅር=fikr");
    }
}
