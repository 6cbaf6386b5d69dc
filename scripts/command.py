"""Runs the `langseam` program that a check was given."""

import subprocess
from pathlib import Path


def run(program: str | Path, *arguments: str | Path, folder: Path | None = None, text: str = "") -> str:
    """The standard output of a quiet run that must succeed, with its line ends as they were written."""
    command = [program, *arguments, "--quiet"]
    done = subprocess.run(command, cwd=folder, input=text.encode(), check=True, stdout=subprocess.PIPE)
    return done.stdout.decode()
