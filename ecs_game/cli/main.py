"""Reads the command line and hands it to a command."""

import sys
from collections.abc import Sequence

from ..core.fields import COMPILED
from ..errors import UsageError
from ..launch.stopping import INTERRUPTED
from . import building, creating, listing, mapping, replaying, running
from .parser import Parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and give its exit code. Only a bug in code gets a traceback."""
    try:
        parsed = make_parser().parse_args(arguments)
        if parsed.version:
            print(_version())
            return 0
        return int(parsed.command(parsed))
    except UsageError as error:
        print(f"ecs-game: {error}", *getattr(error, "__notes__", ()), sep="\n", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return INTERRUPTED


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

    from ..backend import FLAVOUR

    return f"ecs-game {version('ecs-game-framework')} ({'compiled' if COMPILED else 'interpreted'}, {FLAVOUR})"
