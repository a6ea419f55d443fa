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


def pages_with(language: str) -> list[str]:
    pages = [str(page.relative_to(ROOT)) for page in PAGES if blocks(page, language)]
    assert pages
    return pages


@pytest.fixture(autouse=True)
def beside_the_examples(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_sessions_print_what_the_page_shows(page: str) -> None:
    text = "\n".join(blocks(ROOT / page, "pycon"))
    test = doctest.DocTestParser().get_doctest(text, {}, page, None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert failed == 0 < attempted


@pytest.mark.parametrize("page", pages_with("python"))
def test_programs_run(page: str) -> None:
    for program in blocks(ROOT / page, "python"):
        Path("example.py").write_text(program, encoding="utf-8")
        subprocess.run([sys.executable, "example.py"], check=True, timeout=120)
