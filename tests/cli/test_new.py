import importlib.metadata
import json
import os
import tomllib
from importlib.util import find_spec
from pathlib import Path

import pytest
from processes import python

import ecs_game
from ecs_game.cli import main

COMMIT = "0123456789abcdef0123456789abcdef01234567"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def project_of(folder):
    return tomllib.loads(Path(folder, "pyproject.toml").read_text(encoding="utf-8"))["project"]


def test_the_game_runs_and_its_tests_pass(capsys):
    assert main(["new", "Café run"]) == 0
    assert "Wrote a game in Café run." in capsys.readouterr().out
    assert {"components", "systems", "scenes", "tests", "main.py", ".gitignore"} <= set(os.listdir("Café run"))  # noqa: PTH208
    assert "6 passed" in python("-m", "pytest", cwd="Café run")
    flags = ["--headless", "--autoplay", "--ticks", "400", "--json", "--screenshot", "end.png"]
    assert json.loads(python("-m", "ecs_game", "run", "Café run/main.py", *flags))["status"]["score"] > 0
    assert "scene: arena" in python("Café run/main.py")


@pytest.mark.skipif(not find_spec("ruff"), reason="needs the lint extra")
def test_the_game_passes_ruff():
    main(["new", "x" * 200])
    python("-m", "ruff", "check", cwd="x" * 200)
    python("-m", "ruff", "format", "--check", cwd="x" * 200)


@pytest.mark.skipif(not find_spec("mypy"), reason="needs the lint extra")
@pytest.mark.skipif("site-packages" not in ecs_game.__file__, reason="mypy cannot follow an editable install")
def test_the_game_passes_strict_mypy():
    main(["new", "game"])
    python("-m", "mypy", cwd="game")


@pytest.mark.parametrize(
    ("name", "project"),
    [
        ("My Game", "my-game"),
        ("Übung_2", "ubung-2-game"),
        ("class", "class-game"),
        ("pygame", "pygame-game"),
        ("ゲーム", "my-game"),
        ("it's $title {0}", "it-s-title-0-game"),
        ("games/2d/", "2d-game"),
    ],
)
def test_any_name_gives_a_valid_project_and_title(name, project):
    assert main(["new", name]) == 0
    assert project_of(name)["name"] == project
    scene = Path(name, "scenes", "arena.py").read_text(encoding="utf-8")
    compile(scene, "arena.py", "exec")
    assert f'title="{Path(name).name}"' in scene


def test_a_folder_that_exists_keeps_its_files(tmp_path):
    Path("notes.txt").write_text("mine")
    assert main(["new", "."]) == 0
    assert Path("notes.txt").read_text() == "mine"
    assert Path("README.md").read_text().startswith(f"# {tmp_path.name}\n")


@pytest.mark.parametrize(
    ("files", "name", "message"),
    [
        (["game/main.py"], "game", "main.py already exists. Nothing was written. Choose another name."),
        (["game/main.py", "game/README.md"], "game", "already exists (2 of the game's files do)."),
        (["game"], "game", "game cannot be written: it is a file, not a folder. Nothing was written."),
        (["game/tests"], "game", "tests cannot be written: it is a file, not a folder. Nothing was written."),
        ([], "x" * 300, "cannot be written: "),
        ([], " ", "' ' cannot name a folder. Give a name, as in `ecs-game new my-game`."),
        ([], "a\nb", "cannot name a folder"),
    ],
    ids=range(7),
)
def test_a_refusal_leaves_everything_as_it_was(files, name, message, capsys):
    for file in map(Path, files):
        file.parent.mkdir(exist_ok=True)
        file.write_text("mine")
    before = sorted(Path().rglob("*"))
    assert main(["new", name]) == 2
    assert message in capsys.readouterr().err
    assert sorted(Path().rglob("*")) == before
    assert [Path(file).read_text() for file in files] == ["mine"] * len(files)


@pytest.fixture
def installed_from(tmp_path, monkeypatch):
    def install(note):
        (tmp_path / "info").mkdir()
        if note is not None:
            (tmp_path / "info" / "direct_url.json").write_text(note if isinstance(note, str) else json.dumps(note))
        found = [importlib.metadata.Distribution.at(tmp_path / "info")]
        monkeypatch.setattr(importlib.metadata, "distributions", lambda name: found)

    return install


@pytest.mark.parametrize(
    ("note", "url"),
    [
        ({"url": Path(__file__).parent.as_uri(), "dir_info": {"editable": True}}, Path(__file__).parent.as_uri()),
        ({"url": "https://example.org/e.whl", "archive_info": {}}, "https://example.org/e.whl"),
        (
            {"url": "https://example.org/e", "vcs_info": {"vcs": "git", "commit_id": COMMIT}, "subdirectory": "lib"},
            f"git+https://example.org/e@{COMMIT}#subdirectory=lib",
        ),
        (
            {"url": "file:///", "vcs_info": {"vcs": "git", "commit_id": COMMIT}},
            f"git+file://localhost/@{COMMIT}",
        ),
    ],
    ids=["folder", "archive", "git", "local git"],
)
def test_the_dependency_says_where_this_copy_came_from(installed_from, note, url, capsys):
    installed_from(note)
    main(["new", "game"])
    assert project_of("game")["dependencies"] == [f"ecs-game-framework @ {url}"]
    assert "not known" not in capsys.readouterr().out


@pytest.mark.parametrize("note", [None, "{", "[]", {}, {"url": ""}, {"url": "file:///no/such/folder"}])
def test_an_unknown_origin_gives_no_dependency_at_all(installed_from, note, capsys):
    installed_from(note)
    main(["new", "game"])
    assert project_of("game")["dependencies"] == []
    assert "It is not known where ecs-game-framework came from, so add its URL" in capsys.readouterr().out
