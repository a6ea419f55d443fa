"""A real cluster of two worker processes, on the loopback interface."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

import psutil
import pytest
from distributed import Client
from support import ROOT, dominoes, naive, pigeons, python, queens, random_terms

import pavane
from pavane import Problem, _native, cluster, models, sudoku

QUEENS_14 = 365_596
SUDOKU = sorted((ROOT / "examples/sudoku").iterdir())


@pytest.fixture(scope="module")
def client() -> Iterator[Client]:
    with cluster.local(2) as client:
        yield client


def test_a_local_cluster_listens_only_on_loopback(client: Client) -> None:
    processes = [psutil.Process(), *map(psutil.Process, client.run(os.getpid).values())]
    sockets = [socket for process in processes for socket in process.net_connections()]
    assert {socket.laddr.ip for socket in sockets} == {"127.0.0.1"}


def test_counts(client: Client) -> None:
    assert cluster.count(queens(14), client) == QUEENS_14
    assert cluster.count(queens(14), client, limit=1000, method="walk") == 1000
    assert cluster.count(queens(12), client, distinct=True) == 1787
    within = queens(12).count(given=[1], bar=[15])
    assert cluster.count(queens(12), client, given=[1], bar=[15], engine="links") == within
    assert cluster.count(dominoes(12), client) == 53_060_477_521_960_000
    assert cluster.count(models.latin(6), client) == 812_851_200


@pytest.mark.parametrize("seed", range(8))
def test_every_feature_against_the_naive_solver(client: Client, seed: int) -> None:
    terms = random_terms(seed)
    problem, expected = Problem(**terms), naive(terms)
    assert cluster.count(problem, client, method="walk") == len(expected)
    assert sorted(cluster.solutions(problem, client)) == expected


def test_solutions_come_once_each_and_keep_their_labels(client: Client) -> None:
    plain = queens(12)
    problem = Problem({f"q{it}": plain.option(it) for it in range(144)}, primary=plain.primary)
    assert sorted(cluster.solutions(problem, client)) == sorted(problem.solutions())
    assert len(list(cluster.solutions(problem, client, limit=5000))) == 5000


def test_an_endless_list_is_lazy_and_leaves_nothing_behind(client: Client) -> None:
    problem = Problem(dominoes(20))
    solutions = cluster.solutions(problem, client)
    for solution in islice(solutions, 10):
        problem.verify(solution)
    solutions.close()
    assert list(solutions) == []
    plugins = client.run(lambda dask_worker: list(dask_worker.plugins))
    assert "pavane" not in str(plugins)


def test_a_list_that_was_cut_short_never_just_ends(client: Client) -> None:
    solutions = cluster.solutions(pigeons(30), client, engine="links", timeout=0.3)
    with pytest.raises(pavane.TimeLimitError):
        next(solutions)
    with pytest.raises(RuntimeError, match="earlier exception"):
        next(solutions)


def test_a_report_that_comes_twice_is_added_once() -> None:
    ledger = _native.Ledger.listing(queens(10), 2, None, {})
    runner, found = _native.Runner(ledger.brief(), {}), []
    while not ledger.is_complete():
        for task in ledger.take(4):
            for seconds in (0, 1):
                found += ledger.record(runner.run(task, seconds) or b"")
    assert sorted(found) == sorted(queens(10).solutions())


def test_the_driver_resumes_from_a_checkpoint(client: Client, tmp_path: Path) -> None:
    def stop(progress: pavane.Progress) -> None:
        if progress.solutions > 0:
            raise KeyboardInterrupt

    terms: Any = {"engine": "links", "checkpoint": tmp_path / "count"}
    with pytest.raises(KeyboardInterrupt):
        cluster.count(queens(14), client, progress=stop, **terms)
    with closing(_native.Ledger.counting(queens(14), 2, None, False, "auto", terms)) as saved:
        assert 0 < saved.found() < QUEENS_14
    with pytest.raises(ValueError, match="another problem"):
        cluster.count(queens(13), client, **terms)
    assert cluster.count(queens(14), client, **{**terms, "engine": "bits"}) == QUEENS_14


def command(path: Path, *options: str) -> list[str]:
    words = [sys.executable, "-m", "pavane", "sudoku", "solve", str(path), *options]
    return subprocess.run(words, capture_output=True, text=True).stdout.splitlines()


def test_sudoku_gives_the_commands_lines_for_each_example(client: Client) -> None:
    expected = [line for path in SUDOKU for line in command(path)]
    assert list(cluster.sudoku(SUDOKU, client)) == expected != []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_sudoku_in_many_shares(client: Client, tmp_path: Path, encoding: str) -> None:
    plain = [str(it) for it in sudoku.generate(50, seed=1)] + ["." * 81, "11" + "." * 79]
    lines = [*plain * 1000, "spoilt", ".23.........4..1", "123456789" * 81, *plain]
    rows = [f"{number},{line}" for number, line in enumerate(lines)]
    path = tmp_path / "many.csv"
    path.write_text("\r\n".join(["id,puzzle", *rows]), encoding=encoding, newline="")
    with pytest.warns(UserWarning, match=r"many\.csv: line 52002"):
        found = list(cluster.sudoku(path, client))
    assert (len(found), found) == (len(lines), command(path))


def test_sudoku_files_are_answered_by_the_workers(client: Client, tmp_path: Path) -> None:
    plain = [str(it) for it in sudoku.generate(20, seed=2)]
    mixed = [*plain, plain[0].replace(".", "0", 9), "spoilt", *plain, "." * 16, *plain, "0" * 81]
    (path := tmp_path / "mixed.txt").write_text("\n".join(mixed))
    files = {source: tmp_path / f"{source.name}.out" for source in [path, *SUDOKU]}
    with pytest.warns(UserWarning, match=r"mixed\.txt: line 22"):
        lines = cluster.sudoku_files(files, client)
    expected = [command(source) for source in files]
    assert [target.read_text().splitlines() for target in files.values()] == expected
    assert lines == sum(map(len, expected))


def test_a_failure_leaves_the_files_as_they_were(client: Client, tmp_path: Path) -> None:
    (old := tmp_path / "old").write_text("kept")
    with pytest.raises(IsADirectoryError):
        cluster.sudoku_files({tmp_path: old}, client)
    for files in [{old: old}, {SUDOKU[0]: old, SUDOKU[1]: old}]:
        with pytest.raises(ValueError, match="an input, or the output of another"):
            cluster.sudoku_files(files, client)
    assert (old.read_text(), list(tmp_path.iterdir())) == ("kept", [old])


def test_sudoku_takes_rules(client: Client, tmp_path: Path) -> None:
    (path := tmp_path / "a.txt").write_text("." * 81 + "\n" + "." * 16)
    found = cluster.sudoku(path, client, first=True, diagonal=True)
    assert list(found) == command(path, "--first", "--diagonal")


def test_bad_arguments_are_refused_before_any_work(client: Client, tmp_path: Path) -> None:
    wrong: Any = {"checkpoint": tmp_path / "list"}
    with pytest.raises(TypeError, match="unexpected keyword argument 'checkpoint'"):
        cluster.solutions(queens(8), client, **wrong)
    with pytest.raises(TypeError, match="Client"):
        cluster.count(queens(8), wrong)
    with pytest.raises(FileNotFoundError):
        cluster.sudoku([SUDOKU[0], tmp_path / "missing"], client)
    with pytest.raises(ValueError, match="size"):
        cluster.sudoku(SUDOKU, client, size=3)


def test_the_count_is_exact_when_a_worker_is_killed(client: Client) -> None:
    victims = list(client.run(os.getpid).values())[:1]

    def kill(progress: pavane.Progress) -> None:
        if victims and progress.solutions > 0:
            os.kill(victims.pop(), signal.SIGKILL)

    assert cluster.count(queens(14), client, engine="cells", progress=kill) == QUEENS_14
    assert victims == []


def test_a_missing_dask_is_named() -> None:
    code = """
        import sys
        sys.modules["distributed"] = None
        from pavane import *
        try:
            import pavane.cluster
        except ModuleNotFoundError as error:
            print(error)
    """
    assert "pavane[cluster]" in python(code)
