"""A picture of each file in examples/gallery. A function of the file's name plays it up to a good moment."""

from collections.abc import Callable
from contextlib import closing
from functools import partial

from PIL import Image

from ecs_game import Input
from ecs_game.testing import Driver

from .tools import ROOT, Pictures, Trail, image_of, scene_in

Script = Callable[[Driver], Trail | None]


def bridge(game: Driver) -> None:
    for place in (250, 190), (300, 200), (345, 200), (280, 140), (325, 140), (440, 20):
        game.click(place)
        game.step(25)


def digging(game: Driver) -> None:
    game.world.resource(Input).press("dig")
    tunnel = [(x, 110) for x in range(190, 400, 20)] + [(290 + 2 * step, 110 + step) for step in range(0, 140, 10)]
    for place in tunnel + [(x, 270) for x in range(560, 120, -20)]:
        game.move_pointer(place)
        game.step()


def easing(game: Driver) -> Trail:
    trail = Trail(game, every=6)
    trail.follow(54)
    return trail


def homing(game: Driver) -> Trail:
    trail = Trail(game, every=9)
    trail.follow(135)
    return trail


def maze(game: Driver) -> Trail:
    trail = Trail(game, every=30)
    trail.follow(180)
    return trail


def options(game: Driver) -> None:
    game.type("Zoë")
    game.choose("Gold")
    game.press("up")
    game.press("right")


def particles(game: Driver) -> None:
    game.step(80)
    game.click((350, 120))
    game.step(25)


def running(game: Driver) -> Trail:
    controls, trail = game.world.resource(Input), Trail(game, every=8)
    controls.press("right")
    trail.follow(56)
    controls.press("up")
    trail.follow(32)
    controls.release("up")
    trail.follow(8)
    controls.press("up")
    trail.follow(32)
    return trail


def waiting(ticks: int) -> Script:
    return lambda game: game.step(ticks)


SCRIPTS: dict[str, Script] = {
    "bridge": bridge,
    "dialogue": waiting(180),
    "digging": digging,
    "easing": easing,
    "fast_balls": waiting(40),
    "forest": waiting(1),
    "galaxy": waiting(180),
    "homing": homing,
    "maze": maze,
    "options": options,
    "orbits": waiting(30),
    "particles": particles,
    "ray_casts": waiting(1),
    "running": running,
    "scrolling": lambda game: game.hold("right", 150),
    "tumbling": waiting(90),
}


def picture_of(name: str) -> Image.Image:
    with closing(Driver(scene_in(ROOT / "examples" / "gallery" / f"{name}.py"))) as game:
        trail = SCRIPTS[name](game)
        return trail.picture() if trail else image_of(game.frame())


PICTURES: Pictures = {f"gallery/{name}.png": partial(picture_of, name) for name in SCRIPTS}
