"""A cluster that is simulated on one core, with the real ledger, tasks and rule for budgets.

Every task is really run and timed, on a budget that is scaled down. The steps of that rehearsal are
then replayed in the same order, with the tasks' times scaled up to the size of the job. What Dask
and the ledger cost is never scaled. One serial server stands for both the driver and the scheduler.
A task goes to a worker with the fewest, and is never moved.
"""

import heapq
import time
from collections import deque
from dataclasses import dataclass
from typing import Any, NamedTuple

from pavane import Problem, _native
from pavane.cluster._driver import TASKS_PER_THREAD, budget


@dataclass(frozen=True)
class Overhead:
    """The seconds that a cluster takes to start, and the CPU seconds for each task."""

    start: float
    server: float
    worker: float


class Step(NamedTuple):
    """The server waits for a task's report or not, works, and then sends a task out or not."""

    serving: float
    awaited: int | None = None
    worker: int | None = None
    measured: float = 0.0


class Clock:
    """The time that some steps take, if each measured second of a task stands for `scale`."""

    def __init__(self, workers: int, scale: float, dask: Overhead) -> None:
        """Start the cluster."""
        self.scale, self.dask, self.now, self.serving = scale, dask, dask.start, 0.0
        # When each worker will have finished all that it has been given, and when each task ends.
        self.free, self.ends = [0.0] * workers, list[float]()

    def take(self, step: Step) -> None:
        """Move on by a step."""
        if step.awaited is not None:
            self.now = max(self.now, self.ends[step.awaited])
        self.now += step.serving
        self.serving += step.serving
        if step.worker is not None:
            begun = max(self.free[step.worker], self.now)
            self.free[step.worker] = begun + self.dask.worker + step.measured * self.scale
            self.ends.append(self.free[step.worker])


class Rehearsal:
    """One count, on so many workers with a thread each."""

    def __init__(self, problem: Problem[Any], workers: int, scale: float, dask: Overhead) -> None:
        """Plan the count. `scale` is a guess, which only shapes the tasks."""
        self.clock, self.steps = Clock(workers, scale, dask), list[Step]()
        started = time.process_time()
        self.ledger = _native.Ledger.counting(problem, workers, None, False, "walk", {})
        self.runner = _native.Runner(self.ledger.brief(), {})
        # Sending the problem to a worker is charged as a task is.
        self.take(Step(time.process_time() - started + workers * dask.server))
        # A worker appears once for each further task that it may have.
        self.places = deque(list(range(workers)) * TASKS_PER_THREAD)
        self.arrivals: list[tuple[float, int, int, bytes]] = []

    def run(self) -> int:
        """Give the count."""
        while not self.ledger.is_complete():
            started = time.thread_time()
            tasks = self.ledger.take(len(self.places))
            self.take(Step(time.thread_time() - started))
            for task in tasks:
                self.submit(task)
            batch_ends = max(self.clock.now, self.arrivals[0][0]) if self.arrivals else 0.0
            while self.arrivals and self.arrivals[0][0] <= batch_ends:
                self.receive()
        return self.ledger.found()

    def replay(self, seconds: float) -> Clock:
        """The clock after the same steps, for a job whose tasks take so many seconds in all."""
        scale = seconds / sum(step.measured for step in self.steps)
        clock = Clock(len(self.clock.free), scale, self.clock.dask)
        for step in self.steps:
            clock.take(step)
        return clock

    def take(self, step: Step) -> None:
        """Take a step, and note it."""
        self.steps.append(step)
        self.clock.take(step)

    def submit(self, task: bytes) -> None:
        """Run a task, and note when its report arrives."""
        clock, worker, started = self.clock, self.places.popleft(), time.thread_time()
        report = self.runner.run(task, budget(clock.now, len(clock.free)) / clock.scale)
        self.take(Step(clock.dask.server / 2, worker=worker, measured=time.thread_time() - started))
        heapq.heappush(self.arrivals, (clock.ends[-1], len(clock.ends) - 1, worker, report or b""))

    def receive(self) -> None:
        """Record the next report."""
        finished, task, worker, report = heapq.heappop(self.arrivals)
        started = time.thread_time()
        self.ledger.record(report)
        self.take(Step(time.thread_time() - started + self.clock.dask.server / 2, awaited=task))
        if finished == self.clock.free[worker]:
            self.places.appendleft(worker)
        else:
            self.places.append(worker)
