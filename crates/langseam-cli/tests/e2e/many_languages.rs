//! More languages than are learnt at once, and `--no-learning`.

use serde_json::Value;

use crate::harness::*;

const SENTENCES: [(&str, &str); 14] = [
    ("en", "We waited for the bus all morning and then we walked home through the rain"),
    ("de", "Wir haben den ganzen Morgen auf den Bus gewartet und sind dann nach Hause gelaufen"),
    ("fr", "Nous avons attendu le bus toute la matinée et puis nous sommes rentrés à pied"),
    ("es", "Esperamos el autobús toda la mañana y después volvimos a casa caminando bajo la lluvia"),
    ("it", "Abbiamo aspettato tutta la mattina e poi siamo tornati a casa sotto la pioggia"),
    ("pl", "Czekaliśmy na autobus przez cały ranek a potem wróciliśmy do domu pieszo"),
    ("fi", "Odotimme bussia koko aamun ja sitten kävelimme kotiin sateessa"),
    ("tr", "Bütün sabah otobüsü bekledik ve sonra yağmurda eve yürüdük"),
    ("hu", "Egész reggel vártuk a buszt és aztán gyalog mentünk haza az esőben"),
    ("ru", "Мы всё утро ждали автобус а потом пошли домой пешком под дождём"),
    ("el", "Περιμέναμε το λεωφορείο όλο το πρωί και μετά γυρίσαμε σπίτι με τα πόδια"),
    ("ko", "우리는 아침 내내 버스를 기다리다가 집까지 걸어갔다"),
    ("ka", "მთელი დილა ავტობუსს ველოდით და მერე სახლში ფეხით წავედით"),
    ("vi", "Chúng tôi đã đợi xe buýt cả buổi sáng rồi đi bộ về nhà"),
];

/// A document for each sentence.
fn shard() -> String {
    SENTENCES.map(|(_, sentence)| sentence).join("\n\n")
}

fn codes() -> [&'static str; 14] {
    SENTENCES.map(|(code, _)| code)
}

fn json(output: &str) -> Value {
    serde_json::from_str(output).unwrap()
}

#[test]
fn each_document_gets_its_own_language_with_or_without_learning() {
    let folder = Folder::new();
    folder.run("train --no-learning -o model", "").ok();
    for flags in ["--no-learning", "-m model", "--quiet"] {
        let run = folder.run(&format!("segment --to spans {flags}"), shard());
        assert_eq!((run.stderr.as_str(), span_languages(&run.stdout)), ("", codes().into()), "{flags}");
    }
}

#[test]
fn without_learning_a_pipe_is_not_copied() {
    let folder = Folder::new();
    let text = format!("{}\n\n{}\n", SENTENCES[0].1, "1234567 ".repeat(200_000));
    let mut command = folder.command("segment --no-learning -l en,de --to spans");
    let output = Run::of(command.env("TMPDIR", folder.path("missing")), text.as_bytes()).ok();
    assert_eq!(span_languages(&output), ["en", "und"]);
}

#[test]
fn no_learning_refuses_what_only_learning_can_use() {
    let folder = Folder::with_model().with("list", "und");
    for flags in [
        "-l 2",
        "-m model",
        "--no-builtin",
        "--method hmm",
        "--words de=list",
        "--sample de=list",
        "--labels list",
    ] {
        folder.run(&format!("segment --no-learning {flags}"), "a").fails(2, &["--no-learning"]);
    }
}

#[test]
fn writers_name_the_languages_that_occur_and_no_others() {
    let utterances: String =
        SENTENCES[..3].iter().map(|(_, sentence)| format!("*A:\t{sentence} .\n")).collect();
    let folder = Folder::new().with("a.cha", format!("@UTF8\n@Begin\n@Languages:\teng\n{utterances}@End\n"));
    let run = |format: &str| folder.run(&format!("segment a.cha --no-learning --to {format}"), "").ok();
    let chat = run("chat");
    let header = chat.lines().find_map(|line| line.strip_prefix("@Languages:\teng, ")).expect(&chat);
    assert!(["deu, fra", "fra, deu"].contains(&header) && chat.contains("[- fra] Nous"), "{chat}");
    assert_eq!(run("conllu").matches("Lang=fr").count(), 15);
    let colors = run("color");
    assert!(
        colors.contains("[de Wir") && colors.lines().next().unwrap().matches('■').count() == 1,
        "{colors}"
    );
    let tokens = folder.run("segment --no-learning", shard()).ok();
    let mut labels: Vec<_> = rows(&tokens).iter().map(|row| row[1]).collect();
    labels.dedup();
    assert_eq!(labels, codes());
}

#[test]
fn analyses_count_every_language() {
    let folder = Folder::new();
    let stats = json(&folder.run("stats --no-learning --by document --to json", shard()).ok());
    assert_eq!(list(&stats, "languages").len(), 14);
    let third = list(&stats["breakdowns"][0]["groups"][2], "languages");
    assert_eq!((third.len(), &third[0]["language"]), (1, &"fr".into()));
    let page = folder.run("report --no-learning", shard()).ok();
    assert!(page.contains("2 more languages") && page.contains("Georgian") && !page.contains("Swahili"));

    let document = |(code, sentence): (&str, &str)| {
        sentence.split(' ').fold(format!("# doc = {code}\n"), |rows, word| format!("{rows}{word}\t{code}\n"))
    };
    let gold = SENTENCES.map(document).join("\n");
    let scores = json(&folder.run("evaluate - --no-learning --to json", &gold).ok());
    assert_eq!((list(&scores, "languages").len(), &scores["accuracy"]), (14, &100.0.into()));
    let table =
        folder.run("review --no-learning --from tokens", gold.replace("matinée\tfr", "matinée\tde")).ok();
    assert!(table.lines().count() == 2 && table.contains(",matinée,"), "{table}");
}

#[test]
fn the_summary_lists_the_largest_dozen() {
    let summary = Folder::new().run("train -o model", (shard() + "\n\n").repeat(20)).stderr;
    assert!(summary.contains("Learnt 14 languages") && summary.contains("and 2 more"), "{summary}");
    assert_eq!(
        summary
            .lines()
            .filter(|line| codes().contains(&line.trim_start().split(' ').next().unwrap()))
            .count(),
        12
    );
}
