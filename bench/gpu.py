"""Times `--engine gpu` beside the CPU of the same machine, and checks every answer.

Times are wall-clock seconds of the whole process: opening the device, reading, transfers and
writing are included. The exit code is 1 if an answer is wrong.
"""

import argparse
import hashlib
import math
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from bench import families, tools
from bench.sudoku import puzzles
from bench.tables import Report, Table, show_ratio
from bench.timing import Command, Run, run

TARGET = 30
LIMIT = 1800.0
# The options of each column.
ONE, ALL, GPU = ("--threads", "1"), (), ("--engine", "gpu")
COLUMNS = ["one thread", "all cores", "GPU", "GPU / one thread", "GPU / all cores"]

# Each has a problem, its count, and whether the target applies.
Counts = dict[str, tuple[Callable[[], families.Problem], int, bool]]
COUNTS: Counts = {
    "18 queens": (lambda: families.queens(18), 666_090_624, True),
    "Langford 16": (lambda: families.langford(16), 653_443_600, True),
    "pentominoes 3x4x5": (lambda: families.pentominoes(families.box(3, 4, 5)), 31_520, False),
}
SMALL_COUNTS: Counts = {
    "9 queens": (lambda: families.queens(9), 352, False),
    "Langford 8": (lambda: families.langford(8), 300, False),
}


@dataclass
class Session:
    """Runs one `pavane`. With `seconds` at 0 it only checks answers, and shows no time."""

    pavane: Path
    seconds: float
    scratch: Path
    report: Report = field(default_factory=Report)

    def run(self, *arguments: str | Path, discard: bool = False) -> Run:
        """Run a command that must succeed."""
        result = run([self.pavane, *arguments], limit=LIMIT, discard=discard)
        if not result.finished:
            sys.exit(f"pavane {' '.join(map(str, arguments))} failed: {result.complaint}")
        return result

    def row(self, table: Table, name: str, figures: list[str], speeds: list[float]) -> float:
        """Print a figure for each column and the ratios, and give the first ratio."""
        ratios = [speeds[2] / speeds[0], speeds[2] / speeds[1]]
        shown = [*figures, *map(show_ratio, ratios)]
        table.row(name, *(shown if self.seconds else "-" * len(shown)))
        return ratios[0]

    def sudoku(self, table: Table, name: str, job: Callable[[int], Command], unit: int) -> None:
        """Time a job of some units of puzzles, made larger until each run is long enough."""
        rates, units = [], 1
        for options in (ONE, ALL, GPU):
            while (seconds := self.run(*job(units), *options, discard=True).seconds) < self.seconds:
                units = math.ceil(units * min(1.3 * self.seconds / seconds, 20))
            rates.append(units * unit / seconds)
            if options == ONE:
                outputs = (self.run(*job(units), *each).stdout.encode() for each in (ALL, GPU))
                if len({hashlib.sha256(output).digest() for output in outputs}) != 1:
                    self.report.faults.append(f"{name}: the GPU's output is not the CPU's")
        ratio = self.row(table, name, [f"{rate / 1000:,.0f}" for rate in rates], rates)
        if self.seconds:
            self.report.at_least(name, ratio, TARGET)

    def counts(self, counts: Counts) -> None:
        """Time the walks."""
        table = Table("Counting by walking: seconds", ["problem", *COLUMNS])
        for name, (problem, count, has_target) in counts.items():
            path = self.scratch / "problem.dlx"
            path.write_text("".join(problem().lines()))
            runs = [self.run("count", path, "--method", "walk", *each) for each in (ONE, ALL, GPU)]
            if any(each.stdout != f"{count}\n" for each in runs):
                self.report.faults.append(f"{name}: a count is not {count}")
            figures = [f"{each.seconds:.2f}" for each in runs]
            ratio = self.row(table, name, figures, [1 / each.seconds for each in runs])
            if has_target:
                self.report.at_least(name, ratio, TARGET)

    def bulk(self, data: Path | None) -> None:
        """Time solving and generating."""
        table = Table("Sudoku: thousands of puzzles a second", ["job", *COLUMNS])
        if data:
            name, hard = "hardest-11plus", (data / "hardest-11plus.txt").read_bytes()
        else:
            self.report.notes.append("The puzzles are generated; the target is set for --data.")
            made = self.run("sudoku", "generate", "20", "--seed", "1", "--grade", "extreme")
            name, hard = "extreme", made.stdout.encode()
        block, path = puzzles.enlarged(puzzles.from_lines(hard), 40), self.scratch / "puzzles.txt"
        path.write_bytes(b"")

        def solving(blocks: int) -> Command:
            with path.open("ab") as file:
                file.writelines([block] * (blocks - file.tell() // len(block)))
            return ["sudoku", "solve", path]

        def making(hundreds: int) -> Command:
            return ["sudoku", "generate", str(100 * hundreds), "--seed", "1"]

        self.sudoku(table, f"solving {name}", solving, puzzles.count(block))
        path.unlink()
        self.sudoku(table, "generating minimal", making, 100)


def main() -> int:
    """Run the benchmark, and give the exit code."""
    parser = argparse.ArgumentParser(prog="python3 -m bench.gpu", description=__doc__)
    add = parser.add_argument
    add("--pavane", type=Path, metavar="FILE", help="time this `pavane`, and build none")
    add("--data", type=Path, metavar="DIR", help="the folder of hardest-11plus.txt")
    add("--only", choices=["sudoku", "counts"], help="print only this table")
    add("--check", action="store_true", help="check the answers of small jobs, and time nothing")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="pavane-gpu-") as scratch:
        pavane = args.pavane.absolute() if args.pavane else tools.build("pavane")
        session = Session(pavane, 0 if args.check else 5, Path(scratch))
        listed = [line.split("\t") for line in session.run("devices").stdout.splitlines()]
        chosen = next((device for device in listed if device[0].endswith("*")), None)
        if not chosen or (chosen[1] == "software" and not args.check):
            sys.exit("There is no GPU to time. With a software adapter, --check checks answers.")
        print(f"# {chosen[2]} ({chosen[4]}) beside {tools.processor()}")
        # The driver keeps each kernel that it has compiled, so only a first run waits for that.
        for job in (["queens", "6", "--count"], ["sudoku", "generate", "1", "--seed", "1"]):
            first, second = (session.run(*job, *GPU).seconds for _ in range(2))
            if not args.check:
                note = f"A tiny `{job[0]}` job takes {first:.2f} s, and again {second:.2f} s."
                session.report.notes.append(note)
        if args.only != "counts":
            session.bulk(args.data)
        if args.only != "sudoku":
            session.counts(SMALL_COUNTS if args.check else COUNTS)
    return session.report.finish()


if __name__ == "__main__":
    sys.exit(main())
