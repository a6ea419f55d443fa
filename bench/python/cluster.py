"""Walks for a minute: on one thread, on two Dask workers, and on 1,000 simulated ones.

It runs in the benchmark's own environment, as `python -m bench.python.cluster`.
"""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing
from itertools import islice
from typing import Any
from unittest import mock

from distributed import Client

from bench import families
from bench.python.simulation import Overhead, Simulation
from bench.tables import Report, Table, show_ratio
from pavane import Problem, _native, cluster
from pavane.cluster import _driver

QUEENS, FIRST_SQUARES = 19, 6
WORKERS, CPU_HOURS = 1000, 1000
TIMED_TASKS = 1000
# Tasks that are scaled down to under a millisecond take about so much longer in all.
SLOWDOWN = 1.8


def minute() -> Problem[Any]:
    """Queens, with the first of them kept to the start of its row."""
    board = families.queens(QUEENS)
    options = list(board.options)
    del options[FIRST_SQUARES:QUEENS]
    return Problem(options, primary=board.primary)


def overhead(problem: Problem[Any], client: Client) -> Overhead:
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
    return Overhead(server, worker)


def main() -> int:
    """Time everything, and give the exit code."""
    problem, report = minute(), Report()
    table = Table("Counting by walking", ["on", "     count", "seconds", "speed-up"], 36)
    times: list[float] = []
    counts: set[int] = set()

    def timed(name: str, count: Callable[[], int]) -> None:
        started = time.perf_counter()
        counts.add(found := count())
        times.append(time.perf_counter() - started)
        table.row(name, str(found), f"{times[-1]:.1f}", show_ratio(times[0] / times[-1]))

    timed("one thread", lambda: problem.count(method="walk", threads=1))
    timed("two workers, with their start", lambda: on_two_workers(problem))
    report.at_least("two workers", times[0] / times[1], 1.8)
    with cluster.local(2) as client:
        dask = overhead(problem, client)
        victim = next(iter(client.run(os.getpid).values()))
        threading.Timer(times[1] / 2, os.kill, (victim, signal.SIGKILL)).start()
        timed("the same, one killed midway", lambda: cluster.count(problem, client, method="walk"))

    run = Simulation(problem, WORKERS, CPU_HOURS * 3600 / (SLOWDOWN * times[0]), dask)
    if len(counts | {run.run()}) > 1:
        report.faults.append("the counts differ")
    table = Table(f"{WORKERS:,} workers, SIMULATED from measured task times", ["", "figure"], 48)
    table.row("ms for a task, in the driver and the scheduler", f"{dask.server * 1e3:.2f}")
    table.row("ms for a task, in the worker", f"{dask.worker * 1e3:.2f}")
    table.row("tasks", f"{run.tasks:,}")
    table.row("CPU hours in tasks", f"{run.work / 3600:,.0f}")
    table.row("minutes on the clock", f"{run.now / 60:.1f}")
    table.row("load on the driver and the scheduler", f"{run.serving / run.now:.0%}")
    report.at_least("efficiency (simulated)", 100 * run.work / WORKERS / run.now, 85, "%")
    return report.finish()


def on_two_workers(problem: Problem[Any]) -> int:
    """Start a cluster, count, and stop it."""
    with cluster.local(2) as client:
        return cluster.count(problem, client, method="walk")


if __name__ == "__main__":
    sys.exit(main())
