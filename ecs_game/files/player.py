"""A player's saves and settings, as named bytes."""

from collections.abc import Mapping


class PlayerFiles:
    """The one way to a player's saves and settings, so that a replay can hold them. This kind lives in memory."""

    def __init__(self, contents: Mapping[str, bytes] | None = None) -> None:
        self.contents = dict(contents or {})

    def read(self, name: str) -> bytes | None:
        return self.contents.get(name)

    def write(self, name: str, data: bytes | None) -> None:
        """None deletes the file."""
        if data is None:
            self.contents.pop(name, None)
        else:
            self.contents[name] = data


class ScratchFiles(PlayerFiles):
    """Reads through to the real files, and keeps what is written to itself."""

    def __init__(self, real: PlayerFiles) -> None:
        super().__init__()
        self.real = real
        self.known: dict[str, bytes | None] = {}

    def read(self, name: str) -> bytes | None:
        return self.known[name] if name in self.known else self.real.read(name)

    def write(self, name: str, data: bytes | None) -> None:
        self.known[name] = data
