import math
from dataclasses import dataclass

import pytest
from pytest import approx

from ecs_game import Camera
from ecs_game.components import Label, Parent, Position, Renderable, Tween
from ecs_game.graphics.animation.easing import EASINGS, heading
from ecs_game.systems import TweenEnded, run_tweens


@dataclass(frozen=True)
class Fixed:
    level: float = 0


class Plain:
    def __init__(self):
        self.level = 0


def course(world, component, field, ticks):
    values = []
    for _ in range(ticks):
        world.run_system(run_tweens)
        values.append(getattr(component, field))
    return values


def test_it_arrives_exactly_on_its_tick_and_says_so_once(world):
    entity = world.spawn(place := Position(0.1, 0), tween := Tween().to(Position, "x", 0.7, seconds=0.1))
    assert course(world, place, "x", 6) == approx([0.2, 0.3, 0.4, 0.5, 0.6, 0.7])
    assert (place.x, tween.running, world.events(TweenEnded)) == (0.7, False, [TweenEnded(entity, Position, "x")])
    place.x = 3
    assert (course(world, place, "x", 1), world.events(TweenEnded)) == ([3], [])


def test_several_at_once_of_every_kind(world):
    tween = Tween().to(Renderable, "color", "#ff000000", seconds=1).to(Renderable, "scale", (3, 5), seconds=1)
    tween.to(Label, "size", 25, seconds=2).to(Parent, "offset", (8, -8), seconds=1).to(Plain, "level", 1, seconds=1)
    parts = look, label, parent, plain = Renderable((0, 0, 200)), Label("hi"), Parent(9), Plain()
    world.spawn(tween, *parts)
    world.run_system(run_tweens, ticks=30)
    assert (look.color, look.scale, label.size) == ((128, 0, 100, 128), (2, 3), 21)
    assert (parent.offset, plain.level) == ((4, -4), 0.5)
    world.run_system(run_tweens, ticks=30)
    assert (look.color, len(world.events(TweenEnded))) == ("#ff000000", 4)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"delay": 0.05}, [0, 0, 0, 1, 2, 3, 3]),
        ({"start": 6}, [5, 4, 3, 3]),
        ({"yoyo": True}, [1, 2, 3, 2, 1, 0, 0]),
        ({"repeat": True}, [1, 2, 3] * 200),
        ({"repeat": True, "yoyo": True}, [1, 2, 3, 2, 1, 0] * 100),
        ({"ease": "in"}, [1 / 3, 4 / 3, 3]),
        ({"seconds": 0}, [3, 3]),
        ({"seconds": 0, "delay": 0.05}, [0, 0, 3]),
    ],
)
def test_options(world, options, expected):
    world.spawn(place := Position(), Tween().to(Position, "x", 3, **{"seconds": 0.05} | options))
    assert course(world, place, "x", len(expected)) == approx(expected)


def test_delays_make_a_sequence_and_a_newer_wish_takes_over(world):
    tween = Tween().to(Position, "x", 3, seconds=0.05).to(Position, "x", 9, seconds=0.1, delay=0.05)
    world.spawn(place := Position(), tween.to(Position, "x", 99, seconds=1, delay=0.15))
    assert course(world, place, "x", 5) == approx([1, 2, 3, 4, 5])
    tween.to(Position, "x", 0, seconds=0.1)
    assert course(world, place, "x", 7) == approx([25 / 6, 20 / 6, 15 / 6, 10 / 6, 5 / 6, 0, 0])
    assert not tween.running


def test_overshooting_leaves_sizes_and_colours_valid(world):
    tween = Tween().to(Renderable, "scale", 0, seconds=1, ease="out_back")
    world.spawn(look := Renderable("black"), tween.to(Renderable, "color", "red", seconds=1, ease="out_back"))
    assert min(course(world, look, "scale", 40)) == 0
    assert look.color == (255, 0, 0, 255)


def test_a_change_ends_quietly_with_its_component(world):
    entity = world.spawn(Position(), tween := Tween().to(Position, "x", 3, seconds=1))
    world.run_system(run_tweens)
    world.remove(entity, Position)
    world.run_system(run_tweens)
    assert (tween.running, world.events(TweenEnded)) == (False, [])


def test_it_goes_on_after_a_restore(world):
    entity = world.spawn(Position(), Tween().to(Position, "y", 60, seconds=1))
    world.run_system(run_tweens, ticks=10)
    snapshot = world.snapshot()
    world.run_system(run_tweens, ticks=60)
    world.restore(snapshot)
    assert course(world, world.get(entity, Position), "y", 2) == approx([11, 12])


@pytest.mark.parametrize("name", EASINGS)
def test_each_easing_runs_from_0_to_1_with_no_jump(name):
    values = [EASINGS[name](step / 2000) for step in range(2001)]
    assert (values[0], values[-1]) == approx((0, 1))
    assert max(abs(values[step + 1] - values[step]) for step in range(2000)) < 0.01
    assert (min(values) < 0 or max(values) > 1) == name.endswith(("back", "elastic"))


def test_headings_agree_with_trigonometry():
    for degrees in range(-800, 800, 7):
        angle = math.radians(degrees)
        assert heading(degrees) == approx((math.cos(angle), math.sin(angle)), abs=1e-14)
    assert heading(-90) == (0, -1)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((Renderable, "opactiy", 0), {}, "Tween of Renderable: Unknown field 'opactiy'. Did you mean 'opacity'"),
        ((Position, "z", 0), {}, "Known fields: x, y."),
        ((Position(), "x", 0), {}, "Write Position alone"),
        ((Fixed, "level", 0), {}, "Tween of Fixed.level: the class is frozen"),
        ((Position, "x", (1, 2)), {}, r"Tween of Position.x: the end is \(1, 2\). Give a finite number"),
        ((Position, "x", 1), {"start": "red"}, "the start is 'red'"),
        ((Renderable, "visible", False), {}, "the end is False. Give a number, a tuple of numbers or a colour"),
        ((Renderable, "color", "tomatoe"), {}, "color 'tomatoe' is unknown. Did you mean 'tomato'"),
        ((Renderable, "size", (1, 2)), {"start": (1, 2, 3)}, "of the same kind as the end"),
        ((Position, "x", 1), {"ease": "out_bonce"}, "Unknown easing 'out_bonce'. Did you mean 'out_bounce'"),
        ((Position, "x", 1), {"delay": -1}, "delay is -1"),
        ((Position, "x", 1), {"seconds": 0, "repeat": True}, "more than 0 for a tween that repeats"),
    ],
)
def test_mistakes_are_caught_where_they_are_written(arguments, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        Tween().to(*arguments, **{"seconds": 1} | options)


@pytest.mark.parametrize(
    ("kind", "field", "message"),
    [
        (Position, "x", "Entity 1 has a Tween of Position.x, but no Position. Add one."),
        (Plain, "levle", "Entity 1: Tween of Plain: Unknown field 'levle'. Did you mean 'level'"),
        (Renderable, "radius", "Entity 1: Tween of Renderable.radius: the start is None"),
        (Renderable, "color", "the start is 'white'"),
    ],
)
def test_what_only_the_entity_can_tell_is_caught_in_the_first_tick(world, kind, field, message):
    world.spawn(Plain(), Renderable(), Tween().to(kind, field, 1, seconds=1))
    with pytest.raises((ValueError, KeyError), match=message):
        world.run_system(run_tweens)


def test_a_type_that_the_entity_lacks_is_a_resource(world):
    world.add_resource(Camera())
    entity = world.spawn(Tween().to(Camera, "zoom", 3, seconds=1))
    world.run_system(run_tweens, ticks=30)
    assert world.resource(Camera).zoom == pytest.approx(2)
    world.restore(world.snapshot())
    world.run_system(run_tweens, ticks=30)
    assert world.resource(Camera).zoom == 3
    assert world.events(TweenEnded) == [TweenEnded(entity, Camera, "zoom")]


def test_a_resource_that_is_missing(world):
    world.spawn(Tween().to(Camera, "zoom", 3, seconds=1))
    with pytest.raises(KeyError, match=r"If it is a resource, add that: world.add_resource\(Camera\(...\)\)"):
        world.run_system(run_tweens)
