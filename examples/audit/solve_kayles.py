"""Solves Node Kayles. Each line of the file is a vertex and its neighbours.

Exits with 10 if the first player wins, and with 20 if not.
"""

import functools
import sys
from pathlib import Path

rows = [line.split() for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()]
bit = {row[0]: 1 << index for index, row in enumerate(rows)}
removed_by = {bit[row[0]]: sum(bit[name] for name in set(row)) for row in rows}


@functools.cache
def mover_wins(left: int) -> bool:
    return any(left & vertex and not mover_wins(left & ~removed) for vertex, removed in removed_by.items())


sys.exit(10 if mover_wins(sum(bit.values())) else 20)
