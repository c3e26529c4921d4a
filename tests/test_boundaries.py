"""Packages and tests keep out of each other's private names, and worlds share no state."""

import ast
import importlib
import re
from collections import defaultdict
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
ENGINE = Path(importlib.import_module("ecs_game").__file__).parent
MAPPED = ("components", "systems", "scenes")
# Public names of Python's own that start with an underscore, and private ones of libraries that we rely on.
NOT_OURS = {
    *("_asdict", "_field_defaults", "_fields", "_make", "_replace", "_exit"),
    *("_actions", "_option_string_actions", "_AppendAction", "_SubParsersAction"),  # argparse
    *("_dead_entities", "_entity_count", "_processors_dict"),  # esper: see docs/architecture.md
    "_sdl2",  # pygame
}
# The containers that a module fills while it is in use.
MODULE_STATE = {
    "CHECKS": "filled by imports",
    "WATCHED": "filled by imports",
    "ON_ADD": "filled by imports",
    "AFTER_TICK": "filled by imports",
    "FOLDER_RULES": "filled by imports",
    "_systems": "filled by imports",
    "_advice": "filled by imports",
    "NO_VIEWS": "stays empty",
    "NO_WATCHERS": "stays empty",
    "_NO_ATTRIBUTES": "stays empty",
    "_logs": "has one entry for each world",
    "_borrowers": "pygame has one video mode in a process",
    "WAITING_THREADS": "esper has one current context in a process",
}


def parsed(folder):
    files = [path for path in folder.rglob("*.py") if "samples" not in path.parts]
    return {path: ast.parse(path.read_text(encoding="utf-8")) for path in files}


@pytest.fixture(scope="module")
def packages():
    """The syntax trees of each package that lies directly in `ecs_game`, and of each module there."""
    found = defaultdict(dict)
    for path, tree in parsed(ENGINE).items():
        found[path.relative_to(ENGINE).parts[0]][path] = tree
    return found | {name: parsed(Path(importlib.import_module(f"ecs_game.{name}").__file__).parent) for name in MAPPED}


def private_names_of_others(trees):
    """Where these files use a private name that none of them defines."""
    defined, used = set(NOT_OURS), []
    for path, tree in trees.items():
        for node in ast.walk(tree):
            match node:
                case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.Name(id=name, ctx=ast.Store()):
                    defined.add(name)
                case ast.Attribute(value=ast.Name(id="self"), attr=name, ctx=ast.Store()):
                    defined.add(name)
                case ast.Attribute(attr=name):
                    used.append((name, path, node.lineno))
                case ast.ImportFrom(module=str()):
                    used += [(alias.name, path, node.lineno) for alias in node.names]
    private = [use for use in used if use[0].startswith("_") and not use[0].startswith("__")]
    return [f"{path}:{line} {name}" for name, path, line in private if name not in defined]


def test_the_search_finds_private_names():
    tree = ast.parse("from a import _b\nclass C:\n  def _own(self): self._own(); self._x = c._x + c._y")
    assert private_names_of_others({"f": tree}) == ["f:1 _b", "f:3 _y"]


def test_no_package_uses_a_private_name_of_another(packages):
    assert [use for trees in packages.values() for use in private_names_of_others(trees)] == []


@pytest.mark.parametrize("folder", ["tests", "examples"])
def test_no_private_name_is_used_by(folder):
    assert private_names_of_others(parsed(ROOT / folder)) == []


def test_the_engine_has_few_packages(packages):
    assert len([name for name in packages if not name.endswith(".py") and name not in MAPPED]) <= 14


def test_only_the_testing_package_looks_for_pytest(packages):
    search = re.compile(r"import pytest|from _?pytest|'_?pytest' in |[(\[]'_?pytest'|PYTEST_")
    engine = [trees for package, trees in packages.items() if package != "testing"]
    assert [path for trees in engine for path, tree in trees.items() if search.search(ast.unparse(tree))] == []
    assert any(search.search(ast.unparse(tree)) for tree in packages["testing"].values())


def test_no_module_keeps_state_that_worlds_would_share(packages):
    empty = {"[]", "{}", "set()", "dict()", "list()", "deque()", "WeakKeyDictionary()", "WeakSet()"}
    found = set()
    for package, trees in packages.items():
        for tree in trees.values() if package != "testing" else ():
            found |= {name for node in ast.walk(tree) if isinstance(node, ast.Global) for name in node.names}
            for node in tree.body:
                match node:
                    case (
                        ast.AnnAssign(target=name, value=ast.expr() as value) | ast.Assign(targets=[name], value=value)
                    ):
                        found |= {ast.unparse(name)} if ast.unparse(value) in empty else set()
    assert found == set(MODULE_STATE)
