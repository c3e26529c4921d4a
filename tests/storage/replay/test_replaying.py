import shutil
import subprocess
import sys
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import pytest

from ecs_game import Input, PopScene, PushScene, Scene
from ecs_game.cli.loading import demos
from ecs_game.files.player import PlayerFiles
from ecs_game.graphics.backend import pygame
from ecs_game.input.events import InputEvent
from ecs_game.runtime.game import Game
from ecs_game.runtime.seats import seat_of
from ecs_game.runtime.tool import Tool
from ecs_game.runtime.window.display import Display
from ecs_game.runtime.window.loop import Loop
from ecs_game.scenes import Breakout
from ecs_game.storage.replay import recorder
from ecs_game.storage.replay.format import read_replay
from ecs_game.storage.replay.player import Player, play_unseen
from ecs_game.testing import assert_replay_matches

SAMPLE = "replay version-1.replay --game game.py --headless"
RECORD = "run game.py --headless --autoplay --ticks 50 --record run.replay"
REPLAY = "replay run.replay --game game.py --headless"
OBEY = "def obey(world, dt):\n"


def at_tick_30(statement):
    return f"{OBEY}    if world.tick == 30:\n        {statement}\n"


@dataclass
class Log:
    entries: list


class Doing(Scene):
    """Logs what a function of the world gives, each tick."""

    def __init__(self, function, entities=0):
        self.function, self.entities = function, entities

    def setup(self, world):
        world.add_resource(Log([]))
        world.add_system(lambda world, dt: world.resource(Log).entries.append(self.function(world)))
        for _ in range(self.entities):
            world.spawn(Log([]))


def tick(game, ticks):
    for _ in range(ticks):
        game.tick()


@pytest.mark.parametrize("demo", demos())
def test_every_demo_replays_without_being_named(command, demo):
    assert command(f"run {demo} --headless --autoplay --ticks 40 --seed 3 --record new/a.replay")[0] == 0
    code, printed = command("replay new/a.replay --headless")
    assert code == 0 and "matches: 40 ticks." in printed


def test_a_changed_rule_is_found_at_its_tick_and_type(command, edit):
    command(RECORD)
    edit("game.py", OBEY, at_tick_30("world.get(3, Velocity).y = 1e-20"))
    code, printed = command(REPLAY)
    assert code == 1
    assert "run.replay first differs in tick 30: Velocity.\nIf the game was meant to change" in printed
    assert "`ecs-game check` finds stray randomness" in printed and "An autoplayer made it" in printed


def test_a_changed_autoplayer_breaks_no_replay(command, edit):
    edit("game.py", 'press("right")', 'press("left")')
    assert command(SAMPLE)[0] == 0


def test_an_edited_level_is_named_as_the_cause(command):
    Path("walls.txt").write_text("0\n301\n")
    code, printed = command(SAMPLE)
    assert code == 1
    assert "first differs in the set-up: Position." in printed
    assert "walls.txt has been edited since the recording." in printed


def test_a_level_saved_another_way_is_not_edited(command):
    Path("walls.txt").write_bytes("0\r\n300\r\n".encode("utf-16"))
    code, printed = command(SAMPLE)
    assert code == 0 and "edited" not in printed


def test_another_level_or_scene_is_mentioned_but_fails_nothing(command, edit):
    Path("walls.txt").rename("sides.txt")
    edit("game.py", "walls.txt", "sides.txt")
    edit("game.py", "class Court", "class Yard")
    code, printed = command(SAMPLE)
    assert code == 0
    assert "sides.txt was not read in the recording." in printed
    assert "It was recorded with the scene 'Court', not 'Yard'." in printed


def test_a_path_option_moves_with_the_replay(command, folder):
    Path("here").mkdir()
    Path("here/mine.txt").write_text("2 3 4")
    command(f"run breakout --headless --ticks 2 --set level={folder}/here/mine.txt --record here/a.replay")
    shutil.move("here", "there")
    assert command("replay there/a.replay --headless")[0] == 0


def test_a_replay_imports_nothing_that_it_names(command, edit):
    Path("trap.py").write_text("open('sprung', 'w')")
    code, printed = command("replay version-1.replay")
    assert code == 2 and "scene 'Court', which is not a demo" in printed and "Add --game FILE.py[:Scene]" in printed
    edit("version-1.replay", '"demo":""', '"demo":"trap.py"')
    code, printed = command("replay version-1.replay")
    assert code == 2 and "Unknown demo 'trap.py'" in printed
    assert not Path("sprung").exists()


def test_options_that_no_longer_fit_are_explained(command, edit):
    edit("game.py", "speed: float", "speeds: float")
    code, printed = command(SAMPLE)
    assert code == 2 and "has options that do not fit this game. Unknown option 'speed'" in printed


def test_a_crash_happens_again_until_it_is_mended(command, edit):
    edit("game.py", OBEY, at_tick_30("1 / 0"))
    for line in (RECORD, REPLAY):
        with pytest.raises(ZeroDivisionError) as caught:
            command(line)
        assert caught.value.__notes__[0] == "In system obey, at tick 30."
    assert caught.value.__notes__[-1] == "The recording crashed here too, with 'ZeroDivisionError'."
    edit("game.py", "1 / 0", "pass")
    code, printed = command(REPLAY)
    assert code == 0 and "then crashed with 'ZeroDivisionError', which no longer happens" in printed


def test_a_crash_in_the_set_up_names_the_edited_level(command):
    Path("walls.txt").write_text("x")
    with pytest.raises(ValueError, match=r"walls\.txt has been edited"):
        command(SAMPLE)


def test_a_killed_game_leaves_a_replay(command, edit):
    edit("game.py", OBEY, at_tick_30("__import__('os')._exit(9)"))
    for line in (RECORD, REPLAY):
        assert subprocess.run([sys.executable, "-B", "-m", "ecs_game", *line.split()]).returncode == 9
    edit("game.py", "__import__('os')._exit(9)", "pass")
    with Path("run.replay").open("a") as file:
        file.write('{"tick":31,"sta')
    code, printed = command(REPLAY)
    assert code == 0 and "matches: 30 ticks.\nThe recording has no end" in printed


def test_ctrl_c_finishes_a_recording_and_leaves_a_replay_undecided(command, edit):
    edit("game.py", OBEY, at_tick_30("raise KeyboardInterrupt"))
    assert command(RECORD)[0] == 130
    code, printed = command(REPLAY)
    assert code == 0 and printed.endswith("matches: 30 ticks.\n")
    command(RECORD.replace("50", "5"))
    edit("game.py", "== 30", "== 3")
    code, printed = command(REPLAY)
    assert code == 130 and "was stopped after 3 of 5 ticks, and matched so far." in printed


def test_only_a_replay_is_overwritten(command):
    before = Path("game.py").read_text()
    for name in ("game.py", "."):
        code, printed = command(RECORD.replace("run.replay", name))
        assert code == 2 and f"{name} exists and is not a replay, so it is left as it is" in printed
    assert Path("game.py").read_text() == before
    code, printed = command(RECORD.replace("run.replay", "game.py/a"))
    assert code == 2 and "cannot be written" in printed
    assert command(RECORD.replace("run.replay", "version-1.replay"))[0] == 0
    assert read_replay(Path("version-1.replay")).ticks == 50


def test_a_recording_stops_at_the_size_that_can_be_read(command, monkeypatch):
    monkeypatch.setattr(recorder, "MOST_BYTES", 2000)
    code, printed = command(RECORD)
    assert code == 0 and "run.replay: recording stops at tick" in printed and "a replay holds at most" in printed
    assert Path("run.replay").stat().st_size <= 2000
    assert command(REPLAY)[0] == 0


def test_keys_held_across_scene_changes_replay(recording):
    def listen(world):
        controls = world.resource(Input)
        return controls.axis("horizontal"), controls.just_pressed("left"), tuple(controls.pointer)

    def inner(world):
        if world.tick == 2:
            world.emit(PopScene())
        return listen(world)

    def outer(world):
        if world.tick == 1:
            world.emit(PushScene(Inner()))
        if world.tick == 4:
            world.resource(Input).press("up")
        return listen(world)

    class Inner(Scene):
        def setup(self, world):
            Doing(inner).setup(world)

    with recording(Doing(outer)) as game:
        assert game.recording
        for event in [("key", "right", 1), ("pointer", "", 5, 6), ("key", "a", 1), ("key", "a", 0), ("rest", "", 7, 8)]:
            game.feed(InputEvent(*event))
            game.tick()
        tick(game, 5)
        assert game.top.world.resource(Log).entries[-1] == (1, False, (7, 8))
    assert '"up"' not in Path("run.replay").read_text()
    assert_replay_matches("run.replay", Doing(outer))
    with pytest.raises(AssertionError, match="first differs in tick 0: resource Log"):
        assert_replay_matches("run.replay", Doing(id))


def test_the_keyboard_is_ignored_in_a_replay(recording):
    scene = Doing(lambda world: world.resource(Input).held("left"))
    with recording(scene) as game:
        game.tick()
    player = Player(read_replay(Path("run.replay")))
    game = Game(scene, tools=[player])
    game.feed(InputEvent("key", "left", 1))
    game.tick()
    assert game.recording and player.finished and not player.difference


def test_a_large_world_is_checked_less_often_and_at_its_end(recording):
    with recording(Doing(lambda world: 0, entities=2000)) as game:
        tick(game, 10)
    replay = read_replay(Path("run.replay"))
    assert list(replay.checks) == [0, 4, 8, 10]
    changed = Doing(lambda world: world.tick // 5, entities=2000)
    assert play_unseen(replay, changed).difference == "in ticks 4 to 7: resource Log"
    ending = Doing(lambda world: world.emit(PopScene()), entities=2000)
    assert play_unseen(replay, ending).difference == "in tick 0: the game ended, and the recording goes on"


def test_a_replay_serves_the_saves_that_were_read_and_writes_none(recording):
    class Disk(Tool):
        def __init__(self, **contents):
            self.files = PlayerFiles(contents)

        def open(self, game):
            game.files.player = self.files

    def use_saves(world):
        player = seat_of(world).files.player
        found = player.read("best"), player.read("absent")
        player.write("best", found[0] + b"!")
        return found

    then = Disk(best=b"\xff12", unread=b"private")
    with recording(Doing(use_saves), then) as game:
        tick(game, 2)
    assert then.files.read("best") == b"\xff12!!"
    replay = read_replay(Path("run.replay"))
    assert replay.player_files == {"best": b"\xff12"}
    for _ in range(2):
        now, player = Disk(best=b"99", absent=b"here now"), Player(replay)
        tick(Game(Doing(use_saves), tools=[now, player]), 2)
        assert player.finished and not player.difference
        assert now.files.read("best") == b"99"


def test_a_run_in_a_window_replays_with_and_without_one(recording, command, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with recording(Breakout()) as game, closing(Display(game.top.window, None)) as display:
        loop = Loop(game, display)
        for key in (pygame.K_SPACE, pygame.K_LEFT, pygame.K_p, pygame.K_p):
            pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key))
            loop.frame(0.05)
            pygame.event.post(pygame.event.Event(pygame.KEYUP, key=key))
            loop.frame(0.02)
        pygame.event.post(pygame.event.Event(pygame.QUIT))
        loop.run()
    replay = read_replay(Path("run.replay"))
    assert replay.end == "stopped" and len(replay.inputs) >= 8
    assert_replay_matches("run.replay", Breakout())
    monkeypatch.setattr("ecs_game.launch.can_show", lambda: True)
    assert command("replay run.replay --game breakout") == (0, f"run.replay matches: {replay.ticks} ticks.\n")
