import gc
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from PIL import Image, ImageSequence

from ecs_game import ReplaceScene, Scene, Window
from ecs_game.cli import main
from ecs_game.components import Position, Renderable, Velocity
from ecs_game.graphics.backend import pygame
from ecs_game.launch import Launch, launch
from ecs_game.runtime.gif import GifRecorder
from ecs_game.runtime.window.display import Display
from ecs_game.runtime.window.loop import Loop
from ecs_game.systems import add_standard_systems


class Slide(Scene):
    window = Window(size=(64, 32), background="navy")

    def __init__(self, speed=60, system=lambda world, dt: None):
        self.speed, self.system = speed, system

    def setup(self, world):
        add_standard_systems(world)
        world.add_system(self.system)
        world.spawn(Position(8, 16), Velocity(self.speed, 0), Renderable("orange", radius=6))
        world.spawn(Position(30, 16), Renderable("black", size=(4, 4), z=-1))


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")


def record(scene, ticks):
    launch(scene, Launch(ticks=ticks, headless=True), [GifRecorder(Path("run.gif"))])


def frames_of(path="run.gif"):
    with Image.open(path) as gif:
        assert gif.info["loop"] == 0
        return [(frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)]


def test_every_second_tick_is_kept_pixel_for_pixel_and_in_time(start):
    record(Slide(), 40)
    frames, game = frames_of(), start(Slide())
    assert len(frames) == 20
    for picture, _ in frames:
        game.tick()
        assert picture.tobytes() == pygame.image.tobytes(game.draw().surface, "RGB")
        game.tick()
    assert sum(delay for _, delay in frames[:15]) == 500


def test_a_still_picture_is_one_long_frame():
    record(Slide(speed=0), 121)
    assert [delay for _, delay in frames_of()] == [2040]


def test_in_a_window_it_follows_game_time(start):
    game = start(Slide(), tools=[GifRecorder(Path("run.gif"))])
    with closing(Display(game.top.window, (200, 200))) as display:
        loop = Loop(game, display)
        for seconds in [0] * 10 + [1 / 120] * 60:
            loop.frame(seconds)
    game.close()
    frames = frames_of()
    assert (len(frames), frames[0][0].size) == (16, (64, 32))
    assert sum(delay for _, delay in frames[:15]) == 500


def test_a_scene_of_another_size_is_fitted_in():
    class Square(Slide):
        window = Window(size=(100, 100), background="red")

    record(Slide(system=lambda world, dt: world.tick == 4 and world.emit(ReplaceScene(Square()))), 10)
    last = frames_of()[-1][0]
    assert (last.size, last.getpixel((32, 25)), last.getpixel((2, 25))) == ((64, 32), (255, 0, 0), (0, 0, 0))


def test_a_crash_keeps_the_frames_before_it():
    with pytest.raises(ZeroDivisionError):
        record(Slide(system=lambda world, dt: 1 / (10 - world.tick)), 60)
    assert len(frames_of()) == 5


def test_a_game_that_never_starts_leaves_an_older_file_alone():
    Path("run.gif").write_text("older")
    with pytest.raises(NotImplementedError):
        record(Scene(), 60)
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("run.gif", "older")]


def test_frames_go_to_the_disk_and_not_to_memory(start):
    game = start(Slide(speed=6), tools=[GifRecorder(Path("run.gif"))])
    figures = []
    for _ in range(2):
        for _ in range(250):
            game.tick()
        gc.collect()
        pictures = sum(issubclass(type(thing), Image.Image) for thing in gc.get_objects())
        figures.append((pictures, Path("run.gif.part").stat().st_size))
    (pictures, size), (later_pictures, later_size) = figures
    assert later_size > 1.5 * size
    assert later_pictures == pictures


def test_the_flag(capsys):
    assert main(["run", "sandbox", "--headless", "--ticks", "6", "--gif", "new/folder/run.GIF"]) == 0
    assert frames_of("new/folder/run.GIF")[0][0].size == (800, 600)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("run.png", "'run.png' must end in .gif"),
        ("folder.gif", "folder.gif is a folder. Name a file for the GIF."),
        ("file/run.gif", "run.gif cannot be written: "),
    ],
)
def test_a_bad_place_is_refused_before_the_run(name, message, capsys):
    Path("folder.gif").mkdir()
    Path("file").touch()
    assert main(["run", "sandbox", "--headless", "--gif", name]) == 2
    output = capsys.readouterr()
    assert message in output.err
    assert not output.out


def test_without_pillow_it_says_what_to_install():
    code = "import sys; sys.modules['PIL'] = None; from ecs_game.cli import main; sys.exit(main())"
    done = subprocess.run([sys.executable, "-c", code, "run", "sandbox", "--gif", "a.gif"], capture_output=True)
    assert done.returncode == 2
    assert (
        done.stderr.strip() == b"ecs-game: --gif needs Pillow, which is not installed. Install it: pip install pillow"
    )
