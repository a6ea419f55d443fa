"""Timing whole processes: once, as the best of a few runs, and in a race between programs."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from pathlib import Path

Command = Sequence[str | Path]

# No run takes longer, in seconds.
TIME_LIMIT = 120.0
# A program that has taken this many times the best time so far cannot be the best.
CLEARLY_SLOWER = 1.1


class Status(Enum):
    """How a run ended."""

    FINISHED = "finished"
    STOPPED = "stopped"
    FAILED = "failed"


@dataclass(frozen=True)
class Run:
    """What a program said, and how long it took. The time of a stopped run is a lower bound."""

    status: Status
    seconds: float
    stdout: str = ""
    stderr: str = ""
    exit_code: int = 0

    @property
    def finished(self) -> bool:
        """Whether the program ended by itself and reported success."""
        return self.status is Status.FINISHED

    @property
    def complaint(self) -> str:
        """The last line that the program wrote to standard error."""
        return self.stderr.strip().rpartition("\n")[2][:200] or "no message"


def run(
    command: Command,
    *,
    stdin: Path | None = None,
    limit: float = TIME_LIMIT,
    env: Mapping[str, str] | None = None,
    discard: bool = False,
) -> Run:
    """Run a command, for `limit` seconds at most. `discard` sends its output to the null device."""
    environment = {**os.environ, **(env or {})}
    stdout = subprocess.DEVNULL if discard else subprocess.PIPE
    with Path(stdin or os.devnull).open("rb") as source:
        start = time.perf_counter()
        with subprocess.Popen(
            command, stdin=source, stdout=stdout, stderr=subprocess.PIPE, env=environment
        ) as process:
            # With a timeout of its own, `communicate` would poll, and blur short times.
            timer = threading.Timer(limit, process.kill)
            timer.start()
            try:
                out, err = process.communicate()
                seconds = time.perf_counter() - start
            finally:
                timer.cancel()
                process.kill()
    ended = Status.STOPPED if seconds >= limit else Status.FAILED
    status = Status.FINISHED if process.returncode == 0 else ended
    texts = [(stream or b"").decode(errors="replace") for stream in (out, err)]
    return Run(status, seconds, texts[0], texts[1], process.returncode)


def self_timed(python: Path, script: str, *arguments: str | Path, limit: float) -> Run:
    """Run one of the scripts for peers, which take their limit last and time themselves."""
    command: Command = [python, "-I", Path(__file__).with_name(script), *arguments, str(limit)]
    return as_reported(run(command, limit=limit + TIME_LIMIT), limit)


def as_reported(result: Run, limit: float) -> Run:
    """The run of a script that prints an answer and its own time.

    One that prints `None`, or is ended by its own timer, counts as stopped at its limit.
    """
    if -result.exit_code in (signal.SIGALRM, signal.SIGPROF) or result.stdout.startswith("None "):
        return Run(Status.STOPPED, limit)
    if not result.finished:
        return replace(result, status=Status.FAILED)
    answer, seconds = result.stdout.split()
    return Run(Status.FINISHED, float(seconds), answer)


def best_of(attempt: Callable[[], Run], runs: int = 5, budget: float = 0.75) -> Run:
    """The fastest of a few attempts. No new one starts once they have taken `budget` seconds.

    An attempt that fails, or whose output differs from an earlier one's, fails them all.
    """
    start = time.perf_counter()
    attempts: list[Run] = []
    while not attempts or (len(attempts) < runs and time.perf_counter() - start < budget):
        attempts.append(attempt())
        if attempts[-1].status is Status.FAILED:
            return attempts[-1]
    best = min(attempts, key=lambda each: (not each.finished, each.seconds))
    if any(each.finished and each.stdout != best.stdout for each in attempts):
        return Run(Status.FAILED, best.seconds, stderr="its answer changes from run to run")
    return best


def race(entrants: Mapping[str, Callable[[float], Run]]) -> dict[str, Run]:
    """Run each entrant in turn, with a time limit just above the best time so far."""
    runs, limit = {}, TIME_LIMIT
    for name, entrant in entrants.items():
        runs[name] = result = entrant(limit)
        if result.finished:
            limit = min(limit, result.seconds * CLEARLY_SLOWER + 0.01)
    return runs


def fastest(runs: Mapping[str, Run]) -> Run | None:
    """The best run that did not fail. If it was stopped, every run took at least as long."""
    timed = [each for each in runs.values() if each.status is not Status.FAILED]
    return min(timed, key=lambda each: each.seconds, default=None)


# Linux counts the memory of the process that starts a command towards that command's peak, so
# a bare interpreter of a few megabytes starts it in our place.
LAUNCHER = """
import os, sys
if (child := os.fork()) == 0:
    os.execv(sys.argv[1], sys.argv[1:])
_, status, usage = os.wait4(child, 0)
print(usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024), file=sys.stderr)
sys.exit(status != 0)
"""


def peak_memory(command: Command) -> tuple[Run, int]:
    """Run a command that ends by itself, and give its peak resident memory in bytes."""
    result = run([sys.executable, "-I", "-S", "-c", LAUNCHER, *command])
    return result, int(result.complaint) if result.finished else 0
