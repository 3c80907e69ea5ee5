"""Tangled: two players colour a graph's edges, and a simulated quantum anneal scores the result.

A board is a name such as "k3", or a list of edges between vertices that count from 0. A state has an
entry for each vertex (0 free, 1 red, 2 blue) and then for each edge in sorted order (0 unplayed, 1 grey,
2 green, 3 purple).

>>> score("k3", [0, 1, 2, 2, 3, 2]).winner
'red'
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypedDict, Unpack

from . import _native
from ._reading import Path

__all__ = ["Score", "Scoring", "Solution", "score", "solve"]

Winner: TypeAlias = Literal["red", "blue", "draw"]
Board: TypeAlias = str | Iterable[Sequence[int]]


class Scoring(TypedDict, total=False):
    """The keywords of `score` and `solve`."""

    variant: Literal["free", "fixed"]
    """Whether the players claim their vertices as moves, which is the default, or are given them."""
    fixed: tuple[int, int]
    """Red's vertex and Blue's in the fixed variant, if not the board's own."""
    adjudicator: Literal["schrodinger", "annealing"]
    """Whether to evolve the quantum state, which is the default, or to use simulated annealing."""
    epsilon: float
    """A score no farther than this from zero is a draw."""
    nanoseconds: float
    """The length of the quantum anneal."""
    schedule: Path
    """A CSV file with the quantum anneal's schedule."""
    reads: int
    """The runs of simulated annealing."""
    seed: int
    """The seed of simulated annealing."""
    timeout: float
    memory: int
    threads: int


@dataclass(frozen=True, kw_only=True)
class Score:
    """The verdict on a finished state, and what it rests on."""

    winner: Winner | None
    """None if the score's error leaves more than one result open."""
    score: float
    """Red's influence less Blue's."""
    error: float
    """The standard error of a sample, or how far halving the evolution's step moved the score."""
    epsilon: float
    """A score no farther than this from zero is a draw."""
    has_converged: bool
    """False if the evolution did not settle, so that the score may be far off."""
    influences: list[float]
    """For each vertex, the sum of its spin's correlations with the others."""
    correlations: list[list[float]]
    """For each two vertices, the mean product of their spins."""


@dataclass(frozen=True, kw_only=True)
class Solution:
    """What perfect play brings."""

    winner: Winner | None
    """None if the search was stopped, or the result rests on a score that is too close to call."""
    stopped: str | None
    """Why the search was stopped."""
    moves: dict[str, Winner | None]
    """The result after each legal move."""


def _request(board: Board, state: str | Iterable[int] | None, scoring: Scoring) -> tuple[dict[str, Any], Any]:
    for name in scoring.keys() - Scoring.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {name!r}")
    asked: dict[str, Any] = dict.fromkeys(Scoring.__optional_keys__)
    asked |= {"variant": "fixed" if "fixed" in scoring else "free", "adjudicator": "schrodinger"} | dict(scoring)
    asked["board"] = board if isinstance(board, str) else [list(edge) for edge in board]
    asked["state"] = state if isinstance(state, str | None) else ",".join(map(str, state))
    return asked, (asked["timeout"], asked["memory"], asked["threads"])


def score(board: Board, state: str | Iterable[int], **scoring: Unpack[Scoring]) -> Score:
    """Score a finished state. It raises UndecidedError if a limit ends the anneal."""
    return Score(**_native.score_tangled(*_request(board, state, scoring)))


def solve(board: Board, state: str | Iterable[int] | None = None, **scoring: Unpack[Scoring]) -> Solution:
    """Find the result of perfect play from a state, or else from the start."""
    found = _native.solve_tangled(*_request(board, state, scoring))
    return Solution(winner=found["winner"], stopped=found["stopped"], moves=dict(found["moves"]))
