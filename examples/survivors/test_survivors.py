import pygame
import pytest
import rules
import things
from survivors import Graveyard, Offer, Paused, Title
from things import Bolt, Enemy, Gift, Hero, Night

from ecs_game.components import Label, Position, ProgressBar, Renderable, Timer, Velocity
from ecs_game.geometry import Vector
from ecs_game.systems import CollisionStarted, TimerRang
from ecs_game.testing import assert_deterministic


def hero_of(game, kind):
    return game.world.query(Hero, kind).single()[2]


@pytest.fixture
def quiet(play):
    """The graveyard, with no enemies but those that a test brings."""
    return play(Graveyard(horde=0))


def test_the_hero_aims_at_the_nearest_enemy_in_range(world):
    hero = things.spawn_hero(world, (0, 0))
    things.spawn_enemy(world, (rules.RANGE + 1, 0))
    world.emit(TimerRang(hero, "shoot"))
    world.run_system(rules.shoot)
    assert not world.query(Bolt)

    things.spawn_enemy(world, (0, 100))
    things.spawn_enemy(world, (-200, 0))
    world.emit(TimerRang(hero, "shoot"))
    world.run_system(rules.shoot)
    assert [round(velocity.angle) for _, _, velocity in world.query(Bolt, Velocity)] == [90, 100, 80]


def test_a_wound_shows_a_bar_a_number_and_a_short_flash(world):
    enemy = things.spawn_enemy(world, (0, 0), "brute")
    rules.wound(world, enemy, 12)
    health, look = world.get(enemy, ProgressBar), world.get(enemy, Renderable)
    assert (health.visible, health.maximum - health.value, look.flash) == (True, 12, "white")
    assert [label.text for _, label in world.query(Label)] == ["12"]
    world.emit(TimerRang(enemy, "flash"))
    world.run_system(rules.end_flashes)
    assert look.flash is None


def test_a_bolt_pierces_only_so_many(world):
    world.add_resource(Night(0))
    bolt = things.spawn_bolt(world, (0, 0), 0, Hero(damage=99, pierce=2))
    row = [things.spawn_enemy(world, (x, 0)) for x in (10, 30, 50)]
    for enemy in row:
        world.emit(CollisionStarted(bolt, enemy))
    world.run_system(rules.land_bolts)
    assert [world.alive(entity) for entity in (bolt, *row)] == [False, False, False, True]
    assert world.resource(Night).kills == 2


@pytest.mark.parametrize("name", rules.GIFTS)
def test_each_gift_does_something(world, name):
    hero = things.spawn_hero(world, (0, 0))
    health, reload = world.get(hero, ProgressBar), world.get(hero, Timer)
    health.value = 1
    before = Hero(), 1, reload.seconds
    world.emit(Gift(name))
    world.run_system(rules.take_gifts)
    assert (world.get(hero, Hero), health.value, reload.seconds) != before


def test_the_horde_grows_to_its_size_and_no_further(world):
    world.add_resource(Night(horde=25, seconds=60))
    world.spawn(things.Grave(), Position())
    world.run_system(rules.raise_the_dead, ticks=60)
    assert len(world.query(Enemy)) == 25


def test_an_enemy_comes_round_a_wall_and_bites(quiet):
    quiet.world.pause_system(rules.shoot)
    hero_of(quiet, Position).set((740, 500))
    things.spawn_enemy(quiet.world, (740, 430), "imp")
    quiet.step(60)
    assert quiet.status["health"] == 100  # it would be there by now, but for the wall
    quiet.run_until(lambda: quiet.status["health"] < 100, limit=200)


def test_the_lower_of_two_is_in_front(quiet):
    hero = hero_of(quiet, Position)
    for down, color in (4, "red"), (0, "blue"):  # the newer one is higher
        quiet.world.get(things.spawn_enemy(quiet.world, hero + Vector(100, down)), Renderable).flash = color
    quiet.world.pause_system(rules.chase)
    quiet.world.pause_system("response")
    quiet.step()
    assert quiet.frame().get_at((580, 298)) == pygame.Color("red")


def test_gems_earn_a_gift(quiet):
    for _ in range(3):
        things.spawn_gem(quiet.world, hero_of(quiet, Position))
    quiet.run_until(lambda: isinstance(quiet.scene, Offer), limit=5)
    name = quiet.scene.gifts[1]
    quiet.choose(name)
    quiet.step()
    assert isinstance(quiet.scene, Graveyard) and quiet.events(Gift) == [Gift(name)]


def test_the_night_ends_in_death(quiet):
    hero_of(quiet, ProgressBar).value = 0
    quiet.step()
    assert quiet.scene == Title(0, "You fell after 0 seconds, with 0 slain")


def test_the_night_ends_at_dawn(quiet):
    quiet.world.resource(Night).seconds = rules.DAWN
    quiet.step()
    assert quiet.scene == Title(0, "You saw the dawn, with 0 slain")


def test_a_fight_goes_on_the_same_after_a_rewind_and_after_a_save(play):
    first = play(Graveyard(horde=10))
    for x in range(60, 160, 20):
        things.spawn_enemy(first.world, hero_of(first, Position) + Vector(x, 0))
    things.spawn_gem(first.world, (100, 100))
    first.run_until(lambda: first.world.query(Bolt) and first.status["kills"])
    world, snapshot = first.world, first.world.snapshot()
    first.step(30)
    later, places = world.state_hash(), [(entity, *place) for entity, place in world.query(Position)]
    world.restore(snapshot)
    first.step(30)
    assert world.state_hash() == later

    world.restore(snapshot)
    first.press("pause")
    assert isinstance(first.scene, Paused)
    first.choose("Save and quit")
    first.run_until(lambda: not first.running, limit=2)
    second = play(Title(), saves=first.world)
    second.choose("Continue")
    second.step(29)
    assert [(entity, *place) for entity, place in second.world.query(Position)] == places


def test_the_autoplayer_earns_a_gift(play):
    game = play(Title(horde=4), autoplay=True)
    game.run_until(lambda: isinstance(game.scene, Graveyard))
    for x in range(80, 220, 14):
        things.spawn_enemy(game.world, hero_of(game, Position) + Vector(x, 0), "imp")
    game.run_until(lambda: game.events(Gift), limit=1800)
    assert game.status["kills"] >= 3


def test_it_is_deterministic():
    assert_deterministic(Graveyard(horde=20), ticks=25, autoplay=True)
