"""Audits a published proof that the Maker–Breaker domination game is PSPACE-hard.

The game and its reduction from POS CNF are due to Duchêne, Gledel, Parreau and Renault, "Maker-Breaker
domination game", Discrete Mathematics 343(9), 2020. docs/worked-paper.md goes through this script.
"""

from dataclasses import dataclass, replace

import gadgetry

Edge = tuple[str, str]


@dataclass(frozen=True)
class Domination:
    """Staller and Dominator claim vertices in turn, and Staller begins."""

    vertices: tuple[str, ...]
    edges: tuple[Edge, ...]
    staller: frozenset[str] = frozenset()
    dominator: frozenset[str] = frozenset()

    def around(self, vertex: str) -> set[str]:
        """The vertex and its neighbours."""
        return {vertex}.union(*(edge for edge in self.edges if vertex in edge))

    def winner(self) -> bool | None:
        """Staller wins by owning a vertex and all its neighbours, and Dominator by preventing that."""
        undominated = [near for near in map(self.around, self.vertices) if not near & self.dominator]
        if not undominated:
            return False
        return True if any(near <= self.staller for near in undominated) else None

    def moves(self) -> list[tuple[str, "Domination"]]:
        free = [vertex for vertex in self.vertices if vertex not in self.staller | self.dominator]
        if len(self.staller) == len(self.dominator):
            return [(vertex, replace(self, staller=self.staller | {vertex})) for vertex in free]
        return [(vertex, replace(self, dominator=self.dominator | {vertex})) for vertex in free]

    def __str__(self) -> str:
        edges = " ".join(map("-".join, self.edges)) or "none"
        return f"vertices: {' '.join(self.vertices)}; edges: {edges}"


def reduce(pos_cnf: gadgetry.Game, copies: str = "ab") -> Domination:
    """Each variable becomes a vertex. Each clause becomes two, which are joined to its variables."""
    vertices = [f"x{variable}" for variable in range(pos_cnf.num_vertices)]
    edges = []
    for number, clause in enumerate(pos_cnf.sets):
        for copy in copies:
            vertices.append(f"C{number}{copy}")
            edges += [(f"x{variable}", f"C{number}{copy}") for variable in clause]
    return Domination(tuple(vertices), tuple(edges))


def with_a_slip(pos_cnf: gadgetry.Game) -> Domination:
    """Surely one vertex for each clause is enough?"""
    return reduce(pos_cnf, copies="a")


def main() -> None:
    print("With no assumption:")
    print(gadgetry.audit(reduce, source="maker-breaker").counterexample)

    print("\nIf every variable occurs in a clause:")
    report = gadgetry.audit(reduce, source="maker-breaker", assume="no-unused-variable", budget=5)
    print(report)
    report.assert_passed()

    print("\nWith the planted slip:")
    print(gadgetry.audit(with_a_slip, source="maker-breaker", assume="no-unused-variable").counterexample)


if __name__ == "__main__":
    main()
