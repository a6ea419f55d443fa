"""Counting, listing and bulk Sudoku on a Dask cluster. It needs the extra `pavane[cluster]`.

Each function takes a `distributed.Client`. Without one, it starts a `local` cluster for the call,
and a script must then keep its work under `if __name__ == "__main__":`.

Whoever can reach a Dask cluster can run code on it, so it needs a trusted network or TLS.
"""

from importlib.util import find_spec

if find_spec("distributed") is None:
    raise ModuleNotFoundError(
        "pavane.cluster needs Dask; install the extra pavane[cluster]", name="distributed"
    )

from pavane.cluster._files import sudoku_files
from pavane.cluster._local import local
from pavane.cluster._questions import count, solutions
from pavane.cluster._stream import Stream
from pavane.cluster._sudoku import sudoku

__all__ = ["Stream", "count", "local", "solutions", "sudoku", "sudoku_files"]
