"""Polygons, capsules, chains and compounds in a world: surfaces, events, queries, characters and children."""

import math
from random import Random

import pygame
import pytest
import shapely
from pytest import approx
from shapely import affinity

from ecs_game import Tile, TileShape
from ecs_game.components import AngularVelocity, Character, Collider, Parent, Position, Rotation, TileLayer, Velocity
from ecs_game.geometry import Box, Capsule, Chain, Circle, Polygon
from ecs_game.systems import entities_at, entities_in, ray_cast, shape_cast, touching

CUP = [(-30, -20), (-20, -20), (-20, 10), (20, 10), (20, -20), (30, -20), (30, 20), (-30, 20)]
COMB = [(x, 0) for x in (0, 640)] + [(x, 30 if x % 40 else 10) for x in range(640, -1, -20)]
SQUARE = ((0, 0), (16, 0), (16, 16), (0, 16))

FLOORS = {
    "chain": lambda arena: arena.body(0, 0, Collider.chain([(x, 0) for x in range(0, 650, 13)])),
    "tiles": lambda arena: arena.tiles("#" * 40, "#" * 40),
    "boxes": lambda arena: [arena.box(x, 0, 16, 16) for x in range(0, 640, 16)],
    "turned boxes": lambda arena: [arena.fixed(x, 8, Collider.box(16, 16), 90) for x in range(8, 640, 16)],
    "compound": lambda arena: arena.body(
        0, 8, Collider.compound([Collider.box(16, 16, offset=(x, 0)) for x in range(8, 640, 16)])
    ),
    "concave": lambda arena: arena.body(0, 0, Collider.polygon(COMB)),
    "drawn tiles": lambda arena: arena.spawn(
        Position(), TileLayer(16, [[Tile(shapes=(TileShape("polygon", 0, 0, 16, 16, points=SQUARE),))] * 40])
    ),
}
SLIDERS = {
    "box": lambda: Collider.box(20, 10),
    "circle": lambda: Collider.circle(5),
    "cup": lambda: Collider.polygon([(x / 4, y / 4) for x, y in CUP]),
    "capsule": lambda: Collider(0, 0, 0, shape=Capsule((-8, 0), (8, 0), 5)),
}


@pytest.mark.parametrize("floor", FLOORS)
@pytest.mark.parametrize("slider", SLIDERS)
@pytest.mark.parametrize("turns, speed, height", [(False, 217, 0), (True, 47, 0), (True, 610, 0), (True, 610, 30)])
def test_nothing_catches_on_the_joints_of_a_surface(arena, floor, slider, turns, speed, height):
    FLOORS[floor](arena)
    body = (arena.turning if turns else arena.body)(20, -5 - height, SLIDERS[slider](), (speed, 0), 1800)
    started, ended = arena.play(40)
    assert arena.velocity(body) == approx((speed, 0), abs=0.01)
    assert arena.at(body) == approx((20 + speed * 40 / 60, -5), abs=0.05)
    assert "boxes" in floor or floor == "compound" or (len(started), len(ended)) == (1, 0)


def test_a_disc_rolls_through_a_valley_of_segments_and_up_the_far_side(arena):
    bowl = [(200 * math.cos(step * math.pi / 60), 200 * math.sin(step * math.pi / 60)) for step in range(61)]
    arena.body(0, 0, Collider.chain(bowl))
    disc = arena.turning(-134, 134, Collider.circle(10, friction=1), gravity=900)
    places = [arena.step() or arena.at(disc) for _ in range(130)]
    assert 125 < max(x for x, _ in places) < 134
    assert max(math.hypot(*place) for place in places) < 190.5


def test_a_ball_falls_into_a_concave_polygon(arena):
    cup = arena.body(0, 0, Collider.polygon(CUP))
    ball = arena.ball(3, -50, 5, (0, 0), 900, bounce=0)
    arena.step(40)
    assert arena.at(ball) == approx((3, 5))
    assert [touch.b for touch in touching(arena, ball)] == [cup]


@pytest.mark.parametrize("turns", [False, True])
def test_a_one_way_chain_lets_a_body_up_and_holds_it(arena, turns):
    arena.body(0, 0, Collider.chain([(-50, 0), (0, 0), (50, 0)], one_way=True))
    box = (arena.turning if turns else arena.body)(0, 30, Collider.box(10, 10), (0, -400), 900)
    arena.step(70)
    assert arena.at(box) == approx((0, -5), abs=0.01)


def fighter():
    return Collider.compound(
        [
            Collider.box(10, 20),
            Collider.circle(12, sensor=True),
            Collider.box(30, 4, offset=(20, 0), sensor=True, layer=2),
        ]
    )


def test_an_event_says_which_parts_met(arena):
    hero, dummy = (
        arena.body(0, 0, fighter(), (60, 0)),
        arena.body(60, 0, Collider.compound([Collider.circle(1, offset=(0, 99)), Collider.box(10, 10)])),
    )
    started, _ = arena.play(60)
    assert [(hit.a, hit.part_a, hit.b, hit.part_b) for hit in started] == [(hero, part, dummy, 1) for part in (2, 1, 0)]
    assert arena.at(hero) == approx((50, 0))
    assert sorted((touch.part_a, touch.part_b) for touch in touching(arena, dummy)) == [(1, 0), (1, 1), (1, 2)]
    arena.add(hero, Collider.box(10, 20))
    assert sorted((end.part_a, end.part_b) for end in arena.play()[1]) == [(1, 1), (2, 1)]


def test_parts_have_their_own_layers_and_can_be_edited(arena):
    collider = fighter()
    hero, target = arena.body(0, 0, collider, (0, 0)), arena.box(30, -5, 10, 10, mask=2)
    arena.box(-19, -5, 10, 10, mask=2)
    assert [(hit.b, hit.part_a) for hit in arena.play()[0]] == [(target, 2)]
    collider.parts[2].offset = (0, 50)
    assert [(end.b, end.part_a) for end in arena.play()[1]] == [(target, 2)]
    collider.layer = 4
    assert (entities_at(arena, (0, 0), mask=4), entities_at(arena, (0, 50), mask=4)) == ([hero], [])


def test_an_offset_moves_the_shape_and_not_the_position(arena):
    arena.box(-50, 100, 100, 10)
    body = arena.body(0, 0, Collider.circle(5, offset=(0, 20)), (0, 0), 900)
    arena.step(60)
    assert arena.at(body) == approx((0, 75))


@pytest.mark.parametrize("seed", range(8))
def test_queries_and_casts_agree_with_shapely(arena, seed):
    random, shapes = Random(seed), {}

    def somewhere():
        return random.uniform(-100, 100), random.uniform(-100, 100)

    for collider, outline in [
        (Collider.polygon(CUP), shapely.Polygon(CUP)),
        (Collider.chain(CUP), shapely.LineString(CUP)),
        (Collider.box(40, 10, offset=(20, 5)), shapely.box(0, 0, 40, 10)),
        (Collider.capsule(30, 6), shapely.LineString([(0, -15), (0, 15)]).buffer(6, 256)),
    ]:
        place, degrees = somewhere(), random.uniform(0, 360)
        entity = arena.fixed(*place, collider, degrees, spin=random.choice([None, 0]))
        shapes[entity] = affinity.translate(affinity.rotate(outline, degrees, (0, 0)), *place)
    shapes[arena.box(0, 0, 20, 30)] = shapely.box(0, 0, 20, 30)
    for _ in range(40):
        (x, y), end = somewhere(), somewhere()
        corners = [(x + across / 2, y + down / 2) for across, down in CUP]
        probe, outline = random.choice(
            [
                (Circle(x, y, 0), shapely.Point(x, y)),
                (Box(x, y, 9, 5), shapely.box(x, y, x + 9, y + 5)),
                (Polygon(corners), shapely.Polygon(corners)),
                (Chain(corners[:3]), shapely.LineString(corners[:3])),
            ]
        )
        inside = [entity for entity, shape in shapes.items() if shape.intersects(outline)]
        assert entities_in(arena, probe) == inside
        assert entities_at(arena, (x, y)) == [
            entity for entity, shape in shapes.items() if shape.contains(shapely.Point(x, y))
        ]
        hit, way = shape_cast(arena, probe, end), end - probe.center
        reach = way.length if hit is None else hit.distance
        others = [shape for entity, shape in shapes.items() if entity not in inside]
        for step in range(20):
            moved = affinity.translate(outline, *way.normalized() * max(reach - 0.01, 0) * step / 19)
            assert not any(
                shape.buffer(-0.002).intersects(moved) if shape.area else shape.crosses(moved) for shape in others
            )
        if hit is not None:
            moved, point = affinity.translate(outline, *way.normalized() * reach), shapely.Point(hit.point)
            assert (shapes[hit.entity].distance(point), moved.distance(point)) == approx((0, 0), abs=0.06)
            assert hit.normal.dot(way) < 0


def test_a_ray_does_not_slip_through_the_joint_of_a_chain(arena):
    ground = arena.body(0, 0, Collider.chain([(-10, 5), (0, 0), (10, 5)]))
    assert ray_cast(arena, (0, -10), (0, 10))[:2] == (ground, approx((0, 0), abs=1e-6))
    assert ray_cast(arena, (5, 10), (5, -10)).normal == approx((-1 / math.sqrt(5), 2 / math.sqrt(5)))


def test_a_rect_in_a_query_is_told_apart(arena):
    with pytest.raises(TypeError, match=r"Give Box\(\*rect\)"):
        entities_in(arena, pygame.Rect(0, 0, 5, 5))


HILL = [(-50, 0), (50, 0), (100, -30), (130, -35), (160, -30), (210, 0), (600, 0)]


@pytest.mark.parametrize("body", [Collider.box(12, 14), Collider.circle(7), Collider.capsule(4, 5), fighter()])
@pytest.mark.parametrize("ground", ["chain", "polygon", "boxes"])
def test_a_character_runs_over_a_hill_without_leaving_it(arena, body, ground):
    if ground == "boxes":
        arena.box(-50, 0, 700, 20)
        arena.fixed(130, 60, Collider.box(140, 140), 45)
    else:
        arena.body(0, 0, Collider.chain(HILL) if ground == "chain" else Collider.polygon([*HILL, (600, 9), (-50, 9)]))
    hero = arena.body(0, -10, body, (0, 0), 900)
    arena.add(hero, character := Character(speed=150, player=False))
    arena.step(10)
    character.move, top = 1, 0
    arena.step(10)
    for _ in range(100):
        arena.step()
        top = min(top, arena.at(hero)[1])
        assert character.on_floor and arena.velocity(hero)[0] == approx(150)
    assert top < -40


def test_a_character_stands_still_on_a_tilted_box_and_is_stopped_by_a_steep_one(arena):
    arena.fixed(0, 20, Collider.box(400, 20), -20)
    arena.fixed(100, -40, Collider.box(200, 20), -65)
    hero, character = arena.walker(0, 0, player=False)
    arena.step(20)
    place = arena.at(hero)
    arena.step(30)
    assert character.on_floor and arena.at(hero) == approx(place)
    character.move = 1
    arena.step(60)
    place = arena.at(hero)
    assert all(
        arena.step() or (character.on_floor, character.on_wall, arena.at(hero)) == (True, 1, approx(place))
        for _ in range(20)
    )


@pytest.mark.parametrize("spin", [-15, 15])
@pytest.mark.parametrize("round", [False, True])
def test_a_character_rides_a_turning_platform_and_jumps_from_it(arena, spin, round):
    platform = arena.fixed(0, 5, Collider.box(300, 10), spin=0)
    hero, character = arena.walker(100, 0, round, player=False)
    arena.step(5)
    arena.get(platform, AngularVelocity).degrees = spin
    assert all(arena.step() or character.on_floor for _ in range(120))
    assert math.dist(arena.at(hero), arena.point(platform, 100, -13)) < 8
    character.jump, height = True, arena.at(hero)[1]
    arena.step(15)
    assert arena.at(hero)[1] < height - 40


def test_children_turn_with_their_parent_unless_told_not_to(arena):
    ship = arena.spawn(Position(100, 0), AngularVelocity(90))
    gun = arena.spawn(Position(), Parent(ship, (10, 0), rotation=45))
    muzzle, bar = (
        arena.spawn(Position(), Parent(gun, (0, math.sqrt(2)))),
        arena.spawn(Position(), Parent(ship, (0, -9), rotation=None)),
    )
    arena.step(60)
    assert (*arena.at(gun), arena.angle(gun), *arena.at(muzzle)) == approx((100, 10, 135, 99, 9))
    assert arena.at(bar) == (100, -9) and not arena.has(bar, Rotation)


def test_the_collider_of_a_child_is_swept_round(arena):
    knight = arena.spawn(Position(), Rotation(), AngularVelocity(60 * 60))
    sword = arena.spawn(Position(), Parent(knight, (30, 0)), Collider.box(40, 1, sensor=True))
    fly = arena.ball(35, 20, 1)
    assert [(hit.a, hit.b) for hit in arena.play()[0]] == [(sword, fly)]


@pytest.mark.parametrize(
    "collider, message",
    [
        (Collider.chain(CUP), "a chain has no area, so it cannot be pushed. Add kinematic=True"),
        (Collider.compound([fighter()]), "none of which is a compound itself"),
        (Collider.compound([Circle(0, 0, 1)]), "must be a tuple of colliders"),
        (Collider.compound([Collider.circle(1, mass=2)]), "part 0 of its Collider sets mass"),
        (Collider(5, 5, 0, parts=(Collider.circle(1),)), "both parts and a shape of its own"),
        (Collider(5, 5, 0, shape=Polygon(CUP)), "both a shape and a width"),
        (Collider(0, 0, 0, shape=CUP), "Give a Polygon, Capsule or Chain"),
        (Collider.circle(1, offset=(math.inf, 0)), r"Collider.offset is \(inf, 0\)"),
        (Collider.polygon([(0, 0), (1e13, 0), (0, 1e13)]), "too large"),
    ],
)
def test_a_bad_shape_names_its_entity(arena, collider, message):
    entity = arena.spawn(Position(), Velocity(), collider)
    with pytest.raises(ValueError, match=f"Entity {entity}: .*{message}"):
        arena.step()
    arena.add(entity, Collider.circle(1))
    arena.step()


@pytest.mark.parametrize(
    "make, message",
    [
        (lambda: Collider(10, 10), r"Say which shape: Collider.box\(10, 10\)"),
        (lambda: Collider.capsule(-1, 2), "length is -1"),
        (lambda: Collider.compound([]), "has no parts"),
        (lambda: Collider.polygon([(0, 0), (9, 9), (9, 0), (0, 9)]), "crosses itself"),
    ],
)
def test_a_shape_that_can_never_work_is_refused_as_it_is_made(make, message):
    with pytest.raises((ValueError, TypeError), match=message):
        make()
