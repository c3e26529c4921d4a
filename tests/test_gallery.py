"""Runs each file of examples/gallery, and checks that it does what its docstring says."""

import runpy
from importlib.util import find_spec
from pathlib import Path

import pytest
from processes import python

import ecs_game
from ecs_game import Camera, Scene
from ecs_game.components import Collider, Label, Parent, Particle, Position, TileLayer, Tween, Velocity

ROOT = Path(__file__).parents[1]
FILES = sorted((ROOT / "examples" / "gallery").glob("*.py"))
each_file = pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)


@pytest.fixture
def game(request, play, capsys):
    """The example that the test is named after. It must draw, and get no warning."""
    [file] = [file for file in FILES if request.node.name.startswith(f"test_{file.stem}_")]
    names = runpy.run_path(str(file), run_name=file.stem).values()
    [scene] = [each for each in names if isinstance(each, type) and issubclass(each, Scene) and each is not Scene]
    game = play(scene())
    yield game
    game.frame()
    assert capsys.readouterr().err == ""


def places(game, kind):
    return [position for _, position, _ in game.world.query(Position, kind)]


@each_file
def test_it_is_short_and_has_a_test_and_a_picture(file):
    assert len(file.read_text(encoding="utf-8").splitlines()) < 50
    assert any(name.startswith(f"test_{file.stem}_") for name in globals())
    page = (ROOT / "docs" / "gallery.md").read_text(encoding="utf-8")
    assert f"(images/gallery/{file.stem}.png)" in page and f"(../examples/gallery/{file.name})" in page


def test_one_runs_as_a_program(tmp_path):
    assert "ticks: 1800" in python(str(ROOT / "examples" / "gallery" / "ray_casts.py"), cwd=tmp_path)


@pytest.mark.skipif(find_spec("mypy") is None, reason="mypy is not installed")
@pytest.mark.skipif("site-packages" not in ecs_game.__file__, reason="mypy cannot follow an editable install")
def test_all_are_fully_typed(tmp_path):
    assert "Success" in python("-m", "mypy", "--strict", *map(str, FILES), cwd=tmp_path)


def test_fast_balls_stay_inside(game):
    game.step(30)
    assert [30 < x < 610 and 30 < y < 330 for x, y in places(game, Velocity)] == [True] * 24


def test_ray_casts_leave_a_shadow(game):
    game.move_pointer((300, 100))
    game.step()
    frame = game.frame()
    assert frame.get_at((220, 100)) != frame.get_at((40, 100)) == frame.get_at((41, 101))


def test_tumbling_shapes_land_in_the_bowl(game):
    game.step(90)
    assert [30 < x < 610 and 100 < y < 330 for x, y in places(game, Velocity)] == [True] * 20


def test_bridge_holds_a_crate(game):
    game.click((320, 200))
    game.step(60)
    assert 210 < places(game, Collider)[-1].y < 250


def test_running_goes_over_the_hill(game):
    game.hold("right", 180)
    assert tuple(places(game, Velocity)[0]) == pytest.approx((589, 304), abs=0.1)


def test_digging_drops_the_balls_above(game):
    game.click((310, 110))
    game.step(40)
    assert game.world.query(TileLayer).single()[1][15, 5] is None
    assert [round(x) for x, y in places(game, Velocity) if y > 100] == [290, 310, 330]


def test_scrolling_follows_the_player(game):
    game.hold("right", 200)
    view = game.world.resource(Camera).view
    assert 500 < view.left < places(game, Velocity)[0].x < view.right


def test_easing_takes_different_ways_to_one_end(game):
    game.step(30)
    assert len({x for x, _ in places(game, Tween)}) == 7
    game.step(60)
    assert {x for x, _ in places(game, Tween)} == {480}


def test_particles_burst_at_a_click(game):
    game.click((320, 100))
    game.step()
    assert sum(y < 200 for _, y in places(game, Particle)) == 150


def test_orbits_keep_their_distance(game):
    *_, planet, _, moon = places(game, Parent)
    game.step()
    before = tuple(moon)
    game.step(30)
    assert tuple(moon) != before
    assert ((planet - (320, 180)).length, (moon - planet).length) == pytest.approx((130, 34))


def test_homing_missiles_reach_the_pointer(game):
    game.step(170)
    assert [(place - (480, 180)).length < 100 for place in places(game, Velocity)] == [True] * 6


def test_maze_leads_round_a_wall(game):
    game.move_pointer((210, 180))
    game.run_until(lambda: any(x > 180 and y < 200 for x, y in places(game, Velocity)), limit=60)


def test_forest_hides_the_player_behind_a_tree(game):
    [hero], tree = places(game, Velocity), places(game, Collider)[12]
    reds = []
    for step in -20, 10:
        hero.set((tree.x, tree.y + step))
        game.step()
        reds.append(game.frame().get_at((int(tree.x), int(tree.y) - 30)).r)
    assert reds[0] < 128 < reds[1]


def test_dialogue_is_revealed_and_advanced(game):
    *_, (_, label) = game.world.query(Label)
    game.step(60)
    assert label.reveal == pytest.approx(30) and label.text.startswith("The bridge")
    game.press("next")
    assert label.reveal < 1 and label.text.startswith("No coins")


def test_options_change_the_preview(game):
    *_, (_, label) = game.world.query(Label)
    game.type("Zoë")
    game.choose("Gold")
    assert (label.text, label.color) == ("Hello Zoë", "gold")


def test_galaxy_turns_every_star(game):
    game.step()
    assert [velocity.length for _, velocity in game.world.query(Velocity)] == pytest.approx([60] * 3000)
