"""The scenery, the sling with its hint, the figures and the messages."""

import textwrap

from ecs_game import Canvas, World
from ecs_game.components import Collider, DistanceJoint, Label, Position, Renderable
from ecs_game.geometry import Vector
from ecs_game.systems import ray_cast

from ..theme import GREEN, MIST, NIGHT, ORANGE, PANEL, PAPER, RED, RULE, YELLOW
from .levels import LEVELS
from .parts import GRAVITY, GROUND, POUCH, Siege, Sling, Stone
from .records import Records
from .rules import SPARE_STONE
from .sling import STONE_RADIUS, is_loaded, launch_velocity

BARK, BAND = "#8a5a34", "#c46a5a"
PRONGS = (POUCH + Vector(14, -4), POUCH + Vector(-14, -4))
FORK = POUCH + Vector(0, 44)
DRAWN_PULL = 60  # pixels, at full power
HINT_DOTS, HINT_STEP = 12, 0.05  # and the seconds between them


def build_scenery(world: World) -> None:
    for star in range(40):
        place = Position(star * 337 % 800, 60 + star * star * 53 % 300)
        world.spawn(place, Renderable(RULE if star % 3 else MIST, size=(2, 2), z=-4))
    world.spawn(Position(250, 130), Renderable("#e8e4c8", radius=30, z=-4))
    world.spawn(Position(263, 122), Renderable(NIGHT, radius=27, z=-4))
    for x, y, side, color in (90, 580, 330, "#171c35"), (470, 620, 460, "#171c35"), (290, 590, 230, PANEL):
        world.spawn(Position(x, y), Renderable(color, size=(side, side), rounding=40, rotation=45, z=-3))
    world.spawn(Position(400, GROUND + 50), Collider.box(1200, 100, friction=0.8), Renderable("#27304f"))
    world.spawn(Position(400, GROUND + 3), Renderable("#2f7d5b", size=(800, 6)))
    for end in (*PRONGS, Vector(FORK.x, GROUND)):
        limb = end - FORK
        look = Renderable(BARK, size=(limb.length + 8, 8), rounding=4, rotation=limb.angle, z=-1)
        world.spawn(Position(*FORK + limb / 2), look)


def draw_ropes(world: World, dt: float) -> None:
    for _, rope in world.query(DistanceJoint):
        if rope.to is not None and (end := world.try_get(rope.a, Position)):
            radius = world.get(rope.a, Collider).radius
            knot = Vector(*end) + (Vector(*rope.to) - end).normalized() * radius
            world.resource(Canvas).line(rope.to, knot, MIST, 2)


def draw_sling(world: World, dt: float) -> None:
    canvas, sling, loaded = world.resource(Canvas), world.resource(Sling), is_loaded(world)
    pouch = POUCH - Vector.from_angle(sling.degrees, DRAWN_PULL * sling.power * loaded)
    for prong in PRONGS:
        canvas.line(prong, pouch, BAND, 3)
    for spare in range(world.resource(Siege).stones - loaded):
        canvas.draw(Renderable(MIST, radius=9), (100 - 21 * spare, GROUND - 9))
    if loaded:
        canvas.draw(Renderable(PAPER, radius=STONE_RADIUS), pouch)
        for number, place in enumerate(hint(world)):
            canvas.draw(Renderable(YELLOW, radius=3, opacity=1 - number / HINT_DOTS), place)


def hint(world: World) -> list[Vector]:
    """The start of the stone's path, as far as the first thing in the way."""
    velocity, places = launch_velocity(world.resource(Sling)), [POUCH]
    for number in range(1, HINT_DOTS + 1):
        seconds = number * HINT_STEP
        fall = GRAVITY * seconds * (seconds + 1 / world.tick_rate) / 2  # as the ticks sum it
        place = POUCH + velocity * seconds + Vector(0, fall)
        if ray_cast(world, places[-1], place):
            break
        places.append(place)
    return places[1:]


def draw_hud(world: World, dt: float) -> None:
    canvas, siege, records = world.resource(Canvas), world.resource(Siege), world.resource(Records)
    name = LEVELS[siege.level - 1].name
    canvas.draw(Label(f"{siege.score:,}", PAPER, size=24), (400, 27))
    canvas.draw(Label(f"{siege.level} of {len(LEVELS)}   {name}", MIST, size=15, align="right"), (780, 27))
    if name in records.best:
        canvas.draw(Label(f"Best {records.best[name]:,}", MIST, size=15, align="left"), (160, 27))
    if siege.result:
        _draw_result(canvas, siege, records)
    elif any(stone.flying and not stone.dived for _, stone in world.query(Stone)):
        canvas.draw(Label("Click or Space to dive", MIST, size=14), (400, 552))
    elif siege.stones == LEVELS[siege.level - 1].stones:
        canvas.draw(Label("Knock out every goblin. Drag back anywhere, and let go.", MIST, size=14), (400, 552))


def _draw_result(canvas: Canvas, siege: Siege, records: Records) -> None:
    failed = siege.result == "failed"
    canvas.draw(Renderable(NIGHT, size=(380, 230), rounding=16), (400, 240))
    canvas.draw(Renderable(RULE, size=(380, 230), rounding=16, outline=2), (400, 240))
    title = "Out of stones" if failed else "You win" if siege.result == "won" else "Cleared"
    canvas.draw(Label(title, RED if failed else GREEN, size=42), (400, 170))
    is_best = not failed and siege.score == records.best.get(LEVELS[siege.level - 1].name)
    points = f"Your best: {siege.score:,}" if is_best else f"{siege.score:,} points"
    canvas.draw(Label(points, YELLOW if is_best else PAPER, size=22), (400, 222))
    if not failed:
        sums = f"{SPARE_STONE * siege.stones:,} for spare stones\n{siege.banked + siege.score:,} in all levels"
        canvas.draw(Label(sums, MIST, size=15), (400, 266))
    onward = "try again" if failed else "start again" if siege.result == "won" else "go on"
    canvas.draw(Label(f"Space or click to {onward}", PAPER, size=16), (400, 324))
    if records.problem:
        lines = textwrap.wrap(f"Scores are not being saved. {records.problem}", 110, max_lines=3)
        canvas.draw(Label("\n".join(lines), ORANGE, size=12), (400, 90))
