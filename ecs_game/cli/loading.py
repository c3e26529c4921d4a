"""Finding the scene that the command line names."""

import ast
import importlib.util
import os
import sys
from pathlib import Path
from types import ModuleType

from ..errors import UsageError, unknown
from ..files.game import read_bytes
from ..launch import held_back
from ..runtime.scene import Scene
from ..runtime.scene_origin import name_of_scene


def demos() -> dict[str, type[Scene]]:
    from ecs_game.scenes import DEMOS

    return {name_of_scene(kind): kind for kind in DEMOS}


def find_scene(target: str) -> Scene | type[Scene]:
    """A demo by name, or the scene of `FILE.py[:Scene]`."""
    file, name = split_target(target)
    if file is not None:
        return _scene_of_file(file, name)
    from ecs_game import scenes

    demo = getattr(scenes, target.capitalize(), None)  # not from `demos()`, which imports them all
    if not (isinstance(demo, type) and issubclass(demo, Scene)) or target.lower() == "menu":
        own = f"{target}.py" if os.path.isfile(f"{target}.py") else "its FILE.py"  # noqa: PTH113 (it never raises)
        raise UsageError(f"{unknown('demo', target, demos())} For a game of your own, name {own}.")
    return demo


def split_target(target: str) -> tuple[Path | None, str]:
    """The file, or None for a demo, and the name of the scene, or ""."""
    if target.lower().endswith(".py"):
        return Path(target), ""
    file, _, name = target.rpartition(":")
    return (Path(file), name) if file.lower().endswith(".py") else (None, target)


def _scene_of_file(file: Path, name: str) -> Scene | type[Scene]:
    source = read_bytes(file)
    module, already_run = _import_file(file)
    kinds = {
        key: value
        for key, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, Scene) and value is not Scene
    }
    if name:
        if name not in kinds:
            raise UsageError(f"{file}: {unknown('scene', name, kinds)}")
        return kinds[name]
    if already_run:
        return already_run[0]
    if (started := _passed_to_run(source, module)) is not None:
        return started
    if not kinds:
        raise UsageError(f"{file} has no scene. Define a class that extends ecs_game.Scene.")
    playable = [kind for kind in kinds.values() if not kind.overlay] or list(kinds.values())
    own = [kind for kind in playable if kind.__module__ == module.__name__]
    playable = own or [kind for kind in playable if not any(kind in other.__mro__[1:] for other in playable)]
    if len(playable) > 1:
        names = [key for key, kind in kinds.items() if kind in playable]
        raise UsageError(f"{file} has several scenes: {', '.join(names)}. Name one, as in {file}:{names[0]}.")
    return playable[0]


def _import_file(file: Path) -> tuple[ModuleType, list[Scene]]:
    """Import a file with its folder on the path, as `python FILE.py` has it, but not as `__main__`."""
    path = file.resolve()
    name = path.stem.replace(".", "_")
    if name in sys.modules and getattr(sys.modules[name], "__file__", None) != str(path):
        name = f"_game_{name}"
    spec = importlib.util.spec_from_file_location(name, path)
    if spec is None or spec.loader is None:
        raise UsageError(f"{file} cannot be imported. Give it a name that ends in .py, in lower case.")
    if str(path.parent) not in sys.path:
        sys.path.insert(0, str(path.parent))
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    already_run: list[Scene] = []
    token = held_back.set(already_run)
    try:
        spec.loader.exec_module(module)
    finally:
        held_back.reset(token)
    return module, already_run


def _passed_to_run(source: bytes, module: ModuleType) -> Scene | None:
    """The scene in the file's own `run(...)` line, which did not run because of its `__main__` guard."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and node.args and ast.unparse(node.func) in ("run", "ecs_game.run"):
            try:
                scene = eval(compile(ast.Expression(node.args[0]), module.__name__, "eval"), vars(module))
            except NameError:  # it uses a name that only the guarded code sets
                continue
            if isinstance(scene, Scene):
                return scene
    return None
