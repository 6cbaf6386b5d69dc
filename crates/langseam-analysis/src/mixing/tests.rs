use fastrand::Rng;
use langseam_formats::{ReadOptions, open};

use super::*;

fn stats_of(tokens: &str, options: Options) -> Result<Stats, Error> {
    let mut reader = open(Box::new(tokens.as_bytes()), "a.tokens".as_ref(), &ReadOptions::default()).unwrap();
    let (mut accumulator, mut batch) = (StatsAccumulator::new(options.clone()), StatsBatch::default());
    while reader.advance().unwrap() {
        batch.add_given(&options, &reader.document());
        accumulator.append(&mut batch)?;
    }
    accumulator.finish()
}

fn by(tokens: &str, name: &str) -> Breakdown {
    let options = Options { by: vec![name.into()], resamples: 59, ..Options::default() };
    stats_of(tokens, options).unwrap().breakdowns.remove(0)
}

#[test]
fn the_test_vector_is_met() {
    let labels = "en en hi hi other other hi hi en en en hi hi";
    let tokens: String = labels.split(' ').map(|label| format!("w\t{label}\n")).collect();
    let runs = stats_of(&tokens, Options::default()).unwrap().overall.runs.unwrap();
    let expected = [45.454545, 45.454545, 36.363636, 0.983607, 0.3, 0.994030, 1.5, -0.536675, -0.5];
    for (found, expected) in runs.measures.into_array().into_iter().zip(expected) {
        assert!((found.unwrap() - expected).abs() < 1e-6, "{found:?} for {expected}");
    }
}

/// Its runs are `en en`, `es`, `en`, `es es` and `en`, and then `es es es` around a name.
const TALK: &str = "# columns = form label kind upos\n# doc = 1\n# speaker = A <a@example.org>\n\
    the\ten\tword\tDET\nbig\ten\tword\tADJ\ncasa\tes\tword\tNOUN\nburns\ten\tword\tVERB\n\n\
    no\tes\tword\tINTJ\nno\tspa\tword\tINTJ\n\n# speaker = B\nyes\ten\tword\tINTJ\n\n\
    # doc = 2\n# speaker = B\nes\tes\tword\tVERB\nde\tes\tword\tADP\nBob\ten\tname\tPROPN\nya\tes\tword\tADV\n";

#[test]
fn switches_and_runs_are_counted_by_kind() {
    let overall = stats_of(TALK, Options::default()).unwrap().overall;
    let runs = overall.runs.unwrap();
    assert_eq!([overall.words, overall.insertions, runs.lone_words, runs.longer_runs], [10, 2, 1, 3]);
    assert_eq!(
        runs.switches,
        Switches { total: 4, inside_utterance: 2, between_utterances: 1, between_speakers: 1 }
    );
    assert_eq!(
        [runs.measures.cmi, runs.measures.cmi_mixed, runs.measures.i_index],
        [6.25, 25.0, 4.0 / 9.0].map(Some)
    );
    let named = stats_of(TALK, Options { count_names: true, ..Options::default() }).unwrap().overall;
    assert_eq!([named.words, named.runs.unwrap().switches.total], [11, 6]);
}

#[test]
fn speakers_and_tags_get_their_own_words() {
    let speakers = by(TALK, "speaker");
    let summary = |group: &Group| {
        (group.name.clone(), group.figures.words, group.figures.runs.as_ref().unwrap().switches.total)
    };
    assert_eq!(
        speakers.groups.iter().map(summary).collect::<Vec<_>>(),
        [("Speaker 1".into(), 6, 3), ("B".into(), 4, 0)]
    );
    // For the table 3 3, 3 1, V is |3 - 9| / sqrt(6 · 4 · 6 · 4).
    assert!((speakers.effect.unwrap().cramers_v - 0.25).abs() < 1e-12);
    let tags = by(TALK, "pos");
    for (tag, expected) in [("ADJ", [0, 1, 0]), ("NOUN", [1, 1, 1]), ("VERB", [1, 0, 1]), ("INTJ", [0, 0, 0])]
    {
        let figures = &tags.groups.iter().find(|group| group.name == tag).unwrap().figures;
        let Positions { before_switch, after_switch } = figures.positions.unwrap();
        assert_eq!([figures.insertions, before_switch, after_switch], expected, "{tag}");
    }
}

#[test]
fn months_come_from_the_first_column_with_dates_and_the_rest_is_named() {
    let document = |date| format!("# doc = d\n# month = 3\n# date = {date}\nw\ten\n");
    let months = by(&["5 mars 2024", "20240128", "someday"].map(document).concat(), "month");
    assert!(months.groups.iter().map(|group| &group.name).eq(["2024-01", "2024-03"]));
    assert!(months.words_left_out == 1 && months.notes[0].contains("`someday`"), "{:?}", months.notes);
}

#[test]
fn a_disguised_address_is_no_topics_word() {
    let signature = "vesna\ten\n(at)\tother\nexample.org\tother\n\n".repeat(20);
    let topics = by(&corpus(1, 0.0, 0.0).replace("# subject = 0\n", &signature), "topic");
    let typical: Vec<_> = topics.groups.iter().flat_map(|group| &group.typical).map(String::as_str).collect();
    assert!(typical.contains(&"[address]") && !typical.contains(&"vesna"), "{typical:?}");
}

#[test]
fn what_is_missing_is_explained() {
    let error =
        stats_of(TALK, Options { by: vec!["age".into()], ..Options::default() }).unwrap_err().to_string();
    assert!(error.contains("no `age`") && error.ends_with("metadata: speaker"), "{error}");
    let bands = by("a\ten\nA\ten\nb\tes\n", "pos");
    let words: Vec<_> = bands.groups.iter().map(|group| (&group.name[..], group.figures.words)).collect();
    assert_eq!((&bands.by[..], words), ("frequency", vec![("once", 1), ("2-9", 2)]));
    assert!(bands.notes[0].contains("tagger"));
}

/// 40 documents on four subjects, whose second language has a share of 10% to 40%, and more where it is planted.
fn corpus(seed: u64, of_first_subject: f64, of_nouns: f64) -> String {
    let (mut rng, mut tokens) = (Rng::with_seed(seed), "# columns = form label upos\n".to_owned());
    for document in 0..40 {
        let subject = document % 4;
        let share = 0.1 + 0.3 * rng.f64() + if subject == 0 { of_first_subject } else { 0.0 };
        let noun_share = share + of_nouns + 0.2 * (rng.f64() - 0.5);
        tokens += &format!("# doc = {document}\n# subject = {subject}\n# speaker = {}\n", rng.u8(..6));
        for word in 0..rng.usize(30..80) {
            let tag = ["NOUN", "VERB", "DET"][rng.usize(..3)];
            let language =
                if rng.f64() < if tag == "NOUN" { noun_share } else { share } { "es" } else { "en" };
            let field = if rng.bool() { subject } else { 9 };
            let end = if word % 8 == 7 { "\n" } else { "" };
            tokens += &format!("{language}{field}w{}\t{language}\t{tag}\n{end}", rng.u8(..15));
        }
        tokens += "\n";
    }
    tokens + "# doc = short\nen1w1\ten\tNOUN\n"
}

fn p_value(breakdown: &Breakdown) -> f64 {
    breakdown.effect.unwrap().test.unwrap().p_value
}

#[test]
fn planted_effects_are_found() {
    let tokens = corpus(1, 0.3, 0.0);
    let topics = by(&tokens, "topic");
    assert!(p_value(&topics) < 0.02 && p_value(&by(&tokens, "subject")) < 0.02);
    assert_eq!(topics.documents_left_out, 1);
    let spanish = |group: &&Group| (1000.0 * group.figures.languages[1].share) as u32;
    let planted = topics.groups.iter().max_by_key(spanish).unwrap();
    assert!(planted.typical[..3].iter().all(|word| word.starts_with("en0")), "{:?}", planted.typical);
    assert!(p_value(&by(&corpus(1, 0.0, 0.15), "pos")) < 0.02);
}

#[test]
fn without_an_effect_one_test_in_twenty_fires_and_intervals_cover() {
    let names = ["subject", "topic", "pos"];
    let (mut fired, mut covered) = ([0; 3], 0);
    for seed in 0..200 {
        let options = Options { by: names.map(By::from).into(), resamples: 79, seed, ..Options::default() };
        let stats = stats_of(&corpus(seed, 0.0, 0.0), options).unwrap();
        fired
            .iter_mut()
            .zip(&stats.breakdowns)
            .for_each(|(count, found)| *count += u32::from(p_value(found) <= 0.05));
        let [low, high] = stats.overall.languages[1].interval.unwrap();
        covered += u32::from((low..=high).contains(&0.25));
    }
    println!("of 200: {names:?} fired {fired:?} times, and {covered} intervals covered");
    assert!(fired.iter().all(|count| (3..=19).contains(count)), "{fired:?}");
    assert!((178..=198).contains(&covered), "{covered}");
}

#[test]
fn a_group_lists_only_its_own_of_hundreds_of_languages() {
    // A document in each language, the first ones longer, and each with an English word before its last.
    let document = |number: u16| {
        let [first, second] = [number / 26, number % 26].map(|letter| char::from(b'a' + letter as u8));
        let own = format!("w\tq{first}{second}\n");
        format!("# doc = {number}\n{}the\ten\n{own}\n", own.repeat(if number < 11 { 4 } else { 2 }))
    };
    let options = Options { by: vec![By::Document], resamples: 9, ..Options::default() };
    let stats = stats_of(&(0..300).map(document).collect::<String>(), options).unwrap();
    assert_eq!((stats.languages.len(), stats.overall.words, stats.overall.insertions), (301, 1222, 600));
    let last = &stats.breakdowns[0].groups[299].figures;
    let shares: Vec<_> = last.languages.iter().map(|share| (share.language.as_str(), share.share)).collect();
    assert_eq!(shares, [("en", 0.25), ("qln", 0.75)]);
    assert_eq!(last.runs.as_ref().unwrap().measures.m_index, Some(0.375 / (300.0 * 0.625)));
    assert!(stats.notes.iter().any(|note| note.contains("300 of these 301")));

    let (table, mut csv) = (stats.to_string(), Vec::new());
    assert!(table.contains("289 more %") && table.contains("qak %") && !table.contains("qal %"));
    stats.write_csv(&mut csv).unwrap();
    let csv = String::from_utf8(csv).unwrap();
    let cell = |name: &str| {
        let column = csv.lines().next().unwrap().split(',').position(|column| column == name).unwrap();
        csv.lines().last().unwrap().split(',').nth(column).unwrap()
    };
    assert_eq!(["words_en", "words_qaa", "words_qln"].map(cell), ["1", "0", "3"]);
}

#[test]
fn labels_that_are_no_codes_are_limited_and_tags_stay_apart() {
    let words: String = (0..101).map(|number| format!("w\tlabel{number}\n")).collect();
    assert!(matches!(stats_of(&words, Options::default()), Err(Error::TooManyLanguages(100))));
    let tags = "a\thi-Latn\nb\thin-latn\nc\thi\n";
    assert_eq!(stats_of(tags, Options::default()).unwrap().languages, ["hi-Latn", "hi"]);
}
