"""Rotas."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, Unpack

from pavane import _native
from pavane._types import Tuning
from pavane.models._model import FILE, Answer, File, Model, Recipe, best, contents, path_of

Table: TypeAlias = File | Iterable[Mapping[str, object]] | Iterable[Sequence[object]]
Rota: TypeAlias = list[tuple[str, str]]


def places(answer: Any) -> Rota:
    """The reading of a rota."""
    return [(place["shift"], place["person"]) for place in answer["rota"]]


class Schedule(Model[Rota]):
    """The rotas that keep some rules. `solve` gives any of them, and `best` the fairest.

    A TimeLimitError of `best`, `ranked` or `fullest` has the best rotas so far in `solutions`.
    """

    def __init__(self, native: _native.Schedule, recipe: Recipe) -> None:
        """Use `schedule` to make one."""
        super().__init__(native.model(), places, recipe)
        self._schedule = native

    def best(self, **settings: Unpack[Tuning]) -> Answer[Rota] | None:
        """The rota that shares the shifts most evenly and then grants the most preferences."""
        return next(iter(self.ranked(1, **settings)), None)

    def ranked(self, count: int, **settings: Unpack[Tuning]) -> list[Answer[Rota]]:
        """The `count` best rotas, from the best down, or all if there are fewer."""
        return best(lambda: self._schedule.ranked(count, settings), places)

    def fullest(self, **settings: Unpack[Tuning]) -> Answer[Rota]:
        """The rota that fills the most places, for when they cannot all be filled."""
        return best(lambda: self._schedule.fullest(settings), places)[0]

    def conflict(self, **settings: Unpack[Tuning]) -> list[str] | None:
        """Rules that cannot all be kept, in words, or None if there is a rota."""
        return self._schedule.conflict(settings)


def text(cell: object) -> str:
    """A cell as a spreadsheet would show it. A missing value, such as NaN, is empty."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    is_missing = cell is None or (not isinstance(cell, str) and str(cell) in ("nan", "NaT", "<NA>"))
    return "" if is_missing else str(cell)


def read(name: str, table: Table) -> tuple[str, bytes | list[list[str]]]:
    """What messages call a table, and the contents of its file or its rows."""
    if isinstance(table, FILE):
        with contents(table) as data:
            return str(path_of(table) or name), data
    rows: list[Any] = table.to_dict("records") if hasattr(table, "to_dict") else list(table)
    if any(isinstance(row, str) for row in rows):
        raise TypeError(f"{name}: a row is a dict or a list of cells, not a string")
    if rows and isinstance(rows[0], Mapping):
        header = list({column: None for row in rows for column in row})
        rows = [header, *([row.get(column) for column in header] for row in rows)]
    return name, [list(map(text, row)) for row in rows]


def groups(name: str, given: Iterable[Iterable[str]]) -> list[list[str]]:
    """Groups of people's names."""
    lists = list(given)
    if any(isinstance(group, str) for group in lists):
        raise TypeError(f'{name}: expected a list of groups, such as [("Ash", "Elm")]')
    return [list(map(text, group)) for group in lists]


def schedule(
    shifts: Table,
    people: Table,
    *,
    rest: float = 0,
    max_days: int | None = None,
    together: Iterable[Iterable[str]] = (),
    apart: Iterable[Iterable[str]] = (),
    dates: Literal["dmy", "mdy"] | None = None,
) -> Schedule:
    """Who works which shift. An answer's value lists pairs of a shift and a person.

    A table is a CSV or .xlsx file, a list of dicts, a list of rows under a header, or a DataFrame.
    `shifts` has the columns shift, start, end, needed and optionally role. `people` has person,
    optionally min, max and roles, and for each shift "yes", "no", "prefer" or "pin".

    `rest` is the least hours between a person's shifts, and `max_days` the most days in a row.
    Each group in `together` works the same shifts, and no two of a group in `apart` share one.
    `dates` says how to read 01/02/2027. A cell that may not say what was meant draws a warning.
    """
    slots, staff = read("shifts", shifts), read("people", people)
    native = _native.Schedule(slots, staff, dates)
    for note in native.notes():
        warnings.warn(note, stacklevel=2)
    teams, rivals = groups("together", together), groups("apart", apart)
    keywords = {"shifts": slots[1], "people": staff[1], "dates": dates}
    rules = {"rest": rest, "max_days": max_days, "together": teams, "apart": rivals}
    recipe = Recipe("schedule", {**keywords, **rules})
    return Schedule(native.with_rules(rest, max_days, teams, rivals), recipe)
