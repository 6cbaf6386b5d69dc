#!/usr/bin/env python3
"""Measure what answering 200 rows of `langseam review` gains, and that a few `--labels` do no harm.

The gold corpora and their scorer are read from ../shared. Each corpus is given without its labels and
with the number of its languages. A row is answered with its gold label, or `either` where the gold calls
the word ambiguous; a word that the gold calls foreign or no word is left unanswered.
"""

from __future__ import annotations

import argparse
import csv
import importlib
import io
import random
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path
from statistics import mean

from command import run

SHARED = Path(__file__).resolve().parent.parent.parent / "shared"
sys.dont_write_bytecode = True
sys.path.insert(0, str(SHARED))
score = importlib.import_module("score")

ROWS = 200
MOST_WORDS = 70_000
LEAST_REMOVED = 20.0
LEAST_OVER_RANDOM = 3.0
LABELLED_SHARE = 0.025
MOST_LABELS_COST = 0.2

ANSWERS = {"ambiguous": "either", "foreign": "", "other": ""}
Question = dict[str, str]


@dataclass
class Corpus:
    """A gold corpus in a scratch folder, where `text.tokens` is its text."""

    command: list[str]
    folder: Path
    text: str

    def __post_init__(self) -> None:
        self.gold = score.rows(self.text)
        self.languages = score.languages(self.gold)
        self.scored = [
            at for at, row in enumerate(self.gold) if row[1] in self.languages and score.is_word(row[0])
        ]
        (self.folder / "text.tokens").write_text(score.without_labels(self.text), encoding="utf-8")

    def run(self, verb: str, *flags: str) -> str:
        told = ["text.tokens", "--languages", str(len(self.languages)), *self.command[1:]]
        return run(self.command[0], verb, *told, *flags, folder=self.folder)

    def errors(self, output: str) -> set[int]:
        """The scored words that are wrong under the best matching of classes to languages."""
        labels = [row[1] for row in score.rows(output)]
        pairs = Counter((labels[at], self.gold[at][1]) for at in self.scored)
        classes = sorted({label for label, _ in pairs} - {"und"}) + [""] * len(self.languages)
        matchings = permutations(classes, len(self.languages))
        best = max(
            matchings, key=lambda order: sum(pairs[p] for p in zip(order, self.languages, strict=True))
        )
        wanted = dict(zip(self.languages, best, strict=True))
        return {at for at in self.scored if labels[at] != wanted[self.gold[at][1]]}

    def answer(self, questions: list[Question], tokens: list[int]) -> set[int]:
        """The errors that are left after answering these questions, which are about these tokens."""
        with (self.folder / "answers.csv").open("w", encoding="utf-8", newline="") as file:
            table = csv.DictWriter(file, list(questions[0]))
            table.writeheader()
            for question, at in zip(questions, tokens, strict=True):
                table.writerow(question | {"answer": ANSWERS.get(self.gold[at][1], self.gold[at][1])})
        return self.errors(self.run("segment", "--corrections", "answers.csv"))


def places(output: str) -> dict[tuple[str, str], int]:
    """Each word's place among the tokens, by its document and position."""
    found, doc, position, at = {}, "1", 0, 0
    for line in output.split("\n"):
        if "\t" in line:
            if line.split("\t")[2] != "other":
                position += 1
                found[doc, str(position)] = at
            at += 1
        elif line.startswith("# doc = "):
            doc, position = line.removeprefix("# doc = "), 0
    return found


def removed(corpus: Corpus, output: str, before: set[int]) -> tuple[float, float, float]:
    """The percentage of errors removed by the review, by it outside its rows, and by random words."""
    words = places(output)
    questions = list(csv.DictReader(io.StringIO(corpus.run("review", "--rows", str(ROWS)))))
    asked = [words[question["doc"], question["position"]] for question in questions]
    after = corpus.answer(questions, asked)
    drawn = random.Random(0).sample(list(words.items()), min(ROWS, len(words)))
    blank = questions[0] | {"before": "", "after": ""}
    rows = [blank | {"doc": doc, "position": n, "word": corpus.gold[at][0]} for (doc, n), at in drawn]
    by_chance = corpus.answer(rows, [at for _, at in drawn])
    outside = len(before - set(asked)) - len(after - set(asked))
    share = 100 / max(len(before), 1)
    return share * (len(before) - len(after)), share * outside, share * (len(before) - len(by_chance))


def labels_cost(corpus: Corpus, before: set[int]) -> float:
    """The points of accuracy lost by giving the labels of the first tokens."""
    first = corpus.gold[: round(LABELLED_SHARE * len(corpus.gold))]
    (corpus.folder / "first.tokens").write_text(score.as_tokens([first]), encoding="utf-8")
    after = corpus.errors(corpus.run("segment", "--labels", "first.tokens"))
    return 100 * (len(after) - len(before)) / len(corpus.scored)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--only", choices=["review", "labels"], help="make only one of the measurements")
    parser.add_argument("--no-builtin", action="store_true", help="pass this flag to every run")
    arguments = parser.parse_args()
    command = [str(arguments.binary.resolve()), *["--no-builtin"] * arguments.no_builtin]
    gains, costs = [], []
    print(f"{'corpus':18}{'errors':>8}{'removed':>9}{'outside':>9}{'random':>9}{'labels cost':>13}")
    for name in score.baselines():
        with tempfile.TemporaryDirectory() as folder:
            text = (SHARED / "corpora" / name / "gold.tsv").read_text(encoding="utf-8")
            corpus = Corpus(command, Path(folder), text)
            reviewed = len(corpus.scored) < MOST_WORDS and arguments.only != "labels"
            if not reviewed and arguments.only == "review":
                continue
            output = corpus.run("segment")
            before = corpus.errors(output)
            line = f"{name:18}{len(before):8}"
            if reviewed:
                gains.append(removed(corpus, output, before))
                line += "".join(f"{gain:8.1f}%" for gain in gains[-1])
            if arguments.only != "review":
                costs.append(labels_cost(corpus, before))
                line = f"{line:53}{costs[-1]:13.2f}"
            print(line, flush=True)
    failures = []
    if gains:
        review, outside, by_chance = map(mean, zip(*gains, strict=True))
        print(f"{'mean':26}{review:8.1f}%{outside:8.1f}%{by_chance:8.1f}%")
        if review < max(LEAST_REMOVED, LEAST_OVER_RANDOM * by_chance):
            failures.append(f"review must remove {LEAST_REMOVED}%, and {LEAST_OVER_RANDOM} times the random")
    if max(costs, default=0) > MOST_LABELS_COST:
        failures.append(f"labels may cost at most {MOST_LABELS_COST}")
    print("FAILED: " + "; ".join(failures) if failures else "review: passed")
    return len(failures)


if __name__ == "__main__":
    sys.exit(main())
