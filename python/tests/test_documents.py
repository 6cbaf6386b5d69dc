import copy
import gc
import pickle
import random
from collections.abc import Sequence
from html.parser import HTMLParser

import numpy
import pandas
import pytest
from support import AWKWARD, SENTENCE, labels

import langseam
from langseam import Span, Text


def check_offsets(document, text):
    assert document.text == text
    assert all(text[token.start : token.end] == token.text for token in document.tokens)
    assert "".join(span.text for span in document.spans) == text
    assert all(text[span.start : span.end] == span.text != "" for span in document.spans)


def test_a_sentence_needs_no_model():
    document = langseam.segment(SENTENCE)
    assert document.spans == [
        Span("I told her ", 0, 11, "en"),
        Span("que no puedo ir ", 11, 27, "es"),
        Span("tomorrow", 27, 35, "en"),
    ]
    assert repr(document) == "<Document en:'I told her ' es:'que no puedo ir ' en:'tomorrow'>"
    assert [span.language for span in langseam.segment(SENTENCE, "eng,spa").spans] == ["eng", "spa", "eng"]


def test_offsets_slice_any_string(model):
    rng = random.Random(1)
    parts = [*AWKWARD, "\ud83d", "\ude00", "\udcff", "Prüfungta", " ", "\n", "да", "utre", "der"]
    texts = AWKWARD + ["".join(rng.choices(parts, k=rng.randrange(12))) for _ in range(500)]
    for text, document in zip(texts, model.segment(texts), strict=True):
        check_offsets(document, text)
        assert document == model.segment(text)


def test_a_split_follows_code_points(mails):
    split = [token for mail in mails for token in mail.tokens if token.split]
    assert any(not token.text.isascii() for token in split)
    assert all(token.split.replace("§", "") == token.text for token in split)


@pytest.mark.parametrize(
    "container", [tuple, iter, numpy.array, pandas.Series, lambda texts: (text for text in texts)]
)
def test_any_iterable_is_as_good_as_a_list(model, lines, container):
    assert model.segment(container(lines)) == model.segment(lines)
    assert model.segment(container([])) == []


def test_what_is_missing_stays_none(model):
    expected = [None, model.segment("utre"), None, None]
    assert model.segment([None, "utre", float("nan"), pandas.NA]) == expected
    assert model.segment(pandas.Series([None, "utre", None, None], dtype="string")) == expected
    assert model.segment(None) is None


def test_threads_and_chunks_change_nothing(model, lines):
    documents = model.segment(lines * 30, threads=3)
    assert documents == model.segment(lines, threads=1) * 30


@pytest.mark.parametrize("wrong", [b"bytes", 7, {"a": "b"}, [7], [b"x"], pandas.DataFrame({"text": ["a"]})])
def test_what_is_no_text_is_refused(model, wrong):
    with pytest.raises(TypeError):
        model.segment(wrong)


def test_views_are_sequences(mails):
    tokens = mails[0].tokens
    whole = list(tokens)
    assert isinstance(tokens, Sequence) and len(tokens) == len(whole) > 20
    for index in [0, -1, numpy.int64(3), slice(2, 9), slice(None, None, -2), slice(10**6, None)]:
        assert tokens[index] == whole[index]
    for index in [len(whole), -len(whole) - 1]:
        with pytest.raises(IndexError):
            tokens[index]
    assert list(reversed(tokens)) == whole[::-1]
    assert whole[3] in tokens and tokens.index(whole[3]) == 3 and tokens.count(whole[3]) == 1
    assert tokens == whole and tokens != whole[1:] and tokens != 7
    assert list(pandas.DataFrame(tokens).columns) == list(langseam.Token._fields)


def test_results_pickle_and_compare(model, mails):
    tagged = model.segment(Text([{"form": "utre", "upos": "ADV"}], id=7, metadata={"speaker": "Ana"}))
    for document in [*mails[:3], *model.segment([*AWKWARD, "\ud83d"]), tagged]:
        again = pickle.loads(pickle.dumps(document))
        assert again == document == copy.deepcopy(document) and hash(again) == hash(document)
        assert (again.id, again.metadata, again.columns) == (document.id, document.metadata, document.columns)
        assert pickle.loads(pickle.dumps(document.tokens)) == document.tokens
    assert mails[0] != mails[1] and mails[0] != mails[0].text
    assert langseam.segment(SENTENCE) != model.segment(SENTENCE)
    # A document takes nothing of its batch along.
    assert len(pickle.dumps(model.segment(["utre"] + ["der Mensa"] * 1000)[0])) < 300


def test_ready_made_tokens_stay_as_they_are(model):
    forms = ["New York", "", "\n", "don't!", "\ud83d", "😀", "utre"]
    [document] = model.segment([forms])
    assert [token.text for token in document.tokens] == forms
    check_offsets(document, " ".join(forms))
    assert len(model.segment(Text([])).tokens) == 0


def test_a_text_carries_sentences_columns_and_metadata(model):
    sentences = [
        ["Sdrawej", {"form": "Ana", "upos": "PROPN"}],
        [{"form": "utre", "note": "a\tb", "upos": None}],
    ]
    made = Text(sentences, id="a1", metadata={"speaker": "Ivo", "age": 30, "town": None})
    for text in [made, pickle.loads(pickle.dumps(made))]:
        document = model.segment(text)
        assert (document.text, document.id) == ("Sdrawej Ana\nutre", "a1")
        assert document.metadata == {"speaker": "Ivo", "age": "30"}
        assert document.columns == {"upos": ["_", "PROPN", "_"], "note": ["_", "_", "a b"]}
    for wrong in [[("utre", "ADV")], [{"upos": "ADV"}], [[["utre"]]]]:
        with pytest.raises(TypeError):
            Text(wrong)


class Shown(HTMLParser):
    def __init__(self, document):
        super().__init__()
        self.tags, self.text, self.styles = set(), "", {}
        self.feed(document._repr_html_())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.styles |= {dict(attributes).get("title"): dict(attributes).get("style")}

    def handle_data(self, data):
        self.text += data


def test_a_notebook_shows_text_as_text(model):
    text = '<script>alert("utre")</script> &amp; <img src=x onerror=y> $5 der Mensa $6'
    shown = Shown(model.segment(text))
    assert shown.tags <= {"div", "span", "small", "i", "b"} and shown.text.startswith(text)
    for text in [*AWKWARD, "\ud83d"]:
        assert b"\x1b" not in model.segment(text)._repr_html_().encode()


def test_a_notebook_colours_each_language_and_cuts_long_texts(model, lines):
    document = model.segment("\n".join(lines * 5))
    shown = Shown(document)
    assert shown.styles["bg"] != shown.styles["de"]
    assert len(shown.text) < 21_000 and "…" in shown.text
    assert len(repr(document)) < 500 and repr(document.tokens).endswith(" more]")
    assert labels(document)["spans"][-1]["end"] == len(document.text)


@pytest.mark.parametrize("enabled", [True, False])
def test_a_long_list_leaves_the_cycle_collector_as_it_was(model, enabled):
    (gc.enable if enabled else gc.disable)()
    try:
        assert len(model.segment(["utre sum wkaschti"] * 30_000)) == 30_000
        assert gc.isenabled() == enabled
    finally:
        gc.enable()
