"""Times many calls on small problems: `python -m bench.python.calls`.

It runs in the benchmark's own environment, and prints a line of JSON for each problem, form of
input and question: the answer of each package, and its CPU seconds for one call.
"""

import json
import time
import timeit
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

import exact_cover
import xcover

import pavane
from bench import families
from bench.python.entrant import SOLVED, matrix
from bench.python_peer import Options, load_miniexact

CALLS = 10_000
# A package that is too slow for so many calls in this many seconds makes fewer.
PATIENCE = 0.05

Questions = dict[str, Callable[[], Any]]


def spelt(options: str, secondary: str = "") -> families.Problem:
    """A problem whose items are letters. A capital is a secondary item in its second colour."""

    def entry(letter: str) -> str:
        return f"{letter.lower()}:{1 + letter.isupper()}" if letter.lower() in secondary else letter

    primary = sorted(set(options.lower()) - set(secondary + " "))
    return families.Problem(primary, list(secondary), [[*map(entry, o)] for o in options.split()])


def wide(size: int) -> families.Problem:
    """Three ways to cover many items with two options."""
    items = [f"i{number}" for number in range(size)]
    cuts = [size // 4, size // 2, size - 3]
    return families.Problem(items, [], [it for cut in cuts for it in (items[:cut], items[cut:])])


PROBLEMS = {
    "6 options, no solution": spelt("ab bc ac de ef df"),
    "6 options, 1 solution": spelt("ce adg bcf adf bg deg"),
    "6 options, 3 solutions": spelt("ab cd ac bd ad bc"),
    "6 options, 9 solutions": spelt("a a a b b b"),
    "6 options, 100 items": wide(100),
    "6 options, colours": spelt("ax aX bx bX cy cX", "xy"),
    "20 options": families.partitions(5, [2, 3]),
    "60 options": families.random_cover(15, 60, 3, 1),
    "200 options": families.random_cover(30, 200, 5, 1),
}


def of_iterator(solutions: Callable[[], Iterator[Iterable[int]]]) -> Questions:
    """The questions, for a package that only lists."""
    return {
        "solve": lambda: next(solutions(), None),
        "count": lambda: sum(1 for _ in solutions()),
        "solutions": lambda: list(solutions()),
    }


def with_pavane(options: Any) -> Questions:  # noqa: ANN401
    """The questions, as Pavane is asked them."""
    return {
        "solve": lambda: pavane.solve(options),
        "count": lambda: pavane.count(options),
        "solutions": lambda: list(pavane.solutions(options)),
    }


def with_exact_cover(cells: Callable[[], object]) -> Questions:
    """The questions for exact_cover, which is told beforehand how many solutions to list."""
    count = exact_cover.get_solution_count(cells())

    def solve() -> object:
        try:
            return exact_cover.get_exact_cover(cells())
        except exact_cover.error.NoSolution:
            return None

    def solutions() -> object:
        try:
            return exact_cover.get_all_solutions(cells(), max(count, 1))
        except exact_cover.error.NoSolution:
            return []

    return {
        "solve": solve,
        "count": lambda: exact_cover.get_solution_count(cells()),
        "solutions": solutions,
    }


def forms(primary: list[str], secondary: list[str], options: Options) -> dict[str, Any]:
    """For each form of input, the questions of each package that takes it."""

    def with_miniexact() -> Iterator[Iterable[int]]:
        solver = load_miniexact(primary, secondary, options)
        while solver.solve() == SOLVED:
            yield solver.selected_options()

    painted = [[pavane.Coloured(*e.split(":")) if ":" in e else e for e in o] for o in options]
    covers = partial(xcover.covers, options, primary, secondary, colored=bool(secondary))
    lists = {
        "pavane": with_pavane(painted),
        "xcover": of_iterator(covers),
        "miniexact": of_iterator(with_miniexact),
    }
    if secondary:
        return {"lists": lists}
    lists["exact_cover"] = with_exact_cover(partial(matrix, primary, [], options))
    ready = matrix(primary, [], options)
    array = {
        "pavane": with_pavane(ready),
        "xcover": of_iterator(partial(xcover.covers_bool, ready.astype(bool))),
        "exact_cover": with_exact_cover(lambda: ready),
    }
    return {"lists": lists, "array": array}


def measure(question: str, call: Callable[[], Any]) -> tuple[int, float]:
    """A number that stands for the answer, and the seconds for one call."""
    answer, timer = call(), timeit.Timer(call, timer=time.process_time)
    calls = max(1, min(CALLS, int(PATIENCE / (timer.timeit(5) / 5))))
    summaries: dict[str, Callable[[Any], int]] = {"count": int, "solutions": len}
    summary = summaries.get(question, lambda found: int(found is not None))
    return summary(answer), min(timer.repeat(3, calls)) / calls


def main() -> None:
    """Time everything."""
    for name, problem in PROBLEMS.items():
        options = list(problem.options)
        for form, packages in forms(problem.primary, problem.secondary, options).items():
            for question in packages["pavane"]:
                runs = {it: measure(question, calls[question]) for it, calls in packages.items()}
                print(json.dumps([name, form, question, runs]), flush=True)


if __name__ == "__main__":
    main()
