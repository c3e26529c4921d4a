"""NumPy columns over a query."""

import sys
import tracemalloc
from dataclasses import dataclass

import numpy
import pytest
from processes import python

from ecs_game import World
from ecs_game.components import AngularVelocity, Collider, Position, Renderable, Rotation, Velocity
from ecs_game.physics.dynamics.cache import ContactCache
from ecs_game.systems import entities_at
from ecs_game.testing import Trace


@dataclass(slots=True)
class Unit:
    speed: float = 1
    health: int = 3
    angry: bool = False
    name: str = "imp"


class Plain:
    charge: "float | None"

    def __init__(self, charge):
        self.charge = charge


@dataclass(frozen=True)
class Kind:
    weight: float


def move(world, dt):
    with world.arrays(Position, Velocity) as (_, position, velocity):
        position.x += velocity.x * dt
        position.y += velocity.y * dt


def move_by_loop(world, dt):
    for _, position, velocity in world.query(Position, Velocity):
        position += velocity * dt


def test_it_reaches_the_state_that_a_loop_does_while_entities_come_and_go():
    def hashes(system):
        world = World(seed=5)
        for _ in range(40):
            world.run_system(system)
            entity = world.spawn(Position(world.random.random(), 1), Velocity(7, world.random.random()))
            world.despawn(world.random.randrange(2 * entity))
            if world.tick % 9 == 0:
                world.restore(world.snapshot())
            yield world.state_hash()

    assert list(hashes(move)) == list(hashes(move_by_loop))


def test_the_rows_are_those_of_the_query(world):
    first, _, _, last = (world.spawn(Position(1, 2), *more) for more in ([], [Unit()], [Kind(1)], []))
    with world.arrays(Position, without=(Unit, Kind)) as (entities, position):
        assert (entities.tolist(), position.y.tolist()) == ([first, last], [2, 2])
        assert repr(position) == "<Arrays of Position: x, y>"
        with pytest.raises(ValueError, match="read-only"):
            entities[0] = 9


@pytest.mark.parametrize("count", [0, 2])
def test_a_column_has_the_declared_type_and_writes_plain_values(world, count):
    entities = [world.spawn(Unit(), Plain(2)) for _ in range(count)]
    with world.arrays(Unit, Plain) as (_, unit, plain):
        assert [column.dtype for column in (unit.speed, unit.health, unit.angry)] == ["float64", "int64", "bool"]
        unit.speed *= 0.5
        unit.health = 2
        unit.angry = ~unit.angry
        plain.charge[:] = 4
    for entity in entities:
        assert repr(world.get(entity, Unit)) == "Unit(speed=0.5, health=2, angry=True, name='imp')"
        assert repr(world.get(entity, Plain).charge) == "4.0"


@pytest.mark.parametrize(
    ("code", "result"),
    [
        ("at.x = 5", (5, 2)),
        ("at.y = 5", (1, 5)),
        ("at.x, at.y = 5, 6", (5, 6)),
        ("at.x = 5; at.y += at.x", (5, 7)),
        ("at.x = 5; x = at.x; at.x = 6; x += 1", (7, 2)),
        ("at.x, at.y = at.y.copy(), at.x.copy()", (2, 1)),
        ("try: at.x = 'far'\nexcept TypeError: pass", (1, 2)),
    ],
)
def test_a_vector_may_be_set_before_it_is_read(world, code, result):
    entity = world.spawn(Position(1, 2))
    with world.arrays(Position) as (_, at):
        exec(code, {"at": at})
    assert tuple(world.get(entity, Position)) == result


def test_angles_and_looks_are_columns(world):
    entity = world.spawn(Rotation(10), AngularVelocity(5), Renderable("red", radius=1))
    with world.arrays(Rotation, AngularVelocity, Renderable) as (_, rotation, spin, look):
        rotation.degrees += spin.degrees
        spin.degrees = 0
        look.opacity /= 2
        look.visible = False
    assert (world.get(entity, Rotation), world.get(entity, AngularVelocity)) == (Rotation(15), AngularVelocity(0))
    assert world.get(entity, Renderable) == Renderable("red", radius=1, opacity=0.5, visible=False)


def test_only_what_is_used_is_read_and_only_what_changed_is_written(world):
    writes = []

    class Spy:
        used: float
        unset: float

        def __setattr__(self, name, value):
            writes.append(value)
            super().__setattr__(name, value)

    for value in (1.0, 2.0, float("nan")):
        world.spawn(spy := Spy())
        spy.used = value
    writes.clear()
    with world.arrays(Spy) as (_, spies):
        spies.used[1] = 5
    assert writes == [5]


def test_an_exception_writes_nothing_back(world):
    world.spawn(Position(1, 2), Unit())
    before = world.state_hash()
    with pytest.raises(ZeroDivisionError), world.arrays(Position, Unit) as (_, position, unit):
        position.x += 1
        unit.health = 0
        raise ZeroDivisionError
    assert world.state_hash() == before


def test_the_block_may_change_the_world(world):
    gone, replaced, edited, _ = (world.spawn(Position(x, 0)) for x in range(4))
    with world.arrays(Position) as (entities, position):
        position.x[[0, 1, 3]] += 10
        world.despawn(entities[0])
        world.add(entities[1], Position(-1, 0))
        world.get(entities[2], Position).x = -2
        world.spawn(Position(-4, 0))
        assert len(position.y) == 4
    assert [(entity, at.x) for entity, at in world.query(Position)] == [(replaced, -1), (edited, -2), (4, 13), (5, -4)]
    assert not world.alive(gone)
    assert {type(entity) for entity, _ in world.query(Position)} == {int}


def test_static_bodies_notice_a_write(arena):
    wall = arena.spawn(Position(0, 0), Collider.circle(5))
    arena.step(2)
    with arena.arrays(Position) as (_, position):
        position.y += 100
    assert entities_at(arena, (0, 100)) == [wall]
    with arena.arrays(Collider) as (_, collider):
        collider.radius = 50
    assert entities_at(arena, (40, 100)) == [wall]


@pytest.mark.parametrize("whole", [False, True])
def test_a_write_wakes_only_the_bodies_whose_rows_changed(arena, whole):
    arena.box(-100, 0, 400, 10)
    kicked, left_alone = (arena.box(left, -20, 20, 20, (0, 0), 900, friction=0.5) for left in (0, 200))
    arena.step(70)
    assert set(arena.resource(ContactCache).islands) == {kicked, left_alone}
    with arena.arrays(Velocity) as (entities, velocity):
        if whole:
            velocity.x, velocity.y = 0, numpy.where(entities == kicked, -300, 0)
        else:
            velocity.y[entities == kicked] = -300
    arena.step(5)
    assert set(arena.resource(ContactCache).islands) == {left_alone}
    assert arena.get(kicked, Position).y < -25


def test_a_trace_names_the_system_that_wrote(world):
    entity = world.spawn(Position(), Velocity(60, 0))
    world.add_system(move)
    with Trace(world, entity) as trace:
        world.step()
    change = trace.last_change(entity, Position, "x")
    assert (change.system, change.after) == ("move", 1)


@pytest.mark.parametrize(
    ("mistake", "error", "message"),
    [
        ("unit.sped", AttributeError, r"Unit has no number or bool field 'sped'\. Did you mean 'speed'\?"),
        ("unit.name = 1", AttributeError, r"declares as float, int or bool, as in `name: float`"),
        ("unit.health = 0.5", TypeError, r"Unit\.health is a column of int64, and cannot take float64\. Convert"),
        ("unit.speed = [1, 2]", ValueError, r"Unit\.speed has 1 rows, and cannot take the shape \(2,\)"),
        ("kind.weight = 1", AttributeError, r"Kind\.weight cannot be set, because its class is frozen"),
        ("kind.weight += 1", ValueError, "read-only"),
        ("plain.charge", TypeError, r"Entity 1: Plain\.charge is None, which a column of float64 cannot hold"),
    ],
)
def test_a_mistake_is_named(world, mistake, error, message):
    world.spawn(Unit(), Kind(1), Plain(None))
    with world.arrays(Unit, Kind, Plain) as (_, unit, kind, plain), pytest.raises(error, match=message):
        exec(mistake, {"unit": unit, "kind": kind, "plain": plain})


@pytest.mark.parametrize("health", [2.5, 2**63, "3"])
def test_a_value_that_is_not_of_its_declared_type_is_named(world, health):
    world.spawn(Unit())
    world.spawn(Unit(health=health))
    with pytest.raises(TypeError, match=r"Entity 2: Unit\.health is .* int64"), world.arrays(Unit) as (_, unit):
        unit.health += 1


def test_a_field_that_was_never_set_is_named(world):
    world.spawn(Plain.__new__(Plain))
    with pytest.raises(AttributeError, match=r"Entity 1: .* never set"), world.arrays(Plain) as (_, plain):
        plain.charge += 1


def test_a_column_cannot_be_written_after_its_block(world):
    world.spawn(Position())
    with world.arrays(Position) as (_, position):
        x = position.x
    with pytest.raises(RuntimeError, match=r"Position\.x is used after its `with world.arrays\(...\)` block"):
        position.x = 1
    with pytest.raises(ValueError, match="read-only"):
        x += 1


def test_numpys_scalars_may_stand_in_a_field(world):
    world.spawn(Unit(numpy.float32(2), numpy.int8(3), numpy.True_))
    with world.arrays(Unit) as (_, unit):
        assert (unit.speed[0], unit.health[0], unit.angry[0]) == (2, 3, True)


def test_a_block_leaves_no_memory_behind(world):
    for _ in range(500):
        world.spawn(Position(), Unit())

    def memory_after(blocks):
        for _ in range(blocks):
            with world.arrays(Position, Unit) as (_, position, unit):
                position.x += 1
                unit.speed += 1
                unit.health = 7 - unit.health
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        assert -memory_after(2) + memory_after(20) < 20 * 500 * 8 / 2  # half of what one lost column a block would take
    finally:
        tracemalloc.stop()


def test_without_numpy_it_says_what_to_install(world, monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    with pytest.raises(ImportError, match="needs NumPy, which is not installed. Run: pip install numpy"):  # noqa: RUF043
        move(world, 1)


def test_numpy_is_imported_on_first_use(tmp_path):
    script = "import sys, ecs_game.systems; print('numpy' in sys.modules)"
    assert python("-c", script, cwd=tmp_path).strip() == "False"
