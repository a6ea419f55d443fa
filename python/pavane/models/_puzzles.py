"""Queens, tilings, jigsaws, Latin squares and designs."""

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from typing import Any, TypeAlias

from pavane import _native
from pavane._types import Multiplicity
from pavane.models._model import FILE, File, Model, Recipe, contents

Cells: TypeAlias = Iterable[Sequence[int]]


def from_zero(numbers: Iterable[int]) -> tuple[int, ...]:
    """Numbers that count from 1, counting from 0."""
    return tuple(number - 1 for number in numbers)


def copied(cells: Any) -> Any:
    """Cells in containers of their own. Anything else is left for the model to refuse."""
    if isinstance(cells, str | bytes | Mapping) or not isinstance(cells, Iterable):
        return cells
    return frozenset(cells) if isinstance(cells, set | frozenset) else tuple(map(copied, cells))


def queens(size: int, *, placed: Iterable[tuple[int, int]] = ()) -> Model[list[int]]:
    """Queens that do not attack each other, some perhaps `placed` at (row, column).

    An answer's value is the column of the queen in each row.
    """
    squares = list(map(copied, placed))
    recipe = Recipe("queens", {"size": size, "placed": squares})
    return Model(_native.queens(size, squares), lambda it: list(from_zero(it["columns"])), recipe)


def tiling(
    file: File | None = None,
    *,
    pieces: str | Iterable[str] | Mapping[str, Cells] = (),
    board: str | Cells | None = None,
    copies: Multiplicity | Mapping[str, Multiplicity] | None = None,
    turn: bool | None = None,
    flip: bool | None = None,
    mirror: bool = True,
    problem: int = 0,
) -> Model[list[tuple[str, list[tuple[int, ...]]]]]:
    """Pieces packed into a region, from a file of pictures, a BurrTools file, names or cells.

    `pieces` names sets such as "pentominoes", or maps names to cells. `board` is a name such as
    "6x10", or cells. A cell is (row, column) or (layer, row, column). `copies` is a multiplicity
    for every piece, or a dict of them. `turn` and `flip` say how pieces may lie. Without `mirror`,
    mirror images are distinct. `problem` picks one of those in a BurrTools file.

    An answer's value lists each copy of a piece as its name and its cells.

    >>> tiling(pieces={"D": [(0, 0), (0, 1)]}, copies=(0, None), board="2x3").count()
    3
    """
    shapes = {it: copied(pieces[it]) for it in pieces} if isinstance(pieces, Mapping) else {}
    board, text = copied(board), None
    sets = [] if shapes else pieces.split(",") if isinstance(pieces, str) else list(pieces)
    each, every = (dict(copies), None) if isinstance(copies, Mapping) else ({}, copies)
    if file is None and (board is None or not (shapes or sets)):
        raise TypeError("a tiling needs a file, or pieces and a board")
    if (board is None or isinstance(board, str)) and not shapes and not each:
        with contents(b"" if file is None else file) as text:
            native = _native.Tiling.read(text, sets, board, problem)
    elif file is None:
        native = _native.Tiling.of_cells(sets, shapes, board, each)
    else:
        raise TypeError("with a file, pieces and board are names, and copies is not a dict")

    def reading(answer: Any) -> list[tuple[str, list[tuple[int, ...]]]]:
        return [(piece["name"], list(map(from_zero, piece["cells"]))) for piece in answer["pieces"]]

    keywords = {
        "file": None if file is None else text,
        "pieces": shapes or sets,
        "board": board,
        "copies": deepcopy(each or every),
        "turn": turn,
        "flip": flip,
        "mirror": mirror,
        "problem": problem,
    }
    return Model(native.model(every, turn, flip, mirror), reading, Recipe("tiling", keywords))


def jigsaw(
    tiles: File | Iterable[Sequence[object]],
    *,
    board: tuple[int, int] | None = None,
    border: object = None,
    turn: bool | None = None,
) -> Model[list[list[tuple[int, int]]]]:
    """Square tiles whose edges must match: a file, "macmahon", or a list with a `board`.

    A tile has four edges, clockwise from the top. Equal edges match, and so do the tab "+a" and
    the socket "-a". `board` is (rows, columns). `border` is the edge that runs round it; "" lifts
    a file's. An answer's value has rows of a tile's index and its quarter turns clockwise.
    """
    edge = None if border is None else str(border)
    if isinstance(tiles, FILE) != (board is None):
        raise TypeError("a list of tiles needs a board, and a file has its own")
    if isinstance(tiles, str) and tiles == "macmahon":
        native = _native.jigsaw(None, edge, turn)
    elif isinstance(tiles, FILE):
        with contents(tiles) as text:
            native, tiles = _native.jigsaw(text, edge, turn), text
    else:
        edges = [list(map(str, tile)) for tile in tiles]
        for index, tile in enumerate(edges):
            if len(tile) != 4:
                raise ValueError(f"tile {index} has {len(tile)} edges, not 4")
        native, tiles = _native.jigsaw((*(board or ()), edges), edge, turn), edges

    def reading(answer: Any) -> list[list[tuple[int, int]]]:
        return [[(at["tile"] - 1, at["turns"]) for at in row] for row in answer["rows"]]

    keywords = {"tiles": tiles, "board": copied(board), "border": edge, "turn": turn}
    return Model(native, reading, Recipe("jigsaw", keywords))


def latin(
    square: int | File | Iterable[Iterable[int | str | None]],
    *,
    reduced: bool = False,
    mate: bool = False,
) -> Model[list[list[Any]]]:
    """A Latin square of an order, or the completion of a file or of rows with None for a blank.

    `mate` asks for an orthogonal mate of a complete square. `reduced` keeps the symbols in order
    in the first row and, except in a mate, the first column. An answer's value is its rows.
    With an order, `mate` asks for two orthogonal squares, and the value has the rows of each.
    """

    def model(given: int | bytes, key: str) -> Model[list[list[Any]]]:
        recipe = Recipe("latin", {"square": given, "reduced": reduced, "mate": mate})
        return Model(_native.latin(given, reduced, mate), lambda it: it[key], recipe)

    if isinstance(square, FILE):
        with contents(square) as text:
            return model(text, "rows")
    if not isinstance(square, Iterable):
        return model(square, "squares" if mate else "rows")
    rows = [["." if cell is None else str(cell) or "." for cell in row] for row in square]
    for index, row in enumerate(rows):
        if len(row) != len(rows):
            raise ValueError(f"there are {len(rows)} rows, but row {index} has {len(row)} cells")
        if not all(cell == "." or cell.isalnum() for cell in row):
            raise ValueError(f"row {index} has a symbol that is not made of letters and digits")
    return model("\n".join(map(" ".join, rows)).encode(), "rows")


def design(v: int, k: int, lam: int, *, resolvable: bool = False) -> Model[list[Any]]:
    """Blocks of `k` among `v` points, none repeated, so that every two points share `lam` of them.

    An answer's value lists the blocks as tuples. If it is `resolvable`, it lists classes of
    blocks, each of which holds every point once.
    """

    def reading(answer: Any) -> list[Any]:
        if resolvable:
            return [list(map(from_zero, blocks)) for blocks in answer["classes"]]
        return list(map(from_zero, answer["blocks"]))

    recipe = Recipe("design", {"v": v, "k": k, "lam": lam, "resolvable": resolvable})
    return Model(_native.design(v, k, lam, resolvable), reading, recipe)
