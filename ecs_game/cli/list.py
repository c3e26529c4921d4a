"""`ecs-game list`."""

import argparse

from .loading import demos
from .options import defaults_of
from .parser import Commands


def add_command(commands: Commands) -> None:
    commands.add_parser("list", help="list the demos and their options").set_defaults(command=list_demos)


def list_demos(parsed: argparse.Namespace) -> int:
    for name, kind in demos().items():
        print(f"{name:<14}{(kind.__doc__ or '').splitlines()[0]}")
        if defaults := defaults_of(kind):
            print(" " * 14 + " ".join(f"--set {option}={value}" for option, value in defaults.items()))
    return 0
