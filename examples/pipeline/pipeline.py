"""The four collision stages in plain Python. `python main.py` plays Breakout on them, and `python boxes.py` Boxes.

They are the built-in stages without the hard parts. There are no tiles, one-way platforms, friction or stacks, and
what is left of a move after a bounce is not swept.
"""

import math
from collections import defaultdict
from itertools import combinations, product

from ecs_game import World
from ecs_game.components import Acceleration, Collider, Position, Velocity
from ecs_game.systems import CandidatePairs, Collision, Contacts, report_contacts, swept_path

CELL = 64  # pixels: the side of a cell of the spatial hash
TOUCH = 1e-6  # pixels: shapes this near each other touch


def movement(world: World, dt: float) -> None:
    for entity, position, velocity in world.query(Position, Velocity):
        if acceleration := world.try_get(entity, Acceleration):
            velocity.x, velocity.y = velocity.x + acceleration.x * dt, velocity.y + acceleration.y * dt
        position.x, position.y = position.x + velocity.x * dt, position.y + velocity.y * dt


def cells_across(start: float, end: float, reach: float) -> range:
    return range(math.floor((min(start, end) - reach) / CELL), math.floor((max(start, end) + reach) / CELL) + 1)


def can_meet(world: World, a: int, b: int) -> bool:
    first, second = world.get(a, Collider), world.get(b, Collider)
    one_moves = world.has(a, Velocity) or world.has(b, Velocity)
    return one_moves and bool(first.layer & second.mask) and bool(second.layer & first.mask)


def broad_phase(world: World, dt: float) -> None:
    """File each collider in every cell that the box round its path covers. Those that share a cell are a pair."""
    cells: dict[tuple[int, int], list[int]] = defaultdict(list)
    for entity, _, collider in world.query(Position, Collider):
        start, end = swept_path(world, entity)
        columns = cells_across(start.x, end.x, collider.width / 2 + collider.radius + TOUCH)
        for cell in product(columns, cells_across(start.y, end.y, collider.height / 2 + collider.radius + TOUCH)):
            cells[cell].append(entity)
    pairs = {pair for members in cells.values() for pair in combinations(members, 2)}
    world.add_resource(CandidatePairs(pair for pair in pairs if can_meet(world, *pair)))


def measure(world: World, a: int, b: int, time: float) -> Collision:
    """The two at a fraction of the tick, with a gap as a negative depth.

    Their Minkowski sum is a box with round corners, so this is the distance from one point to that.
    """
    first, second = world.get(a, Collider), world.get(b, Collider)
    (a_x, a_y), (b_x, b_y) = (
        [s + (e - s) * time for s, e in zip(*swept_path(world, each), strict=True)] for each in (a, b)
    )
    beyond_x = abs(a_x - b_x) - (first.width + second.width) / 2
    beyond_y = abs(a_y - b_y) - (first.height + second.height) / 2
    if beyond_x > 0 and beyond_y > 0:  # off a corner
        gap = math.sqrt(beyond_x * beyond_x + beyond_y * beyond_y)
        across, down = beyond_x / gap, beyond_y / gap
    else:
        gap, across, down = (beyond_x, 1, 0) if beyond_x > beyond_y else (beyond_y, 0, 1)
    normal = math.copysign(across, a_x - b_x), math.copysign(down, a_y - b_y)
    x = min(max(a_x, b_x - second.width / 2), b_x + second.width / 2) + normal[0] * second.radius
    y = min(max(a_y, b_y - second.height / 2), b_y + second.height / 2) + normal[1] * second.radius
    return Collision(a, b, normal, (x, y), first.radius + second.radius - gap, time=time)


def closing_speed(world: World, hit: Collision) -> float:
    a, b = (world.try_get(each, Velocity) or Velocity() for each in (hit.a, hit.b))
    return (b.x - a.x) * hit.normal.x + (b.y - a.y) * hit.normal.y


def narrow_phase(world: World, dt: float) -> None:
    """Conservative advancement: two shapes cannot meet before they have closed their gap, so skip to then."""
    hits = []
    for pair in world.resource(CandidatePairs):
        a, b = sorted(pair, key=lambda entity: not inverse_mass(world, entity))  # the movable one first
        hit = measure(world, a, b, 0)
        while hit.depth < -TOUCH and (closing := closing_speed(world, hit) * dt) * (1 - hit.time) > -hit.depth:
            hit = measure(world, a, b, hit.time - hit.depth / closing)
        if hit.depth > TOUCH or (hit.depth >= -TOUCH and closing_speed(world, hit) > 0):
            hit.depth = max(hit.depth, 0)
            hits.append(hit)
    world.add_resource(Contacts(sorted(hits, key=lambda hit: hit.time)))


def inverse_mass(world: World, entity: int) -> float:
    collider = world.get(entity, Collider)
    return 0 if collider.kinematic or collider.sensor or not world.has(entity, Velocity) else 1 / collider.mass


def response(world: World, dt: float) -> None:
    """Give each solid pair equal and opposite impulses, which also act on the rest of the move."""
    hits = list(world.resource(Contacts))
    for hit in hits:
        first, second = world.get(hit.a, Collider), world.get(hit.b, Collider)
        total = inverse_mass(world, hit.a) + inverse_mass(world, hit.b)
        if total and not (first.sensor or second.sensor):
            change = (1 + max(first.bounce, second.bounce)) * max(closing_speed(world, hit), 0)
            push(world, hit.a, hit, change / total, (change * (1 - hit.time) * dt + hit.depth) / total)
            push(world, hit.b, hit, -change / total, -(change * (1 - hit.time) * dt + hit.depth) / total)
    ends = [measure(world, hit.a, hit.b, 1) for hit in hits]
    report_contacts(world, touching=[end for end in ends if end.depth >= -TOUCH], parted=hits)


def push(world: World, entity: int, hit: Collision, impulse: float, shift: float) -> None:
    if share := inverse_mass(world, entity):
        for vector, amount in ((world.get(entity, Velocity), impulse), (world.get(entity, Position), shift)):
            vector.x, vector.y = vector.x + hit.normal.x * amount * share, vector.y + hit.normal.y * amount * share


STAGES = (movement, broad_phase, narrow_phase, response)


def use_plain_stages(world: World) -> None:
    for stage in STAGES:
        world.replace_system(stage.__name__, stage)
