"""A diagram for each collision stage. They show what the stages really did to the world in docs/pipeline.md."""

from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

from ecs_game import World
from ecs_game.components import Collider, Position
from ecs_game.geometry import Vector
from ecs_game.systems import (
    CandidatePairs,
    Collision,
    CollisionStarted,
    Contacts,
    broad_phase,
    narrow_phase,
    swept_path,
)

from .tools import BLUE, GREEN, MIST, NIGHT, PAPER, RED, SLATE, YELLOW, Pictures, code_on

WIDTH, HEIGHT = 760, 330
NAMES = ("floor", "wall", "post", "ball", "puck", "crate")  # in the order of spawning


@dataclass
class Tick:
    """What each stage left."""

    colliders: dict[int, Collider] = field(default_factory=dict)
    paths: dict[int, tuple[Vector, Vector]] = field(default_factory=dict)
    pairs: list[tuple[int, int]] = field(default_factory=list)
    contacts: list[Collision] = field(default_factory=list)
    ends: dict[int, Vector] = field(default_factory=dict)
    events: list[CollisionStarted] = field(default_factory=list)

    def moving(self) -> list[int]:
        return [entity for entity, (start, end) in self.paths.items() if start != end]

    def place_at(self, entity: int, time: float) -> Vector:
        start, end = self.paths[entity]
        return start + (end - start) * time


@cache
def one_tick() -> Tick:
    page: dict[str, Any] = {}
    exec(code_on("pipeline.md", "one_tick.py"), page)
    world, tick = page["world"], Tick()

    def after_broad_phase(world: World, dt: float) -> None:
        tick.colliders = dict(world.query(Collider))
        tick.paths = {entity: swept_path(world, entity) for entity in tick.colliders}
        tick.pairs = list(world.resource(CandidatePairs))

    def after_narrow_phase(world: World, dt: float) -> None:
        tick.contacts = list(world.resource(Contacts))

    world.add_system(after_broad_phase, after=broad_phase)
    world.add_system(after_narrow_phase, after=narrow_phase)
    world.step()
    tick.ends = {entity: Vector(*position) for entity, position in world.query(Position)}
    tick.events = world.events(CollisionStarted)
    return tick


def tag(name: str, text: str = "", /, **attributes: object) -> str:
    values = {key: f"{value:.1f}" if isinstance(value, float) else value for key, value in attributes.items()}
    listed = " ".join(f'{key.replace("_", "-")}="{value}"' for key, value in values.items())
    return f"<{name} {listed}>{text}</{name}>"


def half_size(collider: Collider) -> Vector:
    return Vector(collider.width / 2 + collider.radius, collider.height / 2 + collider.radius)


def box(corner: Vector, size: Vector, **style: object) -> str:
    return tag("rect", x=corner.x, y=corner.y, width=size.x, height=size.y, **style)


def shape(collider: Collider, place: Vector, color: str, *, ghost: bool = False) -> str:
    style = {"fill": "none", "stroke": color, "stroke_dasharray": "4 3"} if ghost else {"fill": color}
    return box(place - half_size(collider), half_size(collider) * 2, rx=collider.radius, **style)


def line(start: Vector, end: Vector, color: str) -> str:
    return tag("line", x1=start.x, y1=start.y, x2=end.x, y2=end.y, stroke=color, stroke_width=2)


def arrow(start: Vector, end: Vector, color: str) -> str:
    back = (start - end).normalized() * 9
    return line(start, end, color) + "".join(line(end, end + back.rotated(side), color) for side in (-25, 25))


def note(x: float, y: float, text: str, color: str = PAPER, anchor: str = "middle") -> str:
    return tag("text", text, x=x, y=y, fill=color, text_anchor=anchor)


def bodies(tick: Tick, places: dict[int, Vector]) -> list[str]:
    """Each collider with its name. Those that move are blue."""
    parts = []
    for (entity, collider), name in zip(tick.colliders.items(), NAMES, strict=True):
        place, color = places[entity], BLUE if entity in tick.moving() else SLATE
        top = place.y - half_size(collider).y
        parts += [shape(collider, place, color), note(place.x, place.y + 5 if name == "floor" else top - 7, name)]
    return parts


def starts(tick: Tick) -> dict[int, Vector]:
    return {entity: start for entity, (start, _) in tick.paths.items()}


def movement(tick: Tick) -> list[str]:
    parts = bodies(tick, starts(tick))
    for entity in tick.moving():
        start, end = tick.paths[entity]
        parts += [shape(tick.colliders[entity], end, BLUE, ghost=True), arrow(start, end, PAPER)]
    return [*parts, note(20, 28, "movement: each body gets a straight path, even through a wall", MIST, "start")]


def broad(tick: Tick) -> list[str]:
    parts = []
    for entity in tick.moving():
        (start, end), half = tick.paths[entity], half_size(tick.colliders[entity])
        low, high = Vector(*map(min, start, end)) - half, Vector(*map(max, start, end)) + half
        parts += [box(low, high - low, fill=YELLOW, fill_opacity=0.12, stroke=YELLOW), arrow(start, end, SLATE)]
    pairs = ", ".join(f"({NAMES[a - 1]}, {NAMES[b - 1]})" for a, b in tick.pairs)
    return [*parts, *bodies(tick, starts(tick)), note(20, 28, f"CandidatePairs: {pairs}", YELLOW, "start")]


def narrow(tick: Tick) -> list[str]:
    parts = bodies(tick, starts(tick))
    touched = {hit.a: hit.time for hit in tick.contacts}
    for entity in tick.moving():
        place = tick.place_at(entity, touched.get(entity, 1))
        parts.append(shape(tick.colliders[entity], place, BLUE, ghost=True))
        parts.append(line(tick.paths[entity][0], place, SLATE))
        if entity not in touched:
            parts.append(note(place.x + 22, place.y + 5, "no contact", MIST, "start"))
    for hit in tick.contacts:
        tip = hit.point + hit.normal * 36
        parts += [arrow(hit.point, tip, RED), tag("circle", cx=hit.point.x, cy=hit.point.y, r=4, fill=RED)]
        parts.append(note(tip.x - 26, tip.y + 14, f"time {hit.time:.2f}", RED, "end"))
    pairs = ", ".join(f"({NAMES[hit.a - 1]}, {NAMES[hit.b - 1]})" for hit in tick.contacts)
    return [*parts, note(20, 28, f"Contacts: {pairs}", RED, "start")]


def response(tick: Tick) -> list[str]:
    parts = bodies(tick, tick.ends)
    touched = {hit.a: hit.time for hit in tick.contacts}
    for entity in tick.moving():
        start, bend = tick.paths[entity][0], tick.place_at(entity, touched.get(entity, 0))
        parts.append(shape(tick.colliders[entity], start, BLUE, ghost=True))
        parts += [line(start, bend, GREEN), arrow(bend, tick.ends[entity], GREEN)]
    pairs = ", ".join(f"({NAMES[hit.a - 1]}, {NAMES[hit.b - 1]})" for hit in tick.events)
    return [*parts, note(20, 28, f"CollisionStarted: {pairs}", GREEN, "start")]


def diagram(name: str) -> bytes:
    parts = [box(Vector(0, 0), Vector(WIDTH, HEIGHT), fill=NIGHT, rx=6), *STAGES[name](one_tick())]
    frame = {"xmlns": "http://www.w3.org/2000/svg", "width": WIDTH, "viewBox": f"0 0 {WIDTH} {HEIGHT}"}
    return tag("svg", "\n".join(["", *parts, ""]), **frame, font_family="sans-serif", font_size=15).encode() + b"\n"


STAGES = {"movement": movement, "broad-phase": broad, "narrow-phase": narrow, "response": response}
PICTURES: Pictures = {f"pipeline/{name}.svg": partial(diagram, name) for name in STAGES}
