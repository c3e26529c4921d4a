"""Seeded rooms of ramps, roofs, circles, crushers and characters, and what must hold in every one."""

import math
from random import Random

import pytest

from ecs_game.components import Acceleration, Character, Collider, Position, Velocity
from ecs_game.physics.dynamics.cache import ContactCache

SIZE = 192
GRAVITY = 900


class Room:
    """A closed map with a clear middle. Whatever happens in it follows from the seed and the tick alone."""

    def __init__(self, world, seed, crushers=0, characters=0, bodies=8, speed=400, bounces=(0,)):
        self.world, self.seed = world, seed
        dice = Random(seed)
        rows = [[dice.choice("..........#/`abcd7FO-~o") for _ in range(12)] for _ in range(12)]
        for row in rows[3:9]:
            row[3:9] = "......"
        world.tiles("#" * 14, *["#" + "".join(row) + "#" for row in rows], "#" * 14, at=(-16, -16))
        for x in dice.choice([(), (20,), (20, 170)]):
            world.body(x, dice.uniform(20, 170), dice.choice([Collider.circle(14), Collider.box(30, 9)]))
        self.crushers = [
            world.body(
                dice.uniform(0, SIZE),
                -40,
                dice.choice([Collider.circle, lambda *a, **k: Collider.box(50, *a, **k)])(18, kinematic=True),
                (0, 0),
            )
            for _ in range(crushers)
        ]
        places = dice.sample([(60 + 24 * across, 60 + 24 * down) for across in range(4) for down in range(4)], 16)
        self.bodies, self.characters = [], []
        for _ in range(bodies):
            size = dice.uniform(6, 20)
            options = {
                "mass": 10 ** dice.uniform(-1, 1),
                "friction": dice.choice([0, 0.5]),
                "bounce": dice.choice(bounces),
            }
            collider = (
                Collider.circle(size / 2, **options) if dice.random() < 0.5 else Collider.box(size, size, **options)
            )
            velocity = dice.uniform(-speed, speed), dice.uniform(-speed, speed)
            self.bodies.append(world.body(*places.pop(), collider, velocity, GRAVITY))
        for _ in range(characters):
            x, y = places.pop()
            settings = {"speed": dice.choice([100, 300]), "jump_height": 40, "corner_correction": dice.choice([0, 4])}
            self.characters.append(world.walker(x, y + 7, dice.random() < 0.5, **settings)[0])
        world.add_system(self.steer)

    def steer(self, world, dt):
        dice = Random(self.seed * 1000 + world.tick)
        for entity in self.characters:
            if dice.random() < 0.1:
                character = world.get(entity, Character)
                character.move, character.jump = dice.choice([-1, 0, 1, 1]), dice.random() < 0.4
        for entity in self.crushers if world.tick % 20 == 0 else ():
            (x, y), velocity = world.at(entity), world.get(entity, Velocity)
            goal_x, goal_y = dice.uniform(0, SIZE), dice.uniform(SIZE / 2, SIZE)
            haste = 200 / math.hypot(goal_x - x, goal_y - y)
            velocity.x, velocity.y = (goal_x - x) * haste, (goal_y - y) * haste


def energy(world, entities):
    """Kinetic and potential. The velocity is taken half a tick on, where the way of moving conserves the sum."""
    total = 0
    for entity in entities:
        (speed_x, speed_y), height = world.velocity(entity), SIZE - world.at(entity)[1]
        moving = (speed_x**2 + speed_y * (speed_y + GRAVITY / 60)) / 2
        total += world.get(entity, Collider).mass * (moving + GRAVITY * height)
    return total


@pytest.mark.parametrize("seed", range(10))
def test_nothing_escapes_and_events_pair(arena, seed):
    room = Room(arena, seed, crushers=seed % 3, characters=2, speed=[400, 20_000][seed % 2], bounces=(0, 0, 0.6, 1))
    open_events = []
    for _ in range(100):
        started, ended = arena.play()
        open_events += [(hit.a, hit.b, hit.cell) for hit in started]
        for end in ended:
            open_events.remove((end.a, end.b, end.cell))
        assert max(arena.beyond_room(body, SIZE) for body in room.bodies + room.characters) < 0.01
    for body in room.bodies + room.characters + room.crushers:
        arena.remove(body, Collider)
    assert open_events
    assert sorted(((end.a, end.b, end.cell) for end in arena.play()[1]), key=str) == sorted(open_events, key=str)


@pytest.mark.parametrize("seed", range(10))
def test_no_energy_comes_from_nowhere(arena, seed):
    bodies = Room(arena, seed, bodies=12, speed=[100, 1500][seed % 2], bounces=(0, 0, 0.5)).bodies
    lift = GRAVITY * sum(arena.get(body, Collider).mass for body in bodies)  # the energy of a pixel, for all of them
    least = energy(arena, bodies)
    for _ in range(120):
        arena.step()
        assert energy(arena, bodies) < least + lift
        least = min(least, energy(arena, bodies))


@pytest.mark.parametrize("seed", range(10))
def test_a_character_is_never_faster_or_higher_than_its_legs_explain(arena, seed):
    characters = Room(arena, seed, characters=4, bodies=0).characters
    for entity in characters:
        arena.get(entity, Collider).layer, arena.get(entity, Collider).mask = 2, 1
    floors = {entity: arena.at(entity)[1] for entity in characters}
    for _ in range(200):
        arena.step()
        for entity in characters:
            character, y = arena.get(entity, Character), arena.at(entity)[1]
            floors[entity] = y if character.on_floor else floors[entity]
            fall = math.sqrt(2 * GRAVITY * SIZE)  # a slope can turn a fall sideways
            assert abs(arena.velocity(entity)[0]) <= character.speed + fall
            assert floors[entity] - y <= character.jump_height + 2 * character.corner_correction + 6


@pytest.mark.parametrize("seed", range(10))
def test_a_crusher_gives_no_more_speed_than_a_squeeze_explains(arena, seed):
    bodies = Room(arena, seed, crushers=2, bodies=10, speed=0).bodies
    for _ in range(150):
        arena.step()
        assert max(math.hypot(*arena.velocity(body)) for body in bodies) < 2500


@pytest.mark.parametrize("seed", [*range(6), 100, 134, 185])  # in these, an impact wakes an island within a tick
def test_a_restored_world_goes_on_alike_asleep_or_awake(new_arena, seed):
    world, twin = new_arena(), new_arena()
    settings = {"characters": seed % 2, "crushers": seed % 3 // 2, "speed": 50}
    bodies, dice = Room(world, seed, **settings).bodies, Random(seed)
    Room(twin, seed, **settings)
    for body in bodies:
        world.get(body, Collider).friction = 1
    edits = [
        lambda body: None,
        lambda body: setattr(world.get(body, Velocity), "y", -80),
        lambda body: setattr(world.get(body, Acceleration), "x", 1),
        lambda body: world.add(body, Position(*world.at(body))),
        lambda body: world.body(*world.at(body), Collider.circle(1, sensor=True)),
        lambda body: world.ball(
            world.at(body)[0], world.at(body)[1] - 14, 2, (0, 900), GRAVITY, bounce=0.2, friction=1
        ),
    ]
    slept = 0
    for ticks in (10, 115, 63, 63):
        world.step(ticks)
        slept += len(world.resource(ContactCache).islands)
        dice.choice(edits)(dice.choice(bodies))  # the twin has to find it out from the state alone
        twin.restore(world.snapshot())
        for _ in range(3):
            assert twin.play(2) == world.play(2)
            assert twin.state_hash() == world.state_hash()
    assert slept or settings["crushers"]
