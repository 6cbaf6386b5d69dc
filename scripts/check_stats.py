"""Checks that each part of speech has nearly the same language shares by our labels as by gold ones.

python3 scripts/check_stats.py LANGSEAM GOLD
"""

import json
import sys

from command import run

FEWEST_WORDS = 200
MOST_POINTS = 3.0


def shares(*flags: str) -> dict[str, tuple[int, dict[str, float]]]:
    """Each tag's words, and each language's percentage of them."""
    program, gold = sys.argv[1:]
    output = run(program, "stats", gold, "--by", "pos", "--to", "json", *flags)
    return {
        group["name"]: (group["words"], {one["language"]: 100 * one["share"] for one in group["languages"]})
        for group in json.loads(output)["breakdowns"][0]["groups"]
    }


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    ours, gaps = shares(), {}
    for tag, (words, gold) in shares("--given-labels").items():
        if words >= FEWEST_WORDS and tag != "PROPN":
            gaps[tag] = max(abs(share - ours[tag][1].get(code, 0)) for code, share in gold.items())
    print("points from gold:", ", ".join(f"{tag} {gap:.2f}" for tag, gap in gaps.items()))
    if max(gaps.values()) > MOST_POINTS:
        sys.exit(f"no share may be more than {MOST_POINTS} points from gold")


if __name__ == "__main__":
    main()
