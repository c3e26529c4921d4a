from dataclasses import dataclass
from functools import partial

import esper
import pytest

from ecs_game import Stage, World


def system(name):
    def run(world, dt):
        world.emit(name)

    run.__name__ = name
    return run


a, b, c, d = map(system, "abcd")


def order(world):
    world.step()
    return "".join(world.events(str))


def test_stages_run_in_order_and_drawing_is_no_part_of_a_tick(world):
    for stage in reversed(Stage):
        world.add_system(system(f"{stage} "), stage=str(stage))
    assert order(world).split() == [
        "input",
        "update",
        "movement",
        "broad_phase",
        "narrow_phase",
        "response",
        "react",
        "finish",
    ]


def test_dt_follows_the_tick_rate():
    world, seen = World(tick_rate=50), []
    world.add_system(lambda world, dt: seen.append((world.tick, dt)))
    world.step(2)
    assert (seen, world.tick) == ([(0, 0.02), (1, 0.02)], 2)


def test_before_and_after_override_the_order_of_adding(world):
    world.add_system(a, after="d")
    world.add_system(b)
    world.add_system(c, before=[a, b])
    world.add_system(d, after=c)
    assert order(world) == "cdab"


def test_the_order_prints_and_an_anchor_chooses_the_stage(world):
    world.add_system(a, Stage.INPUT)
    world.add_system(b, Stage.RESPONSE)
    world.add_system(c, before=a)
    world.add_system(d, after=b)
    world.pause_system(b)
    assert world.describe_schedule().splitlines() == [
        "input         c, a",
        "update        -",
        "movement      -",
        "broad_phase   -",
        "narrow_phase  -",
        "response      b (paused), d",
        "react         -",
        "finish        -",
        "draw          -",
    ]


def test_systems_are_paused_replaced_and_removed(world):
    for each in (a, b, c):
        world.add_system(each)
    world.pause_system("a")
    assert order(world) == "bc"
    world.resume_system(a)
    world.replace_system(b, d)
    assert order(world) == "adc"
    world.remove_system(a)
    assert order(world) == "dc"


def test_anchors_outlive_replacement_and_removal(world):
    world.add_system(a, after=b)
    world.add_system(b)
    world.replace_system(b, c)
    world.add_system(d, before="b")
    assert order(world) == "dca"
    world.remove_system(c)
    assert order(world) == "ad"


def test_during_a_tick_removal_is_immediate_and_adding_waits(world):
    def rearrange(world, dt):
        world.remove_system(rearrange)
        world.remove_system(a)
        world.add_system(c)

    for each in (rearrange, a, b):
        world.add_system(each)
    assert [order(world), order(world)] == ["b", "bc"]


def test_run_system_runs_nothing_else(world):
    world.add_system(a)
    world.run_system(b, ticks=2)
    assert (world.events(str), world.tick) == (["b"], 2)


def test_objects_methods_and_partials_are_systems(world):
    @dataclass
    class Say:
        word: str

        def __call__(self, world, dt):
            world.emit(self.word)

    speaker = Say("m")
    for each in (Say("x"), Say("x"), speaker.__call__, partial(a)):
        world.add_system(each)
    assert order(world) == "xxma"
    assert "Say, Say#2, __call__, a" in world.describe_schedule()
    world.remove_system(speaker.__call__)
    assert order(world) == "xxa"


def test_an_exception_names_its_system_and_leaves_the_world_usable(world):
    def divide(world, dt):
        return 1 / (1 - world.tick)

    world.add_system(divide)
    world.add_system(a)
    with pytest.raises(ZeroDivisionError) as caught:
        world.step(5)
    assert caught.value.__notes__ == ["In system divide, at tick 1."]
    assert (world.tick, esper.current_world) == (1, "default")
    world.remove_system(divide)
    assert order(world) == "a"


def test_an_unknown_anchor_is_reported_at_the_first_step(world):
    world.add_system(system("movement"))
    world.add_system(a, after="movment")
    with pytest.raises(ValueError, match=r"System a is to run after one that was never added.*mean 'movement'\?"):
        world.step()


def test_a_cycle_names_its_systems_and_is_not_added(world):
    world.add_system(a)
    world.add_system(b, after=a)
    with pytest.raises(ValueError, match="in a cycle: a -> b -> c -> a"):
        world.add_system(c, after=b, before=a)
    assert order(world) == "ab"


def generator(world, dt):
    yield


@pytest.mark.parametrize(
    ("mistake", "error", "message"),
    [
        (lambda w: w.add_system(a), ValueError, "System a is already scheduled"),
        (lambda w: w.add_system(Stage.REACT, b), TypeError, "b is not a stage. Add one system a call"),
        (lambda w: w.add_system(b, "updat"), ValueError, "Unknown stage 'updat'. Did you mean 'update'? Known"),
        (
            lambda w: w.add_system(b, "react", before=a),
            ValueError,
            "b (stage react) cannot run before a (stage update)",
        ),
        (lambda w: w.add_system(None), TypeError, "None is not a system"),
        (lambda w: w.add_system(esper.Processor), TypeError, "System Processor is a class"),
        (lambda w: w.add_system(lambda world: None), TypeError, "(world) must take two arguments"),
        (lambda w: w.add_system(lambda dt, world: None), TypeError, "(dt, world) has its arguments swapped"),
        (lambda w: w.add_system(generator), TypeError, "System generator uses yield or async"),
        (lambda w: w.replace_system(a, None), TypeError, "None is not a system"),
        (lambda w: w.remove_system(b), KeyError, "Unknown system 'b'. Known systems: a."),
        (lambda w: w.pause_system(system("a")), KeyError, "another object of that name"),
        (lambda w: w.run_system(lambda w, dt: w.step()), RuntimeError, "A system cannot step its own world"),
        (lambda w: w.run_system(lambda w, dt: w.snapshot()), RuntimeError, "snapshot() cannot work inside a system"),
        (lambda w: w.run_system(lambda w, dt: w.restore(None)), RuntimeError, "restore() cannot work inside a system"),
    ],
)
def test_a_mistake_is_explained_and_leaves_the_schedule_as_it_was(world, mistake, error, message):
    world.add_system(a, Stage.UPDATE)
    with pytest.raises(error) as caught:
        mistake(world)
    assert message in str(caught.value)
    assert order(world) == "a"
