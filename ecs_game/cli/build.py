"""`ecs-game build`."""

import argparse
from pathlib import Path

from .parser import Commands


def add_command(commands: Commands) -> None:
    parser = commands.add_parser("build", help="make a folder that runs your game with no Python installed")
    parser.add_argument("game", metavar="FILE.py[:Scene]", help="the file that starts the game")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="a new folder, or an earlier build")
    parser.set_defaults(command=build_game)


def build_game(parsed: argparse.Namespace) -> int:
    from .shipping.build import build  # late, so that other commands start no slower

    build(parsed.game, parsed.out)
    return 0
