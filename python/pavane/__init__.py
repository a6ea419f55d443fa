"""A fast exact-cover solver: choose options so that each item is in exactly one.

>>> import pavane
>>> options = [["a", "b"], ["c"], ["a"], ["b", "c"]]
>>> pavane.count(options)
2
>>> sorted(pavane.solutions(options))
[[0, 1], [2, 3]]

`Problem` adds colours, costs, files and more questions. `pavane.sudoku` and `pavane.models` have
ready-made puzzles, and `pavane.cluster` spreads work over many machines.
"""

from pavane._errors import DeviceError, MemoryLimitError, StoppedError, TimeLimitError
from pavane._native import (
    VERSION,
    BranchingModel,
    Coloured,
    Problem,
    Solutions,
    count,
    devices,
    learn,
    merge,
    solutions,
    solve,
)

__version__ = VERSION
__all__ = [
    "Approximation",
    "BranchingModel",
    "Coloured",
    "Device",
    "DeviceError",
    "Estimate",
    "MemoryLimitError",
    "Problem",
    "Progress",
    "Solutions",
    "StoppedError",
    "TimeLimitError",
    "count",
    "devices",
    "learn",
    "merge",
    "models",
    "solutions",
    "solve",
    "sudoku",
]

# Importing `typing` takes longer than all of this package, so what needs it is loaded on first use.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from pavane import cluster as cluster
    from pavane import models, sudoku
    from pavane._records import Approximation, Device, Estimate, Progress
else:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        # `import *` must work without Dask.
        if name not in __all__ and name != "cluster":
            raise AttributeError(f"module 'pavane' has no attribute {name!r}")
        if name.islower():
            return import_module(f"pavane.{name}")
        return getattr(import_module("pavane._records"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
