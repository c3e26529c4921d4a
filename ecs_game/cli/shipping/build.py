"""The steps of a build. All that can be checked is checked before the slow one."""

import compileall
import os
import shutil
import subprocess
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from py_compile import PycInvalidationMode
from tempfile import TemporaryDirectory

from ...errors import UsageError
from ...runtime.game import Game
from ..loading import find_scene, split_target
from ..options import with_options
from .contents import Contents, contents_of
from .destination import INTERNAL, replace, require_replaceable, write_manifest
from .freezing import GAME, executable_name, framework_files, freeze, imports_in
from .licenses import copy_licenses

TRIAL_TICKS = 60
LICENSES = "licenses"


def build(target: str, out: Path) -> None:
    file, scene_name = split_target(target)
    if file is None:
        raise UsageError(f"{target!r} is not a Python file. Name the one that starts your game, as in main.py.")
    if file.stem.lower() in (INTERNAL, LICENSES):
        raise UsageError(f"{file} would give the executable the name of a folder beside it. Rename the file.")
    if find_spec("PyInstaller") is None:
        raise UsageError(
            'Building needs PyInstaller. Install the framework with its "build" extra, or run: pip install pyinstaller'
        )
    opened = _try_out(target)
    try:
        require_replaceable(out)
        contents = contents_of(file.resolve().parent, out.resolve())
        _require_shipped({file.resolve(), *opened}, contents)
        _assemble(file.stem, file.resolve().name + (scene_name and f":{scene_name}"), contents, out.resolve())
    except OSError as error:
        raise UsageError(f"{error.filename or out}: {error.strerror or error}. The build was not written.") from None
    print(f"Built {out / executable_name(file.stem)}. Give players the whole folder {out}.")


def _try_out(target: str) -> set[Path]:
    """Play and draw the first moments, so that a bug shows now, and return the files that they read."""
    with closing(Game(with_options(find_scene(target), []))) as game:
        game.draw()
        while game.running and game.ticks < TRIAL_TICKS:
            game.tick()
        game.draw()
        return {path for path in game.files.opened if path.is_file()}


def _require_shipped(needed: set[Path], contents: Contents) -> None:
    shipped = {contents.folder / path for path in contents.files} | set(framework_files().values())
    for path in sorted({Path(os.path.normpath(path)) for path in needed} - shipped):
        if path.is_relative_to(contents.folder):
            raise UsageError(f"The game needs {path}, but a build leaves out such a name or place. Rename or move it.")
        raise UsageError(f"The game needs {path}, which is outside its folder. Move it into {contents.folder}.")


def _assemble(name: str, target: str, contents: Contents, out: Path) -> None:
    game = {Path(GAME, path): contents.folder / path for path in contents.files}
    own = {path.parts[0].removesuffix(".py") for path in contents.files if path.suffix == ".py"}
    imports, framework = imports_in(game.values(), own), framework_files()
    megabytes = sum(path.stat().st_size for path in game.values()) / 1e6
    print(f"Taking {len(game)} files ({megabytes:.1f} MB) from {contents.folder}")
    if contents.left_out:
        print(f"Leaving out {', '.join(path.as_posix() for path in contents.left_out)}")
    out.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".ecs-game-", dir=out.parent) as folder:  # on the same disk, to be moved at once
        work = Path(folder)
        print("Running PyInstaller...", flush=True)
        built = freeze(name, target, imports, work)
        _copy(game | framework, built / INTERNAL)
        packages = {package for package, _ in imports | imports_in(framework.values())}
        copy_licenses({"ecs_game", *packages}, built / LICENSES)
        require_starts(built / executable_name(name), work)
        write_manifest(built)
        replace(out, built, work / "old")


def _copy(files: dict[Path, Path], bundle: Path) -> None:
    """Copy, and compile for a quick start. A hash ties each result to its source, because unzipping changes dates."""
    for place, source in files.items():
        (bundle / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, bundle / place)
        if place.suffix == ".py":
            mode = PycInvalidationMode.CHECKED_HASH
            compileall.compile_file(bundle / place, quiet=2, stripdir=str(bundle), invalidation_mode=mode)


def require_starts(executable: Path, work: Path) -> None:
    command = [str(executable), "--headless", "--ticks", str(TRIAL_TICKS), "--screenshot", "trial.png"]
    result = subprocess.run(command, cwd=work, capture_output=True, text=True, errors="replace")
    if result.returncode:
        raise UsageError(
            "The built game does not start, so nothing was written. If it lacks a module that the game loads by "
            f"name, add an import statement for that. It said:\n{result.stderr.strip()}"
        )
