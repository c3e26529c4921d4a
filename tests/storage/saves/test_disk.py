"""Real files: kills, full disks, and which runs may touch them."""

import json
import os
import shutil
import signal
import subprocess
import sys

import pytest

from ecs_game import GameFileError, Saves
from ecs_game.files.disk import files_for_a_window
from ecs_game.files.player import PlayerFiles

SAVES = Saves("game")
PRELUDE = """
import os, resource, signal, sys
from pathlib import Path
from ecs_game import GameFileError, Saves, World
from ecs_game.files.disk import DiskFiles
from ecs_game.runtime.seats import seat_of
world, saves = World(), Saves("game")
seat_of(world).files.player = DiskFiles(Path(sys.argv[1]))
saves.write(world, "slot", "old")
"""
COUNTER = """
from ecs_game import Quit, Saves, Scene
SAVES = Saves("game")
class Counter(Scene):
    def setup(self, world):
        world.add_resource([SAVES.read(world, "runs", 0) + 1])
        SAVES.write(world, "runs", world.resource(list)[0])
    def status(self, world):
        return {"run": world.resource(list)[0]}
"""

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits, mounts and data folder")


def run(*command, **options):
    return subprocess.run([*map(str, command)], capture_output=True, text=True, timeout=60, **options)


@linux_only
def test_a_kill_in_mid_write_leaves_the_previous_save_whole(world, disk, tmp_path):
    dying = """
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)  # the kernel kills it as its file reaches the limit
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))
saves.write(world, "slot", "new" * 10_000)
"""
    assert run(sys.executable, "-Bc", PRELUDE + dying, tmp_path).returncode == -signal.SIGXFSZ
    [draft] = disk.path.glob(".*.draft")
    assert draft.stat().st_size == 5000
    assert SAVES.read(world, "slot", "") == "old"
    SAVES.write(world, "slot", "newer")
    assert draft.exists()
    os.utime(draft, (0, 0))
    SAVES.write(world, "slot", "newest")
    assert list(disk.path.iterdir()) == [disk["slot"]]


@linux_only
def test_a_full_disk_leaves_the_previous_save_whole(tmp_path):
    mounted = ["unshare", "-Urm", "sh", "-c", 'mount -t tmpfs -o size=16k tmpfs "$0" && exec "$@"', tmp_path]
    if not shutil.which("unshare") or run(*mounted, "true").returncode:
        pytest.skip("a small private tmpfs cannot be mounted here")
    filling = """
try:
    saves.write(world, "slot", "new" * 10_000)
except GameFileError as error:
    print(error, saves.read(world, "slot", ""), *os.listdir(sys.argv[1] + "/game"), sep="|", end="")
"""
    assert run(*mounted, sys.executable, "-c", PRELUDE + filling, tmp_path).stdout.split("|") == [
        "game/slot.json cannot be written: No space left on device. Any earlier save is unharmed. "
        "Free some space or check the folder's permissions, and try again.",
        "old",
        "slot.json",
    ]


def test_a_failure_as_late_as_the_flush_loses_nothing(world, disk, monkeypatch):
    def fail(handle):
        raise OSError(28, "No space left on device")

    SAVES.write(world, "slot", "old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(GameFileError, match="cannot be written: No space left on device"):
        SAVES.write(world, "slot", "new")
    assert SAVES.read(world, "slot", "") == "old"
    assert list(disk.path.iterdir()) == [disk["slot"]]


def test_a_file_that_cannot_be_read_is_not_taken_for_a_missing_one(world, disk):
    disk["slot"].mkdir()
    assert SAVES.exists(world, "slot")
    for call in (SAVES.read, SAVES.write):
        with pytest.raises(GameFileError, match=r"game/slot.json cannot be read: .*\. Check the file and its perm"):
            call(world, "slot", [])


@linux_only
def test_a_link_stays_a_link(world, disk, tmp_path):
    disk["slot"].symlink_to(tmp_path / "elsewhere.json")
    SAVES.write(world, "slot", 1)
    assert disk["slot"].is_symlink() and SAVES.read(world, "slot", 0) == 1


def test_a_window_that_a_test_opens_saves_in_memory():
    assert type(files_for_a_window()) is PlayerFiles


@linux_only
@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="xvfb-run is not installed, so there is no real window")
def test_only_a_real_window_uses_the_players_files(tmp_path, monkeypatch):
    for name in ("PYTEST_CURRENT_TEST", "DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    (tmp_path / "counter.py").write_text(COUNTER)
    file = SAVES.folder / "runs.json"
    assert file == tmp_path / "data/ecs-game/game/runs.json"

    def play(line, window=True):
        return run(*["xvfb-run", "-a"] * window, sys.executable, "-m", "ecs_game", *line.split(), cwd=tmp_path)

    def count(flags="", window=True):
        return json.loads(play(f"run counter.py --ticks 2 --json {flags}", window).stdout)["status"]["run"]

    assert [count(), count("--record run.replay")] == [1, 2]
    before = file.read_bytes()
    assert [count("--headless"), count(window=False)] == [1, 1]
    assert play("check counter.py --ticks 2").returncode == 0
    assert play("replay run.replay --game counter.py").returncode == 0
    assert file.read_bytes() == before

    file.write_text("{")
    failed = play("run counter.py --ticks 2")
    said = failed.stderr + failed.stdout  # some versions of xvfb-run join them
    assert failed.returncode == 2 and f"The file is {file}" in said and "Traceback" not in said
