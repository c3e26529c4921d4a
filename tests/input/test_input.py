import json
from pathlib import Path

import pygame
import pytest

from ecs_game import Input
from ecs_game.components import PlayerControlled, Velocity
from ecs_game.geometry import Vector
from ecs_game.input.events import InputEvent
from ecs_game.input.internals import feed
from ecs_game.input.keys import KEYBOARD, KEYS
from ecs_game.systems import player_input


@pytest.fixture
def controls(world):
    world.add_resource(Input({"jump": ["space", "mouse_left"], "fire": "x"}, {"power": ("fire", "jump")}))
    return world.resource(Input)


def key(controls, name, *strengths):
    for strength in strengths:
        feed(controls, InputEvent("key", name, strength))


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
    feed(controls, InputEvent("held", "space", 1))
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
    controls.move_pointer((3, 4))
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
        (lambda: Input().bind("up", ["w", "i"]), TypeError, "each key as its own argument"),
        (lambda: Input().held("space"), KeyError, "'space' is a key. Use an action bound to it"),
        (lambda: Input(axes={"lift": ("w", "s")}), KeyError, "'w' is a key. Use an action bound to it"),
        (lambda: Input().axis("up"), KeyError, "makes one from two actions"),
        (lambda: Input(axes={"turn": ("left", "rihgt")}), KeyError, "Did you mean 'right'?"),
        (lambda: Input(axes={"turn": "up"}), ValueError, "Axis 'turn' is 'up'. Give two actions"),
        (lambda: Input(dead_zone=20), ValueError, "Input dead_zone is 20. Give a number from 0 to below 1"),
        (lambda: Input().press_key("pad_strat"), ValueError, "unknown key 'pad_strat'. Did you mean 'pad_start'?"),
        (lambda: Input().press_key("left_stick_up", -1), ValueError, "'left_stick_up' is -1. Give a number from 0"),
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


@pytest.mark.parametrize(("travel", "axis"), [(0.1, 0), (0.2, 0), (0.3, 0.125), (0.6, 0.5), (1, 1)])
def test_a_stick_rises_from_the_edge_of_its_dead_zone(world, controls, travel, axis):
    controls.press_key("left_stick_right", travel)
    assert controls.axis("horizontal") == pytest.approx(axis)


def test_a_game_chooses_its_dead_zone():
    controls = Input(dead_zone=0.5)
    controls.press_key("left_stick_up", 0.75)
    assert controls.axis("vertical") == -0.5


def test_a_stick_pushed_a_little_askew_holds_one_direction(controls):
    controls.press_key("left_stick_right", 0.9)
    controls.press_key("left_stick_down", 0.4)
    assert (controls.held("right"), controls.held("down")) == (True, False)


def test_a_stick_that_trembles_anywhere_presses_at_most_once(world, controls):
    for rest in range(6, 95):
        presses = 0
        for tremor in (-5.5, 5.5) * 4:
            controls.press_key("left_stick_right", (rest + tremor) / 100)
            presses += controls.just_pressed("right")
            world.step()
        assert presses == (rest + 5.5 > 52), rest
        controls.release_key("left_stick_right")


def test_the_first_key_to_go_down_is_named_for_one_tick(world, controls):
    controls.press_key("left_trigger", 0.3)
    feed(controls, InputEvent("held", "enter", 1))
    assert controls.key_just_pressed is None
    key(controls, "k", 1, 0)
    controls.press_key("pad_b")
    assert controls.key_just_pressed == "k"
    world.step()
    controls.press_key("pad_b")
    assert controls.key_just_pressed is None


def test_every_key_that_goes_down_is_named_in_order_for_one_tick(world, controls):
    key(controls, "k", 1, 0)
    key(controls, "b", 1, 1)
    key(controls, "k", 1)
    assert controls.keys_just_pressed == ("k", "b", "k")
    world.step()
    assert controls.keys_just_pressed == ()


def test_bindings_come_back_through_json(controls):
    controls.bind("jump", "j", "pad_a")
    controls.bind("fire")
    fresh = Input({"jump": "space", "fire": "x"})
    assert fresh.load_bindings(json.loads(json.dumps(controls.bindings))) == []
    assert fresh.bindings == controls.bindings


@pytest.mark.parametrize(
    ("saved", "keys", "faulty"),
    [
        ({"fly": ["f"], "fire": ["z"]}, ["z"], ["fly"]),
        ({"fire": ["pedal", "z"]}, ["z"], ["fire"]),
        ({"fire": "z"}, ["z"], []),
        *(({"fire": entry}, ["x"], ["fire"]) for entry in (["pedal"], None, 3, "", [["z"]], {"z": 1})),
        *((saved, ["x"], []) for saved in (None, {}, ["fire"], "fire")),
    ],
)
def test_faulty_saved_bindings_leave_the_game_playable(controls, saved, keys, faulty):
    before = controls.bindings
    assert controls.load_bindings(saved) == faulty
    assert controls.bindings == before | {"fire": keys}


def test_a_direction_is_never_longer_than_1():
    controls = Input(dead_zone=0)
    assert controls.direction() == (0, 0)
    for across in range(1, 41):
        for down in range(1, 41):
            controls.press_key("left_stick_left", across / 40)
            controls.press_key("left_stick_down", down / 40)
            raw, direction = Vector(-across / 40, down / 40), controls.direction()
            assert direction.length <= 1
            assert direction == pytest.approx(raw / max(raw.length, 1))
    assert controls.direction(None, "horizontal") == (0, -1)


@pytest.mark.parametrize(("normalize", "speed"), [(False, 141), (True, 100)])
def test_a_player_may_steer_by_the_direction(world, normalize, speed):
    world.add_resource(controls := Input())
    hero = world.spawn(Velocity(), PlayerControlled(100, normalize=normalize))
    paddle = world.spawn(Velocity(0, 7), PlayerControlled(100, y_axis=None, normalize=normalize))
    controls.press("right")
    controls.press("up")
    world.run_system(player_input)
    assert (round(world.get(hero, Velocity).length), world.get(hero, Velocity).angle) == (speed, -45)
    assert world.get(paddle, Velocity) == Velocity(100, 7)
