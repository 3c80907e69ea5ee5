"""Pictures and lessons."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from . import _native
from ._errors import SettingsError
from ._formula import Formula, Gadgets, as_formula, way
from ._game import Game
from ._keywords import naming_keywords
from ._reading import Path
from ._reduce import handle_of


def _save(path: Path, texts: dict[str, str]) -> None:
    """Write the text that the name's extension asks for."""
    extension = os.path.splitext(path)[1].lower()
    if extension not in texts:
        raise SettingsError(f"the name must end in one of {', '.join(texts)}, and {os.fspath(path)!r} does not")
    _native.write_text(path, texts[extension])


@dataclass(frozen=True, kw_only=True)
class Picture:
    """A picture of a game. A notebook shows it."""

    svg: str = field(repr=False)
    tikz: str = field(repr=False)
    """One `tikzpicture`."""
    tex: str = field(repr=False)
    """A whole LaTeX document."""
    undecided_moves: int
    """How many legal moves the search left undecided, and so unmarked."""

    def save(self, path: Path) -> None:
        """Write a file whose name ends in `.svg`, `.tikz` or `.tex`."""
        _save(path, {".svg": self.svg, ".tikz": self.tikz, ".tex": self.tex})

    def _repr_svg_(self) -> str:
        return self.svg


@naming_keywords
def draw(
    subject: Game | Formula | str,
    to: str | Gadgets | None = None,
    *,
    after: Iterable[int | str] = (),
    moves: bool = False,
    strategy: bool = False,
    title: str | None = None,
    style: Literal["wide", "sipser"] = "wide",
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
) -> Picture:
    """Draw a built-in game, or the game that `to` makes of a formula, which by default is Hex.

    `after` shows the position after these moves, each given by its number or its label. `moves` marks
    each legal move as winning or losing, and `strategy` shows how a polynomial game is won.
    """
    if isinstance(subject, Game) and to is not None:
        raise SettingsError("`to` is for a formula; to draw a game as another, compile it first")
    # A name counts before a number, so a number gets a sign that no label which is a number has.
    played = [move if isinstance(move, str) else f"{move:+d}" for move in after]
    asked = {
        "to": way(to or "hex"),
        "style": style,
        "after": played,
        "moves": moves,
        "strategy": strategy,
        "title": title,
    }
    return Picture(**_native.draw(handle_of(subject), asked, (timeout, memory, threads)))


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """A hardness proof, told on one formula. It prints as its text."""

    text: str = field(repr=False)
    html: str = field(repr=False)
    """A whole web page, with pictures."""

    def save(self, path: Path) -> None:
        """Write a file whose name ends in `.html` or `.txt`."""
        _save(path, {".html": self.html, ".txt": self.text})

    def __str__(self) -> str:
        return self.text


@naming_keywords
def explain(
    formula: Formula | str,
    to: str | Gadgets = "hex",
    *,
    style: Literal["wide", "sipser"] = "wide",
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
) -> Lesson:
    """Go through the hardness proof of a game on this formula."""
    text, html = _native.explain(as_formula(formula)._handle, way(to), style, (timeout, memory, threads))
    return Lesson(text=text, html=html)
