"""Uses reports in a real Chromium, as a reader would.

python3 scripts/check_report.py LANGSEAM

Without Chromium (on the path, or named by CHROMIUM) it is skipped, unless LANGSEAM_NO_SKIP is set.
"""

import csv
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from browser import find_chromium, launched, opened
from playwright.sync_api import Browser, Locator, Page, expect

SAMPLE = Path(__file__).resolve().parent.parent / "examples/emails.mbox"
MARKUP = [
    "<script>window.ran=1</script>",
    '"><img/src=x/onerror=window.ran=1>',
    "<!--<script>",
    "</title>&lt;",
]
TALK = """\
# columns = form label upos split
# doc = first
# speaker = Ana
Wir de PRON|haben de AUX|heute de ADV|sınav tr NOUN|gehabt de VERB|. other PUNCT

# speaker = Can
Prüfungum mixed NOUN Prüfung§um|çok tr ADV|zordu tr ADJ|, other PUNCT|aber de CCONJ|egal de ADJ

# doc = second
# speaker = Ana
Die de DET|Sınav tr NOUN|war de AUX|in de ADP|Berlin name PROPN|schwer de ADJ
"""


def langseam(*arguments: str | Path) -> str:
    done = subprocess.run(
        [sys.argv[1], "--quiet", *map(str, arguments)], capture_output=True, encoding="utf-8"
    )
    assert (done.returncode, done.stderr) == (0, ""), done
    return done.stdout


def report(folder: Path, *arguments: str | Path) -> Path:
    langseam("report", *arguments, "-o", folder / "report.html")
    return folder / "report.html"


def talk(folder: Path, *flags: str) -> Path:
    lines = [line if line.startswith("#") else line.replace(" ", "\t") for line in TALK.split("\n")]
    (folder / "talk.tsv").write_text("\n".join(lines).replace("|", "\n"), encoding="utf-8")
    return report(folder, folder / "talk.tsv", "--given-labels", *flags)


def download(page: Page, button: Locator, folder: Path) -> Path:
    with page.expect_download() as started:
        button.click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def corrections(page: Page, folder: Path) -> tuple[Path, list[dict[str, str]]]:
    path = download(page, page.locator("#download"), folder)
    with path.open(encoding="utf-8-sig", newline="") as file:
        return path, list(csv.DictReader(file))


def answer(page: Page, word: Locator, label: str) -> None:
    word.click()
    page.get_by_role("dialog").get_by_role("button", name=label, exact=True).click()


def filters_and_search(browser: Browser, folder: Path) -> None:
    with opened(browser, talk(folder)) as page:
        found, status = page.locator("#lines .found"), page.locator("#found")
        expect(page.locator(".line p").first).to_have_text("Wir haben heute sınav gehabt .")
        for only, words in {
            "insertions": ["sınav", "gehabt", "Die", "Sınav"],
            "mixed": ["Prüfungum"],
            "names": ["Berlin"],
            "switches": ["sınav", "gehabt", "aber", "Sınav", "war"],
        }.items():
            page.select_option("[name=only]", only)
            expect(found).to_have_text(words)
        page.select_option("[name=speaker]", "Can")
        expect(found).to_have_text(["aber"])
        page.click("#clear")
        for query, words in {
            "PRUFUNG": ["Prüfungum"],
            "in": ["in", "Berlin"],
            '"in"': ["in"],
            "ben  heu": ["haben", "heute"],
            "(.*": [],
        }.items():
            page.fill("[name=search]", query)
            expect(found).to_have_text(words)
        page.click("#clear")
        page.select_option("[name=language]", label="tr")
        expect(status).to_have_text("4 words in 3 sentences")
        page.select_option("[name=source]", label="second")
        expect(status).to_have_text("1 word in 1 sentence")

        page.locator("#words").get_by_role("button", name="sınav").click()
        expect(found).to_have_text(["sınav", "Sınav"])
        page.get_by_role("button", name="Ana · first").click()
        expect(status).to_have_text("2 sentences")
        page.locator("#words").get_by_role("button", name="prüfung").click()
        expect(found).to_have_text(["Prüfungum"])
        page.locator(".strip").last.press("Enter")
        expect(page.locator("#lines h3")).to_have_text(["second"])


def keyboard_alone(browser: Browser, folder: Path) -> None:
    with opened(browser, talk(folder), (380, 700), "dark") as page:
        assert page.evaluate("document.documentElement.scrollWidth") <= 380
        page.focus("#clear")
        for key in ["Tab", "ArrowDown", "ArrowRight", "Enter", "Escape", "ArrowRight", "Enter", "Enter"]:
            page.keyboard.press(key)
        expect(page.locator("#lines .corrected")).to_have_text(["zordu"])
        expect(page.locator("#lines .corrected")).to_be_focused()
        [row] = corrections(page, folder)[1]
        assert [row[name] for name in ["doc", "position", "word", "after", "answer", "given"]] == [
            *["first", "8", "zordu", ", aber egal", "de", "tr"]
        ], row
        answer(page, page.locator("#lines .corrected"), "Remove my correction")
        expect(page.locator("#corrections")).to_be_hidden()


def charts_without_text(browser: Browser, folder: Path) -> None:
    with opened(browser, talk(folder, "--no-text"), scheme="dark") as page:
        charts = [download(page, button, folder) for button in page.locator("[data-chart]").all()]
    names = {chart.stem for chart in charts}
    assert names >= {"by-speakers", "by-parts-of-speech", "run-lengths", "documents-strips"}, names
    for chart in charts:
        assert ElementTree.parse(chart).getroot().tag == "{http://www.w3.org/2000/svg}svg"
    with opened(browser, folder / "by-speakers.svg", scheme="dark") as page:
        expect(page.locator(".paper")).to_have_css("fill", "rgb(255, 255, 255)")
        expect(page.locator("rect.c0").first).to_have_css("fill", "rgb(0, 114, 178)")


def corrections_come_back(browser: Browser, folder: Path) -> None:
    note = folder / "note.txt"
    text = "=2+2 pishi na ivo@example.org ili +49 30 5550 1234 dnes, www.example.org/a Termin.\nDanke sehr.\n"
    note.write_text(text, encoding="utf-8")
    inputs: list[str | Path] = [SAMPLE, note, "--languages", "2"]
    path = report(folder, *inputs)
    for secret in ["ivo@", "5550", "www.example", folder.name, str(SAMPLE.parent)]:
        assert secret not in path.read_text(encoding="utf-8"), secret
    with opened(browser, path) as page:
        page.get_by_role("button", name="Next").first.click()
        expect(page.locator("#range")).to_have_text("51–100")
        page.select_option("[name=only]", "doubtful")
        expect(page.locator("#lines .found").first).to_contain_class("doubtful")
        page.click("#clear")
        page.select_option("[name=source]", label="note.txt:1")
        expect(page.locator(".line p").first).to_have_text(
            "=2+2 pishi na [address] ili [phone] dnes, [link] Termin."
        )
        other = page.locator("[name=language] option").last.inner_text()
        for word, label in [("pishi", "name"), ("dnes", other), ("Danke", "mixed")]:
            answer(page, page.locator("#lines").get_by_role("button", name=word), label)
        table, rows = corrections(page, folder)
    assert [row["word"] for row in rows] == ["pishi", "dnes", "Danke"] and rows[0]["before"] == "'=2+2", rows
    langseam("review", *inputs, "-o", folder / "todo.csv")
    with (folder / "todo.csv").open(encoding="utf-8-sig", newline="") as file:
        assert next(csv.reader(file)) == list(rows[0])
    lines = langseam("segment", *inputs, "--corrections", table).splitlines()
    last = {cells[0]: cells[1:4] for cells in (line.split("\t") for line in lines)}
    assert (last["pishi"][1], last["dnes"], last["Danke"][1]) == ("name", [other, "word", "1.000"], "mixed")


def markup_stays_text(browser: Browser, folder: Path) -> None:
    path = folder / ("markup.tsv" if os.name == "nt" else "<script>window.ran=1<img src=x>.tsv")
    sentences = [
        f"# doc = {text.replace('/', '')}\n# speaker = {text}\n# topic = {text}\n"
        f"und\tde\t{text}\n{text}\ttr\t{text}\nauch\tde\tX\n{text}\tmixed\tX\n\n"
        for text in MARKUP
    ]
    path.write_text("# columns = form label upos\n" + "".join(sentences), encoding="utf-8")
    with opened(browser, report(folder, path, "--given-labels", "--show-identities")) as page:
        expect(page.locator("h1 bdi")).to_have_text(path.name)
        expect(page.locator(".line p")).to_have_text([f"und {text} auch {text}" for text in MARKUP])
        expect(page.locator(".line > bdi")).to_have_text(MARKUP)
        for button in page.locator("[data-only=insertions][data-language='1']").all():
            button.click()
            assert page.locator("#lines .found").inner_text() in MARKUP
        answer(page, page.locator("#lines").get_by_role("button", name="auch"), "name")
        assert corrections(page, folder)[1][0]["before"] in [f"und {text}" for text in MARKUP]
        chart = download(page, page.locator("[data-chart=by-speakers]"), folder)
        assert set(MARKUP) <= set(ElementTree.parse(chart).getroot().itertext())
        assert page.evaluate("[window.ran, document.scripts.length, document.images.length]") == [None, 2, 0]


def main() -> None:
    chromium = find_chromium()
    if not chromium:
        print("the browser tests are skipped: there is no `chromium` on the path, and CHROMIUM names none")
        sys.exit(1 if os.environ.get("LANGSEAM_NO_SKIP") else 0)
    expect.set_options(timeout=15_000)
    checks = [
        filters_and_search,
        keyboard_alone,
        charts_without_text,
        markup_stays_text,
        corrections_come_back,
    ]
    with launched(chromium) as browser:
        for check in checks:
            with tempfile.TemporaryDirectory() as folder:
                check(browser, Path(folder))
            print(f"ok  {check.__name__.replace('_', ' ')}")


if __name__ == "__main__":
    main()
