"""The pytest plugin. pyproject.toml installs this folder as the top-level package `pytest_ecs_game`.

pytest loads it for every project in the environment, before coverage starts. So it stands outside `ecs_game`, and
imports the framework only for a test that uses it: another project may well have an `esper.py` of its own.
That project's pytest may be old too, so for it this keeps to what pytest 6.2 and pluggy 1.0 have. A game needs 7.
"""

from __future__ import annotations

import sys
import traceback
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from pluggy import Result

    from ecs_game import Scene, World
    from ecs_game.testing import Driver, Play

running_items: list[pytest.Item] = []  # more than one only while a test runs pytest itself
_drivers: dict[pytest.Item, list[Driver]] = {}


@pytest.fixture
def world(request: pytest.FixtureRequest) -> Iterator[World]:
    """A new, empty `World` with seed 0, at 60 ticks a second. Paths start from the game's folder meanwhile."""
    from ecs_game import World
    from ecs_game.files.game import standing_in
    from ecs_game.testing.folders import folder_of_test

    with closing(World()) as world, standing_in(folder_of_test(request.path)):
        yield world


@pytest.fixture
def play(request: pytest.FixtureRequest) -> Iterator[Play]:
    """`play(scene, *, seed=0, autoplay=False, saves=None)` starts a scene with no window, and returns its `Driver`."""
    from ecs_game.files.game import standing_in
    from ecs_game.testing import Driver
    from ecs_game.testing.folders import folder_of_test

    drivers = _drivers[request.node] = list[Driver]()
    with ExitStack() as closers:
        closers.callback(_drivers.pop, request.node)
        closers.enter_context(standing_in(folder_of_test(request.path)))

        def play(scene: Scene, *, seed: int = 0, autoplay: bool = False, saves: World | Path | None = None) -> Driver:
            driver = Driver(scene, seed=seed, autoplay=autoplay, saves=saves)
            drivers.append(closers.enter_context(closing(driver)))
            return driver

        yield play


@pytest.hookimpl(hookwrapper=True)
def pytest_load_initial_conftests(parser: pytest.Parser) -> Generator[None, object, None]:
    """Add the option last, and only if it is free: a project that has one of the same name would not start."""
    yield
    if _is_free(parser, "--update-images"):
        parser.getgroup("ecs_game").addoption(
            "--update-images",
            action="store_true",
            dest="ecs_game_update_images",
            help="write the reference images of assert_image_matches that are missing or differ",
        )


def _is_free(parser: pytest.Parser, option: str) -> bool:
    try:
        return option in parser.parse_known_and_unknown_args([option])[1]
    except pytest.UsageError:  # it is known, and wants a value
        return False


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_protocol(item: pytest.Item) -> Generator[None, object, None]:
    if "ecs_game.core.world" in sys.modules:
        import_module("ecs_game.testing")  # it tells the engine where the files of a scene in a test file are
    running_items.append(item)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ECS_GAME_TEST_VARIABLE", "PYTEST_CURRENT_TEST")  # keeps a window away from the real saves
        yield
    running_items.pop()


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, Result[pytest.TestReport], None]:
    """Add the worlds of a failing test to its report: those of its fixtures, and those in its own variables."""
    outcome = yield
    if outcome.excinfo:
        return
    report = outcome.get_result()
    add_section = getattr(report.longrepr, "addsection", None)
    if report.failed and call.excinfo and add_section and "ecs_game.core.world" in sys.modules:
        from ecs_game.testing.report import sections

        values = [*_drivers.get(item, []), *(getattr(item, "funcargs", None) or {}).values()]
        for frame, _ in traceback.walk_tb(call.excinfo.tb):
            if frame.f_code.co_filename == str(item.path):
                values += frame.f_locals.values()
        for title, text in sections(values, everything=item.config.getoption("verbose", 0) > 1):
            add_section(title, text)
