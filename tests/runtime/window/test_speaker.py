"""SDL's `disk` driver writes what a device would play to a file, and these tests read it."""

import os
import time
from array import array
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby

import pygame
import pytest

from ecs_game import GameFileError, Music, PlaySound, PopScene, PushScene, ReplaceScene, Scene, Volumes
from ecs_game.devtools.inspector.timeline import Timeline
from ecs_game.runtime.game import Game
from ecs_game.runtime.window.speaker import VOICES, Speaker

PATIENCE = 30  # seconds; only a failing test waits this long


@dataclass
class Room(Scene):
    music: Music | None = None

    def setup(self, world):
        if self.music is not None:
            world.add_resource(self.music)


class Listener:
    def __init__(self, game, file):
        self.game, self.file = game, file

    def send(self, *events):
        for event in events:
            self.game.top.world.emit(event)
        self.game.tick()

    def levels(self):
        """Each level heard so far, in turn, to the nearest 500."""
        if os.name == "nt":
            pytest.skip("on Windows, SDL lets nobody read the file while it writes it")
        data = self.file.read_bytes()
        samples = array("h", data[: len(data) // 4 * 4])[::64]
        return [level for level, _ in groupby(round(sample / 500) * 500 for sample in samples)]

    def wait_for(self, *ending):
        deadline = time.monotonic() + PATIENCE
        while tuple(self.levels()[-len(ending) :]) != ending:
            assert time.monotonic() < deadline, self.levels()
            time.sleep(0.01)

    def heard(self):
        return [level for level in self.levels() if level]


@pytest.fixture
def ear(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "output.raw"))
    pygame.mixer.quit()
    with closing(Game(Room())) as game, closing(Speaker(game)) as speaker:
        game.tools.append(speaker)
        yield Listener(game, tmp_path / "output.raw")


def test_the_mixer_opens_at_the_first_sound_which_plays_once_at_its_volume(ear, wav):
    ear.send(PushScene(Room(Music(None))))
    assert pygame.mixer.get_init() is None
    ear.game.top.world.add_resource(Volumes(master=0.5, effects=0.5, music=0))
    ear.send(PlaySound(wav("beep.wav", 16000), 0.5))
    ear.wait_for(2000, 0)
    assert ear.heard() == [2000]


def test_a_change_of_volume_reaches_what_is_playing(ear, wav):
    ear.send(PushScene(Room(Music(wav("tune.wav", 8000), 0.5))), PlaySound(wav("long.wav", 2000, seconds=PATIENCE)))
    ear.wait_for(6000)
    volumes = ear.game.top.world.resource(Volumes)
    for name, level in (("music", 4000), ("effects", 3000), ("master", 1500)):
        setattr(volumes, name, 0.5)
        ear.send()
        ear.wait_for(level)


def test_a_track_goes_on_through_scene_changes_and_waits_under_silence(ear, wav):
    tune = wav("tune.wav", 1000, *[3000] * 600)  # only its start is at 1000, so a restart shows
    ear.send(PushScene(Room(Music(tune))))
    ear.wait_for(1000, 3000)
    for change in (PushScene(Room()), PopScene(), ReplaceScene(Room(Music(str(tune)))), PushScene(Room(Music(None)))):
        ear.send(change)
    ear.wait_for(3000, 0)
    ear.send(PopScene())
    ear.wait_for(0, 3000)
    ear.send(PopScene())
    ear.wait_for(3000, 0)
    ear.send(PushScene(Room(Music(tune))))
    ear.wait_for(1000, 3000)
    assert ear.heard() == [1000, 3000, 3000, 1000, 3000]


def test_a_track_loops_unless_told_not_to(ear, wav):
    ear.send(PushScene(Room(Music(wav("jingle.wav", 5000), loop=False))))
    ear.wait_for(5000, 0)
    ear.send()
    ear.send(PushScene(Room(Music(wav("tune.wav", 1000, 2000)))))
    ear.wait_for(2000, 1000, 2000)
    assert ear.heard()[:4] == [5000, 1000, 2000, 1000]


def test_one_sound_too_many_cuts_off_the_oldest(ear, wav):
    loud, hush = wav("loud.wav", 4000, seconds=PATIENCE), wav("hush.wav", 0, seconds=PATIENCE)
    ear.send(PlaySound(loud))
    for _ in range(VOICES - 1):
        ear.send(PlaySound(hush))
    ear.wait_for(4000)
    ear.send(PlaySound(wav("last.wav", 1000)))
    ear.wait_for(1000, 0)


def test_a_rewind_is_silent(ear, wav):
    beep, ticks = wav("beep.wav", 2000), []

    def beep_once(world, dt):
        ticks.append(world.tick)
        if world.tick == 2:
            world.emit(PlaySound(beep))

    ear.game.top.world.add_system(beep_once)
    timeline = Timeline(ear.game)
    for _ in range(6):
        timeline.note_input()
        ear.send()
        timeline.note_state()
    ear.wait_for(2000, 0)
    timeline.seek(3, lambda: None)
    timeline.go_on()
    ear.send(PlaySound(wav("end.wav", 500)))
    ear.wait_for(500, 0)
    assert (ticks.count(2), ear.heard()) == (2, [2000, 500])


def test_with_no_audio_device_the_game_runs_silently_with_one_warning(ear, wav, monkeypatch, capsys):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    ear.send(PushScene(Room(Music(wav("tune.wav")))))
    for _ in range(10):
        ear.send(PlaySound(wav("beep.wav")))
    (warning,) = capsys.readouterr().err.splitlines()
    assert warning.startswith("No audio device could be opened (")
    assert (ear.game.ticks, pygame.mixer.get_init()) == (11, None)


@pytest.mark.parametrize("use", [PlaySound, lambda file: PushScene(Room(Music(file)))])
def test_damage_that_only_the_decoder_finds_names_the_file(ear, tmp_path, use):
    (tmp_path / "tune.ogg").write_bytes(b"OggS" + bytes(200))
    with pytest.raises(GameFileError, match=r"tune\.ogg is not a sound, or is damaged"):
        ear.send(use(tmp_path / "tune.ogg"))
