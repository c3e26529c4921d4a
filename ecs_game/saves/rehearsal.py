"""Keeps ticks that are run again from writing the player's files again."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..files import GameFiles, PlayerFiles


class _Scratch(PlayerFiles):
    def __init__(self, real: PlayerFiles) -> None:
        super().__init__()
        self._real = real
        self._written: dict[str, bytes | None] = {}

    def read(self, name: str) -> bytes | None:
        return self._written[name] if name in self._written else self._real.read(name)

    def write(self, name: str, data: bytes | None) -> None:
        self._written[name] = data


@contextmanager
def rehearsing(files: GameFiles) -> Iterator[None]:
    real, files.player = files.player, _Scratch(files.player)
    try:
        yield
    finally:
        files.player = real
