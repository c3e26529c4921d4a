import base64
import gzip
import struct
import subprocess
import sys
import tracemalloc
import zlib
from pathlib import Path

import pytest
from PIL import Image

from ecs_game import Region
from ecs_game.components import Position, TileLayer
from ecs_game.geometry import Box

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

CELLS = {(0, 0): 1, (1, 0): 2, (0, 1): 7}
RAW = struct.pack("<4I", 1, 2, 7, 0)
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}


@pytest.mark.parametrize("method", PACKERS)
def test_base64_with_each_compression_in_both_syntaxes(editor, method):
    text = base64.b64encode(PACKERS[method](RAW)).decode()
    data = f'<data encoding="base64" compression="{method}">\n  {text[:8]}\n{text[8:]}\n </data>'
    assert editor.ids(editor.tmx(f'<layer name="ground">{data}</layer>')) == CELLS
    layer = {"name": "ground", "type": "tilelayer", "encoding": "base64", "compression": method, "data": text}
    assert editor.ids(editor.tmj(layer)) == CELLS


@pytest.mark.parametrize(
    "data",
    [
        '<data encoding="csv">\n1,2,\n7,0\n</data>',
        '<data encoding="csv">1, 2, 7, 0,</data>',
        '<data><tile gid="1"/><tile gid="2"/><tile gid="7"/><tile/></data>',
    ],
)
def test_plain_xml_data(editor, data):
    assert editor.ids(editor.tmx(f'<layer name="ground">{data}</layer>')) == CELLS


@pytest.mark.parametrize("data", [[1, 2, 7, 0], [1.0, 2.0, 7.0, 0.0], [1, 2, 7, 2**31]])
def test_plain_json_data(editor, data):
    assert editor.ids(editor.tmj({"name": "ground", "type": "tilelayer", "data": data})) == CELLS


def test_a_long_csv_is_read_across_its_pieces_and_kept_in_under_8_bytes_a_cell(editor):
    path = editor.tmx(editor.layer(",".join(str(1 + index % 7) for index in range(90_000))), width=300, height=300)
    tracemalloc.start()
    ground = editor.ground(path)
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 8 * 90_000
    assert [tile.image.left // 32 for _, _, tile in ground] == [index % 7 % 4 for index in range(90_000)]


def test_an_infinite_map_in_both_syntaxes(editor):
    chunks = [{"x": -18, "y": -1, "data": [0, 1, 0, 0]}, {"x": 40, "y": 0, "data": [0, 0, 0, 2]}]
    chunks = [chunk | {"width": 2, "height": 2} for chunk in [*chunks, {"x": 99, "y": 99, "data": [0] * 4}]]
    xml = "".join(
        f'<chunk x="{chunk["x"]}" y="{chunk["y"]}" width="2" height="2">{str(chunk["data"])[1:-1]}</chunk>'
        for chunk in chunks
    )
    for path in (
        editor.tmx(editor.layer(xml), infinite=1),
        editor.tmj({"name": "ground", "chunks": chunks}, infinite=True),
    ):
        assert editor.ids(path) == {(-17, -1): 1, (41, 1): 2}
        assert editor.spawn(path).bounds == Box(-32 * 32, -16 * 32, 80 * 32, 32 * 32)


def test_an_infinite_layer_may_be_empty(editor):
    assert editor.ids(editor.tmx(editor.layer("\n"), infinite=1)) == {}


def test_groups_pass_on_their_look_and_properties(editor, world):
    outer = 'opacity="0.5" offsetx="3" offsety="4" tintcolor="#80ff8000" visible="0"'
    inner = editor.layer(
        attributes='name="ground" opacity="0.5" offsetx="10" tintcolor="#00ffff"', inside=editor.properties(b=True)
    )
    level = editor.spawn(
        editor.tmx(f"<group {outer}>{editor.properties(a=True, b=False)}<group>{inner}</group></group>")
    )
    ground = world.get(level.layers["ground"], TileLayer)
    assert (ground.opacity, ground.color, ground.visible) == (0.25, (0, 128, 0, 128), False)
    assert world.get(level.layers["ground"], Position) == Position(13, 4)
    assert level.layer_properties == {"ground": {"a": True, "b": True}}


def test_layers_keep_their_order_below_z_0_and_each_has_its_own_name(editor, world):
    level = editor.spawn(editor.tmx(editor.layer() * 3))
    assert {name: world.get(entity, TileLayer).z for name, entity in level.layers.items()} == {
        "ground": -3,
        "ground (2)": -2,
        "ground (3)": -1,
    }


def test_an_image_layer(editor, world):
    body = '<imagelayer name="sky" x="5" y="6" repeatx="1"><image source="sheet.png" trans="ff00fe"/></imagelayer>'
    level = editor.spawn(editor.tmx(body + '<imagelayer name="none"/>'))
    sky = world.get(level.layers["sky"], TileLayer)
    assert (sky.image, sky.repeat) == (Region("sheet.png", (128, 64), color_key=(255, 0, 254)), (True, False))
    assert world.get(level.layers["sky"], Position) == Position(5, 6)
    assert world.get(level.layers["none"], TileLayer).image is None


def test_paths_start_from_the_file_that_holds_them_and_may_be_from_windows(editor):
    editor.write("sets/one.tsx", editor.tileset(attributes="", image="..\\sheet.png"))
    editor.write(
        "sets/two.tsj", {"image": "../sheet.png", "tilewidth": 20, "tileheight": 20, "margin": 1, "spacing": 2}
    )
    tilesets = '<tileset firstgid="9" source="../sets/two.tsj"/><tileset firstgid="1" source="..\\sets\\one.tsx"/>'
    ground = editor.ground(editor.tmx(editor.layer("8,15,0,0"), tilesets, name="levels/map.tmx"))
    assert ground[0, 0].image == Region("sheet.png", (32, 32), left=96, top=32)
    assert ground[1, 0].image == Region("sheet.png", (20, 20), left=23, top=23)


@pytest.mark.parametrize("suffix", ["png", "gif", "bmp", "jpg"])
def test_an_image_s_true_size_wins_over_the_declared_one(editor, suffix):
    Image.new("RGB", (96, 64)).save(f"other.{suffix}")
    tileset = editor.tileset(image=f'other.{suffix}" width="64" height="96')
    assert editor.ground(editor.tmx(editor.layer("3,0,0,0"), tileset))[0, 0].image.left == 64


def test_a_collection_with_gaps_parts_an_offset_and_an_animation(editor):
    tileset = """<tileset firstgid="1"><tileoffset x="2" y="-3"/>
      <tile id="0" x="8" y="4" width="16" height="48"><image source="sheet.png"/></tile>
      <tile id="5" class="torch"><image source="sheet.png"/>
        <animation><frame tileid="0" duration="250"/><frame tileid="5" duration="50"/></animation></tile></tileset>"""
    tile = editor.ground(editor.tmx(editor.layer("6,0,0,0"), tileset))[0, 0]
    whole, part = Region("sheet.png", (128, 64)), Region("sheet.png", (16, 48), left=8, top=4)
    assert (tile.image, tile.frames, tile.offset, tile.fit) == (whole, ((part, 0.25), (whole, 0.05)), (2, -3), "own")
    assert tile.properties == {"class": "torch"}


@pytest.mark.parametrize(("mode", "fit"), [("stretch", "stretch"), ("preserve-aspect-fit", "contain")])
def test_tiles_drawn_at_the_size_of_the_grid(editor, mode, fit):
    tileset = editor.tileset(attributes=f'firstgid="1" tilerendersize="grid" fillmode="{mode}"')
    assert editor.ground(editor.tmx(tileset=tileset))[0, 0].fit == fit


def test_on_a_hexagonal_map_two_flags_turn_the_tile(editor):
    cells = ",".join(str(1 + (flags << 28)) for flags in range(4))
    ground = editor.ground(editor.tmx(editor.layer(cells), orientation="hexagonal", hexsidelength=16))
    assert [(tile.rotation, tile.flip_diagonal) for _, _, tile in ground] == [
        (turn, False) for turn in (0, 120, 60, 180)
    ]


def test_typed_properties_are_the_same_in_both_syntaxes(editor):
    plain = [("int", "-3", -3), ("float", "2.5", 2.5), ("bool", "true", True), ("object", "7", 7)]
    plain += [("string", "007", "007"), ("color", "#80102030", "#80102030"), ("file", "a\\b.ogg", "a\\b.ogg")]
    xml = "".join(f'<property name="{kind}" type="{kind}" value="{text}"/>' for kind, text, _ in plain)
    xml += """<property name="lines">one\ntwo</property><property name="unset" type="color" value=""/>
      <property name="class" type="class"><properties><property name="hp" type="int" value="9"/></properties></property>
      <property name="list" type="list"><item type="int" value="1"/><item value="x"/></property>"""
    listed = [{"name": kind, "type": kind, "value": value} for kind, _, value in plain] + [
        {"name": "lines", "value": "one\ntwo"},
        {"name": "unset", "type": "color", "value": ""},
        {"name": "class", "type": "class", "value": {"hp": 9}},
        {"name": "list", "type": "list", "value": [{"type": "int", "value": 1}, {"type": "string", "value": "x"}]},
    ]
    expected = {kind: value for kind, _, value in plain} | {"color": (16, 32, 48, 128), "file": Path("a/b.ogg")}
    expected |= {"lines": "one\ntwo", "unset": None, "class": {"hp": 9}, "list": [1, "x"]}
    assert editor.spawn(editor.tmx(f"<properties>{xml}</properties>")).properties == expected
    assert editor.spawn(editor.tmj(properties=listed)).properties == expected


def test_json_from_before_tiled_1_2(editor):
    tileset = {"firstgid": 1, "tilewidth": 32, "tileheight": 32, "image": "sheet.png", "tiles": {"0": {"type": "ice"}}}
    tileset |= {"tileproperties": {"0": {"grip": "2"}, "1": {"a": "b"}}, "tilepropertytypes": {"0": {"grip": "int"}}}
    path = editor.tmj({"name": "ground", "data": [1, 2, 0, 0]}, tilesets=[tileset], properties={"music": "cave"})
    assert editor.spawn(path).properties == {"music": "cave"}
    assert [tile.properties for _, _, tile in editor.ground(path)] == [{"class": "ice", "grip": 2}, {"a": "b"}]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_old_doctype_unknown_elements_and_a_windows_editor_change_nothing(editor, encoding):
    text = Path(editor.tmx(editor.layer("1,2,7,0") + "<later><layer/></later>")).read_text()
    head = '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE map SYSTEM "map.dtd">\n'
    Path("map.tmx").write_text(head + text, encoding=encoding, newline="\r\n")
    assert editor.ids("map.tmx") == CELLS


def test_loading_needs_no_pygame(editor):
    code = "import sys, ecs_game.systems as s, ecs_game as e; s.spawn_tiled_map(e.World(), sys.argv[1])"
    code += "; print(*sys.modules)"
    assert "pygame" not in subprocess.check_output([sys.executable, "-c", code, editor.tmx()], text=True).split()
