"""The stored forms of the contact cache and of the collision events."""

from typing import Any

from ...geometry.shapes import Side
from ...physics.dynamics.cache import ContactCache
from ...physics.dynamics.rows import Stored
from ...physics.events import Collision, CollisionEnded, CollisionStarted, boxes_of, set_boxes
from ...physics.joints.constraint import IMPULSES
from .adapter import Adapter, checked_number

_CONTACT_FIELDS = ("a", "b", "first", "gap", "normal_x", "normal_y", "normal_impulse", "tangent_impulse")
_TILE_FIELDS = ("part", "column", "row", "visit")


def _contact_fields(cache: ContactCache) -> dict[str, Any]:
    stored = cache.stored()
    fields = {
        "contacts": stored.rows,
        "notes": stored.notes,
        "islands": stored.islands,
        "drowsy": stored.drowsy,
        "joints": stored.joints,
    }
    return {name: _as_lists(value) for name, value in fields.items()} | {"tick": stored.tick}


def _as_lists(value: Any) -> Any:
    return [*map(_as_lists, value)] if isinstance(value, list | tuple) else value


def _build_cache(
    kind: type,
    contacts: list[Any],
    notes: Any = (),
    islands: Any = (),
    drowsy: Any = (),
    tick: int = -1,
    joints: Any = (),
) -> ContactCache:
    rows = [_contact(row) for row in contacts]
    if notes and len(notes) != len(rows):
        raise ValueError("each contact needs one note")
    notes = [
        (float(speed), float(impulse), None if clearance is None else float(clearance), _whole(asleep), *_shapes(more))
        for speed, impulse, clearance, asleep, *more in notes
    ]
    islands = [[(_whole(entity), _whole(fingerprint)) for entity, fingerprint in island] for island in islands]
    drowsy = [(_whole(entity), float(x), float(y), float(degrees)) for entity, x, y, degrees in drowsy]
    return ContactCache(Stored(rows, notes, islands, drowsy, _whole(tick), [*map(_joint, joints)]))


def _shapes(note: list[Any]) -> tuple[Any, ...]:
    if note and (len(note) != 6 or not 0 <= min(note[2:4]) <= max(note[2:4]) < 2**31):
        raise ValueError("a contact's note has 4 numbers, or 10")
    return (*map(_whole, note[:5]), *map(float, note[5:]))


def _joint(row: list[Any]) -> tuple[Any, ...]:
    if len(row) != 10 + IMPULSES:
        raise ValueError(f"a joint has {10 + IMPULSES} numbers")
    return (*map(_whole, row[:2]), *map(float, row[2:]))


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
        "boxes": boxes_of(hit),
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
    parts: Any = (0, 0),
) -> Any:
    vectors = [*map(float, normal)], [*map(float, point)]
    hit = kind(_whole(a), _whole(b), *vectors, float(depth), Side(side), float(time), _cell(cell))
    a_is_box, b_is_box = map(bool, boxes)
    set_boxes(hit, a_is_box, b_is_box)
    hit.speed, hit.impulse = float(speed), float(impulse)
    hit.part_a, hit.part_b = map(_whole, parts)
    return hit


def _parting_fields(event: Collision | CollisionEnded) -> dict[str, Any]:
    cell = None if event.cell is None else [*event.cell]
    return {"a": event.a, "b": event.b, "cell": cell, "parts": [event.part_a, event.part_b]}


def _build_parting(kind: type, a: int, b: int, cell: Any, parts: Any = (0, 0)) -> CollisionEnded:
    part_a, part_b = map(_whole, parts)
    return CollisionEnded(_whole(a), _whole(b), _cell(cell), part_a=part_a, part_b=part_b)


def _cell(stored: Any) -> tuple[int, int] | None:
    if stored is None:
        return None
    column, row = map(_whole, stored)
    return column, row


def _whole(value: Any) -> int:
    """Compiled code holds these in 64 bits."""
    if not abs(checked_number(value)) < 2**63:
        raise ValueError("a number is out of range")
    return int(value)


COLLISION_ADAPTERS: dict[type, Adapter] = {
    ContactCache: Adapter(_contact_fields, _build_cache),
    Collision: Adapter(_collision_fields, _build_collision),
    CollisionStarted: Adapter(_collision_fields, _build_collision),
    CollisionEnded: Adapter(_parting_fields, _build_parting),
}
