"""Types that appear only in annotations."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, Protocol, SupportsIndex, TypeAlias, TypedDict

from pavane._native import BranchingModel
from pavane._records import Progress


class Array(Protocol):
    """A NumPy array or a SciPy sparse matrix."""

    @property
    def ndim(self) -> int: ...


Option: TypeAlias = Iterable[Hashable]
Options: TypeAlias = Iterable[Option] | Array
Multiplicity: TypeAlias = SupportsIndex | tuple[SupportsIndex, SupportsIndex | None] | range
Costs: TypeAlias = Mapping[Any, SupportsIndex] | Iterable[SupportsIndex]
Engine: TypeAlias = Literal["auto", "links", "cells", "bits", "gpu"]
Method: TypeAlias = Literal["auto", "walk", "sweep"]
Path: TypeAlias = str | PathLike[str]
# Puzzles on their way to a worker of a cluster.
Share: TypeAlias = list[object]
Listener: TypeAlias = bool | Callable[[Progress], object]


class Limits(TypedDict, total=False):
    """The settings of a question about Sudoku."""

    threads: int | None
    timeout: float | None
    engine: Engine | None
    progress: Listener | None


class Tuning(Limits, total=False):
    """The settings of a question to a ready-made model."""

    seed: int | None
    memory: int | None
    branch: Literal["auto", "fewest"] | None
    model: BranchingModel | Path | None


class Settings(Tuning, total=False):
    """The settings of a question to a problem."""

    given: Iterable[Hashable] | None
    bar: Iterable[Hashable] | None


class Training(TypedDict, total=False):
    """The settings of `learn`."""

    seed: int | None
    threads: int | None
    timeout: float | None


class Saving(Tuning, total=False):
    """The settings of a ready-made model's count."""

    checkpoint: Path | None


class Resumable(Settings, Saving, total=False):
    """The settings of a question that can be resumed."""


class Listing(Settings, total=False):
    """The settings of `solutions`."""

    limit: int | None
    distinct: bool


class Counting(Listing, Resumable, total=False):
    """The settings of `count`."""

    method: Method


class Rules(TypedDict, total=False):
    """The keywords that state the rules of a Sudoku."""

    size: int | None
    box: tuple[int, int] | None
    symbols: str | None
    diagonal: bool
    windoku: bool
    regions: Iterable[Iterable[Hashable]] | None
    cages: Iterable[tuple[int, Iterable[tuple[int, int]]]] | None


Cell: TypeAlias = SupportsIndex | str | None
Cells: TypeAlias = str | Sequence[Cell] | Sequence[Sequence[Cell]] | Array
