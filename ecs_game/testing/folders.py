"""Where the files of a game are, seen from its tests."""

import sys
from pathlib import Path


def folder_of_test(file: Path) -> Path:
    """The game's folder for a test file: the one that holds its `tests` folder, or else the file's own."""
    for folder in file.parents:
        is_a_games = any((folder.parent / name).is_file() for name in ("main.py", "pyproject.toml"))
        if folder.name in ("tests", "test") and (folder == file.parent or is_a_games):
            return folder.parent
    return file.parent


def folder_of_scene_in_test(file: Path) -> Path | None:
    """The game's folder for a scene that is defined in this file, if that is one of pytest's."""
    is_test = file.match("test_*.py") or file.match("*_test.py") or file.stem == "conftest"
    return folder_of_test(file) if is_test and "pytest" in sys.modules else None
