from dataclasses import astuple

import pytest

from ecs_game.components import Label, Position, Renderable
from ecs_game.geometry import Box


@pytest.mark.parametrize(("rotation", "bounds"), [(0, Box(64, 80, 32, 16)), (90, Box(64, 96, 16, 32))])
def test_a_tile_object_turns_about_its_bottom_left(editor, rotation, bounds):
    (thing,) = editor.objects(f'<object gid="1" x="64" y="96" width="32" height="16" rotation="{rotation}"/>')
    assert thing.bounds == bounds


def test_a_tile_object_follows_its_tileset_s_alignment_and_offset(editor):
    tileset = editor.tileset('<tileoffset x="1" y="2"/>', 'firstgid="1" objectalignment="center"')
    old, scaled = editor.objects('<object gid="1"/><object gid="1" width="64" height="64"/>', tileset)
    assert (old.bounds, scaled.bounds) == (Box(-15, -14, 32, 32), Box(-30, -28, 64, 64))


def test_each_shape(editor):
    things = editor.objects(
        """<object x="1" y="2" width="3" height="4"/>
        <object x="5" y="6"><point/></object>
        <object x="10" y="10" rotation="90"><polygon points="0,0 8,0 8,-4"/></object>
        <object><polyline points="1,1 3,5"/></object>
        <object width="10" height="10" rotation="45"><ellipse/></object>"""
    )
    assert [thing.shape for thing in things] == ["rectangle", "point", "polygon", "polyline", "ellipse"]
    assert [thing.bounds for thing in things[:4]] == [
        Box(1, 2, 3, 4),
        Box(5, 6, 0, 0),
        Box(10, 10, 4, 8),
        Box(1, 1, 2, 4),
    ]
    assert things[2].points == ((10, 10), (10, 18), (14, 18))
    assert astuple(things[4].bounds) == pytest.approx((-5, 50**0.5 - 5, 10, 10))


def test_objects_of_an_isometric_map_are_projected(editor):
    cell, tile = editor.objects(
        '<object x="32" width="32" height="32"/><object gid="1" x="32" y="32"/>', orientation="isometric", tilewidth=64
    )
    assert (cell.bounds, tile.bounds) == (Box(64, 16, 64, 32), Box(48, 0, 32, 32))


def test_spawners_get_the_objects_of_their_class_however_it_is_given(editor, world):
    tileset = editor.tileset(f'<tile id="0" type="coin">{editor.properties(gold=True, big=False)}</tile>')
    body = f"""<objectgroup name="things" offsetx="100" draworder="index">
      <object id="4" name="a" type="coin" x="1" y="2" width="2" height="2"/><object class="coin"/><object type="other"/>
      <object gid="1">{editor.properties(big=True)}</object></objectgroup>"""
    seen = []
    level = editor.spawn(editor.tmx(body, tileset), {"coin": lambda world, thing: seen.append(thing)})
    first, _, last = seen
    assert (first.id, first.name, first.x, first.y, first.layer, first.z) == (4, "a", 102, 3, "things", -1)
    assert (last.properties, last.image.file) == ({"gold": True, "big": True}, "sheet.png")
    assert len(level.objects) == 4
    assert not list(world.query(Position))


def test_a_class_that_differs_from_a_spawner_s_only_in_case_is_reported(editor):
    with pytest.warns(UserWarning, match="object 3: its class 'Coin' has no spawner. Did you mean 'coin'"):
        editor.spawn(editor.tmx('<objectgroup><object id="3" type="Coin"/></objectgroup>'), {"coin": print})


@pytest.mark.parametrize(("order", "heights"), [("topdown", [34, 74]), ("index", [74, 34])])
def test_tile_objects_with_no_spawner_are_drawn_in_the_layer_s_order(editor, world, order, heights):
    editor.spawn(
        editor.tmx(f'<objectgroup draworder="{order}"><object gid="1" y="90"/><object gid="1" y="50"/></objectgroup>')
    )
    assert [position.y for _, position, _ in world.query(Position, Renderable)] == heights


def test_a_flipped_tile_object_and_a_text_are_drawn_too(editor, world):
    editor.objects(
        f"""<object gid="{2**31 + 1}" y="32" visible="0"/>
        <object x="10" width="80" height="40"><text pixelsize="12" halign="right" color="#ff0000">Hi</text></object>"""
    )
    ((_, centre, look),) = world.query(Position, Renderable)
    assert (centre, look.flip_x, look.visible) == (Position(16, 16), True, False)
    ((_, place, label),) = world.query(Position, Label)
    assert (place, label.text, label.size, label.align, label.color) == (
        Position(90, 7.5),
        "Hi",
        12,
        "right",
        (255, 0, 0, 255),
    )


def test_a_text_wraps_if_it_is_told_to(editor, world):
    editor.objects(
        "".join(f'<object width="80"><text wrap="{wrap}">one two three\n\nfour</text></object>' for wrap in (0, 1))
    )
    assert [label.text for _, label in world.query(Label)] == ["one two three\n\nfour", "one two\nthree\n\nfour"]


@pytest.mark.parametrize("template", ["kit/bat.tx", "kit/bat.tj"])
def test_an_object_overrides_its_template_which_has_its_own_tileset(editor, template):
    editor.write("kit/set.tsx", editor.tileset(attributes="", image="../sheet.png"))
    editor.write(
        "kit/bat.tx",
        f"""<template><tileset firstgid="11" source="set.tsx"/>
        <object name="bat" type="enemy" gid="12" width="8" height="6">{editor.properties(a=True, b=True)}</object>
        </template>""",
    )
    bat = {"name": "bat", "type": "enemy", "gid": 12, "width": 8, "height": 6, "properties": {"a": True, "b": True}}
    editor.write("kit/bat.tj", {"type": "template", "tileset": {"firstgid": 11, "source": "set.tsx"}, "object": bat})
    changed, plain = editor.objects(
        f"""<object template="{template}" name="boss" width="20" gid="3">{editor.properties(b=False)}</object>
        <object template="{template}" x="5" y="6"/>"""
    )
    assert (changed.name, changed.kind, changed.bounds, changed.image.left) == ("boss", "enemy", Box(0, -6, 20, 6), 64)
    assert (plain.name, plain.bounds, plain.image.left) == ("bat", Box(5, 0, 8, 6), 32)
    assert (changed.properties, plain.properties) == ({"a": True, "b": False}, {"a": True, "b": True})
