"""Learns and labels on a Spark cluster. It needs the extra: `pip install "langseam[spark]"`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, Literal

try:
    import pyarrow
    from pyspark import TaskContext
    from pyspark.sql import Column, DataFrame
    from pyspark.sql import functions as sql
    from pyspark.sql.pandas.types import from_arrow_type
    from pyspark.sql.types import NullType, StringType, StructField, StructType
except ImportError as error:
    raise ImportError('langseam.spark needs PySpark and pyarrow: pip install "langseam[spark]"') from error

import langseam

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._options import Languages, Learning

__all__ = ["identify", "segment", "train"]

# What the cluster draws. It fills each bound of the learner's own sample, which is then taken from it:
# 400,000 words, 12 MiB and 200,000 excerpts.
_DRAWN_BYTES = 16 << 20
# What an excerpt weighs beside its text, so that tiny ones are bounded too.
_EXCERPT_BYTES = 16
# A longer row is drawn in excerpts, each cut at the next space. Whole books would come from too few places.
_EXCERPT_CHARACTERS = 2000


def train(
    df: DataFrame, column: str, languages: Languages = None, **options: Unpack[Learning]
) -> langseam.Model:
    """Learn the languages from an even, bounded sample of `column`, which the cluster draws.

    The model depends on the rows, and not on their order or partitions. The options are those of
    `langseam.train`.
    """
    if options.get("corrections") is not None:
        raise ValueError("`corrections` name rows by their place, which a DataFrame lacks; give `labels`")
    rows = _sample(df.select(_text(df, column).alias("text")), options.get("seed") or 0)
    return langseam.train([] if options.get("no_learning") else rows, languages, **options)


def segment(
    df: DataFrame,
    column: str,
    model: langseam.Model,
    *,
    to: Literal["spans", "tokens"] = "spans",
    output: str | None = None,
) -> DataFrame:
    """Return `df` with one more column, of each text's spans or, with to="tokens", its tokens.

    The column is named `output`, by default as `to`. A null text gets null.
    """
    return _add_column(
        df,
        column,
        model,
        output or to,
        lambda model, texts, threads: model.segment_arrow(texts, to=to, threads=threads),
    )


def identify(df: DataFrame, column: str, model: langseam.Model, *, output: str = "langseam") -> DataFrame:
    """Return `df` with one more column, of each text's languages, as `Model.identify_arrow` gives them."""
    return _add_column(
        df, column, model, output, lambda model, texts, threads: model.identify_arrow(texts, threads=threads)
    )


def _add_column(
    df: DataFrame,
    column: str,
    model: langseam.Model,
    name: str,
    make: Callable[[langseam.Model, Any, int], Any],
) -> DataFrame:
    """`make` turns an Arrow array of texts into the new column, on so many threads."""
    text, width = _text(df, column), len(df.columns)
    if name.lower() in map(str.lower, df.columns):
        raise ValueError(f"there is a column {name!r} already; name another with `output`")
    labels_type = make(model, pyarrow.array([], pyarrow.string()), 1).type
    shared = df.sparkSession.sparkContext.broadcast(model)
    # A nested field is no column of the batches, so it travels as one more.
    given, place = (df, df.columns.index(column)) if column in df.columns else (df.select("*", text), width)
    # `mapInArrow` cannot find a column whose name is repeated or holds a dot.
    given = given.toDF(*map(str, range(len(given.columns))))
    schema = StructType([*given.schema.fields[:width], StructField(str(width), from_arrow_type(labels_type))])

    def label(batches: Iterator[pyarrow.RecordBatch]) -> Iterator[pyarrow.RecordBatch]:
        # Spark runs a task on each core, so more threads would only crowd them.
        task = TaskContext.get()
        threads = max(1, int(task.cpus())) if task else 1
        for batch in batches:
            labels = make(shared.value, batch.column(place), threads).combine_chunks()
            yield pyarrow.RecordBatch.from_arrays([*batch.columns[:width], labels], names=schema.names)

    return given.mapInArrow(label, schema).toDF(*df.columns, name)


def _text(df: DataFrame, column: str) -> Column:
    """The column of this very name, dots and all; else what Spark takes it for, such as a nested field."""
    text = df["`" + column.replace("`", "``") + "`" if column in df.columns else column]
    found = df.select(text).schema[0].dataType
    if not isinstance(found, StringType | NullType):
        raise TypeError(f"the column {column!r} must hold strings, not {found.simpleString()}")
    return text.cast("string")


def _sample(texts: DataFrame, seed: int) -> Iterator[str]:
    """Excerpts that all had the same chance, chosen and ordered by their hashes. Only hashes are shuffled."""
    text = sql.col("text")
    cut = sql.lit(rf"(?s).{{1,{_EXCERPT_CHARACTERS}}}+\S{{0,200}}+")
    parts = sql.when(sql.octet_length(text) > _EXCERPT_CHARACTERS, sql.regexp_extract_all(text, cut, 0))
    excerpts = texts.where(sql.octet_length(text) > 0)
    excerpts = excerpts.select(sql.explode(parts.otherwise(sql.array(text))).alias("text"))
    [[total]] = excerpts.agg(sql.sum(sql.octet_length(text) + _EXCERPT_BYTES)).collect()
    if not total:
        return
    chance = min(1.0, _DRAWN_BYTES / total)
    hashed = excerpts.withColumn("hash", sql.xxhash64(sql.lit(str(seed)), text))
    # The copies of a text share a hash. Drawn all or none, a frequent one could flood the sample, so its
    # expected number of copies is rounded by that hash instead.
    uniform = sql.pmod("hash", 1 << 32) / float(1 << 32)
    counts = hashed.groupBy("hash").count()
    drawn = counts.select("hash", sql.floor(sql.col("count") * chance + uniform).alias("copies"))
    chosen = hashed.join(sql.broadcast(drawn.where("copies > 0")), "hash")
    chosen = chosen.groupBy("hash", "copies").agg(sql.min(text).alias("text"))
    copies = chosen.select("hash", "text", sql.explode(sql.sequence(sql.lit(1), "copies")).alias("copy"))
    ordered = copies.coalesce(1).sortWithinPartitions(sql.xxhash64("hash", "copy"), "hash")
    for row in ordered.select("text").collect():
        yield row[0]
