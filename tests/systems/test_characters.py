import math
import random

import pytest
from pytest import approx

from ecs_game import Input
from ecs_game.components import Acceleration, Character, Position, TileLayer, Velocity
from ecs_game.errors import MissingError
from ecs_game.systems import control_characters, touching

FLOOR = "#" * 40


def standing(arena, x=100, feet=0, **settings):
    entity, character = arena.walker(x, feet, **settings)
    arena.step(2)
    assert character.on_floor
    return entity, character


def highest(arena, entity, ticks):
    heights = []
    for _ in range(ticks):
        arena.step()
        heights.append(-7 - arena.at(entity)[1])
    return max(heights)


def test_the_system_runs_alone(world):
    character = Character(speed=120, jump_height=50, acceleration=math.inf, on_floor=True, move=-1, jump=True)
    entity = world.spawn(Velocity(), Acceleration(0, 900), character)
    world.run_system(control_characters)
    assert tuple(world.get(entity, Velocity)) == (-120, -307.5)
    assert (character.jumped, character.on_floor, character.facing) == (True, False, -1)


@pytest.mark.parametrize(
    ("parts", "error", "message"),
    [
        ([Character()], MissingError, r"Entity 1 has a Character, which needs other components. Add Velocity\(\)"),
        ([Character(), Velocity()], MissingError, r"Add Acceleration\(0, 1800\), which is its gravity"),
        ([Character(-1), Velocity(), Acceleration()], ValueError, "Entity 1: Character.speed is -1. Give a number"),
    ],
)
def test_a_bad_character_is_named(world, parts, error, message):
    world.spawn(*parts)
    with pytest.raises(error, match=message):
        world.run_system(control_characters)


def test_only_a_player_obeys_the_input(arena):
    arena.tiles(FLOOR)
    (_, hero), (_, enemy) = standing(arena, player=True), standing(arena, 300)
    arena.resource(Input).press("left")
    arena.resource(Input).press("up")
    arena.step()
    assert (hero.move, hero.jumped, enemy.move, enemy.jumped) == (-1, True, 0, False)


def test_a_held_jump_reaches_its_height_once_and_a_tap_is_lower(arena):
    arena.tiles(FLOOR)
    entity, character = standing(arena, jump=False)
    character.jump = True
    assert highest(arena, entity, 60) == approx(80, abs=0.1)
    assert highest(arena, entity, 10) == approx(0)
    character.jump = False
    arena.step()
    character.jump = True
    arena.step(3)
    character.jump = False
    assert 20 < highest(arena, entity, 40) < 35


@pytest.mark.parametrize(("late", "jumps"), [(0, True), (5, True), (6, False)])
def test_coyote_time(arena, late, jumps):
    arena.tiles("##")
    _, character = standing(arena, 20, move=1)
    while character.on_floor:
        arena.step()
    arena.step(late)
    character.jump = True
    arena.step()
    assert character.jumped == jumps


@pytest.mark.parametrize(("early", "jumps"), [(1, True), (6, True), (7, False)])
def test_the_jump_buffer(arena, early, jumps):
    arena.tiles(FLOOR)
    _, character = arena.walker(100, -50)
    arena.step(20 - early)  # it lands in the 20th tick
    character.jump = True
    arena.step(early + 1)
    assert character.jumped == jumps


def test_walls_and_ceilings(arena):
    layer = arena.tiles("####", "#oo#", "#oo#", "####")
    _, character = standing(arena, 32, 48)
    assert (character.floor, character.on_wall, character.on_ceiling) == (layer, 0, False)
    for character.move in (1, -1):
        arena.step(20)
        assert character.on_wall == character.move
    character.jump = True
    arena.step(4)
    assert (character.on_ceiling, character.on_floor, character.floor) == (True, False, None)


def test_the_fall_is_limited(arena):
    entity, _ = arena.walker(0, 0, fall_speed=100)
    arena.step(30)
    assert arena.velocity(entity) == (0, 100)


def test_setting_the_velocity_launches_it(arena):
    arena.tiles(FLOOR)
    entity, _ = standing(arena)
    arena.get(entity, Velocity).y = -300
    assert highest(arena, entity, 30) == approx(47.5)


def test_it_rebounds_from_a_bouncy_floor(arena):
    arena.tiles(FLOOR, bounce=1)
    entity, _ = arena.walker(100, -50)
    arena.step(25)
    assert highest(arena, entity, 30) > 40


@pytest.mark.parametrize(("platform", "x", "rests_at"), [("--", 16, 32), ("-#", 16, 0), ("##", 16, 0)])
def test_it_drops_only_through_one_way_tiles(arena, platform, x, rests_at):
    arena.tiles(platform, "..", "--")
    entity, character = standing(arena, x)
    character.drop = True
    arena.step()
    character.drop = False
    arena.step(30)
    assert arena.at(entity) == approx((x, rests_at - 7))


@pytest.mark.parametrize("one_way", [False, True])
@pytest.mark.parametrize("velocity", [(0, -120), (0, 400), (90, 0), (-70, 70)])
def test_it_rides_a_platform_that_turns_and_can_jump_on_that_tick(arena, velocity, one_way):
    platform = arena.box(80, 0, 40, 8, (0, 0), kinematic=True, one_way=one_way)
    entity, character = standing(arena)
    for way in (1, -1, 1, -1):
        arena.add(platform, Velocity(velocity[0] * way, velocity[1] * way))
        for _ in range(10):
            arena.step()
            x, y = arena.at(platform)
            assert (character.floor, arena.at(entity)) == (platform, approx((x, y - 11)))
    arena.add(platform, Velocity(*velocity))
    character.jump = True
    arena.step()
    assert character.jumped
    assert not character.on_floor


@pytest.mark.parametrize("speeds", [(-60, 60), (60, -60), (30, 90), (-30, -30)])
def test_of_two_platforms_the_higher_carries_it_once(arena, speeds):
    platforms = [arena.box(left, 0, 40, 8, (0, 0), kinematic=True) for left in (60, 100)]
    entity, character = standing(arena)
    for platform, speed in zip(platforms, speeds, strict=True):
        arena.add(platform, Velocity(45, speed))
    for _ in range(20):
        arena.step()
        assert character.on_floor
    assert arena.at(entity) == approx((115, -7 + min(speeds) / 3))


def test_a_jump_on_a_moving_platform_lands_on_the_same_spot(arena):
    platform = arena.box(80, 0, 40, 8, (100, 0), kinematic=True)
    entity, character = standing(arena)
    offset = arena.at(entity)[0] - arena.at(platform)[0]
    character.jump = True
    arena.step(70)
    assert arena.at(entity) == approx((arena.at(platform)[0] + offset, -7))


@pytest.mark.parametrize("is_round", [False, True])
@pytest.mark.parametrize("rows", [["../", "./#", "/##"], ["....", "cd..", "##cd"]])
def test_it_lands_on_a_slope_and_stays_put(arena, rows, is_round):
    arena.tiles(*rows)
    entity, character = arena.walker(21, -40, is_round)
    arena.step(60)
    assert character.on_floor
    assert (arena.at(entity)[0], arena.velocity(entity)) == (approx(21), approx((0, 0), abs=1e-6))


def hills(dice, width=40):
    """Rows of rolling ground, with every joint of flat, shallow and steep tiles."""
    columns, level = [], 12
    while len(columns) < width:
        marks = dice.choice(["#", "/", "`", "ab", "cd", "ad", "/`"]) if 3 < len(columns) < width - 5 else "#"
        if not 2 < level - (marks in ("/", "ab")) + (marks in ("`", "cd")) < 22:
            continue
        top = level - (marks in ("/", "ab", "ad", "/`"))
        columns += [("." * top + mark).ljust(24, "#") for mark in marks]
        level += (marks in ("`", "cd")) - (marks in ("/", "ab"))
    return ["".join(row) for row in zip(*columns, strict=True)]


@pytest.mark.parametrize("seed", [*range(20), 139])
def test_a_walker_never_hops_slides_or_snags(new_arena, seed):
    world, dice = new_arena(), random.Random(seed)
    shift = dice.choice([0, -333.3, 100_000])
    world.tiles(*hills(dice), at=(shift, shift), friction=dice.choice([0, 0.8]))
    speed = dice.choice([60, 120, 240, 480, dice.uniform(50, 700)])
    shape = {"round": seed % 3 == 0, "width": dice.choice([4, 12, 16, 30])}
    entity, character = standing(world, shift + 32, shift + 192, speed=speed, acceleration=math.inf, **shape)
    way = 1
    for _ in range(250):
        x, y = world.at(entity)
        way = -1 if x > shift + 590 else 1 if x < shift + 40 else way
        character.move = dice.choice([way] * 8 + [0, -way])
        world.step()
        assert world.at(entity)[0] - x == approx(character.move * speed / 60, abs=0.005)
        assert abs(world.at(entity)[1] - y) <= abs(character.move) * speed / 60 + 0.11
        assert (character.on_floor, character.on_wall, character.on_ceiling) == (True, 0, False)
        assert touching(world, entity)


def test_walking_up_a_slope_into_a_wall_stops_it_without_a_hop(arena):
    arena.tiles("...#", "../#", "####")
    entity, character = standing(arena, 10, 32, move=1)
    arena.step(30)
    for _ in range(5):
        arena.step()
        assert (arena.at(entity), character.on_floor, character.on_wall) == (approx((42, 9)), True, 1)


def test_it_falls_when_its_tile_is_dug_away(arena):
    layer = arena.tiles("#")
    entity, character = standing(arena, 8)
    arena.get(layer, TileLayer)[0, 0] = None
    arena.step(2)
    assert not character.on_floor
    assert arena.get(entity, Position).y > -7
