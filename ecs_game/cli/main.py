"""Reads the command line and hands it to a command."""

import argparse
from collections.abc import Sequence

from ..core.fields import COMPILED
from . import building, creating, listing, mapping, replaying, running
from .exiting import exit_code
from .parser import Parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and give its exit code."""
    return exit_code("ecs-game", lambda: _carry_out(make_parser().parse_args(arguments)))


def _carry_out(parsed: argparse.Namespace) -> int:
    if parsed.version:
        print(_version())
        return 0
    return int(parsed.command(parsed))


def make_parser() -> Parser:
    parser = Parser(prog="ecs-game", description="Run games and demos. With no command: a menu of the demos.")
    parser.add_argument("--version", action="store_true", help="print the version, and whether it is compiled")
    parser.set_defaults(command=running.open_menu)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in (listing, creating, running, replaying, mapping, building):
        module.add_command(commands)
    return parser


def _version() -> str:
    from importlib.metadata import version

    from ..graphics.backend import FLAVOUR

    return f"ecs-game {version('ecs-game-framework')} ({'compiled' if COMPILED else 'interpreted'}, {FLAVOUR})"
