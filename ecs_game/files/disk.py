"""The player's real files."""

import os
import time
from contextlib import suppress
from pathlib import Path

from ..errors import GameFileError
from .game import MOST_BYTES
from .player import PlayerFiles

_ABANDONED = 3600  # seconds. A younger draft may belong to another copy of the game, which is still writing it.


def data_folder() -> Path:
    """Where the folders of all games lie. It starts with `~` if the user has no home folder."""
    from platformdirs import user_data_path  # imported late: most runs never need it

    try:
        return user_data_path("ecs-game", appauthor=False)
    except RuntimeError:  # its older releases leave the `~` in place themselves
        return Path("~", "ecs-game")


def files_for_a_window() -> PlayerFiles:
    """The real files, unless a test opened the window, in its own process or in one that it started.

    A test runner's plugin puts into ECS_GAME_TEST_VARIABLE the name of a variable that is set while a test runs.
    """
    if os.environ.get("ECS_GAME_TEST_VARIABLE") in set(os.environ):
        return PlayerFiles()
    folder = data_folder()
    return _HomelessFiles() if folder.parts[0] == "~" else DiskFiles(folder)


class _HomelessFiles(PlayerFiles):
    """With nowhere to save, a game still plays."""

    def write(self, name: str, data: bytes | None) -> None:
        if data is not None:
            raise GameFileError(f"{name} cannot be written: this user has no home folder. Set HOME, and start again.")


class DiskFiles(PlayerFiles):
    """Writes a draft beside the file and then renames it, so that the file is always whole. Raises `OSError`."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder

    def read(self, name: str) -> bytes | None:
        try:
            with (self.folder / name).open("rb") as file:
                return file.read(min(os.fstat(file.fileno()).st_size, MOST_BYTES) + 1)
        except FileNotFoundError:
            return None

    def write(self, name: str, data: bytes | None) -> None:
        path = self.folder / name
        if data is None:
            path.unlink(missing_ok=True)
            return
        import tempfile  # imported late: it would slow every start

        path = path.resolve()  # a link, as to a synchronised folder, stays one
        path.parent.mkdir(parents=True, exist_ok=True)
        _remove_abandoned_drafts(path)
        handle, draft = tempfile.mkstemp(".draft", f".{path.name}.", path.parent)
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(handle)  # or a power cut could keep the new name and lose the contents
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)


def _remove_abandoned_drafts(path: Path) -> None:
    for draft in path.parent.glob(f".{path.name}.*.draft"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED:
                draft.unlink()
