"""Remakes docs/figures/report.png: two views of the report on the built-in sample, light and dark.

python3 scripts/report_figure.py LANGSEAM
"""

import base64
import sys
import tempfile
from pathlib import Path

from browser import find_chromium, launched, opened
from command import run

ROOT = Path(__file__).resolve().parent.parent
WIDTH, HEIGHT, GAP = 900, 830, 12


def main() -> None:
    chromium = find_chromium() or sys.exit("there is no `chromium` on the path, and CHROMIUM names none")
    with tempfile.TemporaryDirectory() as folder, launched(chromium) as browser:
        report, both = Path(folder, "report.html"), Path(folder, "both.html")
        run(sys.argv[1], "report", ROOT / "examples/emails.mbox", "-o", report)
        with opened(browser, report, (WIDTH, HEIGHT)) as page:
            # The first chart says more at a glance than the table above it.
            page.evaluate("document.getElementById('measures').remove()")
            views = [page.screenshot()]
        with opened(browser, report, (WIDTH, HEIGHT), "dark") as page:
            page.evaluate("document.getElementById('text').scrollIntoView()")
            views.append(page.screenshot())
        images = "".join(
            f'<img src="data:image/png;base64,{base64.b64encode(view).decode()}">' for view in views
        )
        both.write_text(
            f'<!doctype html><body style="margin:0;display:flex;gap:{GAP}px">{images}', encoding="utf-8"
        )
        with opened(browser, both, (2 * WIDTH + GAP, HEIGHT)) as page:
            page.screenshot(path=ROOT / "docs/figures/report.png")


if __name__ == "__main__":
    main()
