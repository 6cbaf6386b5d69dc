"""Writes the names of the months, from the copy of Unicode's CLDR in Babel, for reading dates.

python3 scripts/month_names.py > crates/langseam-analysis/src/mixing/month_names.tsv
"""

import datetime
import re
import unicodedata

from babel import Locale
from babel.core import get_cldr_version
from babel.dates import format_date, get_day_names, get_month_names

# The languages that programs commonly write dates in. More would bring more clashes of names.
LOCALES = """en af am ar ar_DZ ar_MA ar_SY az be bg bn bs ca cs cy da de de_AT el es es_MX es_PE et eu fa fi
fil fr fr_CA fy ga gl gu ha he hi hr hu hy id ig is it jv ka kk km kn ky lb lo lt lv mk ml mn mr ms mt my nb
ne nl nn pa pl ps pt ro ru si sk sl so sq sr sr_Latn sv sw ta te th tr tt uk ur uz vi yo zu"""


def words(text: str) -> list[str]:
    """The words of a date, split as `month_names.rs` splits them."""
    return re.findall(r"[^\s\d!-/:-@\[-`{-~،’]+", unicodedata.normalize("NFC", text).lower())


def row(locale: Locale) -> list[str]:
    """Each month's names, and then the other words that a date may have, such as weekdays."""
    months: list[set[str]] = [set() for _ in range(12)]
    others: set[str] = set()
    for context in ("format", "stand-alone"):
        for width in ("wide", "abbreviated"):
            for number, name in get_month_names(width, context, locale).items():
                if not re.search(r"\d", name):
                    months[number - 1].add(" ".join(words(name)))
            others.update(
                word for name in get_day_names(width, context, locale).values() for word in words(name)
            )
    # A pattern may add a word, or join an affix to the month's name.
    for style in ("full", "long", "medium"):
        dates = [set(words(format_date(first_monday(month), style, locale))) for month in range(1, 13)]
        shared = set.intersection(*dates)
        others |= shared
        for names, date in zip(months, dates, strict=True):
            names.update([word for word in date - shared if any(name in word for name in names)])
    return [",".join(sorted(names)) for names in (*months, others)]


def first_monday(month: int) -> datetime.date:
    first = datetime.date(2024, month, 1)
    return first + datetime.timedelta(days=-first.weekday() % 7)


def main() -> None:
    print(f"# From Unicode CLDR {get_cldr_version()}, © Unicode, Inc., under the Unicode licence.")
    for name in LOCALES.split():
        print(name, *row(Locale.parse(name)), sep="\t")


if __name__ == "__main__":
    main()
