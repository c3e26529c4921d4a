"""What shows only in a window: the inspector, the reloader and the GPU back end."""

import os
import shutil
import subprocess
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager, redirect_stderr
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from time import sleep

import pygame
from PIL import Image

from ecs_game.cli.watching import watched
from ecs_game.components import Position
from ecs_game.devtools.inspector.switch import Switch
from ecs_game.devtools.reload.reloader import POLL_SECONDS
from ecs_game.runtime.game import Game
from ecs_game.runtime.window.display import Display
from ecs_game.runtime.window.loop import Loop
from ecs_game.scenes.breakout import Ball, Breakout

from .tools import ROOT, Pictures, code_on, image_of


@contextmanager
def window_on(game: Game) -> Iterator[Loop]:
    with closing(game), closing(Display(game.top.window)) as display:
        game.tools.append(Switch(game, display))
        yield Loop(game, display)


def show_frames(loop: Loop, count: int) -> Image.Image:
    for _ in range(count):
        loop.frame(1 / 60)
    screen = pygame.display.get_surface()
    assert screen is not None
    return image_of(screen)


def tap(loop: Loop, *keys: int) -> None:
    for key in keys:
        for kind in pygame.KEYDOWN, pygame.KEYUP:
            pygame.event.post(pygame.event.Event(kind, key=key))
        loop.frame(0)


def inspector() -> Image.Image:
    game = Game(Breakout(level=2), autoplay=True)

    def ball() -> Position:
        return next(game.top.world.query(Position, Ball))[1]

    with window_on(game) as loop:
        while game.ticks < 500:
            game.tick()
        tap(loop, pygame.K_F3)
        show_frames(loop, 120)
        while not (320 < ball().x < 700 and 330 < ball().y < 480):  # where no card covers it
            show_frames(loop, 1)
        show_frames(loop, 60)
        tap(loop, pygame.K_F6)
        for kind in pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP:
            pygame.event.post(pygame.event.Event(kind, pos=(round(ball().x), round(ball().y)), button=1))
        tap(loop, pygame.K_F7, pygame.K_F8)
        return show_frames(loop, 1)


def reloading() -> Image.Image:
    """The tutorial's game after a good edit, and after a typing mistake."""
    code = code_on("tutorial.md", "catch.py")
    picture = Image.new("RGB", (970, 360), "white")
    with TemporaryDirectory() as folder, redirect_stderr(StringIO()):
        file = Path(folder, "catch.py")
        file.write_text(code, encoding="utf-8")
        scene, reloader = watched(Namespace(game=str(file), set=[], headless=False, record=None))
        with window_on(Game(scene, autoplay=True, tools=[reloader])) as loop:
            show_frames(loop, 280)
            for left, old, new in (0, '"tomato"', '"lime"'), (490, "position.y >", "position.why >"):
                code = code.replace(old, new)
                file.write_text(code, encoding="utf-8")
                for _ in range(3):  # the reloader waits until a file has stopped changing
                    sleep(POLL_SECONDS)
                    show_frames(loop, 1)
                picture.paste(show_frames(loop, 60), (left, 0))
    return picture


def back_ends() -> Image.Image:
    """SDL's dummy driver has no GPU, so this runs on Xvfb, or else on the real display."""
    display = ["xvfb-run", "--auto-servernum"] if shutil.which("xvfb-run") else []
    environment = {name: value for name, value in os.environ.items() if name != "SDL_VIDEODRIVER"}
    with TemporaryDirectory() as folder:
        file = Path(folder, "back-ends.png")
        command = [*display, sys.executable, "-m", "manual.pictures.back_ends", str(file)]
        subprocess.run(command, cwd=ROOT, env=environment, check=True)
        return Image.open(file).copy()


PICTURES: Pictures = {"back-ends.png": back_ends, "inspector.png": inspector, "reloading.png": reloading}
