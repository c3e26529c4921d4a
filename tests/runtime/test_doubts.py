"""A type in the wrong place, or a number in the wrong unit, gets one warning and still runs."""

import pytest

from ecs_game import (
    Camera,
    Input,
    Music,
    PlaySound,
    PopScene,
    PushScene,
    Quit,
    ReplaceScene,
    Scene,
    Volumes,
    components,
)
from ecs_game.components import (
    Column,
    Label,
    Position,
    ProgressBar,
    Renderable,
    Row,
    ScreenAnchor,
    Slider,
    SoundLoop,
    Timer,
)
from ecs_game.core.audit import INTERVAL
from ecs_game.core.diagnostics import warnings_of
from ecs_game.systems import add_standard_systems

CALLS = {"component": "spawn", "resource": "add_resource", "event": "emit"}


class Level(Scene):
    def setup(self, world):
        add_standard_systems(world)


@pytest.fixture
def game(play):
    return play(Level())


@pytest.fixture
def said(game, capsys):
    return lambda: [line.removeprefix("ecs-game: warning: ") for line in capsys.readouterr().err.splitlines()]


@pytest.mark.parametrize("use", CALLS)
@pytest.mark.parametrize(
    ("value", "advice"),
    [
        (SoundLoop("a.wav"), "It is a component: give it to world.spawn or world.add."),
        (Timer(1), "It is a component: give it to world.spawn or world.add."),
        (Music("a.wav"), "It is a resource: use world.add_resource(Music(...))."),
        (Camera(), "It is a resource: use world.add_resource(Camera(...))."),
        (PlaySound("a.wav"), "It is an event: use world.emit(PlaySound(...))."),
        (Quit(), "It is an event: use world.emit(Quit(...))."),
    ],
)
def test_an_engine_type_in_each_place(game, said, value, advice, use):
    for _ in range(2):
        getattr(game.world, CALLS[use])(value)
    given = f"A {type(value).__name__} was given as {'an' if use == 'event' else 'a'} {use}"
    assert said() == ([] if f"{use}:" in advice else [f"{given}, and no built-in system reads one. {advice}"])


def test_every_component_but_the_plain_values_is_known_as_one(world):
    values = {"Position", "Velocity", "Acceleration", "Rotation", "AngularVelocity", "Clip", "Particle"}
    for kind in (getattr(components, name) for name in components.__all__):
        world.emit(kind.__new__(kind))
    warned = {message.split()[1] for message in warnings_of(world) if "was given as an event" in message}
    assert warned == set(components.__all__) - values


def test_a_scene_is_no_event(game, said):
    game.world.add_resource(Level())
    game.world.emit(Level())
    [warning] = said()
    assert warning.endswith("To go there, use world.emit(ReplaceScene(Level(...))), or PushScene.")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Music("a.wav", 50), "Music volume is 50, which is out of range. It runs from 0 to 1, so half is 0.5."),
        (lambda: PlaySound("a.wav", 80.0), "PlaySound volume is 80.0, which is out of range."),
        (lambda: SoundLoop("a.wav", 70), "SoundLoop volume is 70, which is out of range."),
        (lambda: SoundLoop("a.wav", pan=-400), "pan is -400, which is out of range. It runs from -1 (left) to 1"),
        (lambda: Volumes(music=30), "Volumes.music is 30, which is out of range."),
        (lambda: Renderable(opacity=128), "Renderable opacity is 128, which is out of range."),
        (lambda: Label("Hi", opacity=50), "Label opacity is 50, which is out of range."),
        (lambda: Slider(50), "Slider value is 50, which is out of range. Give the maximum too, as in Slider(50, 100)."),
        (lambda: ProgressBar(3), "ProgressBar value is 3, which is out of range."),
        (lambda: PopScene(fade=500), "PopScene fade is 500, which is in seconds, not milliseconds. Did you mean 0.5?"),
        (lambda: PushScene(Level(), fade=500), "PushScene fade is 500"),
        (lambda: ReplaceScene(Level(), fade=500), "ReplaceScene fade is 500"),
        (lambda: Music("a.wav", fade=2000), "Music fade is 2000"),
        (lambda: SoundLoop("a.wav", fade=250), "SoundLoop fade is 250"),
        (lambda: Renderable((20, 30)), "Write Renderable(size=(20, 30))."),
        (
            lambda: Input({"fire": "pad_a"}, player_keys={1: {"fier": "space"}}),
            "player_keys gives player 1 a new action 'fier'. Did you mean 'fire'?",
        ),
    ],
)
def test_a_doubtful_value(game, said, make, message):
    with game.world:
        make()
        make()
    [warning] = said()
    assert message in warning


def test_fair_values(game, said):
    with game.world:
        PlaySound("a.wav", 2.37)
        Music("a.wav", 1, fade=30)
        Slider(50, 100)
        ProgressBar(-20)
        Renderable((1, 2, 3), opacity=0)
        Input({"fire": "pad_a"}, player_keys={1: {"fire": "space", "fire2": "f", "jump": "j"}})
    assert said() == []


def test_a_misspelt_field_of_a_resource(game, said):
    game.world.resource(Input).cursor_visible = False
    game.step()
    assert said() == [
        "Input has no field 'cursor_visible', so setting it does nothing. Did you mean 'pointer_visible'? "
        "Keep your own data in your own resource."
    ]
    game.world.resource(Volumes).efects = 0.5
    game.step(2 * INTERVAL)
    [warning] = said()
    assert "Volumes has no field 'efects'" in warning and "Did you mean 'effects'?" in warning


@pytest.mark.parametrize(
    ("has_camera", "options", "is_doubtful"),
    [(True, {}, True), (False, {}, False), (True, {"hud": True}, False), (True, {"parallax": 0}, False)],
)
def test_an_anchored_look_that_follows_the_camera(play, capsys, has_camera, options, is_doubtful):
    class Hud(Level):
        def setup(self, world):
            super().setup(world)
            if has_camera:
                world.add_resource(Camera())
            label = world.spawn(Position(), Label("Hi", **options))
            world.spawn(Column([world.spawn(Row([label]))]), ScreenAnchor("top"))

    play(Hud()).step()
    message = "Entity 1 is placed by a ScreenAnchor, but its Label moves with the Camera. Give it hud=True."
    assert capsys.readouterr().err == (f"ecs-game: warning: {message}\n" if is_doubtful else "")
