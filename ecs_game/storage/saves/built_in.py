"""The engine's types, and the names under which their private parts are stored. Those names are kept for good."""

import base64
import sys
import zlib
from array import array
from collections.abc import Iterator
from typing import Any

from ...audio.cues import Volumes
from ...core.arrays import Arrays
from ...core.changes import KnownEntities
from ...core.look import Look
from ...core.queries import Query
from ...core.resources import is_derived
from ...core.snapshots import Snapshot
from ...core.world import World
from ...geometry.shapes import Point
from ...input.state import Input
from ...maps.cells import EMPTY_CHUNK, Cells, codes_in, require_tile
from ...maps.paths.finder import FlowField
from ...maps.properties import Properties
from ...physics.dynamics.cache import ContactCache
from ...runtime.scene import PopScene, PushScene, Quit, ReplaceScene, Scene
from .adapter import Adapter, checked_number
from .collisions import COLLISION_ADAPTERS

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
_NO_DATA = (Arrays, FlowField, Input, Look, Point, Query, Scene, Snapshot, World, *SCENE_CHANGES)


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
        return Adapter(lambda value: {"items": list(value)}, lambda kind, items: kind(*map(checked_number, items)))
    return ADAPTERS.get(kind)


def _volume_fields(volumes: Volumes) -> dict[str, Any]:
    return {"master": volumes.master, "effects": volumes.effects, "music": volumes.music}


def _build_volumes(kind: type, /, master: float = 1, effects: float = 1, music: float = 1, **unknown: Any) -> Volumes:
    return Volumes(master, effects, music)  # which holds an edited setting between 0 and 1


def _known_fields(known: KnownEntities) -> dict[str, Any]:
    rows = [[system, name, sorted(ids)] for system, kinds in known.by_system.items() for name, ids in kinds.items()]
    return {"systems": rows}


def _build_known(kind: type, systems: list[Any]) -> KnownEntities:
    known = KnownEntities()
    for system, name, ids in systems:
        known.by_system.setdefault(str(system), {})[str(name)] = set(map(int, ids))
    return known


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
    **COLLISION_ADAPTERS,
    KnownEntities: Adapter(_known_fields, _build_known),
    Cells: Adapter(_cell_fields, _build_cells),
    Volumes: Adapter(_volume_fields, _build_volumes),
    Properties: Adapter(
        lambda properties: {"items": [[*pair] for pair in properties.pairs]},
        lambda kind, items: kind(tuple((name, value) for name, value in items)),
    ),
}
