import pytest

from ecs_game import GameFileError, Tile
from ecs_game.components import Position, TileLayer
from ecs_game.geometry import Box
from ecs_game.systems import spawn_text_map

GRASS, EARTH = Tile(color="green", solid=True), Tile(color="brown", solid=True)
CLEAN = ".o.\nGG\nTT*\n"


def coin(world, thing):
    world.spawn(Position(thing.x, thing.y), thing.kind)


LEGEND = {".": None, "G": GRASS, "T": EARTH, "o": coin, "*": (EARTH, coin)}


@pytest.fixture
def spawn(world, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def spawn(content, legend=LEGEND, tile_size=10, **options):
        (tmp_path / "two.txt").write_bytes(content.encode() if isinstance(content, str) else content)
        return spawn_text_map(world, "two.txt", legend, tile_size, **options)

    return spawn


def tiles_of(world, level):
    return list(world.get(level.layers["tiles"], TileLayer))


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "   \t\N{NO-BREAK SPACE}\n"),
        CLEAN.rstrip(),
        CLEAN + "\n  \n",
        " o\nGG.\nTT*",
    ],
)
def test_each_way_of_saving_reads_alike(world, spawn, content):
    level = spawn(content)
    assert level.bounds == Box(0, 0, 30, 30)
    assert tiles_of(world, level) == [(0, 1, GRASS), (1, 1, GRASS), (0, 2, EARTH), (1, 2, EARTH), (2, 2, EARTH)]
    assert [(*at, kind) for _, at, kind in world.query(Position, str)] == [(15, 5, "o"), (25, 25, "*")]


def test_an_origin_moves_everything(world, spawn):
    level = spawn(CLEAN, tile_size=(10, 20), origin=(100, -60))
    assert level.bounds == Box(100, -60, 30, 60)
    assert world.get(level.layers["tiles"], Position) == Position(100, -60)
    assert [(it.bounds, it.tile) for it in level.objects] == [
        (Box(110, -60, 10, 20), None),
        (Box(120, -20, 10, 20), EARTH),
    ]


def test_blank_rows_above_count(world, spawn):
    assert tiles_of(world, spawn("\n\nG")) == [(0, 2, GRASS)]


def test_a_tile_for_the_space_fills_short_rows(world, spawn):
    level = spawn("G\nGG", {"G": GRASS, " ": EARTH})
    assert tiles_of(world, level) == [(0, 0, GRASS), (1, 0, EARTH), (0, 1, GRASS), (1, 1, GRASS)]


def test_an_accent_saved_apart_is_one_cell(world, spawn):
    level = spawn("e\N{COMBINING ACUTE ACCENT}\N{BRICK}", {"é": GRASS, "\N{BRICK}": EARTH})
    assert tiles_of(world, level) == [(0, 0, GRASS), (1, 0, EARTH)]


def test_a_map_can_be_a_resource(world, spawn):
    world.add_resource(spawn(CLEAN))
    before = world.state_hash()
    world.restore(world.snapshot())
    assert world.state_hash() == before


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("o\nGGgx", "two.txt, line 2, column 3: unknown tile 'g'. Did you mean 'G'? Known tiles: ., G, T, o, *."),
        ("G\N{EM DASH}", "two.txt, line 1, column 2: unknown tile '—' (em dash). Known tiles: ., G, T, o, *."),
        ("G\tG", "two.txt, line 1, column 2: a tab has no fixed width. Type one character for each tile."),
        (" \n", "two.txt is empty. Type the map into it, one character a tile."),
    ],
)
def test_a_bad_file_is_explained_and_spawns_nothing(world, spawn, content, message):
    with pytest.raises(GameFileError) as error:
        spawn(content)
    assert str(error.value) == message
    assert not list(world.entities())


@pytest.mark.parametrize(
    ("legend", "error", "message"),
    [
        ({"GG": GRASS}, ValueError, "has the key 'GG'. Each key is one character"),
        ({1: GRASS}, ValueError, "has the key 1"),
        ({"G": "grass.png"}, TypeError, r"gives 'G' the meaning 'grass.png'. Give a Tile\(...\), None"),
        ({"G": Tile}, TypeError, "gives 'G' the meaning"),
        ({"G": (coin, GRASS)}, TypeError, r"or a \(Tile, function\) pair"),
        ({" ": coin}, ValueError, "gives a space a spawner"),
    ],
)
def test_a_bad_legend_is_explained(spawn, legend, error, message):
    with pytest.raises(error, match=message):
        spawn("G", legend)
