"""A whole frame of examples/survivors with the horde packed round the hero, beside the same on pymunk and pygame."""

import math
import sys
from collections.abc import Iterator
from importlib import import_module
from itertools import product
from pathlib import Path
from random import Random
from statistics import fmean, median
from typing import NamedTuple

from ecs_game.components import Label, Position, ProgressBar, Timer, Velocity
from ecs_game.graphics.backend import pygame
from ecs_game.runtime.game import Game

from ..checks import overlaps
from ..engines import PYMUNK
from ..layouts import sunflower
from ..workload import OURS, Goal, Trial, Workload, each, require

FOLDER = Path(__file__).parents[2] / "examples" / "survivors"
ONE_BY_ONE = "pymunk without batches"
TILE, SPACING = 32, 14.5
WEAPON, RELOAD, SECONDS = {"bolts": 7, "damage": 10, "pierce": 4}, 0.3, 60  # as in the middle of a game
ENDLESS = 10**6  # the hero's health, and the gems for a gift
WARM_UP, TIMED = 120, 60  # frames
SKIN, RED = (127, 168, 107), (239, 71, 111)  # of a ghoul, and of a health bar


class Placed(NamedTuple):
    at: tuple[float, float]
    breed: str
    wounded: bool


def open_ground() -> tuple[set[tuple[int, int]], tuple[float, float]]:
    """The cells that are no walls, and the hero's place."""
    rows = (FOLDER / "level.txt").read_text(encoding="utf-8").split()
    marks = {(column, row): mark for row, line in enumerate(rows) for column, mark in enumerate(line)}
    ((column, row),) = (cell for cell, mark in marks.items() if mark == "@")
    return {cell for cell, mark in marks.items() if mark not in "#T"}, ((column + 0.5) * TILE, (row + 0.5) * TILE)


def packed(count: int) -> Iterator[Placed]:
    """The places of a honeycomb that are nearest to the hero, and clear of him and the walls."""
    (cells, hero), chance = open_ground(), Random(0)
    places = [
        (hero[0] + (column + row % 2 / 2) * SPACING, hero[1] + row * SPACING * math.sqrt(0.75))
        for column, row in product(range(-45, 46), repeat=2)
    ]
    corners = list(product((-7, 7), repeat=2))
    clear = [(x, y) for x, y in places if all(((x + i) // TILE, (y + j) // TILE) in cells for i, j in corners)]
    for at in sorted(clear, key=lambda at: math.dist(at, hero))[7 : 7 + count]:
        yield Placed(at, *chance.choices(["ghoul", "imp", "brute"], [100, 10, 15]), chance.random() < 1 / 3)


def judge(
    places: list[tuple[float, float]], count: int, screen: pygame.Surface, kills: int, bars: int, numbers: int
) -> dict[str, float]:
    cells, hero = open_ground()
    inside = sum((x // TILE, y // TILE) in cells for x, y in places)
    distance = median(math.dist(at, hero) for at in places)
    skin, red = (pygame.mask.from_threshold(screen, color, (9, 9, 9, 255)).count() for color in (SKIN, RED))
    require(inside > 0.99 * count, f"{inside} of {count} enemies are on open ground")
    require(distance < 6 * math.sqrt(count), f"half of the enemies are over {distance:.0f} px from the hero")
    require(kills > 30 and numbers > 10, f"there were {kills} kills, and {numbers} damage numbers show")
    require(bars > count / 4 and red > 10 * bars, f"{bars} health bars have {red} red pixels")
    require(skin > 20 * count, f"{skin} pixels show enemies")
    depths = list(overlaps([(x, y, 0, 0) for x, y in places], sunflower(len(places))))
    return {
        "enemies": inside,
        "median distance": round(distance),
        "mean overlap": fmean(depths or [0]),
        "kills": kills,
        "bars": bars,
        "numbers": numbers,
    }


def ours(count: int) -> Trial:
    """The example itself, through the ticks and frames of a real run."""
    sys.path.insert(0, str(FOLDER))
    things = import_module("things")
    game = Game(import_module("survivors").Graveyard(count), 0)
    world = game.top.world
    night = world.resource(things.Night)
    night.seconds, night.gems_needed = SECONDS, ENDLESS
    hero, _ = world.query(things.Hero).single()
    world.add(hero, things.Hero(**WEAPON))
    world.get(hero, Timer).seconds = RELOAD
    world.get(hero, ProgressBar).maximum = world.get(hero, ProgressBar).value = ENDLESS
    for at, breed, wounded in packed(count):
        health = world.get(things.spawn_enemy(world, at, breed), ProgressBar)
        if wounded:
            health.value, health.visible = 0.75 * health.maximum, True

    def frame() -> None:
        game.tick()
        game.draw(0.5)

    def check() -> dict[str, float]:
        places = [(at.x, at.y) for _, _, at in world.query(things.Enemy, Position)]
        bars = sum(bar.visible for _, _, bar in world.query(things.Enemy, ProgressBar))
        return judge(places, count, game.draw().surface, night.kills, bars, len(world.query(Label, Velocity)))

    return Trial(frame, check)


def on_pymunk(name: str, count: int) -> Trial:
    from .. import survivors_on_pymunk

    game = survivors_on_pymunk.Game(count, WEAPON, RELOAD, hashed=name != "pymunk tree", batched=name != ONE_BY_ONE)
    game.seconds, game.health, game.most_health = SECONDS, ENDLESS, ENDLESS
    for at, breed, wounded in packed(count):
        enemy = game.add_enemy(at, breed)
        if wounded:
            enemy.lose(0.25 * enemy.most)

    def check() -> dict[str, float]:
        places = [tuple(enemy.body.position) for enemy in game.enemies]
        bars = sum(enemy.bar is not None for enemy in game.enemies)
        return judge(places, count, game.screen, game.kills, bars, len(game.numbers))

    return Trial(game.frame, check)


def fight(name: str, count: int) -> Trial:
    trial = ours(count) if name == OURS else on_pymunk(name, count)
    for _ in range(WARM_UP):
        trial.step()
    return trial


WORKLOADS = [
    Workload(
        "survivors",
        "survivors game with 3,000 enemies, whole frame",
        each((OURS, *PYMUNK, ONE_BY_ONE), fight, 3000),
        PYMUNK,
        Goal("speedup", 3, 6),
        steps=TIMED,
        interpreted=False,
    )
]
