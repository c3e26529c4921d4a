import pytest

from ecs_game import Scene, Tile, TileShape, Window
from ecs_game.components import (
    Acceleration,
    AngularVelocity,
    Collider,
    DistanceJoint,
    Position,
    Renderable,
    Rotation,
    TileLayer,
    Velocity,
)
from ecs_game.devtools.inspector import probe
from ecs_game.devtools.inspector.theme import CHOSEN, CONTACT, JOINT, ROLES
from ecs_game.systems import add_standard_systems

BLACK = (0, 0, 0, 255)


class Workshop(Scene):
    window = Window(size=(800, 600), background="black", smooth=False)

    def setup(self, world):
        add_standard_systems(world)
        self.plank = world.spawn(Position(400, 100), Rotation(45), Collider.box(100, 10), Renderable("black"))
        self.sign = world.spawn(Position(300, 100), Rotation(45), Renderable("black", size=(100, 10)))
        self.wire = world.spawn(Position(500, 100), Collider.chain([(0, 0), (40, 40), (1e6, 40)]))
        reach = Collider.circle(20, sensor=True, offset=(40, 0))
        self.hammer = world.spawn(Position(300, 250), Rotation(90), Collider.compound([Collider.capsule(40, 8), reach]))
        self.wheel = world.spawn(Position(500, 300), Rotation(90), Velocity(), Collider.circle(20))
        self.rod = world.spawn(DistanceJoint(self.wheel, to=(600, 300)))
        sliver = TileShape("polygon", 0, 0, 40, 40, points=((0, 0), (40, 30), (40, 40)))
        world.spawn(Position(700, 200), TileLayer(40, [[Tile(shapes=(sliver,))]]))
        world.spawn(Position(400, 510), Collider.box(200, 20))
        world.spawn(Position(400, 480), Velocity(), AngularVelocity(), Acceleration(0, 900), Collider.box(40, 40))


@pytest.fixture
def player(window):
    player = window(Workshop(), (800, 600))
    player.frames(2)
    return player


def near(player, x, y):
    return player.colors_in(x - 2, y - 2, 5, 5)


def test_shapes_are_outlined_as_they_are_turned(player):
    for place in (424, 116), (520, 120), (780, 140), (328, 250), (720, 220):
        assert ROLES["static"] in near(player, *place)
    assert ROLES["sensor"] in near(player, 300, 310)
    assert ROLES["dynamic"] in near(player, 500, 312)  # the spoke
    for bare in (450, 100), (300, 225), (488, 300), (702, 238):
        assert near(player, *bare) == {BLACK}


def test_a_joint_shows_its_anchors_and_the_line_between_them(player):
    assert all(JOINT in near(player, *place) for place in [(500, 294), (560, 300), (600, 300)])


def test_a_sleeping_body_has_a_colour_of_its_own_and_keeps_its_contact(player):
    assert ROLES["dynamic"] in near(player, 400, 460)
    player.ticks(120)
    assert ROLES["sleeping"] in near(player, 400, 460)
    assert CONTACT in player.colors_in(375, 498, 50, 4)


def test_each_leg_of_a_concave_body_has_its_contact(world):
    add_standard_systems(world)
    world.spawn(Position(0, 10), Collider.box(200, 20))
    arch = Collider.polygon([(-30, 0), (0, -40), (30, 0), (20, 0), (0, -20), (-20, 0)])
    world.spawn(Position(0, 0), Velocity(), AngularVelocity(), Acceleration(0, 900), arch)
    world.step(10)
    assert sorted(contact.point.x > 0 for contact in probe.contacts(world)) == [False, True]


@pytest.mark.parametrize(
    ("name", "on", "beside"),
    [
        ("plank", (425, 125), (425, 80)),
        ("sign", (325, 125), (325, 80)),
        ("wire", (520, 121), (505, 135)),
        ("hammer", (300, 290), (325, 305)),
        ("rod", (560, 301), (560, 310)),
    ],
)
def test_a_click_picks_by_the_shape_and_not_by_the_box_round_it(player, name, on, beside):
    player.click(*beside)
    assert player.inspector.playback.selected is None
    player.click(*on)
    assert player.inspector.playback.selected == getattr(player.game.top.scene, name)
    assert CHOSEN in player.colors_in(on[0] - 28, on[1] - 28, 56, 56)
