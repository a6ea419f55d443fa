"""Counting and listing the solutions of one problem."""

from __future__ import annotations

import os
from contextlib import closing
from typing import TYPE_CHECKING, Any, Unpack

from pavane import _native
from pavane.cluster._driver import reports
from pavane.cluster._local import connected, threads_of
from pavane.cluster._stream import Stream
from pavane.models import Model

if TYPE_CHECKING:
    from collections.abc import Generator, Iterable, Mapping

    from distributed import Client

    from pavane._types import Method, Option, Options, Resumable, Settings

    Subject = _native.Problem[Any] | Mapping[Any, Option] | Options

# The settings that workers need. The ledger has the others.
OF_WORKERS = ("engine", "memory", "branch", "model")


def count(
    problem: Subject | Model[Any],
    client: Client | None = None,
    *,
    limit: int | None = None,
    distinct: bool = False,
    method: Method = "auto",
    **settings: Unpack[Resumable],
) -> int:
    """The exact number of solutions of a `Problem`, of its options, or of a ready-made model.

    The settings are those of `Problem.count`. `threads` is for the plan, which the driver makes.
    With a `checkpoint`, the same call goes on where an earlier one stopped.
    """
    subject = problem._native if isinstance(problem, Model) else as_problem(problem)
    ledger = _native.Ledger.counting(subject, threads_of(client), limit, distinct, method, settings)
    with closing(ledger):
        for _ in drive(ledger, client, settings):
            pass
        return ledger.found()


def solutions(
    problem: Subject,
    client: Client | None = None,
    *,
    limit: int | None = None,
    **settings: Unpack[Settings],
) -> Stream[list[Any]]:
    """A lazy iterator over the solutions, or over `limit` of them, each once and in no fixed order.

    The settings are those of `Problem.solutions`. The clock of a `timeout` starts with this call.
    """
    ledger = _native.Ledger.listing(as_problem(problem), threads_of(client), limit, settings)
    return Stream(drive(ledger, client, settings))


def as_problem(problem: Subject) -> _native.Problem[Any]:
    """A problem, or the one that has these options."""
    return problem if isinstance(problem, _native.Problem) else _native.Problem(problem)


def drive(
    ledger: _native.Ledger, client: Client | None, settings: Mapping[str, object]
) -> Generator[Iterable[list[Any]], None, None]:
    """Complete a ledger, and give the solutions of each report."""
    if ledger.is_complete():
        return
    of_workers = {name: settings[name] for name in OF_WORKERS if name in settings}
    if isinstance(path := settings.get("model"), str | os.PathLike):
        of_workers["model"] = _native.BranchingModel.read(path)
    with connected(client) as client, closing(reports(ledger, client, of_workers)) as arrivals:
        yield from map(ledger.record, arrivals)
