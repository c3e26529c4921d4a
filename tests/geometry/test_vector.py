"""Vectors, and the components that work as they do."""

import math
from dataclasses import dataclass
from random import Random

import numpy
import pygame
import pytest

from ecs_game.components import Acceleration, Collider, Position, Velocity
from ecs_game.geometry import Vector
from ecs_game.geometry.rounding import rounded_cos_sin, rounded_length
from ecs_game.systems import add_standard_systems, entities_at

each_kind = pytest.mark.parametrize("kind", [Vector, Position, Velocity, Acceleration])


def is_vector(value, x, y):
    return type(value) is Vector and value == (x, y)


@each_kind
@pytest.mark.parametrize("other", [Vector(1, 2), (1, 2), Position(1, 2), Velocity(1, 2)], ids=repr)
def test_pairs_add_and_subtract_in_either_order(kind, other):
    a = kind(3, 5)
    assert is_vector(a + other, 4, 7) and is_vector(other + a, 4, 7)
    assert is_vector(a - other, 2, 3) and is_vector(other - a, -2, -3)
    assert a.dot(other) == 13
    assert tuple(a) == (3, 5)


@each_kind
@pytest.mark.parametrize("two", [2, 2.0, numpy.float32(2), numpy.int64(2)], ids=repr)
def test_a_number_scales(kind, two):
    a = kind(3, 5)
    assert is_vector(a * two, 6, 10) and is_vector(a / two, 1.5, 2.5) and is_vector(-a, -3, -5)
    assert tuple(two * a) == (6, 10)


@each_kind
def test_length_direction_and_turning(kind):
    assert (kind(3, -4).length, kind(3, -4).normalized()) == (5, (0.6, -0.8))
    assert [kind(*pair).angle for pair in [(2, 0), (0, 2), (-2, 0), (1, -1)]] == [0, 90, 180, -45]
    assert kind(3, 1).rotated(90) == (-1, 3)
    assert (kind(0, 0).normalized(), kind(0, 0).angle) == ((0, 0), 0)


def test_angles_agree_with_pygames():
    random = Random(1)
    for _ in range(200):
        degrees, length = random.uniform(-180, 180), random.uniform(0.1, 900)
        vector = Vector.from_angle(degrees, length)
        assert (vector.angle, vector.length) == pytest.approx((degrees, length))
        assert vector.rotated(33) == pytest.approx(tuple(pygame.Vector2(vector).rotate(33)))


@each_kind
def test_mistakes_are_named(kind):
    with pytest.raises(TypeError, match=r"multiplied by a number, not by .* use a\.dot\(b\)"):
        kind(1, 2) * kind(3, 4)
    with pytest.raises(TypeError, match=r"\(1, 2, 3\) is not a point"):
        kind(1, 2) - (1, 2, 3)
    with pytest.raises(AttributeError):
        kind(1, 2).length = 3


def test_a_vector_is_still_a_tuple():
    vector = Vector(1, 2)
    assert {(1, 2): "found"}[vector] == "found"
    assert (vector + (3,), ("at",) + vector, vector + ("a", "b")) == ((1, 2, 3), ("at", 1, 2), (1, 2, "a", "b"))  # noqa: RUF005
    assert type(vector + pygame.Vector2(1, 1)) is pygame.Vector2
    assert type(vector * numpy.ones(2)) is numpy.ndarray


@each_kind
def test_pygame_takes_it_for_a_point(kind):
    assert pygame.Vector2(kind(3, 4)) == (3, 4)
    assert pygame.Rect(0, 0, 9, 9).collidepoint(kind(3, 4))


@pytest.mark.parametrize(
    "pair", [(1, 2), [1, 2], Vector(1, 2), Velocity(1, 2), pygame.Vector2(1, 2), numpy.arange(1, 3)]
)
def test_a_component_is_made_from_any_pair(pair):
    assert repr(Position(pair)) == "Position(x=1.0, y=2.0)"


def test_a_component_is_made_from_one_number_and_from_nothing_else():
    assert Position(numpy.float32(3)) == Position(3) == Position(3, 0)
    for wrong in [(1, 2, 3), "12", None]:
        with pytest.raises(TypeError, match=r"is not a point\. Give \(x, y\)"):
            Position(wrong)


def test_a_component_changes_in_place_and_the_physics_notices(world):
    add_standard_systems(world)
    wall = world.spawn(Position(0, 0), Collider.circle(1))
    world.step()
    position = world.get(wall, Position)
    position += (30, 50)
    position -= Vector(10, 10)
    position *= 3
    position /= 2
    assert position is world.get(wall, Position)
    assert entities_at(world, (30, 60)) == [wall]
    position.set(pygame.Vector2(-9, 9))
    assert entities_at(world, (-9, 9)) == [wall]


def test_a_subclass_may_have_fields_named_angle_and_length():
    class Pose(Position):
        def __init__(self, angle):
            super().__init__(3, 4)
            self.angle = angle

    @dataclass
    class Rod(Position):
        length: float
        name: str

    assert (Pose(7).angle, Pose(7).length, Rod(2, "axle").length) == (7, 5, 2)


def test_the_rounded_functions_have_the_digits_that_tiled_maps_were_released_with():
    assert rounded_cos_sin(30) == (0.8660254037844387, 0.49999999999999994)
    assert rounded_cos_sin(-45) == (0.7071067811865476, -0.7071067811865475)
    assert [rounded_cos_sin(degrees) for degrees in (0, 90, -90, 540)] == [(1, 0), (0, 1), (0, -1), (-1, 0)]
    for degrees in range(-1000, 1000, 7):
        angle = math.radians(degrees)
        assert rounded_cos_sin(degrees) == pytest.approx((math.cos(angle), math.sin(angle)), abs=1e-14)
    assert [rounded_length(*pair) for pair in [(3, -4), (0, -2), (1, 1), (0.1, 0.2)]] == [
        5,
        2,
        math.sqrt(2),
        0.223606797749979,
    ]
