"""Reads a map of one character a cell."""

import re
import unicodedata
from array import array
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, TypeAlias

from ..errors import GameFileError
from ..files.game import read_text
from .cells import Cells
from .map import Spawner
from .tile import Tile

Legend: TypeAlias = Mapping[str, Tile | Spawner | tuple[Tile | None, Spawner] | None]
"""What each character of a text map means: a tile, a spawner, both, or an empty cell."""

MOST_ROWS = 2**16
MOST_CELLS = 2**24  # the rows times the longest of them, because a small file can span a very large rectangle
MOST_SPAWN_CELLS = 1_000_000

_BLANKS = " \t\N{NO-BREAK SPACE}\N{IDEOGRAPHIC SPACE}"  # which mean nothing at the end of a line


class SpawnCell(NamedTuple):
    """A cell that has a spawner."""

    column: int
    row: int
    character: str
    spawner: Spawner


class TextMap(NamedTuple):
    columns: int
    rows: int
    cells: Cells
    spawn_cells: list[SpawnCell]


def read_text_map(path: str | Path, legend: Legend) -> TextMap:
    tiles, spawners = _split_legend(legend)
    # Composed, because some systems save an accented letter as two characters.
    text = unicodedata.normalize("NFC", read_text(path)).rstrip(_BLANKS + "\n")
    if not text:
        raise GameFileError(f"{path} is empty. Type the map into it, one character a tile.")
    _require_at_most(MOST_ROWS, text.count("\n") + 1, "rows", path)
    lines = [line.rstrip(_BLANKS) for line in text.split("\n")]
    columns = max(map(len, lines))
    _require_at_most(MOST_CELLS, columns * len(lines), "cells", path)
    _require_at_most(MOST_SPAWN_CELLS, sum(map(text.count, spawners)), "things to spawn", path)
    for number, line in enumerate(lines, 1):
        if unknown := set(line).difference(tiles):
            column = min(map(line.index, unknown))
            raise GameFileError(
                f"{path}, line {number}, column {column + 1}: {_describe_unknown(line[column], legend)}"
            )
    palette = list(dict.fromkeys([None, *tiles.values()]))
    codes = {character: palette.index(tile) for character, tile in tiles.items()}
    # Trailing spaces cannot be seen, so a short row ends as if it had them.
    padded = (line.ljust(columns) if codes[" "] else line for line in lines)
    blocks = ((0, row, len(line), array("H", map(codes.__getitem__, line))) for row, line in enumerate(padded))
    return TextMap(columns, len(lines), Cells.from_blocks(palette, blocks), _spawn_cells(lines, spawners))


def _require_at_most(most: int, count: int, what: str, path: str | Path) -> None:
    if count > most:
        raise GameFileError(f"{path} has {count:,} {what}, and a text map may have {most:,}. Split the map.")


def _split_legend(legend: Legend) -> tuple[dict[str, Tile | None], dict[str, Spawner]]:
    tiles: dict[str, Tile | None] = {" ": None}
    spawners: dict[str, Spawner] = {}
    for key, meaning in legend.items():
        character = unicodedata.normalize("NFC", key) if isinstance(key, str) else ""
        if len(character) != 1:
            raise ValueError(f"The legend has the key {key!r}. Each key is one character, in quotes.")
        match meaning:
            case Tile() | None:
                tiles[character] = meaning
            case (Tile() | None as tile, spawner) if _is_spawner(spawner):
                tiles[character], spawners[character] = tile, spawner
            case _ if callable(meaning) and _is_spawner(meaning):
                tiles[character], spawners[character] = None, meaning
            case _:
                raise TypeError(
                    f"The legend gives {key!r} the meaning {meaning!r}. "
                    "Give a Tile(...), None, a function (world, thing), or a (Tile, function) pair."
                )
    if " " in spawners:
        raise ValueError("The legend gives a space a spawner. Use a character that can be seen.")
    return tiles, spawners


def _is_spawner(meaning: object) -> bool:
    return callable(meaning) and meaning is not Tile


def _spawn_cells(lines: list[str], spawners: dict[str, Spawner]) -> list[SpawnCell]:
    if not spawners:
        return []
    pattern = re.compile("|".join(map(re.escape, spawners)))
    found = ((row, match) for row, line in enumerate(lines) for match in pattern.finditer(line))
    return [SpawnCell(match.start(), row, match[0], spawners[match[0]]) for row, match in found]


def _describe_unknown(character: str, legend: Legend) -> str:
    if character == "\t":
        return "a tab has no fixed width. Type one character for each tile."
    name = "" if character.isascii() else f" ({unicodedata.name(character, 'unnamed').lower()})"
    hint = f" Did you mean {character.swapcase()!r}?" if character.swapcase() in legend else ""
    known = ", ".join(key for key in legend if key != " ") or "none"
    return f"unknown tile {character!r}{name}.{hint} Known tiles: {known}."
