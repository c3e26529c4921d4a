"""What a built game's executable runs."""

import sys
from pathlib import Path

from ...errors import UsageError
from ...launch.stopping import INTERRUPTED
from .. import running
from ..parser import Parser


def start(game: str) -> int:
    """Act as `ecs-game run GAME`."""
    parser = Parser(prog=Path(sys.argv[0]).name)
    running.add_flags(parser)
    running.add_tool_flags(parser)
    parser.set_defaults(game=game)
    try:
        return running.run_game(parser.parse_args())
    except UsageError as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return INTERRUPTED
