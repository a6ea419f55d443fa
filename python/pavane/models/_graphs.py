"""Colourings, matchings and dominating sets of graphs."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from itertools import chain
from typing import Any, NamedTuple, TypeAlias, Unpack

from pavane import _native
from pavane._types import Tuning
from pavane.models._model import FILE, Answer, File, Model, Reading, Recipe, best, contents

Graph: TypeAlias = File | Mapping[Any, Iterable[Hashable]] | Iterable[Iterable[Hashable]]
# Turns a vertex in an answer's JSON into the caller's own.
Vertex: TypeAlias = Callable[[object], Any]


class Edges(NamedTuple):
    """A graph with its vertices and edges in order, which settles the order of its answers."""

    vertices: list[Hashable]
    edges: list[tuple[Hashable, ...]]


def read(graph: Graph) -> tuple[_native.Graph, Vertex, Graph]:
    """A graph in any of the forms that `colouring` takes, and a copy of it to keep."""
    if isinstance(graph, FILE):
        with contents(graph) as text:
            return _native.Graph.read(text), lambda vertex: vertex, text
    known, edges = copy = graph if isinstance(graph, Edges) else edges_of(graph)
    names = {vertex: str(vertex) for vertex in known}
    vertices: dict[str, Hashable] = {}
    for vertex, name in names.items():
        if vertices.setdefault(name, vertex) is not vertex:
            raise ValueError(f"the vertices {vertices[name]!r} and {vertex!r} have the same name")
    native = _native.Graph(list(vertices), [(names[a], names[b]) for a, b in edges])
    return native, lambda name: vertices[str(name)], copy


def edges_of(graph: Any) -> Edges:
    """A graph that is not a file."""
    if hasattr(graph, "ndim") and getattr(graph, "shape", ())[1:] != (2,):
        raise TypeError("expected edges, not a matrix; numpy.argwhere gives a matrix's edges")
    given = getattr(graph, "adj", graph)
    edges: list[tuple[Hashable, ...]]
    if isinstance(given, Mapping):
        edges = [(vertex, other) for vertex in given for other in listed(given[vertex])]
    else:
        edges = list(map(listed, given))
    if stray := [edge for edge in edges if len(edge) != 2]:
        raise ValueError(f"the edge {stray[0]} does not have two ends")
    known = chain(given if isinstance(given, Mapping) else (), chain.from_iterable(edges))
    return Edges(list(dict.fromkeys(known)), edges)


def listed(vertices: Iterable[Hashable]) -> tuple[Hashable, ...]:
    """The ends of an edge, or a vertex's neighbours, in the same order on every run."""
    if isinstance(vertices, str | bytes):
        raise TypeError(f"expected a list of vertices, not the text {vertices!r}")
    return tuple(sorted(vertices, key=str) if isinstance(vertices, set | frozenset) else vertices)


def colours_of(vertex: Vertex) -> Reading[dict[Any, int]]:
    """The reading of a colouring."""
    return lambda it: {vertex(v): c - 1 for v, c in zip(it["vertices"], it["colours"], strict=True)}


def colouring(graph: Graph, colours: int) -> Model[dict[Any, int]]:
    """Proper colourings with at most so many colours. An answer's value maps vertices to colours.

    A graph is a list of edges, a dict from vertices to their neighbours, a NetworkX graph, or a
    file in DIMACS form or of edges. Distinct answers differ by more than the colours' names.

    >>> colouring([(0, 1), (1, 2), (2, 0)], 3).count()
    6
    """
    native, vertex, copy = read(graph)
    recipe = Recipe("colouring", {"graph": copy, "colours": colours})
    return Model(native.colouring(colours), colours_of(vertex), recipe)


def fewest_colours(graph: Graph, **settings: Unpack[Tuning]) -> Answer[dict[Any, int]] | None:
    """A colouring with the fewest colours, or None if a vertex is joined to itself.

    A TimeLimitError has the best so far in `solutions`, and a lower `bound` on the colours.
    """
    native, vertex, _ = read(graph)
    return next(iter(best(lambda: native.fewest_colours(settings), colours_of(vertex))), None)


def matching(graph: Graph) -> Model[list[tuple[Any, Any]]]:
    """Perfect matchings: edges that hold each vertex once. An answer's value lists them."""
    native, vertex, copy = read(graph)

    def reading(answer: Any) -> list[tuple[Any, Any]]:
        return [(vertex(a), vertex(b)) for a, b in answer["pairs"]]

    return Model(native.matching(), reading, Recipe("matching", {"graph": copy}))


def domination(graph: Graph) -> Model[list[Any]]:
    """Sets of vertices such that each vertex is in the set or next to one member, and not both.

    An answer's value lists the members.
    """
    native, vertex, copy = read(graph)
    recipe = Recipe("domination", {"graph": copy})
    return Model(native.domination(), lambda it: list(map(vertex, it["vertices"])), recipe)
