"""One saved file: its name, its envelope and its errors."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ...errors import GameFileError
from ...files.disk import DiskFiles
from ...files.documents import member, parse_json, require_format
from ...files.game import MOST_BYTES, decode
from ...files.player import PlayerFiles
from .data import FORMAT as DATA_FILE
from .worlds import FORMAT as SAVED_WORLD

_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")  # lower case only, because some disks ignore case
_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")
_CALLS = {DATA_FILE: "read and write", SAVED_WORLD: "load_world and save_world"}


class _OtherKindError(GameFileError):
    """A sound file was opened with the calls for the other format."""


def require_name(role: str, name: object) -> None:
    if not (isinstance(name, str) and _NAME.fullmatch(name)):
        raise ValueError(
            f"The {role} name is {name!r}. Use up to 64 of a-z, 0-9, '-' and '_', and start with a letter or digit."
        )
    if _DEVICES.fullmatch(name):
        raise ValueError(f"The {role} name {name!r} is reserved on Windows. Choose another.")


class Slot:
    """Messages leave the folder to a note, so that a game which shows one does the same in a replay."""

    def __init__(self, files: PlayerFiles, game: str, slot: str, game_version: int) -> None:
        require_name("slot", slot)
        self.files, self.name, self.game_version = files, f"{game}/{slot}.json", game_version

    def read(self) -> bytes | None:
        try:
            return self.files.read(self.name)
        except OSError as error:
            raise self._failure(f"cannot be read: {error.strerror}. Check the file and its permissions.") from None

    def write(self, data: bytes | None) -> None:
        try:
            self.files.write(self.name, data)
        except OSError as error:
            raise self._failure(
                f"cannot be written: {error.strerror}. Any earlier save is unharmed. "
                "Free some space or check the folder's permissions, and try again."
            ) from None

    def open(self, data: bytes, form: str, newest: int) -> dict[str, Any]:
        """The document in a file, if this release of the framework and of the game can read it."""
        if len(data) > MOST_BYTES:
            raise GameFileError(f"{self.name} is larger than {MOST_BYTES / 2**20:g} MB.")
        document: dict[str, Any] = parse_json(decode(data, self.name), self.name)
        for other, calls in _CALLS.items():
            if other != form and isinstance(document, dict) and document.get("format") == other:
                raise _OtherKindError(f"is an {other}. Use {calls} for this slot, or name another slot.")
        require_format(document, form, newest, self.name)
        version = document["game_version"] = member(document, "game_version", int, self.name)
        if version > self.game_version:
            raise GameFileError(
                f"{self.name} is from a later release of the game: its version is {version}, "
                f"and this one reads up to {self.game_version}. Upgrade the game."
            )
        return document

    def as_bytes(self, document: dict[str, Any], levels: int) -> bytes:
        """JSON with an item a line, down to so many levels. A lone surrogate becomes its JSON escape."""
        data = (_laid_out(document, levels, "\n") + "\n").encode(errors="backslashreplace")
        if len(data) > MOST_BYTES:
            raise self._failure(f"would be larger than {MOST_BYTES / 2**20:g} MB. Save less.")
        return data

    def envelope(self, form: str, version: int) -> dict[str, Any]:
        return {"format": form, "version": version, "game_version": self.game_version}

    @contextmanager
    def left_alone(self) -> Iterator[None]:
        """Add the way out to what is found wrong with the file. It is never to delete it: the code may be at fault."""
        way_out = "The file is left as it is. To start again, move it elsewhere."
        try:
            yield
        except _OtherKindError as error:
            raise self._failure(str(error)) from None
        except GameFileError as error:
            raise self._failure(f"{error} {way_out}", named=True) from None
        except RecursionError:
            raise self._failure(f"is nested too deeply. {way_out}") from None

    def _failure(self, message: str, named: bool = False) -> GameFileError:
        error = GameFileError(message if named else f"{self.name} {message}")
        if isinstance(self.files, DiskFiles):
            error.add_note(f"The file is {self.files.folder / self.name}")
        return error


def _laid_out(node: Any, levels: int, margin: str) -> str:
    if not (levels and node and type(node) in (list, dict)):
        return json.dumps(node, ensure_ascii=False)
    inner = margin + "  "
    if type(node) is list:
        return "[" + ",".join(inner + _laid_out(item, levels - 1, inner) for item in node) + margin + "]"
    lines = (f"{inner}{_laid_out(key, 0, '')}: {_laid_out(item, levels - 1, inner)}" for key, item in node.items())
    return "{" + ",".join(lines) + margin + "}"
