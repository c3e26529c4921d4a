"""What holds for every demo, and the menu that leads to them."""

import json
from pathlib import Path

import pytest

from ecs_game import Input
from ecs_game.components import Button, Label, Position, Renderable
from ecs_game.input.internals import feed, set_journal
from ecs_game.scenes import DEMOS, Menu, Platformer, Swarm
from ecs_game.testing import assert_replay_matches

every_demo = pytest.mark.parametrize("demo", DEMOS)


def small(demo):
    return Swarm(count=60) if demo is Swarm else demo()


@every_demo
def test_a_demo_is_800_by_600_and_shows_its_controls(play, demo):
    game = play(small(demo))
    assert demo.window.size == (800, 600)
    assert any(label.text.endswith("      Esc  back") for _, label in game.world.query(Label))


@every_demo
def test_autoplay_changes_nothing_but_the_input(play, demo):
    """A second game that is given only the first one's input stays in the same state."""
    player, copy = play(small(demo), seed=3), play(small(demo), seed=3)
    untouched = play(small(demo), seed=3)
    set_journal(player.world.resource(Input), journal := [])
    for _ in range(280):
        player.scene.autoplay(player.world)
        while journal:
            feed(copy.world.resource(Input), journal.pop(0))
        for game in (player, copy, untouched):
            game.step()
    assert copy.world.state_hash() == player.world.state_hash() != untouched.world.state_hash()
    assert json.loads(json.dumps(copy.status)) == player.status


@pytest.mark.parametrize("demo", DEMOS)
def test_a_click_in_the_menu_starts_a_demo_and_esc_returns(play, demo):
    game = play(Menu())
    game.choose(demo.__name__)
    assert type(game.scene) is demo
    game.press("back")
    assert game.status == {"selected": demo.__name__.lower()}


def test_the_keys_go_round_the_menu(play):
    game = play(Menu())
    game.press("up")
    game.press("choose")
    assert type(game.scene) is DEMOS[-1]


def test_esc_in_the_pause_screen_returns_to_the_menu(play):
    game = play(Menu())
    for action in ("choose", "serve", "pause"):
        game.press(action)
    assert game.scene.overlay
    game.press("back")
    assert type(game.scene) is Menu


@pytest.mark.parametrize(("button", "scene"), [("Go on", DEMOS[0]), ("Leave", Menu)])
def test_the_buttons_of_the_pause_screen(play, button, scene):
    game = play(Menu())
    game.press("choose")
    game.run_until(lambda: game.press("pause") or game.scene.overlay, 5)
    game.choose(button)
    game.step()
    assert type(game.scene) is scene


def test_ten_demos_fit_in_the_menu(play, monkeypatch):
    monkeypatch.setattr("ecs_game.scenes.menu.DEMOS", (Swarm,) * 10)
    rows = [(place.y, look.size[1]) for _, _, place, look in play(Menu()).world.query(Button, Position, Renderable)]
    assert len(rows) == 10
    assert all(130 < y - height / 2 < y + height / 2 < 560 and height >= 30 for y, height in rows)


def test_the_menu_mentions_the_inspector(play):
    assert any("F3  inspector" in label.text for _, label in play(Menu()).world.query(Label))


@pytest.mark.parametrize("demo", [Platformer, Swarm])
def test_autoplay_recorded_by_version_0_1_0_matches(demo):
    """Never record these again. In them an enemy turns at a wall, and the pointer scatters bodies."""
    file = Path(__file__).with_name("samples") / f"{demo.__name__.lower()}-autoplay-0.1.0.replay"
    assert_replay_matches(file, Swarm(count=30) if demo is Swarm else demo())
