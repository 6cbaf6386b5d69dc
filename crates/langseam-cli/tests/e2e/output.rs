use std::fs::{self, File};
use std::io::Read;

use crate::harness::*;

#[test]
fn the_extension_chooses_the_format() {
    let folder = Folder::with_model();
    for (name, start) in [("out.jsonl", "{\"id\""), ("out.spans", "1\t0\t"), ("out.txt", "# columns")] {
        assert_eq!(folder.run(&format!("segment -m model -o {name}"), "word").ok(), "");
        assert!(folder.read(name).starts_with(start.as_bytes()));
    }
}

#[test]
fn a_failure_leaves_the_earlier_output_and_nothing_else() {
    let folder = Folder::with_model().with("out", "earlier");
    folder
        .run("segment -m model --force -o out", [text(9000).as_bytes(), b"\xff"].concat())
        .fails(1, &["line 9001"]);
    assert_eq!(folder.read("out"), b"earlier");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
    folder.run("segment -o missing/out", "word").fails(1, &["cannot write missing/out"]);
}

#[test]
fn nothing_that_is_read_is_overwritten() {
    let folder = Folder::with_model().with("in/a.txt", "word").with("list", "word");
    fs::hard_link(folder.path("in/a.txt"), folder.path("link")).unwrap();
    for arguments in [
        "segment in/a.txt -o ./in/a.txt",
        "segment in -o link",
        "segment -m model -o model",
        "segment --words de=list -o list",
        "train in -o in/a.txt",
        "evaluate list -o list",
    ] {
        folder.run(arguments, "").fails(2, &["would overwrite"]);
    }
    let open = || File::options().read(true).append(true).open(folder.path("list")).unwrap();
    Run::of(folder.command("segment -o list").stdin(open()), b"").fails(2, &["would overwrite"]);
    Run::of(folder.command("segment list").stdout(open()), b"").fails(2, &["would overwrite"]);
    assert_eq!([folder.read("in/a.txt"), folder.read("list")], [b"word"; 2]);
}

#[test]
fn a_pipe_that_closes_midway_ends_it_quietly() {
    let folder = Folder::with_model().with("in.txt", text(9000));
    let mut child = folder.command("segment in.txt -m model").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 9]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_permissions_are_ordinary_or_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with_model().with("private", "");
    let mode = |name: &str| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
    fs::set_permissions(folder.path("private"), PermissionsExt::from_mode(0o600)).unwrap();
    symlink("private", folder.path("link")).unwrap();
    folder.run("segment -m model -o new", "word").ok();
    folder.run("segment -m model -o link", "word").ok();
    assert_eq!((mode("new"), mode("private")), (mode("model"), 0o600));
    assert_eq!(folder.read("private"), folder.read("new"));
    folder.run("segment private -o link", "").fails(2, &["would overwrite"]);
}

#[cfg(target_os = "linux")]
#[test]
fn devices_and_pipes_are_written_directly() {
    let folder = Folder::with_model().with("log", "earlier\n");
    let expected = folder.run("segment -m model", "word").ok();
    assert_eq!(folder.run("segment -m model -o /dev/null", "word").ok(), "");
    assert_eq!(folder.run("segment /dev/stdin -m model -o /dev/stdout", "word").ok(), expected);
    folder.run("segment -m model -o /dev/full", "word").fails(1, &["cannot write /dev/full"]);

    let log = File::options().append(true).open(folder.path("log")).unwrap();
    Run::of(folder.command("segment -m model -o /dev/stdout").stdout(log), b"word").ok();
    assert_eq!(folder.read("log"), format!("earlier\n{expected}").as_bytes());

    let fifo = folder.path("fifo");
    assert!(std::process::Command::new("mkfifo").arg(&fifo).status().unwrap().success());
    let reader = std::thread::spawn(move || fs::read_to_string(fifo).unwrap());
    folder.run("segment -m model -o fifo", "word").ok();
    assert_eq!(reader.join().unwrap(), expected);
}

#[test]
fn a_name_that_promises_another_format_is_refused() {
    let folder = Folder::with_model().with("a.tokens", gold(5));
    for (command, name) in [
        ("segment", "a.html"),
        ("segment", "a.XLS"),
        ("stats", "a.ods"),
        ("review", "a.ods"),
        ("report", "a.pdf"),
        ("evaluate", "a.xlsx"),
    ] {
        folder.run(&format!("{command} a.tokens -m model -o {name}"), "").fails(2, &["writes no ."]);
        assert!(!folder.path(name).exists());
    }
    folder.run("segment a.tokens -m model -o a.html --to spans", "").ok();
}
