"""The format of a whole world."""

from functools import cache, partial
from pathlib import Path
from random import Random
from typing import Any

from ...core.events import EventLog
from ...core.state import Snapshot
from ...core.world import World
from ...files.documents import member
from .built_in import PLAYERS_OWN, SCENE_CHANGES
from .catalog import TAG, Catalog
from .decoding import Decoder
from .encoding import Encoder, encode_random
from .paths import found_again

FORMAT, VERSION = "ecs-game saved world", 2


def encode_world(world: World, catalog: Catalog, folder: Path) -> dict[str, Any]:
    state, first = world._state(), Encoder(catalog, folder, exact=True)
    document = _encode(state, first)
    if first.repeated:
        return _encode(state, Encoder(catalog, folder, exact=True, sharing=frozenset(first.repeated)))
    return document


def decode_world(document: dict[str, Any], decoder: Decoder) -> Snapshot:
    file = decoder.place
    if document["version"] == 1:
        decoder.text = cache(partial(found_again, folder=decoder.folder))
    generator = decoder.value(member(document, "random", dict, file))
    if not isinstance(generator, Random):
        decoder.refuse("'random' is not a generator.")
    decoder.world_random, decoder.shared = generator, member(document, "shared", list, file)
    tick, following = (_count(document, key, decoder) for key in ("tick", "next_entity"))
    paused = member(document, "paused_systems", list, file)
    entities: dict[int, dict[type, Any]] = {}
    for record in _records(document, "entities", decoder):
        decoder.place = file
        entity = member(record, "id", int, file)
        decoder.place = f"{file}, entity {entity}"
        if entity in entities or not 0 < entity < following:
            decoder.refuse(f"each id must be given once, and be from 1 to {following - 1}.")
        entities[entity] = _decode_by_type(record, "components", decoder)
    decoder.place = f"{file}, resources"
    resources = _decode_by_type(document, "resources", decoder)
    decoder.place = f"{file}, events"
    log = _decode_events(member(document, "events", dict, file), decoder)
    names = [name for name in paused if isinstance(name, str)]
    return Snapshot(tick, following, dict(sorted(entities.items())), resources, generator, log, names)


def put_in_place(state: Snapshot, world: World, *, keep_scene_changes: bool = False) -> None:
    own = [resource for kind in PLAYERS_OWN if (resource := world.try_resource(kind)) is not None]
    changes = [event for kind in SCENE_CHANGES for event in world.events(kind)] if keep_scene_changes else []
    world.restore(state)
    for resource in [*world._resources.values(), *own]:
        world.add_resource(resource)  # a camera learns the size of this window
    for event in changes:
        emit_late(world, event)


def emit_late(world: World, event: object) -> None:
    """Emit an event as if the last system of the tick that has ended had done so."""
    log = world._events
    log.batches.setdefault(type(event), []).append((max(log.next_tick - 1, 0), [event]))


def _encode(state: Snapshot, encoder: Encoder) -> dict[str, Any]:
    encoder.world_random, log = state._random, state._events
    resources = {kind: value for kind, value in state._resources.items() if kind not in PLAYERS_OWN}
    return {
        "tick": state.tick,
        "next_entity": state._next_entity,
        "paused_systems": sorted(state._paused),
        "entities": [
            {"id": entity, "components": _encode_by_type(f"Entity {entity}", components, encoder)}
            for entity, components in state._entities.items()
        ],
        "resources": _encode_by_type("Resource", resources, encoder),
        "events": {
            "turn": log.turn,
            "latest_tick_began": log.latest_tick,
            "next_tick_begins": log.next_tick,
            "system_turns": dict(log.cursors),
            "emitted": [
                {"turn": turn, "event": encoder.whole(f"Event: {kind.__name__}", event)}
                for kind, batches in log.batches.items()
                for turn, events in batches
                for event in events
                if kind not in SCENE_CHANGES and turn >= log.latest_tick
            ],
        },
        "shared": encoder.shared,
        "random": encode_random(state._random),
    }


def _encode_by_type(owner: str, values: dict[type, Any], encoder: Encoder) -> list[Any]:
    nodes = []
    for kind in sorted(values, key=lambda kind: kind.__name__):
        node = encoder.whole(f"{owner}: {kind.__name__}", values[kind])
        if kind is not type(values[kind]):  # esper's `type_alias`
            node = {TAG: "filed as", "class": encoder.whole(f"{owner}: {kind.__name__}", kind), "value": node}
        nodes.append(node)
    return nodes


def _decode_by_type(record: dict[str, Any], key: str, decoder: Decoder) -> dict[type, Any]:
    found: dict[type, Any] = {}
    for node in member(record, key, list, decoder.place):
        aliased = type(node) is dict and node.get(TAG) == "filed as"
        value = decoder.value(node.get("value") if aliased else node)
        kind = decoder.value(node.get("class")) if aliased else type(value)
        if value is None:  # a migration dropped it
            continue
        if kind not in type(value).__mro__ or isinstance(value, type) or (type(node) is dict and TAG not in node):
            decoder.refuse(f"one of the {key} has no type.")
        if kind in found:
            decoder.refuse(f"{kind.__name__} is given twice.")
        found[kind] = value
    return found


def _decode_events(record: dict[str, Any], decoder: Decoder) -> EventLog:
    turn, latest, coming = (_count(record, key, decoder) for key in ("turn", "latest_tick_began", "next_tick_begins"))
    log = EventLog(turn, latest, coming)
    turns = member(record, "system_turns", dict, decoder.place)
    log.cursors = {name: _count(turns, name, decoder) for name in turns}
    for emitted in _records(record, "emitted", decoder):
        turn, event = _count(emitted, "turn", decoder), decoder.value(emitted.get("event"))
        if event is not None:
            batches = log.batches.setdefault(type(event), [])
            if not batches or batches[-1][0] != turn:
                batches.append((turn, []))
            batches[-1][1].append(event)
    return log


def _records(record: dict[str, Any], key: str, decoder: Decoder) -> list[dict[str, Any]]:
    records = member(record, key, list, decoder.place)
    if not all(type(each) is dict for each in records):
        decoder.refuse(f"each of {key!r} must be an object.")
    return records


def _count(record: dict[str, Any], key: str, decoder: Decoder) -> int:
    number = member(record, key, int, decoder.place)
    if not 0 <= number < 2**62:
        decoder.refuse(f"{key[:40]!r} is out of range.")
    return number
