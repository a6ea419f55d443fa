"""The lazy iterator over what a cluster finds."""

from collections.abc import Generator, Iterable, Iterator
from threading import Lock
from typing import TypeVar

Result = TypeVar("Result")


class Stream(Iterator[Result]):
    """A lazy iterator. The work starts with the first `next`, and stays a bounded way ahead.

    Closing or dropping it stops the work. One that an exception has cut short never just ends.
    """

    def __init__(self, lots: Generator[Iterable[Result], None, None]) -> None:
        """Only the functions of `pavane.cluster` make these."""
        self._lots, self._lock = lots, Lock()
        self._hand: Iterator[Result] = iter(())
        self._failure: BaseException | None = None

    def __next__(self) -> Result:
        with self._lock:
            while True:
                for result in self._hand:
                    return result
                self._refill()

    def close(self) -> None:
        """Stop the work, and end the iteration."""
        with self._lock:
            self._lots.close()
            self._hand, self._failure = iter(()), None

    def _refill(self) -> None:
        # A generator that has raised would read as finished.
        if self._failure is not None:
            raise RuntimeError("an earlier exception stopped the work") from self._failure
        try:
            self._hand = iter(next(self._lots))
        except StopIteration:
            raise
        except BaseException as failure:
            self._failure = failure
            raise
