"""The pictures, by their column and row in each sheet, and the sounds."""

from collections.abc import Iterable
from pathlib import Path

from ecs_game import Atlas, PlaySound, Region
from ecs_game.components import Clip

ASSETS = Path(__file__).parent / "assets"
TILE = 64
SKY = (152, 209, 250)
INK = "#3a2a45"

TILES, HERO, THINGS = (Atlas(ASSETS / f"{name}.png", TILE) for name in ("tiles", "hero", "things"))


def strip(atlas: Atlas, row: int, columns: Iterable[int]) -> list[Region]:
    return [atlas[column, row] for column in columns]


HERO_CLIPS = {
    "idle": Clip(strip(HERO, 0, [0, 1, 2, 3] * 4 + [4]), 0.15),  # the last is a blink
    "run": Clip(strip(HERO, 1, range(8)), 0.05),
    "jump": Clip([HERO[0, 2]]),
    "fall": Clip([HERO[1, 2]]),
    "hurt": Clip([HERO[2, 2]]),
    "cheer": Clip(strip(HERO, 2, (3, 4)), 0.2),
}
COIN_CLIPS = {"spin": Clip(strip(THINGS, 0, range(6)))}
BEETLE_CLIPS = {"walk": Clip(strip(THINGS, 1, range(4)))}
FLAG_CLIPS = {"wave": Clip(strip(THINGS, 2, range(6)))}
POLE, LANTERN, LIT_LANTERN, SPRING, SQUASHED_SPRING, STAR = strip(THINGS, 3, range(6))
SPRING_CLIPS = {"still": Clip([SPRING]), "bounce": Clip([SQUASHED_SPRING, SPRING], loop=False)}
LIFT = Region(THINGS.image, (2 * TILE, TILE), top=4 * TILE)


def sound(name: str) -> PlaySound:
    return PlaySound(ASSETS / f"{name}.wav")
