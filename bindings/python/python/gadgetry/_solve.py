"""Solving a formula, a built-in game, or a game of the user's own."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from . import _native
from ._errors import SettingsError, UndecidedError
from ._formula import Formula, as_formula
from ._game import Game
from ._keywords import naming_keywords
from ._proofs import Proof


class Position(Protocol):
    """A position of your own game: any hashable object with `moves()`. It need not inherit from this class.

    Players alternate, and one who has no move loses. A position may also have these:

    - `winner()` ends the game when it returns True, if the first player has won, or False.
    - `first_to_move` is True or False, for a game in which turns do not alternate.

    Positions that are equal must have the same moves, and no line of play may come back to a position.
    """

    def moves(self) -> Iterable[tuple[Any, Position]] | Mapping[Any, Position]:
        """Each move's name with the position after it, as pairs or as a dict. A name can be any object."""


@dataclass(frozen=True, kw_only=True)
class MoveResult:
    """Whether one move wins."""

    move: Any
    """Your own name for it, or in a built-in game its number."""
    name: str
    """The move as text. In a built-in game this is its label."""
    wins: bool | None
    """Whether it wins for the player who makes it. None means undecided."""


@dataclass(frozen=True, kw_only=True)
class Solution:
    """What `solve` found. As a condition it stands for its answer, and raises UndecidedError if it has none."""

    answer: bool | None
    """Whether the first player wins, or the formula is true. None means undecided."""
    stopped: str | None
    """The limit that ended the search, such as "out of time"."""
    moves: list[MoveResult]
    """Every legal move, if they were asked for."""
    line: list[Any] | None
    """The moves of both players to the end of the game, if they were asked for and found in time."""
    values: dict[str, bool]
    """For a formula: winning values for the outermost block, if that block's player wins."""
    certificate: Proof | None
    """A proof of the answer, if one was asked for, or the game is polynomial."""
    nodes: int
    """A measure of the work done."""
    seconds: float
    """The time taken."""

    def __bool__(self) -> bool:
        if self.answer is None:
            raise UndecidedError(f"the search is undecided: {self.stopped}")
        return self.answer


@naming_keywords
def solve(
    subject: Formula | str | Game | Position,
    *,
    moves: bool = False,
    line: bool = False,
    certificate: bool = False,
    engine: str = "auto",
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
) -> Solution:
    """Find whether a formula is true, or whether the first player wins a game.

    For a game, `moves` also judges every legal move, and `line` also plays the game to its end, with the
    winner never letting the win slip. For a built-in game, `certificate` also makes a proof for `check`,
    and `engine` is as in the command. Without `timeout`, the search may take very long.

    An exception in your own rules is raised again here, with a note that names the position.
    """
    limits = (timeout, memory, threads)
    wanted = {"moves": moves, "line": line, "certificate": certificate, "engine": engine}
    if isinstance(subject, Game):
        found = _native.solve(subject._handle, wanted, limits)
    elif certificate or engine != "auto":
        raise SettingsError("`certificate` and `engine` are for built-in games")
    elif isinstance(subject, Formula | str):
        if moves or line:
            raise SettingsError("a formula has no moves; compile it to a game first")
        found = _native.evaluate(as_formula(subject)._handle, limits)
    else:
        found = _native.solve_own(subject, wanted, limits)

    name_of = subject.move_name if isinstance(subject, Game) else str
    found["moves"] = [MoveResult(move=move, name=name_of(move), wins=wins) for move, wins in found["moves"]]
    found["values"] = dict(found["values"])
    found["certificate"] = found["certificate"] and Proof._of(found["certificate"])
    return Solution(**found)
