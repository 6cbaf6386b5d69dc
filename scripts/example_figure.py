"""Remakes docs/figures/example.svg: some sentences, each labelled alone with nothing told.

python3 scripts/example_figure.py LANGSEAM
"""

import json
import sys
from html import escape
from pathlib import Path

from command import run

ROOT = Path(__file__).resolve().parent.parent
SENTENCES = [
    "I told her que no puedo ir tomorrow",
    "Yarın sınav var, aber ich habe noch nichts gelernt",
    "Я вчера купил новый телефон and it is really good",
]
# Okabe and Ito's, which colour-blind readers can tell apart.
COLOURS = ["#0072b2", "#d55e00"]
WIDTH, LINE = 640, 34


def line(langseam: str, sentence: str, y: int) -> str:
    spans = json.loads(run(langseam, "segment", "--to", "jsonl", text=sentence))["spans"]
    codes = list(dict.fromkeys(span["language"] for span in spans))
    runs = "".join(
        f'<tspan fill="{COLOURS[codes.index(span["language"])]}">'
        f"{escape(sentence[span['start'] : span['end']].strip())}"
        f'<tspan font-size="12" font-weight="700" dx="3" dy="-7">{span["language"]}</tspan>'
        '<tspan dy="7"> </tspan></tspan>'
        for span in spans
    )
    return f'<text x="16" y="{y}" xml:space="preserve">{runs}</text>\n'


def main() -> None:
    lines = "".join(line(sys.argv[1], text, LINE * (at + 1)) for at, text in enumerate(SENTENCES))
    height = LINE * len(SENTENCES) + 20
    (ROOT / "docs/figures/example.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        'font-family="system-ui, sans-serif" font-size="19">\n'
        f'<rect width="{WIDTH}" height="{height}" rx="6" fill="#f6f8fa"/>\n{lines}</svg>\n',
        encoding="utf-8",
    )


if __name__ == "__main__":
    main()
