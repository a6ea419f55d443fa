"""The package as a whole: what it imports, its command, and the examples in its docstrings."""

import doctest
import inspect
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support import pigeons, python

import pavane
from pavane import _native, cluster, models, sudoku
from pavane.models import _graphs, _puzzles

COMMAND = [sys.executable, "-m", "pavane"]


def test_nothing_needs_numpy_and_the_import_loads_next_to_nothing() -> None:
    code = """
        import sys
        sys.modules["numpy"] = None
        before = set(sys.modules)
        import pavane
        print([it for it in sys.modules.keys() - before if not it.startswith(("pavane", "_"))])
        print(pavane.Problem.from_matrix([[1]]).count(), pavane.sudoku.solve_all([[0] * 16]).counts)
    """
    assert python(code) == "[]\n1 [2]"


@pytest.mark.parametrize("module", [pavane, _native, sudoku, models, _graphs, _puzzles])
def test_the_examples_in_docstrings(module: object) -> None:
    assert inspect.ismodule(module)
    failed, attempted = doctest.testmod(module)
    assert failed == 0 < attempted


def test_everything_public_is_documented() -> None:
    things = [getattr(it, name) for it in (pavane, sudoku, models, cluster) for name in it.__all__]
    classes = [thing for thing in things if inspect.isclass(thing) and thing.__base__ is object]
    things += [value for kind in classes for name, value in vars(kind).items() if name[0] != "_"]
    assert [thing for thing in things if not thing.__doc__] == []


@pytest.mark.parametrize(
    ("arguments", "text", "code", "out"),
    [
        (["count", "-"], "a\na\na\n", 0, "2\n"),
        (["solve", "-"], "a b\na\n", 1, ""),
        (["frobnicate"], "", 2, ""),
        (["--version"], "", 0, f"pavane {pavane.__version__}\n"),
    ],
)
def test_the_command(arguments: list[str], text: str, code: int, out: str) -> None:
    done = subprocess.run(COMMAND + arguments, input=text, capture_output=True, text=True)
    assert (done.returncode, done.stdout, "Traceback" in done.stderr) == (code, out, False)


def test_ctrl_c_ends_the_command_without_a_traceback(tmp_path: Path) -> None:
    pavane.Problem([range(30), *pigeons(30).options], primary=range(30)).write(tmp_path / "a.dlx")
    command = [*COMMAND, "solve", str(tmp_path / "a.dlx"), "--all", "--engine", "links"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout is not None
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        _, err = process.communicate()
    assert (process.returncode, b"Traceback" in err) == (130, False)
