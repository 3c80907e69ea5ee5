"""Proofs, and checking them."""

from dataclasses import dataclass
from typing import Self

from . import _native
from ._formula import Formula, as_formula
from ._game import Game
from ._keywords import naming_keywords
from ._reading import Path


class Proof:
    """A certificate of a game's winner, or a proof that a game plays a formula, from its JSON text."""

    __slots__ = ("_handle",)

    def __init__(self, text: str) -> None:
        self._handle = _native.Proof.parse(text)

    @classmethod
    def _of(cls, handle: _native.Proof) -> Self:
        proof = cls.__new__(cls)
        proof._handle = handle
        return proof

    @classmethod
    def read(cls, path: Path) -> Self:
        """Read a file."""
        return cls._of(_native.Proof.read(path))

    @property
    def needs_formula(self) -> bool:
        """Whether it is about a formula, which `check` then needs."""
        return self._handle.needs_formula()

    def to_text(self) -> str:
        """The proof as JSON."""
        return self._handle.text()

    def write(self, path: Path) -> None:
        """Write the proof as JSON."""
        _native.write_text(path, self.to_text())

    def __repr__(self) -> str:
        return "<Proof of equivalence>" if self.needs_formula else "<Proof of a winner>"

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self.to_text(),)


@dataclass(frozen=True, kw_only=True)
class Check:
    """What `check` found. It is true only if the proof holds."""

    holds: bool | None
    """None if a limit ended the check. A proof that does not hold says nothing about who wins."""
    answer: bool | None
    """Whether the first player wins, if a certificate of the winner holds."""
    reason: str | None
    """Why the proof was not accepted."""

    def __bool__(self) -> bool:
        return self.holds is True


@naming_keywords
def check(
    game: Game,
    proof: Proof,
    formula: Formula | str | None = None,
    *,
    timeout: float | None = None,
    memory: int | None = None,
) -> Check:
    """Check a certificate of the winner or, given a formula, a proof that the game plays that formula."""
    if not isinstance(game, Game) or not isinstance(proof, Proof):
        raise TypeError(f"check() takes a Game and a Proof, not {game!r} and {proof!r}")
    handle = None if formula is None else as_formula(formula)._handle
    return Check(**_native.check(game._handle, proof._handle, handle, (timeout, memory, None)))


@dataclass(frozen=True, kw_only=True)
class ProofSearch:
    """What `find_proof` found. It is true only if there is a proof."""

    proof: Proof | None
    """A proof that the game plays the formula, which has been checked."""
    reason: str | None
    """Where the search stuck. That does not show that the game is wrong."""

    def __bool__(self) -> bool:
        return self.proof is not None


@naming_keywords
def find_proof(
    game: Game, formula: Formula | str, *, timeout: float | None = None, memory: int | None = None
) -> ProofSearch:
    """Search a game of geography, edge geography or Hex for a proof that it plays the formula."""
    if not isinstance(game, Game):
        raise TypeError(f"find_proof() takes a Game, not {game!r}")
    proof, reason = _native.find_proof(game._handle, as_formula(formula)._handle, (timeout, memory, None))
    return ProofSearch(proof=None if proof is None else Proof._of(proof), reason=reason)
