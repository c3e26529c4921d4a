"""`ecs-game replay`, `renew` and `check`, and the recorder of `ecs-game run --record`."""

import argparse
import dataclasses
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from ..app.scene import Scene
from ..app.tool import Tool
from ..errors import UsageError, unknown
from ..launch.run import Launch, launch
from ..launch.stopping import INTERRUPTED
from .loading import demos, find_scene, split_target
from .options import split_setting, with_options
from .parser import Commands, Parser, add_scene_flags, whole_number

if TYPE_CHECKING:  # the replay package is imported late, so that other commands start no slower
    from ..replay.format import Header, Replay

DIFFERS = 1
CHECKED_TICKS = 600


def add_command(commands: Commands) -> None:
    parser = commands.add_parser("replay", help="play a recording, and say whether it still matches")
    _add_replay_arguments(parser)
    parser.add_argument("--headless", action="store_true", help="open no window, and run at full speed")
    parser.set_defaults(command=play_replay)

    parser = commands.add_parser("renew", help="play a recording's input, and write it with fresh checks")
    _add_replay_arguments(parser)
    parser.add_argument(
        "--out", type=Path, metavar="NEW", help="where to write it (default NAME.renewed.replay); it may be FILE itself"
    )
    parser.set_defaults(command=renew_replay)

    parser = commands.add_parser("check", help="run a game twice, and name the first thing that differs")
    add = parser.add_argument
    add("game", metavar="NAME|FILE.py[:Scene]", help="a demo, or a file with a scene")
    add_scene_flags(parser)
    add("--ticks", type=whole_number, default=CHECKED_TICKS, metavar="N", help="how long (default %(default)s)")
    add("--no-autoplay", action="store_true", help="give no input, in place of the scene's autoplayer")
    parser.set_defaults(command=check_game)


def _add_replay_arguments(parser: Parser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="what `run --record` wrote")
    parser.add_argument("--game", metavar="FILE.py[:Scene]", help="your game; a demo needs no naming")


def play_replay(parsed: argparse.Namespace) -> int:
    from ..replay.player import Player

    replay, scene = _replay_and_scene(parsed)
    player = Player(replay)
    flags = Launch(seed=replay.header.seed, ticks=replay.ticks_to_play, headless=parsed.headless)
    code = launch(scene, flags, [player])
    print(player.verdict(), file=sys.stderr if player.difference else sys.stdout)
    return DIFFERS if player.difference else 0 if player.finished else code or INTERRUPTED


def renew_replay(parsed: argparse.Namespace) -> int:
    from ..replay.renewal import renew

    replay, scene = _replay_and_scene(parsed)
    path = parsed.out or parsed.file.with_name(f"{parsed.file.stem}.renewed.replay")
    print(renew(replay, scene, _header_for(path, scene, replay.header), path))
    return 0


def _replay_and_scene(parsed: argparse.Namespace) -> tuple["Replay", Scene]:
    from ..replay.format import read_replay

    replay = read_replay(parsed.file)
    return replay, as_recorded(find_scene(parsed.game) if parsed.game else _demo_of(replay), replay)


def check_game(parsed: argparse.Namespace) -> int:
    from ..replay.determinism import find_divergence

    scene = with_options(find_scene(parsed.game), parsed.set)
    divergence, ticks = find_divergence(scene, parsed.ticks, parsed.seed, not parsed.no_autoplay)
    if divergence is not None:
        print(divergence, file=sys.stderr)
        return DIFFERS
    print(f"Two runs of {type(scene).__name__} are the same for {ticks} ticks.")
    return 0


def recorder_for(path: Path, target: str, scene: Scene, settings: list[str]) -> Tool:
    """The recorder of a run that was started with this game and these `--set` options."""
    from ..replay.format import Header
    from ..replay.recorder import Recorder

    demo = target.lower() if split_target(target)[0] is None else ""
    return Recorder(path, _header_for(path, scene, Header("", demo, options=dict(map(split_setting, settings)))))


def _header_for(path: Path, scene: Scene, header: "Header") -> "Header":
    """The header with this scene's name, and with its `Path` options as seen from a replay at `path`."""
    paths = {
        name: Path(os.path.relpath(value, path.parent)).as_posix()
        for name in header.options
        if isinstance(value := getattr(scene, name, None), Path) and value.anchor == path.absolute().anchor
    }
    return dataclasses.replace(header, scene=type(scene).__name__, paths=paths)


def as_recorded(scene: Scene | type[Scene], replay: "Replay") -> Scene:
    """The scene with the replay's options. A path is sought from the replay's folder, and then as it was typed."""
    options = dict(replay.header.options)
    for name, relative in replay.header.paths.items():
        found = os.path.normpath(replay.path.absolute().parent / relative)
        if os.path.exists(found):  # noqa: PTH110 (it never raises, whatever the name)
            options[name] = found
    try:
        return with_options(scene, [f"{name}={text}" for name, text in options.items()])
    except UsageError as error:
        raise UsageError(f"{replay.path} has options that do not fit this game. {error}") from None


def _demo_of(replay: "Replay") -> type[Scene]:
    """Never `find_scene`, which would import a file that the replay names."""
    header = replay.header
    if not header.demo:
        raise UsageError(
            f"{replay.path} was recorded with the scene {header.scene!r}, which is no demo, and a replay never "
            "imports code by itself. Add --game FILE.py[:Scene], as you named it for `run`."
        )
    if header.demo not in demos():
        raise UsageError(f"{replay.path}: {unknown('demo', header.demo, demos())}")
    return demos()[header.demo]
