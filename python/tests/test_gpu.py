"""The GPU engine. Mesa's software adapter will do, and CI has it."""

import os
from pathlib import Path

import numpy as np
import pytest
from support import python, queens

import pavane
from pavane import models, sudoku


@pytest.fixture
def adapter() -> None:
    if not pavane.devices() and not os.environ.get("PAVANE_NEEDS_GPU"):
        pytest.skip("there is no GPU adapter")


def test_one_device_is_chosen(adapter: None) -> None:
    [chosen] = [device for device in pavane.devices() if device.is_chosen]
    assert isinstance(chosen, pavane.Device)
    assert chosen.kind in ("discrete", "integrated", "other", "software")


def test_counts(adapter: None) -> None:
    assert queens(10).count(engine="gpu") == models.queens(10).count(engine="gpu") == 724


def test_sudoku(adapter: None) -> None:
    puzzles = sudoku.generate(40, seed=1)
    assert sudoku.generate(40, seed=1, engine="gpu") == puzzles
    lines = [*map(str, puzzles), "." * 81, "11" + "." * 79]
    assert sudoku.solve_all(lines, engine="gpu") == sudoku.solve_all(lines)
    array = np.array([sudoku.Puzzle(line).rows for line in lines])
    assert all(map(np.array_equal, sudoku.solve_all(array, engine="gpu"), sudoku.solve_all(array)))


def test_a_missing_device_is_an_error_of_its_own(tmp_path: Path) -> None:
    code = """
        import numpy, pavane, support
        from pavane import models, sudoku
        for call in [
            lambda: support.queens(8).count(engine="gpu"),
            lambda: list(support.queens(8).solutions(engine="gpu")),
            lambda: models.queens(8).count(engine="gpu"),
            lambda: sudoku.solve_all(["." * 81], engine="gpu"),
            lambda: sudoku.solve_all(numpy.zeros((1, 81), int), engine="gpu"),
            lambda: sudoku.generate(engine="gpu"),
        ]:
            try:
                call()
            except pavane.DeviceError as error:
                print("GPU" in str(error))
    """
    assert python(code, PAVANE_GPU="99", XDG_RUNTIME_DIR=str(tmp_path)).split() == ["True"] * 6
