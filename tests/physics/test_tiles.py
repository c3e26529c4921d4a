import itertools
import math
import random

import pytest
from pytest import approx

from ecs_game import Stage, Tile
from ecs_game.components import Collider, Position, TileLayer, Velocity
from ecs_game.geometry import Box, Circle, Side
from ecs_game.physics.events import turned
from ecs_game.physics.shapes import tiles
from ecs_game.systems import (
    CandidatePairs,
    Collision,
    CollisionEnded,
    Contacts,
    entities_at,
    entities_in,
    narrow_phase,
    ray_cast,
    response,
    shape_cast,
    touching,
)
from ecs_game.systems._physics import physics_of

SOLID = Tile(solid=True)
ROOT_HALF = math.sqrt(0.5)


def cells_with_bodies(world):
    return sum(layer.cells_kept for layer in physics_of(world).space.terrain.layers)


def test_a_fast_ball_bounces_off_a_tile_and_the_events_name_its_cell(arena):
    layer = arena.tiles(".......#", at=(8, 42))
    ball = arena.ball(100, 50, 4, (3000, 0))
    (hit,), ended = arena.play()
    assert arena.at(ball) == approx((82, 50))
    assert (hit.a, hit.b, hit.cell, hit.side, hit.point) == (ball, layer, (7, 0), Side.LEFT, (120, 50))
    assert ended == [CollisionEnded(ball, layer, (7, 0))]
    assert turned(hit).cell == (7, 0)
    assert repr(hit).endswith("cell=(7, 0))")


def test_two_bricks_at_once_give_one_bounce_and_two_events(arena):
    arena.tiles("##")
    ball = arena.ball(16, 24, 5, (0, -300))
    started, _ = arena.play()
    assert arena.velocity(ball) == (0, 300)
    assert sorted(hit.cell for hit in started) == [(0, 0), (1, 0)]


@pytest.mark.parametrize("shift", [0, 100_000, -100_000])
@pytest.mark.parametrize("speed", [90, 1500])
@pytest.mark.parametrize("is_round", [False, True])
def test_a_floor_has_no_seams_and_one_event(arena, shift, speed, is_round):
    arena.tiles("#%" * 20, at=(shift, shift + 160))
    collider = Collider.circle(7) if is_round else Collider.box(12, 14)
    body = arena.body(shift + 6, shift + 153, collider, (speed, 0), 900)
    events = []
    for _ in range(450 * 60 // speed):
        events += itertools.chain(*arena.play())
        assert {touch.normal for touch in touching(arena, body)} == {(0, -1)}
    assert arena.at(body) == approx((shift + 456, shift + 153), abs=1e-6)
    assert len(events) == 1


def test_a_wall_or_other_properties_start_a_collision_of_their_own(arena):
    arena.tiles(".......#", "###!####")
    arena.box(0, 2, 12, 14, (120, 0), 900)
    started, ended = arena.play(60)
    assert [hit.cell for hit in started] == [(0, 1), (3, 1), (4, 1), (7, 0)]
    assert [end.cell for end in ended] == [(0, 1), (3, 1)]


def test_each_sensor_cell_reports_even_within_one_tick(arena):
    arena.tiles("..ooo")
    ball = arena.ball(0, 8, 2, (60_000, 0))
    started, ended = arena.play()
    assert [hit.cell for hit in started] == [end.cell for end in ended] == [(2, 0), (3, 0), (4, 0)]
    assert arena.at(ball) == (1000, 8)


def test_a_one_way_tile_ignores_a_body_from_the_side(arena):
    arena.tiles("----", at=(100, 100))
    box = arena.box(80, 90, 12, 16, (300, 10))
    assert arena.play(30) == ([], [])
    assert arena.at(box) == approx((236, 103))


EDITS = {
    "tile": lambda world, layer: world.get(layer, TileLayer).fill(0, 0, 1, 1, None),
    "position": lambda world, layer: setattr(world.get(layer, Position), "x", 50),
    "mask": lambda world, layer: setattr(world.get(layer, TileLayer), "mask", 2),
    "component": lambda world, layer: world.add(layer, TileLayer(16)),
    "despawn": lambda world, layer: world.despawn(layer),
}


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_an_edit_under_a_resting_body_counts_at_once(arena, edit):
    layer = arena.tiles("#")
    box = arena.box(2, -10, 10, 10, (0, 0), 900)
    arena.step(5)
    edit(arena, layer)
    assert arena.play() == ([], [CollisionEnded(box, layer, (0, 0))])
    assert arena.velocity(box) == (0, 15)


def test_an_edit_elsewhere_disturbs_nothing(arena):
    layer = arena.tiles("###")
    arena.box(2, -10, 10, 10, (0, 0), 900)
    arena.step(5)
    arena.get(layer, TileLayer)[2, 0] = None
    assert arena.play(3) == ([], [])


def test_a_bad_setting_is_named_and_can_be_mended(arena):
    layer = arena.tiles("#", friction=-1)
    with pytest.raises(ValueError, match=r"Entity 1: TileLayer.friction is -1. It must be a finite number"):
        arena.step()
    arena.get(layer, TileLayer).friction = 0
    assert entities_at(arena, (1, 1)) == [layer]


def test_a_shape_may_stick_out_of_its_cell(arena):
    arena.tiles("|")
    assert ray_cast(arena, (0, -12), (20, -12)).point == (7, -12)


def test_point_and_shape_queries(arena):
    layer = arena.tiles("#/o")
    points = [(-0.5, 5), (0, 0), (18, 2), (30, 14), (40, 8)]
    assert [entities_at(arena, point) for point in points] == [[], [layer], [], [layer], [layer]]
    assert entities_at(arena, (40, 8), sensors=False) == entities_at(arena, (0, 0), mask=2) == []
    assert entities_in(arena, Box(17, 0, 6, 6)) == entities_in(arena, Box(0, 0, 9, 9), mask=2) == []
    assert entities_in(arena, Circle(20, 4, 6)) == entities_in(arena, Box(-1e9, -1e9, 2e9, 2e9)) == [layer]


def test_casts_meet_ramps_from_every_side(arena):
    layer = arena.tiles("/.7")
    hit = ray_cast(arena, (4, -20), (4, 50))
    assert hit == (layer, approx((4, 12)), approx((-ROOT_HALF, -ROOT_HALF)), approx(32), (0, 0))
    assert ray_cast(arena, (24, 8), (0, 8))[1:3] == ((16, 8), (1, 0))
    assert ray_cast(arena, (36, 50), (36, -50))[1:3] == (approx((36, 4)), approx((-ROOT_HALF, ROOT_HALF)))
    assert shape_cast(arena, Box(0, -20, 8, 8), (4, 50)).point == approx((8, 8))
    assert shape_cast(arena, Box(12, -20, 8, 8), (16, 50))[1:3] == ((16, 0), (0, -1))
    assert shape_cast(arena, Circle(4, -20, 3), (4, 50)).distance == approx(32 - 3 * math.sqrt(2))


def test_a_ray_at_the_joint_of_two_ramps_meets_the_slope(arena):
    arena.tiles("./", "/#")
    for start in ((16, -20), (-20, 16), (6, 6)):
        end = (32 - start[0], 32 - start[1])
        assert ray_cast(arena, start, end)[1:3] == (approx((16, 16)), approx((-ROOT_HALF, -ROOT_HALF)))


@pytest.mark.parametrize("is_round", [False, True])
@pytest.mark.parametrize("step", ["/", "ab"])
@pytest.mark.parametrize("speed", [7, 61, 120, 333])
def test_a_body_slides_up_and_down_a_long_ramp_as_on_one_plane(arena, is_round, step, speed):
    arena.tiles(*[("." * len(step) * (29 - row) + step).ljust(60, "#") for row in range(30)])
    length = math.hypot(len(step), 1)
    along_x, along_y = len(step) / length, -1 / length
    x = 16 * 16 * len(step)
    if is_round:
        body = arena.ball(x + 5 * along_y, 224 - 5 * along_x, 5, (speed * along_x, speed * along_y), 300, bounce=0)
    else:
        body = arena.box(x - 10, 214, 10, 10, (speed * along_x, speed * along_y), 300)
    events = []
    for tick in range(1, 50):
        events += itertools.chain(*arena.play())
        now = speed + 300 * along_y * tick / 60
        assert arena.velocity(body) == approx((now * along_x, now * along_y), abs=0.01)
    assert len(events) == 1


def test_a_one_way_ramp_holds_only_from_above(arena):
    arena.tiles("~")
    rising, falling = (
        arena.ball(8, 40, 2, (0, -3000), mask=1, layer=2),
        arena.ball(8, -20, 2, (0, 3000), mask=1, layer=2),
    )
    (hit,), _ = arena.play()
    assert (hit.a, arena.velocity(rising), arena.velocity(falling)) == (falling, (0, -3000), approx((-3000, 0)))


def test_the_stages_take_a_layer_in_a_given_pair_or_contact(arena):
    layer = arena.tiles("#")
    ball = arena.ball(8, -3, 5, (0, 0))
    arena.add_resource(CandidatePairs([(layer, ball)]))
    arena.run_system(narrow_phase)
    assert [(hit.cell, hit.depth) for hit in arena.resource(Contacts)] == [((0, 0), 2)]
    arena.add_resource(Contacts([Collision(ball, layer, depth=2, cell=(0, 0))]))
    arena.run_system(response)
    assert arena.at(ball) == (8, -5)


def test_the_work_does_not_grow_with_the_map_or_the_speed(arena):
    layer = TileLayer(16)
    layer.fill(0, 0, 2000, 2000, SOLID)
    layer.fill(1000, 1000, 20, 20, None)
    arena.spawn(Position(), layer)
    ball = arena.ball(16_100, 16_100, 3, (1e9, 0.7e9))
    arena.step()
    assert all(16_000 < each < 16_320 for each in arena.at(ball))
    arena.despawn(ball)
    assert ray_cast(arena, (16_100, 16_100), (1e11, 1e11)).point == approx((16_320, 16_320))
    assert ray_cast(arena, (-1e11, -5), (1e11, -5)) is None
    assert cells_with_bodies(arena) < 1000


def test_the_bodies_kept_are_bounded(arena):
    layer = TileLayer(16)
    layer.fill(0, 0, tiles.MOST_CELLS + 100, 1, Tile(sensor=True))
    arena.spawn(Position(), layer)
    assert ray_cast(arena, (-5, 8), (1e9, 8)) is None
    assert 0 < cells_with_bodies(arena) <= tiles.MOST_CELLS


def cave(world, seed):
    """A closed map of every kind of tile, with bodies of every speed in its clear middle."""
    dice = random.Random(seed)
    rows = [[dice.choice("......#/`abcd7FO-o~") for _ in range(12)] for _ in range(12)]
    for column, row in itertools.product(range(4, 8), repeat=2):
        rows[row][column] = "."
    world.tiles("#" * 14, *["#" + "".join(row) + "#" for row in rows], "#" * 14, at=(-16, -16))
    bodies = []
    for x, y in itertools.product((80, 112), repeat=2):
        size, speed = dice.choice([1, 7, 16]), dice.choice([100, 1000, 30_000])
        options = {"bounce": dice.choice([0, 0.6, 1]), "friction": dice.choice([0, 0.3]), "layer": 2, "mask": 1}
        collider = Collider.box(size, size, **options) if dice.random() < 0.5 else Collider.circle(size / 2, **options)
        velocity = dice.uniform(-speed, speed), dice.uniform(-speed, speed)
        bodies.append(world.body(x, y, collider, velocity, dice.choice([0, 900])))
    return bodies


def shrunk(world, entity):
    (x, y), collider = world.at(entity), world.get(entity, Collider)
    if collider.radius:
        return Circle(x, y, collider.radius - 0.01)
    width, height = collider.width - 0.02, collider.height - 0.02
    return Box(x - width / 2, y - height / 2, width, height)


def without_one_way(world, other):
    grid = world.get(1, TileLayer)
    solid = [[tile if (tile := grid[c, r]) and not tile.one_way else None for c in range(14)] for r in range(14)]
    other.spawn(Position(-16, -16), TileLayer(16, solid))
    return other


@pytest.mark.parametrize("seed", range(8))
def test_nothing_enters_a_tile_or_leaves_a_closed_map_and_events_pair(new_arena, seed):
    world = new_arena()
    bodies = cave(world, seed)
    walls = without_one_way(world, new_arena())
    open_events = []
    for _ in range(60):
        started, ended = world.play()
        open_events += [(hit.a, hit.cell) for hit in started]
        for end in ended:
            open_events.remove((end.a, end.cell))
        for body in bodies:
            assert world.beyond_room(body, 192) < 0.01
            assert entities_in(walls, shrunk(world, body), sensors=False) == []
    world.despawn(1)
    assert sorted((end.a, end.cell) for end in world.play()[1]) == sorted(open_events)


@pytest.mark.parametrize("seed", range(4))
def test_a_character_that_runs_and_jumps_about_stays_out_of_the_tiles(new_arena, seed):
    world, dice = new_arena(), random.Random(seed)
    for body in cave(world, seed):
        world.despawn(body)
    walls = without_one_way(world, new_arena())
    entity, character = world.walker(96, 100, seed % 2 == 0, dice.choice([6, 14]), speed=dice.choice([100, 400]))
    for _ in range(200):
        if dice.random() < 0.15:
            character.move, character.jump = dice.choice([-1, 0, 1]), dice.random() < 0.5
            character.drop = dice.random() < 0.3
        world.step()
        assert entities_in(walls, shrunk(world, entity), sensors=False) == []


def test_friction_holds_a_box_on_a_ramp(arena):
    arena.tiles("ab", friction=0.6)
    box = arena.box(10, -2, 10, 8, (0, 0), 900)
    arena.step(60)
    assert arena.at(box) == approx((15, 2), abs=0.01)


@pytest.mark.parametrize("x", range(18, 48, 5))
@pytest.mark.parametrize("is_round", [False, True])
def test_a_character_spawned_sunk_in_a_hill_comes_out_on_top(arena, x, is_round):
    arena.tiles(".../", "../#", "./##", "/###", "####")
    entity, character = arena.walker(x, 64 - x + 2, is_round)
    arena.step(30)
    assert character.on_floor
    assert sum(arena.at(entity)) == approx(64 - (7 * math.sqrt(2) if is_round else 13), abs=0.11)


@pytest.mark.parametrize("seed", range(3))
def test_a_restored_world_goes_on_alike_whatever_was_cached(new_arena, seed):
    world, twin = new_arena(), new_arena()
    bodies = cave(world, seed)
    world.walker(96, 100, move=1)
    for _ in range(20):
        twin.restore(world.snapshot())
        assert [touching(twin, body) for body in bodies] == [touching(world, body) for body in bodies]
        assert twin.play(2) == world.play(2)
        assert twin.state_hash() == world.state_hash()


@pytest.mark.parametrize("stage", ["movement", "broad_phase", "narrow_phase"])
@pytest.mark.parametrize("make", [lambda: Velocity(3000, 0), lambda: Collider.circle(4, bounce=1)])
def test_replacing_a_component_within_the_tick_keeps_the_sweep(arena, stage, make):
    arena.box(120, 0, 2, 100)
    ball = arena.ball(100, 50, 4, (3000, 0))
    arena.add_system(lambda world, dt: world.add(ball, make()), Stage[stage.upper()])
    arena.step()
    assert arena.at(ball) == approx((82, 50))


@pytest.mark.parametrize("start", [(5, 8), (16, 8), (16, 16)])
def test_a_cast_that_starts_in_a_row_of_tiles_passes_over_it_as_over_one_box(arena, start):
    arena.tiles("####..#", "####..#")
    assert ray_cast(arena, start, (200, start[1])).point == (96, start[1])
    assert shape_cast(arena, Circle(*start, 3), (200, start[1])).point == (96, start[1])
    assert ray_cast(arena, start, (60, 30)) is None


def test_a_cast_that_starts_sunk_in_a_floor_still_meets_the_wall_on_it(arena):
    arena.tiles("....#", "#####")
    assert shape_cast(arena, Box(0, 8, 10, 10), (200, 13)).cell == (4, 0)


def test_a_ray_that_starts_on_the_face_of_a_tile_meets_it(arena):
    arena.tiles(".##")
    assert ray_cast(arena, (16, 8), (200, 8)).distance == 0
