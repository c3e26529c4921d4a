"""Sliders, toggles and text fields, by mouse, keys and pad."""

import pytest

from ecs_game import Camera, Input, Saves, Scene
from ecs_game.components import (
    Button,
    Label,
    Position,
    ProgressBar,
    Renderable,
    Row,
    ScreenAnchor,
    Slider,
    TextField,
    Toggle,
)
from ecs_game.input.events import InputEvent
from ecs_game.input.internals import feed, wants_text
from ecs_game.systems import (
    ButtonChosen,
    ValueChanged,
    add_standard_systems,
    edit_text_fields,
    flip_toggles,
    move_sliders,
    spawn_menu,
)
from ecs_game.testing import assert_deterministic


class Form:
    """A menu in a bare world, with what it has emitted."""

    def __init__(self, world, *rows):
        add_standard_systems(world)
        self.world, self.controls, self.values, self.chosen = world, world.resource(Input), [], []
        self.entities = spawn_menu(world, (400, 100), rows, size=(440, 50))  # a slider's knob goes from 432 to 588

    def step(self, ticks=1):
        for _ in range(ticks):
            self.world.step()
            self.values += [event.value for event in self.world.events(ValueChanged)]
            self.chosen += [event.name for event in self.world.events(ButtonChosen)]

    def tap(self, keys, typed=""):
        for key in keys.split():
            self.controls.press_key(key)
            self.controls.release_key(key)
            self.type(typed)

    def type(self, text):
        if text:
            feed(self.controls, InputEvent("text", text))
        self.step()

    def point(self, x, y, button=None):
        self.controls.move_pointer((x, y))
        if button is not None:
            self.controls.press_key("mouse_left", button)
        self.step()

    @property
    def focus(self):
        return next(button.name for _, button in self.world.query(Button) if button.focused)


@pytest.mark.parametrize(("less", "more"), [("left", "right"), ("a", "d"), ("pad_left", "left_stick_right")])
def test_a_slider_steps_and_stops_at_its_ends(world, less, more):
    form = Form(world, ("s", Slider(0.1, 0.35)), "b")
    form.tap(f"{less} {less} {more} {more} {more} {more} {more} {less}")
    assert form.values == [0, 0.1, 0.2, 0.3, 0.35, 0.3]


def test_a_held_direction_repeats_after_a_delay(world):
    form = Form(world, ("s", Slider(0, 100, step=1)))
    form.controls.press_key("right")
    form.step(20)
    assert form.values == [1]
    form.step(20)
    assert form.values[:4] == [1, 2, 3, 4]


def test_the_press_that_brings_the_focus_moves_no_slider(world):
    add_standard_systems(world)
    _, second = spawn_menu(world, (400, 100), ["a", ("s", Slider(0.5))], columns=2)
    world.resource(Input).press_key("right")
    world.step(10)
    assert (world.get(second, Button).focused, world.get(second, Slider).value) == (True, 0.5)


def test_a_slider_is_dragged_even_outside_its_row_until_it_is_let_go(world):
    form = Form(world, ("s", Slider()), "b")
    form.point(510, 100, 1)
    form.point(700, 162)
    form.point(400, 162)
    form.point(463, 162)
    form.point(588, 162, 0)
    form.point(588, 100)
    assert (form.values, form.chosen) == ([0.5, 1, 0, 0.2], [])


def test_a_click_on_a_sliders_name_leaves_its_value(world):
    form = Form(world, ("s", Slider(0.5)))
    form.point(300, 100, 1)
    form.point(588, 100, 0)
    assert form.values == []


def test_a_slider_in_the_world_is_dragged_through_the_camera(world):
    world.add_resource(Input())
    world.add_resource(Camera(1000, 0, zoom=2))
    slider = Slider(size=(120, 20), offset=(10, 0))
    entity = world.spawn(Button("s"), Position(1000, 0), Renderable(size=(200, 40)), slider)
    world.resource(Input).move_pointer((400 + 2 * (10 + 30), 300))
    world.resource(Input).press_key("mouse_left")
    world.run_system(move_sliders)
    assert world.events(ValueChanged) == [ValueChanged(entity, "s", 0.8)]


def test_a_toggle_flips_by_keys_pad_and_mouse(world):
    form = Form(world, ("t", Toggle()))
    form.tap("enter pad_a left")
    form.point(300, 100, 1)
    form.point(300, 100, 0)
    assert form.values == [True, False, True]


def test_flip_toggles_alone(world):
    entity = world.spawn(Button("t"), Toggle())
    world.emit(ButtonChosen(entity, "t"))
    world.run_system(flip_toggles)
    assert world.events(ValueChanged) == [ValueChanged(entity, "t", True)]


def test_edit_text_fields_alone(world):
    world.add_resource(Input())
    entity = world.spawn(Button("f", focused=True), TextField("a"))
    feed(world.resource(Input), InputEvent("text", "b"))
    world.run_system(edit_text_fields)
    assert world.events(ValueChanged) == [ValueChanged(entity, "f", "ab")]


def test_a_field_takes_any_script_up_to_its_length_and_backspace_repeats(world):
    form = Form(world, ("f", TextField(max_length=6)))
    form.type("Zoë 勇者!")
    form.type("x")
    form.controls.press_key("backspace")
    form.step(60)
    assert form.values == ["Zoë 勇者"[:length] for length in range(6, -1, -1)]


def test_a_field_shows_the_unfinished_text_of_an_input_method_while_it_has_the_focus(world):
    form = Form(world, ("f", field := TextField()), "b")
    feed(form.controls, InputEvent("composing", "ㅎ"))
    form.step()
    assert (field.text, field.composing, wants_text(form.controls)) == ("", "ㅎ", True)
    form.tap("down")
    assert (field.composing, wants_text(form.controls)) == ("", False)


def test_keys_that_write_neither_move_the_focus_nor_choose(world):
    form = Form(world, "a", ("f", TextField()), "b")
    form.tap("s", "s")  # which brings the focus, and is not written
    for key, typed in (("s", "s"), ("space", " "), ("w", "w")):
        form.tap(key, typed)
    assert (form.focus, form.values[-1], form.chosen) == ("f", "s w", [])
    form.tap("enter down")
    form.type("x")
    assert (form.focus, form.values[-1], form.chosen) == ("b", "s w", ["f"])


def test_only_a_click_moves_the_focus_to_or_from_a_field(world):
    form, foci = Form(world, "a", ("f", TextField())), []
    for y, button in ((162, None), (162, 1), (162, 0), (100, None), (100, 1)):
        form.point(400, y, button)
        foci.append(form.focus)
    assert ("".join(foci), form.chosen) == ("afffa", [])


def test_a_gamepad_spells(world):
    form = Form(world, ("f", TextField(max_length=2, alphabet="ABC")), "b")
    form.tap("pad_a pad_down pad_right pad_up pad_up pad_right pad_left pad_right")
    assert (form.values, form.chosen) == (["A", "B", "BB", "BA", "BC", "B", "BB"], [])
    form.tap("pad_a pad_down")
    assert (form.values[-1], form.chosen, form.focus) == ("BB", ["f"], "b")


def test_typing_ends_the_spelling(world):
    form = Form(world, ("f", TextField()), "b")
    form.tap("pad_a")
    form.tap("s", "s")
    form.tap("down")
    assert (form.values, form.focus) == (["A", "As"], "b")


@pytest.mark.parametrize("kind", [Slider, Toggle, TextField])
@pytest.mark.parametrize("hidden", [False, True])
def test_a_disabled_or_hidden_widget_does_not_change(world, kind, hidden):
    form = Form(world, ("w", widget := kind()))
    world.get(form.entities[0], Button).enabled = hidden
    world.get(form.entities[0], Renderable).visible = not hidden
    form.tap("right enter pad_a", "x")
    form.point(580, 100, 1)
    form.point(580, 100, 0)
    assert (form.values, widget.visible, widget.opacity < 1) == ([], not hidden, not hidden)


class Options(Scene):
    def setup(self, world):
        add_standard_systems(world)
        rows = spawn_menu(world, (0, 0), [("f", TextField()), ("s", Slider()), ("t", Toggle())])
        rows += [world.spawn(ProgressBar(2, 3)), world.spawn(Label("a"))]
        world.spawn(Row(rows), ScreenAnchor("bottom"))

    def autoplay(self, world):
        controls = world.resource(Input)
        if world.tick < 3:
            feed(controls, InputEvent("text", "é"))
        (controls.press if world.tick > 5 and world.tick % 40 else controls.release)("right")


def test_a_snapshot_and_a_save_hold_every_widget(play):
    game, saves = play(Options(), autoplay=True), Saves("widgets")
    game.step(55)
    snapshot, before = game.world.snapshot(), game.world.state_hash()
    saves.save_world(game.world, "slot")
    kinds = (TextField, Slider, Toggle, ProgressBar, Row, ScreenAnchor)
    shown = repr([list(game.world.query(kind)) for kind in kinds])
    assert "text='ééé'" in shown
    assert "value=0.6" in shown
    game.step(40)
    assert game.world.state_hash() != before
    saves.load_world(game.world, "slot")
    assert repr([list(game.world.query(kind)) for kind in kinds]) == shown
    game.world.restore(snapshot)
    assert game.world.state_hash() == before


def test_widgets_replay():
    assert_deterministic(Options(), 90)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Slider("Music"), "Slider value is 'Music'. Give a finite number"),
        (lambda: Slider(0, 0), "Slider maximum is 0. Give a number above 0"),
        (lambda: Slider(step=0), "Slider step is 0. Give a number from"),
        (lambda: Slider(size=100), "Slider size is 100. Give a width and a height"),
        (lambda: Slider(offset=1), "Slider offset is 1. Give two numbers"),
        (lambda: ProgressBar(float("nan")), "ProgressBar value is nan. Give a finite number"),
        (lambda: Toggle("Hints"), "Toggle on is 'Hints'. Give True or False. Its name belongs in the Button"),
        (lambda: TextField(3), "TextField text is 3. Give a text"),
        (lambda: TextField(max_length=0), "TextField max_length is 0. Give a whole number"),
        (lambda: TextField(alphabet=""), "TextField alphabet is ''. Give a text"),
    ],
)
def test_a_bad_field_is_refused(make, message):
    with pytest.raises(ValueError, match=message):
        make()


@pytest.mark.parametrize("entry", [Slider(), ("a", ProgressBar()), ("a", Toggle)])
def test_spawn_menu_refuses_what_is_no_name_with_a_widget(world, entry):
    with pytest.raises(ValueError, match="Give a name, or a name with a Slider, Toggle or TextField"):
        spawn_menu(world, (0, 0), [entry])


@pytest.mark.parametrize("kind", [Slider, Toggle, TextField])
def test_a_widget_needs_a_button(world, kind):
    add_standard_systems(world)
    world.spawn(Position(), kind())
    with pytest.raises(ValueError, match=f"Entity 1 has a {kind.__name__} but no Button"):
        world.step()


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ({"Music": Slider()}, r"given a dict, of which it would use only the names. Give its .items"),
        ([("Music", shared := Slider()), ("Effects", shared)], "one Slider for both 'Music' and 'Effects'. Make one"),
        ([Slider()], "given a Slider with no name. Give a name, or a name with a Slider"),
    ],
)
def test_a_menu_refuses_widgets_that_it_would_lose(world, names, message):
    with pytest.raises((TypeError, ValueError), match=message):
        spawn_menu(world, (0, 0), names)
    assert world.entities() == []


def test_a_menu_takes_the_items_of_a_dict_or_its_names(world):
    [music] = spawn_menu(world, (0, 0), {"Music": Slider()}.items())
    assert world.has(music, Slider) and len(spawn_menu(world, (0, 0), {"Play": print, "Quit": print})) == 2


@pytest.mark.parametrize(("widget", "field"), [(Toggle(), "on"), (TextField(), "text")])
def test_asking_for_the_value_names_the_field(widget, field):
    with pytest.raises(AttributeError, match=f"has no field 'value'. Its value is in '{field}'"):
        _ = widget.value
