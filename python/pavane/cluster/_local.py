"""A cluster on this machine, for callers that bring none."""

import signal
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

import dask
from dask.system import CPU_COUNT
from distributed import Client, LocalCluster, WorkerPlugin

LOOPBACK = "127.0.0.1"
NO_WEB_PAGES: dict[str, object] = {
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
}
# These timers only feed the dashboard and diagnostics, and would take CPU time from the workers.
FEW_TIMERS: dict[str, object] = {
    "distributed.worker.profile.enabled": False,
    "distributed.admin.tick.interval": "500ms",
    "distributed.admin.system-monitor.interval": "5s",
}


class IgnoreInterrupts(WorkerPlugin):
    """A terminal sends Ctrl-C to the workers too. Only the driver should act on it."""

    def setup(self, worker: object) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def local(workers: int | None = None) -> Iterator[Client]:
    """A client of so many worker processes, by default one for each core, for a `with` statement.

    Unlike Dask's default cluster, it listens only on the loopback interface, and serves no pages.
    """
    if workers is not None and workers < 1:
        raise ValueError(f"workers: {workers} is less than 1")
    with (
        dask.config.set(NO_WEB_PAGES | FEW_TIMERS),
        LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            processes=True,
            host=LOOPBACK,
            protocol="tcp://",
            scheduler_port=0,
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": f"{LOOPBACK}:0"},
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        client.register_plugin(IgnoreInterrupts())
        yield client


def connected(client: Client | None) -> AbstractContextManager[Client]:
    """The caller's client, which is left open, or else a local one."""
    return local() if client is None else nullcontext(client)


def threads_of(client: Client | None) -> int:
    """How many tasks the cluster can run at once; 1 while it waits for its first worker."""
    if client is None:
        return int(CPU_COUNT)
    if not isinstance(client, Client) or client.asynchronous:
        raise TypeError(f"client: expected a synchronous distributed.Client, not {client!r}")
    return max(1, sum(client.nthreads().values()))
