"""Prints how long Ctrl-C takes to reach the caller of each kind of long work, as JSON.

It runs in the benchmark's own environment. A timer's signal stands in for the key.
"""

import json
import signal
import time
from collections import deque
from collections.abc import Callable

import numpy as np

import pavane
from bench import families
from pavane import models, sudoku

DELAYS = [0.05, 0.3]


def latency(work: Callable[[], object], delay: float) -> float:
    """The seconds from the signal to the exception."""
    due = time.perf_counter() + delay
    try:
        signal.setitimer(signal.ITIMER_REAL, delay)
        while True:
            work()
    except KeyboardInterrupt:
        return time.perf_counter() - due


def main() -> None:
    """Interrupt each kind of work at a few moments, and keep the worst."""
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    queens = pavane.Problem.parse("".join(families.queens(30).lines()))
    rows = np.random.default_rng(1).integers(250_000, size=(1_000_000, 4)) * 4 + np.arange(4)
    options = rows.tolist()
    large = pavane.Problem(options)
    text, blanks = large.to_text(), np.zeros((2_000_000, 81), np.uint8)
    works: dict[str, Callable[[], object]] = {
        "count": queens.count,
        "distinct count": lambda: queens.count(distinct=True),
        "sample": lambda: queens.sample(10**8),
        "iterate": lambda: deque(queens.solutions(), maxlen=0),
        "build a million options": lambda: pavane.Problem(options),
        "parse them": lambda: pavane.Problem.parse(text),
        "write them": large.to_text,
        "search them": large.best,
        "Sudoku count": lambda: sudoku.count("." * 81),
        "Sudoku batch": lambda: sudoku.solve_all(blanks),
        "Sudoku generate": lambda: sudoku.generate(10**9, size=25),
        "2,000 queens": models.queens(2000).solve,
        "a design": models.design(22, 8, 4).solve,
    }
    print(json.dumps({name: max(latency(work, d) for d in DELAYS) for name, work in works.items()}))


if __name__ == "__main__":
    main()
