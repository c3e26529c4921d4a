"""Each way to install the latest commit ends in the same game of Breakout. These tests download packages, and compile.

Other Pythons are looked for on PATH, and among the executables that ECS_GAME_PYTHONS lists as PATH lists folders.
"""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from dataclasses import dataclass
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

ROOT = Path(__file__).parents[2]
PACKAGES = ("ecs_game/", "components/", "systems/", "scenes/")
HIDDEN = ("PYTHONPATH", "VIRTUAL_ENV", "PYTEST_ADDOPTS")

pytestmark = [
    pytest.mark.long,
    pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout"),
    pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell and a venv's bin folder"),
]


def run(*command, cwd=None, **variables):
    environment = {name: value for name, value in os.environ.items() if name not in HIDDEN}
    environment |= {"SDL_VIDEODRIVER": "dummy", **variables}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, f"{command} failed:\n{done.stdout}\n{done.stderr}"
    return done.stdout


@dataclass
class Venv:
    folder: Path

    @classmethod
    def create(cls, folder, python=sys.executable):
        run(python, "-m", "venv", folder)
        return cls(folder)

    def run(self, program, *arguments, cwd=None, **variables):
        """By default in the venv's own folder, where no source can be imported by accident."""
        return run(self.folder / "bin" / program, *arguments, cwd=cwd or self.folder, **variables)

    def versions(self):
        script = "import importlib.metadata as m; [print(each.name, each.version) for each in m.distributions()]"
        listed = map(str.split, self.run("python", "-c", script).splitlines())
        return {name.lower().replace("-", "_").replace(".", "_"): Version(version) for name, version in listed}

    def play(self, *command, cwd=None):
        """How the install describes itself, as in ("compiled", "pygame"), and how a game of Breakout ends."""
        command = command or ("ecs-game",)
        kind, flavour, _ = self.run(*command, "--version", cwd=cwd).partition("(")[2].replace(",", "").split()
        flags = ("--headless", "--autoplay", "--seed", "7", "--ticks", "1200", "--json")
        picture = self.folder / "last.png"  # drawing it is what loads pygame and the fonts
        picture.unlink(missing_ok=True)
        report = json.loads(self.run(*command, "run", "breakout", *flags, "--screenshot", picture, cwd=cwd))
        assert picture.exists()
        return kind, flavour, report


def clone_into(folder):
    run("git", "clone", "--quiet", ROOT, folder)
    return folder


def flavour_for(version):
    return "pygame" if version < (3, 14) else "pygame-ce"


FLAVOUR = flavour_for(sys.version_info)


@pytest.fixture(scope="module")
def origin(tmp_path_factory):
    """One commit for all the tests, even if more are made while they run."""
    return clone_into(tmp_path_factory.mktemp("origin"))


@pytest.fixture
def clone(origin, tmp_path):
    run("git", "clone", "--quiet", origin, tmp_path / "a clöne")
    return tmp_path / "a clöne"


@pytest.fixture
def venv(tmp_path):
    return Venv.create(tmp_path / "venv")


@pytest.fixture(scope="module")
def tools(tmp_path_factory):
    tools = Venv.create(tmp_path_factory.mktemp("tools"))
    tools.run("pip", "install", "build", "cibuildwheel", "uv")
    return tools


@pytest.fixture
def uv_pip(tools, tmp_path):
    """A venv that has no pip, and a function that installs into it with uv."""
    bare = Venv(tmp_path / "bare")
    tools.run("uv", "venv", "--python", sys.executable, bare.folder)
    return bare, lambda *arguments: tools.run("uv", "pip", "install", "--python", bare.folder, *arguments)


@pytest.fixture(scope="module")
def sdist(tools, origin, tmp_path_factory):
    """Made in a clone that has been worked in."""
    folder = tmp_path_factory.mktemp("sdist") / "source"
    shutil.copytree(origin, folder)
    for litter in ("build/lib/old.py", "ecs_game/core/old.so", "systems/__pycache__/old.pyc", ".venv/old.py"):
        (folder / litter).parent.mkdir(parents=True, exist_ok=True)
        (folder / litter).touch()
    tools.run("python", "-m", "build", "--sdist", folder)
    return next(folder.glob("dist/*.tar.gz"))


@pytest.fixture(scope="module")
def wheel(tools, origin, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel") / "source"
    shutil.copytree(origin, folder)
    tools.run("python", "-m", "build", "--wheel", folder)
    return next(folder.glob("dist/*.whl"))


@pytest.fixture(scope="module")
def from_wheel(wheel, tmp_path_factory):
    venv = Venv.create(tmp_path_factory.mktemp("from-wheel"))
    venv.run("pip", "install", wheel)
    return venv.play()


@pytest.fixture(scope="module")
def game(from_wheel):
    """The report, state hash included, that every install must give."""
    return from_wheel[2]


def shipped_files(origin):
    tracked = run("git", "ls-files", cwd=origin).splitlines()
    return {name for name in tracked if name.startswith(PACKAGES) and not name.endswith(".pyi")}


def test_the_wheel(from_wheel):
    kind, flavour, report = from_wheel
    assert (kind, flavour) == ("compiled", FLAVOUR)
    assert report["state_hash"]
    assert report["status"]["score"] > 0


def test_the_wheel_holds_every_file_of_the_packages_and_no_other(wheel, origin):
    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name and not name.endswith(".so")}
    mapped = {name if name.startswith("ecs_game/") else f"ecs_game/{name}" for name in shipped_files(origin)}
    assert held == {name.replace("ecs_game/testing/plugin/", "pytest_ecs_game/") for name in mapped}


def test_the_sdist_holds_what_a_build_needs_and_no_more(sdist, origin):
    with tarfile.open(sdist) as archive:
        held = {file.name.partition("/")[2] for file in archive if file.isfile() and ".egg-info/" not in file.name}
    top = {"LICENSE", "MANIFEST.in", "PKG-INFO", "README.md", "pyproject.toml", "setup.cfg", "setup.py"}
    assert held == shipped_files(origin) | top


def test_the_sdist(venv, sdist, game):
    venv.run("pip", "install", "--no-cache-dir", sdist)
    assert venv.play() == ("compiled", FLAVOUR, game)


def test_a_git_url(venv, origin, game):
    venv.run("pip", "install", f"git+{origin.as_uri()}")
    assert venv.play() == ("compiled", FLAVOUR, game)


def test_an_editable_install_follows_edits(venv, clone, game):
    venv.run("pip", "install", "--editable", clone)
    assert venv.play() == ("interpreted", FLAVOUR, game)
    (clone / "systems" / "added.py").write_text("print('seen')")
    assert venv.run("python", "-c", "import ecs_game.systems.added") == "seen\n"


def test_uv(uv_pip, clone, game):
    venv, install = uv_pip
    install(clone)
    assert venv.play() == ("compiled", FLAVOUR, game)


@pytest.mark.parametrize("compiler", ["no-such-compiler", "false"], ids=["missing", "failing"])
def test_without_a_working_compiler(venv, clone, game, compiler):
    venv.run("pip", "install", clone, CC=compiler)
    assert venv.play() == ("interpreted", FLAVOUR, game)
    assert not list(venv.folder.glob("lib/*/site-packages/ecs_game/**/*.so"))


def test_what_an_earlier_build_left_is_not_installed(venv, clone, game):
    """After a `git pull`, build/ can hold modules that are gone, and extensions that would hide their new source."""
    venv.run("pip", "install", clone, CC="false")
    (built,) = clone.glob("build/lib*/ecs_game")
    (built / "gone.py").touch()
    (built / "core" / "world.so").touch()
    venv.run("pip", "install", clone, CC="false")
    assert venv.play() == ("interpreted", FLAVOUR, game)
    assert not list(venv.folder.glob("lib/*/site-packages/ecs_game/gone.py"))


@pytest.fixture(scope="module")
def pythons():
    """Each version to be found, and its executable."""
    on_path = [shutil.which(f"python3.{minor}") for minor in range(11, 30)]
    listed = os.environ.get("ECS_GAME_PYTHONS", "").split(os.pathsep)
    found = {}
    for python in filter(None, [*on_path, *listed, sys.executable]):
        asked = subprocess.run([python, "-c", "import sys; print(*sys.version_info[:2])"], capture_output=True)
        if asked.returncode == 0:  # a version manager leaves commands on PATH for versions that are switched off
            found[tuple(map(int, asked.stdout.split()))] = python
    return found


@pytest.mark.parametrize("wanted", [(3, 11), (3, 12), (3, 13), None], ids=["3.11", "3.12", "3.13", "newest"])
def test_another_python(pythons, wanted, clone, tmp_path, game):
    version = wanted or max(*pythons, (3, 14))
    if version not in pythons:
        pytest.skip(f"found no Python 3.{version[1]}{'' if wanted else ' or later'} on PATH or in ECS_GAME_PYTHONS")
    venv = Venv.create(tmp_path / "venv", pythons[version])
    venv.run("pip", "install", clone)
    assert venv.play() == ("compiled", flavour_for(version), game)


def test_swapping_pygame_for_pygame_ce(venv, wheel, game):
    venv.run("pip", "install", wheel)
    venv.run("pip", "uninstall", "--yes", "pygame")
    venv.run("pip", "install", "pygame-ce")
    assert venv.play() == ("compiled", "pygame-ce", game)


def test_installing_over_pygame_ce_is_reported_and_the_repair_works(venv, clone):
    if FLAVOUR != "pygame":
        pytest.skip("this Python gets pygame-ce anyway")
    venv.run("pip", "install", "pygame-ce")
    venv.run("pip", "install", "--editable", clone)
    start = "import sys; sys.stderr = sys.stdout; import ecs_game"
    report, *repair = venv.run("python", "-c", start).splitlines()
    assert "both installed" in report
    for command in repair:
        run("sh", "-c", command)
    assert venv.run("python", "-c", start) == ""
    venv.run("python", "-c", "from pygame import FRect")


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="these releases of pytest are too old for this Python")
@pytest.mark.parametrize("version", ["6.2.5", "7.0.0", "7.2.0"])
def test_the_plugin_under_an_old_pytest(venv, clone, version):
    venv.run("pip", "install", f"pytest=={version}", "pluggy==1.0.0", "--editable", clone)
    (venv.folder / "test_unrelated.py").write_text("def test_passing(): ...\ndef test_failing(): assert False")
    assert "1 failed, 1 passed" in venv.run("python", "-c", "import pytest; pytest.main(['test_unrelated.py'])")
    if Version(version).major < 7:  # a game's own tests need more
        return
    venv.run("ecs-game", "new", "fresh")
    game = venv.folder / "fresh"
    (game / "tests" / "test_failing.py").write_text("def test_failing(world): assert world.tick")
    printed = venv.run("python", "-c", "import pytest; pytest.main(['--update-images'])", cwd=game)
    assert "1 failed, 6 passed" in printed
    assert "World at tick 0, seed 0" in printed


def test_uv_can_leave_pygame_out(uv_pip, wheel, tmp_path, game):
    venv, install = uv_pip
    (tmp_path / "excludes.txt").write_text("pygame\n")
    install("--excludes", tmp_path / "excludes.txt", wheel, "pygame-ce")
    assert "pygame" not in venv.versions()
    assert venv.play() == ("compiled", "pygame-ce", game)


def floor_of(requirement):
    return next(Version(clause.version) for clause in requirement.specifier if clause.operator == ">=")


def test_the_lowest_versions_that_are_declared(uv_pip, clone, game):
    venv, install = uv_pip
    settings = tomllib.loads((clone / "pyproject.toml").read_text(encoding="utf-8"))
    project, extras = settings["project"], settings["project"]["optional-dependencies"]
    declared = [*settings["build-system"]["requires"], *project["dependencies"], *extras["test"], *extras["build"]]
    install("--resolution", "lowest-direct", "--only-binary", ":all:", *declared)
    install("--no-build-isolation", "--no-deps", clone)
    assert venv.play() == ("compiled", FLAVOUR, game)

    venv.run("ecs-game", "run", "breakout", "--headless", "--ticks", "10", "--gif", "short.gif")
    venv.run("ecs-game", "new", "fresh")
    venv.run("pytest", "-n", "1", cwd=venv.folder / "fresh")
    venv.run("ecs-game", "build", "main.py", "--out", "out", cwd=venv.folder / "fresh")
    run(venv.folder / "fresh" / "out" / "main", "--headless", "--ticks", "10")
    if sys.version_info < (3, 12):  # the oldest releases have no wheels for later Pythons
        installed = venv.versions()
        for requirement in map(Requirement, declared):
            if requirement.marker is None or requirement.marker.evaluate():
                name = requirement.name.replace("-", "_").replace(".", "_")
                assert installed[name].release[:2] == (*floor_of(requirement).release, 0)[:2], name


def test_the_lowest_librt_and_pygame_ce_run_a_wheel_from_the_newest_mypyc(uv_pip, wheel, origin, game):
    """Compiled code refuses a librt that is older than its compiler expects."""
    venv, install = uv_pip
    declared = tomllib.loads((origin / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    wanted = [line.partition(";")[0] if "pygame-ce" in line else line for line in declared if "pygame>" not in line]
    install("--resolution", "lowest-direct", "--only-binary", ":all:", *wanted)
    install("--no-deps", wheel)
    assert venv.play() == ("compiled", "pygame-ce", game)


@pytest.mark.parametrize("order", [1, -1], ids=["play first", "test first"])
def test_the_two_lines_of_the_readme(clone, game, order):
    lines = [line for line in (clone / "README.md").read_text("utf-8").splitlines() if line.startswith("python3 -m ")]
    kinds = {".venv": "compiled", ".venv-dev": "interpreted"}
    for line, name in list(zip(lines, kinds, strict=True))[::order]:
        run("sh", "-c", line, cwd=clone, PYTEST_ADDOPTS="tests/test_imports.py")  # a sample of the suite
        # From the root, Python finds the checkout's own source first.
        assert Venv(clone / name).play("python", "-m", "ecs_game", cwd=clone)[::2] == ("interpreted", game)
    for name, kind in kinds.items():
        assert Venv(clone / name).play()[::2] == (kind, game)
    assert run("git", "status", "--porcelain", cwd=clone) == ""


@pytest.mark.parametrize("platform", ["linux", "macos", "windows"])
def test_cibuildwheel_accepts_its_configuration(tools, origin, platform):
    builds = tools.run("cibuildwheel", "--print-build-identifiers", "--platform", platform, cwd=origin).split()
    assert {"cp311", "cp312", "cp313", "cp314"} <= {build.partition("-")[0] for build in builds}
    assert not [build for build in builds if "t-" in build or "musl" in build or "win32" in build]
