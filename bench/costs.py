"""The sections on `pavane best`, and the check of `convert --to lp`."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from bench import families, priced, tools
from bench.corpus import Case
from bench.session import Session
from bench.tables import Table, geometric_mean, least, ratio, show_ratio, show_time
from bench.timing import Run, Status, best_of, fastest, race, run, self_timed

# No program gets longer, in seconds.
LIMIT = 60.0
HIGHS, OR_TOOLS = "highspy==1.16.1", "ortools==9.15.6755"
SOLVERS = ["highs", "cp-sat"]
SCRIPT = Path(__file__).with_name("cost_peer.py")

# In these cases, the number is the least cost.
CREWS = [
    Case("crew-30", partial(priced.crew_pairings, 30, 600, 1), 19872),
    Case("crew-36", partial(priced.crew_pairings, 36, 1000, 1), 23432),
    Case("crew-40", partial(priced.crew_pairings, 40, 1200, 1), 25204),
]
OTHERS = [
    Case("cover-200x1000", partial(priced.covering, 200, 1000, 10, 100, 7), None),
    Case("cover-300x3000", partial(priced.covering, 300, 3000, 15, 100, 7), None),
    Case("cover-ties-50x500", partial(priced.covering, 50, 500, 10, 1, 7), None),
    Case("priced-queens-20", lambda: priced.with_costs(families.queens(20), 1000, 7), None),
    Case("rota-60x120", partial(priced.rota, 60, 120, 7), None),
]


def cheapest(session: Session, problem: Path) -> Run:
    """Time Pavane. The output of a finished run is the least cost."""
    options = ["--threads", "1", "--format", "json", "--timeout", str(LIMIT)]
    result = best_of(partial(run, [session.pavane, "best", problem, *options]))
    out_of_time = 3
    if result.exit_code == out_of_time:
        session.report.notes.append(f"{problem.stem}: {result.complaint}")
        return replace(result, status=Status.STOPPED)
    return (
        replace(result, stdout=str(json.loads(result.stdout)["cost"]))
        if result.finished
        else result
    )


def solver(python: Path, name: str, problem: Path, limit: float) -> Run:
    """Run HiGHS or CP-SAT, which times itself. A run that is stopped counts as its limit."""
    return self_timed(python, SCRIPT.name, name, problem, limit=min(limit, LIMIT))


def against_solvers(
    session: Session, title: str, cases: Sequence[tuple[Case, Path]]
) -> list[float]:
    """Print Pavane's times beside those of HiGHS and CP-SAT, and give its ratios to the better."""
    if not session.may_install:
        session.report.notes.append(f"The section {title} needs HiGHS and CP-SAT from PyPI.")
        return []
    python = tools.install(session.cache / "solvers", [HIGHS, OR_TOOLS])
    table = Table(
        f"{title}: seconds to prove the least cost", ["problem", *SOLVERS, "Pavane", "ratio"]
    )
    ratios = []
    for case, problem in cases:
        ours = cheapest(session, problem)
        theirs = race({name: partial(solver, python, name, problem) for name in SOLVERS})
        for name, result in [*theirs.items(), ("Pavane", ours)]:
            if result.status is not Status.STOPPED:
                session.check(name, case, result)
        # Where both are stopped, both count as the limit.
        ratios.append(
            ratio(fastest(theirs), ours if ours.finished else Run(Status.FINISHED, LIMIT))
        )
        table.row(case.name, *map(show_time, [*theirs.values(), ours]), show_ratio(ratios[-1]))
    return ratios


def spp_files(folder: Path | None) -> dict[Case, Path]:
    """The problems in a folder, with the least costs that its `optima.tsv` has below a header."""
    if folder is None:
        return {}
    listed = folder / "optima.tsv"
    lines = listed.read_text().splitlines()[1:] if listed.exists() else []
    optima = {name: int(optimum) for name, optimum in map(str.split, lines)}
    unbuilt = partial(families.Problem, [], [], [])
    return {Case(f.stem, unbuilt, optima.get(f.stem)): f for f in sorted(folder.glob("*.spp"))}


def spp(session: Session) -> None:
    """OR-Library's airline crew problems in the folder --spp, against HiGHS and CP-SAT."""
    if session.spp is None:
        session.report.notes.append("The section spp needs --spp DIR.")
        return
    files = spp_files(session.spp)
    ratios = against_solvers(session, "spp", [(c, files[c]) for c in session.select(list(files))])
    session.report.at_least("spp: geometric mean", geometric_mean(ratios), 5)
    session.report.at_least("spp: least", least(ratios), 1)


def costs(session: Session) -> None:
    """Covering, ties and a rota, against HiGHS and CP-SAT. Not run unless it is named."""
    against_solvers(session, "costs", [(c, c.write(session.cache)) for c in session.select(OTHERS)])


def dlx5(program: Path, problem: Path) -> Run:
    """Run Knuth's DLX5. Only its closing line tells success from a refusal."""
    result = run([program], stdin=problem, limit=LIMIT)
    if cost := re.search(r"optimum cost is \$(\d+)", result.stderr + result.stdout):
        return replace(result, status=Status.FINISHED, stdout=cost[1])
    return result if result.status is Status.STOPPED else replace(result, status=Status.FAILED)


def best(session: Session) -> None:
    """Crew pairings whose relaxation is far from the optimum, against DLX5."""
    program = session.knuth / "dlx5" if session.knuth else None
    table = Table("best: seconds to prove the least cost", ["problem", "dlx5", "Pavane", "ratio"])
    ratios = []
    for case in session.select(CREWS):
        problem, theirs = case.write(session.cache), None
        ours = session.check("Pavane", case, cheapest(session, problem))
        if program and program.is_file():
            theirs = best_of(partial(dlx5, program, problem))
            theirs = (
                theirs if theirs.status is Status.STOPPED else session.check("dlx5", case, theirs)
            )
        ratios.append(ratio(theirs, ours))
        table.row(case.name, show_time(theirs), show_time(ours), show_ratio(ratios[-1]))
    session.report.at_least("best: least", least(ratios), 5)


def lp(session: Session) -> None:
    """Answers only: HiGHS on the output of `convert --to lp`. Not run unless it is named."""
    python = tools.install(session.cache / "highs", [HIGHS])
    cases = [Case(f"oddities-s{seed}", partial(priced.oddities, seed), None) for seed in range(150)]
    cases.append(Case("rota-30x24", partial(priced.rota, 30, 24, 1), None))
    cases.append(Case("cover-40x90", partial(priced.covering, 40, 90, 6, 9, 1), None))
    programs = [case.write(session.cache).with_suffix(".lp") for case in cases]
    for program in programs:
        program.write_text(
            run([session.pavane, "convert", program.with_suffix(".dlx"), "--to", "lp"]).stdout
        )
    solved = run([python, "-I", SCRIPT, "lp", *programs])
    if not solved.finished:
        session.report.faults.append(f"HiGHS failed: {solved.complaint}")
        return
    answers = solved.stdout.split()
    for case, answer in zip(cases, answers, strict=True):
        ours = cheapest(session, case.write(session.cache))
        if ours.exit_code == 1:
            ours = Run(Status.FINISHED, ours.seconds, "none")
        session.check("Pavane, against HiGHS,", case, ours, answer)
    table = Table("linear programs that HiGHS solved", ["outcome", "problems"])
    table.row("a least cost", str(len(answers) - answers.count("none")))
    table.row("no solution", str(answers.count("none")))
