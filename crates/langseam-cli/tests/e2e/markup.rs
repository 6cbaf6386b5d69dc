//! Inputs whose markup, speakers and notes are no words.

use serde_json::Value;

use crate::harness::{Folder, Run, rows};

const PAGE: &str =
    "<html><style>p { color: red }</style>\r\n<p class=\"é\">Ma&ntilde;ana <b>va</b>mos</p><p>ya";
const GRID: &str = "\"ooTextFile\"\n\"TextGrid\"\n0\n2\n<exists>\n1\n\"IntervalTier\"\n\"Ana\"\n0\n2\n1\n0\n2\n\"no quiero ir\"\n";

#[test]
fn offsets_point_into_the_source() {
    let output = Folder::with_model().run("segment --model model --to jsonl", PAGE).ok();
    let document: Value = serde_json::from_str(&output).unwrap();
    let source = |token: &Value| -> String {
        let [start, end] = ["start", "end"].map(|key| token[key].as_u64().unwrap() as usize);
        PAGE.chars().take(end).skip(start).collect()
    };
    let tokens: Vec<_> = document["tokens"].as_array().unwrap().iter().map(source).collect();
    assert_eq!(tokens, ["Ma&ntilde;ana", "va</b>mos", "ya"]);
}

#[test]
fn a_page_is_shown_without_the_blanks_of_its_markup() {
    let page = "<p>Buenos <a href=\"a\"><b>d</b>ías</a>, amigos</p>\n\n<p>hasta luego</p>";
    let folder = Folder::new().with("a.html", page);
    let mut command = folder.command("segment a.html --no-learning --languages es --to color");
    let output = Run::of(command.env("NO_COLOR", "1"), b"").ok();
    assert!(output.contains("\n[es Buenos días, amigos]\n[es hasta luego]"), "{output}");
}

#[test]
fn each_file_of_a_folder_is_read_in_its_own_format() {
    let folder = Folder::new()
        .with("in/a.html", PAGE)
        .with("in/a_files/a.css", "p { color: red }")
        .with("in/a_files/a.png", b"\x89PNG\0")
        .with("in/b.md", "```\ncode\n```\nhola\n")
        .with("in/c.srt", "1\n00:00:01,000 --> 00:00:02,000\n<i>hola</i>\n")
        .with("in/d.txt", "Interviewer: Hola. [laughs]\nAna: Hola.\n")
        .with("in/e.TextGrid", GRID);
    folder.run("segment in --no-learning --languages es,en -o out/", "").ok();
    assert!(!folder.path("out/a_files").exists());
    let read = |name: &str| String::from_utf8(folder.read(&format!("out/{name}"))).unwrap();
    for (name, tokens) in [("a.html", 3), ("b.md", 1), ("c.srt", 1), ("d.txt", 4)] {
        assert_eq!(rows(&read(&format!("{name}.tokens"))).len(), tokens, "{name}");
    }
    assert!(read("e.TextGrid").ends_with("\"Ana-languages\"\n0\n2\n1\n0\n2\n\"es\"\n"));
}

#[test]
fn a_format_that_is_not_read_is_refused_unless_it_is_called_text() {
    let folder = Folder::with_model().with("a.rtf", "{\\rtf1 hola}");
    folder.run("segment a.rtf --model model", "").fails(1, &["a.rtf", "RTF", ".docx", "--from text"]);
    assert!(folder.run("segment a.rtf --model model --from text", "").ok().contains("hola"));
}
