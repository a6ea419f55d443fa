"""Runs the Python package beside xcover, miniexact and exact_cover, and checks every answer.

Times are CPU seconds of all threads, and include building the problem. `>` marks a peer that was
stopped at 20 times Pavane's time, which makes the ratio a lower bound. The exit code is 1 if an
answer is wrong; a missed target is only reported.
"""

import argparse
import hashlib
import json
import os
import resource
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from bench import corpus, families, peers, tools
from bench.corpus import Case
from bench.sudoku import puzzles
from bench.tables import Report, Table, geometric_mean, ratio, show_ratio, show_time
from bench.timing import TIME_LIMIT, Run, Status, as_reported, best_of, fastest, run

PEERS = {**peers.REGISTRY, "exact_cover": "exact_cover==1.5.0"}
PATIENCE = 20
ENVIRONMENT = {"PYTHONPATH": str(tools.ROOT), "OPENBLAS_NUM_THREADS": "1"}
QUEENS_13 = Case("queens-13", lambda: families.queens(13), 73712)


@dataclass
class Session:
    """An environment that has Pavane and its peers."""

    python: Path
    command: Path | None
    report: Report = field(default_factory=Report)

    def time(self, package: str, task: str, path: Path, limit: float = TIME_LIMIT) -> Run:
        """One run of `entrant.py`, which times itself."""
        arguments = [package, task, str(path), str(limit)]
        command: list[str | Path] = [self.python, "-m", "bench.python.entrant", *arguments]
        return as_reported(run(command, limit=limit + TIME_LIMIT, env=ENVIRONMENT), limit)

    def race(self, table: Table, name: str, task: str, case: Case, answer: object) -> float:
        """Print a row for a task, and give the best peer's time over Pavane's."""
        path = case.write(tools.CACHE)
        ours = best_of(partial(self.time, "pavane", task, path), budget=2)
        runs, limit = {}, PATIENCE * ours.seconds
        for peer in PEERS:
            runs[peer] = best_of(partial(self.time, peer, task, path, limit), budget=2)
        for package, result in {"pavane": ours, **runs}.items():
            if result.finished and result.stdout != str(answer):
                fault = f"{name}: {package} gave {result.stdout}, not {answer}"
                (self.report.faults if result is ours else self.report.notes).append(fault)
            elif result.status is Status.FAILED and result is not ours:
                self.report.notes.append(f"{package} cannot do {name}: {result.complaint}")
        if not ours.finished:
            self.report.faults.append(f"{name}: Pavane failed: {ours.complaint}")
        best = fastest(runs)
        bound = ">" if best and not best.finished else ""
        times = map(show_time, [ours, *runs.values()])
        table.row(name, *times, bound + show_ratio(ratio(best, ours)))
        return ratio(best, ours)


def dense(session: Session) -> None:
    """Count the dense group by walking."""
    table = Table("Counting by walking", ["problem", "Pavane", *PEERS, "ratio"])
    ratios = [session.race(table, case.name, "count", case, case.count) for case in corpus.DENSE]
    session.report.at_least("dense, geometric mean", geometric_mean(ratios), 15)


def iterate(session: Session) -> None:
    """Iterate over many solutions."""
    table, name = Table("Iterating", ["problem", "Pavane", *PEERS, "ratio"]), QUEENS_13.name
    gain = session.race(table, name, "iterate", QUEENS_13, QUEENS_13.count)
    session.report.at_least("iterating over 13 queens", gain, 5)


def calls(session: Session) -> None:
    """Make many calls on small problems, from lists and from arrays."""
    result = run([session.python, "-m", "bench.python.calls"], env=ENVIRONMENT)
    if not result.finished:
        session.report.faults.append(f"small calls: {result.complaint}")
        return
    table = Table("Microseconds for one call", ["task", "Pavane", *PEERS, "ratio"], 42)
    ratios: dict[str, list[float]] = {}
    for name, form, question, runs in map(json.loads, result.stdout.splitlines()):
        task, (answer, ours) = f"{name}, {form}, {question}", runs.pop("pavane")
        if all(other != answer for other, _ in runs.values()):
            session.report.faults.append(f"{task}: no peer agrees with {answer}")
        gain = min(seconds for _, seconds in runs.values()) / ours
        times = [f"{runs[peer][1] * 1e6:.2f}" if peer in runs else "-" for peer in PEERS]
        table.row(task, f"{ours * 1e6:.2f}", *times, show_ratio(gain))
        ratios.setdefault(name.partition(",")[0], []).append(gain)
    for size, gains in ratios.items():
        session.report.at_least(f"{size}, the worst", min(gains), 2 if size == "6 options" else 1)


def sudoku(session: Session) -> None:
    """Solve a million Sudoku as an array, in the first call of a process, and with the command."""
    command, path = session.command or tools.build("pavane"), tools.CACHE / "python-sudoku.txt"
    minimal = run([command, "sudoku", "generate", "2000", "--seed", "1"]).stdout.encode()
    path.write_bytes(minimal)
    solve: list[str | Path] = [command, "sudoku", "solve", path, "--threads", "1"]
    easy = puzzles.with_clues(minimal, run(solve).stdout.encode(), 40)

    def with_command(*options: str | Path) -> Run:
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        result = run([*solve, *options], discard=True)
        after = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        return replace(result, seconds=after - before)

    columns = ["puzzles", "array, first call", "command to a file", "ratio", "discarded", "ratio"]
    table, output = Table("A million Sudoku", columns), path.with_suffix(".out")
    for name, text in [("minimal", minimal), ("40 clues", easy)]:
        path.write_bytes(puzzles.enlarged(text, 500))
        # The best of several would be one that was given the pages of the run before it.
        ours = session.time("pavane", "sudoku", path)
        kept = best_of(partial(with_command, "--output", output), budget=4)
        lost = best_of(with_command, budget=4)
        if ours.stdout != hashlib.sha256(output.read_bytes()).hexdigest():
            session.report.faults.append(f"{name}: the array differs from the command's lines")
        figures = [(show_time(each), show_ratio(ratio(ours, each))) for each in (kept, lost)]
        table.row(name, show_time(ours), *figures[0], *figures[1])
        session.report.at_most(f"Sudoku, {name}, to a file", ratio(ours, kept), 1.2)
        session.report.at_most(f"Sudoku, {name}, discarded", ratio(ours, lost), 1.2)
    output.unlink()
    path.unlink()


def imports(session: Session) -> None:
    """Import each package in a new interpreter."""

    def once(package: str) -> Run:
        code = f"from time import process_time as t; s = t(); import {package}; print(t() - s)"
        return Run(Status.FINISHED, float(run([session.python, "-I", "-c", code]).stdout))

    runs = {package: best_of(partial(once, package), budget=2) for package in ["pavane", *PEERS]}
    Table("Importing", ["", *runs]).row("seconds", *map(show_time, runs.values()))
    session.report.at_least("import, against xcover", ratio(runs["xcover"], runs["pavane"]), 10)


def interrupts(session: Session) -> None:
    """Press Ctrl-C during each kind of long work."""
    result = run([session.python, "-m", "bench.python.interrupts"], env=ENVIRONMENT)
    if not result.finished:
        session.report.faults.append(f"Ctrl-C: {result.complaint}")
        return
    latencies, table = json.loads(result.stdout), Table("Ctrl-C", ["during", "seconds"])
    for name, seconds in latencies.items():
        table.row(name, f"{seconds:.3f}")
    session.report.at_most("Ctrl-C, the slowest", max(latencies.values()), 0.1, " s")


def with_dask(session: Session, section: str) -> None:
    """Run a section that prints its own tables and verdicts."""
    command = [str(session.python), "-m", "bench.python.cluster", section]
    if subprocess.run(command, env=os.environ | ENVIRONMENT, check=False).returncode != 0:
        session.report.faults.append(f"the {section} gave a wrong count, or failed")


SECTIONS: dict[str, Callable[[Session], None]] = {
    **{each.__name__: each for each in [dense, iterate, calls, sudoku, imports, interrupts]},
    **{name: partial(with_dask, section=name) for name in ["cluster", "simulation"]},
}


def install() -> Path:
    """Build the package, and give the interpreter of an environment with it and its peers."""
    python = tools.install(tools.CACHE / "python", [*PEERS.values(), "distributed"])
    pip = [str(python), "-m", "pip", "--disable-pip-version-check", "--quiet"]
    subprocess.run([*pip, "install", "--force-reinstall", str(tools.ROOT)], check=True)
    return python


def main() -> int:
    """Run the chosen sections, and give the exit code."""
    parser = argparse.ArgumentParser(prog="python3 -m bench.python", description=__doc__)
    add = parser.add_argument
    add("sections", nargs="*", metavar="SECTION", help=f"of {', '.join(SECTIONS)} (default: all)")
    add("--python", type=Path, metavar="FILE", help="an interpreter that has all the packages")
    add("--pavane", type=Path, metavar="FILE", help="the command to compare with; none is built")
    args = parser.parse_args()
    if unknown := [name for name in args.sections if name not in SECTIONS]:
        parser.error(f"there is no section {unknown[0]}; choose from {', '.join(SECTIONS)}")
    session = Session(args.python or install(), args.pavane)
    print(f"# The Python package on {tools.processor()}")
    for name in args.sections or SECTIONS:
        SECTIONS[name](session)
    return session.report.finish()


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
