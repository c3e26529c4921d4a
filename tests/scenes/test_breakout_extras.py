"""What surrounds Breakout's rules: the title, tough bricks, power-ups, streaks, sound and high scores."""

import json
import math
import random

import pytest

from ecs_game import GameFileError, Input, PlaySound
from ecs_game.components import Collider, Label, Parent, Particle, Position, Velocity
from ecs_game.geometry import Box, Circle, contact
from ecs_game.scenes import Breakout
from ecs_game.scenes.breakout import powers, sound
from ecs_game.scenes.breakout.parts import Ball, Brick, Match, Paddle
from ecs_game.scenes.breakout.powers import Capsule, InForce, Power, spawn_capsule
from ecs_game.scenes.breakout.scores import SAVES, HighScores
from ecs_game.scenes.breakout.title import Title

START = {"score": 0, "lives": 3, "level": 1, "bricks_left": 50, "result": None}


@pytest.fixture
def begin(play, tmp_path):
    def begin(level=None, rules="classic", **options):
        if level:
            (tmp_path / "level.txt").write_text(level)
        game = play(Breakout(tmp_path / "level.txt" if level else 1, rules), **options)
        game.press("serve")  # past the title
        return game

    return begin


def count(game, kind):
    return len(list(game.world.query(kind)))


def first(game, marker, kind):
    return next(game.world.query(marker, kind))[2]


def launch(game, x, y, across=0, down=-380):
    ball, velocity = first(game, Ball, Position), first(game, Ball, Velocity)
    ball.x, ball.y, velocity.x, velocity.y = x, y, across, down
    first(game, Ball, Ball).served = True


def strike(game, x=100):
    """Hit the top row of bricks from below."""
    launch(game, x, 135)
    game.step()


def miss(game):
    launch(game, 20, 570, down=380)
    game.step(5)


def lose_with(game, score):
    game.press("restart")
    game.world.resource(Match).score = score
    for _ in range(3):
        miss(game)


def catch(game, power):
    spawn_capsule(game.world, power, first(game, Paddle, Position).x, 518)
    game.step()


def heard(game):
    return [played.file.stem for played in game.events(PlaySound)]


def test_the_title_waits_and_reports_the_match(play):
    game = play(Breakout())
    game.step(90)
    assert (game.status, count(game, Ball)) == (START, 0)
    assert count(game, Title)


@pytest.mark.parametrize("key", ["space", "enter", "mouse_left", "pad_a", "pad_start"])
def test_the_key_that_closes_the_title_neither_serves_nor_pauses(play, key):
    game = play(Breakout())
    game.world.resource(Input).press_key(key)
    game.step(3)
    assert (type(game.scene), count(game, Title), count(game, Ball)) == (Breakout, 0, 1)
    assert not first(game, Ball, Ball).served


def test_the_buttons_of_the_title(play):
    game = play(Breakout(level=2))
    game.choose("Switch rules")
    assert game.scene == Breakout(level=2, rules="pierce")
    game.choose("Play")
    assert not count(game, Title)
    game = play(Breakout())
    game.choose("Leave")
    assert not game.running


def test_autoplay_passes_the_title_within_a_second(play):
    game = play(Breakout(), autoplay=True)
    game.step(60)
    assert not count(game, Title)


def test_a_pad_steers_serves_and_pauses(begin):
    game = begin()
    game.world.resource(Input).press_key("left_stick_right", 0.6)
    game.step(6)
    assert first(game, Paddle, Position).x == pytest.approx(431)
    game.world.resource(Input).press_key("pad_a")
    game.step()
    assert first(game, Ball, Ball).served
    game.world.resource(Input).press_key("pad_start")
    game.step()
    assert game.scene.overlay


def test_a_tough_brick_shows_each_hit_and_scores_at_the_last(begin):
    game = begin("3x9 2")
    for left in range(8, 0, -1):
        cracks = count(game, Parent)
        strike(game)
        assert (len(first(game, Brick, Label).text), game.status["score"]) == (left, 0)
        assert count(game, Parent) > cracks
    strike(game)
    assert (game.status["score"], game.status["bricks_left"], count(game, Parent)) == (180, 1, 0)


@pytest.mark.parametrize(("rules", "capsules"), [("classic", 1), ("pierce", 0)])
def test_only_the_classic_rules_drop_capsules(begin, monkeypatch, rules, capsules):
    monkeypatch.setattr(powers, "DROP_CHANCE", 1)
    game = begin("2 2", rules)
    strike(game)
    assert (game.status["bricks_left"], count(game, Capsule)) == (1, capsules)


def test_the_pierce_rules_know_no_tough_bricks(begin):
    game = begin("2x5 2", "pierce")
    strike(game)
    assert (game.status["score"], first(game, Ball, Velocity).y) == (10, -380)


def test_a_missed_capsule_falls_away(begin):
    game = begin()
    spawn_capsule(game.world, Power.WIDE, 50, 500)
    game.step(45)
    assert count(game, Capsule) == count(game, InForce) == 0


def test_multi_ball_triples_the_balls_up_to_a_limit(begin):
    game = begin()
    launch(game, 400, 400)
    for balls in (3, 7, 7):
        catch(game, Power.MULTI)
        speeds = [math.hypot(*velocity) for _, _, velocity in game.world.query(Ball, Velocity)]
        assert speeds == pytest.approx([380] * balls)


def test_the_wide_paddle_stays_on_the_court_and_wears_off(begin):
    game = begin()
    game.move_pointer((0, 0))
    game.step()
    catch(game, Power.WIDE)
    paddle, shape = first(game, Paddle, Position), first(game, Paddle, Collider)
    for _ in range(20):
        game.step()
        assert paddle.x == pytest.approx(shape.width / 2) == first(game, Ball, Position).x
    assert shape.width == 168
    game.step(14 * 60 + 16 - 20)
    assert shape.width == 104


def test_a_widening_paddle_never_swallows_a_ball(begin):
    game, chance = begin(), random.Random(2)
    for _ in range(40):
        game.press("restart")
        shape = first(game, Paddle, Collider)
        shape.width = 104
        catch(game, Power.WIDE)
        launch(game, 400 + chance.choice((-1, 1)) * chance.uniform(60, 85), chance.uniform(505, 536), 0, 380)
        for _ in range(7):
            game.world.run_system(powers.size_paddle)
            paddle = Box(400 - shape.width / 2, 529, shape.width, 14)
            overlap = contact(Circle(*first(game, Ball, Position), 7), paddle)
            assert overlap is None or overlap.depth < 0.01
            game.step()


def test_the_pierce_power_ploughs_through_tough_bricks_for_a_while(begin):
    game = begin("2x5 2")
    catch(game, Power.PIERCE)
    strike(game)
    assert (game.status["score"], first(game, Ball, Velocity).y) == (50, -380)
    game.world.despawn(next(game.world.query(Ball))[0])
    game.step(6 * 60)
    assert not first(game, Brick, Collider).sensor


def test_a_power_caught_again_starts_afresh(begin):
    game = begin()
    for _ in range(2):
        catch(game, Power.PIERCE)
        game.step(5 * 60)
    assert count(game, InForce) == 1


@pytest.mark.parametrize("end", [miss, strike, lambda game: game.press("restart")])
def test_powers_end_with_the_life_or_the_match(begin, end):
    game = begin("2")
    catch(game, Power.WIDE)
    spawn_capsule(game.world, Power.MULTI, 50, 200)
    end(game)
    assert count(game, Capsule) == count(game, InForce) == 0


@pytest.mark.parametrize(("rules", "score"), [("classic", 3 * 10 + 3 * 20 + 30), ("pierce", 70)])
def test_a_streak_multiplies_the_points_until_the_paddle_is_touched(begin, rules, score):
    game = begin("2 " * 10, rules)
    for column in range(7):
        strike(game, 54 + 77 * column)
    assert game.status["score"] == score
    launch(game, 400, 520, down=380)
    game.step()
    strike(game, 750)
    assert game.status["score"] == score + 10


def test_each_event_has_its_sound(begin):
    game = begin("2x2 2 1 2")
    game.press("serve")
    catch(game, Power.WIDE)
    for x in (100, 100, 300, 500):
        strike(game, x)
    miss(game)
    strike(game, 700)
    assert heard(game) == ["paddle", "power", "crack", "brick1", "brick2", "wall", "miss", "brick1", "won"]
    lose_with(game, 0)
    assert heard(game)[-3:] == ["miss", "miss", "lost"]
    assert all((sound.FOLDER / f"brick{note + 1}.wav").exists() for note in range(sound.BRICK_NOTES))


def test_a_cleared_level_is_celebrated(begin):
    game = begin()
    for entity, _ in game.world.query(Brick):
        game.world.despawn(entity)
    game.step(2)
    assert (heard(game), count(game, Particle)) == (["level"], 120)


def test_the_five_best_scores_are_kept_for_the_next_run(begin, play):
    game, places = begin(), []
    for score in (30, 50, 0, 10, 50, 40, 60, 20):
        lose_with(game, score)
        places.append(game.world.resource(HighScores).place)
    assert places == [0, 0, None, 2, 1, 2, 0, None]
    assert play(Breakout(), saves=game.world).world.resource(HighScores).best == [60, 50, 50, 40, 30]


def test_each_set_of_rules_and_each_level_file_has_its_own_table(begin):
    game = begin()
    lose_with(game, 10)
    game = begin("2 2", saves=game.world)
    lose_with(game, 20)
    cases = [(None, "classic"), (None, "pierce"), ("2,2\n", "classic"), ("2 3", "classic")]
    tables = [begin(*case, saves=game.world).world.resource(HighScores).best for case in cases]
    assert tables == [[10], [], [20], []]


def test_the_autoplayer_stays_out_of_the_table(begin):
    game = begin("2", autoplay=True)
    game.run_until(lambda: game.status["result"])
    assert (game.status["score"], game.world.resource(HighScores).best) == (10, [])


def saved(data):
    return json.dumps({"format": "ecs-game data file", "version": 1, "game_version": 1, "data": data})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (saved([900, 40])[:-9], "move it elsewhere"),
        (saved({"best": 900}), "move it elsewhere"),
        (saved([900, "lots"]), "holds something that is not a score. The file is left as it is."),
    ],
)
def test_a_damaged_table_is_reported_and_the_game_goes_on(play, tmp_path, monkeypatch, text, message):
    (tmp_path / "breakout").mkdir()
    (tmp_path / "breakout/classic.json").write_text(text)
    game = play(Breakout(), saves=tmp_path)
    table = game.world.resource(HighScores)
    assert "classic.json" in table.problem and message in table.problem and "delete" not in table.problem
    foot = (0, 484, 800, 84)
    assert bytes(game.frame().subsurface(foot).copy().get_buffer()) != bytes(
        play(Breakout()).frame().subsurface(foot).copy().get_buffer()
    )
    monkeypatch.setattr(type(SAVES), "write", lambda *_: pytest.fail("The damaged file was overwritten."))
    lose_with(game, 70)
    lose_with(game, 90)
    assert (game.status["result"], table.best) == ("lost", [90, 70])


def test_a_table_that_cannot_be_written_is_reported_and_saved_with_the_next_score(begin, monkeypatch):
    def fail(*_):
        raise GameFileError("The disk is full.")

    game = begin()
    table = game.world.resource(HighScores)
    with monkeypatch.context() as patch:
        patch.setattr(type(SAVES), "write", fail)
        lose_with(game, 70)
    assert (table.problem, table.best) == ("The disk is full.", [70])
    lose_with(game, 30)
    assert (table.problem, SAVES.read(game.world, "classic", [])) == ("", [70, 30])


def test_a_restored_match_goes_on_as_it_did_with_every_power_in_play(begin):
    game = begin("2x3 3 4x2 5\n2 2x2 2 2x4")
    game.press("serve")
    for power in Power:
        catch(game, power)
    snapshot = game.world.snapshot()
    game.step(90)
    after = game.world.state_hash()
    assert game.status["score"]
    game.world.restore(snapshot)
    game.step(90)
    assert game.world.state_hash() == after
