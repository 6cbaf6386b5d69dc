use crate::harness::*;

#[test]
fn unreadable_input_is_named_with_its_cause() {
    let late = ["fine\n".repeat(30_000).as_bytes(), b"gr\xfc\xdfe\n"].concat();
    let folder = Folder::with_model()
        .with("late.txt", late)
        .with("image.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
        .with("posts.parquet", b"PAR1\x15\x04\x15\x80\x01\x15\0\0")
        .with("empty/.keep", "");
    folder.run("segment missing.txt", "").fails(1, &["cannot read missing.txt"]);
    folder.run("segment empty", "").fails(1, &["empty", "no files"]);
    folder.run("segment image.png", "").fails(1, &["image.png", "binary"]);
    folder.run("segment posts.parquet", "").fails(1, &["posts.parquet", "Parquet", "segment_arrow"]);
    folder.run("segment late.txt -m model", "").fails(1, &["late.txt: line 30001", "UTF-8", "--encoding"]);
    folder.run("segment", b"a\0b\0c\0d\0e\0").fails(1, &["standard input", "utf-16le"]);
    folder.run("segment", b"cut \xd0").fails(1, &["line 1", "UTF-8"]);
    folder.run("segment", b"\xff\xfea\0\n\0\0\xd8a\0").fails(1, &["line 2", "UTF-16LE"]);
}

#[test]
fn a_broken_table_is_named_with_its_line() {
    let folder = Folder::new();
    folder.run("segment", "# columns = word label\n").fails(1, &["line 1", "`form`"]);
    folder.run("segment --from tokens", "a\tde\n\tde\n").fails(1, &["line 2", "empty"]);
    folder.run("segment --from tokens", "ja;de\nda;bg\n").fails(1, &["line 1", "semicolons"]);
    folder.run("evaluate -", "ja\nda\n").fails(1, &["no word has a language"]);
}

#[test]
fn a_hint_that_gives_nothing_is_an_error() {
    let folder = Folder::new().with("empty", "\n").with("names", "Sofia\tname\n!\tother\n");
    folder.run("segment --words de=missing", "").fails(1, &["missing"]);
    folder.run("segment --sample de=empty", "").fails(1, &["empty", "no words"]);
    folder.run("segment --labels names", "").fails(1, &["names", "no token is labelled"]);
}

#[test]
fn a_bad_model_says_how_it_is_bad() {
    let model = Folder::with_model().read("model");
    let changed = |at: usize| {
        let mut bytes = model.clone();
        bytes[at] ^= 0x40;
        bytes
    };
    let cases = [
        (model[..model.len() / 2].to_vec(), "truncated"),
        (text(5).into_bytes(), "not a langseam model"),
        (changed(model.len() / 2), "damaged"),
        // The format's number follows the sixteen bytes that mark the file as a model.
        (changed(16), "newer"),
    ];
    for (bytes, saying) in cases {
        Folder::new().with("bad", bytes).run("segment --model bad", "a").fails(1, &["bad: ", saying]);
    }
}

#[test]
fn bad_usage_has_status_2() {
    let folder = Folder::new();
    for flags in
        ["-l 2", "--no-builtin", "--order 2", "--method auto", "--words de=x", "--sample de=x", "--labels x"]
    {
        folder.run(&format!("segment --model m {flags}"), "").fails(2, &["cannot be used with"]);
    }
    for (flags, saying) in [
        ("-l 0", "from 1 to 8"),
        ("-l 9", "from 1 to 8"),
        ("-l german,bg", "ISO 639 code is de"),
        ("-l de+bg", "as in de,tur"),
        ("- -l de bg", "-l de,bg"),
        ("-l de,DE", "twice"),
        ("--words list.txt", "de=german.txt"),
        ("--threads 0", "--threads"),
        ("--encoding klingon", "no such encoding"),
    ] {
        folder.run(&format!("segment {flags}"), "").fails(2, &[saying]);
    }
}
