"""Times one package on one task: `python -m bench.python.entrant PACKAGE TASK FILE SECONDS`.

It runs in the benchmark's own environment, and prints the answer and the CPU seconds of all
threads. The clock starts after the imports, a warm-up and the reading of the file into lists of
strings. SIGPROF ends a run that takes too long.
"""

import hashlib
import signal
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bench import python_peer
from bench.python_peer import Options

SOLVED = 10

Work = Callable[[], object]


def matrix(primary: list[str], secondary: list[str], options: Options) -> NDArray[np.int32]:
    """The problem as exact_cover takes it, with an option that fills each secondary item."""
    columns = {item: column for column, item in enumerate(primary + secondary)}
    rows = options + [[item] for item in secondary]
    cells = np.zeros((len(rows), len(columns)), np.int32)
    for row, option in enumerate(rows):
        for item in option:
            if item not in columns:
                sys.exit("it has no colours")
            cells[row, columns[item]] = 1
    return cells


def length(solutions: Iterable[object]) -> int:
    """Take every solution in turn."""
    return sum(1 for _ in solutions)


def with_pavane(primary: list[str], secondary: list[str], options: Options) -> dict[str, Work]:
    """The tasks, as Pavane does them."""
    import pavane

    def entry(text: str) -> object:
        return pavane.Coloured(*text.split(":")) if ":" in text else text

    def count() -> int:
        painted: Any = ([entry(text) for text in row] for row in options) if secondary else options
        return pavane.count(painted, primary=primary, method="walk", threads=1)

    return {
        "count": count,
        "iterate": lambda: length(pavane.solutions(options, primary=primary, threads=1)),
    }


def with_xcover(primary: list[str], secondary: list[str], options: Options) -> dict[str, Work]:
    """The tasks, as xcover does them."""
    import xcover

    return {
        "count": partial(python_peer.count_with_xcover, primary, secondary, options),
        "iterate": lambda: length(xcover.covers(options, primary, secondary)),
    }


def with_miniexact(primary: list[str], secondary: list[str], options: Options) -> dict[str, Work]:
    """The tasks, as miniexact does them."""

    def solutions() -> Iterator[Iterable[int]]:
        solver = python_peer.load_miniexact(primary, secondary, options)
        while solver.solve() == SOLVED:
            yield solver.selected_options()

    return {
        "count": partial(python_peer.count_with_miniexact, primary, secondary, options),
        "iterate": lambda: length(solutions()),
    }


def with_exact_cover(primary: list[str], secondary: list[str], options: Options) -> dict[str, Work]:
    """The tasks, as exact_cover does them. It lists solutions only if told how many at most."""
    import exact_cover

    build = partial(matrix, primary, secondary, options)
    return {
        "count": lambda: exact_cover.get_solution_count(build()),
        "iterate": lambda: length(exact_cover.get_all_solutions(build(), 73_712)),
    }


PACKAGES = {
    "pavane": with_pavane,
    "xcover": with_xcover,
    "miniexact": with_miniexact,
    "exact_cover": with_exact_cover,
}


def solve_sudoku(path: str) -> None:
    """Time a batch as an array, and print the hash of the lines that the command would print."""
    from pavane import sudoku

    lines = np.frombuffer(Path(path).read_bytes().replace(b".", b"0"), np.uint8).reshape(-1, 82)
    puzzles = lines[:, :81] - ord("0")
    start = time.process_time()
    solutions, _ = sudoku.solve_all(puzzles, threads=1)
    seconds = time.process_time() - start
    text = np.hstack([solutions + ord("0"), lines[:, 81:]]).tobytes()
    print(hashlib.sha256(text).hexdigest(), seconds)


def main(package: str, task: str, path: str, limit: str) -> None:
    """Time one package on one task."""
    if task == "sudoku":
        return solve_sudoku(path)
    tasks = PACKAGES[package]
    tasks(["a"], ["x"], [["a", "x"]])["count"]()
    work = tasks(*python_peer.read(path)).get(task) or sys.exit("it has no such call")
    signal.setitimer(signal.ITIMER_PROF, float(limit))
    start = time.process_time()
    return print(work(), time.process_time() - start)


if __name__ == "__main__":
    main(*sys.argv[1:])
