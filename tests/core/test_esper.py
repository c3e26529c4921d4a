"""Code written for plain esper runs unchanged, and esper behaves as the World relies on."""

from dataclasses import dataclass

import esper
import pytest


@dataclass
class Fuse:
    seconds: float


class Smoke:
    pass


class Burn(esper.Processor):
    def process(self, dt):
        for entity, fuse in esper.get_component(Fuse):
            fuse.seconds -= dt
            if fuse.seconds <= 0:
                esper.delete_entity(entity)
                esper.create_entity(Smoke())
                esper.dispatch_event("bang", entity)


class Say(esper.Processor):
    def __init__(self, log, word):
        self.log, self.word = log, word

    def process(self):
        self.log.append(self.word)


class Shout(Say):
    priority = 5


class Listen(esper.Processor):
    def __init__(self, log):
        self.log = log
        esper.set_handler("bang", self.on_bang)

    def on_bang(self, entity):
        self.log.append(entity)

    def process(self):
        pass


def test_a_processor_spawns_and_deletes(world):
    short, long = world.spawn(Fuse(0.01)), world.spawn(Fuse(1))
    assert list(world.query(Smoke)) == []
    world.add_system(Burn())
    world.step()
    assert not world.alive(short)
    assert list(world.query(Fuse)) == [(long, Fuse(1 - 1 / 60))]
    assert len(list(world.query(Smoke))) == 1


def test_a_processor_runs_alone(world):
    entity = world.spawn(Fuse(0))
    world.run_system(Burn())
    assert not world.alive(entity)


def test_priority_and_get_processor_work(world):
    log = []
    say = Say(log, "say")
    world.add_system(say)
    world.add_system(Shout(log, "shout"))
    world.step()
    assert log == ["shout", "say"]
    with world:
        assert esper.get_processor(Say) is say
        world.remove_system(Say)
        assert esper.get_processor(Say) is None


def test_two_processors_of_one_class_both_run(world):
    log = []
    first, second = Say(log, 1), Say(log, 2)
    world.add_system(first)
    world.add_system(second)
    world.step()
    world.remove_system(first)
    world.step()
    assert log == [1, 2, 2]
    with world:
        assert esper.get_processor(Say) is second


def test_plain_add_and_remove_processor_change_the_schedule(world):
    log = []
    with world:
        esper.add_processor(Shout(log, "low"), priority=1)
        esper.add_processor(Say(log, "high"), priority=2)
        assert "Say, Shout" in world.describe_schedule()
        world.step()
        esper.remove_processor(Shout)
        esper.remove_processor(Say)
        esper.add_processor(Say(log, "new"))
        world.step()
    assert log == ["high", "low", "new"]


def test_esper_events_reach_a_processor_until_it_is_removed(world):
    log = []
    with world:
        world.add_system(Listen(log))
    world.add_system(Burn(), before=Listen)
    heard = world.spawn(Fuse(0))
    world.step()
    world.remove_system(Listen)
    world.spawn(Fuse(0))
    world.step()
    assert log == [heard]


def test_a_processor_with_other_arguments_is_refused(world):
    class Draw(esper.Processor):
        def process(self, screen, dt):
            pass

    with pytest.raises(TypeError, match=r"Draw.process\(screen, dt\) must be process\(self\) or process\(self, dt\)"):
        world.add_system(Draw())


def test_deferred_deletes_mix_with_despawn(world):
    *doomed, survivor = [world.spawn(Fuse(1)) for _ in range(9)]
    with world:
        for entity in doomed:
            esper.delete_entity(entity)
    for entity in doomed[2::3]:
        world.despawn(entity)
    world.step(2)
    assert list(world.query(Fuse)) == [(survivor, Fuse(1))]
    assert world.spawn() == survivor + 1


def test_a_type_alias_survives_restore_and_despawn(world):
    class LongFuse(Fuse):
        pass

    entity = world.spawn()
    with world:
        esper.add_component(entity, LongFuse(9), type_alias=Fuse)
    world.restore(world.snapshot())
    assert list(world.query(Fuse)) == [(entity, LongFuse(9))]
    world.despawn(entity)
    assert list(world.query(Fuse)) == []


@pytest.mark.parametrize(
    ("call", "replaced"),
    [
        (lambda: esper.create_entity(), True),
        (lambda: esper.add_component(1, Fuse(2)), True),
        (lambda: esper.remove_component(1, Fuse), True),
        (lambda: esper.try_remove_component(1, Fuse), True),
        (lambda: esper.delete_entity(1, immediate=True), True),
        (lambda: (esper.delete_entity(1), esper.clear_dead_entities()), True),
        (lambda: esper.clear_database(), True),
        (lambda: esper.delete_entity(1), False),
        (lambda: esper.clear_dead_entities(), False),
        (lambda: esper.get_components(Fuse, Smoke), False),
        (lambda: esper.switch_world("default"), False),
    ],
)
def test_esper_replaces_a_cached_list_exactly_on_structural_change(world, call, replaced):
    world.spawn(Fuse(1))
    with world:
        cached = esper.get_component(Smoke)
        call()
    with world:
        assert (esper.get_component(Smoke) is not cached) == replaced


def test_restore_sets_espers_id_counter(world):
    world.spawn()
    world.despawn(world.spawn())
    snapshot = world.snapshot()
    assert world.spawn() == 3
    world.restore(snapshot)
    with world:
        assert esper.create_entity() == 3
