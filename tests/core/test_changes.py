"""Which entities gained or lost a component."""

from dataclasses import dataclass, field
from random import Random

import esper
import pytest

from ecs_game import Saves, Stage, World
from ecs_game.core.internals import run_draw_stage


@dataclass
class Burning:
    heat: int = 0


@dataclass
class Diary:
    pages: list = field(default_factory=list)


def watch(world, dt):
    world.resource(Diary).pages.append([world.gained(Burning), world.lost(Burning)])


def watched():
    world = World()
    world.add_resource(Diary())
    world.add_system(watch)
    return world


def news(world):
    world.step()
    return world.resource(Diary).pages[-1]


def test_each_change_is_told_once():
    world = watched()
    first, second = world.spawn(Burning()), world.spawn()
    assert news(world) == [[first], []]
    assert news(world) == [[], []]
    world.add(second, Burning())
    world.remove(first, Burning)
    assert news(world) == [[second], [first]]
    world.add(second, Burning(2))
    world.despawn(world.spawn(Burning()))
    assert news(world) == [[], []]
    world.despawn(second)
    assert news(world) == [[], [second]]


def test_each_system_has_its_own_answer_and_keeps_it_for_its_turn(world):
    seen = []

    def early(world, dt):
        seen.append(("early", world.gained(Burning)))
        world.gained(Burning).clear()
        world.spawn(Burning())
        assert world.gained(Burning) == seen[-1][1]

    world.add_system(early)
    world.add_system(lambda world, dt: seen.append(("late", world.gained(Burning))))
    world.step(2)
    assert seen == [("early", []), ("late", [1]), ("early", [1]), ("late", [2])]


def test_a_paused_system_catches_up_a_replacement_reads_on_and_one_added_again_starts_afresh():
    def other(world, dt):
        watch(world, dt)

    world = watched()
    world.pause_system(watch)
    first = world.spawn(Burning())
    world.step(5)
    world.resume_system(watch)
    assert news(world) == [[first], []]
    world.replace_system(watch, other)
    second = world.spawn(Burning())
    assert news(world) == [[second], []]
    world.remove_system(other)
    world.add_system(other)
    assert news(world) == [[first, second], []]


def test_a_condition_may_ask(world):
    seen = []
    world.add_system(lambda world, dt: seen.append(world.gained(Burning)), when=lambda world: world.gained(Burning))
    world.step()
    entity = world.spawn(Burning())
    world.step(3)
    assert seen == [[entity]]


@pytest.mark.parametrize("seed", range(5))
def test_the_answers_are_right_across_plain_esper_calls_and_restores_into_other_worlds(seed):
    random, world, before = Random(seed), watched(), set()
    for _ in range(80):
        for _ in range(random.randrange(4)):
            entity = random.choice([*world.entities(), world.spawn()])
            match random.randrange(7):
                case 0 | 1:
                    world.add(entity, Burning())
                case 2 if world.has(entity, Burning):
                    world.remove(entity, Burning)
                case 3:
                    world.despawn(entity)
                case 4:
                    with world:
                        esper.add_component(entity, Burning())
                case 5:
                    saved, digest = world.snapshot(), world.state_hash()
                    world.step()
                    world = random.choice([world, watched()])
                    world.restore(saved)
                    assert world.state_hash() == digest
        now = {entity for entity, _ in world.query(Burning)}
        assert news(world) == [sorted(now - before), sorted(before - now)]
        before = now


def test_a_loaded_save_tells_only_what_was_still_untold():
    world, saves = watched(), Saves("game", types=[Burning, Diary])
    _, doused = world.spawn(Burning()), world.spawn(Burning())
    world.step()
    world.despawn(doused)
    untold = world.spawn(Burning())
    saves.save_world(world, "slot")
    digest = world.state_hash()
    world.step()
    saves.load_world(world, "slot")
    assert world.state_hash() == digest
    assert news(world) == [[untold], [doused]]


def test_it_is_refused_outside_a_tick(world):
    message = r"gained\(\) reports to the system that is running.*world\.run_system"
    world.add_system(lambda world, dt: world.gained(Burning), Stage.DRAW)
    world.run_system(lambda world, dt: world.gained(Burning))
    with pytest.raises(RuntimeError, match=message):
        world.gained(Burning)
    with pytest.raises(RuntimeError, match=message):
        run_draw_stage(world, 0)


def test_it_takes_classes_with_names_of_their_own(world):
    with pytest.raises(TypeError, match="Write Burning alone"):
        world.run_system(lambda world, dt: world.lost(Burning()))
    with pytest.raises(TypeError, match=r"asks lost\(\) about two classes named Burning\. Rename one"):
        world.run_system(lambda world, dt: world.lost(Burning) + world.lost(type("Burning", (), {})))
