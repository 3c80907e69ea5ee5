"""Compiling formulas to games, and verifying that the two agree."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, overload

from . import _native
from ._formula import Formula, Gadgets, as_formula, way
from ._game import Game
from ._keywords import naming_keywords
from ._proofs import Proof


def handle_of(source: Formula | str | Game) -> _native.Formula | _native.Game:
    """A text stands for a formula."""
    return source._handle if isinstance(source, Game) else as_formula(source)._handle


def wrapped(handle: _native.Formula | _native.Game) -> Formula | Game:
    """The public object for a handle."""
    return Game._of(handle) if isinstance(handle, _native.Game) else Formula._of(handle)


@overload
def compile(  # type: ignore[overload-overlap]
    source: Formula | str | Game,
    to: Literal["qdimacs", "qcir"],
    *,
    depth: int | None = None,
    max_vertices: int | None = None,
) -> Formula: ...


@overload
def compile(
    source: Formula | str | Game,
    to: str | Gadgets,
    *,
    shuffle: int | None = None,
    max_vertices: int | None = None,
) -> Game: ...


def compile(
    source: Formula | str | Game,
    to: str | Gadgets,
    *,
    shuffle: int | None = None,
    depth: int | None = None,
    max_vertices: int | None = None,
) -> Formula | Game:
    """Turn a formula or a game into a game with the same answer, or with "qdimacs", into a formula.

    `to` is a target such as "hex", "geography", "node-kayles" or "maker-breaker". `shuffle` is a seed by
    which the vertices are renamed and lose their labels. `depth` makes a game's formula ask for a win
    within so many moves.
    """
    asked = {"to": way(to), "proof": False, "shuffle": shuffle, "depth": depth, "max_vertices": max_vertices}
    made, _ = _native.compile(handle_of(source), asked)
    return wrapped(made)


def compile_with_proof(
    formula: Formula | str,
    to: str | Gadgets,
    *,
    shuffle: int | None = None,
    max_vertices: int | None = None,
) -> tuple[Game, Proof]:
    """As `compile`, with a proof for `check` that the game plays the formula."""
    asked = {"to": way(to), "proof": True, "shuffle": shuffle, "depth": None, "max_vertices": max_vertices}
    game, proof = _native.compile(as_formula(formula)._handle, asked)
    assert isinstance(game, _native.Game) and proof is not None
    return Game._of(game), Proof._of(proof)


@dataclass(frozen=True, kw_only=True)
class TargetReport:
    """What `verify` found about one game."""

    target: str
    vertices: int
    edges: int
    answer: bool | None
    """Whether the first player wins, by a search that does not see the formula."""
    proved: bool
    """Whether an equivalence proof was checked."""
    certified: bool | None
    """Whether the search's certificate holds, if one was checked."""
    remarks: list[str]
    """Why anything was left undone."""
    seconds: float


@dataclass(frozen=True, kw_only=True)
class Verification:
    """What `verify` found. It is true only if the verdict is "agree"."""

    verdict: Literal["agree", "disagree", "undecided"]
    answer: bool | None
    """The truth of the formula."""
    cnf_matches: bool | None
    """Whether the prenex CNF matches the formula as it was written."""
    targets: list[TargetReport]
    unsettled: list[str]
    """What was asked for but not established."""

    def __bool__(self) -> bool:
        return self.verdict == "agree"


@naming_keywords
def verify(
    formula: Formula | str,
    to: str | Gadgets | Iterable[str | Gadgets] = ("hex", "geography"),
    *,
    method: Literal["both", "search", "equivalence"] | None = None,
    certify: bool = False,
    strict: bool = False,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    max_vertices: int | None = None,
) -> Verification:
    """Evaluate a formula, compile it to each target, prove and solve each game, and compare.

    `certify` also checks a certificate for each game that is solved. With `strict`, the verdict is
    "undecided" unless all that was asked for is established. Without `timeout`, each search gets 10 s,
    or 1 s for a game that is already proved.
    """
    ways = [way(one) for one in ([to] if isinstance(to, str | Gadgets) else to)]
    asked = {"to": ways, "method": method, "certify": certify, "strict": strict, "max_vertices": max_vertices}
    found = _native.verify(as_formula(formula)._handle, asked, (timeout, memory, threads))
    found["targets"] = [TargetReport(**target) for target in found["targets"]]
    return Verification(**found)
