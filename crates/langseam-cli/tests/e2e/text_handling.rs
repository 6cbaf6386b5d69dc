//! Kinds of text that language identifiers are known to get wrong. `label` checks offsets and spans each time.

use crate::harness::*;

fn words(text: &str) -> Vec<String> {
    let documents = label(text);
    let tokens = each(&documents, "text").into_iter().zip(each(&documents, "kind"));
    tokens.filter(|&(_, kind)| kind != "other").map(|(form, _)| form.to_owned()).collect()
}

fn languages(text: &str) -> Vec<String> {
    each(&label(text), "language").into_iter().filter(|&code| code != "_").map(str::to_owned).collect()
}

#[test]
fn offsets_count_code_points() {
    let documents = label("é 中 😀 word");
    assert_eq!(list(&documents[0], "tokens").last().unwrap()["start"], 6);
}

#[test]
fn spans_tile_text_that_is_hardly_words() {
    let (a, b) = (word(0, 1), word(1, 1));
    assert_eq!(label(&format!("... {a} {b} 12\n\n😀{a}!\n\n  {b}  ")).len(), 3);
    for text in ["?!", "42", "😀"] {
        assert_eq!(list(&label(text)[0], "spans")[0]["language"], "und");
    }
    assert!(label("").is_empty() && label(" \n\n").is_empty());
}

#[test]
fn a_line_of_many_megabytes_is_labelled_to_its_end() {
    let line = text(100).replace('\n', " ").repeat(1100) + &format!("{} ", word(1, 2)).repeat(9);
    assert!(line.len() > 8 << 20);
    let output = Folder::with_model().run("segment --model model --to spans", &line).ok();
    let spans = rows(&output);
    assert!(spans.windows(2).all(|pair| pair[0][2] == pair[1][1] && pair[0][3] != pair[1][3]));
    assert_eq!(spans.last().unwrap()[2..], [&line.chars().count().to_string(), "L2"]);
}

#[test]
fn the_way_of_saving_changes_no_label_and_the_text_is_kept() {
    let plain = text(ENOUGH).replace("la ", "l'a ").trim_end().to_owned();
    let learn = |text: &str| documents(&Folder::new().run("segment -l 2 --no-builtin --to jsonl", text).ok());
    let expected = learn(&plain);
    assert!(each(&expected, "language").contains(&"L2"));
    let decomposed = plain.replace('é', "e\u{301}").replace('ö', "o\u{308}").replace('ü', "u\u{308}");
    for variant in
        [decomposed, plain.replace('\'', "’"), plain.replace('\n', "\r\n"), format!("\u{feff}{plain}")]
    {
        let found = learn(&variant);
        assert!(each(&found, "language") == each(&expected, "language"));
        assert!(found[0]["text"] == variant.trim_start_matches('\u{feff}'));
    }
}

#[test]
fn capitals_keep_their_language() {
    let [plain, capitals] = [text(200), text(200).to_uppercase()].map(|text| label(&text));
    assert!(agreement(&each(&plain, "language"), &each(&capitals, "language")) >= 0.99);
}

#[test]
fn links_and_the_like_are_no_words_and_no_evidence() {
    let (ours, theirs) = (word(0, 1), word(1, 1));
    let others = format!(
        "https://{theirs}.example/{theirs} {theirs}@example.org @{theirs} #{theirs} 3.14 \
         d41d8cd98f00b204e9800998ecf8427e 123e4567-e89b-12d3-a456-426614174000 :-)"
    );
    let text = format!("{ours} {others} {ours}");
    assert_eq!(words(&text), [ours.clone(), ours]);
    assert_eq!(languages(&text), ["L1", "L1"]);
}

#[test]
fn scripts_without_spaces_give_real_words() {
    assert_eq!(words("我们喜欢Python音乐"), ["我们", "喜欢", "Python", "音乐"]);
    assert_eq!(words("今日はmeetingです"), ["今日", "は", "meeting", "です"]);
    assert_eq!(words("ฉันชอบpizzaมาก"), ["ฉัน", "ชอบ", "pizza", "มาก"]);
}

#[test]
fn informal_spellings_are_one_word_each() {
    assert_eq!(words("3ala sooo don't e-mail"), ["3ala", "sooo", "don't", "e-mail"]);
}

#[test]
fn control_characters_come_out_harmless_in_every_format() {
    let text = format!("{} a\x1b[31mb \x1b]0;title\x07 \u{9b}2J x\u{200b}y \0 \x08\x7f end", text(2));
    let folder = Folder::with_model().with("in\x1b[1m.txt", &text);
    for format in ["color", "tokens", "jsonl", "spans"] {
        let mut command = folder.command(&format!("segment --model model --to {format} - in\x1b[1m.txt"));
        let output = Run::of(command.env("NO_COLOR", "1"), text.as_bytes()).ok();
        assert!(!output.contains(|c: char| c.is_control() && c != '\n' && c != '\t'), "{output:?}");
    }
    assert_eq!(label(&text)[0]["text"], text);
    folder.run("segment missing\x1b[1m", "").fails(1, &["missing␛[1m"]);
    assert!(!folder.run("segment --to \x1b[1m", "").stderr.contains('\x1b'));
}

#[test]
fn one_word_a_line_works() {
    let tokens: Vec<_> = sentences(ENOUGH).into_iter().flatten().collect();
    let text: String = tokens.iter().map(|(form, _)| format!("{form}\n")).collect();
    let found = documents(&Folder::new().run("segment -l 2 --no-builtin --to jsonl", text).ok());
    let expected: Vec<_> = tokens.iter().map(|&(_, language)| ["L1", "L2"][language]).collect();
    assert!(agreement(&each(&found, "language"), &expected) > 0.97);
}

#[test]
fn too_little_text_gets_und_and_advice() {
    let run = Folder::new().run("segment --no-builtin", text(2));
    assert!(run.stderr.contains("too little text"), "{}", run.stderr);
    let output = run.ok();
    assert!(rows(&output).len() > 12 && rows(&output).iter().all(|row| row[1] == "und" || row[0] == "."));
}

#[test]
fn a_one_word_insertion_is_reported() {
    let text =
        [(0, 1), (0, 2), (0, 4), (1, 5), (0, 1), (0, 7), (0, 2)].map(|(language, rank)| word(language, rank));
    assert_eq!(languages(&text.join(" ")), ["L1", "L1", "L1", "L2", "L1", "L1", "L1"]);
}

#[test]
fn threads_and_pipes_change_no_byte() {
    let text = text(1500).repeat(5) + "\n" + &text(1500).replace('\n', "\n\n").repeat(5);
    assert!(text.len() > 1 << 20, "long enough to be spooled to a file");
    let folder = Folder::new().with("in.txt", &text);
    let expected = folder.run("segment in.txt -l 2 --no-builtin --threads 1", "").ok();
    assert!(folder.run("segment in.txt -l 2 --no-builtin --threads 5", "").ok() == expected);
    assert!(folder.run("segment -l 2 --no-builtin --threads 2", &text).ok() == expected);
}
