import flying
import hits
import pytest
from asteroids import GameOver, Paused, Space
from pieces import HEIGHT, WIDTH, Rock, Seat, Ship, Shot, Wave, spawn_rock, spawn_ship, spawn_shot

from ecs_game import Input
from ecs_game.components import Position, Renderable, Rotation, SoundLoop, Velocity
from ecs_game.systems import CollisionStarted
from ecs_game.testing import assert_deterministic


def ship_of(game, player):
    return next(entity for entity, ship in game.world.query(Ship) if ship.player == player)


def joined(play):
    game = play(Space())
    for player in 1, 2:
        game.press("thrust", player=player)
    return game


def test_a_rock_splits_and_scores_for_the_last_to_hit_it(world):
    first, second = Seat(1), Seat(2)
    world.spawn(first)
    world.spawn(second)
    rock = spawn_rock(world, 2, (100, 100), 0)
    for player, sizes in (1, [2]), (2, [1, 1]):
        world.emit(CollisionStarted(spawn_shot(world, player, (0, 0), (0, 0)), rock))
        world.run_system(hits.land_shots)
        assert [piece.size for _, piece in world.query(Rock)] == sizes
    assert (first.score, second.score) == (0, 50)


def test_a_shot_shoves_only_the_other_player(world):
    ship = spawn_ship(world, 1)
    for player, speed in (1, 0), (2, 100):
        world.emit(CollisionStarted(spawn_shot(world, player, (0, 0), (500, 0)), ship))
        world.run_system(hits.land_shots)
        assert world.get(ship, Velocity).x == speed


def test_each_wave_has_one_rock_more(world):
    world.add_resource(Wave(2))
    world.run_system(hits.send_waves, ticks=2)
    assert len(world.query(Rock)) == 7


def test_what_leaves_the_screen_comes_back_opposite(world):
    shot = spawn_shot(world, 1, (WIDTH + 5, -4), (0, 0))
    world.run_system(flying.wrap)
    assert world.get(shot, Position) == Position(-1, HEIGHT + 2)


def test_players_join_and_leave_during_play(play):
    game = play(Space())
    game.step(5)
    assert game.status["flying"] == []
    for action, player, expected in ("fire", 2, [2]), ("fire", 1, [1, 2]), ("leave", 2, [1]), ("left", 2, [1, 2]):
        game.press(action, player=player)
        game.step()
        assert game.status["flying"] == expected


def test_each_player_steers_one_ship(play):
    game = joined(play)
    game.hold("right", 18, player=2)
    game.press("fire", player=1)
    assert [rotation.degrees for _, _, rotation in game.world.query(Ship, Rotation)] == pytest.approx([-90, -15])
    assert [shot.player for _, shot in game.world.query(Shot)] == [1]


def test_the_engine_is_heard_from_the_ships_side_and_fades(play):
    game = play(Space())
    game.hold("thrust", 20, player=1)
    assert game.sounds == {"sounds/engine.wav": 0.7}
    assert game.world.query(SoundLoop).single()[1].pan == pytest.approx(-0.2)
    game.step(5)
    assert 0 < game.sounds["sounds/engine.wav"] < 0.7
    game.step(15)
    assert game.sounds == {}


def test_a_rock_wrecks_a_ship_when_its_shield_ends(play):
    game = joined(play)
    ship = ship_of(game, 1)
    spawn_rock(game.world, 3, game.world.get(ship, Position), 0)
    game.step(5)
    assert game.status["lives"] == [3, 3]
    game.world.get(ship, Ship).shield = 0
    game.step()
    assert (game.status["lives"], game.status["flying"]) == ([2, 3], [2])
    game.run_until(lambda: game.status["flying"] == [1, 2], limit=100)


def test_the_game_ends_when_nobody_has_a_ship_left(play):
    game = joined(play)
    for _, seat in game.world.query(Seat):
        seat.lives, seat.score = 0, 100 * seat.player
    game.step()
    assert game.scene == GameOver("Player 1: 100\nPlayer 2: 200")
    game.choose("Play again")
    game.step()
    assert (game.status["lives"], game.status["flying"]) == ([3, 3], [1, 2])


def test_losing_the_focus_pauses_and_shows_the_cursor(play):
    game = joined(play)
    assert not game.world.resource(Input).pointer_visible
    game.set_focus(False)
    game.step()
    assert isinstance(game.scene, Paused) and game.world.resource(Input).pointer_visible


def test_enter_in_a_menu_does_not_join_the_second_player(play):
    game = play(Space())
    game.press("pause")
    game.type("\n")
    game.step(2)
    assert game.status["flying"] == []


def test_a_saved_game_goes_on_where_it_stopped(play):
    game = joined(play)
    game.hold("fire", 20, player=2)
    game.press("pause")
    game.choose("Save")
    game.choose("Resume")
    game.step(20)
    expected = [tuple(place) for _, place, _ in game.world.query(Position, Renderable)]

    later = play(Space(), saves=game.world)
    later.press("pause")
    later.choose("Load")
    later.step(20)
    assert [tuple(place) for _, place, _ in later.world.query(Position, Renderable)] == expected


def test_the_autoplayers_score_and_can_be_rewound(play):
    game = play(Space(), autoplay=True)
    game.run_until(lambda: all(game.status["scores"]))
    snapshot = game.world.snapshot()
    game.step(20)
    expected = game.world.state_hash()
    game.world.restore(snapshot)
    game.step(20)
    assert game.world.state_hash() == expected


def test_it_is_deterministic():
    assert_deterministic(Space(), ticks=30, autoplay=True)
