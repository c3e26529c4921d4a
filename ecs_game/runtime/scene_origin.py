"""What the class of a scene tells: its name on the command line, and its game's folder."""

import sys
from pathlib import Path

from ..files.game import FOLDER_RULES
from .scene import Scene


def name_of_scene(kind: type) -> str:
    """A class name in lower case, with underscores between its words."""
    return "".join(f"_{letter}" if letter.isupper() else letter for letter in kind.__name__).lstrip("_").lower()


def folder_of(scene: Scene) -> Path:
    """The game's folder: the one from which the module of its first scene is imported."""
    module = sys.modules.get(type(scene).__module__)
    file = getattr(module, "__file__", None)
    if file is None:
        return Path.cwd()
    path = Path(file).resolve()
    for rule in FOLDER_RULES:
        if (folder := rule(path)) is not None:
            return folder
    spec = getattr(module, "__spec__", None)
    name = spec.name if spec else type(scene).__module__  # under `python -m`, only the spec has the full name
    return path.parents[min(name.count(".") + (path.stem == "__init__"), len(path.parents) - 1)]
