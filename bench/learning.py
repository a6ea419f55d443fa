"""The sections on learned branching: models that are trained on small problems, and self-tuning."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bench import corpus
from bench import families as f
from bench.corpus import Case
from bench.session import Session
from bench.tables import Table, greatest, ratio, show_ratio, show_time
from bench.timing import Run, Status, best_of, run

# The plain rule is stopped once it has taken this many times as long as the model.
FAR_BEHIND = 5


@dataclass(frozen=True)
class Family:
    """Small members to train on, and larger, shuffled ones to time."""

    name: str
    small: list[Case]
    large: list[Case]


Size = int | tuple[int, ...]


def family(
    name: str, build: Callable[..., f.Problem], small: Sequence[Size], large: Sequence[Size]
) -> Family:
    """A family whose members are given by the arguments for `build`."""

    def member(size: Size) -> Case:
        numbers = size if isinstance(size, tuple) else (size,)
        return Case("-".join(map(str, [name, *numbers])), partial(build, *numbers), None)

    return Family(name, [*map(member, small)], [member(size).shuffled(1) for size in large])


def tilings(picture: str) -> Callable[[int, int], f.Problem]:
    """Boards of any height and width, to be filled with one shape."""
    return lambda height, width: f.tiling(f.box(height, width), picture)


def notched(height: int, width: int, down: int, across: int) -> f.Problem:
    """Y tilings of a board with a rectangle cut from one corner."""
    board = [cell for cell in f.box(height, width) if cell[0] >= down or cell[1] >= across]
    return f.tiling(board, corpus.Y)


Y_TILINGS = family(
    "y-tilings", tilings(corpus.Y), [(10, 10), (10, 12), (10, 15)], [(10, 20), (14, 15)]
)
FAMILIES = [
    Y_TILINGS,
    family(
        "notched-y-tilings",
        notched,
        [(13, 15, 5, 5), (14, 15, 5, 8), (14, 15, 5, 6)],
        [(15, 16, 5, 6)],
    ),
    family("p-tilings", tilings(f.PENTOMINOES["P"]), [(8, 10), (6, 15), (9, 10)], [(10, 11)]),
    family("tromino-tilings", tilings("##/#."), [(6, 12), (8, 9), (9, 9)], [(9, 10)]),
    family("l-tilings", tilings(f.PENTOMINOES["L"]), [(7, 10), (8, 10), (10, 10)], [(10, 14)]),
    family("t-tilings", tilings("###/.#."), [(8, 12), (8, 16), (12, 12)], [(12, 16)]),
    family(
        "pentomino-boxes",
        lambda *sides: f.pentominoes(f.box(*sides)),
        [(3, 20), (4, 15), (2, 3, 10)],
        [(6, 10), (2, 5, 6)],
    ),
    family("graceful-cycles", lambda n: f.graceful(f.cycle(n)), [11, 12, 13], [16, 17]),
    family("graceful-paths", lambda n: f.graceful(f.cycle(n)[:-1]), [12, 13, 14], [17]),
    family("graceful-wheels", lambda n: f.graceful(f.wheel(n)), [6, 7, 8], [9]),
    # One seed is mostly luck, so these have several. The third Latin square alone would take far
    # longer than all the others.
    family(
        "holed-latin",
        f.holed_latin,
        [(26, 236, seed) for seed in range(21, 27)],
        [(35, 375, seed) for seed in (1, 2, 4, 5, 6, 7)],
    ),
    family(
        "holed-sudoku",
        f.holed_sudoku,
        [(5, 305, seed) for seed in range(21, 27)],
        [(5, 322, seed) for seed in range(1, 5)],
    ),
    family("queens", f.queens, [10, 11, 12], [15]),
    family("langford", f.langford, [10, 11, 12], [14]),
    family("word-squares", f.word_square, [(4, 280, 1), (4, 310, 2), (4, 340, 3)], [(5, 650, 4)]),
]


def graceful_share(edges: int) -> Case:
    """Graceful labellings of the 20-cycle whose greatest label is on one of the first `edges`.

    The cycle can be turned, so each edge adds as many solutions, and about as much work.
    """

    def build() -> f.Problem:
        whole = f.graceful(f.cycle(20))
        allowed = {f"e{u}.{v}" for u, v in f.cycle(20)[:edges]}
        options = [each for each in whole.options if "d20" not in each or each[0] in allowed]
        return f.Problem(whole.primary, whole.secondary, options)

    return Case(f"graceful-20-edges-{edges}", build, None).shuffled(1)


# Enough for the long walk to be clearly over a minute's work. The short one is far under that.
SHARES = 7
SHORT, LONG = graceful_share(1), graceful_share(SHARES)

CASES = [LONG, *(case for each in FAMILIES for case in each.large)]


def train(session: Session, members: Family) -> tuple[Path, Run]:
    """Train a model on a family's small members."""
    files = [case.write(session.cache) for case in members.small]
    model = files[0].with_name(f"{members.name}.json")
    result = run([session.pavane, "learn", *files, "--output", model, "--threads", "1"])
    if not result.finished:
        session.report.faults.append(f"{members.name}: learn failed: {result.complaint}")
    return model, result


def walk(session: Session, case: Case, *options: str | Path, behind: Run | None = None) -> Run:
    """Time a walk, which is stopped if it falls far `behind` another, and check its answer."""
    attempt = partial(run, [*session.counting(case), *options])
    if behind:
        attempt = partial(attempt, limit=max(1.0, FAR_BEHIND * behind.seconds))
    result = best_of(attempt)
    if behind and result.status is Status.STOPPED:
        return result
    return session.check(" ".join(["Pavane", *map(str, options)]), case, result)


def total(runs: Sequence[Run]) -> Run:
    """Several runs as one."""
    worst = max((each.status for each in runs), key=list(Status).index)
    return Run(worst, sum(each.seconds for each in runs))


def ranked(ratios: Sequence[float], place: int) -> float:
    """The ratio that is in this place from the top, counting from 1; NaN if there are too few."""
    known = sorted((each for each in ratios if not math.isnan(each)), reverse=True)
    return known[place - 1] if len(known) >= place else math.nan


def learn(session: Session) -> None:
    """Models from small members of a family, on larger, shuffled members."""
    times = ["learning", "fewest", "default", "model"]
    table = Table("learn: seconds", ["family", *times, "over fewest", "over default", "weights"])
    over_fewest, over_default, models = [], {}, {}
    for members in FAMILIES:
        if not (cases := session.select(members.large)):
            continue
        models[members.name], learning = train(session, members)
        ours = [walk(session, case, "--model", models[members.name]) for case in cases]
        plain = [
            walk(session, case, "--branch", "fewest", behind=each)
            for case, each in zip(cases, ours, strict=True)
        ]
        fewest, default, model = map(total, [plain, [*map(session.count, cases)], ours])
        over_fewest.append(ratio(fewest, model))
        over_default[members.name] = ratio(default, model)
        table.row(
            members.name,
            *map(show_time, [learning, fewest, default, model]),
            *map(show_ratio, [over_fewest[-1], over_default[members.name]]),
            "none" if "changes nothing" in learning.stderr else "kept",
        )
    gains, report = list(over_default.values()), session.report
    report.at_least("learn: third best family, over fewest", ranked(over_fewest, 3), 2)
    report.at_least("learn: second best family, over default", ranked(gains, 2), 1.5)
    report.at_least(
        "learn: Y tilings, over default", over_default.get(Y_TILINGS.name, math.nan), 1.5
    )
    report.at_most("learn: worst family, against default", greatest([1 / x for x in gains]), 1.1)
    if Y_TILINGS.name in models:
        misapplied(session, models[Y_TILINGS.name])


def misapplied(session: Session, model: Path) -> None:
    """Time the model of the Y tilings on a member of each other family."""
    table = Table("learn: the wrong model, seconds", ["problem", "default", "model", "ratio"], 36)
    ratios = []
    for case in session.select([each.large[0] for each in FAMILIES if each is not Y_TILINGS]):
        default, ours = session.count(case), walk(session, case, "--model", model)
        ratios.append(ratio(ours, default))
        table.row(case.name, show_time(default), show_time(ours), show_ratio(ratios[-1]))
    session.report.at_most("learn: the wrong model, against default", greatest(ratios), 1.1)


def tuning(session: Session) -> None:
    """A long walk that tunes itself, against a share of it that does not. Run only by name."""
    table = Table("tuning: seconds", ["problem", "one share", "untuned", "tuned", "gain"], 28)
    for case in session.select([LONG]):
        if not (share := session.count(SHORT)).finished:
            return
        untuned = Run(Status.FINISHED, SHARES * share.seconds)
        result = run([*session.counting(case), "--stats"], limit=2 * untuned.seconds)
        tuned = session.check("Pavane", case, result, str(SHARES * int(share.stdout)))
        if tuned.finished and "branching" not in tuned.stderr:
            session.report.faults.append(f"{case.name}: the walk did not tune itself")
        times = map(show_time, [share, untuned, tuned])
        table.row(case.name, *times, show_ratio(ratio(untuned, tuned)))
