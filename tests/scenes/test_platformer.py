"""The rules, played through the input on tiny levels."""

from pathlib import Path

import pytest
from games import the

from ecs_game import Camera, Input, Music, PlaySound
from ecs_game.components import Animation, Character, Renderable
from ecs_game.scenes import Platformer
from ecs_game.scenes.pause import Pause
from ecs_game.scenes.platformer.parts import Enemy, Hero, Lift
from ecs_game.scenes.platformer.records import SAVES, Ghost, Records

DASH = "SC  F\nGGGGG"


@pytest.fixture
def play_level(play, tmp_path):
    def play_level(*rows, **options):
        (tmp_path / "level.txt").write_text("\n".join(rows))
        game = play(Platformer(tmp_path / "level.txt"), **options)
        game.step(2)
        return game

    return play_level


def heard(game):
    return [Path(sound.file).stem for sound in game.events(PlaySound)]


def run_right(game, until):
    controls = game.world.resource(Input)
    controls.press("right")
    game.run_until(until)
    controls.release("right")


def finish(game, dawdle=0):
    game.press("right")
    game.step(dawdle)
    run_right(game, lambda: game.status["finished"])
    return game.status["seconds"]


def test_the_hero_idles_runs_jumps_and_falls(play_level):
    game = play_level("   S   ", "GGGGGGG")
    clips = [the(game, Hero, Animation).clip]
    for action, ticks in (("left", 5), ("jump", 15), ("jump", 15)):
        game.hold(action, ticks)
        clips.append(the(game, Hero, Animation).clip)
    assert clips == ["idle", "run", "jump", "fall"]
    assert the(game, Hero, Renderable).flip_x
    assert heard(game) == ["jump"]


def test_the_clock_runs_from_the_first_move_to_the_flag(play_level):
    game = play_level(DASH)
    game.step(30)
    assert game.status["seconds"] == 0
    seconds = finish(game)
    game.hold("left", 30)
    assert game.status["seconds"] == seconds == pytest.approx(233 / 360, abs=0.1)
    assert (game.status["coins"], heard(game)) == (1, ["coin", "finish"])
    assert the(game, Hero, Animation).clip == "cheer"
    assert game.world.resource(Music).file is None


def test_the_hero_runs_over_every_slope_without_leaving_it_and_leans(play_level):
    game = play_level("S 12G\\  /G34  ", "GGTTTTGGTTTTGG")
    leans = set()
    while game.status["x"] < 820:
        game.hold("right", 1)
        assert the(game, Hero, Character).on_floor
        leans.add(the(game, Hero, Renderable).rotation)
    assert min(leans) == -40 == -max(leans)


@pytest.mark.parametrize(("rows", "take_off"), [(("S", "GGAAAAGG"), 128), (("    BB", "S   BB", "GGGGGG"), 150)])
def test_a_jump_clears_a_gap_of_four_tiles_or_a_wall_of_two(play_level, rows, take_off):
    game = play_level(*rows)
    run_right(game, lambda: game.status["x"] > take_off)
    game.world.resource(Input).press("right")
    game.hold("jump", 90)
    assert game.status["x"] > 300
    assert not game.status["falls"]


def test_a_plank_is_passed_from_below_and_dropped_through(play_level):
    game = play_level("=", "S", "G")
    game.hold("jump", 60)
    assert game.status["y"] == pytest.approx(-28, abs=0.1)
    game.hold("down", 40)
    assert game.status["y"] == pytest.approx(100, abs=0.1)


@pytest.mark.parametrize(("letter", "travel"), [("H", (192, 0)), ("V", (0, -192))])
def test_a_platform_carries_the_hero_three_tiles(play_level, letter, travel):
    game = play_level(" S    ", f" {letter}", "GGGGGG")
    game.step(118)
    assert (game.status["x"] - 96, game.status["y"] - 36) == pytest.approx(travel, abs=1)
    assert the(game, Hero).x == pytest.approx(the(game, Lift).x, abs=1)


def test_a_toadstool_throws_the_hero_five_tiles_up(play_level):
    game = play_level("S", "J", "G")
    game.run_until(lambda: game.status["y"] < 64 - 4.9 * 64, limit=60)
    assert heard(game) == ["spring"]


def test_an_enemy_turns_at_a_wall_and_at_the_water(play_level):
    game = play_level("SB E  ", "GGGGAG")
    places = []
    for _ in range(240):
        game.step()
        places.append(the(game, Enemy).x)
    assert (min(places), max(places)) == pytest.approx((128 + 21, 256 - 22), abs=4)


def test_landing_on_an_enemy_defeats_it(play_level):
    game = play_level(" S ", "BEB", "GGG")
    game.run_until(lambda: not any(game.world.query(Enemy)), limit=30)
    assert (game.status["falls"], heard(game)) == (0, ["stomp"])


def test_an_enemy_knocks_the_hero_down_but_not_again_at_once(play_level):
    game = play_level("SEB", "GGG")
    game.run_until(lambda: game.status["falls"])
    game.step(135)
    assert (game.status["falls"], game.status["x"], heard(game)) == (1, 32, ["hurt"])
    game.run_until(lambda: game.status["falls"] == 2)


@pytest.mark.parametrize(("hole", "sound"), [("AA", "splash"), ("PP", "splash"), ("XX", "hurt")])
def test_a_fall_returns_the_hero_to_the_last_lantern(play_level, hole, sound):
    game = play_level("S K", f"GGGG{hole}{hole}G")
    run_right(game, lambda: game.status["falls"])
    game.step(70)
    assert (game.status["x"], game.status["y"], game.status["falls"]) == pytest.approx((160, 36, 1), abs=0.1)
    assert heard(game) == ["lantern", sound]
    assert the(game, Hero, Renderable).visible
    game.hold("left", 5)
    assert game.status["x"] < 160


def test_the_camera_follows_and_the_level_ends_in_walls(play_level):
    game = play_level("S", "G" * 16)
    game.hold("right", 220)
    assert (game.status["x"], game.world.resource(Camera).view.right) == pytest.approx((1024 - 15, 1024), abs=1)


def test_a_gamepad_runs_jumps_restarts_and_pauses(play_level):
    game = play_level("S", "GGGGGG")
    for key in ("left_stick_right", "pad_a"):
        game.world.resource(Input).press_key(key)
    game.step(10)
    assert game.status["x"] > 50 and game.status["y"] < 0
    game.world.resource(Input).press_key("pad_y")
    game.step()
    assert game.status["x"] == 32
    game.world.resource(Input).press_key("pad_start")
    game.step()
    assert type(game.scene) is Pause


def test_only_a_faster_run_becomes_the_best(play_level):
    game = play_level(DASH)
    times, bests = [], []
    for dawdle in (20, 40, 0):
        times.append(finish(game, dawdle))
        game.press("again")
        bests.append(game.status["best"])
    assert bests == [times[0], times[0], times[2]]
    assert game.world.resource(Records).best.stars == 3
    assert play_level(DASH + " \n", saves=game.world).status["best"] == times[2]
    assert play_level(DASH + "G", saves=game.world).status["best"] is None


def test_the_ghost_runs_the_best_run_again(play_level):
    game = play_level(DASH)
    finish(game)
    game.press("restart")
    game.step(10)
    assert not the(game, Ghost, Renderable).visible
    game.hold("right", 22)
    assert the(game, Ghost, Renderable).visible
    assert tuple(the(game, Ghost)) == pytest.approx(tuple(the(game, Hero)), abs=1)


def test_the_autoplayer_sets_no_record(play_level):
    game = play_level(DASH, autoplay=True)
    game.run_until(lambda: game.status["finished"])
    assert game.status["best"] is None


def test_damaged_records_are_reported_and_the_game_goes_on(play_level, tmp_path):
    slot = play_level(DASH).world.resource(Records).slot
    (tmp_path / "ecs-game-platformer").mkdir()
    (tmp_path / "ecs-game-platformer" / f"{slot}.json").write_text("{")
    game = play_level(DASH, saves=tmp_path)
    assert slot in game.world.resource(Records).trouble
    finish(game)
    assert game.frame().get_at((2, 520)) == game.frame().get_at((2, 590))  # the notice, in the colour of the bar


def test_a_damaged_trail_is_reported_and_play_goes_on(play_level):
    game = play_level(DASH)
    SAVES.write(game.world, game.world.resource(Records).slot, {"seconds": 9.5, "trail": ["x"] * 8})
    game.press("restart")
    game.hold("right", 5)
    assert 'Best.trail[0] is "x". It must be a number.' in game.world.resource(Records).trouble
    assert game.status["best"] is None


def test_a_restored_game_plays_out_the_same(play_level):
    game = play_level("SC  E K  H", "GGGGGGGAAAAAAG")
    snapshot, hashes = game.world.snapshot(), []
    for _ in range(2):
        game.world.restore(snapshot)
        game.hold("right", 150)
        hashes.append(game.world.state_hash())
    assert hashes[0] == hashes[1]
    assert game.status["falls"]
