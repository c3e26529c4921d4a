import subprocess
import sys
from pathlib import Path

import pytest
import rules
import story
import walking
from dialogue import Dialogue
from menus import Options, Paused
from room import Room
from rpg import Title
from state import HEARTS, SAVES, Answer, Bat, Door, Ember, Hero, Person, Settings, Speech, Travel, Walker

from ecs_game import Input, PlaySound, Volumes
from ecs_game.components import Button, Label, Position, Renderable, Timer, Velocity
from ecs_game.geometry import Vector
from ecs_game.systems import CollisionStarted
from ecs_game.testing import assert_replay_matches

ALL_EMBERS = [Vector(0, 0), Vector(1, 0), Vector(2, 0)]


def tap_keys(game, *keys):
    for key in keys:
        controls = game.world.resource(Input)
        controls.press_key(key)
        controls.release_key(key)
        game.step()


def visit(game, name):
    (place,) = [position for _, person, position in game.world.query(Person, Position) if person.name == name]
    game.click(place - (0, 30))
    game.run_until(lambda: isinstance(game.scene, Dialogue))


def reply(game, choice):
    while not game.world.query(Button):
        game.press("next")
    game.choose(choice)
    game.step()


@pytest.mark.parametrize("lantern", [False, True])
def test_a_door_needs_the_lantern(world, lantern):
    world.add_resource(Hero(lantern=lantern))
    world.emit(CollisionStarted(world.spawn(Walker()), world.spawn(Door("cave"))))
    world.run_system(rules.use_doors)
    assert world.events(Travel) + world.events(Speech) == [Travel("cave", "door") if lantern else story.TOO_DARK]


def test_a_bat_bites_once_and_the_last_bite_sends_the_hero_home(world):
    world.add_resource(hero := Hero(hearts=2, embers=ALL_EMBERS[:1]))
    world.spawn(Walker(), Position(), Renderable(), safe := Timer(1, running=False))
    world.spawn(Bat(), Position(10, 0))
    world.run_system(rules.bite, 5)
    assert hero.hearts == 1
    safe.running = False
    world.run_system(rules.bite)
    assert (hero.hearts, hero.embers, world.events(Travel)) == (HEARTS, [], [Travel("village", "fainted")])


def test_a_key_takes_over_from_a_click(world):
    world.add_resource(controls := Input())
    world.spawn(walker := Walker([Vector(100, 0)]), Position(), velocity := Velocity())
    world.run_system(walking.walk)
    assert velocity == Velocity(walking.SPEED, 0)
    controls.press("up")
    world.run_system(walking.walk)
    assert (walker.path, velocity) == ([], Velocity(0, -walking.SPEED))


@pytest.mark.parametrize("name", ["Zoë", "Ярослав", "勇者", "{0} was"])
def test_a_typed_name_reaches_the_keeper(play, name):
    game = play(Title())
    game.choose("New game")
    game.type(f"{name}x\b\n")
    visit(game, "Keeper")
    assert game.scene.speech.pages[0].startswith(f"{name}!")


def test_a_pad_enters_a_name_and_takes_the_quest(play):
    game = play(Title())
    tap_keys(game, "pad_a", "pad_a", "pad_right", "pad_up", "pad_a")
    assert len(game.status["name"]) == 2
    for key, ticks in ("left_stick_up", 44), ("pad_left", 10):
        game.world.resource(Input).press_key(key)
        game.step(ticks)
        game.world.resource(Input).release_key(key)
    tap_keys(game, *["pad_a"] * 4)
    game.step()
    tap_keys(game, "pad_a")
    game.step()
    assert game.world.resource(Hero).lantern


def test_a_dialogue_is_typed_out_and_hands_back_the_choice(play):
    game = play(Room())
    visit(game, "Keeper")
    game.step(20)
    assert [round(label.reveal) for _, label in game.world.query(Label) if label.reveal] == [15]
    reply(game, "Not now")
    assert game.events(Answer) == [Answer("Not now")] and not game.world.resource(Hero).lantern


def test_a_click_in_the_lake_is_ignored(play):
    game = play(Room())
    game.click((30, 450))
    assert game.world.query(Walker).single()[1].path == []


def test_the_hero_is_carried_into_the_cave_as_the_music_cross_fades(play):
    game = play(Room())
    game.world.add_resource(hero := Hero("Ada", hearts=2, lantern=True, embers=[Vector(840, 120)]))
    game.click(game.world.query(Door, Position).single()[2])
    game.run_until(lambda: game.status["room"] == "cave")
    game.step(20)
    assert game.world.resource(Hero) is hero and len(game.world.query(Ember)) == 2
    assert 0 < game.sounds["assets/cave.wav"] < game.sounds["assets/village.wav"] < 1


@pytest.mark.parametrize(
    ("person", "choice", "ending"), [("Keeper", story.LIGHT, "hero"), ("Pedlar", story.SELL, "rich")]
)
def test_each_ending_leads_to_a_new_game(play, person, choice, ending):
    game = play(Room())
    game.world.add_resource(Hero("Ada", lantern=True, embers=ALL_EMBERS))
    visit(game, person)
    reply(game, choice)
    assert game.status["ending"] == ending
    game.run_until(lambda: isinstance(game.scene, Dialogue))
    reply(game, story.AGAIN)
    assert game.world.resource(Hero) == Hero("Ada")


def test_the_options_are_kept_and_heeded(play):
    first = play(Title())
    first.choose("Options")
    first.press("left")
    first.choose("Voices")
    assert isinstance(first.scene, Options)
    second = play(Title(), saves=first.world)
    assert SAVES.read(second.world, "settings", Settings()) == Settings(Volumes(music=0.9), voices=False)
    assert second.world.resource(Volumes).music == 0.9
    second.choose("New game")
    second.choose("Begin")
    visit(second, "Keeper")
    second.step(20)
    assert second.events(PlaySound) == []


def test_a_game_saved_in_the_cave_goes_on_there(play):
    first = play(Room("cave", "door"))
    first.click((888, 130))
    first.step(30)
    first.choose("Menu")
    assert isinstance(first.scene, Paused)
    first.choose("Save")
    first.choose("Back")
    second = play(Title(), saves=first.world)
    second.choose("Continue")
    for game in first, second:
        game.step(100)
    assert second.status == first.status and second.status["room"] == "cave"
    assert list(second.world.query(Position)) == list(first.world.query(Position))
    assert list(second.sounds) == ["assets/cave.wav"]


def test_a_rewound_walk_ends_the_same(play):
    game = play(Room("cave", "door"))
    game.click((888, 130))
    before = game.world.snapshot()
    game.step(60)
    after = game.world.state_hash()
    game.world.restore(before)
    game.step(60)
    assert game.world.state_hash() == after


def test_the_autoplayer_lights_the_beacon(play):
    game = play(Title(), autoplay=True)
    game.run_until(lambda: game.status.get("ending") == "hero", limit=3000)


def test_a_replay_matches(tmp_path):
    replay, game = tmp_path / "run.replay", Path(__file__).with_name("rpg.py")
    flags = ["--headless", "--autoplay", "--ticks", "500", "--record", replay]
    subprocess.run([sys.executable, "-m", "ecs_game", "run", game, *flags], check=True)
    assert_replay_matches(replay, Title())
