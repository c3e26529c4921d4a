"""Whole frames: a tick, then clearing and drawing an off-screen surface."""

import math
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from ecs_game import Canvas, World
from ecs_game.components import Position, Renderable, Rotation, Velocity
from ecs_game.core.internals import run_draw_stage
from ecs_game.graphics.backend import pygame
from ecs_game.graphics.canvas import drawing_of
from ecs_game.scenes import Swarm
from ecs_game.systems import render

from ..checks import check_gas
from ..engines import PYMUNK, start
from ..layouts import DT, FILL, RADIUS, Layout, gas
from ..workload import OURS, Goal, Trial, Workload, each, require

ROTOZOOM = "pygame rotozoom"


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
        drawing_of(canvas).begin_frame("black")
        run_draw_stage(world, DT)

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


def tumbling(name: str, count: int) -> Trial:
    """Only the drawing, of boxes that are at a new angle in each frame."""
    chance, world, canvas = Random(0), World(), Canvas((800, 600))
    world.add_resource(canvas)
    boxes = []
    for _ in range(count):
        size, position = (
            (chance.randint(10, 46), chance.randint(10, 46)),
            (chance.uniform(0, 800), chance.uniform(0, 600)),
        )
        image = pygame.Surface((size[0] + 4, size[1] + 4), pygame.SRCALPHA)  # a margin, for the edge to blend into
        image.fill((255, 255, 255, 0))
        image.fill("white", ((2, 2), size))
        world.spawn(Position(*position), rotation := Rotation(), Renderable(size=size))
        boxes.append((image, position, rotation, chance.uniform(-5, 5)))

    def frame() -> None:
        drawing_of(canvas).begin_frame("black")
        for image, position, rotation, swing in boxes:
            rotation.degrees += swing
            if name == ROTOZOOM:
                turned = pygame.transform.rotozoom(image, -rotation.degrees, 1)
                canvas.surface.blit(turned, turned.get_rect(center=position))
        if name != ROTOZOOM:
            world.run_system(render)

    def check() -> dict[str, float]:
        lit = share_lit(canvas.surface)
        require(0.3 < lit < 0.5, f"{lit:.0%} of the picture is lit")
        return {"% lit": round(100 * lit)}

    frame()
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
    Workload(
        "tumbling", "drawing 300 tumbling boxes", each((OURS, ROTOZOOM), tumbling, 300), goal=Goal("figure", 1000 / 120)
    ),
]
