"""`ecs-game check`."""

import argparse
import sys

from .exiting import DIFFERS
from .loading import find_scene
from .options import with_options
from .parser import Commands, add_scene_flags, whole_number

CHECKED_TICKS = 600


def add_command(commands: Commands) -> None:
    parser = commands.add_parser("check", help="run a game twice, and name the first thing that differs")
    add = parser.add_argument
    add("game", metavar="NAME|FILE.py[:Scene]", help="a demo, or a file with a scene")
    add_scene_flags(parser)
    add(
        "--ticks",
        type=whole_number,
        default=CHECKED_TICKS,
        metavar="N",
        help="how many ticks to compare (default %(default)s)",
    )
    add("--no-autoplay", action="store_true", help="do not run the scene's autoplayer, so there is no input")
    parser.set_defaults(command=check_game)


def check_game(parsed: argparse.Namespace) -> int:
    from ..storage.replay.determinism import find_divergence

    scene = with_options(find_scene(parsed.game), parsed.set)
    divergence, ticks = find_divergence(scene, parsed.ticks, int(parsed.seed), not parsed.no_autoplay)
    if divergence is not None:
        print(divergence, file=sys.stderr)
        return DIFFERS
    print(f"Two runs of {type(scene).__name__} are the same for {ticks} ticks.")
    return 0
