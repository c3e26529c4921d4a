import json

import pytest

from ecs_game.files.disk import DiskFiles
from ecs_game.runtime.seats import seat_of


class Folder:
    """The real files of the `world` fixture, for a game named "game"."""

    def __init__(self, root):
        self.path = root / "game"
        self.path.mkdir()

    def __getitem__(self, slot):
        return self.path / f"{slot}.json"

    def load(self, slot):
        return json.loads(self[slot].read_bytes())

    def edit(self, slot, old, new):
        text = self[slot].read_text(encoding="utf-8")
        assert old in text
        self[slot].write_text(text.replace(old, new, 1), encoding="utf-8")


@pytest.fixture
def disk(world, tmp_path):
    seat_of(world).files.player = DiskFiles(tmp_path)
    return Folder(tmp_path)
