"""Passing a ledger's tasks to Dask, and the reports back.

The ledger, in Rust, splits the search and adds each report once. Dask places the tasks, and runs
those of a lost worker again. A task that outlasts its budget reports the rest, which becomes new
tasks: so no straggler holds the others up for longer than that.
"""

import time
import uuid
from collections.abc import Generator, Mapping
from contextlib import suppress
from typing import Any

from distributed import Client, WorkerPlugin, as_completed, get_worker

from pavane import _native
from pavane.cluster._local import threads_of

# Each thread has a task waiting, so that it never waits for the driver.
TASKS_PER_THREAD = 2
# A task's budget is this share of the time so far, which bounds the wait for the last ones.
# Shorter tasks would cost more than that wait: each takes Dask up to 10 ms.
BUDGET_SHARE = 1 / 20
# In seconds. A lost worker loses one budget.
LEAST_BUDGET, MOST_BUDGET = 0.25, 30.0
# The driver and the scheduler spend a few milliseconds on a task, and serve all threads.
LEAST_PER_THREAD = 0.01
# The seconds between two looks at the size of the cluster.
CENSUS_INTERVAL = 1.0


def budget(elapsed: float, threads: int) -> float:
    """The seconds that a task may take, once the run has taken so long."""
    return min(max(BUDGET_SHARE * elapsed, LEAST_PER_THREAD * threads, LEAST_BUDGET), MOST_BUDGET)


class Briefing(WorkerPlugin):
    """The problem, which Dask sends once to each worker, also to one that joins later."""

    def __init__(self, brief: bytes, settings: Mapping[str, object]) -> None:
        self.brief, self.settings = brief, settings

    def setup(self, worker: object) -> None:
        self.runner = _native.Runner(self.brief, self.settings)

    def teardown(self, worker: object) -> None:
        self.runner.stop()


def pavane_task(task: bytes, *, briefing: str, seconds: float) -> bytes | None:
    """Run a task on a worker. There is no report if the run has ended."""
    plugin: Any = get_worker().plugins.get(briefing)
    return None if plugin is None else plugin.runner.run(task, seconds)


def reports(
    ledger: _native.Ledger, client: Client, settings: Mapping[str, object]
) -> Generator[bytes, None, None]:
    """The report of each task, which the caller must record, until the ledger is complete."""
    name, started = f"pavane-{uuid.uuid4().hex}", time.monotonic()
    running = as_completed(loop=client.loop, with_results=True, timeout=ledger.check_time())
    futures: dict[object, Any] = {}
    threads, next_census = 1, 0.0
    try:
        client.register_plugin(Briefing(ledger.brief(), settings), name=name)
        while not ledger.is_complete():
            ledger.check_time()
            elapsed = time.monotonic() - started
            if elapsed >= next_census:
                threads, next_census = threads_of(client), elapsed + CENSUS_INTERVAL
            if tasks := ledger.take(max(0, TASKS_PER_THREAD * threads - len(futures))):
                seconds = budget(elapsed, threads)
                new = client.map(pavane_task, tasks, pure=False, briefing=name, seconds=seconds)
                futures.update((future.key, future) for future in new)
                running.update(new)
            # Dividing the last tasks may have shown them to be empty.
            for future, report in running.next_batch(block=bool(futures)):
                futures.pop(future.key).release()
                if not isinstance(report, bytes):
                    raise report or RuntimeError("a worker has lost the problem")
                yield report
    except TimeoutError:
        ledger.check_time()
        raise
    finally:
        # A cluster that has gone needs no tidying, and must not hide why the run ended.
        if client.status == "running":
            with suppress(OSError, ValueError):
                client.cancel(list(futures.values()))
                client.unregister_worker_plugin(name)
