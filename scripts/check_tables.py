"""Checks langseam's tables against independent readers and writers: openpyxl, `csv`, `gzip` and `json`.

python3 scripts/check_tables.py LANGSEAM
"""

import csv
import datetime
import gzip
import json
import sys
import tempfile
from pathlib import Path

import openpyxl
from command import run

TOKENS = ["=1+1", "@user", "-5", "+A1", "007", "1/2", "TRUE", 'say"so"', "a,b;c", "<&>", "мир", "😀"]
SPEAKER = '=HYPERLINK("x")'


def segment(*arguments: str | Path) -> str:
    return run(sys.argv[1], "segment", *arguments)


def check(what: str, found: object, expected: object) -> None:
    if found != expected:
        sys.exit(f"{what}: found {found!r}, expected {expected!r}")
    print(f"ok  {what}")


def check_writing(folder: Path) -> None:
    source = folder / "in.tokens"
    source.write_text(f"# speaker = {SPEAKER}\n" + "\n".join(TOKENS), "utf-8")
    expected = [[SPEAKER, token] for token in TOKENS]

    segment(source, "-o", folder / "out.xlsx")
    header, *cells = openpyxl.load_workbook(folder / "out.xlsx")["tokens"].iter_rows()
    columns = [[cell.value for cell in header].index(name) for name in ("speaker", "form")]
    check("xlsx cells", [[row[column].value for column in columns] for row in cells], expected)
    check("xlsx has no formula", {cell.data_type for row in cells for cell in row}, {"s", "n"})

    segment(source, "-o", folder / "out.csv.gz")
    with gzip.open(folder / "out.csv.gz", "rt", encoding="utf-8-sig", newline="") as file:
        rows = [[row["speaker"], row["form"]] for row in csv.DictReader(file)]
    check("csv cells", rows, [["'" * (cell[0] in "=+-@") + cell for cell in row] for row in expected])

    lines = segment(source, "--to", "tsv").splitlines()[1:]
    check("tsv cells", [[line.split("\t")[column] for column in columns] for line in lines], expected)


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
    with tempfile.TemporaryDirectory() as folder:
        check_writing(Path(folder))
        check_reading(Path(folder))


if __name__ == "__main__":
    main()
