"""Records as kernels see them. The other tests check bounds, which a user's run does not."""

import os
import subprocess
import sys

PROGRAM = """
from typing import Annotated
from analyzer.compiled import Many, Record, blank, kernel, routine

class Shelf(Record):
    count: int
    items: Annotated[Many[int], 3]
    after: int

@routine
def swap(shelf, n, item):
    old, shelf.items[n] = shelf.items[n], item
    return old

@kernel
def swap_each(shelf, first):
    total = 0
    for n in range(first, 3):
        total += swap(shelf, n, 10 + n)
    return total

shelf = blank(Shelf)
shelf.count = shelf.after = 7
print(swap_each(shelf, -1), shelf.count, *shelf.items, shelf.after)
"""


def test_an_index_of_minus_one_touches_no_other_field(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    environment = os.environ | {"ANALYZER_CACHE": str(tmp_path), "NUMBA_BOUNDSCHECK": "0"}
    command = [sys.executable, tmp_path / "program.py"]
    assert subprocess.check_output(command, env=environment, text=True) == "0 7 10 11 12 9 7\n"
