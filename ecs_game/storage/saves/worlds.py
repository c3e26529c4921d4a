"""The format of a whole world."""

from collections import defaultdict
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import Any

from ...core.events import EventLog
from ...core.internals import event_log_of, resources_of, state_of
from ...core.snapshots import snapshot_of
from ...core.state import State
from ...core.world import World
from ...files.documents import member
from .built_in import PLAYERS_OWN, SCENE_CHANGES
from .catalog import TAG, Catalog
from .decoding import Decoder
from .encoding import Encoder, encode_random
from .paths import found_again
from .tables import decode_table, encode_table

FORMAT, VERSION = "ecs-game saved world", 2


def encode_world(world: World, catalog: Catalog, folder: Path) -> dict[str, Any]:
    """Shared objects show only as they are met again, and then it starts anew, to store each of them once."""
    state, sharing = state_of(world), frozenset[int]()
    while True:
        encoder = Encoder(catalog, folder, exact=True, sharing=sharing)
        document = _encode(state, encoder)
        if encoder.repeated <= sharing:
            return document
        sharing |= encoder.repeated


def decode_world(document: dict[str, Any], decoder: Decoder) -> State:
    file = decoder.place
    if document["version"] == 1:
        decoder.text = cache(partial(found_again, folder=decoder.folder))
    generator = decoder.value(member(document, "random", dict, file))
    if not isinstance(generator, Random):
        decoder.refuse("'random' is not a generator.")
    decoder.world_random, decoder.shared = generator, member(document, "shared", list, file)
    tick, following = (_count(document, key, decoder) for key in ("tick", "next_entity"))
    paused = member(document, "paused_systems", list, file)
    entities: dict[int, dict[type, Any]] = defaultdict(dict)
    for record in _records(document, "entities", decoder):
        decoder.place = file
        entity = member(record, "id", int, file)
        decoder.place = f"{file}, entity {entity}"
        if entity in entities or not 0 < entity < following:
            decoder.refuse(f"each id must be given once, and be from 1 to {following - 1}.")
        entities[entity] = _decode_by_type(record, "components", decoder)
    decoder.place = file
    for record in _records(document, "tables", decoder) if "tables" in document else ():
        decoder.place = file
        for entity, component in zip(*decode_table(record, following, decoder), strict=True):
            kind, components = type(component), entities[entity]
            if kind in components:
                decoder.place = f"{file}, entity {entity}"
                decoder.refuse(f"{kind.__name__} is given twice.")
            if component is not None:  # or a migration dropped it
                components[kind] = component
    decoder.place = f"{file}, resources"
    resources = _decode_by_type(document, "resources", decoder)
    decoder.place = f"{file}, events"
    log = _decode_events(member(document, "events", dict, file), decoder)
    names = [name for name in paused if isinstance(name, str)]
    return State(
        tick, following, {entity: entities[entity] for entity in sorted(entities)}, resources, generator, log, names
    )


def put_in_place(state: State, world: World, *, keep_scene_changes: bool = False) -> None:
    own = [resource for kind in PLAYERS_OWN if (resource := world.try_resource(kind)) is not None]
    changes = [event for kind in SCENE_CHANGES for event in world.events(kind)] if keep_scene_changes else []
    world.restore(snapshot_of(state))
    for resource in [*resources_of(world).values(), *own]:
        world.add_resource(resource)  # a camera learns the size of this window
    for event in changes:
        emit_late(world, event)


def emit_late(world: World, event: object) -> None:
    """Emit an event as if the last system of the tick that has ended had done so."""
    log = event_log_of(world)
    log.batches.setdefault(type(event), []).append((max(log.next_tick - 1, 0), [event]))


def _encode(state: State, encoder: Encoder) -> dict[str, Any]:
    encoder.world_random, log = state.random, state.events
    resources = {kind: value for kind, value in state.resources.items() if kind not in PLAYERS_OWN}
    tables = []
    listed: dict[int, dict[type, Any]] = {entity: {} for entity, components in state.entities.items() if not components}
    for table in sorted(state.component_tables(), key=lambda table: table.kind.__name__):
        if node := encode_table(table, encoder):
            tables.append(node)
        taken = set(node["entities"] if node else ())
        if len(taken) < len(table.entities):
            for entity, component in zip(table.entities, table.values, strict=True):
                if entity not in taken:
                    listed.setdefault(entity, {})[table.kind] = component
    return {
        "tick": state.tick,
        "next_entity": state.next_entity,
        "paused_systems": sorted(state.paused),
        "entities": [
            {"id": entity, "components": _encode_by_type(f"Entity {entity}", components, encoder)}
            for entity, components in sorted(listed.items())
        ],
        "tables": tables,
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
        "random": encode_random(state.random),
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
