from collections.abc import Callable

import pygame
import pytest
import rules
from rules import Bullet, Health, Hero, Layer, Nest, Score
from shooter import Arena, Paused, Title

from ecs_game import Camera, World
from ecs_game.components import Position, Velocity
from ecs_game.systems import CollisionStarted
from ecs_game.testing import Driver, assert_deterministic

Play = Callable[..., Driver]


def test_two_bullets_kill_a_drone_for_its_bounty(world: World) -> None:
    world.add_resource(Score())
    drone = rules.spawn_drone(world, 0, 0)
    for _ in range(2):
        world.emit(CollisionStarted(rules.spawn_bullet(world, Position(), 0, target=Layer.ENEMY), drone))
    world.run_system(rules.take_hits)
    world.run_system(rules.die)
    assert not world.alive(drone) and not list(world.query(Bullet))
    assert world.resource(Score) == Score(50)


def test_a_shot_flies_at_the_pointer(play: Play) -> None:
    game = play(Arena())
    game.step()
    _, _, hero = game.world.query(Hero, Position).single()
    game.click(game.world.resource(Camera).to_screen((hero.x, hero.y - 100)))
    _, _, velocity = game.world.query(Bullet, Velocity).single()
    assert velocity.y == pytest.approx(-700, abs=1)


def test_a_saved_game_goes_on_where_it_stopped(play: Play) -> None:
    first = play(Arena())
    first.hold("left", 30)
    first.press("pause")
    assert isinstance(first.scene, Paused)
    first.choose("Save and quit")
    first.run_until(lambda: not first.running, limit=2)

    second = play(Title(), saves=first.world)
    second.choose("Continue")
    _, _, hero = second.world.query(Hero, Position).single()
    assert round(hero.x) == 784 - 115
    assert second.status["bullets"] == 36


@pytest.mark.parametrize(("victims", "notice"), [(Hero, "Overrun, with 0 points"), (Nest, "Cleared, with 2000 points")])
def test_either_end_leads_to_the_title(play: Play, victims: type[object], notice: str) -> None:
    game = play(Arena())
    for _, _, health in game.world.query(victims, Health):
        health.points = 0
    game.step()
    assert game.scene == Title(notice)


def test_the_autoplayer_burns_a_nest_among_hundreds_of_bullets(play: Play) -> None:
    game = play(Title(), autoplay=True)
    game.run_until(lambda: game.status.get("bullets", 0) > 200)
    game.run_until(lambda: game.status["nests"] == 3)
    assert game.frame().get_at((20, 22)) == pygame.Color(rules.CYAN)  # the first pip of health


def test_it_is_deterministic() -> None:
    assert_deterministic(Arena(), ticks=25, autoplay=True)
