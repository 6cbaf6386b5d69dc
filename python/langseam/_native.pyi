import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from types import GenericAlias
from typing import Any, Literal, Protocol, Self, TypeAlias, TypedDict, TypeVar, final, overload

from typing_extensions import Unpack

from . import Alternative, Span, Token
from ._options import (
    Codes,
    Counting,
    Evaluating,
    Filtering,
    Labelling,
    Languages,
    Learning,
    LearningAndFiltering,
    Merge,
    Path,
)

__all__ = [
    "Advice",
    "Column",
    "Document",
    "Error",
    "Model",
    "Text",
    "View",
    "__version__",
    "evaluate",
    "filter",
    "identify",
    "languages",
    "report",
    "run",
    "segment",
    "stats",
    "train",
]

__version__: str

_Item = TypeVar("_Item", covariant=True)

class _ArrowStream(Protocol):
    def __arrow_c_stream__(self) -> object: ...

class _ArrowArray(Protocol):
    def __arrow_c_array__(self) -> object: ...

_Arrow: TypeAlias = _ArrowStream | _ArrowArray
_Token: TypeAlias = str | Mapping[str, object]
_Tokens: TypeAlias = Iterable[_Token] | Iterable[Iterable[_Token]]
_Files: TypeAlias = PathLike[str] | Iterable[PathLike[str]]
_Many: TypeAlias = Iterable[str | Text | _Tokens] | _Files
_WithGaps: TypeAlias = Iterable[str | Text | _Tokens | None] | _Arrow
_Corpus: TypeAlias = str | Text | _Many | _WithGaps

class _Class(TypedDict):
    code: str
    share: float
    typical: list[str]
    closest: str | None

class _Summary(TypedDict):
    words: int
    classes: list[_Class]
    undetermined: float
    log_likelihood: float | None
    notes: list[str]

class _Alternative(TypedDict):
    language: str
    confidence: float

class _Identification(TypedDict):
    language: str
    confidence: float
    shares: dict[str, float]
    mixed: bool
    alternatives: list[_Alternative]

class Error(ValueError): ...
class Advice(UserWarning): ...

@final
class Text:
    def __new__(
        cls, content: str | _Tokens, *, id: object = None, metadata: Mapping[str, object] | None = None
    ) -> Self: ...
    @property
    def text(self) -> str: ...
    def __getnewargs_ex__(self) -> tuple[tuple[Any], dict[str, Any]]: ...

@final
class View(Sequence[_Item]):
    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, index: int, /) -> _Item: ...
    @overload
    def __getitem__(self, index: slice, /) -> list[_Item]: ...
    def __iter__(self) -> Iterator[_Item]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def index(self, value: Any, start: int = 0, stop: int = sys.maxsize, /) -> int: ...
    def count(self, value: Any, /) -> int: ...
    def __class_getitem__(cls, item: Any, /) -> GenericAlias: ...

@final
class Document:
    @property
    def text(self) -> str: ...
    @property
    def tokens(self) -> View[Token]: ...
    @property
    def spans(self) -> View[Span]: ...
    @property
    def language(self) -> str: ...
    @property
    def confidence(self) -> float: ...
    @property
    def shares(self) -> dict[str, float]: ...
    @property
    def mixed(self) -> bool: ...
    @property
    def alternatives(self) -> list[Alternative]: ...
    def to_dict(self) -> dict[str, Any]: ...
    @property
    def id(self) -> str | None: ...
    @property
    def metadata(self) -> dict[str, str]: ...
    def metadata_at(self, offset: int) -> dict[str, str]: ...
    @property
    def columns(self) -> dict[str, list[str]]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def _repr_html_(self) -> str: ...

@final
class Column:
    def __arrow_c_stream__(self, requested_schema: object = None) -> object: ...
    def __len__(self) -> int: ...

# A str is an iterable of str too, so the overloads overlap; at run time it is always one text.
@final
class Model:
    @staticmethod
    def builtin(languages: Codes = None, exclude: Codes = None) -> Model: ...
    def merged(self, merge: Merge) -> Model: ...
    @overload
    def segment(self, texts: str | Text, **options: Unpack[Labelling]) -> Document: ...  # type: ignore[overload-overlap]
    @overload
    def segment(self, texts: None, **options: Unpack[Labelling]) -> None: ...
    @overload
    def segment(self, texts: _Many, **options: Unpack[Labelling]) -> list[Document]: ...
    @overload
    def segment(self, texts: _WithGaps, **options: Unpack[Labelling]) -> list[Document | None]: ...
    @overload
    def identify(self, texts: str | Text, **options: Unpack[Labelling]) -> _Identification: ...  # type: ignore[overload-overlap]
    @overload
    def identify(self, texts: _Many, **options: Unpack[Labelling]) -> list[_Identification]: ...
    @overload
    def identify(self, texts: _WithGaps, **options: Unpack[Labelling]) -> list[_Identification | None]: ...
    @overload
    def filter(self, texts: Iterable[str | None] | _Arrow, **options: Unpack[Filtering]) -> list[str]: ...  # type: ignore[overload-overlap]
    @overload
    def filter(self, texts: _Corpus, **options: Unpack[Filtering]) -> list[Document]: ...
    def identify_arrow(self, column: _Arrow, *, threads: int | None = None) -> Any: ...
    def segment_arrow(
        self, column: _Arrow, *, to: Literal["spans", "tokens"] = "spans", threads: int | None = None
    ) -> Any: ...
    @property
    def languages(self) -> tuple[str, ...]: ...
    @property
    def summary(self) -> _Summary: ...
    def save(self, path: Path, *, force: bool = False) -> None: ...
    @staticmethod
    def load(path: Path) -> Model: ...
    def to_bytes(self) -> bytes: ...
    @staticmethod
    def from_bytes(data: bytes | bytearray) -> Model: ...

@overload
def segment(texts: str | Text, languages: Languages = None, **options: Unpack[Learning]) -> Document: ...  # type: ignore[overload-overlap]
@overload
def segment(texts: None, languages: Languages = None, **options: Unpack[Learning]) -> None: ...
@overload
def segment(texts: _Many, languages: Languages = None, **options: Unpack[Learning]) -> list[Document]: ...
@overload
def segment(
    texts: _WithGaps, languages: Languages = None, **options: Unpack[Learning]
) -> list[Document | None]: ...
@overload
def identify(  # type: ignore[overload-overlap]
    texts: str | Text, languages: Languages = None, **options: Unpack[Learning]
) -> _Identification: ...
@overload
def identify(
    texts: _Many, languages: Languages = None, **options: Unpack[Learning]
) -> list[_Identification]: ...
@overload
def identify(
    texts: _WithGaps, languages: Languages = None, **options: Unpack[Learning]
) -> list[_Identification | None]: ...
@overload
def filter(  # type: ignore[overload-overlap]
    texts: Iterable[str | None] | _Arrow, languages: Languages = None, **options: Unpack[LearningAndFiltering]
) -> list[str]: ...
@overload
def filter(
    texts: _Corpus, languages: Languages = None, **options: Unpack[LearningAndFiltering]
) -> list[Document]: ...
def train(texts: _Corpus, languages: Languages = None, **options: Unpack[Learning]) -> Model: ...
def evaluate(gold: _Corpus, languages: Languages = None, **options: Unpack[Evaluating]) -> dict[str, Any]: ...
def stats(
    texts: _Corpus,
    languages: Languages = None,
    **options: Unpack[Counting],
) -> dict[str, Any]: ...
@overload
def report(
    texts: _Corpus,
    languages: Languages = None,
    *,
    output: None = ...,
    text: bool = ...,
    **options: Unpack[Counting],
) -> str: ...
@overload
def report(
    texts: _Corpus,
    languages: Languages = None,
    *,
    output: Path,
    force: bool = ...,
    text: bool = ...,
    **options: Unpack[Counting],
) -> None: ...
def languages() -> dict[str, str]: ...
def run(arguments: Sequence[str]) -> int: ...
