"""The sections on one solution: hard problems, proofs that there is none, and easy problems."""

import math
import statistics
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path

from bench import corpus, costs, peers, tools
from bench import families as f
from bench.corpus import Case
from bench.session import Session
from bench.tables import Table, greatest, least, ratio, show_ratio, show_time
from bench.timing import Command, Run, Status, best_of, fastest, run, self_timed

# A case's count is that of the solutions to be found.
FIVE_SEEDS = dict.fromkeys(range(1, 6), 1)
HARD = [
    *corpus.seeds("sudoku-25-344", partial(f.holed_sudoku, 5, 344), FIVE_SEEDS),
    *corpus.seeds("latin-35-405", partial(f.holed_latin, 35, 405), FIVE_SEEDS),
    *corpus.seeds("latin-35-420", partial(f.holed_latin, 35, 420), FIVE_SEEDS),
    Case("queens-500", lambda: f.queens(500), 1),
    Case("langford-100", lambda: f.langford(100), 1),
    Case("triple-system-99", lambda: f.design(99, 3, 1), 1),
    Case("y-15x15", lambda: f.tiling(f.box(15, 15), corpus.Y), 1),
    Case("graceful-31", lambda: f.graceful(f.cycle(31)), 1),
]


def pigeons(count: int, holes: int) -> f.Problem:
    """Each pigeon needs a hole of its own."""
    primary, secondary = [f"p{i}" for i in range(count)], [f"h{i}" for i in range(holes)]
    return f.Problem(primary, secondary, map(list, product(primary, secondary)))


def mutilated_board(side: int) -> f.Problem:
    """Dominoes on a board without two opposite corners."""
    return f.tiling(f.box(side, side, 1, [(0, 0), (side - 1, side - 1)]), "##")


IMPOSSIBLE = [
    Case("pigeons-30", lambda: pigeons(30, 29), 0),
    Case("pigeons-200", lambda: pigeons(200, 199), 0),
    Case("mutilated-board-8", lambda: mutilated_board(8), 0),
    Case("mutilated-board-30", lambda: mutilated_board(30), 0),
    Case("langford-101", lambda: f.langford(101), 0),
]

CASES = [*HARD, *IMPOSSIBLE]


def cadical(program: Path, pavane: Path, problem: Path, limit: float) -> Run:
    """Run CaDiCaL on Pavane's formula for a problem. Making the formula is free."""
    formula = problem.with_suffix(".cnf")
    if not (made := run([pavane, "convert", problem, "--to", "cnf", "--output", formula])).finished:
        return made
    result = run([program, "-q", "-n", formula], limit=limit)
    formula.unlink()
    found = {10: "1", 20: "0"}.get(result.exit_code)
    return replace(result, status=Status.FINISHED, stdout=found) if found else result


def cp_sat(python: Path, problem: Path, limit: float) -> Run:
    """Run CP-SAT, which times itself."""
    return self_timed(python, "first_peer.py", problem, limit=limit)


def seekers(session: Session) -> list[str]:
    """Add the peers at hand that stop at one solution, and give their names."""
    found: dict[str, peers.Peer] = {}
    for name in ["ssxcc", "ssxcc-frb"]:
        if isinstance(counter := session.peers.get(name), partial):
            found[f"{name} t1"] = partial(counter, options=["t1"])
    if session.cadical:
        found["cadical"] = partial(cadical, session.cadical, session.pavane)
    if session.may_install:
        python = tools.install(session.cache / "cp-sat", [costs.OR_TOOLS])
        found["cp-sat first"] = partial(cp_sat, python)
    session.peers |= found
    return list(found)


def solve(session: Session, case: Case) -> Run:
    """Time `solve` on one thread, and have `verify` check what it printed."""

    def attempt() -> Run:
        result = run(session.solving(case, "--threads", "1"))
        return replace(result, status=Status.FINISHED) if result.exit_code == 1 else result

    result = best_of(attempt)
    solutions = case.write(session.cache).with_suffix(".solutions")
    solutions.write_text(result.stdout)
    verdict = run([session.pavane, "verify", case.write(session.cache), solutions])
    found = str(len(result.stdout.splitlines())) if verdict.finished else verdict.complaint
    return session.check("Pavane", case, replace(result, stdout=found))


def first(session: Session) -> None:
    """One solution of hard problems, against backtracking and clause learning."""
    names = seekers(session)
    table = Table("first: seconds to find one solution", ["problem", *names, "Pavane", "ratio"])
    totals, ratios = dict.fromkeys([*names, "Pavane"], 0.0), []
    for case in session.select(HARD):
        runs = {name: session.peer(name, case, session.peer_limit) for name in names}
        ours = solve(session, case)
        ratios.append(ratio(fastest(runs), ours))
        table.row(case.name, *map(show_time, [*runs.values(), ours]), show_ratio(ratios[-1]))
        for name, result in (runs | {"Pavane": ours}).items():
            totals[name] += math.nan if result.status is Status.FAILED else result.seconds
    table.row("total", *(f"{total:.2f}" for total in totals.values()), "")
    leads = [totals[name] / totals["Pavane"] for name in names if ratios]
    median = math.nan if math.isnan(least(ratios)) else statistics.median(ratios)
    session.report.at_least("first: least of the peers' totals", least(leads), 3)
    session.report.at_least("first: median, against the best peer", median, 0.5)


def none(session: Session) -> None:
    """Proofs that there is no solution, which no search could finish."""
    table, times = Table("none: seconds to prove it", ["problem", "Pavane"]), []
    for case in session.select(IMPOSSIBLE):
        result = solve(session, case)
        times.append(result.seconds if result.finished else math.nan)
        table.row(case.name, show_time(result))
    session.report.at_most("none: greatest time", greatest(times), 1, " s")


def easy(session: Session) -> None:
    """What the hybrid search adds where the plain walk has one solution within 0.1 s."""
    table = Table("easy: ms to find one solution", ["problem", "walk", "hybrid", "ratio"])
    excesses = []
    for case in session.select([*corpus.DENSE, *corpus.MULTI, *corpus.FRESH, *corpus.SMOKE]):
        problem = case.write(session.cache)
        command: Command = [session.pavane, "count", problem, "--limit=1", "--threads=1"]
        walk = best_of(partial(run, [*command, "--method=walk"], limit=0.1), runs=20, budget=0.3)
        if not walk.finished:
            continue
        hybrid = best_of(partial(run, command), runs=20, budget=0.3)
        hybrid = session.check("Pavane", case, hybrid, walk.stdout.strip())
        excesses.append((ratio(hybrid, walk) - 1.1) * walk.seconds * 1e3)
        times = (f"{each.seconds * 1e3:.2f}" for each in (walk, hybrid))
        table.row(case.name, *times, show_ratio(ratio(hybrid, walk)))
    session.report.at_most("easy: most added beyond a tenth", greatest(excesses), 1, " ms")
