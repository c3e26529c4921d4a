"""Reads the command line and hands it to a command."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from ..core.fields import COMPILED
from .exiting import exit_code
from .parser import Parser
from .run import open_menu

COMMANDS = ("list", "new", "run", "replay", "renew", "check", "map", "build")  # each is a module of this package


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit code."""
    words = sys.argv[1:] if arguments is None else list(arguments)
    needed = words[:1] if words and words[0] in COMMANDS else COMMANDS  # a command does not load the others
    return exit_code("ecs-game", lambda: _run_command(make_parser(needed).parse_args(words)))


def _run_command(parsed: argparse.Namespace) -> int:
    if parsed.version:
        print(_version())
        return 0
    return int(parsed.command(parsed))


def make_parser(names: Sequence[str] = COMMANDS) -> Parser:
    parser = Parser(prog="ecs-game", description="Run games and demos. With no command: a menu of the demos.")
    parser.add_argument("--version", action="store_true", help="print the version, and whether it is compiled")
    parser.set_defaults(command=open_menu)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name in names:
        import_module(f"ecs_game.cli.{name}").add_command(commands)
    return parser


def _version() -> str:
    from importlib.metadata import version

    from ..graphics.backend import FLAVOUR

    return f"ecs-game {version('ecs-game-framework')} ({'compiled' if COMPILED else 'interpreted'}, {FLAVOUR})"
