"""The whole game, with no window. The `play` fixture comes with the framework."""

from collections.abc import Callable

from ecs_game.components import Position
from ecs_game.testing import Driver

from components.actors import Player
from entities import FIELD
from scenes.arena import Arena

Play = Callable[..., Driver]


def test_the_wall_stops_the_player(play: Play) -> None:
    game = play(Arena(mines=0))
    game.hold("right", 120)
    [(_, _, position)] = game.world.query(Player, Position)
    assert FIELD.right - 20 < position.x < FIELD.right


def test_the_autopilot_scores(play: Play) -> None:
    game = play(Arena(), autoplay=True)
    game.step(600)
    assert game.status["score"] >= 30


def test_space_starts_again_after_the_last_life(play: Play) -> None:
    game = play(Arena(mines=60))
    game.run_until(lambda: not list(game.world.query(Player)), limit=3000)
    game.press("again")
    assert game.status == {"score": 0, "lives": 3}
