"""Solving, counting, generating and rating Sudoku, from 4x4 to 36x36 and with variants.

Wherever a puzzle is wanted, text, rows or an array will do. `Puzzle` also states other rules.

>>> from pavane import sudoku
>>> solution = sudoku.solve(".23.........4..1")
>>> str(solution), solution.unique
('1234341221434321', True)
"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any, Literal, Unpack, overload

from pavane import _native
from pavane._native import Puzzle, Solution
from pavane._records import Batch, Hint, Rating

if TYPE_CHECKING:
    from collections.abc import Iterable

    from pavane._types import Array, Cells, Engine, Limits, Listener, Rules

    class _BatchKeywords(Rules, Limits, total=False):
        first: bool


__all__ = [
    "Batch",
    "Hint",
    "Puzzle",
    "Rating",
    "Solution",
    "count",
    "generate",
    "hint",
    "parse",
    "rate",
    "read",
    "sheet",
    "solve",
    "solve_all",
]


def solve(
    puzzle: Puzzle | Cells, *, first: bool = False, **settings: Unpack[Limits]
) -> Solution | None:
    """A solution, or None if there is none. Its `unique` says whether it is the only one.

    `first` spares that proof. The settings are `timeout`, `engine` and `progress`.
    """
    return Puzzle(puzzle).solve(first=first, **settings)


def count(puzzle: Puzzle | Cells, *, limit: int | None = None, **settings: Unpack[Limits]) -> int:
    """The number of solutions, or `limit` if that is less."""
    return Puzzle(puzzle).count(limit=limit, **settings)


def rate(puzzle: Puzzle | Cells, **settings: Unpack[Limits]) -> Rating:
    """How hard a puzzle is for a person. Raises ValueError unless it has exactly one solution."""
    return Puzzle(puzzle).rate(**settings)


def hint(puzzle: Puzzle | Cells, **settings: Unpack[Limits]) -> Hint | None:
    """The easiest next step, or None if the grid is full. Raises ValueError as `rate` does."""
    return Puzzle(puzzle).hint(**settings)


@overload
def solve_all(puzzles: Array, **keywords: Unpack[_BatchKeywords]) -> Batch[Any, Any]: ...
@overload
def solve_all(  # type: ignore[overload-overlap]
    puzzles: Iterable[str], **keywords: Unpack[_BatchKeywords]
) -> Batch[list[str | None], list[int]]: ...
@overload
def solve_all(
    puzzles: Iterable[Puzzle | Cells], **keywords: Unpack[_BatchKeywords]
) -> Batch[list[Solution | None], list[int]]: ...
def solve_all(
    puzzles: Any,
    *,
    first: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
    engine: Engine | None = None,
    progress: Listener | None = None,
    **rules: Unpack[Rules],
) -> Batch[Any, Any]:
    """Solve many puzzles on all cores. Gives the solutions and the counts: 0, 1, or 2 for several.

    An array of the shape (n, 81) or (n, 9, 9), or the like for other sizes, is fastest. It gives
    arrays, with zeros where there is no solution. Otherwise a string gives a string, any other
    puzzle a `Solution`, and either gives None if it has none. With `first`, no count is above 1.

    The `solutions` of a TimeLimitError are the batch so far, in which -1 is an unknown count.

    >>> solve_all([".23.........4..1", "11.............."])
    Batch(solutions=['1234341221434321', None], counts=[1, 0])
    """
    solver = _native.solve_array if getattr(puzzles, "ndim", 1) > 1 else _native.solve_list
    settings = {"threads": threads, "timeout": timeout, "engine": engine, "progress": progress}
    return solver(puzzles, first, rules, settings)


def generate(
    count: int = 1,
    *,
    grade: Literal["easy", "medium", "hard", "expert", "extreme"] | None = None,
    symmetry: Literal["none", "rotate90", "rotate180", "mirror", "flip", "random"] | None = None,
    seed: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    engine: Engine | None = None,
    progress: Listener | None = None,
    **rules: Unpack[Rules],
) -> list[Puzzle]:
    """A list of new puzzles, each with exactly one solution. The rules are those of `Puzzle`.

    The same `seed` gives the same puzzles as the command, whatever the threads.
    """
    settings = {"seed": seed, "threads": threads, "timeout": timeout, "progress": progress}
    return _native.generate_puzzles(count, grade, symmetry, rules, {**settings, "engine": engine})


def parse(text: str | bytes, **rules: Unpack[Rules]) -> list[Puzzle]:
    """All the puzzles of a text. Raises ValueError at the first line that is not part of one."""
    return _native.parse_puzzles(text, rules)


def read(path: str | os.PathLike[str], **rules: Unpack[Rules]) -> list[Puzzle]:
    """As `parse`, from a file."""
    with open(os.fspath(path), "rb") as file:  # noqa: PTH123
        try:
            return parse(file.read(), **rules)
        except ValueError as error:
            raise ValueError(f"{os.fspath(path)}: {error}") from None


def sheet(puzzles: Iterable[Puzzle | Cells], *, paper: Literal["a4", "letter"] = "a4") -> str:
    """Pages of puzzles to print, and then of their solutions, as one SVG drawing."""
    return _native.draw_sheet([Puzzle(puzzle) for puzzle in puzzles], paper)
