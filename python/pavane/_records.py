"""Results that are plain named tuples."""

from typing import Generic, NamedTuple, TypeVar

Grids = TypeVar("Grids")
Counts = TypeVar("Counts")


class Progress(NamedTuple):
    """The state of a running search. Times are in seconds, and what is not known is None."""

    elapsed: float
    nodes: int
    solutions: int
    fraction: float | None
    """The estimated share that is done. A search for one solution may end at any share."""
    remaining: float | None
    best: int | None
    """In a search for the cheapest, the cost of the cheapest solution so far."""
    bound: int | None
    """In such a search, a cost that no solution is below."""


class Approximation(NamedTuple):
    """An unbiased estimate. In a very lopsided tree, both figures tend to come out too low."""

    mean: float
    standard_error: float


class Estimate(NamedTuple):
    """The expected size of a search that visits every solution."""

    solutions: Approximation
    nodes: Approximation
    seconds: Approximation


class Device(NamedTuple):
    """A GPU as one driver offers it."""

    name: str
    kind: str
    """One of "discrete", "integrated", "other", and "software" for a slow imitation on the CPU."""
    backend: str
    driver: str
    is_chosen: bool


class Rating(NamedTuple):
    """How hard a Sudoku is, on Sudoku Explainer's scale. A full grid has no technique."""

    score: float
    grade: str
    technique: str | None


class Hint(NamedTuple):
    """A step in a Sudoku. It fills in, or rules out, triples of a row, a column and a value."""

    text: str
    technique: str
    score: float
    placement: tuple[int, int, int] | None
    eliminations: list[tuple[int, int, int]]


class Batch(NamedTuple, Generic[Grids, Counts]):
    """A solution of each Sudoku, and how many each has: 0, 1, or 2 for several."""

    solutions: Grids
    counts: Counts
