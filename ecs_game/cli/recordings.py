"""What `replay`, `renew` and `run --record` share: a recording's header, and the scene that it names."""

import argparse
import dataclasses
import os
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import UsageError, unknown
from ..runtime.scene import Scene
from ..runtime.tool import Tool
from .loading import demos, find_scene, split_target
from .options import split_setting, with_options
from .parser import Parser

if TYPE_CHECKING:  # the replay package is imported late, so that `ecs-game --help` is no slower
    from ..storage.replay.format import Header, Replay


def add_replay_arguments(parser: Parser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="what `run --record` wrote")
    parser.add_argument("--game", metavar="FILE.py[:Scene]", help="your game; leave it out for a demo")


def replay_and_scene(parsed: argparse.Namespace) -> tuple["Replay", Scene]:
    from ..storage.replay.format import read_replay

    replay = read_replay(parsed.file)
    return replay, as_recorded(find_scene(parsed.game) if parsed.game else _demo_of(replay), replay)


def recorder_for(path: Path, target: str, scene: Scene, settings: list[str]) -> Tool:
    """The recorder of a run that was started with this game and these `--set` options."""
    from ..storage.replay.format import Header
    from ..storage.replay.recorder import Recorder

    demo = target.lower() if split_target(target)[0] is None else ""
    return Recorder(path, header_for(path, scene, Header("", demo, options=dict(map(split_setting, settings)))))


def header_for(path: Path, scene: Scene, header: "Header") -> "Header":
    """The header with this scene's name, and with its `Path` options as seen from a replay at `path`."""
    paths = {
        name: Path(os.path.relpath(value, path.parent)).as_posix()
        for name in header.options
        if isinstance(value := getattr(scene, name, None), Path) and value.anchor == path.absolute().anchor
    }
    return dataclasses.replace(header, scene=type(scene).__name__, paths=paths)


def as_recorded(scene: Scene | type[Scene], replay: "Replay") -> Scene:
    """The scene with the replay's options. A path is tried from the replay's folder, and then as it was typed."""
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
    """This must not use `find_scene`, which would import a file that the replay names."""
    header = replay.header
    if not header.demo:
        raise UsageError(
            f"{replay.path} was recorded with the scene {header.scene!r}, which is not a demo, and a replay never "
            "imports code by itself. Add --game FILE.py[:Scene], as you named it for `run`."
        )
    if header.demo not in demos():
        raise UsageError(f"{replay.path}: {unknown('demo', header.demo, demos())}")
    return demos()[header.demo]
