"""Instances with known answers."""

import os
import pathlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from . import _native
from ._errors import SettingsError
from ._formula import Formula, Gadgets, way
from ._game import Game
from ._keywords import naming_keywords
from ._launcher import launcher
from ._reading import Path


@dataclass(frozen=True, kw_only=True)
class Instance:
    """One instance of a family."""

    name: str
    """The name of its file in a suite."""
    size: int
    """Its size in its family."""
    answer: bool | None
    """Whether the formula is true, or the first player wins. None means that nobody has found out."""
    path: pathlib.Path | None
    """Its file, if one was written."""
    seconds: float | None = None
    """The time that the solver took on it, if `easier_than` was given."""
    _text: str | None = field(repr=False)

    @property
    def text(self) -> str:
        """The contents of its file."""
        return self.path.read_text(encoding="utf-8") if self.path else self._text or ""

    def formula(self) -> Formula:
        """The instance, if it is a formula."""
        return Formula(self.text)

    def game(self) -> Game:
        """The instance, if it is a game."""
        return Game(self.text)


def _sizes(size: int | range) -> tuple[int, int, int]:
    sizes = size if isinstance(size, range) else range(size, size + 1)
    if not sizes or sizes.start < 0 or sizes.step < 0:
        raise SettingsError(f"`size` is a positive number or a rising range, not {size!r}")
    return sizes[0], sizes[-1], sizes.step


@naming_keywords
def generate(
    family: str,
    size: int | range,
    *,
    count: int = 1,
    answer: bool | Literal["both", "any"] | None = None,
    seed: int = 0,
    to: str | Gadgets | None = None,
    format: str | None = None,
    labels: bool = False,
    output: Path | None = None,
    oracle: str | None = None,
    harder_than: float | None = None,
    easier_than: float | None = None,
    solver: str | None = None,
    prefix: str | None = None,
    widths: Iterable[int] | None = None,
    ratio: float | None = None,
    degree: int | None = None,
    stones: int | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
) -> list[Instance]:
    """Make `count` instances of a family for each size and answer, with the same bytes as the command.

    With `output`, they are written to that folder as a suite with a manifest, and `answer` is "both" by
    default. Otherwise they stay in memory, and it is "any". The other keywords are the command's flags.

    `harder_than` and `easier_than` are seconds of `solver`, which is a command such as "depqbf {}", or
    gadgetry's own by default. With `harder_than`, `size` is where the search for sizes begins, or the
    range that it keeps to, and `count` is the number of instances for each answer.
    """
    if solver is not None and harder_than is None and easier_than is None:
        raise SettingsError("`solver` needs `harder_than` or `easier_than`")
    if harder_than is not None and isinstance(size, range) and size.step > 1:
        raise SettingsError("`harder_than` chooses among all sizes, so `size` takes no step")
    own_settings: dict[str, dict[str, object]] = {
        "random": {"prefix": prefix, "widths": None if widths is None else list(widths), "ratio": ratio},
        "random-graph": {"degree": degree},
        "hex-board": {"stones": stones},
    }
    if answer is None:
        answer = "any" if output is None else "both"
    asked: dict[str, object] = {
        "family": family,
        "sizes": _sizes(size),
        "count": count,
        "answer": str(answer),
        "seed": seed,
        "to": None if to is None else way(to),
        "format": format,
        "labels": labels,
        "output": output,
        "oracle": oracle,
        "harder_than": harder_than,
        "easier_than": easier_than,
        "solver": solver,
        "launcher": launcher(),
    }
    for owner, settings in own_settings.items():
        for name, value in settings.items():
            if value is not None and family != owner:
                raise SettingsError(f"`{name}` is for the family {owner}")
            asked[name] = value

    def path_of(name: str) -> pathlib.Path | None:
        return None if output is None else pathlib.Path(os.path.abspath(output), name)

    made = _native.generate(asked, (timeout, memory, threads))
    return [Instance(_text=fields.pop("text"), path=path_of(fields["name"]), **fields) for fields in made]
