"""`ecs-game run`, and `ecs-game` with no command."""

import argparse
import dataclasses
import re
from pathlib import Path

from ..launch import UNSEEN_TICKS, Launch, can_show, launch
from ..runtime.tool import Tool
from ..runtime.window_options import BACKENDS
from .loading import demos, find_scene
from .options import with_options
from .parser import NO_SEED, Commands, Parser, add_scene_flags, file_ending, whole_number


def add_command(commands: Commands) -> None:
    parser = commands.add_parser("run", help="run a demo or your own game")
    parser.add_argument("game", metavar="NAME|FILE.py[:Scene]", help="a demo, or a file with a scene")
    add_flags(parser)
    parser.set_defaults(command=run_game)


def add_flags(parser: Parser) -> None:
    add = parser.add_argument
    add_scene_flags(parser)
    add("--fullscreen", action="store_true", help="start in fullscreen; F11 switches")
    add("--size", type=_size, metavar="WxH", help="the size of the window; the picture is scaled to fit")
    add("--backend", choices=BACKENDS, help="what draws: the GPU, or software (default: as the game says, or auto)")
    add("--autoplay", action="store_true", help="let the game play itself")
    add("--headless", action="store_true", help=f"open no window, and run at full speed (for {UNSEEN_TICKS} ticks)")
    add("--ticks", type=whole_number, metavar="N", help="stop after this many ticks")
    add("--screenshot", type=file_ending(".png"), metavar="FILE.png", help="save the last frame")
    add("--json", action="store_true", help="print the result as one JSON object, and nothing else")
    add("--watch", action="store_true", help="reload the game's files when they are edited")
    add("--gif", type=file_ending(".gif"), metavar="FILE.gif", help="record the run as an animated picture")
    add("--record", type=Path, metavar="FILE", help="record the run, for `ecs-game replay`")


def run_game(parsed: argparse.Namespace) -> int:
    flags = Launch(**{field.name: getattr(parsed, field.name) for field in dataclasses.fields(Launch)})
    if flags.seed is NO_SEED:
        flags.seed = None
    tools: list[Tool] = []
    if parsed.gif is not None:
        from ..runtime.gif import GifRecorder

        tools.append(GifRecorder(parsed.gif))
    with flags.quiet():
        if parsed.watch:
            from .watching import watched

            scene, reloader = watched(parsed)
            tools.append(reloader)
        else:
            scene = with_options(find_scene(parsed.game), parsed.set)
    if parsed.record is not None:
        from .recordings import recorder_for

        tools.insert(0, recorder_for(parsed.record, parsed.game, scene, parsed.set))
    return launch(scene, flags, tools)


def open_menu(parsed: argparse.Namespace) -> int:
    from ecs_game.scenes import Menu

    return launch(Menu() if can_show() else demos()["breakout"](), Launch())


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)\s*[xX,]\s*(\d+)", text.strip())
    if match is None or not all(0 < int(side) <= 16384 for side in match.groups()):
        raise argparse.ArgumentTypeError(f"{text!r} is not a size. Give width and height up to 16384, as in 1280x720")
    return int(match[1]), int(match[2])
