"""What a test can tell of loops and music, with no audio device."""

from dataclasses import dataclass

import pytest

from ecs_game import GameFileError, Music, PopScene, PushScene, Saves, Scene, Volumes
from ecs_game.components import SoundLoop


@dataclass
class Room(Scene):
    music: Music | None = None

    def setup(self, world):
        if self.music is not None:
            world.add_resource(self.music)


def change(game, event, ticks=1):
    game.world.emit(event)
    game.step(ticks)
    return game.sounds


@pytest.mark.parametrize("stop", ["playing", "remove", "despawn", "push"])
def test_a_loop_fades_in_and_fades_out_however_it_stops(play, wav, stop):
    game, file = play(Room()), wav("engine.wav")
    ship = game.world.spawn(SoundLoop(file, 0.8, fade=1))
    for ticks, volume in ((30, 0.4), (30, 0.8), (10, 0.8)):
        game.step(ticks)
        assert game.sounds == {file: volume}
    {
        "playing": lambda: setattr(game.world.get(ship, SoundLoop), "playing", False),
        "remove": lambda: game.world.remove(ship, SoundLoop),
        "despawn": lambda: game.world.despawn(ship),
        "push": lambda: game.world.emit(PushScene(Room())),
    }[stop]()
    game.step(45)
    assert game.sounds == {file: 0.2}
    game.step(15)
    assert game.sounds == {}


def test_a_loop_is_silent_under_a_pause_screen_and_obeys_the_volumes(play, wav):
    game, file = play(Room()), wav("engine.wav")
    game.world.spawn(SoundLoop(file, 0.5))
    game.world.spawn(SoundLoop(file, 0.2))
    game.world.add_resource(Volumes(master=0.5, effects=0.5, music=0))
    assert change(game, PushScene(Room())) == {}
    assert change(game, PopScene()) == {file: 0.125}


def test_snapshots_and_saves_bring_a_loop_back(play, wav):
    game, file, saves = play(Room()), str(wav("engine.wav")), Saves("ships")
    ship = game.world.spawn(sound := SoundLoop(file, 0.5, pan=-1))
    snapshot = game.world.snapshot()
    saves.save_world(game.world, "slot")
    for come_back in (lambda: game.world.restore(snapshot), lambda: saves.load_world(game.world, "slot")):
        game.world.despawn(ship)
        game.step()
        assert game.sounds == {}
        come_back()
        game.step()
        assert (game.sounds, game.world.get(ship, SoundLoop)) == ({file: 0.5}, sound)


def test_music_cross_fades_in_the_time_of_the_new_track(play, wav):
    town, cave = wav("town.wav"), wav("cave.wav")
    game = play(Room(Music(town, fade=0.5)))
    game.step(30)
    assert change(game, PushScene(Room(Music(cave, fade=1))), 15) == {town: 0.75, cave: 0.25}
    game.step(45)
    assert game.sounds == {cave: 1}
    assert change(game, PopScene(), 15) == {town: 0.5, cave: 0.5}


def test_music_fades_into_silence_and_out_with_its_scene(play, wav):
    game, town = play(Room()), wav("town.wav")
    assert change(game, PushScene(Room(Music(town, fade=1))), 60) == {town: 1}
    assert change(game, PushScene(Room(Music(None, fade=0.5))), 15) == {town: 0.5}
    game.step(15)
    assert game.sounds == {}
    assert change(game, PopScene(), 60) == {town: 1}
    assert change(game, PopScene(), 30) == {town: 0.5}


def test_the_missing_file_of_a_silent_loop_shows_at_once(play, wav):
    game = play(Room())
    game.world.spawn(SoundLoop(wav("engine.wav").with_name("engin.wav"), playing=False))
    with pytest.raises(GameFileError, match=r"Did you mean 'engine\.wav'"):
        game.step()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: SoundLoop(None), "SoundLoop file is None. Give a path"),
        (lambda: SoundLoop("a.wav", "loud"), "SoundLoop volume is 'loud'"),
        (lambda: SoundLoop("a.wav", pan="left"), "SoundLoop pan is 'left'. Give a number from -1"),
        (lambda: SoundLoop("a.wav", fade=-1), "SoundLoop fade is -1. Give a finite number of seconds"),
        (lambda: Music("a.wav", fade=True), "Music fade is True"),
    ],
)
def test_a_mistake_is_explained(mistake, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mistake()


@pytest.mark.parametrize("field", ["volume", "pan", "fade", "file"])
def test_a_field_of_a_loop_that_is_spoilt_later_is_named(play, wav, field):
    game, loop = play(Room()), SoundLoop(wav("engine.wav"))
    game.world.spawn(loop)
    game.step()
    setattr(loop, field, None)
    with pytest.raises((TypeError, ValueError), match=f"Entity 1: SoundLoop {field} is None. Give a"):
        game.step()


def test_a_field_of_the_music_that_is_spoilt_later_is_named(play, wav):
    game = play(Room(Music(wav("tune.wav"))))
    game.world.resource(Music).volume = "loud"
    with pytest.raises(ValueError, match=r"Music volume is 'loud'. Give a number from 0 to 1"):
        game.step()
