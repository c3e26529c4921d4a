"""Saving and loading from systems, across scenes and in replays."""

import gc
import weakref
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import pytest

from ecs_game import GameFileError, Input, PopScene, PushScene, Quit, SaveFailed, Saves, Scene, WorldSaved
from ecs_game.components import Label
from ecs_game.files.disk import DiskFiles
from ecs_game.runtime.game import Game
from ecs_game.runtime.seats import seat_of
from ecs_game.storage.replay.format import Header
from ecs_game.storage.replay.recorder import Recorder
from ecs_game.testing import assert_replay_matches


@dataclass
class Steps:
    count: int = 0


SAVES = Saves("game", [Steps])
ACTIONS = {
    "save": lambda world: SAVES.save_world(world, "slot"),
    "load": lambda world: SAVES.load_world(world, "slot"),
    "continue": lambda world: SAVES.load_world(world, "slot", scene=Walk()),
    "pause": lambda world: world.emit(PushScene(Pause())),
    "back": lambda world: world.emit(PopScene()),
    "quit": lambda world: world.emit(Quit()),
}


def obey(world, dt):
    for name, action in ACTIONS.items():
        if world.resource(Input).just_pressed(name):
            try:
                action(world)
            except GameFileError as error:
                world.spawn(Label(str(error)))


def walk(world, dt):
    world.resource(Steps).count += 1


class Title(Scene):
    def setup(self, world):
        world.add_resource(Input(dict.fromkeys(ACTIONS, ())))
        world.add_system(obey)


class Pause(Title):
    overlay = True


class Walk(Title):
    def setup(self, world):
        super().setup(world)
        world.add_resource(Steps())
        world.add_system(walk)


def test_continuing_from_an_overlay_leaves_no_frozen_game_below(play):
    game = play(Walk())
    for action in ("save", "pause", "continue"):
        game.press(action)
    assert game.world.resource(Steps) == Steps(1)
    game.press("back")
    assert not game.running


def test_a_system_saves_and_loads_when_its_tick_ends(play):
    game = play(Walk())
    game.press("save")
    assert game.events(WorldSaved) == [WorldSaved("slot")]
    game.step(5)
    game.press("load")
    assert (game.world.tick, game.world.resource(Steps)) == (1, Steps(1))
    game.step(2)
    assert (game.world.resource(Steps), game.events(WorldSaved)) == (Steps(3), [WorldSaved("slot")])


def test_each_system_hears_once_how_it_went(world, disk):
    heard = []
    world.add_system(lambda world, dt: heard.extend(world.events(WorldSaved) + world.events(SaveFailed)))
    world.add_system(lambda world, dt: world.tick < 2 and SAVES.save_world(world, "slot"))
    world.step()
    disk["slot"].write_text("")
    world.step(4)
    message = (
        "game/slot.json is empty. Is it the right file? The file is left as it is. To start again, move it elsewhere."
    )
    assert heard == [WorldSaved("slot"), SaveFailed("slot", message)]


def test_a_pause_screen_saves_and_loads_the_game_under_it(play):
    game = play(Walk())
    under = game.world
    for action in ("pause", "save", "back"):
        game.press(action)
    game.step(5)
    game.press("pause")
    game.press("load")
    assert isinstance(game.scene, Pause) and under.resource(Steps) == Steps(1)
    game.press("back")
    game.step()
    assert game.world is under and under.resource(Steps) == Steps(2)


def test_a_scene_change_in_the_tick_of_a_load_still_happens(play):
    game = play(Walk())
    game.press("save")
    game.world.resource(Input).press("pause")
    game.press("load")
    assert isinstance(game.scene, Pause)
    game.press("back")
    game.step(2)
    assert isinstance(game.scene, Walk)


def test_a_title_continues_from_a_save_or_shows_why_not(play):
    first = play(Walk())
    first.step(3)
    first.press("save")
    empty, second = play(Title()), play(Title(), saves=first.world)
    empty.press("continue")
    assert type(empty.scene) is Title and "does not exist" in empty.world.get(1, Label).text
    second.press("continue")
    second.step()
    assert second.world.resource(Steps) == Steps(5)
    SAVES.delete(second.world, "slot")
    assert SAVES.exists(first.world, "slot")


def test_wrong_saves_for_a_test_are_explained(play, tmp_path):
    with pytest.raises(ValueError, match=r"There are no saves in .* Lay them out in it as GAME/SLOT\.json"):
        play(Title(), saves=tmp_path)
    with pytest.raises(TypeError, match=r"saves is \{\}. Give the world that has them"):
        play(Title(), saves={})


@pytest.mark.parametrize("damaged", [False, True])
def test_a_replay_holds_the_save_that_it_continued(world, disk, tmp_path, damaged):
    world.add_resource(Steps(40))
    SAVES.save_world(world, "slot")
    if damaged:
        disk.edit("slot", "count", "cuont")
    recorder = Recorder(tmp_path / "run.replay", Header("Title"))
    with closing(Game(Title(), tools=[recorder], saves=DiskFiles(tmp_path))) as game:
        for action in ("continue", "save", "pause", "load", "back"):
            controls = game.top.world.resource(Input)
            controls.press(action)
            game.tick()
            controls.release(action)
        assert damaged or game.top.world.resource(Steps) == Steps(41)
    assert ("cuont" if damaged else '"count": 41') in disk["slot"].read_text()
    disk["slot"].unlink()
    assert_replay_matches(tmp_path / "run.replay", Title())
    assert not disk["slot"].exists()


def test_saves_keep_no_world_alive():
    game = Game(Walk())
    world = weakref.ref(game.top.world)
    assert seat_of(world()).files.folder == Path(game.files.folder)
    del game
    gc.collect()
    assert world() is None


def test_a_system_added_after_the_call_first_runs_on_the_loaded_world(play):
    game, seen = play(Walk()), []

    def welcome_back(world, dt):
        seen.append(world.resource(Steps).count)
        world.remove_system(welcome_back)

    def load(world, dt):
        SAVES.load_world(world, "slot")
        world.add_system(welcome_back, before=walk)
        world.remove_system(load)

    game.press("save")
    game.step(9)
    game.world.add_system(load)
    game.step(3)
    assert seen == [1]


def test_loading_an_empty_slot_tells_the_programmer_of_exists(world):
    with pytest.raises(GameFileError, match=r"Ask exists\(world, 'slot'\) first"):
        SAVES.load_world(world, "slot")
