"""Each kind of file, end to end through the command line, as people really name it and save it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ecs_game import launch
from ecs_game.cli import main
from ecs_game.files.disk import DiskFiles
from ecs_game.graphics.backend import pygame

FOLDER = "Zoë's jeux 日本 [1]"
GAME = """
from dataclasses import dataclass

from ecs_game import Saves, Scene, Tile, Window
from ecs_game.systems import add_standard_systems, spawn_text_map, spawn_tiled_map


@dataclass
class Settings:
    name: str = "Zoë"
    volume: float = 0.5


SAVES = Saves("cave", [Settings])


class Cave(Scene):
    window = Window(size=(32, 32))

    def setup(self, world):
        add_standard_systems(world)
        spawn_text_map(world, "grotte é.txt", {"é": Tile("pierre é.png", solid=True), ".": None}, 8)
        spawn_tiled_map(world, "carte é.tmx")
        spawn_tiled_map(world, "carte é.tmj")
        if SAVES.exists(world, "world"):
            SAVES.load_world(world, "world")
        else:
            world.add_resource(Settings("Åsa 日本", 0.25))
            SAVES.write(world, "settings", world.resource(Settings))
            SAVES.save_world(world, "world")
        world.add_resource(SAVES.read(world, "settings", Settings()))

    def status(self, world):
        return vars(world.resource(Settings))
"""
TMX = """<?xml version="1.0" encoding="UTF-8"?>
<map width="2" height="1" tilewidth="8" tileheight="8">
 <tileset firstgid="1" name="é" tilewidth="8" tileheight="8" tilecount="1" columns="1">
  <image source="pierre é.png" width="8" height="8"/>
 </tileset>
 <layer name="sol é" width="2" height="1"><data encoding="csv">
0,1
</data></layer>
</map>
"""
TMJ = """{"type": "map", "width": 3, "height": 1, "tilewidth": 8, "tileheight": 8,
"tilesets": [{"firstgid": 1, "name": "é", "tilewidth": 8, "tileheight": 8, "tilecount": 1, "columns": 1,
"image": "pierre é.png", "imagewidth": 8, "imageheight": 8}],
"layers": [{"type": "tilelayer", "name": "sol é", "width": 3, "height": 1, "data": [0, 0, 1]}]}
"""
TEXTS = {"grotte é.txt": "...\né.é\n", "carte é.tmx": TMX, "carte é.tmj": TMJ, "niveau é.txt": "# été\n2 3\n4 5x2\n"}
CAVE = ["run", f"{FOLDER}/jeu é.py", "--ticks", "2", "--json"]
BREAKOUT = ["run", "breakout", "--seed", "0", "--ticks", "2", "--json", "--set", f"level={FOLDER}/niveau é.txt"]
PLATFORMER = ["run", "platformer", "--ticks", "2", "--json", "--set", f"level={FOLDER}/grotte é.txt"]
REPLAY_FILE, SETTINGS, WORLD = f"{FOLDER}/partie é.replay", f"{FOLDER}/cave/settings.json", f"{FOLDER}/cave/world.json"
REPLAY = ["replay", REPLAY_FILE, "--game", CAVE[1], "--headless"]

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's locales, limits and data folder")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The game's folder. Games run here open an unseen window, and keep their saves in it."""
    folder = tmp_path / FOLDER
    folder.mkdir()
    for name, text in (TEXTS | {"jeu é.py": GAME}).items():
        (folder / name).write_text(text, encoding="utf-8")
    stone = pygame.Surface((8, 8))
    stone.fill("tan")
    pygame.image.save(stone, folder / "pierre é.png")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(launch, "can_show", lambda: True)
    monkeypatch.setattr(launch, "files_for_a_window", lambda: DiskFiles(folder))
    yield folder
    for name in [name for name in sys.modules if "jeu é" in name]:
        del sys.modules[name]


@pytest.fixture
def command(capsys):
    def command(*arguments, code=0):
        given, printed = main(arguments), capsys.readouterr()
        assert given == code, printed.err
        return printed.err if code else printed.out

    return command


def reordered(text):
    """Every JSON object in a text with its keys backwards, and laid out anew."""
    decoder, values = json.JSONDecoder(object_pairs_hook=lambda pairs: dict(reversed(pairs))), []
    while text := text.lstrip():
        value, end = decoder.raw_decode(text)
        values.append(json.dumps(value, indent="\t", ensure_ascii=False))
        text = text[end:]
    return "\n".join(values)


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8-sig", "\r\n"), ("utf-8", "\r"), ("utf-16", "\r\n"), ("utf-16-be", "\n")]
)
def test_files_read_the_same_however_they_were_saved(command, folder, encoding, line_end):
    def play_all():
        reports = [command(*CAVE, "--screenshot", "last.png"), command(*BREAKOUT), command(*REPLAY)]
        return reports, Path("last.png").read_bytes()

    command(*CAVE)
    command(*CAVE, "--record", REPLAY_FILE)
    before = play_all()
    assert json.loads(before[0][0])["status"] == {"name": "Åsa 日本", "volume": 0.25}
    for path in [*map(folder.joinpath, TEXTS), *map(Path, (REPLAY_FILE, SETTINGS, WORLD))]:
        text = path.read_text(encoding="utf-8")
        is_json = text.startswith("{") and path.suffix != ".tmj"  # a replay notes when a map's text is edited
        path.write_text(reordered(text) if is_json else text, encoding=encoding, newline=line_end)
    assert play_all() == before
    (folder / "carte é.tmj").write_text(reordered(TMJ), encoding=encoding, newline=line_end)
    assert command(*CAVE) == before[0][0]


@pytest.mark.parametrize("name", [*TEXTS, "cave/settings.json", "cave/world.json"])
def test_a_windows_code_page_is_named_as_the_cause(command, folder, name):
    command(*CAVE)
    text = (folder / name).read_text(encoding="utf-8")
    (folder / name).write_text(text, encoding="cp1252", errors="replace")
    said = command(*BREAKOUT if "niveau" in name else CAVE, code=2)
    assert name in said and "Save it as UTF-8" in said


@pytest.mark.parametrize(
    ("name", "arguments", "megabytes"),
    [
        ("niveau é.txt", BREAKOUT, 256),
        ("grotte é.txt", PLATFORMER, 256),
        ("carte é.tmx", ["map", f"{FOLDER}/carte é.tmx"], 256),
        ("carte é.tmj", CAVE, 256),
        ("cave/settings.json", CAVE, 256),
        ("cave/world.json", CAVE, 256),
        ("partie é.replay", REPLAY, 128),
    ],
)
def test_an_oversized_file_is_refused(command, folder, name, arguments, megabytes):
    command(*CAVE)
    with (folder / name).open("ab") as file:
        file.truncate(megabytes * 2**20 + 1)
    said = command(*arguments, code=2)
    assert name in said and f"larger than {megabytes} MB" in said


@pytest.mark.parametrize("depth", [65, 100_000])
@pytest.mark.parametrize(
    "name", ["carte é.tmx", "carte é.tmj", "cave/settings.json", "cave/world.json", "partie é.replay"]
)
def test_a_deeply_nested_file_is_refused(command, folder, name, depth):
    command(*CAVE, "--record", REPLAY_FILE)
    text, inner = (folder / name).read_text(encoding="utf-8"), depth - 1
    if name.endswith(".tmx"):
        text = text.replace("</map>", "<group>" * inner + "</group>" * inner + "</map>")
    else:
        text = text.replace(",", ',"extra":' + "[" * inner + "]" * inner + ",", 1)
    (folder / name).write_text(text, encoding="utf-8")
    said = command(*REPLAY if "replay" in name else CAVE, code=2)
    assert name in said and "nested more than 64 deep" in said


@pytest.mark.parametrize(
    ("arguments", "parts", "cause"),
    [
        (BREAKOUT, [("\n", 1_000_000), ("2", 1)], "has over 1,000,000 characters"),
        (PLATFORMER, [("G\n", 65_537)], "has 65,537 rows, and a text map may have 65,536"),
        (PLATFORMER, [("G", 4097), ("\nG", 4095)], "has 16,781,312 cells, and a text map may have 16,777,216"),
        (PLATFORMER, [("C", 1_000_001)], "has 1,000,001 things to spawn, and a text map may have 1,000,000"),
    ],
)
def test_a_small_file_cannot_ask_for_a_vast_level(command, arguments, parts, cause):
    path = Path(arguments[-1].removeprefix("level="))
    path.write_text("".join(text * times for text, times in parts))
    assert f"{path} {cause}" in command(*arguments, code=2)


def in_a_process(prelude, *arguments, **environment):
    """Run the command as a player would, in an unseen window, and with only these variables."""
    program = f"""
import sys
from ecs_game import launch
from ecs_game.cli import main
launch.can_show = lambda: True
{prelude}
sys.exit(main())
"""
    kept = {name: value for name, value in os.environ.items() if name.startswith(("SDL_", "PYTHONPATH", "LD_"))}
    command = [sys.executable, "-B", "-c", program, *arguments]
    return subprocess.run(command, env=kept | environment, capture_output=True, encoding="utf-8", timeout=120)


@linux_only
@pytest.mark.parametrize("variable", ["LANG", "LC_ALL"])
def test_accents_and_spaces_in_the_c_locale(folder, variable):
    pytest.importorskip("PIL")

    def play(*arguments):
        return in_a_process("", *arguments, HOME=str(folder), **{variable: "C"})

    done = play(*CAVE, "--record", REPLAY_FILE, "--gif", f"{FOLDER}/é é.gif", "--screenshot", f"{FOLDER}/é é.png")
    assert done.returncode == 0, done.stderr
    assert pygame.image.load(folder / "é é.png").get_at((4, 12)) == pygame.Color("tan")
    assert (folder / "é é.gif").exists()
    assert "Åsa 日本" in (folder / ".local/share/ecs-game/cave/settings.json").read_text(encoding="utf-8")
    shutil.move(folder, "déplacé ici")
    done = play(*(argument.replace(FOLDER, "déplacé ici") for argument in REPLAY))
    assert "name: Åsa 日本" in done.stdout and "déplacé ici/partie é.replay matches" in done.stdout, done.stderr


NO_ACCOUNT = "import pwd; pwd.getpwuid = {}.__getitem__"


@linux_only
def test_a_user_with_no_home_can_play_and_is_told_that_nothing_is_saved(tmp_path):
    done = in_a_process(NO_ACCOUNT, *BREAKOUT)
    assert done.returncode == 0, done.stderr
    done = in_a_process(NO_ACCOUNT + "\nimport ecs_game; ecs_game.Saves('cave').folder", *CAVE)
    assert done.returncode == 2
    assert "cave/settings.json cannot be written: this user has no home folder. Set HOME" in done.stderr
    assert list(tmp_path.iterdir()) == [tmp_path / FOLDER]


@linux_only
def test_a_recording_that_fills_the_disk_stops_and_what_there_is_matches(command):
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))"
    arguments = ["run", "boxes", "--headless", "--autoplay", "--ticks", "200", "--json"]
    done = in_a_process(full, *arguments, "--record", "run.replay")
    assert (done.returncode, done.stdout) == (0, command(*arguments))
    assert done.stderr.startswith("run.replay: recording stops at tick ")
    assert done.stderr.endswith(": File too large. The game goes on.\n") and done.stderr.count("\n") == 1
    ticks = int(done.stderr.split()[5].rstrip(":"))
    said = command("replay", "run.replay", "--headless")
    assert 10 < ticks < 200 and "the file is cut short" in said
    assert any(f"matches: {whole} ticks" in said for whole in (ticks - 1, ticks))
