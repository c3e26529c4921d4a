"""What a built game's executable runs."""

import sys
from pathlib import Path

from .. import run
from ..exiting import exit_code
from ..parser import Parser


def start(game: str) -> int:
    """Act as `ecs-game run GAME`."""
    parser = Parser(prog=Path(sys.argv[0]).name)
    run.add_flags(parser)
    parser.set_defaults(game=game)
    return exit_code(parser.prog, lambda: run.run_game(parser.parse_args()))
