"""Between a game's JSON form and graphs whose vertices have any names, networkx's among them."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import InputError, SettingsError

if TYPE_CHECKING:
    import networkx

_MARKS = ("start", "source", "target")
_COLOURS = ("blue", "red")


def _traits_of_graph(game: str) -> tuple[bool, bool, bool]:
    """Whether a game is directed, has sets, and has edges as its moves."""
    if _native.Game.is_on_board(game):
        raise SettingsError(f"{game} is played on a board and not on a graph; use from_dict and to_dict")
    return _native.Game.traits(game)


def fields_of(
    game: str,
    vertices: Iterable[Hashable],
    links: Iterable[Iterable[Hashable]],
    marks: Mapping[str, Hashable],
) -> dict[str, Any]:
    """`links` are the edges, or the sets. Vertices are numbered in the order in which they appear."""
    numbers: dict[Hashable, int] = {}
    for vertex in vertices:
        numbers.setdefault(vertex, len(numbers))
    numbered = [[numbers.setdefault(vertex, len(numbers)) for vertex in link] for link in links]
    _, has_sets, _ = _traits_of_graph(game)
    fields = {
        "game": game,
        "num_vertices": len(numbers),
        "sets" if has_sets else "edges": numbered,
        "labels": [str(vertex) for vertex in numbers],
    }
    for role, vertex in marks.items():
        if vertex is None:
            continue
        if vertex not in numbers:
            raise InputError(f"the {role} {vertex!r} is in no edge, and is not among the `vertices`")
        fields[role] = numbers[vertex]
    return fields


def _stones(colours: Iterable[object]) -> dict[str, list[int]]:
    """The numbers of the vertices, or of the edges, that have each colour."""
    stones: dict[str, list[int]] = {}
    for number, colour in enumerate(colours):
        if colour in _COLOURS:
            stones.setdefault(str(colour), []).append(number)
        elif colour is not None:
            raise InputError(f'a stone\'s colour is "blue" or "red", not {colour!r}')
    return stones


def _sets_of(graph: networkx.Graph[Any]) -> tuple[list[Hashable], list[list[Hashable]]]:
    """The vertices and the sets of a bipartite graph."""
    side = dict(graph.nodes(data="bipartite"))
    if not set(side.values()) <= {0, 1} or any(side[a] == side[b] for a, b in graph.edges()):
        raise InputError("each edge must join a vertex, whose attribute `bipartite` is 0, to a set, where it is 1")
    vertices = [node for node in graph if side[node] == 0]
    sets = [[member for _, member in graph.edges(node)] for node in graph if side[node] == 1]
    return vertices, sets


def from_networkx(graph: networkx.Graph[Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """The JSON form. `given` overrides the graph's own attributes, except where it has None."""
    own = graph.graph if given["game"] in (None, graph.graph.get("game")) else {}
    facts = own | {name: value for name, value in given.items() if value is not None}
    if "game" not in facts:
        raise SettingsError("say which game to play on this graph, as in from_networkx(graph, 'node-kayles')")
    game = facts["game"]
    is_directed, has_sets, moves_are_edges = _traits_of_graph(game)
    if graph.is_directed() != is_directed:
        wanted = "directed" if is_directed else "undirected"
        raise InputError(f"the graph of {game} is {wanted}, and this one is not; use graph.to_{wanted}()")

    edges = list(graph.edges(data=True))
    if all("number" in data for _, _, data in edges):
        edges.sort(key=lambda edge: edge[2]["number"])
    vertices, links = _sets_of(graph) if has_sets else (list(graph), [[a, b] for a, b, _ in edges])
    fields = fields_of(game, vertices, links, {mark: facts.get(mark) for mark in _MARKS})

    attributes = [graph.nodes[vertex] for vertex in vertices]
    if vertices == list(range(len(vertices))) and not any("label" in data for data in attributes):
        del fields["labels"]
    else:
        fields["labels"] = [str(data.get("label", vertex)) for vertex, data in zip(vertices, attributes, strict=True)]
    movable = [data for _, _, data in edges] if moves_are_edges else attributes
    fields |= _stones(data.get("colour") for data in movable)
    if "to_move" in facts:
        fields["to_move"] = facts["to_move"]
    return fields


def to_networkx(fields: Mapping[str, Any]) -> networkx.Graph[Any]:
    """The graph of a game in its JSON form."""
    import networkx  # Nothing else needs it, so it need not be installed.

    is_directed, has_sets, moves_are_edges = _traits_of_graph(fields["game"])
    sets = fields.get("sets", [])
    edges = fields.get("edges", []) + [(("set", i), member) for i, members in enumerate(sets) for member in members]
    is_simple = len({tuple(edge) if is_directed else frozenset(edge) for edge in edges}) == len(edges)
    graph: networkx.Graph[Any]
    if is_directed:
        graph = networkx.DiGraph() if is_simple else networkx.MultiDiGraph()
    else:
        graph = networkx.Graph() if is_simple else networkx.MultiGraph()
    graph.graph.update({name: fields[name] for name in ("game", *_MARKS, "to_move") if name in fields})

    vertex_data: list[dict[str, Any]] = [{"bipartite": 0} if has_sets else {} for _ in range(fields["num_vertices"])]
    edge_data: list[dict[str, Any]] = [{"number": number} for number in range(len(edges))]
    for vertex, label in enumerate(fields.get("labels", [])):
        vertex_data[vertex]["label"] = label
    for colour in _COLOURS:
        for stone in fields.get(colour, []):
            (edge_data if moves_are_edges else vertex_data)[stone]["colour"] = colour
    graph.add_nodes_from(enumerate(vertex_data))
    graph.add_nodes_from([("set", i) for i in range(len(sets))], bipartite=1)
    graph.add_edges_from((a, b, data) for (a, b), data in zip(edges, edge_data, strict=True))
    return graph
