from pathlib import Path

import pytest
from PIL import Image, ImageChops

from ecs_game import Camera, Input
from ecs_game.cli import main
from ecs_game.cli import map as map_command
from ecs_game.cli.map_viewer.viewer import viewer_of
from ecs_game.components import Position, TileLayer
from ecs_game.maps.tiled.reader import TiledMap

CORPUS = Path(__file__).resolve().parents[2].parent / "shared" / "tiled-maps"
BLENDED = {"isometric": 8, "offsets_tint": 8}  # how far a channel may be off; the other maps match exactly
H, V, D = 2**31, 2**30, 2**29
ABSENT = pytest.param(None, marks=pytest.mark.skip(reason="the public maps in ../shared/tiled-maps are absent"))


def picture(path, *flags):
    assert main(["map", str(path), "--screenshot", "out.png", *flags]) == 0
    return Image.open("out.png").convert("RGBA")


def difference(one, other):
    """As seen over black and over white, because the colour of a nearly clear pixel hardly shows."""
    assert one.size == other.size
    backgrounds = [Image.new("RGBA", one.size, color) for color in ("black", "white")]
    pairs = [[Image.alpha_composite(back, image.convert("RGBA")) for image in (one, other)] for back in backgrounds]
    return max(high for pair in pairs for _, high in ImageChops.difference(*pair).getextrema())


@pytest.mark.parametrize(
    "name", sorted(str(each.relative_to(CORPUS)) for each in CORPUS.rglob("expected.png")) or [ABSENT]
)
def test_a_public_map_looks_as_tiled_draws_it(editor, name):
    expected = CORPUS / name
    (path,) = (each for each in expected.parent.iterdir() if each.suffix in (".tmx", ".tmj", ".json"))
    assert difference(picture(path, "--no-objects"), Image.open(expected)) <= BLENDED.get(Path(name).parts[0], 0)


@pytest.mark.parametrize("flags", [number * D for number in range(8)])
@pytest.mark.parametrize("as_object", [False, True])
def test_all_eight_flips(editor, flags, as_object):
    expected = Image.open("sheet.png").crop((32, 0, 64, 32))
    for flag, flip in ((D, "TRANSPOSE"), (H, "FLIP_LEFT_RIGHT"), (V, "FLIP_TOP_BOTTOM")):
        expected = expected.transpose(Image.Transpose[flip]) if flags & flag else expected
    body = f'<objectgroup><object gid="{2 + flags}" y="32"/></objectgroup>' if as_object else editor.layer(2 + flags)
    assert difference(picture(editor.tmx(body, width=1, height=1)), expected) == 0


def test_offsets_enlarge_the_picture_and_parallax_the_background_and_objects_can_stay_out_of_it(editor):
    layer = editor.layer("1,0,0,0", 'offsetx="-3" offsety="5" parallaxx="0.5"')
    objects = '<objectgroup><object gid="1" x="32" y="64"/></objectgroup>'
    path = editor.tmx(layer + objects, backgroundcolor="#ff0000", parallaxoriginx=20)
    assert (picture(path).size, picture(path).getbbox()) == ((67, 69), (0, 5, 67, 64))
    assert picture(path, "--no-objects").getbbox() == (0, 5, 32, 37)


@pytest.mark.parametrize(
    ("attributes", "size", "corner"),
    [
        ({"orientation": "isometric"}, (64, 64), (0, 16)),
        ({"orientation": "staggered"}, (80, 48), (16, 16)),
        ({"orientation": "staggered", "staggeraxis": "x", "staggerindex": "even"}, (48, 80), (0, 48)),
        ({"orientation": "hexagonal", "hexsidelength": 16, "staggerindex": "even"}, (80, 56), (0, 24)),
        ({"orientation": "hexagonal", "hexsidelength": 15}, (80, 54), (16, 23)),
    ],
)
def test_the_first_cell_of_the_second_row_in_each_orientation(editor, attributes, size, corner):
    drawn = picture(editor.tmx(editor.layer("0,0,1,0"), **attributes))
    assert (drawn.size, drawn.getbbox()[:2]) == (size, corner)


@pytest.mark.parametrize("cells", [["1,2"], ["1,0", "0,2"]], ids=["one layer", "two layers"])
def test_translucent_tiles_overlap_in_their_true_colours(editor, cells):
    red, blue = (Image.new("RGBA", (32, 32), color) for color in ((255, 0, 0, 40), (0, 0, 255, 100)))
    sheet = Image.new("RGBA", (64, 32))
    sheet.paste(red)
    sheet.paste(blue, (32, 0))
    sheet.save("sheet.png")
    drawn = picture(editor.tmx("".join(map(editor.layer, cells)), height=1, tilewidth=16))
    assert difference(drawn.crop((16, 0, 32, 32)), Image.alpha_composite(red, blue).crop((0, 0, 16, 32))) <= 3


def test_a_nearly_clear_pixel_keeps_its_colour(editor):
    Image.new("RGBA", (64, 32), (138, 176, 34, 3)).save("sheet.png")
    drawn = picture(editor.tmx(editor.layer(",".join("1" * 40)), width=1, height=40))
    assert drawn.getcolors() == [(32 * 32 * 40, (138, 176, 34, 3))]


def test_the_command_s_errors(editor, capsys, monkeypatch):
    monkeypatch.setattr(map_command, "can_show", lambda: False)
    point = '<tile id="0"><objectgroup><object><point/></object></objectgroup></tile>'
    assert main(["map", editor.tmx(tileset=editor.tileset(point))]) == 2
    assert main(["map", "mpa.tmx"]) == 2
    assert main(["map", editor.tmx("", width=9999, height=9999), "--screenshot", "out.png"]) == 2
    left_out, no_display, missing, too_large = capsys.readouterr().err.splitlines()
    assert "nothing can collide with a point" in left_out
    assert "no display to show map.tmx on. Add --screenshot" in no_display
    assert "Did you mean 'map.tmx'?" in missing
    assert "map.tmx is 319,968 x 319,968 pixels" in too_large


def test_a_map_that_cannot_collide_is_still_shown(editor, capsys, monkeypatch, play):
    shown = []
    monkeypatch.setattr(map_command, "can_show", lambda: True)
    monkeypatch.setattr(map_command, "launch", lambda scene, flags: shown.append(play(scene)) or 0)
    path = editor.tmx(editor.layer(inside=editor.properties(solid=True)), orientation="isometric")
    assert main(["map", path]) == 0
    assert "It is shown without colliders" in capsys.readouterr().err
    assert shown[0].frame().get_at((512, 200)).b == 99  # of sheet.png, found from the working folder


def test_the_viewer_scrolls_drags_and_zooms(editor, play):
    game = play(viewer_of(TiledMap(Path(editor.tmx("", width=200, height=200)).absolute())))
    camera = game.world.resource(Camera)
    game.hold("right", 6)
    game.press("closer")
    game.world.resource(Input).press("drag")
    game.step()
    game.move_pointer((0, 40))
    game.step()
    assert (camera.x, camera.y, camera.zoom) == pytest.approx((3270, 3180, 2))


def test_a_parallax_layer_is_in_its_place_when_the_parallax_origin_is_in_the_middle(editor, world):
    layer = editor.layer(attributes='name="ground" parallaxx="0.5" parallaxy="2"')
    editor.spawn(editor.tmx(f'<group parallaxx="0.5">{layer}</group>', parallaxoriginx=400, parallaxoriginy=300))
    ((_, position, ground),) = world.query(Position, TileLayer)
    assert ground.parallax == (0.25, 2)
    assert (position.x - 400 * 0.25, position.y - 300 * 2) == (-400, -300)
