"""The command line."""

import argparse
import os
import sys
from importlib.util import find_spec

import ecs_game
from ecs_game.core.fields import COMPILED

from . import results
from .harness import FULL, QUICK, SideFailed, measure
from .table import summary, write_page
from .workloads import all_workloads

INSTALL = 'Install the wheel with the peers, not editable: pip install ".[bench]"'


def main(arguments: list[str] | None = None) -> int:
    os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
    workloads = all_workloads()
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Time each workload beside its peers.")
    parser.add_argument("names", nargs="*", help=f"the rows to run, by default all: {', '.join(workloads)}")
    parser.add_argument("--quick", action="store_true", help="a short run of the judged sides, that writes nothing")
    options = parser.parse_args(arguments)
    for name in options.names:
        if name not in workloads:
            parser.error(f"there is no workload {name!r}. Choose from {', '.join(workloads)}.")
    if not COMPILED:
        parser.error(f"{ecs_game.__path__[0]} is not compiled. {INSTALL}")
    for package in ("pymunk", "pyb2d3", "matplotlib"):
        if find_spec(package) is None:
            parser.error(f"{package} is missing. {INSTALL}")

    try:
        stored = results.load()
    except ValueError as error:
        parser.error(str(error))
    failed = False
    for name in options.names or workloads:
        try:
            stored[name] = results.Result(results.setting(), measure(workloads[name], QUICK if options.quick else FULL))
        except SideFailed as error:
            print(error, file=sys.stderr)
            stored.pop(name, None)
            failed = True
        else:
            print(summary(workloads[name], stored[name].readings), flush=True)
    if not options.quick:
        from .plot import write_plot  # here, because matplotlib is slow to load

        rows = [(workload, stored[name]) for name, workload in workloads.items() if name in stored]
        results.save({workload.name: result for workload, result in rows})
        write_page(rows)
        write_plot(rows)
    return int(failed)
