import threading
from dataclasses import dataclass

import pytest

from ecs_game import Input, PushScene, Scene
from ecs_game.core.internals import observers_of
from ecs_game.devtools.inspector import timeline
from ecs_game.graphics.backend import pygame
from ecs_game.runtime.tool import Tool
from ecs_game.scenes.breakout import Breakout
from ecs_game.scenes.sandbox import Sandbox
from ecs_game.scenes.swarm import Swarm


@dataclass
class Walker:
    steps: int = 0
    luck: float = 0
    held: object = None


class Walk(Scene):
    failing = False

    def setup(self, world):
        world.add_resource(Walker())
        world.add_system(self.walk)

    def walk(self, world, dt):
        if self.failing:
            raise ZeroDivisionError
        world.resource(Walker).steps += world.resource(Input).held("right")
        if world.resource(Input).just_pressed("up"):
            world.emit(PushScene(Walk()))

    def autoplay(self, world):
        world.resource(Walker).luck = world.random.random()


def test_pause_step_and_slow_motion(window):
    player = window(Walk())
    player.tap("F5")
    player.frames(3)
    assert player.world.tick == 0
    player.tap("F8", "F8")
    player.frames(3)
    assert player.world.tick == 2
    player.tap("F5", "F9", "F9")
    player.frames(8)
    assert player.world.tick == 4
    player.tap("F5", "F3")
    player.frames(3)
    assert player.world.tick == 7


@pytest.mark.parametrize("scene", [Breakout(), Sandbox(), Swarm(count=60), Walk()], ids=lambda s: type(s).__name__)
def test_each_moment_comes_back_exactly_and_the_game_goes_on_as_it_did(window, scene):
    player, hashes = window(scene, autoplay=True), {}
    for _ in range(100):
        player.game.tick()
        hashes[player.world.tick] = player.world.state_hash()
    for key, tick in [("F7", 99), ("F6", 39), ("F8", 40), ("F7", 39), ("F6", 1), ("F7", 1), ("F8", 2)]:
        player.tap(key)
        assert (player.world.tick, player.game.ticks, player.world.state_hash()) == (tick, tick, hashes[tick])
    player.tap("F5")
    player.ticks(98)
    assert player.world.state_hash() == hashes[100]


def test_stepping_repeats_the_old_input_and_going_on_takes_the_keys_as_they_are(window):
    player = window(Walk())
    player.post(pygame.KEYDOWN, key=pygame.K_RIGHT)
    player.ticks(100)
    player.post(pygame.KEYUP, key=pygame.K_RIGHT)
    player.tap("F6", "F8")
    assert player.world.resource(Walker).steps == 41
    player.tap("F5")
    player.ticks(80)
    assert (player.world.tick, player.world.resource(Walker).steps) == (121, 41)
    player.tap("F6")
    assert (player.world.tick, player.world.resource(Walker).steps) == (61, 41)


def test_closing_in_the_past_leaves_no_key_stuck(window):
    player = window(Walk())
    player.post(pygame.KEYDOWN, key=pygame.K_RIGHT)
    player.ticks(70)
    player.post(pygame.KEYUP, key=pygame.K_RIGHT)
    player.tap("F6", "F3")
    player.frames(5)
    assert (player.world.tick, player.world.resource(Walker).steps) == (15, 10)


@pytest.mark.parametrize(("entities", "most_snapshots"), [(0, 42), (50, 4)])
def test_memory_is_bounded_and_ten_seconds_stay_in_reach(window, monkeypatch, entities, most_snapshots):
    monkeypatch.setattr(timeline, "MOST_KEPT", 100)
    player = window(Walk())
    for _ in range(entities):
        player.world.spawn(Walker())
    player.ticks(2000)
    past = player.inspector.playback.timeline
    assert len(past.snapshots) <= most_snapshots
    assert len(past.inputs) <= 900
    player.tap(*["F6"] * 11)
    assert player.world.tick == 1400


def test_the_timeline_can_be_dragged(window):
    player = window(Walk())
    player.ticks(700)
    track = player.inspector.bar.track
    player.post(pygame.MOUSEBUTTONDOWN, pos=track.center, button=1)
    player.frames()
    assert player.world.tick == pytest.approx(400, abs=4)
    for x, tick in [(0, 100), (2000, 700)]:
        player.post(pygame.MOUSEMOTION, pos=(x, 0))
        player.frames(2)
        assert player.world.tick == tick


def test_a_held_key_repeats_until_it_is_let_go(window):
    player = window(Walk())
    player.post(pygame.KEYDOWN, key=pygame.K_F8)
    player.frames(10, ticks_each=7)
    player.post(pygame.KEYUP, key=pygame.K_F8)
    reached = player.world.tick
    player.frames(3, ticks_each=7)
    assert player.world.tick == reached > 4


def test_a_new_scene_has_a_past_of_its_own(window):
    player = window(Walk())
    player.ticks(20)
    below = player.world
    player.tap("UP")
    player.ticks(11)
    player.tap("F6")
    assert (below.tick, observers_of(below), player.world.tick) == (21, [], 1)


@pytest.mark.parametrize(
    ("spoil", "notice"),
    [
        (lambda game: setattr(game, "recording", True), "Rewind is off while recording"),
        (lambda game: game.top.world.spawn(Walker(held=threading.Lock())), "Entity 1: Walker.held holds a lock"),
        (lambda game: [game.top.world.spawn(Walker()) for _ in range(101)], "Rewind is off above 100 entities"),
    ],
)
def test_says_why_it_cannot_rewind_and_still_steps(window, monkeypatch, spoil, notice):
    monkeypatch.setattr(timeline, "MOST_ENTITIES", 100)
    player = window(Walk(), on=False)
    spoil(player.game)
    player.tap("F3")
    player.ticks(20)
    player.tap("F6", "F7", "F8")
    assert player.world.tick == 21
    assert notice in player.inspector.bar.notice


def test_an_error_during_a_rewind_is_offered_to_the_tools(window):
    class Patient(Tool):
        def survive(self, error):
            errors.append(error)
            return len(errors) == 1

    errors = []
    player = window(scene := Walk(), tools=[Patient()])
    player.ticks(100)
    scene.failing = True
    player.tap("F7")
    assert len(errors) == 1
    assert player.game.ticks == player.world.tick
    with pytest.raises(ZeroDivisionError):
        player.tap("F7")
