"""The plugin as other projects meet it: each test runs pytest in a new process."""

import pytest
import pytest_ecs_game

pytest_plugins = "pytester"

GAME = """
from dataclasses import dataclass

import esper
import pytest

from ecs_game import Scene, Window, World
from ecs_game.components import Collider, Position
from ecs_game.testing import assert_image_matches

@dataclass
class Meadow(Scene):
    sheep: int = 1
    window = Window(size=(8, 8), background="green")

    def setup(self, world):
        for number in range(self.sheep):
            world.spawn(Position(number, 0))

    def status(self, world):
        return {"sheep": self.sheep}
"""

FAILURES = """
class Moody:
    def __repr__(self):
        raise ValueError

class Plain:
    def __init__(self):
        self.size = 3

def divide(world, dt):
    1 / (2 - world.tick)

def test_system(world):
    world.spawn(Position(1, 2), Moody())
    world.spawn(Collider.circle(4, sensor=True))
    world.add_resource(Plain())
    world.run_system(divide, ticks=5)

def test_scene(play):
    game = play(Meadow(32), seed=7)
    game.run_until(lambda: False, limit=4)

def test_own_world():
    mine = World(seed=11)
    mine.emit(Plain())
    assert mine.tick

def test_closed(world):
    world.close()
    assert world.tick
"""


@pytest.fixture
def run(pytester, monkeypatch):
    monkeypatch.setenv("COLUMNS", "120")
    return lambda *flags: pytester.runpytest_subprocess("-p", "no:hypothesispytest", "-p", "no:randomly", *flags)


def test_an_unrelated_project_is_left_alone(pytester, run):
    pytester.makepyfile(
        esper="MINE = True",
        conftest="""
            import pytest

            def pytest_addoption(parser):
                parser.addoption("--update-images", default="never")

            @pytest.fixture
            def world():
                return "hello"
        """,
        test_it="""
            import sys
            import esper

            def test_failing(world):
                assert not world

            def test_own_names(world, pytestconfig):
                assert (world, esper.MINE, pytestconfig.option.update_images) == ("hello", True, "all")
                assert not {"ecs_game", "pygame"} & set(sys.modules)
        """,
    )
    result = run("--update-images", "all", "-W", "error")
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.no_fnmatch_line("*at tick*")


def test_no_hook_needs_a_recent_pluggy():
    """pluggy 1.0 refuses `wrapper=True`. tests/long/test_installs.py runs old releases of pytest for real."""
    hooks = [value.pytest_impl for value in vars(pytest_ecs_game).values() if hasattr(value, "pytest_impl")]
    assert hooks
    assert not any(options["wrapper"] for options in hooks)


def test_the_plugin_can_be_turned_off(pytester, run):
    pytester.makepyfile(GAME + "def test_fixture(world): ...\ndef test_without(): World().step()")
    result = run("-p", "no:ecs_game")
    result.assert_outcomes(passed=1, errors=1)
    result.stdout.fnmatch_lines(["*fixture 'world' not found*"])


@pytest.mark.parametrize("flags", [(), ("-n", "1", "-vv")], ids=["plain", "xdist, verbose"])
def test_a_failure_shows_the_tick_the_seed_and_the_entities(pytester, run, flags):
    if flags:
        pytest.importorskip("xdist")
    pytester.makepyfile(GAME + FAILURES)
    result = run(*flags)
    result.assert_outcomes(failed=4)
    result.stdout.fnmatch_lines(
        [
            "*1 / (2 - world.tick)",
            "E*In system divide, at tick 2.",
            "*- World at tick 2, seed 0 -*",
            "entity 1: Position(x=1.0, y=2.0), <Moody, whose repr raised ValueError>",
            "entity 2: Collider(width=0.0, height=0.0, radius=4, sensor=True)",
            "resource: Plain(size=3)",
            "*- Meadow(sheep=32) at tick 4, seed 7 -*",
            "played for 4 ticks from seed 7; status: {'sheep': 32}",
            "entity 16: Position*" if flags else "... 2 more entities; pytest -vv shows them all",
            "entity 32: Position*",
            "*- World at tick 0, seed 11 -*",
            "no entities",
            "event: Plain(size=3)",
            "*- World at tick 0, seed 0 -*",
            "closed",
        ]
    )
    assert result.stdout.str().count("Meadow(sheep=32) at tick") == 1


@pytest.mark.parametrize("flags", [(), ("-n", "2")], ids=["one process", "xdist"])
def test_fixtures_are_fresh_in_any_order_and_load_no_pygame(pytester, run, flags):
    if flags:
        pytest.importorskip("xdist")
    pytester.makeconftest("import random\ndef pytest_collection_modifyitems(items): random.Random(4).shuffle(items)")
    tests = """
import random, sys

@pytest.mark.parametrize("number", range(12))
def test_fresh(world, play, number):
    game = play(Meadow(number))
    assert (world.spawn(Position()), world.tick, world.random.random()) == (1, 0, random.Random(0).random())
    assert len(game.world.entities()) == number
    assert len(esper.list_worlds()) == 3  # esper's default, and these two
    assert "pygame" not in sys.modules
    world.step(number)
    game.step(number)
    KEPT.extend([world, game])

KEPT = []
"""
    pytester.makepyfile(GAME + tests)
    run(*flags).assert_outcomes(passed=12)


def test_update_images_writes_beside_the_test(pytester, run):
    pytest.importorskip("xdist")
    test = pytester.mkdir("tests") / "test_look.py"
    test.write_text(GAME + "def test_look(play): assert_image_matches(play(Meadow()).frame(), 'images/meadow.png')")
    run("--update-images", "-n", "1", "tests").assert_outcomes(passed=1)
    test.write_text(test.read_text().replace("green", "yellow"))
    result = run()
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines(["E*64 of 64 pixels differ*"])
    assert sorted(path.name for path in test.parent.glob("images/*")) == ["meadow.failed.png", "meadow.png"]
