"""QBF to Node Kayles, after Schaefer (1978). Reads QDIMACS, and prints each vertex with its neighbours.

In Node Kayles a move removes a vertex and its neighbours, and who cannot move loses.
"""

import itertools
import sys

rows = [line.split() for line in sys.stdin if line.strip() and line[0] not in "cp"]
clauses = [row[:-1] for row in rows if row[0] not in "ae"]

# Idle variables make the prefix alternate from ∃ to ∃.
order: list[str] = []
for quantifier, *variables, _ in (row for row in rows if row[0] in "ae"):
    for variable in variables:
        if (quantifier == "e") != (len(order) % 2 == 0):
            order.append(f"idle{len(order)}")
        order.append(variable)
if len(order) % 2 == 0:
    order.append("idle")

# Play must go through the levels from the last to the first. Level 0 holds the clauses, and a
# literal removes those that it satisfies. The added tautology keeps that level from being empty.
order.reverse()
clauses.append([order[0], f"-{order[0]}"])
levels = [[f"clause{j}" for j in range(len(clauses))]]
edges = [(f"clause{j}", literal) for j, clause in enumerate(clauses) for literal in clause]
for i, variable in enumerate(order, 1):
    # Whoever moves out of turn at level j loses to guard j, which removes all that is left.
    guards = [f"guard{i}.{j}" for j in range(i)]
    edges += [(guards[j], vertex) for j in range(i) for k in range(i) if k != j for vertex in levels[k]]
    levels.append([variable, f"-{variable}", *guards])
edges += [pair for level in levels for pair in itertools.combinations(level, 2)]

for vertex in itertools.chain(*levels):
    print(vertex, *sorted({b if a == vertex else a for a, b in edges if vertex in (a, b)}))
