"""Seeded games that edit everything as they run. A world rebuilt from a snapshot has to take the same next tick."""

from dataclasses import dataclass
from random import Random

import pytest

from ecs_game import Stage, Tile
from ecs_game.components import (
    Acceleration,
    AngularVelocity,
    Character,
    Collider,
    DistanceJoint,
    HingeJoint,
    Position,
    Rotation,
    TileLayer,
    Velocity,
)
from ecs_game.geometry import Circle
from ecs_game.systems import entities_in, ray_cast, touching

SIZE = 160
STAR = [(0, -9), (3, -3), (9, 0), (3, 3), (0, 9), (-3, 3), (-9, 0), (-3, -3)]


class Link:
    """The end of a joint that stays dynamic."""


@dataclass
class Answers:
    inside: list
    hit: object
    contacts: int


def any_collider(dice):
    options = dice.choice(
        [{}, {}, {"sensor": True}, {"sensor": True}, {"kinematic": True}, {"bounce": 0.9}, {"mask": 2}]
    )
    parts = [Collider.circle(3, offset=(-5, 0)), Collider.box(10, 3), Collider.circle(9, sensor=True)]
    shapes = [
        lambda: Collider.box(dice.uniform(3, 30), 8, **options),
        lambda: Collider.circle(dice.uniform(2, 9), **options),
        lambda: Collider.circle(4, offset=(3, 1), **options),
        lambda: Collider.capsule(10, 3, **options),
        lambda: Collider.polygon(STAR, **options),
        lambda: Collider.compound(parts, **options),
    ]
    return dice.choice(shapes)()


def any_place(dice):
    return Position(dice.uniform(20, SIZE - 20), dice.uniform(20, SIZE - 20))


def any_motion(dice):
    speed = dice.choice([0, 30, 600])
    velocity = Velocity(dice.uniform(-speed, speed), dice.uniform(-speed, speed))
    return [velocity, Acceleration(0, 900), Rotation(dice.uniform(0, 90)), AngularVelocity(dice.uniform(-speed, speed))]


def edit(world, dice):
    bodies = [entity for entity, _ in world.query(Collider, without=(Character, Link))]
    one = dice.choice(bodies) if bodies else None
    match dice.randrange(11) if bodies else 0:
        case 0 | 1:
            for _ in range(dice.choice([1, 1, 6] if len(bodies) < 20 else [0])):
                world.spawn(any_place(dice), any_collider(dice), *any_motion(dice)[: dice.choice([0, 1, 1, 2, 4])])
        case 2:
            for entity in dice.sample(bodies, dice.choice([1, len(bodies) // 2, len(bodies) - 1])):
                world.despawn(entity)
        case 3:
            world.add(one, any_collider(dice))
        case 4:
            world.add(one, dice.choice(any_motion(dice)))
        case 5 if world.has(one, kind := dice.choice([Velocity, Acceleration, AngularVelocity, Collider])):
            world.remove(one, kind)
        case 6:
            world.get(one, Position).set(any_place(dice))
        case 7:
            world.get(one, Collider).layer = dice.choice([1, 2, 3])
        case 8:
            world.query(TileLayer).single()[1][dice.randint(1, 8), 8] = dice.choice([None, Tile(solid=True)])
        case 9:
            link = world.spawn(Link(), any_place(dice), Collider.box(12, 4), *any_motion(dice))
            world.spawn(dice.choice([HingeJoint, DistanceJoint])(link, one))
        case 10:
            found = entities_in(world, Circle(*any_place(dice), 30))
            hit = ray_cast(world, any_place(dice), any_place(dice))
            world.add_resource(Answers(found, hit and hit.entity, len(touching(world, one))))


def edit_at_random(world, dt):
    for _ in range(world.random.choice([0, 0, 0, 1, 2])):
        edit(world, Random(world.random.random()))


def edit_again(world, dt):
    edit_at_random(world, dt)


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 297, 372])  # in the last two, few bodies with many shapes are left
def test_no_edit_makes_a_tick_depend_on_history(new_arena, seed):
    world, rebuilt = new_arena(seed), new_arena()
    for each in world, rebuilt:
        each.add_system(edit_at_random, Stage.UPDATE)
        each.add_system(edit_again, [Stage.MOVEMENT, Stage.BROAD_PHASE, Stage.NARROW_PHASE, Stage.REACT][seed % 4])
    world.tiles("#" * 10, *["#" + "." * 8 + "#"] * 8, "#" * 10)
    world.walker(80, 100, move=1)
    for _ in range(60):
        rebuilt.restore(world.snapshot())
        assert world.play() == rebuilt.play()
        assert world.state_hash() == rebuilt.state_hash()
