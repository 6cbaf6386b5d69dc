"""Checks that langseam finds the words that Python's `email` package finds in each message's own body.

    python3 scripts/check_mail.py LANGSEAM FOLDER

FOLDER holds .eml and .mbox files with a plain body and without quotations or signatures, which `email` keeps.
"""

import email
import json
import mailbox
import re
import sys
from email.message import Message
from pathlib import Path

from command import run


def own_text(part: Message) -> str:
    """The plain text of a message, without attachments and embedded messages."""
    if part.get_content_disposition() == "attachment":
        return ""
    if part.get_content_maintype() == "multipart":
        return "\n".join(own_text(child) for child in part.get_payload() if isinstance(child, Message))
    content = part.get_payload(decode=True)
    if part.get_content_type() != "text/plain" or not isinstance(content, bytes):
        return ""
    return content.decode(part.get_content_charset("utf-8"))


def python_texts(path: Path) -> list[str]:
    if path.suffix == ".mbox":
        return [own_text(message) for message in mailbox.mbox(path, create=False)]
    return [own_text(email.message_from_bytes(path.read_bytes()))]


def langseam_texts(program: str, path: Path) -> list[str]:
    output = run(program, "segment", "--to", "jsonl", path)
    return [json.loads(line)["text"] for line in output.split("\n") if line]


def words(texts: list[str]) -> list[list[str]]:
    return [re.findall(r"\w+", text) for text in texts]


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    program, folder = sys.argv[1:]
    paths = sorted(path for path in Path(folder).iterdir() if path.suffix in (".eml", ".mbox"))
    if not paths:
        sys.exit(f"{folder} holds no mail")
    for path in paths:
        expected, found = words(python_texts(path)), words(langseam_texts(program, path))
        if found != expected:
            sys.exit(f"{path}: Python finds {expected}, langseam {found}")
    print(f"{len(paths)} mail files give the same words as Python's email package")


if __name__ == "__main__":
    main()
