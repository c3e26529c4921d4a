"""The files of a demo, for `ecs-game new --from`."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from ..runtime.scene import Scene

LONGEST_SAVE_NAME = 64


def module_of(demo: type[Scene]) -> str:
    """Its module or package, directly in `scenes`."""
    return demo.__module__.split(".")[2]


def files_of(demo: type[Scene], project: str) -> dict[Path, bytes]:
    """Its module or folder, and those that it reaches by relative imports, by their paths in the copy."""
    from ecs_game import scenes

    root = Path(scenes.__file__).parent
    files: dict[Path, bytes] = {}
    names = [module_of(demo)]
    for name in names:  # the loop adds to it
        for path in _paths_of(root, name):
            relative, content = path.relative_to(root), path.read_bytes()
            if path.suffix == ".py":
                names += sorted(set(_siblings_imported(content, len(relative.parts))) - set(names))
                # Otherwise the copy would write over the demo's own high scores.
                content = re.sub(rb'\bSaves\("[^"]*"', f'Saves("{project[:LONGEST_SAVE_NAME]}"'.encode(), content)
            files["scenes" / relative] = content
    return files


def _paths_of(root: Path, name: str) -> list[Path]:
    if (module := root / f"{name}.py").is_file():
        return [module]
    return sorted(path for path in (root / name).rglob("*") if path.is_file() and path.parent.name != "__pycache__")


def _siblings_imported(source: bytes, depth: int) -> Iterator[str]:
    """The modules directly in `scenes` that a file imports, from `depth` dots away."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and node.level == depth:
            yield from [node.module.partition(".")[0]] if node.module else (alias.name for alias in node.names)
