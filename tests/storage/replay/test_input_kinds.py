"""Text, players and the focus in a replay."""

from dataclasses import dataclass, field

import pytest

from ecs_game import GameFileError, Input, PopScene, PushScene, Scene, Window
from ecs_game.input.events import InputEvent
from ecs_game.storage.replay.format import read_replay
from ecs_game.storage.replay.player import play_unseen


@dataclass
class Heard:
    notes: list = field(default_factory=list)


def listen(world, dt):
    controls = world.resource(Input)
    second = controls.player(2)
    note = (controls.typed, controls.composing, controls.players, second.axis("horizontal"), second.repeated("right"))
    world.resource(Heard).notes.append(note)
    if controls.focus_lost:
        world.emit(PushScene(Listening(), fade=1, carry=[Heard]))
    if controls.just_pressed("up"):
        world.emit(PopScene(result="back"))


class Listening(Scene):
    window = Window(pause_when_unfocused=True)

    def setup(self, world):
        world.add_resource(Heard())
        world.add_system(listen)


def test_text_players_and_the_focus_are_replayed(recording, folder):
    with recording(Listening()) as game:
        for event in (
            InputEvent("composing", "하"),
            InputEvent("text", "한🙂"),
            InputEvent("key", "pad_right", 1, 0, 2),
        ):
            game.feed(event)
            game.tick()
        game.set_focus(False)
        game.tick()
        game.set_focus(True)
        for event in (InputEvent("leave", player=2), InputEvent("key", "pad_up", 1, 0, 3), InputEvent("text", "!")):
            game.feed(event)
            game.tick()
        notes = game.top.world.resource(Heard).notes
    assert (notes[1][0], notes[2][2:], notes[-1][2]) == ("한🙂", ((2,), 1, True), (3,))
    assert play_unseen(read_replay(folder / "run.replay"), Listening()).verdict().endswith("matches: 7 ticks.")


@pytest.mark.parametrize("player", ["-1", '"2"', "2,2"])
def test_a_damaged_player_is_refused(recording, folder, edit, player):
    with recording(Listening()) as game:
        game.feed(InputEvent("leave", player=2))
        game.tick()
    edit("run.replay", "0.0,2]", f"0.0,{player}]")
    with pytest.raises(GameFileError, match="is not an input event"):
        read_replay(folder / "run.replay")
