"""QBF to geography, as a textbook gives it. Reads QDIMACS, and prints the game as JSON."""

import json
import sys

rows = [line.split() for line in sys.stdin if line.strip() and line[0] not in "cp"]
prefix = [int(word) for row in rows if row[0] in "ae" for word in row[1:-1]]
clauses = [[int(word) for word in row[:-1]] for row in rows if row[0] not in "ae"]
names: dict[str, int] = {}
edges: list[list[int]] = []


def path(*stops: str) -> None:
    numbers = [names.setdefault(stop, len(names)) for stop in stops]
    edges.extend([a, b] for a, b in zip(numbers, numbers[1:], strict=False))


tops = [f"top {x}" for x in prefix] + ["selector"]
path(tops[0])
for x, top, after in zip(prefix, tops, tops[1:], strict=False):
    path(top, f"side {x}", f"bottom {x}", after)
    path(top, f"side {-x}", f"bottom {x}")
for j, clause in enumerate(clauses, 1):
    path("selector", f"clause {j}")
    for literal in clause:
        path(f"clause {j}", f"{literal} in {j}", f"side {literal}")

game = {"game": "geography", "num_vertices": len(names), "edges": edges, "start": 0}
print(json.dumps(game | {"labels": list(names)}))
