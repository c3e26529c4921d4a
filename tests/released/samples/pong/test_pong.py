"""Each rule alone, then the whole game. The `world` and `play` fixtures come with the framework."""

from collections.abc import Callable

import pong
import pytest

from ecs_game import Input, Stage, World
from ecs_game.components import Position, Velocity
from ecs_game.systems import add_standard_systems
from ecs_game.testing import Driver, assert_deterministic

Play = Callable[..., Driver]


def paddle_heights(game: Driver) -> list[int]:
    return [round(position.y) for _, _, position in game.world.query(pong.Paddle, Position)]


@pytest.mark.parametrize("offset", [-30, 0, 30])
def test_the_place_on_the_paddle_aims_the_return(world: World, offset: int) -> None:
    add_standard_systems(world)
    world.add_system(pong.return_ball, Stage.REACT)
    pong.spawn_paddle(world, "left")
    ball = pong.spawn_ball(world, 100, pong.MIDDLE + offset)
    world.get(ball, Velocity).x = -6000
    world.step()
    velocity = world.get(ball, Velocity)
    assert velocity.x > 0
    assert velocity.y == pytest.approx(offset * 9, abs=5)


def test_a_miss_scores_once_and_the_loser_serves(world: World) -> None:
    world.add_resource(pong.Match(server=None))
    pong.spawn_ball(world, pong.WIDTH + 20, pong.MIDDLE)
    world.run_system(pong.score_point, ticks=5)
    assert world.resource(pong.Match) == pong.Match(score={"left": 1, "right": 0}, server="right")


def test_a_player_serves_with_the_key(play: Play) -> None:
    game = play(pong.Pong())
    game.step(120)
    assert game.status["server"] == "left"
    game.press("serve")
    assert game.status["server"] is None


def test_the_computer_serves_by_itself(play: Play) -> None:
    game = play(pong.Pong())
    game.world.resource(pong.Match).server = "right"
    assert game.run_until(lambda: game.status["server"] is None) == pytest.approx(60, abs=1)


def test_two_players_have_their_own_keys_and_stay_in_the_court(play: Play) -> None:
    game = play(pong.Pong(players=2))
    game.world.resource(Input).press_key("w")
    game.world.resource(Input).press_key("down")
    game.step(60)
    assert paddle_heights(game) == [pong.TOP + pong.REACH, pong.BOTTOM - pong.REACH]


def test_a_match_is_won_and_starts_again(play: Play) -> None:
    game = play(pong.Pong(goal=2), autoplay=True)
    game.run_until(lambda: game.status["winner"] is not None, limit=6000)
    game.press("serve")
    assert game.status == {"left": 0, "right": 0, "server": "left", "winner": None}


def test_the_same_seed_gives_the_same_game() -> None:
    assert_deterministic(pong.Pong(), ticks=300, autoplay=True)
