"""The built-in games."""

from __future__ import annotations

import json
import operator
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self, Unpack

from . import _graphs, _native
from ._errors import Error, InputError
from ._reading import GameOptions, Path, read_game

if TYPE_CHECKING:
    import networkx

# A notebook draws every result, so a game that would take long to draw shows as text.
_MOST_PARTS_SHOWN = 2000


def _as_json(value: Any) -> Any:
    """Sets, ranges and generators count as lists, and numpy's integers as numbers."""
    if isinstance(value, Iterable):
        return list(value)
    try:
        return operator.index(value)
    except TypeError:
        raise InputError(f"a game's fields hold numbers, strings and lists, not {value!r}") from None


class Game:
    """A built-in game, from text in any format that the command reads. It never changes.

    Vertices and edges count from 0. A move is a vertex, or in the games on edges, an edge's number.

    >>> game = Game.from_edges("geography", [("a", "b"), ("b", "c")], start="a")
    >>> game.edges, game.start, game.labels
    ([(0, 1), (1, 2)], 0, ['a', 'b', 'c'])
    """

    __slots__ = ("_handle",)

    def __init__(self, text: str, **options: Unpack[GameOptions]) -> None:
        self._handle = read_game(text, "", options)

    @classmethod
    def _of(cls, handle: _native.Game) -> Self:
        game = cls.__new__(cls)
        game._handle = handle
        return game

    @classmethod
    def read(cls, path: Path, **options: Unpack[GameOptions]) -> Self:
        """Read a file. For a plain graph, also give `game`, and `start` or `source` and `target`."""
        return cls._of(read_game(None, path, options))

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> Self:
        """Build a game from its JSON form, such as `{"game": "node-kayles", "num_vertices": 2, "edges": [[0, 1]]}`."""
        text = json.dumps(dict(fields), default=_as_json)
        try:
            return cls._of(read_game(text, "", {"input_format": "json"}))
        except Error as error:
            # The place would be one in a text that the caller never saw.
            raise type(error)(error.cause) from None

    @classmethod
    def from_edges(
        cls,
        game: str,
        edges: Iterable[tuple[Hashable, Hashable]],
        *,
        vertices: Iterable[Hashable] = (),
        start: Hashable = None,
        source: Hashable = None,
        target: Hashable = None,
    ) -> Self:
        """Build a game on a graph whose vertices have any names. The names become its labels.

        `vertices` fixes the order of the first vertices, and can add some that no edge has. `start` is
        for geography, and `source` and `target` are for Hex.
        """
        marks = {"start": start, "source": source, "target": target}
        return cls.from_dict(_graphs.fields_of(game, vertices, edges, marks))

    @classmethod
    def from_sets(cls, sets: Iterable[Iterable[Hashable]], *, vertices: Iterable[Hashable] = ()) -> Self:
        """Build a game of Maker–Breaker whose vertices have any names. The names become its labels."""
        return cls.from_dict(_graphs.fields_of("maker-breaker", vertices, sets, {}))

    @classmethod
    def from_networkx(
        cls,
        graph: networkx.Graph[Any],
        game: str | None = None,
        *,
        start: Hashable = None,
        source: Hashable = None,
        target: Hashable = None,
    ) -> Self:
        """Build a game on a networkx graph. What is not given is taken from `graph.graph`.

        It reads the attributes that `to_networkx` writes, and ignores all others.
        """
        given = {"game": game, "start": start, "source": source, "target": target}
        return cls.from_dict(_graphs.from_networkx(graph, given))

    def to_networkx(self) -> networkx.Graph[Any]:
        """The game as a networkx graph, which is a multigraph only if it has parallel edges.

        `graph.graph` holds `game`, and any `start`, `source`, `target` and `to_move`. A node may have a
        `label`, an edge has its `number`, and a stone is a `colour`. Maker–Breaker gives a bipartite
        graph, with a node `("set", i)` for each set, whose attribute `bipartite` is 1.
        """
        return _graphs.to_networkx(self.to_dict())

    def to_dict(self) -> dict[str, Any]:
        """The JSON form, as `from_dict` takes it."""
        fields: dict[str, Any] = json.loads(self.to_text())
        return fields

    def to_text(self, format: str = "json") -> str:
        """The game in one of the formats of the command's `--format`, such as "dot" or "graphml"."""
        return self._handle.text(format)

    def write(self, path: Path, format: str | None = None) -> None:
        """Write a file, by default in the format that its extension asks for, or else as JSON."""
        self._handle.write(path, format)

    @property
    def kind(self) -> str:
        """The name of its rules, such as "hex"."""
        return self._handle.kind()

    @property
    def num_vertices(self) -> int:
        """The number of vertices."""
        return self._handle.size()[0]

    @property
    def edges(self) -> list[tuple[int, int]]:
        """A new list of the edges or arcs."""
        return self._handle.edges()

    @property
    def sets(self) -> list[list[int]]:
        """A new list of the winning sets of Maker–Breaker."""
        return self._handle.sets()

    @property
    def start(self) -> int | None:
        """Where the token of geography begins."""
        return self._handle.start()

    @property
    def source(self) -> int | None:
        """One terminal of Hex."""
        return (self._handle.terminals() or (None, None))[0]

    @property
    def target(self) -> int | None:
        """The other terminal of Hex."""
        return (self._handle.terminals() or (None, None))[1]

    @property
    def labels(self) -> list[str] | None:
        """A new list of the vertices' labels, if they have any. Solvers never see them."""
        return self._handle.labels()

    def move_name(self, move: int) -> str:
        """The label of a move's vertex, or the labels of its edge's ends."""
        return self._handle.move_name(move)

    def position(self, *moves: int) -> GamePosition:
        """The position after these moves of both players."""
        self._handle.after(moves)
        return GamePosition(self, moves)

    def shuffled(self, seed: int) -> Self:
        """The same game with its vertices renamed at random, and with no labels."""
        return self._of(self._handle.shuffled(seed))

    def __repr__(self) -> str:
        if _native.Game.is_on_board(self.kind):
            return f"<Game {self.kind}: size={self.to_dict()['size']}>"
        vertices, edges = self._handle.size()
        noun = "sets" if _native.Game.traits(self.kind)[1] else "edges"
        return f"<Game {self.kind}: vertices={vertices} {noun}={edges}>"

    def _repr_svg_(self) -> str | None:
        from ._pictures import draw  # That module needs this one.

        return draw(self).svg if sum(self._handle.size()) <= _MOST_PARTS_SHOWN else None

    def __eq__(self, other: object) -> bool:
        """Two games are equal if they would be written as the same file."""
        if not isinstance(other, Game):
            return NotImplemented
        return self is other or self.to_text() == other.to_text()

    def __hash__(self) -> int:
        return hash((self.kind, self._handle.size()))

    def __reduce__(self) -> tuple[Callable[..., Self], tuple[str]]:
        return type(self), (self.to_text(),)


@dataclass(frozen=True)
class GamePosition:
    """A built-in game in progress. It has all that a position of your own game has."""

    game: Game
    history: tuple[int, ...]

    def moves(self) -> list[tuple[int, GamePosition]]:
        """Each legal move, with the position after it."""
        legal = self.game._handle.after(self.history)[0]
        return [(move, GamePosition(self.game, (*self.history, move))) for move in legal]

    def winner(self) -> bool | None:
        """True if the first player has won, False if the second has, and None while play goes on."""
        return self.game._handle.after(self.history)[1]

    @property
    def first_to_move(self) -> bool:
        """Whether it is the first player's turn."""
        return self.game._handle.after(self.history)[2]
