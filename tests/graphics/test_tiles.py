import gc
import math
import random
import weakref

import pytest

from ecs_game import Atlas, GameFileError, Region, Tile
from ecs_game.components import TileLayer
from ecs_game.graphics.backend import pygame
from ecs_game.graphics.pictures import images
from ecs_game.graphics.pictures.cache import PictureCache
from ecs_game.graphics.tiles.layers import Drawn, layer_blits, stack_blits
from ecs_game.maps.layer import lattice_of

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
MAGENTA = (255, 0, 255)
SLANTED = [
    {"orientation": "isometric"},
    *(
        {"orientation": orientation, "stagger_axis": axis, "stagger_index": index, "hex_side": 8}
        for orientation in ("staggered", "hexagonal")
        for axis in "xy"
        for index in ("odd", "even")
    ),
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cache():
    return PictureCache()


def image(name, rows, scale=1):
    """Save rows of colours, each as a square of `scale` pixels."""
    surface = pygame.Surface((len(rows[0]) * scale, len(rows) * scale), pygame.SRCALPHA)
    for y, row in enumerate(rows):
        for x, color in enumerate(row):
            surface.fill(color, (x * scale, y * scale, scale, scale))
    pygame.image.save(surface, name)
    return name


def draw(cache, layer, x=0, y=0, zoom=1, size=(64, 64), seconds=0):
    screen = pygame.Surface(size, depth=32)
    screen.fill(MAGENTA)
    screen.blits(layer_blits(cache, layer, x, y, zoom, size, seconds))
    return screen


def area_of(screen, color):
    return pygame.mask.from_threshold(screen, color, (1, 1, 1, 255)).count()


def bounds_of(screen, color):
    first, *others = pygame.mask.from_threshold(screen, color, (1, 1, 1, 255)).get_bounding_rects()
    return tuple(first.unionall(others))


def pixels(screen):
    return pygame.image.tobytes(screen, "RGB")


def quarters(screen):
    return [screen.get_at(at)[:3] for at in ((2, 2), (13, 2), (2, 13), (13, 13))]


@pytest.mark.parametrize("zoom", [1.3, 0.37, 1, 2.71])
def test_no_gap_shows_under_zoom(cache, zoom):
    atlas = Atlas(image("sheet.png", [[RED, BLUE]], 16), 16)
    layer = TileLayer(16, [[Tile(atlas[(column + row) % 2]) for column in range(20)] for row in range(20)])
    for step in range(65):
        x = -step / 4 * zoom
        inside = (math.floor(x + 320 * zoom) - 1, math.floor(320 * zoom))
        assert area_of(draw(cache, layer, x, 0, zoom, inside), MAGENTA) == 0


@pytest.mark.parametrize("zoom", [0.03, 0.1, 1 / 3, 0.7, 1.1, 7.77, 45.5, 900])
@pytest.mark.parametrize("tile_size", [16, 10.1, (7, 300)])
def test_no_gap_shows_at_extreme_zooms_or_odd_sizes(cache, zoom, tile_size):
    layer = TileLayer(tile_size)
    layer.fill(-100, -100, 200, 200, Tile(image("tile.png", [[RED, BLUE], [BLUE, RED]], 8)))
    side = min(300, int(1300 * zoom))
    assert area_of(draw(cache, layer, side / 2, side / 2, zoom, (side, side)), MAGENTA) == 0


@pytest.mark.parametrize("options", SLANTED, ids=lambda options: "-".join(map(str, options.values())))
def test_slanted_cells_leave_no_gap_and_lie_where_cell_at_says(cache, options):
    layer = TileLayer((32, 24), **options)
    layer.fill(-30, -40, 60, 80, Tile(color=GREEN))
    for zoom in (0.6, 1, 1.3, 3.7):
        assert area_of(draw(cache, layer, 150, 150, zoom, (300, 300)), MAGENTA) == 0
    for cell in [(0, 0), (1, -1), (-2, 3), (3, 2)]:
        layer[cell] = Tile(color=RED)
        screen = draw(cache, layer, 150, 150, size=(300, 300))
        points = [(x, y) for x in range(0, 300, 2) for y in range(0, 300, 2) if screen.get_at((x, y))[:3] == RED]
        agreeing = [point for point in points if layer.cell_at((point[0] - 149.5, point[1] - 149.5)) == cell]
        assert len(agreeing) > 0.85 * len(points) > 60
        layer[cell] = Tile(color=GREEN)


@pytest.mark.parametrize("options", [{}, {"render_order": "left-up"}, *SLANTED[:2], *SLANTED[-2:]])
def test_patches_equal_drawing_each_tile_in_turn(cache, options):
    chance = random.Random(1)
    files = [image("tall.png", [[RED], [GREEN], [BLUE]], 20), image("wide.png", [[WHITE, (0, 0, 0, 0), BLUE]], 15)]
    tiles = [None, *(Tile(file, fit="own", offset=offset) for file in files for offset in [(0, 0), (-9, 7)])]
    layer = TileLayer((32, 16), [chance.choices(tiles, k=40) for _ in range(40)], **options)
    expected = pygame.Surface((700, 600), depth=32)
    expected.fill(MAGENTA)
    for cell in lattice_of(layer).in_order(range(40), range(40)):
        if tile := layer[cell]:
            picture, box = images.picture_of(cache, tile.image), layer.cell_bounds(*cell)
            expected.blit(
                picture, (box.left + tile.offset[0] + 90, box.bottom - picture.get_height() + tile.offset[1] + 50)
            )
    assert pixels(draw(cache, layer, 90, 50, size=(700, 600))) == pixels(expected)


def test_edits_scrolls_and_zooms_leave_nothing_stale(cache):
    chance = random.Random(2)
    blink = Tile(frames=[(image("a.png", [[RED]]), 0.1), (image("b.png", [[BLUE]]), 0.2)])
    tiles = [None, Tile(color=GREEN), Tile(color=WHITE), blink, Tile(image("c.png", [[RED]], 50), fit="own")]
    layer, x, zoom = TileLayer(16), 0, 1
    earlier = [layer.cells]
    for step in range(60):
        layer.fill(chance.randrange(-5, 40), chance.randrange(-5, 20), 6, 3, chance.choice(tiles[: 2 + step // 10]))
        earlier.append(layer.cells)
        if step % 7 == 6:
            layer.cells = chance.choice(earlier)
        if step % 13 == 12:
            zoom, layer.opacity = chance.choice([1, 1.3, 0.8]), chance.choice([1, 1, 0.5])
        x += chance.uniform(-50, 50)
        view = (x, 10, zoom, (600, 300), step / 20)
        assert pixels(draw(cache, layer, *view)) == pixels(draw(PictureCache(), layer, *view))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [RED, GREEN, BLUE, WHITE]),
        ({"flip_x": True}, [GREEN, RED, WHITE, BLUE]),
        ({"flip_y": True}, [BLUE, WHITE, RED, GREEN]),
        ({"flip_diagonal": True}, [RED, BLUE, GREEN, WHITE]),
        ({"flip_diagonal": True, "flip_x": True}, [BLUE, RED, WHITE, GREEN]),
        ({"rotation": 90}, [BLUE, RED, WHITE, GREEN]),
        ({"color": (255, 255, 0)}, [RED, GREEN, (0, 0, 0), (255, 255, 0)]),
    ],
)
def test_flips_turns_and_tints(cache, options, expected):
    tile = Tile(image("tile.png", [[RED, GREEN], [BLUE, WHITE]], 4), **options)
    assert quarters(draw(cache, TileLayer(16, [[tile]]))) == expected


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, (20, 20, 16, 16)),
        ({"fit": "own"}, (20, 4, 8, 32)),
        ({"fit": "own", "offset": (3, -2)}, (23, 2, 8, 32)),
        ({"fit": "own", "flip_diagonal": True}, (20, 28, 32, 8)),
        ({"fit": "own", "rotation": 90}, (8, 16, 32, 8)),
        ({"fit": "contain"}, (26, 20, 4, 16)),
    ],
)
def test_where_a_picture_of_another_size_lies(cache, options, expected):
    layer = TileLayer(16, [[Tile(image("post.png", [[RED]] * 4, 8), **options)]])
    assert bounds_of(draw(cache, layer, 20, 20), RED) == expected


def test_a_plain_slope_is_filled_below_its_surface(cache):
    screen = draw(cache, TileLayer(64, [[Tile(color=RED, slope=(0, 0.5))]]))
    assert area_of(screen, RED) == pytest.approx(64 * 32 / 2, rel=0.05)
    assert screen.get_at((62, 36))[:3] == RED


def test_an_animation_follows_the_time(cache):
    atlas = Atlas(image("sheet.png", [[RED, BLUE]]), 1)
    layer = TileLayer(16, [[Tile(frames=[(atlas[0], 0.1), (atlas[1], 0.2)])]])
    seen = [draw(cache, layer, seconds=tick / 60).get_at((0, 0))[:3] for tick in range(36)]
    assert seen == 2 * (6 * [RED] + 12 * [BLUE])


def test_opacity_tint_and_hiding(cache):
    layer = TileLayer(16, [[Tile(color=WHITE), Tile(solid=True)]], color=GREEN, opacity=0.5)
    screen = draw(cache, layer)
    assert screen.get_at((0, 0))[:3] == pytest.approx((127, 128, 127), abs=2)
    assert area_of(screen, MAGENTA) == 64 * 64 - 16 * 16
    layer.visible = False
    assert area_of(draw(cache, layer), MAGENTA) == 64 * 64


def test_a_clear_target_stays_clear_round_the_tiles(cache):
    layer = TileLayer(16, [[Tile(color=RED), None, Tile(color=RED)]])
    target = pygame.Surface((48, 16), pygame.SRCALPHA)
    target.blits(layer_blits(cache, layer, 0, 0, 1, (48, 16), 0))
    assert [tuple(target.get_at((x, 0))) for x in (0, 20)] == [(*RED, 255), (0, 0, 0, 0)]


@pytest.mark.parametrize(
    ("repeat", "expected"),
    [((False, False), (5, 7, 30, 30)), ((True, False), (0, 7, 600, 30)), ((True, True), (0, 0, 600, 300))],
)
def test_a_layer_s_image_can_repeat(cache, repeat, expected):
    layer = TileLayer(16, image=image("sky.png", [[BLUE]], 20), repeat=repeat)
    screen = draw(cache, layer, 5, 7, 1.5, (600, 300))
    assert bounds_of(screen, BLUE) == expected
    assert area_of(screen, BLUE) == expected[2] * expected[3]


def test_a_large_image_is_drawn_pixel_for_pixel(cache):
    chance = random.Random(3)
    file = image("large.png", [chance.choices([RED, GREEN, BLUE], k=100) for _ in range(40)], 7)
    assert pixels(draw(cache, TileLayer(16, image=file), size=(700, 280))) == pixels(pygame.image.load(file))


def test_memory_follows_the_screen_and_goes_with_the_layer(cache):
    layer = TileLayer(16)
    layer.fill(0, 0, 2000, 40, Tile(color=RED))
    for x in range(0, 31_000, 200):
        assert layer_blits(cache, layer, -x, 0, 1, (512, 512), 0)
        assert len(cache.companion(layer, Drawn).view.patches) <= 5 * 4
    kept = weakref.ref(layer_blits(cache, layer, 0, 0, 1, (512, 512), 0)[0][0])
    del layer
    gc.collect()
    assert kept() is None


def test_an_edit_repaints_only_its_own_patch(cache):
    layer = TileLayer(16, [[Tile(color=RED)] * 64] * 32)
    before = layer_blits(cache, layer, 0, 0, 1, (1024, 512), 0)
    layer[20, 20] = Tile(color=BLUE)
    after = layer_blits(cache, layer, 0, 0, 1, (1024, 512), 0)
    assert [at for picture, at in after if (picture, at) not in before] == [(256, 256)]


def test_stacked_layers_look_as_they_do_one_by_one(cache):
    chance = random.Random(4)
    blink = Tile(frames=[(image("a.png", [[RED, (0, 0, 0, 0)]]), 0.1), (image("b.png", [[BLUE]]), 0.2)])
    tiles = [None, Tile(color=GREEN), Tile(color=WHITE, slope=(0, 1)), blink]
    layers = [TileLayer(16), TileLayer(24), TileLayer(16), TileLayer((32, 16), orientation="isometric")]
    layers[0].fill(0, 0, 30, 30, Tile(color=BLUE))
    for step in range(80):
        layer = chance.choice(layers)
        layer.fill(*chance.choices(range(-5, 25), k=2), 6, 3, chance.choice(tiles[:2] if layer is layers[3] else tiles))
        chance.choice(layers).visible = chance.random() < 0.7
        placed = [(layer, -2 * step, 30 + 5 * (layer is layers[2] and step % 20 > 15), 1.3) for layer in layers]
        together, apart = pygame.Surface((600, 400)), pygame.Surface((600, 400))
        together.blits(stack_blits(cache, placed, (600, 400), step / 30))
        for each in placed:
            apart.blits(layer_blits(PictureCache(), *each, (600, 400), step / 30))
        assert pixels(together) == pixels(apart)


def test_stacked_layers_share_their_patches(cache):
    layers = [TileLayer(16, [[Tile(color=RED)] * 16] * 16), TileLayer(16, [[Tile(color=BLUE)]])]
    assert len(stack_blits(cache, [(layer, 0, 0, 1) for layer in layers], (256, 256), 0)) == 1


@pytest.mark.parametrize("stacked", [False, True])
def test_translucent_tiles_mix_rightly_over_each_other(cache, stacked):
    red, blue = Tile(color=(*RED, 128)), Tile(color=(*BLUE, 128))
    rows = [[red], [blue]] if stacked else [[red, Tile(color=blue.color, offset=(-16, 0))]]
    screen = pygame.Surface((16, 16), depth=32)
    screen.blits(stack_blits(cache, [(TileLayer(16, [row]), 0, 0, 1) for row in rows], (16, 16), 0))
    assert screen.get_at((8, 8))[:3] == pytest.approx((64, 0, 128), abs=3)


def test_a_sheet_larger_than_the_cache_is_read_once(monkeypatch):
    atlas, reads = Atlas(image("sheet.png", [[RED] * 8], 64), 8), []
    read = images.read_bytes
    monkeypatch.setattr(images, "read_bytes", lambda path: reads.append(path) or read(path))
    cache = PictureCache(50_000)
    for index in range(200):
        images.picture_of(cache, atlas[index])
    assert len(reads) == 1
    assert cache.bytes <= 50_000


def test_an_atlas_is_cut_by_margin_and_spacing(cache):
    o = MAGENTA
    rows = [[o] * 5, [o, RED, o, GREEN, o], [o] * 5, [o, BLUE, o, WHITE, o]]
    atlas = Atlas(image("sheet.png", rows, 2), 2, margin=2, spacing=2, names={"sky": 2, "snow": (1, 1)})
    pictures = [images.picture_of(cache, atlas[key]) for key in (0, 1, 2, 3, (1, 0), "sky", "snow")]
    assert [pixels(picture) for picture in pictures] == [
        bytes(color) * 4 for color in (RED, GREEN, BLUE, WHITE, GREEN, BLUE, WHITE)
    ]


def test_a_colour_key_is_left_out(cache):
    picture = images.picture_of(cache, Region(image("sheet.png", [[RED, (254, 0, 0)]]), color_key=RED))
    assert [picture.get_at((x, 0)).a for x in (0, 1)] == [0, 255]


@pytest.mark.parametrize(
    ("tile", "error", "message"),
    [
        (Tile(Atlas("sheet.png", 4)[2]), GameFileError, "sheet.png has no tile 2: it holds 2 x 1 tiles of 4 x 4"),
        (Tile(Atlas("sheet.png", 4)[0, 1]), GameFileError, r"is 8 x 4 pixels, and has no tile of 4 x 4 at \(0, 4\)"),
        (Tile("shete.png", fit="own"), GameFileError, "shete.png does not exist.*Did you mean 'sheet.png'"),
        (Tile(color="gren"), ValueError, "Tile color 'gren' is unknown. Did you mean 'green'"),
    ],
)
def test_a_bad_picture_is_explained_on_each_frame(cache, tile, error, message):
    image("sheet.png", [[RED, BLUE]], 4)
    layer = TileLayer(16, [[tile]])
    for _ in range(2):
        with pytest.raises(error, match=message):
            draw(cache, layer)


def test_a_layer_s_image_must_be_one(cache):
    with pytest.raises(TypeError, match=r"TileLayer image is 3. Give a file's path"):
        draw(cache, TileLayer(16, image=3))
