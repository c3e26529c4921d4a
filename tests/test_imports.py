"""Imports run one way: the engine, then components, then systems, then scenes."""

import ast
import importlib
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

LAYERS = ["ecs_game", "ecs_game.components", "ecs_game.systems", "ecs_game.scenes"]
MAY_IMPORT_UPWARD = ("ecs_game.cli", "ecs_game.testing")
PUBLIC = ("ecs_game", "ecs_game.components", "ecs_game.systems", "ecs_game.geometry", "ecs_game.testing")
ROOT = Path(__file__).parents[1]


def within(module, *packages):
    return any(f"{module}.".startswith(f"{package}.") for package in packages)


def layer_of(module):
    return max(index for index, layer in enumerate(LAYERS) if within(module, layer))


def imports_in(path, package):
    """Each (module, name) that a file imports, at any depth. The name is None for a plain `import module`."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from ((alias.name, None) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from ((module, alias.name) for alias in node.names)


@pytest.fixture(scope="module")
def imports():
    """Each (importer, module, name) in the installed package."""
    found = set()
    for layer in LAYERS:
        folder = Path(importlib.import_module(layer).__file__).parent
        for path in folder.rglob("*.py"):
            package = ".".join([layer, *path.relative_to(folder).parent.parts])
            found |= {(f"{package}.{path.stem}", *imported) for imported in imports_in(path, package)}
    assert {layer_of(importer) for importer, _, _ in found} == set(range(len(LAYERS)))
    return found


def test_only_the_command_line_and_the_test_plugin_import_upward(imports):
    assert not {
        (importer, module, name)
        for importer, module, name in imports
        if within(module, "ecs_game")
        and not within(importer, *MAY_IMPORT_UPWARD)
        and (layer_of(f"{module}.{name}") > layer_of(importer) or within(f"{module}.{name}", *MAY_IMPORT_UPWARD))
        and importer != "ecs_game.__main__"
    }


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


def test_the_simulation_never_imports_pygame(imports):
    simulation = ("ecs_game.core", "ecs_game.geometry", "ecs_game.physics", "ecs_game.input")
    assert not {
        (importer, module)
        for importer, module, _ in imports
        if within(importer, *simulation) and within(module, "pygame", "ecs_game.graphics.backend")
    }


def test_importing_the_package_loads_no_pygame():
    code = "import sys, ecs_game, ecs_game.components, ecs_game.systems; print('pygame' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


@pytest.mark.parametrize("folder", ["components", "systems", "scenes"])
def test_a_bare_import_from_the_root_is_refused(folder):
    if not (ROOT / folder).is_dir():
        pytest.skip("needs a checkout")
    result = subprocess.run([sys.executable, "-c", f"import {folder}"], cwd=ROOT, capture_output=True, text=True)
    assert f"ImportError: Import this folder as ecs_game.{folder}" in result.stderr
