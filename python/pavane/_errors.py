"""The exceptions for a search that gave no answer. Bad input raises ValueError or TypeError."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class StoppedError(Exception):
    """A search was cut short, so there may be more solutions than it found.

    `found` is how many it had found, and `solutions` has those that it was collecting. In a search
    for the cheapest, no solution costs less than `bound`.
    """

    __module__ = "pavane"

    found: int = 0
    solutions: Any = ()
    bound: int | None = None


class TimeLimitError(StoppedError, TimeoutError):
    """The `timeout` passed."""

    __module__ = "pavane"


class MemoryLimitError(StoppedError, MemoryError):
    """The method that was asked for needs more `memory` than it may have."""

    __module__ = "pavane"


class DeviceError(RuntimeError):
    """`engine="gpu"` was asked for, and the GPU is missing or has failed."""

    __module__ = "pavane"
