"""How a text or a file is read."""

import os
from typing import Any, TypeAlias, TypedDict

from . import _native

Path: TypeAlias = str | os.PathLike[str]


class ReadOptions(TypedDict, total=False):
    """The keywords of the methods that read. They match the command's flags of the same names."""

    input_format: str
    max_input: int
    max_vertices: int
    max_nesting: int


class GameOptions(ReadOptions, total=False):
    """A plain graph is not yet a game. These supply what it lacks, and name vertices as the file does.

    `prey` and `after_move` are for a record in SGF.
    """

    game: str
    start: str | int
    source: str | int
    target: str | int
    header: bool
    prey: str
    after_move: int


def _settings(options: ReadOptions, known: frozenset[str]) -> dict[str, Any]:
    for name in options.keys() - known:
        raise TypeError(f"unexpected keyword argument {name!r}")
    settings: dict[str, Any] = dict.fromkeys(GameOptions.__optional_keys__) | dict(options)
    for mark in ("start", "source", "target"):
        if settings[mark] is not None:
            settings[mark] = str(settings[mark])
    return settings


def read_formula(text: str | None, path: Path, options: ReadOptions) -> _native.Formula:
    """Read the text, or else the file."""
    return _native.read_formula(text, path, _settings(options, ReadOptions.__optional_keys__))


def read_game(text: str | None, path: Path, options: GameOptions) -> _native.Game:
    """Read the text, or else the file."""
    return _native.read_game(text, path, _settings(options, GameOptions.__optional_keys__))
