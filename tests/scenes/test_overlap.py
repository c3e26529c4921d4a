import math

import pytest

from ecs_game import Input
from ecs_game.components import Collider, Position, Renderable
from ecs_game.scenes import Boxes, Circles
from ecs_game.scenes.overlap import Player
from ecs_game.scenes.theme import RED

both = pytest.mark.parametrize("demo", [Boxes, Circles])


def place(game):
    return game.status["x"], game.status["y"]


def is_red(game):
    [(_, _, look)] = game.world.query(Player, Renderable)
    return look.color == RED


def test_the_boxes_start_in_their_places(play):
    shapes = play(Boxes()).world.query(Position, Collider)
    boxes = [(x - box.width / 2, y - box.height / 2, box.width, box.height) for _, (x, y), box in shapes]
    assert boxes == [(390, 300, 50, 50), (100, 300, 50, 50), (650, 275, 100, 100)]


def test_the_circles_start_in_their_places(play):
    shapes = play(Circles()).world.query(Position, Collider)
    assert [(x, y, circle.radius) for _, (x, y), circle in shapes] == [(390, 300, 25), (100, 300, 25), (650, 300, 50)]


@both
def test_the_player_moves_at_120_on_each_axis(play, demo):
    game = play(demo())
    x, y = place(game)
    game.world.resource(Input).press("up")
    game.hold("left", ticks=60)
    assert place(game) == pytest.approx((x - 120, y - 120))


@both
def test_the_player_is_red_only_while_it_overlaps(play, demo):
    game = play(demo())
    red = []
    for _ in range(175):
        game.hold("left", ticks=1)
        red.append(is_red(game))
        assert game.status["overlapping"] == red[-1]
    assert red == [120 < tick < 170 for tick in range(1, 176)]


def test_a_blocked_box_stops_at_the_face_and_slides_along_it(play):
    game = play(Boxes())
    game.press("switch")
    game.world.resource(Input).press("right")
    game.step(150)
    assert place(game) == pytest.approx((625, 325))
    game.hold("up", ticks=20)
    assert place(game) == pytest.approx((625, 285))
    assert (game.status["blocked"], is_red(game)) == (True, False)
    game.press("switch")
    game.step(2)
    assert is_red(game)


def test_a_blocked_circle_slides_round_the_other(play):
    game = play(Circles())
    game.press("switch")
    game.hold("up", ticks=10)
    for _ in range(220):
        game.hold("right", ticks=1)
        assert math.dist(place(game), (650, 300)) > 74.99
        assert not is_red(game)
    assert game.status["x"] > 700


@both
def test_blocking_a_player_that_overlaps_pushes_it_out(play, demo):
    game = play(demo())
    game.hold("right", ticks=115)
    assert is_red(game)
    game.press("switch")
    game.run_until(lambda: not is_red(game), limit=60)


@both
def test_the_player_stays_on_screen(play, demo):
    game = play(demo())
    game.hold("up", ticks=200)
    assert game.status["y"] == 77
