from contextlib import closing

import pytest

from ecs_game import Input, Scene
from ecs_game.input.backlog import MOST_WAITING
from ecs_game.input.events import InputEvent
from ecs_game.runtime.game import Game
from ecs_game.storage.replay.format import Header, read_replay
from ecs_game.storage.replay.player import play_unseen
from ecs_game.storage.replay.recorder import Recorder


class Listener(Scene):
    def setup(self, world):
        self.keys, self.presses = [], []
        world.add_resource(Input({"fire": ["wheel_up", "z", "x", "mouse_left"]}))
        world.add_system(self.listen)

    def listen(self, world, dt):
        controls = world.resource(Input)
        self.keys.append(" ".join(controls.keys_just_pressed))
        if controls.just_pressed("fire"):
            self.presses.append(tuple(controls.pointer))


def tap(game, *keys):
    for key in keys:
        game.feed(InputEvent("key", key, 1.0))
        game.feed(InputEvent("key", key, 0.0))


def run(game, ticks):
    for _ in range(ticks):
        game.tick()


@pytest.mark.parametrize("keys", [["wheel_up"] * 6, ["z", "z"], ["z", "x", "z"]])
def test_each_quick_press_of_an_action_is_seen(start, keys):
    game = start(scene := Listener())
    tap(game, *keys)
    run(game, 9)
    assert len(scene.presses) == len(keys)


def test_keys_keep_their_order_and_do_not_wait_for_the_wheel(start):
    game = start(scene := Listener())
    tap(game, "wheel_down", "wheel_down", "wheel_down", "h", "e", "l", "l", "o")
    run(game, 4)
    assert scene.keys == ["wheel_down h e l", "l o wheel_down", "wheel_down", ""]


def test_each_quick_click_keeps_its_place(start):
    game = start(scene := Listener())
    for x in (10, 20, 30):
        game.feed(InputEvent("rest", "", x, 0))
        tap(game, "mouse_left")
    run(game, 3)
    assert scene.presses == [(10, 0), (20, 0), (30, 0)]


def test_a_wheel_that_is_spun_does_not_act_for_long_afterwards(start):
    game = start(scene := Listener())
    tap(game, *["wheel_up"] * 200)
    run(game, 100)
    assert len(scene.presses) == 1 + MOST_WAITING


def test_losing_the_focus_releases_a_key_whose_press_still_waits(start):
    game = start(Listener())
    tap(game, "z")
    game.feed(InputEvent("key", "z", 1.0))
    game.release_keys()
    run(game, 3)
    assert not game.top.world.resource(Input).held("fire")


def test_a_replay_has_each_press_in_the_tick_that_saw_it(tmp_path):
    path, live, replayed = tmp_path / "wheel.replay", Listener(), Listener()
    with closing(Game(live, tools=[Recorder(path, Header("Listener"))])) as game:
        tap(game, *["wheel_up"] * 3)
        run(game, 4)
    assert not play_unseen(read_replay(path), replayed).difference
    assert live.keys == replayed.keys == ["wheel_up"] * 3 + [""]
