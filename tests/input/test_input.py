from pathlib import Path

import pygame
import pytest

from ecs_game import Input
from ecs_game.input.keys import KEYBOARD, KEYS
from ecs_game.input.state import InputEvent


@pytest.fixture
def controls(world):
    world.add_resource(Input({"jump": ["space", "mouse_left"], "fire": "x"}, {"power": ("fire", "jump")}))
    return world.resource(Input)


def key(controls, name, *strengths):
    for strength in strengths:
        controls._feed(InputEvent("key", name, strength))


def watch(world, ticks):
    """What a system sees of "jump" in each tick: Pressed, Held, Released."""
    seen = []

    def look(world, dt):
        controls = world.resource(Input)
        seen.append(
            "P" * controls.just_pressed("jump") + "H" * controls.held("jump") + "R" * controls.just_released("jump")
        )

    world.run_system(look, ticks)
    return seen


def test_a_press_and_a_release_are_each_seen_by_one_tick(world, controls):
    controls.press("jump")
    assert watch(world, 3) == ["PH", "H", "H"]
    controls.press("jump")
    assert watch(world, 1) == ["H"]
    controls.release("jump")
    assert watch(world, 2) == ["R", ""]


def test_a_tap_between_ticks_is_seen_once(world, controls):
    key(controls, "space", 1, 0)
    assert controls.axis("power") == 1
    assert watch(world, 2) == ["PHR", ""]


def test_an_action_is_down_while_any_of_its_keys_is(world, controls):
    key(controls, "space", 1)
    world.step()
    key(controls, "mouse_left", 1)
    key(controls, "space", 1, 0)
    assert watch(world, 1) == ["H"]
    key(controls, "mouse_left", 0)
    assert watch(world, 1) == ["R"]


def test_a_key_held_from_an_earlier_scene_is_no_press(world, controls):
    controls._feed(InputEvent("held", "space", 1))
    assert watch(world, 1) == ["H"]


def test_opposite_actions_cancel_on_an_axis(controls):
    key(controls, "a", 1)
    assert (controls.axis("horizontal"), controls.axis("vertical")) == (-1, 0)
    key(controls, "right", 1)
    key(controls, "s", 0.5)
    assert (controls.axis("horizontal"), controls.axis("vertical")) == (0, 0.5)


def test_rebinding_replaces_the_keys(controls):
    controls.bind("jump", "j")
    key(controls, "space", 1)
    assert (controls.keys("jump"), controls.held("jump")) == (("j",), False)
    key(controls, "j", 1)
    assert controls.held("jump")


def test_the_pointer_counts_as_moved_for_one_tick(world, controls):
    controls.move_pointer(3, 4)
    assert (controls.pointer, controls.pointer_moved) == ((3, 4), True)
    world.step()
    assert (controls.pointer, controls.pointer_moved) == ((3, 4), False)


def test_a_snapshot_holds_a_press_that_no_tick_has_seen(world, controls):
    controls.press("jump")
    snapshot = world.snapshot()
    world.step()
    world.restore(snapshot)
    assert watch(world, 2) == ["PH", "H"]


@pytest.mark.parametrize("call", ["held", "just_pressed", "just_released", "press", "release", "keys"])
def test_a_misspelt_action_gets_the_nearest(controls, call):
    with pytest.raises(KeyError, match=r"Unknown action 'jmup'\. Did you mean 'jump'\? Known actions: left, "):
        getattr(controls, call)("jmup")


@pytest.mark.parametrize(
    ("mistake", "error", "message"),
    [
        (lambda: Input().axis("horizontl"), KeyError, "Did you mean 'horizontal'?"),
        (lambda: Input().held(pygame.K_SPACE), KeyError, "Unknown action 32."),
        (
            lambda: Input({"jump": "spcae"}),
            ValueError,
            "'jump' is bound to the unknown key 'spcae'. Did you mean 'space'?",
        ),
        (lambda: Input({"start": "Return"}), ValueError, "Did you mean 'enter'?"),
        (lambda: Input({"jump": pygame.K_SPACE}), TypeError, "Give keys by name"),
        (lambda: Input(axes={"turn": ("left", "rihgt")}), KeyError, "Did you mean 'right'?"),
        (lambda: Input(axes={"turn": "up"}), ValueError, "Axis 'turn' is 'up'. Give two actions"),
    ],
)
def test_a_mistake_is_explained(mistake, error, message):
    with pytest.raises(error) as caught:
        mistake()
    assert message in str(caught.value)


def test_each_key_name_is_a_distinct_pygame_key():
    assert len({getattr(pygame, constant) for constant in KEYBOARD.values()}) == len(KEYBOARD)


def test_the_manual_lists_every_key():
    page = (Path(__file__).parents[2] / "docs" / "input.md").read_text(encoding="utf-8")
    assert sorted(name for name in KEYS if f"`{name}`" not in page) == []
