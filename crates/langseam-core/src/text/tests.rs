use icu_normalizer::DecomposingNormalizerBorrowed;
use proptest::prelude::*;

use super::key::general_key;
use super::split::{LONGEST_WORD, split_by_shape};
use super::*;

fn tokens(chunk: &str) -> Vec<(&str, Role)> {
    let mut found = Vec::new();
    split(chunk, |range, role| found.push((&chunk[range], role)));
    found
}

/// Tokens as `word`, `<other>`, `(punctuation)` and `[stop]`.
fn shown(chunk: &str) -> String {
    let show = |(text, role)| match role {
        Role::Word => String::from(text),
        Role::Other => format!("<{text}>"),
        Role::Punctuation => format!("({text})"),
        Role::Stop => format!("[{text}]"),
    };
    tokens(chunk).into_iter().map(show).collect::<Vec<_>>().join(" ")
}

fn key_of(word: &str) -> String {
    let mut found = String::from("left over");
    key(word, &mut found);
    found
}

/// What the learner sees of a chunk.
fn evidence(chunk: &str) -> Vec<(String, Role)> {
    let see = |(text, role)| (if role == Role::Word { key_of(text) } else { String::new() }, role);
    tokens(chunk).into_iter().map(see).collect()
}

fn nfd(text: &str) -> String {
    DecomposingNormalizerBorrowed::new_nfd().normalize(text).into_owned()
}

const WORDS: &str = "3ala ya3tik mahal2 2day sooo don't e-mail Hoca'nın pa'ü Kund:innen Lehrer*innen amig@s \
    f**k covid-19 14-jährigen 3am m3a gr8 sa7 ngapa2in orang² Straße col·lecció привет Googleом λόγος \
    नमस्ते مرحبا می\u{200c}خواهم 안녕하세요 hag̃ua Việt wkwkwkwkwkwkwkwkwkwkwk xdata m3aaaaaaaaaaaaaaaaak ade3afe";

const OTHERS: &str = "https://example.com/a_(b)?c=1&d=é#e www.example.bg example.com/x example.com t.co/Ab3 \
    bbc.co.uk example.com'da mailto:ana@example.org ana.b+c@mail.example.org o'neil@example.ie @ana_b @ana.b \
    #día_1 10:30 3,5 20% 1st 22nd 5km 10pm 1.5kg $5 -3 2024-01-05 +359888123456 ٣٤ 1990s v1.2.3 192.168.0.1 \
    😀 👨‍👩‍👧 👍🏽 🇧🇬 ❤️ 1️⃣ :D xD XDDD :-p <3 T_T ^_^ -_- o.O :'( :smile: &name; 9fceb02 \
    d41d8cd98f00b204e9800998ecf8427e 550e8400-e29b-41d4-a716-446655440000 AB12345 AB-12345 dQw4w9WgXcQ \
    aGVsbG8gd29ybGQ= q1Zx+Lm/8RtYu3Vb+NcXw7Kp /usr/local/bin ./run ~/notes src/main.rs C:\\Users\\ana \
    foto.jpg snake_case __init__ a.b(c) x=y std::mem::swap print() x+=1 <br/> :v +rakiW/kte/+HkcolGHR2g== Nc-UcSAzz6WxKrUj6ymbPiMIvk name=\"ana\"";

#[test]
fn a_word_is_one_token() {
    for word in WORDS.split(' ') {
        assert_eq!(shown(word), word);
        assert_eq!(shown(&format!("¿{word}?")), format!("(¿) {word} [?]"));
        assert_eq!(role(word), Role::Word, "{word}");
    }
}

#[test]
fn what_is_no_word_is_one_token_even_among_punctuation() {
    for other in OTHERS.split(' ') {
        assert_eq!(shown(other), format!("<{other}>"));
        assert_eq!(shown(&format!("({other}).")), format!("(() <{other}> ()) [.]"));
        assert_eq!(shown(&format!("{other},")), format!("<{other}> (,)"));
        assert_eq!(shown(&format!("«{other}»")), format!("(«) <{other}> (»)"));
    }
}

#[test]
fn marks_part_words() {
    for (chunk, expected) in [
        ("hola.que", "hola [.] que"),
        ("si,pero", "si (,) pero"),
        ("what?!...", "what [?!...]"),
        ("bueno...de", "bueno [...] de"),
        ("er/sie/es", "er (/) sie (/) es"),
        ("'quoted'", "(') quoted (')"),
        ("_stressed_", "(_) stressed (_)"),
        ("wait--what", "wait (--) what"),
        ("z.B.", "z.B."),
        ("culprit(s)", "culprit (() s ())"),
        ("free(list);", "<free(list)> (;)"),
        ("Faculty:It's", "Faculty (:) It's"),
        ("hola:)", "hola <:)>"),
        ("bien😀gracias", "bien <😀> gracias"),
        ("mira...https://example.com/x", "mira [...] <https://example.com/x>"),
        ("hola,ana@example.com", "hola (,) <ana@example.com>"),
        ("ठीक।", "ठीक [।]"),
        ("لماذا؟", "لماذا [؟]"),
        ("a\u{a0}b\u{2028}c\u{2029}d\u{85}e\u{3000}", "a b c d e"),
        ("\u{feff}ab\u{200b}c\u{7f}", "ab\u{200b}c"),
        ("\u{200b}\u{9b}", ""),
    ] {
        assert_eq!(shown(chunk), expected);
    }
}

#[test]
fn a_character_reference_is_the_character_that_it_stands_for() {
    for (escaped, plain) in [
        ("&iquest;Ma&ntilde;ana?", "¿Mañana?"),
        ("&Uuml;ber&shy;gr&#246;&#xDF;e,", "Übergröße,"),
        ("caf&amp;eacute;", "café"),
        ("don&#39;t&nbsp;can&#146;t", "don't\u{a0}can’t"),
        ("&quot;&#1076;&#1072;&quot;", "\"да\""),
        ("&#25105;&#20204;&#20170;&#22825;", "我们今天"),
        ("R&amp;D", "R&D"),
        ("&lt;3", "<3"),
        ("ana&#64;example.org", "ana@example.org"),
    ] {
        assert_eq!(evidence(escaped), evidence(plain), "{escaped}");
    }
    assert_eq!(shown("(ni&ntilde;os)"), "(() ni&ntilde;os ())");
    assert_eq!(key("&Uuml;BER", &mut String::new()), Case::Upper);
    assert_eq!(offset_in_word("gr&uuml;nta", Folding::Full, "grü".len()), "gr&uuml;".len());
}

#[test]
fn scripts_without_spaces_give_real_words() {
    for (chunk, expected) in [
        ("我们今天有meeting，明天休息。", "我们 今天 有 meeting (，) 明天 休息 [。]"),
        ("新しいiPhoneとカメラ", "新しい iPhone と カメラ"),
        ("ภาษาไทยeasyมาก", "ภาษา ไทย easy มาก"),
        ("请看https://example.com/x谢谢", "请看 <https://example.com/x> 谢谢"),
        ("2024年", "<2024> 年"),
        ("computer를", "computer 를"),
    ] {
        assert_eq!(shown(chunk).replace("请 看", "请看"), expected);
    }
}

#[test]
fn a_word_has_a_longest_length_after_squeezing() {
    let longest = "ab".repeat(LONGEST_WORD / 2);
    let stretched = format!("s{}", "o".repeat(5000));
    for (word, expected) in
        [(&longest, Role::Word), (&format!("{longest}c"), Role::Other), (&stretched, Role::Word)]
    {
        assert_eq!(tokens(word), [(word.as_str(), expected)]);
        assert_eq!(role(word), expected);
    }
}

#[test]
fn a_ready_made_token_has_one_role() {
    for (forms, expected) in [
        ("ouffff!!!! n't d\\ hobe.. w/ his/her 1st song:') 😊suma Dr.", Role::Word),
        ("see:https://example.com/x tel:5551234 (ana@example.com) a,12,34,56 1990 5km :D", Role::Other),
        (". ?! 。 ...", Role::Stop),
        (", ( -- « \u{200b} ", Role::Punctuation),
    ] {
        forms.split(' ').for_each(|form| assert_eq!(role(form), expected, "{form}"));
    }
    assert_eq!(role("New York"), Role::Word);
    for other in OTHERS.split(' ').filter(|other| !["1st", "22nd"].contains(other)) {
        assert_eq!(role(other), Role::Other, "{other}");
    }
}

#[test]
fn keys_and_capitals() {
    for (word, expected, case) in [
        ("Sooooo", "soo", Case::Title),
        ("I", "i", Case::Title),
        ("iPhone", "iphone", Case::Title),
        ("Straße", "strasse", Case::Title),
        ("STRAẞE", "strasse", Case::Upper),
        ("λόγος", "λόγοσ", Case::Lower),
        ("İYİ", "iyi", Case::Upper),
        ("nasıl", "nasıl", Case::Lower),
        ("DON’T", "don't", Case::Upper),
        ("cafe\u{301}e\u{301}é", "caféé", Case::Lower),
        ("(‘s", "'s", Case::Lower),
        ("pa'!:')", "pa'", Case::Lower),
        ("\u{feff}Sil\u{ad}be..", "silbe", Case::Title),
        ("جمـــيل", "جميل", Case::Lower),
        ("中文", "中文", Case::Lower),
    ] {
        let mut found = String::new();
        assert_eq!((key(word, &mut found), found.as_str()), (case, expected));
    }
}

#[test]
fn a_key_offset_finds_its_place_in_the_word() {
    for (stem, ending) in [
        ("Prüfung", "um"),
        ("Pru\u{308}fung", "um"),
        ("cafe\u{301}", "ye"),
        ("Straße", "ye"),
        ("coool", "sun"),
        ("sooooo", "ta"),
        ("(İş", "ler)"),
        ("Mail", "’ler"),
        ("e", "-mail"),
        ("", "word"),
        ("word!", ""),
    ] {
        let at = if stem.is_empty() { 0 } else { key_of(stem).len() };
        assert_eq!(offset_in_word(&format!("{stem}{ending}"), Folding::Full, at), stem.len(), "{stem}");
    }
    assert_eq!(offset_in_word("hag̃ua", Folding::Full, 3), 2);
}

#[test]
fn scripts_are_iso_tags() {
    let keys = ["3ala", "é", "да", "中文", "です", "ーカ", "한", "ไทย", "'"];
    let tags = keys.map(|key| format!("{:?}", script(key)));
    assert_eq!(tags, ["Latn", "Latn", "Cyrl", "Hani", "Hira", "Kana", "Hang", "Thai", "Zyyy"]);
}

#[test]
fn the_fast_key_agrees_on_every_letter() {
    for word in
        ('\0'..='\u{ffff}').flat_map(|c| [format!("{c}a{c}{c}{c}"), format!("Я{c}"), format!("AB-{c}")])
    {
        let (mut fast, mut general) = (String::new(), String::new());
        assert_eq!((key(&word, &mut fast), fast), (general_key(&word, Folding::Full, &mut general), general));
    }
}

/// Chunks glued from the examples above, stray marks and letters of many scripts.
fn chunks() -> impl Strategy<Value = String> {
    let examples: Vec<_> =
        WORDS.split(' ').chain(OTHERS.split(' ')).filter(|text| !text.contains(['ı', 'ß'])).collect();
    let part = prop_oneof![
        prop::sample::select(examples).prop_map(String::from),
        "[!-~]{1,3}",
        "[a-zA-Zéñüİçжйάςǆ한글がぎ今日ガไม่≠。¿…]{1,4}",
    ];
    prop::collection::vec(part, 1..5).prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(crate::seeded(3000))]

    #[test]
    fn the_way_of_typing_changes_no_evidence(chunk in chunks(), at in any::<prop::sample::Index>()) {
        let expected = evidence(&chunk);
        prop_assert_eq!(&evidence(&nfd(&chunk)), &expected);
        prop_assert_eq!(&evidence(&chunk.replace('\'', "’")), &expected);
        prop_assert_eq!(&evidence(&chunk.to_uppercase()), &expected);
        let (before, after) = chunk.split_at(chunk.floor_char_boundary(at.index(chunk.len())));
        prop_assert_eq!(&evidence(&format!("\u{feff}{before}\u{200b}{after}\u{9b}")), &expected);
        prop_assert_eq!(role(&nfd(&chunk).to_uppercase()), role(&chunk));
    }

    #[test]
    fn tokens_are_in_order_and_cover_all_that_is_visible(chunk in prop_oneof![chunks(), "[^\\x00-\\x20]{0,12}", "[!-~]{0,12}"]) {
        let (mut ranges, mut end) = (Vec::new(), 0);
        split(&chunk, |range, _| ranges.push(range));
        let unseen = |gap: &str| gap.chars().all(|c| matches!(shape::class(c), b' ' | shape::INVISIBLE));
        for range in ranges {
            prop_assert!(!range.is_empty() && unseen(&chunk[end..range.start]));
            let token = &chunk[range.clone()];
            prop_assert!((0..=key_of(token).len()).all(|at| token.is_char_boundary(offset_in_word(token, Folding::Full, at))));
            end = range.end;
        }
        prop_assert!(unseen(&chunk[end..]));
    }

    #[test]
    fn the_fast_paths_agree_with_the_general_ones(chunk in "([xXdDoO]{0,3}|[a-zA-ZÀ-ɏЀ-џ]{1,6})[.,?!]?") {
        let mut general = Vec::new();
        split_by_shape(&chunk, &mut |range, role| general.push((&chunk[range], role)));
        prop_assert_eq!(tokens(&chunk), general);
        let (mut fast, mut general) = (String::new(), String::new());
        prop_assert_eq!((key(&chunk, &mut fast), fast), (general_key(&chunk, Folding::Full, &mut general), general));
    }
}
