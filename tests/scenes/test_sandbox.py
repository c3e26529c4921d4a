import pytest

from ecs_game import Input
from ecs_game.components import Collider, DragJoint, HingeJoint, Position, Rotation, Velocity, WheelJoint
from ecs_game.geometry import Vector
from ecs_game.scenes import Sandbox, sandbox
from ecs_game.scenes.sandbox import Hand, Toy
from ecs_game.scenes.theme import FIELD


@pytest.fixture
def game(play):
    game = play(Sandbox())
    game.press("clear")
    assert game.status["bodies"] == 0
    return game


def toy(game, kind):
    [(entity, _)] = game.world.query(Toy)
    return game.world.get(entity, kind)


@pytest.mark.parametrize("shape", ["box", "circle"])
def test_a_click_drops_a_body_that_comes_to_rest_on_the_floor(game, shape):
    game.move_pointer((700, 200))
    game.press(shape)
    game.step(300)
    collider = toy(game, Collider)
    assert (collider.radius > 0) == (shape == "circle")
    assert tuple(toy(game, Position)) == pytest.approx((700, 568 - collider.radius - collider.height / 2), abs=0.1)


def test_a_click_on_a_body_picks_it_up(game):
    game.click((700, 540))
    game.step(30)
    game.move_pointer(toy(game, Position))
    game.world.resource(Input).press("box")
    game.step()
    game.move_pointer((650, 200))
    game.step(60)
    assert tuple(toy(game, Position)) == pytest.approx((650, 200), abs=2)


@pytest.mark.parametrize("way", [-1, 1])
def test_letting_go_in_a_swing_throws(game, way):
    controls = game.world.resource(Input)
    controls.press("circle")
    for tick in range(15):
        game.move_pointer((400 + way * 8 * tick, 120))
        game.step()
    controls.release("circle")
    game.step(5)
    assert toy(game, Velocity).x == pytest.approx(way * 480, rel=0.05)


def test_a_box_that_is_held_by_a_corner_hangs_from_it(game):
    game.click((700, 540))
    game.step(60)
    reach = toy(game, Collider).width / 2 - 2
    game.move_pointer(toy(game, Position) + Vector(reach, -reach))
    game.world.resource(Input).press("box")
    game.step()
    game.move_pointer((700, 300))
    game.step(120)
    corner = toy(game, Position) + Vector(reach, -reach).rotated(toy(game, Rotation).degrees)
    assert tuple(corner) == pytest.approx((700, 300), abs=5)
    assert toy(game, Rotation).degrees != pytest.approx(0, abs=1)


def test_clearing_lets_go_of_what_is_held(game):
    game.world.resource(Input).press("polygon")
    game.step(5)
    assert toy(game, Collider).shape is not None and any(game.world.query(DragJoint))
    game.press("clear")
    game.step(2)
    assert not any(game.world.query(DragJoint))


def test_the_bridge_carries_a_box(game):
    game.click((167, 250))
    game.step(300)
    assert 250 < toy(game, Position).y < 330
    assert len(list(game.world.query(HingeJoint))) == 11


@pytest.mark.parametrize(("action", "way"), [("forward", 1), ("reverse", -1)])
def test_the_cart_drives_and_brakes(game, action, way):
    _, joint = next(game.world.query(WheelJoint))
    tray = game.world.get(joint.b, Position)
    start = tray.x
    game.hold(action, ticks=30)
    game.step(120)
    assert (tray.x - start) * way > 50
    assert game.world.get(joint.b, Velocity).length < 5


def test_a_body_cannot_be_dragged_through_a_wall(game):
    game.move_pointer((5000, -5000))
    game.hold("box", ticks=60)
    x, y = toy(game, Position)
    assert x < FIELD.right and y > FIELD.top


def test_the_oldest_bodies_make_way_for_new_ones(game, monkeypatch):
    monkeypatch.setattr(sandbox, "MOST_TOYS", 2)
    for x in (500, 600, 700):
        game.click((x, 100))
        game.step()
    assert [position.x for _, _, position in game.world.query(Toy, Position)] == [600, 700]


def test_the_ray_measures_from_the_pointer_and_turns_with_the_arrows(game):
    game.move_pointer((410, 100))
    assert game.status["ray_distance"] == 256  # to the top of the round obstacle
    game.hold("right", ticks=45)
    assert game.status["ray_distance"] == 390


def test_autoplay_throws_both_ways(play):
    game = play(Sandbox(), autoplay=True)
    throws = []
    for _ in range(6):
        game.step(12)
        throws.append(game.world.get(game.world.resource(Hand).holding, Velocity).x > 0)
        game.step(18)
    assert throws == [False, True] * 3
