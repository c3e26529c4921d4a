import math
from random import Random

import pytest

from ecs_game.geometry.trig import angle_of, cos_sin


def test_it_agrees_with_the_platforms_functions():
    random = Random(1)
    for _ in range(5000):
        degrees = random.uniform(-180, 180)
        x, y = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        assert cos_sin(degrees) == pytest.approx((x, y), abs=1e-15)
        assert angle_of(7 * x, 7 * y) == pytest.approx(degrees, abs=1e-12)


@pytest.mark.parametrize("degrees, direction", [(0, (1, 0)), (90, (0, 1)), (180, (-1, 0)), (-90, (0, -1))])
@pytest.mark.parametrize("turns", [0, 1, -1, 10**9])
def test_right_angles_are_exact(degrees, direction, turns):
    assert cos_sin(degrees + 360.0 * turns) == direction
    assert angle_of(*direction) == degrees


def test_the_digits_are_the_same_everywhere():
    assert (*cos_sin(33.0), angle_of(-3.0, 4.0), angle_of(0.0, 0.0)) == (
        0.838670567945424,
        0.5446390350150271,
        126.86989764584402,
        0,
    )
