"""`transient()` outside dataclasses."""

import json
from dataclasses import dataclass

import pygame
import pytest

from ecs_game import Saves, World, transient
from ecs_game.cli import main
from ecs_game.testing import Trace


class Portrait:
    image = transient()
    cache: dict = transient(default_factory=dict)

    def __init__(self, name, image=None):
        self.name = name
        if image is not None:
            self.image = image


class Framed(Portrait):
    pass


@dataclass
class Titled(Portrait):
    name: str
    image: object = transient()


class Frames(list):
    image = transient()

    def __init__(self, name, image=None):
        self.append(name)
        self.image = image


def world_of(*components):
    world = World()
    for component in components:
        world.spawn(component)
    return world


def test_the_default_is_read_until_one_is_set():
    one, other = Portrait("a"), Portrait("b")
    one.cache["key"] = 1
    assert (one.image, one.cache, other.cache, Portrait("c", 5).image) == (None, {"key": 1}, {}, 5)


@pytest.mark.parametrize("kind", [Portrait, Framed, Titled, Frames])
def test_it_is_neither_hashed_nor_copied(kind):
    image = pygame.Surface((1, 1))
    world = world_of(kind("hero", image), kind("foe"), [kind("inner", image)])
    assert world.state_hash() == world_of(kind("hero"), kind("foe"), [kind("inner")]).state_hash()
    assert world.state_hash() != world_of(kind("other"), kind("foe"), [kind("inner")]).state_hash()
    world.restore(world.snapshot())
    assert (world.get(1, kind).image, world.get(2, kind).image, world.get(3, list)[0].image) == (image, None, image)


@pytest.mark.parametrize("count", [1, 60])
def test_it_is_not_saved(count):
    world = world_of(*(Portrait("hero", pygame.Surface((1, 1))) for _ in range(count)))
    saves = Saves("game", [Portrait])
    saves.save_world(world, "slot")
    saves.load_world(world, "slot")
    assert [(each.name, each.image, each.cache) for _, each in world.query(Portrait)] == [("hero", None, {})] * count


def test_it_is_not_traced():
    world = world_of(Portrait("hero", 1))
    with Trace(world) as trace:
        world.get(1, Portrait).image = 2
    assert trace.last_change(1, Portrait) is None


@pytest.mark.parametrize("capture", [World.snapshot, World.state_hash])
def test_setting_a_field_to_it_is_explained(capture):
    with pytest.raises(TypeError, match=r"Portrait\.name was set to transient\(\).* in the body of its class"):
        capture(world_of(Portrait(transient())))


GAME = """
import pygame
from ecs_game import Scene, transient

class Sprite:
    {mark}
    def __init__(self):
        self.image = pygame.Surface((4, 4))
        self.clock = pygame.time.Clock()

class Ported(Scene):
    def setup(self, world):
        world.spawn(Sprite())
"""


@pytest.mark.parametrize("mark", ["", "clock = transient()"])
def test_a_headless_game_may_keep_what_is_no_data_in_a_component(tmp_path, capsys, mark):
    path = tmp_path / f"ported_{len(mark)}.py"
    path.write_text(GAME.format(mark=mark))
    assert main(["run", str(path), "--headless", "--ticks", "3", "--json"]) == 0
    printed = capsys.readouterr()
    report = json.loads(printed.out)
    assert (report["ticks"], report["state_hash"] is not None) == (3, bool(mark))
    assert printed.err == (
        ""
        if mark
        else "ecs-game: warning: The report has no state_hash. Entity 1: Sprite.clock holds a Clock, which cannot be "
        "captured. Keep plain data there, or declare the field in the body of its class as `name: Type = transient()` "
        "to leave it out of the state.\n"
    )
