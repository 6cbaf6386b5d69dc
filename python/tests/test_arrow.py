import pandas
import polars
import pyarrow
import pyarrow.parquet
import pytest
from support import AWKWARD, labels, rounded

import langseam


@pytest.fixture(scope="module")
def texts(lines):
    return [None, *AWKWARD, None, *lines, None]


@pytest.fixture(scope="module")
def spans(model, texts):
    return [document and labels(document)["spans"] for document in model.segment(texts)]


@pytest.mark.parametrize(
    "layout",
    [
        "string",
        "large_string",
        "string_view",
        "binary",
        pyarrow.dictionary(pyarrow.int16(), pyarrow.string()),
    ],
    ids=str,
)
def test_every_layout_sliced_and_chunked(model, texts, spans, layout):
    array = pyarrow.array(texts, layout)
    for cut in [slice(None), slice(3, 50), slice(9, None), slice(5, 5)]:
        result = model.segment_arrow(array[cut])
        result.validate(full=True)
        assert result.to_pylist() == spans[cut]
    chunked = model.segment_arrow(pyarrow.chunked_array([array[:7], array[7:7], array[7:]]))
    assert isinstance(chunked, pyarrow.ChunkedArray) and chunked.to_pylist() == spans
    assert model.segment(array) == model.segment(texts)


def test_tokens(model, texts):
    result = model.segment_arrow(pyarrow.array(texts), to="tokens")
    result.validate(full=True)
    expected = [document and labels(document)["tokens"] for document in model.segment(texts)]
    assert list(map(rounded, result.to_pylist())) == expected


def test_many_rows_and_long_ones(model, lines):
    texts = [*lines * 10, "\n".join(lines * 25), None, *lines * 10]
    expected = [document and labels(document)["spans"] for document in model.segment(texts)]
    assert model.segment_arrow(pyarrow.array(texts), threads=3).to_pylist() == expected


def test_columns_with_nothing_in_them(model):
    layout = model.segment_arrow(pyarrow.array(["utre"])).type
    for column in [
        pyarrow.nulls(2),
        pyarrow.chunked_array([], pyarrow.string()),
        pyarrow.array([None, None], pyarrow.string()).dictionary_encode(),
        pyarrow.array([None], pyarrow.string()).dictionary_encode(null_encoding="encode"),
    ]:
        result = model.segment_arrow(column)
        assert result.type == layout and result.to_pylist() == [None] * len(column)
    assert model.segment_arrow(polars.Series([None, None])).to_list() == [None, None]
    assert model.segment_arrow(pandas.Series([None, None])).isna().all()


@pytest.mark.parametrize("layout", [polars.String, polars.Categorical])
def test_polars(model, texts, spans, layout):
    frame = polars.DataFrame({"text": texts}, {"text": layout})
    assert frame.with_columns(model.segment_arrow(frame["text"]))["spans"].to_list() == spans


@pytest.mark.parametrize(
    "layout", [object, "string", "category", pandas.ArrowDtype(pyarrow.string())], ids=str
)
def test_pandas_keeps_its_index(model, texts, spans, layout):
    frame = pandas.DataFrame({"text": pandas.Series(texts, dtype=layout)}).iloc[::-1]
    frame["spans"] = model.segment_arrow(frame["text"])
    assert pyarrow.array(frame.sort_index()["spans"]).to_pylist() == spans


def test_any_other_library_gets_a_column(model, texts, spans):
    class Foreign:
        def __arrow_c_array__(self):
            return pyarrow.array(texts).__arrow_c_array__()

    column = model.segment_arrow(Foreign())
    assert isinstance(column, langseam.Column) and len(column) == len(texts)
    assert pyarrow.table(column)["spans"].to_pylist() == polars.DataFrame(column)["spans"].to_list() == spans


def test_parquet_streams_into_train(texts, tmp_path):
    table = pyarrow.table({"text": texts})
    batches = pyarrow.RecordBatchReader.from_batches(table.schema, table.to_batches(100))
    assert langseam.train(batches).to_bytes() == langseam.train(texts).to_bytes()


def test_offsets_past_two_gigabytes(model):
    start = 2**31 + 5
    # Its pages are never touched, so they take no memory.
    data = pyarrow.allocate_buffer(start + 9)
    memoryview(data).cast("B")[start:] = b"und nicht"
    offsets = pyarrow.array([0, start, start + 9], pyarrow.int64()).buffers()[1]
    array = pyarrow.Array.from_buffers(pyarrow.large_string(), 2, [None, offsets, data])
    assert model.segment_arrow(array[1:]).to_pylist() == [[{"start": 0, "end": 9, "language": "de"}]]
    with pytest.raises(langseam.Error, match="index 0 is larger than 2 GiB"):
        model.segment_arrow(array)


def test_what_is_no_column_of_text_is_refused(model):
    def failing():
        yield pyarrow.record_batch({"text": ["utre"]})
        raise OSError("the disk is gone")

    with pytest.raises(langseam.Error, match="the disk is gone"):
        model.segment_arrow(
            pyarrow.RecordBatchReader.from_batches(pyarrow.schema({"text": "string"}), failing())
        )
    # The second is half a character, which the third completes.
    for job in [model.segment_arrow, langseam.train]:
        with pytest.raises(langseam.Error, match="index 1 is not UTF-8"):
            job(pyarrow.array([b"utre", b"\xc3", b"\xbc"]).view(pyarrow.string()))
    with pytest.raises(TypeError, match="not Int64"):
        model.segment_arrow(pyarrow.array([1]))
    with pytest.raises(TypeError, match="not the whole table"):
        model.segment_arrow(pyarrow.table({"id": [1], "text": ["utre"]}))
    with pytest.raises(TypeError, match="not the whole table"):
        model.segment(pandas.DataFrame({"id": [1], "text": ["utre"]}))
    with pytest.raises(TypeError, match="not list"):
        model.segment_arrow(["utre"])
    with pytest.raises(ValueError, match="`to` must be"):
        model.segment_arrow(pyarrow.array(["utre"]), to="words")
