"""Solving many files of Sudoku at once. Workers read and write them, so the driver only waits."""

from __future__ import annotations

import os
import shutil
import uuid
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from distributed import as_completed

from pavane import _native
from pavane.cluster._local import connected
from pavane.cluster._sudoku import check, pavane_sudoku

if TYPE_CHECKING:
    from collections.abc import Mapping

    from distributed import Client

    from pavane._types import Engine, Rules


def sudoku_files(
    files: Mapping[str, str | Path] | Mapping[Path, str | Path],
    client: Client | None = None,
    *,
    first: bool = False,
    engine: Engine | None = None,
    **rules: Unpack[Rules],
) -> int:
    """Write the lines of `sudoku` for each file of a dict to the file that it maps to.

    Gives the number of lines. Each file is one task, and the workers must see the same files as the
    driver. An output is replaced only once it is complete.
    """
    if not hasattr(files, "items"):
        raise TypeError("files: expected a dict from files of puzzles to files for their answers")
    pairs = [(Path(source).resolve(), Path(target).resolve()) for source, target in files.items()]
    check([source for source, _ in pairs], client, rules, first=first, engine=engine)
    check_targets(pairs)
    total = 0
    with connected(client) as client:
        futures = client.map(
            pavane_sudoku_file, pairs, pure=False, first=first, engine=engine, rules=rules
        )
        try:
            for future in as_completed(futures, loop=client.loop):
                lines, complaints = future.result()
                total += lines
                for complaint in complaints:
                    warnings.warn(complaint, stacklevel=2)
        finally:
            for future in futures:
                future.release()
    return total


def check_targets(pairs: list[tuple[Path, Path]]) -> None:
    """Refuse outputs that cannot be written, or that would replace puzzles or other answers."""
    taken = {source for source, _ in pairs}
    for _, target in pairs:
        if target in taken:
            raise ValueError(f"{target} is an input, or the output of another file")
        if target.exists() and not target.is_file():
            raise ValueError(f"{target} is not a regular file")
        target.parent.stat()
        taken.add(target)


def pavane_sudoku_file(
    pair: tuple[Path, Path], *, first: bool, engine: Engine | None, rules: Mapping[str, object]
) -> tuple[int, list[str]]:
    """Solve a file on a worker, and give its number of lines and the complaints about it."""
    (source, target), lines, complaints = pair, 0, list[str]()
    # Each run of a task has its own draft, since Dask may run one twice at once.
    draft = target.with_name(f".pavane-{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("xb") as output:
            if target.exists():
                shutil.copymode(target, draft)
            for share, faults in _native.Shares(source, rules):
                text = pavane_sudoku(share, first=first, engine=engine).encode()
                output.write(text)
                lines += text.count(b"\n")
                complaints += (f"{source}: {fault}" for fault in faults)
            output.flush()
            os.fsync(output)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
    return lines, complaints
