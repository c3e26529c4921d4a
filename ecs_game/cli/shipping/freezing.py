"""Running PyInstaller.

It bundles only Python and the libraries. The game and the framework are copied in as ordinary files, because it
cannot see into compiled modules or follow an editable install, and a game finds its assets from its own files.
It learns what those files need from a copy of their import statements.
"""

import ast
import os
import subprocess
import sys
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

from ...errors import UsageError
from ...files.game import read_bytes

GAME = "game"  # its folder in the bundle
_PACKAGES = ("ecs_game", "ecs_game.components", "ecs_game.systems", "ecs_game.scenes")
_NOT_FOR_PLAYERS = {"__pycache__", "testing", "template"}
_OWN_LIBRARIES = {"pygame", "esper"}
# pygame, Pillow and Python import these if they can, and run without them. GNU Readline is under the GPL.
_OPTIONAL = {"numpy", "pkg_resources", "setuptools", "tkinter", "yaml", "IPython", "pytest", "cffi", "readline"}

_LAUNCHER = """\
import importlib, os, sys

def never_called():
{imports}

sys.dont_write_bytecode = True
sys.exit(importlib.import_module("ecs_game.cli.shipping.start").start(os.path.join(sys._MEIPASS, {target!r})))
"""


def framework_files() -> dict[Path, Path]:
    """Each file's place in the bundle, and where it is now."""
    files = {}
    for package in _PACKAGES:
        folder = Path(str(getattr(find_spec(package), "origin", None))).parent
        for path in folder.rglob("*"):
            relative = path.relative_to(folder)
            if path.is_file() and path.suffix != ".pyi" and _NOT_FOR_PLAYERS.isdisjoint(relative.parts):
                files[Path(*package.split("."), relative)] = path
    return files


def imports_in(files: Iterable[Path], own: Iterable[str] = ()) -> set[tuple[str, str]]:
    """The package and the statement of each import, also inside functions. The `own` packages are left out."""
    found = set()
    for path in files:
        for node in ast.walk(_parsed(path)) if path.suffix == ".py" else ():
            if isinstance(node, ast.Import):
                found |= {(alias.name.partition(".")[0], f"import {alias.name}") for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names = [alias.name for alias in node.names if alias.name != "*"]
                statement = f"from {node.module} import {', '.join(names)}" if names else f"import {node.module}"
                found.add((node.module.partition(".")[0], statement))
            if str(getattr(node, "attr", getattr(node, "name", ""))).endswith(("surfarray", "sndarray")):
                found.add(("numpy", "import numpy"))  # on which these parts of pygame are built
            if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "arrays":
                found.add(("numpy", "import numpy"))  # `World.arrays` imports it
    ignored = {"ecs_game", "__future__", *own}
    return {(package, statement) for package, statement in found if package not in ignored}


def freeze(name: str, target: str, game_imports: set[tuple[str, str]], work: Path) -> Path:
    """Bundle an executable that runs `target`, and return its folder, which still lacks the game and the framework."""
    statements = sorted({statement for _, statement in game_imports | imports_in(framework_files().values())})
    launcher = work / "ecs_game_launcher.py"
    imports = "\n".join(f"    {statement}" for statement in statements)
    launcher.write_text(_LAUNCHER.format(imports=imports, target=f"{GAME}/{target}"), encoding="utf-8")
    command = [sys.executable, "-m", "PyInstaller", launcher.name, "--name=game", "--noupx", "--log-level=WARN"]
    command += ["--collect-submodules=librt", *(f"--exclude-module={module}" for module in _unneeded(game_imports))]
    environment = {**os.environ, "PYINSTALLER_CONFIG_DIR": str(work / "cache")}
    result = subprocess.run(command, cwd=work, env=environment, capture_output=True, text=True, errors="replace")
    if result.returncode:
        raise UsageError(f"PyInstaller failed, and nothing was written. It said:\n{result.stderr.strip()}")
    built = work / "dist" / "game"
    (built / executable_name("game")).rename(built / executable_name(name))
    return built


def executable_name(name: str) -> str:
    return f"{name}.exe" if os.name == "nt" else name


def _unneeded(game_imports: set[tuple[str, str]]) -> list[str]:
    packages = {package for package, _ in game_imports}
    has_other_libraries = bool(packages - _OWN_LIBRARIES - sys.stdlib_module_names)  # which might need any of them
    return ["ecs_game", *sorted(({"readline"} if has_other_libraries else _OPTIONAL) - packages)]


def _parsed(path: Path) -> ast.Module:
    try:
        return ast.parse(read_bytes(path), str(path))
    except (SyntaxError, ValueError) as error:
        line = f", line {error.lineno}" if isinstance(error, SyntaxError) and error.lineno else ""
        raise UsageError(f"{path}{line}: {error.args[0]}. Repair it, or move it out of the game's folder.") from None
