"""The options screen, the pause on lost focus, the key caps and the seed of Breakout and the platformer."""

import json
from pathlib import Path

import pytest

from ecs_game import Input, PlaySound, Screen, Volumes, launch
from ecs_game.cli import main
from ecs_game.components import Label
from ecs_game.graphics.canvas import Canvas
from ecs_game.scenes import Breakout, Platformer, Slingshot
from ecs_game.scenes.keycaps import draw_hints, name_of, read_hints
from ecs_game.scenes.options import Options, rebind
from ecs_game.scenes.pause import Pause
from ecs_game.testing import assert_replay_matches

both = pytest.mark.parametrize("demo", [Breakout, Platformer])


def tap(game, keys):
    for key in keys.split():
        controls = game.world.resource(Input)
        controls.press_key(key)
        controls.release_key(key)
        game.step()


def in_play(play, demo):
    game = play(demo())
    tap(game, "enter")  # past Breakout's title
    return game


def drawn_texts(game, monkeypatch):
    texts, draw = [], Canvas.draw

    def note(canvas, look, *arguments, **options):
        texts.extend([look.text] if isinstance(look, Label) else [])
        draw(canvas, look, *arguments, **options)

    monkeypatch.setattr(Canvas, "draw", note)
    game.frame()
    return "|".join(texts)


@both
def test_the_options_apply_at_once_and_are_kept_between_runs(play, demo, monkeypatch):
    game = in_play(play, demo)
    tap(game, "o down" if demo is Platformer else "o")
    tap(game, "left left")
    assert game.events(PlaySound)
    game.choose("Fullscreen")
    game.choose("Pause")
    tap(game, "k")
    game.choose("Done")
    game.step()
    assert type(game.scene) is Pause
    tap(game, "p")
    assert type(game.scene) is Pause
    tap(game, "k")
    game.step()
    for run in (game, play(demo(), saves=game.world)):
        assert type(run.scene) is demo
        assert run.world.resource(Input).keys("pause") == ("k", "pad_start")
        assert (run.world.resource(Volumes).effects, run.world.resource(Screen).fullscreen) == (0.8, True)
        assert "|K|pause|" in drawn_texts(run, monkeypatch)


@pytest.mark.parametrize("way", ["o", "right_shoulder", "click"])
@pytest.mark.parametrize(("keys", "point", "below"), [("", (240, 477), Breakout), ("enter p", (400, 454), Pause)])
def test_the_title_and_the_pause_screen_lead_to_the_options_and_back(play, keys, point, below, way):
    game = play(Breakout())
    tap(game, keys)
    entities = game.world.entities()
    game.click(point) if way == "click" else tap(game, way)
    assert type(game.scene) is Options
    tap(game, "pad_b")
    game.step(2)
    assert (type(game.scene), game.world.entities()) == (below, entities)


@pytest.mark.parametrize(
    ("key", "serve"),
    [
        ("down", ("down", "mouse_left", "pad_a")),
        ("enter", ("enter", "mouse_left", "pad_a")),
        ("pad_b", ("pad_b", "space", "enter", "mouse_left")),
        ("escape", ("space", "enter", "mouse_left", "pad_a")),
        ("mouse_right", ("space", "enter", "mouse_left", "pad_a")),
    ],
)
def test_the_key_that_is_asked_for_does_nothing_else(play, key, serve):
    game = play(Breakout())
    tap(game, "o")
    game.choose("Serve")
    tap(game, key)
    assert type(game.scene) is Options
    tap(game, "escape")
    game.step()
    assert game.world.resource(Input).keys("serve") == serve


def test_a_key_that_is_taken_is_swapped():
    keys = {"jump": ["space", "w", "pad_a"], "pause": ["p", "pad_start"], "left": ["left", "a"]}
    rebind(keys, "jump", "p")
    rebind(keys, "jump", "a")
    assert keys == {"jump": ["a", "pad_a"], "pause": ["pad_start", "space", "w"], "left": ["left"]}


def test_reset_keys(play):
    game = play(Breakout())
    defaults = game.world.resource(Input).bindings
    for choice, keys in (("Left", "p"), ("Reset keys", "")):
        assert (game.world.resource(Input).bindings == defaults) == (choice == "Left")
        tap(game, "o")
        game.choose(choice)
        tap(game, f"{keys} escape")
        game.step()
    assert game.world.resource(Input).bindings == defaults


def test_a_restart_does_not_undo_f11(play):
    game = play(Platformer())
    tap(game, "o")
    game.choose("Fullscreen")
    tap(game, "escape p")
    game.world.resource(Screen).fullscreen = False
    tap(game, "r")
    assert (game.world.tick, game.world.resource(Screen).fullscreen) == (0, False)


def test_a_damaged_file_is_reported_and_left_alone_and_the_keys_still_change(play, tmp_path, monkeypatch):
    (file := tmp_path / "breakout" / "options.json").parent.mkdir()
    file.write_text("{")
    game = play(Breakout(), saves=tmp_path)
    tap(game, "o")
    game.choose("Serve")
    tap(game, "j")
    assert "The options are not being saved." in drawn_texts(game, monkeypatch)
    tap(game, "escape")
    game.step()
    assert (game.world.resource(Input).keys("serve")[0], file.read_text()) == ("j", "{")


@pytest.mark.parametrize("demo", [Breakout, Platformer, Slingshot])
def test_losing_the_focus_pauses_until_the_player_goes_on(play, demo):
    game = in_play(play, demo)
    for focused in (False, True, False, True):
        game.set_focus(focused)
        game.step()
        assert type(game.scene) is Pause
    tap(game, "p")
    assert type(game.scene) is demo


@both
def test_the_footer_tells_the_pads_a_from_the_keyboards(play, demo, monkeypatch):
    assert "|Space|Pad A|" in drawn_texts(play(demo()), monkeypatch)
    assert [name_of(key) for key in ("a", "left_stick_up", "left_shift")] == ["A", "Pad Stick Up", "Left Shift"]


def test_hints_are_read_from_a_line_and_stay_on_the_screen():
    assert read_hints("Q E  drive      Drag it  throw far") == [(["Q", "E"], "drive"), (["Drag it"], "throw far")]
    canvas = Canvas((800, 32))
    draw_hints(canvas, [(["Keypad Multiply"], "restart")] * 9, 400, 16)
    assert all(canvas.surface.get_at((x, 16))[:3] == (0, 0, 0) for x in [*range(9), *range(791, 800)])


@pytest.mark.parametrize(
    ("arguments", "in_window", "is_random"),
    [
        ("breakout", True, True),
        ("breakout --seed 0", True, False),
        ("breakout", False, False),
        ("boxes", True, False),
    ],
)
def test_only_breakout_in_a_window_with_no_seed_gets_a_new_one(arguments, in_window, is_random, monkeypatch, tmp_path):
    monkeypatch.setattr(launch, "can_show", lambda: in_window)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    seeds, file = set(), tmp_path / "run.replay"
    for _ in range(3):
        assert main(["run", *arguments.split(), "--ticks", "1", "--record", str(file)]) == 0
        seeds.add(json.loads(file.read_text().splitlines()[0])["seed"])
        assert main(["replay", str(file)]) == 0
    assert len(seeds) > 1 if is_random else seeds == {0}


@both
def test_a_replay_of_version_0_1_0_with_a_pause_and_a_restart_matches(demo):
    """Never record these again. They are why the options have no `Button`, and the footers keep their `Label`."""
    assert_replay_matches(Path(__file__).with_name("samples") / f"{demo.__name__.lower()}-0.1.0.replay", demo())
