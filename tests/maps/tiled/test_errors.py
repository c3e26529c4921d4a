import base64
import copy
import json
import random
import re
import struct
import sys
import tracemalloc
import zlib
from pathlib import Path

import pytest

from ecs_game import GameFileError
from ecs_game.components import Position

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd


def packed(data, method=""):
    text = base64.b64encode(data).decode()
    return f'<layer name="ground"><data encoding="base64" compression="{method}">{text}</data></layer>'


def csv(text):
    return f'<layer name="ground"><data encoding="csv">{text}</data></layer>'


def fails(editor, path, message, **options):
    with pytest.raises(GameFileError, match=re.escape(message)):
        editor.spawn(path, **options)
    assert not list(editor.world.query(Position))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (csv("1,1,1,1") + csv("1,2,3,9"), "tile id 9 is out of range: the tileset 'set' starts at 1 and has 8 tiles"),
        (csv("1,2,3"), "the data has 3 cells, but 2 x 2 is 4"),
        (csv("1,x,3,4"), "the data holds 'x', which is not a tile id"),
        (csv("1,-2,3,4"), "the data holds '-2', which is not a tile id"),
        (packed(bytes(15)), "the data stops in the middle of a cell"),
        (packed(b"nonsense", "gzip"), "the gzip data is damaged"),
        (packed(b"nonsense", "zstd"), "the zstd data is damaged"),
        (packed(zlib.compress(bytes(16))[:-3], "zlib"), "the zlib data is cut short"),
        (packed(b"", "lzma"), "Unknown compression 'lzma'"),
        ('<layer name="ground"><data encoding="base64">a!b</data></layer>', "the data is not base64"),
        ('<layer name="ground"/>', "'data' is missing"),
        ('<layer name="ground" opacity="half"/>', "'opacity' is \"half\". It must be a number from 0 to 1."),
        ('<layer name="ground" visible="maybe"/>', "'visible' is \"maybe\". It must be true or false."),
        ('<layer name="ground" tintcolor="red"/>', "'tintcolor' is \"red\". It must be a colour"),
        (
            '<layer name="ground" width="99999" height="99999"/>',
            "with these 99,999 x 99,999, the layers have more than",
        ),
        ('<imagelayer name="ground"><image source="shet.png"/></imagelayer>', "the image shet.png does not exist"),
        ('<imagelayer name="ground"><image source="map.tmx"/></imagelayer>', "map.tmx is not an image"),
        ('<imagelayer name="ground"><image><data>AAAA</data></image></imagelayer>', "the image is embedded"),
    ],
    ids=range(18),
)
def test_a_faulty_layer_is_named_with_its_file_line_and_cause(editor, body, message):
    fails(editor, editor.tmx(body), f"map.tmx, line 3, layer 'ground': {message}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "map.tmx is empty"),
        ("XXXGGG", "map.tmx is not a Tiled map: it is neither XML nor a JSON object, as it starts with 'X'"),
        ('{"type": "MAP"}', "map.tmx is not a Tiled map: its type is 'MAP'"),
        ("<tileset/>", "map.tmx is not a Tiled map, but a tileset"),
        ('{"name": "package"}', "map.tmx is not a Tiled map. Is it"),
        ("<map><layer><data>1,2", "map.tmx is cut short, inside <data>"),
        ('{"layers": [', "map.tmx, line 1, column 13: this is not JSON"),
        ("\n<map>\n</layer>", "map.tmx, line 3, column 3: this is not XML (mismatched tag)"),
        ('<!DOCTYPE map [<!ENTITY a "aaaa">]><map>&a;</map>', "map.tmx, line 1: entity and other XML declarations"),
        ("<map>" + "<group>" * 99, "nested more than 64 deep"),
        ('<map orientation="oblique"/>', "Unknown orientation 'oblique'"),
        (
            '<map width="1" height="1" tilewidth="0"/>',
            "'tilewidth' is \"0\". It must be a whole number from 1 to 8,192",
        ),
    ],
    ids=range(12),
)
def test_a_faulty_file(editor, text, message):
    fails(editor, editor.write("map.tmx", text), message)


def test_faulty_tilesets(editor):
    fails(editor, editor.tmx(tileset=""), "tile id 1 is out of range: no tileset starts that low")
    fails(editor, editor.tmx(tileset='<tileset firstgid="1" source="a.tsx"/>'), "line 2, tileset: a.tsx does not exist")
    editor.write("a.tsx", editor.tileset(image="shet.png"))
    fails(editor, "map.tmx", "a.tsx, line 1: the image shet.png does not exist")
    editor.write("a.tsx", editor.tileset('<tile id="0"><animation><frame tileid="8"/></animation></tile>'))
    fails(editor, "map.tmx", "a.tsx, line 1, tile 0: the animation shows tile 8")
    Path("huge.png").write_bytes(Path("sheet.png").read_bytes()[:16] + struct.pack(">II", 60000, 5))
    fails(editor, editor.tmx(tileset=editor.tileset(image="huge.png")), "60000 x 5 pixels, and the limit is 16384")


@pytest.mark.parametrize(("method", "pack"), [("zlib", zlib.compress), ("zstd", zstd.compress)])
def test_data_is_never_inflated_past_its_declared_size(editor, method, pack):
    path = editor.tmx(packed(pack(bytes(20_000_000)), method))
    tracemalloc.start()
    fails(editor, path, f"the {method} data inflates past its declared size of 4 cells")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2_000_000


def test_templates_that_include_themselves_or_go_too_deep(editor):
    for number in range(20):
        editor.write(f"{number}.tx", f'<template><object template="{number + 1}.tx"/></template>')
    path = editor.tmx('<objectgroup><object template="0.tx"/></objectgroup>')
    fails(editor, path, "15.tx, line 1, object: templates include each other more than 16 deep")
    editor.write("1.tx", '<template><object template="./0.tx"/></template>')
    fails(editor, path, "1.tx, line 1, object: the template 0.tx includes itself")


def test_a_large_template_cannot_be_used_without_end(editor):
    editor.write("a.tx", f'<template><object><polygon points="{"1,1 " * 2000}"/></object></template>')
    path = editor.tmx("<objectgroup>" + '<object template="a.tx"/>' * 1000 + "</objectgroup>")
    fails(editor, path, "the map has more than 2,000,000 objects, shapes, corners, properties and frames")


@pytest.mark.parametrize("text", ["\0", "\ud800"])
def test_text_that_no_font_can_draw(editor, text):
    fails(editor, editor.tmj({"type": "objectgroup", "objects": [{"text": {"text": text}}]}), "It must be text.")


def test_objects_too_large_to_draw(editor):
    fails(editor, editor.tmx('<objectgroup><object gid="1" width="9000"/></objectgroup>'), "it is 9000 x 32 pixels")
    path = editor.tmx(f"<objectgroup><object><text>{'W' * 3000}</text></object></objectgroup>")
    fails(editor, path, "the text may be over 8192 pixels a side")


def test_mistaken_arguments(editor):
    fails(editor, editor.tmx(), "map.tmx: Unknown layer 'Ground'. Did you mean 'ground'?", solid=["Ground"])
    with pytest.raises(TypeError, match=r"Give a list of layer names: \['ground'\]"):
        editor.spawn("map.tmx", solid="ground")
    with pytest.raises(TypeError, match="The spawner for 'coin' is 3"):
        editor.spawn("map.tmx", {"coin": 3})


RICH_XML = f"""<map orientation="orthogonal" renderorder="left-up" width="2" height="2" tilewidth="32" tileheight="32"
 infinite="0" hexsidelength="4" staggeraxis="x" parallaxoriginx="3" backgroundcolor="#102030">
<tileset firstgid="1" tilewidth="32" tileheight="32" margin="0" spacing="0" tilerendersize="grid" fillmode="stretch">
<image source="sheet.png" trans="ff00ff"/>
<tileoffset x="1" y="2"/>
<tile id="0" type="a"><animation><frame tileid="1" duration="9"/></animation>
<properties><property name="solid" type="bool" value="true"/></properties>
<objectgroup><object x="1" y="2" rotation="0"><polygon points="0,0 9,9 0,9"/></object>
<object width="8" height="8"><ellipse/></object></objectgroup></tile>
</tileset>
<group opacity="0.5" tintcolor="#ffeedd" offsetx="2" parallaxx="1">
{csv("1,2,2684354561,0")}
{packed(zlib.compress(struct.pack("<4I", 1, 2, 3, 4)), "zlib")}
<layer><data><chunk x="-1" y="0" width="1" height="1"><tile gid="1"/></chunk></data></layer>
<imagelayer repeatx="1"><image source="sheet.png"/></imagelayer>
</group>
<objectgroup draworder="topdown">
<object id="1" gid="1" x="3" y="4" width="9" height="9" rotation="90" template="a.tx"/>
<object width="9" height="4"><capsule/><properties><property name="sensor" type="int" value="1"/></properties></object>
<object><text pixelsize="9" halign="left">Hi</text></object>
</objectgroup>
</map>"""
SHAPE = {
    "x": 1,
    "rotation": 0,
    "width": 4,
    "height": 4,
    "ellipse": False,
    "polygon": [{"x": 0, "y": 0}, {"x": 4, "y": 4}],
}
PROPERTIES = [{"name": kind, "type": kind, "value": None} for kind in ("int", "file", "class", "list", "color", "bool")]
TILE = {
    "id": 0,
    "image": "sheet.png",
    "x": 1,
    "width": 9,
    "properties": PROPERTIES,
    "objectgroup": {"objects": [SHAPE]},
}
RICH_JSON = {
    "type": "map",
    "orientation": "orthogonal",
    "width": 2,
    "height": 1,
    "tilewidth": 8,
    "tileheight": 8,
    "infinite": False,
    "properties": {"a": 1},
    "propertytypes": {"a": "float"},
    "tilesets": [
        {"firstgid": 1, "fillmode": "preserve-aspect-fit", "tiles": [TILE | {"animation": [{"tileid": 0}]}]},
        {"firstgid": 2, "tiles": {"0": {"image": "sheet.png"}}, "tileproperties": {"0": {"solid": True}}},
    ],
    "layers": [
        {"type": "group", "name": "a", "layers": [{"data": [1, 2], "x": 0, "width": 2}]},
        {"encoding": "base64", "chunks": [{"x": 0, "width": 1, "height": 1, "data": "AQAAAA=="}]},
        {
            "type": "objectgroup",
            "objects": [SHAPE, {"gid": 1, "width": 3, "template": "a.tx"}, {"text": {"text": "a"}}],
        },
    ],
}
ODD_TEXT = ["", "0", "-1", "1", "0.5", "1e9", "-1e9", "1e-320", "1e999", "nan", "4294967295", "9" * 5000, "é", ".", "²"]
ODD_TEXT += ["a.tx", "map.tmx", "isometric", "hexagonal", "class", "list", "file", "preserve-aspect-fit", "a/" * 3000]
ODD_VALUES = [*ODD_TEXT, None, True, -1, 0, 2.5, 10**400, [], {}, [[]], [{}], {"a": []}, "\0", "\ud800"]


def damaged_xml(chance):
    text = RICH_XML
    for _ in range(chance.randint(1, 3)):
        pattern, choices = chance.choice(
            [(r'(?<==")[^"]*', ODD_TEXT)] * 5
            + [
                (
                    r'\w+(?==")',
                    ["data", "chunks", "layers", "tiles", "text", "properties", "value", "polygon", "source"],
                )
            ]
            + [(r"<\w[^<>]*/>", re.findall(r"<\w[^<>]*/>", RICH_XML)), (r"(?s).", ["", "<", "9"])]
        )
        spot = chance.choice(list(re.finditer(pattern, text)))
        text = text[: spot.start()] + chance.choice(choices) + text[spot.end() :]
    return text


def damaged_json(chance):
    def slots(value):
        for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
            yield value, key
            yield from slots(value[key])

    document = json.loads(json.dumps(RICH_JSON))
    for _ in range(chance.randint(1, 2)):
        holder, key = chance.choice(list(slots(document)))
        holder[key] = copy.deepcopy(chance.choice(ODD_VALUES))
    return json.dumps(document)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("damaged", [damaged_xml, damaged_json])
def test_only_our_own_error_comes_out_of_a_damaged_map(editor, damaged):
    editor.write("a.tx", '<template><object name="a"/></template>')
    chance, rounds, messages = random.Random(1), 1000, []
    for _ in range(rounds):
        try:
            editor.spawn(editor.write("map.tmx", damaged(chance)))
        except GameFileError as error:
            messages.append(str(error))
    assert all(message.startswith(("map.tmx", "a.tx")) for message in messages)
    assert rounds / 10 < len(messages) < rounds * 9 / 10  # so both the checks and the code behind them were reached
