"""The forms that options can take, and the refusal of those that could be misread."""

import re
import sys
from collections import OrderedDict
from pathlib import Path
from types import MappingProxyType
from typing import Any

import numpy as np
import pytest
from scipy import sparse
from support import KNUTH, python

import pavane
from pavane import Coloured, Problem

MATRIX = np.array([[item in option for item in "abcdefg"] for option in KNUTH])


@pytest.mark.parametrize("outer", [list, tuple, iter])
@pytest.mark.parametrize("inner", [list, tuple, set, frozenset, iter, np.array])
def test_any_iterables(outer: Any, inner: Any) -> None:
    assert pavane.solve(outer([inner(option) for option in KNUTH])) == [0, 3, 4]


@pytest.mark.parametrize("kind", [dict, OrderedDict, MappingProxyType])
def test_solutions_of_a_dict_hold_its_labels(kind: Any) -> None:
    options = kind(dict(zip([5, "B", None, (1, 2), 0, 1], KNUTH, strict=True)))
    assert pavane.solve(options) == [5, (1, 2), 0]
    assert list(pavane.solutions(options, given=[0])) == [[5, (1, 2), 0]]
    assert pavane.solve(options, bar=[(1, 2)]) is None


def test_whichever_list_of_items_is_left_out_is_inferred() -> None:
    options = [["a", "s"], ["b", "s"], ["a"], ["b"]]
    assert pavane.count(options) == 2
    assert pavane.count(options, primary=["a", "b"]) == 3
    assert pavane.count(options, secondary={"s", "unused"}) == 3
    assert pavane.count(options, primary=["a", "b", "unused"]) == 0
    assert list(pavane.solutions(options, primary=[])) == [[]]
    assert pavane.count([["a", Coloured("s", 1)], ["b", Coloured("s", 1)], ["b", "s"]]) == 1


def test_empty_problems_and_options() -> None:
    assert pavane.solve([]) == pavane.solve({}) == pavane.solve(np.zeros((2, 0), int)) == []
    assert pavane.solve([[], ["a"]]) == [1]
    assert pavane.solve(np.zeros((0, 2), int)) is None


def test_items_are_told_apart_by_equality_and_not_by_spelling() -> None:
    assert pavane.count([[1], ["1"], [(1,)], [b"1"], [""], ["\ud800"]]) == 1
    assert pavane.count([[1], [1.0], [np.int8(1)]]) == 3


def test_the_order_of_solutions_does_not_depend_on_the_hashes_of_strings() -> None:
    code = """
        import pavane
        options = [{f"r{y}", f"c{x}", *[y] * (y % 2)} for y in range(4) for x in range(4)]
        print(list(pavane.solutions(options, threads=1)))
    """
    assert len({python(code, PYTHONHASHSEED=seed) for seed in "123"}) == 1


@pytest.mark.parametrize("item", ["frozenset(x)", "frozenset([x, x * 2])", "(0, frozenset(x))"])
def test_nor_does_it_if_items_are_sets(item: str) -> None:
    code = f"""
        import pavane
        items = [{item} for x in "abcde"]
        print([items.index(it) for it in pavane.Problem([items], primary=set(items)).primary])
    """
    assert len({python(code, PYTHONHASHSEED=seed) for seed in "123"}) == 1


@pytest.mark.parametrize("times", [(1, 2), [1, 2], range(1, 3), (np.int64(1), 2)])
def test_forms_of_a_multiplicity(times: Any) -> None:
    assert pavane.count([["a"]] * 3, multiplicities={"a": times}) == 6


@pytest.mark.parametrize(
    "costs", [[0, 0, 7], {"both": 7}, np.array([0.0, 0.0, 7.0]), np.array([0, 0, 7], "f4")]
)
def test_forms_of_costs(costs: Any) -> None:
    problem = Problem({"a": ["a"], "b": ["b"], "both": ["a", "b"]}, costs=costs)
    assert (problem.best(), problem.costs) == (["a", "b"], {"a": 0, "b": 0, "both": 7})


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("kind", ["?", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f4", "f8"])
def test_arrays_of_any_type_and_layout(kind: str, order: str) -> None:
    matrix = MATRIX.astype(order + kind)
    padded = np.ones((12, 21), matrix.dtype)
    padded[::2, ::3] = matrix
    unaligned = np.frombuffer(b"\0" + matrix.tobytes(), matrix.dtype, offset=1).reshape(6, 7)
    backwards = matrix[::-1, ::-1].copy()[::-1, ::-1]
    for array in [matrix, np.asfortranarray(matrix), padded[::2, ::3], unaligned, backwards]:
        assert Problem(array) == Problem.from_matrix(MATRIX.tolist())
        assert pavane.solve(array) == [0, 3, 4]


def test_wide_and_broadcast_arrays() -> None:
    assert pavane.solve(np.eye(100)[::-1]) == list(range(100))
    assert pavane.count(np.broadcast_to(1, (5, 3))) == 5


def test_any_columns_may_be_secondary() -> None:
    matrix = np.array([[1, 1, 0], [1, 0, 1], [0, 1, 0], [0, 0, 1]])
    assert pavane.count(matrix, secondary=[0]) == pavane.count(matrix, primary=range(1, 3)) == 3


@pytest.mark.parametrize("family", ["array", "matrix"])
@pytest.mark.parametrize("form", ["csr", "csc", "coo", "lil", "dok", "dia", "bsr"])
def test_sparse_matrices(form: str, family: str) -> None:
    assert Problem(getattr(sparse, f"{form}_{family}")(MATRIX.astype(int))) == Problem(MATRIX)


def test_a_sparse_matrix_means_what_toarray_gives_and_is_left_as_it_is() -> None:
    stored = sparse.csr_array(([1, 0, 1, 2, -1, -1], [0, 1, 0, 1, 0, 1], [0, 2, 6]), shape=(2, 2))
    assert Problem(stored).options == Problem(stored.toarray()).options == [(0,), (1,)]
    assert stored.nnz == 6


class Series(list[int]):
    """Like pandas's, it has labels but is no mapping."""

    def keys(self) -> list[str]:
        return ["y"]


REFUSED: list[tuple[Any, dict[str, Any], type[Exception], str]] = [
    ([[1, 0, 0], [0, 1, 1]], {}, ValueError, "option 0: item 0 appears twice; an option lists"),
    ([[True, False]], {}, TypeError, "option 0: True cannot be an item"),
    ([[1], [np.True_]], {}, TypeError, "option 1: True cannot be an item"),
    (list(MATRIX), {}, TypeError, "Problem.from_matrix"),
    ({"x": ["a", "b", "a"]}, {}, ValueError, "option 'x': item 'a' appears twice"),
    (["a b", "c"], {}, TypeError, "option 0: expected a list of items, not the text 'a b'"),
    ([b"ab"], {}, TypeError, "not the text b'ab'"),
    ([{"a": 1}], {}, TypeError, "option 0: expected a list of items"),
    ([["a"], 5], {}, TypeError, "option 1: expected a list of items, not 5"),
    ([["a", ["b"]]], {}, TypeError, "option 0: item ['b'] is not hashable"),
    ([[float("nan")]], {}, ValueError, "item nan"),
    ("a b\na\nb", {}, TypeError, "Problem.parse"),
    (Path("a.dlx"), {}, TypeError, "Problem.read"),
    ({("a",), ("b",)}, {}, TypeError, "a set has no order"),
    (Problem([]), {"primary": []}, TypeError, "a Problem already says"),
    (None, {}, TypeError, "expected a list of options"),
    ([["a"]], {"primary": "ab"}, TypeError, "primary: expected a list of items, not 'ab'"),
    ([["a"]], {"primary": {"a": 2}}, TypeError, "multiplicities="),
    ([["a"]], {"primary": ["a", "a"]}, ValueError, "primary: item 'a' is listed twice"),
    ([["a"]], {"primary": ["a"], "secondary": ["a"]}, ValueError, "item 'a' is also primary"),
    ([["a", "z"]], {"primary": ["a"], "secondary": []}, ValueError, "option 0: item 'z' is neit"),
    ([["p", "x:red"]], {"secondary": ["x"]}, ValueError, 'pavane.Coloured("x", "red")'),
    ([["a", "x"], ["b", "x:1"]], {"primary": ["a", "b"]}, ValueError, 'Coloured("x", "1")'),
    ([["b", "x:1"], ["a", "x"]], {"primary": ["a", "b"]}, ValueError, 'Coloured("x", "1")'),
    ([["b", "x:1"], ["a", Coloured("x", 1)]], {}, ValueError, 'Coloured("x", "1")'),
    ({"A": (1, 2), "B": (2, 3)}.items(), {}, TypeError, "pass them as a dict"),
    (enumerate([(1, 2), (2, 3)]), {}, TypeError, "pass them as a dict"),
    ([[Coloured("p", 1)]], {"primary": ["p"]}, ValueError, "option 0: item 'p' is primary"),
    ([["p", Coloured("x", [])]], {}, TypeError, "colour [] is not hashable"),  # type: ignore[arg-type]
    ([["a"]], {"multiplicities": {"b": 2}}, ValueError, "item 'b' is in no option"),
    ([["a"]], {"multiplicities": {"a": (3, 2)}}, ValueError, "item 'a': the lower bound 3"),
    ([["a"]], {"multiplicities": {"a": -1}}, ValueError, "item 'a': -1 is not from 0"),
    ([["a"]], {"multiplicities": {"a": range(1, 5, 2)}}, ValueError, "has gaps"),
    ([["a"]], {"multiplicities": {"a": 2}, "secondary": ["a"]}, ValueError, "'a' is secondary"),
    ([["a"]], {"costs": [1.5]}, ValueError, "costs: option 0: 1.5 is not a whole number"),
    ([["a"]], {"costs": [2**63]}, ValueError, "costs: option 0: 9223372036854775808 is not"),
    ([["a"]], {"multiplicities": {"a": range(10**30)}}, ValueError, "is not from 0"),
    ([["a"]], {"secondary": [Coloured("x", 1)]}, TypeError, "only an option gives it a colour"),
    ({"x": ["a"]}, {"costs": Series([1])}, TypeError, "costs: pass a dict, to go by label"),
    ([["a"]], {"costs": []}, ValueError, "there are 1 options, but 0 costs"),
    ([["a"]], {"costs": {3: 1}}, ValueError, "there is no option 3"),
    ([["a"]] * 2, {"costs": [2**62] * 2}, ValueError, "option 1: the costs could add up"),
    (np.array([[1, 0], [256, 1]]), {}, ValueError, "option 1 has 256 in column 0"),
    (np.array([[1, -1]], "i1"), {}, ValueError, "option 0 has -1 in column 1"),
    (np.array([[0.5]]), {}, ValueError, "option 0 has 0.5 in column 0"),
    (np.array([[np.nan]]), {}, ValueError, "option 0 has nan"),
    (np.array([["1"]]), {}, TypeError, "not of <U1"),
    (np.array([[1]], object), {}, TypeError, "not of object"),
    (np.array([[1j]]), {}, TypeError, "not of complex128"),
    (np.ma.array([[1]], mask=True), {}, TypeError, "has a mask"),
    (np.ones((1, 1, 1)), {}, ValueError, "2 axes, not 3"),
    (np.ones(3), {}, TypeError, "option 0: expected a list of items"),
    (np.broadcast_to(0, (10**10, 1)), {}, ValueError, "at most 1000000000 options"),
    (MATRIX, {"secondary": 2}, TypeError, "secondary: expected a list or range of columns"),
    (MATRIX, {"secondary": [7]}, ValueError, "there is no column 7"),
    (MATRIX, {"secondary": [False] * 7}, TypeError, "expected an integer, not False"),
    (MATRIX, {"primary": [0], "secondary": [1]}, ValueError, "column 2 is neither"),
    (sparse.coo_array(([1, 1], ([0, 0], [1, 1]))), {}, ValueError, "option 0 has 2 in column 1"),
]


@pytest.mark.parametrize(("options", "terms", "kind", "message"), REFUSED)
def test_refusals(options: Any, terms: Any, kind: type[Exception], message: str) -> None:
    with pytest.raises(kind, match=re.escape(message)):
        (Problem if "costs" in terms else pavane.solve)(options, **terms)


@pytest.mark.parametrize(
    ("rows", "message"), [([[1, 0], [1]], "row 1 has 1 cells"), ([[1, "1"]], "has '1' in column 1")]
)
def test_refusals_of_nested_lists(rows: Any, message: str) -> None:
    with pytest.raises(ValueError, match=message):
        Problem.from_matrix(rows)


def test_lists_that_could_be_a_narrow_matrix_are_refused() -> None:
    with pytest.raises(ValueError, match="from_matrix"):
        pavane.count([[1, 0], [0, 1]])
    assert pavane.count([[1, 0], [0, 1]], primary=[0, 1]) == 2
    assert pavane.count([[0, 1], [0], [1]]) == 2


@pytest.mark.parametrize(("other", "count"), [("x:1", 0), ("x:2", 1)])
def test_items_that_could_be_colours_are_refused(other: str, count: int) -> None:
    options = [["a", "x:1"], ["b", other]]
    with pytest.raises(ValueError, match="Coloured"):
        pavane.count(options, primary=["a", "b"])
    assert pavane.count(options, primary=["a", "b"], secondary={"x:1", other}) == count


@pytest.mark.parametrize("primary", [None, [1, 2, 3]])
@pytest.mark.parametrize(
    "options",
    [
        {"A": (1, 2), "B": (2, 3)},
        {"A": (1, 2)},
        {(0, "A"): (1, 2), (0, "B"): (2, 3)},
        {0: frozenset([1]), 1: range(2, 4)},
    ],
)
def test_pairs_that_could_be_labelled_options_are_refused(options: Any, primary: Any) -> None:
    with pytest.raises(ValueError, match="pass a dict"):
        pavane.count(list(options.items()), primary=primary)


def test_pairs_that_are_options_are_read_so() -> None:
    assert pavane.count([("A", (1, 2)), ("A", (2, 3)), ("B", (2, 3))]) == 1
    assert pavane.count([((0, 0), (0, 1)), ((1, 0), (1, 1))]) == 1
    assert pavane.count([("A", (1, 2)), ("B", (1, 2))], primary=[(1, 2)]) == 2


def test_an_option_that_cannot_be_written_is_named_as_python_names_it() -> None:
    with pytest.raises(ValueError, match="option 1 is empty"):
        Problem([["a"], []]).to_text()
    with pytest.raises(ValueError, match="option 'none' is empty"):
        Problem({"one": ["a"], "none": []}).to_text()


@pytest.mark.skipif(sys.platform != "linux", reason="the limit on memory is Linux's")
def test_input_that_memory_cannot_hold() -> None:
    code = """
        import itertools, resource, numpy, pavane
        size = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (size + (48 << 20),) * 2)
        for call in [
            lambda: pavane.count(numpy.zeros((0, 10**9), bool)),
            lambda: pavane.count(numpy.zeros((10**9, 0), bool)),
            lambda: pavane.count(numpy.zeros((0, 10**6), bool)),
            lambda: pavane.count(numpy.broadcast_to(True, (10**4, 10**4))),
            lambda: pavane.count(itertools.repeat([])),
            lambda: pavane.count([], primary=itertools.count()),
            lambda: pavane.Problem([[0]]).sample(10**12),
            lambda: pavane.sudoku.solve_all(numpy.broadcast_to(0, (10**9, 81))),
        ]:
            try:
                call()
            except MemoryError:
                print("refused")
    """
    assert python(code, OPENBLAS_NUM_THREADS="1").split() == ["refused"] * 8


def test_the_callers_own_exceptions_pass_through() -> None:
    with pytest.raises(ZeroDivisionError):
        pavane.count([(1 // item for item in [1, 0])])


@pytest.mark.parametrize(
    ("settings", "kind", "message"),
    [
        ({"thread": 1}, TypeError, "unexpected keyword argument 'thread'"),
        ({"threads": 0}, ValueError, "threads: 0 is not from 1"),
        ({"threads": True}, TypeError, "threads: expected an integer"),
        ({"timeout": -1}, ValueError, "timeout: -1"),
        ({"timeout": float("nan")}, ValueError, "timeout: nan"),
        ({"timeout": "1"}, TypeError, "timeout: expected a number"),
        ({"limit": -1}, ValueError, "limit: -1"),
        ({"seed": 2**64}, ValueError, "seed: 18446744073709551616"),
        ({"engine": "fast"}, ValueError, "`fast` is not an engine"),
        ({"method": "fast"}, ValueError, "`fast` is not a method"),
        ({"progress": 3}, TypeError, "progress: expected True or a function"),
        ({"given": [6]}, ValueError, "given: there is no option 6"),
        ({"given": 1}, TypeError, "given: expected a list of options"),
        ({"bar": [-1]}, ValueError, "bar: there is no option -1"),
        ({"bar": [True]}, TypeError, "bar: expected an integer"),
    ],
)
def test_bad_settings(settings: Any, kind: type[Exception], message: str) -> None:
    with pytest.raises(kind, match=re.escape(message)):
        pavane.count(KNUTH, **settings)
