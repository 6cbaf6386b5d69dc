#!/usr/bin/env python3
"""Hold the release build to the bounds in floors.tsv; check `evaluate` and models on unseen text.

The gold corpora are other people's data, so they and their scorer are read from ../shared.

A row of floors.tsv gives a run (the flags of `segment`, and score.py's --languages and --input), a corpus,
a measure, `floor` or `ceiling`, and the value. The corpus may also be `mean`, over the benchmark corpora,
or `mean:A,B`, over those named. Measures are `accuracy`, `macro-F1` and score.py's column names.
In the flags, `gold:NAME` stands for that corpus's gold file and `model:NAME` for a default model of it.
To add a row, write it with any value and run this with --rewrite.

LANGSEAM_COMMAND names a release build that is already made.
"""

from __future__ import annotations

import argparse
import csv
import importlib
import json
import math
import os
import shlex
import subprocess
import sys
import tempfile
from dataclasses import astuple, dataclass, fields, replace
from functools import cache
from pathlib import Path
from statistics import mean
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
MODELS = tempfile.TemporaryDirectory()
FLOORS = ROOT / "scripts" / "floors.tsv"

# How far a figure may move before the check fails: measures over few tokens move more.
MARGINS = {"accuracy": 0.2, "macro-F1": 0.3, "switches": 0.03, "ECE": 0.2}
OTHER_MARGIN = 2.0

# The points of accuracy that a model may lose on text that it has not seen.
HELD_OUT_LOSS = 1.0

# Where `evaluate --to json` keeps each of score.py's measures.
EVALUATE_KEYS = {
    "accuracy": ["accuracy"],
    "macro-F1": ["macro_f1"],
    "switches": ["switching", "ratio"],
    "insert F1": ["switching", "insertions", "f1"],
    "ECE": ["calibration", "ece"],
    "unsure 5%": ["calibration", "errors_in_least_sure"],
    "name F1": ["names", "f1"],
    "mixed P": ["mixed", "precision"],
    "mixed R": ["mixed", "recall"],
    "split": ["split_accuracy"],
}


@dataclass(frozen=True)
class Bound:
    flags: str
    languages: str
    input: str
    corpus: str
    measure: str
    bound: str
    value: float

    def holds(self, figure: float) -> bool:
        return {"floor": figure >= self.value, "ceiling": figure <= self.value}[self.bound]

    def just_clear_of(self, figure: float) -> Bound:
        margin = MARGINS.get(self.measure, OTHER_MARGIN)
        return replace(self, value=round(figure + {"floor": -margin, "ceiling": margin}[self.bound], 2))


@cache
def scorer() -> Any:
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(SHARED))
    return importlib.import_module("score")


@cache
def binary() -> str:
    if built := os.environ.get("LANGSEAM_COMMAND"):
        return str(Path(built).resolve())
    build = ["cargo", "build", "--release", "--locked", "--message-format=json-render-diagnostics"]
    messages = subprocess.run(build, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout.splitlines()
    return str(next(path for line in messages if (path := json.loads(line).get("executable"))))


def langseam(*arguments: str, stdin: str = "") -> bytes:
    command = [binary(), *arguments, "--quiet"]
    return subprocess.run(command, input=stdin.encode(), check=True, stdout=subprocess.PIPE).stdout


def gold(corpus: str) -> Path:
    return SHARED / "corpora" / corpus / "gold.tsv"


@cache
def argument(flag: str) -> str:
    kind, _, corpus = flag.partition(":")
    if kind == "model":
        model = Path(MODELS.name, f"{corpus}.model")
        subprocess.run([binary(), "train", gold(corpus), "--output", model, "--quiet"], check=True)
        return str(model)
    return str(gold(corpus)) if kind == "gold" else flag


@cache
def figures(flags: str, languages: str, form: str, corpus: str) -> dict[str, float]:
    command = [binary(), "segment", *map(argument, shlex.split(flags))]
    score = scorer().run(command, gold(corpus).read_text(encoding="utf-8"), languages, form)
    details = {name: value for name, value in score.details.items() if name != "seconds"}
    return {"accuracy": score.accuracy, "macro-F1": score.macro_f1, **details}


def measure(bound: Bound) -> float:
    """Today's figure; NaN, which holds no bound, if no corpus has the measure."""
    corpora = (
        scorer().baselines() if bound.corpus == "mean" else bound.corpus.removeprefix("mean:").split(",")
    )
    runs = [figures(bound.flags, bound.languages, bound.input, corpus) for corpus in corpora]
    return mean([run[bound.measure] for run in runs if bound.measure in run] or [math.nan])


def read_bounds() -> list[Bound]:
    with FLOORS.open(encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file, delimiter="\t"))[1:]
    return [Bound(a, b, c, d, e, f, float(value)) for a, b, c, d, e, f, value in filter(None, rows)]


def write_bounds(bounds: list[Bound]) -> None:
    rows = [[field.name for field in fields(Bound)], *map(astuple, bounds)]
    FLOORS.write_text("".join("\t".join(map(str, row)) + "\n" for row in rows), encoding="utf-8")


def check_bound(bound: Bound) -> bool:
    figure = measure(bound)
    held = bound.holds(figure)
    run = f"{bound.flags or '(no flags)'} {bound.languages} {bound.input} {bound.corpus}"
    print(f"{'ok' if held else 'FAILED':6} {run}: {bound.measure} {figure:.2f}, {bound.bound} {bound.value}")
    return held


def check_evaluate(corpus: str, languages: str) -> bool:
    codes = scorer().languages(scorer().rows(gold(corpus).read_text(encoding="utf-8")))
    told = {"count": str(len(codes)), "codes": ",".join(sorted(codes))}[languages]
    flags = ["--no-builtin", "--languages", told, "--to", "json"]
    report = json.loads(langseam("evaluate", str(gold(corpus)), *flags))
    differences = []
    for name, theirs in figures("--no-builtin", languages, "tokens", corpus).items():
        ours = report
        for key in EVALUATE_KEYS[name]:
            ours = ours and ours[key]
        if ours is None or abs(ours - theirs) > 1e-6:
            differences.append(f"{name} is {ours}, not {theirs}")
    verdict = "; ".join(differences) or "agrees with score.py"
    print(f"{'FAILED' if differences else 'ok':6} evaluate {languages} {corpus}: {verdict}")
    return not differences


def check_held_out(corpus: str) -> bool:
    """A model of the first half must label the second about as well as a model of the whole does."""
    text = gold(corpus).read_text(encoding="utf-8")
    middle = text.index("\n\n", len(text) // 2) + 2
    count = str(len(scorer().languages(scorer().rows(text))))
    accuracies = []
    with tempfile.TemporaryDirectory() as folder:
        model = str(Path(folder, "model"))
        for seen in (text[:middle], text):
            langseam("train", "--no-builtin", "--languages", count, "-o", model, stdin=seen)
            report = langseam("evaluate", "-", "--model", model, "--to", "json", stdin=text[middle:])
            accuracies.append(json.loads(report)["accuracy"])
    half, whole = accuracies
    held = bool(half >= whole - HELD_OUT_LOSS)
    print(f"{'ok' if held else 'FAILED':6} held out {corpus}: {half:.2f}, against {whole:.2f} when seen")
    return held


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "--rewrite", action="store_true", help="set each bound a small margin from today's figure"
    )
    bounds = read_bounds()
    if parser.parse_args().rewrite:
        bounds = [bound.just_clear_of(measure(bound)) for bound in bounds]
        write_bounds(bounds)
    results = [check_bound(bound) for bound in bounds]
    results += [check_evaluate(corpus, "count") for corpus in scorer().baselines()]
    results.append(check_evaluate("de-tr-sagt", "codes"))
    largest = sorted(scorer().baselines(), key=lambda corpus: gold(corpus).stat().st_size)[-5:]
    results += [check_held_out(corpus) for corpus in largest]
    print(f"accuracy: {sum(results)} passed, {results.count(False)} failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
