"""Where a game's files are looked for, however it is started, and that each is read once."""

import os
import shutil
from pathlib import Path

import pygame
import pytest
from processes import python

from ecs_game import GameFileError, ReplaceScene, Scene, Window, read_text
from ecs_game.components import Label, Position, Renderable
from ecs_game.files.game import GameFiles
from ecs_game.scenes import Menu
from ecs_game.systems import add_standard_systems
from ecs_game.testing.folders import folder_of_test

SCENE = """
from ecs_game import Scene, read_text, run

class Reader(Scene):
    def setup(self, world):
        assert read_text("data/note.txt") == "here"

if __name__ == "__main__":
    run(Reader())
"""

TESTS = """
from {module} import Reader

class Variant(Reader):
    pass

def test_with_play(play):
    play(Reader())

def test_with_a_scene_of_the_tests_own(play):
    play(Variant())

def test_with_a_bare_world(world):
    Reader().setup(world)
"""


def write(path, text=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


@pytest.fixture
def game(tmp_path):
    write(tmp_path / "game/data/note.txt", "here")
    return tmp_path / "game"


def test_a_single_file_finds_its_files_from_another_folder(game, tmp_path):
    write(game / "reader.py", SCENE)
    write(game / "test_reader.py", TESTS.format(module="reader"))
    assert "scene: reader" in python("game/reader.py", cwd=tmp_path)
    assert "scene: reader" in python("-m", "ecs_game", "run", "game/reader.py", "--ticks", "1", cwd=tmp_path)
    assert "3 passed" in python("-m", "pytest", "game/test_reader.py", cwd=tmp_path)


def test_a_generated_game_finds_its_files_from_another_folder(tmp_path):
    python("-m", "ecs_game", "new", "game", cwd=tmp_path)
    game = tmp_path / "game"
    write(game / "data/note.txt", "here")
    write(game / "scenes/reader.py", SCENE)
    write(game / "main.py", "from ecs_game import run\nfrom scenes.reader import Reader\nrun(Reader())")
    write(game / "tests/levels/test_reader.py", TESTS.format(module="scenes.reader"))
    assert "scene: reader" in python("game/main.py", cwd=tmp_path)
    assert "scene: reader" in python("-m", "scenes.reader", cwd=game)
    assert "3 passed" in python("-m", "pytest", "game/tests/levels", cwd=tmp_path)


def test_a_tests_folder_far_above_a_game_is_not_the_games(tmp_path):
    assert folder_of_test(tmp_path / "tests/pong/test_pong.py") == tmp_path / "tests/pong"
    assert folder_of_test(tmp_path / "pong/tests/test_pong.py") == tmp_path / "pong"


def test_a_test_that_changes_the_working_folder_reads_from_there(world, game, monkeypatch):
    monkeypatch.chdir(game)
    assert read_text("data/note.txt") == "here"


def test_a_demo_started_from_the_menu_finds_its_files(start, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    menu = start(Menu(), autoplay=True)
    while not menu.files.opened and menu.ticks < 600:
        menu.tick()
    assert menu.files.opened and all(path.is_file() for path in menu.files.opened)


@pytest.fixture(params=["as it is", "blind to case"])
def file_system(request, monkeypatch):
    """The second kind opens a path in any letter case, as Windows and macOS do."""
    if request.param == "as it is":
        return
    real_names = os.listdir

    def respelt(path):
        found = Path(path.absolute().anchor)
        for part in path.absolute().parts[1:]:
            names = real_names(found) if os.path.isdir(found) else []  # noqa: PTH112 - Path.stat is patched
            found /= next((name for name in names if name.lower() == part.lower()), part)
        return found

    for name in ("open", "stat", "iterdir"):
        real = getattr(Path, name)
        monkeypatch.setattr(Path, name, lambda path, *args, real=real, **more: real(respelt(path), *args, **more))
    assert Path(__file__.upper()).read_bytes()


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("data/Note.txt", "data/Note.txt: 'Note.txt' is spelt 'note.txt' in .*data. Make the letter case the same"),
        ("data/note.TXT", "'note.TXT' is spelt 'note.txt'"),
        ("DATA/note.txt", "'DATA' is spelt 'data'"),
        ("../Game/data/note.txt", "'Game' is spelt 'game'"),
        ("{game}/Data/note.txt", "'Data' is spelt 'data'"),
    ],
)
def test_the_wrong_letter_case_is_refused_in_any_part_of_a_path(game, file_system, path, message):
    with GameFiles(game).in_use():
        assert read_text("data/../data/note.txt") == "here"
        with pytest.raises(GameFileError, match=message):
            read_text(path.format(game=game))


@pytest.mark.parametrize("file_system", ["blind to case"], indirect=True)
def test_the_way_to_the_games_folder_may_be_typed_in_any_case(game, file_system):
    with GameFiles(game.with_name("GAME")).in_use():
        assert read_text("data/note.txt") == "here"


def test_images_and_fonts_are_read_once_across_scenes(play, tmp_path):
    image, font = tmp_path / "hero.png", tmp_path / "font.ttf"
    surface = pygame.Surface((4, 4))
    surface.fill("red")
    pygame.image.save(surface, image)
    shutil.copy(Path(pygame.__file__).with_name(pygame.font.get_default_font()), font)

    class Small(Scene):
        window = Window(size=(80, 60))

        def setup(self, world):
            add_standard_systems(world)
            world.spawn(Position(4, 4), Renderable(image=image))
            world.spawn(Position(40, 40), Label(type(self).__name__, font=font, size=self.window.size[1] // 6))

    class Large(Small):
        window = Window(size=(160, 120))

    game = play(Small())
    game.frame()
    image.unlink()
    font.unlink()
    for scene in (Small(), Large()):
        game.world.emit(ReplaceScene(scene))
        game.step()
        assert game.frame().get_at((4, 4)) == pygame.Color("red")
