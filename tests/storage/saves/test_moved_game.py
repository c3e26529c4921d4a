"""Paths into the game's folder follow it, also when they are text."""

import json

import pytest

from ecs_game import Saves, World
from ecs_game.components import Label, TileLayer
from ecs_game.runtime.seats import seat_of

SAVES = Saves("game")


def world_in(folder, saves_of=None):
    world = World()
    seat_of(world).files.folder = folder
    if saves_of is not None:
        seat_of(world).files.player = seat_of(saves_of).files.player
    return world


def texts_in(folder):
    return [str(folder / "art" / "a.png"), (folder / "b.png").as_posix(), f"{folder.as_posix()}/./c/../d.png"]


def test_a_map_that_was_named_by_an_absolute_path_finds_its_images(editor, world, tmp_path):
    seat_of(world).files.folder = tmp_path
    ground = editor.spawn(tmp_path / editor.tmx()).layers["ground"]
    SAVES.save_world(world, "slot")
    moved = world_in(tmp_path / "renamed", world)
    SAVES.load_world(moved, "slot")
    assert moved.get(ground, TileLayer)[0, 0].image.file == (tmp_path / "renamed/sheet.png").as_posix()
    assert moved.state_hash() == world.state_hash()


def test_text_moves_only_if_it_leads_into_the_game(tmp_path):
    old, new = tmp_path / "game", tmp_path / "renamed"
    others = [str(tmp_path / "game2" / "a.png"), "/help", "art/a.png"]
    world = world_in(old)
    world.add_resource([*texts_in(old), str(old), *others])
    SAVES.save_world(world, "world")
    SAVES.write(world, "data", dict.fromkeys(world.resource(list), 1))
    moved = world_in(new, world)
    SAVES.load_world(moved, "world")
    assert moved.resource(list) == list(SAVES.read(moved, "data", {})) == [*texts_in(new), str(new), *others]


@pytest.mark.parametrize(
    ("version", "saved", "loaded"),
    [
        (1, "/gone/game/art/a.png", "{game}/art/a.png"),
        (1, "/gone/game/a.png", "{game}/a.png"),
        (1, "C:\\Gone\\game\\art\\a.png", "{game}/art/a.png"),
        (1, "{root}/copy/a.png", "{game}/a.png"),
        (1, "{root}/other/a.png", None),
        (1, "/gone/game/b.png", None),
        (1, "/gone/../other/a.png/x", None),
        (1, "/a.png", None),
        (2, "/gone/game/a.png", None),
    ],
)
def test_a_world_of_version_1_looks_for_its_files_in_the_game(tmp_path, version, saved, loaded):
    for name, contents in {"game/a.png": "a", "game/art/a.png": "b", "copy/a.png": "a", "other/a.png": "c"}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(contents)
    folders = {"root": tmp_path.as_posix(), "game": (tmp_path / "game").as_posix()}
    world = world_in(tmp_path / "game")
    entity = world.spawn(Label("", font=saved.format(**folders)))
    SAVES.save_world(world, "slot")
    files = seat_of(world).files.player
    files.write("game/slot.json", json.dumps(json.loads(files.read("game/slot.json")) | {"version": version}).encode())
    SAVES.load_world(world, "slot")
    assert world.get(entity, Label).font == (loaded or saved).format(**folders)
