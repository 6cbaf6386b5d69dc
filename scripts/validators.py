"""TalkBank's and UD's own validators, and random files that they accept."""

import random
from pathlib import Path

import batchalign  # type: ignore[import-untyped]
from udtools.incident import IncidentType  # type: ignore[import-untyped]
from udtools.validator import Validator  # type: ignore[import-untyped]

WORDS = {
    "spa": "quiero una casa pero no tengo dinero para el perro",
    "eng": "I want the big house with that dog please",
    "fra": "je veux une maison avec le chien",
    "yue": "ngo5 soeng2 sik6 faan6 m4 hou2",
    "heb": "ani roce ha# kelev ba# bayit",
}
# Each is filled with words. The validator throws out the utterances that come out invalid.
SHAPES = [
    *["{}"] * 12,
    *[
        "{}@c",
        "{}@f",
        "b@l",
        "&-{}",
        "&+{}",
        "&~{}",
        "&=laughs",
        "0{}",
        "xxx",
        "(.)",
        "{} ,",
        "{}+{}",
        "{}_{}",
    ],
    *["{} [: {}]", "{} [: {} {}]", "{}@c [: {}]", "<{} {}> [/]", "{} [//]", "{} [*]", "{} [= {}]", "{} [!]"],
    *["°{}°", "{}:", "ˈ{}", "{}↗", "“{}”", "⌈{}⌉", "{}$n", "{}(s)", "↫b-b↫{}", "&*MOT:{}", "<{}> [e]"],
]
MARKED_SHAPES = ["{}@s", "{}@s:eng", "&-{}@s", "0{}@s", "{}@s [: {}@s]", "<{} {}@c> [@s]", "<&-{}> [@s]"]

# Forms with their lemmas, parts of speech, features and relations, all by the Turkish guidelines.
TURKISH = [
    ("yarın", "yarın", "ADV", "_", "advmod"),
    ("şimdi", "şimdi", "ADV", "_", "advmod"),
    ("okuldan", "okul", "NOUN", "Case=Abl|Number=Sing", "obl"),
    ("evimde", "ev", "NOUN", "Case=Loc|Number=Sing|Number[psor]=Sing|Person[psor]=1", "obl"),
    ("arkadaşlara", "arkadaş", "NOUN", "Case=Dat|Number=Plur", "obl"),
    ("mı", "mi", "AUX", "_", "aux"),
]
GERMAN = [
    ("vielleicht", "vielleicht", "ADV", "_", "advmod"),
    ("Flughafendan", "Flughafen", "NOUN", "Case=Abl|Number=Sing", "obl"),
    ("Wohnungda", "Wohnung", "NOUN", "Case=Loc|Number=Sing", "obl"),
    ("Entschuldigung", "Entschuldigung", "X", "Foreign=Yes", "discourse"),
]


def chat_errors(text: str) -> str:
    """Empty if TalkBank's validator accepts the transcript."""
    try:
        batchalign.CHATFile.parse(text)
    except ValueError as error:
        return str(error)
    return ""


def treebank_errors(path: Path, language: str) -> set[tuple[int, str]]:
    """The line and the kind of each error that UD's validator finds, at its highest level."""
    state = Validator(lang=language, output=None).validate_files([str(path)])
    return {(one.lineno, one.testid) for one in state.error_tracker if one.get_type() == IncidentType.ERROR}


def transcript(languages: list[str], utterances: list[str]) -> str:
    roles = {"CHI": "Target_Child", "MOT": "Mother"}
    lines = ["@UTF8", "@Begin", f"@Languages:\t{', '.join(languages)}"]
    lines.append("@Participants:\t" + ", ".join(f"{code} {role}" for code, role in roles.items()))
    lines += [f"@ID:\t{languages[0]}|invented|{code}|||||{role}|||" for code, role in roles.items()]
    return "\n".join([*lines, *(f"*CHI:\t{utterance}" for utterance in utterances), "@End", ""])


def random_transcript(languages: list[str], marked: bool, size: int) -> str:
    """A valid transcript of so many utterances, which mix English with its languages."""
    chance = random.Random(1)
    shapes = SHAPES + MARKED_SHAPES * marked
    starts = ["", "", "+< "] + [f"[- {code}] " for code in languages[1:]] * marked
    utterances: list[str] = []
    while len(utterances) < size:
        pools = [WORDS[code].split() for code in chance.choices([*languages, "eng"], k=2)]
        parts = chance.choices(shapes, k=chance.randint(1, 6))
        words = " ".join(part.format(*chance.choices(chance.choice(pools), k=3)) for part in parts)
        utterance = f"{chance.choice(starts)}{words} {chance.choice(['.', '?', '+...'])}"
        if not chat_errors(transcript(languages, [utterance])):
            utterances.append(utterance)
    return transcript(languages, utterances)


def random_treebank(size: int) -> str:
    """A valid Turkish treebank of so many sentences, with some German words."""
    chance, lines = random.Random(1), []
    for number in range(size):
        words = chance.choices(TURKISH * 4 + GERMAN, k=chance.randint(2, 6))
        words.append(("gidiyorum", "git", "VERB", "Number=Sing|Person=1|Tense=Pres", "root"))
        lines += [f"# sent_id = {number}", "# text = " + " ".join(word[0] for word in words)]
        for place, (form, lemma, upos, features, relation) in enumerate(words, 1):
            head = 0 if relation == "root" else len(words)
            lines.append(f"{place}\t{form}\t{lemma}\t{upos}\t_\t{features}\t{head}\t{relation}\t_\t_")
        lines.append("")
    return "\n".join([*lines, ""])
