"""What a spawner raises says where on the map its thing is."""

import json

import pytest

from ecs_game import GameFileError
from ecs_game.systems import spawn_text_map, spawn_tiled_map


def typed(world, folder, spawner):
    (folder / "cave.txt").write_text("\n  D\n")
    spawn_text_map(world, folder / "cave.txt", {"D": spawner}, 16)


def tiled(world, folder, spawner):
    layer = {"type": "objectgroup", "name": "things", "objects": [{"id": 4, "type": "door", "x": 0, "y": 0}]}
    sizes = {"width": 1, "height": 1, "tilewidth": 16, "tileheight": 16}
    (folder / "cave.tmj").write_text(json.dumps({"orientation": "orthogonal", "layers": [layer], **sizes}))
    spawn_tiled_map(world, folder / "cave.tmj", {"door": spawner})


MAPS = [(typed, "cave.txt, line 2, column 3"), (tiled, "cave.tmj, layer 'things', object 4")]


@pytest.mark.parametrize(("spawn", "place"), MAPS)
def test_a_refusal_starts_with_the_place(world, tmp_path, spawn, place):
    def door(world, thing):
        raise GameFileError("this door leads nowhere.")

    with pytest.raises(GameFileError) as raised:
        spawn(world, tmp_path, door)
    assert str(raised.value) == f"{tmp_path / place}: this door leads nowhere."


@pytest.mark.parametrize(("spawn", "place"), MAPS)
def test_a_bug_keeps_its_type_and_gets_a_note(world, tmp_path, spawn, place):
    with pytest.raises(ZeroDivisionError) as raised:
        spawn(world, tmp_path, lambda world, thing: 1 / 0)
    assert raised.value.__notes__ == [f"While spawning {tmp_path / place}."]
