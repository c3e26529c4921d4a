"""Absolute paths that a world holds as text, such as the images of a Tiled map. They follow a game that is moved."""

import filecmp
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...core.scalars import is_absolute_path
from .catalog import TAG

GAME_TEXT = "game path as text"


def encode_text(text: str, folder: Path) -> Any:
    """Text as it is, unless it leads into the game's folder."""
    if not text.startswith((str(folder), folder.as_posix())):
        return text
    rest = text[len(str(folder)) :].replace(os.sep, "/")
    if rest[:1] not in ("", "/"):
        return text
    return {TAG: GAME_TEXT, "value": rest} | ({} if text.startswith(folder.as_posix()) else {"backslashes": True})


def decode_text(rest: str, backslashes: bool, folder: Path) -> str:
    text = folder.as_posix() + rest
    return text.replace("/", os.sep) if backslashes else text


def found_again(text: str, folder: Path) -> str:
    """Where a file that a world of version 1 names is now. Such a save does not say where the game was.

    The longest end of the path that names a file in the game is taken, unless the old file is there and differs.
    """
    if not is_absolute_path(text) or Path(text).is_relative_to(folder):
        return text
    names = text.replace("\\", "/").split("/")[1:]
    ends = (names[start:] for start in range(max(len(names) - 32, 0), len(names)))
    candidates = (folder.joinpath(*end) for end in ends if ".." not in end)
    found = next(filter(os.path.isfile, candidates), None)
    if found is None:
        return text
    with suppress(OSError, ValueError):  # the old file is gone
        if not filecmp.cmp(text, found, shallow=False):
            return text
    return found.as_posix()
