#!/usr/bin/env python3
"""Time the Python package beside the command and lingua's package, and print Markdown tables.

It needs the extra `spark`, lingua-language-detector and psutil. The texts have a sentence or message a line.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

import lingua
import psutil
import pyarrow
import pyarrow.parquet

import langseam

FORMS: list[Literal["spans", "tokens"]] = ["spans", "tokens"]


class Speed(NamedTuple):
    """Megabytes in a second on the clock, and in a second of processor time."""

    clock: float
    processor: float


def processor_seconds() -> float:
    """Those of this process and of all that it started, running or ended."""
    own = os.times()
    others = [process.cpu_times() for process in psutil.Process().children(recursive=True)]
    ended = own.children_user + own.children_system
    return float(time.process_time() + ended + sum(sum(times[:4]) for times in others))


def measure(name: str, job: Callable[[], object], size: int, runs: int) -> Speed:
    """Prints the row of a job that gets through `size` bytes. Freeing its result is not timed."""
    times = []
    for _ in range(runs):
        processor, clock = processor_seconds(), time.perf_counter()
        result = job()
        times.append((time.perf_counter() - clock, processor_seconds() - processor))
        del result
    clock, processor = map(min, zip(*times, strict=True))
    speed = Speed(size / 1e6 / clock, size / 1e6 / processor)
    print(f"| {name} | {clock:.2f} | {speed.clock:.3g} | {speed.processor:.3g} |", flush=True)
    return speed


def one_machine(
    arguments: argparse.Namespace, model: Path, texts: list[str]
) -> dict[str, tuple[Speed, Speed]]:
    """Each job opens the model anew, so that it has met no word before."""
    timed = partial(measure, size=arguments.label.stat().st_size, runs=arguments.runs)
    column, ratios = pyarrow.array(texts, pyarrow.large_string()), {}

    def in_arrow(to: Literal["spans", "tokens"], threads: int) -> object:
        return langseam.Model.load(model).segment_arrow(column, to=to, threads=threads)

    for to in FORMS:
        for threads in sorted({1, os.cpu_count() or 1}):
            job = f"{to}, {threads} thread{'s' * (threads > 1)}"
            flags = [f"--model={model}", "--document=line", f"--to={to}", f"--threads={threads}"]
            line = [arguments.langseam, "segment", arguments.label, *flags]
            command = timed(
                f"The command: {job}", partial(subprocess.check_call, line, stdout=subprocess.DEVNULL)
            )
            arrow = timed(f"`segment_arrow`: {job}", partial(in_arrow, to, threads))
            ratios[f"`segment_arrow` over the command: {job}"] = arrow, command

    def documents() -> list[langseam.Document]:
        return langseam.Model.load(model).segment(texts, threads=1)

    def visit_spans() -> int:
        return sum(span.end - span.start for document in documents() for span in document.spans)

    def one_by_one() -> object:
        return list(map(langseam.Model.load(model).segment, texts))

    ours = timed("`segment` on a list, 1 thread", documents)
    visited = timed("The same, and a Python loop over every span", visit_spans)
    timed("`segment` on one string at a time", one_by_one)
    codes = [lingua.IsoCode639_1.from_str(code) for code in arguments.languages.split(",")]
    detector = (
        lingua.LanguageDetectorBuilder.from_iso_codes_639_1(*codes).with_preloaded_language_models().build()
    )
    few = texts[:: max(1, arguments.label.stat().st_size // 1_000_000)]
    size = sum(len(text.encode()) + 1 for text in few)
    peer = timed(
        "lingua: spans, 1 thread", lambda: list(map(detector.detect_multiple_languages_of, few)), size=size
    )
    return ratios | {"A list over lingua": (ours, peer), "With the loop, over lingua": (visited, peer)}


def on_spark(arguments: argparse.Namespace, model: Path, texts: list[str]) -> None:
    from pyspark.sql import SparkSession

    import langseam.spark

    timed = partial(measure, size=arguments.label.stat().st_size, runs=arguments.runs)
    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    source, output = model.with_name("texts.parquet"), str(model.with_name("labelled"))
    pyarrow.parquet.write_table(pyarrow.table({"text": texts}), source)

    def without_spark() -> None:
        table = pyarrow.parquet.read_table(source, use_threads=False)
        spans = langseam.Model.load(model).segment_arrow(table["text"], threads=1)
        pyarrow.parquet.write_table(table.append_column("spans", spans), output + ".parquet")

    def session() -> SparkSession:
        builder = SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false")
        builder = builder.config("spark.driver.host", "127.0.0.1").config(
            "spark.driver.bindAddress", "127.0.0.1"
        )
        return builder.config("spark.ui.showConsoleProgress", "false").getOrCreate()

    def label(rows: int | None = None) -> None:
        table = session().read.parquet(str(source))
        table = table.limit(rows) if rows else table
        langseam.spark.segment(table, "text", langseam.Model.load(model)).write.parquet(output, "overwrite")

    timed("Parquet to Parquet with pyarrow, 1 thread", without_spark)
    timed("Starting Spark and labelling one row", partial(label, 1), size=0, runs=1)
    timed("Parquet to Parquet on Spark, 1 core", label)
    timed(
        "Spark copying the texts unlabelled",
        lambda: session().read.parquet(str(source)).write.parquet(output, "overwrite"),
    )
    timed(
        "`langseam.spark.train`, 1 core",
        lambda: langseam.spark.train(session().read.parquet(str(source)), "text"),
    )
    session().stop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("learn", type=Path, help="the text to learn from")
    parser.add_argument("label", type=Path, help="the text to label; lingua gets a megabyte from all over it")
    parser.add_argument("--languages", default="en,es", help="lingua is told which, langseam only how many")
    parser.add_argument("--langseam", default="target/release/langseam", help="the command to time")
    parser.add_argument("--runs", type=int, default=3, help="runs of each job; the fastest counts")
    parser.add_argument("--spark", action="store_true", help="time Spark instead")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "model")
        langseam.train(arguments.learn, len(arguments.languages.split(","))).save(model)
        texts = arguments.label.read_text(encoding="utf-8").split("\n")
        print("| Job | Seconds | MB/s | MB a processor second |\n|---|--:|--:|--:|")
        if arguments.spark:
            return on_spark(arguments, model, texts)
        ratios = one_machine(arguments, model, texts)
    print("\n| Ratio of speeds | By the clock | By processor time |\n|---|--:|--:|")
    for name, (ours, other) in ratios.items():
        print(f"| {name} | {ours.clock / other.clock:.2f} | {ours.processor / other.processor:.2f} |")


if __name__ == "__main__":
    main()
