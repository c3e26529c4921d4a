"""The one place where a game's files are found and read."""

import io
import json
import os
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import GameFileError, did_you_mean
from .player import PlayerFiles, ScratchFiles

MOST_BYTES = 256 * 2**20

_NAME_WITH_LETTERS = re.compile(r"[^/\\]*[A-Za-z][^/\\]*")


@dataclass
class GameFiles:
    """The files of one running game. Relative paths start from `folder`."""

    folder: Path
    opened: set[Path] = field(default_factory=set, kw_only=True)  # each file asked for, even a missing one
    player: PlayerFiles = field(default_factory=PlayerFiles, kw_only=True)
    on_text: Callable[[Path, str], None] | None = field(default=None, kw_only=True)  # called with each text file

    @contextmanager
    def in_use(self) -> Iterator[None]:
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)

    @contextmanager
    def rehearsing(self) -> Iterator[None]:
        """Keep ticks that are run again from writing the player's files again."""
        real, self.player = self.player, ScratchFiles(self.player)
        try:
            yield
        finally:
            self.player = real


_current: ContextVar[GameFiles | None] = ContextVar("game files", default=None)


_stand_in: ContextVar[tuple[Path, Path] | None] = ContextVar("working folder and game's folder", default=None)


# Each may name the game's folder, given the file of its first scene. `ecs_game.testing` adds one for test files.
FOLDER_RULES: list[Callable[[Path], Path | None]] = []


@contextmanager
def standing_in(folder: Path) -> Iterator[None]:
    """Outside a game, start paths from `folder`, unless the working folder is changed on purpose meanwhile."""
    token = _stand_in.set((Path.cwd(), folder))
    try:
        yield
    finally:
        _stand_in.reset(token)


def locate(path: str | Path) -> Path:
    """Where a path leads: from the running game's folder or, outside a game, from the working folder."""
    if (files := _current.get()) is not None:
        return files.folder / path
    if isinstance(path, Path) and path.is_absolute():
        return path
    working, stand_in = Path.cwd(), _stand_in.get()
    return (stand_in[1] if stand_in and stand_in[0] == working else working) / path


def read_bytes(path: str | Path, most: int = MOST_BYTES) -> bytes:
    """A game file's contents, if there are at most `most` bytes of them."""
    found = locate(path)
    if (running := _current.get()) is not None:
        running.opened.add(found)
    _require_same_case(path, found)
    try:
        if found.is_dir():
            raise GameFileError(f"{path} is a folder. Name a file in it.")
        with found.open("rb") as file:
            size = found.stat().st_size  # 0 for a pipe, whatever it holds
            data = b"" if size > most else file.read((size or most) + 1)
    except (FileNotFoundError, NotADirectoryError):
        raise GameFileError(_missing(path, found)) from None
    except (OSError, ValueError) as error:
        raise GameFileError(f"{path} cannot be read: {getattr(error, 'strerror', error)}.") from None
    if max(size, len(data)) > most:
        raise GameFileError(
            f"{path} is larger than {most / 2**20:g} MB, the limit for such a file. Is it the right one?"
        )
    return data


def read_text(file: str | Path) -> str:
    """A text file of the game, with `\\n` line ends, whether it was saved as UTF-8 or UTF-16, with a BOM or not.

    A relative path starts from the game's folder. Raises `GameFileError` if it is missing or is not text.
    """
    text = decode(read_bytes(file), file)
    if (running := _current.get()) is not None and running.on_text is not None:
        running.on_text(locate(file), text)
    return text


def decode(data: bytes, path: str | Path) -> str:
    """Text with `\\n` line ends, from UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    try:
        return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)).read()
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise GameFileError(f"{path}, line {line}: this is not UTF-8 or UTF-16 text. Save it as UTF-8.") from None


def _require_same_case(path: str | Path, found: Path) -> None:
    """Windows and macOS would open "Hero.png" as "hero.png", and the game would then fail only on Linux."""
    if _tells_case_apart(str(found)):
        return
    trusted = locate("")  # the game does not choose how the path to its own folder is spelt
    for step in [*reversed(found.parents), found]:
        if step.name in ("", "..") or trusted.is_relative_to(step):
            continue
        try:
            names = [entry.name for entry in step.parent.iterdir()]
        except (OSError, ValueError):  # opening the file will say what is wrong, if anything is
            continue
        if step.name in names:
            continue
        wanted = unicodedata.normalize("NFC", step.name)  # macOS may list an accent apart from its letter
        listed = sorted(unicodedata.normalize("NFC", name) for name in names)
        twin = next((name for name in listed if name.lower() == wanted.lower()), None)
        if twin is not None and wanted not in listed:
            raise GameFileError(
                f"{path}: {step.name!r} is spelt {twin!r} in {step.parent}. "
                "Make the letter case the same, because Linux tells the two apart."
            )


def _tells_case_apart(path: str) -> bool:
    """Whether the path exists, and no longer does with any one name in the other case. That saves listing folders."""
    if "\0" in path or not path.isascii() or not os.access(path, os.F_OK):
        return False
    others = (path[: name.start()] + name[0].swapcase() for name in _NAME_WITH_LETTERS.finditer(path))
    return not any(os.access(other, os.F_OK) for other in others)


def _missing(path: str | Path, found: Path) -> str:
    folder = next((parent for parent in found.parents if parent.is_dir()), None)
    if folder is None:
        return f"{path} does not exist: there is no drive {found.drive} here. Give a path from the game's folder."
    name = found.relative_to(folder).parts[0]
    try:
        hint = did_you_mean(name, sorted(entry.name for entry in folder.iterdir()))
    except OSError:
        hint = ""
    return f"{path} does not exist: there is no {name!r} in {folder}.{hint}"
