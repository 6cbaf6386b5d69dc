"""What a user's type checker should infer. mypy checks this file; nothing runs it."""

from pathlib import Path
from typing import assert_type

import polars

import langseam
from langseam import Document, Model, Span, Text, Token


def use(texts: list[str], gapped: list[str | None], column: polars.Series) -> None:
    model = assert_type(langseam.train(texts, ["bg", "de"], words={"de": {"und": 3}}, seed=1), Model)
    document = assert_type(model.segment("utre"), Document)
    assert_type(document.tokens[0], Token)
    assert_type(document.spans[1:], list[Span])
    assert_type(langseam.segment(Text([[{"form": "utre", "upos": "ADV"}]]), 2), Document)
    assert_type(langseam.segment(texts), list[Document])
    assert_type(model.segment(Path("talk.cha"), encoding="latin-1"), list[Document])
    assert_type(model.segment(gapped), list[Document | None])
    assert_type(langseam.report(texts, model=model), str)
    assert_type(langseam.report(texts, output="report.html"), None)
    assert_type(model.summary["classes"][0]["share"], float)
    assert_type(Model.builtin(["hi-Latn", "en"], exclude="la"), Model)
    assert_type(model.merged({("L1", "L2"): "nhi"}).segment(texts, merge="nhi=nah"), list[Document])
    assert_type(langseam.segment("utre", no_learning=True, exclude=["la", "eo"]), Document)
    assert_type(model.identify("utre")["shares"], dict[str, float])
    assert_type(langseam.filter(texts, no_learning=True, keep="de", min_share=0.9), list[str])
    model.segment_arrow(column, to="tokens")
    langseam.train(texts, method="best")  # type: ignore[arg-type]
    langseam.stats(texts, speaker=True)  # type: ignore[call-arg]
