import subprocess
import sys
from dataclasses import dataclass

import pytest

from ecs_game import GameFileError, Music, PlaySound, PopScene, PushScene, ReplaceScene, Scene, Volumes
from ecs_game.audio.sound_files import read_sound_file
from ecs_game.devtools.inspector.timeline import Timeline


@dataclass
class Room(Scene):
    resource: object = None

    def setup(self, world):
        if self.resource is not None:
            world.add_resource(self.resource)


def send(game, *events):
    for event in events:
        game.world.emit(event)
    game.step()


def tick(game, *events):
    for event in events:
        game.top.world.emit(event)
    game.tick()


def test_a_sound_asked_for_as_the_scene_ends_is_still_due(start, wav):
    game, sound = start(Room()), PlaySound(wav("door.wav"), 0.5)
    tick(game, sound, ReplaceScene(Room()))
    assert list(game.soundtrack.effects.values()) == [0.5]
    game.tick()
    assert game.soundtrack.effects == {}


def test_copies_of_a_sound_in_one_tick_play_once_at_the_loudest(start, wav):
    game, file = start(Room()), wav("brick.wav")
    tick(game, PlaySound(file, 0.2), PlaySound(str(file), 7), PlaySound(file, 0.4))
    assert list(game.soundtrack.effects.values()) == [1]


def test_a_sound_is_read_once_across_scenes(start, wav):
    game, file = start(Room()), wav("brick.wav")
    tick(game, PlaySound(file), ReplaceScene(Room()))
    file.unlink()
    tick(game, PlaySound(file))
    assert len(game.soundtrack.effects) == 1


def test_volumes_carry_up_down_and_across_the_stack(play):
    game = play(Room(Volumes(master=0.5)))
    send(game, PushScene(Room()))
    game.world.resource(Volumes).music = 0.25
    send(game, PopScene())
    assert game.world.resource(Volumes) == Volumes(0.5, 1, 0.25)
    send(game, PushScene(Room()))
    game.world.add_resource(Volumes(effects=0.1))
    send(game, PopScene())
    send(game, ReplaceScene(Room()))
    assert game.world.resource(Volumes) == Volumes(effects=0.1)


def test_a_restore_brings_back_the_music_but_not_the_volumes_or_a_sound(play, wav):
    calm = wav("calm.wav")
    game = play(Room(Music(calm)))
    send(game, PlaySound(calm))
    snapshot = game.world.snapshot()
    game.world.resource(Music).file = wav("boss.wav")
    game.world.resource(Volumes).master = 0.3
    game.step()
    game.world.restore(snapshot)
    game.step()
    assert (game.sounds, game.events(PlaySound)) == ({calm: 0.3}, [PlaySound(calm)])


def test_a_volume_stepped_past_its_end_stays_there():
    volumes = Volumes(master=3)
    for _ in range(10):
        volumes.music -= 0.1
        volumes.effects -= 0.3
    assert volumes == Volumes(1, 0, 0)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: PlaySound(None), "PlaySound file is None. Give a path"),
        (lambda: Music(3), "Music file is 3. Give a path"),
        (lambda: PlaySound("a.wav", "loud"), "PlaySound volume is 'loud'. Give a number from 0 to 1."),
        (lambda: Music("a.wav", None), "Music volume is None."),
        (lambda: Volumes(music=float("nan")), "Volumes.music is nan."),
    ],
)
def test_a_mistake_is_explained(mistake, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mistake()


def test_a_bare_world_says_how_to_get_volumes(world):
    with pytest.raises(KeyError, match=r"In a test, add world.add_resource\(Volumes\(\)\)"):
        world.resource(Volumes)


def test_a_missing_file_fails_with_no_speaker(play, wav):
    wrong = wav("jump.wav").with_name("jmup.wav")
    with pytest.raises(GameFileError, match=r"Did you mean 'jump\.wav'"):
        send(play(Room()), PlaySound(wrong))
    with pytest.raises(GameFileError, match=r"Did you mean 'jump\.wav'"):
        play(Room(Music(wrong)))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "it is empty"),
        (lambda data: data[:30], "it is cut short"),
        (lambda data: data[:-100], "it is cut short"),
        (lambda data: data[:40] + bytes(4), "it has no samples"),
        (lambda data: data.replace(b"fmt ", b"junk"), "it has no format"),
        (lambda data: b"OggS", "it is cut short"),
        (lambda data: b"version https://git-lfs", "it does not begin as WAV, OGG, MP3 or FLAC does"),
    ],
)
def test_a_damaged_file_fails_with_no_speaker(play, wav, damage, cause):
    file = wav("jump.wav")
    file.write_bytes(damage(file.read_bytes()))
    with pytest.raises(GameFileError, match=rf"jump\.wav is not a sound, or is damaged \({cause}\)\. Save it as"):
        send(play(Room()), PlaySound(file))


def test_a_wav_of_unknown_length_with_an_odd_chunk_is_sound(wav):
    file = wav("piped.wav")
    data = file.read_bytes()
    file.write_bytes(data[:36] + b"note\1\0\0\0x\0" + b"data\xff\xff\xff\xff" + data[44:])
    assert read_sound_file(file).data == file.read_bytes()


def test_a_headless_run_with_sound_loads_no_pygame(wav, tmp_path):
    wav("beep.wav")
    (tmp_path / "game.py").write_text(
        "import sys\n"
        "from ecs_game import Music, PlaySound, Scene\n"
        "class Noisy(Scene):\n"
        "    def setup(self, world):\n"
        "        world.add_resource(Music('beep.wav'))\n"
        "        world.emit(PlaySound('beep.wav'))\n"
        "    def status(self, world):\n"
        "        return {'pygame': 'pygame' in sys.modules}\n"
    )
    command = [sys.executable, "-m", "ecs_game", "run", tmp_path / "game.py", "--headless", "--ticks", "3"]
    assert "pygame: False" in subprocess.check_output(command, text=True)


def test_a_rewind_does_not_turn_the_volume_down_again(start):
    def turn_down(world, dt):
        world.resource(Volumes).music -= 0.1

    game = start(Room())
    game.top.world.add_system(turn_down)
    timeline = Timeline(game)
    for _ in range(5):
        timeline.note_input()
        game.tick()
        timeline.note_state()
    timeline.seek(2, lambda: None)
    timeline.seek(4, lambda: None)
    assert (game.top.world.tick, game.top.world.resource(Volumes).music) == (4, 0.5)
