"""The built-in levels, and those of a user."""

import json
import re

import pytest

from ecs_game import GameFileError
from ecs_game.components import Character
from ecs_game.scenes import Platformer
from ecs_game.scenes.platformer.legend import LEGEND
from ecs_game.scenes.platformer.level import BUILT_IN
from ecs_game.scenes.platformer.parts import Hero, Lift

SKY = (152, 209, 250)
FLOOR = {"x": 0, "y": 128, "width": 640, "height": 64, "properties": [{"name": "solid", "type": "bool", "value": True}]}


@pytest.fixture
def typed(tmp_path):
    def typed(text):
        (tmp_path / "mine.txt").write_text(text)
        return Platformer(tmp_path / "mine.txt")

    return typed


@pytest.fixture
def tiled(tmp_path):
    def tiled(*objects):
        layer = {"type": "objectgroup", "name": "All", "objects": [{"id": 7, **each} for each in objects]}
        level = {"orientation": "orthogonal", "width": 10, "height": 3, "tilewidth": 64, "tileheight": 64}
        (tmp_path / "mine.tmj").write_text(json.dumps(level | {"tilesets": [], "layers": [layer]}))
        return Platformer(tmp_path / "mine.tmj")

    return tiled


def lift(tiles):
    return {"type": "lift", "x": 300, "y": 0, "properties": [{"name": "tiles", "value": tiles}]}


@pytest.mark.parametrize(("level", "seed"), [(1, 0), (2, 5)])
def test_autoplay_finishes_without_a_fall(play, level, seed):
    game = play(Platformer(level), seed=seed, autoplay=True)
    game.run_until(lambda: game.status["finished"], limit=2400)
    assert game.status["falls"] == 0
    assert game.status["coins"] > 0


@pytest.mark.parametrize(
    "text",
    [
        "F  E B    S\nGGGGGGGAAGG",
        "       F\n     GGG\n     TTT\n     TTT\nS  V TTT\nGGAAATTT",
        "S   H      F\nGGAAAAAAAAGG",
    ],
)
def test_autoplay_finds_its_way_in_a_level_that_it_has_never_seen(play, typed, text):
    game = play(typed(text), autoplay=True)
    game.run_until(lambda: game.status["finished"], limit=900)
    assert game.status["falls"] == 0


def test_the_first_level_is_many_screens_wide_and_shows_every_kind_of_thing():
    text = BUILT_IN[0].read_text()
    assert set(LEGEND) - set(text) <= {"X"}  # it has spaces for the sky
    assert max(map(len, text.splitlines())) * 64 > 5 * 800


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("XXXBXXXX\nGGGAAGGG\nTTTPPTTT", (32, 36)),
        ("XXXX\nAAGG\nPPTT", (160, 36)),
        ("BBBB\nBXXB\nBBBB", (96, 100)),
        ("GGG\nTTT", (32, -28)),
        ("XXX\nXXX", (32, -24)),
        ("AAA\nPPP", (32, -24)),
        ("XSX\nGAG", (96, 40)),
        ("SXS\nGGG", (160, 36)),
    ],
)
def test_the_hero_always_starts_with_something_to_stand_on(play, typed, text, place):
    game = play(typed(text))
    game.step(30)
    [(_, _, character)] = game.world.query(Hero, Character)
    assert character.on_floor
    assert (game.status["x"], game.status["y"], game.status["falls"]) == pytest.approx((*place, 0), abs=0.1)


def test_a_lantern_over_nothing_gets_a_raft(play, typed):
    game = play(typed("S  K     X\nGGG"))
    game.hold("right", 70)
    game.run_until(lambda: game.status["falls"])
    game.step(150)
    assert (game.status["x"], game.status["falls"]) == (224, 1)


def test_the_six_letters_are_drawn_in_64_pixel_tiles_under_the_sky(play, typed):
    game = play(typed("XXXBXXXX\nGGGAAGGG\nTTTPPTTT"))
    game.step()
    frame = game.frame()
    assert frame.get_at((2, 2))[:3] == SKY
    water = [x for x in range(800) if frame.get_at((x, 565))[:3] == (0x3D, 0x9F, 0xE6)]
    assert water == list(range(144 + 3 * 64, 144 + 5 * 64))


def test_a_tiled_level_needs_only_ground(play, tiled):
    game = play(tiled(FLOOR, {"type": "goal", "x": 200, "y": 128}, lift(1.5)), autoplay=True)
    game.run_until(lambda: game.status["finished"])
    assert [tuple(lift.travel) for _, lift in game.world.query(Lift)] == [(0, -96)]


def test_an_unknown_letter_is_reported_with_its_place(play, typed):
    with pytest.raises(GameFileError, match=r"mine\.txt, line 2, column 2: unknown tile 'g'\. Did you mean 'G'"):
        play(typed("S\nGg"))


def test_a_tiled_level_with_no_ground_says_how_to_make_some(play, tiled):
    with pytest.raises(GameFileError, match=r"mine\.tmj has nothing to stand on\..* property 'solid'"):
        play(tiled({"type": "start", "x": 0, "y": 0}))


@pytest.mark.parametrize("tiles", ["far", 1000])
def test_a_bad_property_names_the_file_and_the_object(play, tiled, tiles):
    with pytest.raises(
        GameFileError, match=r"mine\.tmj, layer .*" + re.escape(f"object 7: the lift's property 'tiles' is {tiles!r}")
    ):
        play(tiled(FLOOR, lift(tiles)))


def test_a_level_number_out_of_range_is_refused():
    with pytest.raises(ValueError, match=r"there is no level 3\. Give 1 to 2, or the path"):
        Platformer(3)
