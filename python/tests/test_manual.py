"""The Python examples in every page of the manual."""

import doctest
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def blocks(page: Path, language: str) -> list[str]:
    pattern = f"^```{language}\n(.*?)^```"
    return re.findall(pattern, page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if blocks(page, "(?:pycon|python)")],
    ids=lambda page: page.name,
)
def test_the_examples(page: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for program in blocks(page, "python"):
        Path("example.py").write_text(program, encoding="utf-8")
        subprocess.run([sys.executable, "example.py"], check=True, timeout=120)
    sessions = "\n".join(blocks(page, "pycon"))
    test = doctest.DocTestParser().get_doctest(sessions, {}, page.name, None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert (failed, attempted > 0) == (0, bool(sessions))
