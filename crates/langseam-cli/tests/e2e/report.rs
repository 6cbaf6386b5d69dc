//! `report` as a command. The page itself is tested in a browser, by `scripts/check_report.py`.

use crate::harness::{Folder, text};

#[test]
fn the_page_is_the_same_on_any_number_of_threads() {
    let folder = Folder::with_model().with("a.txt", text(4000).replace(".\n", ".\n\n"));
    let page =
        |threads| folder.run(&format!("report a.txt -m model --resamples 20 --threads {threads}"), "").ok();
    let one = page(1);
    assert!(one.contains("words in 4,000 documents") && one == page(3));
}

#[test]
fn a_failure_leaves_every_file_as_it_was() {
    let folder =
        Folder::with_model().with("a.txt", text(20)).with("old.html", "old").with("b.tokens", "so\t_\n");
    folder.run("report a.txt -m model -o ./a.txt", "").fails(2, &["overwrite"]);
    folder.run("report b.tokens --given-labels --force -o old.html", "").fails(1, &["--given-labels"]);
    folder.run("report a.txt -m model --topic-column theme --force -o old.html", "").fails(2, &["theme"]);
    assert_eq!((folder.read("a.txt"), folder.read("old.html")), (text(20).into(), "old".into()));
}

#[test]
fn one_of_a_thing_is_in_the_singular() {
    let page = Folder::new().run("report --given-labels", "ja\tde\nda\tbg\nne\tbg\n").ok();
    assert!(["<dt>switch<", "<dt>longer run<", "<dt>mixed words<"].iter().all(|count| page.contains(count)));
}
