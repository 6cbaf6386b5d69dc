"""Print the seconds that the Python package takes on the lines of a text that is in memory."""

import sys
import time
from pathlib import Path

import langseam

name, text, path = sys.argv[1:]
lines = Path(text).read_text(encoding="utf-8").split("\n")[:-1]
model = langseam.Model.load(path)
result: object
if name == "list":
    start = time.perf_counter()
    result = model.segment(lines, threads=1)
else:
    import pyarrow

    column = pyarrow.array(lines, pyarrow.large_string())
    del lines
    start = time.perf_counter()
    result = model.segment_arrow(column, to="spans" if name == "spans" else "tokens", threads=1)
print(time.perf_counter() - start)
