import pytest

from ecs_game import GameFileError
from ecs_game.components import Collider, Position, TileLayer
from ecs_game.systems import ray_cast

H, V, D = 2**31, 2**30, 2**29
STRIP = '<object width="8" height="32"/>'
RAMP = '<object y="32"><polygon points="0,0 32,0 32,-16"/></object>'

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def drawn(editor, objects, inside=""):
    return editor.tileset(f'<tile id="0">{inside}<objectgroup>{objects}</objectgroup></tile>')


def shapes(editor, objects, flags=0, **attributes):
    path = editor.tmx(editor.layer(f"{1 + flags},0,0,0"), drawn(editor, objects), **attributes)
    found = editor.ground(path)[0, 0].shapes
    return [(s.kind, s.left, s.top, s.width, s.height, *(s.slope if s.kind == "ramp" else ())) for s in found]


@pytest.mark.parametrize(
    ("flags", "bounds"),
    [(0, (0, 0, 8, 32)), (H, (24, 0, 8, 32)), (D, (0, 0, 32, 8)), (D + V, (0, 24, 32, 8)), (D + H, (0, 0, 32, 8))],
)
def test_a_shape_flips_with_its_tile(editor, flags, bounds):
    assert shapes(editor, STRIP, flags) == [("box", *bounds)]


def test_a_ramp_flips_with_its_tile(editor):
    assert shapes(editor, RAMP) == [("ramp", 0, 16, 32, 16, 0, 1)]
    assert shapes(editor, RAMP, H) == [("ramp", 0, 16, 32, 16, 1, 0)]


def test_the_shape_of_an_oversized_tile_stands_on_the_cell_s_bottom_left(editor):
    assert shapes(editor, STRIP, tilewidth=16, tileheight=16) == [("box", 0, -16, 8, 32)]


@pytest.mark.parametrize(
    ("objects", "expected"),
    [
        ('<object y="16" width="16" height="32" rotation="270"/>', [("box", 0, 0, 32, 16)]),
        ('<object x="4" y="6" width="10" height="10"><ellipse/></object>', [("circle", 4, 6, 10, 10)]),
        ('<object><polygon points="0,16 32,0 32,32 0,32"/></object>', [("ramp", 0, 0, 32, 32, 0.5, 1)]),
        ('<object><polygon points="0,32.2 32.1,0 32,32"/></object>', [("ramp", 0, 0, 32, 32, 0, 1)]),
        (
            '<object><polygon points="0,32 16,16 32,32"/></object>',
            [("ramp", 0, 16, 16, 16, 0, 1), ("ramp", 16, 16, 16, 16, 1, 0)],
        ),
        (
            '<object><polygon points="0,0 32,0 32,8 8,8 8,24 32,24 32,32 0,32"/></object>',
            [("box", 0, 0, 8, 32), ("box", 8, 0, 24, 8), ("box", 8, 24, 24, 8)],
        ),
        (
            '<object width="30" height="10"><capsule/></object>',
            [("circle", 0, 0, 10, 10), ("circle", 20, 0, 10, 10), ("box", 5, 0, 20, 10)],
        ),
    ],
)
def test_what_can_collide(editor, objects, expected):
    assert shapes(editor, objects) == expected


@pytest.mark.parametrize(
    ("objects", "cause"),
    [
        ("<object><point/></object>", "a point"),
        ("<object/>", "a shape that has no size"),
        ('<object><polyline points="3,3 3,3"/></object>', "a shape that has no size"),
        (f'<object><polygon points="{"1,1 " * 257}"/></object>', "a shape that has no size"),
    ],
    ids=range(4),
)
def test_a_shape_that_cannot_collide_is_reported_and_the_others_stay(editor, objects, cause):
    with pytest.warns(UserWarning, match=f"map.tmx, line 2, .*tile 0, shape: nothing can collide with {cause}, so"):
        assert shapes(editor, objects + STRIP) == [("box", 0, 0, 8, 32)]


def test_a_shape_can_be_one_way_a_sensor_or_not_meant_to_collide(editor):
    objects = [
        f'<object width="8" height="8">{editor.properties(**{name: True})}</object>' for name in ("one_way", "sensor")
    ]
    marker = f"<object>{editor.properties(solid=False)}<point/></object>"
    tile = editor.ground(editor.tmx(tileset=drawn(editor, "".join(objects) + marker)))[0, 0]
    assert [(shape.one_way, shape.sensor) for shape in tile.shapes] == [(True, False), (False, True)]


def test_whole_cells_collide_by_a_property_of_the_tile_or_the_layer_or_by_the_layer_s_name(editor):
    def colliding(path, **options):
        return [tile.collides for _, _, tile in editor.ground(path, **options)]

    old_style = '<properties><property name="solid" value="true"/></properties>'
    tileset = editor.tileset(f'<tile id="0">{old_style}</tile><tile id="2">{editor.properties(solid=False)}</tile>')
    assert colliding(editor.tmx(tileset=tileset)) == [True, False, False]
    assert colliding("map.tmx", solid=["ground"]) == [True, True, False]
    assert colliding("map.tmx", collide=False) == [False] * 3
    assert colliding(editor.tmx(editor.layer(inside=editor.properties(one_way=True)), tileset)) == [True, True, False]
    assert colliding(editor.tmx(editor.layer(inside=editor.properties(solid=False)), tileset)) == [False] * 3
    assert colliding(editor.tmx(editor.layer(attributes='name="ground" parallaxx="0.5"'), tileset)) == [False] * 3


def test_the_objects_of_a_solid_layer_become_obstacles(editor, world):
    body = (
        f'<objectgroup name="walls">{STRIP}{RAMP}<object x="50" width="8" height="8"><ellipse/></object></objectgroup>'
    )
    editor.spawn(editor.tmx(body))
    assert not list(world.query(Position))
    editor.spawn("map.tmx", solid=["walls"])
    assert [parts[1:] for parts in world.query(Position, Collider)] == [
        (Position(4, 16), Collider.box(8, 32)),
        (Position(54, 4), Collider.circle(4)),
    ]
    ((_, corner, grid),) = world.query(Position, TileLayer)
    assert (corner, grid.tile_size, grid[0, 0].shapes[0].slope) == (Position(0, 16), (32, 16), (0, 1))


def test_a_tile_object_brings_its_shapes_flipped_and_scaled(editor, world):
    (thing,) = editor.objects(f'<object gid="{H + 1}" x="100" y="64" width="64" height="64"/>', drawn(editor, STRIP))
    assert [parts[1:] for parts in world.query(Position, Collider)] == [(Position(156, 32), Collider.box(16, 64))]
    assert thing.tile.shapes[0].left == 48


@pytest.mark.parametrize("orientation", ["isometric", "staggered", "hexagonal"])
def test_solid_tiles_are_for_orthogonal_maps(editor, orientation):
    message = f"solid tiles are for orthogonal maps, and .* is {orientation}"
    with pytest.raises(GameFileError, match=f"layer 'ground': {message}"):
        editor.spawn(editor.tmx(orientation=orientation), solid=["ground"])
    editor.tmx(tileset=editor.tileset(f'<tile id="0">{editor.properties(solid=True)}</tile>'), orientation=orientation)
    with pytest.raises(GameFileError, match=f"tile 0: {message}"):
        editor.spawn("map.tmx")
    assert not editor.ground("map.tmx", collide=False)[0, 0].collides
    with pytest.warns(UserWarning, match=message):
        assert shapes(editor, STRIP, orientation=orientation) == []


def test_rays_meet_a_flipped_ramp_and_a_shape_that_sticks_out_of_its_cell(editor, world):
    editor.spawn(editor.tmx(editor.layer(f"{H + 1},0,0,0"), drawn(editor, RAMP), tilewidth=16, tileheight=16))
    heights = [ray_cast(world, (x, -100), (x, 100)).point.y for x in (8, 24)]
    assert heights == pytest.approx([4, 12])
