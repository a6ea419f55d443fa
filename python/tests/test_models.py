"""The ready-made models, checked by their own rules and against known counts."""

import json
import pickle
import re
from collections import Counter
from collections.abc import Callable
from datetime import datetime
from itertools import combinations
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pytest
from support import ROOT

import pavane
from pavane import models

EXAMPLES = ROOT / "examples/models"
DOMINO = {"D": [(0, 0), (0, 1)]}
RING = [("a", 1), (1, (2, 3)), ((2, 3), None), (None, "a")]
SHIFTS: list[dict[str, object]] = [
    {"shift": "day", "start": datetime(2027, 3, 1, 8), "end": "16:00", "needed": 1.0},
    {"shift": "night", "start": "2027-03-01 22:00", "end": "06:00", "needed": 1},
]
PEOPLE: list[list[object]] = [
    ["person", "max", "day", "night"],
    ["A", float("nan"), "yes", "prefer"],
    ["B", None, "yes", "yes"],
]

# Each model, with its number of answers and of distinct ones.
COUNTS: dict[str, tuple[Callable[[], models.Model[Any]], int, int | None]] = {
    "queens": (lambda: models.queens(8), 92, 12),
    "named tiling": (lambda: models.tiling(pieces="pentominoes", board="3x20"), 8, 2),
    "one-sided": (lambda: models.tiling(pieces="pentominoes", board="3x20", mirror=False), 8, 4),
    "drawn tiling": (lambda: models.tiling("board 2x3\npiece L 2\n##\n#."), 2, 1),
    "cells": (lambda: models.tiling(pieces=DOMINO, board="4x4", copies={"D": 8}), 36, 9),
    "solid": (lambda: models.tiling(pieces=DOMINO, board="2x2x2", copies=4), 9, 2),
    "unturned": (lambda: models.tiling(pieces="dominoes", board="2x4", turn=False), 1, 1),
    "jigsaw": (lambda: models.jigsaw(["wxww", "wwwx"], board=(1, 2), border="w"), 2, 1),
    "latin": (lambda: models.latin(4), 576, 2),
    "reduced": (lambda: models.latin(5, reduced=True), 56, 2),
    "partial": (lambda: models.latin([[1, None, 3], [None] * 3, [None] * 3]), 2, 1),
    "mate": (lambda: models.latin("123\n231\n312", mate=True), 6, 1),
    "design": (lambda: models.design(7, 3, 1), 30, 1),
    "colouring": (lambda: models.colouring(RING, 3), 18, 3),
    "matching": (lambda: models.matching("a b\nb c\nc d\nd a"), 2, 1),
    "domination": (lambda: models.domination({0: [1], 2: []}), 2, 1),
    "schedule": (lambda: models.schedule(SHIFTS, PEOPLE), 4, None),
}


@pytest.mark.parametrize("name", COUNTS)
def test_a_model_survives_a_pickle(name: str) -> None:
    model = COUNTS[name][0]()
    copy = pickle.loads(pickle.dumps(model))
    ours, theirs = ([it.value for it in each.solutions(threads=1)] for each in (model, copy))
    assert (type(copy), theirs) == (type(model), ours)


def test_a_pickle_needs_neither_the_file_nor_the_callers_objects(tmp_path: Path) -> None:
    (tmp_path / "a.tile").write_text("board 2x3\npiece L 2\n##\n#.")
    cells = [[y, x] for y in range(2) for x in range(3)]
    made = [
        models.tiling(tmp_path / "a.tile"),
        models.tiling(pieces={"D": iter(DOMINO["D"])}, board=cells, copies=3),
    ]
    (tmp_path / "a.tile").unlink()
    cells[0][0] = 7
    assert [model.count() for model in pickle.loads(pickle.dumps(made))] == [2, 3]


def test_a_pickle_of_the_first_version_opens() -> None:
    stored = b"cpavane.models._model\nrestore\n(I1\nVqueens\n(Vsize\nI6\ndtR."
    assert pickle.loads(stored).count() == 4


@pytest.mark.parametrize("name", COUNTS)
def test_samples_are_uniform(name: str) -> None:
    make, count, _ = COUNTS[name]
    model = make()
    drawn = Counter(answer.json() for answer in model.sample(60 * count, seed=1))
    assert drawn.keys() == {answer.json() for answer in model.solutions()}
    assert 25 < min(drawn.values()) <= max(drawn.values()) < 100


def solved(model: models.Model[Any]) -> Any:
    answer = model.solve()
    assert answer is not None
    return answer.value


@pytest.mark.parametrize("name", COUNTS)
def test_listing_counting_and_drawing_agree(name: str) -> None:
    make, count, distinct = COUNTS[name]
    model = make()
    answers = list(model.solutions())
    assert len({repr(answer) for answer in answers}) == len(answers) == count
    assert model.count() == model.problem().count() == count
    assert solved(model) in [answer.value for answer in answers]
    assert model.count(limit=1) == len(list(model.solutions(limit=1))) == 1
    if distinct:
        assert model.count(distinct=True) == len(list(model.solutions(distinct=True))) == distinct
    assert ElementTree.fromstring(answers[0]._repr_svg_()).tag.endswith("svg")
    assert json.loads(answers[0].json())
    assert "\x1b" not in str(answers[0])


def test_values_count_from_zero() -> None:
    assert solved(models.queens(4, placed=[(0, 1)])) == [1, 3, 0, 2]
    board = {(5, 7), (6, 7), (-1, 0), (-1, 1)}
    packing = solved(models.tiling(pieces=DOMINO, board=board, copies=2))
    assert sorted(packing) == [("D", [(-1, 0), (-1, 1)]), ("D", [(5, 7), (6, 7)])]
    tiles = [[0, 0, 0, "-a"], [0, "+a", 0, 0]]
    assert solved(models.jigsaw(tiles, board=(1, 2), border=0, turn=False)) == [[(1, 0), (0, 0)]]
    assert solved(models.latin([["a", None], [None, None]])) == [["a", "b"], ["b", "a"]]
    assert solved(models.latin(np.array([[1, 0], [0, 1]]) + 1)) == [[2, 1], [1, 2]]
    classes = solved(models.design(9, 3, 1, resolvable=True))
    assert all(sorted(sum(blocks, ())) == list(range(9)) for blocks in classes)
    pairs = [pair for blocks in classes for block in blocks for pair in combinations(block, 2)]
    assert sorted(pairs) == list(combinations(range(9), 2))


def test_graphs_keep_the_callers_vertices() -> None:
    fewest = models.fewest_colours(RING)
    assert fewest is not None
    assert set(fewest.value.values()) == {0, 1}
    assert all(fewest.value[a] != fewest.value[b] for a, b in RING)
    assert Counter(sum(solved(models.matching(RING)), ())) == Counter(dict(RING).keys())
    assert solved(models.domination({"hub": {1, 2}, "alone": []})) == ["hub", "alone"]
    assert solved(models.matching(np.array([[10, 2]]))) == [(2, 10)]
    assert models.fewest_colours([(1, 1)]) is None


def test_the_best_so_far_comes_with_a_time_limit() -> None:
    rng = np.random.default_rng(1)
    edges = np.argwhere(np.triu(rng.random((200, 200)) < 0.5, 1)).tolist()
    with pytest.raises(pavane.TimeLimitError) as caught:
        models.fewest_colours(edges, timeout=0.5)
    colours = caught.value.solutions[0].value
    assert all(colours[a] != colours[b] for a, b in edges)
    assert 2 < (caught.value.bound or 0) < len(set(colours.values()))
    with pytest.raises(pavane.TimeLimitError):
        list(models.queens(30).solutions(timeout=0.05))


def test_schedules() -> None:
    schedule = models.schedule(SHIFTS, PEOPLE, rest=11)
    best = schedule.best()
    assert best is not None
    assert (best.value, schedule.conflict()) == ([("day", "B"), ("night", "A")], None)
    assert (len(schedule.ranked(5)), str(best)) == (2, "shift,person\nday,B\nnight,A")
    short = models.schedule(SHIFTS, PEOPLE[:2], rest=11)
    assert (short.best(), short.fullest().value) == (None, [("night", "A")])
    assert short.conflict()
    assert models.schedule(SHIFTS, PEOPLE, together=[("A", "B")]).solve() is None


def test_files() -> None:
    assert len(solved(models.tiling(EXAMPLES / "chessboard.tile"))) >= 12
    assert solved(models.jigsaw(str(EXAMPLES / "animals.jigsaw")))
    assert len(solved(models.jigsaw("macmahon"))) in (4, 6)
    assert solved(models.latin(EXAMPLES / "partial.latin"))
    assert solved(models.schedule(EXAMPLES / "shifts.csv", EXAMPLES / "people.csv"))


def test_an_obstacle_is_named() -> None:
    model = models.tiling(pieces="pentominoes", board="8x8")
    assert (model.solve(), model.count()) == (None, 0)
    assert "area" in (model.obstacle() or "")


def test_faults_of_files_name_them(tmp_path: Path) -> None:
    with pytest.raises(FileNotFoundError):
        models.matching(tmp_path / "missing.col")
    (tmp_path / "bad.latin").write_text("1 2\n3 4\n")
    with pytest.raises(ValueError, match=r"bad\.latin: line 2"):
        models.latin(tmp_path / "bad.latin")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: models.queens(-1), "size: -1"),
        (lambda: models.queens(10**6), "a board has from 1 to"),
        (lambda: models.queens(4, placed=[(4, 0)]), "(4, 0): the square is off"),
        (lambda: models.queens(4).count(given=[0]), "unexpected keyword argument 'given'"),  # type: ignore[call-arg]
        (lambda: models.tiling(pieces="pentominoes"), "a file, or pieces and a board"),
        (lambda: models.tiling(pieces="gnominoes", board="2x2"), "gnominoes"),
        (lambda: models.tiling(pieces={"D": [(0,)]}, board="2x2"), "piece 'D': expected (row"),
        (lambda: models.tiling(pieces={"D": []}, board="2x2"), "piece D"),
        (lambda: models.tiling(pieces=DOMINO, board=[(2**31 - 1, -(2**31))]), "board"),
        (lambda: models.tiling(pieces=DOMINO, board="2x2", copies={"E": 1}), "no piece 'E'"),
        (lambda: models.tiling(pieces=DOMINO, board=[[1, 1], [1, 1]]), "listed twice"),
        (lambda: models.jigsaw(["abc"], board=(1, 1)), "tile 0 has 3 edges"),
        (lambda: models.jigsaw(["abcd"]), "needs a board"),
        (lambda: models.latin([[1, 2]]), "row 0 has 2 cells"),
        (lambda: models.latin([["a b"]]), "letters and digits"),
        (lambda: models.design(3, 5, 1), "block"),
        (lambda: models.matching([(1, "1")]), "the vertices 1 and '1' have the same name"),
        (lambda: models.matching([(1, 2, 3)]), "does not have two ends"),
        (lambda: models.matching(["ab"]), "not the text 'ab'"),
        (lambda: models.matching(np.eye(3)), "not a matrix"),
        (lambda: models.schedule(SHIFTS, PEOPLE, apart=["A", "B"]), "a list of groups"),
        (lambda: models.schedule(SHIFTS, PEOPLE, apart=[("A", "Z")]), "apart: there is no person"),
        (lambda: models.schedule(SHIFTS, PEOPLE, rest=-1), "rest: "),
        (lambda: models.schedule([], PEOPLE), "shifts"),
    ],
)
def test_refusals(call: Callable[[], object], message: str) -> None:
    with pytest.raises((ValueError, TypeError), match=re.escape(message)):
        call()


def test_two_orthogonal_squares_of_an_order() -> None:
    first, second = solved(models.latin(4, mate=True))
    assert len({(first[y][x], second[y][x]) for y in range(4) for x in range(4)}) == 16
    assert models.latin(3, mate=True).count() == 72
    assert models.latin(3, mate=True, reduced=True).count() == 1
