"""`ecs-game replay`."""

import argparse
import sys

from ..launch import Launch, launch
from ..runtime.stopping import INTERRUPTED
from .exiting import DIFFERS
from .parser import Commands
from .recordings import add_replay_arguments, replay_and_scene


def add_command(commands: Commands) -> None:
    parser = commands.add_parser("replay", help="play a recording, and say whether it still matches")
    add_replay_arguments(parser)
    parser.add_argument("--headless", action="store_true", help="open no window, and run at full speed")
    parser.set_defaults(command=play_replay)


def play_replay(parsed: argparse.Namespace) -> int:
    from ..storage.replay.player import Player

    replay, scene = replay_and_scene(parsed)
    player = Player(replay)
    flags = Launch(seed=replay.header.seed, ticks=replay.ticks_to_play, headless=parsed.headless)
    code = launch(scene, flags, [player])
    print(player.verdict(), file=sys.stderr if player.difference else sys.stdout)
    return DIFFERS if player.difference else 0 if player.finished else code or INTERRUPTED
