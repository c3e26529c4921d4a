"""What a game's own narrow phase or response can ask of the engine."""

from collections.abc import Iterable

from .body import Shape
from .broad.terrain import search_path
from .dynamics.sleep import wake_all
from .events import Collision, place_like
from .narrow.contact import ContactPair
from .narrow.phase import collide
from .narrow.result import NarrowPhaseResult
from .physics import Physics
from .stages import collider_of, collisions_in, contact_of, near_pairs


def start_of_path(physics: Physics, entity: int, dt: float) -> tuple[float, float] | None:
    physics.space.sync()
    physics.infer_paths(dt)
    body = physics.space.bodies.get(entity)
    if body is None or body.collider is None or body.is_resting() or physics.broad.are_paths_spent:
        return None
    arm_x, arm_y = (0.0, 0.0) if body.rotor is None else body.rotor.arm(body.rotor.angle)
    return None if body.is_displaced() else (body.x - arm_x, body.y - arm_y)


def sweep_pair(physics: Physics, first: int, second: int, tick: int, dt: float) -> list[Collision]:
    space = physics.space
    if physics.broad.are_paths_spent:  # so this is no stage, and must not stand in for a broad phase still to come
        physics.read_changes()
        physics.broad.fit_boxes(-1)
    else:
        physics.ensure_boxes(tick, dt)
    a, b = collider_of(space, first), collider_of(space, second)
    found = NarrowPhaseResult(space, False)
    for of_a, of_b in near_pairs(a, b):
        collide(physics.broad, of_a, of_b, found)
    for shape, layer in ((a, second), (b, first)):
        tiles = space.terrain.known.get(layer)
        for each in [] if shape is None else shape.body.shapes():
            near: list[Shape] = []
            search_path(each, [] if tiles is None else [tiles], near)
            for tile in near:
                collide(physics.broad, each, tile, found)
    return collisions_in(found)


def record_contacts(physics: Physics, touching: Iterable[Collision], parted: Iterable[Collision], tick: int) -> None:
    """End the tick as the built-in response would have, had it found these."""
    space, cache = physics.space, physics.cache
    space.sync()
    reports = [(each, contact_of(space, each), True) for each in touching]
    reports += [(each, contact_of(space, each), False) for each in parted]
    wake_all(space, cache)
    cache.put_in_order()
    cache.begin_tick(tick)
    lasting: set[ContactPair] = set()
    for collision, contact, lasts in sorted(reports, key=lambda report: report[0].time):
        if contact is None:
            continue
        contact.speed, contact.impulse, known = collision.speed, collision.impulse, len(cache.started)
        kept = cache.begin(space.terrain, contact)
        if len(cache.started) > known:
            place_like(cache.started[-1], collision)
        if lasts:
            lasting.add(kept)
            kept.a, kept.b, kept.speed, kept.impulse = contact.a, contact.b, contact.speed, contact.impulse
            kept.gap, kept.normal_x, kept.normal_y = contact.gap, contact.normal_x, contact.normal_y
    ended = [contact for contact in cache.awake if contact not in lasting]
    cache.replace_from(0, [contact for contact in cache.awake if contact in lasting])
    for contact in ended:
        cache.end(contact)
    physics.broad.end_paths()
    physics.forget_characters()
