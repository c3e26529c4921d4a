"""Typed text and key repeat."""

from dataclasses import dataclass

import pytest
from games import post

from ecs_game import Input, PopScene, PushScene, Scene, World
from ecs_game.graphics.backend import pygame

TICK = 1 / 60


@dataclass
class Name:
    text: str = ""
    is_open: bool = True


def enter_name(world, dt):
    controls, name = world.resource(Input), world.resource(Name)
    if name.is_open:
        name.text = (name.text[:-1] if controls.repeated("erase") else name.text) + controls.typed
        name.is_open = not controls.just_pressed("done")


class Form(Scene):
    def setup(self, world):
        world.add_resource(Input({"erase": "backspace", "done": "enter"}))
        world.add_resource(Name())
        world.add_system(enter_name)


def tap(key):
    post(pygame.KEYDOWN, key=key)
    post(pygame.KEYUP, key=key)


def test_text_in_any_script_is_seen_in_one_tick(play):
    game = play(Form())
    game.type("Zoë Ж 한 🙂")
    assert (game.world.tick, game.world.resource(Name).text) == (1, "Zoë Ж 한 🙂")
    game.step()
    assert (game.world.resource(Input).typed, game.world.resource(Name).text) == ("", "Zoë Ж 한 🙂")


def test_a_test_types_backspace_and_enter(play):
    game = play(Form())
    game.type("Adda\b\ba\nlate")
    assert game.world.resource(Name) == Name("Ada", is_open=False)
    with pytest.raises(TypeError, match=r"type\(\) was given 7. Give the text"):
        game.type(7)


def test_text_and_edits_within_one_frame_keep_their_order(open_loop):
    loop = open_loop(Form())
    for text in ("ab", "c", "d"):
        post(pygame.TEXTINPUT, text=text)
        tap(pygame.K_BACKSPACE)
    post(pygame.TEXTINPUT, text="e")
    for _ in range(8):
        loop.frame(TICK)
    assert loop.game.top.world.resource(Name).text == "ae"


def test_a_key_that_finishes_an_input_methods_text_comes_after_that_text(open_loop):
    loop = open_loop(Form())
    loop.frame(TICK)
    post(pygame.TEXTEDITING, text="한", start=0, length=1)
    loop.frame(TICK)
    world = loop.game.top.world
    assert (world.resource(Input).composing, world.resource(Name).text) == ("한", "")
    tap(pygame.K_RETURN)
    loop.frame(TICK)
    post(pygame.TEXTINPUT, text="한")
    loop.frame(2 * TICK)
    assert (world.resource(Input).composing, world.resource(Name)) == ("", Name("한", is_open=False))


def test_unfinished_text_does_not_wait_in_a_covered_scene(open_loop):
    loop = open_loop(Form())
    loop.frame(TICK)
    post(pygame.TEXTEDITING, text="한", start=0, length=1)
    for change in (PushScene(Form()), PopScene()):
        loop.game.top.world.emit(change)
        loop.frame(TICK)
    assert loop.game.top.world.resource(Input).composing == ""


def test_the_window_takes_text_only_while_a_system_reads_it(open_loop, monkeypatch):
    calls = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: calls.append("start"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: calls.append("stop"))
    loop = open_loop(Form())
    for is_open, expected in ((False, ["stop"]), (True, ["stop", "start"]), (False, ["stop", "start", "stop"])):
        loop.game.top.world.resource(Name).is_open = is_open
        for _ in range(3):
            loop.frame(TICK)
        assert calls == expected


def test_reading_the_text_is_no_change_of_state(world):
    world.add_resource(Input())
    before = world.state_hash()
    assert (world.resource(Input).typed, world.state_hash()) == ("", before)


@pytest.mark.parametrize(("rate", "expected"), [(60, [0, 24, 26, 28]), (20, [0, 8, 9]), (120, [0, 48, 52, 56])])
def test_a_held_action_repeats_at_the_same_times_at_any_tick_rate(rate, expected):
    world, seen = World(tick_rate=rate), []
    world.add_resource(controls := Input())
    world.add_system(lambda world, dt: controls.repeated("left") and seen.append(world.tick))
    controls.press_key("pad_left")
    world.step(rate // 2)
    controls.release_key("pad_left")
    world.step(rate)
    assert seen == expected


def test_a_snapshot_keeps_a_repeat_in_step(play):
    game = play(Form())
    game.type("x" * 20)
    game.world.resource(Input).press("erase")
    game.step(20)
    snapshot = game.world.snapshot()
    for _ in range(2):
        game.step(10)
        assert game.world.resource(Name).text == "x" * 16
        game.world.restore(snapshot)


def test_a_key_held_into_a_scene_does_not_repeat_there(open_loop):
    loop = open_loop(Form())
    post(pygame.KEYDOWN, key=pygame.K_BACKSPACE)
    loop.game.top.world.emit(PushScene(Form()))
    loop.frame(TICK)
    loop.game.top.world.resource(Name).text = "kept"
    for _ in range(40):
        loop.frame(TICK)
    assert loop.game.top.world.resource(Name).text == "kept"


def test_the_cursor_is_hidden_while_the_scene_that_asks_is_on_top(open_loop):
    loop, seen = open_loop(Form()), []
    loop.game.top.world.resource(Input).pointer_visible = False
    for change in (PushScene(Form()), PopScene(), PushScene(Form()), "nothing"):
        loop.game.top.world.emit(change)
        loop.frame(TICK)
        seen.append(pygame.mouse.get_visible())
    assert seen == [False, True, False, True]
