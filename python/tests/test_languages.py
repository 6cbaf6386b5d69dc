"""Candidates, the built-in model, and merged classes."""

import pickle
import warnings

import pyarrow
import pytest
from support import MAIL, SENTENCE

import langseam
from langseam import Model

SENTENCES = {
    "de": "Wir haben den ganzen Morgen auf den Bus gewartet",
    "fr": "Nous avons attendu le bus toute la matinée",
    "pl": "Czekaliśmy na autobus przez cały ranek",
    "el": "Περιμέναμε το λεωφορείο όλο το πρωί",
    "tr": "Bütün sabah otobüsü bekledik ve sonra eve yürüdük",
}
MIXED = "utre sum wkaschti, aber nur kurz"


def languages(document):
    return [span.language for span in document.spans]


def test_the_builtin_model_labels_each_text_by_itself():
    model, texts = Model.builtin(), list(SENTENCES.values())
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        documents = model.segment(texts)
    assert [languages(document) for document in documents] == [[code] for code in SENTENCES]
    assert documents == [model.segment(text) for text in texts] == langseam.segment(texts, no_learning=True)
    assert model.languages == () and repr(model).endswith("built-in languages>")
    assert pickle.loads(pickle.dumps(model)).segment(texts) == documents
    spans = model.segment_arrow(pyarrow.array(texts)).to_pylist()
    assert [span["language"] for [span] in spans] == list(SENTENCES)


def test_candidates_and_exclusions_narrow_the_choice():
    assert languages(Model.builtin(["en-US", "es-MX", "zh"]).segment(SENTENCE)) == ["en-US", "es-MX", "en-US"]
    assert "fr" not in languages(Model.builtin(exclude=["la", "fr"]).segment(SENTENCES["fr"]))
    assert "fr" not in languages(langseam.segment(SENTENCES["fr"], exclude="la,fr"))


@pytest.mark.parametrize(
    "options", [{"languages": 2}, {"builtin": False}, {"method": "hmm"}, {"words": {"de": ["und"]}}]
)
def test_no_learning_refuses_what_only_learning_can_use(options):
    with pytest.raises(ValueError, match="no_learning"):
        langseam.segment(SENTENCE, no_learning=True, **options)


@pytest.mark.parametrize(
    "merge", ["bg,de=qaa", ["bg=qaa", "de=qaa"], {"bg": "qaa", "de": "qaa"}, {("bg", "de"): "qaa"}]
)
def test_classes_are_merged_in_any_spelling(model, merge):
    assert model.merged(merge).languages == ("qaa",)
    assert languages(model.segment(MIXED, merge=merge)) == ["qaa"]
    assert model.languages == ("bg", "de")


def test_a_merge_goes_with_learning_and_with_a_model(model):
    renamed = langseam.train(MAIL, ["bg", "de"], merge={"bg": "bg-Latn"})
    assert renamed.to_bytes() == model.merged("bg=bg-Latn").to_bytes()
    assert languages(renamed.segment(MIXED)) == ["bg-Latn", "de"]
    assert langseam.stats(MIXED, model=model, merge="de=gsw")["languages"] == ["bg", "gsw"]
    with pytest.raises(ValueError, match="no class `L1` to merge; the model has bg, de"):
        model.merged("L1=nhi")


def test_a_pickled_document_holds_only_its_own_languages(model):
    german, _ = model.merged("bg=bg-Latn").segment([SENTENCES["de"], MIXED])
    data = pickle.dumps(german)
    # The built-in languages' codes alone would take several kilobytes.
    assert len(data) < 500
    assert pickle.loads(data) == german and pickle.loads(data)._repr_html_() == german._repr_html_()


def test_a_document_pickled_with_all_its_models_codes_opens():
    state = ("ja", ["_", "und", "bg", "de"], [(0, 3)], [(0, 2, 0, 990, 3, 0)], None)
    assert tuple(langseam.Document._unpickle(*state).tokens[0]) == ("ja", 0, 2, "de", "word", 0.99, None)
