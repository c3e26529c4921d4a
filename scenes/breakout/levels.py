"""Level files: rows of numbers. 0 is empty, 1 is solid, and 2 and up are breakable, by colour.

`5x3` is a 5 that takes three hits. A spreadsheet would turn `5/3`, `5-3` or `5:3` into a date or a time.
"""

import re
from pathlib import Path
from typing import NamedTuple

from ecs_game import GameFileError, read_text

EMPTY, SOLID = 0, 1
MOST_COLUMNS, MOST_ROWS, HIGHEST_NUMBER, MOST_HITS = 100, 60, 999, 9
MOST_CHARACTERS = 1_000_000
BUILT_IN = sorted((Path(__file__).parent / "levels").glob("*.txt"))

_CELL = re.compile(r"[^\s,;]+")
_BRICK = re.compile(r"([0-9]{1,3})(?:[xX\N{MULTIPLICATION SIGN}]([0-9]{0,9}))?")
_COMMENT = re.compile(r"#(?![A-Z/0]+[!?]|N/A).*")  # a spreadsheet's #REF! or #N/A is a bad cell, and no comment


class Cell(NamedTuple):
    """A place in a level: the `number` that its file gives, and the `hits` that its brick takes."""

    number: int
    hits: int = 1


Level = tuple[tuple[Cell, ...], ...]


def read_level(path: str | Path) -> Level:
    """Spaces, tabs, commas or semicolons part the cells. Blank lines are skipped, and short rows end in empties."""
    text = read_text(path)
    if len(text) > MOST_CHARACTERS:
        raise GameFileError(f"{path} has over {MOST_CHARACTERS:,} characters, the limit. Is it the right file?")
    rows: list[tuple[Cell, ...]] = []
    for number, line in enumerate(text.split("\n"), start=1):
        if row := _read_row(_COMMENT.sub("", line), f"{path}, line {number}"):
            rows.append(row)
        if len(rows) > MOST_ROWS:
            raise GameFileError(f"{path}, line {number}: a level has at most {MOST_ROWS} rows. Remove some.")
    if not any(cell.number > SOLID for row in rows for cell in row):
        raise GameFileError(f"{path} has no breakable brick, so it cannot be played. Put in a number from 2 up.")
    width = max(map(len, rows))
    return tuple(row + (Cell(EMPTY),) * (width - len(row)) for row in rows)


def _read_row(line: str, place: str) -> tuple[Cell, ...]:
    cells: list[Cell] = []
    end = 0
    for match in _CELL.finditer(line):
        text, where = match[0].strip('"').removesuffix(".0"), f"{place}, column {match.start() + 1}"
        # Spreadsheets write nothing for an empty cell: each comma beyond the one that parts two cells is one.
        cells += [Cell(EMPTY)] * max(len(re.findall("[,;]", line[end : match.start()])) - bool(cells), 0)
        end = match.end()
        cells.append(_read_cell(text, where))
        if len(cells) > MOST_COLUMNS:
            raise GameFileError(f"{where}: a row has at most {MOST_COLUMNS} cells. Remove some.")
    return tuple(cells)


def _read_cell(text: str, place: str) -> Cell:
    if not (brick := _BRICK.fullmatch(text)):
        raise GameFileError(
            f"{place}: {text[:20]!r} is not a brick. Use 0 (empty), 1 (solid), 2 to {HIGHEST_NUMBER} (breakable) "
            "or 5x3 (a 5 that takes 3 hits), with spaces between them."
        )
    number, hits = int(brick[1]), brick[2]
    if hits is None:
        return Cell(number)
    if number <= SOLID:
        raise GameFileError(
            f"{place}: {text!r} gives hits to a cell that cannot break. Write {number}, or use 2 and up."
        )
    if not 1 <= int(hits or 0) <= MOST_HITS:
        raise GameFileError(f"{place}: {text!r} needs 1 to {MOST_HITS} hits after the x, as in {number}x3.")
    return Cell(number, int(hits))
