import pickle
import random
from dataclasses import replace

import pytest

from ecs_game import Atlas, Tile
from ecs_game.components import Position, TileLayer
from ecs_game.core.values import describe
from ecs_game.devtools.trace import Trace
from ecs_game.geometry import Box
from ecs_game.maps import cells
from ecs_game.maps.cells import Cells
from ecs_game.maps.tile import TileShape, outlines_of

WALL, WATER = Tile(color="gray", solid=True), Tile(Atlas("sheet.png", 16)[3], properties={"depth": [1, 2]})


def test_a_look_up_left_of_the_map_is_outside_it():
    layer = TileLayer(16, [[WALL] * 32])
    assert layer.cell_at((-0.5, 5)) == (-1, 0)
    assert layer[layer.cell_at((-0.5, 5))] is None
    assert layer[layer.cell_at((0, 5))] is layer[layer.cell_at((511.9, 5))] is WALL
    assert layer[layer.cell_at((512, 5))] is None


def test_a_layer_behaves_as_a_dict_of_cells():
    chance, layer, model = random.Random(1), TileLayer(16), {}
    for _ in range(150):
        column, row, width, height = *chance.choices(range(-70, 70), k=2), *chance.choices([0, 1, 1, 3, 40], k=2)
        tile = chance.choice([WALL, WATER, None])
        layer.fill(column, row, width, height, tile)
        model |= {(column + across, row + down): tile for across in range(width) for down in range(height)}
    assert all(layer[cell] is tile for cell, tile in model.items())
    assert list(layer) == [(*cell, model[cell]) for cell in sorted(model, key=lambda cell: cell[::-1]) if model[cell]]
    read = [layer.cells.palette[code] for code in layer.cells.read(range(-45, 50), range(-33, 7))]
    assert read == [model.get((column, row)) for row in range(-33, 7) for column in range(-45, 50)]
    assert Cells.of(layer.cells.palette, layer.cells.chunks) == layer.cells


def test_rows_may_be_ragged_and_made_on_the_fly():
    rows = ((Tile(properties={"n": row * 10 + column}) for column in range(row)) for row in range(4))
    assert [tile.properties["n"] for _, _, tile in TileLayer(8, rows)] == [10, 20, 21, 30, 31, 32]


@pytest.mark.parametrize("orientation", ["orthogonal", "isometric", "staggered", "hexagonal"])
@pytest.mark.parametrize("axis", ["x", "y"])
def test_the_centre_of_a_cell_is_in_it(orientation, axis):
    layer = TileLayer((32, 20), orientation=orientation, stagger_axis=axis, hex_side=10)
    places = [(column, row) for column in range(-3, 4) for row in range(-3, 4)]
    assert [layer.cell_at(layer.cell_bounds(*cell).center) for cell in places] == places


def test_where_cells_lie():
    assert TileLayer((16, 8)).cell_bounds(-1, 2) == Box(-16, 16, 16, 8)
    assert TileLayer((64, 32), orientation="isometric").cell_bounds(0, 1) == Box(-32, 16, 64, 32)
    assert TileLayer((14, 12), orientation="hexagonal", hex_side=6).cell_bounds(1, 1) == Box(21, 9, 14, 12)


def test_the_hash_sees_each_edit_and_restore_undoes_it(world):
    entity = world.spawn(Position(), TileLayer(16, [[WALL, WATER]]))
    start, hashes = world.snapshot(), [world.state_hash()]
    for cell, tile in [((0, 0), WATER), ((0, 0), None), ((32, 0), WALL), ((32, 0), replace(WALL, one_way=True))]:
        world.get(entity, TileLayer)[cell] = tile
        hashes.append(world.state_hash())
    assert len(set(hashes)) == 5
    world.restore(start)
    assert world.state_hash() == hashes[0]
    assert list(world.get(entity, TileLayer)) == [(0, 0, WALL), (1, 0, WATER)]


@pytest.mark.parametrize("hashed_early", [False, True])
def test_the_hash_depends_on_the_cells_and_not_on_how_they_came_to_be(hashed_early):
    layer = TileLayer(16, [[WATER, replace(WALL, one_way=True)]])
    if hashed_early:
        assert layer.cells != Cells()
    layer[1, 0], layer[0, 0], layer[40, 0], layer[40, 0] = WATER, WALL, WALL, None
    assert layer.cells.digest == TileLayer(16, [[WALL, WATER]]).cells.digest
    assert layer.cells.digest != TileLayer(16, [[WATER, WALL]]).cells.digest


def test_a_large_map_is_small_and_is_neither_copied_nor_read_for_the_state(world):
    layer = TileLayer(16)
    layer.fill(0, 0, 2000, 2000, WALL)
    entity = world.spawn(layer)
    world.restore(world.snapshot())
    assert world.get(entity, TileLayer).cells.chunks is layer.cells.chunks
    assert len(repr(describe(layer))) < 1000
    assert sum(map(len, layer.cells.chunks.values())) < 2.1 * 2000 * 2000


def test_a_trace_names_the_system_that_changed_a_tile(world):
    def dig(world, dt):
        world.get(entity, TileLayer)[0, 0] = None

    entity = world.spawn(TileLayer(16, [[WALL]]))
    world.add_system(dig)
    with Trace(world) as trace:
        world.step(2)
    change = trace.last_change(entity, TileLayer, "cells")
    assert (change.system, change.tick, change.before.get(0, 0), change.after.get(0, 0)) == ("dig", 0, WALL, None)


def test_cells_can_be_pickled():
    layer = TileLayer(16, [[WALL, None, WATER]])
    assert list(pickle.loads(pickle.dumps(layer.cells))) == list(layer)


def test_a_full_palette_drops_the_tiles_that_are_gone(monkeypatch):
    monkeypatch.setattr(cells, "MOST_TILES", 3)
    layer = TileLayer(16, [[WALL]])
    for health in range(10):
        layer[1, 0] = Tile(properties={"health": health})
    assert list(layer) == [(0, 0, WALL), (1, 0, Tile(properties={"health": 9}))]
    layer[2, 0] = WATER
    with pytest.raises(ValueError, match=r"at most 3 different tiles. Spread them over several layers"):
        layer[3, 0] = Tile(color="red")


def test_properties_are_a_frozen_copy():
    given = {"loot": {"gold": [1]}, "a": 1}
    tile = Tile(properties=given)
    given["loot"]["gold"].append(2)
    assert tile.properties == {"a": 1, "loot": {"gold": (1,)}}
    assert tile == Tile(properties={"a": 1, "loot": {"gold": [1]}})
    assert tile.properties.get("b", 5) == 5
    assert "b" not in tile.properties


@pytest.mark.parametrize(
    ("tile", "shapes"),
    [
        (WATER, ()),
        (WALL, (TileShape("box", 0, 0, 32, 16),)),
        (Tile(one_way=True), (TileShape("box", 0, 0, 32, 16, one_way=True),)),
        (Tile(slope=(0.25, 0.5)), (TileShape("ramp", 0, 8, 32, 8, slope=(0.5, 1)),)),
        (Tile(slope=(0.5, 0.5), sensor=True), (TileShape("box", 0, 8, 32, 8, sensor=True),)),
        (Tile(solid=True, shapes=[TileShape("circle", 1, 1, 4, 4)]), (TileShape("circle", 1, 1, 4, 4),)),
    ],
)
def test_the_shapes_of_a_tile(tile, shapes):
    assert outlines_of(tile, 32, 16) == shapes


@pytest.mark.parametrize(
    ("mistake", "error", "message"),
    [
        (lambda: Tile(3), TypeError, r"Tile image is 3. Give a file's path or a part of an atlas: atlas\[0\]"),
        (lambda: Tile(slope=(0, 2)), ValueError, r"slope is \(0, 2\). Give two heights from 0 to 1"),
        (lambda: Tile(slope=45), ValueError, "slope is 45"),
        (lambda: Tile(fit="strech"), ValueError, "Did you mean 'stretch'"),
        (lambda: Tile(frames=["a.png"]), ValueError, r"Give \(image, seconds\) pairs"),
        (lambda: Tile(properties=["a"]), TypeError, "Give a dict"),
        (lambda: Tile(properties={"a": bytearray()}), TypeError, "only values that cannot change"),
        (lambda: WATER.properties["dept"], KeyError, "Unknown property name 'dept'. Did you mean 'depth'"),
        (lambda: TileLayer(0), ValueError, "tile_size is 0. Give pixels above 0"),
        (lambda: TileLayer(16, ["##"]), TypeError, "A cell holds a Tile or None, not '#'"),
        (lambda: TileLayer(16).fill(0, 0, 1, 1, "a.png"), TypeError, r"write Tile\(image\)"),
        (lambda: TileLayer(16)[1.5, 2], TypeError, r"\(1.5, 2\) is not a cell.*cell_at"),
        (lambda: TileLayer(16, orientation="iso metric"), ValueError, "Did you mean 'isometric'"),
        (lambda: TileLayer(16, [[WALL]], orientation="isometric"), ValueError, "orthogonal layer can collide"),
        (lambda: TileLayer(16, orientation="hexagonal").fill(0, 0, 1, 1, WALL), ValueError, "this one is hexagonal"),
    ],
)
def test_mistakes_are_explained(mistake, error, message):
    with pytest.raises(error, match=message):
        mistake()


def test_cells_tell_apart_two_images_of_one_name():
    day, night = (TileLayer(8, [[Tile(f"/game/{time}/sheet.png")]]).cells for time in ("day", "night"))
    assert day != night
    assert day == night.filled(0, 0, 1, 1, Tile("/game/day/sheet.png"))
