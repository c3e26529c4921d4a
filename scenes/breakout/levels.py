"""Level files: rows of numbers. 0 is empty, 1 is solid, and 2 and up are breakable, by colour."""

import re
from pathlib import Path

from ecs_game import GameFileError, read_text

Level = tuple[tuple[int, ...], ...]

EMPTY, SOLID = 0, 1
MOST_COLUMNS, MOST_ROWS, HIGHEST_NUMBER = 100, 60, 999
BUILT_IN = sorted((Path(__file__).parent / "levels").glob("*.txt"))

_CELL = re.compile(r"[^\s,;]+")
_COMMENT = re.compile(r"#(?![A-Z/0]+[!?]|N/A).*")  # a spreadsheet's #REF! or #N/A is a bad cell, and no comment


def read_level(path: str | Path) -> Level:
    """Spaces, tabs, commas or semicolons part the cells. Blank lines are skipped, and short rows end in empties."""
    rows: list[tuple[int, ...]] = []
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if row := _read_row(_COMMENT.sub("", line), f"{path}, line {number}"):
            rows.append(row)
        if len(rows) > MOST_ROWS:
            raise GameFileError(f"{path}, line {number}: a level has at most {MOST_ROWS} rows. Remove some.")
    if not any(cell > SOLID for row in rows for cell in row):
        raise GameFileError(f"{path} has no breakable brick, so it cannot be played. Put in a number from 2 up.")
    width = max(map(len, rows))
    return tuple(row + (EMPTY,) * (width - len(row)) for row in rows)


def _read_row(line: str, place: str) -> tuple[int, ...]:
    cells: list[int] = []
    end = 0
    for match in _CELL.finditer(line):
        text, where = match[0].strip('"').removesuffix(".0"), f"{place}, column {match.start() + 1}"
        # Spreadsheets write nothing for an empty cell: each comma beyond the one that parts two cells is one.
        cells += [EMPTY] * max(len(re.findall("[,;]", line[end : match.start()])) - bool(cells), 0)
        end = match.end()
        if not (text.isascii() and text.isdecimal() and len(text) <= len(str(HIGHEST_NUMBER))):
            raise GameFileError(
                f"{where}: {text[:20]!r} is not a brick. Use 0 (empty), 1 (solid) or 2 to {HIGHEST_NUMBER} "
                "(breakable), with spaces between them."
            )
        cells.append(int(text))
        if len(cells) > MOST_COLUMNS:
            raise GameFileError(f"{where}: a row has at most {MOST_COLUMNS} cells. Remove some.")
    return tuple(cells)
