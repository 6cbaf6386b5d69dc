"""Whole documents' languages: on a Document, as dicts, filtered, in Arrow and in spaCy."""

import json
import pickle

import pandas
import polars
import pyarrow
import pytest
import spacy
from support import AWKWARD, SENTENCE, command

import langseam
from langseam import Model

FRENCH = "Nous avons attendu le bus toute la matinée"
POLISH = "Czekaliśmy na autobus przez cały ranek"


@pytest.fixture(scope="module")
def builtin():
    return Model.builtin()


@pytest.fixture(scope="module")
def texts(lines):
    return [*AWKWARD, *lines[:200], "\n".join(lines * 25)]


def test_a_document_has_its_languages(builtin):
    document = builtin.segment(SENTENCE)
    assert (document.shares, document.mixed) == ({"en": 0.5, "es": 0.5}, True)
    assert {document.language, document.alternatives[0].language} == {"en", "es"}
    french, empty = builtin.segment([FRENCH, "?"])
    assert (french.language, french.shares, french.mixed) == ("fr", {"fr": 1.0}, False)
    assert french.confidence > 0.9
    assert (empty.language, empty.confidence, empty.shares, empty.alternatives) == ("und", 0, {}, [])
    again = pickle.loads(pickle.dumps(document))
    assert again.to_dict() == document.to_dict()


def test_a_close_relative_is_the_alternative(builtin):
    document = builtin.segment("Ne znam gdje je")
    assert {document.language, document.alternatives[0].language} <= {"bs", "hr", "sr"}
    assert document.confidence + sum(other.confidence for other in document.alternatives) <= 1.002


def test_python_gives_the_command_s_answers(model, model_file, texts, tmp_path):
    path = tmp_path / "texts.jsonl"
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    output = command("identify", path, "--model", model_file)
    assert model.identify(texts) == [json.loads(line)["langseam"] for line in output.split("\n")[:-1]]
    output = command("filter", path, "--model", model_file, "--keep=bg", "--min-share=0.8", "--mixed")
    kept = [json.loads(line)["text"] for line in output.split("\n")[:-1]]
    assert kept and model.filter(texts, keep="bg", min_share=0.8, mixed=True) == kept


def test_filter_returns_what_it_was_given():
    assert langseam.filter([FRENCH, None, POLISH], no_learning=True, drop=["fra"]) == [POLISH]
    [document] = langseam.filter([langseam.Text(FRENCH, id=7)], no_learning=True, keep="fr")
    assert document.id == "7"
    assert langseam.identify([None, POLISH], no_learning=True)[0] is None
    with pytest.raises(ValueError, match="`keep`"):
        langseam.filter([FRENCH])
    with pytest.raises(TypeError, match="no option `keep`"):
        langseam.segment(FRENCH, keep="fr")


def test_dicts_make_an_arrow_table_whatever_comes_first(builtin):
    rows = [document.to_dict() for document in builtin.segment([SENTENCE, POLISH, ""])]
    assert rows[1]["spans"] == [{"text": POLISH, "start": 0, "end": len(POLISH), "language": "pl"}]
    schema = pyarrow.Table.from_pylist(rows[:1]).schema
    assert pyarrow.Table.from_pylist(rows, schema).to_pylist() == rows == json.loads(json.dumps(rows))


def test_a_column_has_the_same_answers(model, texts):
    def rounded(value):
        if isinstance(value, dict):
            return {
                key: rounded(item) for key, item in value.items() if key not in ["text", "spans", "tokens"]
            }
        if isinstance(value, list):
            return list(map(rounded, value))
        return round(value, 3) if isinstance(value, float) else value

    given = [None, *texts]
    expected = rounded([document and document.to_dict() for document in model.segment(given)])
    column = model.identify_arrow(pyarrow.array(given))
    column.validate(full=True)
    assert rounded(column.to_pylist()) == expected
    assert rounded(model.identify_arrow(polars.Series(given)).to_list()) == expected
    assert model.identify_arrow(pyarrow.array([], pyarrow.string())).type == column.type


def test_null_rows_of_a_struct_stay_null(model):
    rows = pyarrow.StructArray.from_arrays([["utre", "utre"]], ["text"], mask=pyarrow.array([True, False]))
    assert model.segment_arrow(rows).is_null().to_pylist() == [True, False]
    assert model.identify_arrow(pandas.Series([float("nan")] * 2)).isna().all()
    assert model.segment_arrow(polars.DataFrame({"text": [None]})).to_list() == [None]


def test_spacy_finds_the_component_and_saves_its_model(model, tmp_path):
    nlp = spacy.blank("en")
    component = nlp.add_pipe("langseam", config={"languages": ["en", "es"]})
    doc = nlp("I didn't tell her que no puedo ir, and she was not happy!")
    assert [token._.langseam_language for token in doc][:10] == [*["en"] * 5, *["es"] * 4, None]
    assert (doc._.langseam_language, doc._.langseam_mixed) == ("en", True)
    assert [(span.text, span.label_) for span in doc.spans["langseam"]][1] == ("que no puedo ir,", "es")

    component.model = model
    nlp.to_disk(tmp_path)
    docs = spacy.load(tmp_path).pipe(["utre sum wkaschti", "", "aber nur kurz"], n_process=2, batch_size=1)
    assert [doc._.langseam_language for doc in docs] == ["bg", "und", "de"]
