import copy

import pytest

from ecs_game.components import Acceleration, Position, Velocity

pytestmark = pytest.mark.parametrize("kind", [Position, Velocity, Acceleration])


def test_it_is_a_pair_of_floats(kind):
    assert tuple(kind()) == (0, 0)
    assert [repr(part) for part in kind(1, y=-2)] == ["1.0", "-2.0"]
    assert repr(kind(1, 2)) == f"{kind.__name__}(x=1.0, y=2.0)"


def test_it_equals_only_its_own_kind(kind):
    assert kind(1, 2) == kind(1.0, 2.0) != kind(1, 3)
    assert [kind(1, 2) == other(1, 2) for other in (Position, Velocity, Acceleration)].count(True) == 1


@pytest.mark.parametrize("value", ["1", None, (1, 2)])
def test_it_refuses_what_is_not_a_number(kind, value):
    with pytest.raises(TypeError, match=type(value).__name__.removesuffix("Type")):
        kind(value, 1)


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_it_can_be_copied(kind, duplicate):
    original = kind(1, 2)
    twin = duplicate(original)
    original.x = 5
    assert twin == kind(1, 2)


def test_a_misspelt_field_is_an_error(kind):
    with pytest.raises(AttributeError):
        kind().z = 1
