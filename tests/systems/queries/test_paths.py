import math
import random
from dataclasses import dataclass
from itertools import pairwise, product

import networkx
import numpy
import pytest
from pytest import approx

from ecs_game import Tile, TileShape, World
from ecs_game.components import Collider, Position, TileLayer, Velocity
from ecs_game.geometry import Box, Vector
from ecs_game.systems import add_standard_systems, entities_in, find_path, flow_field, shape_cast

WALL = Tile(solid=True)
LEGEND = {
    ".": None,
    "#": WALL,
    "m": Tile(properties={"cost": 5}),
    "r": Tile(properties={"cost": 0.5}),
    "~": Tile(properties={"cost": math.inf, "boat": 1}),
    "s": Tile(sensor=True),
    "/": Tile(slope=(0, 1)),
}
ROOM = ["#######", "#..#..#", "#..#..#", "#.....#", "#######"]


def spawn_rows(world, rows, tile_size=32, at=(0, 0), **options):
    layer = TileLayer(tile_size, [[LEGEND[character] for character in row] for row in rows], **options)
    world.spawn(Position(*at), layer)
    return layer


def middle(column, row):
    return Vector(32 * column + 16, 32 * row + 16)


def random_rows(chance, characters, side=14):
    inside = ["#" + "".join(chance.choices(characters, k=side)) + "#" for _ in range(side)]
    return ["#" * (side + 2), *inside, "#" * (side + 2)]


def graph_of(rows, across=1, down=1):
    """A node for each place of a block of cells, named by its middle."""
    prices = {".": 1, "m": 5, "r": 0.5, "#": math.inf}
    costs = {
        (x, y): max(prices[rows[y + j][x + i]] for i, j in product(range(across), range(down)))
        for x, y in product(range(len(rows[0]) - across + 1), range(len(rows) - down + 1))
    }
    free = {cell: (32 * cell[0] + 16 * across, 32 * cell[1] + 16 * down) for cell in costs if costs[cell] < math.inf}
    graph = networkx.Graph()
    graph.add_nodes_from(free.values())
    for (x, y), (i, j) in product(free, [(1, 0), (0, 1), (1, 1), (1, -1)]):
        if {(x + i, y), (x, y + j), (x + i, y + j)} <= free.keys():
            weight = math.hypot(i, j) * (costs[x, y] + costs[x + i, y + j]) / 2
            graph.add_edge(free[x, y], free[x + i, y + j], weight=weight)
    return graph


@pytest.mark.parametrize(
    ("characters", "size", "block"),
    [
        ("..#", 0, (1, 1)),
        ("...###mmr", 32, (1, 1)),
        ("." * 10 + "##mr", 33, (2, 2)),
        ("." * 9 + "##m", (9, 70), (1, 3)),
    ],
)
def test_a_path_costs_what_networkx_finds(characters, size, block):
    chance, found = random.Random(1), []
    for _ in range(6):
        world, rows = World(), random_rows(chance, characters)
        spawn_rows(world, rows)
        graph = graph_of(rows, *block)
        for _ in range(15):
            start, goal = chance.sample(list(graph), 2)
            path = find_path(world, start, goal, size=size)
            found.append(path is not None)
            assert found[-1] == networkx.has_path(graph, start, goal)
            if path is not None:
                least = networkx.dijkstra_path_length(graph, start, goal)
                assert path[-1] == goal
                assert networkx.path_weight(graph, [start, *path], "weight") == approx(least)
    assert sum(found) > 20 and not all(found)


def free_place(world, chance, width, height):
    while True:
        x, y = chance.uniform(32, 480), chance.uniform(32, 480)
        if not entities_in(world, Box(x - width / 2, y - height / 2, width, height)):
            return Vector(x, y)


@pytest.mark.parametrize(("characters", "width", "height"), [("...#", 28, 20), ("." * 11 + "#", 50, 30)])
def test_a_box_touches_no_wall_on_its_path(world, characters, width, height):
    chance, legs = random.Random(2), 0
    spawn_rows(world, random_rows(chance, characters))
    for _ in range(40):
        start, goal = (free_place(world, chance, width, height) for _ in range(2))
        for (x, y), end in pairwise([start, *(find_path(world, start, goal, size=(width, height)) or [])]):
            assert shape_cast(world, Box(x - width / 2, y - height / 2, width, height), end) is None
            legs += 1
    assert legs > 100


@pytest.mark.parametrize("guide", ["find_path", "flow_field"])
@pytest.mark.parametrize(
    ("characters", "collider", "size"),
    [("...#m", Collider.box(28, 28), 28), ("." * 11 + "#", Collider.circle(22), 44)],
    ids=["box", "large circle"],
)
def test_bodies_that_ask_again_in_each_tick_arrive(world, guide, characters, collider, size):
    chance = random.Random(3)
    spawn_rows(world, random_rows(chance, characters), layer=2)
    add_standard_systems(world)
    goal = free_place(world, chance, size, size)
    starts = [free_place(world, chance, size, size) for _ in range(12)]
    collider.mask = 2
    walkers = [
        world.spawn(Position(at), Velocity(), collider) for at in starts if find_path(world, at, goal, size=size)
    ]
    assert len(walkers) > 5
    while world.query(Velocity):
        assert world.tick < 300
        for walker, position, velocity in world.query(Position, Velocity):
            if guide == "find_path":
                direction = (find_path(world, position, goal, size=size)[0] - position).normalized()
            else:
                direction = flow_field(world, goal, size=size).direction_at(position)
            velocity.x, velocity.y = direction * 240
            if (goal - position).length < 5:
                world.despawn(walker)
        world.step()


def test_a_jostling_crowd_gets_through_a_door(world):
    spawn_rows(world, ["#" * 13, *["#.....#.....#"] * 3, "#...........#", *["#.....#.....#"] * 3, "#" * 13])
    add_standard_systems(world)
    for x, y in product(range(5), range(8)):
        world.spawn(Position(120 + 16 * x, 50 + 24 * y), Velocity(), Collider.circle(7))
    while world.query(Velocity):
        assert world.tick < 400
        with world.arrays(Position, Velocity) as (entities, position, velocity):
            x, y = flow_field(world, (350, 50 + world.tick / 4), size=14).directions(position.x, position.y)
            velocity.x, velocity.y = 120 * x, 120 * y
            for entity in entities[position.x > 300]:
                world.despawn(entity)
        world.step()


def test_a_path_leaves_out_the_start_and_ends_at_the_goal(world):
    spawn_rows(world, ROOM)
    assert find_path(world, middle(2, 2), (150, 75)) == [middle(2, 3), middle(3, 3), middle(4, 3), (150, 75)]
    assert find_path(world, (40, 40), (50, 60)) == [(50, 60)]


def test_a_body_fits_a_gap_of_its_own_size_and_no_less(world):
    spawn_rows(world, ["#######", "#..#..#", "#.....#", "#.....#", "#######"])
    assert find_path(world, (64, 96), (160, 96), size=64) == [(96, 96), (128, 96), (160, 96)]
    assert find_path(world, (64, 80), (160, 80), size=(20, 65)) is None


def test_a_large_body_reaches_a_goal_in_a_corner(world):
    spawn_rows(world, ["######", "#....#", "#....#", "######"])
    assert find_path(world, (64, 64), (158, 34), size=60)[-2:] == [(128, 64), (158, 34)]


def test_no_path_leads_into_a_wall_but_one_leads_out(world):
    spawn_rows(world, ROOM)
    assert find_path(world, middle(1, 1), middle(3, 1)) is None
    assert flow_field(world, middle(3, 1)).direction_at(middle(1, 1)) == (0, 0)
    assert find_path(world, (98, 48), middle(1, 1)) == [middle(2, 1), middle(1, 1)]
    assert flow_field(world, middle(5, 1)).direction_at((98, 48)) == (-1, 0)


def test_a_goal_may_be_in_the_free_part_of_a_tile(world):
    spawn_rows(world, ["#####", "#../#", "#####"])
    assert find_path(world, middle(1, 1), (100, 40)) == [middle(2, 1), (100, 40)]


def test_sensors_and_layers_outside_the_mask_do_not_block(world):
    spawn_rows(world, ["#####", "#.s.#", "#####"])
    assert len(find_path(world, middle(1, 1), middle(3, 1))) == 2
    gate = spawn_rows(world, ["", "..#"], layer=2)
    assert find_path(world, middle(1, 1), middle(3, 1)) is None
    assert len(find_path(world, middle(1, 1), middle(3, 1), mask=1)) == 2
    gate.mask = 0
    assert len(find_path(world, middle(1, 1), middle(3, 1))) == 2


def test_the_cost_of_the_front_layer_counts(world):
    spawn_rows(world, ["#####", "#.~.#", "#####"])
    assert find_path(world, middle(1, 1), middle(3, 1)) is None
    assert find_path(world, middle(1, 1), middle(3, 1), cost="boat")
    bridge = spawn_rows(world, ["..r", "..r"])
    assert find_path(world, middle(1, 1), middle(3, 1))
    assert find_path(world, middle(1, 1), middle(2, 0)) is None
    bridge.z = -1
    assert find_path(world, middle(1, 1), middle(3, 1)) is None


def test_layers_may_differ_in_place_and_in_tile_size(world):
    spawn_rows(world, ROOM, at=(-1000, 500))
    spawn_rows(world, ["#"], 16, at=(-1000 + 96, 500 + 96))
    start, goal = (-1000 + 48, 500 + 48), (-1000 + 176, 500 + 48)
    assert (-1000 + 104, 500 + 120) in find_path(world, start, goal, size=16)
    assert find_path(world, start, goal, size=17) is None


def test_a_shape_that_sticks_out_of_its_cell_blocks(world):
    spawn_rows(world, ROOM)[3, 2] = Tile(shapes=(TileShape("box", 10, 0, 4, 50),))
    assert find_path(world, middle(1, 1), middle(5, 1)) is None


def test_changes_in_play_count(world):
    layer = spawn_rows(world, ROOM)
    before = world.snapshot()
    assert len(find_path(world, middle(2, 1), middle(4, 1))) == 6
    layer[3, 1] = None
    assert len(find_path(world, middle(2, 1), middle(4, 1))) == 2
    assert flow_field(world, middle(4, 1)).direction_at(middle(2, 1)) == (1, 0)
    layer.fill(3, 1, 1, 3, WALL)
    assert find_path(world, middle(2, 1), middle(4, 1)) is None
    world.restore(before)
    assert len(find_path(world, middle(2, 1), middle(4, 1))) == 6
    world.query(Position).single()[1].y = -64
    assert len(find_path(world, middle(2, 1), middle(4, 1))) == 2


def test_the_outside_of_a_map_is_open_ground(world):
    assert find_path(world, (0, 0), (500, 9)) == [(500, 9)]
    assert flow_field(world, (3, 4)).direction_at((0, 0)) == (0.6, 0.8)
    assert numpy.array_equal(flow_field(world, (3, 4)).directions([0, 3], [0, 4]), [[0.6, 0], [0.8, 0]])
    spawn_rows(world, [".#."] * 3)
    assert middle(1, -1) in find_path(world, middle(0, 0), middle(2, 0))
    assert find_path(world, (-9000, 0), (0, -9000)) == [(0, -9000)]


@pytest.mark.parametrize("goal", [(3000, 500), (500, -2000), (500, 500)])
def test_a_flow_leads_round_a_map_from_outside(world, goal):
    spawn_rows(world, ["#" * 32, *["#" + "." * 31] * 30, "#" * 32])
    place, field = Vector(-700, 600), flow_field(world, goal, size=40)
    for _ in range(800):
        place += field.direction_at(place) * 8
        assert not entities_in(world, Box(place.x - 20, place.y - 20, 40, 40))
    assert (place - goal).length <= 8


def test_in_the_open_a_flow_points_straight_at_the_goal(world):
    spawn_rows(world, ["#" * 20, *["#" + "." * 18 + "#"] * 18, "#" * 20])
    assert flow_field(world, (500, 300)).direction_at((101, 170)) == approx(Vector(399, 130).normalized())
    assert flow_field(world, (500, 300)).direction_at((500, 300)) == (0, 0)


def test_answers_do_not_depend_on_earlier_questions():
    chance = random.Random(4)
    rows = random_rows(chance, ".....#mr")
    xs, ys = numpy.array([[chance.uniform(-50, 550) for _ in range(200)] for _ in range(2)])
    goals = list(zip(xs[:20], ys[:20], strict=True))  # more than the searches that are kept
    used = World()
    spawn_rows(used, rows)
    fields = [flow_field(used, goal) for goal in goals]
    for goal, field in [*zip(goals, fields, strict=True)] * 2:
        fresh = World()
        spawn_rows(fresh, rows)
        singly = [field.direction_at(point) for point in zip(xs[::-1], ys[::-1], strict=True)][::-1]
        assert singly == list(zip(*flow_field(fresh, goal).directions(xs, ys), strict=True))
        assert find_path(used, middle(7, 7), goal) == find_path(fresh, middle(7, 7), goal)


def test_a_flow_field_is_refused_as_state(world):
    @dataclass
    class Chase:
        field: object

    world.add_resource(Chase(flow_field(world, (0, 0))))
    with pytest.raises(TypeError, match="field holds a FlowField, which cannot be captured"):
        world.snapshot()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": -1}, "size is -1. Give the body's diameter in pixels, or its width and height"),
        ({"size": Collider.circle(3)}, "size is Collider"),
        ({"size": 1e6}, r"span 62,536 x 62,536 cells. Path finding takes at most 4,410,000. Split the level"),
        ({"mask": "walls"}, "mask is 'walls'. Give the flags"),
        ({"cost": 3}, "cost is 3. Give the name of a tile property"),
        ({"goal": (math.nan, 0)}, r"The goal is \(nan, 0\). It must be finite"),
    ],
)
def test_a_bad_argument_is_explained(world, options, message):
    spawn_rows(world, ROOM)
    with pytest.raises(ValueError, match=message):
        find_path(world, **{"start": (0, 0), "goal": (50, 50), **options})


@pytest.mark.parametrize("cost", [0, -1, "high", math.nan, True])
def test_a_bad_cost_is_explained(world, cost):
    world.spawn(Position(), TileLayer(32, [[Tile(properties={"cost": cost})]]))
    with pytest.raises(ValueError, match=rf"Entity 1: a tile's property 'cost' is {cost!r}. Give a number from"):
        flow_field(world, (0, 0))


def test_costs_on_an_isometric_layer_are_refused(world):
    spawn_rows(world, ["m"], orientation="isometric")
    with pytest.raises(ValueError, match=r"Entity 1: its TileLayer is isometric.*only on orthogonal layers"):
        find_path(world, (0, 0), (50, 50))


def test_bad_columns_are_explained(world):
    field = flow_field(world, (0, 0))
    with pytest.raises(ValueError, match=r"x has the shape \(2,\), and y \(1,\). Give two columns"):
        field.directions([1, 2], [3])
    with pytest.raises(ValueError, match=r"The point in row 1 is \(2, nan\)"):
        field.directions([1, 2], [3, math.nan])


def test_an_empty_crowd_has_no_directions(world):
    spawn_rows(world, ROOM)
    with world.arrays(Position, Velocity) as (_, position, _):
        assert [len(column) for column in flow_field(world, (50, 50)).directions(position.x, position.y)] == [0, 0]


def test_a_wrong_world_or_an_entity_for_a_point_is_explained(world):
    with pytest.raises(TypeError, match=r"first argument is 'level'. Give the world, as in find_path"):
        find_path("level", (0, 0), (1, 1))
    with pytest.raises(TypeError, match=r"first argument is 'level'. Give the world, as in flow_field"):
        flow_field("level", (1, 1))
    with pytest.raises(TypeError, match=r"1 is not a point.* If it is an entity, give world.get.entity, Position"):
        find_path(world, world.spawn(), (1, 1))
