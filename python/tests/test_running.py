"""Time limits, progress, Ctrl-C, threads and forks."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from typing import Any

import numpy as np
import pytest
from support import KNUTH, dominoes, pigeons, python, queens

import pavane
from pavane import Problem, models, sudoku

# None of these ends by itself.
ENDLESS: dict[str, Callable[[], object]] = {
    "solve": lambda: pigeons(30).solve(engine="links"),
    "count": lambda: queens(30).count(),
    "distinct": lambda: queens(30).count(distinct=True),
    "per option": lambda: queens(30).count_per_option(),
    "best": lambda: queens(30).best(engine="cells"),
    "sample": lambda: queens(30).sample(10**6),
    "explain": lambda: pigeons(30).explain(engine="links"),
    "a barren iterator": lambda: next(pigeons(30).solutions(engine="links", threads=1)),
    "a loop in C": lambda: deque(pavane.solutions(dominoes(20)), maxlen=0),
    "endless input": lambda: Problem(iter(lambda: (), None)),
    "a model's count": lambda: models.queens(30).count(),
    "a model's answers": lambda: deque(models.latin(12).solutions(), maxlen=0),
    "a model's search": lambda: models.design(22, 8, 4).solve(),
    "learn": lambda: pavane.learn([queens(size) for size in range(20, 40)]),
    "sudoku count": lambda: sudoku.count("." * 81),
    "sudoku generate": lambda: sudoku.generate(10**9, grade="extreme"),
    "sudoku batch": lambda: sudoku.solve_all(np.zeros((20_000, 36, 36), "u1")),
}


def interrupt(call: Callable[[], object]) -> None:
    """Make a call, and press Ctrl-C during it."""
    previous = signal.signal(signal.SIGALRM, lambda *_: signal.raise_signal(signal.SIGINT))
    signal.setitimer(signal.ITIMER_REAL, 0.1)
    try:
        with pytest.raises(KeyboardInterrupt):
            call()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)


def assert_work_stops() -> None:
    """Wait for a spell in which no other thread of the process uses the CPU."""
    for _ in range(200):
        before = time.process_time() - time.thread_time()
        time.sleep(0.05)
        if time.process_time() - time.thread_time() - before < 0.001:
            return
    pytest.fail("a search is still running")


@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c_stops_the_work(name: str) -> None:
    interrupt(ENDLESS[name])
    assert_work_stops()


def test_an_iterator_goes_on_after_ctrl_c() -> None:
    solutions = queens(12).solutions(threads=2)
    found = [next(solutions)]
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.0005)
    with pytest.raises(KeyboardInterrupt):
        found.extend(solutions)
        time.sleep(60)
    signal.signal(signal.SIGALRM, previous)
    found.extend(solutions)
    assert len(found) == len(set(map(tuple, found))) == 14200


def test_a_signal_handler_that_returns_leaves_the_search_running() -> None:
    heard: list[int] = []
    previous = signal.signal(signal.SIGALRM, lambda number, _: heard.append(number))
    signal.setitimer(signal.ITIMER_REAL, 0.001)
    assert queens(13).count(method="walk", engine="cells") == 73712
    signal.signal(signal.SIGALRM, previous)
    assert heard == [signal.SIGALRM]


@pytest.mark.parametrize("ending", ["drop", "close"])
def test_an_iterator_that_is_let_go_stops_its_threads(ending: str) -> None:
    # One solution comes at once, and then the search for another never ends.
    options = [list(range(30)), *pigeons(30).options]
    solutions = pavane.solutions(options, primary=range(30), engine="links", threads=2)
    assert next(solutions) == [0]
    if ending == "close":
        solutions.close()
        assert list(solutions) == []
    else:
        del solutions
    assert_work_stops()


def test_a_time_limit_carries_what_was_found() -> None:
    problem = Problem(dominoes(20), costs=[index % 7 for index in range(760)])
    with pytest.raises(TimeoutError) as caught:
        problem.cheapest(2, engine="cells", timeout=0.3)
    error = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(error, pavane.TimeLimitError)
    problem.verify(error.solutions[0])
    assert error.bound is None or error.bound <= problem.cost(error.solutions[0])

    with pytest.raises(pavane.TimeLimitError) as counted:
        problem.count(method="walk", timeout=0.3)
    assert counted.value.found > 0


def test_an_iterator_raises_after_the_last_solution_that_was_in_time() -> None:
    solutions, found = queens(20).solutions(timeout=0.3), list[Any]()
    with pytest.raises(pavane.TimeLimitError) as caught:
        found.extend(solutions)
    assert caught.value.found == len(found) > 0
    with pytest.raises(pavane.TimeLimitError):
        next(solutions)
    solutions.close()
    assert list(solutions) == []


def test_every_reader_of_an_iterator_hears_that_it_was_cut_short() -> None:
    solutions = pigeons(30).solutions(timeout=0.1, threads=1, engine="links")
    with ThreadPoolExecutor(2) as pool:
        readers = [pool.submit(lambda: list(solutions)) for _ in range(2)]
    assert all(isinstance(reader.exception(), pavane.TimeLimitError) for reader in readers)


@pytest.mark.parametrize(("raised", "heard"), [(KeyError, KeyError), (StopIteration, RuntimeError)])
def test_progress_that_raises_stops_an_iterator(
    raised: type[Exception], heard: type[Exception]
) -> None:
    def listen(_: pavane.Progress) -> None:
        raise raised

    solutions = pigeons(30).solutions(progress=listen, threads=1, engine="links")
    with pytest.raises(heard):
        list(solutions)
    assert_work_stops()
    with pytest.raises(RuntimeError, match="an earlier exception"):
        next(solutions)


def test_limits_of_nothing_and_of_infinity() -> None:
    assert pavane.count(KNUTH, timeout=float("inf")) == 1
    with pytest.raises(pavane.TimeLimitError):
        queens(20).count(timeout=0)
    with pytest.raises(pavane.MemoryLimitError):
        pavane.count(dominoes(20), method="sweep", memory=1000)


@pytest.mark.parametrize("question", ["count", "solutions", "generate", "giant"])
def test_progress_is_told_on_the_callers_thread_and_can_stop_the_search(question: str) -> None:
    heard = []

    def listen(progress: pavane.Progress) -> None:
        heard.append((threading.get_ident(), progress.elapsed > 0))
        if len(heard) == 2:
            raise ZeroDivisionError

    calls: dict[str, Callable[[], object]] = {
        "count": lambda: queens(30).count(method="walk", progress=listen),
        "solutions": lambda: deque(queens(30).solutions(progress=listen), maxlen=0),
        "generate": lambda: sudoku.generate(10**9, progress=listen),
        "giant": lambda: sudoku.generate(1000, size=36, progress=listen),
    }
    with pytest.raises(ZeroDivisionError):
        calls[question]()
    assert heard == [(threading.get_ident(), True)] * 2


@pytest.mark.parametrize("question", ["list", "array", "lanes", "general"])
def test_long_sudoku_runs_tell_how_far_they_are(question: str) -> None:
    def listen(progress: pavane.Progress) -> None:
        if progress.solutions > 0:
            raise ZeroDivisionError(progress)

    blanks = np.zeros((20_000, 625), np.uint8)
    calls: dict[str, Callable[[], object]] = {
        "list": lambda: sudoku.solve_all(list(blanks), progress=listen),
        "array": lambda: sudoku.solve_all(blanks, progress=listen),
        "lanes": lambda: sudoku.count("." * 81, progress=listen),
        "general": lambda: sudoku.count("." * 81, engine="cells", progress=listen),
    }
    with pytest.raises(ZeroDivisionError) as caught:
        calls[question]()
    [heard] = caught.value.args
    assert heard.fraction == (heard.solutions / 20_000 if question in ("list", "array") else None)


def test_progress_is_shown_on_one_line_and_wiped(capsys: pytest.CaptureFixture[str]) -> None:
    with pytest.raises(pavane.TimeLimitError):
        queens(30).count(method="walk", progress=True, timeout=1)
    out, err = capsys.readouterr()
    assert (out, "found" in err, "\n" in err, err.endswith(" \r")) == ("", True, False, True)


def test_python_runs_during_a_search() -> None:
    searching, ticked = threading.Event(), threading.Event()

    def listen(_: pavane.Progress) -> None:
        searching.set()
        if ticked.is_set():
            raise ZeroDivisionError

    with ThreadPoolExecutor(1) as pool:
        search = pool.submit(queens(30).count, method="walk", progress=listen)
        searching.wait()
        ticked.set()
        assert isinstance(search.exception(), ZeroDivisionError)


def test_threads_share_a_problem() -> None:
    problem = queens(9)
    with ThreadPoolExecutor(6) as pool:
        counts = pool.map(lambda square: problem.count(given=[square]), range(81))
    assert list(counts) == problem.count_per_option()


def test_threads_share_an_iterator() -> None:
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    solutions = queens(11).solutions()
    with ThreadPoolExecutor(4) as pool:
        shares = list(pool.map(lambda _: [tuple(each) for each in solutions], range(4)))
    sys.setswitchinterval(interval)
    assert sum(map(len, shares)) == len(set().union(*shares)) == 2680


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the system cannot fork")
def test_a_fork_in_the_middle_of_a_search() -> None:
    code = """
        import os, warnings
        from collections import deque
        from pavane import sudoku
        from support import queens
        warnings.simplefilter("ignore", DeprecationWarning)
        problem = queens(12)
        running, waiting, unread = (problem.solutions(threads=2) for _ in range(3))
        next(running), next(waiting)
        if os.fork() == 0:
            del waiting
            try:
                deque(running)
            except RuntimeError as error:
                print("fork" in str(error), problem.count(threads=2), len(list(unread)))
            print(sudoku.count("." * 16), flush=True)
            os._exit(0)
        os.wait()
        print(1 + len(list(running)))
    """
    assert python(code).split() == ["True", "14200", "14200", "288", "14200"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the system cannot fork")
def test_a_fork_while_another_thread_reads() -> None:
    code = """
        import os, signal, threading, time, warnings
        from support import pigeons
        warnings.simplefilter("ignore", DeprecationWarning)
        solutions = pigeons(30).solutions(threads=1, engine="links")
        threading.Thread(target=list, args=[solutions]).start()
        time.sleep(0.2)
        if os.fork() == 0:
            signal.alarm(20)
            try:
                next(solutions)
            except RuntimeError as error:
                solutions.close()
                print("fork" in str(error), flush=True)
            os._exit(0)
        os.wait()
        os._exit(0)
    """
    assert python(code) == "True"


@pytest.mark.parametrize("start", multiprocessing.get_all_start_methods())
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_process_pools(start: str) -> None:
    with ProcessPoolExecutor(1, multiprocessing.get_context(start)) as pool:
        assert list(pool.map(pavane.count, [queens(8), Problem(KNUTH)])) == [92, 1]
        assert str(pool.submit(sudoku.solve, ".23.........4..1").result()) == "1234341221434321"


def test_the_interpreter_can_exit_during_a_search() -> None:
    code = """
        import threading
        from support import queens
        threading.Thread(target=queens(30).count, daemon=True).start()
        solutions = queens(30).solutions()
        print(len(next(solutions)))
    """
    assert python(code) == "30"
