"""The spaCy component `langseam`, which `nlp.add_pipe("langseam")` finds through its entry point."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, Token

import langseam

__all__ = ["Component"]

_DOCUMENT_FIELDS = ["language", "confidence", "shares", "mixed"]
_TOKEN_FIELDS = ["language", "confidence", "kind"]


class Component:
    """Sets `doc._.langseam_language` and the like, the same on each word, and `doc.spans["langseam"]`."""

    def __init__(self, model: langseam.Model) -> None:
        self.model = model
        _declare()

    def __setstate__(self, state: dict[str, langseam.Model]) -> None:
        # Extensions are global, so a worker process declares them again.
        self.model = state["model"]
        _declare()

    def __call__(self, doc: Doc) -> Doc:
        return _annotate(doc, self.model.segment(doc.text))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        rest = iter(docs)
        while batch := list(islice(rest, batch_size)):
            texts: list[str] = [doc.text for doc in batch]
            yield from map(_annotate, batch, self.model.segment(texts))

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self.model.to_bytes()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "Component":
        self.model = langseam.Model.from_bytes(data)
        return self

    def to_disk(self, path: Path, *, exclude: Iterable[str] = ()) -> None:
        self.model.save(path)

    def from_disk(self, path: Path, *, exclude: Iterable[str] = ()) -> "Component":
        self.model = langseam.Model.load(path)
        return self


@Language.factory("langseam", default_config={"languages": None, "exclude": None})
def make(nlp: Language, name: str, languages: list[str] | None, exclude: list[str] | None) -> Component:
    """A component with the built-in model. Set its `model` to use one that was learnt."""
    return Component(langseam.Model.builtin(languages, exclude))


def _declare() -> None:
    for field in _DOCUMENT_FIELDS:
        Doc.set_extension(f"langseam_{field}", default=None, force=True)
    for field in _TOKEN_FIELDS:
        Token.set_extension(f"langseam_{field}", default=None, force=True)


def _annotate(doc: Doc, document: langseam.Document) -> Doc:
    """Each of spaCy's tokens takes the label of the first word that it overlaps."""
    for field in _DOCUMENT_FIELDS:
        doc._.set(f"langseam_{field}", getattr(document, field))
    words = (word for word in document.tokens if word.kind != "other")
    word = next(words, None)
    for token in doc:
        while word and word.end <= token.idx:
            word = next(words, None)
        if word and word.start < token.idx + len(token):
            for field in _TOKEN_FIELDS:
                token._.set(f"langseam_{field}", getattr(word, field))
    runs = ((span.start, span.start + len(span.text.rstrip()), span.language) for span in document.spans)
    spans = (
        doc.char_span(start, end, language, alignment_mode="expand")
        for start, end, language in runs
        if start < end
    )
    doc.spans["langseam"] = [span for span in spans if span is not None]
    return doc
