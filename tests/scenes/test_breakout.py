"""The whole game, played through its input."""

import math
import random

import pytest
from games import the

from ecs_game import Input
from ecs_game.components import Particle, Velocity
from ecs_game.scenes import Breakout
from ecs_game.scenes.breakout.parts import Ball, Paddle, Solid
from ecs_game.scenes.pause import Pause

START = {"score": 0, "lives": 3, "level": 1, "bricks_left": 50, "result": None}
both_rules = pytest.mark.parametrize("rules", ["classic", "pierce"])


@pytest.fixture
def begin(play):
    def begin(scene):
        game = play(scene)
        game.press("serve")  # past the title
        return game

    return begin


@pytest.fixture
def play_level(begin, tmp_path):
    def play_level(text, **options):
        (tmp_path / "level.txt").write_text(text)
        return begin(Breakout(level=tmp_path / "level.txt", **options))

    return play_level


def served(game):
    return the(game, Ball, Ball).served


def launch(game, position, direction):
    ball, velocity = the(game, Ball), the(game, Ball, Velocity)
    ball.x, ball.y = position
    velocity.x, velocity.y = (380 * part / math.hypot(*direction) for part in direction)
    the(game, Ball, Ball).served = True


def heading(game):
    return pytest.approx([part / 380 for part in the(game, Ball, Velocity)], abs=1e-6)


def drop_ball(game):
    launch(game, (20, 570), (0, 1))
    game.step(5)


def test_the_ball_rides_on_the_paddle_until_it_is_served(begin):
    game = begin(Breakout())
    game.hold("left", ticks=15)
    assert (the(game, Paddle).x, the(game, Ball).x) == pytest.approx((245, 245))
    assert game.status == START
    game.press("serve")
    game.run_until(lambda: game.status["score"], limit=90)


def test_the_mouse_steers_and_serves_until_a_key_takes_over(begin):
    game = begin(Breakout())
    game.move_pointer((700, 10))
    game.step()
    assert (the(game, Paddle).x, the(game, Ball).x) == pytest.approx((700, 700))
    game.click((700, 10))
    assert served(game)
    game.hold("left", ticks=6)
    game.step(5)
    assert the(game, Paddle).x == pytest.approx(638)


# The middle cell of these levels spans x 272 to 528 and y 126 to 152.
@pytest.mark.parametrize("brick", [1, 2])
@pytest.mark.parametrize(
    ("start", "before", "after"),
    [
        ((400, 162), (0.6, -0.8), (0.6, 0.8)),
        ((400, 116), (0.6, 0.8), (0.6, -0.8)),
        ((262, 139), (0.6, 0.8), (-0.6, 0.8)),
        ((538, 139), (-0.6, 0.8), (0.6, 0.8)),
        ((272 - 7 * 0.6, 152 + 7 * 0.8 + 3), (0, -1), (-0.96, 0.28)),  # a corner, with the normal (-0.6, 0.8)
    ],
)
def test_the_ball_rebounds_by_the_side_that_it_hits(play_level, brick, start, before, after):
    game = play_level(f"0 0 0\n0 {brick} 0\n0 0 0\n0 0 0\n0 0 2")
    launch(game, start, before)
    game.step()
    assert heading(game) == list(after)
    assert (game.status["score"], game.status["bricks_left"]) == (10 * (brick - 1), 1)
    assert len(list(game.world.query(Solid))) == (brick == 1)


@both_rules
def test_the_seam_between_two_solid_bricks_is_no_corner(play_level, rules):
    game = play_level("2 0\n1 1", rules=rules)
    for x in range(390, 406):
        launch(game, (x, 162), (0.6, -0.8))
        game.step()
        assert heading(game) == [0.6, 0.8], x
        game.step(2)


def test_a_broken_brick_leaves_shards_for_a_moment(play_level):
    game = play_level("2 2")
    launch(game, (100, 135), (0, -1))
    game.step(2)
    assert any(game.world.query(Particle))
    game.step(30)
    assert not any(game.world.query(Particle))


def test_a_ball_bouncing_straight_between_ceiling_and_solid_brick_gets_out(play_level):
    game = play_level("0 0 0 0 1 0 0 0 2")
    launch(game, (400, 80), (0, 1))
    game.run_until(lambda: game.status["result"] or the(game, Ball).y > 140, limit=19 * 60)


@both_rules
def test_a_ball_that_is_walled_in_is_served_anew_at_no_cost(play_level, rules):
    game = play_level("1 1 1 2\n1 0 1 0\n1 1 1 0", rules=rules)
    launch(game, (304, 139), (1, 1))
    game.run_until(lambda: not served(game), limit=20 * 60 + 2)
    assert game.status["lives"] == 3
    assert the(game, Ball).y > 500


@both_rules
@pytest.mark.parametrize("side", [-1, 1])
def test_a_paddle_slammed_into_the_ball_cannot_push_it_through_a_wall(begin, rules, side):
    game, chance = begin(Breakout(rules=rules)), random.Random(1)
    for _ in range(25):
        game.move_pointer((400, 0))
        game.press("restart")
        launch(game, (400 + side * chance.uniform(200, 392), chance.uniform(515, 545)), (side * chance.random(), 1))
        game.move_pointer((400 + side * 400, 0))
        for _ in range(25):
            game.step()
            assert 6 < the(game, Ball).x < 794
        assert game.status["lives"] == 2 or the(game, Ball).y < 500


def test_pause_freezes_the_game_until_it_is_resumed(begin):
    game = begin(Breakout())
    world = game.world
    game.press("serve")
    game.press("pause")
    frozen = world.state_hash()
    game.step(30)
    assert isinstance(game.scene, Pause)
    assert world.state_hash() == frozen
    game.press("resume")
    height = the(game, Ball).y
    game.step()
    assert game.world is world
    assert the(game, Ball).y < height


@both_rules
def test_three_lost_balls_end_the_game_and_a_serve_starts_another(begin, rules):
    game = begin(Breakout(rules=rules))
    for lives in (2, 1, 0):
        drop_ball(game)
        assert game.status["lives"] == lives
    assert game.status["result"] == "lost"
    assert not any(game.world.query(Ball))
    game.press("serve")
    assert game.status == START
    assert not served(game)


def test_the_last_brick_wins_and_a_serve_starts_again(play_level):
    game = play_level("4")
    game.press("serve")
    game.run_until(lambda: game.status["result"])
    assert game.status == {"score": 30, "lives": 3, "level": 1, "bricks_left": 0, "result": "won"}
    game.press("serve")
    assert game.status == START | {"bricks_left": 1}


def test_restart_goes_back_to_the_level_that_the_game_began_at(begin):
    game = begin(Breakout(level=3))
    start = game.status
    launch(game, (176, 340), (0, -1))
    game.run_until(lambda: game.status["score"])
    drop_ball(game)
    game.press("restart")
    assert game.status == start
    assert start["level"] == 3


@pytest.mark.parametrize(("rules", "paddle_x", "restored"), [("classic", 600, False), ("pierce", 400, True)])
def test_only_in_pierce_does_a_lost_ball_reset_the_court(begin, rules, paddle_x, restored):
    game = begin(Breakout(rules=rules))
    game.move_pointer((600, 0))
    launch(game, (50, 240), (0, -1))
    game.run_until(lambda: game.status["score"])
    drop_ball(game)
    game.step(3)
    assert (the(game, Paddle).x, the(game, Ball).x) == pytest.approx((paddle_x, paddle_x))
    assert (game.status["bricks_left"] == 50) == restored


def test_a_piercing_ball_ploughs_through_breakable_bricks(begin):
    game = begin(Breakout(rules="pierce"))
    launch(game, (50, 240), (0, -1))
    game.step(24)
    assert heading(game) == [0, -1]
    assert (game.status["score"], game.status["bricks_left"]) == (150, 45)


def test_a_corner_sends_a_piercing_ball_back_the_way_it_came(play_level):
    game = play_level("0 0 2\n0 1 0", rules="pierce")
    launch(game, (272 - 7 * 0.6 - 0.84, 152 + 7 * 0.8 + 2.88), (0.28, -0.96))
    game.step()
    assert heading(game) == [-0.28, 0.96]


@pytest.mark.parametrize(
    ("rules", "start", "after"),
    [("pierce", (400, 520), (0, -1)), ("pierce", (339, 532), (0.8, 0.6)), ("classic", (339, 532), (-0.8, 0.6))],
)
def test_only_the_top_of_the_paddle_returns_a_piercing_ball(begin, rules, start, after):
    game = begin(Breakout(rules=rules))
    launch(game, start, (0, 1) if start[0] == 400 else (0.8, 0.6))
    game.step(2)
    assert heading(game) == list(after)


def test_unknown_rules_are_refused():
    with pytest.raises(ValueError, match=r"there are no rules 'peirce'\. Give 'classic' or 'pierce'"):
        Breakout(rules="peirce")


@pytest.mark.parametrize(("rules", "seed", "level", "limit"), [("pierce", 0, 1, 10_000), ("classic", 1, 5, 8_000)])
def test_autoplay_wins(play, rules, seed, level, limit):
    game = play(Breakout(level=level, rules=rules), seed=seed, autoplay=True)
    game.run_until(lambda: game.status["result"], limit=limit)
    assert (game.status["result"], game.status["level"], game.status["lives"]) == ("won", 5, 3)


def test_a_click_that_ends_the_pause_does_not_serve(begin):
    game = begin(Breakout())
    game.press("pause")
    game.click((400, 300))
    game.step()
    assert not game.world.resource(Input).held("serve")
    assert not served(game)
