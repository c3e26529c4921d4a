from dataclasses import dataclass, field

import pytest

from ecs_game import Input, PopScene, PushScene, Quit, ReplaceScene, Scene, Window
from ecs_game.components import Collider, PlayerControlled, Position, Renderable, Velocity
from ecs_game.systems import add_standard_systems


@dataclass
class Shot:
    tick: int
    at: tuple = field(default=(0, 0), compare=False)


def shoot(world, dt):
    controls = world.resource(Input)
    if controls.just_pressed("fire"):
        world.emit(Shot(world.tick, tuple(controls.pointer)))


class Range(Scene):
    window = Window(size=(40, 30), background="navy")

    def setup(self, world):
        world.add_resource(Input({"fire": ["space", "mouse_left"]}))
        add_standard_systems(world)
        world.add_system(shoot)
        world.spawn(Position(10, 10), Velocity(), PlayerControlled(60), Collider.box(4, 4), Renderable("red"))

    def status(self, world):
        return {"x": round(world.get(1, Position).x)}

    def autoplay(self, world):
        world.resource(Input).press("right")


class Veil(Scene):
    overlay = True

    def setup(self, world):
        world.emit(Shot(-1))


def test_hold_lasts_its_ticks_and_no_longer(play):
    game = play(Range())
    game.hold("right", 7)
    game.step(5)
    assert (game.status, game.world.tick) == ({"x": 17}, 12)


def test_each_press_and_click_is_one_press_of_one_tick(play):
    game = play(Range())
    game.press("fire")
    game.press("fire")
    game.click((3, 4))
    game.click((5, 6))
    game.step(3)
    assert game.events(Shot) == [Shot(0), Shot(1), Shot(2), Shot(3)]
    assert [shot.at for shot in game.events(Shot)[2:]] == [(3, 4), (5, 6)]
    assert not game.world.resource(Input).held("fire")


def test_pointing_takes_no_time_and_the_next_scene_knows_of_it(play):
    game = play(Range())
    game.move_pointer((7, 8))
    assert game.world.tick == 0
    game.world.emit(PushScene(Veil()))
    game.step()
    assert tuple(game.world.resource(Input).pointer) == (7, 8)


def test_seed_and_autoplay_reach_the_scene_and_games_are_apart(play):
    idle, busy = play(Range()), play(Range(), seed=9, autoplay=True)
    idle.step(5)
    busy.step(5)
    assert (idle.world.seed, idle.status, busy.world.seed, busy.status) == (0, {"x": 10}, 9, {"x": 15})


def test_events_are_each_listed_once_across_scene_changes(play):
    game = play(Range())
    game.world.emit(PushScene(Veil()))
    game.press("fire")
    assert isinstance(game.scene, Veil)
    assert game.events(Shot) == [Shot(0), Shot(-1)]
    game.world.emit(PopScene())
    game.step(3)
    game.world.emit(ReplaceScene(Range()))
    game.press("fire")
    game.step(3)
    assert game.events(Shot) == [Shot(0), Shot(-1), Shot(3)]


def test_run_until_counts_ticks_and_keeps_to_its_limit(play):
    game = play(Range(), autoplay=True)
    assert game.run_until(lambda: True) == 0
    assert game.run_until(lambda: game.status["x"] == 15, limit=5) == 5
    with pytest.raises(AssertionError, match=r"still false after 4 ticks. Status: \{'x': 19\}"):
        game.run_until(lambda: False, limit=4)


def test_no_tick_runs_after_the_game_has_quit(play):
    game = play(Range())
    game.world.emit(Quit())
    with pytest.raises(AssertionError, match="when the game quit, after 1 ticks"):
        game.run_until(lambda: False)
    game.step(5)
    assert (game.running, game.world.tick) == (False, 1)


def test_a_frame_is_a_copy_and_changes_nothing(play):
    game = play(Range())
    before, first = game.world.state_hash(), game.frame()
    assert game.world.state_hash() == before
    game.hold("right", 10)
    second = game.frame()
    red, navy = (255, 0, 0, 255), (0, 0, 128, 255)
    assert [frame.get_at((x, 10)) for frame in (first, second) for x in (10, 20)] == [red, navy, navy, red]


@pytest.mark.parametrize(
    ("mistake", "error", "message"),
    [
        (lambda game: game.press("frie"), KeyError, "Did you mean 'fire'"),
        (lambda game: game.hold("fire", 0.5), ValueError, "not a time in seconds"),
        (lambda game: game.step(-1), ValueError, "ticks is -1"),
        (lambda game: game.run_until(False), TypeError, "Pass a function"),
        (lambda game: game.run_until(lambda: False, limit=1.5), ValueError, "whole number"),
        (lambda game: game.events(Shot(1)), TypeError, "Write Shot alone"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(play, mistake, error, message):
    game = play(Range())
    before = game.world.state_hash()
    with pytest.raises(error, match=message):
        mistake(game)
    assert game.world.state_hash() == before


def test_a_scene_class_is_refused(play):
    with pytest.raises(TypeError, match=r"Pass an instance: Range\(\)"):
        play(Range)
