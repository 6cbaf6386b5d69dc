"""Checks langseam's tables against other readers and writers: pandas, Polars, openpyxl, `csv` and `json`.

python3 scripts/check_tables.py LANGSEAM
"""

import csv
import datetime
import gzip
import json
import logging
import random
import sys
import tempfile
from pathlib import Path

import openpyxl
import pandas as pd
import polars as pl
from command import run

TOKENS = ["=1+1", "@user", "-5", "+A1", "007", "1/2", "TRUE", 'say"so"', "a,b;c", "<&>", "мир", "😀"]
SPEAKER = '=HYPERLINK("x")'
# What random texts, tokens and metadata are made of: all that a parser of tables might act on.
PARTS = [
    *'"""\',;|\\#=+-@ \t\n\r\0\x1b\x85\u2028\ufeff',
    '""',
    "\r\n",
    "NA",
    "1",
    "1.5",
    "hola",
    "the",
    "мир",
    "😀",
]
SEEDS = range(12)


def segment(*arguments: str | Path) -> str:
    return run(sys.argv[1], "segment", *arguments)


def check(what: str, found: object, expected: object) -> None:
    if found != expected:
        sys.exit(f"{what}: found {found!r}, expected {expected!r}")


def check_writing(folder: Path) -> None:
    source = folder / "in.tokens"
    source.write_text(f"# speaker = {SPEAKER}\n" + "\n".join(TOKENS), "utf-8")
    expected = [[SPEAKER, token] for token in TOKENS]

    segment(source, "-o", folder / "out.xlsx")
    header, *cells = openpyxl.load_workbook(folder / "out.xlsx")["tokens"].iter_rows()
    columns = [[cell.value for cell in header].index(name) for name in ("speaker", "form")]
    check("xlsx cells", [[row[column].value for column in columns] for row in cells], expected)
    check("xlsx has no formula", {cell.data_type for row in cells for cell in row}, {"s", "n"})

    guarded = [["'" * (cell[0] in "=+-@") + cell for cell in row] for row in expected]
    for name, separator in (("csv", ","), ("tsv", "\t")):
        segment(source, "--to", name, "-o", folder / "out.gz")
        with gzip.open(folder / "out.gz", "rt", encoding="utf-8-sig", newline="") as file:
            rows = [[row["speaker"], row["form"]] for row in csv.DictReader(file, delimiter=separator)]
        check(f"{name} cells", rows, guarded)


def columns_read(path: Path, name: str) -> list[list[object]]:
    """One column of a table as pandas and as Polars read it, told nothing but a TSV's separator."""
    if path.suffix == ".xlsx":
        frames = [pd.read_excel(path), pl.read_excel(path)]
    elif path.suffix == ".csv":
        frames = [pd.read_csv(path), pl.read_csv(path)]
    else:
        frames = [pd.read_table(path), pl.read_csv(path, separator="\t")]
    return [frame[name].to_list() for frame in frames]


def random_inputs(folder: Path, seed: int) -> list[Path]:
    """JSON records whose keys vary, and ready-made tokens with a column of their own."""
    rng = random.Random(seed)

    def noise(most: int, without: str = "") -> str:
        parts = [part for part in PARTS if not set(part) & set(without)]
        return "".join(rng.choices(parts, k=rng.randint(1, most)))

    # Polars takes a column's type from its first rows, so the first record has text in all its columns.
    keys = ["id", "author", noise(4) + "k"]
    records = [dict.fromkeys([*keys, "text"], "I told her que no puedo ir")]
    for _ in range(rng.choice([20, 300])):
        record = {key: noise(rng.choice([4, 4, 400])) for key in keys if rng.random() < 0.8}
        records.append(record | {f"k{rng.random()}": "k" + noise(3), "text": noise(30)})
    (folder / "in.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")
    lines = ["\t".join(noise(3, without=" \t\n\r") for _ in range(2)) + "\t_" for _ in range(200)]
    (folder / "in.tokens").write_text("# columns = form note x\nthe\tword\t_\n" + "\n".join(lines), "utf-8")
    return [folder / "in.jsonl", folder / "in.tokens"]


def check_every_row_is_read(folder: Path) -> None:
    model = folder / "model"
    run(sys.argv[1], "train", "-o", model, text="I told her que no puedo ir tomorrow\n")
    for seed in SEEDS:
        records, tokens = random_inputs(folder, seed)
        for source in (records, tokens):
            documents = map(json.loads, segment(source, "-m", model, "--to", "jsonl").split("\n")[:-1])
            ends = [token["end"] for document in documents for token in document["tokens"]]
            for name in ("csv", "tsv", "xlsx"):
                table = folder / f"tokens.{name}"
                segment(source, "-m", model, "--to", name, "-o", table)
                check(f"{name} of {source.name}, seed {seed}", columns_read(table, "end"), [ends, ends])

        spans = folder / "out.spans"
        segment(records, "-m", model, "-o", spans)
        ends = [int(line.split(b"\t")[2]) for line in spans.read_bytes().splitlines()]
        by_polars = pl.read_csv(spans, separator="\t", has_header=False).to_series(2)
        found = [pd.read_table(spans, header=None)[2].to_list(), by_polars.to_list()]
        check(f"spans, seed {seed}", found, [ends, ends])

        stats: list[str | Path] = [
            "stats",
            records,
            "-m",
            model,
            "--by",
            "document,speaker",
            "--resamples",
            "9",
        ]
        figures = json.loads(run(sys.argv[1], *stats, "--to", "json"))
        groups = [group for breakdown in figures["breakdowns"] for group in breakdown["groups"]]
        words = [group["words"] for group in [figures["overall"], *groups]]
        positions = []
        for name in ("csv", "xlsx"):
            run(sys.argv[1], *stats, "-o", folder / f"stats.{name}")
            check(
                f"stats as {name}, seed {seed}",
                columns_read(folder / f"stats.{name}", "words"),
                [words, words],
            )
            run(sys.argv[1], "review", records, "-m", model, "-o", folder / f"review.{name}")
            positions += columns_read(folder / f"review.{name}", "position")
        with (folder / "review.csv").open(encoding="utf-8-sig", newline="") as file:
            check(
                f"review, seed {seed}",
                positions,
                [[int(row["position"]) for row in csv.DictReader(file)]] * 4,
            )


def check_reading(folder: Path) -> None:
    workbook = openpyxl.Workbook()
    sheet = workbook.worksheets[0]
    sheet.append(["Interviews"])
    sheet.append([])
    sheet.append(["Author", "Date", "Age", "Text"])
    sheet.append(["Ana", datetime.date(2024, 1, 28), 31, "ja\nda"])
    sheet.append([None, datetime.datetime.fromisoformat("2024-02-01T15:30:05"), 0.1 + 0.2, 12])
    expected = [
        ("ja\nda", {"speaker": "Ana", "date": "2024-01-28", "age": "31"}),
        ("12", {"date": "2024-02-01T15:30:05", "age": "0.3"}),
    ]
    for year, epoch in ((1900, workbook.epoch), (1904, datetime.datetime.fromisoformat("1904-01-01"))):
        workbook.epoch = epoch
        workbook.save(folder / "in.xlsx")
        documents = map(json.loads, segment(folder / "in.xlsx", "--to", "jsonl").splitlines())
        found = [(d["text"], {fact["key"]: fact["value"] for fact in d["metadata"]}) for d in documents]
        check(f"xlsx with dates from {year}", found, expected)


def main() -> None:
    # It warns of every empty column.
    logging.getLogger("fastexcel").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as folder:
        for checks in (check_writing, check_every_row_is_read, check_reading):
            checks(Path(folder))
            print(f"ok  {checks.__name__}")


if __name__ == "__main__":
    main()
