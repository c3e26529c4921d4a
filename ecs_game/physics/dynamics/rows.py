"""The contact cache as plain data, for snapshots, hashes and saves."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ...core.fields import MutableVector
from ...geometry.rounded import NEVER
from ..body import Body, Shape
from ..joints.constraint import IMPULSES, Binding
from ..keys import KeyTable
from ..narrow.contact import ContactPair, Visit
from ..shapes.outlines import Cell


class Stored(NamedTuple):
    """A row is a, b, first, gap, the normal and the two impulses; on a tile also part, column, row and the visit.

    A visit is a number that tells it from the body's others, and the column, row and normal at which it began.
    Each row has a note, unless version 1 of a save is being read: speed, impulse, clearance, and 1 if it is asleep.
    Where a body turns or has several shapes it goes on: the two tags, the two parts, 1 if it is shared, and the
    share of its first point. A joint is its entity, and then its `Binding` field by field.
    """

    rows: list[tuple[Any, ...]]
    notes: list[tuple[Any, ...]]
    islands: list[list[tuple[int, int]]]  # each entity with its fingerprint
    drowsy: list[tuple[int, float, float, float]]
    tick: int
    joints: list[tuple[Any, ...]]


def rows_of(contacts: list[ContactPair], awake: KeyTable) -> tuple[list[tuple[Any, ...]], list[tuple[Any, ...]]]:
    rows: list[tuple[Any, ...]] = []
    notes: list[tuple[Any, ...]] = []
    numbers: dict[Visit, int] = {}
    for each in contacts:
        row: Any = (each.a.body.entity, each.b.body.entity, each.first, each.gap, each.normal_x, each.normal_y)
        row += (each.normal_impulse, each.tangent_impulse)
        cell, visit = each.b.cell, each.visit
        if cell is not None and visit is not None:
            began = (numbers.setdefault(visit, len(numbers)), visit.column, visit.row, visit.normal_x, visit.normal_y)
            row += (each.b.tag, cell.column, cell.row, began)
        rows.append(row)
        clearance = None if each.clearance == NEVER else each.clearance
        note: Any = (each.speed, each.impulse, clearance, int(awake.number_of(each.key) < 0))
        if each.share != 0.0 or each.is_shared or each.a.tag != 0:
            note += (each.a.tag, each.b.tag, each.first_part, each.second_part, int(each.is_shared), each.share)
        notes.append(note)
    return rows, notes


def contacts_from_rows(stored: Stored) -> Iterator[tuple[ContactPair, bool]]:
    """Each contact, and whether it is asleep."""
    visits: dict[tuple[int, int], Visit] = {}
    for number, row in enumerate(stored.rows):
        a, b = stand_in(row[0]), stand_in(row[1])
        note: tuple[Any, ...] = stored.notes[number] if stored.notes else (0.0, 0.0, None, 0)
        if len(note) > 4:
            of_a, of_b = a.as_member(), b.as_member()
            of_a.tag, of_b.tag, of_a.part, of_b.part = note[4], note[5], note[6], note[7]
        if len(row) > 8:
            b.as_member().tag, b.as_member().cell = row[8], Cell(row[9], row[10], None)
        contact = ContactPair(a, b, 1.0, row[3], row[4], row[5])
        contact.first, contact.normal_impulse, contact.tangent_impulse = row[2], row[6], row[7]
        if len(row) > 8:
            began = row[11]
            contact.visit = visits.setdefault((row[0], began[0]), Visit(began[1], began[2], began[3], began[4]))
        if len(note) > 4:
            contact.is_shared, contact.share = bool(note[8]), note[9]
        contact.speed, contact.impulse, contact.clearance = note[0], note[1], NEVER if note[2] is None else note[2]
        yield contact, bool(note[3])


def rows_of_joints(joints: dict[int, Binding]) -> list[tuple[Any, ...]]:
    rows: list[tuple[Any, ...]] = []
    for entity in sorted(joints):
        each = joints[entity]
        frame: Any = (each.a_x, each.a_y, each.b_x, each.b_y, each.axis_x, each.axis_y, each.degrees, each.length)
        rows.append((entity, each.signature, *frame, *each.impulses))
    return rows


def joints_from_rows(rows: list[tuple[Any, ...]]) -> Iterator[tuple[int, Binding]]:
    for row in rows:
        each = Binding(row[1])
        each.a_x, each.a_y, each.b_x, each.b_y, each.axis_x, each.axis_y, each.degrees, each.length = row[2:10]
        for slot in range(IMPULSES):
            each.impulses[slot] = row[10 + slot]
        yield row[0], each


def stand_in(entity: int) -> Shape:
    """A shape that only names its entity, until a tick looks up the real one."""
    body = Body(entity, MutableVector())
    body.alive = False
    return Shape(body)
