//! The built-in data, as a user of the crate sees it.

use langseam_profiles::{Index, Language, Profile, Scorer};

fn scorer(profile: &Profile) -> Scorer<'static> {
    Scorer::open(profile.bytes()).unwrap()
}

/// The profile's name, such as `sr-Latn`, that suits keys parted by spaces best.
fn likeliest(keys: &str) -> String {
    let score = |profile: &&Profile| {
        profile.log_prior() + keys.split(' ').map(|key| scorer(profile).log_probability(key)).sum::<f32>()
    };
    let best = Profile::all().iter().max_by(|a, b| score(a).total_cmp(&score(b))).unwrap();
    format!("{}-{}", best.language().code, best.script_tag())
}

#[test]
fn every_profile_is_sound() {
    for (number, profile) in Profile::all().iter().enumerate() {
        let scorer = scorer(profile);
        assert!(
            scorer.validate() && profile.scripts().iter().all(|&script| scorer.covers(script)),
            "{profile:?}"
        );
        assert!(
            (-12.0..=0.0).contains(&profile.log_prior()) && (1.0..10.0).contains(&profile.entropy()),
            "{profile:?}"
        );
        assert!(profile.commonest().count() == 24 || profile.source_words() == 0, "{profile:?}");
        assert!(profile.commonest().map(|(_, share)| share).sum::<f32>() < 1.0, "{profile:?}");
        assert_eq!(Language::find(profile.variety()), Some(profile.language()));
        assert!(profile.language().profiles().any(|own| own == number), "{profile:?}");
        for &script in profile.scripts() {
            assert!(Index::of(script).unwrap().profiles().contains(&(number as u16)), "{profile:?}");
        }
    }
}

#[test]
fn languages_are_in_order_and_answer_to_their_codes() {
    assert!(Language::all().len() >= if cfg!(feature = "all") { 1000 } else { 100 });
    assert!(Language::all().is_sorted_by(|a, b| a.code < b.code));
    for (number, language) in Language::all().iter().enumerate() {
        assert_eq!(language.number(), number);
        assert_eq!(Language::find(language.code), Some(language));
        assert_eq!(Language::find(&language.iso639_3.to_uppercase()), Some(language));
    }
}

#[test]
fn other_codes_lead_to_the_language_that_answers_for_them() {
    let pairs = "ger=de chi=zh may=ms no=nb nor=nb sh=sr hbs=sr cnr=sr cmn=zh fil=tl zsm=ms zlm=ms pes=fa prs=fa \
        als=sq arb=ar arz=ar arq=ar ayl=ar azj=az ekk=et khk=mn lvs=lv swh=sw quy=qu qvi=qu gug=gn iw=he yue=yue";
    for (code, answer) in pairs.split(' ').map(|pair| pair.split_once('=').unwrap()) {
        assert_eq!(Language::find(code).map(|language| language.code), Some(answer), "{code}");
    }
    assert!(["", "e", "en ", "engl", "é", "und", "qqq"].iter().all(|code| Language::find(code).is_none()));
}

#[test]
fn urdu_shares_romanised_hindi() {
    let profiles = Language::find("ur").unwrap().profiles().map(|number| &Profile::all()[number]);
    let found: Vec<_> = profiles.map(|profile| (profile.language().code, profile.is_romanised())).collect();
    assert_eq!(found, [("ur", false), ("hi", true)]);
}

#[test]
fn phrases_suit_their_own_profiles() {
    for (name, keys) in [
        ("es-Latn", "manana tambien voy a la reunion"),
        ("tr-Latn", "bugun cok guzel bir gun"),
        ("vi-Latn", "toi khong biet nguoi nay"),
        ("sr-Cyrl", "где је та нова књига"),
        ("hi-Latn", "woh abhi ghar par nahi hai"),
        ("ru-Latn", "ya segodnya ochen ustal"),
        ("zh-Hans", "这 是 我们 的 学校"),
        ("zh-Hant", "這 是 我們 的 學校"),
        ("yue-Hant", "佢 哋 唔 喺 度"),
        ("ja-Jpan", "東京 駅 改札"),
        ("kn-Knda", "ನಮಸ್ಕಾರ"),
    ] {
        assert_eq!(likeliest(keys), name, "{keys}");
    }
}

#[test]
fn english_loans_are_likelier_in_english() {
    let main = |code| scorer(&Profile::all()[Language::find(code).unwrap().profiles().next().unwrap()]);
    for key in ["meeting", "download", "weekend"] {
        for code in ["de", "fr", "es"] {
            assert!(
                main("en").log_probability(key) > main(code).log_probability(key) + 1.0,
                "{key} in {code}"
            );
        }
    }
}

#[test]
fn the_index_shortlists_a_profile_for_its_commonest_words() {
    for (number, profile) in
        Profile::all().iter().enumerate().filter(|(_, profile)| profile.source_words() > 0)
    {
        let index = Index::of(profile.scripts()[0]).unwrap();
        let (mut costs, mut totals) = (vec![0; index.profiles().len()], vec![0; index.profiles().len()]);
        for (key, _) in profile.commonest() {
            index.costs(key, &mut costs);
            totals.iter_mut().zip(&costs).for_each(|(total, cost)| *total += cost);
        }
        let own = totals[index.profiles().iter().position(|&column| usize::from(column) == number).unwrap()];
        assert!(totals.iter().filter(|&&total| total < own).count() < 10, "{profile:?}");
    }
    assert!(Index::of(*b"Zyyy").is_none());
}
