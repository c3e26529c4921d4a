"""The best time and stars of each level, and the ghost that runs the fastest run again."""

import zlib
from dataclasses import dataclass, field
from pathlib import Path

from ecs_game import GameFileError, Input, Saves, World, read_text
from ecs_game.components import Animation, Position, Renderable

from .media import HERO, HERO_CLIPS
from .parts import Best, Happened, Hero, Run

SAVES = Saves("ecs-game-platformer")
STRIDE = 4  # ticks between the points of a trail
LONGEST_TRAIL = 4000  # numbers, or a little over two minutes


@dataclass
class Records:
    slot: str
    best: Best = field(default_factory=Best)
    trail: list[int] = field(default_factory=list)
    """This run's."""
    counts: bool = True
    """False once the autoplayer has had a hand in the run."""
    beaten: bool = False
    trouble: str = ""
    """Why the records could not be read or written."""


class Ghost:
    """Marks the hero of the fastest run."""


def load_records(world: World, level: Path) -> None:
    """The slot is named after the level's text, so that an edited level starts afresh and a moved one does not."""
    text = "\n".join(line.rstrip() for line in read_text(level).rstrip().split("\n"))
    records = Records(f"best-{zlib.crc32(text.encode()):08x}")
    world.add_resource(records)
    try:
        records.best = SAVES.read(world, records.slot, Best())
    except GameFileError as error:
        records.trouble = str(error)
    if records.best.trail:
        look = Renderable(image=HERO[0, 1], opacity=0.4, visible=False, z=2)
        world.spawn(Ghost(), Position(), Animation(HERO_CLIPS, "run"), look)


def stars_of(run: Run) -> tuple[bool, bool, bool]:
    """For finishing, for every coin, and for no falls."""
    return run.finished, run.coins == run.all_coins, not run.falls


def keep_records(world: World, dt: float) -> None:
    records, run = world.resource(Records), world.resource(Run)
    records.counts &= not world.resource(Input).held("autoplay")
    if run.ticks % STRIDE == 1 and not run.finished and len(records.trail) < LONGEST_TRAIL:
        records.trail += [round(part) for _, _, position in world.query(Hero, Position) for part in position]
    if records.counts and any(event.what == "finish" for event in world.events(Happened)):
        best, seconds = records.best, round(run.ticks * dt, 2)
        best.stars = max(best.stars, sum(stars_of(run)))
        if best.seconds is None or seconds < best.seconds:
            best.seconds, best.trail, records.beaten = seconds, list(records.trail), True
        try:
            SAVES.write(world, records.slot, best)
        except GameFileError as error:
            records.trouble = str(error)


def move_ghost(world: World, dt: float) -> None:
    run, trail = world.resource(Run), world.resource(Records).best.trail
    point, ticks = divmod(max(run.ticks - 1, 0), STRIDE)
    step = trail[2 * point : 2 * point + 4]
    for _, _, position, animation, look in world.query(Ghost, Position, Animation, Renderable):
        look.visible = len(step) == 4 and run.ticks > 0 and not run.finished
        if len(step) == 4:
            x, y, next_x, next_y = step
            position.x, position.y = x + (next_x - x) * ticks / STRIDE, y + (next_y - y) * ticks / STRIDE
            look.flip_x = next_x < x
            animation.play("jump" if next_y < y else "fall" if next_y > y else "run" if next_x != x else "idle")
