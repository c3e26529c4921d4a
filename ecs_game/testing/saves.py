"""The saves that a test starts a game with."""

from pathlib import Path

from ..core.world import World
from ..files.player import PlayerFiles
from ..runtime.seats import seat_of
from .running import current_test


def copy_of(source: World | Path | None) -> PlayerFiles:
    """The saves of a world, or of a folder laid out as GAME/SLOT.json. A relative one starts from the test's."""
    if source is None:
        return PlayerFiles()
    if isinstance(source, World):
        return PlayerFiles(seat_of(source).files.player.contents)
    if not isinstance(source, str | Path):
        raise TypeError(f"saves is {source!r}. Give the world that has them, such as game.world, or a folder.")
    folder = current_test().folder / source
    found = {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.glob("*/*.json")}
    if not found:
        raise ValueError(f"There are no saves in {folder}. Lay them out in it as GAME/SLOT.json.")
    return PlayerFiles(found)
