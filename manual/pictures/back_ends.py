"""A script that draws one small scene on both back ends, in a window of three times its size. It needs a display."""

import sys
from contextlib import closing
from dataclasses import dataclass

import pygame
from PIL import Image

from ecs_game import Scene, Window, World
from ecs_game.components import Label, Position, Renderable
from ecs_game.runtime.game import Game
from ecs_game.runtime.window.display import Display
from ecs_game.systems import add_standard_systems

from .tools import BLUE, NIGHT, RED, YELLOW, image_of

SIZE = (390, 210)


@dataclass
class Sample(Scene):
    caption: str
    window = Window(size=(130, 70), background=NIGHT)

    def setup(self, world: World) -> None:
        add_standard_systems(world)
        world.spawn(Position(65, 16), Label(self.caption, size=13))
        world.spawn(Position(26, 46), Renderable(BLUE, radius=14, outline=3))
        world.spawn(Position(65, 46), Renderable(YELLOW, size=(28, 22), rounding=6))
        world.spawn(Position(104, 46), Renderable(RED, radius=14))


def drawn_by(backend: str, caption: str) -> Image.Image:
    with closing(Game(Sample(caption))) as game, closing(Display(game.top.window, SIZE, backend=backend)) as display:
        canvas = game.draw(device_for=display.device_for)
        if backend == "software":
            display.show(canvas, game.top.window)
            return image_of(pygame.display.get_surface())
        assert display.output.device, "the GPU back end did not start"
        display.output.device.read_into(screen := pygame.Surface(SIZE, depth=32))
        return image_of(screen)


if __name__ == "__main__":
    picture = Image.new("RGB", (2 * SIZE[0] + 10, SIZE[1]), "white")
    picture.paste(drawn_by("software", "Software"), (0, 0))
    picture.paste(drawn_by("gpu", "GPU"), (SIZE[0] + 10, 0))
    picture.save(sys.argv[1])
