"""The engine's types, and the names under which their private parts are stored. Those names are kept for good."""

import base64
import sys
import zlib
from array import array
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ...audio.cues import Volumes
from ...core.look import Look
from ...core.resources import is_derived
from ...core.state import Snapshot
from ...core.world import World
from ...geometry.shapes import Point, Side
from ...input.state import Input
from ...maps.cells import EMPTY_CHUNK, Cells, codes_in, require_tile
from ...maps.properties import Properties
from ...physics.dynamics.cache import ContactCache
from ...physics.dynamics.rows import Stored
from ...physics.events import Collision, CollisionEnded, CollisionStarted
from ...runtime.scene import PopScene, PushScene, Quit, ReplaceScene, Scene

PREFIX = "ecs_game."  # so that a game's own `Timer` stays apart from ours

PLAYERS_OWN: tuple[type, ...] = (Input, Volumes)
"""Resources that belong to the player and not to the world. They are not saved, and loading leaves them alone."""

SCENE_CHANGES = (PopScene, PushScene, Quit, ReplaceScene)
"""Events that concern this run, and are not saved."""

FORMER_NAMES: dict[type, str] = {ContactCache: "Ledger"}
"""Of the classes that have been renamed since they were first stored."""

PRIVATE_FIELDS: dict[str, dict[str, str]] = {
    "Animation": {"_clip": "clip", "_frame": "frame", "_elapsed": "elapsed", "_ended": "ended"},
    "Camera": {
        "_snapping": "snapping",
        "_cuts": "cuts",
        "_shake": "shake_strength",
        "_shake_left": "shake_seconds_left",
        "_jolt": "jolt",
    },
    "Character": {
        "_carry": "carry",
        "_rising": "rising",
        "_rise_speed": "rise_speed",
        "_jump_held": "jump_held",
        "_coyote_left": "coyote_time_left",
        "_buffer_left": "jump_buffer_left",
    },
    "Emitter": {"_owed": "owed"},
    "Particle": {"_drag": "drag", "_step": "step", "_opacity": "opacity", "_scale": "scale", "_color": "color"},
    "Tween": {"_changes": "changes"},
}
"""By class name. A built-in with a private field that is not listed cannot be saved."""

_PUBLISHERS = ("ecs_game", "ecs_game.geometry", "ecs_game.components", "ecs_game.systems")
_NO_DATA = (Input, Look, Point, Scene, Snapshot, World, *SCENE_CHANGES)
_CONTACT_FIELDS = ("a", "b", "first", "gap", "normal_x", "normal_y", "normal_impulse", "tangent_impulse")
_TILE_FIELDS = ("part", "column", "row", "visit")


class Adapter(NamedTuple):
    """How to store a type whose fields are hidden. `build` takes the type, and what `fields` gave as keywords."""

    fields: Callable[[Any], dict[str, Any]]
    build: Callable[..., Any]


def engine_types() -> Iterator[type]:
    """The exported classes. The engine may not import the packages above it, but a game that uses them has."""
    yield from ADAPTERS
    for module in filter(None, map(sys.modules.get, _PUBLISHERS)):
        for name in getattr(module, "__all__", ()):
            kind = getattr(module, name)
            if isinstance(kind, type) and kind not in _NO_DATA and not is_derived(kind):
                yield kind


def is_built_in(kind: type) -> bool:
    """The demos count as games."""
    return kind.__module__.startswith(PREFIX) and not kind.__module__.startswith("ecs_game.scenes")


def adapter_of(kind: type) -> Adapter | None:
    if kind.__module__.partition(".")[0] == "pygame" and kind.__name__ in ("Vector2", "Rect", "FRect", "Color"):
        return Adapter(lambda value: {"items": list(value)}, lambda kind, items: kind(*map(_number, items)))
    return ADAPTERS.get(kind)


def _number(value: Any) -> Any:
    if not isinstance(value, int | float):
        raise TypeError(f"{value!r:.40} is not a number")
    return value


def _contact_fields(cache: ContactCache) -> dict[str, Any]:
    stored = cache.stored()
    fields = {"contacts": stored.rows, "notes": stored.notes, "islands": stored.islands, "drowsy": stored.drowsy}
    return {name: _as_lists(value) for name, value in fields.items()} | {"tick": stored.tick}


def _as_lists(value: Any) -> Any:
    return [*map(_as_lists, value)] if isinstance(value, list | tuple) else value


def _build_cache(
    kind: type, contacts: list[Any], notes: Any = (), islands: Any = (), drowsy: Any = (), tick: int = -1
) -> ContactCache:
    rows = [_contact(row) for row in contacts]
    if notes and len(notes) != len(rows):
        raise ValueError("each contact needs one note")
    notes = [
        (float(speed), float(impulse), None if clearance is None else float(clearance), _whole(asleep))
        for speed, impulse, clearance, asleep in notes
    ]
    islands = [[(_whole(entity), _whole(fingerprint)) for entity, fingerprint in island] for island in islands]
    drowsy = [(_whole(entity), float(x), float(y)) for entity, x, y in drowsy]
    return ContactCache(Stored(rows, notes, islands, drowsy, _whole(tick)))


def _contact(row: list[Any]) -> tuple[Any, ...]:
    if len(row) == len(_CONTACT_FIELDS):
        return (*map(_whole, row[:3]), *map(float, row[3:]))
    if len(row) == len(_CONTACT_FIELDS) + len(_TILE_FIELDS):
        number, first_column, first_row, normal_x, normal_y = row[-1]
        visit = (*map(_whole, (number, first_column, first_row)), float(normal_x), float(normal_y))
        return (*_contact(row[:-4]), *map(_whole, row[-4:-1]), visit)
    raise ValueError(f"a contact is [{', '.join(_CONTACT_FIELDS)}], and on a tile also [{', '.join(_TILE_FIELDS)}]")


def _collision_fields(hit: Collision) -> dict[str, Any]:
    return _parting_fields(hit) | {
        "normal": [*hit.normal],
        "point": [*hit.point],
        "depth": hit.depth,
        "side": hit.side.value,
        "time": hit.time,
        "boxes": [hit._a_is_box, hit._b_is_box],
        "speed": hit.speed,
        "impulse": hit.impulse,
    }


def _build_collision(
    kind: Any,
    a: int,
    b: int,
    cell: Any,
    normal: Any,
    point: Any,
    depth: float,
    side: str,
    time: float,
    boxes: Any,
    speed: float = 0.0,
    impulse: float = 0.0,
) -> Any:
    vectors = [*map(float, normal)], [*map(float, point)]
    hit = kind(_whole(a), _whole(b), *vectors, float(depth), Side(side), float(time), _cell(cell))
    hit._a_is_box, hit._b_is_box = map(bool, boxes)
    hit.speed, hit.impulse = float(speed), float(impulse)
    return hit


def _parting_fields(event: Collision | CollisionEnded) -> dict[str, Any]:
    return {"a": event.a, "b": event.b, "cell": None if event.cell is None else [*event.cell]}


def _build_parting(kind: type, a: int, b: int, cell: Any) -> CollisionEnded:
    return CollisionEnded(_whole(a), _whole(b), _cell(cell))


def _cell(stored: Any) -> tuple[int, int] | None:
    if stored is None:
        return None
    column, row = map(_whole, stored)
    return column, row


def _whole(value: Any) -> int:
    """Compiled code holds these in 64 bits."""
    if not abs(_number(value)) < 2**63:
        raise ValueError("a number is out of range")
    return int(value)


def _volume_fields(volumes: Volumes) -> dict[str, Any]:
    return {"master": volumes.master, "effects": volumes.effects, "music": volumes.music}


def _build_volumes(kind: type, /, master: float = 1, effects: float = 1, music: float = 1, **unknown: Any) -> Volumes:
    return Volumes(master, effects, music)  # which holds an edited setting between 0 and 1


def _cell_fields(cells: Cells) -> dict[str, Any]:
    chunks = [
        [*place, base64.b64encode(zlib.compress(_little_endian(chunk))).decode()]
        for place, chunk in sorted(cells.chunks.items())
    ]
    return {"palette": list(cells.palette[1:]), "chunks": chunks}


def _build_cells(kind: type, palette: list[Any], chunks: list[Any]) -> Cells:
    for tile in palette:
        require_tile(tile)
    unpacked = {}
    for across, down, packed in chunks:
        try:
            chunk = zlib.decompressobj().decompress(base64.b64decode(packed, validate=True), len(EMPTY_CHUNK) + 1)
        except zlib.error:
            chunk = b""
        if len(chunk) != len(EMPTY_CHUNK) or max(codes_in(chunk := _little_endian(chunk))) > len(palette):
            raise ValueError(f"the chunk at {across}, {down} is damaged")
        unpacked[int(across), int(down)] = chunk
    return Cells.of([None, *palette], unpacked)


def _little_endian(chunk: bytes) -> bytes:
    """To or from this machine's byte order."""
    codes = array("H", chunk)
    if sys.byteorder == "big":
        codes.byteswap()
    return codes.tobytes()


ADAPTERS: dict[type, Adapter] = {
    ContactCache: Adapter(_contact_fields, _build_cache),
    Collision: Adapter(_collision_fields, _build_collision),
    CollisionStarted: Adapter(_collision_fields, _build_collision),
    CollisionEnded: Adapter(_parting_fields, _build_parting),
    Cells: Adapter(_cell_fields, _build_cells),
    Volumes: Adapter(_volume_fields, _build_volumes),
    Properties: Adapter(
        lambda properties: {"items": [[*pair] for pair in properties.pairs]},
        lambda kind, items: kind(tuple((name, value) for name, value in items)),
    ),
}
