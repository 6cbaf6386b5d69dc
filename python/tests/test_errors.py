"""Errors and advice."""

import shutil
from pathlib import Path

import pytest
from support import MAIL, SENTENCE

import langseam
from langseam import Advice, Model


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"languages": 0}, "from 1 to 8"),
        ({"languages": ["de", "deu"]}, "twice"),
        ({"languages": "german"}, "no language code"),
        ({"languages": []}, "no language code"),
        ({"method": "best"}, "auto, em, annealing, hmm, lda"),
        ({"order": 3}, "`order` goes only with `method` em"),
        ({"method": "em", "order": 9}, "order"),
        ({"method": "em", "words": {"de": ["und"]}}, "`words` goes only with"),
        ({"method": "annealing", "gamma": float("nan")}, "γ|gamma"),
        ({"seed": -1}, "`seed`"),
        ({"threads": 0}, "from 1 to 1024"),
        ({"words": {"german": ["und"]}}, "no language code"),
        ({"words": {"de": []}}, "holds no word"),
        ({"words": {"de": {"und": -1}}}, "negative"),
        ({"labels": [("de", "Mensa")]}, "holds no word"),
        ({"document": "line"}, "for files"),
    ],
    ids=str,
)
def test_bad_options_are_value_errors(options, message, capfd):
    for job in [langseam.segment, langseam.train, langseam.stats]:
        with pytest.raises(ValueError, match=message) as caught:
            job([SENTENCE], **options)
        assert "--" not in str(caught.value)
    assert capfd.readouterr() == ("", "")


def test_options_that_a_call_does_not_have(model, lines):
    with pytest.raises(TypeError, match="no option `langs`"):
        langseam.segment(SENTENCE, langs=2)
    with pytest.raises(TypeError, match="no option `languages`"):
        model.segment(SENTENCE, languages=2)
    with pytest.raises(ValueError, match="`model` cannot be used with `languages`"):
        langseam.stats(lines, 2, model=model)
    with pytest.raises(ValueError, match="`given_labels` cannot be used with `model`"):
        langseam.stats(lines, given_labels=True, model=model)
    with pytest.raises(TypeError, match="labelled already"):
        langseam.stats(model.segment(lines))


def test_the_system_s_refusals_are_os_errors(model, tmp_path):
    missing = tmp_path / "missing" / "file"
    for call in [
        lambda: Model.load(missing),
        lambda: model.save(missing),
        lambda: model.segment([MAIL, missing]),
        lambda: langseam.evaluate(str(missing)),
        lambda: langseam.train(MAIL, words={"de": missing}),
        lambda: langseam.report(MAIL, output=missing),
    ]:
        with pytest.raises(FileNotFoundError, match=str(missing)):
            call()


def test_bad_content_is_our_error(model, model_file, tmp_path):
    with pytest.raises(langseam.Error, match="not a langseam model"):
        Model.load(MAIL)
    with pytest.raises(langseam.Error, match="truncated"):
        Model.from_bytes(model_file.read_bytes()[:100])
    path = tmp_path / "old.txt"
    path.write_bytes("utre\nPrüfung".encode("latin-1"))
    with pytest.raises(langseam.Error, match="old.txt: line 2.*`encoding=.windows-1252=.*old.txt"):
        model.segment(path)
    assert model.segment(path, encoding="latin-1")[0].text == "utre\nPrüfung"
    (tmp_path / "new.txt").write_text("Größe", encoding="utf-8")
    documents = model.segment(tmp_path, encoding={"latin-1": path})
    assert [document.text for document in documents] == ["Größe", "utre\nPrüfung"]


def test_an_iterable_s_own_error_comes_through(lines):
    def failing():
        yield from lines * 20
        raise KeyError("mine")

    for job in [langseam.train, langseam.segment]:
        with pytest.raises(KeyError, match="mine"):
            job(failing())


def test_a_report_never_replaces_its_input(tmp_path):
    path = Path(shutil.copy(MAIL, tmp_path))
    with pytest.raises(ValueError, match="would overwrite"):
        langseam.report(path, output=path)
    assert path.read_bytes() == MAIL.read_bytes()


def test_only_force_replaces_a_file_of_another_kind(model, tmp_path):
    path = tmp_path / "notes.txt"
    for write in [model.save, lambda path, **force: langseam.report(MAIL, model=model, output=path, **force)]:
        path.write_text("my notes")
        with pytest.raises(ValueError, match="notes.txt exists.*`force`"):
            write(path)
        assert path.read_text() == "my notes"
        write(path, force=True)
        write(path)


def test_too_little_text_gets_advice_at_the_caller_s_line():
    with pytest.warns(Advice, match="too little text.*`languages`") as caught:
        model = langseam.train(["qwrt zxcv"], builtin=False)
    assert [warning.filename for warning in caught] == [__file__]
    assert model.languages == () and model.summary["notes"] == [str(caught[0].message)]
    with pytest.warns(Advice, match="too little text"):
        assert [token.language for token in model.segment("qwrt!").tokens] == ["und", "_"]


def test_an_unreadable_file_among_others_gets_advice(model, tmp_path):
    (tmp_path / "a.txt").write_bytes(b"\xff\xff\xff")
    (tmp_path / "b.txt").write_text("utre")
    with pytest.warns(Advice, match="a.txt"):
        assert [document.text for document in model.segment(tmp_path)] == ["utre"]


def test_a_file_name_as_a_string_gets_advice():
    with pytest.raises(Advice, match="pathlib.Path"):
        langseam.train(str(MAIL))


def test_what_is_left_out_of_mail_is_told():
    with pytest.warns(Advice, match="as quotation.*`keep_quoted`"):
        own = langseam.segment(MAIL, ["bg", "de"])
    whole = langseam.segment(MAIL, ["bg", "de"], keep_quoted=True)
    assert sum(len(mail.tokens) for mail in own) < sum(len(mail.tokens) for mail in whole)
