"""The source distribution, from which pip builds where there is no wheel."""

import subprocess
import sys
import tarfile
from pathlib import Path

from support import ROOT


def test_it_holds_every_source_and_is_a_workspace_of_its_own(tmp_path: Path) -> None:
    subprocess.run([sys.executable, "-m", "maturin", "sdist", "-o", tmp_path], cwd=ROOT, check=True)
    [archive] = tmp_path.glob("*.tar.gz")
    with tarfile.open(archive) as tar:
        tar.extractall(tmp_path, filter="data")
    copy = tmp_path / archive.name.removesuffix(".tar.gz")
    patterns = ["crates/*/src/**/*.*", "python/src/**/*.rs", "python/pavane/**/*.py*"]
    sources = [path.relative_to(ROOT) for pattern in patterns for path in ROOT.glob(pattern)]
    assert [it for it in sources if it.suffix != ".pyc" and not (copy / it).exists()] == []
    subprocess.run(["cargo", "tree", "--offline", "--quiet"], cwd=copy, check=True)
