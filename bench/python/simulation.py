"""A cluster that is simulated on one core, with the real ledger, tasks and rule for budgets.

Every task is really run and timed. Its time and its budget are scaled, so that the whole count
stands for a much longer one; what a task costs Dask is not scaled. One serial server stands for
both the driver and the scheduler. A task goes to a worker with the fewest, and is never moved.
"""

import heapq
import time
from collections import deque
from dataclasses import dataclass
from typing import Any

from pavane import Problem, _native
from pavane.cluster._driver import TASKS_PER_THREAD, budget


@dataclass(frozen=True)
class Overhead:
    """The CPU seconds that Dask takes for each task."""

    server: float
    worker: float


class Simulation:
    """One count, on so many workers with a thread each."""

    def __init__(self, problem: Problem[Any], workers: int, scale: float, dask: Overhead) -> None:
        """Plan the count. Each second of a task stands for `scale` seconds."""
        self.ledger = _native.Ledger.counting(problem, workers, None, False, "walk", {})
        self.runner = _native.Runner(self.ledger.brief(), {})
        self.scale, self.dask = scale, dask
        # When each worker will have finished the tasks that it has been given.
        self.free = [0.0] * workers
        # A worker appears once for each further task that it may have.
        self.places = deque(list(range(workers)) * TASKS_PER_THREAD)
        self.arrivals: list[tuple[float, int, bytes]] = []
        self.now = self.work = self.serving = 0.0
        self.tasks = 0

    def run(self) -> int:
        """Give the count. `now` is then the time that it took."""
        while not self.ledger.is_complete():
            started = time.thread_time()
            tasks = self.ledger.take(len(self.places))
            self.serve(time.thread_time() - started)
            for task in tasks:
                self.submit(task)
            if self.arrivals:
                self.now = max(self.now, self.arrivals[0][0])
            batch_ends = self.now
            while self.arrivals and self.arrivals[0][0] <= batch_ends:
                self.receive()
        return self.ledger.found()

    def serve(self, seconds: float) -> None:
        """Keep the server busy."""
        self.now += seconds
        self.serving += seconds

    def submit(self, task: bytes) -> None:
        """Run a task, and note when its report arrives."""
        self.serve(self.dask.server / 2)
        started = time.thread_time()
        report = self.runner.run(task, budget(self.now, len(self.free)) / self.scale)
        seconds = (time.thread_time() - started) * self.scale
        worker = self.places.popleft()
        self.free[worker] = max(self.free[worker], self.now) + self.dask.worker + seconds
        heapq.heappush(self.arrivals, (self.free[worker], worker, report or b""))
        self.work += seconds
        self.tasks += 1

    def receive(self) -> None:
        """Record the next report."""
        finished, worker, report = heapq.heappop(self.arrivals)
        started = time.thread_time()
        self.ledger.record(report)
        self.serve(time.thread_time() - started + self.dask.server / 2)
        if finished == self.free[worker]:
            self.places.appendleft(worker)
        else:
            self.places.append(worker)
