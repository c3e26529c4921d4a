"""The replay file: a header, then one JSON object a line. docs/replays.md describes each key."""

import base64
import hashlib
import platform
import re
import sys
from dataclasses import dataclass, field
from importlib import metadata
from pathlib import Path
from typing import Any, Self, get_args, get_type_hints

from ...errors import GameFileError, unknown
from ...files.documents import CutShortError, member, parse_json_values, require_format
from ...files.game import decode, read_bytes
from ...input.events import InputEvent

FORMAT = "ecs-game replay"
VERSION = 2
MOST_BYTES = 128 * 2**20

_INPUT_KINDS = get_args(get_type_hints(InputEvent)["kind"])
_CHECK = re.compile("[0-9a-f]{8}")
_ENDINGS = ("stopped", "crashed")
_WAY_OUT = "Use an undamaged copy, or record it again."


@dataclass
class Header:
    """How the run was started."""

    scene: str
    demo: str = ""
    seed: int = 0
    autoplay: bool = False
    options: dict[str, str] = field(default_factory=dict)
    paths: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Environment:
    """What ran the game. What is not known is empty."""

    engine: str = ""
    python: str = ""
    platform: str = ""

    @classmethod
    def current(cls) -> Self:
        try:
            engine = metadata.version("ecs-game-framework")
        except metadata.PackageNotFoundError:  # as in a shipped game
            engine = ""
        return cls(engine, platform.python_version(), f"{sys.platform}-{platform.machine().lower()}")


@dataclass
class Replay:
    """A whole file. `inputs` and `checks` are keyed by the number of ticks that had run."""

    path: Path
    header: Header
    version: int
    environment: Environment
    ticks: int = 0
    inputs: dict[int, list[InputEvent]] = field(default_factory=dict)
    checks: dict[int, dict[str, str]] = field(default_factory=dict)  # only those that changed; "" for one that went
    digests: dict[str, set[str]] = field(default_factory=dict)
    player_files: dict[str, bytes] = field(default_factory=dict)
    end: str = ""
    error: str = ""

    @property
    def ticks_to_play(self) -> int:
        """With the tick that a crash or a kill kept from finishing."""
        return self.ticks + (self.end != "stopped")


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def read_replay(path: Path) -> Replay:
    """Read and check a whole file. It is only data: nothing that it names is imported or opened."""
    data = read_bytes(path, MOST_BYTES)
    first: Any
    try:
        records = parse_json_values(decode(data, path), path)
        place, first = next(records, ("", {}))
    except GameFileError as error:
        raise error if opens_like_replay(data) else _not_a_replay(path) from None
    version = require_format(first, FORMAT, VERSION, path)
    replay = Replay(path, _header(first, place), version, _environment(first, version, place))
    try:
        for place, record in records:
            _add(replay, record, place)
    except CutShortError:  # the game was killed as it wrote its last line
        if replay.end:
            raise
    if 0 not in replay.checks and (replay.ticks or replay.end != "crashed"):
        raise GameFileError(f"{path} lacks the first state check, so there is nothing to compare. {_WAY_OUT}")
    return replay


def opens_like_replay(data: bytes) -> bool:
    """Whether the format is named near the start, in UTF-8 or UTF-16."""
    start = data[:4096].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return start.startswith(b"{") and f'"{FORMAT}"'.encode() in start


def _not_a_replay(path: Path) -> GameFileError:
    return GameFileError(f"{path} is not an {FORMAT}. Is it the right file?")


def _header(record: dict[str, Any], place: str) -> Header:
    return Header(
        member(record, "scene", str, place),
        member(record, "demo", str, place, ""),
        member(record, "seed", int, place),
        member(record, "autoplay", bool, place, False),
        _texts(record, "options", place),
        _texts(record, "paths", place),
    )


def _environment(record: dict[str, Any], version: int, place: str) -> Environment:
    if version == 1:
        return Environment("0.1.0")  # the only release that wrote it
    return Environment(*(member(record, key, str, place, "") for key in ("engine", "python", "platform")))


def _texts(record: dict[str, Any], key: str, place: str) -> dict[str, str]:
    found = member(record, key, dict, place, {})
    return {name: member(found, name, str, place, "") for name in found}


def _add(replay: Replay, record: Any, place: str) -> None:
    if not isinstance(record, dict):
        raise GameFileError(f"{place}: a record must be a JSON object. {_WAY_OUT}")
    if replay.end:
        raise GameFileError(f"{place}: more follows the end of the recording. Remove it.")
    tick = member(record, "tick", int, place)
    if tick not in (replay.ticks, replay.ticks + 1):
        raise GameFileError(f"{place}: tick {tick} follows tick {replay.ticks}, so lines are lost or moved. {_WAY_OUT}")
    replay.ticks = tick
    if "input" in record:
        replay.inputs.setdefault(tick, []).extend(_event(each, place) for each in member(record, "input", list, place))
    if "state" in record:
        replay.checks.setdefault(tick, {}).update(_checks(record, place))
    if "file" in record:
        replay.digests.setdefault(member(record, "file", str, place), set()).add(member(record, "digest", str, place))
    if "player_file" in record:
        replay.player_files[member(record, "player_file", str, place)] = _data(record, place)
    if "end" in record:
        replay.end, replay.error = member(record, "end", str, place), member(record, "error", str, place, "")
        if replay.end not in _ENDINGS:
            raise GameFileError(f"{place}: {unknown('ending', replay.end[:40], _ENDINGS)}")


def _checks(record: dict[str, Any], place: str) -> dict[str, str]:
    checks = member(record, "state", dict, place)
    for name, check in checks.items():
        if not (check is None or (isinstance(check, str) and _CHECK.fullmatch(check))):
            raise GameFileError(f"{place}: the check {name[:40]!r} is not 8 hex digits. {_WAY_OUT}")
    return {name: check or "" for name, check in checks.items()}


def _data(record: dict[str, Any], place: str) -> bytes:
    try:
        return base64.b64decode(member(record, "data", str, place), validate=True)
    except ValueError:
        raise GameFileError(f"{place}: 'data' is not base64. {_WAY_OUT}") from None


def _event(entry: Any, place: str) -> InputEvent:
    match entry:
        case [kind, str(name), int(x) | float(x), int(y) | float(y), *player] if kind in _INPUT_KINDS:
            is_player_sound = not player or (len(player) == 1 and type(player[0]) is int and player[0] > 0)
            if max(abs(x), abs(y)) <= sys.float_info.max and is_player_sound:
                return InputEvent(kind, name, float(x), float(y), *player)
    raise GameFileError(f"{place}: {ascii(entry)[:60]} is not an input event, [kind, name, x, y]. {_WAY_OUT}")
