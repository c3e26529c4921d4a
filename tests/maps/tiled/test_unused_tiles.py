"""A fault in a tile or a tileset stops only a map that places it."""

import warnings
from pathlib import Path

import pytest

from ecs_game import GameFileError

ANIMATED = '<animation><frame tileid="1" duration="9"/></animation>'
NOT_PLACED = "The map loads, because it places no such tile."


def collection(*images, first=""):
    tiles = (f'<tile id="{n}"><image source="{name}"/>{first * (not n)}</tile>' for n, name in enumerate(images))
    return f'<tileset firstgid="1" name="props" tilewidth="32" tileheight="32">{"".join(tiles)}</tileset>'


def remarks_on(editor, tileset):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        ground = editor.ground(editor.tmx(editor.layer("1,0,0,1"), tileset))
    assert [tile.image.file for _, _, tile in ground] == ["sheet.png"] * 2
    return [str(each.message) for each in caught]


def test_the_missing_image_of_a_tile_that_is_not_placed_gives_a_warning(editor):
    assert remarks_on(editor, collection("sheet.png", "gone.png")) == [
        "map.tmx, line 2, tileset 'props': the image gone.png does not exist. "
        f"Put it back, or remove its tile in Tiled. {NOT_PLACED}"
    ]


def test_many_missing_images_give_one_warning(editor):
    [remark] = remarks_on(editor, collection("sheet.png", "a.png", "b.png", "c.png"))
    assert "the image a.png (and 2 more) does not exist" in remark


def test_the_image_of_a_tile_that_is_not_placed_is_not_read(editor):
    Path("damaged.png").write_text("no picture")
    assert remarks_on(editor, collection("sheet.png", "damaged.png")) == []


@pytest.mark.parametrize(
    ("spare", "cause"),
    [
        (
            '<tileset firstgid="9" tilewidth="8" tileheight="8"><image source="gone.png"/></tileset>',
            "gone.png does not",
        ),
        ('<tileset firstgid="9" source="gone.tsx"/>', "gone.tsx does not exist"),
        ('<tileset firstgid="9" source="map.tmx"/>', "map.tmx is not a Tiled tileset"),
    ],
)
def test_a_faulty_tileset_matters_only_if_it_is_placed(editor, spare, cause):
    [remark] = remarks_on(editor, editor.tileset() + spare)
    assert cause in remark and remark.endswith(NOT_PLACED)
    with pytest.raises(GameFileError, match=cause):
        editor.spawn(editor.tmx(editor.layer("1,0,0,9"), editor.tileset() + spare))


@pytest.mark.parametrize(
    ("body", "first"),
    [
        ('<layer><data encoding="csv">1,2,0,0</data></layer>', ""),
        ('<layer><data encoding="csv">1,0,0,0</data></layer>', ANIMATED),
        ('<objectgroup><object gid="2"/></objectgroup>', ""),
    ],
    ids=["cell", "frame", "object"],
)
def test_a_missing_image_that_is_shown_is_refused_before_anything_is_spawned(editor, body, first):
    with pytest.raises(GameFileError, match=r"tileset 'props', tile 1: the image gone\.png does not exist"):
        editor.spawn(editor.tmx(body, collection("sheet.png", "gone.png", first=first)))
    assert editor.world.entities() == []
