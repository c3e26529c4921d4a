"""A surface's pixels are no state, but a save stores them."""

from dataclasses import dataclass
from enum import Enum

import pytest

from ecs_game import GameFileError, Saves
from ecs_game.components import Animation, Clip, Renderable
from ecs_game.graphics.backend import pygame
from ecs_game.storage.replay.checks import checks_of
from ecs_game.storage.saves import encoding


class Surface(Enum):  # a game's own, of the same name
    ICE = 1


@dataclass
class Ground:
    kind: Surface
    picture: pygame.Surface


SAVES = Saves("game", [Ground])


def painted(color=(10, 20, 30, 40), size=(3, 2)):
    surface = pygame.Surface(size, pygame.SRCALPHA)
    surface.fill(color)
    return surface


def test_a_snapshot_shares_a_surface_and_hashes_and_checks_ignore_its_pixels(world):
    entity = world.spawn(Renderable(image=(surface := painted())), Animation({"a": Clip([surface])}))
    snapshot, before = world.snapshot(), (world.state_hash(), checks_of(world))
    surface.fill("red")
    assert (world.state_hash(), checks_of(world)) == before
    world.get(entity, Renderable).image = None
    assert world.state_hash() != before[0] and checks_of(world) != before[1]
    world.restore(snapshot)
    assert world.get(entity, Renderable).image is world.get(entity, Animation).image is surface


@pytest.mark.parametrize("count", [1, 40])
def test_a_save_keeps_the_pixels_once_and_what_was_shared(world, disk, count):
    surface = painted()
    surface.set_at((2, 1), "red")
    for _ in range(count):
        world.spawn(Renderable(image=surface))
    ground = world.spawn(Ground(Surface.ICE, surface))
    before = world.state_hash()
    SAVES.save_world(world, "slot")
    SAVES.load_world(world, "slot")
    loaded = world.get(ground, Ground).picture
    assert loaded is not surface and all(look.image is loaded for _, look in world.query(Renderable))
    assert pygame.image.tobytes(loaded, "RGBA") == pygame.image.tobytes(surface, "RGBA")
    assert world.state_hash() == before and disk["slot"].read_text().count('"rgba"') == 1


def test_a_color_key_becomes_transparency_and_an_empty_surface_survives(world):
    keyed = pygame.Surface((2, 1))
    keyed.set_at((1, 0), "red")
    keyed.set_colorkey("black")
    entities = [world.spawn(Renderable(image=image)) for image in (keyed, painted(size=(0, 4)))]
    SAVES.save_world(world, "slot")
    SAVES.load_world(world, "slot")
    keyed, empty = (world.get(entity, Renderable).image for entity in entities)
    assert (keyed.get_at((0, 0)).a, keyed.get_at((1, 0)), empty.get_size()) == (0, (255, 0, 0, 255), (0, 4))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"width": 3', '"width": 4', "its pixels do not fill 4 x 2"),
        ('"width": 3', '"width": 99999999', "it is 99999999 x 2 pixels"),
        ('"rgba": "', '"rgba": "AAAA', "its pixels do not fill 3 x 2"),
    ],
)
def test_a_damaged_surface_is_refused(world, disk, old, new, cause):
    world.spawn(Renderable(image=painted()))
    SAVES.save_world(world, "slot")
    disk.edit("slot", old, new)
    with pytest.raises(GameFileError, match=rf"this pygame.Surface is damaged \({cause}\)"):
        SAVES.load_world(world, "slot")


def test_a_surface_that_could_not_be_loaded_is_not_saved(world, monkeypatch):
    monkeypatch.setattr(encoding, "MOST_PIXELS", 5)
    world.spawn(Renderable(image=painted()))
    with pytest.raises(
        TypeError, match=r"Entity 1: Renderable\.image is a Surface of over 5 pixels\. Use an image file"
    ):
        SAVES.save_world(world, "slot")
