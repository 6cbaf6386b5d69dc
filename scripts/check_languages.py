#!/usr/bin/env python3
"""Hold the choice and naming of languages to the bounds in language_floors.tsv.

The texts and the scripts that measure them are other people's, so they are read from ../shared. A row of the
table gives a test, one of its measures, `floor` or `ceiling`, and the value. The test `lingua` reads the test
data of the crates that the profiles are distilled from.

    check_languages.py [--only TEST,...] [--rewrite] COMMAND
"""

from __future__ import annotations

import argparse
import importlib
import json
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
FLOORS = ROOT / "scripts" / "language_floors.tsv"

# How far a figure may move before the check fails: a count, and a percentage.
COUNTS = {"split", "misnamed", "named languages", "languages that fail", "cuts that codes hurt"}
COUNT_MARGIN, MARGIN = 2, 0.3

Figures = dict[str, float]


def shared(name: str) -> Any:
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(SHARED))
    return importlib.import_module(name)


def trials(command: list[str]) -> Figures:
    module = shared("trials")
    runs = module.run(command, shared("score").baselines(SHARED / "trials.tsv"), SHARED / "corpora")
    figures = {"cuts that codes hurt": float(len(module.hurt(runs)))}
    groups = {
        "untold": [run for run in runs if not run.told],
        "told": [run for run in runs if run.told],
        "whole": [run for run in runs if not run.told and run.size == module.WHOLE],
    }
    for name, chosen in groups.items():
        figures |= {f"{name} {measure}": value for measure, value in module.summary(chosen).items()}
    return figures | {f"whole {run.corpus}": run.accuracy for run in groups["whole"]}


def wide(test: str) -> Callable[[list[str]], Figures]:
    def measure(command: list[str]) -> Figures:
        module = shared("wide")
        figures, _ = module.TESTS[test](command, module.load(SHARED / "sentences"))
        return {"named languages" if name == "named" else name: value for name, value in figures.items()}

    return measure


def short(command: list[str]) -> Figures:
    right, sure_wrong, _ = shared("short").run(command, SHARED / "short.tsv")
    return {"right": right, "sure and wrong": sure_wrong}


def cases(command: list[str]) -> Figures:
    score, folder = shared("score"), SHARED / "cases" / "languages"
    nahuatl = score.run(command, (folder / "nhi.tokens").read_text(encoding="utf-8"), "codes")
    flags = ["--to", "tokens", "--languages", "yue,eng", "--words", f"yue={folder / 'jyutping.txt'}"]
    rows = score.rows(score.call(command, (folder / "han_gen.txt").read_text(encoding="utf-8"), flags))
    listed = (folder / "jyutping.txt").read_text(encoding="utf-8").split()
    return {
        "nahuatl": nahuatl.accuracy,
        "listed words": 100 * mean(r[1] == "yue" for r in rows if r[0] in listed),
    }


def lingua(command: list[str]) -> Figures:
    """Each line's main language among Lingua's 75, as the mean over the languages."""
    tool = ROOT / "tools" / "distil"
    fetch = [
        "cargo",
        "metadata",
        "--locked",
        "--format-version=1",
        "--manifest-path",
        str(tool / "sources" / "Cargo.toml"),
    ]
    packages = json.loads(subprocess.run(fetch, check=True, stdout=subprocess.PIPE).stdout)["packages"]
    folders = {package["name"]: Path(package["manifest_path"]).parent / "testdata" for package in packages}
    names = dict(
        row.split("\t") for row in (tool / "lingua.tsv").read_text(encoding="utf-8").splitlines()[1:]
    )
    flags = ["--no-learning", "--threads", "1", "--languages", ",".join(names)]

    def right(code: str, kind: str) -> float:
        text = (folders[f"lingua-{names[code]}-language-model"] / f"{kind}.txt").read_text(encoding="utf-8")
        found = shared("wide").shares(command, [line for line in text.split("\n") if line.strip()], flags)
        return 100 * float(mean(shares.most_common(1)[0][0] == code for shares in found))

    with ThreadPoolExecutor(2) as pool:
        kinds = ("single-words", "word-pairs", "sentences")
        return {kind: mean(pool.map(right, names, [kind] * len(names))) for kind in kinds}


TESTS = {
    "trials": trials,
    **{test: wide(test) for test in ("sentences", "fragments", "shard", "whole", "absent")},
    "short": short,
    "cases": cases,
    "lingua": lingua,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", help="tests, comma-separated")
    parser.add_argument(
        "--rewrite", action="store_true", help="set each bound a small margin from today's figure"
    )
    parser.add_argument("command", type=Path, help="a release build")
    args = parser.parse_args()
    header, *rows = (line.split("\t") for line in FLOORS.read_text(encoding="utf-8").splitlines())
    results = []
    for test in args.only.split(",") if args.only else TESTS:
        figures = TESTS[test]([str(args.command.resolve()), "segment"])
        for row in (row for row in rows if row[0] == test):
            _, measure, bound, _ = row
            figure, sign = figures[measure], {"floor": 1, "ceiling": -1}[bound]
            if args.rewrite:
                row[3] = f"{figure - sign * (COUNT_MARGIN if measure in COUNTS else MARGIN):.2f}"
            results.append(sign * (figure - float(row[3])) >= 0)
            print(
                f"{'ok' if results[-1] else 'FAILED':6} {test}: {measure} {figure:.2f}, {bound} {row[3]}",
                flush=True,
            )
    if args.rewrite:
        FLOORS.write_text("".join("\t".join(row) + "\n" for row in [header, *rows]), encoding="utf-8")
    print(f"languages: {sum(results)} passed, {results.count(False)} failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
