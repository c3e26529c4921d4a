"""Where, in what order and how tinted a look is drawn."""

from random import Random

import numpy as np
import pytest

from ecs_game import Canvas, Scene, Stage, Window
from ecs_game.components import Collider, Label, Position, Renderable, Rotation
from ecs_game.geometry import Vector
from ecs_game.graphics.backend import pygame
from ecs_game.graphics.canvas import drawing_of
from ecs_game.graphics.draw_list import Sprite
from ecs_game.graphics.motion import Motion
from ecs_game.graphics.ordering import drawing_order, merge_sort
from ecs_game.graphics.painter import Painter
from ecs_game.systems import render

RED, GREEN, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)


@pytest.fixture(autouse=True)
def canvas(world, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    image = pygame.Surface((40, 20), pygame.SRCALPHA)
    image.fill(GREEN)
    pygame.image.save(image, "plank.png")
    image.fill((0, 0, 0, 0), (0, 0, 10, 20))
    pygame.image.save(image, "short.png")
    world.add_resource(Canvas((200, 200)))
    return world.resource(Canvas)


@pytest.fixture
def painted(monkeypatch):
    """The looks that the painter is asked for."""
    looks, picture = [], Painter.picture
    monkeypatch.setattr(Painter, "picture", lambda self, look, *rest: looks.append(look) or picture(self, look, *rest))
    return looks


def draw(world, background=BLACK):
    surface = world.resource(Canvas).surface
    surface.fill(background)
    world.run_system(render)
    return surface


def color_at(world, x=100, y=100, background=BLACK):
    return draw(world, background).get_at((x, y))[:3]


def bounds(surface):
    mask = pygame.mask.from_threshold(surface, BLACK, (100, 100, 100))
    mask.invert()
    return tuple(mask.get_bounding_rects()[0])


@pytest.mark.parametrize("shape", [{"size": (40, 20)}, {"image": "plank.png"}, {}], ids=str)
@pytest.mark.parametrize(
    ("look", "turn", "box"),
    [
        ({"anchor": (0, 0)}, None, (100, 100, 40, 20)),
        ({"anchor": (0.5, 1)}, None, (80, 80, 40, 20)),
        ({"anchor": (0.5, 1), "scale": 2}, None, (60, 60, 80, 40)),
        ({"anchor": (0, 0.5), "rotation": 90}, None, (90, 100, 20, 40)),
        ({"anchor": (0, 0.5)}, 90, (90, 100, 20, 40)),
        ({"anchor": (-1, 0.5), "rotation": 90}, 90, (20, 90, 40, 20)),
    ],
)
def test_the_anchor_is_at_the_position_and_is_the_pivot(world, shape, look, turn, box):
    turning = [] if turn is None else [Rotation(turn)]
    world.spawn(Position(100, 100), Renderable(**shape, **look), Collider.box(40, 20), *turning)
    assert bounds(draw(world)) == pytest.approx(box, abs=0 if turn is None else 1)


def test_an_anchored_circle_swings_and_a_mirrored_image_keeps_its_anchor(world):
    ball = world.spawn(Position(100, 100), Rotation(90), Renderable(radius=10, anchor=(-1, 0.5)))
    assert bounds(draw(world)) == pytest.approx((90, 120, 20, 20), abs=1)
    world.add(ball, Renderable(image="plank.png", anchor=(0, 0), flip_x=True))
    world.remove(ball, Rotation)
    assert bounds(draw(world)) == (60, 100, 40, 20)


@pytest.mark.parametrize("smooth", [True, False])
@pytest.mark.parametrize("anchor", [0.5, 0])
@pytest.mark.parametrize("size", [(16, 16), (31, 12)])
def test_a_spinning_look_keeps_its_place(world, smooth, anchor, size):
    world.add_resource(Canvas((200, 200), smooth=smooth))
    world.spawn(Position(100, 100), look := Renderable(size=size, anchor=(anchor, 0.5)))
    errors, pixels = [], np.arange(200) + 0.5
    for look.rotation in range(0, 360, 5):
        light = pygame.surfarray.array_red(draw(world)).astype(float)
        centre = np.array([light.sum(axis) @ pixels for axis in (1, 0)]) / light.sum()
        errors.append(centre - 100 - Vector.from_angle(look.rotation, (0.5 - anchor) * size[0]))
    assert np.abs(errors).max() < 1
    assert anchor != 0.5 or np.ptp(errors, axis=0).max() < 1.05


def test_a_look_whose_anchor_is_far_off_the_screen_still_shows(world):
    world.spawn(Position(-300, 100), Renderable(RED, size=(10, 10), anchor=(-39.5, 0.5)))
    assert color_at(world) == RED


def test_y_sort_puts_the_lower_in_front_within_one_z(world):
    low, high = Position(100, 105), Position(100, 95)
    world.spawn(low, Renderable(RED, radius=20, y_sort=True))
    world.spawn(high, blue := Renderable(BLUE, radius=20, y_sort=True))
    world.spawn(Position(100, 110), Renderable(WHITE, radius=20))
    assert color_at(world) == RED
    high.y = 106
    assert color_at(world) == BLUE
    blue.z = -1
    assert color_at(world) == RED


def test_a_label_stays_over_its_sorted_renderable(world):
    world.spawn(Position(100, 100), Renderable(RED, radius=30, y_sort=True), Label("I", BLUE, size=50))
    assert color_at(world) == BLUE


@pytest.mark.parametrize("count", [0, 1, 17, 500])
def test_the_merge_sort_agrees_with_pythons(count):
    chance = Random(count)
    sprites = [Sprite(Renderable(), Motion(entity, Position()), 0) for entity in range(count)]
    for _ in range(3):
        for sprite in chance.sample(sprites, count // 2):
            sprite.hud, sprite.z, sprite.depth = chance.random() < 0.2, chance.randrange(3), chance.randrange(20)
        expected = sorted(sprites, key=drawing_order)
        merge_sort(sprites, sprites.copy(), 0, count)
        assert sprites == expected


LOOKS = {
    "box": lambda **fields: [Renderable(GREEN, size=(40, 20), **fields)],
    "circle": lambda **fields: [Renderable(GREEN, radius=4, **fields)],
    "giant": lambda **fields: [Renderable(GREEN, size=(5000, 20), **fields)],
    "image": lambda **fields: [Renderable(image="short.png", **fields)],
    "figure": lambda **fields: [Renderable(GREEN, size=(40, 20), **fields), Rotation(10)],
    "label": lambda **fields: [Label("I", GREEN, size=50, **fields)],
}


@pytest.mark.parametrize("kind", LOOKS)
@pytest.mark.parametrize(
    ("fields", "color"),
    [
        ({"blend": "add"}, (100, 255, 0)),
        ({"blend": "add", "opacity": 0.2}, (100, 151, 0)),
        ({"flash": WHITE}, WHITE),
        ({"flash": (0, 0, 255, 128)}, (0, 127, 128)),
        ({"flash": BLUE, "opacity": 0.5}, (50, 50, 128)),
        ({"flash": BLUE, "blend": "add"}, (100, 100, 255)),
    ],
    ids=str,
)
def test_blend_and_flash(world, kind, fields, color):
    world.spawn(Position(100, 100), *LOOKS[kind](**fields))
    world.spawn(Position(10, 10), Renderable(BLUE, size=(4, 4)))
    surface = draw(world, (100, 100, 0))
    assert surface.get_at((100, 100))[:3] == pytest.approx(color, abs=3)
    assert surface.get_at((10, 10))[:3] == BLUE


@pytest.mark.parametrize("color", [(253, 2, 251), (1, 128, 254), (200, 0, 0, 128)])
def test_an_image_is_drawn_as_pygame_would_blit_it(world, color):
    image = pygame.image.load("short.png")
    image.set_at((20, 10), color)
    pygame.image.save(image, "odd.png")
    world.spawn(Position(20, 10), Renderable(image="odd.png"))
    expected = pygame.Surface((200, 200), depth=32)
    expected.fill(BLUE)
    expected.blit(image, (0, 0))
    assert pygame.image.tobytes(draw(world, BLUE), "RGB") == pygame.image.tobytes(expected, "RGB")


def test_a_flash_keeps_the_shape_and_ends(world):
    world.spawn(Position(100, 100), look := Renderable(image="short.png", flash=WHITE))
    assert bounds(draw(world)) == (90, 90, 30, 20)
    look.flash = None
    assert color_at(world) == GREEN


def test_placing_a_look_or_writing_what_it_holds_paints_nothing(world, painted):
    world.spawn(Position(100, 100), label := Label("Score"), look := Renderable(RED, size=(9, 9)))
    draw(world)
    painted.clear()
    look.z, look.y_sort, look.flip_x, look.opacity, look.size, look.color = 3, True, False, 1, (9, 9), RED
    label.z, label.text = 2, "".join(["Sc", "ore"])
    assert (color_at(world), painted) == (RED, [])


def test_equal_looks_are_painted_once_even_after_a_restore(world, painted):
    for x in range(50):
        world.spawn(Position(x, 100), Renderable(RED), Collider.circle(3))
    snapshot = world.snapshot()
    draw(world)
    world.restore(snapshot)
    assert (color_at(world, 20), len(painted)) == (RED, 1)


def test_a_list_that_was_changed_and_written_again_is_read_again(world):
    world.spawn(Position(100, 100), look := Renderable(size=[10, 10]))
    draw(world)
    look.size[0] = 30
    look.size = look.size
    assert bounds(draw(world)) == (85, 95, 30, 10)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"anchor": "top"}, "anchor is 'top'. Give two shares of the size"),
        ({"blend": "multiply"}, "blend is 'multiply'. Give 'normal' or 'add'"),
        ({"flash": True}, "flash color True is unknown"),
        ({"z": "top"}, "z is 'top'. Give a number"),
        ({"z": float("nan")}, "z is nan. Give a number"),
        ({"opacity": None}, "opacity is None. Give a number from 0 to 1"),
        ({"rotation": float("inf")}, "rotation is inf. Give degrees"),
    ],
)
def test_a_bad_field_names_its_entity_in_every_frame(world, fields, message):
    entity = world.spawn(Position(100, 100), look := Renderable(radius=5))
    draw(world)
    for name, value in fields.items():
        setattr(look, name, value)
    for _ in range(2):
        with pytest.raises(ValueError, match=f"Entity {entity}: Renderable {message}"):
            draw(world)


def by_hand(world, dt):
    """Stripes at z -1, 0, 1 and none, across a red box at z 0 and a green one on the HUD."""
    canvas = world.resource(Canvas)
    for y, z in enumerate([-1, 0, 1, None]):
        canvas.draw(Renderable(BLUE, size=(200, 1)), (100, y + 0.5), z=z)
        canvas.line((0, 4 + y), (199, 4 + y), BLUE, z=z)


def touch_surface(world, dt):
    world.resource(Canvas).surface.set_at((199, 199), WHITE)


class Stripes(Scene):
    window = Window(size=(200, 200))

    def __init__(self, *systems):
        self.systems = systems

    def setup(self, world):
        world.spawn(Position(10, 0), Renderable(RED, size=(10, 40)))
        world.spawn(Position(30, 0), Renderable(GREEN, size=(10, 40), hud=True, z=-5))
        for system in self.systems:
            world.add_system(system, stage=Stage.DRAW)


@pytest.mark.parametrize(
    ("systems", "last"),
    [
        ((render, by_hand), (BLUE, BLUE)),
        ((by_hand, render), (RED, GREEN)),
        ((touch_surface, render, by_hand), (BLUE, BLUE)),
        ((by_hand, touch_surface, render), (RED, GREEN)),
        ((render, by_hand, touch_surface), (BLUE, BLUE)),
    ],
)
def test_what_is_drawn_by_hand_takes_its_z(play, systems, last):
    game = play(Stripes(*systems))
    for _ in range(2):
        frame = game.frame()
        seen = [(frame.get_at((10, y))[:3], frame.get_at((30, y))[:3]) for y in range(8)]
        assert seen == [(RED, GREEN), (BLUE, GREEN), (BLUE, GREEN), last] * 2


def test_a_z_by_hand_works_with_no_render_system_and_on_a_bare_canvas(play, world, canvas):
    assert play(Stripes(by_hand)).frame().get_at((10, 0))[:3] == BLUE
    Stripes().setup(world)
    draw(world)
    by_hand(world, 0)
    assert [canvas.surface.get_at((10, y))[:3] for y in range(4)] == [RED, BLUE, BLUE, BLUE]
    with pytest.raises(ValueError, match=r"The z given to the Canvas is 'top'. Give a number"):
        canvas.line((0, 0), (1, 1), RED, z="top")


def test_a_surface_that_the_game_keeps_is_drawn_on_in_order(play):
    kept = []

    def keep(world, dt):
        kept[:] = kept or [world.resource(Canvas).surface]

    def mark(world, dt):
        kept[0].set_at((10, 0), WHITE)
        world.resource(Canvas).line((0, 1), (199, 1), BLUE)
        kept[0].set_at((10, 1), WHITE)

    game = play(Stripes(keep, render, mark))
    for _ in range(2):
        assert [game.frame().get_at((10, y))[:3] for y in range(3)] == [WHITE, WHITE, RED]


def test_one_look_can_be_changed_between_two_draws_and_a_polygon_drawn_by_hand(play):
    def twice(world, dt):
        look = Renderable(RED, size=(4, 4))
        world.resource(Canvas).draw(look, (100, 100))
        look.color, look.size, look.points = BLUE, None, [(-9, -9), (9, -9), (0, 9)]
        world.resource(Canvas).draw(look, (120, 100))

    frame = play(Stripes(twice)).frame()
    assert (frame.get_at((100, 100))[:3], frame.get_at((120, 100))[:3]) == (RED, BLUE)


def test_the_size_does_not_take_the_surface(canvas):
    with drawing_of(canvas).scene(1.0):
        assert canvas.size == (200, 200)
    assert not drawing_of(canvas).is_held
