"""SDL's `disk` driver writes what a device would play to a file, and these tests read it."""

import os
import time
from array import array
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby

import pygame
import pytest

from ecs_game import GameFileError, Music, PlaySound, PopScene, PushScene, ReplaceScene, Scene, Volumes, Window
from ecs_game.components import SoundLoop
from ecs_game.devtools.inspector.timeline import Timeline
from ecs_game.runtime.game import Game
from ecs_game.runtime.window.mixer import EFFECT_CHANNELS, LOOP_CHANNELS
from ecs_game.runtime.window.speaker import Speaker

PATIENCE = 30  # seconds; only a failing test waits this long


@dataclass
class Room(Scene):
    music: Music | None = None
    window = Window(pause_when_unfocused=True)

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

    def samples(self, side=0):
        if os.name == "nt":
            pytest.skip("on Windows, SDL lets nobody read the file while it writes it")
        data = self.file.read_bytes()
        return array("h", data[: len(data) // 4 * 4])[side::2]

    def levels(self, side=0):
        """Each level heard so far, in turn, to the nearest 500."""
        return [level for level, _ in groupby(round(sample / 500) * 500 for sample in self.samples(side)[::32])]

    def wait_for(self, *ending, side=0):
        self.wait_until(lambda: tuple(self.levels(side)[-len(ending) :]) == ending)

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.levels()
            time.sleep(0.01)

    def frame(self):
        for tool in self.game.tools:
            tool.before_frame(0)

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
    for _ in EFFECT_CHANNELS[1:]:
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


def test_a_loop_has_no_gap_and_stops_with_its_entity(ear, wav):
    engine = ear.game.top.world.spawn(SoundLoop(wav("engine.wav", 2000, 4000, seconds=0.01)))
    ear.send()
    ear.wait_until(lambda: len(ear.heard()) > 20)
    ear.game.top.world.despawn(engine)
    ear.send()
    ear.wait_for(0)
    runs = [len(list(run)) for _, run in groupby(ear.samples())]
    assert set(runs[1:-2]) == {441}


def test_a_loop_is_panned_from_its_first_sample_and_follows_its_fields(ear, wav):
    ear.game.top.world.spawn(sound := SoundLoop(wav("engine.wav", 8000), 0.5, pan=1))
    ear.send()
    ear.wait_for(4000, side=1)
    assert not any(ear.samples(side=0))
    sound.pan = -0.5
    ear.send()
    ear.wait_for(2000, side=1)
    ear.wait_for(4000, side=0)


def test_a_loop_fades_in_and_out(ear, wav):
    ear.game.top.world.spawn(sound := SoundLoop(wav("engine.wav", 8000), fade=4 / 60))
    levels = [2000, 4000, 6000, 8000, 6000, 4000, 2000]
    for number, level in enumerate([*levels, 0]):
        sound.playing = number < 4
        ear.send()
        ear.wait_for(level)
    assert ear.heard() == levels


def test_no_effect_cuts_off_a_loop_and_the_loudest_loops_are_heard(ear, wav):
    hush = wav("hush.wav", 0, seconds=1)
    for _ in LOOP_CHANNELS:
        ear.game.top.world.spawn(SoundLoop(hush, 0.5))
    ear.game.top.world.spawn(SoundLoop(wav("engine.wav", 3000)))
    for _ in range(len(EFFECT_CHANNELS) + 1):
        ear.send(PlaySound(hush))
    ear.send(PlaySound(wav("beep.wav", 1000)))
    ear.wait_for(4000, 3000)


@pytest.mark.parametrize("seconds", [0.01, 8], ids=["short", "long"])
def test_two_tracks_are_heard_together_in_a_cross_fade(ear, wav, seconds):
    ear.send(PushScene(Room(Music(wav("town.wav", 16000)))))
    ear.wait_for(16000)
    ear.send(PushScene(Room(Music(wav("cave.wav", 4000, seconds=seconds), fade=4 / 60))))
    for level in (13000, 10000, 7000):
        ear.wait_for(level)
        ear.send()
    ear.wait_for(4000)
    ear.send(PushScene(Room(Music(None))))
    ear.wait_for(0)
    ear.send(PopScene())
    ear.wait_for(0, 1000)


def test_a_long_track_goes_on_past_its_opening_even_if_the_ticks_stop(ear, wav):
    ear.send(PushScene(Room(Music(wav("town.wav", 0)))))
    ear.send(PushScene(Room(Music(wav("cave.wav", 2000, 4000, 4000, seconds=1.6), fade=2 / 60))))
    ear.wait_until(lambda: ear.frame() or ear.levels()[-1:] == [2000])


def test_all_sound_waits_while_the_game_does_not_have_the_focus(ear, wav):
    ear.send(PushScene(Room(Music(wav("tune.wav", 1000)))), PlaySound(wav("long.wav", 2000, seconds=PATIENCE)))
    ear.game.top.world.spawn(SoundLoop(wav("engine.wav", 4000)))
    for is_focused, level in ((True, 7000), (False, 0), (True, 7000)):
        ear.game.set_focus(is_focused)
        ear.send()
        ear.frame()
        ear.wait_for(level)
