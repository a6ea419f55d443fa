"""The sections of the exact-cover benchmark. Each prints a table and judges its targets."""

import math
import os
from collections.abc import Callable, Sequence
from functools import partial

from bench import corpus, costs, counting, first, learning, models, peers, sampling
from bench.corpus import Case
from bench.session import Session
from bench.tables import Table, geometric_mean, greatest, least, ratio, show_ratio, show_time
from bench.timing import TIME_LIMIT, Run, best_of, fastest, peak_memory, run


def race_peers(session: Session, case: Case) -> dict[str, Run]:
    """Race the peers that can read a case. The likely winner goes first, to cut the rest short."""
    with case.write(session.cache).open() as file:
        multiplicities = any("|" in item.strip("|") for item in file.readline().split())
    names = peers.GENERAL if multiplicities else peers.PLAIN
    if case in corpus.SPARSE + corpus.HARD:
        names = sorted(names, key=lambda name: name != "ssxcc-frb")
    return session.race(case, names)


def compare(session: Session, group: str, cases: Sequence[Case]) -> list[float]:
    """Print Pavane's times beside the peers', and give its ratios to the best of them."""
    names = [name for name in [*peers.KNUTH, *peers.REGISTRY] if name in session.peers]
    table = Table(
        f"{group}: seconds to count", ["problem", "backtracking", *names, "Pavane", "ratio"]
    )
    ratios = []
    for case in session.select(cases):
        ours, theirs = session.count(case), race_peers(session, case)
        ratios.append(ratio(fastest(theirs), ours))
        runs = [session.backtracking(case), *map(theirs.get, names), ours]
        table.row(case.name, *map(show_time, runs), show_ratio(ratios[-1]))
    table.row("geometric mean", *[""] * (len(names) + 2), show_ratio(geometric_mean(ratios)))
    return ratios


def dense(session: Session) -> None:
    """Small matrices with large search trees, against the best peer."""
    ratios = compare(session, "dense", corpus.DENSE)
    session.report.at_least("dense: geometric mean", geometric_mean(ratios), 12)
    session.report.at_least("dense: least", least(ratios), 4)


def multi(session: Session) -> None:
    """Problems with multiplicities, against the best peer."""
    ratios = compare(session, "multi", corpus.MULTI)
    session.report.at_least("multi: geometric mean", geometric_mean(ratios), 4)
    session.report.at_least("multi: least", least(ratios), 2)


def sparse(session: Session) -> None:
    """Large matrices with many forced moves, ten seeds of each family, against the best peer."""
    ratios = compare(session, "sparse", corpus.SPARSE)
    session.report.at_least("sparse: geometric mean", geometric_mean(ratios), 1.5)


def hard(session: Session) -> None:
    """The sparse seeds that take the peers longest: 15 minutes. Not run unless it is named."""
    compare(session, "hard", corpus.HARD)


def fresh(session: Session) -> None:
    """Problems on which nothing is tuned, against the best peer."""
    compare(session, "fresh", corpus.FRESH)


def avx2(session: Session) -> None:
    """The dense group with PAVANE_SIMD=avx2."""
    table = Table("dense with AVX2: seconds to count", ["problem", "best peer", "Pavane", "ratio"])
    ratios = []
    for case in session.select(corpus.DENSE):
        ours, theirs = session.count(case, simd="avx2"), fastest(race_peers(session, case))
        ratios.append(ratio(theirs, ours))
        table.row(case.name, show_time(theirs), show_time(ours), show_ratio(ratios[-1]))
    session.report.at_least("dense with AVX2: geometric mean", geometric_mean(ratios), 5)


def links(session: Session) -> None:
    """`--engine links` against DLX2, on the dense group."""
    table = Table("Dancing Links: seconds to count", ["problem", "dlx2", "links", "links / dlx2"])
    ratios = []
    for case in session.select(corpus.DENSE) if "dlx2" in session.peers else []:
        ours, theirs = session.count(case, engine="links"), session.peer("dlx2", case, TIME_LIMIT)
        ratios.append(ratio(ours, theirs))
        table.row(case.name, show_time(theirs), show_time(ours), show_ratio(ratios[-1]))
    session.report.at_most("links against DLX2: geometric mean", geometric_mean(ratios), 1.2)
    session.report.at_most("links against DLX2: greatest", greatest(ratios), 1.2)


def threads(session: Session) -> None:
    """Two threads against one, wherever one takes over half a second."""
    long_enough = 0.5
    table = Table("threads: seconds to count", ["problem", "one", "two", "speed-up"])
    cases = [*corpus.DENSE, *corpus.MULTI, *corpus.SPARSE, *corpus.FRESH, *corpus.LONG]
    ratios = []
    for case in session.select(cases) if (os.cpu_count() or 1) > 1 else []:
        if (one := session.count(case)).seconds > long_enough:
            two = session.count(case, threads=2)
            ratios.append(ratio(one, two))
            table.row(case.name, show_time(one), show_time(two), show_ratio(ratios[-1]))
    session.report.at_least("two threads: least speed-up", least(ratios), 1.8)


def listing(session: Session) -> None:
    """What `solve --all --format indices` costs beyond counting."""
    case = corpus.QUEENS_15
    command = session.solving(case, "--all", "--threads", "1")
    printed = run(command)
    lines = printed.stdout.splitlines()
    tally = f"{len(lines)} lines, {len(set(lines))} different"
    expected = f"{case.count} lines, {case.count} different"
    session.check("listing", case, Run(printed.status, 0, tally, printed.stderr), expected)
    listed = session.check("listing", case, best_of(partial(run, command, discard=True)), "")
    counted = session.count(case)
    cost = (ratio(listed, counted) - 1) * counted.seconds / max(len(lines), 1) * 1e9
    table = Table("listing: seconds", ["problem", "count", "list", "ns a solution"])
    table.row(case.name, show_time(counted), show_time(listed), f"{cost:.1f}")
    session.report.at_most("listing: extra time a solution", cost, 60, " ns")


def startup(session: Session) -> None:
    """A problem of six options against `pavane --version`."""
    case, often = corpus.SIX_OPTIONS, partial(best_of, runs=200)
    commands = {
        "count --threads 1": (session.counting(case), "1"),
        "count": (session.counting(case, threads=None), "1"),
        "solve": (session.solving(case), "1 4 5"),
    }
    idle = often(partial(run, [session.pavane, "--version"]))
    table = Table("start-up", ["command", "ms", "ratio"])
    table.row("--version", f"{idle.seconds * 1e3:.2f}", "")
    ratios = []
    for name, (command, answer) in commands.items():
        result = session.check(name, case, often(partial(run, command)), answer)
        ratios.append(ratio(result, idle))
        table.row(name, f"{result.seconds * 1e3:.2f}", show_ratio(ratios[-1]))
    session.report.at_most("six options against --version", greatest(ratios), 2)


def stopping(session: Session) -> None:
    """How long after `--timeout` the process ends: while it reads, counts and lists."""
    limit, huge, long = 0.1, corpus.HAYSTACKS[max(corpus.HAYSTACKS)], corpus.LONG[0]
    commands = {
        "reading": session.counting(huge, threads=None),
        "counting": session.counting(long, threads=None),
        "listing": session.solving(long, "--all"),
    }
    table = Table("stopping", ["while", "ms late"])
    delays, out_of_time = [], 3
    for name, command in commands.items():
        result = run([*command, "--timeout", str(limit)], discard=True)
        delays.append(
            (result.seconds - limit) * 1e3 if result.exit_code == out_of_time else math.nan
        )
        table.row(name, f"{delays[-1]:.0f}")
    session.report.at_most("stopping: greatest delay", greatest(delays), 100, " ms")


def bytes_to_count(session: Session, case: Case) -> float:
    """The peak memory of a count on one thread."""
    result, peak = peak_memory(session.counting(case))
    return peak if session.check("Pavane", case, result).finished else math.nan


def memory(session: Session) -> None:
    """Peak memory on the dense group."""
    table = Table("peak memory (less than about 5 MB reads as that)", ["problem", "MB"])
    peaks = []
    for case in session.select(corpus.DENSE):
        peaks.append(bytes_to_count(session, case) / 1e6)
        table.row(case.name, f"{peaks[-1]:.1f}")
    session.report.at_most("dense: greatest memory", greatest(peaks), 32, " MB")


def growth(session: Session) -> None:
    """Time and memory to read and prepare up to ten million entries."""
    table = Table("growth", ["entries", "seconds", "ns an entry", "bytes an entry"])
    runs, peaks = {}, {}
    for entries, case in corpus.HAYSTACKS.items():
        runs[entries] = result = session.count(case)
        peaks[entries] = bytes_to_count(session, case) / entries
        each = result.seconds / entries * 1e9
        table.row(f"{entries:,}", show_time(result), f"{each:.1f}", f"{peaks[entries]:.1f}")
    small, large = min(runs), max(runs)
    exponent = math.log(ratio(runs[large], runs[small])) / math.log(large / small)
    session.report.at_most(f"{large:,} entries: memory an entry", peaks[large], 40, " B")
    # Linear work shows as a little over 1, since the larger problems outgrow the caches.
    session.report.at_most("time to prepare, as a power of the size", exponent, 1.2, "")


def smoke(session: Session) -> None:
    """Answers only: a small problem of each family, on every engine. Not run unless it is named."""
    engines = ["auto", "links", "cells", "bits"]
    table = Table("smoke test: seconds to count", ["problem", "backtracking", *engines])
    for case in session.select(corpus.SMOKE):
        runs = [session.count(case, threads=2, engine=engine) for engine in engines]
        table.row(case.name, *map(show_time, [session.backtracking(case), *runs]))


Section = Callable[[Session], None]

# `links` comes before `dense`, which can then use DLX2's full times.
DEFAULT: list[Section] = [
    startup, listing, stopping, memory, growth, links, dense, avx2, multi, sparse, fresh, threads,
    counting.count, counting.shuffled, counting.auto, counting.distinct, sampling.sample,
    costs.best, costs.spp, first.easy, first.none, first.first, models.models, learning.learn,
]  # fmt: skip
NAMED: list[Section] = [hard, costs.costs, smoke, costs.lp, learning.tuning]
ALL = {section.__name__: section for section in [*DEFAULT, *NAMED]}
WITH_PEERS: list[Section] = [links, dense, avx2, multi, sparse, hard, fresh]
WITH_BACKTRACKING: list[Section] = [dense, multi, sparse, fresh, smoke]
