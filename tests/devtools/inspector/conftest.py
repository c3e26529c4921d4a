"""A window on SDL's dummy driver, played frame by frame with posted events."""

from contextlib import ExitStack, closing

import pytest

from ecs_game.devtools.inspector.switch import Switch
from ecs_game.graphics.backend import pygame
from ecs_game.runtime.game import Game
from ecs_game.runtime.window.display import Display
from ecs_game.runtime.window.loop import Loop


class Player:
    def __init__(self, game, display):
        self.game, self.loop, self.switch = game, Loop(game, display), Switch(game, display)
        game.tools.append(self.switch)

    @property
    def world(self):
        return self.game.top.world

    @property
    def inspector(self):
        return self.switch.inspector

    def frames(self, count=1, ticks_each=1):
        for _ in range(count):
            self.loop.frame(ticks_each / 60)

    def ticks(self, count):
        """Play on without drawing."""
        self.loop.frame(0)
        for _ in range(count):
            self.game.tick()
        self.loop.frame(0)

    def post(self, kind, **fields):
        pygame.event.post(pygame.event.Event(kind, fields))

    def tap(self, *keys):
        for key in keys:
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                self.post(kind, key=getattr(pygame, f"K_{key}"))
            self.loop.frame(0)

    def click(self, x, y, button=1):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.post(kind, pos=(x, y), button=button)
        self.loop.frame(0)

    def colors_in(self, left, top, width, height):
        screen = pygame.display.get_surface()
        points = ((x, y) for x in range(left, left + width) for y in range(top, top + height))
        return {(*screen.get_at(point)[:3], 255) for point in points}


@pytest.fixture
def window(monkeypatch):
    """`window(scene)` gives a `Player`, with the inspector on unless `on=False`."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with ExitStack() as stack:

        def window(scene, size=None, on=True, **options):
            game = stack.enter_context(closing(Game(scene, **options)))
            player = Player(game, stack.enter_context(closing(Display(game.top.window, size))))
            player.tap(*["F3"] * on)
            return player

        yield window
