"""Pads are SDL's virtual joysticks, which take the same way through SDL as real ones, or else posted events."""

import ctypes
from contextlib import closing
from pathlib import Path

import pygame
import pytest
from games import post

from ecs_game import Input, PushScene, Scene
from ecs_game.components import PlayerControlled, Position, Velocity
from ecs_game.input.keys import PAD_AXES, PAD_BUTTONS
from ecs_game.runtime.game import Game
from ecs_game.runtime.window.display import Display
from ecs_game.runtime.window.gamepads import Gamepads
from ecs_game.runtime.window.loop import Loop
from ecs_game.storage.replay.format import Header, read_replay
from ecs_game.storage.replay.player import play_unseen
from ecs_game.storage.replay.recorder import Recorder
from ecs_game.systems import add_standard_systems

FULL = 32767
X, A = pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_BUTTON_A


class Walk(Scene):
    def setup(self, world):
        world.add_resource(Input({"jump": "pad_a"}))
        add_standard_systems(world)
        world.spawn(Position(0, 0), Velocity(), PlayerControlled(60))


class VirtualPad:
    def __init__(self):
        maps = Path("/proc/self/maps")
        lines = maps.read_text().splitlines() if maps.exists() else []
        loaded = [line.split(maxsplit=5)[-1] for line in lines if "/libSDL2-2" in line]
        if not loaded:
            pytest.skip("pygame's own SDL is looked for only on Linux")
        self.sdl = ctypes.CDLL(loaded[0])
        self.sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        self.index = self.sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)  # a controller: its axes, buttons and hats
        self.joystick = ctypes.c_void_p(self.sdl.SDL_JoystickOpen(self.index))

    def axis(self, number, value):
        self.sdl.SDL_JoystickSetVirtualAxis(self.joystick, number, value)

    def button(self, number, down):
        self.sdl.SDL_JoystickSetVirtualButton(self.joystick, number, down)

    def unplug(self):
        self.sdl.SDL_JoystickDetachVirtual(self.index)


class Session:
    def __init__(self, loop, gamepads):
        self.game, self.loop, self.gamepads = loop.game, loop, gamepads
        self.game.tools.append(gamepads)

    def look(self):
        """Take the events in, with no tick."""
        self.loop.frame(0)
        return self.game.top.world.resource(Input)

    def plug(self):
        pad = VirtualPad()
        self.look()
        self.look()  # SDL takes a pad's first readings for its rest
        return pad


@pytest.fixture
def session(open_loop, monkeypatch):
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")  # a dummy window may lack the focus
    loop = open_loop(Walk())
    with closing(Gamepads(loop.game)) as gamepads:
        yield Session(loop, gamepads)


def push(value, pad=0):
    post(pygame.CONTROLLERAXISMOTION, instance_id=pad, axis=X, value=value)


def test_every_button_stick_and_trigger_arrives_under_its_name(session):
    pad, seen = session.plug(), []

    def note():
        seen.append(session.look().key_just_pressed)
        session.game.tick()

    for number in range(15):
        pad.button(number, 1)
        note()
    for number in range(6):
        for value in (-FULL - 1, FULL) if number < 4 else (FULL,):
            pad.axis(number, value)
            note()
    assert sorted(seen) == sorted([*PAD_BUTTONS, *PAD_AXES])
    assert seen[:4] + seen[11:15] == ["pad_a", "pad_b", "pad_x", "pad_y", "pad_up", "pad_down", "pad_left", "pad_right"]
    assert seen[15:19] == ["left_stick_left", "left_stick_right", "left_stick_up", "left_stick_down"]


def test_a_pad_is_pulled_with_its_stick_held_and_comes_back(session):
    pad = session.plug()
    pad.axis(X, FULL)
    assert session.look().axis("horizontal") == 1
    session.game.tick()
    assert session.look().players == (1,)
    pad.unplug()
    assert session.look().axis("horizontal") == 0

    pad = session.plug()
    post(pygame.CONTROLLERDEVICEADDED, device_index=pad.index)
    post(pygame.CONTROLLERDEVICEADDED, device_index=99)
    post(pygame.CONTROLLERDEVICEREMOVED, instance_id=12345)
    session.look()
    assert session.look().players == ()
    pad.axis(X, -FULL - 1)
    pad.button(A, 1)
    controls = session.look()
    assert (controls.axis("horizontal"), controls.just_pressed("jump")) == (-1, True)


def test_each_pad_is_a_player_and_a_new_one_takes_the_free_number(session):
    def holding():
        controls = session.look()
        return controls.players, [number for number in (1, 2, 3) if controls.player(number).held("jump")]

    first, second = session.plug(), session.plug()
    second.button(A, 1)
    assert holding() == ((2,), [2])
    first.button(A, 1)
    assert holding() == ((1, 2), [1, 2])
    session.game.tick()
    first.unplug()
    assert holding() == ((2,), [2])
    session.plug().button(A, 1)
    assert holding() == ((1, 2), [1, 2])


def test_a_pad_that_leaves_without_a_word_on_its_stick_is_let_go(session):
    push(FULL, pad=7)
    session.look()
    session.game.tick()
    post(pygame.CONTROLLERDEVICEREMOVED, instance_id=7)
    controls = session.look()
    assert (controls.axis("horizontal"), controls.just_released("right")) == (0, True)


def test_of_two_pads_the_one_pushed_furthest_counts(session):
    push(FULL, pad=1)
    push(FULL * 3 // 5, pad=2)
    assert session.look().axis("horizontal") == 1
    session.game.tick()
    push(0, pad=1)
    assert session.look().axis("horizontal") == pytest.approx(0.5)


def test_a_stick_held_while_the_focus_is_lost_is_let_go_until_it_moves(session):
    push(FULL)
    session.look()
    session.game.tick()
    post(pygame.WINDOWFOCUSLOST)
    assert session.look().axis("horizontal") == 0
    push(FULL - 1)
    assert session.look().axis("horizontal") == 1


def test_a_stick_held_into_a_new_scene_is_no_press(session):
    for value in (0.6, 0.45):  # down, and then back between the two thresholds
        push(round(FULL * value))
    session.look()
    session.game.top.world.emit(PushScene(Walk()))
    session.game.tick()
    push(round(FULL * 0.6))
    controls = session.look()
    assert (controls.held("right"), controls.just_pressed("right")) == (True, False)


def test_a_replay_holds_the_stick_but_not_its_tremor(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    path = tmp_path / "walk.replay"
    with (
        closing(Game(Walk(), tools=[Recorder(path, Header("Walk"))])) as game,
        closing(Display(game.top.window)) as display,
        closing(Gamepads(game)) as gamepads,
    ):
        session = Session(Loop(game, display), gamepads)
        for value in (300, -900, 19660, 19670, 19650, 0):
            push(value)
            session.look()
            game.tick()
        assert game.top.world.get(1, Position).x == pytest.approx(1.5)
    replay = read_replay(path)
    keys = [event[1:3] for events in replay.inputs.values() for event in events if event.kind == "key"]
    assert keys == [("left_stick_right", 0.6), ("left_stick_right", 0)]
    assert play_unseen(replay, Walk()).verdict().endswith("matches: 6 ticks.")
