import pytest

from ecs_game import Input, PlaySound
from ecs_game.components import Position, Rotation, Velocity
from ecs_game.geometry import Vector
from ecs_game.scenes import Slingshot
from ecs_game.scenes.slingshot import Broke, Goblin, Piece, Stone, effects, levels, view
from ecs_game.scenes.slingshot.parts import GROUND, MATERIALS, Siege, Sling
from ecs_game.scenes.slingshot.records import SAVES, Records
from ecs_game.scenes.slingshot.sling import DIVE_SPEED, TOP_SPEED, is_loaded

every_level = pytest.mark.parametrize("level", range(1, len(levels.LEVELS) + 1))


@pytest.fixture
def game(play):
    return play(Slingshot())


def stone(game, kind):
    return list(game.world.query(Stone, kind))[-1][2]


def drag(game, by):
    game.move_pointer((300, 300))
    game.world.resource(Input).press("pull")
    game.step()
    game.move_pointer(Vector(300, 300) + by)
    game.step()
    game.world.resource(Input).release("pull")
    game.step()


def knock_out_goblins(game):
    for _, _, piece in game.world.query(Goblin, Piece):
        piece.damage = 1000
    game.run_until(lambda: game.status["result"])


@every_level
def test_a_level_stands_until_it_is_shot_at(play, level):
    game = play(Slingshot(level))
    starts = {entity: Vector(*at) for entity, at, _ in game.world.query(Position, Piece)}
    game.step(180)
    assert game.status["score"] == 0
    for entity, at, turn, piece in game.world.query(Position, Rotation, Piece):
        assert (starts[entity] - at).length < 3 and abs(turn.degrees) < 3 and piece.damage == 0


def test_a_drag_shoots_the_other_way_and_a_short_one_does_not(game):
    drag(game, (-5, 5))
    assert game.status["stones"] == 3
    drag(game, (-300, 0))
    assert game.status["stones"] == 2
    assert stone(game, Velocity).x == TOP_SPEED


def test_the_keys_aim_and_the_stone_follows_the_hint(game):
    game.hold("up", ticks=30)
    game.hold("right", ticks=60)
    sling = game.world.resource(Sling)
    assert (sling.degrees, sling.power) == pytest.approx((-55, 1))
    hint = view.hint(game.world)
    game.world.resource(Input).press("fire")
    for place in hint:
        game.step(3)
        assert tuple(stone(game, Position)) == pytest.approx(place)
    assert len(hint) == view.HINT_DOTS


def test_the_hint_stops_at_the_ground(game):
    game.world.resource(Sling).degrees = 45
    assert 0 < max(place.y for place in view.hint(game.world)) < GROUND


def test_a_stone_dives_once(game):
    game.press("fire")
    game.step(20)
    game.press("fire")
    across = stone(game, Velocity).x
    assert stone(game, Velocity).y > DIVE_SPEED
    game.press("fire")
    assert (stone(game, Velocity).x, game.status["stones"]) == (across, 2)


@pytest.mark.parametrize(
    ("material", "height", "breaks"), [("glass", 200, True), ("glass", 3, False), ("wood", 60, False)]
)
def test_a_piece_breaks_by_the_impulse_of_its_fall(game, material, height, breaks):
    levels.block(game.world, material, 300, GROUND - height, 60)
    game.step(90)
    assert [broke.material for broke in game.events(Broke)] == [material] * breaks
    assert game.status["score"] == MATERIALS[material].points * breaks


def test_a_keg_throws_what_is_near_and_sets_off_another(game):
    for x in (280, 340):
        levels.keg(game.world, x, GROUND)
    levels.block(game.world, "rock", 230, GROUND, 30, 30)
    *_, (_, first, _), _, (_, _, rock) = game.world.query(Piece, Position)
    first.damage = 1000
    game.step(30)
    assert [broke.material for broke in game.events(Broke)] == ["powder"] * 2
    assert rock.x < 180


def test_spare_stones_score_and_the_next_level_follows(game):
    knock_out_goblins(game)
    assert game.status == {"level": 1, "score": 6500, "stones": 3, "goblins": 0, "result": "cleared"}
    game.press("fire")
    assert game.status == {"level": 2, "score": 6500, "stones": 4, "goblins": 3, "result": None}


def test_with_no_stones_left_the_level_fails_and_can_be_tried_again(game):
    for _ in range(3):
        game.run_until(lambda: is_loaded(game.world))
        drag(game, (90, 0))
    game.run_until(lambda: game.status["result"])
    assert game.status["result"] == "failed"
    assert game.world.resource(Records).best == {}
    game.click((400, 300))
    game.step(2)
    assert game.status == {"level": 1, "score": 0, "stones": 3, "goblins": 2, "result": None}


def test_the_best_score_is_saved_and_a_lower_one_is_not(game):
    knock_out_goblins(game)
    game.press("restart")
    game.world.resource(Siege).stones = 1
    knock_out_goblins(game)
    assert SAVES.read(game.world, "best", {}) == {"The watchtower": 6500}


def test_a_file_of_another_kind_is_reported_and_the_game_goes_on(game):
    SAVES.write(game.world, "best", [1, 2])
    knock_out_goblins(game)
    game.frame()
    assert "best" in game.world.resource(Records).problem
    assert SAVES.read(game.world, "best", []) == [1, 2]


def test_autoplay_clears_a_level_with_sounds_and_sets_no_record(play):
    game = play(Slingshot(), autoplay=True)
    game.run_until(lambda: game.status["result"] == "cleared", 3000)
    heard = {sound.file.stem for sound in game.events(PlaySound)}
    assert {"shot", "knock", "goblin", "cleared"} <= heard
    assert game.world.resource(Records).best == {}


@pytest.mark.long
def test_autoplay_wins(play):
    game = play(Slingshot(), autoplay=True)
    game.run_until(lambda: game.status["result"] == "won", 30_000)


def test_each_material_has_a_sound():
    assert {*MATERIALS, *effects.SOUNDS.values(), "failed"} <= {file.stem for file in effects.FOLDER.iterdir()}


def test_a_level_that_does_not_exist_is_refused():
    with pytest.raises(ValueError, match=r"there is no level 6\. Give 1 to 5"):
        Slingshot(6)
