"""The types of the functions' keyword arguments. docs/python.md says what each means."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any, Literal, TypeAlias, TypedDict

from ._native import Model

Path: TypeAlias = str | PathLike[str]
Languages: TypeAlias = int | str | Iterable[str] | None
Codes: TypeAlias = str | Iterable[str] | None
# A key is a class or several. Mapping is invariant in its keys, so no union would do.
Merge: TypeAlias = str | Iterable[str] | Mapping[Any, str]


class Reading(TypedDict, total=False):
    format: str | None
    document: Literal["paragraph", "line", "file"] | None
    text_column: str | None
    date_order: Literal["dmy", "mdy", "ymd"] | None
    default_language: str | None
    keep_quoted: bool
    tier: str | Iterable[str] | None
    encoding: str | Iterable[str] | Mapping[str, Path | Iterable[Path]] | None
    corrections: Path | Iterable[Path] | None
    threads: int | None


class Labelling(Reading, total=False):
    merge: Merge | None


class Learning(Labelling, total=False):
    exclude: Codes
    no_learning: bool
    method: Literal["auto", "em", "annealing", "hmm", "lda"] | None
    order: int | None
    iterations: int | None
    gamma: float | None
    gamma_factor: float | None
    words: Mapping[str, Path | Iterable[Path] | Mapping[str, float]] | None
    sample: Mapping[str, Path | Iterable[Path]] | None
    labels: Path | Iterable[Path] | Iterable[tuple[str, str]] | Mapping[str, str] | None
    builtin: bool
    seed: int | None


class Filtering(Labelling, total=False):
    keep: Codes
    drop: Codes
    min_share: float | None
    mixed: bool
    unmixed: bool


class LearningAndFiltering(Learning, Filtering, total=False):
    pass


class Evaluating(Learning, total=False):
    model: Model | None


class Counting(Evaluating, total=False):
    given_labels: bool
    count_names: bool
    show_identities: bool
    topic_column: str | None
    topics: int | None
    topic_language: str | None
    resamples: int | None
    by: str | Iterable[str] | None
