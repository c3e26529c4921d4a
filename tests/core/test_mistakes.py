"""What newcomers get wrong with a World either works or is explained."""

import esper
import pygame
import pytest

from ecs_game.components import Position, Velocity
from ecs_game.core.diagnostics import warnings_of
from ecs_game.geometry import Vector


def test_a_query_has_a_length_and_a_truth_value(world):
    assert not world.query(Position) and len(world.query(Position)) == 0
    first, second = world.spawn(Position()), world.spawn(Position(), Velocity())
    rows = world.query(Position)
    assert rows and next(rows)[0] == first
    assert (len(rows), len(world.query(Position, without=Velocity))) == (2, 1)
    world.despawn(second)
    assert (len(rows), list(rows)) == (1, [])
    assert repr(rows) == "<Query of Position: 1 entities>"
    assert next(world.query(Velocity), None) is None


def test_single_gives_the_only_row_or_says_why_not(world):
    with pytest.raises(KeyError, match=r"No entity has Position without Velocity, and single\(\) needs one"):
        world.query(Position, without=Velocity).single()
    entity = world.spawn(Position(1, 2), Velocity())
    assert world.query(Position).single() == (entity, Position(1, 2))
    for _ in range(6):
        world.spawn(Position(), Velocity())
    with pytest.raises(ValueError, match=r"7 entities have Position and Velocity \(1, 2, 3, 4, 5\.\.\.\)"):
        world.query(Position, Velocity).single()


def in_a_loop(world, dt):
    for at, speed in world.query(Position, Velocity):
        at += speed


def as_in_esper(world, dt):
    for _, (at, speed) in world.query(Position, Velocity):
        at += speed


def with_one_type(world, dt):
    for at in world.query(Position):
        at.x += 1


def in_a_comprehension(world, dt):
    return [
        at + speed  # on several lines
        for at, speed in list(world.query(Position, Velocity))
    ]


def from_single(world, dt):
    at = world.query(Position).single()
    at.x += 1


def from_a_list_of_one(world, dt):
    [(_at, _speed)] = world.query(Position, Velocity)


def in_arrays(world, dt):
    with world.arrays(Position, Velocity) as (at, speed):
        at.x += speed.x


@pytest.mark.parametrize(
    ("system", "right"),
    [
        (in_a_loop, "entity, at, speed"),
        (as_in_esper, "_, at, speed"),
        (with_one_type, "entity, at"),
        (in_a_comprehension, "entity, at, speed"),
        (from_single, "entity, at"),
        (from_a_list_of_one, "entity, _at, _speed"),
        (in_arrays, "entities, at, speed"),
    ],
)
def test_leaving_the_entity_out_of_a_row_is_explained(world, system, right):
    world.spawn(Position(), Velocity())
    with pytest.raises((ValueError, AttributeError)) as caught, world:
        world.run_system(system)
    _, note = caught.value.__notes__
    assert note.startswith("world.") and note.endswith(f" first, and then each component. Unpack it as: {right}")


def another_unpacking(world, dt):
    for _, at in world.query(Position):
        (_x,) = at


def another_tuple(world, dt):
    for row in world.query(Position):
        other = tuple(row[1])
        print(other.x)


@pytest.mark.parametrize("system", [another_unpacking, another_tuple])
def test_an_error_with_another_cause_gets_no_such_note(world, system):
    world.spawn(Position())
    with pytest.raises((ValueError, AttributeError)) as caught:
        world.run_system(system)
    assert len(caught.value.__notes__) == 1


@pytest.mark.parametrize(
    ("value", "advice"),
    [
        ((1, 2), "use Position(x, y)"),
        ([1, 2], "use Position(x, y)"),
        (Vector(1, 2), "use Position(x, y)"),
        (pygame.Vector2(1, 2), "use Position(x, y)"),
        (pygame.Rect(1, 2, 3, 4), "Use Position(rect.center)"),
        ([Position(), Velocity()], "world.spawn(*components)"),
    ],
    ids=repr,
)
@pytest.mark.parametrize("by_adding", [False, True])
def test_a_value_that_is_seldom_a_component_is_kept_with_one_warning(world, capsys, value, advice, by_adding):
    for _ in range(2):
        world.add(world.spawn(), value) if by_adding else world.spawn(value)
    assert len(world.query(type(value))) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert f"A {type(value).__name__} was given as a component" in line and advice in line


class Counting:
    """A processor as esper's own examples write one."""

    def __init__(self):
        self.calls = 0

    def process(self):
        self.calls += 1


def test_a_processor_that_is_no_subclass_gets_a_warning_from_plain_esper(world):
    with world:
        esper.add_processor(processor := Counting())
    world.step(2)
    assert processor.calls == 0  # a released game may call esper.process() for it
    assert "Write `class Counting(esper.Processor):`, or add it with world.add_system()" in warnings_of(world)[-1]


def test_a_processor_that_is_no_subclass_is_a_system(world, capsys):
    world.add_system(processor := Counting())
    world.step(2)
    with world:
        assert esper.get_processor(Counting) is processor
    world.remove_system(Counting)
    world.step()
    assert (processor.calls, capsys.readouterr().err) == (2, "")
