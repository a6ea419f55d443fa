"""Counts on two Dask workers, or on 1,000 simulated ones.

It runs in the benchmark's own environment, as `python -m bench.python.cluster SECTION [FEWER]`.
A section is `cluster` or `simulation`. FEWER takes so many queens off each job, for a quick trial.
"""

import os
import signal
import sys
import time
from contextlib import closing
from itertools import islice
from typing import Any
from unittest import mock

from distributed import Client

from bench import families
from bench.python.simulation import Overhead, Rehearsal
from bench.tables import Report, Table, show_ratio
from pavane import Problem, Progress, _native, cluster
from pavane.cluster import _driver

# Seconds on one thread: about 60 for the first, 5 for the second and 35 for the third.
MINUTE, KILLED, SIMULATED = 19, 17, 18
FIRST_SQUARES = 7
COUNTS = {14: 365_596, 15: 2_279_184, 16: 14_772_512, 17: 95_815_104, 18: 666_090_624}
WORKERS, CPU_HOURS = 1000, 1000
TIMED_TASKS = 1000
# A guess at how much longer a count takes in tasks of under a millisecond. It only shapes them.
SLOWDOWN = 2


def queens(size: int, squares: int | None = None) -> Problem[Any]:
    """Queens, with the first of them perhaps kept to so many squares at the start of its row."""
    board = families.queens(size)
    options = list(board.options)
    del options[squares or size : size]
    return Problem(options, primary=board.primary)


def overhead(problem: Problem[Any], client: Client, start: float) -> Overhead:
    """What a task costs, from many that have no budget. The scheduler runs in this process."""

    def seconds() -> tuple[float, float]:
        return time.process_time(), sum(client.run(time.process_time).values())

    ledger = _native.Ledger.counting(problem, 2, None, False, "walk", {})
    with (
        mock.patch.object(_driver, "MOST_BUDGET", 0.0),
        closing(_driver.reports(ledger, client, {})) as reports,
    ):
        ledger.record(next(reports))
        before = seconds()
        for report in islice(reports, TIMED_TASKS):
            ledger.record(report)
        server, worker = ((b - a) / TIMED_TASKS for a, b in zip(before, seconds(), strict=True))
    return Overhead(start, server, worker)


def on_two_workers(report: Report, fewer: int) -> None:
    """Walk for a minute on one thread and on two workers. Then kill a worker in a short count."""
    problem, started = queens(MINUTE - fewer, FIRST_SQUARES), time.perf_counter()
    table = Table("Counting by walking", ["on", "     count", "seconds", "speed-up"], 36)
    expected = problem.count(method="walk", threads=1)
    alone = time.perf_counter() - started
    table.row("one thread", str(expected), f"{alone:.1f}", show_ratio(1))
    # What the machine itself gains from its second core.
    started = time.perf_counter()
    found = problem.count(method="walk", threads=2)
    both = time.perf_counter() - started
    table.row("two threads", str(found), f"{both:.1f}", show_ratio(alone / both))
    started = time.perf_counter()
    with cluster.local(2) as client:
        found = cluster.count(problem, client, method="walk")
    spread = time.perf_counter() - started
    table.row(
        "two workers, with their start", str(found), f"{spread:.1f}", show_ratio(alone / spread)
    )
    report.at_least("two workers", alone / spread, 1.8)
    if found != expected:
        report.faults.append("two workers gave another count than one thread")

    size = KILLED - fewer
    with cluster.local(2) as client:
        victims, started = list(client.run(os.getpid).values())[:1], time.perf_counter()

        def kill(progress: Progress) -> None:
            if victims and progress.solutions > COUNTS[size] / 3:
                os.kill(victims.pop(), signal.SIGKILL)

        found = cluster.count(queens(size), client, method="walk", progress=kill)
        seconds = time.perf_counter() - started
    table.row(f"{size} queens, a worker killed midway", str(found), f"{seconds:.1f}", "-")
    if victims or found != COUNTS[size]:
        report.faults.append("no worker was killed" if victims else "a kill changed the count")


def simulate(report: Report, fewer: int) -> None:
    """Measure what Dask costs, and simulate a large cluster with that."""
    problem, started = queens(SIMULATED - fewer), time.perf_counter()
    with cluster.local(2) as client:
        dask = overhead(problem, client, time.perf_counter() - started)
    started, job = time.process_time(), CPU_HOURS * 3600
    problem.count_part("1/32", method="walk", threads=1)
    guess = SLOWDOWN * 32 * (time.process_time() - started)
    rehearsal = Rehearsal(problem, WORKERS, job / guess, dask)
    if rehearsal.run() != COUNTS[SIMULATED - fewer]:
        report.faults.append("the simulated workers gave a wrong count")
    clock = rehearsal.replay(job)
    times = [step.measured * clock.scale for step in rehearsal.steps if step.worker is not None]
    table = Table(f"{WORKERS:,} workers, SIMULATED from measured task times", ["", "figure"], 48)
    table.row("seconds for the cluster to start", f"{dask.start:.1f}")
    table.row("ms for a task, in the driver and the scheduler", f"{dask.server * 1e3:.2f}")
    table.row("ms for a task, in the worker", f"{dask.worker * 1e3:.2f}")
    table.row("tasks", f"{len(times):,}")
    table.row("seconds for the longest task", f"{max(times):.0f}")
    table.row("CPU hours in tasks", f"{sum(times) / 3600:,.0f}")
    table.row("minutes on the clock", f"{clock.now / 60:.1f}")
    table.row("load on the driver and the scheduler", f"{clock.serving / clock.now:.0%}")
    report.at_least("efficiency (simulated)", 100 * job / WORKERS / clock.now, 85, "%")


def main(section: str, fewer: str = "0") -> int:
    """Run a section, and give the exit code."""
    report = Report()
    {"cluster": on_two_workers, "simulation": simulate}[section](report, int(fewer))
    return report.finish()


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
