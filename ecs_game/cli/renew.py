"""`ecs-game renew`."""

import argparse
from pathlib import Path

from .parser import Commands
from .recordings import add_replay_arguments, header_for, replay_and_scene


def add_command(commands: Commands) -> None:
    parser = commands.add_parser("renew", help="play a recording's input, and write it with fresh checks")
    add_replay_arguments(parser)
    parser.add_argument(
        "--out", type=Path, metavar="NEW", help="where to write it (default NAME.renewed.replay); it may be FILE itself"
    )
    parser.set_defaults(command=renew_replay)


def renew_replay(parsed: argparse.Namespace) -> int:
    from ..storage.replay.renewal import renew

    replay, scene = replay_and_scene(parsed)
    path = parsed.out or parsed.file.with_name(f"{parsed.file.stem}.renewed.replay")
    print(renew(replay, scene, header_for(path, scene, replay.header), path))
    return 0
