#!/usr/bin/env python3
"""Writes languages.tsv from ISO 639-3 and CLDR: languages.py LEXICONS. It needs pip and npm.

A row is a variety: its code, its ISO 639-3 code and name, the language that it is answered with, its weight
(the yearly income of those who write it, in millions of dollars, as a proxy for how much they write), the
script that it is usually written in, and its other codes.
"""

import csv
import io
import json
import re
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
ISO, CLDR = "python-iso639==2026.7.23", ["cldr-core@49.0.0", "cldr-localenames-full@49.0.0"]
# Macrolanguages whose members have written standards of their own, and such members of other macrolanguages.
SPLIT = {"hbs", "lah", "man", "msa", "nor", "tmh", "zho"}
STANDARDS = {"azb", "ckb", "ltg", "sdh"}
# Codes that are one variety with another here, beyond CLDR's aliases.
SAME = {"nor": "nob", "hbs": "srp", "cnr": "srp", "fil": "tgl", "zlm": "msa"}
# The share of a language's speakers who write it where it has no official status, if CLDR gives none.
UNOFFICIAL = 0.1
# Those who speak these write the standard language, whatever CLDR says.
SELDOM_WRITTEN = {"cjy", "gan", "hak", "hsn", "nan", "wuu"}


def fetch(folder: Path) -> dict[str, bytes]:
    """The packages' files, by their names."""
    subprocess.run([sys.executable, "-m", "pip", "download", "-q", "--no-deps", ISO], cwd=folder, check=True)
    subprocess.run(["npm", "pack", "--silent", *CLDR], cwd=folder, check=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        files = {Path(name).name: wheel.read(name) for name in wheel.namelist()}
    for path in folder.glob("*.tgz"):
        with tarfile.open(path) as archive:
            for member in archive:
                wanted = re.match("package/(supplemental|main/en)/", member.name)
                if wanted and (file := archive.extractfile(member)):
                    files[Path(member.name).name] = file.read()
    return files


def source_codes(lexicons: Path) -> set[str]:
    index = (lexicons / "udhr/data/udhr/index.xml").read_text(encoding="utf-8")
    paths = [*lexicons.glob("unilex/data/frequency/*"), *lexicons.glob("langdata/*"), *HERE.glob("words/*")]
    named = re.findall(r"iso639-3='(\w+)'", index) + re.findall(
        r"(\w+)-[A-Z]", (HERE / "src/alphabets.rs").read_text("utf-8")
    )
    return {re.split("[-_.]", path.name)[0] for path in paths} | set(named)


def weights(territories: dict[str, Any]) -> Iterator[tuple[str, float]]:
    for territory in territories.values():
        for tag, use in territory.get("languagePopulation", {}).items():
            literate = float(use.get("_literacyPercent", territory["_literacyPercent"]))
            writing = float(
                use.get("_writingPercent", literate * (1 if "_officialStatus" in use else UNOFFICIAL))
            )
            yield (
                tag.split("_")[0],
                float(territory["_gdp"]) * float(use["_populationPercent"]) * writing / 1e10,
            )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        files = fetch(Path(folder))

    def table(name: str) -> list[dict[str, str]]:
        return list(csv.DictReader(io.StringIO(files[f"iso-639-3{name}.tab"].decode()), delimiter="\t"))

    def cldr(name: str) -> Any:
        return json.loads(files[f"{name}.json"])["supplemental"]

    iso = {row["Id"]: row for row in table("") if row["Scope"] != "S"}
    macro = {row["I_Id"]: row["M_Id"] for row in table("-macrolanguages") if row["I_Id"] in iso}
    names = json.loads(files["languages.json"])["main"]["en"]["localeDisplayNames"]["languages"]
    likely = cldr("likelySubtags")["likelySubtags"]

    ids = {row[part]: key for key, row in iso.items() for part in ("Id", "Part1", "Part2b") if row[part]}
    same = dict(SAME)
    for code, alias in cldr("aliases")["metadata"]["alias"]["languageAlias"].items():
        target = ids.get(alias["_replacement"].split("-")[0])
        if target and re.fullmatch("[a-z]{2,3}", code):
            if code not in ids:
                ids[code] = target
            elif macro.get(ids[code]) == target and target not in SPLIT - {"msa", "zho"}:
                same[ids[code]] = target
    for row in table("_Retirements"):
        if row["Change_To"] in iso:
            ids.setdefault(row["Id"], row["Change_To"])
    ids = {code: same.get(key, key) for code, key in ids.items()}

    def short(key: str) -> str:
        return iso[key]["Part1"] or key

    def answer(key: str) -> str:
        return key if key in STANDARDS or macro.get(key) in SPLIT else macro.get(key, key)

    weight: dict[str | None, float] = defaultdict(float)
    for code, amount in weights(cldr("territoryInfo")["territoryInfo"]):
        weight[ids.get(code)] += amount * (1e-4 if code in SELDOM_WRITTEN else 1)
    wanted = {ids.get(code) for code in source_codes(Path(sys.argv[1]))} | {
        key for key in weight if weight[key] > 1000
    }
    answers = {answer(key) for key in wanted if key}
    with open(HERE / "languages.tsv", "w", encoding="utf-8", newline="\n") as out:
        print("code", "iso639_3", "name", "language", "weight", "script", "aliases", sep="\t", file=out)
        for key in sorted({key for key in ids.values() if answer(key) in answers}, key=short):
            code = short(key)
            name = names.get(code) or re.sub(r" \((individual |macro)language\)", "", iso[key]["Ref_Name"])
            script = likely.get(code, "--").split("-")[1] or "-"
            aliases = " ".join(
                sorted(other for other in ids if ids[other] == key and other not in (code, key))
            )
            print(
                code,
                key,
                name,
                short(answer(key)),
                round(weight[key]),
                script,
                aliases or "-",
                sep="\t",
                file=out,
            )


if __name__ == "__main__":
    main()
