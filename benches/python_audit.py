"""How fast the Python package audits, and how much of the time is gadgetry's own. Prints a Markdown table."""

import functools
import pathlib
import runpy
import time
import timeit
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import gadgetry

BUDGET = 10


def to_geography(cnf: gadgetry.Formula) -> gadgetry.Game:
    """Schaefer's reduction, with a padding vertex wherever it is the wrong player's turn."""
    edges: list[tuple[str, str]] = []
    here, first_to_move = "start", True

    def hand_to(first: bool) -> None:
        nonlocal here, first_to_move
        if first_to_move != first:
            edges.append((here, f"after {here}"))
            here, first_to_move = f"after {here}", first

    for quantifier, x in cnf.prefix:
        hand_to(quantifier == "e")
        for literal in (x, -x):
            edges += [(here, f"side {literal}"), (f"side {literal}", f"bottom {x}")]
        here = f"bottom {x}"
    hand_to(False)
    for j, clause in enumerate(cnf.clauses):
        edges.append((here, f"clause {j}"))
        for literal in clause:
            edges += [(f"clause {j}", f"{literal} in {j}"), (f"{literal} in {j}", f"side {literal}")]
    return gadgetry.Game.from_edges("geography", edges, vertices=["start"], start="start")


@dataclass(frozen=True)
class Geography:
    """The lightest rules that we could think of, which leave gadgetry the largest share."""

    arcs: tuple[tuple[int, int], ...]
    token: int
    visited: frozenset[int]

    def moves(self) -> list[tuple[int, "Geography"]]:
        visited = self.visited | {self.token}
        heads = [head for tail, head in self.arcs if tail == self.token and head not in visited]
        return [(head, Geography(self.arcs, head, visited)) for head in heads]


def to_own_geography(cnf: gadgetry.Formula) -> Geography:
    return Geography(tuple(to_geography(cnf).edges), 0, frozenset())


class Stopwatch:
    """Adds up the time that is spent inside the user's functions."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self.calls = 0
        self.is_running = False

    def timed(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            if self.is_running:
                return function(*arguments)
            self.is_running = True
            begun = time.perf_counter()
            result = function(*arguments)
            self.seconds += time.perf_counter() - begun
            self.calls += 1
            self.is_running = False
            return result

        return call

    def time_methods(self, rules: Iterable[type]) -> None:
        for position in rules:
            for name in {"moves", "winner", "__hash__", "__eq__"} & vars(position).keys():
                setattr(position, name, self.timed(getattr(position, name)))


def time_lost_by_a_stopwatch() -> float:
    """The seconds that a stopwatch adds to one call, outside the time that it counts."""
    stopwatch, calls = Stopwatch(), 200_000
    nothing = stopwatch.timed(lambda: None)
    return (timeit.timeit(nothing, number=calls) - stopwatch.seconds) / calls


def row(title: str, reduce: Callable[[Any], Any], rules: list[type], **options: Any) -> str:
    report = gadgetry.audit(reduce, budget=BUDGET, **options)
    report.assert_passed()
    rate = (report.true_cases + report.false_cases) / report.seconds
    stopwatch = Stopwatch()
    stopwatch.time_methods(rules)
    timed = gadgetry.audit(stopwatch.timed(reduce), budget=BUDGET, **options)
    whole = timed.seconds - stopwatch.calls * time_lost_by_a_stopwatch()
    return f"| {title} | {rate:,.0f} | {1 - stopwatch.seconds / whole:.0%} |"


def main() -> None:
    print("| Reduction | Cases a second | gadgetry's share of the time |\n|---|---|---|")
    print(row("Formulas to the built-in geography", to_geography, []))
    for target in ("hex", "node-kayles", "maker-breaker"):
        print(row(f"Small formulas to {target}", functools.partial(gadgetry.compile, to=target), [], largest=3))
    print(row("Formulas to geography with Python rules", to_own_geography, [Geography]))
    paper = runpy.run_path(str(pathlib.Path(__file__).parent.parent / "examples/domination.py"))
    options = {"source": "maker-breaker", "assume": "no-unused-variable"}
    print(row("The worked paper", paper["reduce"], [paper["Domination"]], **options))


if __name__ == "__main__":
    main()
