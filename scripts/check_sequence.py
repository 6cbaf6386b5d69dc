"""Holds `langseam sequence` to the accuracy reached, scored here apart from the command's own scores.

python3 scripts/check_sequence.py LANGSEAM SEQUENCES

SEQUENCES holds a folder for each genome, with genome.fasta and coding.bed, and qian-sejnowski.
"""

import math
import subprocess
import sys
from pathlib import Path

MATTHEWS_FLOORS = {"ecoli-k12": 0.873, "mgenitalium": 0.678}
STRUCTURE_FLOOR = 0.652

Interval = tuple[str, int, int]


def records(fasta: str) -> dict[str, str]:
    entries = (entry.partition("\n") for entry in fasta.split(">")[1:])
    return {header.split()[0]: "".join(body.split()) for header, _, body in entries}


def intervals(bed: str) -> list[Interval]:
    return [(row[0], int(row[1]), int(row[2])) for row in map(str.split, bed.splitlines())]


def matthews(found: list[Interval], folder: Path) -> float:
    """The per-base correlation of `found` with a genome's annotation."""
    genome = records((folder / "genome.fasta").read_text())

    def bits(genes: list[Interval]) -> int:
        masks = {name: bytearray(len(bases)) for name, bases in genome.items()}
        for name, start, end in genes:
            masks[name][start:end] = b"\1" * (end - start)
        return int.from_bytes(b"".join(masks.values()))

    ours, theirs = bits(found), bits(intervals((folder / "coding.bed").read_text()))
    total, a, b = sum(map(len, genome.values())), ours.bit_count(), theirs.bit_count()
    return (total * (ours & theirs).bit_count() - a * b) / math.sqrt(a * (total - a) * b * (total - b))


def run(*arguments: str | Path) -> tuple[str, dict[str, float]]:
    """The command's output, and its own scores."""
    command = [sys.argv[1], "sequence", "--quiet", *arguments]
    done = subprocess.run(command, check=True, capture_output=True, text=True)
    return done.stdout, {name: float(value) for name, value in map(str.split, done.stderr.splitlines())}


def holds(name: str, figure: float, reported: float, floor: float) -> bool:
    good = figure >= floor and abs(figure - reported) < 1e-4
    print(f"{'ok' if good else 'FAILED'}: {name} {figure:.4f}, reported as {reported:.4f}, floor {floor}")
    return good


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    results = []
    for name, floor in MATTHEWS_FLOORS.items():
        folder = Path(sys.argv[2], name)
        bed, scores = run(folder / "genome.fasta", "--preset", "coding", "--reference", folder / "coding.bed")
        results.append(holds(name, matthews(intervals(bed), folder), scores["matthews"], floor))

    folder = Path(sys.argv[2], "qian-sejnowski")
    train, test = folder / "train-structure.fasta", folder / "test-structure.fasta"
    fasta, scores = run(folder / "sequences.fasta", "--labels", train, "--reference", test, "--to", "fasta")
    found, truth = records(fasta), records(test.read_text())
    right = [a == b for name in truth for a, b in zip(found[name], truth[name], strict=True)]
    results.append(holds(folder.name, sum(right) / len(right), scores["accuracy"], STRUCTURE_FLOOR))
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
