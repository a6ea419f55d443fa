"""Learned branching."""

import pickle
from pathlib import Path
from typing import Any

import pytest
from support import ROOT, queens

import pavane
from pavane import BranchingModel, Problem, models

SAMPLE = ROOT / "crates/core/tests/engines/model-1.json"


def test_a_model_is_trained_kept_and_applied(tmp_path: Path) -> None:
    model = pavane.learn([queens(n) for n in (7, 8, 9)], timeout=0.3, threads=1)
    assert model.gain is not None
    assert "default rule" in str(model.report)
    model.write(tmp_path / "model.json")
    copies = [BranchingModel.read(tmp_path / "model.json"), pickle.loads(pickle.dumps(model))]
    assert (copies, copies[0].gain) == ([model, model], None)
    assert queens(10).count(model=model) == queens(10).count(model=tmp_path / "model.json") == 724
    assert models.queens(10).count(model=model) == 724


def test_the_rule_changes_the_order_and_not_the_solutions() -> None:
    problem = Problem.read(ROOT / "examples/word-square.dlx")
    usual = list(queens(9).solutions(threads=1, engine="cells"))
    fewest = list(queens(9).solutions(threads=1, engine="cells", branch="fewest"))
    assert (usual != fewest, sorted(usual)) == (True, sorted(fewest))
    with pytest.warns(UserWarning, match="does not suit"):
        assert problem.count(model=SAMPLE) == problem.count()


@pytest.mark.parametrize(
    ("settings", "kind", "message"),
    [
        ({"branch": "best"}, ValueError, "branch: .*best"),
        ({"branch": "fewest", "model": SAMPLE}, TypeError, "not both"),
        ({"model": ROOT / "examples/pizza.json"}, ValueError, "pizza.json: "),
        ({"model": "missing.json"}, FileNotFoundError, "missing.json"),
        ({"model": 3}, TypeError, "model: "),
    ],
)
def test_bad_rules(settings: Any, kind: type[Exception], message: str) -> None:
    with pytest.raises(kind, match=message):
        queens(8).count(**settings)


@pytest.mark.parametrize("problems", [[], [[["a"]]], queens(4)])
def test_bad_families(problems: Any) -> None:
    with pytest.raises((ValueError, TypeError), match=r"(?i)problem"):
        pavane.learn(problems)
