"""Particles and text, drawn in software."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from ecs_game import Canvas, World
from ecs_game.components import Emitter, Label, Particle, Position, Renderable
from ecs_game.graphics.backend import pygame
from ecs_game.systems import add_standard_systems, render

from ..layouts import DT
from ..workload import OURS, Goal, Trial, Workload, each, require
from .frames import frames_of, share_lit

GROUP, FONT = "pygame Group", "pygame Font"
SCREEN = (800, 600)
LIFETIME, SPEEDS, GRAVITY, RADIUS = 2.0, (20, 140), 30, 3
TEXT_SIZE = 20


class Spark(pygame.sprite.Sprite):
    def __init__(self, pictures: list[pygame.Surface], chance: Random) -> None:
        super().__init__()
        self.pictures, self.image, self.age = pictures, pictures[0], 0.0
        self.position = pygame.Vector2(400, 270)
        self.velocity = pygame.Vector2(chance.uniform(*SPEEDS), 0).rotate(chance.uniform(0, 360))
        self.rect: Any = self.image.get_rect()

    def update(self) -> None:
        self.age += DT
        if self.age >= LIFETIME:
            self.kill()
            return
        self.velocity.y += GRAVITY * DT
        self.position += self.velocity * DT
        self.rect.center = self.position
        self.image = self.pictures[int(self.age / LIFETIME * len(self.pictures))]


def our_fountain(alive: int) -> tuple[pygame.Surface, Callable[[], None], Callable[[], int]]:
    world, look = World(), Renderable("white", radius=RADIUS)
    add_standard_systems(world)
    emitter = Emitter(look, rate=alive / LIFETIME, lifetime=LIFETIME, speed=SPEEDS, acceleration=(0, GRAVITY))
    world.spawn(Position(400, 270), emitter)
    return *frames_of(world, SCREEN), lambda: len(world.query(Particle))


def group_fountain(alive: int) -> tuple[pygame.Surface, Callable[[], None], Callable[[], int]]:
    screen, chance = pygame.display.set_mode(SCREEN), Random(0)
    group: Any = pygame.sprite.Group()
    pictures = [pygame.Surface((2 * RADIUS, 2 * RADIUS), pygame.SRCALPHA).convert_alpha() for _ in range(12)]
    for step, picture in enumerate(pictures):
        pygame.draw.circle(picture, (255, 255, 255, 255 - 255 * step // 12), (RADIUS, RADIUS), RADIUS)

    def frame() -> None:
        group.add(Spark(pictures, chance) for _ in range(round(alive / LIFETIME * DT)))
        group.update()
        screen.fill("black")
        group.draw(screen)

    return screen, frame, group.__len__


def fountain(name: str, alive: int) -> Trial:
    surface, frame, counted = (our_fountain if name == OURS else group_fountain)(alive)
    for _ in range(round(LIFETIME / DT) + 10):
        frame()

    def check() -> dict[str, float]:
        require(abs(counted() - alive) < alive / 20, f"{counted()} of {alive} particles are alive")
        return {"alive": counted(), **lit_at_least(surface, 0.05)}

    return Trial(frame, check)


def changing_labels(name: str, number: int) -> Trial:
    world, canvas, font, chance = World(), Canvas(SCREEN), default_font(), Random(0)
    world.add_resource(canvas)
    surface = canvas.surface
    labels = [(Label("", size=TEXT_SIZE), (50 + index % 8 * 100, 12 + index // 8 * 24)) for index in range(number)]
    for label, place in labels:
        world.spawn(Position(*place), label)

    def frame() -> None:
        surface.fill("black")
        for label, place in labels:
            text = f"HP {chance.randrange(100_000)}"
            if name == OURS:
                label.text = text
            else:
                picture = font.render(text, True, "white")
                surface.blit(picture, picture.get_rect(center=place))
        if name == OURS:
            world.run_system(render)

    for _ in range(10):
        frame()
    return Trial(frame, lambda: lit_at_least(surface, 0.1))


def credits_roll(name: str, lines: int) -> Trial:
    world, canvas, step, frames = World(), Canvas(SCREEN), round(TEXT_SIZE * 1.25), count()
    world.add_resource(canvas)
    surface = canvas.surface
    text = [f"Line {number} of the credits, with thanks to all who played and wrote in" for number in range(lines)]
    world.spawn(position := Position(400, 0), Label("\n".join(text), size=TEXT_SIZE, anchor=(0.5, 0)))
    if name != OURS:
        whole, font = pygame.Surface((SCREEN[0], lines * step), pygame.SRCALPHA), default_font()
        whole.blits([(font.render(line, True, "white"), (60, number * step)) for number, line in enumerate(text)])

    def frame() -> None:
        position.y = -(next(frames) * 2 % (lines * step - SCREEN[1]))
        surface.fill("black")
        if name == OURS:
            world.run_system(render)
        else:
            surface.blit(whole, (0, position.y))

    frame()
    return Trial(frame, lambda: lit_at_least(surface, 0.1))


def default_font() -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(Path(pygame.__file__).with_name(pygame.font.get_default_font()), TEXT_SIZE)


def lit_at_least(surface: pygame.Surface, least: float) -> dict[str, float]:
    lit = share_lit(surface)
    require(lit > least, f"{lit:.0%} of the picture is lit")
    return {"% lit": round(100 * lit)}


WORKLOADS = [
    Workload(
        "particles", "5,000 particles, whole frame", each((OURS, GROUP), fountain, 5000), (GROUP,), Goal("speedup")
    ),
    Workload(
        "labels",
        "200 labels that change each frame",
        each((OURS, FONT), changing_labels, 200),
        (FONT,),
        Goal("speedup"),
    ),
    Workload(
        "credits", "scrolling a label of 300 lines", each((OURS, FONT), credits_roll, 300), (FONT,), Goal("speedup")
    ),
]
