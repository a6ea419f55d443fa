"""Checkpoints, and counts in parts."""

import subprocess
import sys
from pathlib import Path
from typing import Any

import pytest
from support import KNUTH, queens

import pavane
from pavane import Problem, models


def test_a_count_goes_on_after_each_stop(tmp_path: Path) -> None:
    found = [0]
    while True:
        try:
            count = queens(13).count(engine="links", timeout=0.05, checkpoint=tmp_path / "count")
            break
        except pavane.TimeLimitError as error:
            found.append(error.found)
    assert (count, len(found) > 1, found) == (73_712, True, sorted(found))


def test_an_exception_saves_and_lets_go_of_the_checkpoint(tmp_path: Path) -> None:
    def stop(progress: pavane.Progress) -> None:
        raise KeyboardInterrupt(progress.solutions)

    terms: Any = {"method": "walk", "checkpoint": tmp_path / "count"}
    with pytest.raises(KeyboardInterrupt) as first:
        queens(20).count(progress=stop, **terms)
    with pytest.raises(pavane.TimeLimitError) as second:
        queens(20).count(timeout=0.02, **terms)
    assert second.value.found >= first.value.args[0] > 0


def test_each_question_that_takes_a_checkpoint_writes_one(tmp_path: Path) -> None:
    problem = Problem(KNUTH)
    assert pavane.count(KNUTH, checkpoint=str(tmp_path / "a")) == 1
    assert problem.best(checkpoint=tmp_path / "b") == [0, 3, 4]
    assert problem.cheapest(2, checkpoint=tmp_path / "c") == [[0, 3, 4]]
    assert models.queens(8).count(checkpoint=tmp_path / "d") == 92
    assert all((tmp_path / name).exists() for name in "abcd")


def test_checkpoints_that_cannot_be_used(tmp_path: Path) -> None:
    (notes := tmp_path / "notes").write_text("mine")
    with pytest.raises(ValueError, match="notes: this is not a checkpoint"):
        queens(8).count(checkpoint=notes)
    assert notes.read_text() == "mine"
    with pytest.raises(OSError, match="missing"):
        queens(8).count(checkpoint=tmp_path / "missing" / "count")
    wrong: Any = {"checkpoint": tmp_path / "list"}
    with pytest.raises(TypeError, match="checkpoint"):
        queens(8).solutions(**wrong)


@pytest.mark.parametrize(("distinct", "total"), [(False, 14_200), (True, 1787)])
@pytest.mark.parametrize("subject", [queens(12), models.queens(12)])
def test_parts_add_up(subject: Any, distinct: bool, total: int) -> None:
    assert pavane.merge(subject.count_part(f"{i}/3", distinct=distinct) for i in (3, 1, 2)) == total


def test_parts_mix_with_the_commands_and_are_checked(tmp_path: Path) -> None:
    queens(10).write(path := tmp_path / "queens.dlx")
    words = [sys.executable, "-m", "pavane", "count", str(path), "--part", "1/2"]
    (first := tmp_path / "first.json").write_bytes(subprocess.check_output(words))
    second = Problem.read(path).count_part("2/2")
    assert pavane.merge([first, second]) == pavane.merge([second, str(first)]) == 724
    faulty: Any = [[second], [first, second, second], [first, queens(9).count_part("2/2")], []]
    for results in faulty:
        with pytest.raises(ValueError, match=r"part|result"):
            pavane.merge(results)
    with pytest.raises(ValueError, match="I/N"):
        queens(8).count_part("0/2")
