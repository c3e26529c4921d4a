"""Buttons, by mouse, keys and pad."""

from contextlib import closing

import pytest

from ecs_game import Camera, Input, PushScene, Scene
from ecs_game.components import Button, Label, Position, Renderable
from ecs_game.graphics.backend import pygame
from ecs_game.input.events import InputEvent
from ecs_game.runtime.game import Game
from ecs_game.systems import ButtonChosen, add_standard_systems, is_pointer_on_button, press_buttons, spawn_menu


@pytest.fixture
def controls(world):
    world.add_resource(Input())
    return world.resource(Input)


def tick(world):
    world.run_system(press_buttons)
    return [event.name for event in world.events(ButtonChosen)]


def tap(world, key):
    world.resource(Input).press_key(key)
    world.resource(Input).release_key(key)
    return tick(world)


def focus(world):
    return "".join(button.name for _, button in world.query(Button) if button.focused)


def scene_of(setup):
    class Made(Scene):
        def setup(self, world):
            add_standard_systems(world)
            setup(world)

    return Made()


@pytest.mark.parametrize("key", ["enter", "keypad_enter", "space", "pad_a"])
def test_a_key_chooses_the_focused_button_once(world, controls, key):
    spawn_menu(world, (400, 100), ["a", "b"])
    controls.press_key(key)
    assert [tick(world), tick(world)] == [["a"], []]


@pytest.mark.parametrize(
    ("columns", "keys", "visited"),
    [
        (1, "down s pad_down left_stick_down down up left right", "bcdeaeee"),
        (5, "right left left up down", "baeee"),
        (3, "right down down left left down up", "bebaceb"),
        (2, "down down down right down", "ceabd"),
    ],
)
def test_the_focus_moves_as_the_buttons_lie(world, controls, columns, keys, visited):
    spawn_menu(world, (400, 100), list("abcde"), columns=columns, gap=0)
    assert "".join(tap(world, key) or focus(world) for key in keys.split()) == visited


def test_disabled_and_hidden_buttons_are_passed_over(world, controls):
    a, b, _, _ = spawn_menu(world, (400, 100), list("abcd"))
    world.get(a, Button).enabled = False
    world.get(b, Renderable).visible = False
    for y in (100, 160):
        controls.move_pointer((400, y))
        assert tap(world, "mouse_left") == []
    assert [tap(world, "down") or focus(world) for _ in range(2)] == ["d", "c"]
    assert world.get(a, Label).opacity < 0.5
    assert not world.get(b, Label).visible


@pytest.mark.parametrize(("down", "up", "chosen"), [(160, 170, ["b"]), (160, 100, []), (160, 400, []), (400, 160, [])])
def test_the_mouse_must_go_down_and_come_up_on_one_button(world, controls, down, up, chosen):
    spawn_menu(world, (400, 100), ["a", "b"])
    controls.move_pointer((400, down))
    controls.press_key("mouse_left")
    assert tick(world) == []
    controls.move_pointer((400, up))
    controls.release_key("mouse_left")
    assert [tick(world), tick(world)] == [chosen, []]


def test_the_colour_shows_the_state_and_a_resting_pointer_leaves_the_focus_to_the_keys(world, controls):
    _, b = spawn_menu(world, (400, 100), ["a", "b"])
    button, look = world.get(b, Button), world.get(b, Renderable)
    controls.move_pointer((400, 160))
    tick(world)
    assert look.color == button.focus_color
    tap(world, "up")
    tick(world)
    assert look.color == button.color
    controls.press_key("mouse_left")
    tick(world)
    assert look.color == button.held_color


def test_a_pointer_only_button_leaves_the_keys_alone_and_is_round(world, controls):
    world.spawn(Button("a", pointer_only=True), Position(50, 50), Renderable(radius=20))
    controls.move_pointer((67, 67))
    assert tap(world, "mouse_left") == tap(world, "space") == []
    controls.move_pointer((67, 50))
    assert tap(world, "mouse_left") == ["a"]


def test_the_second_key_of_a_menus_first_tick_chooses(play):
    game = play(scene_of(lambda world: spawn_menu(world, (400, 100), ["a"])))
    for key in ("left_shift", "enter"):
        game.world.resource(Input).press_key(key)
    game.step()
    assert [chosen.name for chosen in game.events(ButtonChosen)] == ["a"]


@pytest.mark.parametrize("key", ["enter", "mouse_left"])
@pytest.mark.parametrize("as_scene", [False, True])
def test_what_opens_a_menu_does_not_choose_in_it(key, as_scene):
    def menu(world):
        spawn_menu(world, (400, 100), ["a"])

    def opens(world, dt):
        if world.resource(Input).key_just_pressed:
            world.emit(PushScene(scene_of(menu))) if as_scene else menu(world)

    with closing(Game(scene_of(lambda world: world.add_system(opens)))) as game:
        game.feed(InputEvent("pointer", "", 400, 100))
        for strength in (1.0, 1.0, 0.0, 0.0):
            game.feed(InputEvent("key", key, strength))
            game.tick()
            assert (focus(game.top.world), game.top.world.events(ButtonChosen)) == ("a", [])


@pytest.mark.parametrize("options", [{"hud": True}, {}, {"parallax": 0.5}, {"scale": (2, 1)}])
def test_under_a_camera_a_button_is_where_it_is_drawn(play, options):
    def setup(world):
        world.add_resource(Camera(260, 180, zoom=2))
        world.spawn(Button("a", focus_color="red"), Position(200, 150), Renderable(size=(40, 20), **options))

    game = play(scene_of(setup))
    game.step()
    (area,) = pygame.mask.from_threshold(game.frame(), (255, 0, 0), (9, 9, 9)).get_bounding_rects()
    for box, count in ((area.inflate(4, 4), 0), (area.inflate(-4, -4), 2)):
        for corner in (box.topleft, box.bottomright):
            game.click(corner)
            game.step()
        assert len(game.events(ButtonChosen)) == count


def test_a_snapshot_holds_the_focus(world, controls):
    spawn_menu(world, (400, 100), ["a", "b"])
    before = world.snapshot()
    tap(world, "down")
    world.restore(before)
    assert tap(world, "enter") == ["a"]


def test_a_games_own_binding_is_kept_and_a_world_without_buttons_gets_none(world, controls):
    tick(world)
    assert "click" not in controls.bindings
    controls.bind("choose", "z")
    spawn_menu(world, (400, 100), ["a"])
    assert [tap(world, "enter"), tap(world, "z")] == [[], ["a"]]


def test_a_test_is_told_why_it_cannot_choose(play):
    def setup(world):
        world.get(spawn_menu(world, (400, 100), ["Play", "Load"])[1], Button).enabled = False
        spawn_menu(world, (400, 100), ["Over"])

    game = play(scene_of(setup))
    for name, cause in [("Paly", "Did you mean 'Play'"), ("Load", "is disabled"), ("Play", "covered by 'Over'")]:
        with pytest.raises(AssertionError, match=cause):
            game.choose(name)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda world: spawn_menu(world, (0, 0), "Play"), "Give a list"),
        (lambda world: spawn_menu(world, (0, 0), [3]), "Button name is 3"),
        (lambda world: spawn_menu(world, (0, 0), ["a"], columns=0), "columns is 0"),
        (lambda world: spawn_menu(world, (0, 0), ["a"], size=40), "size is 40"),
        (lambda world: (world.spawn(Button("a"), Position(0, 0)), tick(world)), "Button 'a' has no area"),
    ],
)
def test_mistakes_are_named(world, controls, mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake(world)


@pytest.mark.parametrize(
    ("enabled", "visible", "expected"), [(True, True, True), (False, True, True), (True, False, False)]
)
def test_the_pointer_is_on_any_visible_button(world, controls, enabled, visible, expected):
    world.spawn(Button("a", enabled=enabled), Position(100, 100), Renderable(radius=9, visible=visible))
    assert not is_pointer_on_button(world)
    controls.move_pointer((100, 100))
    assert is_pointer_on_button(world) == expected


def test_a_press_that_began_on_a_button_stays_the_buttons(world, controls):
    spawn_menu(world, (400, 100), ["a"])
    answers = []
    for y, strength in ((100, 1), (300, 1), (300, 0), (300, 1)):
        controls.move_pointer((400, y))
        controls.press_key("mouse_left", strength)
        tick(world)
        answers.append(is_pointer_on_button(world))
    assert answers == [True, True, False, False]


def test_a_tap_stays_the_buttons_when_an_earlier_system_despawns_it(play):
    def close(world, dt):
        for chosen in world.events(ButtonChosen):
            world.despawn(chosen.entity)

    game, answers = play(scene_of(lambda world: spawn_menu(world, (400, 100), ["a"]))), []
    game.world.add_system(close)
    game.world.add_system(lambda world, dt: answers.append(is_pointer_on_button(world)))
    game.choose("a")
    game.click((400, 100))
    assert answers == [True, False]
