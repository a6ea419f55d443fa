"""Solving files of Sudoku. The driver reads them, so workers need no access to the files."""

from __future__ import annotations

import os
import warnings
from collections import deque
from typing import TYPE_CHECKING, Any, Unpack

from pavane import _native
from pavane.cluster._driver import TASKS_PER_THREAD
from pavane.cluster._local import connected, threads_of
from pavane.cluster._stream import Stream

if TYPE_CHECKING:
    from collections.abc import Generator, Iterable, Iterator, Mapping

    from distributed import Client

    from pavane._types import Engine, Path, Rules, Share


def sudoku(
    files: Path | Iterable[Path],
    client: Client | None = None,
    *,
    first: bool = False,
    engine: Engine | None = None,
    **rules: Unpack[Rules],
) -> Stream[str]:
    """The lines that `pavane sudoku solve` prints for one file or several, lazily and in order.

    A line is a solved grid, one followed by " multiple", "none", or "error" for what is not a
    puzzle, which also draws a warning. `first` and the rules are as for `pavane.sudoku.solve_all`.
    """
    paths = [files] if isinstance(files, str | os.PathLike) else list(files)
    check(paths, client, rules, first=first, engine=engine)
    return Stream(solved(shares_of(paths, rules), client, {"first": first, "engine": engine}))


def check(
    paths: Iterable[Path],
    client: Client | None,
    rules: Mapping[str, object],
    *,
    first: bool,
    engine: Engine | None,
) -> None:
    """Raise what is wrong with the arguments now, and not after hours of work."""
    threads_of(client)
    pavane_sudoku([], first=first, engine=engine)
    _native.parse_puzzles("", rules)
    for path in paths:
        os.stat(path)  # noqa: PTH116


def shares_of(paths: list[Path], rules: Mapping[str, object]) -> Iterator[Share]:
    """The puzzles of the files, a task's worth at a time."""
    for path in paths:
        for share, complaints in _native.Shares(path, rules):
            for complaint in complaints:
                warnings.warn(f"{os.fspath(path)}: {complaint}", stacklevel=5)
            yield share


def pavane_sudoku(share: Share, *, first: bool, engine: Engine | None) -> str:
    """Solve a share on a worker."""
    return _native.solve_share(share, first, {"engine": engine, "threads": 1})


def solved(
    shares: Iterator[Share], client: Client | None, terms: Mapping[str, object]
) -> Generator[list[str], None, None]:
    """The lines of each share."""
    running: deque[Any] = deque()
    # Results wait behind a slow share, so there is room for a few rounds of them.
    room = 0
    with connected(client) as client:
        try:
            for share in shares:
                running.append(client.submit(pavane_sudoku, share, pure=False, **terms))
                if len(running) > room:
                    room = 2 * TASKS_PER_THREAD * threads_of(client)
                while len(running) > room:
                    yield running.popleft().result().splitlines()
            while running:
                yield running.popleft().result().splitlines()
        finally:
            # Dask drops a task that no future refers to.
            running.clear()
