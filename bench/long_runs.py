"""Kills and resumes runs, times checkpoints, and splits counts into parts. Every answer is checked.

Times are CPU seconds of whole processes on one thread, unless a column says otherwise. The exit
code is 1 if an answer is wrong; a missed target is only reported.
"""

import argparse
import json
import random
import resource
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from pathlib import Path

from bench import corpus, costs, priced, tools
from bench import families as f
from bench.corpus import Case
from bench.tables import Report, Table, greatest, show_ratio
from bench.timing import Command, Run, run

PARTS = 64
NO_LIMIT = 3600.0

OWN = [
    Case("queens-14", lambda: f.queens(14), 365596),
    Case("random-72", lambda: f.random_cover(72, 1500, 6, 1), 5),
    Case("cover-400x4000", partial(priced.covering, 400, 4000, 16, 100, 7), None),
]
NAMED = {case.name: case for case in [*corpus.SELECTABLE, *costs.CREWS, *costs.OTHERS, *OWN]}

# Each takes a few tenths of a second, so that kills can fall anywhere in it.
KILLED = [
    ("count", "queens-15", []),
    ("count", "queens-15", ["--method", "walk"]),
    ("count", "pentomino-3x4x5", ["--distinct"]),
    ("count", "y-10x20", []),
    ("count", "design-9-3-2", ["--method", "walk", "--distinct", "--limit", "9"]),
    ("solve", "queens-14", ["--all", "--format", "indices"]),
    ("solve", "pentomino-6x10", ["--all", "--format", "json"]),
    ("solve", "holed-latin-35-s11", ["--all", "--format", "indices"]),
    ("best", "crew-36", ["--limit", "5", "--format", "json"]),
    ("best", "cover-200x1000", ["--format", "json"]),
]

# Each outlasts the interval between saves.
SAVED = [
    ("count", "random-72", []),
    ("solve", "random-72", ["--all", "--format", "indices"]),
    ("best", "cover-400x4000", ["--limit", "200", "--format", "json"]),
]


def crossed_queens(n: int) -> f.Problem:
    """Queens that keep off the two long diagonals, except in the centre."""
    ends = [(ring, n - 1 - ring) for ring in range(n // 2 - 1)]
    whole, cross = f.queens(n), {(f"r{r}", f"c{c}") for two in ends for r in two for c in two}
    return replace(whole, options=[it for it in whole.options if tuple(it[:2]) not in cross])


# Each takes a little over a minute. The first has symmetry, the second is large and has colours,
# and the third has no structure at all.
SPLIT = [
    Case("crossed-queens-20", lambda: crossed_queens(20), None),
    Case("word-square-2200", lambda: f.word_square(5, 2200, 1), None),
    Case("random-84", lambda: f.random_cover(84, 1640, 6, 1), None),
]


def essence(command: str, output: str) -> list[str]:
    """What must not depend on kills or threads: a count, a set of solutions, or their costs."""
    lines = output.splitlines()
    return [str(json.loads(line)["cost"]) for line in lines] if command == "best" else sorted(lines)


def with_cpu_time(command: Command) -> tuple[Run, float]:
    """Run a command while no other child does, and give its CPU seconds."""

    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    return run(command, limit=NO_LIMIT), spent() - before


@dataclass
class Trial:
    """The program, and what has been found out about it."""

    pavane: Path
    patterns: Sequence[str]
    runs: int
    report: Report = field(default_factory=Report)

    def is_chosen(self, case: Case) -> bool:
        """Whether `--only` leaves it in."""
        return any(map(case.matches, self.patterns))

    def kills(self) -> None:
        """Runs that get SIGKILL at random moments until they finish."""
        table = Table("kills", ["question", "runs", "kills", "exact"], 64)
        chosen = [each for each in KILLED if self.is_chosen(NAMED[each[1]])]
        dice, exact_runs = random.Random(1), 0
        for nth, (verb, name, options) in enumerate(chosen):
            command: Command = [self.pavane, verb, NAMED[name].write(tools.CACHE), *options]
            whole = run([*command, "--threads", "1"])
            expected, runs = essence(verb, whole.stdout), range(nth, self.runs, len(chosen))
            results = [killed(command, whole.seconds, dice) for _ in runs]
            exact = sum(whole.finished and essence(verb, text) == expected for text, _ in results)
            exact_runs += exact
            if exact < len(runs):
                self.report.faults.append(f"{verb} {name}: a resumed run has another answer")
            kills = sum(kills for _, kills in results)
            table.row(" ".join([verb, name, *options]), *map(str, [len(runs), kills, exact]))
        self.report.at_least("killed runs that are exact", 100 * exact_runs / self.runs, 100, "%")

    def cost(self) -> None:
        """The same run without a checkpoint and with one, the better of two turns each."""
        table = Table("checkpoints", ["question", "without", "with", "on the clock", "bytes"], 40)
        extras = []
        for verb, name, options in (each for each in SAVED if self.is_chosen(NAMED[each[1]])):
            file = NAMED[name].write(tools.CACHE)
            command: Command = [self.pavane, verb, file, *options, "--threads", "1"]
            turns, answers = [], set()
            with tempfile.TemporaryDirectory(dir=tools.CACHE) as folder:
                output, stopped = Path(folder, "output"), Path(folder, "stopped")
                command = [*command, "--output", output]
                extra: Command
                for extra in [
                    [],
                    ["--checkpoint", f"{output}-a"],
                    [],
                    ["--checkpoint", f"{output}-b"],
                ]:
                    turns.append(with_cpu_time([*command, *extra]))
                    answers.add((turns[-1][0].finished, *essence(verb, output.read_text())))
                run([*command, "--checkpoint", stopped, "--timeout", str(turns[0][0].seconds / 2)])
                size = stopped.stat().st_size
            if len(answers) > 1:
                self.report.faults.append(f"{verb} {name}: a checkpoint changes the answer")
            plain, saved = (min(cpu for _, cpu in turns[first::2]) for first in (0, 1))
            before, after = (min(done.seconds for done, _ in turns[first::2]) for first in (0, 1))
            extras.append(100 * (max(saved / plain, after / before) - 1))
            times = [f"{plain:.2f}", f"{saved:.2f}", f"{after / before:.3f}x"]
            table.row(" ".join([verb, name, *options]), *times, str(size))
        self.report.at_most("cost of checkpoints, the most", greatest(extras), 2, "%")

    def parts(self) -> None:
        """A count in one run, and in 64 parts."""
        columns = ["problem", "one run", "all parts", "ratio", "longest / mean"]
        table, totals, longest = Table(f"{PARTS} parts", columns), [], []
        for case in filter(self.is_chosen, SPLIT):
            command: Command = [self.pavane, "count", case.write(tools.CACHE), "--threads", "1"]
            whole, alone = with_cpu_time(command)
            shares = [with_cpu_time([*command, f"--part={i + 1}/{PARTS}"]) for i in range(PARTS)]
            with tempfile.TemporaryDirectory() as folder:
                results = Path(folder, "results")
                results.write_text("".join(done.stdout for done, _ in shares))
                merged = run([self.pavane, "merge", results])
            expected = whole.stdout if case.count is None else f"{case.count}\n"
            if not (merged.finished and merged.stdout == whole.stdout == expected):
                self.report.faults.append(f"{case.name}: {merged.stdout!r}, {merged.complaint}")
            times = [cpu for _, cpu in shares]
            totals.append(sum(times) / alone)
            longest.append(max(times) / statistics.mean(times))
            ratios = map(show_ratio, [totals[-1], longest[-1]])
            table.row(case.name, f"{alone:.1f}", f"{sum(times):.1f}", *ratios)
        self.report.at_most("all parts against one run, the most", greatest(totals), 1.1)
        self.report.at_most("the longest part against the mean, the most", greatest(longest), 1.5)


def killed(command: Command, seconds: float, dice: random.Random) -> tuple[str, int]:
    """Kill and resume a run of so many seconds until it finishes. Give its output and the kills."""
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "output")
        files: Command = ["--checkpoint", Path(folder, "saved"), "--output", output]
        for kills in count():
            threads = dice.choice("123")
            again = [*command, *files, "--checkpoint-every", "0.01", "--threads", threads]
            # The moments get later, since a sweep starts again each time.
            moment = dice.uniform(0, seconds * (0.3 + 0.1 * kills))
            with subprocess.Popen(
                again, env={"PAVANE_SIMD": dice.choice(["avx512", "avx2"])}
            ) as it:
                try:
                    it.wait(moment)
                except subprocess.TimeoutExpired:
                    it.kill()
            if it.returncode >= 0:
                break
        return output.read_text() if it.returncode == 0 else "", kills


SECTIONS: dict[str, Callable[[Trial], None]] = {
    "kills": Trial.kills,
    "cost": Trial.cost,
    "parts": Trial.parts,
}


def main() -> int:
    """Run the benchmark, and give the exit code."""
    parser = argparse.ArgumentParser(prog="python3 -m bench.long_runs", description=__doc__)
    add = parser.add_argument
    add("sections", nargs="*", metavar="SECTION", help=f"of {', '.join(SECTIONS)} (default: all)")
    add("--only", nargs="+", default=["*"], metavar="PATTERN", help="only problems with such names")
    add("--runs", type=int, default=100, metavar="N", help="how many runs are killed (100)")
    add("--pavane", type=Path, metavar="FILE", help="time this program, and build none")
    args = parser.parse_args()
    if unknown := [name for name in args.sections if name not in SECTIONS]:
        parser.error(f"there is no section {unknown[0]}; choose from {', '.join(SECTIONS)}")
    pavane = args.pavane.resolve() if args.pavane else tools.build("pavane")
    trial = Trial(pavane, args.only, args.runs)
    print(f"# Long runs on {tools.processor()}")
    for name in args.sections or SECTIONS:
        SECTIONS[name](trial)
    return trial.report.finish()


if __name__ == "__main__":
    sys.exit(main())
