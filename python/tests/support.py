"""What the tests share."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples"
MAIL = EXAMPLES / "emails.mbox"
GOLD = EXAMPLES / "emails.gold.tsv"
SCRIPTS = Path(sys.executable).parent
# The command that the wheel installed, and the one that Cargo built.
COMMAND = SCRIPTS / "langseam"
BINARY = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug" / "langseam"

SENTENCE = "I told her que no puedo ir tomorrow"
AWKWARD = [
    "",
    " ",
    "?!",
    "😀 wchera 中文 bjah w der Mensa 🎉",
    "e\u0301 Pru\u0308fung\u0301ta e utre",
    "a\0b\x1b[31m c\r\nd\n\ne",
    "https://example.org 12:30 @ana",
]


def command(*arguments, program=BINARY):
    return subprocess.run([program, *map(str, arguments)], check=True, capture_output=True).stdout.decode()


def command_labels(*arguments, program=BINARY):
    """The command's documents, in the form of `labels`."""
    documents = map(json.loads, command("segment", *arguments, "--to=jsonl", program=program).splitlines())
    return [
        {
            "tokens": [
                {"split": None} | {key: value for key, value in token.items() if key != "given"}
                for token in document["tokens"]
            ],
            "spans": document["spans"],
        }
        for document in documents
    ]


def labels(document):
    spans = [{"start": span.start, "end": span.end, "language": span.language} for span in document.spans]
    return {"tokens": [token._asdict() for token in document.tokens], "spans": spans}


def rounded(tokens):
    """Arrow's tokens, with their 32-bit confidences as Python has them."""
    return tokens and [token | {"confidence": round(token["confidence"], 3)} for token in tokens]


def need_java():
    home = os.environ.get("JAVA_HOME")
    if not shutil.which("java", path=home and str(Path(home, "bin"))):
        (pytest.fail if os.environ.get("LANGSEAM_NO_SKIP") else pytest.skip)("Spark needs Java 17 or later")
