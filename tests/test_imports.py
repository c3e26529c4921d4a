"""Imports run one way. docs/architecture.md draws the order."""

import ast
import importlib
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

FOLDERS = ["ecs_game", "ecs_game.components", "ecs_game.systems", "ecs_game.scenes"]
# Each part of `ecs_game` may import only those before it.
ORDER = [
    *("errors", "files", "geometry", "core"),
    *("input", "audio", "maps", "physics"),
    "graphics",
    *("runtime", "storage", "devtools", "launch"),
    *("__init__", "components", "systems", "scenes"),
    *("cli", "testing", "__main__"),
]
PUBLIC = ("ecs_game", "ecs_game.components", "ecs_game.systems", "ecs_game.geometry", "ecs_game.testing")
ROOT = Path(__file__).parents[1]


def within(module, *packages):
    return any(f"{module}.".startswith(f"{package}.") for package in packages)


def part_of(module, name=None):
    """The entry of ORDER that an import leads into."""
    parts = module.split(".")
    return parts[1] if len(parts) > 1 else name if name in ORDER else "__init__"


def nodes_that_run(node):
    """As `ast.walk`, without what only a type checker reads."""
    if not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        yield node
        for child in ast.iter_child_nodes(node):
            yield from nodes_that_run(child)


def imports_in(path, package, walk):
    """Each (module, name) that a file imports, at any depth. The name is None for a plain `import module`."""
    for node in walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from ((alias.name, None) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from ((module, alias.name) for alias in node.names)


def all_imports(walk):
    """Each (importer, module, name) in the installed package."""
    found = set()
    for root in FOLDERS:
        folder = Path(importlib.import_module(root).__file__).parent
        for path in folder.rglob("*.py"):
            package = ".".join([root, *path.relative_to(folder).parent.parts])
            found |= {(f"{package}.{path.stem}", *imported) for imported in imports_in(path, package, walk)}
    return found


@pytest.fixture(scope="module")
def imports():
    return all_imports(ast.walk)


def test_no_modules_import_each_other_in_a_circle():
    graph = TopologicalSorter()
    for importer, module, name in all_imports(nodes_that_run):
        graph.add(importer, module, f"{module}.{name}")
    order = list(graph.static_order())  # raises CycleError, which names the circle
    assert order.index("ecs_game.core.store") < order.index("ecs_game.core.world")


def test_every_part_has_its_place_in_the_order(imports):
    assert {part_of(importer) for importer, _, _ in imports} == set(ORDER)


def test_a_part_imports_only_those_before_it(imports):
    assert not {
        (importer, module, name)
        for importer, module, name in imports
        if within(module, "ecs_game") and ORDER.index(part_of(module, name)) > ORDER.index(part_of(importer))
    }


@pytest.mark.parametrize("upper", ["runtime.window", "storage.replay", "devtools.inspector", "devtools.reload"])
def test_the_rest_of_its_package_does_not_import(imports, upper):
    package, upper = f"ecs_game.{upper.partition('.')[0]}", f"ecs_game.{upper}"
    assert not {
        (importer, module, name)
        for importer, module, name in imports
        if within(importer, package) and not within(importer, upper) and within(f"{module}.{name}", upper)
    }


def test_the_manual_draws_the_same_order():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    drawn = [name for line in page.splitlines() if line.startswith("│") for name in line.split("│")[2].split()[::-1]]
    assert drawn[::-1] == [part for part in ORDER if part != "__main__"]


def test_nothing_imports_a_mapped_folder_by_its_bare_name(imports):
    assert not {entry for entry in imports if within(entry[1], "components", "systems", "scenes")}


def test_the_demos_use_only_public_names(imports):
    assert not {
        (importer, module, name)
        for importer, module, name in imports
        if within(importer, "ecs_game.scenes")
        and within(module, "ecs_game")
        and not within(module, "ecs_game.scenes")
        and not (module in PUBLIC and name in importlib.import_module(module).__all__)
    }


def test_nothing_below_graphics_imports_pygame(imports):
    below = ORDER[: ORDER.index("graphics")]
    assert not {entry for entry in imports if part_of(entry[0]) in below and within(entry[1], "pygame")}


def test_importing_the_package_loads_no_pygame():
    code = "import sys, ecs_game, ecs_game.components, ecs_game.systems; print('pygame' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_a_demo_starts_without_loading_what_it_does_not_use():
    code = "import sys, ecs_game.cli as cli; cli.main('run breakout --headless --ticks 1'.split()); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "ecs_game.scenes.breakout" in loaded
    unused = (
        "maps.tiled",
        "scenes.platformer",
        "storage.replay",
        "devtools",
        "runtime.window",
        "cli.new",
        "cli.replay",
    )
    assert not [module for module in loaded if within(module.removeprefix("ecs_game."), *unused)]


@pytest.mark.parametrize("folder", ["components", "systems", "scenes"])
def test_a_bare_import_from_the_root_is_refused(folder):
    if not (ROOT / folder).is_dir():
        pytest.skip("needs a checkout")
    result = subprocess.run([sys.executable, "-c", f"import {folder}"], cwd=ROOT, capture_output=True, text=True)
    assert f"ImportError: Import this folder as ecs_game.{folder}" in result.stderr
