import itertools
import random
from dataclasses import dataclass

import pytest

from ecs_game import Input, ReplaceScene, Scene
from ecs_game.components import Position
from ecs_game.testing import assert_deterministic


@dataclass
class Wind:
    gusts: list


def blow(world, dt):
    world.get(1, Position).x += world.random.random()


def scene_that(slip, tick=7, autoplay=None):
    def stray(world, dt):
        if world.tick == tick:
            slip(world)

    class Field(Scene):
        def setup(self, world):
            world.spawn(Position())
            world.spawn(Position())
            world.add_resource(Wind([0, float("nan")]))
            world.add_system(blow)
            world.add_system(stray)

        def autoplay(self, world):
            if autoplay and world.tick == tick:
                autoplay(world)

    return Field()


class Lottery(Scene):
    def setup(self, world):
        world.spawn(Position(0, random.random()))


def every_other(action):
    turns = itertools.cycle([True, False])
    return lambda world: next(turns) and action(world)


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (
            lambda world: setattr(world.get(2, Position), "y", random.random()),
            r"in tick 7, in system stray: entity 2, Position\.y is \S+ in one and \S+ in the other\.\nTake random",
        ),
        (lambda world: world.resource(Wind).gusts.append(random.random()), r"stray: resource Wind\.gusts\[2\] is"),
        (every_other(lambda world: world.despawn(2)), "entity 2 is absent in one and present in the other"),
        (every_other(lambda world: world.remove(2, Position)), "entity 2, Position is absent in one and a Position"),
        (every_other(lambda world: world.random.random()), r"in system stray: world\.random is"),
        (lambda world: world.emit(Wind([random.random()])), r"stray: pending Wind events\[0\]\.gusts\[0\] is"),
        (lambda world: world.emit(ReplaceScene(Lottery())), "in tick 7, in the set-up of Lottery: entity 1"),
    ],
)
def test_the_first_difference_is_named(slip, message):
    with pytest.raises(AssertionError, match=message):
        assert_deterministic(scene_that(slip), ticks=20)


def test_randomness_in_the_set_up_is_named():
    with pytest.raises(AssertionError, match=r"first differ in the set-up of Lottery: entity 1, Position\.y"):
        assert_deterministic(Lottery())


def test_randomness_in_the_autoplayer_is_named():
    scene = scene_that(id, autoplay=lambda world: world.resource(Input).move_pointer((random.random(), 0)))
    assert_deterministic(scene, ticks=20, autoplay=False)
    with pytest.raises(AssertionError, match=r"in tick 7, in the autoplayer: resource Input\.pointer"):
        assert_deterministic(scene, ticks=20)


def test_an_accident_that_never_recurs_is_still_reported():
    once = [1]
    scene = scene_that(lambda world: once and world.resource(Wind).gusts.append(once.pop()))
    with pytest.raises(AssertionError, match=r"in tick 7: resource Wind\.gusts is \[0, nan, 1\] in one"):
        assert_deterministic(scene, ticks=20)


def test_the_command_gives_its_verdict_as_the_exit_code(command, edit):
    assert command("check game.py --ticks 60 --seed 2") == (0, "Two runs of Court are the same for 60 ticks.\n")
    edit("game.py", "world.random.random()", "__import__('random').random()")
    assert command("check game.py --ticks 60 --no-autoplay")[0] == 0
    code, printed = command("check game.py --set speed=5")
    assert code == 1 and "in tick 20, in system obey: entity 5, Label.text is" in printed
