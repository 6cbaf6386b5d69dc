"""Files for the names that the docs' examples leave to the reader, made from those in examples/."""

import re
import shutil
from pathlib import Path

import langseam
from support import EXAMPLES, GOLD, MAIL, ROOT

HOME = Path.home()


def mails():
    return langseam.segment(MAIL)


def text(path):
    path.write_text("\n\n".join(mail.text for mail in mails()))


def folder(path):
    path.mkdir()
    text(path / "letters.txt")


def copy_of(source):
    return lambda path: shutil.copy(source, path)


def parquet(path):
    import pyarrow.parquet

    texts = [None, "", *(mail.text for mail in mails())]
    pyarrow.parquet.write_table(pyarrow.table({"id": range(len(texts)), "text": texts}), path)


def spacy_pipeline(path):
    """spaCy's trained pipelines are not on PyPI. This one tags by rule, and is loaded as a folder."""
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    ruler = nlp.add_pipe("attribute_ruler")
    for pattern, tag in [({}, "X"), ({"IS_TITLE": True}, "NOUN"), ({"IS_PUNCT": True}, "PUNCT")]:
        ruler.add([[pattern]], {"POS": tag})
    nlp.to_disk(path)


def corpora(path):
    """The gold corpora are other people's data, kept beside the repository."""
    path.symlink_to(ROOT.parent / "shared" / "corpora")


MAKERS = {
    "letters.txt": text,
    "learn.txt": text,
    "label.txt": text,
    "corpus/": folder,
    "talk.cha": copy_of(EXAMPLES / "formats" / "kitchen.cha"),
    "inbox.mbox": copy_of(MAIL),
    "gold.tsv": copy_of(GOLD),
    "posts.parquet": parquet,
    "en_core_web_sm": spacy_pipeline,
    "CORPORA": corpora,
}


def make(code):
    """Makes those that `code` names, in the current folder."""
    for name, maker in MAKERS.items():
        if re.search(rf"(?<![\w./]){re.escape(name)}", code) and not Path(name).exists():
            maker(Path(name))
