"""The pictures of the guides that no gallery example suits."""

from contextlib import closing, suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
from PIL import Image

from ecs_game import Atlas, Scene, Window, World
from ecs_game.components import Acceleration, Button, Collider, Label, Position, Renderable, Velocity
from ecs_game.scenes import Breakout, Platformer
from ecs_game.systems import add_standard_systems, spawn_menu
from ecs_game.testing import Driver, assert_image_matches

from .tools import (
    BLUE,
    GREEN,
    MIST,
    NIGHT,
    RED,
    ROOT,
    SLATE,
    YELLOW,
    Pictures,
    Trail,
    frame_after,
    image_of,
    output_of,
)

PLATFORMER = ROOT / "scenes" / "platformer"
HERO = Atlas(PLATFORMER / "assets" / "hero.png", 64)


def spawn_caption(world: World, x: float, y: float, text: str) -> None:
    world.spawn(Position(x, y), Label(text, MIST, size=15))


class Responses(Scene):
    window = Window(size=(800, 240), background=NIGHT)

    def setup(self, world: World) -> None:
        add_standard_systems(world)
        for column, text in enumerate(["bounce=0", "bounce=1", "sensor=True", "one_way=True"]):
            spawn_caption(world, 100 + 200 * column, 218, text)
        for x, bounce in (100, 0), (300, 1):
            world.spawn(Position(x, 184), Collider.box(170, 12), Renderable(SLATE))
            world.spawn(Position(x - 72, 30), Velocity(144, 278), Collider.circle(9, bounce=bounce), Renderable(YELLOW))
        world.spawn(Position(500, 105), Collider.box(170, 44, sensor=True), Renderable(GREEN, outline=2))
        world.spawn(Position(428, 30), Velocity(144, 150), Collider.circle(9), Renderable(YELLOW))
        world.spawn(Position(700, 105), Collider.box(170, 8, one_way=True), Renderable(SLATE))
        world.spawn(
            Position(628, 185), Velocity(144, -680), Acceleration(0, 1400), Collider.circle(9), Renderable(YELLOW)
        )


def responses() -> Image.Image:
    with closing(Driver(Responses())) as game:
        trail = Trail(game, every=5)
        trail.follow(60)
        return trail.picture()


class Looks(Scene):
    window = Window(size=(800, 280), background=NIGHT)

    def setup(self, world: World) -> None:
        add_standard_systems(world)
        hero = HERO[0, 0]
        looks = {
            "size": Renderable(RED, size=(80, 56)),
            "rounding": Renderable(YELLOW, size=(80, 56), rounding=16),
            "radius": Renderable(GREEN, radius=34),
            "outline": Renderable(BLUE, radius=34, outline=5),
            "blend": Renderable(RED, radius=34, blend="add"),
            "points": Renderable(GREEN, points=[(36, 0), (-28, 26), (-14, 0), (-28, -26)]),
            "Label": Label("Hello", size=34, outline=3, outline_color=SLATE),
            "image": Renderable(image=hero),
            "flip_x": Renderable(image=hero, flip_x=True),
            "scale": Renderable(image=hero, scale=(1.6, 1)),
            "rotation": Renderable(image=hero, rotation=30),
            "color": Renderable(BLUE, image=hero),
            "flash": Renderable(image=hero, flash="white"),
            "opacity": Renderable(image=hero, opacity=0.4),
        }
        for index, (text, look) in enumerate(looks.items()):
            x, y = 64 + 112 * (index % 7), 60 + 130 * (index // 7)
            if text == "blend":
                world.spawn(Position(x + 16, y + 10), Renderable("blue", size=(56, 56)))
            world.spawn(Position(x, y), look)
            spawn_caption(world, x, y + 58, text)


class Frames(Scene):
    window = Window(size=(640, 130), background=NIGHT)

    def setup(self, world: World) -> None:
        add_standard_systems(world)
        for frame in range(8):
            world.spawn(Position(54 + 76 * frame, 52), Renderable(image=HERO[frame, 1]))
            spawn_caption(world, 54 + 76 * frame, 106, str(frame))


class Menu(Scene):
    window = Window(size=(480, 350), background=NIGHT)

    def setup(self, world: World) -> None:
        add_standard_systems(world)
        world.spawn(Position(240, 70), Label("The Long\nWay Down", size=44, hud=True))
        _, load, _ = spawn_menu(world, (240, 180), ["New game", "Continue", "Quit"])
        world.get(load, Button).enabled = False


def overlay() -> Image.Image:
    with closing(Driver(Platformer())) as game:
        game.hold("right", 60)
        game.press("pause")
        game.step(30)
        return image_of(game.frame()).resize((560, 420), Image.Resampling.LANCZOS)


def tiled_map() -> Image.Image:
    level = Image.open(BytesIO(output_of("map", PLATFORMER / "levels" / "pond.tmx", "--screenshot", suffix=".png")))
    image = Image.alpha_composite(Image.new("RGBA", level.size, "#98d1fa"), level.convert("RGBA"))
    image.thumbnail((800, 800), Image.Resampling.LANCZOS)
    return image


def failed_comparison() -> Image.Image:
    with TemporaryDirectory() as folder, closing(Driver(Breakout(), autoplay=True)) as game:
        game.step(400)
        pygame.image.save(game.frame(), reference := Path(folder, "opening.png"))
        game.step(200)
        with suppress(AssertionError):
            assert_image_matches(game.frame(), reference)
        image = Image.open(reference.with_suffix(".failed.png"))
        image.thumbnail((900, 900), Image.Resampling.LANCZOS)
        return image


PICTURES: Pictures = {
    "responses.png": responses,
    "looks.png": lambda: frame_after(Looks(), 1),
    "frames.png": lambda: frame_after(Frames(), 1),
    "menu.png": lambda: frame_after(Menu(), 2),
    "overlay.png": overlay,
    "tiled.png": tiled_map,
    "failed-comparison.png": failed_comparison,
}
