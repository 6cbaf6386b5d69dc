"""Python gives what the command gives."""

import csv
import json
from collections import Counter

import pytest
from support import AWKWARD, BINARY, COMMAND, EXAMPLES, GOLD, MAIL, command, command_labels, labels

import langseam
from langseam import Text

pytestmark = pytest.mark.filterwarnings("ignore::langseam.Advice")


@pytest.fixture
def lines_file(lines, tmp_path):
    path = tmp_path / "lines.txt"
    path.write_text("\n".join(lines))
    return path


@pytest.fixture(scope="module")
def gold():
    texts = []
    for document in langseam.segment(GOLD, 2):
        sentences, columns = [], document.columns
        for token, label, split in zip(document.tokens, columns["label"], columns["split"], strict=True):
            if token.start == 0 or document.text[token.start - 1] == "\n":
                sentences.append([])
            sentences[-1].append({"form": token.text, "label": label, "split": split})
        texts.append(Text(sentences, id=document.id, metadata=document.metadata))
    return texts


@pytest.mark.parametrize("program", [BINARY, COMMAND])
def test_strings(model, model_file, lines, tmp_path, program):
    texts = lines + [text for text in AWKWARD if text.strip()]
    path = tmp_path / "texts.jsonl"
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    expected = command_labels(path, "--model", model_file, program=program)
    assert list(map(labels, model.segment(texts))) == expected


def test_a_long_text_that_threads_share(model, model_file, lines, tmp_path):
    text = "...\n" * 3000 + "\n".join(lines * 12) + "\n?" * 3000 + "\n".join(lines * 12)
    path = tmp_path / "long.txt"
    path.write_text(text)
    [expected] = command_labels(path, "--model", model_file, "--document=file")
    before, document, after = model.segment(["utre", text, "der Mensa"], threads=3)
    assert labels(document) == expected and [before, after] == model.segment(["utre", "der Mensa"])
    assert model.segment(path, document="file") == [document]


@pytest.mark.parametrize(
    "path", [MAIL, GOLD, *sorted((EXAMPLES / "formats").iterdir())], ids=lambda p: p.name
)
def test_files(path):
    assert list(map(labels, langseam.segment(path))) == [
        document for document in command_labels(path) if document["tokens"]
    ]


def test_files_keep_their_ids_and_speakers(model):
    paths = [EXAMPLES / "formats" / "kitchen.cha", MAIL]
    talk, mail, *_ = model.segment(iter(paths))
    assert mail.id.startswith(f"{MAIL}:") and "Wesela" in mail.metadata["speaker"]
    assert {talk.metadata_at(token.start)["speaker"] for token in talk.tokens} >= {"MOT", "CHI"}


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"languages": 2, "seed": 5},
        {"languages": "bg,de", "method": "hmm"},
        {"languages": 2, "method": "lda"},
        {"method": "em", "order": 3, "iterations": 5},
        {"method": "annealing", "gamma": 0.5, "gamma_factor": 1.5},
    ],
    ids=str,
)
def test_methods_learn_the_same_model(lines, lines_file, tmp_path, options):
    flags = [f"--{key.replace('_', '-')}={value}" for key, value in options.items()]
    command("train", lines_file, "--document=line", "--no-builtin", *flags, "-o", tmp_path / "model")
    expected = (tmp_path / "model").read_bytes()
    assert langseam.train(iter(lines), builtin=False, **options).to_bytes() == expected
    assert langseam.train(lines_file, document="line", builtin=False, **options).to_bytes() == expected


def test_hints_in_memory_are_as_good_as_files(lines, lines_file, tmp_path):
    counts, sample = Counter(utre=30, wchera=7), "Ich habe die Prüfung nicht bestanden"
    pairs = [("mnogo", "bg"), ("und", "DE"), (",", "other")]
    words_file, sample_file, labels_file = (tmp_path / name for name in ["bg.txt", "de.txt", "some.tsv"])
    words_file.write_text("utre\t30\nwchera\t7\n")
    sample_file.write_text(sample)
    labels_file.write_text("".join(f"{word}\t{code}\n" for word, code in pairs))
    flags = [f"--words=bg={words_file}", f"--sample=de={sample_file}", f"--labels={labels_file}"]
    command("train", lines_file, "--document=line", "--no-builtin", *flags, "-o", tmp_path / "model")
    for hints in [
        {"words": {"bg": counts}, "sample": {"de": sample}, "labels": pairs},
        {"words": {"bg": counts.elements()}, "sample": {"de": [sample]}, "labels": dict(pairs)},
        {"words": {"bg": str(words_file)}, "sample": {"de": sample_file}, "labels": labels_file},
    ]:
        model = langseam.train(lines, builtin=False, **hints)
        assert model.languages == ("bg", "de") and model.to_bytes() == (tmp_path / "model").read_bytes()


def test_corrections(model, model_file, lines, lines_file, tmp_path):
    table = tmp_path / "todo.csv"
    command("review", lines_file, "--document=line", "--model", model_file, "-o", table)
    with table.open(encoding="utf-8-sig", newline="") as file:
        rows = [row | {"answer": "tr"} for row in csv.DictReader(file)][:5]
    with table.open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    expected = command_labels(lines_file, "--document=line", "--model", model_file, "--corrections", table)
    assert any(token["language"] == "tr" for document in expected for token in document["tokens"])
    assert list(map(labels, model.segment(lines_file, document="line", corrections=table))) == expected
    assert list(map(labels, model.segment(lines, corrections=[str(table)]))) == expected
    # A missing text keeps its number.
    untouched = next(at for at in range(len(lines)) if str(at + 1) not in {row["doc"] for row in rows})
    gapped = model.segment([*lines[:untouched], None, *lines[untouched + 1 :]], corrections=table)
    assert list(map(labels, gapped[untouched + 1 :])) == expected[untouched + 1 :]
    command("train", lines_file, "--document=line", "--corrections", table, "-o", tmp_path / "model")
    assert langseam.train(iter(lines), corrections=table).to_bytes() == (tmp_path / "model").read_bytes()


def test_evaluate(gold, model, model_file):
    expected = json.loads(command("evaluate", GOLD, "--languages=bg,de", "--to=json"))
    assert expected["accuracy"] > 95
    assert langseam.evaluate(str(GOLD), ["bg", "de"]) == expected == langseam.evaluate(gold, ["bg", "de"])
    assert langseam.evaluate([GOLD], model=model) == json.loads(
        command("evaluate", GOLD, "--model", model_file, "--to=json")
    )


def test_stats(gold, model, model_file):
    expected = json.loads(command("stats", MAIL, "--model", model_file, "--by=speaker,month", "--to=json"))
    assert langseam.stats(MAIL, model=model, by=["speaker", "month"]) == expected
    expected = json.loads(command("stats", GOLD, "--given-labels", "--by=speaker", "--topics=3", "--to=json"))
    assert langseam.stats(gold, given_labels=True, by="speaker", topics=3) == expected


def test_report(lines, tmp_path):
    assert langseam.report(MAIL) == command("report", MAIL)
    assert langseam.report(MAIL, by="month") == command("report", MAIL, "--by", "month")
    assert langseam.report(MAIL, output=tmp_path / "page.html", text=False) is None
    assert (tmp_path / "page.html").read_text() == command("report", MAIL, "--no-text")
    assert "Sdrawejte" in langseam.report(lines) and "Sdrawejte" not in langseam.report(lines, text=False)


def test_languages():
    rows = [line.split("\t") for line in command("languages").splitlines()[1:]]
    assert langseam.languages() == {row[0]: row[3] for row in rows}
    assert command("--version").split() == ["langseam", langseam.__version__]
