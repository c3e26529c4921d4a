"""No code that makes state uses a function whose last digit differs between platforms or versions of Python."""

import ast
from pathlib import Path

import pytest

import ecs_game.cli
import ecs_game.components
import ecs_game.scenes
import ecs_game.systems

ENGINE = Path(ecs_game.cli.__file__).parents[1]
FOLDERS = {
    ENGINE,
    Path(__file__).parents[1] / "examples",
    *(Path(package.__file__).parent for package in (ecs_game.components, ecs_game.systems, ecs_game.scenes)),
}
PAINTERS = [ENGINE / part for part in ("graphics", "devtools/inspector", "cli/map_viewer")]
STATE_AMONG_PAINTERS = [ENGINE / "graphics" / part for part in ("animation", "camera.py")]
RELEASED = {"swarm.py"}  # its replays hold the digits of `math.hypot`, which is Python's own code and not libm's

LIBM = {"sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "hypot", "dist", "pow", "cbrt"}
LIBM |= {"exp", "exp2", "expm1", "log", "log2", "log10", "log1p", "erf", "gamma"}
RANDOM = {"gauss", "normalvariate", "lognormvariate", "expovariate", "vonmisesvariate", "betavariate"}


def unportable_lines(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.BinOp(ast.Constant(int() | 2.0), ast.Pow(), ast.Constant(int())):  # these are exact
                pass
            case ast.BinOp(op=ast.Pow()) | ast.AugAssign(op=ast.Pow()) | ast.Name("pow"):
                yield node.lineno
            case ast.Attribute(ast.Name("math" | "numpy" | "np"), name) if name in LIBM:
                yield node.lineno
            case ast.Attribute(attr=name) if name in RANDOM:
                yield node.lineno
            case ast.ImportFrom("math", names) if any(alias.name in LIBM for alias in names):
                yield node.lineno


@pytest.mark.parametrize("line", ["math.sin(x)", "from math import atan2", "x**2", "x **= y", "world.random.gauss()"])
def test_the_search_finds(line):
    assert list(unportable_lines(f"math.sqrt(2**20)\n{line}")) == [2]


def test_the_engine_the_demos_the_examples_and_the_starter_game_are_portable():
    files = {file for folder in FOLDERS for pattern in ("*.py", "*.py.in") for file in folder.rglob(pattern)}
    assert {"mines.py.in", "pong.py", "swarm.py", "world.py"} <= {file.name for file in files}
    found = [
        f"{file}:{line}"
        for file in sorted(files)
        if any(map(file.is_relative_to, STATE_AMONG_PAINTERS)) or not any(map(file.is_relative_to, PAINTERS))
        for line in unportable_lines(file.read_text(encoding="utf-8").replace("$", ""))
        if file.name not in RELEASED
    ]
    assert not found, "Use Vector, geometry/trig.py, or a product in place of a power:\n" + "\n".join(found)
