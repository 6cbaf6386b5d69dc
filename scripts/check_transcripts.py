"""Checks that labels written back into CHAT, CoNLL-U and ELAN files are all that changes in them, that
`pylangacq`, `conllu` and `pympi-ling` find those labels, and that TalkBank's and UD's validators accept
afterwards what they accepted before.

    python3 scripts/check_transcripts.py LANGSEAM [SAMPLES]

It checks the files of examples/formats. SAMPLES is a folder of public files to check as well, among them
the test set of UD Turkish-German SAGT and `maria21.cha` of the Bangor Miami corpus, whose accuracy is held.
"""

import gzip
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import conllu
import pylangacq
import pympi  # type: ignore[import-untyped]
from command import run
from validators import chat_errors, random_transcript, random_treebank, treebank_errors

EXAMPLES = Path(__file__).parent.parent / "examples"
FLOOR = 98.0
CHAT_MARK = r"@s(:[a-z+&]+)?(?![a-z])|\[- [a-z]+\] "
MISC_LABEL = r"(Lang|CSID|CSPoint)=[^|\r\n]*"
EAF_ADDITION = (
    r'\r?\n *(<TIER ANNOTATOR="langseam".*?</TIER>|<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="langseam-[^>]*>'
    r'|<CONSTRAINT DESCRIPTION="(Ordered parts|One value)[^>]*>)'
)


@dataclass
class Runner:
    program: str
    folder: Path

    def run(self, *arguments: str | Path) -> str:
        return run(self.program, *arguments, folder=self.folder)

    def save(self, name: str, text: str) -> Path:
        (self.folder / name).write_bytes(text.encode())
        return self.folder / name

    def tokens(self, path: Path, *flags: str) -> list[dict[str, Any]]:
        lines = self.run("segment", path, "--to", "jsonl", *flags).splitlines()
        return [token for line in lines for token in json.loads(line)["tokens"]]

    def label(self, text: str, name: str) -> tuple[Path, list[dict[str, Any]]]:
        """The file with our labels, and those labels as tokens."""
        source, output = self.save(name, text), self.folder / "out" / name
        self.run("segment", source, "--model", "model", "-o", "out/")
        return output, self.tokens(source, "--model", "model")


def read(path: Path) -> str:
    return path.read_bytes().decode()


def expect(found: object, expected: object, what: str) -> None:
    if found != expected:
        raise ValueError(f"{what}: found {str(found)[:500]}, expected {str(expected)[:500]}")


def without_marks(text: str) -> str:
    return re.sub(r"(?m)^\*.*(\n\t.*)*", lambda tier: re.sub(CHAT_MARK, "", tier[0]), text)


def without_attributes(text: str) -> str:
    text = re.sub(rf"\|{MISC_LABEL}", "", text)
    return re.sub(rf"\t{MISC_LABEL}(?P<bar>\|)?", lambda found: "\t" if found["bar"] else "\t_", text)


def check_chat(runner: Runner, text: str, name: str) -> None:
    bare = without_marks(text)
    if bare != text:
        expect(read(runner.label(text, name)[0]), text, "a marked transcript")
    output, _ = runner.label(bare, name)
    written = read(output)
    expect(written != without_marks(written), True, "some marks")
    header = re.findall(r"(?m)^@Languages:[^\r\n]*", bare)[0]
    undone = re.sub(rf"(?m)^({re.escape(header)})(, [a-z]{{3}})*", r"\1", without_marks(written))
    expect(re.sub(r"@Comment:\t.*by a program, langseam.*\n", "", undone), bare, "without our additions")
    if not chat_errors(bare):
        expect(chat_errors(written), "", "the validator's errors")

    try:
        before, strict = pylangacq.read_chat(str(runner.folder / name)), True
    except ValueError:
        # The input breaks a rule of today's CHAT, and so must the output.
        before, strict = pylangacq.read_chat(str(runner.folder / name), strict=False), False
    after = pylangacq.read_chat(str(output), strict=strict)
    expect(after.words(), before.words(), "pylangacq's words")
    expect([token.pos for token in after.tokens()], [token.pos for token in before.tokens()], "its tags")
    precodes = set(re.findall(r"(?m)^\*.*\[- (\w+)\]", written))
    expect(precodes - set(after.languages()), set(), "precodes that are not declared")


def check_conllu(runner: Runner, text: str, name: str) -> None:
    bare = without_attributes(text)
    if bare != text:
        kept = zip(text.splitlines(), read(runner.label(text, name)[0]).splitlines(), strict=True)
        expect([new for old, new in kept if re.search(MISC_LABEL, old) and old != new], [], "lines changed")
    output, tokens = runner.label(bare, name)
    expect(without_attributes(read(output)), bare, "without our additions")
    expect_treebank(read(output), tokens)


def expect_treebank(text: str, tokens: list[dict[str, Any]]) -> None:
    found = []
    for sentence in conllu.parse(text):
        last, language = 0, None
        for word in sentence:
            number, misc = word["id"], word["misc"] or {}
            stated = misc.get("Lang") or misc.get("CSID", "").lower() or None
            if isinstance(number, int) and number <= last:
                expect(stated, language, "a part of a multiword token")
            elif isinstance(number, int) or number[1] == "-":
                last, language = number if isinstance(number, int) else number[2], stated
                found.append((word["form"], language))
    codes = {"bg": "bg", "deu": "de"}
    expect(found, [(token["text"], codes.get(token["language"])) for token in tokens], "conllu's labels")


def check_eaf(runner: Runner, text: str, name: str) -> None:
    output, tokens = runner.label(text, name)
    expect(re.sub(EAF_ADDITION, "", read(output), flags=re.DOTALL), text, "without our additions")
    eaf, found = pympi.Elan.Eaf(str(output)), []
    for tier in eaf.get_tier_ids_for_linguistic_type("langseam-languages"):
        words = eaf.tiers[eaf.get_parameters_for_tier(tier)["PARENT_REF"]][1]
        for word, label, *_ in eaf.tiers[tier][1].values():
            start = eaf.timeslots[eaf.get_parent_aligned_annotation(word)[0]]
            found.append((start, words[word][1], label.split("+")[0].replace("other", "_")))
    expected = [(token["text"], token["language"]) for token in tokens if re.search(r"\w", token["text"])]
    expect([row[1:] for row in sorted(found, key=lambda row: row[0])], expected, "pympi's labels")


def check_validity(runner: Runner, samples: list[Path]) -> None:
    """Marks valid files by their own languages, and by a model that is wrong about every word."""
    for languages in (["spa", "eng"], ["yue", "eng"], ["eng", "heb", "fra"], ["heb"]):
        for marked in (False, True):
            source = runner.save("random.cha", random_transcript(languages, marked, 300))
            expect(chat_errors(read(source)), "", "errors in the input")
            for flags in ([], ["--languages", ",".join(sorted({*languages, "eng"}))], ["--model", "model"]):
                written = runner.run("segment", source, "--to", "chat", "--replace", *flags)
                expect(chat_errors(written), "", f"errors in a transcript of {languages} with {flags}")
                expect("@s:" in written or not flags, True, "some marks")

    treebank = random_treebank(200)
    cases = [("talk.conllu", treebank, "tr", ["--languages", "tr,de"])]
    cases.append(("tr_talk-ud-test.conllu", treebank, "tr", ["--model", "model"]))
    for path in (path for path in samples if "-ud-" in path.name):
        language = path.name.split("_")[0]
        cases += [(path.name, without_attributes(read(path)), language, [])]
        cases += [(path.name, read(path), language, ["--replace"])]
    for name, text, language, flags in cases:
        before = treebank_errors(runner.save(name, text), language)
        expect(before if text is treebank else set(), set(), "errors in the input")
        runner.run("segment", name, "-o", "out/", *flags)
        expect(
            treebank_errors(runner.folder / "out" / name, language) - before, set(), f"new errors in {name}"
        )
        expect("Lang=" in read(runner.folder / "out" / name), True, "some marks")
    print("TalkBank's and UD's validators accept what was marked")


def check_limits(runner: Runner) -> None:
    """A file that unpacks to 3 GiB is refused with its limit, where there is memory for 2 GB."""
    starts = {"cha": "@UTF8\n", "eaf": "<ANNOTATION_DOCUMENT>", "txt": "28/01/2024, 15:30 - Ana: hola\n"}
    for extension, start in starts.items():
        path = runner.folder / f"whatsapp.{extension}.gz"
        path.write_bytes(gzip.compress(start.encode()) + gzip.compress(b"hola\n" * 2**20) * 615)
        command = ["sh", "-c", 'ulimit -v 2000000 && exec "$@"', "-", runner.program, "segment", str(path)]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        expect((done.returncode, "MiB; split it" in done.stderr), (1, True), done.stderr)
    print("Files past their limits are refused in 2 GB")


def accuracies(runner: Runner, samples: Path) -> dict[str, float]:
    treebank, marked = samples / "qtd_sagt-ud-test.conllu", samples / "maria21.cha"
    bare = runner.save("bare.cha", without_marks(read(marked)))
    runner.run("segment", bare, "--languages", "spa,eng", "-o", "back.cha")
    gold, ours = (runner.tokens(path, "--model", "model") for path in (marked, runner.folder / "back.cha"))
    pairs = [(one["given"]["label"], other["given"]["label"]) for one, other in zip(gold, ours, strict=True)]
    right = [one == other for one, other in pairs if one in ("spa", "eng")]
    return {
        treebank.name: json.loads(runner.run("evaluate", treebank, "--to", "json"))["accuracy"],
        marked.name: 100 * sum(right) / len(right),
    }


CHECKS: dict[str, Callable[[Runner, str, str], None]] = {
    ".cha": check_chat,
    ".conllu": check_conllu,
    ".eaf": check_eaf,
}


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    program, *samples = (Path(argument).resolve() for argument in sys.argv[1:])
    paths = [path for folder in (EXAMPLES / "formats", *samples) for path in sorted(folder.iterdir())]
    with tempfile.TemporaryDirectory() as folder:
        runner, mail = Runner(str(program), Path(folder)), EXAMPLES.resolve() / "emails.mbox"
        # This method answers even for foreign words, so it has much to mark in any file.
        flags = ["--method", "em", "--iterations", "0", "--languages", "bg,deu", "-o", "model"]
        runner.run("train", mail, "--labels", mail.with_name("emails.gold.tsv"), *flags)
        fresh = runner.run("segment", mail, "--model", "model", "--to", "conllu")
        expect_treebank(fresh, runner.tokens(mail, "--model", "model"))
        for path in (path for path in paths if path.suffix in CHECKS):
            try:
                CHECKS[path.suffix](runner, read(path), path.name)
            except ValueError as error:
                sys.exit(f"{path}: {error}")
            print(f"{path.name}: only labels were added, and Python reads them")
        check_validity(runner, paths)
        if sys.platform == "linux":
            check_limits(runner)
        figures = accuracies(runner, samples[0]) if samples else {}
    for name, accuracy in figures.items():
        print(f"{name}: {accuracy:.2f}% of the words are right")
    if min(figures.values(), default=FLOOR) < FLOOR:
        sys.exit(f"the floor is {FLOOR}%")


if __name__ == "__main__":
    main()
