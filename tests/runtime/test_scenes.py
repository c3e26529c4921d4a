from dataclasses import dataclass

import pytest

from ecs_game import Input, PopScene, PushScene, Quit, ReplaceScene, Scene, Window
from ecs_game.components import Acceleration, Character, Collider, Position, Renderable, Velocity
from ecs_game.input.events import InputEvent
from ecs_game.scenes.pause import Pause
from ecs_game.systems import add_standard_systems


@dataclass
class Room(Scene):
    name: str = "first"
    window = Window(size=(40, 10), background="blue")

    def setup(self, world):
        add_standard_systems(world)
        world.spawn(Position(5, 5), Velocity(600, 0), Renderable("white", size=(2, 2)))

    def status(self, world):
        return {"name": self.name}


class Veil(Scene):
    overlay = True

    def setup(self, world):
        add_standard_systems(world)
        world.spawn(Position(20, 5), Renderable((0, 0, 0, 128), size=(40, 10)))


def ask(game, *changes):
    """Run one tick, in which a system emits these events."""
    waiting = list(changes)

    def emit(world, dt):
        while waiting:
            world.emit(waiting.pop(0))

    emit.__name__ = emit.__qualname__ = f"emit_{game.ticks}"
    game.top.world.add_system(emit)
    game.tick()


def names(game):
    return [layer.scene.name for layer in game.stack]


def test_a_pushed_scene_freezes_the_one_below_until_it_is_popped(start):
    game = start(Room())
    below = game.top.world
    ask(game, PushScene(Room("second")))
    frozen = below.state_hash()
    game.tick()
    assert game.top.world is not below
    ask(game, PopScene())
    assert below.state_hash() == frozen
    game.tick()
    assert (names(game), below.tick, game.ticks) == (["first"], 2, 4)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ([ReplaceScene(Room("new"))], ["first", "new"]),
        ([ReplaceScene(Room("old")), ReplaceScene(Room("new"))], ["first", "new"]),
        ([PushScene(Room("new")), PopScene()], ["first", "new"]),
        ([PopScene(), ReplaceScene(Room("new"))], ["new"]),
        ([PushScene(Room("top")), ReplaceScene(Room("new"))], ["first", "new", "top"]),
    ],
)
def test_pops_come_first_then_a_replacement_then_pushes(start, changes, expected):
    game = start(Room())
    ask(game, PushScene(Room("second")))
    ask(game, *changes)
    assert (names(game), game.running) == (expected, True)


@pytest.mark.parametrize("changes", [[Quit()], [PopScene()], [PopScene(), PopScene()], [PushScene(Room()), Quit()]])
def test_a_game_that_has_ended_can_still_report(start, changes):
    game = start(Room())
    ask(game, *changes)
    assert not game.running
    assert game.report()["status"] == {"name": "first"}


def test_an_overlay_draws_over_the_frozen_game_in_its_window(start):
    game = start(Room())
    game.draw()
    ask(game, PushScene(Veil()))
    surface = game.draw(0.0).surface
    assert surface.get_size() == (40, 10)
    assert surface.get_at((15, 5))[:3] == pytest.approx((127, 127, 127), abs=1)
    assert surface.get_at((5, 5))[:3] == pytest.approx((0, 0, 127), abs=1)
    assert game.report()["scene"] == "room"
    ask(game, PopScene())
    assert game.draw(0.0).surface.get_at((15, 5))[:3] == (255, 255, 255), "it must not jump back on thawing"


def test_any_other_scene_hides_the_one_below(start):
    game = start(Room())
    ask(game, PushScene(Room("second")))
    assert [game.draw().surface.get_at((x, 5))[:3] for x in (5, 15)] == [(255, 255, 255), (0, 0, 255)]


def test_keys_carry_across_scenes_but_presses_do_not(start):
    game = start(Room())
    game.feed(InputEvent("key", "right", 1))
    game.feed(InputEvent("pointer", "", 3, 4))
    ask(game, PushScene(Veil()))
    controls = game.top.world.resource(Input)
    assert (controls.held("right"), controls.just_pressed("right"), tuple(controls.pointer)) == (True, False, (3, 4))
    game.feed(InputEvent("key", "right", 0))
    ask(game, PopScene())
    assert not game.top.world.resource(Input).held("right")


class Yard(Scene):
    def setup(self, world):
        world.add_resource(Input({"jump": ["space", "pad_a"]}))
        add_standard_systems(world)
        world.spawn(Position(0, 20), Collider.box(200, 20))
        hero = Character(player=True, jump_action="jump")
        world.spawn(Position(0, 0), Velocity(), Acceleration(0, 1800), Collider.box(20, 20), hero)


def jumps(game, ticks=20):
    count = 0
    for _ in range(ticks):
        game.tick()
        count += sum(character.jumped for _, character in game.top.world.query(Character))
    return count


@pytest.mark.parametrize("key", ["space", "pad_a"])
def test_the_key_that_closes_the_pause_menu_does_not_jump_until_it_is_pressed_again(start, key):
    game = start(Yard())
    assert jumps(game) == 0
    ask(game, PushScene(Pause()))
    game.feed(InputEvent("key", key, 1))
    assert (jumps(game), len(game.stack)) == (0, 1)
    game.feed(InputEvent("key", key, 0))
    game.feed(InputEvent("key", key, 1))
    assert jumps(game) == 1


def test_the_key_that_starts_a_level_does_not_jump_in_it(start):
    game = start(Room())
    game.feed(InputEvent("key", "space", 1))
    ask(game, ReplaceScene(Yard()))
    assert jumps(game) == 0


def test_each_scene_has_its_own_repeatable_random_numbers(start):
    def numbers(seed):
        game = start(Room(), seed)
        ask(game, PushScene(Room()))
        return [layer.world.random.random() for layer in game.stack]

    assert numbers(1) == numbers(1)
    assert len({*numbers(1), *numbers(2)}) == 4


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda start: start(Room), r"is a class. Pass an instance: Room\(\)"),
        (lambda start: PushScene("menu"), "'menu' is not a scene"),
        (lambda start: ReplaceScene(Room), "is a class"),
        (lambda start: start(Scene()), r"needs a method setup\(self, world\)"),
        (lambda start: Window(size=(0, 600)), "Give two whole numbers"),
        (lambda start: Window(size=800), "Window size is 800"),
        (lambda start: Window(fullscreen_mode="real"), "Give 'desktop' or 'exclusive'"),
    ],
)
def test_mistakes_are_explained(start, mistake, message):
    with pytest.raises((TypeError, ValueError, NotImplementedError), match=message):
        mistake(start)
