"""Times `langseam sequence --preset coding` beside Pyrodigal, each on one thread and with its training.

pip install pyrodigal
python3 scripts/bench_sequence.py LANGSEAM FOLDER[:CODE]...

A folder holds genome.fasta and coding.bed. Pyrodigal is told the genetic code, 11 by default. Our time is the
whole process; Pyrodigal's leaves out starting Python, reading and writing. Each is the least CPU time of
five runs. Fails if ours is the longer.
"""

import importlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from check_sequence import Interval, intervals, matthews, records

REPEATS = 5
COPIES = [10, 30, 100]


def langseam(genome: Path, output: Path) -> tuple[float, float]:
    """CPU seconds and peak megabytes."""
    flags = ["--preset", "coding", "--threads", "1", "--quiet"]
    process = subprocess.Popen([sys.argv[1], "sequence", genome, "-o", output, *flags])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("langseam failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def pyrodigal(genome: dict[str, str], code: int) -> tuple[float, list[Interval]]:
    finder = importlib.import_module("pyrodigal").GeneFinder()
    start = time.process_time()
    finder.train(*genome.values(), translation_table=code)
    genes = {name: finder.find_genes(bases) for name, bases in genome.items()}
    seconds = time.process_time() - start
    return seconds, [(name, gene.begin - 1, gene.end) for name in genes for gene in genes[name]]


def growth(folder: Path, scratch: Path) -> None:
    """Time and memory on one record that repeats the genome."""
    bases = "".join(records((folder / "genome.fasta").read_text()).values())
    for copies in COPIES:
        with (scratch / "long.fasta").open("w") as file:
            file.writelines([">long\n", *[bases + "\n"] * copies])
        seconds, megabytes = langseam(scratch / "long.fasta", scratch / "genes.bed")
        print(f"{copies * len(bases) / 1e6:.0f} million bases: {seconds:.2f} s, {megabytes:.0f} MB")


def compare(folder: Path, code: int, scratch: Path) -> bool:
    fasta, output = folder / "genome.fasta", scratch / "genes.bed"
    genome = records(fasta.read_text())
    rounds = [(langseam(fasta, output)[0], pyrodigal(genome, code)) for _ in range(REPEATS)]
    ours, (theirs, genes) = min(a for a, _ in rounds), min(b for _, b in rounds)
    correlation = matthews(intervals(output.read_text()), folder)
    print(
        f"{folder.name}: langseam {ours:.3f} s, Matthews {correlation:.3f}; "
        f"Pyrodigal with code {code} {theirs:.3f} s, Matthews {matthews(genes, folder):.3f}"
    )
    return ours <= theirs


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    genomes = [(Path(path), int(code or 11)) for path, _, code in (a.partition(":") for a in sys.argv[2:])]
    with tempfile.TemporaryDirectory() as scratch:
        # First, because a child's peak memory is never reported as less than its parent's.
        growth(genomes[0][0], Path(scratch))
        results = [compare(folder, code, Path(scratch)) for folder, code in genomes]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
