"""One name means one thing."""

import ast
import importlib
from collections import defaultdict
from pathlib import Path

FOLDERS = ["ecs_game", "ecs_game.components", "ecs_game.systems"]


def classes():
    """Each (package, file, class name) in the source, at any depth. The demos count as games, and are left out."""
    for root in FOLDERS:
        folder = Path(importlib.import_module(root).__file__).parent
        for path in folder.rglob("*.py"):
            package = ".".join([root, *path.relative_to(folder).parent.parts])
            if not package.startswith("ecs_game.scenes"):
                nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
                yield from ((package, path.stem, node.name) for node in nodes if isinstance(node, ast.ClassDef))


def test_no_two_classes_share_a_name():
    modules = defaultdict(list)
    for package, file, name in set(classes()):  # once installed, the mapped folders are found twice
        modules[name.lstrip("_")].append(f"{package}.{file}")
    assert modules["World"] == ["ecs_game.core.world"]
    assert not {name: places for name, places in modules.items() if len(places) > 1}
