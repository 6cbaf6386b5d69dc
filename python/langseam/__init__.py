"""Labels each word of mixed-language text with its language, learning the languages from the text itself.

>>> import langseam
>>> langseam.segment("I told her que no puedo ir tomorrow")
<Document en:'I told her ' es:'que no puedo ir ' en:'tomorrow'>
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ._native import (
    Advice,
    Column,
    Document,
    Error,
    Model,
    Text,
    View,
    __version__,
    evaluate,
    identify,
    languages,
    report,
    segment,
    stats,
    train,
)
from ._native import filter as filter

# `filter` is left out, so that `import *` does not hide the built-in function.
__all__ = [
    "Advice",
    "Alternative",
    "Column",
    "Document",
    "Error",
    "Model",
    "Span",
    "Text",
    "Token",
    "View",
    "__version__",
    "evaluate",
    "identify",
    "languages",
    "report",
    "segment",
    "stats",
    "train",
]


class Token(NamedTuple):
    """A word, a mark or the like. `start` and `end` slice its document's text."""

    text: str
    start: int
    end: int
    language: str
    """A code; `L1`, `L2`, ... where the name is not known; `und` for no answer; `_` for no word."""
    kind: Literal["word", "name", "mixed", "other"]
    confidence: float
    """The probability that the language is right."""
    split: str | None
    """Where two languages meet inside it, as in `Prüfung§um`."""


class Span(NamedTuple):
    """A run of one language, with the punctuation and spaces that follow it."""

    text: str
    start: int
    end: int
    language: str


class Alternative(NamedTuple):
    """Another language that may be a document's main one."""

    language: str
    confidence: float
    """The probability that it is."""


Sequence.register(View)
