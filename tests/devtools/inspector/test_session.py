import os
import subprocess
import sys

import pytest

from ecs_game import Input, Scene, Window
from ecs_game.components import Acceleration, Collider, Label, Position, Renderable, Velocity
from ecs_game.core.internals import observers_of
from ecs_game.devtools.inspector import probe, timing
from ecs_game.devtools.inspector.readout import shown
from ecs_game.devtools.inspector.theme import CHOSEN, CONTACT, ROLES
from ecs_game.graphics.backend import pygame
from ecs_game.systems import add_standard_systems


class Yard(Scene):
    """A crate rests on a floor, beside a sign and a flower on a lawn."""

    window = Window(size=(800, 600), background="black", smooth=False)

    def setup(self, world):
        self.heard = []
        world.add_resource(Input({"fire": "mouse_left", "save": "f5"}))
        add_standard_systems(world)
        world.add_system(self.listen)
        self.crate = world.spawn(Position(400, 380), Velocity(), Acceleration(0, 900), Collider.box(40, 40))
        self.floor = world.spawn(Position(400, 410), Collider.box(200, 20))
        self.sign = world.spawn(Position(600, 100), Label("Keep off", align="left"))
        self.flower = world.spawn(Position(220, 300), Renderable("red", radius=1))
        self.lawn = world.spawn(Position(240, 300), Renderable("darkgreen", size=(80, 80), z=1))

    def listen(self, world, dt):
        controls = world.resource(Input)
        self.heard += [action for action in ("fire", "save", "right") if controls.just_pressed(action)]


def values(card):
    return {row.name: row.value for row in card.rows}


def test_any_windowed_game_has_it_and_loads_it_only_on_f3():
    code = """
import sys
from ecs_game import Quit, Scene, run
from ecs_game.core.internals import observers_of
from ecs_game.runtime.window import drivers
from ecs_game.graphics.backend import pygame

def look(world, dt):
    if world.tick in (0, 10):
        loaded = [name.split(".")[-1] for name in sys.modules if name.startswith("ecs_game.devtools.")]
        print(sorted(loaded) == ["inspector", "switch"], len(observers_of(world)))
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_F3))
    if world.tick == 20:
        print(len(observers_of(world)))
        world.emit(Quit())

class Bare(Scene):
    def setup(self, world):
        world.add_system(look)

drivers.has_display = lambda: True
run(Bare())
"""
    output = subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"SDL_VIDEODRIVER": "dummy"})
    assert output.split() == [b"True", b"0", b"False", b"1", b"0"]


def test_while_off_it_takes_no_snapshot_key_or_click(window, monkeypatch):
    player = window(yard := Yard())
    player.tap("F3")
    monkeypatch.setattr(player.world, "snapshot", lambda: pytest.fail("took a snapshot"))
    player.tap("F5")
    player.click(400, 380)
    player.ticks(40)
    assert yard.heard == ["fire", "save"]
    assert (player.game.tools, observers_of(player.world)) == ([player.switch], [])
    assert player.colors_in(10, 10, 20, 20) == {(0, 0, 0, 255)}


def test_while_on_the_game_gets_all_but_its_keys_and_its_clicks(window):
    player = window(yard := Yard())
    player.frames()
    player.tap("F5", "F5", "RIGHT")
    player.click(400, 380)
    player.click(*player.inspector.entity_card.area.center)
    player.frames()
    assert (yard.heard, player.inspector.playback.selected) == (["right"], yard.crate)
    player.click(700, 450)
    player.frames()
    assert (yard.heard, player.inspector.playback.selected) == (["right", "fire"], None)


def test_looking_changes_nothing(window):
    hashes = []
    for on in (False, True):
        player = window(yard := Yard(), on=on)
        if on:
            player.inspector.playback.select(yard.crate)
            player.tap("F4")
        player.frames(20)
        hashes.append(player.world.state_hash())
    assert hashes[0] == hashes[1]


def test_clicks_find_labels_and_pictures_smallest_first_and_the_card_keeps_clear(window):
    player, chosen = window(yard := Yard()), []
    for point in [(630, 100), (700, 450), (222, 301), (222, 301), (222, 301)]:
        player.click(*point)
        chosen.append(player.inspector.playback.selected)
    assert chosen == [yard.sign, None, yard.flower, yard.lawn, yard.flower]
    assert player.inspector.entity_card.area.left > 400


@pytest.mark.parametrize(("size", "scale", "bar"), [((800, 600), 1, 0), ((1800, 1200), 2, 100)])
def test_shapes_and_clicks_land_on_the_entities_at_any_window_size(window, size, scale, bar):
    def colors_near(x, y):
        return player.colors_in(bar + x * scale - 3, y * scale - 3, 6, 6)

    player = window(yard := Yard(), size)
    player.frames(2)
    assert ROLES["dynamic"] in colors_near(380, 370)
    assert ROLES["static"] in colors_near(500, 410)
    assert CONTACT in colors_near(400, 400) & colors_near(400, 400 - 10 // scale)
    player.click(bar + 400 * scale, 370 * scale)
    assert player.inspector.playback.selected == yard.crate
    assert CHOSEN in colors_near(380 - 4 // scale, 370)
    corner = (bar + 365 * scale, 345 * scale, 30 * scale, 30 * scale)
    plain = player.colors_in(*corner)
    player.tap("F4")
    assert player.colors_in(*corner) - plain
    player.tap("F4")
    assert colors_near(500, 410) == {(0, 0, 0, 255)}


def test_each_moving_collider_has_its_corner_in_a_cell_that_is_shown(world):
    add_standard_systems(world)
    corners = [(x, y) for x in (-100, -5, 30, 200) for y in (-70, 3, 90)]
    for x, y in corners:
        world.spawn(Position(x + 5, y + 5), Velocity(), Collider.box(10, 10))
    world.step()
    cells = list(probe.cells(world))
    assert len(cells) == len(corners)
    for x, y in corners:
        assert any(left - 1 <= x <= right + 1 and top - 1 <= y <= bottom + 1 for left, top, right, bottom in cells)


def test_each_cell_that_is_shown_holds_a_collider_of_some_size(world):
    add_standard_systems(world)
    for count in (30, 11):  # the hash uses the memory of the one before it again
        for entity in world.entities():
            world.despawn(entity)
        boxes = [(150 * number + count, 37 * number, 60 if number % 3 else 4) for number in range(count)]
        for x, y, side in boxes:
            world.spawn(Position(x + side / 2, y + side / 2), Velocity(), Collider.box(side, side))
        world.step()
    cells = list(probe.cells(world))
    assert len(cells) == 11
    for left, top, right, bottom in cells:
        assert any(left - 1 <= x <= right + 1 and top - 1 <= y <= bottom + 1 for x, y, _ in boxes)


def test_counts_and_the_time_of_each_system(window, monkeypatch):
    now = [0.0]

    def dawdle(world, dt):
        now[0] += 0.004

    monkeypatch.setattr(timing, "perf_counter", lambda: now[0])
    player = window(Yard())
    player.world.add_system(dawdle)
    player.world.pause_system("player_input")
    player.frames(3)
    expected = {"entities": "5", "dynamic colliders": "1", "static colliders": "1", "candidate pairs": "1"}
    expected |= {"contacts": "1", "dawdle": "4.00", "movement": "0.00", "player_input": "paused"}
    assert expected.items() <= values(player.inspector.world_card).items()


def test_the_card_says_who_changed_each_field_and_follows_a_rewind(window):
    def meddle(world, dt):
        if world.tick == 5:
            world.get(yard.sign, Position).y = 101.5
        if world.tick == 7:
            world.despawn(yard.sign)

    def row(name):
        return next((row.value, row.note) for row in player.inspector.entity_card.rows if row.name == name)

    player = window(yard := Yard())
    player.world.add_system(meddle)
    player.click(630, 100)
    player.frames(8)
    assert list(values(player.inspector.entity_card)) == ["Despawned by meddle, tick 7"]
    player.tap("F7")
    assert (row("x"), row("y"), row("text")) == (("600", ""), ("101.5", "meddle @5"), ("'Keep off'", ""))
    player.tap("F7", "F7")
    assert row("y") == ("100", "")


def test_buttons_folding_and_scrolling(window):
    player = window(Yard(), (280, 210))
    card = player.inspector.world_card
    player.click(*player.inspector.bar.buttons[4][0].center)
    assert (player.world.tick, player.inspector.playback.paused) == (1, True)
    assert card.rows[-1].name.startswith("scroll for")
    for _ in range(20):
        player.click(*card.area.center, button=pygame.BUTTON_WHEELDOWN)
    assert card.rows[-1].name == "Drawing, ms a frame"
    player.click(card.area.centerx, card.area.top + 5)
    assert card.rows == []


@pytest.mark.parametrize("size", [(800, 600), (20, 15)])
def test_draws_huge_far_and_wordy_things_in_any_window(window, size):
    player = window(Yard(), size)
    player.world.spawn(Position(0, 0), Collider.circle(1e7, sensor=True))
    far = player.world.spawn(Position(1e8, -1e8), Velocity(), Collider.box(0, 0), ["long\n" * 999], 7)
    player.inspector.playback.select(far)
    player.tap("F4")
    player.frames(2)
    assert player.inspector.entity_card.rows


@pytest.mark.parametrize(("value", "text"), [(100.0, "100"), (-0.0, "0"), (1.256, "1.26"), (2e-9, "2e-09")])
def test_numbers_are_short(value, text):
    assert shown(value) == text
