import os
from pathlib import Path

import pytest

from ecs_game import GameFileError, read_text
from ecs_game.files.game import GameFiles, read_bytes

WINDOWS = os.name == "nt"


@pytest.fixture
def folder(tmp_path):
    with GameFiles(tmp_path).in_use():
        yield tmp_path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(folder, encoding, mark, end):
    (folder / "level.txt").write_bytes(f"{mark}1 é{end}2{end}".encode(encoding))
    assert read_text("level.txt") == "1 é\n2\n"


def test_outside_a_game_paths_start_from_the_working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty.txt").touch()
    assert read_text("empty.txt") == ""


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("levels/onw.txt", "levels/onw.txt does not exist: .* Did you mean 'one.txt'"),
        ("level/one.txt", "there is no 'level' in .* Did you mean 'levels'"),
        ("levels", "levels is a folder"),
        ("levels/one.txt", "one.txt, line 2: this is not UTF-8 or UTF-16 text"),
        pytest.param("x" * 300, "cannot be read", marks=pytest.mark.skipif(WINDOWS, reason="it is merely missing")),
    ],
)
def test_errors_name_the_file_and_the_cause(folder, path, message):
    (folder / "levels").mkdir()
    (folder / "levels/one.txt").write_bytes(b"1\n\xe9\n")
    with pytest.raises(GameFileError, match=message):
        read_text(path)


@pytest.mark.skipif(not WINDOWS, reason="only Windows has drives")
def test_a_path_on_a_missing_drive_names_the_drive(folder):
    drive = next(f"{letter}:" for letter in "QRSTUVW" if not Path(f"{letter}:/").exists())
    with pytest.raises(GameFileError, match=f"there is no drive {drive} here. Give a path from the game's folder"):
        read_text(f"{drive}/art/level.txt")


def test_a_file_over_the_limit_is_refused(folder):
    (folder / "big").write_bytes(bytes(2**20 + 1))
    assert len(read_bytes("big", 2**20 + 1)) == 2**20 + 1
    with pytest.raises(GameFileError, match="big is larger than 1 MB"):
        read_bytes("big", 2**20)
