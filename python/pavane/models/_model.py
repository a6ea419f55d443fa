"""What all models have in common: their questions, their answers and their files."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, NamedTuple, Self, TypeAlias, TypeVar, Unpack

from pavane import _native
from pavane._errors import StoppedError
from pavane._types import Saving, Tuning

Value = TypeVar("Value")
File: TypeAlias = str | bytes | os.PathLike[str]
FILE = (str, bytes, os.PathLike)

# Turns an answer's JSON object into its value.
Reading: TypeAlias = Callable[[Any], Value]


def path_of(file: File) -> Path | None:
    """The path of a file, unless it is given by its contents."""
    is_contents = isinstance(file, bytes) or (isinstance(file, str) and "\n" in file)
    return None if is_contents else Path(os.fsdecode(file))


@contextmanager
def contents(file: File) -> Iterator[bytes]:
    """The bytes of a file, with its name added to any complaint about them."""
    path = path_of(file)
    if path is None:
        yield file if isinstance(file, bytes) else str(file).encode()
        return
    try:
        yield path.read_bytes()
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


class Answer(Generic[Value]):
    """A solution of a model. `str` gives a picture or a table."""

    def __init__(self, native: _native.Answer, reading: Reading[Value]) -> None:
        """Only a model makes these."""
        self._native, self._reading = native, reading

    @cached_property
    def value(self) -> Value:
        """The solution as plain Python values. The function that made the model says which."""
        return self._reading(json.loads(self.json()))

    def text(self, *, colour: bool = False) -> str:
        """A picture or a table, with `colour` for a terminal."""
        return self._native.text(colour)

    def svg(self) -> str:
        """A drawing."""
        return self._native.svg()

    def json(self) -> str:
        """What the command prints with `--format json`, where everything counts from 1."""
        return self._native.json()

    _repr_svg_ = svg

    def __str__(self) -> str:
        return self.text().rstrip("\n")

    def __repr__(self) -> str:
        return f"<Answer {self.value}>"


def best(ask: Callable[[], list[_native.Answer]], reading: Reading[Value]) -> list[Answer[Value]]:
    """The answers to a question whose exception carries the best so far."""
    try:
        return [Answer(native, reading) for native in ask()]
    except StoppedError as error:
        error.solutions = [Answer(native, reading) for native in error.solutions]
        raise


class Answers(Iterator[Answer[Value]]):
    """A lazy iterator over a model's answers. It behaves as `pavane.Solutions` does."""

    def __init__(self, native: _native.Answers, reading: Reading[Value]) -> None:
        """Only a model makes these."""
        self._native, self._reading = native, reading

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Answer[Value]:
        return Answer(next(self._native), self._reading)

    def close(self) -> None:
        """Stop the search, and end the iteration."""
        self._native.close()


class Recipe(NamedTuple):
    """The public call that makes a model again, with copies of the caller's files and lists."""

    function: str
    keywords: dict[str, Any]


def restore(version: int, function: str, keywords: dict[str, Any]) -> Any:
    """The model in a pickle."""
    from pavane import models

    _native.check_pickle(version)
    return getattr(models, function)(**keywords)


class Model(Generic[Value]):
    """A puzzle. Its questions take the settings of `Problem`'s, except `given` and `bar`.

    It can be pickled, with the contents of any files that it was read from.
    """

    def __init__(self, native: _native.Model, reading: Reading[Value], recipe: Recipe) -> None:
        """Use the functions of `pavane.models` to make one."""
        self._native, self._reading, self._recipe = native, reading, recipe

    def __reduce__(self) -> tuple[object, ...]:
        return restore, (_native.PICKLE_VERSION, *self._recipe)

    def solve(self, **settings: Unpack[Tuning]) -> Answer[Value] | None:
        """One answer, or None if there is none."""
        native = self._native.solve(settings)
        return None if native is None else Answer(native, self._reading)

    def solutions(
        self, *, limit: int | None = None, distinct: bool = False, **settings: Unpack[Tuning]
    ) -> Answers[Value]:
        """A lazy iterator. With `distinct`, it gives one answer of each class under symmetry."""
        return Answers(self._native.solutions(limit, distinct, settings), self._reading)

    def count(
        self, *, limit: int | None = None, distinct: bool = False, **settings: Unpack[Saving]
    ) -> int:
        """The number of answers or of their classes, or `limit` if that is less."""
        return self._native.count(limit, distinct, settings)

    def count_part(self, part: str, *, distinct: bool = False, **settings: Unpack[Saving]) -> str:
        """One part of the count, such as "3/64" for the third of 64, as text for `pavane.merge`."""
        return self._native.count_part(part, distinct, settings)

    def sample(self, count: int, **settings: Unpack[Tuning]) -> list[Answer[Value]]:
        """`count` answers, drawn uniformly and independently; none if there are none."""
        return [Answer(native, self._reading) for native in self._native.sample(count, settings)]

    def obstacle(self) -> str | None:
        """Why there is no answer, if that is plain without a search."""
        return self._native.obstacle()

    def problem(self) -> _native.Problem[Any]:
        """The exact-cover problem, which has one solution for each answer."""
        return self._native.problem()
