from pathlib import Path

import pytest
from pixels import bounds, ink

from ecs_game import Canvas, GameFileError
from ecs_game.components import Collider, Label, Position, Renderable
from ecs_game.graphics.backend import pygame
from ecs_game.graphics.canvas import drawing_of
from ecs_game.graphics.pictures.cache import PictureCache
from ecs_game.systems import render

RED, BLUE, BLACK = (255, 0, 0), (0, 0, 255), (0, 0, 0)
FONT = Path(pygame.__file__).with_name(pygame.font.get_default_font())


@pytest.fixture
def canvas(world, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    world.add_resource(Canvas((200, 200)))
    return world.resource(Canvas)


def draw(world):
    surface = world.resource(Canvas).surface
    surface.fill(BLACK)
    world.run_system(render)
    return surface


def color_at(world, x=100, y=100):
    return draw(world).get_at((x, y))[:3]


def alone(world, *components):
    entity = world.spawn(Position(100, 100), *components)
    surface = draw(world).copy()
    world.despawn(entity)
    return surface


@pytest.mark.parametrize(("left", "pixel"), [(1.5, 1), (0.5, 0), (-0.5, -1), (-1.5, -2)])
def test_positions_are_floored_across_zero(world, canvas, left, pixel):
    world.spawn(Position(left + 5, left + 5), Renderable(RED, size=(10, 10)))
    assert bounds(draw(world)).bottomright == (pixel + 10, pixel + 10)
    canvas.surface.fill(BLACK)
    canvas.draw(Renderable(RED, size=(10, 10)), (left + 5, left + 5))
    assert bounds(canvas.surface).bottomright == (pixel + 10, pixel + 10)


def test_a_look_with_no_shape_takes_the_colliders(world, canvas):
    assert bounds(alone(world, Renderable(), Collider.box(30, 10))) == (85, 95, 30, 10)
    assert ink(alone(world, Renderable(), Collider.circle(40))).count() == pytest.approx(5027, rel=0.04)
    assert bounds(alone(world, Renderable(size=(4, 4)), Collider.circle(40))) == (98, 98, 4, 4)


@pytest.mark.parametrize(
    ("look", "picture"),
    [
        (Renderable(radius=0.5), "#"),
        (Renderable(radius=1), "## ##"),
        (Renderable(radius=2), ".##. #### #### .##."),
        (Renderable(radius=2.5), ".###. ##### ##### ##### .###."),
        (Renderable(radius=3, outline=1), ".####. ##..## #....# #....# ##..## .####."),
        (Renderable(size=(4, 3), outline=1), "#### #..# ####"),
    ],
)
def test_tiny_shapes(world, canvas, look, picture):
    surface = alone(world, look)
    mask = ink(surface.subsurface(bounds(surface)))
    width, height = mask.get_size()
    assert " ".join("".join(".#"[mask.get_at((x, y))] for x in range(width)) for y in range(height)) == picture


def test_z_orders_and_then_age(world, canvas):
    old = world.spawn(Position(100, 100), Renderable(RED, radius=20))
    young = world.spawn(Position(100, 100), Renderable(BLUE, radius=20))
    assert color_at(world) == BLUE
    world.get(old, Renderable).z = 1
    assert color_at(world) == RED
    world.get(young, Renderable).z = 1
    world.spawn(Position(100, 100), Renderable("white", radius=20))
    assert color_at(world) == BLUE


def test_a_look_that_gives_up_its_image_follows_the_collider_from_then_on(world, canvas):
    look, collider = Renderable(image=pygame.Surface((4, 4))), Collider.box(30, 10)
    world.spawn(Position(100, 100), look, collider)
    draw(world)
    collider.width, look.image = 40, None
    assert bounds(draw(world)).size == (40, 10)
    collider.width = 50
    assert bounds(draw(world)).size == (50, 10)


def test_edits_show_in_the_next_frame(world, canvas):
    entity = world.spawn(Position(100, 100), look := Renderable(RED, size=(9, 9)))
    assert color_at(world) == RED
    look.color, look.opacity = BLUE, 0.5
    assert color_at(world) == pytest.approx((0, 0, 128), abs=1)
    look.visible = False
    assert color_at(world) == BLACK
    world.add(entity, Renderable(RED, size=(9, 9)))
    assert color_at(world) == RED
    world.despawn(entity)
    assert color_at(world) == BLACK


def test_only_what_shows_is_blitted_in_one_batch_of_shared_pictures(world, canvas, monkeypatch):
    batches = []
    monkeypatch.setattr(drawing_of(canvas).painter, "blit_all", lambda target, blits: batches.append(list(blits)))
    for place in [(-5, 50), (-4, 50), (204, 50), (205, 50), (50, -5), (50, 205), (1e30, 0)]:
        world.spawn(Position(*place), Renderable(size=(10, 10)))
    draw(world)
    [[(first, left), (second, right)]] = batches
    assert (left, right) == ((-9, 45), (199, 45))
    assert first is second


def test_the_cache_is_bounded_and_keeps_what_is_in_use():
    cache = PictureCache(most_bytes=10_000)
    favourite, forgotten = cache.get(pygame.Surface, (20, 20)), cache.get(pygame.Surface, (20, 21))
    for height in range(1, 20):
        cache.get(pygame.Surface, (20, height))
        assert cache.get(pygame.Surface, (20, 20)) is favourite
        assert 0 < cache.bytes <= 10_000
    assert cache.get(pygame.Surface, (20, 21)) is not forgotten


def test_images_keep_their_alpha_and_can_be_stretched_and_tinted(world, canvas):
    image = pygame.Surface((4, 2), pygame.SRCALPHA)
    image.fill("white", (0, 0, 2, 2))
    pygame.image.save(image, "half.png")
    assert bounds(alone(world, Renderable(image="half.png"))) == (98, 99, 2, 2)
    Path("half.png").unlink()  # it is read once
    surface = alone(world, Renderable(RED, image="half.png", size=(40, 20)))
    assert (bounds(surface), surface.get_at((90, 100))[:3]) == ((80, 90, 20, 20), RED)


@pytest.mark.parametrize("size", [13, 20, 44, 80])
def test_tall_and_deep_letters_are_whole_and_do_not_move_the_line(world, canvas, size):
    plain, mixed = (alone(world, Label(text, size=size, align="left")) for text in ("H", "H Åj"))
    assert bounds(mixed.subsurface(0, 0, bounds(plain).right, 200)) == bounds(plain)
    reference = pygame.font.Font(FONT, 400).render("Åj", True, "white").get_bounding_rect()
    assert bounds(alone(world, Label("Åj", size=size))).height == pytest.approx(reference.height * size / 400, abs=1.9)


@pytest.mark.parametrize("letter", "ilte")
def test_small_letters_are_spaced_to_a_quarter_of_a_pixel(world, canvas, letter):
    one, many = (bounds(alone(world, Label(letter * count, size=13))).width for count in (1, 21))
    true_step = pygame.font.Font(FONT, 1300).size(letter * 20)[0] / 2000
    assert (many - one) / 20 == pytest.approx(true_step, abs=0.25)


def test_alignment_and_lines(world, canvas):
    left, middle, right = (bounds(alone(world, Label("HH", align=side))) for side in ("left", "center", "right"))
    assert (left.left, middle.centerx, right.right, middle.centery) == pytest.approx((100,) * 4, abs=3)
    assert bounds(alone(world, Label("HH\n\nHH"))).height == middle.height + 50


@pytest.mark.parametrize("text", ["", "\n", "\u200b", "\t"])
def test_blank_text_draws_nothing(world, canvas, text):
    assert ink(alone(world, Label(text))).count() == 0


@pytest.mark.parametrize("font", [None, FONT])
@pytest.mark.parametrize("unfit", ["\0", "\ud800", "\udc80"], ids=ascii)
def test_a_nul_or_a_lone_surrogate_is_drawn_as_a_mark(world, canvas, unfit, font):
    def pixels(text):
        return pygame.image.tobytes(alone(world, Label(text, font=font)), "RGB")

    assert pixels(f"a{unfit}b") == pixels("a\ufffdb")
    assert ink(alone(world, Label(unfit, font=font))).count() > 0


def test_a_font_file_works_even_after_pygame_has_quit(world, canvas):
    Path("mine.ttf").write_bytes(FONT.read_bytes())
    expected = bounds(alone(world, Label("Hi")))
    assert bounds(alone(world, Label("Hi", font="mine.ttf"))) == expected
    pygame.quit()
    assert bounds(alone(world, Label("Hi", "yellow", font="mine.ttf"))) == expected


def test_a_line(canvas):
    canvas.line((10.9, 5), (20, 5), RED)
    assert bounds(canvas.surface) == (10, 5, 11, 1)


@pytest.mark.parametrize(
    ("look", "message"),
    [
        (Renderable("tomatoe", radius=5), "Renderable color 'tomatoe' is unknown. Did you mean 'tomato'"),
        (Renderable((300, 0, 0), radius=5), "Renderable color .* 3 or 4 numbers from 0 to 255"),
        (Renderable("hero.art", radius=5), "Renderable color 'hero.art' is unknown. For a picture, write image="),
        (Renderable(), "Renderable has no shape"),
        (Renderable(size=(-1, 5)), "Renderable is -1 pixels across"),
        (Renderable(size=(float("inf"), 5)), "Renderable is inf pixels across. Give a finite size"),
        (Renderable(radius=5, scale=-1), "Renderable scale is -1. .* flip_x"),
        (Renderable(radius=5, scale="big"), "Renderable scale is 'big'. Give a number, or two"),
        (Renderable(size=(5, 5), rotation=float("nan")), "Renderable rotation is nan. Give degrees"),
        (Label("a", parallax=(1, 2, 3)), r"Label parallax is \(1, 2, 3\). Give a number, or two"),
        (Label("a", size=9000), "Label size is 9000. Give pixels from 0 to 8192"),
        (Label("a", align="middle"), "Label align is 'middle'"),
        (Label("a" * 5000), "Label has a line of 5000 letters"),
    ],
)
def test_a_bad_look_names_its_entity(world, canvas, look, message):
    entity = world.spawn(Position(0, 0), look)
    with pytest.raises(ValueError, match=f"Entity {entity}: {message}"):
        draw(world)


@pytest.mark.parametrize(
    ("look", "message"),
    [
        (Renderable(image="junk.png"), "junk.png is not an image"),
        (Renderable(image="junc.png"), "Did you mean 'junk.png'"),
        (Label("a", font="junk.png"), "junk.png is not a font"),
        (Label("a", font="cut.ttf"), "cut.ttf is not a font, or is damaged"),
    ],
)
def test_a_bad_file_is_named(world, canvas, look, message):
    Path("junk.png").write_text("junk")
    Path("cut.ttf").write_bytes(FONT.read_bytes()[:100])
    with pytest.raises(GameFileError, match=message):
        alone(world, look)
