"""Spark, with executors in processes of their own."""

import json
from collections import Counter

import pytest
from pyspark.sql import functions as sql
from support import AWKWARD, command_labels, labels, rounded

import langseam
import langseam.spark


@pytest.fixture(scope="module")
def texts(lines):
    return [None, *AWKWARD, *lines, None, ""]


@pytest.fixture(scope="module")
def frame(spark, texts):
    return spark.createDataFrame(list(enumerate(texts)), "id long, text string").cache()


def collected(frame, column):
    return [row.asDict(recursive=True)[column] for row in sorted(frame.collect(), key=lambda row: row.id)]


def test_executors_are_processes_of_their_own(spark):
    def executor(_):
        from pyspark import SparkFiles

        return SparkFiles.getRootDirectory()

    # In local mode, tasks would share the driver's folder.
    assert executor(None) not in spark.sparkContext.parallelize(range(2), 2).map(executor).collect()


def test_any_partitioning_gives_python_s_labels(frame, texts, model):
    expected = [document and labels(document)["spans"] for document in model.segment(texts)]
    # The last has empty partitions.
    for parts in [frame.coalesce(1), frame.repartition(5), frame.repartition(4, sql.col("text").isNull())]:
        labelled = langseam.spark.segment(parts, "text", model)
        assert labelled.columns == ["id", "text", "spans"] and collected(labelled, "spans") == expected
    assert langseam.spark.segment(frame.limit(0), "text", model).count() == 0


def test_tokens_are_the_command_s(frame, texts, model, model_file, tmp_path):
    path = tmp_path / "texts.jsonl"
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts if text and text.strip()))
    expected = [document["tokens"] for document in command_labels(path, "--model", model_file)]
    tokens = collected(langseam.spark.segment(frame, "text", model, to="tokens", output="words"), "words")
    assert [rounded(row) for row in tokens if row] == expected
    assert [row is None for row in tokens] == [text is None for text in texts]


def test_other_columns_pass_through(spark, model):
    frame = spark.sql(
        "select 1 id, timestamp'2024-03-31 02:30:00' time, map('a', 1.5) extra, "
        "named_struct('body', 'der Mensa') mail, 'utre' `a.b`"
    )
    for column, language in [("mail.body", "de"), ("a.b", "bg")]:
        [row] = langseam.spark.segment(frame, column, model).collect()
        assert row[:-1] == tuple(frame.first()) and row.spans[0].language == language
    with pytest.raises(TypeError, match="must hold strings"):
        langseam.spark.segment(frame, "id", model)
    with pytest.raises(ValueError, match="already"):
        langseam.spark.segment(frame, "a.b", model, output="ID")


def test_any_partitioning_gives_the_same_model(frame, texts):
    one, other = (
        langseam.spark.train(parts, "text", ["bg", "de"]) for parts in [frame, frame.repartition(3)]
    )
    assert one.to_bytes() == other.to_bytes()
    assert one.summary["words"] == langseam.train(texts, ["bg", "de"]).summary["words"]
    with pytest.warns(langseam.Advice, match="too little text"):
        assert langseam.spark.train(frame.where("text is null"), "text").languages == ()


def test_the_sample_is_bounded_and_even(spark, monkeypatch):
    """A corpus in sorted thirds: distinct short rows, one row over and over, and two books."""
    drawn, third = 400_000, 2_000_000
    monkeypatch.setattr(langseam.spark, "_DRAWN_BYTES", drawn)
    rows = spark.range(third // 100).select(sql.rpad(sql.format_string("a%d ", "id"), 100, "a").alias("text"))
    copies = spark.range(third // 100).select(sql.lit("b" * 100))
    words = sql.transform(
        sql.sequence(sql.lit(1), sql.lit(third // 20)), lambda n: sql.format_string("c%d%07d", "id", n)
    )
    corpus = rows.union(copies).union(spark.range(2).select(sql.array_join(words, " ")))
    sample = list(langseam.spark._sample(corpus, 0))
    assert sample == list(langseam.spark._sample(corpus.repartition(3), 0))
    sizes = Counter()
    for excerpt in sample:
        sizes[excerpt.strip()[0]] += len(excerpt)
    assert 0.8 * drawn < sizes.total() < 1.1 * drawn
    assert all(0.26 < sizes[part] / sizes.total() < 0.40 for part in "abc")
    from_books = [word for excerpt in sample for word in excerpt.split() if word[0] == "c"]
    assert {len(word) for word in from_books} == {9} and len({word[:5] for word in from_books}) >= 15


def test_identify_gives_python_s_languages(frame, texts, model):
    found = collected(langseam.spark.identify(frame, "text", model), "langseam")
    expected = [document and (document.language, document.mixed) for document in model.segment(texts)]
    assert [row and (row["language"], row["mixed"]) for row in found] == expected
