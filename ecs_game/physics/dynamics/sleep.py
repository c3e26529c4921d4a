"""Puts islands that have come to rest to sleep, and wakes them when they are edited or touched.

Sleep is state, and so may not depend on which edits this process happened to see. A sleeping body therefore has a
fingerprint of itself and of the static shapes round it, and wakes if that has changed. An edit only says which
bodies to check. After a restore, all are checked.
"""

from struct import pack
from zlib import crc32

from mypy_extensions import i64

from ...geometry.trig import RADIANS
from ..body import DYNAMIC, STATIC, Body, Shape
from ..broad.terrain import search_path
from ..narrow.contact import ContactPair
from ..narrow.phase import collide
from ..rules import can_meet, is_solid
from ..space import Space
from ..tolerances import CONTACT_MARGIN, SLEEP_DISTANCE, SLEEP_INTERVAL, SLEEP_SPEED
from .cache import ContactCache
from .islands import Islands, SleepingIsland
from .step import Step


def wake_edited(space: Space, cache: ContactCache, dt: float) -> None:
    """Before the move: wake the islands that have changed, and lay down again the bodies that were only rebuilt."""
    for entity in take_disturbed(space):
        body = space.bodies.get(entity)
        if entity not in cache.islands:
            continue
        if body is None or has_changed(space, cache, body):
            wake(space, cache, cache.islands[entity])
        elif not body.asleep:
            lay_down(space, body, dt)


def wake_all(space: Space, cache: ContactCache) -> None:
    for island in cache.sleeping_islands():
        wake(space, cache, island)


def wake(space: Space, cache: ContactCache, island: SleepingIsland) -> None:
    cache.wake(island)
    for entity in island.fingerprints:
        body = space.bodies.get(entity)
        if body is not None and body.asleep:
            space.set_asleep(body, False)
            body.pace = 0.0


def take_disturbed(space: Space) -> list[int]:
    entities = list(space.disturbed)
    space.disturbed.clear()
    return entities


def has_changed(space: Space, cache: ContactCache, body: Body) -> bool:
    return cache.islands[int(body.entity)].fingerprints[int(body.entity)] != fingerprint_of(space, body)


def wake_touched(step: Step) -> None:
    """Wake the islands that a solid body is near, and make up for the move and the pairs that they missed."""
    space, cache, found = step.space, step.cache, step.found
    if not cache.islands:
        return
    woken: list[Body] = []
    for entity in take_disturbed(space):  # edits since the move
        body = space.bodies.get(entity)
        if entity in cache.islands and (body is None or not body.asleep or has_changed(space, cache, body)):
            woken += step.wake(entity)
    for body in step.characters:
        woken += step.wake(int(body.entity))
    seen: i64 = 0
    while woken or seen < found.count:
        for number in range(seen, found.count):
            a, b = found.a(number), found.b(number)
            if (a.body.asleep or b.body.asleep) and is_solid(a, b):
                woken += step.wake(int(a.body.entity)) + step.wake(int(b.body.entity))
        seen = found.count
        for body in woken:
            body.advance(step.dt)
            body.version += 1
            step.take_up(body)
        for body in woken:
            for shape in body.shapes():
                collide_with_resting(step, shape)
        woken = []


def collide_with_resting(step: Step, shape: Shape) -> None:
    box, found = shape.swept_box(CONTACT_MARGIN), list[Shape]()
    step.space.resting.search(box, shape.layer, shape.mask, found)
    search_path(shape, step.space.terrain.layers_at(box), found)
    for other in found:
        collide(step.broad, shape, other, step.found)


def find_sleepers(step: Step) -> list[list[Body]]:
    """Every so often, the islands whose bodies were all still both now and at the previous look."""
    space, cache = step.space, step.cache
    if cache.tick % SLEEP_INTERVAL != 0:
        return []
    earlier, cache.drowsy = cache.drowsy, {}
    islands, tired = Islands(len(space.movers)), list[Body]()  # a marked island stays awake
    for body in space.movers:
        if is_still(body, step.dt):
            now = cache.drowsy[int(body.entity)] = body.x_at(1.0), body.y_at(1.0), body.angle_at(1.0)
            then = earlier.get(int(body.entity))
            if then is not None and distance_between(body, now, then) <= (SLEEP_DISTANCE if body.pressed else 0.0):
                tired.append(body)
                continue
        islands.mark(i64(body.slot))
    if not tired:
        return []
    for body in step.unsettled:
        if is_mover(body):
            islands.mark(i64(body.slot))
    for number in range(step.found.count):
        join(islands, step.found.a(number), step.found.b(number))
    for contact in cache.awake:
        join(islands, contact.a, contact.b)
    anchored = join_by_joints(step, islands)
    groups: dict[int, list[Body]] = {}
    for body in tired:
        if not islands.is_marked(i64(body.slot)):
            groups.setdefault(int(islands.root(i64(body.slot))), []).append(body)
    grounded = {int(islands.root(i64(each.a.body.slot))) for each in cache.awake if is_ground(each)}
    grounded.update([int(islands.root(i64(body.slot))) for body in anchored])
    return [group for root, group in groups.items() if root in grounded or not any(body.pressed for body in group)]


def distance_between(body: Body, now: tuple[float, float, float], then: tuple[float, float, float]) -> float:
    rim = 0.0 if body.rotor is None else abs(now[2] - then[2]) * RADIANS * body.rotor.reach
    return abs(now[0] - then[0]) + abs(now[1] - then[1]) + rim


def join_by_joints(step: Step, islands: Islands) -> list[Body]:
    """Returns the bodies that a joint holds to something static."""
    anchored: list[Body] = []
    for joint in step.joints.joints:
        for body, other in ((joint.a, joint.b), (joint.b, joint.a)):
            if body.collider is None or not is_mover(body):
                continue
            if joint.is_driven() or (other.velocity is not None and (other.collider is None or not is_mover(other))):
                islands.mark(i64(body.slot))
            elif other.velocity is None:
                anchored.append(body)
            else:
                islands.join(i64(body.slot), i64(other.slot))
    return anchored


def is_still(body: Body, dt: float) -> bool:
    """A lone body is still only if the tick changed nothing at all, so that its sleep cannot show."""
    velocity, acceleration = body.velocity, body.acceleration
    if body.kind != DYNAMIC or body.walks or velocity is None:
        return False
    if not body.active:
        body.pressed = False
        return velocity.x == 0.0 and velocity.y == 0.0 and body.rest_speed == 0.0 and body.spin() == 0.0
    # The component still holds what movement left. What is left over is the change since the tick before.
    change_x = body.velocity_x + (0.0 if acceleration is None else acceleration.x * dt) - velocity.x
    change_y = body.velocity_y + (0.0 if acceleration is None else acceleration.y * dt) - velocity.y
    if body.pressed:
        return (
            abs(body.velocity_x) + abs(body.velocity_y) + abs(change_x) + abs(change_y) + body.rim_speed()
            <= SLEEP_SPEED
        )
    has_stayed = body.x_at(1.0) == body.x and body.y_at(1.0) == body.y and body.impacts == 0
    return has_stayed and change_x == 0.0 and change_y == 0.0 and body.spin() == 0.0


def join(islands: Islands, a: Shape, b: Shape) -> None:
    if not is_solid(a, b) or b.body.kind == STATIC:
        return
    if is_mover(a.body) and is_mover(b.body):
        islands.join(i64(a.body.slot), i64(b.body.slot))
    elif is_mover(a.body) or is_mover(b.body):  # the other has only just woken
        islands.mark(i64(a.body.slot if is_mover(a.body) else b.body.slot))


def is_mover(body: Body) -> bool:
    return body.alive and not body.is_resting()


def is_ground(contact: ContactPair) -> bool:
    return contact.b.body.kind == STATIC and contact.normal_impulse > 0.0 and is_mover(contact.a.body)


def put_to_sleep(step: Step, groups: list[list[Body]]) -> None:
    space, cache = step.space, step.cache
    if not groups:
        return
    for group in groups:
        island = SleepingIsland()
        for body in group:
            if body.pressed and body.velocity is not None:
                body.velocity.x, body.velocity.y = 0.0, 0.0
                if body.rotor is not None and body.rotor.angular_velocity is not None:
                    body.rotor.angular_velocity.degrees = 0.0
            lay_down(space, body, step.dt)
            island.fingerprints[int(body.entity)] = fingerprint_of(space, body)
            cache.islands[int(body.entity)] = island
            del cache.drowsy[int(body.entity)]
    awake: list[ContactPair] = []
    for contact in cache.awake:
        if not (contact.a.body.asleep and contact.b.body.is_resting() and cache.lay_down(contact)):
            awake.append(contact)
    cache.replace_from(0, awake)


def lay_down(space: Space, body: Body, dt: float) -> None:
    body.pace = dt
    body.read_velocity()
    body.read_acceleration(dt)
    space.set_asleep(body, True)


def fingerprint_of(space: Space, body: Body) -> int:
    """A checksum of all that decides whether a body stays where it is, but for other bodies that can move."""
    total: int = crc32(pack("<dq", body.inverse_mass, body.kind))
    for vector in (body.velocity, body.acceleration):
        if vector is not None:
            total = crc32(pack("<2d", vector.x + 0.0, vector.y + 0.0), total)
    if body.rotor is not None and body.rotor.angular_velocity is not None:
        total = crc32(pack("<d", body.rotor.angular_velocity.degrees + 0.0), total)
    for joint in space.joints_of.get(int(body.entity), []):
        end = joint.b if joint.a is body else joint.a
        x, y, degrees = end.placement() if end.velocity is None else (0.0, 0.0, 0.0)
        total += crc32(pack("<3dq", x + 0.0, y + 0.0, degrees + 0.0, end.kind), joint.checksum)
    for shape in body.shapes():
        box, found = shape.placed_box(), list[Shape]()
        space.resting.search(box, shape.layer, shape.mask, found)
        space.terrain.search(box, found)
        total += checksum_of(shape)  # a sum, as the order of finding is not state
        for other in found:
            if other.body.kind == STATIC and can_meet(shape, other):
                total += checksum_of(other)
    return total


def checksum_of(shape: Shape) -> int:
    slope = shape.slope
    slant = (0.0, 0.0, 0.0) if slope is None else (slope.normal_x, slope.normal_y, slope.distance)
    outline = pack(
        "<5d", shape.placed_x() + 0.0, shape.placed_y() + 0.0, shape.half_width, shape.half_height, shape.radius
    )
    if shape.is_general:
        hull = shape.placed_hull()
        numbers = [hull.x, hull.y, hull.degrees, hull.radius, *hull.local]
        outline = pack(f"<{len(numbers)}d", *[number + 0.0 for number in numbers])
    surface = pack("<5d2?", slant[0], slant[1], slant[2], shape.bounce, shape.friction, shape.sensor, shape.one_way)
    return crc32(outline + surface + pack("<4q", shape.body.entity, shape.tag, shape.layer, shape.mask))
