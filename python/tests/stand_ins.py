"""Files for the names that the docs' examples leave to the reader."""

import gzip
import itertools
import random
import re
import shutil
from pathlib import Path

from support import EXAMPLES, GOLD, MAIL, ROOT

import langseam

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


def genes():
    """Pairs of a spacer and a gene whose codons are unevenly used."""
    rng = random.Random(1)
    codons = [a + b + c for a in "GGAC" for b in "ACT" for c in "CCGT"]
    for _ in range(100):
        yield "".join(rng.choices("AATTCG", k=120)), "ATG" + "".join(rng.choices(codons, k=250)) + "TAA"


def genome(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "wt") as file:
        file.write(">genome\n" + "\n".join(map("".join, genes())) + "\n")


def curated(path):
    ends = itertools.accumulate(len(part) for pair in genes() for part in pair)
    path.write_text("".join(f"genome\t{start}\t{next(ends)}\n" for start in ends))


def chains(path):
    path.write_text("".join(f">{number}\n{spacer}{gene}\n" for number, (spacer, gene) in enumerate(genes())))


def known(path):
    labelled = enumerate(itertools.islice(genes(), 50))
    path.write_text(
        "".join(f">{n}\n{'s' * len(spacer)}{'g' * len(gene)}\n" for n, (spacer, gene) in labelled)
    )


def kept_apart(name):
    """The gold corpora and genomes are other people's data, kept beside the repository."""
    return lambda path: path.symlink_to(ROOT.parent / "shared" / name)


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
    "genome.fasta": genome,
    "genome.fasta.gz": genome,
    "curated.bed": curated,
    "chains.fasta": chains,
    "known.fasta": known,
    "CORPORA": kept_apart("corpora"),
    "DATA": kept_apart("sequences"),
}


def make(code):
    """Makes those that `code` names, in the current folder."""
    for name, maker in MAKERS.items():
        if re.search(rf"(?<![\w./]){re.escape(name)}", code) and not Path(name).exists():
            maker(Path(name))
