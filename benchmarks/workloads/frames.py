"""Whole frames: a tick, then clearing and drawing an off-screen surface."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from ecs_game import Canvas, World
from ecs_game.components import Position, Renderable, Velocity
from ecs_game.graphics.backend import pygame
from ecs_game.scenes import Swarm

from ..checks import check_gas
from ..engines import PYMUNK, start
from ..layouts import DT, FILL, RADIUS, Layout, gas
from ..workload import OURS, Goal, Trial, Workload, each, require


def drawn_gas(name: str, count: int) -> Trial:
    layout = gas(count)
    engine = start(name, layout)
    surface, frame = (our_frame if name == OURS else sprite_group_frame)(engine, layout)
    for _ in range(10):
        frame()

    def check() -> dict[str, float]:
        lit = share_lit(surface)
        require(0.8 * FILL < lit < 1.4 * FILL, f"{lit:.0%} of the picture is lit")
        return {**check_gas(engine, layout), "% lit": round(100 * lit)}

    return Trial(frame, check)


def our_frame(engine: Any, layout: Layout) -> tuple[pygame.Surface, Callable[[], None]]:
    for entity in engine.movers:
        engine.world.add(entity, Renderable("white"))
    return frames_of(engine.world, (math.ceil(layout.width), math.ceil(layout.height)))


def frames_of(world: World, size: tuple[int, int]) -> tuple[pygame.Surface, Callable[[], None]]:
    canvas = Canvas(size)
    world.add_resource(canvas)

    def frame() -> None:
        world.step()
        canvas._clear("black")
        world._draw(DT)

    return canvas.surface, frame


class Ball(pygame.sprite.Sprite):
    def __init__(self, body: Any, image: pygame.Surface) -> None:
        super().__init__()
        self.body = body
        self.image = image
        self.rect = image.get_rect()

    def update(self) -> None:
        self.rect.center = self.body.position


def sprite_group_frame(engine: Any, layout: Layout) -> tuple[pygame.Surface, Callable[[], None]]:
    screen = pygame.display.set_mode((math.ceil(layout.width), math.ceil(layout.height)))
    image = pygame.Surface((2 * RADIUS, 2 * RADIUS), pygame.SRCALPHA).convert_alpha()
    pygame.draw.circle(image, "white", (RADIUS, RADIUS), RADIUS)
    group: Any = pygame.sprite.Group()
    group.add(Ball(body, image) for body, _ in engine.movers)

    def frame() -> None:
        engine.step()
        group.update()
        screen.fill("black")
        group.draw(screen)

    return screen, frame


def swarm(count: int) -> Trial:
    scene, world = Swarm(count), World()
    scene.setup(world)
    surface, frame = frames_of(world, scene.window.size)
    for _ in range(10):
        frame()

    def check() -> dict[str, float]:
        width, height = surface.get_size()
        inside = sum(0 <= at.x <= width and 0 <= at.y <= height for _, at, _ in world.query(Position, Velocity))
        lit = share_lit(surface)
        require(inside >= count, f"{inside} of {count} bodies are inside")
        require(lit > 0.02, f"{lit:.0%} of the picture is lit")
        return {"inside": inside, "% lit": round(100 * lit)}

    return Trial(frame, check)


def share_lit(surface: pygame.Surface) -> float:
    dark = pygame.mask.from_threshold(surface, (0, 0, 0), (96, 96, 96, 255)).count()
    return 1 - dark / (surface.get_width() * surface.get_height())


WORKLOADS = [
    Workload(
        "frame", "whole frame, 10,000 drawn", each((OURS, *PYMUNK), drawn_gas, 10_000), PYMUNK, Goal("speedup", 2.5, 5)
    ),
    Workload(
        "swarm", "swarm of 5,000, whole frame", {OURS: partial(swarm, 5000)}, goal=Goal("figure", 1000 / 60, 1000 / 120)
    ),
]
