"""`ecs-game build`. One test runs PyInstaller; the others stop before it, or test one step."""

import json
import shutil
import subprocess
import sys
import wave
from pathlib import Path

import pytest

from ecs_game.cli import main
from ecs_game.cli.shipping import build, destination, freezing
from ecs_game.cli.shipping.contents import contents_of
from ecs_game.errors import UsageError
from ecs_game.graphics.backend import pygame

GAME = """
from ecs_game import Scene, read_text

class Tiny(Scene):
    def setup(self, world):
        {}
"""


def write(folder, *names, text="x"):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def earlier_build(folder):
    write(folder, "main", "_internal/old")
    destination.write_manifest(folder)


@pytest.fixture
def attempt(tmp_path, monkeypatch, capsys):
    """Gives the message of a build that must be refused before PyInstaller runs."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path / "game")
    monkeypatch.setattr(build, "find_spec", lambda name: True)
    monkeypatch.setattr(build, "freeze", lambda *arguments: pytest.fail("it reached the slow part"))

    def attempt(line="pass", target="game/tiny.py", out="out"):
        write(tmp_path, "game/tiny.py", text=GAME.format(line))
        assert main(["build", target, "--out", out]) == 2
        return capsys.readouterr().err

    return attempt


def test_without_pyinstaller_the_extra_is_named(attempt, monkeypatch):
    monkeypatch.setattr(build, "find_spec", lambda name: None)
    assert '"build" extra' in attempt()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"target": "game/tyni.py"}, "Did you mean 'tiny.py'?"),
        ({"target": "breakout"}, "is not a Python file"),
        ({"target": "licenses.py"}, "Rename the file"),
        ({"line": "read_text('levl.txt')"}, "Did you mean 'level.txt'?"),
        ({"line": "read_text('../beside.txt')"}, "outside its folder"),
        ({"line": "read_text('.env')"}, "a build leaves out such a name"),
        ({"out": "beside.txt"}, "is a file"),
        ({"out": "beside.txt/out"}, "The build was not written"),
        ({"out": "game"}, "is not empty"),
        ({"out": "."}, "is not empty"),
    ],
)
def test_a_mistake_is_reported_first(attempt, tmp_path, arguments, message):
    write(tmp_path, "beside.txt", "game/level.txt", "game/.env")
    assert message in attempt(**arguments)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["beside.txt", "game"]


def test_a_bug_gets_its_traceback_first(attempt):
    with pytest.raises(ZeroDivisionError):
        attempt("world.add_system(lambda world, dt: 1 / (world.tick - 30))")


def test_a_syntax_error_in_a_file_not_yet_imported_is_reported_first(attempt, tmp_path):
    write(tmp_path, "game/ending.py", text="\ndef (")
    assert "ending.py, line 2" in attempt()


def test_the_home_folder_is_never_shipped(attempt, tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "game")
    assert "a folder of its own" in attempt()


@pytest.mark.parametrize(("name", "message"), [("notes.txt", "was added"), ("main", "was changed")])
def test_a_build_that_somebody_has_touched_is_kept(attempt, tmp_path, name, message):
    earlier_build(tmp_path / "out")
    write(tmp_path / "out", name, text="mine")
    assert f"{name} {message}" in attempt()
    assert (tmp_path / "out" / name).read_text() == "mine"


def test_a_failure_of_pyinstaller_leaves_the_earlier_build(attempt, tmp_path, monkeypatch):
    earlier_build(tmp_path / "out")
    monkeypatch.setattr(build, "freeze", freezing.freeze)
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: subprocess.CompletedProcess([], 1, "", "no objdump"))
    assert "It said:\nno objdump" in attempt()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game", "out"]
    assert (tmp_path / "out/_internal/old").exists()


def test_a_result_that_does_not_start_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: subprocess.CompletedProcess([], 1, "", "No module"))
    with pytest.raises(UsageError, match="add an import statement"):
        build.require_starts(tmp_path / "main", tmp_path)


def test_only_the_game_and_its_assets_are_taken(tmp_path):
    taken = ["art/key.png", "levels/build/1.txt", "levels/secrets.tmx", "main.py"]
    write(tmp_path, *taken, ".env", "prod.env", "art/.git/HEAD", "art/sign.PEM", "id_rsa", "secrets.toml", "game.zip")
    write(tmp_path, "tests/a.png", "test_a.py", "tools/pyvenv.cfg", "__pycache__/a.pyc", "dist/a", "out/a")
    earlier_build(tmp_path / "last week")
    for name, target in (("loop", "."), ("broken", "nothing"), ("harmless.txt", ".env")):
        (tmp_path / name).symlink_to(target)
    assert [path.as_posix() for path in contents_of(tmp_path, tmp_path / "out").files] == taken


def test_imports_are_found_at_any_depth(tmp_path):
    write(tmp_path, "a.py", text="import mine.b, pygame.surfarray\ndef f():\n    from xml.dom import minidom as m")
    statements = {statement for _, statement in freezing.imports_in([tmp_path / "a.py"], ["mine"])}
    assert statements == {"import pygame.surfarray", "import numpy", "from xml.dom import minidom"}


def test_a_game_that_uses_arrays_gets_numpy(tmp_path):
    write(tmp_path, "a.py", text="def f(world):\n    with world.arrays(int): pass")
    assert freezing.imports_in([tmp_path / "a.py"]) == {("numpy", "import numpy")}


def test_a_generated_game_runs_elsewhere_without_its_source(tmp_path):
    pytest.importorskip("PyInstaller", reason='needs PyInstaller, from the "build" extra')
    game = tmp_path / "my game"
    assert main(["new", str(game)]) == 0
    write(game, "level.txt", ".env", text="300")
    picture = pygame.Surface((8, 8))
    picture.fill("magenta")
    pygame.image.save(picture, game / "hero.png")
    with wave.open(str(game / "beep.wav"), "wb") as sound:
        sound.setparams((1, 2, 22050, 0, "NONE", ""))
        sound.writeframes(bytes(2000))
    scene, line = game / "scenes/arena.py", "        spawn_field(world)\n"
    additions = (
        "        import colorsys, ecs_game, ecs_game.components as parts\n"
        "        place = parts.Position(int(ecs_game.read_text('level.txt')), 200)\n"
        "        world.spawn(place, parts.Renderable(image='hero.png', z=99))\n"
        "        world.emit(ecs_game.PlaySound('beep.wav'))\n"
    )
    scene.write_text(scene.read_text().replace(line, line + additions))
    earlier_build(game / "out")
    command, flags = (
        [sys.executable, "-m", "ecs_game"],
        ["--headless", "--json", "--autoplay", "--ticks", "90", "--set", "mines=5"],
    )
    expected = json.loads(subprocess.check_output([*command, "run", "main.py", *flags], cwd=game))
    subprocess.run([*command, "build", "main.py", "--out", "out"], cwd=game, check=True)
    moved = (game / "out").rename(tmp_path / "moved")
    shutil.rmtree(game)

    executable = moved / freezing.executable_name("main")
    output = subprocess.check_output([executable, *flags, "--screenshot", "a.png"], cwd=tmp_path, env={})
    assert json.loads(output) == expected
    assert pygame.image.load(tmp_path / "a.png").get_at((300, 200)) == pygame.Color("magenta")
    typo = subprocess.run([executable, "--sede"], env={}, capture_output=True, text=True)
    assert (typo.returncode, "Did you mean '--seed'?" in typo.stderr) == (2, True)
    assert not [*moved.rglob(".env"), *moved.rglob("test_arena.py"), *moved.glob("_internal/old")]
    assert list(moved.glob("licenses/pygame*/*"))
    destination.require_replaceable(moved)  # playing it has added nothing
